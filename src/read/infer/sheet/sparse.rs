//! Grids in a spreadsheet, whose blank cells at the edges cannot be told from the margin.

use std::ops::Range;

use super::{Block, Row, cut, is_ruler, misshapen};
use crate::model::Rules;
use crate::read::grid::Symbol;

/// The widths of common grids with a column of row labels.
const LABELLED_WIDTHS: [usize; 6] = [5, 7, 10, 13, 17, 26];

/// The grids, from the top down and then from the left.
pub fn sparse(rows: &[Row]) -> Vec<Block> {
    let mut blocks = Vec::new();
    // The first row that the next grid can start in.
    let mut min_row = 0;
    while let Some(top) = (min_row..rows.len()).find(|&row| !rows[row].is_empty()) {
        min_row = if rows[top].is_heading() {
            top + 1
        } else {
            Patch::at(rows, top, min_row).read(&mut blocks).max(top + 1)
        };
    }
    blocks
}

/// Filled cells that start in one row, without the labels above and beside them.
struct Patch<'a> {
    rows: &'a [Row],
    top: usize,
    columns: Range<usize>,
    /// The first row and column that the grid could take up, if it has blank edges.
    min_row: usize,
    min_column: usize,
}

impl<'a> Patch<'a> {
    fn at(rows: &'a [Row], top: usize, min_row: usize) -> Self {
        let mut patch = Self { rows, top, columns: 0..0, min_row, min_column: 0 };
        let numbered = |row: &'a Row| row.filled().filter(|&column| row.get(column) != Symbol::Text);
        let filled = || patch.reach(top, 9).iter().flat_map(numbered);
        let columns = filled().min().unwrap_or(0)..filled().max().map_or(0, |last| last + 1);
        let run = patch.run();

        let labels = |top: usize| patch.reach(top, run).iter().map(|row| row.get(columns.start));
        let has_row_labels =
            LABELLED_WIDTHS.contains(&columns.len()) && (is_ruler(labels(top)) || is_ruler(labels(top + 1)));
        patch.columns = columns.start + usize::from(has_row_labels)..columns.end;
        if has_row_labels {
            patch.min_column = patch.columns.start;
        }
        // 1 to 9 may be the grid's own first row, unless there is a row too many or a corner beside it.
        let first_row = &rows[top];
        let is_no_row_of_digits = run > patch.columns.len()
            || first_row.get(patch.columns.start) != Symbol::Number(1)
            || (has_row_labels && first_row.get(columns.start).number().is_none());
        if is_no_row_of_digits && first_row.is_ruler() {
            (patch.top, patch.min_row) = (top + 1, top + 1);
        }
        patch
    }

    /// Up to `height` rows, as far as the next heading.
    fn reach(&self, top: usize, height: usize) -> &'a [Row] {
        let rows = self.rows.get(top..self.rows.len().min(top + height)).unwrap_or_default();
        &rows[..rows.iter().position(Row::is_heading).unwrap_or(rows.len())]
    }

    /// The number of rows up to the first empty one or heading.
    fn run(&self) -> usize {
        self.rows[self.top..].iter().take_while(|row| !row.is_empty() && !row.is_heading()).count()
    }

    fn largest_digit(&self) -> usize {
        let symbols = self.reach(self.top, 9).iter().flat_map(|row| row.symbols.iter().skip(self.min_column));
        symbols.filter_map(|symbol| symbol.number()).max().map_or(0, usize::from)
    }

    /// The columns of each grid, if several 9x9 stand side by side with gaps between them.
    fn neighbours(&self) -> Option<Vec<Range<usize>>> {
        let is_used =
            |column: &usize| self.reach(self.top, 9).iter().any(|row| row.get(*column).number().is_some());
        let (mut found, mut rest) = (Vec::new(), self.columns.clone());
        while let Some(start) = rest.clone().find(is_used) {
            let end = (start..start + 9).rfind(is_used)? + 1;
            (!is_used(&(start + 9))).then(|| found.push(start..end))?;
            rest.start = start + 9;
        }
        Some(found)
    }

    /// Adds its grids, and returns the row after them.
    fn read(self, blocks: &mut Vec<Block>) -> usize {
        let (run, largest) = (self.run(), self.largest_digit());
        let (size, grids) = match self.columns.len() {
            ..=4 if largest <= 4 && run <= 5 => (4, Some(vec![self.columns.clone()])),
            ..=6 if largest <= 6 && run <= 7 => (6, Some(vec![self.columns.clone()])),
            _ if largest <= 9 => (9, self.neighbours()),
            width => (width.max(9), (width <= Rules::MAX_SIZE).then(|| vec![self.columns.clone()])),
        };
        let Some(grids) = grids.filter(|_| run <= size || run.is_multiple_of(size)) else {
            let rows = &self.rows[self.top..self.top + run];
            blocks.extend(misshapen(rows, self.columns.len(), self.top, self.columns.start));
            return self.top + run;
        };

        let body = self.reach(self.top, size);
        let height = body.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        // As high and as far left as the cells allow, which is where a sheet's first cell is.
        let row = (self.top + height).saturating_sub(size).max(self.min_row);
        let mut min_column = self.min_column;
        for columns in grids {
            let column = columns.end.saturating_sub(size).max(min_column);
            min_column = column + size;
            let mut reading = cut(self.reach(row, size), column, size);
            if let Ok(draft) = &mut reading
                && (row < self.top || column < columns.start)
            {
                let (row, column) = (row + 1, column + 1);
                draft.assume(format!("the grid has blank edges; it is taken to start in row {row}, column {column} of the table"));
            }
            // A few stray numbers are not a grid.
            if reading.as_ref().map_or(2 * height > size, |draft| draft.given_count() > size || size == 4) {
                blocks.push(Block { row, column, reading });
            }
        }
        (row + size).min(self.top + body.len())
    }
}
