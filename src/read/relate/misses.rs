//! What looks a little like a puzzle and was passed over, for whoever asks why.

use std::collections::HashMap;

use crate::read::infer::{FEWEST_GIVENS, Reason};

/// Later ones are only counted, with the first in a like place.
const MOST_LISTED: usize = 10_000;

/// A grid that was not taken for a puzzle, or the loose digits in like places.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassedOver {
    /// How many grids or loose digits there are.
    pub count: u64,
    /// The place of the first.
    pub place: String,
    /// The XPath of the first. Empty in a text file.
    pub path: String,
    /// Why, in words.
    pub reason: String,
}

#[derive(Default)]
pub struct Misses {
    all: Vec<(Reason, PassedOver)>,
    /// The first for each kind of place and reason.
    firsts: HashMap<(u64, Reason), usize>,
}

impl Misses {
    /// Each grid is listed on its own, and loose digits together. `kind` is the hash of the place.
    pub fn add(&mut self, kind: u64, reason: Reason, count: u64, describe: impl FnOnce() -> PassedOver) {
        let has_room = self.all.len() < MOST_LISTED;
        match self.firsts.get(&(kind, reason)) {
            Some(&first) if !has_room || matches!(reason, Reason::LooseDigits | Reason::NoCells) => {
                self.all[first].1.count += count
            }
            _ if has_room => {
                self.firsts.entry((kind, reason)).or_insert(self.all.len());
                self.all.push((reason, describe()));
            }
            _ => {}
        }
    }

    /// A few digits here and there look like no puzzle.
    pub fn iter(&self) -> impl Iterator<Item = &(Reason, PassedOver)> {
        self.all.iter().filter(|(reason, miss)| match reason {
            Reason::NoCells => false,
            Reason::LooseDigits => miss.count >= FEWEST_GIVENS as u64,
            _ => true,
        })
    }

    pub fn nearest(&self) -> Option<&PassedOver> {
        self.iter().min_by_key(|(reason, _)| std::cmp::Reverse(reason)).map(|(_, miss)| miss)
    }
}
