//! How one run reads, chooses and solves its puzzles.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::calendar::{LastDays, Predecessors};
use super::options::Press;
use super::select::Selection;
use crate::logic::{GRADE_CEILING, NO_CEILING, QUICK_CEILING};
use crate::model::{Finding, Format};
use crate::query::{Condition, Fingerprint, Query, Stage};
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
    /// How many solutions of each puzzle are listed.
    pub solutions: Option<usize>,
    /// If each puzzle is rated: the rating above which a lower bound will do.
    pub ceiling: Option<u8>,
    /// Whether the output shows the ratings that there are.
    pub shows_ratings: bool,
    /// Whether a document of one puzzle differs from the start of a document of several.
    pub has_lone_layout: bool,
    /// Shared by the files of a folder.
    pub seen: Option<Seen>,
    /// Whether a file of a folder may have no puzzle that is chosen, as when all are repeats or are not yet due.
    pub may_choose_none: bool,
    /// If the query goes by today's date.
    pub last_days: Option<Arc<LastDays>>,
    /// If the output shows the solution of the puzzle before each.
    pub predecessors: Option<Arc<Predecessors>>,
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
            solutions: press.render.solutions.map(|most| most as usize),
            ceiling: press.rate.then_some(NO_CEILING),
            // Data has room for the ratings that a query has worked out, even if nobody asked for them.
            shows_ratings: press.rate || matches!(press.render.format, Xml | Jsonl | Json | Csv),
            has_lone_layout: matches!(press.render.format, Html | Svg | Pdf | Png | Embed | OpenSudoku),
            seen: None,
            may_choose_none: false,
            last_days: press.query.conditions.iter().any(Condition::follows_today).then(Arc::default),
            predecessors: None,
        }
    }

    /// A run that also locates or rates each puzzle, if the operation needs that.
    pub fn for_operation(press: &'a Press, operation: &Operation) -> Self {
        let mut run = Self::new(press);
        run.read.locates = !matches!(operation, Operation::Compose(_));
        if let Operation::Rewrite(changes) = operation {
            run.read.skips_statements = true;
            run.ceiling = changes.adds(Finding::Rating).then_some(NO_CEILING);
            run.want_grades(changes.adds(Finding::Grade));
            run.shows_ratings = run.ceiling.is_some();
        }
        run.want_grades(operation.layout().is_some_and(Layout::needs_grades));
        run
    }

    pub fn want_grades(&mut self, are_wanted: bool) {
        self.ceiling = self.ceiling.max(are_wanted.then_some(self.ceiling_of_grades()));
    }

    /// Data shows the ratings that grades have taken. So there they go on to the last technique that is quick.
    const fn ceiling_of_grades(&self) -> u8 {
        if self.shows_ratings { QUICK_CEILING } else { GRADE_CEILING }
    }

    /// How far the query rates the puzzles, if it does.
    pub fn ceiling_of_query(&self) -> Option<u8> {
        match self.query.needs() {
            Stage::Read | Stage::Solved => None,
            Stage::Graded => Some(self.ceiling_of_grades()),
            Stage::Rated => Some(NO_CEILING),
        }
    }

    /// The most puzzles that a batch should have, where one may take long or fill much memory.
    pub fn largest_batch(&self) -> usize {
        let by_rating =
            if self.ceiling.max(self.ceiling_of_query()) == Some(NO_CEILING) { 32 } else { usize::MAX };
        self.solutions.map_or(usize::MAX, |most| 4096usize.div_ceil(most.max(1))).min(by_rating)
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
