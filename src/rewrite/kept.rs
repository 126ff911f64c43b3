//! What is remembered of each puzzle that stays, until the result is read.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

/// With more in memory, they go to a temporary file. They come back so many at a time.
const MOST_IN_MEMORY: usize = 1 << 15;
const BYTES: usize = 8 + 4 * 4 + 5 * 2;

pub struct Kept {
    /// A hash of its givens and its rules.
    pub givens: u64,
    pub is_found: bool,
    /// Either may be its stored solution.
    pub answers: [u32; 2],
    /// Zero where it has none. Its collection is left out, since that depends on the other puzzles.
    pub labels: [u16; 5],
    pub line: u32,
    pub column: u32,
}

impl Kept {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.givens.to_le_bytes());
        bytes.extend(
            [self.answers[0], self.answers[1], self.line, self.column].map(u32::to_le_bytes).as_flattened(),
        );
        bytes.extend(self.labels.map(u16::to_le_bytes).as_flattened());
    }

    fn read(bytes: &[u8; BYTES]) -> Self {
        let (givens, words, labels) =
            (bytes.as_chunks().0[0], bytes[8..].as_chunks().0, bytes[24..].as_chunks().0);
        let [old, new, line, column] = std::array::from_fn(|index| u32::from_le_bytes(words[index]));
        let labels = std::array::from_fn(|index| u16::from_le_bytes(labels[index]));
        Self {
            givens: u64::from_le_bytes(givens),
            is_found: false,
            answers: [old, new],
            labels,
            line,
            column,
        }
    }
}

/// Holds those of a long document, so that memory does not grow with it.
#[derive(Default)]
pub struct Spool(Option<File>);

impl Spool {
    /// Takes all of some, once they are many.
    pub fn relieve(&mut self, kept: &mut Vec<Kept>) -> io::Result<()> {
        if kept.len() > MOST_IN_MEMORY && self.0.is_none() {
            self.0 = Some(tempfile::tempfile()?);
        }
        let Some(file) = &mut self.0 else { return Ok(()) };
        let mut bytes = Vec::with_capacity(kept.len() * BYTES);
        kept.drain(..).for_each(|kept| kept.write(&mut bytes));
        file.write_all(&bytes)
    }

    /// Starts again from the first. Those that it has given back are dropped.
    pub fn rewind(&mut self, kept: &mut Vec<Kept>) -> io::Result<()> {
        let Some(file) = &mut self.0 else { return Ok(()) };
        kept.clear();
        file.rewind()
    }

    /// Gives back the next few, and returns whether there were any.
    pub fn give_back(&mut self, kept: &mut Vec<Kept>) -> io::Result<bool> {
        let (Some(file), mut bytes) = (&mut self.0, Vec::new()) else { return Ok(false) };
        file.take((MOST_IN_MEMORY * BYTES) as u64).read_to_end(&mut bytes)?;
        kept.extend(bytes.as_chunks().0.iter().map(Kept::read));
        Ok(!bytes.is_empty())
    }

    pub const fn is_used(&self) -> bool {
        self.0.is_some()
    }
}
