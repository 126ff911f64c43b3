//! Drives the layers over one input, a chunk at a time.

use std::io::Read;

use super::fault::{Fault, Result};
use super::limits;
use super::options::{ReadOptions, Syntax};
use super::search::{Search, Walk};
use super::source::decode::{CHUNK, Decoder};
use super::source::window::Window;
use super::syntax::{html, json, sniff, xml};
use super::tree::{Records, Stream};
use crate::model::{Diagnostic, Hint, Problem};

enum Parser {
    Xml(Box<xml::Parser>),
    Html(html::Parser),
    Json(json::Parser),
    Text,
}

#[derive(Default)]
pub struct Engine {
    pub options: ReadOptions,
    decoder: Decoder,
    window: Window,
    parser: Option<Parser>,
    records: Records,
    pub search: Search,
    /// Where the first token that is not yet whole starts.
    pub offset: u64,
    is_xhtml: bool,
    pub is_done: bool,
    pub has_failed: bool,
}

impl Engine {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub const fn has_parsed(&self) -> bool {
        self.parser.is_some()
    }

    /// Reads one more chunk.
    pub fn step(&mut self, input: &mut dyn Read) {
        match self.advance(input) {
            Ok(()) if self.window.is_final => self.search.queue.end(),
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
                self.search.queue.fail(error);
            }
        }
        self.is_done = true;
    }

    fn advance(&mut self, input: &mut dyn Read) -> Result<()> {
        let Self { options, decoder, window, records, search, offset, .. } = self;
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
                search.start();
                self.parser.insert(parser_for(window.after(0), options, decoder)?)
            }
        };
        search.is_json = matches!(parser, Parser::Json(_));
        let mut stream = Stream { records, visitor: Walk { search, window, options } };
        *offset = match parser {
            Parser::Xml(xml) => xml.advance(window, &mut stream).map(|()| xml.offset())?,
            Parser::Html(html) => html.advance(window, &mut stream).map(|()| html.offset())?,
            Parser::Json(json) => json.advance(window, &mut stream).map(|()| json.offset())?,
            Parser::Text => {
                *offset + stream.visitor.lines(window.after(*offset), *offset, window.is_final) as u64
            }
        };
        if window.is_final {
            stream.visitor.close(None);
        } else {
            window.release_before(
                [records.oldest_offset(), search.oldest_offset()]
                    .into_iter()
                    .flatten()
                    .fold(*offset, u64::min),
            );
        }
        Ok(())
    }
}

fn parser_for(start: &str, options: &ReadOptions, decoder: &mut Decoder) -> Result<Parser> {
    let syntax = options.syntax.unwrap_or_else(|| sniff::syntax_of(start));
    decoder.is_forgiving = syntax != Syntax::Xml;
    Ok(match syntax {
        Syntax::Xml => Parser::Xml(Box::default()),
        Syntax::Html => Parser::Html(html::Parser::default()),
        Syntax::Json => Parser::Json(json::Parser::default()),
        Syntax::Text => Parser::Text,
    })
}
