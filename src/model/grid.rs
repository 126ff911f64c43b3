use std::fmt;
use std::str::FromStr;

use super::{CLASSIC_CELLS, Cell, Clash, Constraint, Digit, DigitSet, GridError, HouseKind, Rules};

/// The digits and blanks of a board, with the rules that bind them.
///
/// It prints and parses as one character a cell, row by row, with `.` for a blank. Between overlapping grids, a hole prints as `-`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rules: Rules,
    cells: Values,
}

/// The cells of a square, row by row, with 0 for a blank. The common size stays off the heap.
///
/// After a tag of one byte, the cells would be moved in overlapping pieces, and reading such pieces back stalls the CPU.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(u64)]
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
    /// A grid from its values, row by row, with 0 for a blank and for a hole between overlapping grids.
    pub fn new(rules: Rules, values: &[u8]) -> Result<Self, GridError> {
        let board = rules.board();
        if values.len() != board.area() {
            return Err(GridError::CellCount(values.len()));
        }
        let highest = |index: usize| if board.is_hole(index) { 0 } else { board.size() };
        match (0..values.len()).find(|&index| usize::from(values[index]) > highest(index)) {
            Some(index) if board.is_hole(index) => Err(GridError::NoCell(board.cell(index))),
            Some(index) => Err(GridError::Value(board.cell(index))),
            None => Ok(Self::of_checked(rules, values)),
        }
    }

    /// From the form that a grid prints, with `0` as a blank too. White space does not count.
    pub(crate) fn parse(rules: Rules, text: &str) -> Result<Self, GridError> {
        let value = |symbol: char| match symbol {
            '.' | '-' => 0,
            _ => symbol.to_digit(36).map_or(u8::MAX, |value| value as u8),
        };
        Self::new(
            rules,
            &text.chars().filter(|symbol| !symbol.is_whitespace()).map(value).collect::<Vec<_>>(),
        )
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

    /// The number of digits, and of the rows and columns of one grid. [`Rules::width`] has those of the whole board.
    #[inline]
    pub fn size(&self) -> usize {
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
        Digit::new(self.values()[self.rules.board().index(cell)?])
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

    /// The digits that no other cell of the same row, column, box, cage or further group holds, and that have the cell's parity.
    ///
    /// A filled cell has only its own digit, and a cell outside the grid has none.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let Some(index) = self.rules.board().index(cell) else { return DigitSet::default() };
        let bit = |index: usize| (1u32 << self.values()[index]) >> 1;
        if bit(index) != 0 {
            return DigitSet::from_bits(bit(index));
        }
        let groups = self.rules.groups().into_iter().filter(|group| group.contains(&index));
        let taken = groups.flatten().fold(0, |taken, peer| taken | bit(peer));
        DigitSet::from_bits(self.rules.allowed_digits()[index] & !taken)
    }

    pub(crate) fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_complete(&self) -> bool {
        let board = self.rules.board();
        self.values().iter().enumerate().all(|(index, &value)| value != 0 || board.is_hole(index))
    }

    /// Two cells that break a rule, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        self.clashes().next()
    }

    /// The first cage whose sum the digits miss or exceed, or the first cell that has the wrong parity.
    pub fn broken_constraint(&self) -> Option<&Constraint> {
        let value_of = |cell: Cell| self.get(cell).map_or(0, Digit::get);
        self.rules.constraints().iter().find(|constraint| constraint.is_broken_by(value_of))
    }

    /// Each cell that repeats a digit in a house or cage, with the first cell that holds it there.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = Clash> {
        self.rules.groups().into_iter().flat_map(move |group| {
            let mut holders = [None; Rules::MAX_SIZE + 1];
            group.into_iter().filter_map(move |index| {
                let digit = Digit::new(self.values()[index])?;
                let second = self.rules.board().cell(index);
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
            .map(|(index, _)| self.rules.board().cell(index))
    }

    /// Appends the text form, which is ASCII.
    #[inline]
    pub(crate) fn push_symbols(&self, out: &mut Vec<u8>) {
        match &self.cells {
            Values::Nine(values) => out.extend_from_slice(&values.map(classic_symbol)),
            Values::Other(values) => {
                let symbol = |(index, &value)| {
                    if self.rules.board().is_hole(index) { b'-' } else { Digit::symbol(value) }
                };
                out.extend(values.iter().enumerate().map(symbol))
            }
        }
    }
}

/// With no letters to allow for, this is vectorised.
#[inline(always)]
const fn classic_symbol(value: u8) -> u8 {
    if value == 0 { b'.' } else { b'0' + value }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut write = |symbols: &[u8]| f.write_str(std::str::from_utf8(symbols).map_err(|_| fmt::Error)?);
        if let Values::Nine(values) = &self.cells {
            return write(&values.map(classic_symbol));
        }
        let mut symbols = Vec::with_capacity(self.values().len());
        self.push_symbols(&mut symbols);
        write(&symbols)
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
        let count = text.chars().count();
        if count.isqrt().pow(2) != count {
            return Err(GridError::CellCount(count));
        }
        Self::parse(Rules::for_size(count.isqrt())?, text)
    }
}
