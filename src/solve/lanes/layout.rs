//! Where the cells of a band lie in a word, and the shifts that bring a cell's neighbours to it.
//!
//! A band is three rows, and the three cells that a row shares with a box are a minirow:
//!
//! ```text
//! bit  31 30 | 29 | 28 ..... 20 | 19 | 18 ..... 10 | 9 | 8 7 6   5 4 3   2 1 0
//!       0  0 |  0 |   third row |  0 |  second row | 0 | box 3   box 2   box 1
//!              guard              guard             guard      first row
//! ```
//!
//! A guard bit catches the carry or borrow of the row below it, so one addition tests three rows.

use crate::solve::simd::Vector;

pub const BANDS: usize = 3;

/// A set of cells in each lane.
pub type CellSet<V> = [V; BANDS];

/// The first cell of each row.
pub const ROW_STARTS: u32 = 1 | 1 << 10 | 1 << 20;
pub const CELLS: u32 = 0o777 * ROW_STARTS;
pub const GUARDS: u32 = 0o1000 * ROW_STARTS;

/// Zero in the lanes whose set is empty.
#[inline(always)]
pub fn any<V: Vector>([first, second, third]: CellSet<V>) -> V {
    first | second | third
}

#[inline(always)]
pub fn insert_guards<V: Vector>(cells: V) -> V {
    cells & V::splat(0o777)
        | (cells & V::splat(0o777 << 9)).left::<1>()
        | (cells & V::splat(0o777 << 18)).left::<2>()
}

#[inline(always)]
pub fn remove_guards<V: Vector>(word: V) -> V {
    word & V::splat(0o777)
        | word.right::<1>() & V::splat(0o777 << 9)
        | word.right::<2>() & V::splat(0o777 << 18)
}

/// Fills every row that has no bit set, and clears the others. The guards are junk.
#[inline(always)]
pub fn empty_rows<V: Vector>(word: V) -> V {
    decrement_rows(decrement_rows(word).right::<9>() & V::splat(ROW_STARTS))
}

/// Subtracts one from each row. An empty row borrows its guard bit; the others keep it.
#[inline(always)]
pub fn decrement_rows<V: Vector>(word: V) -> V {
    word.plus(V::splat(CELLS))
}

/// Each row gets the bits of the next one. Bits 30 and 31 are junk.
#[inline(always)]
pub fn next_row<V: Vector>(word: V) -> V {
    word.right::<10>() | word.left::<20>()
}

#[inline(always)]
pub fn previous_row<V: Vector>(word: V) -> V {
    word.right::<20>() | word.left::<10>()
}

/// Each minirow gets the bits of the next box in its row. Shifts within a row leave junk in the guards.
#[inline(always)]
pub fn next_box<V: Vector>(word: V) -> V {
    V::splat(0o700 * ROW_STARTS).select(word.left::<6>(), word.right::<3>())
}

#[inline(always)]
pub fn previous_box<V: Vector>(word: V) -> V {
    V::splat(0o770 * ROW_STARTS).select(word.left::<3>(), word.right::<6>())
}

/// Each cell gets the bit of the next one in its minirow.
#[inline(always)]
pub fn next_column<V: Vector>(word: V) -> V {
    V::splat(0o444 * ROW_STARTS).select(word.left::<2>(), word.right::<1>())
}

#[inline(always)]
pub fn previous_column<V: Vector>(word: V) -> V {
    V::splat(0o666 * ROW_STARTS).select(word.left::<1>(), word.right::<2>())
}
