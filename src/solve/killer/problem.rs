//! A puzzle as the search sees it: cells by their index, and sets of digits as bits.

use crate::model::{Constraint, Grid, House, HouseKind};

/// Bit 0 stands for the digit 1.
pub type Digits = u32;

/// Also true of a hole, which has no digit.
#[inline]
pub const fn is_single(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

pub struct Problem {
    pub size: usize,
    pub candidates: Vec<Digits>,
    /// For each cell, in order, those that cannot hold the same digit.
    pub peers: Vec<Vec<usize>>,
    pub houses: Vec<Vec<usize>>,
    /// Where the rule of 45 is applied. Each area is some `houses` that share no cell, by index, such as rows 1 to 3.
    pub areas: Vec<Vec<usize>>,
    /// The cages that have a sum.
    pub cages: Vec<(Vec<usize>, i32)>,
}

impl Problem {
    /// The givens must have the parity that the rules ask for.
    pub fn of(grid: &Grid) -> Self {
        let (rules, mut cages) = (grid.rules(), Vec::new());
        for constraint in rules.constraints() {
            match constraint {
                Constraint::Cage(cage) => {
                    cages.extend(cage.sum.map(|sum| (rules.indices(&cage.cells), sum as i32)))
                }
                // The model turns these into houses, and into the digits that a cell may hold.
                Constraint::FallingDiagonal
                | Constraint::RisingDiagonal
                | Constraint::Hyper
                | Constraint::House(_) => {}
                Constraint::Odd(_) | Constraint::Even(_) => {}
            }
        }
        let mut candidates = rules.allowed_digits();
        for (digits, &value) in candidates.iter_mut().zip(grid.values()).filter(|(_, value)| **value > 0) {
            *digits = 1 << (value - 1);
        }
        let mut peers = vec![Vec::new(); candidates.len()];
        for group in rules.groups() {
            group.iter().for_each(|&cell| peers[cell].extend(group.iter().filter(|&&other| other != cell)));
        }
        for list in &mut peers {
            list.sort_unstable();
            list.dedup();
        }
        let houses = rules.houses();
        let areas = areas_of(&houses, rules.width());
        Self {
            size: rules.size(),
            candidates,
            peers,
            areas,
            houses: houses.into_iter().map(|house| house.cells).collect(),
            cages,
        }
    }

    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers[cell].binary_search(&other).is_ok()
    }
}

/// Each house, each run of the rows or the columns of one grid, and each pair of boxes that touch.
fn areas_of(houses: &[House], width: usize) -> Vec<Vec<usize>> {
    let mut areas = Vec::new();
    for (first, house) in houses.iter().enumerate() {
        areas.push(vec![first]);
        let later = (first + 1..houses.len())
            .filter(|&other| (houses[other].kind, houses[other].grid) == (house.kind, house.grid));
        let touches = |other: &usize| {
            house.cells.iter().any(|cell| {
                houses[*other].cells.iter().any(|next| [1, width].contains(&cell.abs_diff(*next)))
            })
        };
        match house.kind {
            HouseKind::Row | HouseKind::Column => {
                let mut run = vec![first];
                for next in later {
                    run.push(next);
                    areas.push(run.clone());
                }
            }
            HouseKind::Box | HouseKind::Region => {
                areas.extend(later.filter(touches).map(|other| vec![first, other]))
            }
            HouseKind::Diagonal | HouseKind::Window | HouseKind::Extra => {}
        }
    }
    areas
}
