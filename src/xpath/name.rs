//! Names, and the namespaces that give their prefixes a meaning.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Error, Result, Text, fail, normalize_space, trim};

pub mod uris {
    pub const XML: &str = "http://www.w3.org/XML/1998/namespace";
    pub const SCHEMA: &str = "http://www.w3.org/2001/XMLSchema";
    pub const FUNCTIONS: &str = "http://www.w3.org/2005/xpath-functions";
    pub const MATH: &str = "http://www.w3.org/2005/xpath-functions/math";
    pub const MAP: &str = "http://www.w3.org/2005/xpath-functions/map";
    pub const ARRAY: &str = "http://www.w3.org/2005/xpath-functions/array";
    pub const ERRORS: &str = "http://www.w3.org/2005/xqt-errors";
    pub const CODEPOINT_COLLATION: &str = "http://www.w3.org/2005/xpath-functions/collation/codepoint";
}

/// As `==`. Most prefixes and namespaces are empty, and with AVX-512 glibc's `memcmp` takes a hundred times as long on `""`.
#[inline]
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && (a.is_empty() || a == b)
}

/// A local name in a namespace. Two are equal whatever their prefixes, and comparing them is quick.
#[derive(Clone)]
pub struct Name(Rc<Parts>);

struct Parts {
    id: u32,
    uri: Text,
    lexical: Text,
    local_start: usize,
}

thread_local! {
    /// Each namespace and local name, with a spelling for each prefix that it has had.
    static POOL: RefCell<HashMap<(Text, Text), Vec<Name>>> = RefCell::default();
    static ONLY_XML: Namespaces = Namespaces(Rc::new([(Name::plain("xml"), uris::XML.into())]));
}

impl Name {
    pub fn new(prefix: &str, uri: &str, local: &str) -> Self {
        POOL.with_borrow_mut(|pool| {
            let (unused_id, uri) = (pool.len() as u32, Text::from(uri));
            let spellings = pool.entry((uri.clone(), local.into())).or_default();
            if let Some(known) = spellings.iter().find(|known| is_same(known.prefix(), prefix)) {
                return known.clone();
            }
            let lexical =
                if prefix.is_empty() { local.into() } else { ecow::eco_format!("{prefix}:{local}") };
            let id = spellings.first().map_or(unused_id, Self::id);
            let local_start = lexical.len() - local.len();
            let name = Self(Rc::new(Parts { id, uri, lexical, local_start }));
            spellings.push(name.clone());
            name
        })
    }

    /// A name in no namespace.
    pub fn plain(local: &str) -> Self {
        Self::new("", "", local)
    }

    /// A small number that equal names share.
    #[inline]
    pub fn id(&self) -> u32 {
        self.0.id
    }

    pub fn uri(&self) -> &str {
        &self.0.uri
    }

    pub fn prefix(&self) -> &str {
        &self.0.lexical[..self.0.local_start.saturating_sub(1)]
    }

    pub fn local(&self) -> &str {
        &self.0.lexical[self.0.local_start..]
    }

    /// As it is written: `prefix:local`.
    pub fn lexical(&self) -> &Text {
        &self.0.lexical
    }

    /// As `Q{uri}local`, which needs no prefix to be declared.
    pub fn expanded(&self) -> String {
        format!("Q{{{}}}{}", self.uri(), self.local())
    }

    pub fn is(&self, uri: &str, local: &str) -> bool {
        self.local() == local && self.is_in(uri)
    }

    #[inline]
    pub fn is_in(&self, uri: &str) -> bool {
        is_same(self.uri(), uri)
    }

    pub fn with_prefix(&self, prefix: &str) -> Self {
        Self::new(prefix, self.uri(), self.local())
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Name {}

impl std::hash::Hash for Name {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.lexical())
    }
}

/// The characters that may start a name, and those that may only follow. Neither has the colon.
pub const NAME_STARTS: &[(char, char)] = &[
    ('a', 'z'),
    ('A', 'Z'),
    ('_', '_'),
    ('\u{c0}', '\u{d6}'),
    ('\u{d8}', '\u{f6}'),
    ('\u{f8}', '\u{2ff}'),
    ('\u{370}', '\u{37d}'),
    ('\u{37f}', '\u{1fff}'),
    ('\u{200c}', '\u{200d}'),
    ('\u{2070}', '\u{218f}'),
    ('\u{2c00}', '\u{2fef}'),
    ('\u{3001}', '\u{d7ff}'),
    ('\u{f900}', '\u{fdcf}'),
    ('\u{fdf0}', '\u{fffd}'),
    ('\u{10000}', '\u{effff}'),
];
pub const NAME_FOLLOWERS: &[(char, char)] =
    &[('-', '.'), ('0', '9'), ('\u{b7}', '\u{b7}'), ('\u{300}', '\u{36f}'), ('\u{203f}', '\u{2040}')];

