//! Open cells that would allow a second solution if they held only two digits.
//!
//! Each house, including any diagonal or hyper box, holds two of the cells or none. Swapping the
//! two digits throughout the pattern would therefore break no rule.

use crate::logic::bits::{has_one, has_two, ones};
use crate::logic::board::Board;
use crate::logic::layout::HouseSet;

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
pub fn for_each(board: &Board, mut visit: impl FnMut(&DeadlyPattern)) {
    let mut pattern = DeadlyPattern { pair: 0, cells: Vec::new(), roof: Vec::new(), extras: 0 };
    for first in board.layout.all_cells().filter(|&cell| has_two(board.candidates(cell))) {
        pattern.pair = board.candidates(first);
        pattern.cells.push(first);
        grow(board, &mut pattern, board.layout.houses_of(first), 0, &mut visit);
        pattern.cells.pop();
    }
}

/// The `lone` houses hold one of the cells so far, and the `paired` houses two.
fn grow(
    board: &Board,
    pattern: &mut DeadlyPattern,
    lone: HouseSet,
    paired: HouseSet,
    visit: &mut impl FnMut(&DeadlyPattern),
) {
    if lone == 0 {
        return visit(pattern);
    }
    if pattern.cells.len() == MOST_CELLS {
        return;
    }
    let house = lone.trailing_zeros() as usize;
    let places = ones(pattern.pair).fold(!0, |both, digit| both & board.places(house, digit));
    let (roof_size, extras) = (pattern.roof.len(), pattern.extras);
    for cell in board.layout.cells(house, places) {
        let (houses, further) = (board.layout.houses_of(cell), board.candidates(cell) & !pattern.pair);
        // A pattern is found once, from the first of its cells that has only the pair.
        let fits =
            if further == 0 { cell > pattern.cells[0] } else { roof_size < 2 || has_one(extras | further) };
        if !fits || houses & paired != 0 || pattern.cells.contains(&cell) {
            continue;
        }
        pattern.cells.push(cell);
        pattern.roof.extend((further != 0).then_some(cell));
        pattern.extras |= further;
        grow(board, pattern, lone ^ houses, paired | lone & houses, visit);
        pattern.cells.pop();
        pattern.roof.truncate(roof_size);
        pattern.extras = extras;
    }
}
