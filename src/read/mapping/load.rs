//! From a parser's events to a tree that XPath can walk.

use std::collections::HashMap;

use super::path::namespace_for;
use crate::model::{Problem, Span, Text};
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::source::window::Window;
use crate::read::syntax::Parser;
use crate::read::syntax::sink::Sink;
use crate::xpath::{self, Bequest, Builder, Name, Namespaces, Node, split_qname};

pub struct Loaded {
    pub root: Node,
    /// If they were asked for: where each element ends, by its offset.
    pub ends: HashMap<u64, u64>,
}

/// The window must hold the whole document. `also` gets the same events.
pub fn load(parser: &mut Parser, window: &Window, wants_ends: bool, also: &mut impl Sink) -> Result<Loaded> {
    let mut loader = Loader {
        builder: Builder::new(Text::new()),
        open: Vec::new(),
        ends: wants_ends.then(HashMap::new),
        failure: None,
    };
    u32::try_from(window.end()).map_err(|_| too_large(&xpath::limits::out_of_memory()))?;
    loader.builder.start_document().map_err(|error| too_large(&error))?;
    parser.advance(window, &mut (&mut loader, also))?;
    loader.failure.map_or(Ok(()), Err)?;
    loader.builder.end();
    Ok(Loaded { root: loader.builder.finish(), ends: loader.ends.unwrap_or_default() })
}

fn too_large(error: &xpath::Error) -> Box<Fault> {
    Fault::general(Problem::Limit, format!("a mapping needs the whole document, and {}", error.cause()))
}

struct Loader {
    builder: Builder,
    /// The start tags of the open elements.
    open: Vec<Span>,
    ends: Option<HashMap<u64, u64>>,
    /// From an attribute, whose event cannot fail.
    failure: Option<Box<Fault>>,
}

fn name_for(written: &str) -> Name {
    match split_qname(written) {
        Some((prefix, local)) => Name::new(prefix, namespace_for(prefix), local),
        None => Name::plain(written),
    }
}

impl Sink for Loader {
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        if self.open.len() == limits::NESTING {
            return Err(Fault::too_deep(tag.start));
        }
        self.builder.offset = tag.start as u32;
        self.open.push(tag);
        self.builder
            .start_element(name_for(name), Namespaces::default(), Bequest::Nothing)
            .map_err(|error| too_large(&error))
    }

    fn attribute(&mut self, name: &str, value: &str, _: Span) {
        if name != "xmlns"
            && !name.starts_with("xmlns:")
            && let Err(error) = self.builder.attribute(&name_for(name), value, false)
        {
            self.failure = Some(too_large(&error));
        }
    }

    fn text(&mut self, text: &str, offset: u64) -> Result<()> {
        self.builder.offset = offset as u32;
        self.builder.text(text, false).map_err(|error| too_large(&error))
    }

    fn close(&mut self, tag: Span) {
        self.builder.end();
        if let (Some(start), Some(ends)) = (self.open.pop(), &mut self.ends) {
            ends.entry(start.start).or_insert(tag.end);
        }
    }
}
