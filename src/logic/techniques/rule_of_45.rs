//! The cages of a house, or of several, that cover it but for one cell that sticks in or out.

use std::ops::RangeInclusive;

use super::last_cell;
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::sum::{Scope, Side, Sum};
use crate::model::Technique;

pub fn find<'a>(
    board: &'a Board,
    houses: RangeInclusive<usize>,
    technique: Technique,
) -> Option<Finding<'a>> {
    let scope = Scope { houses, cells: 1..=1, sides: &[Side::Inside, Side::Outside] };
    Sum::of_areas(board, &scope).find_map(|sum| last_cell::in_sum(sum, technique))
}
