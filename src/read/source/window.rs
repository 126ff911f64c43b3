//! The part of the decoded input that is still needed, and the lines and columns in it.

use std::cell::Cell;

use crate::model::{Diagnostic, Position};
use crate::read::fault::Fault;

/// Characters of the source line to show on each side of a fault.
const EXCERPT_REACH: usize = 100;

pub struct Window {
    text: String,
    /// The offset and position of the start of `text` in the whole input.
    start: (u64, Position),
    /// The index in `text` that was last located, since the next one is usually near.
    cursor: Cell<(usize, Position)>,
    /// Whether the input ends where `text` does.
    pub is_final: bool,
}

impl Default for Window {
    fn default() -> Self {
        let origin = Position { line: 1, column: 1 };
        Self { text: String::new(), start: (0, origin), cursor: Cell::new((0, origin)), is_final: false }
    }
}

impl Window {
    /// For a text that is all there is.
    pub fn whole(text: String) -> Self {
        Self { text, is_final: true, ..Self::default() }
    }

    pub fn text_mut(&mut self) -> &mut String {
        &mut self.text
    }

    pub fn end(&self) -> u64 {
        self.start.0 + self.text.len() as u64
    }

    /// The text from an offset on.
    pub fn after(&self, offset: u64) -> &str {
        &self.text[self.index(offset)..]
    }

    fn index(&self, offset: u64) -> usize {
        let mut index = self.text.len().min(offset.saturating_sub(self.start.0) as usize);
        while !self.text.is_char_boundary(index) {
            index -= 1;
        }
        index
    }

    /// Lets go of the text before an offset, apart from enough for an excerpt.
    pub fn release_before(&mut self, offset: u64) {
        let index = self.index(offset.saturating_sub(4 * EXCERPT_REACH as u64));
        let offset = self.start.0 + index as u64;
        self.start = (offset, self.locate(offset));
        self.cursor.set((0, self.start.1));
        self.text.drain(..index);
    }

    pub fn locate(&self, offset: u64) -> Position {
        let (index, (from, known)) = (self.index(offset), self.cursor.get());
        let position = if index >= from {
            match self.line_breaks(from, index) {
                (0, _) => Position { column: known.column + self.characters(from, index), ..known },
                (breaks, line_start) => {
                    Position { line: known.line + breaks, column: 1 + self.characters(line_start, index) }
                }
            }
        } else {
            match self.line_breaks(index, from).0 {
                0 => Position { column: known.column - self.characters(index, from), ..known },
                breaks => Position { line: known.line - breaks, column: self.column_of(index) },
            }
        };
        self.cursor.set((index, position));
        position
    }

    fn column_of(&self, index: usize) -> u64 {
        match memchr::memrchr2(b'\n', b'\r', &self.text.as_bytes()[..index]) {
            Some(line_end) => 1 + self.characters(line_end + 1, index),
            None => self.start.1.column + self.characters(0, index),
        }
    }

    /// How many lines end in a range, by LF, CRLF or CR, and where the last of them does.
    #[inline]
    fn line_breaks(&self, from: usize, to: usize) -> (u64, usize) {
        let bytes = self.text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[from..to]).map(|at| from + at + 1);
        let ends = ends.filter(|&end| bytes[end - 1] == b'\n' || bytes.get(end) != Some(&b'\n'));
        ends.fold((0, from), |(count, _), end| (count + 1, end))
    }

    #[inline]
    fn characters(&self, from: usize, to: usize) -> u64 {
        let text = &self.text[from..to];
        (if text.is_ascii() { text.len() } else { text.chars().count() }) as u64
    }

    /// The fault with its line and column, and the text around it.
    pub fn diagnose(&self, fault: Fault) -> Diagnostic {
        if fault.offset == Fault::NOWHERE {
            return Diagnostic::new(fault.problem, fault.message);
        }
        let (before, after) = self.text.split_at(self.index(fault.offset));
        let on_line = |symbol: &char| !matches!(symbol, '\n' | '\r');
        let mut line: Vec<char> = before.chars().rev().take_while(on_line).take(EXCERPT_REACH).collect();
        line.reverse();
        let preceding = line.len();
        line.extend(after.chars().take_while(on_line).take(EXCERPT_REACH));
        let diagnostic = Diagnostic::new(fault.problem, fault.message).at(Some(self.locate(fault.offset)));
        if line.is_empty() {
            diagnostic
        } else {
            diagnostic.with_excerpt(line.into_iter().collect(), preceding)
        }
    }
}
