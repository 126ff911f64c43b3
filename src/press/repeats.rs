//! Finds the puzzles of a check that repeat an earlier one.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::{Diagnostic, Entry, Grid, Problem, Puzzle};
use crate::query::Fingerprint;

/// Equal for puzzles that count as the same.
#[derive(PartialEq, Eq, Hash)]
pub enum RepeatKey {
    Exact(Box<Grid>),
    Equivalent(Fingerprint),
}

impl RepeatKey {
    /// `None` if neither exact `duplicates` nor `equivalents` are looked for.
    pub fn of(
        givens: &Grid,
        duplicates: bool,
        equivalents: bool,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        match equivalents.then(|| Fingerprint::of(givens)) {
            Some(Ok(fingerprint)) => return Some(Self::Equivalent(fingerprint)),
            Some(Err(warning)) => problems.push(warning),
            None => duplicates.then_some(())?,
        }
        Some(Self::Exact(givens.clone().into()))
    }
}

/// A puzzle and its file.
type Occurrence = (Puzzle, Option<Arc<Path>>);

/// The first of each puzzle.
#[derive(Default)]
pub struct Repeats(HashMap<RepeatKey, Box<Occurrence>>);

impl Repeats {
    pub fn add(&mut self, key: RepeatKey, entry: &Entry<'_>, file: Option<&Arc<Path>>) -> Option<Diagnostic> {
        let (first, file) = match self.0.entry(key) {
            Occupied(first) => &**first.into_mut(),
            Vacant(slot) => {
                slot.insert((entry.puzzle.clone(), file.cloned()).into());
                return None;
            }
        };
        let place = format!("{}:{}", file.as_deref().unwrap_or(Path::new("")).display(), first.location()?);
        let message = if first.givens() == entry.givens() {
            format!("the puzzle is a duplicate of the one at {place}")
        } else {
            let name = |puzzle: &Puzzle| {
                puzzle.metadata().name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default()
            };
            format!("the puzzle{} is equivalent to the one{} at {place}", name(entry.puzzle), name(first))
        };
        Some(Diagnostic::new(Problem::Duplicate, message))
    }
}

/// The ids that the collections of one input have had. A million must fit in memory, so each is a digest, with its line.
#[derive(Default)]
pub struct Ids(foldhash::HashMap<[u32; 2], u32>);

impl Ids {
    pub fn add(&mut self, puzzle: &Puzzle) -> Option<Diagnostic> {
        let (labels, line) = (puzzle.metadata(), puzzle.position().map_or(0, |position| position.line));
        let (id, collection) = (labels.id.as_deref()?, labels.collection.as_deref());
        let scope = [puzzle.member(), collection]
            .into_iter()
            .fold(0, |seed, name| xxh3_64_with_seed(name.unwrap_or_default().as_bytes(), seed));
        let digest = xxh3_64_with_seed(id.as_bytes(), scope);
        let first = self.0.insert([digest as u32, (digest >> 32) as u32], line as u32)?;
        Some(Diagnostic::new(
            Problem::Duplicate,
            format!("its id \"{id}\" is also that of the puzzle on line {first}"),
        ))
    }
}
