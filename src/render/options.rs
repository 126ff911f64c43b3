use super::paper::{Length, PageSize};
use super::publication::Publication;
use crate::model::setting::{settings, value};
use crate::model::{Addition, Format};

/// The looks of an HTML page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// The classic page.
    Classic,
    /// A page for screen and print, without a script.
    Modern,
    /// The modern page, playable in the browser.
    Play,
}

/// Which grids of each puzzle to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The givens alone.
    Puzzle,
    /// The solution, or the givens if there is none.
    Solution,
    /// The givens, then the solution.
    Both,
}

/// What the sections of a book go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sections {
    /// The [`Grade`](crate::Grade), from the easiest up, unless a query sorts the other way.
    Grade,
    /// The level that the source states, in the order in which the levels first come.
    Level,
    /// The collection, in the same way.
    Collection,
}

/// Where the style and the script of a page go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assets {
    /// Into each page, so that it needs no other file.
    Inline,
    /// Into files beside the output, or at the top of its folder. Grids then have classes and no style of their own.
    Link,
}

value!(Theme { "classic" => Classic, "modern" => Modern, "play" => Play });
value!(Show { "puzzle" => Puzzle, "solution" => Solution, "both" => Both });
value!(Sections { "grade" => Grade, "level" => Level, "collection" => Collection });
value!(Assets { "inline" => Inline, "link" => Link });
value!(Length);
value!(PageSize);

const PER_PAGE: &[&str] = &["1", "2", "4", "6", "9", "12"];

settings! {
    /// What to render. The default is the classic page.
    ///
    /// An option that does not apply to the chosen output is an error.
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct RenderOptions in "Pages" {
        /// The look of an HTML page.
        pub theme: Option<Theme> => "theme", default: "classic, or modern in a site";
        /// The grids to show.
        pub show: Option<Show> => "show",
            default: "solution for classic, both for modern, play and a PDF book, else puzzle";
        /// The title of the page, sheet or pack.
        pub title: Option<String> => "title", value: "TEXT";
        /// Style rules to add after the theme's own.
        pub css: Option<String> => "css", value: "FILE";
        /// The language of the page, such as `de`.
///
/// The words for de, es, fr, it, nl and pt are built in.
        pub lang: Option<String> => "lang", value: "TAG";
        /// Replace a word on the page, as in `solution=Lösung`.
        pub labels: Vec<(String, String)> => "label", value: "KEY=TEXT";
        /// Your own page, with the grids in place of its `<?gridpress?>` mark.
        ///
        /// It may have further marks, as in `<?gridpress title?>`: title, site, assets, links, previous, next, index,
        /// number, grade, id, name, collection, author, level, date, and label KEY.
        pub shell: Option<Vec<u8>> => "shell", value: "FILE";
        /// Write the grids alone, for a static site's includes.
        pub fragment: bool => "fragment";
        /// Where the style and script go: into each page, or into files that the pages link.
        pub assets: Option<Assets> => "assets", default: "inline";

        /// Put the solution into the blanks, or correct a stored one.
        pub fill: bool => "fill", group: "", only_for: &["source"];
        /// Give each puzzle an attribute, key or column, as in `grade=difficulty,solution`.
        ///
        /// The fields are solution, status, rating, grade, clues and number.
        pub add: Vec<Addition> => "add", value: "FIELD[=NAME]", group: "", only_for: &["source"];

        /// Count each puzzle's solutions up to N, and list them.
        ///
        /// A line has only the count.
        pub solutions: Option<u64> => "solutions", value: "N", group: "", only_for: &["xml", "json", "jsonl", "csv", "line"];
        /// Puzzles on each printed page.
        pub per_page: Option<u8> => "per-page", value: "N", choices: PER_PAGE, group: "Print",
            default: "4; in a PDF fewer where cells would be small";
        /// Answers on each page.
        pub answers_per_page: Option<u8> => "answers-per-page", value: "N", choices: PER_PAGE, group: "Print",
            only_for: &["pdf"], default: "9, or fewer where cells would be small";
        /// Group the puzzles under headings, with a contents page and bookmarks.
        pub sections: Option<Sections> => "sections", value: "FIELD", group: "Print", only_for: &["pdf"];
        /// The top, bottom and outer margins, as in `12mm` or `0.5in`.
        pub margin: Option<Length> => "margin", value: "LENGTH", group: "Print", only_for: &["pdf"];
        /// The margin at the spine.
        pub gutter: Option<Length> => "gutter", value: "LENGTH", group: "Print", only_for: &["pdf"],
            default: "enough for Amazon KDP at the book's number of pages";
        /// A TrueType or OpenType font. A second one is used for what the first lacks.
        pub fonts: Vec<Vec<u8>> => "font", value: "FILE", group: "Print", only_for: &["pdf", "png"];
/// Make a figure of this width, cropped to the grid, as in `80mm`.
        pub width: Option<Length> => "width", value: "LENGTH", group: "Print", only_for: &["svg", "pdf", "png"];
        /// The paper: A4, A5, Letter, Legal, or a size such as `6x9in` or `130x200mm`.
        pub page_size: Option<PageSize> => "paper", value: "SIZE", group: "Print",
            default: "A4 for PDF, else the printer's";
        ..
        /// The details of a book, a site or a figure.
pub publication: Publication,
/// The kind of output.
        pub format: Format,
        /// Whether a query has sorted the puzzles from the hardest down.
        #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a book has sections"))]
        pub(crate) starts_hardest: bool,
        /// For the hints of a playable page.
        pub(crate) explain: Option<super::html::Explain>,
        /// That of the query.
        pub(crate) date_order: Option<crate::model::DateOrder>,
    }
}

impl RenderOptions {
    /// The options for a format, with nothing else set.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }
}

/// What every whole page or sheet can be given.
pub struct PageOptions {
    pub title: Option<String>,
    pub css: Option<String>,
}
