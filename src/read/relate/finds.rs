//! The grids that have been found and not yet released. Each has a number, counted from 0.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::facts::StatedRules;
use super::packed::PackedLabels;
use super::trace::{ProvenanceBuilder, Trace};
use crate::model::{
    CLASSIC_CELLS, Diagnostic, Label, Member, Message, Position, Problem, Rules, Text, Values,
};
use crate::read::grid::{Clue, Draft};
use crate::read::infer::{PathKind, Precedents, Reason, Verdict};
use crate::read::vocabulary::Part;

pub struct Find {
    pub reading: Result<Draft, Diagnostic>,
    pub position: Position,
    pub kind: PathKind,
    pub part: Part,
    pub verdict: Verdict,
    /// Whether it has become part of another find, for example as its solution.
    pub is_joined: bool,
    /// Grids are neighbours only at one depth of scopes. One that is alone in its element moves a scope out.
    pub depth: usize,
    /// The labels that the routine has read, since that opens no scope.
    pub labels: PackedLabels,
    pub extras: Option<Box<Extras>>,
}

/// What most finds lack.
#[derive(Default)]
pub struct Extras {
    pub trace: Option<Trace>,
    /// The XPath of its element, if it may have to be listed as a miss.
    pub path: Option<String>,
    pub member: Option<Member>,
    /// What it is known by, as written.
    pub keys: Vec<(KeyKind, Text)>,
    /// Of an answer, the puzzles beside it.
    pub neighbours: Vec<u64>,
    /// Of a grid that has been joined, the puzzle that has its provenance now.
    pub owner: Option<u64>,
    /// Labels from a list beside the puzzles or from a mapping. They replace those of its scopes.
    pub labels: Vec<(Label, Option<Text>)>,
    /// The rules that are stated in elements with no other puzzle.
    pub own_rules: Option<Box<StatedRules>>,
    /// Its key in JSON, as in `"gentle": "5.3…"`, which fills in for a missing name or date.
    pub key_as_label: Option<(Label, Text)>,
}

impl Find {
    /// A grid that is sure to be a puzzle.
    #[inline(always)]
    pub fn sure(draft: Draft, position: Position, place: (PathKind, Part), depth: usize) -> Self {
        Self::new(Ok(draft), Verdict::Puzzle, position, place, depth)
    }

    #[inline(always)]
    pub const fn new(
        reading: Result<Draft, Diagnostic>,
        verdict: Verdict,
        position: Position,
        (kind, part): (PathKind, Part),
        depth: usize,
    ) -> Self {
        Self {
            reading,
            position,
            kind,
            part,
            verdict,
            is_joined: false,
            depth,
            labels: PackedLabels::NONE,
            extras: None,
        }
    }

    #[inline(never)]
    fn add_title(&mut self, title: Text) {
        if self.may_be_answer() && Part::named_in(&title) == Some(Part::Solution) {
            (self.verdict, self.part) = (Verdict::ANSWER, Part::Solution);
        }
        self.add_key(KeyKind::Title, title);
    }

    /// Its cells, if it is a puzzle with nothing but 81 of those and its labels.
    #[inline(always)]
    pub fn bare_givens(&self) -> Option<&[u8; CLASSIC_CELLS]> {
        let draft = self.draft().filter(|draft| draft.details().is_none())?;
        if let (Values::Nine(givens), true, None) = (&draft.values, self.is_sure(), &self.extras) {
            Some(givens)
        } else {
            None
        }
    }

    /// Its provenance so far, or that of the puzzle which it is written like.
    pub fn builder(&self) -> Option<&ProvenanceBuilder> {
        Some(match self.extras.as_ref()?.trace.as_ref()? {
            Trace::Own(builder) => builder,
            Trace::Like(exemplar, _) => exemplar,
        })
    }

    pub fn take_builder(&mut self) -> Option<Box<ProvenanceBuilder>> {
        Some(self.extras.as_mut()?.trace.take()?.into_own(self.draft()))
    }

    pub fn is_answer(&self) -> bool {
        self.reason() == Some(Reason::Answer)
    }

    /// Whether it is an answer that no puzzle has got yet.
    pub fn is_waiting_answer(&self) -> bool {
        self.is_answer() && !self.is_joined
    }

