//! How one run reads, chooses and solves its puzzles.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::options::Press;
use super::select::Selection;
use crate::model::{Finding, Format};
use crate::query::{Fingerprint, Query};
use crate::read::ReadOptions;
use crate::render::{Layout, Operation};
use crate::solve::Solver;
use crate::sync::lock;

/// More threads than this gain nothing, since one input is read by one thread at a time.
const MOST_USEFUL_THREADS: usize = 16;

/// As many as are stated, or else one for each core.
pub fn threads(stated: Option<NonZeroUsize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_USEFUL_THREADS);
    stated.map_or_else(cores, NonZeroUsize::get)
}

/// The puzzles that were kept so far, if repeats are dropped.
pub type Seen = Arc<Mutex<HashSet<Fingerprint>>>;

#[derive(Clone)]
pub struct Run<'a> {
    pub read: ReadOptions,
    pub solver: Solver,
    pub selection: &'a Selection,
    pub query: &'a Query,
    pub threads: Option<NonZeroUsize>,
    /// Whether each puzzle is rated, and whether the output shows the ratings that there are.
    pub rates: bool,
    pub shows_ratings: bool,
    /// Whether a document of one puzzle differs from the start of a document of several.
    pub has_lone_layout: bool,
    /// Shared by the files of a folder.
    pub seen: Option<Seen>,
}

impl<'a> Run<'a> {
    pub fn new(press: &'a Press) -> Self {
        use Format::*;
        Self {
            // A stylesheet holds all puzzles in any case.
            read: ReadOptions {
                included: Arc::default(),
                whole: press.read.whole || press.xslt.is_some(),
                ..press.read.clone()
            },
            solver: press.solver.clone(),
            selection: &press.selection,
            query: &press.query,
            threads: press.threads,
            rates: press.rate,
            // Data has room for the ratings that a query has worked out, even if nobody asked for them.
            shows_ratings: press.rate || matches!(press.render.format, Xml | Jsonl | Json | Csv),
            has_lone_layout: matches!(press.render.format, Html | Svg | Pdf | Embed | OpenSudoku),
            seen: None,
        }
    }

    /// A run that also locates or rates each puzzle, if the operation needs that.
    pub fn for_operation(press: &'a Press, operation: &Operation) -> Self {
        let mut run = Self::new(press);
        run.read.locates = !matches!(operation, Operation::Compose(_));
        if let Operation::Rewrite(changes) = operation {
            run.rates = changes.adds(Finding::Rating) || changes.adds(Finding::Grade);
            run.shows_ratings = run.rates;
        }
        run.rates |= operation.layout().is_some_and(Layout::needs_grades);
        run
    }

    pub fn reading_whole(&self) -> Self {
        Self { read: ReadOptions { whole: true, ..self.read.clone() }, ..self.clone() }
    }

    pub fn threads(&self) -> usize {
        threads(self.threads)
    }

    /// Whether puzzles are left out for what they are, and not only for being repeats.
    pub const fn withholds(&self) -> bool {
        !self.selection.is_empty() || !self.query.conditions.is_empty() || self.query.limit.is_some()
    }

    /// The files that its inputs have included since this was last asked.
    pub fn take_included(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.read.included))
    }
}
