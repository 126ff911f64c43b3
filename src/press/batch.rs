//! The puzzles that one thread takes at a time, and what there is to say about them.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::calendar::Predecessors;
use super::run::Run;
use crate::logic;
use crate::model::{Diagnostic, Entry, Grid, Hint, Listing, Outcome, Problem, Puzzle, Rating, Severity};
use crate::read::{PendingLabels, Reader};

#[derive(Default)]
pub struct Batch {
    pub file: Option<Arc<Path>>,
    pub puzzles: Vec<Puzzle>,
    numbers: Vec<u64>,
    labels: PendingLabels,
    pub outcomes: Vec<Outcome>,
    /// Empty unless ratings are wanted.
    pub ratings: Vec<Option<Rating>>,
    shows_ratings: bool,
    /// Empty unless they are wanted.
    solutions: Vec<Listing>,
    predecessors: Option<Arc<Predecessors>>,
    pub errors: Vec<Unread>,
    /// The puzzles that were not chosen, if they are to be taken out of their source.
    pub left_out: Vec<Puzzle>,
    /// How many were read, chosen or not.
    pub found: u64,
    /// Whether they come from a container such as xlsx.
    pub is_packed: bool,
    pub starts_input: bool,
    /// The place of its first puzzle in the output, from 0.
    pub first_ordinal: u64,
    /// Whether the output has just one puzzle.
    pub is_only: bool,
    /// Whether there are several inputs, so that an entry names its own.
    pub names_source: bool,
    /// Whether the file was found in a folder and holds no puzzle.
    pub is_skipped: bool,
    /// Whether the input as a whole could not be read.
    pub has_failed: bool,
    /// How much of the input it stands for.
    pub bytes: u64,
}

/// Something that could not be read, or another message that belongs to no puzzle of the batch.
pub struct Unread {
    /// How many puzzles of the batch come before it.
    pub after: usize,
    /// Its place among the puzzles, if it is one.
    pub number: Option<u64>,
    pub error: Diagnostic,
}

impl Batch {
    pub fn reserve(&mut self, puzzles: usize) {
        self.puzzles.reserve(puzzles);
        self.numbers.reserve(puzzles);
    }

    #[inline]
    pub fn push(&mut self, number: u64, puzzle: Puzzle) {
        self.numbers.push(number);
        self.puzzles.push(puzzle);
    }

    /// Takes up to `most` puzzles that need no more than a number, from `first` on. Returns how many they are.
    pub fn push_bare(&mut self, reader: &mut Reader<impl Read>, first: u64, most: usize) -> usize {
        reader.next_bare(&mut self.puzzles, &mut self.labels, most);
        let count = self.puzzles.len() - self.numbers.len();
        self.numbers.extend(first..first + count as u64);
        self.found += count as u64;
        count
    }

    /// Must come before anything looks at a puzzle's labels. It is best done on the thread that solves them.
    pub fn complete_labels(&mut self) {
        std::mem::take(&mut self.labels).give_to(&mut self.puzzles);
    }

    pub fn push_error(&mut self, number: Option<u64>, error: Diagnostic) {
        self.errors.push(Unread { after: self.puzzles.len(), number, error });
    }

    /// The puzzles, each after its number.
    pub fn take_puzzles(&mut self) -> impl Iterator<Item = (u64, Puzzle)> {
        self.numbers.drain(..).zip(self.puzzles.drain(..))
    }

    /// Notes a puzzle that was not chosen. What the reader assumed is still reported, since it may be the reason.
    pub fn leave_out(&mut self, puzzle: Puzzle) {
        for note in puzzle.notes() {
            if matches!(note.problem(), Problem::Assumed | Problem::NotIncluded) {
                self.push_error(None, note.clone().in_file(self.file.as_ref()));
            }
        }
        self.left_out.extend(puzzle.located().is_some().then_some(puzzle));
    }

    /// Drops the puzzles, since their input cannot be trusted.
    pub fn fail(&mut self) {
        self.has_failed = true;
        self.puzzles.clear();
        self.numbers.clear();
        self.labels = PendingLabels::default();
        self.left_out.clear();
    }

    /// Solves and rates the puzzles, unless a query has done so.
    pub fn solve(&mut self, run: &Run<'_>) {
        self.complete_labels();
        if self.outcomes.is_empty() {
            self.outcomes = run.solver.solve_all(&self.puzzles);
        }
        (self.shows_ratings, self.predecessors) = (run.shows_ratings, run.predecessors.clone());
        let solved = || self.puzzles.iter().map(Puzzle::givens).zip(&self.outcomes);
        if let Some(most) = run.solutions {
            self.solutions =
                solved().map(|(givens, outcome)| run.solver.list(givens, outcome, most)).collect();
        }
        if let Some(ceiling) = run.ceiling.filter(|&ceiling| Some(ceiling) > run.ceiling_of_query()) {
            let known = |index: usize| self.ratings.get(index).copied()?.filter(|rating| !rating.lower_bound);
            let rate = |(index, (givens, outcome))| {
                known(index).or_else(|| logic::rate_up_to(ceiling, givens, outcome))
            };
            self.ratings = solved().enumerate().map(rate).collect();
        }
    }

