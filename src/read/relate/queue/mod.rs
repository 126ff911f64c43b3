//! Takes grids and statements in document order, and releases puzzles.
//!
//! To keep memory small, a puzzle is released once [`LOOK_AHEAD`](crate::read::limits::LOOK_AHEAD) more have been
//! read. That must not change what it means, so if something turns up that bears on a released puzzle, the reading
//! ends with an error.

mod release;

use std::collections::HashSet;

use super::answers::Answers;
use super::facts::Fact;
use super::finds::{Extras, Find, Finds, KeyKind, only};
use super::misses::{Misses, PassedOver};
use super::packed::SpareLabels;
use super::provenance::Groups;
use super::scope::Scope;
use super::scopes::Scopes;
use super::trace::Shareable;
use super::track::Statement;
use super::{neighbours, overlap};
use crate::model::{Diagnostic, Hint, Label, Location, Message, Problem, Text};
use crate::read::grid::{Boards, Draft};
use crate::read::infer::{Doubt, PathKind, Reason, Verdict};
use crate::read::vocabulary::Part;

/// The source of a statement, the label that it gives, and its text.
pub type StatedLabel<'a> = (u64, Label, &'a Text);

#[derive(Default)]
pub struct Queue {
    pub finds: Finds,
    scopes: Scopes,
    answers: Answers,
    pub groups: Groups,
    /// The provenance of the puzzle that was released last, if the next may share it.
    shareable: Option<Shareable>,
    pub misses: Misses,
    pub spare_labels: SpareLabels,
    /// Whether nothing is released before the input has ended.
    holds_all: bool,
    /// The latest title in an open scope, if no grid has come since.
    title: Option<Text>,
    /// The doubts that were settled before the input ended, each with the size of its grid and whether that was a puzzle.
    early_verdicts: HashSet<(Doubt, PathKind, Option<usize>, bool)>,
    /// In words, what has turned up after a puzzle that it may belong to was released.
    late: Option<String>,
    /// For the next puzzle that is released.
    warnings: Vec<Diagnostic>,
    /// An error that concerns no one puzzle, for the end.
    error: Option<Diagnostic>,
    has_stray_answer: bool,
    pub is_over: bool,
    /// Whether the input ended in an error that casts doubt on all of it.
    pub has_failed: bool,
}

impl Queue {
    pub fn new(holds_all: bool) -> Self {
        Self { holds_all, ..Self::default() }
    }

    /// The number of the next grid.
    #[inline]
    pub fn count(&self) -> u64 {
        self.finds.numbers().end
    }

    /// How many scopes are open.
    pub const fn depth(&self) -> usize {
        self.scopes.depth()
    }

    /// Starts an element. If it `has_fallback_name`, its description or id serves as a missing name.
    pub fn open(&mut self, has_fallback_name: bool) {
        self.scopes.open(self.count(), has_fallback_name);
    }

    /// Makes a heading a key of the next grid.
    pub fn set_title(&mut self, title: Text) {
        self.title = Some(title);
    }

    pub fn state(&mut self, statement: Statement) {
        if let Fact::Label(Label::Name, title) = &statement.fact {
            self.set_title(title.clone());
        }
        self.scopes.has_dates |= matches!(statement.fact, Fact::Label(Label::Date, _) | Fact::NoDate);
        if self.scopes.has_dates && self.scopes.has_used_creation {
            self.too_late("the lack of a day of publication");
        }
        let at = self.count();
        self.scopes.innermost().state(at, statement);
    }

    #[inline(always)]
    pub fn push(&mut self, find: Find) {
        let (number, scope_start) = (self.count(), self.scopes.innermost().grids.start);
        self.finds.push(find, self.title.take());
        if !self.answers.continues_pack(&self.finds, number) {
            self.relate(number, scope_start);
        }
    }

