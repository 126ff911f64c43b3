//! The deductions from a sum in which digits may repeat, or are taken away.
//!
//! Each cell is counted in steps from the digit that makes the sum least: up from its lowest, or down from its
//! highest if it is taken away. The steps of all cells must then add up to what the least sum lacks.
//!
//! ```text
//! a - b = 1      a is 2, 3 or 6: steps 0, 1, 4      b is 5 or 3: steps 0, 2
//! the least sum is 2 - 5 = -3, which lacks 4. Only 4 + 0 makes that, so a = 6 and b = 5.
//! ```

use super::problem::{Digits, is_single};
use super::state::{Contradiction, Deduced, State};
use super::sums::Sum;

/// With more open cells than this, only the bounds are checked, since an exact test would seldom remove more.
const FEW_OPEN: usize = 3;

pub struct Equation {
    terms: Vec<Term>,
    total: i32,
}

#[derive(Clone, Copy, Default)]
struct Term {
    cell: usize,
    is_minus: bool,
}

impl Term {
    /// Its least and its greatest value.
    #[inline(always)]
    fn bounds(self, state: &State) -> (i32, i32) {
        let digits = state.cells[self.cell];
        let (low, high) =
            (digits.trailing_zeros() as i32 + 1, (Digits::BITS - digits.leading_zeros()) as i32);
        if self.is_minus { (-high, -low) } else { (low, high) }
    }

    /// Its candidates as steps: 2, 3 and 6 give the bits 0, 1 and 4, or 4, 3 and 0 if it is taken away.
    #[inline(always)]
    fn steps(self, state: &State) -> u32 {
        let digits = state.cells[self.cell];
        if self.is_minus {
            digits.reverse_bits() >> digits.leading_zeros()
        } else {
            digits >> digits.trailing_zeros()
        }
    }

    #[inline(always)]
    fn keep(self, steps: u32, state: &mut State) -> Deduced {
        let digits = state.cells[self.cell];
        state.keep(
            self.cell,
            if self.is_minus {
                steps.reverse_bits() >> digits.leading_zeros()
            } else {
                steps << digits.trailing_zeros()
            },
        )
    }
}

#[inline(always)]
fn each_bit(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        bit
    })
}

impl Equation {
    pub fn of(Sum { plus, minus, total }: &Sum) -> Self {
        let terms = [(plus, false), (minus, true)]
            .map(|(cells, is_minus)| cells.iter().map(move |&cell| Term { cell, is_minus }));
        Self { terms: terms.into_iter().flatten().collect(), total: *total }
    }

    #[inline]
    pub fn apply(&self, state: &mut State) -> Deduced {
        let (mut lacking, mut spare, mut open, mut widest) = (self.total, -self.total, 0, 0);
        for (least, most) in self.terms.iter().map(|term| term.bounds(state)) {
            (lacking, spare) = (lacking - least, spare + most);
            (open, widest) = (open + usize::from(least < most), widest.max(most - least));
        }
        if lacking < 0 || spare < 0 {
            return Err(Contradiction);
        } else if (1..=FEW_OPEN).contains(&open) && lacking < u64::BITS as i32 {
            return self.apply_exactly(lacking, state);
        } else if lacking.min(spare) >= widest {
            return Ok(());
        }
        self.terms.iter().try_for_each(|term| {
            let (least, most) = term.bounds(state);
            let (fewest, most) = ((most - least - spare).max(0), lacking.min(most - least));
            term.keep(((2 << most) - 1) & (u32::MAX << fewest), state)
        })
    }

    /// Keeps the steps that are part of some way to make up what is lacking.
    ///
    /// This is subset sum on bit sets, where bit n stands for a total of n steps. A pass forwards finds the totals
    /// that can be reached, and a pass backwards keeps the steps that lead from those to `lacking`.
    fn apply_exactly(&self, lacking: i32, state: &mut State) -> Deduced {
        // Each open term, with the sums that those before it can make.
        let (mut open, mut count, mut reached) = ([(Term::default(), 0); FEW_OPEN], 0, 1u64);
        for &term in self.terms.iter().filter(|term| !is_single(state.cells[term.cell])) {
            open[count] = (term, reached);
            count += 1;
            reached = each_bit(term.steps(state)).fold(0, |all, step| all | reached << step);
        }
        let mut wanted = 1u64 << lacking;
        for &(term, before) in open[..count].iter().rev() {
            let (mut kept, mut wanted_before) = (0, 0);
            for step in each_bit(term.steps(state)) {
                let starts = wanted >> step & before;
                kept |= u32::from(starts != 0) << step;
                wanted_before |= starts;
            }
            term.keep(kept, state)?;
            wanted = wanted_before;
        }
        Ok(())
    }
}
