//! Where all that belongs to a puzzle is written: its grids, its labels and the element around them.
//!
//! `inspect` reports this record, and a rewrite changes the source by it.
//!
//! ```text
//!           <h2>Monday</h2> <day id="1"><grid>5.3…</grid></day> <answer>513…</answer>
//! grids[0]                              |_______________|
//! grids[1]                                                      |___________________|
//! record                    |_________________________________|
//! whole     |_______________________________________________________________________|
//! ```

use std::sync::Arc;

use super::{Anchors, Key, Label, Span, Syntax, Text};

/// A puzzle's provenance. The puzzles of a pack that are written alike share that of the first, since it is large.
#[derive(Clone, Debug)]
pub struct Located {
    pub shared: Arc<Provenance>,
    /// The puzzle's own.
    pub anchors: Anchors,
}

impl Located {
    /// The puzzle's own span for one in the shared provenance.
    #[inline]
    pub fn own_span(&self, span: &Span) -> Span {
        self.shared.anchors.translate_span(span, &self.anchors)
    }
}

#[derive(Clone, Debug)]
pub struct Provenance {
    pub syntax: Syntax,
    /// The puzzle's element, or else its rows or lines.
    pub record: SourceRange,
    /// The starts of the elements that hold this puzzle and no other, from `record` inwards.
    pub elements: Vec<u64>,
    /// What goes when the puzzle is dropped or moved: as a rule, `record` with the labels and grids beside it.
    pub whole: Span,
    /// Its grids and labels further away, as at the back of a book.
    pub elsewhere: Vec<SourceRange>,
    /// Equal for puzzles that can change places and keep their labels and rules.
    pub section: u64,
    /// Why it can be neither dropped nor moved.
    pub obstacle: Option<Text>,
    /// The elements that list its cages and other constraints, and those of no other puzzle.
    pub constraints: Vec<SourceRange>,
    /// The givens, and then every other grid that belongs to the puzzle. Overlapping grids may be one each.
    pub grids: Vec<WrittenGrid>,
    /// The labels and rules that apply to it, outermost first.
    pub statements: Vec<WrittenStatement>,
    /// The attributes, children and columns of its record, each as the depth of its element and an XPath step.
    pub fields: Vec<(usize, Text)>,
    /// If it is a row of a table: each heading, and the start of the cell under it if that has an element of its own.
    pub columns: Vec<(Text, Option<u64>)>,
    /// Where a mapping expects a solution that is missing or damaged: an element, and perhaps an attribute of it.
    pub answer_field: Option<(u64, Option<String>)>,
    /// The row-major index of each cell of a solution, as a string beside the puzzle would list them.
    pub cell_order: Vec<usize>,
    /// What its key in JSON serves as. Without other puzzles beside it, a key is only a key.
    pub key_label: Option<Label>,
    pub anchors: Anchors,
}

/// Some elements or lines of a source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceRange {
    pub span: Span,
    pub medium: Medium,
    /// The start of the element around it.
    pub parent: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    /// Whole elements, or values of JSON.
    #[default]
    Elements,
    Lines {
        /// The text in markup that the lines are part of. Offsets in it count as if its references
        /// were resolved and its tags gone.
        run: Option<Span>,
        /// The line that names the columns, if this is a row of CSV.
        header: Option<Span>,
        /// Where the grid starts, below any captions.
        body: u64,
    },
}

/// One grid as it is written.
#[derive(Clone, Debug, Default)]
pub struct WrittenGrid {
    pub role: GridRole,
    /// Row by row: the digit that was read, or 0, and where. Empty if the cells cannot be told apart.
    pub cells: Vec<(u8, CellSource)>,
    pub range: SourceRange,
    /// The start of the element that has this grid and no other in its content or in `attribute`.
    pub element: Option<u64>,
    pub attribute: Option<Text>,
    /// The elements around it that hold nothing of another puzzle, innermost first.
    pub holders: Vec<SourceRange>,
    /// Whether no other puzzle's grid stands between it and the givens.
    pub is_adjacent: bool,
    /// How it is written, in words.
    pub shape: &'static str,
    /// The XPath steps from the root to its element, and its mapping from there. None in a text file.
    pub steps: Vec<Text>,
    pub paths: Vec<(Key, Text)>,
}

/// What a grid is to its puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GridRole {
    #[default]
    Givens,
    /// A stored solution, right or wrong, or a blank grid that is named as one.
    Solution,
    /// It is named as the solution, and is no whole grid.
    DamagedSolution,
    /// A player's grid.
    Progress,
    /// The givens again, or an earlier state of the game.
    Copy,
    /// Flags that tell the givens from the other digits.
    Mask,
    Regions,
}

