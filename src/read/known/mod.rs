//! The formats of single apps, each claimed by its signature. Nothing in them is guessed.

mod andoku;
mod candidates;
mod ksudoku;
mod opensudoku;
pub mod result;
mod sudoq;
mod unsupported;

pub use candidates::are_candidates;

use crate::model::Key;
use crate::read::grid::Reading;
use crate::read::mapping::string;
use crate::read::tree::Element;

pub struct Claim {
    pub reading: Reading,
    /// In words.
    pub format: &'static str,
    /// Its mapping as XPath, if it has one.
    pub paths: Paths,
}

type Paths = &'static [(Key, &'static str)];

fn claim(reading: Option<Reading>, format: &'static str, paths: Paths) -> Option<Claim> {
    Some(Claim { reading: reading?, format, paths })
}

/// The puzzle that an element and all its children make up.
pub fn in_element(element: Element<'_>) -> Option<Claim> {
    claim(result::check_version(element), result::FORMAT, &[])
        .or_else(|| claim(ksudoku::read(element), "a KSudoku save", ksudoku::PATHS))
        .or_else(|| claim(sudoq::read(element), "a SudoQ save", sudoq::PATHS))
        .or_else(|| claim(unsupported::in_element(element), "an unsupported format", &[]))
}

/// The same for a line that is no string of cells.
pub fn in_line(line: &str) -> Option<Claim> {
    claim(unsupported::in_line(line), "an unsupported format", &[])
}

/// The puzzle in a string or a line that starts at `offset`.
pub fn in_string(text: &str, offset: Option<u64>) -> Option<Claim> {
    let offset = offset.map(|offset| offset + (text.len() - text.trim_start().len()) as u64);
    claim(opensudoku::read(text), "OpenSudoku's cell records", &[])
        .or_else(|| claim(andoku::read(text.trim(), offset), "Andoku's givens and regions", &[]))
        .or_else(|| claim(candidates::read(text.trim()), "nine candidates for each cell", &[]))
}

/// The byte at which each cell starts, if [`in_string`] claims the text. Candidates have no such place.
pub fn cell_starts(text: &str) -> Option<Vec<usize>> {
    let givens = andoku::read(text.trim(), None).and(text.split('|').next()).map(string::cell_starts);
    opensudoku::cell_starts(text).or(givens).or_else(|| candidates::read(text.trim()).map(|_| Vec::new()))
}
