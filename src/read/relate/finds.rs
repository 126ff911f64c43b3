//! The grids that have been found and not yet handed on. Each has a number, counted from 0.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::keys::KeyKind;
use super::provenance::ProvenanceBuilder;
use crate::model::{CLASSIC_CELLS, Diagnostic, Label, Labels, Member, Message, Position, Problem, Text};
use crate::read::grid::Draft;
use crate::read::infer::{Company, Kind, Reason, Verdict};
use crate::read::vocabulary::Part;

pub struct Find {
    pub reading: Result<Draft, Diagnostic>,
    pub position: Position,
    pub kind: Kind,
    pub part: Part,
    pub verdict: Verdict,
    /// Whether it has become part of another.
    pub is_joined: bool,
    /// The depth of the outermost scope in which it stands alone or directly.
    pub depth: usize,
    /// Its own labels, if it has no scope to hold them.
    pub labels: Option<Arc<Labels>>,
    pub extras: Option<Box<Extras>>,
}

/// What most finds lack.
#[derive(Default)]
pub struct Extras {
    pub provenance: Option<Box<ProvenanceBuilder>>,
    /// The XPath of its element, if it may have to be listed as a miss.
    pub path: Option<String>,
    pub member: Option<Member>,
    /// What it is known by, as written.
    pub keys: Vec<(KeyKind, Text)>,
    /// Of an answer, the puzzles beside it. Of a grid that has been joined, its puzzle.
    pub neighbours: Vec<u64>,
    /// Labels from a list beside the puzzles or from a mapping. They replace those of its scopes.
    pub labels: Vec<(Label, Option<Text>)>,
    /// The key of JSON that it stands under, as a label that it gets if it has no such.
    pub key_as_label: Option<(Label, Text)>,
}

impl Find {
    pub fn is_answer(&self) -> bool {
        self.reason() == Some(Reason::Answer)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.part == other.part
    }

    /// Whether it is an incomplete puzzle whose solution has not been seen.
    pub fn is_unanswered(&self) -> bool {
        !self.is_joined
            && self.draft().is_some_and(|draft| !draft.is_complete() && draft.solution().is_none())
    }

    pub fn neighbours(&self) -> &[u64] {
        self.extras.as_ref().map_or(&[], |extras| &extras.neighbours)
    }

    /// A string that was cut short may happen to fill a smaller square. Among 9x9 puzzles it is a damaged one.
    #[inline(always)]
    pub fn refuse_if_cut_short(&mut self, company: &Company) {
        if let (Some(Reason::Fragment), Some(draft)) = (self.reason(), self.draft())
            && !company.has_alike(self.kind, Some(draft.size()))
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

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Whether nothing that comes later can take its place as a puzzle, unless it is joined.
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
    pub fn is_puzzle(&self, company: &Company) -> bool {
        !self.is_joined
            && match self.verdict {
                Verdict::Puzzle => true,
                Verdict::Doubtful(doubt) => {
                    doubt.is_puzzle(self.kind, self.draft().map(Draft::size), company)
                }
                Verdict::PassedOver(_) => false,
            }
    }
}

#[derive(Default)]
pub struct Finds {
    finds: VecDeque<Find>,
    start: u64,
    pub company: Company,
    /// How many are sure.
    sure: usize,
    /// The last puzzle that was handed on.
    pub latest_puzzle: Option<u64>,
    /// A run of finds that are all joined or answers, so that no search for a neighbour walks it twice.
    skipped: Range<u64>,
}

impl Finds {
    pub fn numbers(&self) -> Range<u64> {
        self.start..self.start + self.finds.len() as u64
    }

    pub fn len(&self) -> usize {
        self.finds.len()
    }

    pub const fn sure(&self) -> usize {
        self.sure
    }

    #[inline]
    pub fn get(&self, number: u64) -> Option<&Find> {
        self.finds.get(number.checked_sub(self.start)? as usize)
    }

    #[inline]
    pub fn first(&self) -> Option<&Find> {
        self.finds.front()
    }

    /// Those that are still held of some numbers, and have not been joined.
    pub fn live_in(&self, numbers: Range<u64>) -> impl DoubleEndedIterator<Item = (u64, &Find)> {
        let numbers = numbers.start.max(self.start)..numbers.end.min(self.numbers().end);
        numbers.map(|number| (number, &self[number])).filter(|(_, find)| !find.is_joined)
    }

    /// The nearest before a number that is neither joined nor an answer.
    pub fn live_before(&mut self, number: u64) -> Option<u64> {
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
        let live = || self.live_in(numbers.clone());
        let mut others = live().filter(|(_, find)| !find.is_answer());
        let (first, second) = others
            .next()
            .map_or_else(|| (live().next(), live().nth(1)), |first| (Some(first), others.next()));
        first.filter(|_| second.is_none() && numbers.start >= self.start).map(|(number, _)| number)
    }

    #[inline]
    pub fn push(&mut self, find: Find) {
        if find.is_sure() {
            self.sure += 1;
            self.company.add(find.kind, find.draft());
        }
        self.finds.push_back(find);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, Find)> {
        let find = self.finds.pop_front()?;
        self.sure -= usize::from(find.is_sure());
        self.start += 1;
        Some((self.start - 1, find))
    }

    pub fn join(&mut self, number: u64) {
        if self[number].is_sure() {
            self.sure -= 1;
            self.company.remove(self[number].kind);
        }
        self[number].is_joined = true;
    }

    /// Settles that a complete grid is an answer, and no puzzle.
    pub fn take_as_answer(&mut self, number: u64) {
        self.join(number);
        let find = &mut self[number];
        (find.verdict, find.part, find.is_joined) = (Verdict::ANSWER, Part::Solution, false);
    }

    /// Settles that a find is a puzzle, since another belongs to it.
    pub fn confirm(&mut self, number: u64) {
        let find = &mut self.finds[(number - self.start) as usize];
        if std::mem::replace(&mut find.verdict, Verdict::Puzzle) != Verdict::Puzzle {
            self.sure += 1;
            self.company.add(find.kind, find.draft());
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

/// What scopes need to know of the grids: which of them are puzzles.
#[derive(Clone, Copy)]
pub struct Puzzles<'a>(pub &'a Finds);

impl Puzzles<'_> {
    /// The number of the first grid that has not been found yet.
    pub fn end(self) -> u64 {
        self.0.numbers().end
    }

    pub fn any_in(self, numbers: Range<u64>) -> bool {
        self.0.live_in(numbers).any(|(_, find)| find.is_puzzle(&self.0.company))
    }

    /// Whether some numbers around the puzzle that is being handed on have a further one.
    pub fn has_another(self, puzzle: u64, numbers: Range<u64>) -> bool {
        self.0.latest_puzzle >= Some(numbers.start) || self.any_in(puzzle + 1..numbers.end)
    }
}
