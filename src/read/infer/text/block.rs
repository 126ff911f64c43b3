//! A run of lines that look like rows, and the grids in it.

use super::WIDEST_ROW;
use crate::model::{CLASSIC_CELLS, CellSource, Rules, Span};
use crate::read::grid::{Boards, Draft, Flaw, Reading, SAMURAI_SIZE, Symbol, Tally, split};
use crate::read::infer::sheet::{Row, Run, located};
use crate::read::infer::{Candidate, Shape};

#[derive(Default)]
pub struct Block {
    pub run: Run,
    /// For each row, whether it is all dashes, and so a border unless dashes are this grid's blanks.
    is_dashed: Vec<bool>,
    uses_dashes: bool,
    /// The parts that bars divide the last row into.
    boxes_across: usize,
    /// The rows that are not dashed: in all, and since the last empty line. And the cells of the last.
    height: usize,
    since_gap: usize,
    pub width: usize,
}

impl Block {
    /// Whether it has all the rows of a grid.
    pub const fn is_whole(&self) -> bool {
        self.height >= self.width
    }

    /// Whether it is one grid, perhaps after a line that gives its size.
    pub const fn is_square(&self) -> bool {
        self.width >= Rules::MIN_SIZE && (self.height == self.width || self.height == self.width + 1)
    }

    /// Whether it is one grid of 9x9 or more. Fewer rows with spaces for blanks may only look square.
    pub const fn is_large_square(&self) -> bool {
        self.is_square() && self.width >= 9
    }

    pub fn push(&mut self, row: Row, line: &str, is_border: bool) {
        if !is_border {
            self.uses_dashes |= line.contains(['-', '_', '*']) && !line.contains("-1");
            self.boxes_across = line.trim().trim_matches(split::is_bar).split(split::is_bar).count();
            (self.height, self.since_gap, self.width) =
                (self.height + 1, self.since_gap + 1, row.symbols.len());
        }
        self.run.rows.push(row);
        self.is_dashed.push(is_border);
    }

    /// Notes an empty line, and returns whether the grid could go on after it.
    pub fn spans_gap(&mut self) -> bool {
        let (Self { height, width, .. }, band) = (&*self, self.since_gap);
        let could_go_on =
            height + 1 < width + usize::from(band <= 1) && band * band <= width + 1 && *width <= WIDEST_ROW;
        // The middle rows of a samurai may leave out their holes.
        let is_in_samurai = *height < SAMURAI_SIZE
            && band <= 3
            && self.run.rows.iter().any(|row| row.symbols.len() == SAMURAI_SIZE);
        self.since_gap = 0;
        could_go_on || is_in_samurai
    }

    /// Its lines with their borders, if they are asked for.
    pub fn span(&self) -> Option<Span> {
        Some(self.run.offset()?..self.run.rows.last()?.end?)
    }

    /// Takes out the grids. Unless the run `is_over`, its last rows stay.
    pub fn take(&mut self, is_over: bool, boards: &Boards) -> Vec<Candidate> {
        let Some(start) = self.run.offset() else { return Vec::new() };
        self.drop_borders();
        let (rows, boxes_across) = (&self.run.rows, self.boxes_across);
        if let Some(small) = small_grids(rows).filter(|_| !boards.are_stated()) {
            *self = Self::default();
            return small;
        }
        let start = self.run.offset().unwrap_or(start);
        // A row on its own may be what is left of a puzzle on one line.
        if let ([row], true) = (&rows[..], is_over)
            && row.symbols.len() < CLASSIC_CELLS / 2
        {
            let has_dots = row.symbols.windows(2).any(|pair| pair == [Symbol::Blank; 2])
                && row.symbols.len() > Rules::MIN_SIZE;
            let shape = if has_dots { Shape::Remains } else { Shape::Line };
            let remains = Candidate::new(Err(Flaw::miscounted(&row.symbols, 9)), shape, start);
            *self = Self::default();
            return vec![remains];
        }
        let otherwise =
            (rows.len() <= CLASSIC_CELLS).then(|| wrapped(rows).or_else(|| aligned(rows))).flatten();
        let mut grids = self.run.take(is_over, Shape::TextGrid, boards);
        if let Some(reading) = otherwise.filter(|_| grids.iter().all(|grid| grid.reading.is_err())) {
            grids = vec![Candidate::new(reading, Shape::TextGrid, start)];
        }
        if is_over {
            *self = Self::default();
        }
        self.is_dashed = vec![false; self.run.rows.len()];
        let with_boxes = |draft: Draft| with_drawn_boxes(draft, boxes_across);
        grids.into_iter().map(|grid| Candidate { reading: grid.reading.map(with_boxes), ..grid }).collect()
    }

