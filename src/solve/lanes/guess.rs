//! Where the stuck lanes branch. All lanes choose at once, each its own cell.

use super::boards::Boards;
use super::count::{Counts, count_peers};
use super::layout::{CellSet, ROW_STARTS, any};
use crate::solve::simd::Vector;

/// The cell with fewest candidates that has most open peers, since a guess there decides most.
#[inline(always)]
pub fn most_telling<V: Vector>(
    boards: &Boards<V>,
    &Counts { at_most_three, even }: &Counts<V>,
) -> CellSet<V> {
    // An open cell has at least two candidates, so these are the cells with two, or else three.
    let mut cells = prefer(prefer(boards.open, at_most_three), even);
    // The greatest counts are those that win at each bit, from the highest down.
    for bit in count_peers(boards.open).into_iter().rev() {
        cells = prefer(cells, bit);
    }
    first(cells)
}

/// The first open cell in the stylesheet's [order](crate::solve::order).
#[inline(always)]
pub fn first_in_order<V: Vector>(boards: &Boards<V>) -> CellSet<V> {
    let (none, middle_box) = (V::ZERO, V::splat(0o070 * ROW_STARTS));
    first(prefer(prefer(boards.open, [none, middle_box, none]), [middle_box, none, none]))
}

/// In the given lanes, puts the cell's lowest candidate in it, and gives `rest` the other candidates.
#[inline(always)]
pub fn branch<V: Vector>(
    boards: &mut Boards<V>,
    rest: &mut Boards<V>,
    cells: CellSet<V>,
    counts: &Counts<V>,
    lanes: u32,
) {
    for (band, cell) in cells.into_iter().enumerate() {
        let cell = cell.only_in(lanes);
        // The cell, until its lowest candidate has come.
        let mut unfilled = cell;
        for (places, rest) in boards.places.iter_mut().zip(&mut rest.places) {
            let word = places[band];
            rest[band] = word.without(unfilled);
            places[band] = word.without(cell ^ unfilled);
            unfilled = unfilled.without(word);
        }
        let has_two = counts.at_most_three[band] & counts.even[band];
        rest.open[band] = boards.open[band].without(cell & has_two);
        boards.open[band] = boards.open[band].without(cell);
    }
}

/// Narrows the cells to the preferred ones, in the lanes where that leaves any.
#[inline(always)]
fn prefer<V: Vector>(cells: CellSet<V>, preferred: CellSet<V>) -> CellSet<V> {
    let both = [cells[0] & preferred[0], cells[1] & preferred[1], cells[2] & preferred[2]];
    let left = any(both);
    [
        both[0] | cells[0].where_zero(left),
        both[1] | cells[1].where_zero(left),
        both[2] | cells[2].where_zero(left),
    ]
}

/// The first of the cells in reading order.
#[inline(always)]
fn first<V: Vector>(mut cells: CellSet<V>) -> CellSet<V> {
    let (zero, mut earlier) = (V::ZERO, V::ZERO);
    for word in &mut cells {
        let lowest_bit = *word & zero.minus(*word);
        (*word, earlier) = (lowest_bit.where_zero(earlier), earlier | *word);
    }
    cells
}
