//! Finds the grids in rows of cells, past the headings, labels and margins that people add.
//! Tables and text grids share it.

mod overlap;
mod run;
mod sparse;

use std::ops::Range;

pub use overlap::overlapping;
pub use run::{Run, Style};
use sparse::sparse;

use crate::model::{CellSource, Rules};
use crate::read::grid::{Draft, Flaw, Mark, Reading, Symbol, keep_givens};

/// The empty rows between two grids.
const MOST_ROWS_BETWEEN: usize = 3;

#[derive(Clone, Default)]
pub struct Row {
    pub offset: u64,
    pub symbols: Vec<Symbol>,
    /// The offset of each cell.
    pub offsets: Vec<u64>,
    /// The mark on each cell, as far as any has one.
    pub marks: Vec<Option<Mark>>,
    /// Only where a grid is to say where it is written: where the row ends, and where each cell is.
    pub end: Option<u64>,
    pub sources: Vec<CellSource>,
}

impl Row {
    /// Adds some copies of a cell.
    #[inline]
    pub fn add(&mut self, symbol: Symbol, mark: Option<Mark>, offset: u64, copies: usize) {
        if mark.is_some() {
            self.marks.resize(self.symbols.len(), None);
            self.marks.extend(std::iter::repeat_n(mark, copies));
        }
        self.symbols.extend(std::iter::repeat_n(symbol, copies));
        self.offsets.extend(std::iter::repeat_n(offset, copies));
    }

    /// Says where the cells are, given the source for each offset.
    pub fn locate(&mut self, end: u64, cell_source: impl Fn(u64) -> CellSource) {
        self.end = Some(end);
        self.sources.extend(self.offsets[self.sources.len()..].iter().map(|&offset| cell_source(offset)));
    }

    fn get(&self, column: usize) -> Symbol {
        self.symbols.get(column).copied().unwrap_or(Symbol::Empty)
    }

    fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.symbols.len()).filter(|&column| self.symbols[column] != Symbol::Empty)
    }

    fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    fn is_ruler(&self) -> bool {
        is_ruler(self.symbols.iter().copied())
    }

    /// Whether it holds words and nothing that could be a cell.
    fn is_heading(&self) -> bool {
        let words = self.symbols.iter().filter(|&&symbol| symbol == Symbol::Text).count();
        words > 0 && 2 * words >= self.filled().count()
    }
}

/// A grid, and the row and column where it starts.
pub struct Block {
    pub row: usize,
    pub column: usize,
    pub reading: Reading,
}

/// Whether cells count up from 0, 1 or `A`, as headings do.
fn is_ruler(symbols: impl Iterator<Item = Symbol>) -> bool {
    let symbols: Vec<Symbol> =
        symbols.skip_while(|&symbol| matches!(symbol, Symbol::Empty | Symbol::Text)).collect();
    let symbols =
        &symbols[..symbols.iter().rposition(|&symbol| symbol != Symbol::Empty).map_or(0, |last| last + 1)];
    let follows = |pair: &[Symbol]| match (pair[0], pair[1]) {
        (Symbol::Number(a), Symbol::Number(b)) => a.checked_add(1) == Some(b),
        // Some skip I, which looks like 1.
        (Symbol::Letter(a), Symbol::Letter(b)) => b == a + 1 || (a, b) == (7, 9),
        _ => false,
    };
    symbols.len() >= Rules::MIN_SIZE
        && matches!(symbols[0], Symbol::Number(0 | 1) | Symbol::Letter(0))
        && symbols.windows(2).all(follows)
}

/// The grids in rows that spell out every cell, as text grids and HTML tables do.
pub fn dense(rows: &[Row]) -> Vec<Block> {
    let width = usual_width(rows);
    let Range { start: top, end: bottom } = without_titles(rows, width);
    let body = &rows[top..bottom];
    if body.is_empty() || width == 0 {
        return Vec::new();
    }
    // Nine cells are a whole row, even if they happen to count up or end in a blank.
    let has_labels = width != 9 && has_row_labels(body) && (body.len() != width || body[0].is_ruler());
    let left = usize::from(has_labels);
    let has_trailing_separator =
        width != 9 && body.len() != width && body.iter().all(|row| row.get(width - 1) == Symbol::Empty);
    let size = width.saturating_sub(left + usize::from(has_trailing_separator)).max(1);
    let has_ruler = body.len() == size + 1 && (body[0].is_ruler() || body[0].symbols.len() != width);
    let is_padded = body.iter().any(Row::is_heading) || has_margin(body, size) || has_gaps(body, size);

    if body.len() == 9 && width == 18 && body.iter().all(|row| row.symbols.len() == width) {
        // Two grids side by side, such as a puzzle and its answer.
        [0, 9].into_iter().map(|column| Block { row: top, column, reading: cut(body, column, 9) }).collect()
    } else if has_ruler {
        exact(rows, top + 1, left, size).into_iter().collect()
    } else if body.len().is_multiple_of(size) && !is_padded {
        (top..bottom).step_by(size).filter_map(|row| exact(rows, row, left, size)).collect()
    } else if body.len() > 9 && width >= 9 && (is_padded || body.iter().any(Row::is_empty)) {
        sparse(rows)
    } else {
        misshapen(body, size, top, 0).into_iter().collect()
    }
}

