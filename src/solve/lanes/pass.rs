//! One branch-free round of deductions on all lanes: singles and locked candidates.

use super::boards::{Boards, DIGITS};
use super::count::count_to_two;
use super::layout::*;
use crate::solve::simd::Vector;

/// The first cell of each minirow.
const MINIROW_STARTS: u32 = 0o111 * ROW_STARTS;

/// What a pass found. Each mask has a bit for each lane.
pub struct Verdicts {
    pub contradicted: u32,
    pub solved: u32,
    /// The lanes that are not contradicted and have a cell with several candidates.
    pub open: u32,
    /// The lanes in which no further cell was decided.
    pub stalled: u32,
}

/// Where a row and the next can share out two places between them, one way or the other.
#[inline(always)]
fn shared_out<V: Vector>(one: V, other: V) -> V {
    (one & next_row(other)) | (other & next_row(one))
}

/// Narrows a digit's places to the minirows that leave the other two rows a place in the other two boxes.
///
/// A minirow takes three bits and needs only one here, so one word holds all three bands:
///
/// ```text
/// bit 2 of a minirow: is there a place in it in band 2?   bit 1: in band 1?   bit 0: in band 0?
/// ```
#[inline(always)]
fn match_rows_to_boxes<V: Vector>([first, second, third]: [V; BANDS]) -> [V; BANDS] {
    let bits = [V::splat(MINIROW_STARTS), V::splat(MINIROW_STARTS << 1), V::splat(MINIROW_STARTS << 2)];
    let in_first = first | first.right::<1>() | first.right::<2>();
    let in_second = second.left::<1>() | second | second.right::<1>();
    let in_third = third.left::<2>() | third.left::<1>() | third;
    let occupied = bits[1].select(in_second, bits[2].select(in_third, in_first));
    let kept = next_row(shared_out(next_box(occupied), previous_box(occupied)));
    // Eight times the first bit of a minirow, less that bit, is the whole minirow.
    let (low, middle, high) = (kept & bits[0], kept & bits[1], kept & bits[2]);
    [
        first & low.left::<3>().minus(low),
        second & middle.left::<2>().minus(middle.right::<1>()),
        third & high.left::<1>().minus(high.right::<2>()),
    ]
}

/// Narrows them to the columns that leave the other two bands a place in the other two columns of their stack.
///
/// Here each band is folded into one row of a single word.
#[inline(always)]
fn match_bands_to_columns<V: Vector>([first, second, third]: [V; BANDS]) -> [V; BANDS] {
    let rows = [V::splat(0o777), V::splat(0o777 << 10), V::splat(0o777 << 20)];
    let in_first = first | first.right::<10>() | first.right::<20>();
    let in_second = second.left::<10>() | second | second.right::<10>();
    let in_third = third.left::<20>() | third.left::<10>() | third;
    let occupied = rows[1].select(in_second, rows[2].select(in_third, in_first));
    // Each row of this speaks of the band before it.
    let kept = shared_out(next_column(occupied), previous_column(occupied));
    let (low, middle, high) = (kept & rows[0], kept & rows[1], kept & rows[2]);
    [
        first & (middle.left::<10>() | middle | middle.right::<10>()),
        second & (high | high.right::<10>() | high.right::<20>()),
        third & (low | low.left::<10>() | low.left::<20>()),
    ]
}

/// Narrows a digit's places to its single, in each row that has one. Of two singles in a row only the first
/// is kept, so the other's cell is left empty, which shows the contradiction.
#[inline(always)]
fn keep_singles<V: Vector>(mut places: CellSet<V>, open: CellSet<V>) -> CellSet<V> {
    for (word, open) in places.iter_mut().zip(open) {
        let singles = word.without(open);
        *word = *word & empty_rows(singles) | singles.without(decrement_rows(singles));
    }
    places
}

#[inline(always)]
fn without<V: Vector>(cells: CellSet<V>, others: CellSet<V>) -> CellSet<V> {
    [cells[0].without(others[0]), cells[1].without(others[1]), cells[2].without(others[2])]
}

/// `scratch` is overwritten. The caller keeps it, so that no pass spends time on clearing it.
#[inline(always)]
pub fn pass<V: Vector>(boards: &mut Boards<V>, scratch: &mut Boards<V>) -> Verdicts {
    let zero = V::ZERO;
    let mut taken = [zero; BANDS];
    // For each digit, the cells that are its only place in their row.
    let placed = &mut scratch.places;
    // A row keeps its guard bit for as long as every digit has a place in it.
    let mut rows_alive = V::splat(GUARDS);

    // A digit's steps form one long chain, which alone would leave half of the CPU idle. So while one
    // digit is matched to columns, the next is matched to boxes.
    let mut in_boxes = match_rows_to_boxes(keep_singles(boards.places[0], boards.open));
    for (digit, placed) in placed.iter_mut().enumerate() {
        let is_last = digit + 1 == DIGITS;
        let next = if is_last {
            in_boxes
        } else {
            without(keep_singles(boards.places[digit + 1], boards.open), taken)
        };
        let words = match_bands_to_columns(without(in_boxes, taken));
        if !is_last {
            in_boxes = match_rows_to_boxes(next);
        }
        for (band, word) in words.into_iter().enumerate() {
            let decremented = decrement_rows(word);
            rows_alive = rows_alive & decremented;
            placed[band] = word & empty_rows(word & decremented);
            taken[band] = taken[band] | placed[band];
            boards.places[digit][band] = word;
        }
    }
    let mut faults = rows_alive ^ V::splat(GUARDS);
    let (mut progress, mut unfinished) = (zero, zero);
    for band in 0..BANDS {
        let mut words = [zero; DIGITS];
        for (digit, word) in words.iter_mut().enumerate() {
            *word = boards.places[digit][band].without(taken[band]) | placed[digit][band];
            boards.places[digit][band] = *word;
        }
        let (once, twice) = count_to_two(&words);
        faults = faults | (once ^ V::splat(CELLS));
        progress = progress | boards.open[band].without(twice);
        unfinished = unfinished | twice | (taken[band] ^ V::splat(CELLS));
        boards.open[band] = twice;
    }

    let mut sound = faults.zero_lanes();
    let full = unfinished.zero_lanes();
    if sound & full != 0 {
        sound &= !full | stacks_without_a_digit(boards).zero_lanes();
    }
    let open = sound & !any(boards.open).zero_lanes();
    Verdicts { contradicted: !sound, solved: sound & full, open, stalled: progress.zero_lanes() }
}

/// Zero where every stack has every digit. A stack whose columns cannot be matched loses the digit in all
/// three bands. The next pass would notice, but a full board gets none.
#[inline(always)]
fn stacks_without_a_digit<V: Vector>(boards: &Boards<V>) -> V {
    let mut present = V::splat(0o111);
    for &[band, ..] in &boards.places {
        let columns = band | band.right::<10>() | band.right::<20>();
        present = present & (columns | columns.right::<1>() | columns.right::<2>());
    }
    present ^ V::splat(0o111)
}
