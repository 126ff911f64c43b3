//! The scopes around the grids that are held, and what they come to for each puzzle in turn.
//!
//! Scopes are opened and closed where the input is read, and consulted where puzzles are released,
//! which is up to [`LOOK_AHEAD`](crate::read::limits::LOOK_AHEAD) puzzles further back. That is
//! how a label or rule can apply to the puzzles before it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::facts::Stated;
use super::finds::Finds;
use super::scope::Scope;
use super::track::{Statement, Track};
use crate::model::{Label, Metadata};

/// A scope around the puzzle that is being released.
struct Active {
    scope: Scope,
    /// What it and the scopes around it say about each grid before the number `valid_until`.
    stated: Stated,
    valid_until: u64,
}

#[derive(Default)]
pub struct Scopes {
    /// What applies outside all scopes, which is nothing.
    outside: Stated,
    /// Outermost first.
    active: Vec<Active>,
    /// How many of `active`, from the outermost, have their `stated` up to date.
    fresh: usize,
    /// The labels of the innermost, which its puzzles share, once they have been asked for.
    labels: Option<Option<Arc<Metadata>>>,
    /// The scopes that no puzzle has reached yet, in the order in which they were opened.
    waiting: VecDeque<Scope>,
    /// How many have left `waiting` at its front.
    reached: u64,
    /// The serial number of each open scope. Less `reached`, that is its index in `waiting`.
    open: Vec<u64>,
    /// Whether any has a field for the day of publication, and whether a day of creation has stood in for one.
    pub has_dates: bool,
    pub has_used_creation: bool,
}

impl Scopes {
    pub const fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn open(&mut self, first_grid: u64, has_fallback_name: bool) {
        self.open.push(self.reached + self.waiting.len() as u64);
        self.waiting.push_back(Scope::new(first_grid, self.open.len(), has_fallback_name));
    }

    /// The open scopes that have been reached are the first active ones.
    #[inline]
    pub fn innermost(&mut self) -> &mut Scope {
        let depth = self.open.len() - 1;
        match self.open[depth].checked_sub(self.reached) {
            Some(index) => &mut self.waiting[index as usize],
            None => &mut self.active[depth].scope,
        }
    }

    /// The last that was opened and not forgotten, unless a puzzle has reached it.
    pub fn latest(&self) -> Option<&Scope> {
        self.waiting.back()
    }

    /// Ends the innermost scope, and forgets it if it has no statements or no grids.
    pub fn close(&mut self) {
        let is_last =
            self.open.pop().is_some_and(|place| place + 1 == self.reached + self.waiting.len() as u64);
        let is_idle = |scope: &Scope| scope.grids.is_empty() || scope.tracks.is_empty();
        if is_last && self.waiting.back().is_some_and(is_idle) {
            self.waiting.pop_back();
        }
    }

    /// Makes the scopes around a grid the active ones.
    #[inline(always)]
    pub fn move_to(&mut self, grid: u64) {
        let has_left = self.active.last().is_some_and(|active| active.scope.grids.end <= grid);
        if has_left || self.waiting.front().is_some_and(|scope| scope.grids.start <= grid) {
            self.change_scopes(grid);
        }
    }

    #[inline(never)]
    fn change_scopes(&mut self, grid: u64) {
        while self.active.last().is_some_and(|active| active.scope.grids.end <= grid) {
            self.active.pop();
            (self.fresh, self.labels) = (self.fresh.min(self.active.len()), None);
        }
        while self.waiting.front().is_some_and(|scope| scope.grids.start <= grid)
            && let Some(scope) = self.waiting.pop_front()
        {
            self.reached += 1;
            self.active.push(Active { scope, stated: Stated::default(), valid_until: 0 });
        }
    }

    /// Works out what applies to the puzzle that was last moved to. `warn` gets each statement that could lead or follow.
    #[inline]
    pub fn refresh_for(&mut self, puzzle: u64, finds: &Finds, mut warn: impl FnMut(&Statement)) {
        // Only the innermost of them can have changed, since statements stand between the scopes inside it.
        if self.active[..self.fresh].last().is_some_and(|active| active.valid_until <= puzzle) {
            self.fresh -= 1;
        }
        while self.fresh < self.active.len() {
            self.refresh_next(puzzle, finds, &mut warn);
        }
    }

    /// Whether the same applies to the puzzle that is being released as to the one before it.
    pub const fn are_unchanged(&self) -> bool {
        self.labels.is_some()
    }

    /// The number of the first grid to which something else may apply than to the latest puzzle.
    pub fn next_change(&self) -> u64 {
        let innermost = self.active.last().filter(|_| self.fresh == self.active.len());
        let end = innermost.map_or(0, |active| active.valid_until.min(active.scope.grids.end));
        self.waiting.front().map_or(end, |next| end.min(next.grids.start))
    }

    /// What applies to the puzzle that is being released.
    #[inline]
    pub fn stated(&self) -> &Stated {
        self.active.last().map_or(&self.outside, |active| &active.stated)
    }

    /// The metadata that the puzzle has from its scopes.
    #[inline(always)]
    pub fn metadata(&mut self) -> Option<Arc<Metadata>> {
        if self.labels.is_none() {
            self.labels = Some(self.shared_labels());
        }
        self.labels.clone().flatten()
    }

    #[inline(never)]
    fn shared_labels(&mut self) -> Option<Arc<Metadata>> {
        self.has_used_creation |= self.stated().created.is_some() && !self.has_dates;
        let pack =
            self.active.iter().find_map(|active| active.stated.labels[Label::Collection as usize].clone());
        let texts = self.stated().final_labels(self.has_dates);
        texts.iter().any(Option::is_some).then(|| Arc::new(Metadata::new(texts, pack)))
    }

    #[inline(never)]
    fn refresh_next(&mut self, puzzle: u64, finds: &Finds, warn: impl FnMut(&Statement)) {
        let (outer, inner) = self.active.split_at_mut(self.fresh);
        let active = &mut inner[0];
        active.scope.begin(puzzle, finds).into_iter().for_each(warn);
        let (stated, valid_until) = active.scope.stated_for(puzzle, finds);
        active.valid_until = valid_until;
        active.stated = stated.inside(outer.last().map_or(&self.outside, |outer| &outer.stated));
        (self.fresh, self.labels) = (self.fresh + 1, None);
    }

    /// The tracks whose statements apply to the puzzle, outermost first, each with its scope.
    pub fn tracks_for(&self, puzzle: u64) -> impl Iterator<Item = (&Scope, &Track)> {
        let scopes = self.active.iter().map(|active| &active.scope);
        let tracks = scopes.flat_map(|scope| scope.tracks.iter().map(move |track| (scope, track)));
        tracks.filter(move |(_, track)| track.applies_to(puzzle))
    }
}
