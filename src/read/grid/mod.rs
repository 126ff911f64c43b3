//! How cells are written, and the grids that they make. Nothing here decides what is a puzzle.

mod boards;
mod clue;
mod corners;
mod draft;
mod flaw;
mod layout;
mod marks;
mod pattern;
mod region_map;
pub mod split;
mod symbols;

pub use boards::{Boards, Places, SAMURAI_SIZE};
pub use clue::{Address, Clue, Content, GroupKind};
pub use corners::Corners;
pub use draft::{Draft, Grouping, OpenQuestions, Reading, Subgrid};
pub use flaw::{Flaw, Tally};
pub use layout::{
    clash_count, is_diagram, jigsaw_of, regions_from, reordered, rules_of_groups, size_for, size_near,
};
pub use marks::{Mark, keep_givens};
pub use pattern::Pattern;
pub use region_map::RegionMap;
pub use symbols::{Alphabet, Symbol, is_invisible};