/// The rows left after those at either end that are unlike the others.
fn without_titles(rows: &[Row], width: usize) -> Range<usize> {
    let mut body = 0..rows.len();
    let is_title = |row: &Row, count: usize| {
        let (length, is_one_over) = (row.symbols.len(), width > 0 && count > width && count % width == 1);
        row.is_heading()
            || (count != width && length.abs_diff(width) > 2)
            || (is_one_over && length + 1 < width)
    };
    while !body.is_empty() && is_title(&rows[body.start], body.len()) {
        body.start += 1;
    }
    while !body.is_empty() && is_title(&rows[body.end - 1], body.len()) {
        body.end -= 1;
    }
    body
}

/// Whether rows wider than 9 hold nothing that a 9x9 grid with empty margins would not.
fn has_margin(rows: &[Row], width: usize) -> bool {
    let used = (0..width).filter(|&column| rows.iter().any(|row| row.get(column) != Symbol::Empty)).count();
    width > 9
        && used <= 9
        && rows.iter().flat_map(|row| &row.symbols).all(|symbol| symbol.fits(9) || *symbol == Symbol::Text)
}

/// Whether an empty row follows each of several grids, rather than being part of one here and there.
fn has_gaps(rows: &[Row], size: usize) -> bool {
    let is_stride = |stride: usize| rows.iter().skip(size).step_by(stride).all(Row::is_empty);
    rows.len() > 3 * size && (size + 1..=size + MOST_ROWS_BETWEEN).any(is_stride)
}

fn has_row_labels(rows: &[Row]) -> bool {
    let first_cells = || rows.iter().skip(1).map(|row| row.get(0));
    is_ruler(rows.iter().map(|row| row.get(0)))
        || is_ruler(first_cells())
        || (rows.len() > 1 && first_cells().all(|symbol| symbol == Symbol::Text))
}

fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> =
        rows.iter().filter(|row| !row.is_heading()).map(|row| row.symbols.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The grid in exactly these rows, if they look like one.
fn exact(rows: &[Row], row: usize, column: usize, size: usize) -> Option<Block> {
    let rows = rows.get(row..row + size).filter(|_| (Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size))?;
    let length = |row: &Row| row.symbols.len().saturating_sub(column);
    let is_ragged =
        |row: &&Row| length(row) < size || row.filled().next_back().is_some_and(|last| last >= column + size);
    let mut reading = cut(rows, column, size);
    if let Some(ragged) = rows.iter().find(is_ragged) {
        let cause = format!("this row has {} cells, not {size}", length(ragged));
        reading = Err(Flaw::in_cells(cause, &square(rows, column, size), size).at(ragged.offset));
    }
    Some(Block { row, column, reading })
}

fn square(rows: &[Row], column: usize, size: usize) -> Vec<Symbol> {
    let mut symbols = Vec::with_capacity(size * size);
    for number in 0..size {
        symbols.extend(rows.get(number).iter().flat_map(|row| row.symbols.iter().skip(column).take(size)));
        symbols.resize((number + 1) * size, Symbol::Empty);
    }
    symbols
}

/// The grid that starts in the first row and in some column.
fn cut(rows: &[Row], column: usize, size: usize) -> Reading {
    let mut symbols = square(rows, column, size);
    if rows.iter().any(|row| !row.marks.is_empty()) {
        let mark = |index: usize| *rows.get(index / size)?.marks.get(column + index % size)?;
        keep_givens(symbols.iter_mut().zip((0..).map(mark)));
    }
    let offset_of = |index: usize| rows.get(index / size)?.offsets.get(column + index % size).copied();
    let cell_source = |index: usize| rows.get(index / size)?.sources.get(column + index % size).copied();
    let sources = (0..size * size).map(|index| cell_source(index).unwrap_or_default());
    located(Draft::from_symbols(&symbols, offset_of), &rows[..size.min(rows.len())], sources)
}

/// Says where the grid of some rows is written, if they know.
pub fn located(mut reading: Reading, rows: &[Row], sources: impl IntoIterator<Item = CellSource>) -> Reading {
    if let (Ok(draft), Some(end)) = (&mut reading, rows.last().and_then(|last| last.end)) {
        draft.locate(sources).range.span = rows[0].offset..end;
    }
    reading
}

pub fn symbols_of(rows: &[Row]) -> Vec<Symbol> {
    rows.iter().flat_map(|row| row.symbols.iter().copied()).collect()
}

/// The flawed grid of rows that are as wide or as many as those of a common grid, but not both.
fn misshapen(rows: &[Row], width: usize, row: usize, column: usize) -> Option<Block> {
    let size = [9, 16, 25, 12, 6]
        .into_iter()
        .find(|&size| width == size || (rows.len() == size && width.abs_diff(size) <= 1))?;
    let cause = format!("it has {} rows of {width} cells, not {size} of {size}", rows.len());
    let flaw = (rows.len() > 1).then(|| Flaw::in_cells(cause, &symbols_of(rows), size))?;
    Some(Block { row, column, reading: Err(flaw) })
}
