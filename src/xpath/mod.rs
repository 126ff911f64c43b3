//! XPath 3.1 without schemas, with the 1.0 compatibility mode.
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
mod closure;
mod error;
mod evaluate;
mod expr;
mod focus;
pub mod functions;
pub mod limits;
mod memo;
mod name;
pub mod numbering;
mod parse;
mod path;
mod regex;
mod stack;
mod tree;
mod value;

pub use call::{Call, Signature, Site};
pub(crate) use error::fail;
pub use error::{Error, Result};
pub use expr::{Binary, Callee, Expr, Expression, Predicate, SetOperator, Step, Uses};
pub use focus::Focus;
pub use memo::Memo;
pub use name::{Name, Namespaces, is_ncname, split_qname, uris};
pub use parse::{
    Scope, canonical, end_of_enclosed, no_such_function, parse, parse_built_in_type, parse_enclosed,
    parse_type,
};
pub use path::along;
pub use regex::Regex;
pub use stack::Stack;
pub use tree::{Axis, Builder, Inheritance, Kind, NameTest, Node, NodeTest, Rank};
pub use value::{
    Array, AtomicType, Collation, Collector, Decimal, Duration, Function, FunctionType, Item, ItemType, Key,
    Map, Moment, Rounding, Sequence, SequenceType, concatenated, deep_equal, in_document_order, sort_order,
};

/// A string that is cheap to copy. A short one needs no allocation.
pub type Text = ecow::EcoString;

/// What an expression needs from whoever runs it, such as XSLT.
pub trait Environment {
    fn stack(&mut self) -> &mut Stack;

    fn memo(&mut self) -> Option<&mut Memo> {
        None
    }

    /// [`Expr::evaluate`], for those who do not know this type.
    fn evaluate(&mut self, expr: &Expr, focus: Focus<'_>) -> Result<Sequence>;

    fn global(&mut self, variable: usize) -> Result<Sequence>;

    /// The arguments are on the stack. A tail call may be left to whoever called the current function.
    fn call_user(&mut self, function: usize, is_tail: bool) -> Result<Sequence>;

    fn call_hosted(&mut self, function: usize, call: &Call<'_>) -> Result<Sequence>;
}

/// White space as XML defines it.
pub const fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '\r' | '\n')
}

pub const fn is_xml_char(symbol: char) -> bool {
    matches!(symbol, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The parts of a text between its white space.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}

/// The words of a text, with one space between them.
pub fn normalize_space(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ")
}
