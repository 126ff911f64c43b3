//! Hands the lanes their puzzles, after a [`sweep`] has taken each as far as it cheaply can.

use super::boards::{Board, Boards, Planes};
use super::layout::CELLS;
use super::sweep::{BOARDS, sweep};
use super::{Ending, Work, lanes_of};
use crate::model::CLASSIC_CELLS;
use crate::solve::simd::{MOST_LANES, Vector};

/// For fewer puzzles in each lane, transposing them would cost more than it saves.
const FEWEST_SWEPT: usize = 12;

/// Puzzle i is in lane `i % LANES` of entry `i / LANES` of the givens and the boards.
pub struct Supply<V> {
    numbers: Vec<usize>,
    givens: Vec<Planes<V>>,
    boards: Vec<Boards<V>>,
    /// The puzzles that need a lane, as indices of `numbers`.
    waiting: Vec<usize>,
}

impl<V: Vector> Supply<V> {
    pub const fn new() -> Self {
        Self { numbers: Vec::new(), givens: Vec::new(), boards: Vec::new(), waiting: Vec::new() }
    }

    /// Starts the next puzzle in a lane, and returns its number.
    #[inline(always)]
    pub fn start_next(&mut self, work: &mut impl Work, boards: &mut Boards<V>, lane: usize) -> Option<usize> {
        while self.waiting.is_empty() {
            self.take_givens(work)?;
            let solved = self.start_boards()?;
            self.finish_or_queue(work, solved);
        }
        let (place, mut board) = (self.waiting.pop()?, Board::default());
        self.boards[place / V::LANES].save(place % V::LANES, &mut board);
        boards.restore(lane, &board);
        Some(self.numbers[place])
    }

    /// Takes as many puzzles as a sweep has room for. `None` if no puzzle is left.
    #[inline(always)]
    fn take_givens(&mut self, work: &mut impl Work) -> Option<()> {
        self.numbers.clear();
        self.givens.clear();
        for place in 0..BOARDS * V::LANES {
            let Some((number, givens)) = work.next() else { break };
            if place.is_multiple_of(V::LANES) {
                self.givens.push(Planes::BLANK);
            }
            self.givens[place / V::LANES].set(place % V::LANES, givens);
            self.numbers.push(number);
        }
        (!self.numbers.is_empty()).then_some(())
    }

    /// Turns the givens into boards. Returns the puzzles that are solved already, as a [`sweep`] does.
    #[inline(always)]
    fn start_boards(&mut self) -> Option<V> {
        for givens in &mut self.givens {
            givens.insert_guards();
        }
        if self.numbers.len() >= FEWEST_SWEPT * V::LANES {
            self.givens.resize(BOARDS, Planes::BLANK);
            self.boards.resize(BOARDS, Boards::EMPTY);
            return Some(sweep(self.givens.first_chunk_mut()?, self.boards.first_chunk_mut()?));
        }
        self.boards.resize(self.givens.len(), Boards::EMPTY);
        for (boards, givens) in self.boards.iter_mut().zip(&self.givens) {
            boards.start(givens, V::splat(CELLS));
        }
        Some(V::ZERO)
    }

    /// Reports the solved puzzles, and leaves the others waiting for a lane.
    #[inline(always)]
    fn finish_or_queue(&mut self, work: &mut impl Work, solved: V) {
        let mut solutions = [[0; CLASSIC_CELLS]; MOST_LANES];
        for (board, numbers) in self.numbers.chunks(V::LANES).enumerate() {
            let in_use = (1 << numbers.len()) - 1;
            let unsolved = (solved & V::splat(1 << board)).zero_lanes();
            let planes = self.boards[board].solutions();
            // All solutions are written before any is read, since a load that spans fresh stores is slow.
            for lane in lanes_of(in_use & !unsolved) {
                solutions[lane] = planes.get(lane);
            }
            for lane in lanes_of(in_use & !unsolved) {
                work.finish(numbers[lane], Ending::Found(1), &solutions[lane]);
            }
            self.waiting.extend(lanes_of(in_use & unsolved).map(|lane| board * V::LANES + lane));
        }
    }
}
