//! The ways in which options can contradict each other or the input.

use std::fmt;

use crate::model::Format;

/// Options that cannot be followed.
///
/// It prints in the library's terms. A program with options of its own can match it and name those.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misuse {
    /// An option is set that the output has no use for.
    #[error("the option \"{setting}\" does not apply to {output}")]
    Inapplicable {
        /// The option's [key](crate::Setting::key).
        setting: &'static str,
        /// The output.
        output: OutputKind,
    },
    /// No sheet has this number of puzzles.
    #[error("a sheet takes 1, 2, 4, 6, 9 or 12 puzzles, not {0}")]
    PerPage(u8),
    /// More solutions were asked for than this limit.
    #[error("no more than {0} solutions of a puzzle are counted")]
    TooManySolutions(u64),
    /// No new puzzle can be as the options ask, for this cause.
    #[error("{0}")]
    Request(String),
    /// A detail of a [`Publication`](crate::Publication) cannot be used.
    #[error("{setting}: {cause}")]
    Detail {
        /// Its [key](crate::Setting::key).
        setting: &'static str,
        /// Which of its values, from 0.
        index: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The environment states a day that is none, for this cause.
    #[error("{0}")]
    Today(String),
    /// A PNG would be too large to draw.
    #[error("a PNG has at most 100 million pixels; write a file for each puzzle, or lower the resolution")]
    TooManyPixels,
    /// This is no language tag.
    #[error("\"{0}\" is no language tag such as de or pt-BR")]
    Language(String),
    /// No word on a page has this key.
    #[error("there is no label \"{key}\"; the labels are {}", known.join(", "))]
    UnknownLabel {
        /// The key that was given.
        key: String,
        /// The keys that there are.
        known: Vec<&'static str>,
    },
    /// The text for a step has a name in braces for which there is no value.
    #[error("the label \"{key}\" has no {{{name}}}; in English it is \"{english}\"")]
    UnknownName {
        /// The key of the text.
        key: String,
        /// The name.
        name: String,
        /// The text that it replaces.
        english: &'static str,
    },
    /// The shell has no place for the grids.
    #[error("the shell has no <?gridpress?> mark")]
    ShellWithoutMark,
    /// The shell has several places for the grids.
    #[error("the shell has more than one <?gridpress?> mark")]
    ShellWithSeveralMarks,
    /// The shell is in an encoding that ASCII cannot be put into.
    #[error("the shell must not be in UTF-16; save it as UTF-8")]
    ShellInUtf16,
    /// A glob cannot be parsed, for this cause.
    #[error("{0}")]
    Glob(String),
    /// The format rewrites its input, and was not given exactly one document for one output.
    #[error("Format::{0:?} takes one whole document, or a folder to write to")]
    NeedsOneDocument(Format),
    /// A reader was among the inputs of a folder build.
    #[error("a folder's results are named after files, so it needs files or folders to read")]
    NeedsFiles,
    /// The page without its margins, or the figure, is too small for its grids and their captions.
    #[error("there is no room for the grids at this size")]
    NoRoom,
    /// One of [`RenderOptions::fonts`](crate::RenderOptions::fonts) cannot be used.
    #[error("font {} {cause}", index + 1)]
    Font {
        /// Its place in the list, from 0.
        index: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// PDF or PNG was asked for, and the library was built without them.
    #[error("this build has no PDF or PNG; it needs the cargo feature \"pdf\"")]
    NoPdf,
    /// Two of [`RenderOptions::add`](crate::RenderOptions::add) have this name.
    #[error("two fields cannot both be added as \"{0}\"")]
    AddedTwice(String),
    /// The label `months` does not name twelve.
    #[error("the label \"months\" takes twelve names, with commas between them")]
    Months,
    /// [`Assets::Link`](crate::Assets::Link) was asked for, and the output is no file.
    #[error("linked assets are written beside the output, so that must be a file or a folder")]
    AssetsNeedFile,
    /// [`FolderOptions::file_name`](crate::FolderOptions::file_name) cannot be used, for this cause.
    #[error("the pattern for file names {0}")]
    FileName(String),
    /// [`FolderOptions::feed`](crate::FolderOptions::feed) is this, which is no address of a site.
    #[error("a feed needs the whole address of its site, as in https://example.org/sudoku/, and not \"{0}\"")]
    FeedAddress(String),
}

/// The outputs that differ in which options they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    /// The classic page.
    ClassicPage,
    /// A page in the modern theme.
    ModernPage,
    /// A page in the play theme.
    PlayPage,
    /// Grids with no page around them.
    Fragment,
    /// Grids in the user's own page.
    Shell,
    /// Whatever a stylesheet makes.
    Xslt,
    /// A format other than HTML.
    Other(Format),
    /// PDF figures of a given width.
    PdfFigures,
}

impl fmt::Display for OutputKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ClassicPage => "the classic page",
            Self::ModernPage => "Theme::Modern",
            Self::PlayPage => "Theme::Play",
            Self::Fragment => "a fragment",
            Self::Shell => "a shell",
            Self::Xslt => "Press::xslt",
            Self::PdfFigures => "figures of a given width",
            Self::Other(format) => return write!(f, "Format::{format:?}"),
        })
    }
}
