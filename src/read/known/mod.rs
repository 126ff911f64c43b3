//! The formats of single apps, each claimed by its signature. Nothing in them is guessed.

mod andoku;
mod candidates;
mod ksudoku;
mod opensudoku;
pub mod result;
mod sudoq;

pub use candidates::are_candidates;

use crate::read::grid::Reading;
use crate::read::tree::Element;

/// A reading, and the name of its format.
pub type Claim = (Reading, &'static str);

/// The puzzle that an element and all its children make up.
pub fn in_element(element: Element<'_>) -> Option<Claim> {
    let result = || Some((result::check_version(element)?, "a gridpress result"));
    let ksudoku = || Some((ksudoku::read(element)?, "a KSudoku save"));
    result().or_else(ksudoku).or_else(|| Some((sudoq::read(element)?, "a SudoQ save")))
}

/// The puzzle in a string or a line that starts at `offset`.
pub fn in_string(text: &str, offset: Option<u64>) -> Option<Claim> {
    let opensudoku = || Some((opensudoku::read(text)?, "OpenSudoku's cell records"));
    let andoku = || Some((andoku::read(text.trim(), offset)?, "Andoku's givens and regions"));
    opensudoku()
        .or_else(andoku)
        .or_else(|| Some((candidates::read(text.trim())?, "nine candidates for each cell")))
}
