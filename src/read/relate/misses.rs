//! What looks a little like a puzzle and was passed over, for whoever asks why.

use std::collections::HashMap;

use crate::read::infer::{FEWEST_GIVENS, Reason};

/// Later ones are only counted, with the first in a like place.
const MOST_LISTED: usize = 10_000;

pub struct Miss {
    pub path: String,
    pub reason: Reason,
    /// What is wrong with it, if it is a flawed grid.
    pub flaw: Option<String>,
    pub location: String,
    /// Itself and those in like places that are not listed.
    pub count: u64,
}

#[derive(Default)]
pub struct Misses {
    all: Vec<Miss>,
    /// The first for each kind of place and reason.
    firsts: HashMap<(u64, Reason), usize>,
}

impl Misses {
    /// `kind` is the hash of the place, and `describe` gives the path, the location and the flaw.
    ///
    /// Each grid is listed on its own, and loose digits together.
    pub fn add(
        &mut self,
        kind: u64,
        reason: Reason,
        count: u64,
        describe: impl FnOnce() -> (String, String, Option<String>),
    ) {
        let has_room = self.all.len() < MOST_LISTED;
        match self.firsts.get(&(kind, reason)) {
            Some(&first) if !has_room || matches!(reason, Reason::LooseDigits | Reason::NoCells) => {
                self.all[first].count += count
            }
            _ if has_room => {
                let (path, location, flaw) = describe();
                self.firsts.entry((kind, reason)).or_insert(self.all.len());
                self.all.push(Miss { path, reason, flaw, location, count });
            }
            _ => {}
        }
    }

    /// A few digits here and there look like no puzzle.
    pub fn iter(&self) -> impl Iterator<Item = &Miss> {
        self.all.iter().filter(|miss| match miss.reason {
            Reason::NoCells => false,
            Reason::LooseDigits => miss.count >= FEWEST_GIVENS as u64,
            _ => true,
        })
    }

    pub fn nearest(&self) -> Option<&Miss> {
        self.iter().min_by_key(|miss| std::cmp::Reverse(miss.reason))
    }
}

impl Miss {
    pub fn cause(&self) -> String {
        match (&self.flaw, self.reason) {
            (Some(flaw), Reason::Fragment) => flaw.clone(),
            (Some(flaw), reason) => format!("{flaw}; {}", reason.description()),
            (None, reason) => reason.description().to_owned(),
        }
    }
}