/// Where a cell is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellSource {
    /// Nowhere, as in a list of the filled cells.
    #[default]
    Absent,
    /// It is a hole, or lies outside the one of several overlapping grids that is written here.
    Outside,
    /// It is the element that starts here.
    Element(u64),
    /// At this byte of some text or attribute of the element that starts there.
    InElement(u64, u32),
    /// It is the attribute with this number, from 0, of the element that starts there.
    Attribute(u64, u32),
    InLines(u64),
}

/// Where a label or a rule is stated.
#[derive(Clone, Debug)]
pub struct WrittenStatement {
    pub key: Key,
    /// The label's text, and empty for a rule. The label may have become another, as a pack's name becomes each puzzle's collection.
    pub text: Text,
    /// The number of steps from the root to the element that it is made in, and the XPath from there.
    pub depth: usize,
    pub path: Text,
    /// Whether it stands after the puzzle, as a caption does.
    pub follows: bool,
}

impl Provenance {
    /// Of a puzzle with nothing around it.
    pub fn new(syntax: Syntax, record: SourceRange, grids: Vec<WrittenGrid>) -> Self {
        Self {
            syntax,
            whole: record.span.clone(),
            record,
            elements: Vec::new(),
            elsewhere: Vec::new(),
            section: 0,
            obstacle: None,
            constraints: Vec::new(),
            grids,
            statements: Vec::new(),
            fields: Vec::new(),
            columns: Vec::new(),
            answer_field: None,
            cell_order: Vec::new(),
            key_label: None,
            anchors: Anchors::NONE,
        }
    }

    /// The provenance of a puzzle that is written alike, from its anchors and the digits of its givens and its solution.
    pub fn moved_to(&self, anchors: Anchors, givens: &[u8], solution: Option<&[u8]>) -> Self {
        let mut moved = Self { anchors, ..self.clone() };
        let translate = |offset: &mut u64| *offset = self.anchors.translate(*offset, &anchors);
        moved.whole = self.anchors.translate_span(&self.whole, &anchors);
        moved.record.translate(&self.anchors, &anchors);
        moved.elements.iter_mut().for_each(translate);
        for (grid, digits) in moved.grids.iter_mut().zip([givens].into_iter().chain(solution)) {
            grid.element.iter_mut().for_each(translate);
            for range in grid.holders.iter_mut().chain([&mut grid.range]) {
                range.translate(&self.anchors, &anchors);
            }
            for ((digit, source), &own) in grid.cells.iter_mut().zip(digits) {
                *digit = own;
                match source {
                    CellSource::Element(at)
                    | CellSource::InElement(at, _)
                    | CellSource::Attribute(at, _)
                    | CellSource::InLines(at) => translate(at),
                    CellSource::Absent | CellSource::Outside => {}
                }
            }
        }
        moved
    }

    pub fn widen(&mut self, beside: &Span) {
        self.whole = self.whole.start.min(beside.start)..self.whole.end.max(beside.end);
    }

    /// From the first byte to the last that a change to the puzzle must see.
    pub fn extent(&self) -> Span {
        let ranges = self.grids.iter().map(|grid| &grid.range).chain(&self.elsewhere).chain([&self.record]);
        let spans = ranges.map(|range| match &range.medium {
            Medium::Lines { run: Some(run), .. } => run,
            _ => &range.span,
        });
        let widen = |all: Span, span: &Span| all.start.min(span.start)..all.end.max(span.end);
        spans.filter(|span| !span.is_empty()).fold(self.whole.clone(), widen)
    }

    /// Those in a role whose cells can be told apart.
    pub fn grids_in(&self, role: GridRole) -> impl Iterator<Item = &WrittenGrid> {
        self.grids.iter().filter(move |grid| grid.role == role && !grid.cells.is_empty())
    }

    pub fn givens(&self) -> Option<&WrittenGrid> {
        self.grids_in(GridRole::Givens).next()
    }

    /// Where a solution belongs: every stored one, or failing that a player's grid.
    pub fn answers(&self) -> impl Iterator<Item = &WrittenGrid> {
        let players = usize::from(self.grids_in(GridRole::Solution).next().is_none());
        self.grids_in(GridRole::Solution).chain(self.grids_in(GridRole::Progress).take(players))
    }
}

impl SourceRange {
    /// Makes it the same range of a record that is written alike.
    pub fn translate(&mut self, from: &Anchors, to: &Anchors) {
        (self.span, self.parent) = (from.translate_span(&self.span, to), from.translate(self.parent, to));
    }

    pub const fn contains(&self, span: &Span) -> bool {
        self.span.start <= span.start && span.end <= self.span.end
    }
}
