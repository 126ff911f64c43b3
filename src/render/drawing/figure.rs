//! A grid with the words above and below it.
//!
//! ```text
//! name                 byline
//! +-------------------------+
//! |          grid           |
//! +-------------------------+
//! notice
//! rules               pointer
//! ```

use super::lattice::Lattice;
use super::scale::{NAME_SIZE, Scale};
use super::{Align, Block, Mark, Measure, Point, Style, Weight};
use crate::model::{Diagnostic, Entry, Hint, Problem, Rules};
use crate::render::view::GridView;
use crate::render::words::Words;

/// A pencil needs a cell of so many millimetres.
const SMALLEST_CELL: f32 = 5.0;
/// And one that it shares with a cage's outline and sum.
const SMALLEST_CAGED_CELL: f32 = 6.0;
/// The digits of a smaller cell are under 5.5 points.
const SMALLEST_READABLE_CELL: f32 = 2.5;
const LINES_FOR_RULES: usize = 40;
const NOTE_SIZE: f32 = 9.0;
/// In sizes of the type: between the grid and its words, and between two texts on a line.
const CLEARANCE: f32 = 0.3;
const SPACING: f32 = 1.5;

/// The warning for a puzzle that could not be solved on paper, if it is one.
pub fn too_small(rules: &Rules, scale: Scale, remedy: Hint) -> Option<Diagnostic> {
    let width = (scale.cell_in_millimetres(rules) * 10.0).round() / 10.0;
    let (columns, rows) = (rules.width(), rules.height());
    let cause =
        || format!("the cells of a {columns}x{rows} grid are {width:.1} mm wide, too small to write in");
    let least = if rules.cages().next().is_some() { SMALLEST_CAGED_CELL } else { SMALLEST_CELL };
    (width < least).then(|| Diagnostic::warning(Problem::TooSmall, remedy.after(cause())))
}

/// The warning for a grid that could not even be read, if it is one.
pub fn unreadable(rules: &Rules, scale: Scale, remedy: Hint) -> Option<Diagnostic> {
    let cause = || format!("the answer of a {}x{} grid is too small to read", rules.width(), rules.height());
    let is_unreadable = scale.cell_in_millimetres(rules) < SMALLEST_READABLE_CELL;
    is_unreadable.then(|| Diagnostic::warning(Problem::TooSmall, remedy.after(cause())))
}

#[derive(Default)]
pub struct Captions {
    pub name: Option<String>,
    pub byline: Option<String>,
    pub notice: Option<String>,
    pub rules: Option<String>,
    /// Where the answer is.
    pub pointer: Option<String>,
}

impl Captions {
    /// What no grid may be shown without.
    pub fn needed(entry: &Entry<'_>, grid: &GridView<'_>, words: &Words) -> Self {
        let rules = match &grid.letters {
            _ if grid.is_solution => None,
            Some(letters) => Some(
                Vec::from_iter(words.rules(grid.rules).into_iter().chain([words.letters(letters)])).join(" "),
            ),
            None => words.instructions(grid.rules),
        };
        Self { notice: words.fault(entry.outcome), rules, ..Self::default() }
    }

    /// For a figure that is no part of a book. One that stands alone has a name only if it is a solution.
    pub fn of_figure(entry: &Entry<'_>, grid: &GridView<'_>, words: &Words, is_alone: bool) -> Self {
        let (name, solution) = (entry.puzzle.metadata().name.as_deref(), words.get("solution"));
        let name = match (grid.is_solution, entry.is_only, name) {
            (false, ..) if is_alone => None,
            (false, true, _) => Some(words.name_of(entry)),
            (false, false, _) => Some(words.numbered_name(entry)),
            (true, true, None) => Some(solution.to_owned()),
            (true, true, Some(name)) => Some(format!("{solution}: {name}")),
            (true, false, None) => Some(format!("{solution} {}", entry.number)),
            (true, false, Some(name)) => Some(format!("{solution} {}: {name}", entry.number)),
        };
        let byline = words.grading(entry).filter(|_| !grid.is_solution);
        Self { name, byline, ..Self::needed(entry, grid, words) }
    }
}

