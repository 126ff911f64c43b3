//! One branch-free round of deductions on all lanes: singles and locked candidates.

use super::boards::{BANDS, Boards, CELLS, DIGITS, GUARDS, ROW_STARTS};
use crate::solve::simd::Vector;

/// The first cell of each minirow.
const MINIROW_STARTS: u32 = 0o111 * ROW_STARTS;

/// What a pass found. Each mask has a bit for each lane, and no lane is in two of them.
pub struct Verdicts<V> {
    pub contradicted: u32,
    pub solved: u32,
    /// The lanes that need a guess.
    pub stuck: u32,
    /// The cells with exactly two candidates.
    pub pairs: [V; BANDS],
}

/// Fills every row that has a bit set.
#[inline(always)]
fn occupied_rows<V: Vector>(word: V) -> V {
    let guards = word.plus(V::splat(CELLS)) & V::splat(GUARDS);
    guards.minus(guards.right::<9>())
}

/// Subtracts one from each row. An empty row borrows its guard bit; the others keep it.
#[inline(always)]
fn decrement_rows<V: Vector>(word: V) -> V {
    word.plus(V::splat(CELLS))
}

/// Each row gets the bits of the next one. Bits 30 and 31 are junk.
#[inline(always)]
fn next_row<V: Vector>(word: V) -> V {
    word.right::<10>() | word.left::<20>()
}

/// Each minirow gets the bits of the next box in its row.
#[inline(always)]
fn next_box<V: Vector>(word: V) -> V {
    (word.right::<3>() & V::splat(0o077 * ROW_STARTS)) | (word.left::<6>() & V::splat(0o700 * ROW_STARTS))
}

#[inline(always)]
fn previous_box<V: Vector>(word: V) -> V {
    (word.right::<6>() & V::splat(0o007 * ROW_STARTS)) | (word.left::<3>() & V::splat(0o770 * ROW_STARTS))
}

/// Each cell gets the bit of the next one in its minirow.
#[inline(always)]
fn next_column<V: Vector>(word: V) -> V {
    (word.right::<1>() & V::splat(0o333 * ROW_STARTS)) | (word.left::<2>() & V::splat(0o444 * ROW_STARTS))
}

#[inline(always)]
fn previous_column<V: Vector>(word: V) -> V {
    (word.right::<2>() & V::splat(0o111 * ROW_STARTS)) | (word.left::<1>() & V::splat(0o666 * ROW_STARTS))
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
    let occupied = (first | first.right::<1>() | first.right::<2>()) & bits[0]
        | (second.left::<1>() | second | second.right::<1>()) & bits[1]
        | (third.left::<2>() | third.left::<1>() | third) & bits[2];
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
/// Also returns a word with the first bit of each stack that can be matched at all.
///
/// Here each band is folded into one row of a single word.
#[inline(always)]
fn match_bands_to_columns<V: Vector>([first, second, third]: [V; BANDS]) -> ([V; BANDS], V) {
    let rows = [V::splat(0o777), V::splat(0o777 << 10), V::splat(0o777 << 20)];
    let occupied = (first | first.right::<10>() | first.right::<20>()) & rows[0]
        | (second.left::<10>() | second | second.right::<10>()) & rows[1]
        | (third.left::<20>() | third.left::<10>() | third) & rows[2];
    // Each row of this speaks of the band before it.
    let kept = shared_out(next_column(occupied), previous_column(occupied));
    let (low, middle, high) = (kept & rows[0], kept & rows[1], kept & rows[2]);
    let narrowed = [
        first & (middle.left::<10>() | middle | middle.right::<10>()),
        second & (high | high.right::<10>() | high.right::<20>()),
        third & (low | low.left::<10>() | low.left::<20>()),
    ];
    (narrowed, kept | kept.right::<1>() | kept.right::<2>())
}

#[inline(always)]
pub fn pass<V: Vector>(boards: &mut Boards<V>) -> Verdicts<V> {
    let zero = V::splat(0);
    let mut taken = [zero; BANDS];
    let mut placed = [[zero; BANDS]; DIGITS];
    // Faults: two singles in a row, a row with no place, a stack whose columns cannot be matched.
    let (mut doubled, mut rows_alive, mut stacks_alive) = (zero, V::splat(GUARDS), V::splat(0o111));

    for (places, placed) in boards.places.iter_mut().zip(&mut placed) {
        let mut words = [zero; BANDS];
        for band in 0..BANDS {
            let word = places[band];
            let singles = word.without(boards.open[band]);
            doubled = doubled | (singles & decrement_rows(singles));
            // `taken` comes last, so that this digit can start before the one before it is done.
            words[band] = (word.without(occupied_rows(singles)) | singles).without(taken[band]);
        }
        let (words, stacks) = match_bands_to_columns(match_rows_to_boxes(words));
        stacks_alive = stacks_alive & stacks;
        for (band, word) in words.into_iter().enumerate() {
            let decremented = decrement_rows(word);
            rows_alive = rows_alive & decremented;
            placed[band] = word.without(occupied_rows(word & decremented));
            taken[band] = taken[band] | placed[band];
            places[band] = word;
        }
    }
    let mut faults = doubled | (rows_alive ^ V::splat(GUARDS)) | (stacks_alive ^ V::splat(0o111));
    let (mut progress, mut unfinished) = (zero, zero);
    let mut pairs = [V::splat(0); BANDS];
    for band in 0..BANDS {
        let (mut once, mut twice, mut thrice) = (zero, zero, zero);
        for (places, placed) in boards.places.iter_mut().zip(&placed) {
            let word = places[band].without(taken[band]) | placed[band];
            places[band] = word;
            thrice = thrice | (twice & word);
            twice = twice | (once & word);
            once = once | word;
        }
        faults = faults | (once ^ V::splat(CELLS));
        progress = progress | boards.open[band].without(twice);
        unfinished = unfinished | twice | (taken[band] ^ V::splat(CELLS));
        boards.open[band] = twice;
        pairs[band] = twice.without(thrice);
    }

    let sound = faults.zero_lanes();
    let solved = sound & unfinished.zero_lanes();
    let stuck = sound & !solved & progress.zero_lanes();
    Verdicts { contradicted: !sound, solved, stuck, pairs }
}
