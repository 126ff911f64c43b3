//! Reads inputs one after another, a batch of puzzles at a time.

use std::path::Path;
use std::sync::Arc;

use super::batch::Batch;
use super::input::{Input, Stream};
use super::ordered::is_spent;
use super::run::Run;
use crate::model::{Diagnostic, Hint, Problem, Puzzle};
use crate::read::Reader;

/// The puzzles of a batch: whole sweeps of the solver, and fewer where each takes kilobytes of output.
const BATCH: usize = 1024;
const BULKY_BATCH: usize = 512;
/// A puzzle outside the classic rules can take this many times as long, and as much room.
const WEIGHT_OF_OTHER_RULES: usize = 32;

struct Open<'a> {
    input: &'a Input<'a>,
    source: Source<'a>,
    reported_bytes: u64,
}

enum Source<'a> {
    Reader(Box<Reader<Stream<'a>>>),
    Puzzles(std::slice::Iter<'a, Puzzle>),
}

impl Source<'_> {
    fn is_spent(&self) -> bool {
        match self {
            Self::Reader(reader) => reader.is_spent(),
            Self::Puzzles(puzzles) => puzzles.len() == 0,
        }
    }
}

impl Iterator for Source<'_> {
    type Item = Result<Puzzle, Diagnostic>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Reader(reader) => reader.next(),
            Self::Puzzles(puzzles) => puzzles.next().cloned().map(Ok),
        }
    }
}

pub struct Batches<'a> {
    pub run: &'a Run<'a>,
    inputs: std::vec::IntoIter<&'a Input<'a>>,
    open: Option<Open<'a>>,
    pub batch_size: usize,
    pub has_many_inputs: bool,
    /// Whether each input numbers its puzzles from 1.
    pub restarts_numbers: bool,
    /// Whether it is an error if no puzzle comes of the inputs.
    pub is_required: bool,
    /// The name of the latest input.
    file: Option<Arc<Path>>,
    number: u64,
    ordinal: u64,
    used_choices: Vec<bool>,
}

impl<'a> Batches<'a> {
    pub fn new(run: &'a Run<'a>, inputs: Vec<&'a Input<'a>>, is_bulky: bool) -> Self {
        Self {
            run,
            has_many_inputs: inputs.len() > 1,
            is_required: inputs.iter().any(|input| !input.is_found),
            file: None,
            inputs: inputs.into_iter(),
            open: None,
            batch_size: run.largest_batch().min(if is_bulky { BULKY_BATCH } else { BATCH }),
            restarts_numbers: false,
            number: 0,
            ordinal: 0,
            used_choices: Vec::new(),
        }
    }

    /// The name of the input, if there is just one and it has been opened.
    pub fn only_file(&self) -> Option<&Arc<Path>> {
        self.file.as_ref().filter(|_| !self.has_many_inputs)
    }

    fn start(&mut self, input: &'a Input<'a>) -> Result<Open<'a>, Diagnostic> {
        let source = match input.as_puzzles() {
            Some(puzzles) => Source::Puzzles(puzzles.iter()),
            None => {
                Source::Reader(Reader::with_options(input.open()?, input.read_options(&self.run.read)).into())
            }
        };
        if self.restarts_numbers {
            self.number = 0;
        }
        Ok(Open { input, source, reported_bytes: 0 })
    }

    /// Returns whether the input has more.
    fn fill(&mut self, open: &mut Open<'_>, batch: &mut Batch) -> bool {
        let (selection, mut weight) = (&self.run.selection, 0);
        while weight < self.batch_size
            && let Some(item) = open.source.next()
        {
            match item {
                Ok(puzzle) => {
                    batch.found += 1;
                    self.number += 1;
                    if selection.is_empty() || selection.keeps(self.number, &puzzle, &mut self.used_choices) {
                        if weight == 0 && !open.source.is_spent() {
                            batch.reserve(self.batch_size);
                        }
                        weight +=
                            if puzzle.givens().rules().is_classic() { 1 } else { WEIGHT_OF_OTHER_RULES };
                        batch.push(self.number, puzzle);
                        if let (Source::Reader(reader), true) = (&mut open.source, selection.is_empty()) {
                            let room = self.batch_size.saturating_sub(weight);
                            let count = batch.push_bare(reader, self.number + 1, room);
                            (self.number, weight) = (self.number + count as u64, weight + count);
                        }
                    } else if self.run.read.locates {
                        weight += 1;
                        batch.left_out.push(puzzle);
                    }
                }
                Err(error) if open.input.is_found && error.problem() == Problem::NoPuzzle => {
                    batch.is_skipped = true
                }
                Err(error) => {
                    // A damaged puzzle keeps its number, so that mending it renumbers no other.
                    let is_puzzle = matches!(error.problem(), Problem::Damaged | Problem::Unsupported);
                    self.number += u64::from(is_puzzle);
                    weight += 1;
                    batch.push_error(is_puzzle.then_some(self.number), error);
                }
            }
        }
        let Source::Reader(reader) = &mut open.source else { return !open.source.is_spent() };
        batch.is_packed = reader.is_packed();
        if reader.has_failed() {
            batch.fail();
            reader.by_ref().filter_map(Result::err).for_each(|error| batch.push_error(None, error));
        }
        batch.bytes = reader.progress() - std::mem::replace(&mut open.reported_bytes, reader.progress());
        !reader.is_spent()
    }
}

impl Iterator for Batches<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        batch.starts_input = self.open.is_none();
        let opened = match self.open.take() {
            Some(open) => Ok(open),
            None => self.inputs.next().map(|input| self.start(input))?,
        };
        match opened {
            Ok(mut open) => {
                let has_more = self.fill(&mut open, &mut batch);
                batch.file = open.input.name.clone();
                self.open = has_more.then_some(open);
            }
            Err(error) => {
                batch.file = error.file().map(Arc::from);
                batch.push_error(None, error);
                batch.fail();
            }
        }
        self.file.clone_from(&batch.file);
        let is_last = is_spent(self);
        if is_last && let Some(choice) = self.run.selection.unused(&self.used_choices) {
            let message = Hint::ChooseAnother { choice: choice.to_owned(), puzzles: self.number }
                .after("no puzzle found");
            batch.push_error(None, Diagnostic::new(Problem::NoPuzzle, message).in_file(self.only_file()));
            batch.fail();
        }
        (batch.first_ordinal, batch.names_source) = (self.ordinal, self.has_many_inputs);
        self.ordinal += batch.puzzles.len() as u64;
        batch.is_only = is_last && self.ordinal == 1;
        Some(batch)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, (self.open.is_none() && self.inputs.as_slice().is_empty()).then_some(0))
    }
}
