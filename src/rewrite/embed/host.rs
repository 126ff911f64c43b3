//! What the author's document as a whole means for the tables that go into it.

use std::collections::HashSet;

use crate::model::{Span, Text};
use crate::render::embed::is_among;
use crate::render::html::Dialect;
use crate::rewrite::outline::{Node, Outline};

/// A document type is declared within so many bytes of the start.
const PROLOG: u64 = 4 << 10;
/// How the attributes end that name the targets of links.
const LINKS: [&str; 7] = ["href", "linkend", "linkends", "endterm", "rid", "conref", "headers"];

pub struct Host {
    pub dialect: Dialect,
    pub line_end: &'static str,
    /// The ids that links lead to.
    targets: HashSet<Text>,
}

impl Host {
    pub fn new(outline: &Outline<'_>) -> Self {
        let (text, prolog) =
            (outline.source().text(0..u64::MAX), outline.source().text(0..PROLOG).to_ascii_lowercase());
        let dialect = match prolog.split_once("<!doctype html").and_then(|(_, rest)| rest.split('>').next()) {
            Some(doctype) if doctype.contains("html 4") || doctype.contains("xhtml") => Dialect::Older,
            Some(_) => Dialect::Html5,
            None => Dialect::Unknown,
        };
        let is_link = |name: &str| LINKS.iter().any(|link| name.to_ascii_lowercase().ends_with(link));
        let links = outline.nodes().flat_map(Node::attributes).filter(|attribute| is_link(attribute.name));
        let addresses = links.flat_map(|link| link.text.split_ascii_whitespace());
        Self {
            dialect,
            line_end: ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n"),
            targets: addresses
                .filter_map(|address| address.rsplit(['#', '/']).next())
                .map(Text::from)
                .collect(),
        }
    }

    /// The id of an element, if a link leads to it.
    pub fn target_in<'a>(&self, node: Node<'a>) -> Option<&'a str> {
        id_of(node).map(|(_, id)| id).filter(|&id| self.targets.contains(id))
    }

    /// Whether a `details`, or a wrapper in it, would show nothing without a part of it.
    pub fn is_empty_without(&self, node: Node<'_>, part: &Span) -> bool {
        let (name, span) = (node.name().to_ascii_lowercase(), node.span());
        let is_blank = |gap: Span| {
            let sides = [gap.start..gap.end.min(part.start), gap.start.max(part.end)..gap.end];
            sides.into_iter().all(|side| node.source().text(side).trim().is_empty())
        };
        name == "summary"
            || (part.start <= span.start && span.end <= part.end)
            || (is_among("details div figure p pre code", &name)
                && self.target_in(node).is_none()
                && node.gaps().all(is_blank)
                && node.children().all(|child| self.is_empty_without(child, part)))
    }
}

/// The name and the value of the attribute by which links find an element.
pub fn id_of(node: Node<'_>) -> Option<(&str, &str)> {
    node.attributes()
        .into_iter()
        .find(|attribute| is_among("id xml:id", attribute.name))
        .map(|id| (id.name, id.text))
}

/// The innermost `details` that hides an element and not some other part of the document.
pub fn reveal_of<'a>(hidden: Node<'a>, shown: &Span) -> Option<Node<'a>> {
    let reveal = hidden.lineage().find(|node| node.name().eq_ignore_ascii_case("details"));
    reveal.filter(|reveal| !reveal.span().contains(&shown.start))
}
