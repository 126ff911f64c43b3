//! Where a stuck lane branches.

use super::boards::{BANDS, Boards, DIGITS, ROW_STARTS, bit_of, lane_mask};
use crate::model::CLASSIC_CELLS;
use crate::solve::order::FILL_ORDER;
use crate::solve::simd::Vector;

/// A cell, as its band and its bit there.
#[derive(Clone, Copy)]
pub struct Choice {
    band: usize,
    bit: u32,
}

/// The three bands of a lane in one number, 32 bits apart.
#[inline(always)]
fn joined([first, second, third]: [u32; BANDS]) -> u128 {
    u128::from(first) | u128::from(second) << 32 | u128::from(third) << 64
}

/// For each bit of the [`joined`] bands, the cells in its row, box and column.
static PEERS: [u128; 128] = {
    let mut peers = [0; 128];
    let mut index = 0;
    while index < CLASSIC_CELLS {
        let (band, row, column) = (index / 27, index / 9 % 3, index % 9);
        let row_and_box = 0o777 << (10 * row) | (7 * ROW_STARTS) << (column / 3 * 3);
        let whole_column = (ROW_STARTS << column) as u128 * (1 | 1 << 32 | 1 << 64);
        peers[32 * band + 10 * row + column] = (row_and_box as u128) << (32 * band) | whole_column;
        index += 1;
    }
    peers
};

#[inline(always)]
fn in_lane<V: Vector>(bands: &[V; BANDS], lane: usize) -> [u32; BANDS] {
    [bands[0].words()[lane], bands[1].words()[lane], bands[2].words()[lane]]
}

/// The cell with fewest candidates that has most open peers, since a guess there decides most.
#[inline(always)]
pub fn most_telling<V: Vector>(boards: &Boards<V>, pairs: &[V; BANDS], lane: usize) -> Choice {
    let open = in_lane(&boards.open, lane);
    let mut shortlist = in_lane(pairs, lane);
    if shortlist == [0; BANDS] {
        shortlist = triples(boards, lane).unwrap_or(open);
    }
    let (open, mut cells, mut best) = (joined(open), joined(shortlist), 0);
    while cells != 0 {
        let bit = cells.trailing_zeros();
        best = best.max((open & PEERS[bit as usize]).count_ones() << 8 | bit);
        cells &= cells - 1;
    }
    Choice { band: (best >> 5 & 3) as usize, bit: 1 << (best & 31) }
}

/// The cells with three candidates, if there are any.
#[inline(always)]
fn triples<V: Vector>(boards: &Boards<V>, lane: usize) -> Option<[u32; BANDS]> {
    let triples = std::array::from_fn(|band| {
        let mut at_least = [0; 4];
        for places in &boards.places {
            let word = places[band].words()[lane];
            at_least = [
                at_least[0] | word,
                at_least[1] | at_least[0] & word,
                at_least[2] | at_least[1] & word,
                at_least[3] | at_least[2] & word,
            ];
        }
        at_least[2] & !at_least[3]
    });
    (triples != [0; BANDS]).then_some(triples)
}

/// The first open cell in the stylesheet's order.
#[inline(always)]
pub fn first_in_order<V: Vector>(boards: &Boards<V>, lane: usize) -> Choice {
    let open = in_lane(&boards.open, lane);
    let mut choices = FILL_ORDER.iter().map(|&index| Choice { band: index / 27, bit: bit_of(index % 27) });
    choices.find(|choice| open[choice.band] & choice.bit != 0).expect("a stuck lane has an open cell")
}

/// Puts the cell's lowest candidate in it, and saves the lane without that candidate in `rest`.
#[inline(always)]
pub fn branch<V: Vector>(
    boards: &mut Boards<V>,
    rest: &mut Boards<V>,
    lane: usize,
    Choice { band, bit }: Choice,
) {
    rest.copy_lane(boards, lane);
    let cell = V::splat(bit) & lane_mask(lane);
    let (mut lower, mut twice, mut thrice) = (V::splat(0), V::splat(0), V::splat(0));
    for digit in 0..DIGITS {
        let word = boards.places[digit][band];
        let here = word & cell;
        rest.places[digit][band] = rest.places[digit][band] ^ here.without(lower);
        boards.places[digit][band] = word.without(lower);
        thrice = thrice | (twice & here);
        twice = twice | (lower & here);
        lower = lower | here;
    }
    boards.open[band] = boards.open[band].without(cell);
    rest.open[band] = rest.open[band].without(cell.without(thrice));
}
