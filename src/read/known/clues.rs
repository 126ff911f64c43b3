//! What the formats of variants have in common: givens and rules that come one by one, and the puzzle that they make.

use super::houses::{lines_at, rules_of_houses};
use super::refusal::{flaw_of, lacking};
use crate::model::{CLASSIC_CELLS, Cage, Cell, Constraint, Grid, GridError, Rules};
use crate::read::grid::{Draft, Flaw, Reading};

/// The length of a puzzle at the start of a text, and what it holds.
pub type Passage = (usize, Reading);

/// The givens and rules of one square grid, gathered in any order.
pub struct Clues {
    size: usize,
    values: Vec<u8>,
    /// All but the rows and columns.
    houses: Vec<Vec<Cell>>,
    constraints: Vec<Constraint>,
}

pub fn draft_of(grid: Grid) -> Draft {
    Draft::whole(&grid)
}

/// The cells that share each label, in the order in which the labels first appear. A cell without one is left out.
pub fn cells_by_label<T: PartialEq>(
    labels: impl IntoIterator<Item = Option<T>>,
    width: usize,
) -> Vec<(T, Vec<Cell>)> {
    let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let Some(label) = label else { continue };
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(Cell::at(index, width)),
            None => groups.push((label, vec![Cell::at(index, width)])),
        }
    }
    groups
}

/// The areas into which walls cut a square. `is_open` says whether no wall parts a cell from the next to its right or below.
pub fn areas(size: usize, is_open: impl Fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
    let mut labels: Vec<usize> = (0..size * size).collect();
    let beside = (0..size * size).filter(|index| (index + 1) % size != 0).map(|index| (index, index + 1));
    let stacked = (size..size * size).map(|index| (index - size, index));
    for (first, second) in beside.chain(stacked).filter(|&(first, second)| is_open(first, second)) {
        let (kept, merged) = (labels[first], labels[second]);
        labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
    }
    cells_by_label(labels.into_iter().map(Some), size).into_iter().map(|(_, cells)| cells).collect()
}

/// A cage for each area. `sums` has a number for each cell, which is 0 in all of an area's cells but one.
pub fn cages_of_areas(areas: Vec<Vec<Cell>>, sums: &[u32]) -> Result<Vec<Constraint>, Flaw> {
    let size = sums.len().isqrt();
    let cage = |cells: Vec<Cell>| {
        let stated = cells.iter().map(|cell| sums[(cell.row - 1) * size + cell.column - 1]);
        match stated.filter(|&sum| sum > 0).collect::<Vec<_>>()[..] {
            [sum] => Ok(Constraint::Cage(Cage { cells, sum: Some(sum) })),
            [] => Err(Flaw::damaged(format_args!("the cage at {} has no sum", cells[0]))),
            _ => Err(Flaw::damaged(format_args!("the cage at {} has several sums", cells[0]))),
        }
    };
    areas.into_iter().map(cage).collect()
}

/// A 9x9 grid with these constraints and no givens.
pub fn empty_grid(constraints: impl IntoIterator<Item = Constraint>) -> Result<Grid, Flaw> {
    let rules = Rules::CLASSIC.and(constraints).map_err(flaw_of)?;
    Grid::new(rules, &[0; CLASSIC_CELLS]).map_err(flaw_of)
}

impl Clues {
    pub fn new(size: usize) -> Result<Self, Flaw> {
        if !(Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size) {
            return Err(flaw_of(GridError::Size(size)));
        }
        Ok(Self { size, values: vec![0; size * size], houses: Vec::new(), constraints: Vec::new() })
    }

    pub const fn size(&self) -> usize {
        self.size
    }

    /// Limits a cell to some digits. The rules can say that only of one digit, of the odd or the even ones, and of all.
    pub fn limit(&mut self, cell: Cell, digits: &[usize]) -> Result<(), Flaw> {
        let size = self.size;
        if ![cell.row, cell.column].iter().all(|line| (1..=size).contains(line)) {
            return Err(flaw_of(GridError::NoCell(cell)));
        } else if digits.is_empty() || !digits.iter().all(|digit| (1..=size).contains(digit)) {
            return Err(flaw_of(GridError::Value(cell)));
        }
        let are =
            |wanted: fn(usize) -> bool| (1..=size).all(|digit| digits.contains(&digit) == wanted(digit));
        match *digits {
            [digit] => {
                let value = &mut self.values[(cell.row - 1) * size + cell.column - 1];
                if ![0, digit].contains(&usize::from(std::mem::replace(value, digit as u8))) {
                    return Err(Flaw::damaged(format_args!("{cell} has two different givens")));
                }
            }
            _ if are(|digit| digit % 2 == 1) => self.add(Constraint::Odd(cell)),
            _ if are(|digit| digit % 2 == 0) => self.add(Constraint::Even(cell)),
            _ if are(|_| true) => {}
            _ => return Err(lacking(&[format!("given candidates (as in {cell})")])),
        }
        Ok(())
    }

    pub fn add(&mut self, constraint: Constraint) {
        self.constraints.push(constraint);
    }

    /// Adds cells in which no digit repeats: a house, or a cage without a sum if they are fewer.
    pub fn add_group(&mut self, cells: Vec<Cell>) {
        if cells.len() == self.size {
            self.houses.push(cells);
        } else {
            self.add(Constraint::Cage(Cage { cells, sum: None }));
        }
    }

    /// The usual boxes, or none if the size has none.
    pub fn usual_boxes(&self) -> Vec<Vec<Cell>> {
        let regions = Rules::for_size(self.size).map(|rules| rules.board().regions()).unwrap_or_default();
        cells_by_label(regions.into_iter().map(Some), self.size).into_iter().map(|(_, cells)| cells).collect()
    }

    /// Adds a house for each place within the usual boxes: their first cells, their second cells, and so on.
    pub fn add_disjoint_groups(&mut self) -> Result<(), Flaw> {
        let boxes = self.usual_boxes();
        if boxes.is_empty() {
            return Err(flaw_of(GridError::NoBoxes(self.size)));
        }
        self.houses.extend((0..self.size).map(|place| boxes.iter().map(|cells| cells[place]).collect()));
        Ok(())
    }

    /// The grid, in which `regions` are the boxes or take their place.
    pub fn finish(self, regions: Vec<Vec<Cell>>) -> Result<Grid, Flaw> {
        let lines = lines_at(Cell::new(1, 1), self.size);
        let houses = lines.chain(regions).chain(self.houses).collect();
        let rules = rules_of_houses(self.size, houses)?.and(self.constraints).map_err(flaw_of)?;
        Grid::new(rules, &self.values).map_err(flaw_of)
    }
}
