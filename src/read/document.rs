//! One document, from its bytes to the search, a chunk at a time.

use std::io::Read;

use super::fault::{Fault, Result};
use super::limits;
use super::options::{ReadOptions, Syntax};
use super::search::{Search, Walk};
use super::source::decode::{CHUNK, Decoder};
use super::source::encoding::Encoding;
use super::source::window::Window;
use super::syntax::dialect::Dialect;
use super::syntax::{Parser, syntax_of};
use super::tree::{Records, Stream};
use crate::model::{Diagnostic, Hint, Problem};

/// So much text is enough to tell the syntax.
const SHORTEST_START: usize = 1 << 10;

#[derive(Default)]
pub struct Document {
    decoder: Decoder,
    window: Window,
    /// Known once there is more than white space.
    pub syntax: Option<Syntax>,
    /// For the parser, until there is one.
    dialect: Dialect,
    parser: Option<Parser>,
    records: Records,
    /// Where the first token that is not yet whole starts.
    pub offset: u64,
    may_be_html: bool,
}

impl Document {
    pub fn new(dialect: Dialect, encoding: Option<Encoding>) -> Self {
        Self { dialect, decoder: Decoder::new(encoding), ..Self::default() }
    }

    /// Reads one more chunk, and returns whether that was the last.
    pub fn step(
        &mut self,
        input: &mut dyn Read,
        options: &ReadOptions,
        search: &mut Search,
    ) -> std::result::Result<bool, Diagnostic> {
        self.advance(input, options, search).map(|()| self.window.is_final).map_err(|mut fault| {
            if fault.problem == Problem::NotWellFormed && self.may_be_html {
                fault.message.hint = Some(Hint::ReadAsHtml);
            }
            self.window.diagnose(*fault).in_member(search.member.as_ref())
        })
    }

    fn advance(&mut self, input: &mut dyn Read, options: &ReadOptions, search: &mut Search) -> Result<()> {
        let unparsed = (self.window.end() - self.offset) as usize;
        if unparsed > limits::TOKEN {
            return Err(Fault::too_long(self.offset, "this tag, comment, text or line"));
        }
        // Doubling keeps the time linear when one token spans many chunks.
        let wanted = unparsed.min(limits::TOKEN + 1 - unparsed).max(CHUNK);
        self.decoder.fill(input, &mut self.window, wanted)?;
        if self.syntax.is_none() && !self.start(options, search) {
            return Ok(());
        }
        while options.mapping.is_some() && self.parser.is_some() && !self.window.is_final {
            self.decoder.fill(input, &mut self.window, CHUNK)?;
        }
        let Self { window, records, offset, .. } = self;
        let mut stream = Stream { records, visitor: Walk { search, window, options } };
        *offset = match (&mut self.parser, &options.mapping) {
            (Some(parser), None) => parser.advance(window, &mut stream)?,
            (Some(parser), Some(mapping)) if mapping.has_only_labels() => {
                Walk::read_relabelled(&mut stream, mapping, parser).map(|()| window.end())?
            }
            (Some(parser), Some(mapping)) => {
                stream.visitor.read_mapped(mapping, parser).map(|()| window.end())?
            }
            (None, None) => {
                *offset + stream.visitor.lines(window.after(*offset), *offset, window.is_final) as u64
            }
            (None, Some(_)) => {
                return Err(Fault::no_puzzle("this is plain text, and a mapping needs XML, HTML or JSON"));
            }
        };
        for warning in self.parser.iter_mut().flat_map(Parser::take_warnings) {
            let warning = window.diagnose(warning).in_member(stream.visitor.search.member.as_ref());
            stream.visitor.search.queue.warn(warning);
        }
        if window.is_final {
            stream.visitor.close(None);
        } else {
            let still_needed = [records.oldest_offset(), search.oldest_offset()];
            window.release_before(still_needed.into_iter().flatten().fold(*offset, u64::min));
        }
        Ok(())
    }

    /// Chooses the parser, unless there is only white space so far.
    fn start(&mut self, options: &ReadOptions, search: &mut Search) -> bool {
        let start = self.window.after(0);
        if !self.window.is_final && start.trim_start().len() < SHORTEST_START && !self.decoder.is_stopped {
            return false;
        }
        // A flat list of numbers is otherwise read as text, to which no mapping applies.
        let as_list =
            (options.mapping.is_some() && start.trim_start().starts_with('[')).then_some(Syntax::Json);
        let syntax = *self.syntax.insert(options.syntax.or(as_list).unwrap_or_else(|| syntax_of(start)));
        self.may_be_html = options.syntax.is_none() && syntax == Syntax::Xml && start.contains("<html");
        self.parser = Parser::new(syntax, std::mem::take(&mut self.dialect).for_start(start));
        search.start(syntax);
        true
    }
}
