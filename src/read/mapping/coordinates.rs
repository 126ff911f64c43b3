//! The place of each cell in its grid.

use super::{Field, Fields, Layout};
use crate::model::{Cell, Hint, Rules};
use crate::read::grid::{Flaw, SAMURAI_SIZE, Symbol, Tally, size_for, size_near};

/// A coordinate that lies outside every grid.
const NOWHERE: usize = 1 << 16;

/// How the fields of a cell give its place.
#[derive(Clone)]
pub enum Places {
    /// Each follows the one before.
    InOrder,
    /// The same, in the order that their groups' numbers give. This has the index of each.
    Sorted(Vec<usize>),
    Axes {
        row: usize,
        column: usize,
    },
    /// Both coordinates in one field.
    Pair(usize, Notation),
    /// The cell's number, counted row by row.
    Index(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `r2c7`
    Prefixed,
    /// `2,7`, or `cell-2-7`
    Numbers,
    /// A spreadsheet's `G2`.
    Address,
}

impl Notation {
    /// The row and the column.
    pub fn split(self, text: &str) -> Option<(Symbol, Symbol)> {
        let text = text.trim();
        let (row, column) = match self {
            Self::Prefixed => text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?,
            Self::Numbers => {
                text.trim_matches(|symbol: char| !symbol.is_ascii_digit()).split_once([',', '-', '_', ':'])?
            }
            Self::Address => {
                let (letter, number) =
                    text.split_at_checked(1).filter(|_| text.starts_with(char::is_alphabetic))?;
                (number, letter)
            }
        };
        Some((Symbol::of_text(row), Symbol::of_text(column)))
            .filter(|&(row, column)| is_coordinate(row) && is_coordinate(column))
    }
}

pub const fn is_coordinate(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Number(_) | Symbol::Letter(_))
}

pub struct Placement {
    pub size: usize,
    /// The row-major index of each cell.
    pub indices: Vec<usize>,
    /// The number of the first row and column, if a coordinate shows it.
    pub base: Option<u8>,
    /// If nothing does: how much further on each cell would lie, counted from 0.
    pub base_shift: Option<usize>,
    pub is_size_doubtful: bool,
}

/// One coordinate of every cell. Letters are counted from `A`, whatever the numbers do.
struct Axis {
    numbers: Vec<usize>,
    is_lettered: bool,
}

impl Axis {
    fn of(symbols: &[Symbol]) -> Self {
        let is_lettered = matches!(symbols.first(), Some(Symbol::Letter(_)));
        let number = |symbol: &Symbol| match *symbol {
            Symbol::Number(number) if !is_lettered => number.into(),
            Symbol::Letter(letter) if is_lettered => letter.into(),
            _ => NOWHERE,
        };
        Self { numbers: symbols.iter().map(number).collect(), is_lettered }
    }

    fn counted_from(&self, base: u8) -> impl Iterator<Item = usize> {
        let first = if self.is_lettered { 0 } else { base.into() };
        self.numbers.iter().map(move |number| number.checked_sub(first).unwrap_or(NOWHERE))
    }
}

impl Places {
    /// `digits` holds the symbol in each cell.
    pub fn resolve(&self, fields: &Fields<'_>, digits: &[Symbol], layout: Layout) -> Result<Placement, Flaw> {
        let listed = |indices: Vec<usize>| {
            let miscount = || Flaw::miscounted(digits, size_near(digits.len()).or(layout.size).unwrap_or(9));
            let size = size_for(digits.len()).ok_or_else(miscount)?;
            Ok(Placement { size, indices, base: None, base_shift: None, is_size_doubtful: false })
        };
        let cells = Cells { offsets: &fields.offsets, digits };
        match *self {
            Self::InOrder => listed((0..digits.len()).collect()),
            Self::Sorted(ref indices) => listed(indices.clone()),
            Self::Axes { row, column } => {
                cells.by_axes(Axis::of(&fields[row].symbols), Axis::of(&fields[column].symbols), layout)
            }
            Self::Pair(field, notation) => {
                let split = |text: &Option<&str>| {
                    text.and_then(|text| notation.split(text)).unwrap_or((Symbol::Text, Symbol::Text))
                };
                let (rows, columns): (Vec<_>, Vec<_>) = fields[field].texts.iter().map(split).unzip();
                cells.by_axes(Axis::of(&rows), Axis::of(&columns), layout)
            }
            Self::Index(field) => cells.by_index(&fields[field], layout),
        }
    }

    /// The fields that it takes up.
    pub fn uses(&self, field: usize) -> bool {
        match *self {
            Self::Axes { row, column } => field == row || field == column,
            Self::Pair(first, _) | Self::Index(first) => field == first,
            Self::InOrder | Self::Sorted(_) => false,
        }
    }

    pub const fn are_listed(&self) -> bool {
        matches!(self, Self::InOrder | Self::Sorted(_))
    }
}

