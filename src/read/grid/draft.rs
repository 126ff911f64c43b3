//! What a shape makes of its input, before rules and labels are attached.

use crate::model::{Cell, Grid, Hint, Message, Problem, Rules};
use crate::read::grid::symbols::{Alphabet, Symbol};
use crate::read::options::CellOrder;

#[derive(Default)]
pub struct Draft {
    pub size: usize,
    /// Row by row, with 0 for a blank.
    pub values: Vec<u8>,
    pub solution: Option<Vec<u8>>,
    /// The rules, if the shape itself states them.
    pub rules: Option<Rules>,
    pub notes: Vec<(Problem, Message)>,
}

/// Something that looks like a puzzle and is not a whole one.
pub struct Flaw {
    pub kind: FlawKind,
    pub message: Message,
    /// Where the flaw is, if that is known better than the start of the puzzle.
    pub offset: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FlawKind {
    /// Damage only if there are puzzles in like places.
    Faint,
    /// Damage also if the document has no puzzle.
    NearMiss,
    /// Certainly a puzzle, but one that cannot be read.
    Refused(Problem),
}

impl Flaw {
    pub fn near_miss(cause: impl std::fmt::Display, offset: Option<u64>) -> Self {
        Self { kind: FlawKind::NearMiss, message: format!("damaged puzzle: {cause}").into(), offset }
    }

    pub fn faint(cause: impl std::fmt::Display) -> Self {
        Self { kind: FlawKind::Faint, ..Self::near_miss(cause, None) }
    }

    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self { kind: FlawKind::Refused(Problem::Damaged), ..Self::near_miss(cause, None) }
    }

    pub fn refused(problem: Problem, message: impl Into<Message>) -> Self {
        Self { kind: FlawKind::Refused(problem), message: message.into(), offset: None }
    }

    pub fn with_hint(self, hint: Hint) -> Self {
        Self { message: hint.after(self.message.cause), ..self }
    }

    pub fn unsupported(variant: &str) -> Self {
        Self::refused(Problem::Unsupported, format!("{variant} puzzles are not supported"))
    }
}

pub type Reading = Result<Draft, Flaw>;

impl Draft {
    pub fn new(size: usize, values: Vec<u8>) -> Self {
        Self { size, values, ..Self::default() }
    }

    /// `offset_of` gives the place of a symbol in the input.
    pub fn from_symbols(
        symbols: &[Symbol],
        size: usize,
        offset_of: impl Fn(usize) -> Option<u64>,
    ) -> Reading {
        let alphabet = Alphabet::of(symbols, size);
        let values = alphabet.values(symbols, size).map_err(|index| {
            Flaw::near_miss(
                format!("{} holds no digit from 1 to {size} and no blank", Cell::at(index, size)),
                offset_of(index),
            )
        })?;
        let mut draft = Self::new(size, values);
        if alphabet == Alphabet::FromZero {
            draft
                .assume("0 is read as the first digit and not as a blank, so each digit is shown one higher");
        }
        draft.leave_out(symbols.iter().filter(|&&symbol| symbol == Symbol::Entry).count());
        Ok(draft)
    }

    pub fn assume(&mut self, message: impl Into<Message>) {
        self.notes.push((Problem::Assumed, message.into()));
    }

    pub fn leave_out(&mut self, entries: usize) {
        if entries > 0 {
            self.notes.push((Problem::EntriesLeftOut, entries_left_out(entries).into()));
        }
    }

    pub fn given_count(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    /// Whether the content alone says "puzzle", and not "table of small numbers".
    pub fn is_convincing(&self) -> bool {
        let givens = self.given_count();
        match self.size {
            9 => givens > 0,
            size if size > 9 => self.values.iter().any(|&value| usize::from(value) > size / 2),
            size => givens >= size && !self.clashes(&self.values),
        }
    }

    /// Whether it is a 9x9 with so many cells too many that they happen to fill a larger square.
    pub fn is_nine_in_disguise(&self) -> bool {
        (10..=12).contains(&self.size)
            && self.values.iter().all(|&value| value <= 9)
            && self.clashes(&self.values)
    }

    /// Whether some values of this size break the usual rules.
    pub fn clashes(&self, values: &[u8]) -> bool {
        self.rules
            .clone()
            .map_or_else(|| Rules::for_size(self.size), Ok)
            .is_ok_and(|rules| Grid::of_checked(rules, values).clash().is_some())
    }

    /// Moves cells that were listed in another order into rows. `boxes` is the box layout, if known.
    pub fn reorder(&mut self, order: CellOrder, boxes: Option<&Rules>) {
        self.values = reordered(&self.values, order, boxes);
        self.solution = self.solution.take().map(|solution| reordered(&solution, order, boxes));
    }
}

pub fn reordered(values: &[u8], order: CellOrder, boxes: Option<&Rules>) -> Vec<u8> {
    let size = values.len().isqrt();
    let mut places: Vec<usize> = (0..values.len()).collect();
    match (order, boxes.filter(|boxes| boxes.size() == size).cloned().or_else(|| Rules::for_size(size).ok()))
    {
        (CellOrder::Columns, _) => places.sort_by_key(|place| place % size),
        (CellOrder::Boxes, Some(rules)) => places.sort_by_key(|&place| rules.region_of(place)),
        _ => {}
    }
    let mut rows = vec![0; values.len()];
    places.into_iter().zip(values).for_each(|(place, &value)| rows[place] = value);
    rows
}

/// Whether a grid has only zeros and ones, and enough ones to mark the givens of another.
#[inline]
pub fn is_mask(values: &[u8]) -> bool {
    values.iter().fold(0, |bits, &value| bits | value) == 1
        && values.iter().filter(|&&value| value == 1).count() >= values.len().isqrt()
}

/// Whether a complete grid only numbers its boxes or regions, as a diagram does.
pub fn is_diagram(values: &[u8]) -> bool {
    2 * values.windows(2).filter(|pair| pair[0] == pair[1]).count() >= values.len()
        && Rules::jigsaw(values).is_ok()
}

pub fn entries_left_out(count: usize) -> String {
    match count {
        1 => "1 entry that is not a given was left out".to_owned(),
        _ => format!("{count} entries that are not givens were left out"),
    }
}

/// The size of a grid with this many cells.
pub fn size_for(cells: usize) -> Option<usize> {
    let size = cells.isqrt();
    (size * size == cells && (Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size)).then_some(size)
}

/// The common size whose number of cells this is close to.
pub fn size_near(cells: usize) -> Option<usize> {
    [9, 16, 25, 12, 6]
        .into_iter()
        .find(|&size| cells.abs_diff(size * size) <= if size == 6 { 2 } else { 2 * size })
}
