//! A book for a print shop, or figures for a layout program: black ink, and embedded fonts.
//!
//! ```text
//! puzzles -> plan (which page) -> book, tiles (where on it) -> canvas (operators) -> file
//! ```

mod book;
mod canvas;
mod file;
mod fonts;
mod front;
mod geometry;
mod plan;
mod subset;
mod tiles;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub use fonts::Fonts;

use super::drawing::{Block, Captions, Figure, Scale, point, too_small};
use super::view::GridView;
use super::words::Words;
use super::writer::{Contents, Entries};
use super::{Layout, Length, Navigation, PageSize, Parts, Sections, Show, Writer};
use crate::error::Error;
use crate::model::{Diagnostic, Entry, Grade, Hint, Outcome, Puzzle, Rating};
use file::File;

/// A figure may grow as tall as its words need, within reason.
const MOST_LINES_OF_FIGURE: usize = 5;

pub struct Pdf {
    pub form: Form,
    pub title: Option<String>,
    pub lang: Option<String>,
    pub words: Words,
    pub show: Show,
    pub fonts: Fonts,
}

pub enum Form {
    Book(BookOptions),
    /// A page for each grid, just so wide.
    Figures(Length),
}

pub struct BookOptions {
    pub size: PageSize,
    pub margin: Option<Length>,
    pub gutter: Option<Length>,
    pub per_page: Option<usize>,
    pub answers_per_page: Option<usize>,
    pub sections: Option<Sections>,
    pub starts_hardest: bool,
}

/// A puzzle that waits for the last one, since the first page depends on that.
struct Item {
    puzzle: Puzzle,
    outcome: Outcome,
    rating: Option<Rating>,
    grade: Option<Grade>,
    number: u64,
    is_only: bool,
    file: Option<Arc<Path>>,
}

impl Item {
    const fn entry(&self) -> Entry<'_> {
        let Self { rating, grade, number, is_only, .. } = *self;
        Entry { rating, grade, number, is_only, ..Entry::only(&self.puzzle, &self.outcome) }
    }

    fn place(&self, message: Diagnostic) -> Diagnostic {
        message.or_at(&self.puzzle).in_file(self.file.as_ref())
    }
}

/// What some puzzles are called together: their collection if they share one, or else their pack.
fn common_title<'a>(puzzles: impl Iterator<Item = &'a Puzzle> + Clone) -> Option<&'a str> {
    let shared = |name_of: fn(&'a Puzzle) -> Option<&'a str>| {
        let mut names = puzzles.clone().map(name_of);
        names.next()?.filter(|&first| names.all(|name| name == Some(first)))
    };
    shared(|puzzle| puzzle.labels().collection.as_deref()).or_else(|| shared(Puzzle::pack))
}

const fn in_points(side: f32) -> Scale {
    Scale { side, unit: 1.0 }
}

impl Layout for Pdf {
    fn writer<'a>(&'a self, _: &'a Navigation) -> Box<dyn Writer + 'a> {
        Box::new(Collector { pdf: self, items: Vec::new(), warnings: Vec::new() })
    }

    fn entry(&self, _: &Entry<'_>, _: &mut Parts) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let Form::Figures(width) = self.form else { return None };
        too_small(entry.givens().rules(), in_points(width.points()), Hint::WidenFigure)
            .filter(|_| self.show != Show::Solution)
    }

    fn needs_grades(&self) -> bool {
        matches!(&self.form, Form::Book(book) if book.sections == Some(Sections::Grade))
    }
}

struct Collector<'a> {
    pdf: &'a Pdf,
    items: Vec<Item>,
    warnings: Vec<Diagnostic>,
}

impl Writer for Collector<'_> {
    fn add(&mut self, entries: Entries<'_, '_>, _: &Parts, _: &mut dyn Write) -> Result<(), Error> {
        let mut shared_file = None;
        for Entry { puzzle, outcome, rating, grade, number, is_only, file: path, .. } in entries {
            let (puzzle, outcome) = (puzzle.clone(), outcome.clone());
            let file = shared_file.get_or_insert_with(|| path.map(Arc::from)).clone();
            self.items.push(Item { puzzle, outcome, rating, grade, number, is_only, file });
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error> {
        let (pdf, Some(first)) = (self.pdf, self.items.first()) else { return Ok(false) };
        let mut contents = Contents::starting_with(&first.entry());
        contents.first.collection = common_title(self.items.iter().map(|item| &item.puzzle)).map(Into::into);
        let title = contents.title(pdf.title.as_deref()).unwrap_or(pdf.words.get("title"));
        let mut file = File::new(&pdf.fonts);
        match &pdf.form {
            Form::Book(options) => {
                self.warnings = book::write(pdf, options, title, &mut self.items, &mut file)?
            }
            Form::Figures(width) => {
                self.items.iter().try_for_each(|item| pdf.add_figures(item, width.points(), &mut file))?
            }
        }
        let bytes = file.finish(title, pdf.lang.as_deref(), matches!(pdf.form, Form::Book(_)))?;
        out.write_all(&bytes).and_then(|()| out.flush()).map(|()| true).map_err(Error::writing)
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }
}

impl Pdf {
    fn add_figures(&self, item: &Item, width: f32, file: &mut File<'_>) -> Result<(), Diagnostic> {
        let (entry, scale) = (item.entry(), in_points(width));
        for grid in GridView::shown(&entry, self.show) {
            let captions = Captions::of_figure(&entry, &grid, &self.words, entry.is_only);
            let figure = Figure::new(&grid, &captions, scale, MOST_LINES_OF_FIGURE, file.font());
            let title = self.title.as_deref().map(|title| {
                Block::fitted(title, scale.title_style(), width, MOST_LINES_OF_FIGURE, file.font())
            });
            let top = title.as_ref().map_or(0.0, Block::height) + figure.above;
            let mut canvas = file.canvas(width, top + figure.height + figure.below);
            canvas.draw(title.into_iter().flat_map(|title| title.marks(0.0, 0.0)), point(0.0, 0.0))?;
            canvas.draw(figure.marks, point(0.0, top)).map_err(|error| item.place(error))?;
            let page = canvas.finish();
            file.add_page(page);
        }
        Ok(())
    }
}
