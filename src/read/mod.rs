//! From bytes to puzzles.
//!
//! ```text
//! decode -> window -> xml, html -> document -> shapes -> finds -> puzzles
//!                  -> text ---------------------------->
//! ```

mod declared;
mod document;
mod fault;
mod finds;
mod grid;
mod labels;
mod limits;
mod options;
mod pairing;
mod shapes;
mod sheet;
mod source;
mod syntax;
mod text;
mod vocabulary;

use std::io::Read;

pub(crate) use fault::Result as SinkResult;
pub use options::{CellOrder, ReadOptions, Syntax};
pub(crate) use source::decode::source_offsets;
pub(crate) use syntax::markup::Markup;
pub(crate) use syntax::sink::{External, Sink};

use crate::model::{Diagnostic, Hint, Problem, Puzzle};
use declared::Declared;
use document::{Builder, Document};
use fault::Fault;
use finds::{Find, Finisher, Results};
use source::decode::{CHUNK, Decoder};
use source::window::Window;
use syntax::{html, sniff, xml};

const XHTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";
const XSLT_NAMESPACE: &str = "http://www.w3.org/1999/XSL/Transform";
/// No classic puzzle with fewer givens has a single solution.
pub(crate) const FEWEST_GIVENS: usize = 17;

/// The puzzles of an XML, HTML or text input, read as they are asked for.
///
/// After a damaged or unsupported puzzle the iteration goes on. Any other error is the last item.
/// An input without puzzles gives one error, [`Problem::NoPuzzle`].
pub struct Reader<R> {
    input: R,
    engine: Box<Engine>,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that is told what it cannot detect.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self { input, engine: Box::new(Engine { options, ..Engine::default() }) }
    }

    /// Reads until at least `wanted` items wait, or the input ends.
    fn read_ahead(&mut self, wanted: usize) {
        while self.engine.results.ready.len() < wanted && !self.engine.is_done {
            self.engine.step(&mut self.input);
        }
    }

    /// How much of the input has been read, in bytes of UTF-8.
    pub(crate) fn progress(&self) -> u64 {
        self.engine.offset
    }

    /// Whether the input was text, and so reached a parser.
    pub(crate) fn has_parsed(&self) -> bool {
        self.engine.parser.is_some()
    }

    /// Whether no item is left.
    pub(crate) fn is_spent(&self) -> bool {
        self.engine.is_done && self.engine.results.ready.is_empty()
    }

    /// Whether the input ended in an error that casts doubt on all of it.
    pub(crate) fn has_failed(&self) -> bool {
        self.engine.has_failed
    }

    /// Whether a document that is no stylesheet has enough digits in its data for a puzzle.
    pub(crate) fn has_many_digits(&self) -> bool {
        matches!(&self.engine.parser, Some(Parser::Xml(_, document)) if document.digits >= FEWEST_GIVENS && !document.is_stylesheet())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, Diagnostic>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // One item stays behind, so that what follows it can still add a note.
        self.read_ahead(2);
        let Engine { results, options, .. } = &mut *self.engine;
        Some(results.ready.pop_front()?.map_err(|error| error.in_file(options.file.as_ref())))
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.engine.options).finish_non_exhaustive()
    }
}

enum Parser {
    Xml(Box<xml::Parser>, Box<Document>),
    Html(html::Parser, Box<Document>),
    /// With the finds that the next one may still join.
    Text(Box<text::Scanner>, Vec<Find>),
}

#[derive(Default)]
struct Engine {
    options: ReadOptions,
    decoder: Decoder,
    window: Window,
    parser: Option<Parser>,
    /// Where the first token that is not yet whole starts.
    offset: u64,
    results: Results,
    is_xhtml: bool,
    is_done: bool,
    has_failed: bool,
}

impl Engine {
    /// Reads one more chunk.
    fn step(&mut self, input: &mut dyn Read) {
        match self.advance(input) {
            Ok(()) if self.window.is_final => self.results.conclude(),
            Ok(()) => return,
            Err(mut fault) => {
                if fault.problem == Problem::NotWellFormed && self.is_xhtml {
                    fault.message.hint = Some(Hint::ReadAsHtml);
                }
                let has_place = !matches!(fault.problem, Problem::Unreadable | Problem::NoPuzzle);
                self.has_failed = fault.problem != Problem::NoPuzzle;
                let error = if has_place {
                    self.window.diagnose(*fault)
                } else {
                    Diagnostic::new(fault.problem, fault.message)
                };
                self.results.ready.clear();
                self.results.ready.push_back(Err(error));
            }
        }
        self.is_done = true;
    }

    fn advance(&mut self, input: &mut dyn Read) -> fault::Result<()> {
        let Self { options, decoder, window, results, offset, .. } = self;
        let unparsed = (window.end() - *offset) as usize;
        if unparsed > limits::TOKEN {
            return Err(Fault::too_long(*offset, "this tag, comment, text or line"));
        }
        // Doubling keeps the time linear when one token spans many chunks.
        decoder.fill(input, window, unparsed.clamp(CHUNK, (limits::TOKEN + 1 - unparsed).max(CHUNK)))?;
        let parser = match &mut self.parser {
            Some(parser) => parser,
            // Only white space so far says nothing about the syntax.
            None if !window.is_final && window.after(0).trim_start().len() < 2 && !decoder.is_stopped() => {
                return Ok(());
            }
            None => {
                self.is_xhtml = options.syntax.is_none() && window.after(0).contains("<html");
                self.parser.insert(parser_for(window.after(0), options, decoder)?)
            }
        };
        let oldest = match parser {
            Parser::Xml(xml, document) => {
                let mut builder = Builder { document, window, options, results };
                xml.advance(window, &mut builder)?;
                *offset = xml.offset();
                builder.make_room(*offset)?;
                document.oldest_offset()
            }
            Parser::Html(html, document) => {
                let mut builder = Builder { document, window, options, results };
                html.advance(window, &mut builder)?;
                *offset = html.offset();
                builder.make_room(*offset)?;
                document.oldest_offset()
            }
            Parser::Text(scanner, held) => {
                let finisher = Finisher { window, options, declared: &Declared::default() };
                *offset +=
                    scanner.lines(window.after(*offset), *offset, window.is_final, finisher, held) as u64;
                if window.is_final {
                    scanner.finish(finisher, held);
                }
                pairing::pair(held, 0);
                let count = held.len().saturating_sub(usize::from(!window.is_final));
                held.drain(..count).for_each(|find| results.accept(find));
                scanner.oldest_offset()
            }
        };
        if !window.is_final {
            window.release_before(oldest.unwrap_or(*offset).min(*offset));
        }
        Ok(())
    }
}

fn parser_for(start: &str, options: &ReadOptions, decoder: &mut Decoder) -> fault::Result<Parser> {
    if options.syntax.is_none() && sniff::is_json(start) {
        return Err(Fault::new(
            Problem::NoPuzzle,
            0,
            Hint::ReadAsText.after("no puzzle found: JSON is not read"),
        ));
    }
    let syntax = options.syntax.unwrap_or_else(|| sniff::syntax_of(start));
    decoder.is_forgiving = syntax != Syntax::Xml;
    Ok(match syntax {
        Syntax::Xml => Parser::Xml(Box::default(), Box::default()),
        Syntax::Html => Parser::Html(html::Parser::default(), Box::default()),
        Syntax::Text => Parser::Text(Box::default(), Vec::new()),
    })
}
