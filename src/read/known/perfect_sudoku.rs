//! The killer strings of Perfect Sudoku: `3x3::k:` or, with diagonals, `3x3:d:k:`, and then 81 numbers that each end in a colon.
//!
//! A cell's number is 256 times the sum of its cage, plus any number that names the cage. Below 256 it has no cage.

use super::clues::{Passage, cells_by_label, draft_of, empty_grid};
use super::wrapped;
use crate::model::{CLASSIC_CELLS, Cage, Constraint, Grid};
use crate::read::grid::Flaw;

pub const FORMAT: &str = "a killer string of Perfect Sudoku";
const STARTS: [(&str, bool); 2] = [("3x3::k:", false), ("3x3:d:k:", true)];
const LONGEST: usize = 6 * CLASSIC_CELLS;

fn is_part(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b':'
}

pub fn at_start(text: &str) -> Option<Passage> {
    let (start, has_diagonals) = STARTS.into_iter().find(|(start, _)| text.starts_with(start))?;
    let rest = &text[start.len()..];
    let with_colons = |count: usize| {
        let is_whole = |numbers: &str| {
            numbers.matches(':').count() == count && numbers.ends_with(':') == (count == CLASSIC_CELLS)
        };
        wrapped::whole(rest, is_part, LONGEST, is_whole)
    };
    // Of a damaged string, only pieces with a colon are surely part.
    let damaged = || {
        let ends = wrapped::piece_ends(rest, is_part);
        ends.take_while(|&end| {
            end == 0
                || rest[..end].rsplit(char::is_whitespace).next().is_some_and(|piece| piece.contains(':'))
        })
        .last()
    };
    // The last colon is often lost.
    let length = with_colons(CLASSIC_CELLS).or_else(|| with_colons(CLASSIC_CELLS - 1)).or_else(damaged)?;
    let numbers = wrapped::without_spaces(&rest[..length]);
    // Prose may quote the start alone.
    (!numbers.is_empty()).then(|| (start.len() + length, decode(&numbers, has_diagonals).map(draft_of)))
}

fn decode(numbers: &str, has_diagonals: bool) -> Result<Grid, Flaw> {
    let number = |field: &str| {
        field.parse().map_err(|_| Flaw::damaged(format_args!("\"{field:.12}\" is not the number of a cell")))
    };
    let numbers: Vec<u32> = numbers.split_terminator(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != CLASSIC_CELLS {
        return Err(Flaw::damaged(format_args!("it has {} cells, not {CLASSIC_CELLS}", numbers.len())));
    }
    let cages = cells_by_label(numbers.iter().map(|&number| (number >= 256).then_some(number)), 9);
    let mut constraints = Vec::new();
    for (index, (number, cells)) in cages.iter().enumerate() {
        if let Some((_, earlier)) = cages[..index].iter().find(|(other, _)| other % 256 == number % 256) {
            let cause = format!("{} and {} are in one cage, with different sums", earlier[0], cells[0]);
            return Err(Flaw::damaged(cause));
        }
        constraints.push(Constraint::Cage(Cage { cells: cells.clone(), sum: Some(number / 256) }));
    }
    if has_diagonals {
        constraints.extend([Constraint::FallingDiagonal, Constraint::RisingDiagonal]);
    }
    empty_grid(constraints)
}
