//! The rows of a samurai, or of another puzzle of overlapping grids.
//!
//! ```text
//! 53..7....---6..195...      each hole is spelled out, in any way
//! ------.98....6.            only those at the end of a row are left out
//!       .98....6.            all are left out, or are spaces
//! ```

use super::{Block, Row, located, symbols_of};
use crate::model::{Board, CellSource, Rules};
use crate::read::grid::{Boards, Flaw, Places, Reading, SAMURAI_SIZE, Symbol, Tally, keep_givens};

/// The first rows of a samurai cross two grids.
const TWO_GRIDS: usize = 18;

/// `None` if the rows are not those of such puzzles. If they `are_sparse`, blank cells at the edges may be left out.
#[inline]
pub fn overlapping(rows: &[Row], boards: &Boards, are_sparse: bool) -> Option<Vec<Block>> {
    let is_large = rows.len() + 1 >= SAMURAI_SIZE && rows.iter().any(|row| row.symbols.len() >= TWO_GRIDS);
    (is_large || boards.are_stated()).then_some(())?;
    let is_title = |row: &Row| row.is_heading() || (!are_sparse && row.symbols.len() <= Rules::MIN_SIZE);
    let is_margin = |row: &Row| is_title(row) || row.is_empty();
    let found = boards.all().iter().find_map(|rules| {
        // A row without a given may be the puzzle's own, or a margin.
        let bodies = [without_ends(rows, is_title), without_ends(rows, is_margin)];
        bodies.into_iter().find_map(|(top, body)| stacked(body, top, rules.height(), boards, are_sparse))
    });
    found.or_else(|| misshapen(without_ends(rows, is_margin), are_sparse).map(|block| vec![block]))
}

/// The rows between those at either end that pass a test, and the number of the first.
fn without_ends(rows: &[Row], is_end: impl Fn(&Row) -> bool) -> (usize, &[Row]) {
    let top = rows.iter().take_while(|row| is_end(row)).count();
    let below = rows[top..].iter().rev().take_while(|row| is_end(row)).count();
    (top.min(rows.len().saturating_sub(1)), &rows[top..rows.len() - below])
}

/// Puzzles of some height, one on top of the other.
fn stacked(rows: &[Row], top: usize, height: usize, boards: &Boards, are_sparse: bool) -> Option<Vec<Block>> {
    (!rows.is_empty() && rows.len().is_multiple_of(height)).then_some(())?;
    let block = |(number, rows)| {
        Some(Block { row: top + number * height, column: 0, reading: read(rows, boards, are_sparse)? })
    };
    let blocks: Vec<Block> = rows.chunks(height).enumerate().map(block).collect::<Option<_>>()?;
    // Four classic grids on a sheet, with gaps between them, lie as the corners of a samurai do.
    let has_gap = || are_sparse && rows[9..12].iter().all(Row::is_empty);
    let is_sure = blocks[0].reading.is_ok() || (blocks.len() == 1 && !are_sparse);
    (boards.are_stated() || (is_sure && !has_gap())).then_some(blocks)
}

fn read(rows: &[Row], boards: &Boards, are_sparse: bool) -> Option<Reading> {
    let cells = || rows.iter().flat_map(|row| (0..row.symbols.len()).map(move |column| (row, column)));
    let (mut symbols, cells): (_, Vec<(&Row, usize)>) = (symbols_of(rows), cells().collect());
    let marks = cells.iter().map(|&(row, column)| row.marks.get(column).copied().flatten());
    keep_givens(symbols.iter_mut().zip(marks));
    let offset_of = |cell: usize| cells[cell].0.offsets.get(cells[cell].1).copied();
    let (reading, places) = boards.read(&symbols, |board| places_on(board, rows, are_sparse), offset_of)?;
    let source = |cell: usize| cells[cell].0.sources.get(cells[cell].1).copied();
    let sources = places.into_iter().map(|place| place.and_then(source).unwrap_or(CellSource::Absent));
    Some(located(reading, rows, sources))
}

/// Which of the rows' symbols, counted through all the rows, goes to each index of the board.
/// Empty columns on the left are a margin. `None` if the rows do not have the board's shape.
fn places_on(board: &Board, rows: &[Row], are_sparse: bool) -> Option<Places> {
    let width = board.width();
    let columns_of = |row: usize| (0..width).filter(move |column| !board.is_hole(row * width + column));
    let has_no_holes =
        || (0..).zip(rows).all(|(number, row)| row.symbols.len() == columns_of(number).count());
    let used = rows.iter().filter_map(|row| row.filled().next_back()).max().map_or(0, |last| last + 1);
    let margin = used.saturating_sub(width);
    let is_margin_empty = rows.iter().all(|row| row.filled().all(|column| column >= margin));
    (rows.len() == board.height() && is_margin_empty).then_some(())?;
    let (has_no_holes, mut places, mut first) = (has_no_holes(), vec![None; board.area()], 0);
    for (number, row) in rows.iter().enumerate() {
        let (places, length) = (&mut places[number * width..][..width], row.symbols.len());
        if has_no_holes {
            columns_of(number).zip(first..).for_each(|(column, cell)| places[column] = Some(cell));
        } else if are_sparse || columns_of(number).all(|column| margin + column < length) {
            places
                .iter_mut()
                .zip(first + margin..first + length)
                .for_each(|(place, cell)| *place = Some(cell));
        } else {
            return None;
        }
        first += length;
    }
    Some(places)
}

/// Rows that are nearly those of a samurai.
fn misshapen((row, rows): (usize, &[Row]), are_sparse: bool) -> Option<Block> {
    let is_whole = |row: &Row| row.symbols.len() == SAMURAI_SIZE;
    (!are_sparse && rows.len().abs_diff(SAMURAI_SIZE) <= 1 && rows.iter().any(is_whole)).then_some(())?;
    let symbols: Vec<Symbol> = symbols_of(rows);
    let tally = Tally::of(&symbols, 9);
    let odd = rows.iter().find(|row| ![9, 15, TWO_GRIDS, SAMURAI_SIZE].contains(&row.symbols.len()));
    let cause = match odd {
        Some(odd) => format!("this row has {} cells, as no row of a samurai does", odd.symbols.len()),
        None => format!("its {} rows do not have the shape of a samurai", rows.len()),
    };
    let flaw = Flaw::tallied(cause, tally.of_samurai());
    let reading = Err(flaw.at(odd.map(|odd| odd.offset)));
    (tally.highest <= 9 && tally.are_cells()).then_some(Block { row, column: 0, reading })
}
