//! Gives each stored solution to its puzzle, however far apart they stand.
//!
//! A grid that is named as an answer waits until all around it is known. It then goes to the first of these:
//!
//! 1. the puzzle that it names by a reference, an id, a title or a date, whether it is right or wrong;
//! 2. a puzzle that it solves;
//! 3. the puzzle beside it, or the one in the same place of a list, as a wrong solution.
//!
//! Any other complete grid is an answer only if it solves a puzzle before it.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use super::finds::{Find, Finds, KeyKind};
use super::index::{ByGivens, ByKey};
use super::relation::{Relation, extends};
use crate::read::grid::Draft;
use crate::read::infer::Reason;
use crate::read::limits::LOOK_AHEAD;

/// In a stream, answers are settled once they lie so many grids back, and at the latest at twice that.
const WAIT: u64 = LOOK_AHEAD as u64 / 4;
/// So many grids after the last puzzle that got its answer are searched for the next in order.
const REACH: usize = 64;

/// An answer's puzzle may have left the queue, or be yet to come.
pub struct TooFarApart;

#[derive(Default)]
pub struct Answers {
    /// The named answers that are not settled, in order.
    waiting: VecDeque<u64>,
    by_givens: ByGivens,
    /// The number after that of the last puzzle that got its answer. Answers tend to come in order.
    cursor: u64,
    /// The number after that of the latest incomplete grid.
    after_incomplete: u64,
    /// Whether a puzzle was released before the input ended, and whether one such had no answer.
    has_released: bool,
    has_released_unanswered: bool,
}

fn solves(answer: &Find, puzzle: &Find) -> bool {
    let (Some(solution), Some(givens)) = (answer.draft(), puzzle.draft()) else { return false };
    // A complete grid among the games of a pack is a game of its own, if their answers are known.
    let is_second_copy = || givens.solution() == Some(&solution.values) && !answer.is_like(puzzle);
    extends(&solution.values, &givens.values)
        && (givens.given_count() > 0 || givens.solution() == Some(&solution.values))
        && puzzle.reason() != Some(Reason::Mask)
        && (puzzle.is_unanswered() || (!puzzle.is_joined && is_second_copy()))
}

impl Answers {
    /// Whether a new grid is a puzzle like the one before, so that it is related to nothing.
    #[inline(always)]
    pub fn continues_pack(&mut self, finds: &Finds, number: u64) -> bool {
        let find = &finds[number];
        if find.draft().is_none_or(Draft::is_complete) {
            return false;
        }
        let previous = number.checked_sub(1).filter(|_| self.after_incomplete == number);
        self.after_incomplete = number + 1;
        let previous = previous.and_then(|previous| finds.get(previous));
        find.is_sure() && previous.is_some_and(|previous| previous.is_sure() && previous.is_like(find))
    }

