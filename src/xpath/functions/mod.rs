//! The function library, with a file for each chapter of the specification.
//!
//! To add a function, add its signature and its body to one of the tables. By the time that a body
//! runs, its arguments have been converted to the types in the signature.

mod arrays;
mod dates;
mod format_date;
mod higher;
mod ietf_date;
pub mod json;
mod json_xml;
mod maps;
mod nodes;
mod numbers;
mod options;
mod regexes;
mod sequences;
mod strings;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::call::{Body, Call, HigherBody, Parameter, Signature};

use super::{Callee, Item, Name, Result, Sequence, parse_built_in_type, uris};

pub use options::Options;
pub use sequences::raised;
pub use strings::{Normalization, escape_uri};

/// Signatures and their bodies.
///
/// A signature reads `name(type, type = default) as type`, where the types need no `xs:`. A default
/// is an expression. `collation` is short for `string = ()`. Inside a type, no space follows a comma.
pub type Table<B = Body> = &'static [(&'static str, B)];

const TABLES: &[(&str, Table)] = &[
    (uris::FUNCTIONS, strings::FUNCTIONS),
    (uris::FUNCTIONS, sequences::FUNCTIONS),
    (uris::FUNCTIONS, numbers::FUNCTIONS),
    (uris::FUNCTIONS, nodes::FUNCTIONS),
    (uris::FUNCTIONS, regexes::FUNCTIONS),
    (uris::FUNCTIONS, dates::FUNCTIONS),
    (uris::FUNCTIONS, format_date::FUNCTIONS),
    (uris::FUNCTIONS, ietf_date::FUNCTIONS),
    (uris::MATH, numbers::MATH),
    (uris::MAP, maps::FUNCTIONS),
    (uris::ARRAY, arrays::FUNCTIONS),
];

/// The functions that call others.
const HIGHER_TABLES: &[(&str, Table<HigherBody>)] = &[
    (uris::FUNCTIONS, higher::FUNCTIONS),
    (uris::FUNCTIONS, json::FUNCTIONS),
    (uris::FUNCTIONS, json_xml::FUNCTIONS),
    (uris::MAP, maps::HIGHER),
    (uris::ARRAY, arrays::HIGHER),
];

pub fn find(name: &Name) -> Option<(Rc<Signature>, Callee)> {
    find_among(TABLES, name).or_else(|| {
        HIGHER_TABLES.iter().filter(|&&(uri, _)| uri == name.uri()).find_map(|(_, table)| {
            find_in(table, name.local()).map(|(index, signature)| (signature, Callee::Higher(table[index].1)))
        })
    })
}

/// Looks in tables that each have a namespace.
pub fn find_among(tables: &[(&str, Table)], name: &Name) -> Option<(Rc<Signature>, Callee)> {
    tables.iter().filter(|&&(uri, _)| uri == name.uri()).find_map(|(_, table)| {
        let (index, signature) = find_in(table, name.local())?;
        Some((signature, Callee::Pure(table[index].1)))
    })
}

pub fn find_in<B>(table: Table<B>, local: &str) -> Option<(usize, Rc<Signature>)> {
    let index = table
        .iter()
        .position(|(text, _)| text.strip_prefix(local).is_some_and(|rest| rest.starts_with('(')))?;
    Some((index, Signature::of(table[index].0)))
}

pub fn is_out_of_scope(name: &Name) -> bool {
    name.is(uris::FUNCTIONS, "load-xquery-module") || name.uri().starts_with("java:")
}

thread_local!(static PARSED: RefCell<HashMap<&'static str, Rc<Signature>>> = RefCell::default());

impl Signature {
    fn of(text: &'static str) -> Rc<Self> {
        let parse = || Rc::new(Self::parse(text).expect("the tables hold valid signatures"));
        PARSED.with_borrow_mut(|parsed| parsed.entry(text).or_insert_with(parse).clone())
    }

    fn parse(text: &'static str) -> Option<Self> {
        let (name, rest) = text.split_once('(')?;
        let (list, result) = rest.rsplit_once(") as ")?;
        let parameter = |text: &'static str| {
            let text = if text == "collation" { "string = ()" } else { text };
            let (wanted, default) =
                text.split_once(" = ").map_or((text, None), |(wanted, default)| (wanted, Some(default)));
            Some(Parameter { wanted: parse_built_in_type(wanted).ok()?, default })
        };
        let parameters = list.split_terminator(", ").map(parameter).collect::<Option<_>>()?;
        Some(Self { name, parameters, result: parse_built_in_type(result).ok()? })
    }

    pub fn takes(&self, arity: usize) -> bool {
        let required = self.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        (required..=self.parameters.len()).contains(&arity)
    }
}

/// The result of a function that gives one item.
#[inline]
pub fn one(item: impl Into<Item>) -> Result<Sequence> {
    Ok(Sequence::One(item.into()))
}

/// The result of a function that gives any number of items. An `Option` will do.
#[inline]
pub fn all<T: Into<Item>>(items: impl IntoIterator<Item = T>) -> Result<Sequence> {
    Ok(items.into_iter().collect())
}

#[test]
fn every_signature_parses() {
    let higher = HIGHER_TABLES.iter().flat_map(|(_, table)| *table).map(|(text, _)| text);
    for text in TABLES.iter().flat_map(|(_, table)| *table).map(|(text, _)| text).chain(higher) {
        assert!(
            Signature::parse(text)
                .is_some_and(|signature| signature.parameters.len() <= super::call::MOST_ARGUMENTS),
            "{text}"
        );
    }
}
