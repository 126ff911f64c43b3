use std::fmt;

use super::Digit;

/// A place in a grid. Rows and columns count from 1 at the top left; it prints as `r2c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 1.
    pub row: usize,
    /// The column, from 1.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell at a row-major index, counted from 0.
    pub(crate) const fn at(index: usize, size: usize) -> Self {
        Self::new(index / size + 1, index % size + 1)
    }

    /// The row-major index, if a grid of this size has the cell.
    pub(crate) fn index(self, size: usize) -> Option<usize> {
        let inside = (1..=size).contains(&self.row) && (1..=size).contains(&self.column);
        inside.then(|| (self.row - 1) * size + self.column - 1)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

/// Two cells that hold the same digit and may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The earlier cell in reading order.
    pub first: Cell,
    /// The later cell.
    pub second: Cell,
    /// The digit in both.
    pub digit: Digit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {} both hold {}", self.first, self.second, self.digit)
    }
}
