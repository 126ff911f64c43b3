//! The solutions of any grid, from the search that suits its rules.

use super::{OutOfBudget, general, killer};
use crate::model::{Grid, Rules};

/// The solutions of a grid, found one at a time, always in the same order.
pub struct Solutions {
    rules: Rules,
    state: State,
}

enum State {
    General(Box<general::Search>),
    Killer(Box<killer::Search>),
    /// The givens break a rule.
    Impossible,
    OutOfBudget,
}

impl Solutions {
    /// `budget` is the number of dead ends that the search may meet in all.
    pub(super) fn new(grid: &Grid, budget: u64) -> Self {
        let state = match grid.rules().cages().next() {
            _ if grid.clash().is_some() || grid.broken_constraint().is_some() => State::Impossible,
            Some(_) => State::Killer(killer::Search::new(grid, budget).into()),
            None => State::General(general::Search::new(grid, budget).into()),
        };
        Self { rules: grid.rules().clone(), state }
    }

    /// Whether the iteration ended because the search passed its budget, so that more may exist.
    pub fn is_undecided(&self) -> bool {
        matches!(self.state, State::OutOfBudget)
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let found = match &mut self.state {
            State::General(search) => search.next(),
            State::Killer(search) => search.next(),
            State::Impossible | State::OutOfBudget => Ok(None),
        };
        let values = found.map_err(|OutOfBudget| self.state = State::OutOfBudget).ok()??;
        Some(Grid::of_checked(self.rules.clone(), &values))
    }
}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").field("rules", &self.rules).finish_non_exhaustive()
    }
}
