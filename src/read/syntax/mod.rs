//! From text to events. Nothing here knows Sudoku.

pub mod csv;
pub mod dialect;
pub mod dom;
mod html;
pub mod json;
pub mod markup;
mod office;
pub mod package;
pub mod sink;
mod sniff;
mod xinclude;
mod xml;

use crate::read::fault::{Fault, Result};
use crate::read::options::Syntax;
use crate::read::source::window::Window;
use dialect::{Dialect, Retold};
pub use html::named_entity;
use sink::Sink;
pub use sniff::syntax_of;

/// A parser for a syntax that has elements, or something like them.
pub enum Parser {
    Xml(Box<xml::Parser>, Dialect),
    Html(html::Parser),
    Json(json::Parser),
}

impl Parser {
    /// `None` for plain text.
    pub fn new(syntax: Syntax, dialect: Dialect) -> Option<Self> {
        match syntax {
            Syntax::Xml => Some(Self::Xml(Box::default(), dialect)),
            Syntax::Html => Some(Self::Html(html::Parser::default())),
            Syntax::Json => Some(Self::Json(json::Parser::default())),
            Syntax::Text => None,
        }
    }

    /// Parses what is whole in the window, and returns where the rest starts.
    pub fn advance(&mut self, window: &Window, sink: &mut impl Sink) -> Result<u64> {
        match self {
            Self::Xml(xml, dialect) => {
                if !dialect.is_needed_for(window.after(xml.offset())) {
                    return xml.advance(window, sink).map(|()| xml.offset());
                }
                let mut retold = Retold { dialect, sink, fault: None };
                let result = xml.advance(window, &mut retold);
                retold.fault.map_or(result, Err).map(|()| xml.offset())
            }
            Self::Html(html) => html.advance(window, sink),
            Self::Json(json) => json.advance(window, sink),
        }
    }

    pub fn take_warnings(&mut self) -> Vec<Fault> {
        match self {
            Self::Xml(_, Dialect::Plain(plain)) => std::mem::take(&mut plain.includes.warnings),
            Self::Xml(_, Dialect::Excel(excel)) => excel.warning.take().into_iter().collect(),
            _ => Vec::new(),
        }
    }
}

/// Parses a text that is all there is. Returns whether it is well-formed.
pub fn parse_whole(text: String, syntax: Syntax, sink: &mut impl Sink) -> bool {
    let window = Window::whole(text);
    Parser::new(syntax, Dialect::default()).is_some_and(|mut parser| parser.advance(&window, sink).is_ok())
}
