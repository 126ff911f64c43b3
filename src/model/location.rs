use std::fmt;

use super::Text;

/// A range of bytes in a source, counted after decoding to UTF-8 and without the byte-order mark.
pub type Span = std::ops::Range<u64>;

/// A place in a source. Lines and columns count from 1, and columns count characters.
///
/// In a sheet of a workbook they are those of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

/// A part of a container, within which positions count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Member {
    File(Text),
    Sheet(Text),
}

impl Member {
    pub fn name(&self) -> &str {
        let (Self::File(name) | Self::Sheet(name)) = self;
        name
    }
}

/// It prints as `3:14`, `chapter.xhtml:3:14` or `Monday!B3`.
#[derive(Clone, Copy)]
pub struct Location<'a>(pub Option<&'a Member>, pub Position);

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(member, Position { line, column }) = *self;
        match member {
            None => write!(f, "{line}:{column}"),
            Some(Member::File(name)) => write!(f, "{name}:{line}:{column}"),
            Some(Member::Sheet(name)) => {
                let places = std::iter::successors(column.checked_sub(1), |rest| (rest / 26).checked_sub(1));
                let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
                write!(f, "{name}!{}{line}", letters.iter().rev().collect::<String>())
            }
        }
    }
}
