//! Says how an input is read: what was found where, what was assumed, and what was passed over.

mod group;
mod propose;

use std::path::{Path, PathBuf};

use crate::model::{Diagnostic, Problem};
use crate::read::{CellOrder, Mapping, PassedOver, ReadOptions, Reader, Syntax};
use group::Groups;

/// Each mapping is tried on the whole input, so only so many runs get one.
const MOST_MAPPED: usize = 20;

/// What the reader makes of one input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspection {
    /// The input, if it has a name.
    pub file: Option<PathBuf>,
    /// The reader that took it, or its last member.
    pub syntax: Option<Syntax>,
    /// Its puzzles, by kind.
    pub runs: Vec<PuzzleRun>,
    /// The puzzles that could not be read, and whatever ended the input.
    pub errors: Vec<Diagnostic>,
    /// What looks a little like a puzzle and was not taken for one.
    pub passed_over: Vec<PassedOver>,
}

/// Puzzles that are written alike and stand in like places.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PuzzleRun {
    /// How many there are.
    pub count: u64,
    /// The numbers of the first and the last, from 1. Others may stand between them.
    pub numbers: [u64; 2],
    /// The places of the first and the last, as in `3:14`, `chapter.xhtml:3:14` or `Monday!B3`.
    pub places: [String; 2],
    /// The XPath of their elements. Empty in a text file.
    pub path: String,
    /// How they are written, in words.
    pub shape: &'static str,
    /// Their sizes and rules, as in `9x9 diagonal`.
    pub rules: Vec<String>,
    /// What else is known of them, such as `name`, `rules` or `solution`, each with where it is stated.
    pub sources: Vec<(&'static str, String)>,
    /// The attributes, children and columns beside them that were not used, each as a path from their element.
    pub unused: Vec<String>,
    /// What was assumed or left out: the first note of each wording.
    pub notes: Vec<Diagnostic>,
    /// A mapping that has been tried, and gives the same puzzles with the same metadata.
    pub mapping: Option<Mapping>,
    /// The [`ReadOptions::order`] that the mapping needs, if it is not the inspection's own.
    pub order: Option<CellOrder>,
    /// The same for [`ReadOptions::base`].
    pub base: Option<u8>,
}

/// Reads an input as [`Reader`] does, and says how.
///
/// ```
/// let xml = b"<week><day title='Mon'>.....14..2.3....</day></week>";
/// let inspection = gridpress::inspect(xml, &gridpress::ReadOptions::default());
/// let mapping = inspection.runs[0].mapping.as_ref().unwrap();
/// assert_eq!(mapping.to_string(), "puzzle=/week/day\ncells=.\nname=@title\n");
/// ```
pub fn inspect(input: &[u8], options: &ReadOptions) -> Inspection {
    let mut reader =
        Reader::with_options(input, ReadOptions { locates: true, whole: true, ..options.clone() });
    let (mut groups, mut errors, mut number) = (Groups::default(), Vec::new(), 0);
    for item in reader.by_ref() {
        let is_puzzle =
            |error: &Diagnostic| matches!(error.problem(), Problem::Damaged | Problem::Unsupported);
        number += u64::from(item.as_ref().err().is_none_or(is_puzzle));
        match item {
            Ok(puzzle) => groups.add(number, &puzzle),
            Err(error) => errors.push(error),
        }
    }
    let runs = groups.all.into_iter().enumerate().map(|(index, group)| {
        let verified = (index < MOST_MAPPED).then(|| propose::verified(&group, input, options)).flatten();
        let (mapping, order, base) =
            verified.map_or((None, None, None), |(mapping, order, base)| (Some(mapping), order, base));
        PuzzleRun { mapping, order, base, ..group.into_run() }
    });
    Inspection {
        file: options.file.as_deref().map(Path::to_owned),
        syntax: reader.engine.document.syntax,
        runs: if reader.has_failed() { Vec::new() } else { runs.collect() },
        errors,
        passed_over: reader.engine.search.queue.misses.iter().map(|(_, miss)| miss.clone()).collect(),
    }
}