    /// Queues a new grid if it is named as an answer. Any other complete one joins an earlier puzzle that it solves.
    pub fn arrive(&mut self, finds: &mut Finds, number: u64, scope_start: u64) -> Result<(), TooFarApart> {
        let find = &finds[number];
        if find.is_answer() {
            self.waiting.push_back(number);
        } else if find.may_be_answer() {
            let previous = finds.non_answer_before(number);
            let is_near =
                |&other: &u64| other >= scope_start || finds[other].kind.parent == finds[number].kind.parent;
            let owner = self.solved_by(finds, number, previous.filter(is_near));
            // Its title may name another puzzle than the one that it solves.
            if owner.is_some_and(|owner| finds[number].is_titled_unlike(&finds[owner])) {
                finds.take_as_answer(number);
                self.waiting.push_back(number);
                return Ok(());
            }
            let is_placed = self.give(finds, number, owner);
            self.find_wrong_answer(finds, number);
            if !is_placed && self.has_released_unanswered {
                return Err(TooFarApart);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn note_release(&mut self, find: &Find, is_over: bool) {
        self.has_released |= !is_over;
        self.has_released_unanswered = self.has_released_unanswered || (!is_over && find.is_unanswered());
    }

    #[inline(always)]
    pub fn are_overdue(&self, finds: &Finds) -> bool {
        self.waiting.front().is_some_and(|&oldest| oldest + 2 * WAIT < finds.numbers().end)
    }

    /// Settles the older answers, or all if the input `is_over`.
    pub fn settle(&mut self, finds: &mut Finds, is_over: bool) -> Result<(), TooFarApart> {
        let end = finds.numbers().end.saturating_sub(if is_over { 0 } else { WAIT });
        let mut answers: Vec<u64> =
            self.waiting.drain(..self.waiting.partition_point(|&number| number < end)).collect();
        answers.retain(|&number| finds.get(number).is_some_and(Find::is_waiting_answer));
        let has_all_puzzles = is_over && !self.has_released;
        if answers.iter().any(|&number| finds[number].has_keys()) {
            let (index, mut named) = (ByKey::of(finds), HashSet::new());
            answers.retain(|&number| !by_key(finds, number, &index, &mut named, has_all_puzzles));
            // A key outranks content, so an answer must not go by content while its key may name a puzzle not held.
            let is_bound = |answer: &Find| {
                answer.has_reference() || answer.keys().any(|(_, key)| !index.get(&key, false).is_empty())
            };
            if !has_all_puzzles && answers.iter().any(|&number| is_bound(&finds[number])) {
                return Err(TooFarApart);
            }
        }
        answers.retain(|&number| {
            let mut neighbours = finds[number].neighbours().iter().copied();
            let near = neighbours.find(|&other| finds.get(other).is_some_and(Find::is_unanswered));
            let owner = self.solved_by(finds, number, near);
            !self.give(finds, number, owner)
        });
        if !has_all_puzzles {
            // With no puzzle so far, none can have been released.
            return if answers.is_empty() || finds.precedents.is_empty() { Ok(()) } else { Err(TooFarApart) };
        }
        // An answer whose reference names no puzzle may go to its neighbour, but is never paired by order.
        answers.retain(|&number| !finds[number].has_reference() || !by_neighbour(finds, number));
        answers.retain(|&number| !finds[number].has_reference());
        if !in_order(finds, &answers) {
            answers.into_iter().for_each(|number| _ = by_neighbour(finds, number));
        }
        Ok(())
    }

    /// A puzzle that a complete grid solves.
    fn solved_by(&mut self, finds: &Finds, number: u64, near: Option<u64>) -> Option<u64> {
        let answer = &finds[number].draft()?.values;
        let fits = |&puzzle: &u64| finds.get(puzzle).is_some_and(|puzzle| solves(&finds[number], puzzle));
        // A grid may solve two puzzles, one of which has only some givens of the other.
        let preference =
            |&puzzle: &u64| (finds[puzzle].is_unanswered(), finds[puzzle].draft().map(Draft::given_count));
        let likely =
            [self.next_in_order(finds), near].into_iter().flatten().filter(fits).max_by_key(preference);
        likely.or_else(|| {
            let blank = finds.blank_by_solution.get(&answer[..]).copied();
            let solved = self.by_givens.candidates(finds, answer).chain(blank).filter(fits);
            solved.max_by_key(|puzzle| (preference(puzzle), Reverse(*puzzle)))
        })
    }

    /// Makes a grid the solution of its owner, and returns whether it has one.
    fn give(&mut self, finds: &mut Finds, number: u64, owner: Option<u64>) -> bool {
        let Some(owner) = owner else { return false };
        finds.join(owner, number, Relation::Solution);
        self.cursor = owner + 1;
        true
    }

    fn next_in_order(&self, finds: &Finds) -> Option<u64> {
        let start = self.cursor.max(finds.numbers().start);
        (start..finds.numbers().end).take(REACH).find(|&number| finds[number].is_unanswered())
    }

    /// A complete grid that solves nothing is a wrong answer if it stands beside an answer, and a puzzle lacks one.
    fn find_wrong_answer(&mut self, finds: &mut Finds, number: u64) {
        let Some(previous) = number.checked_sub(1).filter(|&previous| finds.get(previous).is_some()) else {
            return;
        };
        let (answer, suspect) = if finds[number].is_joined { (number, previous) } else { (previous, number) };
        let is_complete = |number: u64| finds[number].draft().is_some_and(Draft::is_complete);
        let near_cursor = self.cursor.saturating_sub(REACH as u64)..self.cursor + REACH as u64;
        if (finds[answer].is_joined || finds[answer].is_answer())
            && finds[suspect].is_sure()
            && finds[suspect].kind == finds[answer].kind
            && is_complete(answer)
            && is_complete(suspect)
            && finds.unjoined_in(near_cursor).any(|other| finds[other].is_unanswered())
        {
            finds.take_as_answer(suspect);
            self.waiting.push_back(suspect);
        }
    }
}

/// Gives an answer to the puzzle that it names, and returns whether there is one.
/// `named` collects the puzzles that have got an answer in this way.
fn by_key(
    finds: &mut Finds,
    number: u64,
    index: &ByKey,
    named: &mut HashSet<u64>,
    has_all_puzzles: bool,
) -> bool {
    let answer = &finds[number];
    let fits = |puzzle: u64| {
        answer.draft().zip(finds[puzzle].draft()).is_some_and(|(a, b)| extends(&a.values, &b.values))
    };
    let puzzles_with = |(kind, key): &(KeyKind, String)| index.get(key, *kind == KeyKind::Reference);
    // Several puzzles may have the key, since chapters may each count from 1.
    let solved = answer.naming_keys().find_map(|key| {
        let puzzles = puzzles_with(&key).iter().copied().take(LOOK_AHEAD);
        puzzles.filter(|&puzzle| fits(puzzle)).min_by_key(|puzzle| named.contains(puzzle))
    });
    // Failing that, it is a wrong answer. But an id that several answers share is that of their chapter.
    let only_puzzle_with = |key: (KeyKind, String)| match *puzzles_with(&key) {
        [only] if has_all_puzzles && (key.0 == KeyKind::Reference || !named.contains(&only)) => Some(only),
        _ => None,
    };
    let Some(owner) = solved.or_else(|| answer.naming_keys().find_map(only_puzzle_with)) else {
        return false;
    };
    named.insert(owner);
    finds.join_answer(owner, number);
    true
}

/// Gives an answer to a puzzle beside it, and returns whether there is one.
fn by_neighbour(finds: &mut Finds, number: u64) -> bool {
    finds[number].neighbours().to_vec().into_iter().any(|owner| {
        finds.get(owner).is_some_and(|puzzle| !puzzle.is_joined && !finds[number].names_other_than(puzzle))
            && finds.join_if_related(owner, number, true)
    })
}

/// As at the back of a book: pairs the answers that fit nothing with as many puzzles that lack one.
fn in_order(finds: &mut Finds, answers: &[u64]) -> bool {
    let lacks_answer = |&puzzle: &u64| finds[puzzle].draft().and_then(Draft::solution).is_none();
    let lacking: Vec<u64> =
        finds.puzzles_in(0..u64::MAX).filter(lacks_answer).take(answers.len() + 1).collect();
    let pairs = || lacking.iter().copied().zip(answers.iter().copied());
    let is_match = lacking.len() == answers.len()
        && !pairs().any(|(owner, answer)| finds[answer].names_other_than(&finds[owner]));
    for (owner, answer) in pairs().filter(|_| is_match) {
        finds.join_if_related(owner, answer, true);
    }
    is_match
}