    /// Whether it is complete, and nothing says what it is.
    pub fn may_be_answer(&self) -> bool {
        self.part == Part::Unnamed && self.draft().is_some_and(Draft::is_complete)
    }

    /// Whether both stand in the same kind of place, and are named as the same part.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.part == other.part
    }

    /// Whether it is an incomplete puzzle whose solution has not been seen.
    pub fn is_unanswered(&self) -> bool {
        !self.is_joined
            && self.draft().is_some_and(|draft| !draft.is_complete() && draft.solution().is_none())
    }

    /// Whether it has cages or the like, which make it a puzzle of its own however few its digits are.
    pub fn has_own_constraints(&self) -> bool {
        let lists_cells =
            |rules: &Rules| rules.constraints().iter().any(|constraint| constraint.lists_cells());
        let details = self.draft().and_then(Draft::details);
        self.own_clues().next().is_some()
            || details.is_some_and(|details| {
                !details.clues.is_empty() || details.rules.as_ref().is_some_and(lists_cells)
            })
    }

    pub fn own_rules(&self) -> Option<&StatedRules> {
        self.extras.as_ref()?.own_rules.as_deref()
    }

    /// The constraints that are listed for it alone.
    pub fn own_clues(&self) -> impl Iterator<Item = &Clue> {
        self.own_rules().into_iter().flat_map(|rules| &rules.clues).filter(|clue| clue.corners().is_none())
    }

    pub fn neighbours(&self) -> &[u64] {
        self.extras.as_ref().map_or(&[], |extras| &extras.neighbours)
    }

    /// A string that was cut short may happen to fill a smaller square. Among 9x9 puzzles it is a damaged one.
    #[inline(always)]
    pub fn refuse_if_cut_short(&mut self, precedents: &Precedents) {
        if let (Some(Reason::Fragment), Some(draft)) = (self.reason(), self.draft())
            && !precedents.has_alike(self.kind, Some(draft.size()))
        {
            let cause = format!("damaged puzzle: it has {} cells, not {CLASSIC_CELLS}", draft.values.len());
            self.reading = Err(self.diagnose(Problem::Damaged, cause));
        }
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.reading.as_ref().ok()
    }

    pub fn member(&self) -> Option<&Member> {
        self.extras.as_ref()?.member.as_ref()
    }

    pub fn diagnose(&self, problem: Problem, message: impl Into<Message>) -> Diagnostic {
        Diagnostic::new(problem, message).at(Some(self.position)).in_member(self.member())
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Whether the judge has no doubt that it is a puzzle, and it has joined no other.
    pub fn is_sure(&self) -> bool {
        self.verdict == Verdict::Puzzle && !self.is_joined
    }

    /// Why it may be no puzzle.
    pub const fn reason(&self) -> Option<Reason> {
        match self.verdict {
            Verdict::Puzzle => None,
            Verdict::Doubtful(doubt) => Some(doubt.reason),
            Verdict::PassedOver(reason) => Some(reason),
        }
    }

    #[inline]
    pub fn is_puzzle(&self, precedents: &Precedents) -> bool {
        !self.is_joined
            && match self.verdict {
                Verdict::Puzzle => true,
                Verdict::Doubtful(doubt) => {
                    doubt.is_puzzle(self.kind, self.draft().map(Draft::size), precedents)
                }
                Verdict::PassedOver(_) => false,
            }
    }
}

#[derive(Default)]
pub struct Finds {
    finds: VecDeque<Find>,
    start: u64,
    pub precedents: Precedents,
    /// How many are [sure](Find::is_sure).
    pub sure_count: usize,
    /// The last puzzle that was released.
    pub latest_puzzle: Option<u64>,
    /// A run of finds that are all joined or answers, so that no search for a neighbour walks it twice.
    skipped: Range<u64>,
    /// The puzzles without givens by their solutions, which is all that a second copy of an answer can go by.
    pub blank_by_solution: HashMap<Vec<u8>, u64>,
}

impl Finds {
    pub fn numbers(&self) -> Range<u64> {
        self.start..self.start + self.finds.len() as u64
    }

    pub fn len(&self) -> usize {
        self.finds.len()
    }

    #[inline]
    pub fn get(&self, number: u64) -> Option<&Find> {
        self.finds.get(number.checked_sub(self.start)? as usize)
    }

    #[inline]
    pub fn first(&self) -> Option<&Find> {
        self.finds.front()
    }

