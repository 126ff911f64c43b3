//! Which cells and houses meet, worked out once for a rule set.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use super::bits::{has_several, ones};
use crate::model::{Cell, House, HouseKind, Rules};

/// A set of houses. The largest rule set has 93.
pub type HouseSet = u128;

/// The houses in a set, ascending.
pub fn each_house(mut set: HouseSet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let house = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(house)
    })
}

/// The two families of houses, which people scan differently and ratings tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A box, jigsaw region or hyper box.
    Block,
    /// A row, column or diagonal.
    Line,
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy)]
pub struct Seat {
    pub house: usize,
    /// The cell's bit in a set of that house's places.
    pub place: u32,
}

/// Two or more cells that a house shares with another.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub other: usize,
    /// The shared cells, as places of this house.
    pub here: u32,
    /// The shared cells, as places of the other.
    pub there: u32,
}

#[derive(Clone)]
pub struct Layout {
    pub size: usize,
    /// Rows first and columns next, so that a place in one is the number of the other.
    pub houses: Vec<House>,
    /// The blocks and then the lines.
    scan_order: Vec<usize>,
    block_count: usize,
    seats: Vec<Vec<Seat>>,
    houses_of: Vec<HouseSet>,
    overlaps: Vec<Vec<Overlap>>,
}

static CLASSIC: LazyLock<Layout> = LazyLock::new(|| Layout::new(&Rules::CLASSIC));

impl Layout {
    pub fn of(rules: &Rules) -> Cow<'static, Self> {
        if rules.is_classic() { Cow::Borrowed(&CLASSIC) } else { Cow::Owned(Self::new(rules)) }
    }

    fn new(rules: &Rules) -> Self {
        let houses = rules.houses();
        let mut seats = vec![Vec::new(); rules.cell_count()];
        let mut houses_of = vec![0; rules.cell_count()];
        for (house, House { cells, .. }) in houses.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                seats[cell].push(Seat { house, place: 1 << place });
                houses_of[cell] |= 1 << house;
            }
        }
        let overlaps = (0..houses.len()).map(|house| overlaps_of(house, &houses, &seats)).collect();
        let (lines, blocks): (Vec<_>, Vec<_>) = (0..houses.len()).partition(|&house| {
            matches!(houses[house].kind, HouseKind::Row | HouseKind::Column | HouseKind::Diagonal)
        });
        let (block_count, scan_order) = (blocks.len(), [blocks, lines].concat());
        Self { size: rules.size(), houses, scan_order, block_count, seats, houses_of, overlaps }
    }

    pub fn all_cells(&self) -> Range<usize> {
        0..self.seats.len()
    }

    /// The set of all digits, which is also the set of all places in a house.
    pub const fn all_digits(&self) -> u32 {
        (1 << self.size) - 1
    }

    /// Every house, blocks first, since patterns are easier to see there.
    pub fn all_houses(&self) -> impl Iterator<Item = usize> {
        self.scan_order.iter().copied()
    }

    pub fn shaped(&self, shape: Shape) -> impl Iterator<Item = usize> {
        match shape {
            Shape::Block => self.scan_order[..self.block_count].iter().copied(),
            Shape::Line => self.scan_order[self.block_count..].iter().copied(),
        }
    }

    pub fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell]
    }

    pub fn houses_of(&self, cell: usize) -> HouseSet {
        self.houses_of[cell]
    }

    pub fn overlaps(&self, house: usize) -> &[Overlap] {
        &self.overlaps[house]
    }

    /// The cells at some places of a house.
    pub fn cells(&self, house: usize, places: u32) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.houses[house].cells;
        ones(places).map(|place| cells[place])
    }

    /// A cell's bit among the places of a house, or 0 if it lies outside.
    pub fn place_in(&self, house: usize, cell: usize) -> u32 {
        self.seats[cell].iter().find(|seat| seat.house == house).map_or(0, |seat| seat.place)
    }

    /// Whether two cells differ and share a house.
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        cell != other && self.houses_of[cell] & self.houses_of[other] != 0
    }

    pub const fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.size)
    }
}

fn overlaps_of(house: usize, houses: &[House], seats: &[Vec<Seat>]) -> Vec<Overlap> {
    let mut overlaps: Vec<Overlap> =
        (0..houses.len()).map(|other| Overlap { other, here: 0, there: 0 }).collect();
    for (place, &cell) in houses[house].cells.iter().enumerate() {
        for seat in &seats[cell] {
            overlaps[seat.house].here |= 1 << place;
            overlaps[seat.house].there |= seat.place;
        }
    }
    overlaps.retain(|overlap| overlap.other != house && has_several(overlap.here));
    overlaps
}