/// Its marks are placed from the top left corner of its grid.
pub struct Figure {
    pub marks: Vec<Mark>,
    /// Of the board, which is less than the scale's side if it is wider than tall.
    pub height: f32,
    /// The heights of the words.
    pub above: f32,
    pub below: f32,
}

impl Figure {
    /// A name takes no more than the height of `most_lines`.
    pub fn new(
        grid: &GridView<'_>,
        captions: &Captions,
        scale: Scale,
        most_lines: usize,
        font: &dyn Measure,
    ) -> Self {
        let mut figure = Self::of_words(grid.rules, captions, scale, most_lines, font);
        let lower = figure.marks.partition_point(|mark| matches!(mark, Mark::Text { at, .. } if at.y < 0.0));
        figure.marks.splice(lower..lower, super::board::marks(grid, scale));
        figure
    }

    /// Adds another with its grid at a corner, and grows to hold it.
    pub fn add(&mut self, other: Self, corner: Point) {
        self.above = self.above.max(other.above - corner.y);
        self.below = self.below.max(corner.y + other.height + other.below - self.height);
        self.marks.extend(other.marks.into_iter().map(|mark| mark.moved(corner)));
    }

    /// Only the words, without the grid.
    pub fn of_words(
        rules: &Rules,
        captions: &Captions,
        scale: Scale,
        most_lines: usize,
        font: &dyn Measure,
    ) -> Self {
        let note = |class| scale.style(class, NOTE_SIZE, Weight::Regular);
        let stack = || Stack { blocks: Vec::new(), height: 0.0, width: scale.side, font };
        let (mut upper, mut lower) = (stack(), stack());
        let name = (&captions.name, scale.style("caption", NAME_SIZE, Weight::Bold));
        upper.add(name, (&captions.byline, note("byline")), most_lines);
        let notice = (&captions.notice, scale.style("notice", NOTE_SIZE, Weight::Bold));
        lower.add(notice, (&None, note("")), 2 * most_lines);
        let pointer = (&captions.pointer, note("pointer").aligned(Align::Right));
        // No rule may be cut short, however many there are.
        lower.add((&captions.rules, note("rules")), pointer, (2 * most_lines).max(LINES_FOR_RULES));

        let clearance = CLEARANCE * note("").size;
        let [above, below] = [&upper, &lower]
            .map(|caption| if caption.blocks.is_empty() { 0.0 } else { caption.height + clearance });
        let height = Lattice::new(rules, scale).height;
        let marks = upper.marks(-above).chain(lower.marks(height + clearance));
        Self { marks: marks.collect(), height, above, below }
    }
}

/// Texts under each other.
struct Stack<'a> {
    /// Each with its top.
    blocks: Vec<(Block, f32)>,
    height: f32,
    width: f32,
    font: &'a dyn Measure,
}

impl Stack<'_> {
    /// Adds two texts: at both ends of one line if they fit there, or else the second under the first.
    fn add(&mut self, first: (&Option<String>, Style), second: (&Option<String>, Style), most_lines: usize) {
        let width = |(text, style): (&Option<String>, Style)| Some(style.width(text.as_deref()?, self.font));
        let block = |(text, style): (&Option<String>, Style)| {
            Some(Block::fitted(text.as_deref()?, style, self.width, most_lines, self.font))
        };
        let share_line = width(first)
            .zip(width(second))
            .is_some_and(|(a, b)| a + b + SPACING * second.1.size <= self.width);
        let blocks = [
            block(first),
            block((second.0, if share_line { second.1.aligned(Align::Right) } else { second.1 })),
        ];
        match blocks {
            [Some(left), Some(right)] if share_line => {
                let (top, lowered) = (self.height, left.ascent() - right.ascent());
                self.height += left.height();
                self.blocks.extend([(left, top), (right, top + lowered)]);
            }
            blocks => blocks.into_iter().flatten().for_each(|block| {
                let top = self.height;
                self.height += block.height();
                self.blocks.push((block, top));
            }),
        }
    }

    fn marks(self, top: f32) -> impl Iterator<Item = Mark> {
        self.blocks.into_iter().flat_map(move |(block, offset)| block.marks(0.0, top + offset))
    }
}
