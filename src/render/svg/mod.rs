//! Figures for layout programs: plain lines and text, with no style sheet needed.

mod helvetica;

use std::fmt;
use std::io::Write;

use askama::Template;

use super::drawing::{
    Align, Block, Captions, Figure, Ink, MOST_LINES, Mark, Scale, Standalone, Weight, board,
};
use super::options::PageOptions;
use super::stencil::{Stencil, append_around};
use super::view::GridView;
use super::writer::{Appendix, Contents, Entries, Extent};
use super::{Frame, Layout, Length, Navigation, Parts, SLOT, Show, Writer, text_of};
use crate::error::Error;
use crate::model::{Diagnostic, Entry};
use helvetica::Helvetica;

/// The side of a grid with its border.
const SIDE: f32 = 364.0;
const POINTS_PER_PIXEL: f32 = 0.75;
/// Around a lone grid, around one with words, and between figures.
const MARGINS: [f32; 2] = [2.0, 12.0];
const GUTTER: f32 = 28.0;

pub struct Svg {
    pub page: PageOptions,
    pub figures: Standalone,
    /// With it, the figures stand under each other and have no margin.
    pub width: Option<Length>,
    pub stencil: Stencil<80>,
}

#[derive(Template)]
#[template(path = "svg/marks.svg")]
struct Marks<'a>(&'a [Mark]);

/// A length to two decimal places. It prints much faster than a float does.
struct Rounded(i64);

/// The height of a sheet may be more than an `f32` holds exactly.
fn rounded(length: impl Into<f64>) -> Rounded {
    Rounded((length.into() * 100.0).round() as i64)
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, whole) = (if self.0 < 0 { "-" } else { "" }, self.0.abs() / 100);
        match self.0.abs() % 100 {
            0 => write!(f, "{sign}{whole}"),
            hundredths if hundredths % 10 == 0 => write!(f, "{sign}{whole}.{}", hundredths / 10),
            hundredths => write!(f, "{sign}{whole}.{hundredths:02}"),
        }
    }
}

/// Sets a line in its own direction, so that a number before a Hebrew or Arabic name stays before it.
fn isolated(line: &str) -> String {
    let has_right_to_left =
        line.contains(|symbol| matches!(symbol, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}'));
    if has_right_to_left { format!("\u{2068}{line}\u{2069}") } else { line.to_owned() }
}

const fn colour(ink: &Ink) -> &'static str {
    match ink {
        Ink::Black => "#000",
        Ink::Thin => "#777",
        Ink::Diagonal => "#888",
        Ink::Shade => "#ddd",
        Ink::Parity => "#c4c4c4",
        Ink::Clash => "#f6b8b0",
    }
}

#[derive(Template)]
#[template(path = "svg/figure.svg")]
struct Placed {
    is_solution: bool,
    x: Rounded,
    y: Rounded,
}

#[derive(Template)]
#[template(path = "svg/sheet.svg")]
struct SheetMarkup<'a> {
    options: &'a PageOptions,
    lang: Option<&'a str>,
    name: &'a str,
    title: Marks<'a>,
    /// The left, top, width and height of what is shown.
    view: [Rounded; 4],
    /// The width and height on paper or on the screen, and their unit.
    size: (Rounded, Rounded, &'static str),
}

impl Svg {
    fn scale(&self) -> Scale {
        Scale {
            unit: self.width.map_or(POINTS_PER_PIXEL, |width| width.points() / SIDE),
            ..Scale::in_points(SIDE)
        }
    }

    const fn columns(&self) -> usize {
        if self.width.is_some() { 1 } else { 2 }
    }
}

impl Layout for Svg {
    fn writer<'a>(&'a self, _: &'a Navigation) -> Box<dyn Writer + 'a> {
        Box::new(Sheet {
            svg: self,
            contents: None,
            row: Vec::new(),
            marks: Vec::new(),
            placed: Vec::new(),
            rows: Appendix::new(Some(&self.stencil)),
            height: 0.0,
            has_words: false,
        })
    }

    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic> {
        let (figures, scale) = (&self.figures, self.scale());
        let grids = GridView::shown(entry, figures.show);
        let is_alone = entry.is_only && grids.len() == 1;
        for grid in grids {
            let (start, is_solution) = (parts.body.len(), grid.is_solution);
            let Figure { marks, height, above, below } = if figures.is_plain() {
                let board = |grid: &GridView<'_>| text_of(&Marks(&board::marks(grid, scale)));
                self.stencil.abridge(&grid, &board, &mut parts.body);
                let captions = Captions::of_figure(entry, &grid, &figures.words, is_alone);
                Figure::of_words(grid.rules, &captions, scale, MOST_LINES, &Helvetica)
            } else {
                figures.figure(entry, grid, is_alone, scale, &Helvetica)?
            };
            append_around(&Marks(&marks), &mut parts.body, |_| {});
            parts.figures.push(Extent { bytes: parts.body.len() - start, is_solution, height, above, below });
        }
        Ok(())
    }

    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        self.figures.warning(entry, self.scale(), self.width.is_some())
    }

    fn needs_grades(&self) -> bool {
        self.figures.words.difficulty.is_some()
    }

    fn needs_previous(&self) -> bool {
        self.figures.yesterday.is_some()
    }
}

