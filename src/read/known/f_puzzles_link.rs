//! The links of f-puzzles and SudokuPad that carry the JSON of f-puzzles, packed with lz-string.

use serde_json::Value;

use super::clues::Passage;
use super::f_puzzles::decode;
use super::lz_string::{self, Failure};
use super::wrapped;
use crate::read::grid::Flaw;

pub const FORMAT: &str = "a link to f-puzzles";
/// What stands before the data in a link. A longer one comes before any that it starts with.
const PREFIXES: [&str; 5] =
    ["f-puzzles.com/?load=", "puzzleid=fpuzzles", "/fpuzzles", "puzzleid=fpuz", "/fpuz"];
/// `{"s`, packed: how the data starts when `size` is its first key.
const DATA_START: &str = "N4Ig";
/// Not even an empty 4x4 grid packs into fewer characters.
const SHORTEST_DATA: usize = 40;

/// `link` is the first word of the text, if that is an address.
pub fn in_link(text: &str, link: &str) -> Option<Passage> {
    let start = PREFIXES.iter().find_map(|prefix| Some(link.find(prefix)? + prefix.len()))?;
    // After `/fpuz`, anything else may be the name of a page.
    (link[..start].ends_with('=') || link[start..].starts_with('N')).then_some(())?;
    let (length, reading) = packed(&text[start..]);
    Some((start + length, reading))
}

/// The data of a link, on its own.
pub fn at_start(text: &str) -> Option<Passage> {
    let data = text.strip_prefix("fpuzzles").unwrap_or(text);
    (data.starts_with(DATA_START) && wrapped::run_length(data, is_part) >= SHORTEST_DATA).then_some(())?;
    let (length, reading) = packed(data);
    // Other sites pack their JSON in the same way.
    (reading.is_ok() || data.starts_with("N4Igzg")).then_some((text.len() - data.len() + length, reading))
}

fn is_part(byte: u8) -> bool {
    lz_string::sextet_of(byte).is_some() || byte == b'%'
}

/// The data at the start of a text. It says itself where it ends, so it may run over several lines.
fn packed(text: &str) -> Passage {
    // A form on the web turns `+` into a space, and an XML attribute does the same to a line break.
    let unpacked = [Some(b'+'), None].into_iter().map(|space| {
        let mut rest = text;
        let json = lz_string::unpack(std::iter::from_fn(|| next_sextet(&mut rest, space)))?;
        let value: Value = serde_json::from_str(&json).map_err(|_| Failure::Damaged)?;
        Ok((text.len() - rest.len(), value))
    });
    let mut failure = Failure::CutOff;
    for outcome in unpacked {
        match outcome {
            Ok((length, value)) => {
                let padding = wrapped::run_length(&text[length..], |byte| is_part(byte) || byte == b'=');
                return (length + padding, decode(&value));
            }
            Err(cause) => failure = cause,
        }
    }
    let flaw = match failure {
        Failure::CutOff | Failure::Damaged => Flaw::damaged("the data of its link is cut off or changed"),
        Failure::TooLarge => Flaw::refused(format!(
            "the link unpacks to more than the limit of {} characters",
            lz_string::MOST_UNPACKED
        )),
    };
    (wrapped::run_length(text, is_part), Err(flaw))
}

/// Takes the next character of the data. `space` is what a space within a line stands for.
fn next_sextet(rest: &mut &str, space: Option<u8>) -> Option<u8> {
    let mut next_byte = || {
        let visible = rest.trim_ascii_start();
        let is_line_break = rest[..rest.len() - visible.len()].contains(['\n', '\r']);
        if let Some(byte) = space.filter(|_| rest.starts_with(' ') && !is_line_break) {
            *rest = &rest[1..];
            return Some(byte);
        }
        let byte = visible.bytes().next().filter(|&byte| is_part(byte))?;
        *rest = &visible[1..];
        Some(byte)
    };
    let mut byte = next_byte()?;
    if byte == b'%' {
        let mut nibble = || char::from(next_byte()?).to_digit(16);
        byte = (16 * nibble()? + nibble()?) as u8;
    }
    lz_string::sextet_of(if byte == b' ' { b'+' } else { byte })
}
