//! Finds withheld grids in any text, however their cells are spaced.
//!
//! The text is seen in four ways, and each skips all that it does not name:
//!
//! ```text
//! digits and blanks       <!-- day2-53..7….png -->     [5, 3, 0, 0, 7, …]
//! digits from 1 to 9      5|3|_|_|7|…
//! long runs of them       Row 1: 534678912; Row 2: 672195348; …
//! digits outside tags      <td class="c1">5</td><td class="c2">3</td><td/>…
//! ```

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use super::original::Original;
use crate::model::{Diagnostic, Grid, Position};
use crate::read::Encoding;

/// Fewer digits could be anything. A 4x4 grid has so many.
const FEWEST_SYMBOLS: usize = 16;
/// From this many cells on, no grid turns up by chance in the middle of other digits.
const UNMISTAKABLE: usize = 36;
/// A shorter run of digits may be the number of a row or of a line.
const SHORTEST_ROW: usize = 6;
/// No grid is written with more.
const MOST_SYMBOLS: usize = 2048;
const STEP: u64 = 1 << 20;

/// Some symbols as the digits of one number in this base, so that the digest of any part follows from two prefixes.
pub type Digest = u64;
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

const fn extended(digest: Digest, symbol: u8) -> Digest {
    digest.wrapping_add(symbol as u64 + 1).wrapping_mul(BASE)
}

/// The ways in which a grid may be written, each with its length and whether it has the blanks.
pub fn spellings(grid: &Grid) -> impl Iterator<Item = (Digest, usize, bool)> {
    let spelling = |symbols: &mut dyn Iterator<Item = u8>, has_blanks| {
        let (digest, length) =
            symbols.fold((0, 0), |(digest, length), symbol| (extended(digest, symbol), length + 1));
        Some((digest, length, has_blanks)).filter(|_| length >= FEWEST_SYMBOLS)
    };
    // Values past 9 may be written as letters or as numbers.
    let values = || grid.values().iter().copied();
    let as_numbers = || {
        spelling(&mut values().flat_map(|value| [value / 10, value % 10]).filter(|&digit| digit > 0), false)
    };
    let with_blanks = spelling(&mut values().filter(|&value| value <= 9), true);
    let without = spelling(&mut values().filter(|value| (1..=9).contains(value)), false);
    // Overlapping grids may be written one by one.
    let board = grid.rules().board();
    let parts = if board.is_overlapping() { board.grids() } else { Vec::new() };
    let of_one = |indices: &Vec<usize>| {
        spelling(&mut indices.iter().map(|&index| grid.values()[index]).filter(|&value| value != 0), false)
    };
    let parts: Vec<_> = parts.iter().map(of_one).collect();
    [with_blanks, without, (grid.size() > 9).then(as_numbers).flatten()].into_iter().chain(parts).flatten()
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
    /// Of the spellings without blanks and with them: each length, and the base to that power.
    lengths: [BTreeSet<(usize, u64)>; 2],
    /// A bit for the start of each digest, which spares nearly all lookups.
    filter: Vec<u64>,
}

/// A secret in a text.
pub struct Sighting {
    pub secret: Secret,
    pub position: Position,
}

/// The latest symbols of a text.
#[derive(Default)]
struct Symbols {
    /// For each: the digest of all before it, where it stands, and whether it is the first in its word.
    earlier: Vec<(Digest, Position, bool)>,
    digest: Digest,
    is_in_word: bool,
}

/// The ways in which a text is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    WithBlanks,
    Digits,
    LongRuns,
    OutsideTags,
}

impl Symbols {
    /// Forgets the word that has just ended, if it is short. Returns whether it was.
    fn drop_short_word(&mut self) -> bool {
        let start = self.earlier.iter().rev().take(SHORTEST_ROW - 1).position(|&(.., is_first)| is_first);
        let Some(start) = start.map(|back| self.earlier.len() - 1 - back) else { return false };
        self.digest = self.earlier[start].0;
        self.earlier.truncate(start);
        true
    }
    fn push(&mut self, symbol: u8, position: Position) {
        if self.earlier.len() == 2 * MOST_SYMBOLS {
            self.earlier.drain(..MOST_SYMBOLS);
        }
        self.earlier.push((self.digest, position, !std::mem::replace(&mut self.is_in_word, true)));
        self.digest = extended(self.digest, symbol);
    }
}

fn symbol_of(character: char) -> Option<u8> {
    match character {
        '.' => Some(0),
        '0'..='9' => Some(character as u8 - b'0'),
        '０'..='９' => Some((character as u32 - '０' as u32) as u8),
        _ => None,
    }
}

