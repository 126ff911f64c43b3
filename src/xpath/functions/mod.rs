//! The function library, with a file for each chapter of the specification.
//!
//! To add a function, add its signature and its body to one of the tables. By the time that a body
//! runs, its arguments have been converted to the types in the signature.

mod dates;
mod nodes;
mod numbers;
mod regexes;
mod sequences;
mod strings;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::call::{Body, Call, Parameter, Signature};

use super::{Callee, Item, Name, Namespaces, Result, Sequence, Site, parse_type, uris};

pub use strings::{Normalization, escape_uri};

/// Signatures and their bodies.
///
/// A signature reads `name(type, type = default) as type`, where the types need no `xs:`. A default
/// is an expression. A last parameter `collation` takes the codepoint collation and no other.
pub type Table<B = Body> = &'static [(&'static str, B)];

const TABLES: &[(&str, Table)] = &[
    (uris::FUNCTIONS, strings::FUNCTIONS),
    (uris::FUNCTIONS, sequences::FUNCTIONS),
    (uris::FUNCTIONS, numbers::FUNCTIONS),
    (uris::FUNCTIONS, nodes::FUNCTIONS),
    (uris::FUNCTIONS, regexes::FUNCTIONS),
    (uris::FUNCTIONS, dates::FUNCTIONS),
    (uris::MATH, numbers::MATH),
];

/// The other standard functions that Saxon has.
const OUT_OF_SCOPE: &str = "dateTime current-dateTime current-time implicit-timezone format-dateTime format-time \
    adjust-date-to-timezone adjust-dateTime-to-timezone adjust-time-to-timezone timezone-from-date \
    year-from-dateTime month-from-dateTime day-from-dateTime hours-from-dateTime minutes-from-dateTime \
    seconds-from-dateTime timezone-from-dateTime hours-from-time minutes-from-time seconds-from-time \
    timezone-from-time years-from-duration months-from-duration days-from-duration hours-from-duration \
    minutes-from-duration seconds-from-duration parse-ietf-date collection uri-collection idref \
    unparsed-entity-uri unparsed-entity-public-id analyze-string apply filter fold-left fold-right for-each \
    for-each-pair function-arity function-lookup function-name sort collation-key json-doc json-to-xml \
    parse-json xml-to-json parse-xml parse-xml-fragment serialize transform load-xquery-module \
    random-number-generator environment-variable available-environment-variables available-system-properties \
    default-language path innermost outermost snapshot copy-of accumulator-before accumulator-after \
    current-merge-group current-merge-key current-output-uri stream-available";

pub fn find(name: &Name) -> Option<(Rc<Signature>, Callee)> {
    find_among(TABLES, name)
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
    match name.uri().strip_prefix(uris::FUNCTIONS) {
        Some("") => OUT_OF_SCOPE.split(' ').any(|known| known == name.local()),
        Some(rest) => matches!(rest, "/map" | "/array"),
        None => name.uri().starts_with("java:"),
    }
}

thread_local!(static PARSED: RefCell<HashMap<&'static str, Rc<Signature>>> = RefCell::default());

impl Signature {
    fn of(text: &'static str) -> Rc<Self> {
        let parse = || Rc::new(Self::parse(text).expect("the tables hold valid signatures"));
        PARSED.with_borrow_mut(|parsed| parsed.entry(text).or_insert_with(parse).clone())
    }

    fn parse(text: &'static str) -> Option<Self> {
        let site =
            Site { namespaces: Namespaces::default(), default_uri: uris::SCHEMA.into(), ..Site::default() }
                .into();
        let (name, rest) = text.split_once('(')?;
        let (list, result) = rest.rsplit_once(") as ")?;
        let (list, takes_collation) =
            list.strip_suffix(", collation").map_or((list, false), |rest| (rest, true));
        let parameter = |text: &'static str| {
            let (wanted, default) =
                text.split_once(" = ").map_or((text, None), |(wanted, default)| (wanted, Some(default)));
            Some(Parameter { wanted: parse_type(wanted, &site).ok()?, default })
        };
        let parameters = list.split_terminator(", ").map(parameter).collect::<Option<_>>()?;
        Some(Self { name, parameters, result: parse_type(result, &site).ok()?, takes_collation })
    }

    pub fn takes(&self, arity: usize) -> bool {
        let required = self.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        (required..=self.parameters.len() + usize::from(self.takes_collation)).contains(&arity)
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
    for (text, _) in TABLES.iter().flat_map(|(_, table)| *table) {
        assert!(
            Signature::parse(text)
                .is_some_and(|signature| signature.parameters.len() <= super::call::MOST_ARGUMENTS),
            "{text}"
        );
    }
}
