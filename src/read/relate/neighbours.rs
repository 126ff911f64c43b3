//! Joins the grids that belong to a puzzle because they stand next to it: a player's progress, a mask, a map of
//! regions, a second copy, or the one solution in its element.

use std::ops::Range;

use super::finds::{Find, Finds, KeyKind, only};
use super::relation::Relation;
use crate::read::infer::is_mask;
use crate::read::vocabulary::Part;

/// A record holds its puzzle at most this many times.
const MOST_COPIES: usize = 3;

/// Joins a grid and the one before it, in whichever direction they are related.
///
/// `scope_start` is the first grid of the element in which both must stand to be beside each other.
pub fn join_previous(finds: &mut Finds, number: u64, scope_start: u64) {
    let is_beside =
        |finds: &Finds, other: u64| other >= scope_start && finds[other].depth == finds[number].depth;
    let has_mask = |find: &Find| find.draft().is_some_and(is_mask);
    while let Some(previous) = finds.non_answer_before(number).filter(|_| !finds[number].is_joined) {
        let is_beside = is_beside(finds, previous);
        if finds[number].is_answer() && !has_mask(&finds[previous]) {
            return finds[number].extras_mut().neighbours.extend(is_beside.then_some(previous));
        }
        let may_reverse = is_beside || finds[previous].part == Part::History;
        let has_joined = finds.join_if_related(previous, number, is_beside)
            || (may_reverse && finds.join_if_related(number, previous, is_beside));
        if !has_joined {
            break;
        }
    }
    // An answer may come before its puzzle, or before the mask that makes a puzzle of it.
    if let Some(answer) = number.checked_sub(1)
        && finds.get(answer).is_some_and(Find::is_waiting_answer)
        && is_beside(finds, answer)
        && !(finds[number].is_joined || finds[number].is_answer())
        && !finds.join_if_related(answer, number, true)
    {
        finds[answer].extras_mut().neighbours.push(number);
    }
}

/// A puzzle and an answer that are alone in an element belong together, unless the answer says otherwise.
pub fn join_pair(finds: &mut Finds, puzzle: u64, grids: Range<u64>) {
    let Some(answer) = only(finds.unjoined_in(grids).filter(|&number| number != puzzle)) else { return };
    if !finds[answer].has_reference() && !finds[answer].names_other_than(&finds[puzzle]) {
        finds.join_if_related(puzzle, answer, true);
    }
}

/// In an element with one puzzle and one complete grid of another name, that is its answer, though it is wrong.
/// Returns the puzzle.
///
/// ```json
/// {"grid": "5.3…", "result": "214…"}
/// ```
pub fn join_unnamed_answer(finds: &mut Finds, grids: Range<u64>) -> Option<u64> {
    (grids.end - grids.start == 2).then_some(())?;
    let (puzzle, answer) = (finds.get(grids.start)?, finds.get(grids.start + 1)?);
    let is_pair = puzzle.is_unanswered()
        && puzzle.is_sure()
        && answer.may_be_answer()
        && answer.is_sure()
        && answer.kind.name != puzzle.kind.name
        && answer.draft()?.values.len() == puzzle.draft()?.values.len()
        && !answer.keys().any(|(kind, _)| kind != KeyKind::Id);
    is_pair.then(|| finds.join(grids.start, grids.start + 1, Relation::Solution))?;
    Some(grids.start)
}

/// Pairs two lists of JSON by their order, as a program that loads them would, unless an answer names its puzzle.
pub fn join_lists(finds: &mut Finds, puzzles: Range<u64>, answers: Range<u64>) {
    let is_pair = |(puzzle, answer): (u64, u64)| {
        finds.get(puzzle).is_some_and(Find::is_unanswered)
            && finds.get(answer).is_some_and(|find| find.is_waiting_answer() && !find.has_keys())
    };
    let pairs = || puzzles.clone().zip(answers.clone());
    if puzzles.end - puzzles.start == answers.end - answers.start && pairs().all(is_pair) {
        pairs().for_each(|(puzzle, answer)| finds.join_answer(puzzle, answer));
    }
}

/// Makes one puzzle of an element that has the same givens in several forms, and returns it.
///
/// ```json
/// {"question": "Complete this: _ _ 5 …", "puzzle": [[0, 0, 5, …], …]}
/// ```
pub fn join_copies(finds: &mut Finds, grids: Range<u64>) -> Option<u64> {
    let is_held = grids.start >= finds.numbers().start;
    let mut copies: Vec<u64> = finds.non_answers_in(grids).take(MOST_COPIES + 1).collect();
    let owner = copies.remove(copies.iter().position(|&number| finds[number].part == Part::Puzzle)?);
    let first = &finds[owner];
    let is_copy = |find: &Find| {
        find.draft().zip(first.draft()).is_some_and(|(a, b)| a.values == b.values && a.rules() == b.rules())
            && find.kind.name != first.kind.name
            && !find.has_own_constraints()
            && find.keys().all(|(kind, _)| kind == KeyKind::Title)
    };
    if !is_held || copies.len() == MOST_COPIES || !copies.iter().all(|&copy| is_copy(&finds[copy])) {
        return None;
    }
    copies.into_iter().for_each(|copy| finds.join(owner, copy, Relation::Copy));
    Some(owner)
}
