//! The functions that XSLT adds to XPath, and those that read files. Each gets the run that calls it.

mod availability;
mod format_date;
mod format_number;
mod ids;
mod keys;

use std::rc::Rc;

pub use format_number::DecimalFormat;
pub use ids::Ids;
pub use keys::{Index, Key};

use super::Run;
use super::numbering::{self, Style};
use super::sink::Sink;
use crate::xpath::functions::{Table, all, find_among, find_in, one};
use crate::xpath::{
    AtomicType, Call, Callee, Date, Error, Item, Name, Node, Result, Sequence, Signature, Text, fail,
    in_document_order, trim, uris,
};

type Body = fn(&mut Run<'_>, &Call<'_>) -> Result<Sequence>;

pub const FUNCTIONS: Table<Body> = &[
    ("key(string, anyAtomicType*, node() = root(.)) as node()*", keys::key),
    ("current-group() as item()*", |run, _| match &run.current.group {
        Some((members, _)) => Ok(members.clone()),
        None => fail!("XTDE1061", "there is no current group"),
    }),
    ("current-grouping-key() as anyAtomicType?", |run, _| match &run.current.group {
        Some((_, Some(key))) => one(key.clone()),
        _ => fail!("XTDE1071", "there is no current grouping key"),
    }),
    ("regex-group(integer) as string", |run, call| {
        one(run.current.captures.get(call.integer(0) as usize).cloned().unwrap_or_default())
    }),
    ("generate-id(node()? = .) as string", ids::generate_id),
    ("format-number(numeric?, string, string? = ()) as string", format_number::format_number),
    ("format-date(date?, string, string? = (), string? = (), string? = ()) as string?", |_, call| {
        format_date::format_date(call)
    }),
    ("format-integer(integer?, string, string? = ()) as string", |_, call| format_integer(call)),
    ("current-date() as date", |run, _| one(Item::Date(run.invocation.today.unwrap_or_else(today)))),
    ("doc(string?) as document-node()?", |run, call| {
        call.item(0).map(|_| run.document(&uri_in(call))).into_iter().collect()
    }),
    ("doc-available(string?) as boolean", |run, call| {
        one(call.item(0).is_some() && is_available(run.document(&uri_in(call)))?)
    }),
    ("document(item()*, node()? = ()) as node()*", document),
    // As in Saxon, only a document that `doc` would return has one, and the source is not among those.
    ("document-uri(node()? = .) as anyURI?", |run, call| {
        let read = run.documents.iter().find(|&(_, known)| Some(known) == call.node(0));
        all(read.map(|(uri, _)| Item::AnyUri(uri.as_str().into())))
    }),
    ("unparsed-text(string?, string? = ()) as string?", |run, call| all(text(run, call)?)),
    ("unparsed-text-lines(string?, string? = ()) as string*", |run, call| {
        all(text(run, call)?.unwrap_or_default().replace("\r\n", "\n").split_terminator(['\r', '\n']))
    }),
    ("unparsed-text-available(string?, string? = ()) as boolean", |run, call| {
        one(call.item(0).is_some() && is_available(text(run, call))?)
    }),
    ("trace(item()*, string = '*') as item()*", trace),
    ("system-property(string) as string", |_, call| availability::system_property(call)),
    ("element-available(string) as boolean", |_, call| availability::element(call)),
    ("function-available(string, integer? = ()) as boolean", availability::function),
    ("type-available(string) as boolean", |_, call| availability::schema_type(call)),
];

const EXSLT: &[(&str, Table)] = &[(
    "http://exslt.org/common",
    &[("node-set(item()*) as item()*", |call| match &call.arguments[0][..] {
        [atomic] if atomic.as_node().is_none() && call.site.is_compatible => {
            Sink::document_of(&call.site.base_uri, false, |out| out.copy(atomic, true)).map(Sequence::from)
        }
        _ => Ok(call.arguments[0].clone()),
    })],
)];

