//! The formats of single apps, each claimed by its signature. Nothing in them is guessed.

mod andoku;
mod candidates;
mod clues;
mod f_puzzles;
mod f_puzzles_link;
mod houses;
mod iss;
mod ksudoku;
mod link;
mod lz_string;
mod opensudoku;
mod passages;
mod perfect_sudoku;
mod refusal;
pub mod result;
mod solo;
mod sudokuwiki;
mod sudoq;
mod tarek;
mod unsupported;
mod wrapped;

use std::ops::Range;

pub use candidates::are_candidates;
pub use passages::wrapped_length;

use crate::model::Key;
use crate::read::grid::Reading;
use crate::read::mapping::string;
use crate::read::tree::Element;
use passages::Found;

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
        .or_else(|| claim(ksudoku::read(element), "a KSudoku save", ksudoku::paths(element)))
        .or_else(|| claim(sudoq::read(element), "a SudoQ save", sudoq::paths(element)))
        .or_else(|| claim(f_puzzles::read(element), f_puzzles::FORMAT, &[]))
        .or_else(|| claim(unsupported::in_element(element), "an unsupported format", &[]))
}

/// The first puzzle in a line that is no string of cells, and where it stands. The line may be one of [`wrapped_length`].
pub fn in_line(line: &str) -> Option<(Range<usize>, Claim)> {
    match passages::first_in(line, line.len()) {
        Some(Found { range, reading, format }) => Some((range, Claim { reading, format, paths: &[] })),
        None => Some((0..line.len(), claim(unsupported::in_line(line), "an unsupported format", &[])?)),
    }
}

/// The puzzle in a string or a line that starts at `offset`.
pub fn in_string(text: &str, offset: Option<u64>) -> Option<Claim> {
    let offset = offset.map(|offset| offset + (text.len() - text.trim_start().len()) as u64);
    claim(opensudoku::read(text), "OpenSudoku's cell records", &[])
        .or_else(|| claim(andoku::read(text.trim(), offset), "Andoku's givens and regions", &[]))
        .or_else(|| claim(candidates::read(text.trim()), "nine candidates for each cell", &[]))
        .or_else(|| passages::sole_in(text).and_then(|found| claim(Some(found.reading), found.format, &[])))
}

/// The byte at which each cell starts, if [`in_string`] claims the text. Candidates and packed forms have no such place.
pub fn cell_starts(text: &str) -> Option<Vec<usize>> {
    let givens = andoku::read(text.trim(), None).and(text.split('|').next()).map(string::cell_starts);
    let has_no_places = || candidates::read(text.trim()).is_some() || passages::sole_in(text).is_some();
    opensudoku::cell_starts(text).or(givens).or_else(|| has_no_places().then(Vec::new))
}
