//! XPath 2.0 without schemas, with the 1.0 compatibility mode and the everyday parts of 3.0.
//!
//! ```text
//! text -> parse -> Expr -> evaluate -> Sequence of Items: atomic values, and Nodes of a tree
//!           |                 |
//!         Scope          Environment     both come from the caller, such as XSLT
//! ```
//!
//! Parsing resolves every name: a variable becomes a slot, and a function a pointer. Nothing here
//! knows about Sudoku or opens a file. Values are shared through `Rc`, so they stay on one thread.

mod call;
mod environment;
mod error;
mod evaluate;
mod expr;
mod focus;
pub mod functions;
pub mod limits;
mod name;
mod parse;
mod path;
mod regex;
mod stack;
mod tree;
mod value;

pub use call::{Call, Signature, Site};
pub use environment::Environment;
pub(crate) use error::fail;
pub use error::{Error, Result};
pub use expr::{Binary, Callee, Expr, Expression, Predicate, SetOperator, Step, Uses};
pub use focus::Focus;
pub use name::{Name, Namespaces, is_ncname, split_qname, uris};
pub use parse::{Scope, canonical, no_such_function, parse, parse_enclosed, parse_type};
pub use regex::Regex;
pub use stack::Stack;
pub use tree::{Axis, Builder, Inheritance, Kind, NameTest, Node, NodeTest};
pub use value::{
    AtomicType, Collector, Date, Decimal, Item, ItemType, Key, Rounding, Sequence, SequenceType,
    in_document_order, sort_order,
};

/// A string that is cheap to copy. A short one needs no allocation.
pub type Text = ecow::EcoString;

/// White space as XML defines it.
pub const fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '\r' | '\n')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The parts of a text between its white space.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}
