//! Classic 9x9 puzzles, one in each lane of a vector.
//!
//! All lanes take the same deductions at once ([`pass`]), and those that are stuck [`guess`] at once.
//! Only the stack of branches is kept lane by lane. A lane that finishes takes the next puzzle without waiting.
//! The first rounds of each puzzle, which need no guess, are made more cheaply by a [`sweep`].

mod boards;
mod count;
mod guess;
mod layout;
mod pass;
mod supply;
mod sweep;

use super::simd::{Kernel, MOST_LANES, Vector};
use crate::model::CLASSIC_CELLS;
use boards::{Board, Boards};
use supply::Supply;

pub type Cells = [u8; CLASSIC_CELLS];

/// The hardest known puzzles take a few hundred guesses. A board that takes more than this hides a
/// contradiction that guessing cells is slow to find, and is left to the general solver.
const GUESS_LIMIT: usize = 2000;

/// A board that takes this many guesses without a contradiction often has many solutions, and then most
/// guesses succeed. Until it meets a contradiction, its lane guesses without waiting to be stuck.
const EAGER_AFTER: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Any solution, and whether there is a second.
    Count,
    /// The first solution in the stylesheet's order.
    Least,
}

/// How a puzzle's search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// This many solutions were found: no more than the goal needs.
    Found(u8),
    GaveUp,
}

/// The puzzles of a search, and where its results go. Puzzles finish in any order.
pub trait Work {
    /// The next puzzle, with a number that identifies it.
    fn next(&mut self) -> Option<(usize, &Cells)>;
    /// `solution` is the first one found, and meaningless if there was none.
    fn finish(&mut self, number: usize, ending: Ending, solution: &Cells);
}

pub struct Search<'w, W> {
    pub goal: Goal,
    pub work: &'w mut W,
}

#[derive(Clone, Copy)]
struct Lane {
    number: usize,
    /// How many branches wait on the stack.
    depth: usize,
    guesses: usize,
    found: u8,
    solution: Cells,
}

impl<W: Work> Kernel for Search<'_, W> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { goal, work } = self;
        let wanted = if goal == Goal::Count { 2 } else { 1 };
        let mut supply = Supply::<V>::new();
        let (mut boards, mut scratch) = (Boards::<V>::EMPTY, Boards::<V>::EMPTY);
        // Entry d holds, for each lane, the branch that waits at depth d.
        let mut stack: Vec<[Board; MOST_LANES]> = Vec::new();
        let mut lanes =
            [Lane { number: 0, depth: 0, guesses: 0, found: 0, solution: [0; CLASSIC_CELLS] }; MOST_LANES];
        // Each of these has a bit for each lane. An eager lane guesses after every pass.
        let (mut busy, mut idle, mut eager) = (0u32, (1u32 << V::LANES) - 1, 0u32);
        let mut is_waiting = false;

        loop {
            eager &= !idle;
            for index in lanes_of(std::mem::take(&mut idle)) {
                busy &= !(1 << index);
                if let Some(number) = supply.start_next(work, &mut boards, index) {
                    let lane = &mut lanes[index];
                    (lane.number, lane.depth, lane.guesses, lane.found) = (number, 0, 0, 0);
                    busy |= 1 << index;
                }
            }
            if busy == 0 {
                return;
            }
            let verdicts = pass::pass(&mut boards, &mut scratch);
            eager &= !verdicts.contradicted;

            // A guess costs as much for one lane as for all, so a lone lane waits a pass for another.
            let stuck = verdicts.open & (verdicts.stalled | eager) & busy;
            is_waiting = stuck.is_power_of_two() && !is_waiting;
            let guessing = if is_waiting { 0 } else { stuck };
            if guessing != 0 {
                let counts = count::count_candidates(&boards);
                let cells = match goal {
                    Goal::Count => guess::most_telling(&boards, &counts),
                    Goal::Least => guess::first_in_order(&boards),
                };
                guess::branch(&mut boards, &mut scratch, cells, &counts, guessing);
            }
            for index in lanes_of((verdicts.solved | verdicts.contradicted) & busy) {
                let lane = &mut lanes[index];
                if verdicts.solved >> index & 1 == 1 {
                    if lane.found == 0 {
                        lane.solution = boards.solutions().get(index);
                    }
                    lane.found += 1;
                }
                let finished = lane.depth == 0 || lane.found == wanted;
                if finished || lane.guesses > GUESS_LIMIT {
                    let ending = if finished { Ending::Found(lane.found) } else { Ending::GaveUp };
                    work.finish(lane.number, ending, &lane.solution);
                    idle |= 1 << index;
                } else {
                    lane.depth -= 1;
                    boards.restore(index, &stack[lane.depth][index]);
                }
            }
            // Saving comes last: the next pass waits for the boards restored above, but not for the stack.
            for index in lanes_of(guessing) {
                let lane = &mut lanes[index];
                if lane.depth == stack.len() {
                    stack.push(Default::default());
                }
                scratch.save(index, &mut stack[lane.depth][index]);
                lane.depth += 1;
                lane.guesses += 1;
                eager |= u32::from(lane.guesses == EAGER_AFTER && lane.depth == EAGER_AFTER) << index;
            }
        }
    }
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % MOST_LANES)?;
        mask &= mask - 1;
        Some(lane)
    })
}