pub fn find(name: &Name) -> Option<(Rc<Signature>, Callee)> {
    let hosted = find_in(FUNCTIONS, name.local()).filter(|_| name.uri() == uris::FUNCTIONS);
    hosted.map(|(index, signature)| (signature, Callee::Hosted(index))).or_else(|| find_among(EXSLT, name))
}

/// Whether a function's value depends on the instructions around its call.
pub fn reads_state(name: &Name) -> bool {
    matches!(name.local(), "current-group" | "current-grouping-key" | "regex-group")
}

fn today() -> Date {
    let now = jiff::ZonedDateTime::now();
    Date { day: now.date(), zone: Some((now.offset().seconds() / 60) as i16) }
}

/// The URI that the first argument stands for.
fn uri_in(call: &Call<'_>) -> String {
    crate::uri::resolve(trim(call.text(0)), &call.site.base_uri)
}

/// What is refused, such as a URL, is an error even here: Saxon might have found it.
fn is_available<T>(attempt: Result<T>) -> Result<bool> {
    attempt.map(|_| true).or_else(|error| if error.code().is_some() { Ok(false) } else { Err(error) })
}

impl Run<'_> {
    fn document(&mut self, uri: &str) -> Result<Node> {
        if uri.contains('#') {
            return Err(Error::unsupported("a URI with a fragment"));
        }
        // One file has many spellings.
        let uri = crate::uri::to_file(uri).map_or_else(|| uri.to_owned(), |path| crate::uri::of_file(&path));
        if let Some(known) = self.documents.get(&uri) {
            return Ok(known.clone());
        }
        let document = self.host.document(&uri, &|element| self.stylesheet.strips(element))?;
        Ok(self.documents.entry(uri).or_insert(document).clone())
    }
}

/// A URI in a node is relative to that node, unless another is given.
fn document(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let read = |reference: &Item| {
        let base =
            call.node(1).or(reference.as_node()).map_or_else(|| call.site.base_uri.clone(), Node::base_uri);
        run.document(&crate::uri::resolve(trim(&reference.to_text()), &base))
    };
    call.arguments[0].iter().map(read).collect::<Result<_>>().map(in_document_order)
}

fn text(run: &mut Run<'_>, call: &Call<'_>) -> Result<Option<String>> {
    call.item(0).map(|_| run.host.text(&uri_in(call), call.item(1).map(|_| call.text(1)))).transpose()
}

fn format_integer(call: &Call<'_>) -> Result<Sequence> {
    numbering::check_language(call.text(2))?;
    let (token, modifier) = call.text(1).rsplit_once(';').unwrap_or((call.text(1), ""));
    if !token.chars().all(char::is_alphanumeric)
        || token.is_empty()
        || matches!(call.item(0), Some(Item::BigInteger(_)))
    {
        return Err(Error::unsupported(format_args!(
            "format-integer() with the picture \"{token}\", or beyond 64 bits,"
        )));
    }
    let (number, style) = (call.integer(0), Style { is_ordinal: modifier.starts_with('o'), grouping: None });
    let text =
        call.item(0).map(|_| numbering::spell(number.unsigned_abs() as usize, token, style)).transpose()?;
    one(Text::from(if number < 0 { "-" } else { "" }) + text.unwrap_or_default().as_str())
}

fn trace(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let (items, label) = (&call.arguments[0], call.text(1));
    if items.is_empty() {
        run.message(&format!("{label}: empty sequence"));
    }
    for (number, item) in (1..).zip(items.iter()) {
        let shown = if item.as_node().is_some() {
            item.describe()
        } else {
            format!("{}: {}", AtomicType::of(item), item.to_text())
        };
        run.message(&format!("{label} [{number}]: {shown}"));
    }
    Ok(items.clone())
}

#[test]
fn every_signature_parses() {
    for (signature, _) in FUNCTIONS {
        assert!(find(&Name::new("", uris::FUNCTIONS, &signature[..signature.find('(').unwrap()])).is_some());
    }
}