    /// Whether the latest grids are a puzzle in a kind of place and its solution, with no title since.
    pub fn ends_with_solved(&self, place: (PathKind, Part)) -> bool {
        let puzzle = only(self.finds.unjoined_in(self.count().saturating_sub(2)..self.count()));
        let is_alike = |find: &Find| find.is_sure() && (find.kind, find.part) == place;
        self.title.is_none() && puzzle.is_some_and(|puzzle| is_alike(&self.finds[puzzle]))
    }

    /// Queues a puzzle that may have its solution already. If so, [`ends_with_solved`](Self::ends_with_solved) must hold.
    #[inline(always)]
    pub fn push_from_routine(&mut self, find: Find) {
        let Some(solution) = find.draft().and_then(Draft::solution) else { return self.push(find) };
        // As after the full search, the solution counts as a grid that has joined the puzzle.
        let answer = Find::sure(Draft::new(solution), find.position, (find.kind, Part::Solution), find.depth);
        let extras =
            find.builder().map(|_| Box::new(Extras { owner: Some(self.count()), ..Extras::default() }));
        self.finds.push(find, None);
        self.finds.push(Find { verdict: Verdict::ANSWER, is_joined: true, extras, ..answer }, None);
    }

    #[inline(never)]
    fn relate(&mut self, number: u64, scope_start: u64) {
        if self.answers.arrive(&mut self.finds, number, scope_start).is_err() {
            self.too_late("a complete grid");
        }
        neighbours::join_previous(&mut self.finds, number, scope_start);
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    /// Notes that something may bear on a released puzzle.
    pub fn too_late(&mut self, what: &str) {
        self.late.get_or_insert_with(|| what.to_owned());
    }

    /// For the routine: the labels that the element which has just ended gives its grids from one on, and that
    /// element's `has_fallback_name`. `None` if it states more than labels, such as a rule.
    pub fn labels_of_latest(&self, grid: u64) -> Option<(Vec<StatedLabel<'_>>, bool)> {
        let is_of_grid = |scope: &&Scope| scope.grids.start >= grid && scope.depth > self.depth();
        let Some(scope) = self.scopes.latest().filter(is_of_grid) else {
            return Some((Vec::new(), false));
        };
        let labels = scope.tracks.iter().map(|track| match track.only_statement()? {
            Statement { fact: Fact::Label(label, text), source, .. } => Some((*source, *label, text)),
            _ => None,
        });
        let labels = labels.collect::<Option<_>>()?;
        (scope.depth == self.depth() + 1).then_some((labels, scope.has_fallback_name))
    }

    /// To be called before an element ends. Returns the puzzle, if its grids are all parts of one.
    #[inline]
    pub fn join_overlapping(&mut self, first: u64, boards: &Boards, ignores_rules: bool) -> Option<u64> {
        let (grids, fewest) =
            (first..self.count(), if boards.are_stated() { 2 } else { overlap::SAMURAI_GRIDS });
        (grids.end - grids.start >= fewest as u64).then_some(())?;
        overlap::join(&mut self.finds, grids, boards, &self.scopes.innermost().tracks, ignores_rules)
    }

    /// Ends an element. The same givens twice are one puzzle if it `is_record`, and two if it may be a list.
    pub fn close(&mut self, is_record: bool) {
        let scope = self.scopes.innermost();
        scope.grids.end = self.finds.numbers().end;
        let late = scope.late_tracks(&self.finds).next().map(|track| track.statement().path.clone());
        let (grids, sole) = (scope.grids.clone(), self.finds.sole_in(scope.grids.clone()));
        if sole.is_some() {
            scope.tracks.iter_mut().for_each(|track| track.gather_clues(grids.start));
        }
        // The rules of an element with one grid are that grid's own, and its labels are that grid's keys.
        for track in &scope.tracks {
            if let Some(sole) = sole.filter(|_| track.latest().is_rule()) {
                self.finds[sole].extras_mut().own_rules.get_or_insert_default().add(track.latest());
            }
            if let (Some(sole), Fact::Label(label, text)) = (sole, track.latest())
                && let Some(kind) = KeyKind::of(*label)
            {
                self.finds[sole].add_key(kind, text.clone());
            }
        }
        if !scope.tracks.is_empty() {
            self.title = None;
        }
        self.scopes.close();
        if let Some(path) = late {
            self.too_late(&format!("what {path} says"));
        }
        if !grids.is_empty() {
            self.join_within(grids, sole, is_record);
        }
    }

    /// Joins the grids of an element that has ended. A sole puzzle may then join the grids before the element.
    fn join_within(&mut self, grids: std::ops::Range<u64>, sole: Option<u64>, is_record: bool) {
        let sole = sole.or_else(|| neighbours::join_unnamed_answer(&mut self.finds, grids.clone()));
        if let Some(sole) =
            sole.or_else(|| is_record.then(|| neighbours::join_copies(&mut self.finds, grids.clone()))?)
        {
            neighbours::join_pair(&mut self.finds, sole, grids);
            self.finds[sole].depth = self.depth();
            let outer_start = if self.depth() > 0 { self.scopes.innermost().grids.start } else { 0 };
            neighbours::join_previous(&mut self.finds, sole, outer_start);
        }
    }

    /// The input has ended, so nothing needs to wait any longer.
    pub fn end(&mut self) {
        self.is_over = true;
        if self.answers.settle(&mut self.finds, true).is_err() {
            self.too_late("an answer");
        }
        let is_overturned = |&(doubt, kind, size, was_puzzle): &(Doubt, PathKind, Option<usize>, bool)| {
            doubt.is_puzzle(kind, size, &self.finds.precedents) != was_puzzle
        };
        if self.early_verdicts.iter().any(is_overturned) {
            self.too_late("what shows whether a grid is a puzzle");
        }
        self.drop_what_is_settled();
        if self.finds.len() == 0 && self.finds.latest_puzzle.is_none() {
            self.error = Some(self.no_puzzle());
        }
    }

    /// Ends the input with an error, which takes the place of all that is held.
    pub fn fail(&mut self, error: Diagnostic) {
        let has_failed = error.problem() != Problem::NoPuzzle;
        *self = Self { error: Some(error), is_over: true, has_failed, ..Self::default() };
    }

    pub fn is_spent(&self) -> bool {
        self.is_over && self.finds.len() == 0 && self.error.is_none() && self.late.is_none()
    }

    #[cold]
    pub fn pass_over(&mut self, find: &Find, reason: Reason) {
        // Yesterday's solution under today's puzzle is no fault.
        if reason == Reason::Answer
            && !find.has_reference()
            && !std::mem::replace(&mut self.has_stray_answer, true)
        {
            let cause = "this answer fits no puzzle, and there may be more like it";
            self.warn(find.diagnose(Problem::WrongSolution, cause));
        }
        if let Some(path) = find.extras.as_ref().and_then(|extras| extras.path.clone()) {
            let flaw =
                find.reading.as_ref().err().map(|flaw| flaw.message().trim_start_matches("damaged puzzle: "));
            self.misses.add(find.kind.path, reason, 1, || PassedOver {
                count: 1,
                place: Location(find.member(), find.position).to_string(),
                path,
                reason: match (flaw, reason) {
                    (Some(flaw), Reason::Fragment) => flaw.to_owned(),
                    (Some(flaw), _) => format!("{flaw}; {}", reason.description()),
                    (None, _) => reason.description().to_owned(),
                },
            });
        }
    }

    fn no_puzzle(&self) -> Diagnostic {
        let nearest = self.misses.nearest().map(|miss| {
            let path = if miss.path.is_empty() { String::new() } else { format!(" {}", miss.path) };
            format!("the nearest miss is{path} at {}, where {}", miss.place, miss.reason)
        });
        let message = match (self.warnings.first(), nearest) {
            (Some(warning), _) => Message {
                cause: format!("no puzzle found: {}", warning.message()),
                hint: warning.hint().cloned(),
            },
            (None, Some(nearest)) => Hint::Inspect.after(format!("no puzzle found: {nearest}")),
            (None, None) => Hint::Inspect.after("no puzzle found"),
        };
        Diagnostic::new(Problem::NoPuzzle, message)
    }
}
