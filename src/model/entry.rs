use std::path::Path;

use super::{Grade, Grid, Outcome, Puzzle, Rating};

/// A solved puzzle, as a writer sees it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a book needs the file"))]
pub struct Entry<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: &'a Outcome,
    /// Only if it is to be shown.
    pub rating: Option<Rating>,
    /// Also if it is only needed to find the puzzle's section.
    pub grade: Option<Grade>,
    /// Its place in the input, from 1.
    pub number: u64,
    /// Its place in the output, from 0.
    pub ordinal: u64,
    /// Whether the output has no other puzzle.
    pub is_only: bool,
    /// Its file, for messages, and the same if the output draws on several.
    pub file: Option<&'a Path>,
    pub source: Option<&'a Path>,
}

impl<'a> Entry<'a> {
    pub const fn only(puzzle: &'a Puzzle, outcome: &'a Outcome) -> Self {
        Self {
            puzzle,
            outcome,
            rating: None,
            grade: None,
            file: None,
            number: 1,
            ordinal: 0,
            is_only: true,
            source: None,
        }
    }

    pub const fn givens(&self) -> &'a Grid {
        self.puzzle.givens()
    }

    /// The solution, or the givens if there is none.
    #[inline]
    pub fn result(&self) -> &'a Grid {
        self.outcome.solution().unwrap_or(self.givens())
    }
}

/// An entry that outlives its batch, for an output that is written only at the end.
#[cfg(feature = "pdf")]
pub struct KeptEntry {
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    pub rating: Option<Rating>,
    pub grade: Option<Grade>,
    pub number: u64,
    pub is_only: bool,
}

#[cfg(feature = "pdf")]
impl KeptEntry {
    pub fn of(&Entry { puzzle, outcome, rating, grade, number, is_only, .. }: &Entry<'_>) -> Self {
        Self { puzzle: puzzle.clone(), outcome: outcome.clone(), rating, grade, number, is_only }
    }

    pub const fn entry(&self) -> Entry<'_> {
        let Self { rating, grade, number, is_only, .. } = *self;
        Entry { rating, grade, number, is_only, ..Entry::only(&self.puzzle, &self.outcome) }
    }
}
