//! The functions that XSLT adds to XPath, and those that read files. Each gets the run that calls it.

mod accumulators;
mod availability;
mod documents;
mod format_number;
mod ids;
mod keys;
mod transform;

use std::rc::Rc;

pub use accumulators::{Accumulations, Accumulator, AccumulatorRule};
pub use format_number::DecimalFormat;
pub use ids::Ids;
pub use keys::{Index, Key, KeyDefinition, Matching};

use super::sink::Sink;
use super::{Group, Run};
use crate::xpath::functions::{Table, all, find_among, find_in, json, one};
use crate::xpath::{
    Call, Callee, Item, Name, Node, Result, Sequence, Signature, concatenated, fail, in_document_order, trim,
    uris,
};

type Body = fn(&mut Run<'_>, &Call<'_>) -> Result<Sequence>;

pub const FUNCTIONS: Table<Body> = &[
    ("key(string, anyAtomicType*, node() = root(.)) as node()*", keys::key),
    ("current-group() as item()*", |run, _| match &run.current.group {
        Some(group) => Ok(group.members.clone()),
        None => fail!("XTDE1061", "there is no current group"),
    }),
    ("current-grouping-key() as anyAtomicType*", |run, _| match &run.current.group {
        Some(Group { key: Some(key), .. }) => Ok(key.clone()),
        _ => fail!("XTDE1071", "there is no current grouping key"),
    }),
    ("regex-group(integer) as string", |run, call| {
        one(run.current.captures.get(call.integer(0) as usize).cloned().unwrap_or_default())
    }),
    ("generate-id(node()? = .) as string", ids::generate_id),
    ("format-number(numeric?, string, string? = ()) as string", format_number::format_number),
    ("current-merge-group(string = ()) as item()*", current_merge_group),
    ("current-merge-key() as anyAtomicType*", |run, _| match &run.current.merge {
        Some(group) => Ok(group.key.clone()),
        None => fail!("XTDE3510", "there is no current merge key"),
    }),
    ("current-output-uri() as anyURI?", |run, _| {
        let uri = run.current.output_uri.clone().unwrap_or_else(|| run.invocation.output_uri.as_str().into());
        all((!run.current.is_temporary).then_some(Item::AnyUri(uri)))
    }),
    ("accumulator-before(string) as item()*", |run, call| accumulators::value(run, call, false)),
    ("accumulator-after(string) as item()*", |run, call| accumulators::value(run, call, true)),
    ("function-lookup(QName, integer) as function(*)?", |run, call| {
        let Some(Item::QName(name)) = call.item(0) else { return Ok(Sequence::Empty) };
        let reference = format!("{}#{}", name.expanded(), call.integer(1));
        run.evaluate_text(&reference, &call.site.clone().into(), Vec::new(), call.focus, |_| {
            Ok(Sequence::Empty)
        })
    }),
    ("transform(map(*)) as map(*)", transform::transform),
    ("parse-xml(string?) as document-node()?", documents::parse_xml),
    ("parse-xml-fragment(string?) as document-node()?", documents::parse_fragment),
    ("serialize(item()*, item()? = ()) as string", documents::serialize),
    ("copy-of(item()* = .) as item()*", |run, call| run.copies(&call.arguments[0], true)),
    ("snapshot(item()* = .) as item()*", documents::snapshots),
    ("unparsed-entity-uri(string, node() = ()) as anyURI", |_, call| {
        one(Item::AnyUri(documents::unparsed_entity(call, "XTDE1370")?.uri))
    }),
    ("unparsed-entity-public-id(string, node() = ()) as string", |_, call| {
        one(documents::unparsed_entity(call, "XTDE1380")?.public_id)
    }),
    ("uri-collection(string? = ()) as anyURI*", documents::uri_collection),
    ("collection(string? = ()) as item()*", |run, call| {
        documents::uris_in_collection(run, call)?.iter().map(|uri| run.document(uri)).collect()
    }),
    ("json-doc(string?, map(*) = ()) as item()?", |run, call| match call.item(0) {
        Some(_) => json::parse_json(&run.host.text(&uri_in(call), None)?, run, call),
        None => Ok(Sequence::Empty),
    }),
    ("environment-variable(string) as string?", |run, call| {
        all(environment_variables(run).find(|(name, _)| name == call.text(0)).map(|(_, value)| value))
    }),
    ("available-environment-variables() as string*", |run, _| {
        all(environment_variables(run).map(|(name, _)| name))
    }),
    ("available-system-properties() as QName*", |_, _| {
        all(availability::PROPERTIES
            .iter()
            .map(|(name, _)| Item::QName(Name::new("xsl", super::NAMESPACE, name))))
    }),
    ("stream-available(string?) as boolean", |run, call| {
        let starts_well =
            |text: String| text.trim_start_matches('\u{feff}').trim_ascii_start().starts_with('<');
        one(call.item(0).is_some() && run.host.text(&uri_in(call), Some("ISO-8859-1")).is_ok_and(starts_well))
    }),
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
    ("unparsed-text(string?, string = ()) as string?", |run, call| all(text(run, call)?)),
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
    name.local().starts_with("current-") || name.local() == "regex-group"
}

fn current_merge_group(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let Some(group) = &run.current.merge else { fail!("XTDE3480", "there is no current merge group") };
    let chosen = || group.sources.iter().filter(|(name, _)| call.item(0).is_none() || name == call.text(0));
    if chosen().next().is_none() {
        fail!("XTDE3490", "there is no merge source named {}", call.text(0));
    }
    concatenated(chosen().map(|(_, items)| Ok(items.clone())))
}

fn environment_variables(run: &Run<'_>) -> impl Iterator<Item = (String, String)> {
    let shown = (!run.host.is_confined()).then(std::env::vars_os).into_iter().flatten();
    shown.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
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
    /// After a `#`, the ID of an element in it.
    pub(super) fn document(&mut self, uri: &str) -> Result<Node> {
        if let Some((file, id)) = uri.split_once('#') {
            let Some(element) = self.document(file)?.element_with_id(id) else {
                fail!("XTDE1160", "no element of {file} has the ID {id}")
            };
            return Ok(element);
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

fn trace(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let (items, label) = (&call.arguments[0], call.text(1));
    if items.is_empty() {
        run.message(&format!("{label}: empty sequence"));
    }
    for (number, item) in (1..).zip(items.iter()) {
        let shown = if !item.is_atomic() {
            item.describe()
        } else {
            format!("{}: {}", item.atomic_type(), item.to_text())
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
