//! One puzzle with its heading, its notices and its answer.

use askama::Template;

use super::Look;
use super::script::packed_hints;
use super::table::{Table, abridge_rows, append_rows};
use crate::model::{Entry, Outcome};
use crate::render::stencil::append_around;
use crate::render::view::GridView;
use crate::render::words::Words;

#[derive(Template)]
#[template(path = "modern/puzzle.html")]
pub struct Article<'a> {
    words: &'a Words,
    entry: &'a Entry<'a>,
    grid: Table<'a>,
    /// Hidden until the reader opens it.
    solution: Option<Table<'a>>,
    is_held_back: bool,
    hints: Option<String>,
    pub byline: Vec<String>,
    /// On a front page: the address and the title of its own.
    pub own_page: Option<(String, &'a str)>,
    /// Whether the page's heading already says what its own would.
    pub is_named_above: bool,
    pub starts_sheet: bool,
    pub has_id: bool,
}

/// For the back of a booklet.
#[derive(Template)]
#[template(path = "modern/answer.html")]
struct Answer<'a> {
    words: &'a Words,
    entry: &'a Entry<'a>,
    grid: &'a GridView<'a>,
    solution: Option<&'a Table<'a>>,
}

impl<'a> Article<'a> {
    pub fn new(look @ Look { words, .. }: &'a Look, entry: &'a Entry<'a>) -> Self {
        let show = look.show_for(entry);
        let mut tables = GridView::shown(entry, show)
            .into_iter()
            .map(|grid| Table { label: words.label(entry, &grid), grid });
        let (grid, solution) = (tables.next().expect("a puzzle shows a grid"), tables.next());
        let kind = grid.grid.is_solution.then(|| words.get("solution").to_owned());
        let byline = kind.into_iter().chain(words.byline(entry)).collect();
        let is_held_back = show != look.show && look.warning(entry).is_none();
        let has_hints = look.is_playable && solution.is_some() && matches!(entry.outcome, Outcome::Unique(_));
        let steps = look
            .explain
            .filter(|_| has_hints)
            .map(|explain| explain(&words.phrases, entry.givens(), entry.outcome));
        let hints = steps.map(|steps| packed_hints(&steps, entry.givens().rules()));
        Self {
            words,
            entry,
            grid,
            solution,
            is_held_back,
            hints,
            byline,
            own_page: None,
            is_named_above: false,
            starts_sheet: false,
            has_id: false,
        }
    }

    pub fn append(&self, out: &mut Vec<u8>) {
        let mut tables = [&self.grid].into_iter().chain(&self.solution);
        append_around(self, out, |out| {
            tables.next().into_iter().for_each(|table| append_rows(&table.grid, self.words, out))
        });
    }

    pub fn append_answer(&self, out: &mut Vec<u8>) {
        let answer = Answer {
            words: self.words,
            entry: self.entry,
            grid: &self.grid.grid,
            solution: self.solution.as_ref(),
        };
        append_around(&answer, out, |out| {
            self.solution.iter().for_each(|table| abridge_rows(&table.grid, self.words, out))
        });
    }

    fn shows_number(&self) -> bool {
        let entry = self.entry;
        !entry.is_only && entry.puzzle.metadata().name.is_some() && !self.words.is_named_by_number(entry)
    }
}
