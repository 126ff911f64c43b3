//! From solved puzzles to bytes. Each output is a [`Layout`], and its markup is in `templates/`.

pub mod classic;
mod csv;
mod data;
mod drawing;
pub mod embed;
pub mod escape;
pub mod explain;
pub mod html;
mod json;
mod operation;
mod options;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
pub mod report;
mod stencil;
mod svg;
mod view;
mod words;
mod writer;

use std::io::{BufWriter, Write};

use askama::Template;

pub use html::Navigation;
pub use operation::Operation;
pub use options::{Assets, RenderOptions, Sections, Show, Theme};
pub use paper::{Length, LengthError, PageSize, Paper};
pub use writer::{Parts, Writer};

use crate::error::Error;
use crate::model::{Diagnostic, Entry, Grade, Outcome, Puzzle};
use writer::{Contents, Frame, framed};

/// Marks in a page's template where the body and the appendix go. No escaped text holds it.
const SLOT: &str = "\0";

/// A kind of document. Its puzzles are rendered on any thread, and its writer then gets them in order.
pub trait Layout: Sync {
    /// Starts a document. Only a page has a use for its `navigation`.
    fn writer<'a>(&'a self, navigation: &'a Navigation) -> Box<dyn Writer + 'a>;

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
        let entry = Entry {
            number: ordinal + 1,
            ordinal,
            grade: grade_of(puzzle, outcome),
            is_only: ordinal == 0 && puzzles.peek().is_none(),
            ..Entry::only(puzzle, outcome)
        };
        layout.entry(&entry, &mut parts).map_err(|refusal| refusal.or_at(puzzle))?;
        writer.add(&mut std::iter::once(entry), &parts, &mut output)?;
        parts.clear();
    }
    writer.finish(&mut output).map(drop)
}
