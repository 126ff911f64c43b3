//! Hands the lanes their puzzles, after a [`sweep`] has taken each as far as it cheaply can.

use super::boards::{Boards, Planes};
use super::sweep::{BOARDS, sweep};
use super::{Ending, Work};
use crate::solve::simd::{MOST_LANES, Vector};

/// For fewer puzzles, transposing them would cost more than it saves.
const FEWEST_SWEPT: usize = 100;

#[derive(Default)]
pub struct Supply<V> {
    boards: Vec<Boards<V>>,
    /// The unsolved puzzles on those boards, each as its number and its place there.
    waiting: Vec<(usize, usize)>,
}

impl<V: Vector> Supply<V> {
    /// Starts the next puzzle in a lane, and returns its number.
    #[inline(always)]
    pub fn start_next(&mut self, work: &mut impl Work, boards: &mut Boards<V>, lane: usize) -> Option<usize> {
        while self.waiting.is_empty() {
            self.refill(work)?;
        }
        let (number, place) = self.waiting.pop()?;
        boards.move_lane(&self.boards[place / V::LANES], place % V::LANES, lane);
        Some(number)
    }

    /// `None` if no puzzle is left.
    #[inline(always)]
    fn refill(&mut self, work: &mut impl Work) -> Option<()> {
        let (mut numbers, mut count) = ([0; BOARDS * MOST_LANES], 0);
        self.boards.clear();
        while self.boards.len() < BOARDS && count == self.boards.len() * V::LANES {
            let mut planes = Planes::default();
            for lane in 0..V::LANES {
                let Some((number, givens)) = work.next() else { break };
                planes.set(lane, givens);
                (numbers[count], count) = (number, count + 1);
            }
            self.boards.push(Boards::of(&planes));
        }
        let mut solved = V::splat(0);
        if count >= FEWEST_SWEPT {
            self.boards.resize(BOARDS, Boards::default());
            solved = sweep(self.boards.first_chunk_mut()?);
        }
        for (board, numbers) in numbers[..count].chunks(V::LANES).enumerate() {
            let solutions = self.boards[board].solutions();
            for (lane, &number) in numbers.iter().enumerate() {
                if solved.words()[lane] >> board & 1 == 1 {
                    work.finish(number, Ending::Found(1), &solutions.get(lane));
                } else {
                    self.waiting.push((number, board * V::LANES + lane));
                }
            }
        }
        (count > 0).then_some(())
    }
}
