//! Writing files without ever losing one. Nothing here knows about Sudoku.
//!
//! Three rules hold for every output:
//!
//! 1. It is whole or untouched ([`OutputFile`]).
//! 2. It never replaces an input ([`Guard`]).
//! 3. In a folder that is read, it replaces only what gridpress can show that it wrote ([`Manifest`]).

mod guard;
mod manifest;
mod output;
mod paths;
mod temporary;

pub use guard::{Guard, Identity};
pub use manifest::{
    Manifest, NAME as MANIFEST_NAME, Origin, Published, Record, intact_results, note_rewritten,
};
pub use output::{OutputFile, Refresh};
pub use paths::{behind_links, folder_of, has_link_below, normalised, path_between};
pub use temporary::{Interruption, interrupt_writing, remove_abandoned};
