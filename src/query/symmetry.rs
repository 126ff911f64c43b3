//! A fingerprint that is the same for a puzzle in all its disguises.
//!
//! A grid is seen as groups of cells: its lines (rows and columns alike), its boxes or regions, its
//! diagonals and hyper boxes, and the cells that hold each digit. A disguise moves the cells so that
//! each group becomes one of the same kind. That covers relabelling, turning, mirroring and swapping,
//! and allows for any size and rules just those moves that keep the rules.
//!
//! The task is to put the lines into an order that does not depend on the disguise. Each group gets a
//! colour, at first that of its kind. Then it is recoloured from the groups that it meets, again and
//! again: a row with two givens differs from one with three, and then so does a column that crosses
//! it in a given. Most puzzles end with a colour for each line, and that is the order.
//!
//! Lines that stay alike are singled out one after another, which makes a tree of choices. Each leaf
//! is an order, and the least of the grids that they give is the canonical form. This is the method
//! of McKay's nauty.

use std::cmp::Ordering;
use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128;

use crate::model::{Diagnostic, Grid, HouseKind, Problem};

/// The search gives up after so many choices. An empty 25x25 grid takes a few thousand.
const MOST_CHOICES: u32 = 200_000;

/// A digest of the canonical form, too long for two forms to share by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Fails with a warning if the grid is so regular that the search gives up.
    pub fn of(grid: &Grid) -> Result<Self, Diagnostic> {
        let groups = Groups::of(grid);
        let colours = groups.all.iter().map(|&(kind, _)| scrambled(kind as u64)).collect();
        let mut search = Search { groups, budget: MOST_CHOICES, ..Search::default() };
        search.explore(colours);
        let least = search.leaves.into_keys().min().filter(|_| search.budget > 0);
        let cause = "the puzzle is too regular to be compared with others in disguise";
        least.ok_or_else(|| Diagnostic::warning(Problem::Duplicate, cause))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Line,
    Box,
    Diagonal,
    Window,
    Digit,
}

type Colour = u64;

/// The finalizer of SplitMix64. Sums of its results stand for unordered lists.
const fn scrambled(value: u64) -> Colour {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

fn sum(colours: impl Iterator<Item = Colour>) -> Colour {
    colours.fold(0, u64::wrapping_add)
}

fn count_distinct(colours: &[Colour]) -> usize {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted.len()
}

#[derive(Default)]
struct Groups {
    size: usize,
    /// The rows, then the columns, then the rest.
    all: Vec<(Kind, Vec<usize>)>,
}

impl Groups {
    fn of(grid: &Grid) -> Self {
        let kind_of = |kind: HouseKind| match kind {
            HouseKind::Row | HouseKind::Column => Kind::Line,
            HouseKind::Box | HouseKind::Region => Kind::Box,
            HouseKind::Diagonal => Kind::Diagonal,
            HouseKind::Window | HouseKind::Extra => Kind::Window,
        };
        let mut holders = vec![Vec::new(); grid.size()];
        for (cell, &value) in grid.values().iter().enumerate().filter(|&(_, &value)| value != 0) {
            holders[usize::from(value) - 1].push(cell);
        }
        let houses = grid.rules().houses().into_iter().map(|house| (kind_of(house.kind), house.cells));
        Self {
            size: grid.size(),
            all: houses.chain(holders.into_iter().map(|cells| (Kind::Digit, cells))).collect(),
        }
    }

    /// Recolours the groups until that tells no more of them apart.
    fn refine(&self, colours: &mut [Colour]) {
        let (mut of_cells, mut distinct) = (vec![0u64; self.size * self.size], count_distinct(colours));
        while distinct < colours.len() {
            of_cells.fill(0);
            for ((_, cells), &colour) in self.all.iter().zip(&*colours) {
                cells.iter().for_each(|&cell| of_cells[cell] = of_cells[cell].wrapping_add(colour));
            }
            of_cells.iter_mut().for_each(|colour| *colour = scrambled(*colour));
            for ((_, cells), colour) in self.all.iter().zip(&mut *colours) {
                *colour = scrambled(*colour ^ sum(cells.iter().map(|&cell| of_cells[cell])));
            }
            if std::mem::replace(&mut distinct, count_distinct(colours)) >= distinct {
                break;
            }
        }
    }

    /// The grid with its lines in this order. The first line is taken as a row.
    fn fingerprint(&self, lines: &[usize]) -> Fingerprint {
        let (size, mut places, mut counts) = (self.size, vec![0; lines.len()], [0, 0]);
        for &line in lines {
            let is_row = (line < size) == (lines[0] < size);
            let count = &mut counts[usize::from(is_row)];
            places[line] = *count * if is_row { size } else { 1 };
            *count += 1;
        }
        let moved = |(kind, cells): &(Kind, Vec<usize>)| {
            let mut cells: Vec<usize> =
                cells.iter().map(|cell| places[cell / size] + places[size + cell % size]).collect();
            cells.sort_unstable();
            (*kind, cells)
        };
        let mut form: Vec<_> = self.all[2 * size..].iter().map(moved).collect();
        form.sort_unstable();
        let numbers =
            form.into_iter().flat_map(|(kind, cells)| [kind as usize, cells.len()].into_iter().chain(cells));
        Fingerprint(xxh3_128(&numbers.flat_map(|number| (number as u16).to_le_bytes()).collect::<Vec<_>>()))
    }
}

#[derive(Default)]
struct Search {
    groups: Groups,
    /// The lines that were singled out on the way to the current node.
    choices: Vec<usize>,
    /// A summary of the colours at each depth, for the way on which those are least. No other way counts.
    best: Vec<Colour>,
    /// The leaves of such ways, each with its choices.
    leaves: HashMap<Fingerprint, Vec<usize>>,
    budget: u32,
}

impl Search {
    /// Returns the depth at which the search goes on. It is less than that of the parent where a leaf
    /// repeats an earlier one: the grid is then symmetric, and all below the place where the two ways
    /// part is a copy of what has been seen.
    fn explore(&mut self, mut colours: Vec<Colour>) -> usize {
        let depth = self.choices.len();
        self.budget = self.budget.saturating_sub(1);
        self.groups.refine(&mut colours);
        let summary = sum(colours.iter().copied());
        match self.best.get(depth).map_or(Ordering::Less, |best| summary.cmp(best)) {
            _ if self.budget == 0 => return 0,
            Ordering::Greater => return depth,
            Ordering::Equal => {}
            Ordering::Less => {
                self.best.truncate(depth);
                self.best.push(summary);
                self.leaves.clear();
            }
        }

        let mut lines: Vec<usize> = (0..2 * self.groups.size).collect();
        lines.sort_unstable_by_key(|&line| colours[line]);
        let ties = lines.chunk_by(|&a, &b| colours[a] == colours[b]).filter(|alike| alike.len() > 1);
        // In a full grid nothing follows until both a row and a column are singled out, which this brings about.
        let Some(alike) = ties.max_by_key(|alike| alike.len()) else {
            let earlier =
                self.leaves.entry(self.groups.fingerprint(&lines)).or_insert_with(|| self.choices.clone());
            return earlier.iter().zip(&self.choices).take_while(|(a, b)| a == b).count();
        };
        for &line in alike {
            let mut colours = colours.clone();
            colours[line] = scrambled(colours[line]);
            self.choices.push(line);
            let next = self.explore(colours);
            self.choices.pop();
            if next < depth {
                return next;
            }
        }
        depth
    }
}
