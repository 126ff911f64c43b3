//! Formats that hold a puzzle and are not read. Each is refused by name, so that none passes for a file without one.

use crate::read::grid::{Flaw, Reading};
use crate::read::tree::Element;

/// What a line of each starts with or has in it.
const STARTS: [(&str, &str); 2] = [("GAME    :4:Solo", "saved games of Solo"), ("3x3::k:", "killer puzzles")];
const LINKS: [(&str, &str); 3] = [
    ("f-puzzles.com/?load=", "links to f-puzzles"),
    ("sudokupad.app/", "links to SudokuPad"),
    ("sudokuwiki.org/killersudoku", "killer puzzles"),
];

fn refusal(format: &str) -> Reading {
    Err(Flaw::refused(format!("{format} are not supported")))
}

/// Such as `3x3:a5_8a6b4…`, where a letter counts blanks.
fn is_solo_id(line: &str) -> bool {
    let Some((parameters, cells)) = line.trim().split_once(':') else { return false };
    matches!(parameters.as_bytes(), [b'2'..=b'9', b'x' | b'j', ..])
        && cells.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,".contains(&byte))
        && cells.bytes().filter(|byte| matches!(byte, b'a'..=b'c')).count() > 3
        && cells.contains('_')
}

pub fn in_line(line: &str) -> Option<Reading> {
    let by_start = STARTS.into_iter().find(|(start, _)| line.starts_with(start));
    let by_link = || LINKS.into_iter().find(|(link, _)| line.starts_with("http") && line.contains(link));
    let format = by_start.or_else(by_link).map(|(_, format)| format);
    format.or(is_solo_id(line).then_some("game ids of Solo")).map(refusal)
}

pub fn in_element(element: Element<'_>) -> Option<Reading> {
    let is_xcsp = element.name().raw == "instance" && element.attribute("format")?.starts_with("XCSP");
    is_xcsp.then(|| refusal("XCSP instances"))
}
