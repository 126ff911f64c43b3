//! From bytes to puzzles.
//!
//! ```text
//! source -> syntax -> tree -> search -> relate -> puzzles
//!                               |
//!                      infer, known, mapping
//! ```
//!
//! `docs/architecture.md` explains each layer, and which may use which.

mod constraints;
mod document;
mod engine;
mod fault;
mod grid;
mod infer;
mod inspect;
mod known;
mod limits;
mod mapping;
mod options;
mod relate;
mod search;
mod source;
mod syntax;
mod tree;
mod vocabulary;

use std::io::Read;

pub(crate) use fault::Result as SinkResult;
pub use inspect::{Inspection, PuzzleRun, inspect};
pub use mapping::{Mapping, MappingError};
pub use options::{Axes, CellOrder, ReadOptions, Syntax};
pub use relate::PassedOver;
pub(crate) use relate::PendingLabels;
pub use source::encoding::{Encoding, EncodingError};
pub(crate) use source::transcript::Transcript;
pub(crate) use syntax::dom::Loading;
pub use syntax::dom::Strip;
pub(crate) use syntax::markup::Markup;
pub(crate) use syntax::sink::{External, ExternalFile, ExternalId, Sink};

/// How the reader takes the small parts of a source, for whoever changes those.
pub(crate) mod lexicon {
    pub use super::grid::split::{is_bar, is_filler, start_of};
    pub use super::grid::{Mark, Symbol};
    pub use super::syntax::csv::Splitter;
    pub use super::syntax::sink::local_name;
    pub use super::syntax::{named_entity, parse_whole};
    pub use super::tree::mix;
    pub use super::vocabulary::{Role, names_level, role_of, stem, truth_of};
}

use crate::model::{Diagnostic, Puzzle};
use engine::Engine;
use source::packed::Input;

/// The puzzles of an XML, HTML, JSON or text input, or of a container such as xlsx or gzip, read as they are asked for.
///
/// After a damaged or unsupported puzzle the iteration goes on. Any other error is the last item.
/// An input without puzzles gives one error, [`Problem::NoPuzzle`](crate::Problem::NoPuzzle).
pub struct Reader<R> {
    input: Input<R>,
    engine: Box<Engine>,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that is told what it cannot detect.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self { input: Input::Unopened(input), engine: Box::new(Engine::new(options)) }
    }

    /// To be called after it has given a puzzle. Adds up to `most` classic ones that follow, as far as that is quick.
    /// Their own `labels` are yet to be given to them.
    pub(crate) fn next_bare(&mut self, puzzles: &mut Vec<Puzzle>, labels: &mut PendingLabels, most: usize) {
        self.engine.search.queue.next_bare(&self.engine.options, puzzles, labels, most);
    }

    /// How much of the input has been read, in bytes of UTF-8.
    pub(crate) fn progress(&self) -> u64 {
        self.engine.earlier_bytes + self.engine.document.offset
    }

    /// Whether the input was text, and so reached a parser.
    pub(crate) fn has_parsed(&self) -> bool {
        self.engine.document.syntax.is_some()
    }

    /// Whether the input is a container such as gzip or xlsx.
    pub(crate) fn is_packed(&self) -> bool {
        self.engine.is_packed
    }

    /// Whether no item is left.
    pub(crate) fn is_spent(&self) -> bool {
        self.engine.search.queue.is_spent()
    }

    /// Whether the input ended in an error that casts doubt on all of it.
    pub(crate) fn has_failed(&self) -> bool {
        self.engine.search.queue.has_failed
    }

    /// Whether a document that is no stylesheet has enough digits in its data for a puzzle.
    pub(crate) fn has_many_digits(&self) -> bool {
        self.engine.search.digits >= infer::FEWEST_GIVENS && !self.engine.search.is_stylesheet
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, Diagnostic>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let engine = &mut *self.engine;
        loop {
            match engine.search.queue.next(&engine.options) {
                Some(item) => return Some(item.map_err(|error| error.in_file(engine.options.file.as_ref()))),
                None if engine.search.queue.is_over => return None,
                None => engine.step(&mut self.input),
            }
        }
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.engine.options).finish_non_exhaustive()
    }
}
