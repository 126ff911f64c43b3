use std::path::Path;

use super::batch::Batch;
use crate::model::{Diagnostic, Problem, Severity, Status};

/// Receives the messages of a run, always in the same order.
///
/// A `Vec<Diagnostic>` collects them, and a closure is called with each.
pub trait Observer: Send {
    /// A note, warning or error.
    fn report(&mut self, message: Diagnostic);

    /// One file of a folder had this many more messages of a kind, which were not kept.
    fn omit(&mut self, _problem: Problem, _count: u64) {}

    /// A line from a stylesheet's `xsl:message`. Unless this is overridden, it is reported as a note.
    fn message(&mut self, line: &str) {
        self.report(Diagnostic::new(Problem::Stylesheet, line).with_severity(Severity::Note));
    }

    /// Another run is writing to this folder, and this one waits for it.
    fn wait(&mut self, _folder: &Path) {}

    /// This many more bytes of input will be read.
    fn expect(&mut self, _bytes: u64) {}

    /// About this many more bytes of input are done.
    fn advance(&mut self, _bytes: u64) {}
}

impl Observer for Vec<Diagnostic> {
    fn report(&mut self, message: Diagnostic) {
        self.push(message);
    }
}

impl<F: FnMut(Diagnostic) + Send> Observer for F {
    fn report(&mut self, message: Diagnostic) {
        self(message);
    }
}

/// What a run came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    statuses: [u64; Status::ALL.len()],
    /// Inputs and puzzles that could not be read, and results that could not be written.
    pub errors: u64,
    /// Puzzles that were read and are wrong, such as those without a solution.
    pub faults: u64,
    /// Files that were written.
    pub written: u64,
    /// Files that already had the right bytes.
    pub unchanged: u64,
    /// Files that were found in a folder and hold no puzzle.
    pub skipped: u64,
    /// Earlier results that were removed.
    pub pruned: u64,
    /// Puzzles that an inspection found. They have no status, and [`puzzles`](Self::puzzles) leaves them out.
    pub inspected: u64,
    /// Whether some input as a whole could not be read, so that the output lacks it.
    pub(crate) is_incomplete: bool,
    /// Whether some file was skipped without a look at its content.
    pub(crate) has_unparsed: bool,
}

impl Summary {
    /// The number of puzzles that were read.
    pub fn puzzles(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The number of puzzles with a status.
    pub const fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// Whether there are neither errors nor faults.
    pub const fn is_ok(&self) -> bool {
        self.errors == 0 && self.faults == 0
    }

    pub(crate) fn report(&mut self, message: Diagnostic, observer: &mut dyn Observer) {
        if message.severity() == Severity::Error {
            *if message.problem().is_finding() { &mut self.faults } else { &mut self.errors } += 1;
        }
        observer.report(message);
    }

    pub(super) fn add_batch(
        &mut self,
        batch: &Batch,
        messages: Vec<Diagnostic>,
        observer: &mut dyn Observer,
    ) {
        batch.outcomes.iter().for_each(|outcome| self.statuses[outcome.status() as usize] += 1);
        self.skipped += u64::from(batch.is_skipped);
        self.is_incomplete |= batch.has_failed;
        self.has_unparsed |= batch.is_unparsed;
        messages.into_iter().for_each(|message| self.report(message, observer));
        observer.advance(batch.bytes);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(own, other)| *own += other);
        self.errors += other.errors;
        self.faults += other.faults;
        self.written += other.written;
        self.unchanged += other.unchanged;
        self.skipped += other.skipped;
        self.inspected += other.inspected;
        self.pruned += other.pruned;
        self.is_incomplete |= other.is_incomplete;
        self.has_unparsed |= other.has_unparsed;
    }
}
