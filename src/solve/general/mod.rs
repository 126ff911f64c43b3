//! Any board and any rules but cages, by a search that learns from its dead ends.
//!
//! Each pair of a cell and a digit is a proposition. Every cell, and every digit in every house,
//! makes exactly one of its propositions true. [`engine`] finds an assignment, and this module
//! turns that into a sequence of solutions.

mod clauses;
mod engine;

use super::OutOfBudget;
use super::order::FILL_ORDER;
use crate::model::Grid;
use clauses::Literal;
use engine::Engine;

pub struct Search {
    /// The cell and digit of each proposition.
    meanings: Vec<(usize, u8)>,
    givens: Vec<u8>,
    engine: Engine,
    /// The choices that led to the last solution, each with whether its opposite is still to be tried.
    path: Vec<(Literal, bool)>,
    is_fresh: bool,
}

impl Search {
    /// The givens must break no rule.
    pub fn new(grid: &Grid, budget: u64) -> Self {
        Self::with_cell_order(grid, budget, grid.rules().board().cells())
    }

    /// The least solution of a classic grid when its cells are read in the stylesheet's order.
    pub fn least(grid: &Grid) -> Option<Grid> {
        let mut search = Self::with_cell_order(grid, u64::MAX, FILL_ORDER.into_iter());
        search.engine.keep_order();
        Some(Grid::of_checked(grid.rules().clone(), &search.next().ok()??))
    }

    fn with_cell_order(grid: &Grid, budget: u64, order: impl Iterator<Item = usize>) -> Self {
        let (size, values, houses) = (grid.size(), grid.values(), grid.rules().houses());
        let digits_in = |cells: &[usize]| cells.iter().fold(0u32, |digits, &cell| digits | 1 << values[cell]);
        let mut excluded =
            grid.rules().allowed_digits().into_iter().map(|allowed| !allowed << 1).collect::<Vec<u32>>();
        for house in &houses {
            let present = digits_in(&house.cells);
            house.cells.iter().for_each(|&cell| excluded[cell] |= present);
        }

        let mut meanings = Vec::new();
        let mut of_cell = vec![0..0; values.len()];
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for cell in order.filter(|&cell| values[cell] == 0) {
            let first = meanings.len();
            let candidates = (1..=size as u8).filter(|digit| excluded[cell] >> digit & 1 == 0);
            meanings.extend(candidates.map(|digit| (cell, digit)));
            of_cell[cell] = first..meanings.len();
            groups.push(of_cell[cell].clone().collect());
        }
        for house in &houses {
            let mut places = vec![Vec::new(); size + 1];
            for proposition in house.cells.iter().flat_map(|&cell| of_cell[cell].clone()) {
                places[usize::from(meanings[proposition].1)].push(proposition);
            }
            let present = digits_in(&house.cells) | 1;
            let missing = places.into_iter().enumerate().filter(|(digit, _)| present >> digit & 1 == 0);
            groups.extend(missing.map(|(_, places)| places));
        }

        Self {
            engine: Engine::new(meanings.len(), groups, budget),
            meanings,
            givens: values.to_vec(),
            path: Vec::new(),
            is_fresh: true,
        }
    }

    /// Moves to the next part of the search space: the deepest untried opposite.
    fn backtrack(&mut self) -> bool {
        while let Some((choice, untried)) = self.path.pop() {
            if untried {
                self.path.push((!choice, false));
                return true;
            }
        }
        false
    }

    fn assignment(&self) -> Vec<u8> {
        let mut values = self.givens.clone();
        for (proposition, &(cell, digit)) in self.meanings.iter().enumerate() {
            if self.engine.holds(Literal::positive(proposition)) {
                values[cell] = digit;
            }
        }
        values
    }

    /// The values of the next solution.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>, OutOfBudget> {
        while std::mem::take(&mut self.is_fresh) || self.backtrack() {
            let assumptions: Vec<Literal> = self.path.iter().map(|&(choice, _)| choice).collect();
            if self.engine.solve(&assumptions)? {
                self.path.extend(self.engine.choices_after(assumptions.len()).map(|choice| (choice, true)));
                return Ok(Some(self.assignment()));
            }
        }
        Ok(None)
    }
}
