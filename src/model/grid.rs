use std::fmt;
use std::str::FromStr;

use super::{CLASSIC_CELLS, Cell, Clash, Digit, DigitSet, GridError, HouseKind, Rules};

/// A square of digits and blanks, with the rules that bind it.
///
/// It prints and parses as one character a cell, row by row, with `.` for a blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rules: Rules,
    cells: Values,
}

/// The cells of a square, row by row, with 0 for a blank. The common size stays off the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Values {
    Nine([u8; CLASSIC_CELLS]),
    Other(Box<[u8]>),
}

impl From<&[u8]> for Values {
    fn from(values: &[u8]) -> Self {
        values.try_into().map_or_else(|_| Self::Other(values.into()), Self::Nine)
    }
}

impl std::ops::Deref for Values {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Nine(values) => values,
            Self::Other(values) => values,
        }
    }
}

impl Grid {
    /// A grid from its values, row by row, with 0 for a blank.
    pub fn new(rules: Rules, values: &[u8]) -> Result<Self, GridError> {
        let size = rules.size();
        if values.len() != rules.cell_count() {
            return Err(GridError::CellCount(values.len()));
        }
        match values.iter().position(|&value| usize::from(value) > size) {
            Some(index) => Err(GridError::Value(Cell::at(index, size))),
            None => Ok(Self::of_checked(rules, values)),
        }
    }

    /// A classic grid from values known to be at most 9.
    #[inline]
    pub(crate) const fn classic(values: [u8; CLASSIC_CELLS]) -> Self {
        Self { rules: Rules::CLASSIC, cells: Values::Nine(values) }
    }

    /// A grid from values known to fit the rules.
    pub(crate) fn of_checked(rules: Rules, values: &[u8]) -> Self {
        Self::of_values(rules, values.into())
    }

    #[inline]
    pub(crate) const fn of_values(rules: Rules, cells: Values) -> Self {
        Self { rules, cells }
    }

    /// The rules that bind the grid.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of rows, of columns and of digits.
    pub const fn size(&self) -> usize {
        self.rules.size()
    }

    /// The values, row by row, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.cells
    }

    /// The values, if the rules are the classic ones.
    #[inline]
    pub(crate) const fn as_classic(&self) -> Option<&[u8; CLASSIC_CELLS]> {
        match &self.cells {
            Values::Nine(values) if self.rules.is_classic() => Some(values),
            _ => None,
        }
    }

    /// The digit in a cell, or `None` if it is blank or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values()[cell.index(self.size())?])
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Option<Digit>>> {
        self.digits_in(&[HouseKind::Row])
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl Iterator<Item = Vec<Option<Digit>>> {
        self.digits_in(&[HouseKind::Column])
    }

    /// The boxes or jigsaw regions, and the cells of each, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Vec<Option<Digit>>> {
        self.digits_in(&[HouseKind::Box, HouseKind::Region])
    }

    fn digits_in(&self, kinds: &[HouseKind]) -> impl Iterator<Item = Vec<Option<Digit>>> {
        let houses = self.rules.houses().into_iter().filter(|house| kinds.contains(&house.kind));
        houses.map(|house| house.cells.iter().map(|&index| Digit::new(self.values()[index])).collect())
    }

    /// The digits that no other cell of the same row, column, box or further group holds.
    ///
    /// A filled cell has only its own digit, and a cell outside the grid has none.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let Some(index) = cell.index(self.size()) else { return DigitSet::default() };
        let bit = |index: usize| (1u32 << self.values()[index]) >> 1;
        if bit(index) != 0 {
            return DigitSet::from_bits(bit(index));
        }
        let houses = self.rules.houses().into_iter().filter(|house| house.cells.contains(&index));
        let taken = houses.flat_map(|house| house.cells).fold(0, |taken, peer| taken | bit(peer));
        DigitSet::from_bits(((1 << self.size()) - 1) & !taken)
    }

    pub(crate) fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.values().iter().all(|&value| value != 0)
    }

    /// Two cells that break a rule, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        self.clashes().next()
    }

    /// Each cell that repeats a digit in a house, with the first cell that holds it there.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = Clash> {
        let size = self.size();
        self.rules.houses().into_iter().flat_map(move |house| {
            let mut holders = [None; Rules::MAX_SIZE + 1];
            house.cells.into_iter().filter_map(move |index| {
                let digit = Digit::new(self.values()[index])?;
                let second = Cell::at(index, size);
                let first = *holders[usize::from(digit.get())].get_or_insert(second);
                (first != second).then_some(Clash { first, second, digit })
            })
        })
    }

    /// The cells that are filled here and hold something else in `other`.
    pub(crate) fn departures<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let pairs = self.values().iter().zip(other.values()).enumerate();
        pairs
            .filter(|(_, (mine, theirs))| **mine != 0 && mine != theirs)
            .map(|(index, _)| Cell::at(index, self.size()))
    }

    /// Appends the text form, which is ASCII.
    #[inline]
    pub(crate) fn push_symbols(&self, out: &mut Vec<u8>) {
        match &self.cells {
            // A fixed length and no letters let this be vectorised.
            Values::Nine(values) => {
                out.extend(values.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }))
            }
            Values::Other(values) => out.extend(values.iter().map(|&value| Digit::symbol(value))),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = Vec::with_capacity(self.values().len());
        self.push_symbols(&mut symbols);
        f.write_str(std::str::from_utf8(&symbols).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {self})", self.rules)
    }
}

/// Takes the form that [`Grid`] prints, with `0` as a blank too, and the usual boxes.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let value =
            |symbol: char| if symbol == '.' { 0 } else { symbol.to_digit(36).map_or(u8::MAX, |v| v as u8) };
        let values: Vec<u8> = text.chars().map(value).collect();
        let size = values.len().isqrt();
        if size * size != values.len() {
            return Err(GridError::CellCount(values.len()));
        }
        Self::new(Rules::for_size(size)?, &values)
    }
}
