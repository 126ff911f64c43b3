//! Relates grids to each other and to what is said around them, and releases them as puzzles.
//!
//! All that a search finds goes into one [`Queue`], in document order, and waits there while the
//! input is read further. So a puzzle gets its late label, its answer at the back of the book and
//! the verdict of its siblings in the same way, whether the pack has two puzzles or a million.

mod answers;
mod facts;
mod finds;
mod finish;
mod index;
mod keys;
mod misses;
mod neighbours;
mod overlap;
mod packed;
mod provenance;
mod queue;
mod relation;
mod rules;
mod scope;
mod scopes;
mod subgrids;
mod trace;
mod track;

pub use facts::{Fact, label_text};
pub use finds::{Extras, Find, KeyKind};
pub use misses::PassedOver;
pub use neighbours::join_lists;
pub use packed::{PackedLabels, PendingLabels};
pub use queue::{Queue, StatedLabel};
pub use relation::extends;
pub use trace::{Holder, ProvenanceBuilder, Trace};
pub use track::Statement;
