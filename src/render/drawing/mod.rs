//! Figures as lines, fills and measured text. SVG and PDF both draw these, and lay out nothing themselves.
//!
//! Lengths are in any one unit, from the top left.

pub mod board;
mod cages;
mod figure;
mod lattice;
mod scale;
mod text;

pub use figure::{Captions, Figure, too_small};
pub use scale::Scale;
pub use text::{Align, Block, Measure, Style, Weight};

use crate::model::Digit;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

/// What a colour is for. A screen has other colours for these than a press with black ink has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Black,
    /// The lines between cells.
    Thin,
    Diagonal,
    Shade,
    /// The shapes in odd and even cells, which may lie on shading.
    Parity,
    Clash,
}

/// Each has the class by which a style sheet finds it.
pub enum Mark {
    Square {
        class: &'static str,
        corner: Point,
        side: f32,
        ink: Ink,
    },
    Disc {
        class: &'static str,
        centre: Point,
        radius: f32,
        ink: Ink,
    },
    /// The outline of a square.
    Frame {
        class: &'static str,
        corner: Point,
        side: f32,
        width: f32,
    },
    /// Each reaches past its ends by half its width, so that corners are closed.
    Lines {
        class: &'static str,
        segments: Vec<[Point; 2]>,
        width: f32,
        ink: Ink,
    },
    /// One line, at a point on its baseline.
    Text {
        at: Point,
        style: Style,
        text: String,
    },
    /// For each cell: the middle of its baseline, its digit, and whether that is a given.
    Digits {
        size: f32,
        digits: Vec<(Point, Option<Digit>, bool)>,
    },
}
