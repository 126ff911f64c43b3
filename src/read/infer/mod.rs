//! Guesses where the grids are. Each shape proposes a [`Candidate`], and only the judge decides
//! whether that is a puzzle.

mod axes;
mod cells;
mod judge;
mod levels;
mod meanings;
mod overlap;
mod precedents;
pub mod rows;
pub mod sheet;
pub mod table;
pub mod text;

pub use judge::{Doubt, Evidence, FEWEST_GIVENS, Reason, Setting, Verdict, is_mask, is_routine, judge};
pub use precedents::{PathKind, Precedents};

use crate::model::{CellSource, Key, SourceRange, Text};
use crate::read::grid::{Boards, Reading, Symbol};
use crate::read::known::{self, Claim};
use crate::read::mapping::{Layout, string};
use crate::read::tree::Element;
use levels::Levels;

/// The way in which a grid is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A text or attribute that is one grid. Without dots for blanks, a short one may be any number.
    String {
        has_dots: bool,
    },
    /// A string inside a longer value, such as a link.
    Link,
    Line,
    /// A short line that has runs of dots among its digits, as only a part of a puzzle does.
    Remains,
    /// In the column of a CSV file whose heading names puzzles.
    Field,
    TextGrid,
    RowsOfText,
    Cells,
    Coordinates,
    Table,
    /// Cut from more rows or cells than one grid has.
    Run,
    /// A killer without a grid.
    Cages,
    Known(&'static str),
    Mapped,
}

impl Shape {
    pub const fn description(self) -> &'static str {
        match self {
            Self::String { .. } => "one string",
            Self::Link => "a string in a longer value",
            Self::Line | Self::Remains | Self::Field => "a line of text",
            Self::TextGrid => "a text grid",
            Self::RowsOfText => "rows as text",
            Self::Cells => "cells in order",
            Self::Coordinates => "cells with coordinates",
            Self::Table => "a table",
            Self::Run => "part of a long run of rows or cells",
            Self::Cages => "cages without givens",
            Self::Known(format) => format,
            Self::Mapped => "as the mapping says",
        }
    }
}

/// Something that may be a puzzle.
pub struct Candidate {
    pub reading: Reading,
    pub shape: Shape,
    pub offset: u64,
    /// Its mapping as XPath from its element, if that is wanted and there is one.
    pub paths: Vec<(Key, Text)>,
    /// Its rows or lines, if that is wanted and it is not the whole of its element.
    pub range: Option<Box<SourceRange>>,
}

impl Candidate {
    #[inline]
    pub const fn new(reading: Reading, shape: Shape, offset: u64) -> Self {
        Self { reading, shape, offset, paths: Vec::new(), range: None }
    }

    pub fn claimed(Claim { reading, format, paths }: Claim, offset: u64) -> Self {
        let paths = paths.iter().map(|&(key, path)| (key, path.into())).collect();
        Self { paths, ..Self::new(reading, Shape::Known(format), offset) }
    }

    /// A text or attribute of the element at `offset`. `start` is where the text starts, if known.
    pub fn of_string(text: &str, start: Option<u64>, offset: u64, boards: &Boards) -> Self {
        if let Some(claim) = known::in_string(text, start) {
            return Self::claimed(claim, offset);
        }
        let dots = text.chars().filter(|&symbol| Symbol::of_char(symbol) == Symbol::Blank).take(DOTS).count();
        Self::new(string::extract(text, start, boards), Shape::String { has_dots: dots == DOTS }, offset)
    }

    /// The rows or lines of its grid, if their places were recorded.
    pub fn written_range(&self) -> Option<SourceRange> {
        Some(self.reading.as_ref().ok()?.written()?.range.clone())
    }

    /// Says where the cells of the string that it was made from are, given the source of each byte.
    pub fn locate_in(&mut self, text: &str, cell_source: impl Fn(usize) -> CellSource) {
        let starts = known::cell_starts(text).unwrap_or_else(|| string::cell_starts(text));
        if let (Ok(draft), false) = (&mut self.reading, starts.is_empty()) {
            draft.locate(starts.into_iter().map(cell_source));
        }
    }
}

/// More dots than a date or a version has.
const DOTS: usize = 4;

/// What a shape needs to know about the place of an element.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub boards: &'a Boards,
    pub layout: Layout,
    pub evidence: Evidence,
    /// Whether puzzles have stood in such places, so that even a single cell is one.
    pub is_expected: bool,
}

/// The grid that the descendants of an element make up together.
pub struct Proposal<'a> {
    pub candidate: Candidate,
    /// The children that are part of it, in order. The others may hold more.
    pub members: Vec<Element<'a>>,
}

/// Tries each shape on the children, then on the grandchildren, and so on. The first whole grid is
/// taken, or else the first flawed one.
pub fn propose<'a>(element: Element<'a>, context: Context<'_>) -> Option<Proposal<'a>> {
    let of_all = |candidate| Proposal {
        candidate,
        members: element.children().filter(|child| !child.role().is_label()).collect(),
    };
    if let Some(claim) = known::in_element(element) {
        return Some(of_all(Candidate::claimed(claim, element.offset())));
    }
    if table::is_table(element) {
        let mut candidate = Candidate::new(table::of_boxes(element)?, Shape::Table, element.offset());
        candidate.paths.push((Key::Cells, ".//td[not(.//td)]".into()));
        return Some(of_all(candidate));
    }
    let (mut levels, mut best) = (Levels::below(element), None::<Candidate>);
    while best.as_ref().is_none_or(|best| best.reading.is_err()) && levels.descend() {
        if let Some(candidate) = overlap::propose(&levels, context) {
            return Some(Proposal { candidate, members: levels.into_children() });
        } else if let Some(proposal) = rows::propose(&levels, context) {
            return Some(proposal);
        }
        let mut candidate = cells::propose(&levels, context);
        candidate.iter_mut().for_each(|candidate| context.boards.lay(&mut candidate.reading));
        if best.is_none() || candidate.as_ref().is_some_and(|candidate| candidate.reading.is_ok()) {
            best = candidate;
        }
    }
    Some(Proposal { candidate: best?, members: levels.into_children() })
}
