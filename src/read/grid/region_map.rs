//! The jigsaw regions that a source states: a label for each cell.

use std::sync::Arc;

use super::boards::places_in_list;
use super::layout::rules_of_regions;
use super::{Flaw, Symbol, jigsaw_of, size_for, size_near, split};
use crate::model::{Board, Hint, Rules};

#[derive(Clone)]
pub struct RegionMap {
    /// What it makes of one square grid.
    pub square: Result<Rules, Flaw>,
    /// As written. Only the board of overlapping grids shows which of its labels stand for holes.
    text: Arc<str>,
}

impl RegionMap {
    pub const ONE_MAP: &str = "the regions of overlapping grids must be one map of their whole board";
    /// `name` is what it is stated under.
    pub fn new(name: &str, text: &str) -> Self {
        let labels = if text.len() < split::LONGEST_GRID { split::cells(text).symbols } else { Vec::new() };
        let is_square = size_for(labels.len()).or(size_near(labels.len())).is_some();
        let square = if is_square && !labels.contains(&Symbol::Text) {
            jigsaw_of(&labels)
        } else {
            let cause = format!("the regions in {name} are in a form that is not supported");
            Err(Flaw::refused(Hint::IgnoreRules.after(cause)))
        };
        Self { square, text: text.into() }
    }

    /// The board of some overlapping grids, with these regions. Here `A` and `a` are two labels, as so many are needed.
    pub fn on(&self, board: &Board) -> Result<Rules, Flaw> {
        let words: Vec<&str> = split::words(&self.text).collect();
        let characters: Vec<&str> = words.iter().flat_map(|word| word.matches(|_| true)).collect();
        let counts = [words.len(), characters.len()];
        let placed = |labels: Vec<_>| Some((places_in_list(board, labels.len())?, labels));
        let Some((places, labels)) = [words, characters].into_iter().find_map(placed) else {
            let count = counts.into_iter().min_by_key(|count| count.abs_diff(board.area())).unwrap_or(0);
            return Err(Flaw::refused(format!(
                "{}, and this one has {count} entries for {} cells",
                Self::ONE_MAP,
                board.cells().count()
            )));
        };
        let labels: Vec<Option<&str>> = places.into_iter().map(|place| Some(labels[place?])).collect();
        // Each grid may number its own boxes.
        let boxes = board.regions();
        let has_label_of_box = |cell: usize| {
            boxes
                .iter()
                .position(|&other| other == boxes[cell])
                .is_some_and(|first| labels[first] == labels[cell])
        };
        rules_of_regions(if board.cells().all(has_label_of_box) {
            Ok(board.clone())
        } else {
            board.with_regions(&labels)
        })
    }
}