    /// Those of some numbers that are still held, and have not been joined.
    pub fn unjoined_in(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> {
        let held = numbers.start.max(self.start)..numbers.end.min(self.numbers().end);
        held.filter(|&number| !self[number].is_joined)
    }

    pub fn non_answers_in(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> {
        self.unjoined_in(numbers).filter(|&number| !self[number].is_answer())
    }

    /// Those that are puzzles, as far as is known.
    pub fn puzzles_in(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> {
        self.non_answers_in(numbers).filter(|&number| self[number].is_puzzle(&self.precedents))
    }

    /// An answer counts too, if the input has no other puzzle.
    pub fn has_puzzle_in(&self, numbers: Range<u64>) -> bool {
        self.unjoined_in(numbers).any(|number| self[number].is_puzzle(&self.precedents))
    }

    /// Whether a range around the puzzle that is being released has a second puzzle, released or held.
    pub fn has_other_puzzle(&self, puzzle: u64, numbers: Range<u64>) -> bool {
        self.latest_puzzle >= Some(numbers.start) || self.has_puzzle_in(puzzle + 1..numbers.end)
    }

    /// The nearest before a number that is neither joined nor an answer.
    pub fn non_answer_before(&mut self, number: u64) -> Option<u64> {
        let mut end = number;
        while end > self.start && (self[end - 1].is_joined || self[end - 1].is_answer()) {
            end = if self.skipped.contains(&(end - 1)) { self.skipped.start } else { end - 1 };
        }
        if end < number {
            self.skipped = end..number;
        }
        end.checked_sub(1).filter(|&previous| previous >= self.start)
    }

    /// The one grid among some that is no answer, or else the one answer.
    pub fn sole_in(&self, numbers: Range<u64>) -> Option<u64> {
        let mut others = self.non_answers_in(numbers.clone()).peekable();
        let sole =
            if others.peek().is_some() { only(others) } else { only(self.unjoined_in(numbers.clone())) };
        sole.filter(|_| numbers.start >= self.start)
    }

    /// `title` is the heading before it.
    #[inline(always)]
    pub fn push(&mut self, find: Find, title: Option<Text>) {
        self.finds.push_back(find);
        let Some(find) = self.finds.back_mut() else { return };
        if let Some(title) = title {
            find.add_title(title);
        }
        if find.is_sure() {
            self.sure_count += 1;
            self.precedents.add(find.kind, find.draft());
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, Find)> {
        let find = self.finds.pop_front()?;
        self.sure_count -= usize::from(find.is_sure());
        if !self.blank_by_solution.is_empty()
            && let Some(solution) = find.draft().and_then(Draft::solution)
        {
            self.blank_by_solution.remove(solution);
        }
        self.start += 1;
        Some((self.start - 1, find))
    }

    pub fn mark_joined(&mut self, number: u64) {
        if self[number].is_sure() {
            self.sure_count -= 1;
            self.precedents.remove(self[number].kind);
        }
        self[number].is_joined = true;
    }

    /// Settles that a complete grid is an answer, and no puzzle.
    pub fn take_as_answer(&mut self, number: u64) {
        self.mark_joined(number);
        let find = &mut self[number];
        (find.verdict, find.part, find.is_joined) = (Verdict::ANSWER, Part::Solution, false);
    }

    /// Settles that a find is a puzzle, since another belongs to it.
    pub fn confirm(&mut self, number: u64) {
        let find = &mut self.finds[(number - self.start) as usize];
        if std::mem::replace(&mut find.verdict, Verdict::Puzzle) != Verdict::Puzzle {
            self.sure_count += 1;
            self.precedents.add(find.kind, find.draft());
        }
    }
}

impl std::ops::Index<u64> for Finds {
    type Output = Find;

    #[inline]
    fn index(&self, number: u64) -> &Find {
        &self.finds[(number - self.start) as usize]
    }
}

impl std::ops::IndexMut<u64> for Finds {
    fn index_mut(&mut self, number: u64) -> &mut Find {
        &mut self.finds[(number - self.start) as usize]
    }
}

/// The number, if there is exactly one.
pub fn only(mut numbers: impl Iterator<Item = u64>) -> Option<u64> {
    numbers.next().filter(|_| numbers.next().is_none())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    /// Such as `for="2"`: it is there only to name something else.
    Reference,
    Id,
    Title,
    Date,
}
