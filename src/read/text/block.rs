//! A run of lines that look like rows, and the grids in it.

use crate::model::{CLASSIC_CELLS, Rules};
use crate::read::grid::draft::{Draft, Flaw, Reading};
use crate::read::grid::split;
use crate::read::grid::symbols::{Symbol, mostly_fit};
use crate::read::sheet::{self, Row};

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// For each row, whether it is all dashes, and so a border unless dashes are this grid's blanks.
    is_dashed: Vec<bool>,
    uses_dashes: bool,
    /// The parts that bars divide the last row into.
    boxes_across: usize,
    /// The number of rows since the last empty line.
    since_gap: usize,
}

impl Block {
    pub const fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn offset(&self) -> Option<u64> {
        self.rows.first().map(|row| row.offset)
    }

    pub fn push(&mut self, row: Row, line: &str, is_rule: bool) {
        self.uses_dashes |= !is_rule && line.contains(['-', '_', '*']) && !line.contains("-1");
        if !is_rule {
            self.boxes_across = line.trim().trim_matches(split::is_bar).split(split::is_bar).count();
        }
        self.since_gap += usize::from(!is_rule);
        self.rows.push(row);
        self.is_dashed.push(is_rule);
    }

    /// Notes an empty line, and returns whether the grid could go on after it.
    pub fn spans_gap(&mut self) -> bool {
        let rows = || {
            self.rows.iter().zip(&self.is_dashed).filter(|(_, is_dashed)| !**is_dashed).map(|(row, _)| row)
        };
        let (height, width) = (rows().count(), rows().next_back().map_or(0, |row| row.symbols.len()));
        let band = std::mem::take(&mut self.since_gap);
        height + 1 < width + usize::from(band <= 1) && band * band <= width + 1 && width <= 27
    }

    /// Each grid with its offset. The block is empty afterwards.
    pub fn take(&mut self) -> Vec<(Reading, u64)> {
        let Self { rows, is_dashed, uses_dashes, boxes_across, .. } = std::mem::take(self);
        let width = rows
            .iter()
            .zip(&is_dashed)
            .find(|(_, is_dashed)| !**is_dashed)
            .map_or(0, |(row, _)| row.symbols.len());
        let is_row =
            |(row, is_dashed): &(Row, bool)| !is_dashed || (uses_dashes && row.symbols.len() == width);
        let (mut rows, is_dashed): (Vec<Row>, Vec<bool>) =
            rows.into_iter().zip(is_dashed).filter(is_row).unzip();
        if is_dashed.iter().filter(|is_dashed| !**is_dashed).count() == width {
            let mut is_dashed = is_dashed.into_iter();
            rows.retain(|_| is_dashed.next() == Some(false));
        }
        let Some(first) = rows.first() else { return Vec::new() };
        if let Some(small) = small_grids(&rows) {
            return small;
        }
        let found: Vec<(Reading, u64)> = sheet::dense(&rows)
            .into_iter()
            .map(|block| {
                (block.reading.map(|draft| with_drawn_boxes(draft, boxes_across)), rows[block.row].offset)
            })
            .collect();
        if found.iter().any(|(reading, _)| reading.is_ok()) {
            return found;
        }
        wrapped(&rows).or_else(|| aligned(&rows)).map_or(found, |reading| vec![(reading, first.offset)])
    }
}

/// The bars of a drawing show the shape of its boxes.
fn with_drawn_boxes(draft: Draft, boxes_across: usize) -> Draft {
    let drawn =
        draft.size.checked_div(boxes_across).and_then(|width| Rules::with_boxes(width, boxes_across).ok());
    Draft { rules: drawn.filter(|rules| rules.size() == draft.size), ..draft }
}

/// Lines of sixteen cells with no digit above 4 are puzzles, not rows.
fn small_grids(rows: &[Row]) -> Option<Vec<(Reading, u64)>> {
    let is_small = |row: &Row| {
        row.symbols.len() == 16
            && row.symbols.iter().all(|symbol| symbol.fits(4))
            && row.symbols.iter().any(|symbol| symbol.number() > Some(0))
    };
    let grid = |row: &Row| {
        (Draft::from_symbols(&row.symbols, 4, |index| row.offsets.get(index).copied()), row.offset)
    };
    rows.iter().all(is_small).then(|| rows.iter().map(grid).collect())
}

/// A list of 81 cells that is wrapped at some other width than nine.
fn wrapped(rows: &[Row]) -> Option<Reading> {
    let cells = rows.iter().flat_map(|row| row.symbols.iter().copied().zip(row.offsets.iter().copied()));
    let (symbols, offsets): (Vec<Symbol>, Vec<u64>) =
        cells.filter(|&(symbol, _)| symbol != Symbol::Empty).unzip();
    let is_wide = rows.len() > 1 && rows[0].symbols.len() > 11;
    let fits = could_be_puzzle(&symbols);
    match symbols.len() {
        CLASSIC_CELLS if fits && (is_wide || rows.len() == CLASSIC_CELLS) => {
            Some(Draft::from_symbols(&symbols, 9, |index| Some(offsets[index])))
        }
        count @ 78..=84 if fits && is_wide => {
            Some(Err(Flaw::near_miss(format_args!("it has {count} cells, not {CLASSIC_CELLS}"), None)))
        }
        _ => None,
    }
}

fn could_be_puzzle(symbols: &[Symbol]) -> bool {
    mostly_fit(symbols, 9) && symbols.iter().any(|symbol| symbol.is_blank())
}

/// Nine lines with spaces for blanks, whose digits stand in nine columns.
fn aligned(rows: &[Row]) -> Option<Reading> {
    let cells = || {
        rows.iter().enumerate().flat_map(|(number, row)| {
            row.symbols.iter().zip(&row.offsets).map(move |(&symbol, at)| (number, at - row.offset, symbol))
        })
    };
    let filled = || cells().filter(|&(.., symbol)| symbol != Symbol::Empty);
    let mut columns: Vec<u64> = filled().map(|(_, column, _)| column).collect();
    columns.sort_unstable();
    columns.dedup();
    if rows.len() != 9
        || columns.len() != 9
        || filled().any(|(.., symbol)| !matches!(symbol, Symbol::Number(1..=9)))
    {
        return None;
    }
    let mut symbols = [Symbol::Empty; CLASSIC_CELLS];
    filled().for_each(|(row, column, symbol)| {
        symbols[row * 9 + columns.partition_point(|&other| other < column)] = symbol
    });
    // One short row in a full grid is a lost digit, not a blank.
    (filled().count() < CLASSIC_CELLS - 9).then(|| Draft::from_symbols(&symbols, 9, |_| None))
}
