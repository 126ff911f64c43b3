//! KSudoku's saves: letters from `b` for 1, column by column, beside a graph of the rules.

use super::houses::{lines_at, rules_of_houses};
use super::refusal::{flaw_of, lacking};
use crate::model::{Cage, Cell, CellSource, Constraint, Grid, GridError, Key, Rules};
use crate::read::grid::{Draft, Flaw, Reading};
use crate::read::options::CellOrder;
use crate::read::tree::Element;

const PATHS: &[(Key, &str)] = &[
    (Key::Cells, "translate(values, \"bcdefghijklmnopqrstuvwxyz\", \"123456789ABCDEFGHIJKLMNOP\")"),
    (Key::Solution, "translate(solution, \"bcdefghijklmnopqrstuvwxyz\", \"123456789ABCDEFGHIJKLMNOP\")"),
];

/// The operators of a killer's cages: none for a single cell, and addition.
const KILLER_OPERATORS: [&str; 2] = ["0", "4"];
/// Far more grids than fit on a board.
const MOST_GRIDS: usize = 256;

/// The extent of a board, on which cells are numbered down the columns.
#[derive(Clone, Copy)]
struct Extent {
    size: usize,
    width: usize,
    height: usize,
}

impl Extent {
    fn of(graph: Element<'_>) -> Result<Self, Flaw> {
        let number =
            |name: &str| graph.attribute(name).and_then(|text| text.parse::<u8>().ok()).map(usize::from);
        let size = number("order").ok_or_else(|| Flaw::damaged("its order is no size"))?;
        if !(Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size) {
            return Err(flaw_of(GridError::Size(size)));
        }
        Ok(Self { size, width: number("sizeX").unwrap_or(size), height: number("sizeY").unwrap_or(size) })
    }

    fn cell(self, number: &str) -> Result<Cell, Flaw> {
        let index = number.parse().ok().filter(|&index: &usize| index < self.width * self.height);
        let index = index.ok_or_else(|| Flaw::damaged(format_args!("its graph has no cell {number:.12}")))?;
        Ok(Cell::new(index % self.height + 1, index / self.height + 1))
    }

    fn cells(self, list: Element<'_>) -> Result<Vec<Cell>, Flaw> {
        list.text().split_whitespace().map(|number| self.cell(number)).collect()
    }

    fn in_rows<T: Copy>(self, listed: &[T]) -> Vec<T> {
        (0..listed.len()).map(|index| listed[index % self.width * self.height + index / self.width]).collect()
    }
}

