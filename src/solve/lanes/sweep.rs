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

use super::boards::{BANDS, Boards, DIGITS};
use crate::solve::simd::Vector;

/// As many boards as a word has bits.
pub const BOARDS: usize = 32;
/// With fewer puzzles in each lane that get on, a round costs more than their passes would.
const FEWEST_PUZZLES: u32 = 6;

/// Something for each minirow of a band, or each minicolumn of a stack.
type Square<V> = [[V; 3]; 3];

/// A cell's bit in its band's word, past the guards.
const fn bit(row: usize, column: usize) -> usize {
    10 * row + column
}

/// Returns the puzzles that are solved: bit `b` of lane `l` stands for that lane of board `b`.
#[inline(always)]
pub fn sweep<V: Vector>(boards: &mut [Boards<V>; BOARDS]) -> V {
    transpose(boards);
    loop {
        let (solved, progressing) = round(boards);
        if progressing.words().iter().map(|word| word.count_ones()).sum::<u32>()
            < FEWEST_PUZZLES * V::LANES as u32
        {
            transpose(boards);
            return solved;
        }
    }
}

/// Swaps ever smaller squares of bits across the diagonal, with no more words at a time than there are registers.
/// The loops are plain ones, since a closure that is not inlined is compiled without the vector instructions.
#[inline(always)]
fn transpose<V: Vector>(boards: &mut [Boards<V>; BOARDS]) {
    for first in 0..4 {
        for index in 0..Boards::<V>::WORDS {
            let mut words = [V::splat(0); 8];
            for (own, word) in words.iter_mut().enumerate() {
                *word = *boards[first + 4 * own].word(index);
            }
            swap::<V, 16>(&mut words, 4, 0x0000_ffff);
            swap::<V, 8>(&mut words, 2, 0x00ff_00ff);
            swap::<V, 4>(&mut words, 1, 0x0f0f_0f0f);
            for (own, word) in words.iter().enumerate() {
                *boards[first + 4 * own].word(index) = *word;
            }
        }
    }
    for four in boards.as_chunks_mut::<4>().0 {
        for index in 0..Boards::<V>::WORDS {
            let mut words = [V::splat(0); 4];
            for (own, word) in words.iter_mut().enumerate() {
                *word = *four[own].word(index);
            }
            swap::<V, 2>(&mut words, 2, 0x3333_3333);
            swap::<V, 1>(&mut words, 1, 0x5555_5555);
            for (own, word) in words.iter().enumerate() {
                *four[own].word(index) = *word;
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

/// Returns the puzzles that are solved, and those others in which a cell was decided.
#[inline(always)]
fn round<V: Vector>(boards: &mut [Boards<V>; BOARDS]) -> (V, V) {
    let zero = V::splat(0);
    // The cells that some digit has as its only place in a row, and for each digit the rows with several places.
    let (mut taken, mut undecided) = ([[[zero; 9]; 3]; BANDS], [[[zero; 3]; BANDS]; DIGITS]);
    let mut solved = V::splat(u32::MAX);
    for (digit, undecided) in undecided.iter_mut().enumerate() {
        let mut stacks = match_rows_to_boxes(boards, digit, &taken);
        for stack in &mut stacks {
            let ([first, second, third], kept) = (stack[0], matched(stack));
            solved = solved & ((first & kept[0][0]) | (second & kept[0][1]) | (third & kept[0][2]));
            *stack = kept;
        }
        for band in 0..BANDS {
            for row in 0..3 {
                let (mut places, mut once, mut twice) = ([zero; 9], zero, zero);
                for (column, place) in places.iter_mut().enumerate() {
                    let word = &mut boards[bit(row, column)].places[digit][band];
                    *place = *word & stacks[column / 3][band][column % 3];
                    *word = *place;
                    (once, twice) = (once | *place, twice | (once & *place));
                }
                undecided[band][row] = twice;
                for (taken, place) in taken[band][row].iter_mut().zip(places) {
                    *taken = *taken | place.without(twice);
                }
            }
        }
    }

    let mut progress = zero;
    for (band, rows) in taken.iter().enumerate() {
        for (row, cells) in rows.iter().enumerate() {
            for (column, &taken) in cells.iter().enumerate() {
                let (cell, mut once, mut twice) = (&mut boards[bit(row, column)], zero, zero);
                for (places, undecided) in cell.places.iter_mut().zip(&undecided) {
                    let place = places[band].without(taken & undecided[band][row]);
                    places[band] = place;
                    (once, twice) = (once | place, twice | (once & place));
                }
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
    let zero = V::splat(0);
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
