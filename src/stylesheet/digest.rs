//! Recognises the declarations of Andrew Welch's stylesheet. Their code is not here, only digests.
//!
//! Layout, comments, prefixes and the order of attributes do not reach a digest.

use xxhash_rust::xxh64::xxh64;

use crate::xpath::{self, Kind, Node, trim, uris, words};
use crate::xslt::NAMESPACE;

/// The namespace of the original's functions. A copy may have another.
pub const SOLVER_NAMESPACE: &str = "sudoku";
pub const SOLVE: &str = "solveSudoku";

/// That of the whole stylesheet.
pub const ORIGINAL: u64 = 0x8f9c3476d053b901;

/// Names of declarations, each with its digest.
pub type Digests = &'static [(&'static str, u64)];

/// All that `fn:solveSudoku` depends on, but for `$verbose`.
pub const SOLVER: Digests = &[
    ("variable rowStarts", 0x54452a54932d0f2a),
    ("variable topLeftGroup", 0x2dc4f406b3f70837),
    ("variable topGroup", 0x443c8e8931ac24e6),
    ("variable topRightGroup", 0xdae1dd7c4bce095f),
    ("variable midLeftGroup", 0xce109876214902d0),
    ("variable center", 0x5776973faff3816e),
    ("variable midRightGroup", 0x3a3261524f7db1e7),
    ("variable bottomLeftGroup", 0xba5500d946810b05),
    ("variable bottomGroup", 0x3f33a41c248a42d8),
    ("variable bottomRightGroup", 0x4d777951cbd3ff74),
    ("function getRow", 0x392b7f57b4619131),
    ("function getCol", 0x5f10482ee7f3b872),
    ("function getGroup", 0xfc7f5bf5e5e62ef9),
    ("function getAllowedValues", 0x0963d88315804b32),
    ("function tryValues", 0x9853c79f416f2f32),
    ("function populateValues", 0x36be99aba8ddfd73),
    ("function solveSudoku", 0x2fd94718ae54252f),
];

/// As in `function getRow`.
pub fn name_of(declaration: &Node) -> String {
    let name = declaration.attribute("", "name").map(|name| name.value().into_owned()).unwrap_or_default();
    format!("{} {}", declaration.local_name(), trim(name.rsplit(':').next().unwrap_or_default()))
}

/// The texts and elements in an element. The texts around a comment are one, and mere space is none.
pub fn content(element: &Node) -> Vec<Result<Node, String>> {
    let mut content = Vec::new();
    for child in element.children() {
        match (child.kind(), content.last_mut()) {
            (Kind::Element, _) => content.push(Ok(child)),
            (Kind::Text, Some(Err(text))) => *text += &*child.value(),
            (Kind::Text, _) => content.push(Err(child.value().into_owned())),
            _ => {}
        }
    }
    content.retain(|part| part.as_ref().err().is_none_or(|text| !trim(text).is_empty()));
    content
}

pub struct Digest<'a> {
    /// The tokens, each followed by a NUL.
    tokens: Vec<u8>,
    solver_uri: &'a str,
}

impl<'a> Digest<'a> {
    pub fn of(declaration: &Node, solver_uri: &'a str) -> u64 {
        let mut digest = Self { tokens: Vec::new(), solver_uri };
        digest.element(declaration);
        xxh64(&digest.tokens, 0)
    }

    fn feed(&mut self, text: &str) {
        self.tokens
            .extend_from_slice(if text == self.solver_uri { SOLVER_NAMESPACE } else { text }.as_bytes());
        self.tokens.push(0);
    }

    fn expression(&mut self, text: &str, element: &Node) {
        if xpath::canonical(text, &element.namespaces(), |token| self.feed(token)).is_err() {
            self.feed(text);
        }
    }

    fn start_tag(&mut self, element: &Node) {
        let mut attributes: Vec<Node> = element.attributes().collect();
        attributes.sort_by(|a, b| a.local_name().cmp(b.local_name()));
        for attribute in attributes {
            let value = attribute.value();
            [attribute.uri(), attribute.local_name()].into_iter().for_each(|part| self.feed(part));
            match element.uri() {
                NAMESPACE => self.expression(&value, element),
                // Outside its braces, a literal attribute's spaces are output.
                _ => (0..).zip(value.split(['{', '}'])).for_each(|(index, part)| match index % 2 {
                    0 => self.feed(part),
                    _ => self.expression(part, element),
                }),
            }
        }
    }

    fn element(&mut self, element: &Node) {
        ["<", element.uri(), element.local_name()].into_iter().for_each(|part| self.feed(part));
        self.start_tag(element);
        // A literal element brings its namespaces into the page.
        let namespaces = element.namespaces();
        for (prefix, uri) in namespaces
            .iter()
            .filter(|&(_, uri)| !matches!(uri, NAMESPACE | uris::XML) && element.uri() != NAMESPACE)
        {
            self.feed(&format!("{prefix}={uri}"));
        }
        for part in content(element) {
            match part {
                Ok(child) => self.element(&child),
                Err(text) if element.uri() != NAMESPACE => self.feed(&text),
                Err(text) => words(&text).for_each(|word| self.feed(word)),
            }
        }
        self.feed(">");
    }
}