fn graph_of(puzzle: Element<'_>) -> Option<Element<'_>> {
    puzzle.children().take(4).find(|child| child.name().is("graph") && child.attribute("order").is_some())
}

/// These paths would lose cages and overlapping grids.
pub fn paths(puzzle: Element<'_>) -> &'static [(Key, &'static str)] {
    let is_square =
        |graph| Extent::of(graph).is_ok_and(|extent| [extent.width, extent.height] == [extent.size; 2]);
    if graph_of(puzzle).is_some_and(|graph| is_square(graph) && graph.child("cage").is_none()) {
        PATHS
    } else {
        &[]
    }
}

pub fn read(puzzle: Element<'_>) -> Option<Reading> {
    Some(draft(graph_of(puzzle)?, puzzle.child("values")?, puzzle.child("solution")))
}

fn draft(graph: Element<'_>, givens: Element<'_>, solution: Option<Element<'_>>) -> Reading {
    let kind = graph.attribute("specific-type").unwrap_or_default().to_lowercase();
    if kind == "mathdoku" || graph.attribute("order") == Some("Mathdoku") {
        return Err(Flaw::unsupported("mathdoku"));
    } else if graph.attribute("type") == Some("roxdoku")
        || graph.attribute("sizeZ").is_some_and(|depth| depth != "1")
    {
        return Err(Flaw::unsupported("roxdoku"));
    }
    let extent = Extent::of(graph)?;
    let values = values(givens, extent)?;
    let rules = match graph.attribute("type") {
        Some("custom") => Some(rules(graph, extent)?),
        _ => None,
    };
    let mut draft = Draft::new(&values).fixed_in(CellOrder::Rows, None);
    match rules {
        Some(rules) if (rules.width(), rules.height()) == (extent.width, extent.height) => {
            draft = Draft::whole(&Grid::new(rules, &values).map_err(flaw_of)?);
        }
        None if [extent.width, extent.height] == [extent.size; 2] => {}
        _ => return Err(Flaw::damaged("its grids do not fill its sizeX and sizeY")),
    }
    draft.locate(sources(givens, extent));
    if let Some(element) = solution.filter(|element| !element.text().trim().is_empty()) {
        match self::values(element, extent) {
            Ok(solution) => {
                draft = draft.with_solution(&solution);
                draft.locate_solution(&solution, sources(element, extent));
            }
            Err(_) => draft.note_damaged_solution(),
        }
    }
    Ok(draft)
}

fn sources(element: Element<'_>, extent: Extent) -> Vec<CellSource> {
    let letters = (0..).zip(element.text().bytes()).filter(|(_, byte)| !byte.is_ascii_whitespace());
    extent.in_rows(
        &letters.map(|(index, _)| CellSource::InElement(element.offset(), index)).collect::<Vec<_>>(),
    )
}

/// Row by row. `_` is a blank, and `.` a hole.
fn values(element: Element<'_>, extent: Extent) -> Result<Vec<u8>, Flaw> {
    let value = |letter: u8| match letter {
        b'_' | b'.' => Some(0),
        _ => letter.checked_sub(b'a').filter(|&value| usize::from(value) <= extent.size),
    };
    let values: Option<Vec<u8>> =
        element.text().bytes().filter(|byte| !byte.is_ascii_whitespace()).map(value).collect();
    let values = values.ok_or_else(|| Flaw::damaged("a letter in it is no digit of this grid"))?;
    if values.len() != extent.width * extent.height {
        let cause = format!("it has {} cells, not {}", values.len(), extent.width * extent.height);
        return Err(Flaw::damaged(cause));
    }
    Ok(extent.in_rows(&values))
}

/// `sudokugroups` lays the rows, columns and perhaps boxes of a grid, and a `clique` is one more house.
fn rules(graph: Element<'_>, extent: Extent) -> Result<Rules, Flaw> {
    let (mut houses, mut cages, mut grids) = (Vec::new(), Vec::new(), 0..MOST_GRIDS);
    for part in graph.children() {
        match part.name().raw.as_str() {
            "sudokugroups" => {
                grids.next().ok_or_else(|| flaw_of(GridError::Corners))?;
                let corner = extent.cell(part.attribute("at").unwrap_or("0"))?;
                houses.extend(lines_at(corner, extent.size));
                if part.attribute("withblocks") != Some("0") {
                    houses.extend(boxes_at(corner, extent.size)?);
                }
            }
            "clique" => houses.push(extent.cells(part)?),
            "cage" => cages.push(cage(part, extent)?),
            "roxdokugroups" => return Err(Flaw::unsupported("roxdoku")),
            other => return Err(lacking(&[format!("<{other:.30}> in their graph")])),
        }
    }
    // A graph may list only what a plain grid lacks.
    if [extent.width, extent.height] == [extent.size; 2] {
        houses.extend(lines_at(Cell::new(1, 1), extent.size));
    }
    rules_of_houses(extent.size, houses)?.and(cages).map_err(flaw_of)
}

fn boxes_at(corner: Cell, size: usize) -> Result<Vec<Vec<Cell>>, Flaw> {
    let regions = Rules::for_size(size).map_err(flaw_of)?.board().regions();
    let mut boxes = vec![Vec::new(); size];
    for (index, region) in regions.into_iter().enumerate() {
        boxes[usize::from(region)].push(Cell::new(corner.row + index / size, corner.column + index % size));
    }
    Ok(boxes)
}

fn cage(cage: Element<'_>, extent: Extent) -> Result<Constraint, Flaw> {
    if !cage.attribute("operator").is_none_or(|operator| KILLER_OPERATORS.contains(&operator)) {
        return Err(Flaw::unsupported("mathdoku"));
    }
    let sum = cage.attribute("value").and_then(|sum| sum.parse().ok());
    let sum = sum.ok_or_else(|| Flaw::damaged("a cage's value is no sum").at(cage.offset()))?;
    Ok(Constraint::Cage(Cage { cells: extent.cells(cage)?, sum: Some(sum) }))
}
