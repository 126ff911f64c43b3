//! The deductions of a [`pass`](super::pass) on 32 puzzles in each lane, for as long as none needs a guess.
//!
//! A word of a [`Boards`] has a bit for each cell. Transposed, it has a bit for each of 32 puzzles:
//!
//! ```text
//! boards[puzzle].places[digit][band], bit `cell`   <->   boards[cell].places[digit][band], bit `puzzle`
//! ```
//!
//! Then no deduction needs a shift or a mask, and a round costs a quarter as much for each puzzle.
//! But all take as many rounds as the slowest, so the last few are left to the lanes. So are all
//! contradictions, which a round does not look for.

use super::boards::{Boards, DIGITS, Planes};
use super::count::count_to_two;
use super::layout::{BANDS, CELLS};
use crate::solve::simd::Vector;

/// As many boards as a word has bits.
pub const BOARDS: usize = 32;
/// With fewer puzzles in each lane that get on, a round costs more than their passes would.
const FEWEST_PUZZLES: u32 = 7;

/// Something for each minirow of a band, or each minicolumn of a stack.
type Square<V> = [[V; 3]; 3];

/// A cell's bit in its band's word, past the guards.
const fn bit(row: usize, column: usize) -> usize {
    10 * row + column
}

/// Starts the boards from their givens, which are spent. Returns the puzzles that are solved: bit `b` of
/// lane `l` stands for that lane of board `b`.
#[inline(always)]
pub fn sweep<V: Vector>(givens: &mut [Planes<V>; BOARDS], boards: &mut [Boards<V>; BOARDS]) -> V {
    transpose(givens, |planes| planes.0.as_flattened_mut());
    for (bit, (boards, givens)) in boards.iter_mut().zip(givens).enumerate() {
        boards.start(givens, V::splat(if CELLS >> bit & 1 == 1 { u32::MAX } else { 0 }));
    }
    let mut scratch =
        Scratch { taken: [[[V::ZERO; 9]; 3]; BANDS], undecided: [[[V::ZERO; 3]; BANDS]; DIGITS] };
    loop {
        let (solved, progressing) = round(boards, &mut scratch);
        let progressing: u32 = progressing.words().iter().map(|word| word.count_ones()).sum();
        if progressing < FEWEST_PUZZLES * V::LANES as u32 {
            transpose(boards, |boards| boards.places.as_flattened_mut());
            transpose(boards, |boards| &mut boards.open);
            return solved;
        }
    }
}

/// Swaps ever smaller squares of bits across the diagonal, with no more words at a time than there are registers.
/// The loops are plain ones, since a closure that is not inlined is compiled without the vector instructions.
#[inline(always)]
fn transpose<T, V: Vector>(rows: &mut [T; BOARDS], words_of: impl Fn(&mut T) -> &mut [V]) {
    for index in 0..words_of(&mut rows[0]).len() {
        for first in 0..4 {
            let mut words = [V::ZERO; 8];
            for (member, word) in words.iter_mut().enumerate() {
                *word = words_of(&mut rows[first + 4 * member])[index];
            }
            swap::<V, 16>(&mut words, 4, 0x0000_ffff);
            swap::<V, 8>(&mut words, 2, 0x00ff_00ff);
            swap::<V, 4>(&mut words, 1, 0x0f0f_0f0f);
            for (member, word) in words.iter().enumerate() {
                words_of(&mut rows[first + 4 * member])[index] = *word;
            }
        }
        for four in rows.as_chunks_mut::<4>().0 {
            let mut words = [V::ZERO; 4];
            for (member, word) in words.iter_mut().enumerate() {
                *word = words_of(&mut four[member])[index];
            }
            swap::<V, 2>(&mut words, 2, 0x3333_3333);
            swap::<V, 1>(&mut words, 1, 0x5555_5555);
            for (member, word) in words.iter().enumerate() {
                words_of(&mut four[member])[index] = *word;
            }
        }
    }
}

/// Each word trades `BITS` at a time with the one that is `apart` from it.
#[inline(always)]
fn swap<V: Vector, const BITS: i32>(words: &mut [V], apart: usize, low_bits: u32) {
    for upper in 0..words.len() {
        if upper & apart == 0 {
            let difference = (words[upper].right::<BITS>() ^ words[upper + apart]) & V::splat(low_bits);
            words[upper] = words[upper] ^ difference.left::<BITS>();
            words[upper + apart] = words[upper + apart] ^ difference;
        }
    }
}

