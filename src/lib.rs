//! Reads Sudoku puzzles from XML, HTML, JSON, text and office files, solves them, and renders pages or data.
//!
//! The three stages can be used one by one:
//!
//! ```
//! use gridpress::{Format, Puzzle, Reader, RenderOptions, Solver};
//!
//! let xml = "<sudoku name='Small'>.....14..2.3....</sudoku>";
//! let puzzles: Vec<Puzzle> = Reader::new(xml.as_bytes()).collect::<Result<_, _>>()?;
//! let outcomes = Solver::new().solve_all(&puzzles);
//!
//! let mut text = Vec::new();
//! gridpress::render(puzzles.iter().zip(&outcomes), &RenderOptions::new(Format::Line), &mut text)?;
//! assert_eq!(text, b"2431314242131324 unique\n");
//! # Ok::<(), gridpress::Error>(())
//! ```
//!
//! A [`Press`] joins them for a stream or a folder, on several threads and in bounded memory:
//!
//! ```
//! let (mut page, mut messages) = (Vec::new(), Vec::new());
//! let summary = gridpress::Press::default().transform(".....14..2.3....".as_bytes(), &mut page, &mut messages)?;
//! assert!(summary.is_ok() && page.starts_with(b"<!DOCTYPE HTML>"));
//! # Ok::<(), gridpress::Error>(())
//! ```
//!
//! It also does all else that the command does: [`Press::check`], [`Press::explain`], [`Press::generate`], [`Press::inspect`] and
//! [`Press::transform_folder`]. For one grid there are [`explain()`] and [`rate`].
//! A [`Stylesheet`] runs XSLT on any document, and an [`XsltJob`] stands in for Saxon's command.
//!
//! The library never prints or exits. Without the default `cli` feature it uses no terminal crate.

mod error;
mod files;
mod generate;
mod logic;
mod model;
mod press;
mod query;
mod read;
mod render;
mod rewrite;
mod solve;
mod stylesheet;
mod sync;
mod uri;
mod xpath;
mod xslt;

pub use error::{Error, Misuse, OutputKind};
pub use files::{Interruption, interrupt_writing};
pub use generate::{Bounds, Day, GenerateOptions, Symmetry, Variant};
pub use logic::{explain, next_digit, rate};
pub use model::{
    Addition, AdditionError, Arity, Arrangement, Cage, Cell, Chain, Claim, Clash, Constraint, DateOrder,
    Diagnostic, Digit, DigitSet, Ending, Explanation, Format, Grade, Grid, GridError, Hint, Link, Metadata,
    Observer, Outcome, Position, Problem, Puzzle, Rating, Rules, Setting, Settings, Severity, Status, Step,
    Technique,
};
pub use press::{
    CheckOptions, Destination, FolderOptions, Inputs, Press, Selection, Summary, XsltJob, render,
};
pub use query::{Condition, Query, QueryError, SortKey};
pub use read::{
    Axes, CellOrder, Encoding, EncodingError, Inspection, Mapping, MappingError, PassedOver, PuzzleRun,
    ReadOptions, Reader, Strip, Syntax, inspect,
};
pub use render::escape::printable;
pub use render::explain::ExplainFormat;
pub use render::report::Report;
pub use render::{
    Assets, Colour, Difficulty, Length, LengthError, PageSize, Paper, Placement, Preset, Publication,
    RenderOptions, Sections, Show, Stock, Theme,
};
pub use solve::{Solutions, Solver};
pub use stylesheet::{Parameter, ResultDocument, Solving, Stylesheet, XmlFile, Xslt, XsltOptions};