    /// A dashed line is a row of blanks only if it is as wide as a row, and the grid would lack one.
    fn drop_borders(&mut self) {
        let (keeps_dashed, mut is_dashed) =
            (self.uses_dashes && self.height != self.width, self.is_dashed.iter());
        self.run.rows.retain(|row| {
            is_dashed.next() == Some(&false) || (keeps_dashed && row.symbols.len() == self.width)
        });
    }
}

/// The bars of a drawing show the shape of its boxes.
fn with_drawn_boxes(draft: Draft, boxes_across: usize) -> Draft {
    if draft.overlapping_rules().is_some() {
        return draft;
    }
    let size = draft.size();
    let drawn = size.checked_div(boxes_across).and_then(|width| Rules::with_boxes(width, boxes_across).ok());
    draft.with_rules(drawn.filter(|rules| rules.size() == size && !rules.is_classic()))
}

/// Lines of sixteen cells with no digit above 4 are puzzles, not rows.
fn small_grids(rows: &[Row]) -> Option<Vec<Candidate>> {
    let is_small = |row: &Row| {
        let tally = || Tally::of(&row.symbols, 4);
        row.symbols.len() == 16 && tally().strays == 0 && tally().highest > 0
    };
    let grid = |row: &Row| {
        if row.symbols.len() != 16 {
            return Err(Flaw::damaged(format_args!("it has {} cells, not 16", row.symbols.len())));
        }
        let reading = Draft::from_symbols(&row.symbols, |index| row.offsets.get(index).copied());
        located(reading, std::slice::from_ref(row), row.sources.iter().copied())
    };
    // A slip in one of many is damage. Most rows of a 16x16 have a higher digit.
    let are_small = rows.iter().all(|row| row.symbols.len().abs_diff(16) <= 2)
        && 2 * rows.iter().filter(|row| is_small(row)).count() > rows.len();
    are_small.then(|| rows.iter().map(|row| Candidate::new(grid(row), Shape::Line, row.offset)).collect())
}

/// A list of 81 cells that is wrapped at some other width than nine.
fn wrapped(rows: &[Row]) -> Option<Reading> {
    let is_wide = rows.len() > 1 && rows[0].symbols.len() > 11;
    (is_wide || rows.len() == CLASSIC_CELLS).then_some(())?;
    let cells = rows.iter().flat_map(|row| row.symbols.iter().copied().zip(row.offsets.iter().copied()));
    let (symbols, offsets): (Vec<Symbol>, Vec<u64>) =
        cells.filter(|&(symbol, _)| symbol != Symbol::Empty).unzip();
    let tally = Tally::of(&symbols, 9);
    let fits = tally.are_cells() && tally.blanks > 0;
    match symbols.len() {
        CLASSIC_CELLS if fits => {
            let reading = Draft::from_symbols(&symbols, |index| Some(offsets[index]));
            Some(located(reading, rows, offsets.into_iter().map(CellSource::InLines)))
        }
        78..=84 if fits && is_wide => Some(Err(Flaw::miscounted(&symbols, 9))),
        _ => None,
    }
}

/// Nine lines with spaces for blanks, whose digits stand in nine columns.
fn aligned(rows: &[Row]) -> Option<Reading> {
    (rows.len() == 9).then_some(())?;
    let cells = || {
        rows.iter().enumerate().flat_map(|(number, row)| {
            row.symbols.iter().zip(&row.offsets).map(move |(&symbol, at)| (number, at - row.offset, symbol))
        })
    };
    let filled = || cells().filter(|&(.., symbol)| symbol != Symbol::Empty);
    let mut columns: Vec<u64> = filled().map(|(_, column, _)| column).collect();
    columns.sort_unstable();
    columns.dedup();
    if columns.len() != 9 || filled().any(|(.., symbol)| !matches!(symbol, Symbol::Number(1..=9))) {
        return None;
    }
    let mut symbols = [Symbol::Empty; CLASSIC_CELLS];
    filled().for_each(|(row, column, symbol)| {
        symbols[row * 9 + columns.partition_point(|&other| other < column)] = symbol
    });
    let sources = rows.iter().flat_map(|row| {
        let offsets = columns.iter().map(|column| row.offset + column);
        offsets.map(
            |offset| if Some(offset) < row.end { CellSource::InLines(offset) } else { CellSource::Absent },
        )
    });
    // One short row in a full grid is a lost digit, not a blank.
    (filled().count() < CLASSIC_CELLS - 9)
        .then(|| located(Draft::from_symbols(&symbols, |_| None), rows, sources))
}
