//! The 729 characters of pencil-mark solvers: for each cell, each digit or a dot in its stead.

use crate::model::CLASSIC_CELLS;
use crate::read::grid::{Draft, Flaw, Reading};

/// Whether a text is such characters for any number of cells.
#[inline]
pub fn are_candidates(text: &str) -> bool {
    text.bytes().zip((b'1'..=b'9').cycle()).all(|(mark, digit)| mark == digit || mark == b'.' || mark == b'0')
}

pub fn read(text: &str) -> Option<Reading> {
    let cells = text.as_bytes().as_chunks::<9>().0;
    (text.len() == 9 * CLASSIC_CELLS && are_candidates(text)).then_some(())?;
    let value = |cell: &[u8; 9]| match cell.iter().filter(|&&mark| mark > b'0').collect::<Vec<_>>()[..] {
        [only] => Some(only - b'0'),
        ref all if all.len() == cell.len() => Some(0),
        _ => None,
    };
    let values: Option<Vec<u8>> = cells.iter().map(value).collect();
    Some(values.map(|values| Draft::new(&values)).ok_or_else(|| Flaw::unsupported("candidate (sukaku)")))
}
