//! Names places in a workbook by sheet and cell, which is all that its author sees.

use std::collections::VecDeque;

use crate::model::{Member, Position};

pub struct Sheet {
    pub member: Member,
    /// The offsets of the rows and cells that may still be asked about, in order.
    cells: VecDeque<(u64, Position)>,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { member: Member::Sheet(name.into()), cells: VecDeque::new() }
    }

    /// Rows count from 1 and columns from 0.
    pub fn add(&mut self, offset: u64, row: usize, column: usize) {
        self.cells
            .push_back((offset, Position { line: row as u64, column: (column as u64).saturating_add(1) }));
    }

    pub fn forget_before(&mut self, offset: u64) {
        self.cells.drain(..self.cells.partition_point(|&(start, _)| start < offset));
    }

    pub fn locate(&self, offset: u64) -> Position {
        let after = self.cells.partition_point(|&(start, _)| start <= offset);
        after.checked_sub(1).map_or(Position { line: 1, column: 1 }, |index| self.cells[index].1)
    }
}
