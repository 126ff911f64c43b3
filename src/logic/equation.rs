//! Open cells with a known sum or difference, and the digits that can fill them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::bits::{count, ones};
use super::budget::Budget;
use super::combinations::{self, greatest_sum, least_sum, value};
use super::layout::Layout;

/// Enough to try every order of digits in five cells of a 9x9, where the last follows from the others.
const MOST_ORDERS: usize = 9usize.pow(4);
const MOST_REMEMBERED: usize = 1 << 13;

/// The first `added` cells, less the others, make `total`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Equation {
    pub cells: Vec<usize>,
    pub added: usize,
    pub total: i32,
}

/// What is left of some candidates under an equation.
pub struct Fillings {
    /// For each of its cells.
    pub digits: Vec<u32>,
    /// Known if no digit can repeat among the cells, and there are not too many.
    pub combinations: Option<Vec<Combination>>,
}

pub struct Combination {
    pub digits: u32,
    /// For each cell of the equation, those of the digits that it can take.
    pub by_cell: Vec<u32>,
}

/// For each of so many cells, the digits that it can take in any of the combinations.
pub fn digits_by_cell<'a>(cells: usize, combinations: impl IntoIterator<Item = &'a Combination>) -> Vec<u32> {
    let mut digits = vec![0; cells];
    for combination in combinations {
        digits.iter_mut().zip(&combination.by_cell).for_each(|(digits, more)| *digits |= more);
    }
    digits
}

impl Equation {
    pub fn is_difference(&self) -> bool {
        self.added < self.cells.len()
    }

    /// Whether it is a sum of cells that all see each other.
    fn is_like_a_cage(&self, layout: &Layout) -> bool {
        let sees_earlier = |(nth, &cell)| self.cells[..nth].iter().all(|&other| layout.sees(cell, other));
        !self.is_difference() && self.cells.iter().enumerate().all(sees_earlier)
    }

    fn sign(&self, nth: usize) -> i32 {
        if nth < self.added { 1 } else { -1 }
    }

    /// By combinations if it can, or else by trying each order of digits, or else by the least and greatest sums.
    fn fillings(&self, layout: &Layout, candidates: &[u32], budget: &Budget) -> Fillings {
        let (cells, is_like_a_cage) = (self.cells.len(), self.is_like_a_cage(layout));
        let any = candidates.iter().fold(0, |any, digits| any | digits);
        if is_like_a_cage && let Some(sets) = combinations::list(any, cells, self.total, budget) {
            budget.spend(sets.len() * (cells * cells + 32));
            let fit = |digits| Some(Combination { digits, by_cell: combinations::fit(digits, candidates)? });
            let fitting: Vec<Combination> = sets.into_iter().filter_map(fit).collect();
            return Fillings { digits: digits_by_cell(cells, &fitting), combinations: Some(fitting) };
        }
        let bounded = self.within_bounds(candidates, is_like_a_cage);
        let mut digits = vec![0; cells];
        let is_complete = self.for_each_order(layout, &bounded, budget, |order| {
            digits.iter_mut().zip(order).for_each(|(digits, digit)| *digits |= 1 << digit);
        });
        Fillings { digits: if is_complete { digits } else { bounded }, combinations: None }
    }

    /// The candidates that leave the other cells neither too little nor too much to make.
    fn within_bounds(&self, candidates: &[u32], is_like_a_cage: bool) -> Vec<u32> {
        let within = |nth: usize| {
            let (mut least, mut greatest, mut any) = (0, 0, 0);
            for (other, &digits) in candidates.iter().enumerate().filter(|&(other, _)| other != nth) {
                let [low, high] =
                    [least_sum(digits, 1), greatest_sum(digits, 1)].map(|end| end * self.sign(other));
                (least, greatest, any) = (least + low.min(high), greatest + low.max(high), any | digits);
            }
            if is_like_a_cage {
                least = least.max(least_sum(any, candidates.len() - 1));
                greatest = greatest.min(greatest_sum(any, candidates.len() - 1));
            }
            let fits =
                |&digit: &usize| (least..=greatest).contains(&(self.total - self.sign(nth) * value(digit)));
            ones(candidates[nth]).filter(fits).fold(0, |set, digit| set | 1 << digit)
        };
        (0..candidates.len()).map(within).collect()
    }

    /// Visits each *order*: a digit for every cell, such that the equation holds. Returns `false`, and visits none, if
    /// there are too many to try.
    pub fn for_each_order(
        &self,
        layout: &Layout,
        candidates: &[u32],
        budget: &Budget,
        mut visit: impl FnMut(&[usize]),
    ) -> bool {
        let free = &candidates[..candidates.len() - 1];
        let orders = free.iter().fold(1usize, |orders, &digits| orders.saturating_mul(count(digits)));
        if orders > MOST_ORDERS {
            return false;
        }
        budget.spend(orders * candidates.len());
        self.extend_order(layout, candidates, &mut Vec::new(), self.total, &mut visit);
        true
    }

    fn extend_order(
        &self,
        layout: &Layout,
        candidates: &[u32],
        order: &mut Vec<usize>,
        rest: i32,
        visit: &mut impl FnMut(&[usize]),
    ) {
        let nth = order.len();
        let Some(&cell) = self.cells.get(nth) else { return visit(order) };
        let mut digits = candidates[nth];
        if nth + 1 == self.cells.len() {
            digits &= digit_set(rest * self.sign(nth));
        }
        for (&other, digit) in self.cells.iter().zip(order.iter()) {
            if digits >> digit & 1 == 1 && layout.sees(cell, other) {
                digits &= !(1 << digit);
            }
        }
        for digit in ones(digits) {
            order.push(digit);
            self.extend_order(layout, candidates, order, rest - self.sign(nth) * value(digit), visit);
            order.pop();
        }
    }
}

/// The set of the digit that has a value, which is empty if none has.
pub fn digit_set(value: i32) -> u32 {
    u32::try_from(value - 1).ok().and_then(|digit| 1u32.checked_shl(digit)).unwrap_or(0)
}

/// The fillings that have been worked out. A step changes few cells, so the next one asks for most of them again.
#[derive(Default)]
pub struct FillingsCache(RefCell<HashMap<Question, Rc<Fillings>>>);

/// An equation, and the candidates of its cells.
type Question = (Equation, Vec<u32>);

impl FillingsCache {
    pub fn get(
        &self,
        layout: &Layout,
        equation: &Equation,
        candidates: Vec<u32>,
        budget: &Budget,
    ) -> Rc<Fillings> {
        let mut known = self.0.borrow_mut();
        if known.len() == MOST_REMEMBERED {
            known.clear();
        }
        budget.spend(candidates.len() + 64);
        let work_out = |(_, candidates): &Question| Rc::new(equation.fillings(layout, candidates, budget));
        known.entry((equation.clone(), candidates)).or_insert_with_key(work_out).clone()
    }
}