/// An entry stays only if the other two rows can take the other two columns.
#[inline(always)]
fn matched<V: Vector>(occupied: &Square<V>) -> Square<V> {
    let mut kept = *occupied;
    for row in 0..3 {
        let (below, above) = (&occupied[(row + 1) % 3], &occupied[(row + 2) % 3]);
        for (column, kept) in kept[row].iter_mut().enumerate() {
            let (next, last) = ((column + 1) % 3, (column + 2) % 3);
            *kept = (below[next] & above[last]) | (below[last] & above[next]);
        }
    }
    kept
}

/// Something for each cell of the grid, by band, row and column.
type Cells<V> = [[[V; 9]; 3]; BANDS];

/// What a round works with. It outlives the round, so that none spends time on clearing it.
struct Scratch<V> {
    /// The cells that some digit has as its only place in a row. Zero between rounds.
    taken: Cells<V>,
    /// For each digit and band, the rows with several places.
    undecided: [[[V; 3]; BANDS]; DIGITS],
}

/// Returns the puzzles that are solved, and those others in which a cell was decided.
#[inline(always)]
fn round<V: Vector>(
    boards: &mut [Boards<V>; BOARDS],
    Scratch { taken, undecided }: &mut Scratch<V>,
) -> (V, V) {
    let zero = V::ZERO;
    let mut solved = V::splat(u32::MAX);
    for (digit, undecided) in undecided.iter_mut().enumerate() {
        let mut stacks = match_rows_to_boxes(boards, digit, taken);
        for stack in &mut stacks {
            let ([first, second, third], kept) = (stack[0], matched(stack));
            solved = solved & ((first & kept[0][0]) | (second & kept[0][1]) | (third & kept[0][2]));
            *stack = kept;
        }
        for band in 0..BANDS {
            for row in 0..3 {
                let mut places = [zero; 9];
                for (column, place) in places.iter_mut().enumerate() {
                    let word = &mut boards[bit(row, column)].places[digit][band];
                    *place = *word & stacks[column / 3][band][column % 3];
                    *word = *place;
                }
                let twice = count_to_two(&places).1;
                undecided[band][row] = twice;
                for (taken, place) in taken[band][row].iter_mut().zip(places) {
                    *taken = *taken | place.without(twice);
                }
            }
        }
    }

    let mut progress = zero;
    for (band, rows) in taken.iter_mut().enumerate() {
        for (row, cells) in rows.iter_mut().enumerate() {
            for (column, taken) in cells.iter_mut().enumerate() {
                let taken = std::mem::replace(taken, zero);
                let (cell, mut digits) = (&mut boards[bit(row, column)], [zero; DIGITS]);
                for (digit, place) in digits.iter_mut().enumerate() {
                    *place = cell.places[digit][band].without(taken & undecided[digit][band][row]);
                    cell.places[digit][band] = *place;
                }
                let twice = count_to_two(&digits).1;
                progress = progress | cell.open[band].without(twice);
                solved = solved & taken.without(twice);
                cell.open[band] = twice;
            }
        }
    }
    (solved, progress.without(solved))
}

/// Narrows a digit by its singles and then within each band. Returns for each stack the minicolumns that are left.
#[inline(always)]
fn match_rows_to_boxes<V: Vector>(
    boards: &mut [Boards<V>; BOARDS],
    digit: usize,
    taken: &Cells<V>,
) -> [Square<V>; 3] {
    let zero = V::ZERO;
    let mut stacks = [[[zero; 3]; 3]; 3];
    for band in 0..BANDS {
        let (mut places, mut minirows) = ([[zero; 9]; 3], [[zero; 3]; 3]);
        for (row, places) in places.iter_mut().enumerate() {
            let mut has_single = zero;
            for (column, place) in places.iter_mut().enumerate() {
                let cell = &boards[bit(row, column)];
                *place = cell.places[digit][band].without(taken[band][row][column]);
                has_single = has_single | place.without(cell.open[band]);
            }
            for (column, place) in places.iter_mut().enumerate() {
                *place = place.without(has_single & boards[bit(row, column)].open[band]);
                minirows[row][column / 3] = minirows[row][column / 3] | *place;
            }
        }
        let kept = matched(&minirows);
        for column in 0..9 {
            for row in 0..3 {
                let place = places[row][column] & kept[row][column / 3];
                boards[bit(row, column)].places[digit][band] = place;
                stacks[column / 3][band][column % 3] = stacks[column / 3][band][column % 3] | place;
            }
        }
    }
    stacks
}
