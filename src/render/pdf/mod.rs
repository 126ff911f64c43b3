//! A book for a print shop, its cover, or figures for a layout program. Its fonts are embedded, and only a cover has colour.
//!
//! ```text
//! puzzles -> plan (which page) -> book, tiles, prose (where on it) -> canvas (operators) -> file
//! ```

mod book;
mod canvas;
mod cover;
mod cover_options;
mod file;
mod front;
mod geometry;
mod how_to_play;
mod kdp;
mod markdown;
mod options;
mod plan;
mod prose;
mod sections;
mod subset;
mod tiles;

use std::io::Write;

pub use options::BookOptions;

use super::drawing::{Scale, Standalone, point};
use super::fonts::Fonts;
use super::writer::{Contents, collected};
use super::{Layout, Length, Navigation, Parts, Preset, Sections, Writer};
use crate::error::Error;
use crate::model::{Diagnostic, Entry, OwnedEntry, Puzzle};
use book::Book;
use file::{File, Metadata};

pub struct Pdf {
    pub form: Form,
    pub title: Option<String>,
    /// A book has the words, the grids and the letters of these.
    pub figures: Standalone,
    pub fonts: Fonts,
}

pub enum Form {
    Book(Box<BookOptions>),
    /// A page for each grid, just so wide.
    Figures(Length),
}

/// What some puzzles are called together: their collection if they share one, or else their pack.
fn common_title<'a>(puzzles: impl Iterator<Item = &'a Puzzle> + Clone) -> Option<&'a str> {
    let shared = |name_of: fn(&'a Puzzle) -> Option<&'a str>| {
        let mut names = puzzles.clone().map(name_of);
        names.next()?.filter(|&first| names.all(|name| name == Some(first)))
    };
    shared(|puzzle| puzzle.metadata().collection.as_deref()).or_else(|| shared(Puzzle::pack))
}

impl Layout for Pdf {
    fn writer<'a>(&'a self, _: &'a Navigation) -> Box<dyn Writer + 'a> {
        collected(|items, out| self.write(items, out))
    }

    fn entry(&self, _: &Entry<'_>, _: &mut Parts) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let Form::Figures(width) = self.form else { return None };
        self.figures.warning(entry, Scale::in_points(width.points()), true)
    }

    fn needs_grades(&self) -> bool {
        self.figures.words.difficulty.is_some()
            || matches!(&self.form, Form::Book(book) if book.sections == Some(Sections::Grade))
    }

    fn needs_previous(&self) -> bool {
        self.figures.yesterday.is_some()
    }
}

impl Pdf {
    /// Returns the warnings.
    fn write(&self, items: &mut [OwnedEntry], out: &mut dyn Write) -> Result<Vec<Diagnostic>, Error> {
        let (words, mut contents) = (&self.figures.words, Contents::starting_with(&items[0].entry()));
        contents.first.collection = common_title(items.iter().map(|item| &item.puzzle)).map(Into::into);
        let title = contents.title(self.title.as_deref()).unwrap_or(words.get("title"));
        let mut file = File::new(&self.fonts);
        let mut metadata = Some(Metadata { title, author: None, lang: words.lang(), has_spreads: false });
        let mut warnings = Vec::new();
        match &self.form {
            Form::Book(options) => {
                let book = Book::new(self, options, title, items, file.font())?;
                warnings = match &options.cover {
                    Some(cover) => cover::write(&book, cover, &mut file)?,
                    None => book.write(&mut file)?,
                };
                let (author, has_spreads) = (book.author, options.cover.is_none());
                metadata = metadata.map(|metadata| Metadata { author, has_spreads, ..metadata });
                metadata.take_if(|_| options.preset == Some(Preset::Kdp));
            }
            Form::Figures(width) => {
                for item in items {
                    self.add_figures(&item.entry(), width.points(), &mut file)
                        .map_err(|error| item.place(error))?;
                }
            }
        }
        out.write_all(&file.finish(metadata)?).map(|()| warnings).map_err(Error::writing)
    }

    fn add_figures(&self, entry: &Entry<'_>, width: f32, file: &mut File<'_>) -> Result<(), Diagnostic> {
        for figure in
            self.figures.pages(entry, self.title.as_deref(), Scale::in_points(width), file.font())?
        {
            let mut canvas = file.canvas(width, figure.above + figure.height + figure.below);
            canvas.draw(figure.marks, point(0.0, figure.above))?;
            let page = canvas.finish();
            file.add_page(page);
        }
        Ok(())
    }
}
