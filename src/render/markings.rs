//! What the constraints put into each cell of a drawing or a table. Every page and figure gets them from here.

use crate::model::{Cage, Cell, Constraint, HouseKind, Rules};

/// The steps in rows and columns to a cell's neighbours: above, to the right, below and to the left.
pub const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parity {
    Odd,
    Even,
}

impl Parity {
    /// Both its class and the key of its word.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Odd => "odd",
            Self::Even => "even",
        }
    }
}

#[derive(Clone, Default)]
pub struct Marking {
    pub in_window: bool,
    pub on_falling: bool,
    pub on_rising: bool,
    /// The extra houses that it is in, each by its place among the constraints.
    pub houses: Vec<usize>,
    /// Likewise.
    pub cage: Option<usize>,
    pub parity: Option<Parity>,
    /// The small text in its top left corner: a cage's sum, and the letters of [`Markings`].
    pub corner: String,
}

/// Where an outline or shading does not show which cells belong together, they share a letter.
///
/// ```text
/// 9a .  .       a cage of 9 in two parts          A  B  .      two shaded houses that touch
/// .  9a .                                         A  B  B
/// ```
pub struct Markings {
    /// For each index of the board.
    pub cells: Vec<Marking>,
    pub has_lettered_cages: bool,
    pub has_lettered_houses: bool,
}

/// The index of the cell that is some rows and columns away, if the board has one there.
pub fn neighbour(rules: &Rules, index: usize, (down, across): (isize, isize)) -> Option<usize> {
    let Cell { row, column, .. } = rules.board().cell(index);
    rules.board().index(Cell::new(row.checked_add_signed(down)?, column.checked_add_signed(across)?))
}

fn neighbours(rules: &Rules, index: usize) -> impl Iterator<Item = usize> {
    STEPS.into_iter().filter_map(move |step| neighbour(rules, index, step))
}

/// The first cell of each part of a group. The cells of a part are joined by their sides.
fn starts_of_parts(rules: &Rules, group: &[usize]) -> Vec<usize> {
    let (mut starts, mut seen) = (Vec::new(), Vec::new());
    for &start in group {
        starts.extend((!seen.contains(&start)).then_some(start));
        let mut pending = vec![start];
        while let Some(index) = pending.pop() {
            if group.contains(&index) && !seen.contains(&index) {
                seen.push(index);
                pending.extend(neighbours(rules, index));
            }
        }
    }
    starts
}

/// From 0: `a` to `z`, then `aa`, `ab` and so on.
fn letters(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (number % 26) as u8))
}

/// Whether shading alone tells some houses apart: each is in one piece, and touches no other.
fn are_distinct(rules: &Rules, houses: &[Vec<usize>]) -> bool {
    let mut counts = vec![0; rules.cell_count()];
    houses.iter().flatten().for_each(|&index| counts[index] += 1);
    let stands_alone = |house: &Vec<usize>| {
        let mut around = house.iter().flat_map(|&index| neighbours(rules, index));
        around.all(|index| counts[index] == usize::from(house.contains(&index)))
            && starts_of_parts(rules, house).len() == 1
    };
    houses.len() < 2 || houses.iter().all(stands_alone)
}

impl Markings {
    pub fn of(rules: &Rules) -> Self {
        let mut cells = vec![Marking::default(); rules.cell_count()];
        let (houses, mut split_cages) = (rules.houses(), 0);
        let cells_of = |kind: HouseKind, number: Option<usize>| {
            let chosen = houses.iter().filter(move |house| house.kind == kind);
            chosen
                .filter(move |house| number.is_none_or(|number| house.number == number))
                .map(|house| &house.cells)
        };
        let mut shaded: Vec<Vec<usize>> = Vec::new();
        for (place, constraint) in rules.constraints().iter().enumerate() {
            let listed = rules.indices(constraint.cells());
            match constraint {
                Constraint::FallingDiagonal => cells_of(HouseKind::Diagonal, Some(1))
                    .flatten()
                    .for_each(|&index| cells[index].on_falling = true),
                Constraint::RisingDiagonal => cells_of(HouseKind::Diagonal, Some(2))
                    .flatten()
                    .for_each(|&index| cells[index].on_rising = true),
                Constraint::Hyper => {
                    cells_of(HouseKind::Window, None)
                        .flatten()
                        .for_each(|&index| cells[index].in_window = true);
                    shaded.extend(cells_of(HouseKind::Window, None).cloned());
                }
                Constraint::House(_) => {
                    listed.iter().for_each(|&index| cells[index].houses.push(place));
                    shaded.push(listed);
                }
                Constraint::Cage(Cage { sum, .. }) => {
                    listed.iter().for_each(|&index| cells[index].cage = Some(place));
                    let starts = starts_of_parts(rules, &listed);
                    let mut corner = sum.map(|sum| sum.to_string()).unwrap_or_default();
                    if starts.len() > 1 {
                        corner += &letters(split_cages);
                        split_cages += 1;
                    }
                    starts.into_iter().for_each(|index| cells[index].corner.clone_from(&corner));
                }
                Constraint::Odd(_) => {
                    listed.iter().for_each(|&index| cells[index].parity = Some(Parity::Odd))
                }
                Constraint::Even(_) => {
                    listed.iter().for_each(|&index| cells[index].parity = Some(Parity::Even))
                }
            }
        }
        let has_lettered_houses = !are_distinct(rules, &shaded);
        for (number, house) in shaded.iter().enumerate().filter(|_| has_lettered_houses) {
            for &index in house {
                let corner = &mut cells[index].corner;
                corner.extend((!corner.is_empty()).then_some(' '));
                *corner += &letters(number).to_uppercase();
            }
        }
        Self { cells, has_lettered_cages: split_cages > 0, has_lettered_houses }
    }
}
