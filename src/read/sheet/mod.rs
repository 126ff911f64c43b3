//! Finds the grids in rows of cells, past the headings, labels and margins that people add.
//! Tables and text grids share it.

mod sparse;

use std::ops::Range;

pub use sparse::sparse;

use crate::model::Rules;
use crate::read::grid::draft::{Draft, Flaw, FlawKind, Reading};
use crate::read::grid::symbols::{Symbol, could_start_a_puzzle, mostly_fit};

#[derive(Clone, Default)]
pub struct Row {
    pub offset: u64,
    pub symbols: Vec<Symbol>,
    /// The offset of each cell.
    pub offsets: Vec<u64>,
}

impl Row {
    fn get(&self, column: usize) -> Symbol {
        self.symbols.get(column).copied().unwrap_or(Symbol::Empty)
    }

    fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.symbols.len()).filter(|&column| self.symbols[column] != Symbol::Empty)
    }

    fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether it holds words and nothing that could be a cell.
    fn is_heading(&self) -> bool {
        let words = self.symbols.iter().filter(|&&symbol| symbol == Symbol::Text).count();
        words > 0 && 2 * words >= self.filled().count()
    }
}

/// A grid, and the row where it starts.
pub struct Block {
    pub row: usize,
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
    let left = usize::from(
        width != 9
            && has_row_labels(body)
            && (body.len() != width || is_ruler(body[0].symbols.iter().copied())),
    );
    let has_trailing_separator =
        width != 9 && body.len() != width && body.iter().all(|row| row.get(width - 1) == Symbol::Empty);
    let size = width.saturating_sub(left + usize::from(has_trailing_separator)).max(1);
    let has_ruler = body.len() == size + 1
        && (is_ruler(body[0].symbols.iter().copied()) || body[0].symbols.len() != width);
    let is_padded = body.iter().any(Row::is_heading) || has_margin(body, size);

    if body.len() == 9 && width == 18 && body.iter().all(|row| row.symbols.len() == width) {
        // Two grids side by side, such as a puzzle and its answer.
        [0, 9].into_iter().filter_map(|column| Some(Block { row: top, ..cut(body, column, 9)? })).collect()
    } else if has_ruler {
        exact(rows, top + 1, left, size).into_iter().collect()
    } else if body.len().is_multiple_of(size) && !is_padded {
        (top..bottom).step_by(size).filter_map(|row| exact(rows, row, left, size)).collect()
    } else if body.len() > 9 && width >= 9 && (is_padded || body.iter().any(Row::is_empty)) {
        sparse(rows)
    } else {
        misshapen(body, size).map(|flaw| Block { row: top, reading: Err(flaw) }).into_iter().collect()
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
    let mut block = cut(rows, column, size)?;
    if let Some(ragged) = rows.iter().find(is_ragged) {
        let cause = format!("this row has {} cells, not {size}", length(ragged));
        block.reading = Err(graded(Flaw::near_miss(cause, Some(ragged.offset)), size));
    }
    Some(Block { row, ..block })
}

fn cut(rows: &[Row], column: usize, size: usize) -> Option<Block> {
    let mut symbols = Vec::with_capacity(size * size);
    for number in 0..size {
        symbols.extend(rows.get(number).iter().flat_map(|row| row.symbols.iter().skip(column).take(size)));
        symbols.resize((number + 1) * size, Symbol::Empty);
    }
    let offset_of = |index: usize| rows.get(index / size)?.offsets.get(column + index % size).copied();
    mostly_fit(&symbols, size).then(|| Block {
        row: 0,
        reading: Draft::from_symbols(&symbols, size, offset_of).map_err(|flaw| graded(flaw, size)),
    })
}

/// A small table with a flaw is more often just a small table.
fn graded(flaw: Flaw, size: usize) -> Flaw {
    if size < 6 { Flaw { kind: FlawKind::Faint, ..flaw } } else { flaw }
}

/// The flaw of rows that are close to a grid.
fn misshapen(rows: &[Row], width: usize) -> Option<Flaw> {
    let size = [9, 16, 25, 12]
        .into_iter()
        .find(|&size| width == size || (rows.len() == size && width.abs_diff(size) <= 1))?;
    let symbols: Vec<Symbol> = rows.iter().flat_map(|row| row.symbols.iter().copied()).collect();
    let is_puzzle_like = mostly_fit(&symbols, size) && !symbols.iter().all(|symbol| symbol.is_blank());
    let cause = format!("it has {} rows of {width} cells, not {size} of {size}", rows.len());
    if is_puzzle_like && 3 * rows.len() >= 2 * size {
        return Some(Flaw::near_miss(cause, None));
    }
    (rows.len() > 1 && could_start_a_puzzle(&symbols)).then(|| Flaw::faint(cause))
}
