//! Where the cells of a puzzle are, as a value, and the extraction of a grid by that value.
//!
//! A grid comes from one string ([`string`]) or from elements that are one cell each. Those are
//! seen as a table of [`Fields`], and a [`CellMapping`] says which field is what. Inference and a
//! user's mapping both end in these two.

mod cages;
mod cells;
mod coordinates;
mod fields;
mod path;
mod provenance;
mod select;
pub mod string;
mod user;

use crate::model::Key;
pub use cells::{CellMapping, Extracted};
pub use coordinates::{Notation, Places, is_coordinate};
pub use fields::{Field, Fields};
pub use select::{Selected, select, select_labels};
pub use user::{Mapping, MappingError};

/// What the options or the source state that must be known to place a cell.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub size: Option<usize>,
    /// The number of the first row and column.
    pub base: Option<u8>,
    /// Whether a grid is to say where its cells are written.
    pub locates: bool,
}
