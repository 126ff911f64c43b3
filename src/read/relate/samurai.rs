//! Knows a samurai puzzle that is written as its five grids, by the boxes that they share.

use std::ops::Range;

use super::finds::{Find, Finds};
use crate::read::grid::Flaw;

pub const GRIDS: usize = 5;
/// Blank boxes match by chance, so the shared ones must hold this many digits.
const FEWEST_SHARED: usize = 4;
/// The first cell of each corner box. The opposite corner is at the other end.
const CORNERS: [usize; 4] = [0, 6, 54, 60];

/// If these grids are the five of a samurai, they become one puzzle that is refused.
pub fn refuse(finds: &mut Finds, grids: Range<u64>) {
    let numbers: Vec<u64> = finds.non_answers_in(grids).take(GRIDS + 1).collect();
    let sure = numbers.iter().map(|&number| &finds[number]).filter(|find| find.is_sure());
    let classic = sure.filter_map(Find::draft).filter(|draft| draft.size() == 9);
    let values: Vec<&[u8]> = classic.map(|draft| &draft.values[..]).collect();
    if numbers.len() == GRIDS && values.len() == GRIDS && overlap(&values) {
        let Flaw { problem, message, .. } = Flaw::unsupported("samurai");
        finds[numbers[0]].reading = Err(finds[numbers[0]].diagnose(problem, message));
        numbers[1..].iter().for_each(|&other| finds.mark_joined(other));
    }
}

fn overlap(grids: &[&[u8]]) -> bool {
    let corner = |grid: &[u8], first: usize| [0, 1, 2, 9, 10, 11, 18, 19, 20].map(|step| grid[first + step]);
    grids.iter().any(|&middle| {
        let shared = CORNERS.map(|first| corner(middle, first));
        let has_partner = |(shared, opposite): (&[u8; 9], usize)| {
            grids.iter().any(|&other| other != middle && corner(other, opposite) == *shared)
        };
        shared.as_flattened().iter().filter(|&&value| value != 0).count() >= FEWEST_SHARED
            && shared.iter().zip(CORNERS.into_iter().rev()).all(has_partner)
    })
}
