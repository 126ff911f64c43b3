//! The values that reading, solving and rendering share. This module imports none of them.

mod addition;
mod anchors;
mod board;
mod cell;
mod constraint;
pub(crate) mod csv;
mod date;
mod diagnostic;
mod digit;
mod entry;
mod explanation;
mod format;
mod grid;
mod grid_error;
mod hint;
mod house;
mod key;
mod level;
mod location;
mod metadata;
pub(crate) mod notation;
mod observer;
mod outcome;
pub(crate) mod phrases;
mod provenance;
mod puzzle;
mod rules;
pub(crate) mod series;
pub(crate) mod setting;
mod syntax;

pub use addition::{Addition, AdditionError};
pub(crate) use addition::{Changes, Finding};
pub(crate) use anchors::Anchors;
pub use board::Arrangement;
pub(crate) use board::Board;
pub use cell::{Cell, Clash};
pub use constraint::{Cage, Constraint};
pub use date::DateOrder;
pub(crate) use date::{Date, DateError, days_from_today};
pub use diagnostic::{Diagnostic, Problem, Severity};
pub use digit::{Digit, DigitSet};
pub(crate) use entry::{Entry, Listing, OwnedEntry, Previous};
pub(crate) use explanation::Evidence;
pub use explanation::{Chain, Claim, Ending, Explanation, Grade, Link, Rating, Step, Technique};
pub use format::Format;
pub use grid::Grid;
pub(crate) use grid::Values;
pub use grid_error::GridError;
pub use hint::Hint;
pub(crate) use hint::Message;
pub(crate) use house::{House, HouseKind};
pub(crate) use key::Key;
pub(crate) use level::Level;
pub use location::Position;
pub(crate) use location::{Location, Member, Span};
pub use metadata::Metadata;
pub(crate) use metadata::{Label, LabelTexts, Text};
pub use observer::Observer;
pub use outcome::{Outcome, Status};
pub(crate) use provenance::{
    CellSource, GridRole, Located, Medium, Provenance, SourceRange, WrittenGrid, WrittenStatement,
};
pub use puzzle::Puzzle;
pub use rules::Rules;
pub use setting::{Arity, Setting, Settings};
pub use syntax::Syntax;

/// The number of cells in a 9x9 grid.
pub(crate) const CLASSIC_CELLS: usize = 81;

/// The version of the XML result. A reader takes every version up to its own.
pub(crate) const RESULT_VERSION: u32 = 2;
