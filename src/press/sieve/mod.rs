//! Applies a [`Query`] to the batches of some inputs, and gives batches again.
//!
//! Batches are [tested](verdict) a round at a time on all threads. What depends on the puzzles
//! before, such as repeats and the limit, is then settled here in input order.

mod tally;
mod verdict;

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use super::batch::{Batch, Unread};
use super::batches::Batches;
use super::ordered::{self, is_spent};
use super::run::{Run, Seen};
use crate::query::{Query, SortValues, Stage, Subject};
use crate::sync::lock;
use tally::Tally;
use verdict::{Fate, Verdict, test_all};

/// Enough that no thread waits long for the last batch of a round.
const BATCHES_PER_THREAD: usize = 4;

/// A puzzle that waits until all are known and can be sorted.
struct Waiting {
    values: SortValues,
    subject: Subject,
    file: Option<Arc<Path>>,
}

pub struct Sieve<'a> {
    run: &'a Run<'a>,
    unsolved: Batches<'a>,
    seen: Seen,
    tally: Tally,
    waiting: VecDeque<Waiting>,
    ready: VecDeque<Batch>,
    /// Whether nothing more will be read.
    is_over: bool,
    /// How many puzzles have been put into batches.
    placed: u64,
}

impl<'a> Sieve<'a> {
    pub fn new(unsolved: Batches<'a>) -> Self {
        Self {
            run: unsolved.run,
            seen: unsolved.run.seen.clone().unwrap_or_default(),
            unsolved,
            tally: Tally::default(),
            waiting: VecDeque::new(),
            ready: VecDeque::new(),
            is_over: false,
            placed: 0,
        }
    }

    fn is_full(&self) -> bool {
        self.run.query.limit.is_some_and(|limit| self.placed >= limit)
    }

    /// A lone puzzle may be laid out differently, so the first waits until it is known whether a second comes.
    const fn waits_for_second(&self) -> bool {
        self.placed == 1 && self.run.has_lone_layout
    }

    /// Reading goes on past the limit, since a rule at the very end may bear on the first puzzle.
    fn read_round(&mut self) {
        let (run, threads) = (self.run, self.run.threads());
        let no_query = Query::default();
        let query = if self.is_full() { &no_query } else { self.run.query };
        let batches: Vec<Batch> = self.unsolved.by_ref().take(threads * BATCHES_PER_THREAD).collect();
        let Ok(()) = ordered::run(
            || threads,
            batches.into_iter(),
            |mut batch| {
                batch.complete_labels();
                run.last_days.iter().for_each(|days| days.add(&batch.puzzles, run.query.date_order));
                (test_all(&mut batch, query, &run.solver, run.ceiling_of_query()), batch)
            },
            |(verdicts, batch)| {
                self.sift(batch, verdicts);
                Ok::<(), Infallible>(())
            },
        );
        if is_spent(&self.unsolved) {
            self.end();
        }
    }

    /// Refills a batch with the puzzles that are kept.
    fn sift(&mut self, mut batch: Batch, verdicts: Vec<Verdict>) {
        let mut errors = std::mem::take(&mut batch.errors).into_iter().peekable();
        for (index, Verdict { subject, mut fate, messages }) in verdicts.into_iter().enumerate() {
            while let Some(unread) = errors.next_if(|unread| unread.after <= index) {
                self.pass_on(unread, &mut batch);
            }
            if self.is_full() {
                batch.left_out.extend(self.run.read.locates.then_some(subject.puzzle));
                continue;
            }
            for message in messages {
                let message = message.or_at(&subject.puzzle).in_file(batch.file.as_ref());
                batch.push_error(Some(subject.number), message);
            }
            if matches!(fate, Fate::Kept(_, Some(fingerprint)) if !lock(&self.seen).insert(fingerprint)) {
                fate = Fate::Repeated;
            }
            self.tally.add(&fate);
            match fate {
                Fate::Kept(..) if self.run.query.sort.is_empty() => self.place(subject, &mut batch),
                Fate::Kept(values, _) => {
                    self.waiting.push_back(Waiting { values, subject, file: batch.file.clone() })
                }
                _ => batch.leave_out(subject.puzzle),
            }
        }
        errors.for_each(|unread| self.pass_on(unread, &mut batch));
        // With a limit, only the best so far need to wait.
        if self.run.query.limit.is_some_and(|limit| self.waiting.len() as u64 / 2 > limit) {
            self.sort(&mut batch);
        }
        self.tally.has_failed |= batch.has_failed;
        self.ready.push_back(batch);
    }

    /// A damaged puzzle beyond the limit is not wanted, unless it would stay in its source.
    fn pass_on(&self, Unread { number, error, .. }: Unread, batch: &mut Batch) {
        if number.is_none() || !self.is_full() || self.run.read.locates {
            batch.push_error(number, error);
        }
    }

    fn place(&mut self, Subject { puzzle, number, outcome, rating, .. }: Subject, batch: &mut Batch) {
        if batch.puzzles.is_empty() {
            batch.first_ordinal = self.placed;
        }
        self.placed += 1;
        batch.push(if self.run.query.renumber { self.placed } else { number }, puzzle);
        batch.outcomes.extend(outcome);
        if self.run.query.needs() >= Stage::Graded {
            batch.ratings.push(rating);
        }
    }

    /// Sorts the waiting puzzles. Those beyond the limit are noted in `batch` as left out.
    fn sort(&mut self, batch: &mut Batch) {
        self.waiting.make_contiguous().sort_by(|a, b| a.values.cmp(&b.values));
        let kept = self.run.query.limit.unwrap_or(u64::MAX).min(self.waiting.len() as u64);
        self.waiting.drain(kept as usize..).for_each(|beyond| batch.leave_out(beyond.subject.puzzle));
    }

    fn end(&mut self) {
        let mut last = Batch::default();
        self.sort(&mut last);
        let is_required = self.unsolved.is_required && !self.run.may_choose_none;
        self.tally.report(self.run.query, is_required, self.unsolved.only_file(), &mut last);
        self.ready.push_back(last);
        self.is_over = true;
    }

    /// The next sorted puzzles that come from one file.
    fn next_sorted(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        (batch.file, batch.names_source) =
            (self.waiting.front()?.file.clone(), self.unsolved.has_many_inputs);
        while batch.puzzles.len() < self.unsolved.batch_size
            && self.waiting.front().is_some_and(|next| next.file == batch.file)
            && let Some(next) = self.waiting.pop_front()
        {
            self.place(next.subject, &mut batch);
        }
        Some(batch)
    }
}

impl Iterator for Sieve<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        while !self.is_over && (self.ready.is_empty() || self.waits_for_second()) {
            self.read_round();
        }
        let mut batch = self.ready.pop_front().or_else(|| self.next_sorted())?;
        batch.is_only = self.is_over && self.placed == 1 && self.waiting.is_empty();
        Some(batch)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, (self.is_over && self.ready.is_empty() && self.waiting.is_empty()).then_some(0))
    }
}
