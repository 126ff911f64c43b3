//! Where the cells of a board lie in its figure, and the straight lines along their sides.

use super::{Point, Scale, point};
use crate::model::Rules;
use crate::render::view::{CellView, GridView, span};

/// In cells: the most that the line between two boxes takes.
const WIDEST_WALL: f32 = 0.15;

/// The board's longer side, with its border, is the scale's. One that is taller than wide is centred.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// The side of a cell.
    pub cell: f32,
    /// The widths of the lines between cells, between boxes, and around a grid.
    pub thin: f32,
    pub wall: f32,
    pub border: f32,
    /// Of the whole board.
    pub height: f32,
    left: f32,
}

impl Lattice {
    pub fn new(rules: &Rules, scale: Scale) -> Self {
        let span = span(rules);
        let of_one_grid = Scale { side: scale.side * (rules.size() as f32 / span as f32), ..scale };
        let [thin, wall, border] = of_one_grid.line_widths();
        let cell = (scale.side - border) / span as f32;
        let wall = wall.min(WIDEST_WALL * cell);
        let [spare_width, spare_height] =
            [rules.width(), rules.height()].map(|count| (span - count) as f32 * cell);
        Self {
            cell,
            thin: thin.min(wall / 2.0),
            wall,
            border,
            height: scale.side - spare_height,
            left: spare_width / 2.0,
        }
    }

    /// From the top left corner of the board, in cells.
    pub fn at(self, column: f32, row: f32) -> Point {
        point(self.left + self.border / 2.0 + column * self.cell, self.border / 2.0 + row * self.cell)
    }

    /// From the top left corner of a cell.
    pub fn within(self, view: &CellView, across: f32, down: f32) -> Point {
        self.at((view.place.column - 1) as f32 + across, (view.place.row - 1) as f32 + down)
    }

    /// The lines between cells that pass a test, each as long as it runs straight.
    ///
    /// The test gets the cells before and after the line, where there are any, and whether the line is upright.
    pub fn lines(
        self,
        grid: &GridView<'_>,
        is_drawn: impl Fn([Option<&CellView>; 2], bool) -> bool,
    ) -> Vec<[Point; 2]> {
        let (span, mut segments) = (span(grid.rules), Vec::new());
        for (line, is_upright) in (0..=span).flat_map(|line| [(line, true), (line, false)]) {
            let cell = |line: usize, along: usize| {
                if is_upright { grid.cell(along + 1, line) } else { grid.cell(line, along + 1) }
            };
            let has_line = |along: usize| is_drawn([cell(line, along), cell(line + 1, along)], is_upright);
            let at = |along: usize| {
                if is_upright {
                    self.at(line as f32, along as f32)
                } else {
                    self.at(along as f32, line as f32)
                }
            };
            for start in (0..span).filter(|&along| has_line(along) && (along == 0 || !has_line(along - 1))) {
                segments.push([at(start), at((start..span).find(|&along| !has_line(along)).unwrap_or(span))]);
            }
        }
        segments
    }
}
