//! Rows that arrive one by one, and may be those of any number of grids.

use super::{Block, Row, dense, has_gaps, overlapping, sparse, usual_width};
use crate::model::Rules;
use crate::read::grid::Boards;
use crate::read::infer::{Candidate, Shape};

/// A run that has more rows, or spans more bytes, is taken in portions.
const LONGEST_RUN: usize = 2000;
const WIDEST_RUN: u64 = 4 << 20;
/// A grid that starts this near the end of a portion may not be whole yet.
const UNSETTLED_ROWS: usize = 2 * (Rules::MAX_SIZE + 2);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// Every cell is spelled out, as in text and HTML.
    #[default]
    Dense,
    /// Blank cells at the edges may be left out, as in a spreadsheet.
    Sparse,
    /// The same, where a grid's place is its first cell and not its first row.
    Workbook,
}

#[derive(Default)]
pub struct Run {
    pub rows: Vec<Row>,
    pub style: Style,
}

impl Run {
    pub fn offset(&self) -> Option<u64> {
        self.rows.first().map(|row| row.offset)
    }

    pub fn is_long(&self) -> bool {
        let span =
            self.rows.last().zip(self.offset()).map_or(0, |(last, start)| last.offset.saturating_sub(start));
        self.rows.len() > LONGEST_RUN || span > WIDEST_RUN
    }

    /// Takes out the grids. Unless the run `is_over`, the last rows stay.
    pub fn take(&mut self, is_over: bool, shape: Shape, boards: &Boards) -> Vec<Candidate> {
        let count = if is_over || self.rows.len() <= 2 * UNSETTLED_ROWS {
            self.rows.len()
        } else {
            self.settled_rows()
        };
        let rows = &self.rows[..count];
        let is_dense = self.style == Style::Dense;
        let blocks = overlapping(rows, boards, !is_dense)
            .unwrap_or_else(|| if is_dense { dense(rows) } else { sparse(rows) });
        let candidate = |Block { row, column, reading }| {
            let cell = rows[row].offsets.get(column).filter(|_| self.style == Style::Workbook);
            Candidate::new(reading, shape, cell.copied().unwrap_or(rows[row].offset))
        };
        let grids = blocks.into_iter().map(candidate).collect();
        self.rows.drain(..count);
        grids
    }

    /// How many rows come before a grid near the end.
    fn settled_rows(&self) -> usize {
        let (latest, width) = (self.rows.len() - UNSETTLED_ROWS, usual_width(&self.rows).max(1));
        // One grid on top of another leaves only counting to tell where each starts.
        let is_gap = |row: &Row| row.is_heading() || row.symbols.len().abs_diff(width) > 2;
        let stack = self.rows.iter().rposition(is_gap).map_or(0, |gap| gap + 1);
        if self.style == Style::Dense
            && stack + UNSETTLED_ROWS <= latest
            && !has_gaps(&self.rows[stack..], width)
        {
            return latest - (latest - stack) % width;
        }
        let mut starts = sparse(&self.rows).into_iter().map(|block| block.row);
        starts.rfind(|row| (latest.saturating_sub(UNSETTLED_ROWS)..=latest).contains(row)).unwrap_or(latest)
    }
}
