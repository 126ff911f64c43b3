//! Finds withheld grids in any text, by their digits alone.
//!
//! Blanks, zeros and all other characters are skipped, and in a second pass the tags too. So one search finds each of these:
//!
//! ```text
//! <!-- 53..7.... -->        [5, 3, 0, 0, 7, …]        <td class="c1">5</td><td class="c2">3</td>…
//! ```

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use xxhash_rust::xxh64::xxh64;

use super::original::Original;
use crate::model::{Diagnostic, Grid, Position};
use crate::read::Encoding;

/// Fewer digits could be anything. No classic puzzle has fewer.
const FEWEST_DIGITS: usize = 17;
/// No grid is written with more.
const MOST_DIGITS: usize = 2048;
const STEP: u64 = 1 << 20;

/// A hash of some digits. Its upper half is that of the last few, so a search can look those up first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u32, u32);

impl Digest {
    fn of_ending(digits: &[u8]) -> u32 {
        xxh64(&digits[digits.len() - FEWEST_DIGITS..], 0) as u32
    }

    fn of(digits: &[u8]) -> Self {
        Self(Self::of_ending(digits), xxh64(digits, 0) as u32)
    }

    /// Each with its number of digits. Values past 9 may be written as letters or as numbers.
    pub fn all_of(grid: &Grid) -> impl Iterator<Item = (Self, usize)> {
        let is_digit = |value: &u8| (1..=9).contains(value);
        let beside_letters = grid.values().iter().copied().filter(is_digit).collect();
        let as_numbers =
            || grid.values().iter().flat_map(|value| [value / 10, value % 10]).filter(is_digit).collect();
        let spellings =
            [Some::<Vec<u8>>(beside_letters), (grid.size() > 9).then(as_numbers)].into_iter().flatten();
        spellings
            .filter(|digits| digits.len() >= FEWEST_DIGITS)
            .map(|digits| (Self::of(&digits), digits.len()))
    }
}

#[derive(Clone, Copy)]
pub struct Secret {
    pub digest: Digest,
    pub is_givens: bool,
    /// The line of its puzzle.
    pub line: u32,
}

#[derive(Default)]
pub struct Secrets {
    all: Vec<Secret>,
    lengths: BTreeSet<usize>,
}

/// A secret in a text.
pub struct Sighting {
    pub secret: Secret,
    pub position: Position,
}

/// The latest digits of a text.
#[derive(Default)]
struct Digits {
    values: Vec<u8>,
    /// For each, where it stands and whether it is the first in its word.
    places: Vec<(Position, bool)>,
    is_in_word: bool,
}

impl Digits {
    /// Takes the next byte, and returns whether that ends a word with digits in it.
    fn push(&mut self, byte: u8, position: Position) -> bool {
        if let b'1'..=b'9' = byte {
            if self.values.len() == 2 * MOST_DIGITS {
                self.values.drain(..MOST_DIGITS);
                self.places.drain(..MOST_DIGITS);
            }
            self.values.push(byte - b'0');
            self.places.push((position, !std::mem::replace(&mut self.is_in_word, true)));
        }
        !matches!(byte, b'0'..=b'9' | b'.') && std::mem::take(&mut self.is_in_word)
    }
}

impl Secrets {
    pub fn add(&mut self, grid: &Grid, is_givens: bool, line: u32) {
        for (digest, length) in Digest::all_of(grid) {
            self.all.push(Secret { digest, is_givens, line });
            self.lengths.insert(length);
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.all.append(&mut other.all);
        self.lengths.extend(other.lengths);
    }

    /// Gets ready to search for all but those that are `shown` anyway. Returns whether any is left.
    pub fn prepare(&mut self, shown: &[Digest]) -> bool {
        let shown: HashSet<&Digest> = shown.iter().filter(|_| !self.all.is_empty()).collect();
        self.all.retain(|secret| !shown.contains(&secret.digest));
        self.all.sort_unstable_by_key(|secret| (secret.digest, secret.line));
        !self.all.is_empty()
    }

    /// The first that `is_wanted`, by its offset and itself.
    pub fn find(
        &self,
        text: impl Read + Send,
        encoding: Option<Encoding>,
        is_wanted: impl Fn(u64, &Secret) -> bool,
    ) -> Result<Option<Sighting>, Diagnostic> {
        let (text, mut offset, mut position) =
            (Original::new(text, encoding), 0, Position { line: 1, column: 1 });
        let (mut everywhere, mut outside_tags, mut is_in_tag, mut has_tags) =
            (Digits::default(), Digits::default(), false, false);
        loop {
            let transcript = text.through(offset + STEP)?;
            let part = transcript.text(offset..u64::MAX);
            for (at, byte) in (offset..).zip(if part.is_empty() { "\n" } else { part }.bytes()) {
                has_tags |= byte == b'<';
                let ends = [
                    everywhere.push(byte, position),
                    has_tags && !is_in_tag && outside_tags.push(byte, position),
                ];
                for (digits, _) in
                    [&everywhere, &outside_tags].into_iter().zip(ends).filter(|&(_, ends_word)| ends_word)
                {
                    if let Some(found) =
                        self.at_end_of(digits).filter(|found| is_wanted(at - 1, &found.secret))
                    {
                        return Ok(Some(found));
                    }
                }
                is_in_tag = byte == b'<' || (is_in_tag && byte != b'>');
                position.column += u64::from(byte & 0xc0 != 0x80);
                if byte == b'\n' {
                    position = Position { line: position.line + 1, column: 1 };
                }
            }
            if part.is_empty() {
                return Ok(None);
            }
            offset += part.len() as u64;
            drop(transcript);
            text.release_before(offset);
        }
    }

    /// Givens must start a word, or a puzzle would be found in one that has a clue more.
    fn at_end_of(&self, Digits { values, places, .. }: &Digits) -> Option<Sighting> {
        let ending = (values.len() >= FEWEST_DIGITS).then(|| Digest::of_ending(values))?;
        let candidates = &self.all[self.all.partition_point(|secret| secret.digest.0 < ending)..];
        candidates.first().filter(|secret| secret.digest.0 == ending)?;
        self.lengths.range(..=values.len()).find_map(|length| {
            let start = values.len() - length;
            let (digest, (position, starts_word)) = (Digest::of(&values[start..]), places[start]);
            let secret = *candidates.get(candidates.partition_point(|secret| secret.digest < digest))?;
            (secret.digest == digest && (starts_word || !secret.is_givens))
                .then_some(Sighting { secret, position })
        })
    }
}
