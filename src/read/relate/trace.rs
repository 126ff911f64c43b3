//! How each puzzle was read, and what was passed over, for whoever asks why.

use std::collections::HashMap;

use super::track::Side;
use super::{Fact, Relation};
use crate::model::Text;
use crate::read::infer::{FEWEST_GIVENS, Reason, Shape};
use crate::read::mapping::Key;

/// Kinds of place beyond this many are not listed.
const MOST_PASSED: usize = 1000;

#[derive(Clone)]
pub struct Trace {
    /// The XPath steps from the root to its element. None in a text file.
    pub steps: Vec<Text>,
    pub shape: Shape,
    /// Its mapping as XPath from that element, if it has one.
    pub paths: Vec<(Key, Text)>,
    pub companions: Vec<(Relation, Trace)>,
    /// The statements that apply to it, outermost first.
    pub origins: Vec<Origin>,
}

impl Trace {
    pub fn path(&self) -> String {
        self.steps.iter().flat_map(|step| ["/", step]).collect()
    }
}

#[derive(Clone)]
pub struct Origin {
    pub fact: Fact,
    /// The number of steps to the element that it is made in, and the path from there.
    pub depth: usize,
    pub path: Text,
    pub side: Side,
}

/// Things in like places that are no puzzles for one reason.
pub struct Passed {
    pub path: String,
    pub reason: Reason,
    /// What is wrong with the first, if it is a flawed grid.
    pub flaw: Option<String>,
    pub location: String,
    pub count: u64,
}

#[derive(Default)]
pub struct Passes {
    all: Vec<Passed>,
    indices: HashMap<(u64, Reason), usize>,
}

impl Passes {
    /// `kind` is the hash of the place, and `describe` is asked only about the first there.
    pub fn add(
        &mut self,
        kind: u64,
        reason: Reason,
        count: u64,
        describe: impl FnOnce() -> (String, String, Option<String>),
    ) {
        if let Some(&index) = self.indices.get(&(kind, reason)) {
            self.all[index].count += count;
        } else if self.all.len() < MOST_PASSED {
            let (path, location, flaw) = describe();
            self.indices.insert((kind, reason), self.all.len());
            self.all.push(Passed { path, reason, flaw, location, count });
        }
    }

    /// A few digits here and there look like no puzzle.
    pub fn iter(&self) -> impl Iterator<Item = &Passed> {
        self.all.iter().filter(|passed| match passed.reason {
            Reason::NoCells => false,
            Reason::LooseDigits => passed.count >= FEWEST_GIVENS as u64,
            _ => true,
        })
    }

    pub fn nearest(&self) -> Option<&Passed> {
        self.iter().min_by_key(|passed| std::cmp::Reverse(passed.reason))
    }
}

impl Passed {
    pub fn cause(&self) -> String {
        match (&self.flaw, self.reason) {
            (Some(flaw), Reason::Fragment) => flaw.clone(),
            (Some(flaw), reason) => format!("{flaw}; {}", reason.description()),
            (None, reason) => reason.description().to_owned(),
        }
    }
}
