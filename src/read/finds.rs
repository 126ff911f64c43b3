//! The grids found so far, and the decision which flawed ones are damaged puzzles.

use std::collections::VecDeque;

use crate::model::{CLASSIC_CELLS, Diagnostic, Grid, Message, Problem, Puzzle};
use crate::read::declared::Declared;
use crate::read::fault::Fault;
use crate::read::grid::draft::{Draft, Flaw, FlawKind, Reading, is_diagram, is_mask};
use crate::read::options::ReadOptions;
use crate::read::source::window::Window;

/// How many kinds of place, and how many suspects that await a verdict, are remembered.
const REMEMBERED: usize = 1000;

/// What the names around a grid say that it is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Unnamed,
    Puzzle,
    Solution,
    Progress,
    /// Zeros and ones, where a one marks a given, or if `false` a blank.
    Mask(bool),
}

/// Where a grid was found.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub offset: u64,
    /// A hash of the names from the root. Siblings of a kind share it.
    pub path: u64,
    /// The offset of the element that it shares with its stored solution, if it has one.
    pub parent: u64,
    pub part: Part,
}

pub struct Find {
    pub place: Place,
    pub body: Result<Puzzle, (FlawKind, Diagnostic)>,
}

/// Turns readings into finds.
#[derive(Clone, Copy)]
pub struct Finisher<'a> {
    pub window: &'a Window,
    pub options: &'a ReadOptions,
    pub declared: &'a Declared,
}

impl Finisher<'_> {
    #[inline(always)]
    pub fn classic(self, values: [u8; CLASSIC_CELLS], place: Place) -> Find {
        let position = Some(self.window.locate(place.offset));
        let mut puzzle = Puzzle::new(Grid::classic(values));
        puzzle.position = position;
        Find { place, body: Ok(puzzle) }
    }

    pub fn finish(self, reading: Reading, place: Place) -> Find {
        let body =
            reading.and_then(|draft| self.puzzle(draft, place)).map_err(|Flaw { kind, message, offset }| {
                let problem = if let FlawKind::Refused(problem) = kind { problem } else { Problem::Damaged };
                (
                    kind,
                    self.window.diagnose(Fault { problem, offset: offset.unwrap_or(place.offset), message }),
                )
            });
        Find { place, body }
    }

    fn puzzle(self, mut draft: Draft, place: Place) -> Result<Puzzle, Flaw> {
        let rules = self.declared.rules_for(&mut draft, self.options)?;
        let mut puzzle = Puzzle::new(Grid::of_checked(rules.clone(), &draft.values));
        puzzle.position = Some(self.window.locate(place.offset));
        if let Some(solution) = draft.solution {
            puzzle.extras().stored_solution = Some(Grid::of_checked(rules, &solution));
        }
        draft.notes.into_iter().for_each(|(problem, message)| puzzle.note(problem, message));
        Ok(puzzle)
    }
}

impl Puzzle {
    pub(super) fn note(&mut self, problem: Problem, message: impl Into<Message>) {
        let note = Diagnostic::new(problem, message).at(self.position);
        self.extras().notes.push(note);
    }
}

/// The reader's output, in document order apart from damage that only a later puzzle reveals.
#[derive(Default)]
pub struct Results {
    pub ready: VecDeque<Result<Puzzle, Diagnostic>>,
    puzzle_paths: Vec<u64>,
    suspects: Vec<(u64, FlawKind, Diagnostic)>,
    /// Whether a puzzle or an error has been reported.
    has_any: bool,
    has_named_puzzle: bool,
    has_stray_answer: bool,
}

impl Results {
    /// Whether a puzzle has been found in a place like this.
    #[inline]
    pub fn expects_puzzle_at(&self, path: u64) -> bool {
        self.puzzle_paths.iter().rev().any(|&known| known == path)
    }

    #[inline]
    pub fn expect_puzzles_at(&mut self, path: u64) {
        if !self.expects_puzzle_at(path) && self.puzzle_paths.len() < REMEMBERED {
            self.puzzle_paths.push(path);
            let confirmed = self.suspects.extract_if(.., |(suspect, ..)| *suspect == path);
            self.ready.extend(confirmed.map(|(.., damage)| Err(damage)));
        }
    }

    #[inline]
    pub fn accept(&mut self, Find { place, body }: Find) {
        let is_companion = place.part == Part::Solution;
        match body {
            // An answer that stands too far from its puzzle to be compared is still no puzzle.
            Ok(grid) if is_companion && self.has_named_puzzle && grid.givens.is_complete() => {
                self.leave_out_answer(&grid)
            }
            Ok(grid) if matches!(place.part, Part::Mask(_)) && is_mask(grid.givens.values()) => {}
            Ok(grid)
                if place.part == Part::Unnamed
                    && grid.givens.is_complete()
                    && is_diagram(grid.givens.values()) => {}
            Ok(puzzle) => {
                self.expect_puzzles_at(place.path);
                self.has_any = true;
                self.has_named_puzzle |= !is_companion;
                self.ready.push_back(Ok(puzzle));
            }
            Err((kind, damage))
                if matches!(kind, FlawKind::Refused(_)) || self.expects_puzzle_at(place.path) =>
            {
                self.has_any = true;
                self.ready.push_back(Err(damage));
            }
            Err((kind, damage)) if self.suspects.len() < REMEMBERED => {
                self.suspects.push((place.path, kind, damage))
            }
            Err(_) => {}
        }
    }

    /// Says once, through the latest puzzle, that answers go unchecked.
    fn leave_out_answer(&mut self, answer: &Puzzle) {
        if let (false, Some(Ok(latest)), Some(position)) =
            (self.has_stray_answer, self.ready.back_mut(), answer.position)
        {
            self.has_stray_answer = true;
            latest.note(Problem::Assumed, format!("the answer on line {} fits no puzzle near it, so it was not compared; nor were any more like it", position.line));
        }
    }

    /// Ends the input. With no puzzle in it, the near misses were meant to be puzzles.
    pub fn conclude(&mut self) {
        if self.has_any {
            return;
        }
        let near_misses = self.suspects.drain(..).filter(|(_, kind, _)| *kind == FlawKind::NearMiss);
        self.ready.extend(near_misses.map(|(.., damage)| Err(damage)));
        if self.ready.is_empty() {
            self.ready.push_back(Err(Diagnostic::new(Problem::NoPuzzle, "no puzzle found")));
        }
    }
}
