//! Joins stored solutions, saved progress and masks to the puzzles that they belong to.

use crate::model::{Grid, Problem, Puzzle};
use crate::read::finds::{Find, Part};
use crate::read::grid::draft::{FlawKind, entries_left_out, is_mask};

/// How many finds back a solution looks for its puzzle.
const LOOK_BACK: usize = 500;

impl Find {
    fn grid(&self) -> Option<&Grid> {
        self.body.as_ref().ok().map(Puzzle::givens)
    }

    fn is_complete(&self) -> bool {
        self.grid().is_some_and(Grid::is_complete)
    }

    fn is_mask(&self) -> bool {
        matches!(self.place.part, Part::Mask(_)) && self.grid().is_some_and(|grid| is_mask(grid.values()))
    }

    fn has_solution(&self) -> bool {
        self.body.as_ref().is_ok_and(|puzzle| puzzle.stored_solution().is_some())
    }

    /// Whether it has every digit that `owner` has.
    fn extends(&self, owner: &Self) -> bool {
        self.grid().zip(owner.grid()).is_some_and(|(own, givens)| {
            own.size() == givens.size() && givens.departures(own).next().is_none()
        })
    }

    fn belongs_to(&self, owner: &Self) -> bool {
        let (mine, theirs) = (self.place, owner.place);
        let (is_beside, is_alike) = (mine.parent == theirs.parent, mine.path == theirs.path);
        match mine.part {
            _ if self.is_mask() => is_beside && !owner.is_mask(),
            _ if theirs.part == Part::Solution || owner.is_mask() => false,
            Part::Progress => !is_alike && (is_beside || self.extends(owner)),
            Part::Solution if is_alike && self.grid().is_some_and(|grid| !grid.is_complete()) => false,
            Part::Solution => !owner.has_solution() && (is_beside || self.extends(owner)),
            // A grid under another name that only adds digits is the same puzzle in play.
            _ if !self.is_complete() => {
                is_beside
                    && !is_alike
                    && self.extends(owner)
                    && !owner.extends(self)
                    && owner.grid().is_some_and(|grid| grid.values().iter().any(|&value| value != 0))
            }
            _ if owner.has_solution() || owner.is_complete() => false,
            Part::Unnamed if is_alike => is_beside && self.extends(owner),
            Part::Unnamed => is_beside || self.extends(owner),
            Part::Puzzle | Part::Mask(_) => is_beside && !is_alike,
        }
    }

    fn absorb(&mut self, companion: Self) {
        let (part, is_mask, is_complete) =
            (companion.place.part, companion.is_mask(), companion.is_complete());
        let agrees = companion.extends(self);
        let Ok(puzzle) = &mut self.body else { return };
        let mut grid = match companion.body {
            Ok(grid) if grid.givens.size() == puzzle.givens.size() => grid,
            Err((FlawKind::Faint, _)) => return,
            _ if part != Part::Solution => return,
            _ => return puzzle.note(Problem::WrongSolution, "the stored solution is damaged"),
        };
        // A grid that contradicts the givens gives nothing away, and may be another puzzle's answer.
        if let Some(site) = grid.extras().site.take().filter(|_| agrees)
            && let Some(own) = &mut puzzle.extras().site
        {
            own.companions.push(site);
        }
        let values = grid.givens.values();
        let entries = values
            .iter()
            .zip(puzzle.givens.values())
            .filter(|&(&value, &given)| value != 0 && given == 0)
            .count();
        if is_mask {
            apply_mask(puzzle, values, part == Part::Mask(true));
            self.place.part = Part::Puzzle;
        } else if part == Part::Progress || (part != Part::Solution && !is_complete) {
            if entries > 0 {
                puzzle.note(Problem::EntriesLeftOut, entries_left_out(entries));
            }
        } else if values.iter().any(|&value| value != 0) {
            puzzle.extras().stored_solution = Some(Grid::of_checked(puzzle.givens.rules().clone(), values));
        }
    }
}

