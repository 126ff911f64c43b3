use std::fmt;
use std::sync::Arc;

use super::{Arrangement, Board, Cage, Cell, Constraint, Digit, GridError};

/// A board, and the constraints on its digits.
///
/// The board is one square grid, or several that overlap. Each row and column of each grid holds each digit once, and
/// so do either rectangular boxes or jigsaw regions. All further rules are [`Constraint`]s.
///
/// ```
/// use gridpress::{Cage, Cell, Constraint, Rules};
///
/// let cage = Cage { cells: vec![Cell::new(1, 1), Cell::new(1, 2)], sum: Some(17) };
/// assert_eq!(Rules::CLASSIC.and([Constraint::Cage(cage)])?.to_string(), "9x9 killer");
/// # Ok::<(), gridpress::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules(
    /// `None` for the classic ones, which then cost nothing to copy and one test to recognise.
    Option<Arc<Parts>>,
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    board: Board,
    /// Sorted, so that equal rules compare equal.
    constraints: Vec<Constraint>,
}

static CLASSIC_PARTS: Parts = Parts { board: Board::CLASSIC, constraints: Vec::new() };

impl Rules {
    pub(crate) const MIN_SIZE: usize = Board::MIN_SIZE;
    pub(crate) const MAX_SIZE: usize = Digit::MAX;

    /// 9x9 with 3x3 boxes.
    pub const CLASSIC: Self = Self(None);

    fn new(board: Board, mut constraints: Vec<Constraint>) -> Self {
        constraints.sort_unstable();
        constraints.dedup();
        let parts = Parts { board, constraints };
        Self((parts != CLASSIC_PARTS).then(|| parts.into()))
    }

    pub(crate) fn plain(board: Board) -> Self {
        Self::new(board, Vec::new())
    }

    #[inline]
    fn parts(&self) -> &Parts {
        self.0.as_deref().unwrap_or(&CLASSIC_PARTS)
    }

