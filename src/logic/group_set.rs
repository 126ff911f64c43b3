//! Sets of houses and cages, for the searches that combine many of them.
//!
//! A classic grid has 27 groups, so a set is one number. A samurai has 131 and other boards have thousands, so there
//! a set is a list. The searches are written once for both.

use std::iter;

use super::budget::Budget;
use super::layout::Layout;

pub trait GroupSet: Clone + Default + 'static {
    fn only(group: usize) -> Self;
    /// The groups that hold a cell.
    fn of_cell(layout: &Layout, cell: usize) -> Self;
    /// The members, ascending.
    fn members(&self) -> impl Iterator<Item = usize>;
    fn meets(&self, other: &Self) -> bool;
    fn common(&self, other: &Self) -> Self;
    fn union(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    /// Pays for some operations on such sets, and says whether the search may go on.
    fn afford(budget: &Budget, operations: usize) -> bool;

    fn first(&self) -> Option<usize> {
        self.members().next()
    }
}

/// For a layout that is not [wide](Layout::is_wide).
pub type Mask = u128;

impl GroupSet for Mask {
    #[inline]
    fn only(group: usize) -> Self {
        1 << group
    }

    #[inline]
    fn of_cell(layout: &Layout, cell: usize) -> Self {
        layout.mask_of(cell)
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        let mut rest = *self;
        iter::from_fn(move || {
            let group = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(group)
        })
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        self & other != 0
    }

    #[inline]
    fn common(&self, other: &Self) -> Self {
        self & other
    }

    #[inline]
    fn union(&self, other: &Self) -> Self {
        self | other
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self & !other
    }

    /// So few groups keep the searches short.
    #[inline]
    fn afford(_: &Budget, _: usize) -> bool {
        true
    }
}

/// The members, ascending.
#[derive(Clone, Default)]
pub struct List(Vec<usize>);

impl List {
    fn contains(&self, group: usize) -> bool {
        self.0.binary_search(&group).is_ok()
    }
}

impl GroupSet for List {
    fn only(group: usize) -> Self {
        Self(vec![group])
    }

    fn of_cell(layout: &Layout, cell: usize) -> Self {
        Self(layout.seats(cell).iter().map(|seat| seat.group).collect())
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        self.0.iter().copied()
    }

    fn meets(&self, other: &Self) -> bool {
        self.members().any(|group| other.contains(group))
    }

    fn common(&self, other: &Self) -> Self {
        Self(self.members().filter(|&group| other.contains(group)).collect())
    }

    fn union(&self, other: &Self) -> Self {
        let mut members = [&self.0[..], &other.0].concat();
        members.sort_unstable();
        members.dedup();
        Self(members)
    }

    fn minus(&self, other: &Self) -> Self {
        Self(self.members().filter(|&group| !other.contains(group)).collect())
    }

    fn afford(budget: &Budget, operations: usize) -> bool {
        budget.spend(4 * operations);
        !budget.is_spent()
    }
}
