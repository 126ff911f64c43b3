//! Figures for layout programs: plain lines and text, with no style sheet needed.

use askama::Template;

use super::operation::PageOptions;
use super::view::{CellView, GridView};
use super::words::Words;
use super::{Frame, Layout, Parts, SLOT, Show, Writer, append_line, framed};
use crate::model::{Diagnostic, Entry};

/// The side of a grid, which every common size divides.
const SIDE: u64 = 360;
/// Room for the outer line.
const MARGIN: u64 = 4;
const GUTTER: u64 = 32;
const CAPTION: u64 = 26;
const TITLE: u64 = 40;
/// About as many characters as fit above a grid.
const LONGEST_CAPTION: usize = 40;

pub struct Svg {
    pub page: PageOptions,
    pub words: Words,
    pub show: Show,
}

#[derive(Template)]
#[template(path = "sheet.svg")]
struct Sheet<'a> {
    options: &'a PageOptions,
    name: &'a str,
    width: u64,
    height: u64,
}

#[derive(Template)]
#[template(path = "figure.svg")]
struct Figure<'a> {
    grid: &'a GridView<'a>,
    caption: Option<String>,
    x: u64,
    y: u64,
}

impl Figure<'_> {
    /// A length in cells, in the drawing's units.
    fn at(&self, cells: f64) -> f64 {
        (cells * SIDE as f64 / self.grid.size() as f64 * 100.0).round() / 100.0
    }

    fn line(&self, index: usize) -> f64 {
        self.at(index as f64)
    }

    /// The middle of a cell's baseline. Layout programs disagree on other ways to centre text.
    fn anchor(&self, cell: &CellView) -> (f64, f64) {
        (self.at(cell.place.column as f64 - 0.5), self.at(cell.place.row as f64 - 0.28))
    }
}

impl Svg {
    /// The number of figures for each puzzle, and the heights above the first grid and above each.
    fn measures(&self, is_single: bool) -> (u64, u64, u64) {
        let each = if self.show == Show::Both { 2 } else { 1 };
        (
            each,
            if self.page.title.is_some() { TITLE } else { 0 },
            if is_single && each == 1 { 0 } else { CAPTION },
        )
    }
}

impl Layout for Svg {
    fn writer(&self) -> Box<dyn Writer + '_> {
        framed(|contents| {
            let (each, title, caption) = self.measures(contents.is_single);
            let figures = (contents.count * each).max(1);
            let span = |count: u64, side: u64| 2 * MARGIN + count * (side + GUTTER) - GUTTER;
            let name = contents.title(self.page.title.as_deref()).unwrap_or(self.words.get("title"));
            Frame::of(&Sheet {
                options: &self.page,
                name,
                width: span(figures.min(2), SIDE),
                height: title + span(figures.div_ceil(2), SIDE + caption),
            })
        })
    }

    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic> {
        let (each, title, caption) = self.measures(entry.is_only);
        for (slot, grid) in (entry.ordinal * each..).zip(&GridView::shown(entry, self.show)) {
            let name = self.words.label(entry, grid);
            let mut shown: String = name.chars().take(LONGEST_CAPTION).collect();
            shown.extend((shown.len() < name.len()).then_some('…'));
            let (x, y) = (
                MARGIN + slot % 2 * (SIDE + GUTTER),
                MARGIN + title + caption + slot / 2 * (SIDE + caption + GUTTER),
            );
            // The sheet's size, which comes first in the file, is known only after the last figure.
            append_line(&mut parts.appendix, &Figure { grid, caption: (caption > 0).then_some(shown), x, y });
        }
        Ok(())
    }
}
