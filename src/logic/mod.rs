//! Solving as a person does: by named techniques, the easiest first, and never by guessing.
//!
//! Inside this module cells, digits and houses are indices from 0, and sets of them are bit masks.

mod bits;
mod board;
mod finding;
mod layout;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

use crate::model::{Ending, Explanation, Grid, Rating};
use board::Board;
use finding::{Effect, Finding};
use layout::Layout;
use techniques::Finder;

/// Every step that the techniques find, with its reason.
///
/// `unique` promises that the grid has exactly one solution, which allows unique rectangles.
pub fn explain(grid: &Grid, unique: bool) -> Explanation {
    let layout = Layout::of(grid.rules());
    let mut board = Board::new(&layout, grid, unique);
    let start = board.pencil_marks();
    let mut steps = Vec::new();
    let rating = advance(&mut board, techniques::ALL, |finding| {
        steps.push(finding.step(&layout));
    });
    Explanation { start, steps, end: board.pencil_marks(), ending: ending(&board, grid), rating }
}

/// The rating that [`explain`] gives, without the cost of the words.
pub fn rate(grid: &Grid, unique: bool) -> Rating {
    let layout = Layout::of(grid.rules());
    advance(&mut Board::new(&layout, grid, unique), techniques::ALL, |_| {})
}

/// How far naked and hidden singles take a grid. The steps are not kept.
pub fn singles(grid: &Grid) -> Explanation {
    let layout = Layout::of(grid.rules());
    let mut board = Board::new(&layout, grid, false);
    let start = board.pencil_marks();
    let rating = advance(&mut board, techniques::SINGLES, |_| {});
    Explanation { start, steps: Vec::new(), end: board.pencil_marks(), ending: ending(&board, grid), rating }
}

/// Applies the first technique that finds something, until none does or the board is settled.
fn advance(board: &mut Board, finders: &[Finder], mut observe: impl FnMut(&Finding)) -> Rating {
    let mut hardest = Rating { tenths: 0, lower_bound: false };
    while !board.is_full() && !board.is_broken() {
        let Some(finding) = finders.iter().find_map(|find| find(board)) else {
            return techniques::BEYOND;
        };
        observe(&finding);
        hardest = hardest.max(finding.technique.rating());
        match finding.into_effect() {
            Effect::Place(cell, digit) => board.place(cell, digit),
            Effect::Remove(removals) => {
                removals.into_iter().for_each(|(cell, digit)| board.remove(cell, digit))
            }
        }
    }
    hardest
}

fn ending(board: &Board, grid: &Grid) -> Ending {
    if board.is_broken() {
        let cause = grid.clash().map(|clash| clash.to_string()).or_else(|| board.dead_end());
        Ending::Contradiction(cause.expect("a broken board has a clash or a dead end"))
    } else if board.is_full() {
        Ending::Solved
    } else {
        Ending::Stuck
    }
}