    /// The usual boxes for a size: as square as possible, and wider than tall otherwise.
    #[inline]
    pub fn for_size(size: usize) -> Result<Self, GridError> {
        if size == Self::CLASSIC.size() {
            return Ok(Self::CLASSIC);
        }
        Board::check_size(size)?;
        let height = (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height));
        height.ok_or(GridError::NoBoxes(size)).and_then(|height| Self::with_boxes(size / height, height))
    }

    /// Boxes that are `width` cells wide and `height` cells tall.
    pub fn with_boxes(width: usize, height: usize) -> Result<Self, GridError> {
        Board::with_boxes(width, height).map(Self::plain)
    }

    /// Jigsaw regions, from a value for each cell, row by row. Equal values form a region.
    pub fn jigsaw(regions: &[u8]) -> Result<Self, GridError> {
        Board::jigsaw(regions).map(Self::plain)
    }

    /// Grids with these boxes that overlap, each with its top left cell at one of the corners.
    pub fn overlapping(self, corners: &[Cell]) -> Result<Self, GridError> {
        Self::plain(self.board().overlapping(corners)?).and(self.constraints().to_vec())
    }

    /// The same for an arrangement that has a name.
    pub fn arranged_as(self, arrangement: Arrangement) -> Result<Self, GridError> {
        let corners = arrangement.corners(self.box_shape().ok_or(GridError::Corners)?);
        self.overlapping(&corners)
    }

    /// The same board with jigsaw regions in place of its boxes: a value for each cell or hole, row by row.
    pub fn and_regions(self, regions: &[u8]) -> Result<Self, GridError> {
        Ok(Self::new(self.board().with_regions(regions)?, self.constraints().to_vec()))
    }

    /// The same rules, and some more.
    pub fn and(self, more: impl IntoIterator<Item = Constraint>) -> Result<Self, GridError> {
        let (board, mut constraints) = (self.board(), self.constraints().to_vec());
        for constraint in more {
            constraints.push(constraint.on(board)?);
        }
        let rules = Self::new(board.clone(), constraints);
        let mut caged: Vec<Cell> = rules.cages().flat_map(|cage| cage.cells.iter().copied()).collect();
        caged.sort_unstable();
        if let Some(pair) = caged.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(GridError::Overlap(pair[0]));
        }
        let both = rules.constraints().iter().find_map(|constraint| match *constraint {
            Constraint::Odd(cell) if rules.has(&Constraint::Even(cell)) => Some(cell),
            _ => None,
        });
        both.map_or(Ok(rules), |cell| Err(GridError::Parity(cell)))
    }

    /// The same rules, with both long diagonals as further groups.
    pub fn and_diagonals(self) -> Self {
        let diagonals = [Constraint::FallingDiagonal, Constraint::RisingDiagonal];
        Self::new(self.board().clone(), [self.constraints(), &diagonals].concat())
    }

    /// The same rules, with the hyper boxes as further groups. The size must be a square.
    pub fn and_hyper(self) -> Result<Self, GridError> {
        self.and([Constraint::Hyper])
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.parts().board
    }

    /// All beyond rows, columns and boxes, in an order of their own.
    pub fn constraints(&self) -> &[Constraint] {
        &self.parts().constraints
    }

    pub(crate) fn has(&self, constraint: &Constraint) -> bool {
        self.constraints().binary_search(constraint).is_ok()
    }

    /// In the reading order of their first cells.
    pub fn cages(&self) -> impl Iterator<Item = &Cage> {
        self.constraints()
            .iter()
            .filter_map(|constraint| if let Constraint::Cage(cage) = constraint { Some(cage) } else { None })
    }

    /// The number of digits, and of the rows and columns of one grid.
    #[inline]
    pub fn size(&self) -> usize {
        self.board().size()
    }

    /// The columns of the whole board. They are more than its size if grids overlap.
    #[inline]
    pub fn width(&self) -> usize {
        self.board().width()
    }

    /// The rows of the whole board.
    #[inline]
    pub fn height(&self) -> usize {
        self.board().height()
    }

    /// The top left cell of each grid, in reading order.
    pub fn corners(&self) -> &[Cell] {
        self.board().corners()
    }

    /// The width and height of a box, or `None` for a jigsaw.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.board().box_shape()
    }

    /// Whether both long diagonals are groups.
    pub fn has_diagonals(&self) -> bool {
        self.has(&Constraint::FallingDiagonal) && self.has(&Constraint::RisingDiagonal)
    }

    /// Whether the hyper boxes are groups.
    pub fn has_hyper(&self) -> bool {
        self.has(&Constraint::Hyper)
    }

    /// Whether irregular regions replace the boxes.
    pub fn is_jigsaw(&self) -> bool {
        self.box_shape().is_none()
    }

    /// Whether these are [`Rules::CLASSIC`].
    #[inline]
    pub(crate) const fn is_classic(&self) -> bool {
        self.0.is_none()
    }

    /// The number of values that a grid has, with those of holes.
    pub(crate) fn cell_count(&self) -> usize {
        self.board().area()
    }

    /// The names of the rules beyond the rows, columns and boxes of one grid.
    pub(crate) fn variants(&self) -> impl Iterator<Item = &'static str> + use<> {
        let board = self.board();
        let arrangement = board.arrangement().map_or("overlapping", Arrangement::as_str);
        let mut names = Vec::from_iter(board.is_overlapping().then_some(arrangement));
        names.extend(self.is_jigsaw().then_some("jigsaw"));
        names.extend(self.constraints().iter().map(|constraint| match constraint {
            Constraint::FallingDiagonal if !self.has_diagonals() => "falling-diagonal",
            Constraint::RisingDiagonal if !self.has_diagonals() => "rising-diagonal",
            other => other.variant(),
        }));
        names.dedup();
        names.into_iter()
    }
}

/// As in `9x9 jigsaw diagonal`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())?;
        self.variants().try_for_each(|name| write!(f, " {name}"))
    }
}
