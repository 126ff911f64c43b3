use super::batch::Batch;
use crate::files::Published;
use crate::model::{Diagnostic, Observer, Problem, Severity, Status};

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
    /// The files and folders that were read, for a build tool that must know when to run again.
    pub read: Vec<std::path::PathBuf>,
    /// The puzzles that were read, chosen or not.
    pub(crate) found: u64,
    /// Whether there is an error other than that no puzzle was found or chosen.
    pub(crate) is_flawed: bool,
    /// Whether some input as a whole could not be read, so that the output lacks it.
    pub(crate) is_incomplete: bool,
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
            self.is_flawed |= !message.problem().is_finding() && message.problem() != Problem::NoPuzzle;
        }
        observer.report(message);
    }

    /// For an input that could not be opened.
    pub(super) fn add_failure(&mut self, error: Diagnostic, observer: &mut dyn Observer) {
        self.is_incomplete = true;
        self.report(error, observer);
    }

    pub(super) fn add_batch(
        &mut self,
        batch: &Batch,
        messages: Vec<Diagnostic>,
        observer: &mut dyn Observer,
    ) {
        batch.outcomes.iter().for_each(|outcome| self.statuses[outcome.status() as usize] += 1);
        self.found += batch.found;
        self.skipped += u64::from(batch.is_skipped);
        self.is_incomplete |= batch.has_failed;
        messages.into_iter().for_each(|message| self.report(message, observer));
        observer.advance(batch.bytes);
    }

    pub(super) const fn count_output(&mut self, published: Published) {
        match published {
            Published::Written => self.written += 1,
            Published::Unchanged => self.unchanged += 1,
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, other)| *count += other);
        self.errors += other.errors;
        self.faults += other.faults;
        self.written += other.written;
        self.unchanged += other.unchanged;
        self.skipped += other.skipped;
        self.inspected += other.inspected;
        self.pruned += other.pruned;
        self.found += other.found;
        self.is_flawed |= other.is_flawed;
        self.is_incomplete |= other.is_incomplete;
    }
}
