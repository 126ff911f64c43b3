//! The title page and the table of contents. Their marks are placed from the left margin.

use super::geometry::{Geometry, HEAD};
use crate::render::drawing::{Align, Block, Ink, Mark, Measure, Style, Weight, point};

/// The height of an entry of the contents, with room for two lines, and the size of its type.
const ENTRY: f32 = 34.0;
const ENTRY_SIZE: f32 = 12.0;
/// The room for a page's number there.
const NUMBER_WIDTH: f32 = 36.0;
/// The dots that lead to it.
const LEADER_DOT: f32 = 0.8;
const LEADER_STEP: f32 = 5.0;
/// The cells of the emblem that are shaded.
const EMBLEM: [(u8, u8); 3] = [(0, 0), (2, 1), (1, 2)];

/// `lines` go under the title.
pub fn title_page(title: &str, lines: &[String], geometry: &Geometry, font: &dyn Measure) -> Vec<Mark> {
    let (width, (top, height)) = (geometry.width(), geometry.body(0.0));
    let size = (width / 10.0).min(height / 14.0);
    let centred = |size, weight| Style::new("", size, weight).aligned(Align::Centre);
    let title = Block::fitted(title, centred(size, Weight::Bold), width, 4, font);
    let mut y = top + 0.42 * height;
    let mut marks: Vec<Mark> = title.above(0.0, y).collect();
    y += 0.7 * size;
    marks.extend(emblem(width / 2.0 - size, y, 2.0 * size));
    y += 2.6 * size;
    for line in lines {
        let block = Block::fitted(line, centred(0.42 * size, Weight::Regular), width, 2, font);
        y += block.height() + 0.2 * size;
        marks.extend(block.above(0.0, y));
    }
    marks
}

/// One box of a grid.
fn emblem(left: f32, top: f32, side: f32) -> impl Iterator<Item = Mark> {
    let at = move |column: u8, row: u8| {
        point(left + f32::from(column) * side / 3.0, top + f32::from(row) * side / 3.0)
    };
    let squares = EMBLEM.map(|(column, row)| Mark::Square {
        class: "",
        corner: at(column, row),
        side: side / 3.0,
        ink: Ink::Diagonal,
    });
    let segments = (1..3).flat_map(|line| [[at(line, 0), at(line, 3)], [at(0, line), at(3, line)]]).collect();
    squares.into_iter().chain([
        Mark::Lines { class: "", segments, width: 0.75, ink: Ink::Thin },
        Mark::Frame { class: "", corner: at(0, 0), side, width: 2.0 },
    ])
}

pub fn entries_per_page(geometry: &Geometry) -> usize {
    ((geometry.body(HEAD).1 / ENTRY) as usize).saturating_sub(1).max(1)
}

pub fn contents(chapters: &[Chapter], geometry: &Geometry, font: &dyn Measure) -> Vec<Mark> {
    let (width, style, mut marks) =
        (geometry.width(), Style::new("", ENTRY_SIZE, Weight::Regular), Vec::new());
    for (row, chapter) in (1u16..).zip(chapters) {
        let heading = chapter.heading.as_deref().unwrap_or_default();
        let top = geometry.body(HEAD).0 + (f32::from(row) - 0.5) * ENTRY;
        let block = Block::fitted(heading, style, width - NUMBER_WIDTH, 2, font);
        let (end, baseline) = block.end(font);
        let (from, to, baseline) =
            (end + ENTRY_SIZE / 2.0, width - NUMBER_WIDTH + ENTRY_SIZE / 2.0, top + baseline);
        marks.extend(block.marks(0.0, top));
        let dots = (0u16..).map(|dot| to - f32::from(dot) * LEADER_STEP).take_while(|&x| x > from);
        let segments = dots.map(|x| [point(x, baseline), point(x + LEADER_DOT / 4.0, baseline)]).collect();
        marks.push(Mark::Lines { class: "", segments, width: LEADER_DOT, ink: Ink::Black });
        let text = chapter.first_page.to_string();
        marks.push(Mark::Text { at: point(width, baseline), style: style.aligned(Align::Right), text });
    }
    marks
}

/// Pages of one kind under one heading.
#[derive(Default)]
pub struct Chapter {
    pub heading: Option<String>,
    pub has_answers: bool,
    /// Indices of items.
    pub items: Vec<usize>,
    pub first_page: usize,
    /// For each page: how many grids it has room for, and those that it has.
    pub pages: Vec<(usize, Vec<usize>)>,
}
