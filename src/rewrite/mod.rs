//! Writes a source again with its puzzles changed, embedded, dropped or moved, and every other byte kept.
//!
//! The reader gives each puzzle a [`Provenance`](crate::model::Provenance). From there:
//!
//! 1. A [`Planner`] looks at that part of the [`Original`] again, this time for its exact bytes, and turns each
//!    change into edits. Before a grid is touched, what stands there is compared with what was read.
//!    In a pack, a [`routine`] repeats the edits of one puzzle for the next.
//! 2. The [`Splicer`] makes the edits, in order.
//! 3. It [reads its own result](verify), and releases that only if it holds what it should and nothing withheld.

mod add;
mod arrange;
mod edit;
mod embed;
mod fields;
mod fill;
mod flat;
mod kept;
mod margins;
mod new_fields;
mod original;
mod outline;
mod plan;
mod routine;
mod row;
mod secrets;
mod slot;
mod source;
mod splice;
mod verify;

pub use original::Original;
pub use plan::{Change, Plan, Planner};
pub use splice::Splicer;