    #[inline]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        let source = self.file.as_deref().filter(|_| self.names_source);
        let solved = self.puzzles.iter().zip(&self.outcomes).zip(&self.numbers).enumerate();
        let rating = |index: usize| self.ratings.get(index).copied().flatten();
        solved.map(move |(index, ((puzzle, outcome), &number))| Entry {
            puzzle,
            outcome,
            solutions: self.solutions.get(index),
            previous: self.predecessors.as_ref().and_then(|all| all.of(puzzle)),
            rating: rating(index).filter(|_| self.shows_ratings),
            grade: rating(index).map(Rating::grade),
            file: self.file.as_deref(),
            number,
            ordinal: self.first_ordinal + index as u64,
            is_only: self.is_only,
            source,
        })
    }

    /// The errors, and what `describe` adds for each puzzle, in input order and with their places.
    #[inline]
    pub fn messages(&self, mut describe: impl FnMut(&Entry<'_>, &mut Vec<Diagnostic>)) -> Vec<Diagnostic> {
        let (mut messages, mut of_entry) = (Vec::new(), Vec::new());
        let mut errors = self.errors.iter().peekable();
        for (index, entry) in self.entries().enumerate() {
            while let Some(unread) = errors.next_if(|unread| unread.after <= index) {
                messages.push(unread.error.clone());
            }
            describe(&entry, &mut of_entry);
            if !of_entry.is_empty() {
                messages.extend(of_entry.drain(..).map(|message| self.placed(message, &entry)));
            }
        }
        messages.extend(errors.map(|unread| unread.error.clone()));
        messages
    }

    pub fn placed(&self, message: Diagnostic, entry: &Entry<'_>) -> Diagnostic {
        message.or_at(entry.puzzle).in_file(self.file.as_ref())
    }
}

/// Adds what the reader noted about a puzzle and what solving it showed.
#[inline]
pub fn findings(entry: &Entry<'_>, out: &mut Vec<Diagnostic>) {
    out.extend_from_slice(entry.puzzle.notes());
    if !matches!(entry.outcome, Outcome::Unique(_)) {
        out.extend(verdict(entry));
    }
    if let Some(stored) = entry.puzzle.stored_solution() {
        out.extend(fault_in(stored, entry).map(|fault| {
            Diagnostic::new(Problem::WrongSolution, format!("the stored solution does not match: {fault}"))
        }));
    }
}

fn verdict(entry: &Entry<'_>) -> Option<Diagnostic> {
    let may_have_other_rules =
        || entry.puzzle.notes().iter().any(|note| note.hint() == Some(&Hint::StateRules));
    Some(match entry.outcome {
        Outcome::Unique(_) => return None,
        Outcome::Multiple(_) if may_have_other_rules() => {
            let cause = "by the classic rules the puzzle has multiple solutions, so it seems to have others";
            Diagnostic::new(Problem::Multiple, Hint::StateRules.after(cause)).with_severity(Severity::Error)
        }
        Outcome::Multiple(_) => Diagnostic::new(Problem::Multiple, "the puzzle has multiple solutions"),
        Outcome::Unsolvable => {
            let cause = match entry.givens().broken_constraint() {
                Some(constraint) => format!("the puzzle is unsolvable: its givens break {constraint}"),
                None => "the puzzle is unsolvable, though no two givens clash".to_owned(),
            };
            Diagnostic::new(Problem::Unsolvable, cause)
        }
        Outcome::Invalid(clash) => {
            Diagnostic::new(Problem::Invalid, format!("the puzzle is invalid: {clash}"))
        }
        Outcome::Undecided => Diagnostic::new(
            Problem::Undecided,
            Hint::RaiseBudget.after("the puzzle is undecided: the search passed its budget"),
        ),
    })
}

/// Why a stored solution is none. Of several solutions, any will do.
fn fault_in(stored: &Grid, entry: &Entry<'_>) -> Option<String> {
    let expected = if let Outcome::Unique(solution) = entry.outcome { solution } else { entry.givens() };
    if let Some(cell) = expected.departures(stored).next() {
        let found = stored.get(cell).map_or("a blank".to_owned(), |digit| digit.to_string());
        return Some(format!("it has {found} in {cell}, where {} belongs", expected.get(cell)?));
    }
    match entry.outcome {
        Outcome::Unique(_) => None,
        _ if !stored.is_complete() => Some("it has blanks".to_owned()),
        _ => {
            let broken = || stored.broken_constraint().map(|constraint| format!("it breaks {constraint}"));
            stored.clash().map(|clash| format!("in it, {clash}")).or_else(broken)
        }
    }
}
