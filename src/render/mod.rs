//! From solved puzzles to bytes. Each output is a [`Layout`], and its markup is in `templates/`.

pub mod classic;
mod csv;
mod data;
mod drawing;
pub mod embed;
pub mod escape;
pub mod explain;
#[cfg(feature = "pdf")]
mod fonts;
pub mod html;
mod json;
mod markings;
mod operation;
mod options;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod png;
mod publication;
pub mod report;
mod stencil;
mod svg;
mod versioned;
mod view;
mod words;
mod writer;

use std::io::{BufWriter, Write};

use askama::Template;

pub use html::Navigation;
pub use operation::Operation;
pub use options::{Assets, RenderOptions, Sections, Show, Theme};
pub use paper::{Length, LengthError, PageSize, Paper};
pub use publication::{Colour, Difficulty, Placement, Preset, Publication, Stock};
pub use writer::{Parts, Writer};

use crate::error::Error;
use crate::model::{Diagnostic, Entry, Grade, Outcome, Puzzle};
use writer::{Appendix, Contents, Frame, framed};

/// Marks in a page's template where the body and the appendix go. No escaped text holds it.
const SLOT: &str = "\0";

/// A kind of document. Its puzzles are rendered on any thread, and its writer then gets them in order.
pub trait Layout: Sync {
    /// What surrounds the puzzles. Only a page has a use for its `navigation`.
    fn frame(&self, _contents: &Contents, _navigation: &Navigation) -> Frame {
        Frame::default()
    }

    /// Starts a document. An output that cannot stream into a frame has a writer of its own.
    fn writer<'a>(&'a self, navigation: &'a Navigation) -> Box<dyn Writer + 'a> {
        framed(|contents| self.frame(contents, navigation), Appendix::new(None))
    }

    /// Fails, before it writes anything, for a puzzle that the output cannot show.
    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic>;

    /// For a puzzle that the output shows, but badly.
    fn warning(&self, _entry: &Entry<'_>) -> Option<Diagnostic> {
        None
    }

    /// Whether a puzzle takes kilobytes, so that fewer should be rendered at a time.
    fn is_bulky(&self) -> bool {
        true
    }

    /// How its puzzles look, if it is a page that links to its neighbours in a site.
    fn site_look(&self) -> Option<&html::Look> {
        None
    }

    /// Whether it shows the solution of the puzzle before each.
    fn needs_previous(&self) -> bool {
        false
    }

    /// Whether puzzles must be graded even if no rating is shown.
    fn needs_grades(&self) -> bool {
        false
    }

    /// The files that a page links, each after its name. A site may have an index in our own style beside it.
    fn assets(&self, _has_own_index: bool) -> Option<Vec<(&'static str, String)>> {
        None
    }
}

/// Appends a template. That cannot fail: the target is memory, and no template has a fallible call.
fn append_line(out: &mut Vec<u8>, template: &impl Template) {
    Template::write_into(template, out).expect("writing to memory succeeds");
    out.push(b'\n');
}

fn text_of(template: &impl Template) -> String {
    template.render().expect("writing to memory succeeds")
}

/// Writes one document of puzzles that are already solved.
pub fn write_solved<'a>(
    layout: &dyn Layout,
    puzzles: impl IntoIterator<Item = (&'a Puzzle, &'a Outcome)>,
    grade_of: impl Fn(&Puzzle, &Outcome) -> Option<Grade>,
    output: impl Write,
) -> Result<(), Error> {
    let alone = Navigation::default();
    let (mut writer, mut output, mut parts) =
        (layout.writer(&alone), BufWriter::new(output), Parts::default());
    let mut puzzles = (0..).zip(puzzles).peekable();
    while let Some((ordinal, (puzzle, outcome))) = puzzles.next() {
        let (grade, is_only) = (grade_of(puzzle, outcome), ordinal == 0 && puzzles.peek().is_none());
        let entry = Entry { number: ordinal + 1, ordinal, grade, is_only, ..Entry::only(puzzle, outcome) };
        layout.entry(&entry, &mut parts).map_err(|refusal| refusal.or_at(puzzle))?;
        writer.add(&mut std::iter::once(entry), &parts, &mut output)?;
        parts.clear();
    }
    writer.finish(&mut output).map(drop)
}
