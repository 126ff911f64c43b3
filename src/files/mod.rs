//! Writing files without ever losing one. Nothing here knows about Sudoku.
//!
//! [`Outputs`] holds every output to three rules:
//!
//! 1. It is whole or untouched ([`OutputFile`]).
//! 2. It never replaces an input ([`Guard`]).
//! 3. Unless the user has named it, it replaces only what gridpress can show that it wrote ([`Manifest`]).

mod guard;
mod manifest;
mod origin;
mod output;
mod outputs;
mod paths;
mod temporary;

pub use guard::{Guard, Identity};
pub use manifest::{Manifest, NAME as MANIFEST_NAME, Record, intact_results};
pub use origin::{Origin, PathDigest};
pub use output::OutputFile;
pub use outputs::{Claim, Outputs, Published};
pub use paths::{behind_links, folder_of, path_between};
pub use temporary::{Interruption, interrupt_writing, remove_abandoned};
