//! The grid itself: its shading, lines and digits.

use super::{Ink, Mark, Point, Scale, point};
use crate::render::view::{CellView, GridView};

/// In cells: the size of the digits, the width of a diagonal, and how far it reaches from each corner.
const DIGIT: f32 = 0.62;
const DIAGONAL: f32 = 0.09;
const DASH: f32 = 0.19;
/// And the most that the line between two boxes takes.
const WIDEST_WALL: f32 = 0.15;
/// Half the height of a digit, in sizes of the type.
const HALF_DIGIT: f32 = 0.357;

/// The outer edge of its border is the square of the scale's side.
pub fn marks(grid: &GridView<'_>, scale: Scale) -> Vec<Mark> {
    let ([thin, wall, border], size) = (scale.line_widths(), grid.size());
    let cell = (scale.side - border) / size as f32;
    let wall = wall.min(WIDEST_WALL * cell);
    let thin = thin.min(wall / 2.0);
    let at = |column: f32, row: f32| point(border / 2.0 + column * cell, border / 2.0 + row * cell);
    let corner = |column: usize, row: usize| at(column as f32, row as f32);

    let shade = |view: &CellView| {
        let (class, ink) = match view {
            CellView { clashes: true, .. } => ("clash", Ink::Clash),
            _ if view.marking.in_window => ("hyper", Ink::Shade),
            // Beside hyper boxes, shading would not show which is which.
            _ => (view.is_shaded() && !grid.rules.has_hyper()).then_some(("diagonal", Ink::Shade))?,
        };
        let corner = corner(view.place.column - 1, view.place.row - 1);
        Some(Mark::Square { class, corner, side: cell, ink })
    };
    let mut marks: Vec<Mark> = grid.cells().iter().filter_map(shade).collect();
    if grid.rules.has_diagonals() {
        let (width, end) = ((DIAGONAL * cell).max(wall), size as f32);
        // They leave the middle of each cell to its digit.
        let dashes = (0..=size)
            .map(|corner| [(corner as f32 - DASH).max(DIAGONAL), (corner as f32 + DASH).min(end - DIAGONAL)]);
        let falling = |distance| at(distance, distance);
        let rising = |distance| at(end - distance, distance);
        let segments = dashes.flat_map(|ends| [ends.map(falling), ends.map(rising)]).collect();
        marks.push(Mark::Lines { class: "diagonals", segments, width, ink: Ink::Diagonal });
    }
    let lines = (1..size)
        .flat_map(|line| [[corner(line, 0), corner(line, size)], [corner(0, line), corner(size, line)]]);
    marks.push(Mark::Lines { class: "lines", segments: lines.collect(), width: thin, ink: Ink::Thin });
    marks.push(Mark::Lines { class: "walls", segments: walls(grid, corner), width: wall, ink: Ink::Black });
    let side = scale.side - border;
    marks.push(Mark::Frame { class: "border", corner: corner(0, 0), side, width: border });

    // Layout programs disagree on any way to centre a text but by its baseline.
    let digit = |&CellView { place, digit, is_given, .. }: &CellView| {
        (at(place.column as f32 - 0.5, place.row as f32 - 0.5 + DIGIT * HALF_DIGIT), digit, is_given)
    };
    marks.push(Mark::Digits { size: DIGIT * cell, digits: grid.cells().iter().map(digit).collect() });
    marks
}

/// The edges of boxes or regions, each as long as it runs straight.
fn walls(grid: &GridView<'_>, corner: impl Fn(usize, usize) -> Point) -> Vec<[Point; 2]> {
    let (size, mut segments) = (grid.size(), Vec::new());
    for (line, is_upright) in (1..size).flat_map(|line| [(line, true), (line, false)]) {
        let has_wall = |along: usize| match is_upright {
            _ if along == size => false,
            true => grid.cells()[along * size + line].wall_left,
            false => grid.cells()[line * size + along].wall_above,
        };
        let at = |along: usize| if is_upright { corner(line, along) } else { corner(along, line) };
        for start in (0..size).filter(|&along| has_wall(along) && (along == 0 || !has_wall(along - 1))) {
            segments.push([at(start), at((start..).find(|&along| !has_wall(along)).unwrap_or(size))]);
        }
    }
    segments
}
