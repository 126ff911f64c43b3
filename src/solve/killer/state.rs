//! The candidates of all cells, and what has changed since the rules last looked.

use super::problem::{Digits, is_single};

pub struct Contradiction;

pub type Deduced = Result<(), Contradiction>;

pub struct State {
    pub cells: Vec<Digits>,
    /// The cells that have one candidate left, which their peers may still have.
    solved: Vec<usize>,
    /// A bit for each rule that must look again.
    waiting: Vec<u64>,
    /// For each cell, the rules that must look again when it changes, as a bit set as long as `waiting`.
    watchers: Vec<u64>,
}

impl State {
    /// `rules` gives the cells of each.
    pub fn new<'a>(cells: Vec<Digits>, rules: impl ExactSizeIterator<Item = &'a [usize]>) -> Self {
        let words = rules.len().div_ceil(64);
        let (mut waiting, mut watchers) = (vec![0; words], vec![0; words * cells.len()]);
        for (number, members) in rules.enumerate() {
            waiting[number / 64] |= 1 << (number % 64);
            members.iter().for_each(|&cell| watchers[cell * words + number / 64] |= 1 << (number % 64));
        }
        let solved = (0..cells.len()).filter(|&cell| cells[cell].is_power_of_two()).collect();
        Self { cells, solved, waiting, watchers }
    }

    /// Goes back to candidates to which no rule had anything to add.
    pub fn restore(&mut self, cells: &[Digits]) {
        self.cells.copy_from_slice(cells);
        self.solved.clear();
        self.waiting.fill(0);
    }

    /// Each cell's highest candidate, and 0 for a hole.
    pub fn values(&self) -> Vec<u8> {
        self.cells.iter().map(|digits| (Digits::BITS - digits.leading_zeros()) as u8).collect()
    }

    /// Keeps only some of a cell's candidates.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, digits: Digits) -> Deduced {
        let kept = self.cells[cell] & digits;
        if kept == self.cells[cell] {
            return Ok(());
        } else if kept == 0 {
            return Err(Contradiction);
        } else if is_single(kept) {
            self.solved.push(cell);
        }
        self.cells[cell] = kept;
        let watchers = &self.watchers[cell * self.waiting.len()..];
        self.waiting.iter_mut().zip(watchers).for_each(|(waiting, rules)| *waiting |= rules);
        Ok(())
    }

    #[inline]
    pub fn next_solved(&mut self) -> Option<usize> {
        self.solved.pop()
    }

    #[inline]
    pub fn next_rule(&mut self) -> Option<usize> {
        let (word, waiting) = self.waiting.iter_mut().enumerate().find(|(_, waiting)| **waiting != 0)?;
        let bit = waiting.trailing_zeros() as usize;
        *waiting &= *waiting - 1;
        Some(64 * word + bit)
    }
}
