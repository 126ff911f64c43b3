//! XML catalogs, which give local files in place of URLs.

use crate::uri;
use crate::xpath::{Axis, Node, NodeTest};

const NAMESPACE: &str = "urn:oasis:names:tc:entity:xmlns:xml:catalog";

/// The attributes that hold the whole of what an entry is for, its start and its end.
pub type Keys = [&'static [&'static str]; 3];
pub const FOR_URIS: Keys =
    [&["name", "systemId"], &["uriStartString", "systemIdStartString"], &["uriSuffix", "systemIdSuffix"]];
pub const FOR_PUBLIC_IDS: Keys = [&["publicId"], &["publicIdStartString"], &[]];

/// What a catalog says of a URI or an identifier.
pub enum Answer {
    Found(String),
    /// The catalogs to ask next, in order.
    Ask(Vec<String>),
}

/// An exact entry comes first, then the longest start, the longest end, and the catalogs that it delegates to.
pub fn look_up(catalog: &Node, wanted: &str, [wholes, starts, ends]: Keys) -> Answer {
    let entries: Vec<Node> =
        catalog.axis(Axis::Descendant, &NodeTest::ANY).filter(|entry| entry.uri() == NAMESPACE).collect();
    // A site's two schemes count as one.
    let plain = |text: &str| text.replacen("https:", "http:", 1);
    let (wanted, attribute) =
        (plain(wanted), |entry: &Node, name: &str| Some(entry.attribute("", name)?.value().into_owned()));
    let matches = |keys: &[&str], target: &str, fits: &dyn Fn(&str) -> bool| {
        let found = |entry: &Node| {
            let key = plain(&keys.iter().find_map(|key| attribute(entry, key))?);
            fits(&key).then_some((key.len(), uri::resolve(&attribute(entry, target)?, &entry.base_uri())))
        };
        let mut all: Vec<(usize, String)> = entries.iter().filter_map(found).collect();
        all.sort_by_key(|&(length, _)| std::cmp::Reverse(length));
        all.into_iter()
    };
    let is_start = |key: &str| wanted.starts_with(key);
    let found = (matches(wholes, "uri", &|key| key == wanted).map(|(_, uri)| uri))
        .chain(matches(starts, "rewritePrefix", &is_start).map(|(length, prefix)| prefix + &wanted[length..]))
        .chain(matches(ends, "uri", &|key| wanted.ends_with(key)).map(|(_, uri)| uri))
        .next();
    let next = entries.iter().filter(|entry| entry.local_name() == "nextCatalog");
    let next = next.filter_map(|entry| Some(uri::resolve(&attribute(entry, "catalog")?, &entry.base_uri())));
    found.map_or_else(
        || Answer::Ask(matches(starts, "catalog", &is_start).map(|(_, uri)| uri).chain(next).collect()),
        Answer::Found,
    )
}
