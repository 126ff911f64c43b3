use std::fmt;
use std::sync::Arc;

use super::Cell;

/// The size of a grid and the groups of cells that hold each digit once.
///
/// Rows and columns always do. So do either rectangular boxes or jigsaw regions, and optionally
/// the two long diagonals and the hyper boxes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    /// 0 for a jigsaw.
    box_width: u8,
    diagonals: bool,
    hyper: bool,
    /// Each cell's region, numbered from 0 in order of first appearance.
    jigsaw: Option<Arc<Vec<u8>>>,
}

impl Rules {
    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = super::Digit::MAX;

    /// 9x9 with 3x3 boxes.
    pub const CLASSIC: Self = Self::plain(9, 3);

    const fn plain(size: usize, box_width: usize) -> Self {
        Self { size: size as u8, box_width: box_width as u8, diagonals: false, hyper: false, jigsaw: None }
    }

    /// The usual boxes for a size: as square as possible, and wider than tall otherwise.
    pub fn for_size(size: usize) -> Result<Self, GridError> {
        Self::check_size(size)?;
        let height = (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height));
        Ok(Self::plain(size, size / height.ok_or(GridError::NoBoxes(size))?))
    }

    /// Boxes that are `width` cells wide and `height` cells tall.
    pub fn with_boxes(width: usize, height: usize) -> Result<Self, GridError> {
        let size = width.saturating_mul(height);
        Self::check_size(size)?;
        if width == 1 || height == 1 {
            return Err(GridError::NoBoxes(size));
        }
        Ok(Self::plain(size, width))
    }

    /// Jigsaw regions, from a label for each cell, row by row. Equal labels form a region.
    pub fn jigsaw(labels: &[u8]) -> Result<Self, GridError> {
        let size = labels.len().isqrt();
        if size * size != labels.len() {
            return Err(GridError::CellCount(labels.len()));
        }
        Self::check_size(size)?;
        let mut seen: Vec<u8> = Vec::new();
        for &label in labels {
            if !seen.contains(&label) {
                if labels.iter().filter(|&&other| other == label).count() != size {
                    return Err(GridError::Regions(size));
                }
                seen.push(label);
            }
        }
        let number = |label: &u8| seen.iter().take_while(|&other| other != label).count() as u8;
        let regions: Vec<u8> = labels.iter().map(number).collect();
        let mut boxes = (2..size).filter_map(|width| Self::with_boxes(width, size / width).ok());
        let same = boxes.find(|boxes| boxes.size() == size && boxes.regions().eq(regions.iter().copied()));
        Ok(same.unwrap_or(Self { jigsaw: Some(Arc::new(regions)), ..Self::plain(size, 0) }))
    }

    /// The same rules, with both long diagonals as further groups.
    pub fn and_diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// The same rules, with the hyper boxes as further groups. The size must be a square.
    pub fn and_hyper(self) -> Result<Self, GridError> {
        if self.size().isqrt().pow(2) != self.size() {
            return Err(GridError::NoHyper(self.size()));
        }
        Ok(Self { hyper: true, ..self })
    }

    fn check_size(size: usize) -> Result<(), GridError> {
        let supported = (Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size);
        supported.then_some(()).ok_or(GridError::Size(size))
    }

    /// The number of rows, of columns and of digits.
    pub const fn size(&self) -> usize {
        self.size as usize
    }

    /// The width and height of a box, or `None` for a jigsaw.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        let width = usize::from(self.box_width);
        Some((width, self.size().checked_div(width)?))
    }

    /// Whether the long diagonals are groups.
    pub const fn has_diagonals(&self) -> bool {
        self.diagonals
    }

    /// Whether the hyper boxes are groups.
    pub const fn has_hyper(&self) -> bool {
        self.hyper
    }

    /// Whether irregular regions replace the boxes.
    pub const fn is_jigsaw(&self) -> bool {
        self.jigsaw.is_some()
    }

    /// Whether these are [`Rules::CLASSIC`].
    #[inline]
    pub(crate) const fn is_classic(&self) -> bool {
        self.size == 9 && self.box_width == 3 && !self.diagonals && !self.hyper
    }

    pub(crate) const fn cell_count(&self) -> usize {
        self.size() * self.size()
    }

    /// The box or region of a cell, from 0.
    pub(crate) fn region_of(&self, index: usize) -> usize {
        if let Some(regions) = &self.jigsaw {
            return usize::from(regions[index]);
        }
        let (size, width) = (self.size(), usize::from(self.box_width));
        let height = size / width;
        index / size / height * height + index % size / width
    }

    /// Each cell's box or region, from 0.
    pub(crate) fn regions(&self) -> impl Iterator<Item = u8> {
        (0..self.cell_count()).map(|index| self.region_of(index) as u8)
    }

    /// The hyper box of a cell, from 0. One row and one column separate them from each other.
    pub(crate) fn window_of(&self, index: usize) -> Option<usize> {
        let side = self.size().isqrt();
        let along = |line: usize| (!line.is_multiple_of(side + 1)).then_some(line / (side + 1));
        self.hyper.then_some(())?;
        Some(along(index / self.size())? * (side - 1) + along(index % self.size())?)
    }

    /// The names of the rules beyond rows, columns and boxes.
    pub(crate) fn variants(&self) -> impl Iterator<Item = &'static str> + use<> {
        [(self.is_jigsaw(), "jigsaw"), (self.diagonals, "diagonal"), (self.hyper, "hyper")]
            .into_iter()
            .filter_map(|(applies, name)| applies.then_some(name))
    }
}

/// As in `9x9 jigsaw diagonal`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size)?;
        self.variants().try_for_each(|name| write!(f, " {name}"))
    }
}

/// Why a [`Grid`](super::Grid) or its [`Rules`] cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The size is outside 4 to 25.
    #[error("size {0} is outside the supported 4 to 25")]
    Size(usize),
    /// This number of cells does not fill the square.
    #[error("{0} cells do not fill a grid")]
    CellCount(usize),
    /// No rectangular boxes tile a grid of this size.
    #[error("a {0}x{0} grid has no rectangular boxes, so it needs jigsaw regions")]
    NoBoxes(usize),
    /// Hyper boxes are not defined for this size.
    #[error("a {0}x{0} grid has no hyper boxes")]
    NoHyper(usize),
    /// The jigsaw regions do not all have this number of cells.
    #[error("each jigsaw region must have {0} cells")]
    Regions(usize),
    /// This cell holds something that is no digit of the grid.
    #[error("{0} holds no digit of this grid")]
    Value(Cell),
}
