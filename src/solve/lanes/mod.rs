//! Classic 9x9 puzzles, one in each lane of a vector.
//!
//! All lanes take the same deductions at once ([`pass`]). Only a lane that is stuck, solved or
//! contradicted needs attention of its own, and a lane that finishes takes the next puzzle at once.
//! The first rounds of each puzzle, which need no guess, are made more cheaply by a [`sweep`].

mod boards;
mod guess;
mod pass;
mod supply;
mod sweep;

use super::simd::{Kernel, MOST_LANES, Vector};
use crate::model::CLASSIC_CELLS;
use boards::Boards;
use supply::Supply;

pub type Cells = [u8; CLASSIC_CELLS];

/// The hardest known puzzles take a few hundred guesses. A board that takes more than this hides a
/// contradiction that guessing cells is slow to find, and is left to the general solver.
const GUESS_LIMIT: u32 = 2000;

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
    guesses: u32,
    found: u8,
    solution: Cells,
}

impl<W: Work> Kernel for Search<'_, W> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { goal, work } = self;
        let wanted = if goal == Goal::Count { 2 } else { 1 };
        let (mut supply, mut boards) = (Supply::default(), Boards::<V>::default());
        // Entry d holds, in each lane, the branch that waits at depth d.
        let mut stack: Vec<Boards<V>> = Vec::new();
        let mut lanes =
            [Lane { number: 0, depth: 0, guesses: 0, found: 0, solution: [0; CLASSIC_CELLS] }; MOST_LANES];
        let (mut busy, mut idle) = (0u32, (1u32 << V::LANES) - 1);

        loop {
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
            let verdicts = pass::pass(&mut boards);

            for index in lanes_of(verdicts.stuck & busy) {
                let lane = &mut lanes[index];
                let choice = match goal {
                    Goal::Count => guess::most_telling(&boards, &verdicts.pairs, index),
                    Goal::Least => guess::first_in_order(&boards, index),
                };
                if lane.depth == stack.len() {
                    stack.push(Boards::default());
                }
                guess::branch(&mut boards, &mut stack[lane.depth], index, choice);
                lane.depth += 1;
                lane.guesses += 1;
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
                    boards.copy_lane(&stack[lane.depth], index);
                }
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
