//! The candidates of a puzzle in each lane, and their way in and out.
//!
//! A band is three rows. For each digit and band, one word marks the cells that can hold the digit:
//!
//! ```text
//! bit  31 30 | 29 | 28 ..... 20 | 19 | 18 ..... 10 | 9 | 8 7 6   5 4 3   2 1 0
//!       0  0 |  0 |   third row |  0 |  second row | 0 | box 3   box 2   box 1
//!              guard              guard             guard      first row
//! ```
//!
//! A guard bit catches the carry or borrow of the row below it, so one addition tests three rows.
//! The three cells that a row shares with a box are a minirow.

use crate::model::CLASSIC_CELLS;
use crate::solve::simd::{MOST_LANES, Vector};

pub const BANDS: usize = 3;
pub const DIGITS: usize = 9;
const BAND_CELLS: usize = 27;

/// The first cell of each row.
pub const ROW_STARTS: u32 = 1 | 1 << 10 | 1 << 20;
pub const CELLS: u32 = 0o777 * ROW_STARTS;
pub const GUARDS: u32 = 0o1000 * ROW_STARTS;

/// The state of a puzzle in each lane.
#[derive(Clone, Copy, Default)]
pub struct Boards<V> {
    pub places: [[V; BANDS]; DIGITS],
    /// The cells that may have several candidates. Every other cell has at most one.
    pub open: [V; BANDS],
}

/// The bit of a cell's index within its band.
pub const fn bit_of(index_in_band: usize) -> u32 {
    1 << (index_in_band + index_in_band / 9)
}

#[inline(always)]
fn insert_guards<V: Vector>(cells: V) -> V {
    cells & V::splat(0o777)
        | (cells & V::splat(0o777 << 9)).left::<1>()
        | (cells & V::splat(0o777 << 18)).left::<2>()
}

#[inline(always)]
fn remove_guards<V: Vector>(word: V) -> V {
    word & V::splat(0o777)
        | word.right::<1>() & V::splat(0o777 << 9)
        | word.right::<2>() & V::splat(0o777 << 18)
}

/// All ones in one lane.
#[inline(always)]
pub fn lane_mask<V: Vector>(lane: usize) -> V {
    const MIDDLE: [u32; 2 * MOST_LANES] = {
        let mut words = [0; 2 * MOST_LANES];
        words[MOST_LANES] = u32::MAX;
        words
    };
    V::load(&MIDDLE[MOST_LANES - lane..])
}

/// The digits of a grid in each lane: for each band, a word for each bit of their values.
#[derive(Default)]
pub struct Planes<V>([[V; 4]; BANDS]);

impl<V: Vector> Planes<V> {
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
}

impl<V: Vector> Boards<V> {
    pub const WORDS: usize = (DIGITS + 1) * BANDS;

    /// Each digit can go where it is given, and in every blank.
    #[inline(always)]
    pub fn of(Planes(givens): &Planes<V>) -> Self {
        let mut boards = Self::default();
        for (band, givens) in givens.iter().enumerate() {
            let mut planes = [V::splat(0); 4];
            for (plane, givens) in planes.iter_mut().zip(givens) {
                *plane = insert_guards(*givens);
            }
            let blanks = V::splat(CELLS).without(planes[0] | planes[1] | planes[2] | planes[3]);
            for digit in 0..DIGITS {
                let mut given = V::splat(CELLS);
                for (bit, plane) in planes.into_iter().enumerate() {
                    given = if (digit + 1) >> bit & 1 == 1 { given & plane } else { given.without(plane) };
                }
                boards.places[digit][band] = given | blanks;
            }
            boards.open[band] = blanks;
        }
        boards
    }

    /// Any of its words, by an index below [`WORDS`](Self::WORDS).
    #[inline(always)]
    pub fn word(&mut self, index: usize) -> &mut V {
        &mut self.places.get_mut(index / BANDS).unwrap_or(&mut self.open)[index % BANDS]
    }

    /// Takes over a lane of `other` as one of its own.
    #[inline(always)]
    pub fn move_lane(&mut self, other: &Self, from: usize, to: usize) {
        for (mine, theirs) in self.places.as_flattened_mut().iter_mut().zip(other.places.as_flattened()) {
            mine.words_mut()[to] = theirs.words()[from];
        }
        for (mine, theirs) in self.open.iter_mut().zip(&other.open) {
            mine.words_mut()[to] = theirs.words()[from];
        }
    }

    /// The digits of the lanes that are solved.
    #[inline(always)]
    pub fn solutions(&self) -> Planes<V> {
        let mut solutions = Planes::default();
        for (band, planes) in solutions.0.iter_mut().enumerate() {
            for (bit, plane) in planes.iter_mut().enumerate() {
                let mut word = V::splat(0);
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

    /// Takes over one lane of `other`.
    #[inline(always)]
    pub fn copy_lane(&mut self, other: &Self, lane: usize) {
        let mask = lane_mask::<V>(lane);
        for (mine, theirs) in self.places.as_flattened_mut().iter_mut().zip(other.places.as_flattened()) {
            *mine = mine.replaced(mask, *theirs);
        }
        for (mine, theirs) in self.open.iter_mut().zip(&other.open) {
            *mine = mine.replaced(mask, *theirs);
        }
    }
}
