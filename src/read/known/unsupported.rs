//! Formats that hold a puzzle and are not read. Each is refused by name, so that none passes for a file without one.

use crate::read::constraints::cells_named_in;
use crate::read::grid::{Flaw, Reading};
use crate::read::tree::Element;

/// What a line of each starts with or has in it.
const STARTS: [(&str, &str); 1] = [("SumoCueV1", "strings of SumoCue")];
const LINKS: [(&str, &str); 2] = [
    ("sudokupad.app/", "links to SudokuPad that do not start with /fpuzzles"),
    ("f-puzzles.com/?id=", "short links to f-puzzles, which hold no puzzle,"),
];

fn refusal(format: &str) -> Reading {
    Err(Flaw::refused(format!("{format} are not supported")))
}

pub fn in_line(line: &str) -> Option<Reading> {
    let by_start = STARTS.into_iter().find(|(start, _)| line.starts_with(start));
    let by_link = || LINKS.into_iter().find(|(link, _)| line.starts_with("http") && line.contains(link));
    let is_cage = line.trim_start().starts_with(char::is_numeric) && cells_named_in(line) > 1;
    let cage = is_cage.then_some("cages on lines of their own, without `cages:` in front,");
    by_start.or_else(by_link).map(|(_, format)| format).or(cage).map(refusal)
}

pub fn in_element(element: Element<'_>) -> Option<Reading> {
    let is_xcsp = element.name().raw == "instance" && element.attribute("format")?.starts_with("XCSP");
    is_xcsp.then(|| refusal("XCSP instances"))
}
