//! Puts rendered puzzles together into one document.

use std::io::{self, BufReader, Seek, Write};

use askama::Template;
use tempfile::SpooledTempFile;

use super::stencil::Expand;
use super::{SLOT, text_of};
use crate::error::Error;
#[cfg(feature = "pdf")]
use crate::model::OwnedEntry;
use crate::model::{Diagnostic, Entry, Grade, Metadata};

/// An appendix larger than this waits in a temporary file.
const APPENDIX_IN_MEMORY: usize = 8 << 20;
const COPIED_AT_ONCE: u64 = 256 << 10;

/// The rendered text of some puzzles.
#[derive(Default)]
pub struct Parts {
    pub body: Vec<u8>,
    /// What is held back until all bodies are written, such as the answers of a booklet.
    pub appendix: Vec<u8>,
    /// If the body is figures: how large each is.
    pub figures: Vec<Extent>,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.body.is_empty() && self.appendix.is_empty()
    }

    pub fn clear(&mut self) {
        self.body.clear();
        self.appendix.clear();
        self.figures.clear();
    }
}

pub type Entries<'a, 'b> = &'a mut dyn ExactSizeIterator<Item = Entry<'b>>;

/// Writes one document. It gets the puzzles in order, may keep what it likes of them, and may fail.
pub trait Writer: Send {
    /// Takes the next puzzles, and the parts that were rendered from them.
    fn add(&mut self, entries: Entries<'_, '_>, parts: &Parts, out: &mut dyn Write) -> Result<(), Error>;

    /// Ends the document, and returns whether there is one. Without any puzzle there is none.
    fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error>;

    /// What only the whole document shows.
    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// What surrounds the puzzles: `head`, their bodies, `middle`, their appendices, `foot`.
#[derive(Clone, Default)]
pub struct Frame {
    pub head: Vec<u8>,
    pub middle: Vec<u8>,
    pub foot: Vec<u8>,
}

impl Frame {
    /// Cuts a page at its slots.
    pub fn of(page: &impl Template) -> Self {
        let page = text_of(page);
        let mut parts = page.splitn(3, SLOT).map(Vec::from);
        let mut next = || parts.next().unwrap_or_default();
        Self { head: next(), middle: next(), foot: next() }
    }
}

/// What a frame can depend on.
#[derive(Clone, Default)]
pub struct Contents {
    /// The metadata, number and grade of the first puzzle.
    pub first: Metadata,
    pub number: Option<u64>,
    pub grade: Option<Grade>,
    pub is_single: bool,
    /// The number of puzzles, which is not yet known when the head is written.
    pub count: u64,
}

impl Contents {
    pub fn starting_with(first: &Entry<'_>) -> Self {
        Self {
            first: first.puzzle.metadata().clone(),
            number: Some(first.number),
            grade: first.grade,
            is_single: first.is_only,
            count: 0,
        }
    }

    /// The title that was asked for, else the only puzzle's name, else the pack's. A blank one is none.
    pub fn title<'a>(&'a self, asked_for: Option<&'a str>) -> Option<&'a str> {
        let own_name = self.first.name.as_deref().filter(|_| self.is_single);
        [asked_for, own_name, self.first.collection.as_deref()]
            .into_iter()
            .flatten()
            .find(|title| !title.trim().is_empty())
    }
}

/// Text that waits until what goes before it is known.
pub struct Appendix<'a> {
    text: SpooledTempFile,
    /// What has abridged the grids in it, if any.
    stencil: Option<&'a dyn Expand>,
}

impl<'a> Appendix<'a> {
    pub fn new(stencil: Option<&'a dyn Expand>) -> Self {
        Self { text: SpooledTempFile::new(APPENDIX_IN_MEMORY), stencil }
    }

    pub fn add(&mut self, text: &[u8]) -> Result<(), Error> {
        self.text.write_all(text).map_err(Error::writing)
    }

    /// Writes the rest of a frame after its bodies.
    pub fn close(&mut self, Frame { middle, foot, .. }: Frame, out: &mut dyn Write) -> Result<(), Error> {
        let mut write = || {
            out.write_all(&middle)?;
            // Merely clearing a large buffer would be a tenth of the time of a short run.
            let buffer = self.text.stream_position()?.min(COPIED_AT_ONCE) as usize;
            self.text.rewind()?;
            let mut text = BufReader::with_capacity(buffer, &mut self.text);
            match self.stencil {
                Some(stencil) => stencil.expand(&mut text, out)?,
                None => _ = io::copy(&mut text, out)?,
            }
            out.write_all(&foot)?;
            out.flush()
        };
        write().map_err(Error::writing)
    }
}

/// The usual writer, which streams the parts into a frame.
pub fn framed<'a>(
    frame: impl Fn(&Contents) -> Frame + Send + 'a,
    appendix: Appendix<'a>,
) -> Box<dyn Writer + 'a> {
    Box::new(Framed { frame, contents: None, appendix })
}

struct Framed<'a, F> {
    frame: F,
    /// Known once there is a puzzle.
    contents: Option<Contents>,
    appendix: Appendix<'a>,
}

impl<F: Fn(&Contents) -> Frame + Send> Writer for Framed<'_, F> {
    fn add(&mut self, entries: Entries<'_, '_>, parts: &Parts, out: &mut dyn Write) -> Result<(), Error> {
        let count = entries.len() as u64;
        let Some(first) = entries.next().filter(|_| !parts.is_empty()) else { return Ok(()) };
        let contents = match &mut self.contents {
            Some(contents) => contents,
            None => {
                let contents = Contents::starting_with(&first);
                out.write_all(&(self.frame)(&contents).head).map_err(Error::writing)?;
                self.contents.insert(contents)
            }
        };
        contents.count += count;
        out.write_all(&parts.body).map_err(Error::writing)?;
        self.appendix.add(&parts.appendix)
    }

    fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error> {
        let Some(contents) = &self.contents else { return Ok(false) };
        self.appendix.close((self.frame)(contents), out).map(|()| true)
    }
}

/// A writer for a document whose start depends on its last puzzle. `write` gets them all, and returns its warnings.
#[cfg(feature = "pdf")]
pub fn collected<'a>(
    write: impl FnMut(&mut [OwnedEntry], &mut dyn Write) -> Result<Vec<Diagnostic>, Error> + Send + 'a,
) -> Box<dyn Writer + 'a> {
    struct Collector<F>(F, Vec<OwnedEntry>, Vec<Diagnostic>);

    impl<F: FnMut(&mut [OwnedEntry], &mut dyn Write) -> Result<Vec<Diagnostic>, Error> + Send> Writer
        for Collector<F>
    {
        fn add(&mut self, entries: Entries<'_, '_>, _: &Parts, _: &mut dyn Write) -> Result<(), Error> {
            self.1.extend(entries.map(|entry| OwnedEntry::of(&entry)));
            Ok(())
        }

        fn finish(&mut self, out: &mut dyn Write) -> Result<bool, Error> {
            let Self(write, entries, warnings) = self;
            if !entries.is_empty() {
                *warnings = write(entries, out)?;
                out.flush().map_err(Error::writing)?;
            }
            Ok(!entries.is_empty())
        }

        fn take_warnings(&mut self) -> Vec<Diagnostic> {
            std::mem::take(&mut self.2)
        }
    }
    Box::new(Collector(write, Vec::new(), Vec::new()))
}

/// The markup of one figure, which a sheet has yet to place.
#[derive(Clone, Copy)]
pub struct Extent {
    pub bytes: usize,
    pub is_solution: bool,
    pub height: f32,
    pub above: f32,
    pub below: f32,
}
