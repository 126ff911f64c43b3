//! Reads Sudoku puzzles from XML, HTML and text, solves them, and renders pages or data.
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
//! The library never prints or exits. Without the default `cli` feature it uses no terminal crate.

mod error;
mod logic;
mod model;
mod press;
mod read;
mod render;
mod solve;
mod stylesheet;

pub use error::Error;
pub use model::{
    Cell, Clash, Diagnostic, Digit, DigitSet, Grid, GridError, Hint, Metadata, Outcome, Position, Problem,
    Puzzle, Rules, Severity, Status,
};
pub use press::{FolderOptions, Observer, Press, Summary, render};
pub use read::{CellOrder, ReadOptions, Reader, Syntax};
pub use render::{Format, Paper, RenderOptions, Show, Theme};
pub use solve::{Solutions, Solver};

/// What the `gridpress` command needs beyond the API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::press::{CheckOptions, Input, OutputFile, Protected, discover_inputs};
    pub use crate::render::classic::Serialization;
    pub use crate::render::escape::printable;
    pub use crate::render::explain::ExplainFormat;
    pub use crate::render::report::Report;
    pub use crate::stylesheet::{Page, Source, Stylesheet, StylesheetError, associated_stylesheet};
}