/// Its size comes first in the file and is known only after the last figure, so the rows wait.
struct Sheet<'a> {
    svg: &'a Svg,
    /// Here `count` is the number of figures.
    contents: Option<Contents>,
    /// The figures of the row that is not yet full, and their markup.
    row: Vec<Extent>,
    marks: Vec<u8>,
    /// The rows of the latest batch.
    placed: Vec<u8>,
    rows: Appendix<'a>,
    /// With a gutter after each row.
    height: f64,
    has_words: bool,
}

impl Sheet<'_> {
    fn end_row(&mut self) {
        let most = |height: fn(&Extent) -> f32| self.row.iter().map(height).fold(0.0, f32::max);
        let height = most(|extent| extent.height);
        let (above, below, mut marks) =
            (most(|extent| extent.above), most(|extent| extent.below), &self.marks[..]);
        for (column, Extent { is_solution, bytes, .. }) in (0u8..).zip(self.row.drain(..)) {
            let (x, y) =
                (rounded(f32::from(column) * (SIDE + GUTTER)), rounded(self.height + f64::from(above)));
            let figure = marks.split_off(..bytes).unwrap_or_default();
            append_around(&Placed { is_solution, x, y }, &mut self.placed, |out| {
                out.extend_from_slice(figure)
            });
        }
        self.marks.clear();
        self.height += f64::from(above + height + below + GUTTER);
        self.has_words |= above + below > 0.0;
    }

    fn put_aside(&mut self) -> Result<(), Error> {
        self.rows.add(&self.placed).map(|()| self.placed.clear())
    }
}

impl Writer for Sheet<'_> {
    fn add(&mut self, entries: Entries<'_, '_>, parts: &Parts, _: &mut dyn Write) -> Result<(), Error> {
        let (Some(first), mut markup) = (entries.next(), &parts.body[..]) else { return Ok(()) };
        self.contents.get_or_insert_with(|| Contents::starting_with(&first)).count +=
            parts.figures.len() as u64;
        for &extent in &parts.figures {
            // A puzzle without a solution leaves its row half empty.
            if self.svg.figures.show == Show::Both && !extent.is_solution && !self.row.is_empty() {
                self.end_row();
            }
            self.marks.extend_from_slice(markup.split_off(..extent.bytes).unwrap_or_default());
            self.row.push(extent);
            if self.row.len() == self.svg.columns() {
                self.end_row();
            }
        }
        self.put_aside()
    }

    fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error> {
        let (svg, Some(contents)) = (self.svg, self.contents.take()) else { return Ok(false) };
        if !self.row.is_empty() {
            self.end_row();
        }
        self.put_aside()?;
        let width = contents.count.min(svg.columns() as u64) as f32 * (SIDE + GUTTER) - GUTTER;
        let style = svg.scale().title_style();
        let title =
            svg.page.title.as_deref().map(|title| Block::fitted(title, style, width, MOST_LINES, &Helvetica));
        let top = title.as_ref().map_or(0.0, |title| -title.height() - style.size / 2.0);
        let margin =
            if svg.width.is_some() { 0.0 } else { MARGINS[usize::from(self.has_words || title.is_some())] };
        let height = self.height + f64::from(2.0 * margin - top - GUTTER);
        let whole_width = f64::from(width + 2.0 * margin);
        let (factor, unit) =
            svg.width.map_or((1.0, ""), |width| (width.millimetres() / f64::from(SIDE), "mm"));
        let page = SheetMarkup {
            options: &svg.page,
            lang: svg.figures.words.lang.as_deref(),
            name: contents.title(svg.page.title.as_deref()).unwrap_or(svg.figures.words.get("title")),
            title: Marks(
                &title.into_iter().flat_map(|title| title.above(0.0, -style.size / 2.0)).collect::<Vec<_>>(),
            ),
            view: [rounded(-margin), rounded(top - margin), rounded(whole_width), rounded(height)],
            size: (rounded(whole_width * factor), rounded(height * factor), unit),
        };
        self.rows.close(Frame::of(&page), out).map(|()| true)
    }
}
