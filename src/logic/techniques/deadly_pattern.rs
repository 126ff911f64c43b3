//! Open cells that would allow a second solution if they held only two digits.
//!
//! Each house and each cage holds two of the cells or none, so swapping the two digits throughout the pattern would
//! repeat no digit and change no sum. Both digits are candidates of each cell, so both have its parity.

use crate::logic::bits::{has_one, has_two, ones};
use crate::logic::board::Board;
use crate::logic::group_set::{GroupSet, List, Mask};

/// Longer patterns are too rare to be worth the search.
const MOST_CELLS: usize = 10;

#[derive(Clone)]
pub struct DeadlyPattern {
    /// The two digits.
    pub pair: u32,
    pub cells: Vec<usize>,
    /// The cells that have further candidates. One of them must take one.
    pub roof: Vec<usize>,
    /// Those further candidates.
    pub extras: u32,
}

/// Visits each pattern whose roof has at most two cells or a single extra digit.
pub fn for_each(board: &Board, visit: impl FnMut(&DeadlyPattern)) {
    if board.layout.is_wide() { search::<List>(board, visit) } else { search::<Mask>(board, visit) }
}

fn search<S: GroupSet>(board: &Board, mut visit: impl FnMut(&DeadlyPattern)) {
    let mut pattern = DeadlyPattern { pair: 0, cells: Vec::new(), roof: Vec::new(), extras: 0 };
    for first in board.layout.all_cells().filter(|&cell| has_two(board.candidates(cell))) {
        pattern.pair = board.candidates(first);
        pattern.cells.push(first);
        grow(board, &mut pattern, S::of_cell(board.layout, first), S::default(), &mut visit);
        pattern.cells.pop();
    }
}

/// The `lone` groups hold one of the cells so far, and the `paired` groups two.
fn grow<S: GroupSet>(
    board: &Board,
    pattern: &mut DeadlyPattern,
    lone: S,
    paired: S,
    visit: &mut impl FnMut(&DeadlyPattern),
) {
    let Some(group) = lone.first() else { return visit(pattern) };
    if pattern.cells.len() == MOST_CELLS || !S::afford(&board.budget, 4 * board.layout.size) {
        return;
    }
    let places = ones(pattern.pair).fold(!0, |both, digit| both & board.places(group, digit));
    let (roof_size, extras) = (pattern.roof.len(), pattern.extras);
    for cell in board.layout.cells(group, places) {
        let (groups, further) = (S::of_cell(board.layout, cell), board.candidates(cell) & !pattern.pair);
        // A pattern is found once, from the first of its cells that has only the pair.
        let fits =
            if further == 0 { cell > pattern.cells[0] } else { roof_size < 2 || has_one(extras | further) };
        if !fits || groups.meets(&paired) || pattern.cells.contains(&cell) {
            continue;
        }
        pattern.cells.push(cell);
        pattern.roof.extend((further != 0).then_some(cell));
        pattern.extras |= further;
        let completed = lone.common(&groups);
        grow(board, pattern, lone.union(&groups).minus(&completed), paired.union(&completed), visit);
        pattern.cells.pop();
        pattern.roof.truncate(roof_size);
        pattern.extras = extras;
    }
}
