//! XML catalogs, which give local files in place of URLs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use super::disk::read_uri;
use crate::read::{Loading, Markup};
use crate::uri;
use crate::xpath::{Axis, Error, Node, NodeTest, Result};

const NAMESPACE: &str = "urn:oasis:names:tc:entity:xmlns:xml:catalog";

/// The attributes in which an entry says what it is for: the whole of an identifier, its start or its end.
#[derive(Clone, Copy)]
pub struct Keys {
    whole: &'static [&'static str],
    start: &'static [&'static str],
    end: &'static [&'static str],
}

pub const FOR_URIS: Keys = Keys {
    whole: &["name", "systemId"],
    start: &["uriStartString", "systemIdStartString"],
    end: &["uriSuffix", "systemIdSuffix"],
};
pub const FOR_PUBLIC_IDS: Keys = Keys { whole: &["publicId"], start: &["publicIdStartString"], end: &[] };

/// The catalogs that have been read, by URI.
#[derive(Default)]
pub struct Catalogs(HashMap<String, Node>);

impl Catalogs {
    /// Asks the catalogs at some paths, and those that they lead to, for a URI or a public identifier.
    pub fn look_up(
        &mut self,
        paths: &[PathBuf],
        wanted: &str,
        keys: Keys,
        files_read: &mut Vec<PathBuf>,
    ) -> Result<Option<String>> {
        let mut waiting: Vec<String> = paths.iter().rev().map(|path| uri::of_file(path)).collect();
        let mut asked = Vec::new();
        while let Some(catalog) = waiting.pop() {
            match ask(self.tree(&catalog, files_read)?, wanted, keys) {
                Answer::Found(local) => return Ok(Some(local)),
                Answer::Ask(next) if !asked.contains(&catalog) => waiting.extend(next.into_iter().rev()),
                Answer::Ask(_) => {}
            }
            asked.push(catalog);
        }
        Ok(None)
    }

    fn tree(&mut self, uri: &str, files_read: &mut Vec<PathBuf>) -> Result<&Node> {
        if !self.0.contains_key(uri) {
            let (path, bytes) = read_uri(uri, "FODC0002", files_read)?;
            // A catalog's own DTD is at a URL, and says nothing that counts.
            let tree =
                Markup::decode(&bytes).and_then(|markup| markup.tree(Loading { uri, ..Loading::default() }));
            self.0.insert(uri.to_owned(), tree.map_err(|error| Error::plain(error.or_in_file(&path)))?);
        }
        Ok(&self.0[uri])
    }
}

/// What one catalog says.
enum Answer {
    Found(String),
    /// The catalogs to ask next, in order.
    Ask(Vec<String>),
}

/// A site's two schemes count as one.
fn as_http(uri: &str) -> String {
    uri.replacen("https:", "http:", 1)
}

fn uri_in(entry: &Node, attribute: &str) -> Option<String> {
    Some(uri::resolve(&entry.attribute("", attribute)?.value(), &entry.base_uri()))
}

/// An exact entry comes first, then the longest start, the longest end, and the catalogs that it delegates to.
fn ask(catalog: &Node, wanted: &str, keys: Keys) -> Answer {
    let entries: Vec<Node> =
        catalog.axis(Axis::Descendant, &NodeTest::ANY).filter(|entry| entry.uri() == NAMESPACE).collect();
    let wanted = as_http(wanted);
    // For each entry whose key fits, the key's length and the URI in the attribute `target`. The longest is first.
    let matches = |keys: &[&str], target: &str, fits: &dyn Fn(&str) -> bool| {
        let found = |entry: &Node| {
            let key = as_http(&keys.iter().find_map(|key| entry.attribute("", key))?.value());
            fits(&key).then_some((key.len(), uri_in(entry, target)?))
        };
        let mut all: Vec<(usize, String)> = entries.iter().filter_map(found).collect();
        all.sort_by_key(|&(length, _)| Reverse(length));
        all.into_iter()
    };
    let is_start = |key: &str| wanted.starts_with(key);
    if let Some((_, uri)) = matches(keys.whole, "uri", &|key| key == wanted).next() {
        return Answer::Found(uri);
    } else if let Some((length, prefix)) = matches(keys.start, "rewritePrefix", &is_start).next() {
        return Answer::Found(prefix + &wanted[length..]);
    } else if let Some((_, uri)) = matches(keys.end, "uri", &|key| wanted.ends_with(key)).next() {
        return Answer::Found(uri);
    }
    let delegates = matches(keys.start, "catalog", &is_start).map(|(_, uri)| uri);
    let next = entries.iter().filter(|entry| entry.local_name() == "nextCatalog");
    Answer::Ask(delegates.chain(next.filter_map(|entry| uri_in(entry, "catalog"))).collect())
}