impl Secrets {
    pub fn add(&mut self, grid: &Grid, is_givens: bool, line: u32) {
        for (digest, length, has_blanks) in spellings(grid) {
            // A complete grid is spelled alike in both ways.
            self.all.pop_if(|last| last.digest == digest);
            self.all.push(Secret { digest, is_givens, line });
            self.lengths[usize::from(has_blanks)].insert((length, BASE.wrapping_pow(length as u32)));
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.all.append(&mut other.all);
        self.lengths.iter_mut().zip(other.lengths).for_each(|(lengths, more)| lengths.extend(more));
    }

    /// Gets ready to search for all but those that are `shown` anyway. Returns whether any is left.
    pub fn prepare(&mut self, shown: &[Digest]) -> bool {
        if !self.all.is_empty() {
            let shown: HashSet<&Digest> = shown.iter().collect();
            self.all.retain(|secret| !shown.contains(&secret.digest));
        }
        self.all.sort_unstable_by_key(|secret| (secret.digest, secret.line));
        self.filter = vec![0; self.all.len() / 2 + 1];
        for secret in &self.all {
            let (word, bit) = self.place_in_filter(secret.digest);
            self.filter[word] |= bit;
        }
        !self.all.is_empty()
    }

    fn place_in_filter(&self, digest: Digest) -> (usize, u64) {
        ((((digest >> 32) * self.filter.len() as u64) >> 32) as usize, 1 << ((digest >> 26) & 63))
    }

    /// The first that `is_wanted`, by the offset of its end and itself.
    pub fn find(
        &self,
        text: impl Read + Send,
        encoding: Option<Encoding>,
        is_wanted: impl Fn(u64, &Secret) -> bool,
    ) -> Result<Option<Sighting>, Diagnostic> {
        let (text, mut offset, mut position) =
            (Original::new(text, encoding), 0, Position { line: 1, column: 1 });
        let mut views = [View::WithBlanks, View::Digits, View::LongRuns, View::OutsideTags]
            .map(|kind| (kind, Symbols::default()));
        let (mut is_in_tag, mut follows_symbol) = (false, false);
        let lengths = self.lengths.each_ref().map(|lengths| lengths.iter().copied().collect::<Vec<_>>());
        loop {
            let transcript = text.through(offset + STEP)?;
            let part = transcript.text(offset..u64::MAX);
            for (index, character) in if part.is_empty() { "\n" } else { part }.char_indices() {
                let symbol = symbol_of(character);
                // Most characters are neither part of a word nor its end, and concern no view.
                let concerned = if symbol.is_some() || follows_symbol { &mut views[..] } else { &mut [] };
                follows_symbol = symbol.is_some();
                for (kind, view) in
                    concerned.iter_mut().filter(|(kind, _)| *kind != View::OutsideTags || !is_in_tag)
                {
                    let has_blanks = matches!(kind, View::WithBlanks | View::LongRuns);
                    symbol
                        .filter(|&symbol| has_blanks || symbol > 0)
                        .into_iter()
                        .for_each(|symbol| view.push(symbol, position));
                    let ends_word = symbol.is_none() && std::mem::take(&mut view.is_in_word);
                    let ends_word = ends_word && !(*kind == View::LongRuns && view.drop_short_word());
                    if (ends_word || (*kind == View::WithBlanks && symbol.is_some()))
                        && let Some(found) =
                            self.at_end_of(view, &lengths[usize::from(has_blanks)], has_blanks, ends_word)
                        && is_wanted(offset + index as u64 - 1, &found.secret)
                    {
                        return Ok(Some(found));
                    }
                }
                is_in_tag = character == '<' || (is_in_tag && character != '>');
                position = match character {
                    '\n' => Position { line: position.line + 1, column: 1 },
                    _ => Position { column: position.column + 1, ..position },
                };
            }
            if part.is_empty() {
                return Ok(None);
            }
            offset += part.len() as u64;
            drop(transcript);
            text.release_before(offset);
        }
    }

    /// A short spelling must be whole words, or a puzzle would be found in one that has a clue more.
    fn at_end_of(
        &self,
        view: &Symbols,
        lengths: &[(usize, u64)],
        has_blanks: bool,
        ends_word: bool,
    ) -> Option<Sighting> {
        lengths.iter().find_map(|&(length, power)| {
            let (before, position, starts_word) = view.earlier[view.earlier.len().checked_sub(length)?];
            let digest = view.digest.wrapping_sub(before.wrapping_mul(power));
            let (word, bit) = self.place_in_filter(digest);
            if self.filter[word] & bit == 0
                || !((has_blanks && length >= UNMISTAKABLE) || (starts_word && ends_word))
            {
                return None;
            }
            let secret = *self.all.get(self.all.partition_point(|secret| secret.digest < digest))?;
            (secret.digest == digest).then_some(Sighting { secret, position })
        })
    }
}
