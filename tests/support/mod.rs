//! What the tests share.

pub mod command;
pub mod killer;
pub mod reference;

use std::path::PathBuf;

use gridpress::{Diagnostic, Puzzle, ReadOptions, Reader};

/// The puzzle of every file in `fixtures/shapes`.
pub const PUZZLE: &str = "9.5.......3.1.2...1.....56.......3.....57...6..2...1792.7.....3.8...9....91..52..";
pub const SOLUTION: &str =
    "925687431634152798178943562716298345349571826852436179267814953583729614491365287";

/// The puzzle with one cell overwritten.
pub fn with_cell(index: usize, symbol: &str) -> String {
    format!("{}{symbol}{}", &PUZZLE[..index], &PUZZLE[index + 1..])
}

/// r1c2 and r2c2 both hold 3.
pub fn invalid() -> String {
    with_cell(1, "3")
}

/// r1c2 must be 2, though 4 clashes with no given.
pub fn unsolvable() -> String {
    with_cell(1, "4")
}

/// A puzzle that contradicts this one.
pub fn other() -> String {
    PUZZLE.chars().rev().collect()
}

pub fn multiple() -> String {
    format!("{:.<81}", &PUZZLE[..40])
}

pub fn pack(games: &[&str]) -> String {
    let games: String = games.iter().map(|game| format!("<game data='{game}'/>\n")).collect();
    format!("<opensudoku>\n{games}</opensudoku>\n")
}

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub fn read_with(input: impl AsRef<[u8]>, options: ReadOptions) -> (Vec<Puzzle>, Vec<Diagnostic>) {
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for item in Reader::with_options(input.as_ref(), options) {
        match item {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => errors.push(error),
        }
    }
    (puzzles, errors)
}

pub fn read(input: impl AsRef<[u8]>) -> (Vec<Puzzle>, Vec<Diagnostic>) {
    read_with(input, ReadOptions::default())
}

/// The one puzzle of an input that has no errors.
#[track_caller]
pub fn only(input: impl AsRef<[u8]>) -> Puzzle {
    let (mut puzzles, errors) = read(&input);
    let shown = String::from_utf8_lossy(&input.as_ref()[..input.as_ref().len().min(400)]);
    assert!(errors.is_empty() && puzzles.len() == 1, "{} puzzles and {errors:?} in {shown}", puzzles.len());
    puzzles.remove(0)
}

/// The one error of an input that has no puzzles.
#[track_caller]
pub fn only_error(input: impl AsRef<[u8]>) -> Diagnostic {
    let (puzzles, mut errors) = read(&input);
    let shown = String::from_utf8_lossy(&input.as_ref()[..input.as_ref().len().min(400)]);
    assert!(puzzles.is_empty() && errors.len() == 1, "{} puzzles and {errors:?} in {shown}", puzzles.len());
    errors.remove(0)
}

/// Joins what a function makes of each group of nine cells.
pub fn by_rows(grid: &str, row: impl Fn(&str) -> String) -> String {
    (0..9).map(|index| row(&grid[9 * index..][..9])).collect()
}

/// Joins what a function makes of each cell, given its row and column from 0. A blank is "".
pub fn by_cells(grid: &str, cell: impl Fn(usize, usize, &str) -> String) -> String {
    (0..grid.len()).map(|index| cell(index / 9, index % 9, grid[index..=index].trim_matches('.'))).collect()
}

/// A document with letters in braces for its grids: two puzzles `P` and `Q`, their solutions `S` and `T`, a
/// puzzle `M` with multiple solutions, and an unsolvable one `U`.
pub fn grids(text: &str) -> String {
    let all = [
        ("{P}", PUZZLE.into()),
        ("{S}", SOLUTION.into()),
        ("{Q}", other()),
        ("{T}", SOLUTION.chars().rev().collect()),
        ("{M}", multiple()),
        ("{U}", unsolvable()),
    ];
    all.into_iter().fold(text.to_owned(), |text, (mark, grid): (_, String)| text.replace(mark, &grid))
}
