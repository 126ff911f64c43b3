//! The modern and play themes: as whole pages, as fragments for someone else's, and as a site.

mod article;
mod booklet;
mod fragment;
mod links;
mod modern;
mod palette;
mod script;
mod shell;
mod site;
mod style;
mod table;

pub use booklet::Booklet;
pub use fragment::Fragment;
pub use links::{FEED, INDEX, Navigation};
pub use modern::Modern;
pub use shell::Shell;
pub use site::{Front, Listing, Site};
pub use style::{GRID_FILE, Head, Style, with_rules_of_others};
pub use table::{Dialect, GuestTable, Kept};

use super::Show;
use super::words::Words;
use crate::model::phrases::Phrases;
use crate::model::{Date, DateOrder, Diagnostic, Entry, Explanation, Grid, Outcome, Problem};
use script::SPOKEN;

/// How the steps of a puzzle are found, which this module does not know.
pub type Explain = fn(&Phrases, &Grid, &Outcome) -> Explanation;

/// What decides how a puzzle looks, wherever it stands.
#[derive(Clone)]
pub struct Look {
    pub words: Words,
    pub show: Show,
    pub is_playable: bool,
    pub style: Style,
    /// If a playable puzzle with its solution is to have hints.
    pub explain: Option<Explain>,
    /// If answers are held back: today, and how the puzzles' dates are read.
    pub embargo: Option<(Date, Option<DateOrder>)>,
}

impl Look {
    /// A puzzle whose date is not known to be past keeps its answer to itself.
    fn show_for(&self, entry: &Entry<'_>) -> Show {
        let Some((today, order)) = self.embargo else { return self.show };
        if entry.puzzle.date(order).is_some_and(|date| date.roughly_cmp(today).is_lt()) {
            self.show
        } else {
            Show::Puzzle
        }
    }

    /// For a puzzle whose answer would be held back for ever.
    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let is_undated = entry.puzzle.date(self.embargo?.1).is_none();
        is_undated.then(|| {
            Diagnostic::warning(Problem::Date, "the puzzle has no clear date, so its answer never appears")
        })
    }
    fn inline_script(&self) -> Option<&'static str> {
        (self.is_playable && !self.style.is_linked).then(|| &**script::SCRIPT)
    }
}
