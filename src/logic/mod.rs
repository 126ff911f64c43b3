//! Solving as a person does: by named techniques, the easiest first, and never by guessing.
//!
//! Inside this module cells, digits, houses and cages are indices from 0, and sets of them are bit masks.

mod area;
mod bits;
mod board;
mod budget;
mod combinations;
mod equation;
mod finding;
mod group_set;
mod layout;
mod reason;
mod sum;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

use crate::model::{Ending, Explanation, Grid, Outcome, Rating};
use board::Board;
use finding::{Effect, Finding};
use layout::Layout;
use reason::Reason;
use techniques::Finder;

/// The steps by which a person would solve a grid, always the easiest there is.
///
/// Some techniques hold only if there is one solution, so this needs the grid's outcome.
///
/// ```
/// let givens = ".....14..2.3....".parse()?;
/// let explanation = gridpress::explain(&givens, &gridpress::Solver::new().solve(&givens));
/// assert_eq!(explanation.ending, gridpress::Ending::Solved);
/// assert_eq!(explanation.steps.len(), 12);
/// # Ok::<(), gridpress::GridError>(())
/// ```
pub fn explain(givens: &Grid, outcome: &Outcome) -> Explanation {
    steps(givens, matches!(outcome, Outcome::Unique(_)))
}

/// How hard a grid is for a person. Only one whose outcome is unique has a rating.
pub fn rate(givens: &Grid, outcome: &Outcome) -> Option<Rating> {
    matches!(outcome, Outcome::Unique(_)).then(|| rating(givens, true))
}

/// `unique` promises that the grid has exactly one solution, which allows unique rectangles.
fn steps(grid: &Grid, unique: bool) -> Explanation {
    let mut steps = Vec::new();
    let explanation = solve(grid, unique, techniques::for_rules(grid.rules()), |finding, board| {
        steps.push(finding.step(board))
    });
    Explanation { steps, ..explanation }
}

/// The rating that [`steps`] gives, without the cost of the words.
fn rating(grid: &Grid, unique: bool) -> Rating {
    let layout = Layout::of(grid.rules());
    advance(&mut Board::new(&layout, grid, unique), techniques::for_rules(grid.rules()), |_, _| {})
}

/// How far naked and hidden singles take a grid. The steps are not kept.
pub fn singles(grid: &Grid) -> Explanation {
    solve(grid, false, techniques::SINGLES, |_, _| {})
}

/// Applies the first technique that finds something, until none does, the board is settled or the budget is spent.
fn advance(board: &mut Board, finders: &[Finder], mut observe: impl FnMut(&Finding, &Board)) -> Rating {
    let mut hardest = Rating { tenths: 0, lower_bound: false };
    let has_sums = !board.layout.sum_cages.is_empty();
    while !(board.is_full() || board.is_broken() || has_sums && sum::broken_cage(board).is_some()) {
        let mut affordable = finders.iter().take_while(|_| !board.budget.is_spent());
        let Some(finding) = affordable.find_map(|find| find(board)).filter(|_| !board.budget.is_spent())
        else {
            // A search that was cut short may have missed an easier step.
            return if board.budget.is_spent() {
                Rating { lower_bound: true, ..hardest }
            } else {
                techniques::BEYOND
            };
        };
        observe(&finding, board);
        hardest = hardest.max(finding.technique.rating());
        // The braces drop the rest of the finding, which borrows the board.
        let Finding { effect, .. } = { finding };
        match effect {
            Effect::Place(cell, digit) => board.place(cell, digit),
            Effect::Remove(marks) => marks.into_iter().for_each(|(cell, digit)| board.remove(cell, digit)),
        }
    }
    hardest
}

/// An explanation without its steps, which go to `observe`.
fn solve(
    grid: &Grid,
    unique: bool,
    finders: &[Finder],
    observe: impl FnMut(&Finding, &Board),
) -> Explanation {
    let layout = Layout::of(grid.rules());
    let mut board = Board::new(&layout, grid, unique);
    let start = board.pencil_marks();
    let rating = advance(&mut board, finders, observe);
    let clash = || {
        let clash = grid.clash()?;
        let cells =
            [clash.first, clash.second].into_iter().filter_map(|cell| grid.rules().board().index(cell));
        Some(Reason::new(cells, 0, clash.to_string()))
    };
    let cause = match board.is_broken() {
        true => clash().or_else(|| board.wrong_parity()).or_else(|| board.dead_end()),
        false => sum::broken_cage(&board),
    };
    let dead_end = cause.as_ref().map(|cause| cause.evidence(&board)).unwrap_or_default();
    let ending = match cause {
        Some(cause) => Ending::Contradiction(cause.words),
        None if board.is_full() => Ending::Solved,
        None => Ending::Stuck,
    };
    let is_cut_short = board.budget.is_spent();
    Explanation {
        start,
        steps: Vec::new(),
        end: board.pencil_marks(),
        ending,
        rating,
        is_cut_short,
        dead_end,
    }
}
