//! Figures that are no part of a book: a grid, and for a newspaper a credit and the solution of the day before.
//!
//! ```text
//! +-----------+              +-----------+
//! |           | yesterday    |  puzzle   |
//! |  puzzle   | +-----+      +-----------+
//! |           | |     |      yesterday
//! +-----------+ +-----+      +-----+
//! credit                     +-----+
//!                            credit
//! ```

use super::{Block, Captions, Figure, Lettering, Measure, Scale, Weight, point, too_small, unreadable};
use crate::model::{Diagnostic, Entry, Hint, Problem};
use crate::render::view::GridView;
use crate::render::words::Words;
use crate::render::{Placement, Show};

/// A figure may grow as tall as its words need, within reason.
pub const MOST_LINES: usize = 5;
/// In widths of the figure: the puzzle and the solution side by side, and the solution under the puzzle.
const SIDE_BY_SIDE: (f32, f32) = (0.64, 0.33);
const UNDER: f32 = 0.48;
/// In widths of the figure: above the solution that is under the puzzle, and above the credit.
const GAPS: (f32, f32) = (0.03, 0.012);

/// What such figures show. A book has the first three too.
pub struct Standalone {
    pub words: Words,
    pub show: Show,
    pub lettering: Lettering,
    pub credit: Option<String>,
    pub yesterday: Option<Placement>,
}

impl Standalone {
    /// Whether each is just a grid of digits with its captions.
    pub const fn is_plain(&self) -> bool {
        self.lettering.is_empty() && self.credit.is_none() && self.yesterday.is_none()
    }

    /// Of the grid, and of the solution of the day before.
    fn scales(&self, whole: Scale) -> [Scale; 2] {
        let (grid, solution) =
            if self.yesterday == Some(Placement::Beside) { SIDE_BY_SIDE } else { (1.0, UNDER) };
        [grid, solution].map(|part| Scale { side: part * whole.side, ..whole })
    }

    /// One that `is_alone` in its file needs no name.
    pub fn figure(
        &self,
        entry: &Entry<'_>,
        mut grid: GridView<'_>,
        is_alone: bool,
        whole: Scale,
        font: &dyn Measure,
    ) -> Result<Figure, Diagnostic> {
        let [scale, small] = self.scales(whole);
        grid.letters = self.lettering.of(entry)?;
        let captions = Captions::of_figure(entry, &grid, &self.words, is_alone);
        let mut figure = Figure::new(&grid, &captions, scale, MOST_LINES, font);
        if let Some(previous) = entry.previous.filter(|_| !grid.is_solution) {
            let mut answer = GridView::new(&previous.givens, &previous.solution);
            (answer.is_solution, answer.letters) = (true, self.lettering.plain(&previous.givens)?);
            let name = self.words.get(if previous.is_yesterday { "yesterday" } else { "last-solution" });
            let captions = Captions { byline: Some(name.to_owned()), ..Captions::default() };
            let answer = Figure::new(&answer, &captions, small, MOST_LINES, font);
            let corner = match self.yesterday {
                Some(Placement::Beside) => point(whole.side - small.side, figure.height - answer.height),
                _ => point(0.0, figure.height + figure.below + GAPS.0 * whole.side + answer.above),
            };
            figure.add(answer, corner);
        }
        if let Some(credit) = &self.credit {
            let block = Block::fitted(
                credit,
                whole.style("credit", 8.0, Weight::Regular),
                whole.side,
                MOST_LINES,
                font,
            );
            figure.below += GAPS.1 * whole.side + block.height();
            figure.marks.extend(block.above(0.0, figure.height + figure.below));
        }
        Ok(figure)
    }

    /// For a grid that is too small to write in, if it `is_for_print`, or to read.
    pub fn warning(&self, entry: &Entry<'_>, whole: Scale, is_for_print: bool) -> Option<Diagnostic> {
        let ([scale, small], rules) = (self.scales(whole), entry.givens().rules());
        let cramped = too_small(rules, scale, Hint::WidenFigure)
            .filter(|_| is_for_print && self.show != Show::Solution);
        cramped
            .or_else(|| unreadable(rules, scale, Hint::WidenFigure))
            .or_else(|| unreadable(entry.previous?.givens.rules(), small, Hint::WidenFigure))
            .or_else(|| {
                let is_undated = self.yesterday.is_some() && entry.puzzle.metadata().date.is_none();
                is_undated.then(|| {
                    Diagnostic::warning(Problem::Date, "the puzzle has no date, so it has no yesterday")
                })
            })
    }

    /// The figures of a puzzle, each under the title.
    #[cfg(feature = "pdf")]
    pub fn pages(
        &self,
        entry: &Entry<'_>,
        title: Option<&str>,
        scale: Scale,
        font: &dyn Measure,
    ) -> Result<Vec<Figure>, Diagnostic> {
        let page = |grid| {
            let mut figure = self.figure(entry, grid, entry.is_only, scale, font)?;
            if let Some(title) = title {
                let block = Block::fitted(title, scale.title_style(), scale.side, MOST_LINES, font);
                figure.above += block.height();
                figure.marks.splice(..0, block.marks(0.0, -figure.above));
            }
            Ok(figure)
        };
        GridView::shown(entry, self.show).into_iter().map(page).collect()
    }
}