#[derive(Clone, Copy)]
struct Cells<'a> {
    offsets: &'a [u64],
    digits: &'a [Symbol],
}

impl Cells<'_> {
    fn by_axes(self, rows: Axis, columns: Axis, layout: Layout) -> Result<Placement, Flaw> {
        let numbers =
            || [&rows, &columns].into_iter().filter(|axis| !axis.is_lettered).flat_map(|axis| &axis.numbers);
        let has_zero = numbers().any(|&number| number == 0);
        let base = layout.base.unwrap_or(u8::from(!has_zero));
        let places: Vec<(usize, usize)> = rows.counted_from(base).zip(columns.counted_from(base)).collect();
        let extent = places.iter().map(|&(row, column)| row.max(column) + 1).max().unwrap_or(0);
        let highest = usize::from(Tally::of(self.digits, Rules::MAX_SIZE).highest);
        let is_full = size_for(places.len()) == Some(extent);
        let is_samurai = extent == SAMURAI_SIZE && places.len() > 2 * extent && highest <= 9;
        let size = if is_full || is_samurai {
            extent
        } else {
            layout.size.unwrap_or_else(|| usual_size(places.len(), extent, highest))
        };
        let shown = if has_zero { Some(0) } else { numbers().any(|&number| number == size).then_some(1) };
        let shift = usize::from(!rows.is_lettered) * size + usize::from(!columns.is_lettered);
        Ok(Placement {
            size,
            indices: self.checked(&places, size, base)?,
            base: shown,
            base_shift: (layout.base.or(shown).is_none() && shift > 0).then_some(shift),
            is_size_doubtful: !is_full && layout.size.is_none() && (size != 9 || extent.max(highest) <= 6),
        })
    }

    fn by_index(self, field: &Field<'_>, layout: Layout) -> Result<Placement, Flaw> {
        let numbers = field.numbers().unwrap_or_default();
        let (least, most) =
            (numbers.iter().min().map_or(0, |&least| least), numbers.iter().max().map_or(0, |&most| most));
        let full_size = size_for(numbers.len()).filter(|_| most - least + 1 == numbers.len());
        let size = full_size.or(layout.size).unwrap_or(9);
        let shown = if least == 0 { Some(0) } else { (most == size * size).then_some(1) };
        let base = layout.base.or(shown).unwrap_or(1);
        let place = |number: &usize| {
            number.checked_sub(base.into()).map_or((NOWHERE, 0), |index| (index / size, index % size))
        };
        let indices = self.checked(&numbers.iter().map(place).collect::<Vec<_>>(), size, base)?;
        let base_shift = layout.base.or(shown).is_none().then_some(1);
        Ok(Placement { size, indices, base: shown, base_shift, is_size_doubtful: false })
    }

    /// The row-major indices, if each cell has a place of its own and none is missing.
    fn checked(self, places: &[(usize, usize)], size: usize, base: u8) -> Result<Vec<usize>, Flaw> {
        let (mut grid, mut misfits) = (vec![None; size * size], Vec::new());
        for (cell, &(row, column)) in places.iter().enumerate() {
            if row.max(column) >= size || grid[row * size + column].replace(self.digits[cell]).is_some() {
                misfits.push(cell);
            }
        }
        let flaw = |cause: String| {
            let symbols: Vec<Symbol> = grid.iter().map(|symbol| symbol.unwrap_or(Symbol::Empty)).collect();
            let mut tally = Tally::of(&symbols, size);
            tally.strays += misfits.len().min(size * size) as u16;
            Flaw::tallied(cause, tally)
        };
        // A file that lists blank cells lists them all, so a missing one may have been a given.
        let lists_all =
            places.len() + size >= size * size && self.digits.iter().any(|symbol| symbol.is_blank());
        if let Some(&cell) = misfits.first() {
            let (row, column) = places[cell];
            let flaw = if row.max(column) < size {
                flaw(format!("{} is listed twice", Cell::new(row + 1, column + 1)))
            } else {
                flaw(format!("this cell lies outside a {size}x{size} grid that counts from {base}"))
                    .with_hint(Hint::StateSizeAndBase)
            };
            return Err(flaw.at(self.offsets[cell]));
        }
        match grid.iter().position(Option::is_none) {
            Some(missing) if lists_all => Err(flaw(format!("{} is missing", Cell::at(missing, size)))),
            _ => Ok(places.iter().map(|&(row, column)| row * size + column).collect()),
        }
    }
}

/// The digits say more than the coordinates, of which one may be a slip.
fn usual_size(count: usize, extent: usize, highest: usize) -> usize {
    let is_nearly_full = |size: &usize| *size >= extent.max(highest) && count + 2 >= size * size;
    let large = || [12, 16, 25].into_iter().find(|&size| size >= extent.max(highest) && highest > 9);
    [4, 6].into_iter().find(is_nearly_full).or_else(large).unwrap_or(9)
}
