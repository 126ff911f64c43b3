//! Counts for every bit of a word at once. Each binary digit of the counts is a word of its own.

use super::boards::Boards;
use super::layout::*;
use crate::solve::simd::Vector;

/// The bits that at least one of the words has, and those that at least two have.
#[inline(always)]
pub fn count_to_two<V: Vector>(words: &[V; 9]) -> (V, V) {
    let (mut once, mut twice) = (words[0], V::ZERO);
    for &[one, other] in words[1..].as_chunks().0 {
        (once, twice) = (once | one | other, twice | once.majority(one, other));
    }
    (once, twice)
}

/// The cells with at most three candidates, and those with an even number.
pub struct Counts<V> {
    pub at_most_three: CellSet<V>,
    pub even: CellSet<V>,
}

#[inline(always)]
pub fn count_candidates<V: Vector>(boards: &Boards<V>) -> Counts<V> {
    let (mut at_most_three, mut even) = ([V::splat(CELLS); BANDS], [V::splat(CELLS); BANDS]);
    for band in 0..BANDS {
        let (mut ones, mut twos) = (boards.places[0][band], V::ZERO);
        for [one, other] in boards.places[1..].as_chunks().0 {
            let (sum, carry) = add(ones, one[band], other[band]);
            at_most_three[band] = at_most_three[band].without(twos & carry);
            (ones, twos) = (sum, twos | carry);
        }
        even[band] = even[band].without(ones);
    }
    Counts { at_most_three, even }
}

/// For every cell, how many cells of the set are in its row, box or column.
/// Entry k of the result has the cells whose count has bit k set.
#[inline(always)]
pub fn count_peers<V: Vector>(set: CellSet<V>) -> [CellSet<V>; 5] {
    let zero = V::ZERO;
    let mut minicolumns = [(zero, zero); BANDS];
    for (count, word) in minicolumns.iter_mut().zip(set) {
        *count = add(word, next_row(word), previous_row(word));
    }
    let mut bits = [[zero; BANDS]; 5];
    for (band, word) in set.into_iter().enumerate() {
        let minirow = add(word, next_column(word), previous_column(word));
        let (below, above) = (minicolumns[(band + 1) % BANDS], minicolumns[(band + 2) % BANDS]);
        // The sum of the low bits of the seven counts, and that of their high bits, which weigh double.
        let low = add_around(minirow.0, below.0, above.0);
        let high = add_around(minirow.1, below.1, above.1);
        let (twos, carry) = add(low[1], high[0], zero);
        let (fours, carry) = add(low[2], high[1], carry);
        let (eights, sixteens) = add(zero, high[2], carry);
        for (bit, word) in bits.iter_mut().zip([low[0], twos, fours, eights, sixteens]) {
            bit[band] = word;
        }
    }
    bits
}

/// A cell's row, box and column are five minirows and two minicolumns of the other bands.
/// Adds a bit from each of the seven, and returns the three bits of the sum, lowest first.
#[inline(always)]
fn add_around<V: Vector>(minirows: V, below: V, above: V) -> [V; 3] {
    let in_row = add(minirows, next_box(minirows), previous_box(minirows));
    let in_box = add(in_row.0, next_row(minirows), previous_row(minirows));
    let in_column = add(in_box.0, below, above);
    let (twos, fours) = add(in_row.1, in_box.1, in_column.1);
    [in_column.0, twos, fours]
}

/// A full adder for every cell: the low and the high bit of the sum of three bits.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, a.majority(b, c))
}
