//! The margins of a book, and the room that they leave. All in points.

use super::BookOptions;
use crate::model::{Diagnostic, Problem, Severity};
use crate::render::paper::{Length, Tiling};

const INCH: f32 = 72.0;
/// Amazon KDP's least margin at the spine, in inches, for a paperback of up to so many pages.
const LEAST_GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];
const MOST_PAGES: usize = 828;
/// Its least margin at the other edges.
const LEAST_MARGIN: f32 = 0.25 * INCH;
const WIDEST_MARGIN: f32 = 0.6 * INCH;
/// A hand that writes near the spine needs more room than an eye that reads there.
const ROOM_AT_SPINE: f32 = 0.125 * INCH;
/// The heights for the heading of a page, and for its number.
pub const HEAD: f32 = 30.0;
pub const FOOT: f32 = 16.0;
/// The least between two grids, as a part of the width.
const GAP: f32 = 0.045;
/// The height that the usual captions of a grid take, with the space to the next.
const CAPTIONS: f32 = 40.0;

fn least_gutter(pages: usize) -> f32 {
    LEAST_GUTTERS.iter().find(|&&(most, _)| pages <= most).map_or(0.0, |&(_, inches)| inches * INCH)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub page: (f32, f32),
    pub margin: f32,
    gutter: f32,
}

impl Geometry {
    pub fn new(options: &BookOptions, pages: usize) -> Self {
        let page = (options.size.width.points(), options.size.height.points());
        let usual_margin = (page.0.min(page.1) / 12.0).clamp(LEAST_MARGIN + 2.0, WIDEST_MARGIN);
        let margin = options.margin.map_or(usual_margin, Length::points);
        let gutter = options.gutter.map_or(margin.max(least_gutter(pages)) + ROOM_AT_SPINE, Length::points);
        Self { page, margin, gutter }
    }

    /// Odd pages lie on the right, with the spine at their left.
    pub const fn left_of(&self, page: usize) -> f32 {
        if page % 2 == 1 { self.gutter } else { self.margin }
    }

    pub fn width(&self) -> f32 {
        self.page.0 - self.margin - self.gutter
    }

    pub fn gap(&self) -> f32 {
        GAP * self.width()
    }

    /// The top and the height of what is left for the grids, under a `head` of some height.
    pub fn body(&self, head: f32) -> (f32, f32) {
        let top = self.margin + head;
        (top, self.page.1 - self.margin - FOOT - top)
    }

    pub fn tiling(&self, count: usize, head: f32) -> Tiling {
        Tiling::of(count, (self.width(), self.body(head).1), self.gap(), CAPTIONS)
    }

    /// A note, as the book may suit a printer at home.
    pub fn shortfall(&self, pages: usize) -> Option<Diagnostic> {
        let is_short = |length: f32, least: f32| length < least - 0.01;
        let message = if pages > MOST_PAGES {
            format!("the book has {pages} pages, and Amazon KDP binds no more than {MOST_PAGES}")
        } else if is_short(self.margin, LEAST_MARGIN) || is_short(self.gutter, least_gutter(pages)) {
            let (margin, gutter) = (LEAST_MARGIN / INCH, least_gutter(pages) / INCH);
            format!(
                "for {pages} pages, Amazon KDP asks for margins of {margin} in and {gutter} in at the spine"
            )
        } else {
            return None;
        };
        Some(Diagnostic::new(Problem::TooSmall, message).with_severity(Severity::Note))
    }
}