/// The length of the name without a colon that a text starts with.
pub fn ncname_length(text: &str) -> usize {
    let ascii = text
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.'))
        .count();
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return if text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            ascii
        } else {
            0
        };
    }
    let is_in =
        |ranges: &[(char, char)], symbol| ranges.iter().any(|&(low, high)| (low..=high).contains(&symbol));
    let fits = |at, symbol| is_in(NAME_STARTS, symbol) || (at > 0 && is_in(NAME_FOLLOWERS, symbol));
    text.char_indices().find(|&(at, symbol)| !fits(at, symbol)).map_or(text.len(), |(at, _)| at)
}

pub fn is_ncname(text: &str) -> bool {
    !text.is_empty() && ncname_length(text) == text.len()
}

/// The prefix, which may be empty, and the local part.
pub fn split_qname(text: &str) -> Option<(&str, &str)> {
    match text.split_once(':') {
        Some((prefix, local)) => (is_ncname(prefix) && is_ncname(local)).then_some((prefix, local)),
        None => is_ncname(text).then_some(("", text)),
    }
}

/// All the prefixes that are in scope somewhere, each with its URI. The empty one is the default.
///
/// They are sorted, with `xml` last, which is the order in which Saxon declares them.
#[derive(Clone)]
pub struct Namespaces(Rc<[(Name, Text)]>);

impl Default for Namespaces {
    fn default() -> Self {
        ONLY_XML.with(Self::clone)
    }
}

impl Namespaces {
    pub fn bindings(&self) -> &[(Name, Text)] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(prefix, uri)| (prefix.local(), uri.as_str()))
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn uri_of(&self, prefix: &str) -> Option<&str> {
        self.iter().find(|&(bound, _)| is_same(bound, prefix)).map(|(_, uri)| uri)
    }

    pub fn default_uri(&self) -> &str {
        self.0.first().filter(|(prefix, _)| prefix.lexical().is_empty()).map_or("", |(_, uri)| uri)
    }

    /// An empty URI unbinds the prefix.
    pub fn with(&self, prefix: &str, uri: &str) -> Self {
        if is_same(self.uri_of(prefix).unwrap_or_default(), uri) || prefix == "xml" {
            return self.clone();
        }
        let mut bindings: Vec<_> =
            self.0.iter().filter(|(bound, _)| bound.local() != prefix).cloned().collect();
        bindings.extend((!uri.is_empty()).then(|| (Name::plain(prefix), uri.into())));
        bindings
            .sort_by(|(a, _), (b, _)| (a.local() == "xml", a.local()).cmp(&(b.local() == "xml", b.local())));
        Self(bindings.into())
    }

    pub fn without(&self, is_dropped: impl Fn(&str) -> bool) -> Self {
        self.iter()
            .filter(|&(_, uri)| is_dropped(uri))
            .fold(self.clone(), |rest, (prefix, _)| rest.with(prefix, ""))
    }

    /// These, and those of `outer` whose prefix is free.
    pub fn inside(&self, outer: &Self) -> Self {
        if self.is(outer) || outer.0.len() == 1 {
            return self.clone();
        }
        self.iter().fold(outer.clone(), |all, (prefix, uri)| all.with(prefix, uri))
    }

    /// The name that `prefix:local` or `Q{uri}local` stands for. Without either it is in `default_uri`.
    pub fn resolve(&self, text: &str, default_uri: &str) -> Result<Name> {
        let text = trim(text);
        let braced = text.strip_prefix("Q{").and_then(|rest| rest.split_once('}'));
        if let Some((uri, local)) = braced.filter(|&(_, local)| is_ncname(local)) {
            return Ok(Name::new("", &normalize_space(uri), local));
        }
        let Some((prefix, local)) = split_qname(text) else {
            fail!("FOCA0002", "\"{text}\" is no valid name")
        };
        Ok(Name::new(prefix, if prefix.is_empty() { default_uri } else { self.declared(prefix)? }, local))
    }

    /// The same where Saxon also takes `{uri}local`, as on its command line.
    pub fn resolve_braced(&self, text: &str, default_uri: &str) -> Result<Name> {
        let marker = if text.starts_with('{') { "Q" } else { "" };
        self.resolve(&format!("{marker}{text}"), default_uri)
    }

    pub fn declared(&self, prefix: &str) -> Result<&str> {
        self.uri_of(prefix)
            .ok_or_else(|| Error::new("FONS0004", format_args!("the prefix {prefix} is not declared")))
    }
}
