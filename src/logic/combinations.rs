//! Sets of different digits that make a sum, and how one such set fits into some cells.

use super::bits::{count, lowest, ones};
use super::budget::Budget;

/// No cage of a 9x9 has more than 12. A person does not go through hundreds.
const MOST_COMBINATIONS: usize = 128;

/// The number that the digit with this index stands for.
pub const fn value(digit: usize) -> i32 {
    digit as i32 + 1
}

/// The sum of the `cells` lowest digits of a set.
pub fn least_sum(digits: u32, cells: usize) -> i32 {
    ones(digits).take(cells).map(value).sum()
}

/// The sum of the `cells` highest digits of a set.
pub fn greatest_sum(digits: u32, cells: usize) -> i32 {
    ones(digits).skip(count(digits).saturating_sub(cells)).map(value).sum()
}

/// Each set of `cells` of the digits that adds up to `total`, the lowest first, unless there are too many.
pub fn list(digits: u32, cells: usize, total: i32, budget: &Budget) -> Option<Vec<u32>> {
    let mut found = Vec::new();
    // The digits that are chosen, those still to choose from, and what they must add up to.
    let mut stack = vec![(0, digits, total)];
    while let Some((chosen, rest, total)) = stack.pop() {
        budget.spend(count(rest) + 1);
        let lacking = cells - count(chosen);
        if count(rest) < lacking || total < least_sum(rest, lacking) || total > greatest_sum(rest, lacking) {
            continue;
        }
        if lacking > 0 {
            let (digit, later) = (lowest(rest), rest & (rest - 1));
            stack.extend([(chosen, later, total), (chosen | 1 << digit, later, total - value(digit))]);
        } else if found.len() < MOST_COMBINATIONS {
            found.push(chosen);
        } else {
            return None;
        }
    }
    Some(found)
}

/// For each cell, the digits that it can hold when the cells share out a combination. `None` if they cannot.
///
/// One matching of cells to digits is found first. Any other differs from it by cycles in which cells pass their
/// digits on. So with the candidates `12`, `12` and `123`, the first two cells can swap, but the third keeps 3, as no
/// other cell could take that from it.
pub fn fit(combination: u32, candidates: &[u32]) -> Option<Vec<u32>> {
    let options: Vec<u32> = candidates.iter().map(|digits| digits & combination).collect();
    let mut holders = [None; u32::BITS as usize];
    if !(0..options.len()).all(|cell| assign(cell, &options, &mut holders, &mut 0)) {
        return None;
    }
    // By digit: those that its holder could take instead, then those that their holders could, and so on.
    let mut reach = holders.map(|holder| holder.map_or(0, |cell| options[cell]));
    for via in ones(combination) {
        for digit in ones(combination) {
            if reach[digit] >> via & 1 == 1 {
                reach[digit] |= reach[via];
            }
        }
    }
    let mut fitting = vec![0; options.len()];
    for own in ones(combination) {
        let cell = holders[own]?;
        let in_cycle = ones(options[cell]).filter(|&other| reach[other] >> own & 1 == 1);
        fitting[cell] = in_cycle.fold(0, |set, other| set | 1 << other);
    }
    Some(fitting)
}

/// Gives a cell a digit, if need be by moving that digit's holder on to another: an augmenting path.
fn assign(cell: usize, options: &[u32], holders: &mut [Option<usize>], tried: &mut u32) -> bool {
    while options[cell] & !*tried != 0 {
        let digit = lowest(options[cell] & !*tried);
        *tried |= 1 << digit;
        if holders[digit].is_none_or(|holder| assign(holder, options, holders, tried)) {
            holders[digit] = Some(cell);
            return true;
        }
    }
    false
}
