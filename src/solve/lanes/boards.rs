//! The candidates of a puzzle in each lane, and their way in and out.

use super::layout::{BANDS, insert_guards, remove_guards};
use crate::model::CLASSIC_CELLS;
use crate::solve::simd::Vector;

pub const DIGITS: usize = 9;
const BAND_CELLS: usize = 27;

/// The state of a puzzle in each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Boards<V> {
    /// For each digit and band, the cells that can hold the digit.
    pub places: [[V; BANDS]; DIGITS],
    /// The cells that may have several candidates. Every other cell has at most one.
    pub open: [V; BANDS],
}

/// The state of one puzzle.
pub type Board = Boards<u32>;

/// The digits of a grid in each lane: for each band, a word for each bit of their values.
#[derive(Clone, Copy)]
pub struct Planes<V>(pub [[V; 4]; BANDS]);

impl<V: Vector> Planes<V> {
    pub const BLANK: Self = Self([[V::ZERO; 4]; BANDS]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> [u8; CLASSIC_CELLS] {
        let mut values = [0; CLASSIC_CELLS];
        for (planes, values) in self.0.iter().zip(values.chunks_exact_mut(BAND_CELLS)) {
            let bytes = V::bytes_of([
                planes[0].words()[lane],
                planes[1].words()[lane],
                planes[2].words()[lane],
                planes[3].words()[lane],
            ]);
            values.copy_from_slice(&bytes[..BAND_CELLS]);
        }
        values
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, givens: &[u8; CLASSIC_CELLS]) {
        for (band, planes) in self.0.iter_mut().enumerate() {
            // The last band is read from further back, to stay inside the array.
            let start = (band * BAND_CELLS).min(CLASSIC_CELLS - 32);
            let mut bytes = [0; 32];
            bytes.copy_from_slice(&givens[start..start + 32]);
            for (plane, bits) in planes.iter_mut().zip(V::bit_planes(&bytes)) {
                plane.words_mut()[lane] = bits >> (band * BAND_CELLS - start);
            }
        }
    }

    /// Moves the bits that were [`set`](Self::set) to their places in a band's word.
    #[inline(always)]
    pub fn insert_guards(&mut self) {
        for plane in self.0.as_flattened_mut() {
            *plane = insert_guards(*plane);
        }
    }
}

impl<V: Vector> Boards<V> {
    pub const EMPTY: Self = Self { places: [[V::ZERO; BANDS]; DIGITS], open: [V::ZERO; BANDS] };

    /// Lets each digit go where it is given, and in every blank. `cells` has the bits that are in use.
    #[inline(always)]
    pub fn start(&mut self, Planes(givens): &Planes<V>, cells: V) {
        for (band, &planes) in givens.iter().enumerate() {
            let blanks = cells.without(planes[0] | planes[1] | planes[2] | planes[3]);
            for digit in 0..DIGITS {
                let mut given = cells;
                for (bit, plane) in planes.into_iter().enumerate() {
                    given = if (digit + 1) >> bit & 1 == 1 { given & plane } else { given.without(plane) };
                }
                self.places[digit][band] = given | blanks;
            }
            self.open[band] = blanks;
        }
    }

    #[inline(always)]
    pub fn save(&self, lane: usize, board: &mut Board) {
        for (saved, word) in board.places.as_flattened_mut().iter_mut().zip(self.places.as_flattened()) {
            *saved = word.words()[lane];
        }
        for (saved, word) in board.open.iter_mut().zip(&self.open) {
            *saved = word.words()[lane];
        }
    }

    #[inline(always)]
    pub fn restore(&mut self, lane: usize, board: &Board) {
        for (word, &saved) in self.places.as_flattened_mut().iter_mut().zip(board.places.as_flattened()) {
            word.words_mut()[lane] = saved;
        }
        for (word, &saved) in self.open.iter_mut().zip(&board.open) {
            word.words_mut()[lane] = saved;
        }
    }

    /// The digits of the lanes that are solved.
    #[inline(always)]
    pub fn solutions(&self) -> Planes<V> {
        let mut solutions = Planes::BLANK;
        for (band, planes) in solutions.0.iter_mut().enumerate() {
            for (bit, plane) in planes.iter_mut().enumerate() {
                let mut word = V::ZERO;
                for digit in 0..DIGITS {
                    if (digit + 1) >> bit & 1 == 1 {
                        word = word | self.places[digit][band];
                    }
                }
                *plane = remove_guards(word);
            }
        }
        solutions
    }
}
