//! A grid as an HTML table.

use askama::Template;

use super::style::Style;
use crate::model::Entry;
use crate::render::escape::ascii_only;
use crate::render::stencil::{Stencil, as_text};
use crate::render::view::GridView;
use crate::render::words::Words;
use crate::render::writer::Appendix;
use crate::render::{SLOT, text_of};

/// For a page that has our style sheet. It has a slot for its rows.
#[derive(Template)]
#[template(path = "grid/table.html")]
pub struct Table<'a> {
    pub grid: GridView<'a>,
    /// For screen readers.
    pub label: String,
}

#[derive(Template)]
#[template(path = "grid/rows.html")]
struct Rows<'a> {
    grid: &'a GridView<'a>,
    words: &'a Words,
}

#[derive(Template)]
#[template(path = "grid/styled-rows.html")]
struct StyledRows<'a> {
    grid: &'a GridView<'a>,
    words: &'a Words,
}

static ROWS: Stencil<48> = Stencil::new();
static STYLED_ROWS: Stencil<384> = Stencil::new();

/// The body of a [`Table`].
pub fn append_rows(grid: &GridView<'_>, words: &Words, out: &mut Vec<u8>) {
    ROWS.append(grid, &|grid| text_of(&Rows { grid, words }), out);
}

/// The same for the back of a booklet, which must be [its appendix](appendix).
pub fn abridge_rows(grid: &GridView<'_>, words: &Words, out: &mut Vec<u8>) {
    ROWS.abridge(grid, &|grid| text_of(&Rows { grid, words }), out);
}

pub fn appendix() -> Appendix<'static> {
    Appendix::new(Some(&ROWS))
}

/// Which attributes a host's grammar has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Html5,
    /// HTML 4 and XHTML 1, which have no `aria-label` and no `data-`.
    Older,
    /// It may be either.
    Unknown,
}

/// What a table takes over from the element that it replaces.
#[derive(Clone, Default)]
pub struct Kept {
    /// Those that are written as they are.
    pub attributes: Vec<(String, String)>,
    pub class: Option<String>,
    pub style: Option<String>,
    /// The markup of its own.
    pub caption: Option<String>,
}

impl Kept {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let values = self.attributes.iter().map(|(_, value)| value);
        values.chain(&self.class).chain(&self.style).chain(&self.caption).map(String::as_str)
    }
}

/// For someone else's page, so it carries its own words.
#[derive(Template)]
#[template(path = "grid/guest.html")]
pub struct GuestTable<'a> {
    grid: &'a GridView<'a>,
    words: &'a Words,
    label: String,
    caption: Vec<String>,
    /// Whether it carries its own style too.
    pub is_styled: bool,
    own_class: String,
    pub dialect: Dialect,
    pub declares_namespace: bool,
    pub kept: Kept,
}

/// What every styled table ends its own style with.
const END_OF_STYLE: &str = "print-color-adjust:exact;";

impl<'a> GuestTable<'a> {
    pub fn new(words: &'a Words, entry: &Entry<'_>, grid: &'a GridView<'a>, style: &Style) -> Self {
        Self {
            grid,
            words,
            label: words.label(entry, grid),
            caption: words.caption(entry, grid),
            is_styled: !style.is_linked,
            own_class: style.own_classes(),
            dialect: Dialect::Html5,
            declares_namespace: false,
            kept: Kept::default(),
        }
    }

    /// In ASCII, so that it suits any page's encoding.
    pub fn text(&self) -> String {
        let (words, mut rows) = (self.words, Vec::new());
        match self.is_styled {
            true => STYLED_ROWS.append(self.grid, &|grid| text_of(&StyledRows { grid, words }), &mut rows),
            false => append_rows(self.grid, words, &mut rows),
        }
        let caption = self.kept.caption.iter().map(|caption| format!("{caption}\n"));
        ascii_only(&text_of(self)).replace(SLOT, &(caption.collect::<String>() + as_text(&rows)))
    }

    fn keeps(&self, name: &str) -> bool {
        self.kept.attributes.iter().any(|(kept, _)| kept == name)
    }

    fn classes(&self) -> String {
        let classes =
            [(true, "gridpress"), (!self.is_styled, "gridpress-guest"), (self.grid.is_solution, "solution")];
        let kept = self.kept.class.iter().flat_map(|class| class.split_ascii_whitespace());
        let kept = kept.filter(|class| {
            classes.iter().all(|(_, ours)| ours != class)
                && !GridView::is_table_class(class)
                && !class.starts_with("gridpress-style-")
        });
        classes
            .iter()
            .filter_map(|&(applies, class)| applies.then_some(class))
            .chain(kept)
            .collect::<Vec<_>>()
            .join(" ")
            + &self.grid.table_classes()
            + &self.own_class
    }

    /// Without what an earlier run has put before it.
    fn kept_style(&self) -> &str {
        let style = self.kept.style.as_deref().unwrap_or_default();
        style
            .split_once(END_OF_STYLE)
            .filter(|_| style.contains("table-layout:auto;"))
            .map_or(style, |(_, rest)| rest)
    }
}
