//! Rules from a plain list of houses, for the formats that do not say which is a box, a diagonal or a grid's row.

use std::collections::BTreeSet;

use super::refusal::{flaw_of, lacking};
use crate::model::{Cell, Constraint, GridError, Rules};
use crate::read::grid::Flaw;

/// Each with its cells in reading order.
type Houses = BTreeSet<Vec<Cell>>;

/// The rows and columns of the grid that has this top left cell.
pub fn lines_at(corner: Cell, size: usize) -> impl Iterator<Item = Vec<Cell>> {
    let cell = move |down: usize, across: usize| Cell::new(corner.row + down, corner.column + across);
    let rows = (0..size).map(move |down| (0..size).map(|across| cell(down, across)).collect());
    rows.chain((0..size).map(move |across| (0..size).map(|down| cell(down, across)).collect()))
}

fn houses_of(rules: &Rules) -> impl Iterator<Item = Vec<Cell>> {
    let cells = |indices: Vec<usize>| indices.into_iter().map(|index| rules.board().cell(index)).collect();
    rules.houses().into_iter().map(move |house| cells(house.cells))
}

/// The rules that have just these houses. Jigsaw regions must come before any houses that cross them, or after all.
pub fn rules_of_houses(size: usize, mut listed: Vec<Vec<Cell>>) -> Result<Rules, Flaw> {
    listed.iter_mut().for_each(|cells| cells.sort_unstable());
    if let Some(cells) = listed.iter().find(|cells| cells.len() != size) {
        return Err(lacking(&[format!("a house or region of {} cells for {size} digits", cells.len())]));
    }
    let all: Houses = listed.iter().cloned().collect();
    let firsts: BTreeSet<Cell> = all.iter().filter_map(|cells| cells.first().copied()).collect();
    let is_corner = |corner: &Cell| lines_at(*corner, size).all(|line| all.contains(&line));
    let corners: Vec<Cell> = firsts.into_iter().filter(is_corner).collect();
    if corners.is_empty() {
        return Err(lacking(&["no whole grid of rows and columns"]));
    }
    let is_listed = |rules: &Rules| houses_of(rules).all(|house| all.contains(&house));
    let mut rules = match boxed_boards(size, &corners).find(is_listed) {
        Some(rules) => rules,
        None => jigsaw(size, &corners, &listed)?,
    };
    for constraint in [Constraint::FallingDiagonal, Constraint::RisingDiagonal, Constraint::Hyper] {
        rules = rules.clone().and([constraint]).ok().filter(is_listed).unwrap_or(rules);
    }
    let named: Houses = houses_of(&rules).collect();
    rules.and(all.difference(&named).cloned().map(Constraint::House)).map_err(flaw_of)
}

/// The boards with grids at these corners, for each shape of box that suits them. The usual shape comes first.
fn boxed_boards(size: usize, corners: &[Cell]) -> impl Iterator<Item = Rules> {
    let widths = (2..size).filter(move |&width| size.is_multiple_of(width));
    let shapes = widths.map(move |width| Rules::with_boxes(width, size / width));
    let boards = std::iter::once(Rules::for_size(size)).chain(shapes);
    boards.filter_map(|rules| rules.and_then(|rules| rules.overlapping(corners)).ok())
}

fn jigsaw(size: usize, corners: &[Cell], listed: &[Vec<Cell>]) -> Result<Rules, Flaw> {
    let overlapping = match corners {
        [Cell { row: 1, column: 1 }] => None,
        _ => Some(boxed_boards(size, corners).next().ok_or_else(|| {
            lacking(&["grids that overlap by less than whole boxes (as in a tiny samurai)"])
        })?),
    };
    let (width, height) = overlapping.as_ref().map_or((size, size), |rules| (rules.width(), rules.height()));
    let index = |cell: &Cell| (cell.row - 1) * width + cell.column - 1;
    let is_inside = |cell: &&Cell| (1..=height).contains(&cell.row) && (1..=width).contains(&cell.column);
    if let Some(&outside) = listed.iter().flatten().find(|cell| !is_inside(cell)) {
        return Err(flaw_of(GridError::NoCell(outside)));
    }
    // A region may happen to be a row or a column, so those fill what the others leave.
    let is_line = |cells: &&Vec<Cell>| {
        cells.iter().all(|cell| cell.row == cells[0].row)
            || cells.iter().all(|cell| cell.column == cells[0].column)
    };
    let (lines, others): (Vec<_>, Vec<_>) = listed.iter().partition(is_line);
    let tiled = |houses: &mut dyn Iterator<Item = &&Vec<Cell>>| {
        let (mut labels, mut count) = (vec![0u8; width * height], 0u8);
        for cells in houses {
            if cells.iter().all(|cell| labels[index(cell)] == 0) {
                count = count.checked_add(1)?;
                cells.iter().for_each(|cell| labels[index(cell)] = count);
            }
        }
        let rules =
            overlapping.clone().map_or_else(|| Rules::jigsaw(&labels), |rules| rules.and_regions(&labels));
        // The cells that no house took share the label 0, and may be as many as a region has.
        rules.ok().filter(|rules| rules.board().cells().all(|index| labels[index] != 0))
    };
    let rules =
        tiled(&mut others.iter().chain(&lines)).or_else(|| tiled(&mut others.iter().rev().chain(&lines)));
    rules.filter(|_| !others.is_empty()).ok_or_else(|| lacking(&["cells outside any box or region"]))
}
