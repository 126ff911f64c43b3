//! A fingerprint that is the same for a puzzle in all its disguises.
//!
//! A grid is seen as groups of cells: its lines (rows and columns alike), its boxes or regions, its
//! diagonals and hyper boxes, and the cells that hold each digit. A disguise moves the cells so that
//! each group becomes one of the same kind. That covers relabelling, turning, mirroring and swapping,
//! and allows for any size and rules just those moves that keep the rules. Sums and parities tell digits apart, so
//! those then differ in kind too. The only relabelling that keeps sums is to count from the other end: 9 for 1, 8 for 2.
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

use crate::model::{Constraint, Diagnostic, Grid, HouseKind, Problem};

/// The search gives up after so many choices. An empty 25x25 grid takes a few thousand.
const MOST_CHOICES: u32 = 200_000;

/// A digest of the canonical form, too long for two forms to share by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Fails with a warning if the grid is so regular that the search gives up.
    pub fn of(grid: &Grid) -> Result<Self, Diagnostic> {
        let plain = Self::of_groups(Groups::of(grid, false))?;
        if grid.rules().is_classic() {
            return Ok(plain);
        }
        Self::of_groups(Groups::of(grid, true)).map(|reversed| plain.min(reversed))
    }

    fn of_groups(groups: Groups) -> Result<Self, Diagnostic> {
        let colours = groups.all.iter().map(|&(kind, _)| scrambled(kind.number().into())).collect();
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
    /// Where grids overlap, the part of a line that is a row or a column of one.
    PartOfLine,
    /// With its sum, or 0.
    Cage(u16),
    /// All the even cells (0), or all the odd ones (1).
    Parity(u16),
    /// With its value if a cage has a sum, else with its parity if cells are odd or even, else with 0.
    Digit(u16),
}

impl Kind {
    const fn number(self) -> u16 {
        let (kind, detail) = match self {
            Self::Line => (0, 0),
            Self::Box => (1, 0),
            Self::Diagonal => (2, 0),
            Self::Window => (3, 0),
            Self::Digit(value) => (4, value),
            Self::PartOfLine => (5, 0),
            Self::Cage(sum) => (6, sum),
            Self::Parity(remainder) => (7, remainder),
        };
        kind + 8 * detail
    }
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
    width: usize,
    height: usize,
    /// The rows, then the columns, then the rest.
    all: Vec<(Kind, Vec<usize>)>,
}

impl Groups {
    /// If it `is_reversed`, each digit counts from the other end.
    fn of(grid: &Grid, is_reversed: bool) -> Self {
        let (rules, board) = (grid.rules(), grid.rules().board());
        let (width, height) = (board.width(), board.height());
        let rows = (0..height).map(|row| (row * width..(row + 1) * width).collect());
        let columns = (0..width).map(|column| (column..board.area()).step_by(width).collect());
        let mut all: Vec<(Kind, Vec<usize>)> = rows.chain(columns).map(|cells| (Kind::Line, cells)).collect();
        for house in rules.houses() {
            let kind = match house.kind {
                HouseKind::Row | HouseKind::Column if board.is_overlapping() => Kind::PartOfLine,
                HouseKind::Row | HouseKind::Column => continue,
                HouseKind::Box | HouseKind::Region => Kind::Box,
                HouseKind::Diagonal => Kind::Diagonal,
                HouseKind::Window | HouseKind::Extra => Kind::Window,
            };
            all.push((kind, house.cells));
        }
        // The sum of `count` digits after any reversal: in a 9x9, 1+2 = 3 becomes 9+8 = 17.
        let counted =
            |sum: usize, count: usize| if is_reversed { count * (grid.size() + 1) - sum } else { sum } as u16;
        let (mut has_sums, mut parities) = (false, [Vec::new(), Vec::new()]);
        for constraint in rules.constraints() {
            let cells = rules.indices(constraint.cells());
            match constraint {
                Constraint::Cage(cage) => {
                    has_sums |= cage.sum.is_some();
                    all.push((
                        Kind::Cage(cage.sum.map_or(0, |sum| counted(sum as usize, cells.len()))),
                        cells,
                    ));
                }
                Constraint::Odd(_) => parities[usize::from(counted(1, 1) % 2)].extend(cells),
                Constraint::Even(_) => parities[usize::from(counted(2, 1) % 2)].extend(cells),
                // These are houses.
                Constraint::FallingDiagonal
                | Constraint::RisingDiagonal
                | Constraint::Hyper
                | Constraint::House(_) => {}
            }
        }
        let has_parities = parities.iter().any(|cells| !cells.is_empty());
        all.extend((0..).map(Kind::Parity).zip(parities).filter(|_| has_parities));

        let mut holders = vec![Vec::new(); grid.size()];
        for (cell, &value) in grid.values().iter().enumerate().filter(|&(_, &value)| value != 0) {
            holders[usize::from(counted(value.into(), 1)) - 1].push(cell);
        }
        let told = |value: u16| {
            if has_sums {
                value
            } else if has_parities {
                value % 2
            } else {
                0
            }
        };
        all.extend((1..).map(|value| Kind::Digit(told(value))).zip(holders));
        Self { width, height, all }
    }

    /// Recolours the groups until that tells no more of them apart.
    fn refine(&self, colours: &mut [Colour]) {
        let (mut of_cells, mut distinct) = (vec![0u64; self.width * self.height], count_distinct(colours));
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
        let (width, height) = (self.width, self.height);
        let (mut places, mut counts) = (vec![0; lines.len()], [0, 0]);
        let row_length = if lines[0] < height { width } else { height };
        for &line in lines {
            let is_row = (line < height) == (lines[0] < height);
            let count = &mut counts[usize::from(is_row)];
            places[line] = *count * if is_row { row_length } else { 1 };
            *count += 1;
        }
        let moved = |(kind, cells): &(Kind, Vec<usize>)| {
            let mut cells: Vec<usize> =
                cells.iter().map(|cell| places[cell / width] + places[height + cell % width]).collect();
            cells.sort_unstable();
            (*kind, cells)
        };
        let mut form: Vec<_> = self.all[lines.len()..].iter().map(moved).collect();
        form.sort_unstable();
        let numbers = form
            .into_iter()
            .flat_map(|(kind, cells)| [kind.number().into(), cells.len()].into_iter().chain(cells));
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

        let mut lines: Vec<usize> = (0..self.groups.width + self.groups.height).collect();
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