fn apply_mask(puzzle: &mut Puzzle, mask: &[u8], one_is_given: bool) {
    let cells = || puzzle.givens.values().iter().zip(mask);
    // A mask that only repeats which cells are filled says nothing.
    if [0, 1].into_iter().any(|filled| cells().all(|(&value, &bit)| (value != 0) == (bit == filled))) {
        return;
    }
    // One that marks a blank as given is about something else.
    if cells().any(|(&value, &bit)| value == 0 && (bit == 1) == one_is_given) {
        return;
    }
    let givens: Vec<u8> =
        cells().map(|(&value, &bit)| if (bit == 1) == one_is_given { value } else { 0 }).collect();
    let givens = Grid::of_checked(puzzle.givens.rules().clone(), &givens);
    let whole = std::mem::replace(&mut puzzle.givens, givens);
    puzzle.note(
        Problem::Assumed,
        format!("the cells marked {} in the mask were taken as the givens", u8::from(one_is_given)),
    );
    if whole.is_complete() {
        puzzle.extras().stored_solution.get_or_insert(whole);
    }
}

/// Joins each companion from `start` on to its puzzle.
#[inline]
pub fn pair(finds: &mut Vec<Find>, start: usize) {
    let may_join = |pair: &[Find]| {
        pair[0].place.path != pair[1].place.path
            || pair[0].place.part != pair[1].place.part
            || (pair[1].place.part == Part::Unnamed && pair[1].is_complete())
    };
    if finds[start..].windows(2).any(may_join) {
        pair_neighbours(finds, start);
    }
}

fn pair_neighbours(finds: &mut Vec<Find>, start: usize) {
    for mut find in finds.split_off(start) {
        if let Some(owner) = answered_by(&find, &finds[start..]) {
            finds[start + owner].absorb(find);
            continue;
        }
        match finds[start..].last_mut() {
            Some(last) if find.belongs_to(last) => last.absorb(find),
            Some(last)
                if last.place.parent == find.place.parent
                    && (last.place.path != find.place.path || last.place.part == Part::Solution)
                    && last.belongs_to(&find) =>
            {
                std::mem::swap(last, &mut find);
                last.absorb(find);
            }
            _ => finds.push(find),
        }
    }
}

/// The latest puzzle that a complete grid solves, or else one that already has it as its solution.
fn answered_by(answer: &Find, earlier: &[Find]) -> Option<usize> {
    let is_named = answer.place.part == Part::Solution;
    (answer.is_complete() && (is_named || answer.place.part == Part::Unnamed)).then_some(())?;
    let near = || {
        earlier.iter().enumerate().rev().take(LOOK_BACK).filter(|(_, owner)| {
            owner.place.part != Part::Solution && (is_named || owner.place.parent == answer.place.parent)
        })
    };
    let is_open = |owner: &Find| !owner.has_solution() && !owner.is_complete() && answer.extends(owner);
    let has_it = |owner: &Find| {
        is_named && owner.body.as_ref().is_ok_and(|puzzle| puzzle.stored_solution() == answer.grid())
    };
    let is_next_to_open_one =
        earlier.last().is_some_and(|last| last.place.parent == answer.place.parent && !last.has_solution());
    near()
        .find(|(_, owner)| is_open(owner))
        .or_else(|| near().find(|(_, owner)| !is_next_to_open_one && has_it(owner)))
        .map(|(index, _)| index)
}

/// Pairs puzzles with as many solutions that follow them all, as at the back of a book.
pub fn pair_answer_section(finds: &mut Vec<Find>, start: usize) {
    let is_solution = |find: &Find| find.place.part == Part::Solution;
    let (puzzles, answers) = finds[start..].split_at((finds.len() - start) / 2);
    if puzzles.len() > 1
        && puzzles.len() == answers.len()
        && answers.iter().all(is_solution)
        && !puzzles.iter().any(is_solution)
    {
        let solutions = finds.split_off(start + puzzles.len());
        finds[start..].iter_mut().zip(solutions).for_each(|(find, solution)| find.absorb(solution));
    }
}
