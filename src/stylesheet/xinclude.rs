//! XInclude in the documents that a stylesheet reads, as Saxon's `-xi` has it.

use crate::uri;
use crate::xpath::{
    Axis, Builder, Error, Inheritance, Kind, Name, Node, NodeTest, Result, fail, limits, uris,
};

const NAMESPACE: &str = "http://www.w3.org/2001/XInclude";

/// Gives the files that a document names.
pub trait Resources {
    fn tree_at(&mut self, uri: &str) -> Result<Node>;

    fn text_at(&mut self, uri: &str, encoding: Option<&str>) -> Result<String>;
}

/// A copy of a document with all that it includes, or the document itself if that is nothing.
pub fn expanded(document: Node, resources: &mut dyn Resources) -> Result<Node> {
    if !document.axis(Axis::Descendant, &NodeTest::ANY).any(|node| node.uri() == NAMESPACE) {
        return Ok(document);
    }
    let mut expansion =
        Expansion { tree: Builder::new(document.tree_uri().clone()), resources, open: Vec::new() };
    *expansion.tree.doctype() = document.doctype().clone();
    expansion.tree.start_document()?;
    expansion.copy(&document, None)?;
    expansion.tree.end();
    Ok(expansion.tree.finish())
}

struct Expansion<'a> {
    tree: Builder,
    resources: &'a mut dyn Resources,
    /// What is being included, to catch a document that includes itself.
    open: Vec<Target>,
}

#[derive(PartialEq)]
struct Target {
    uri: String,
    pointer: String,
}

/// What an included element needs to know to keep its base URI and its language.
struct Inclusion {
    base: String,
    /// The language at the `xi:include`.
    outer_language: String,
}

fn language_of(node: &Node) -> String {
    let nearest = node.lineage().find_map(|outer| outer.attribute(uris::XML, "lang"));
    nearest.map(|language| language.value().into_owned()).unwrap_or_default()
}

impl Expansion<'_> {
    /// An element at the top of what is included keeps its base URI and its language, by attributes of its own.
    fn copy(&mut self, node: &Node, inclusion: Option<&Inclusion>) -> Result<()> {
        match (node.kind(), node.name()) {
            (Kind::Document, _) => node.children().try_for_each(|child| self.copy(&child, inclusion)),
            (Kind::Element, Some(name)) if name.is(NAMESPACE, "include") => {
                limits::nested(|| self.include(node))
            }
            (Kind::Element, Some(name)) => {
                self.tree.start_element(name.clone(), node.namespaces(), Inheritance::Nothing)?;
                for attribute in node.attributes() {
                    attribute.name().map_or(Ok(()), |name| {
                        self.tree.attribute(name, &attribute.value(), attribute.is_id())
                    })?;
                }
                if let Some(Inclusion { base, outer_language }) = inclusion {
                    self.tree.attribute(&Name::new("xml", uris::XML, "base"), base, false)?;
                    let language = language_of(node);
                    if language != *outer_language && node.attribute(uris::XML, "lang").is_none() {
                        self.tree.attribute(&Name::new("xml", uris::XML, "lang"), &language, false)?;
                    }
                }
                node.children().try_for_each(|child| limits::nested(|| self.copy(&child, None)))?;
                self.tree.end();
                Ok(())
            }
            _ => self.tree.copy(node, true),
        }
    }

    fn include(&mut self, reference: &Node) -> Result<()> {
        let attribute =
            |name: &str| reference.attribute("", name).map(|attribute| attribute.value().into_owned());
        let href = attribute("href").unwrap_or_default();
        let target = Target {
            uri: uri::resolve(&href, &reference.base_uri()),
            pointer: attribute("xpointer").unwrap_or_default(),
        };
        if self.open.contains(&target) {
            return Err(Error::plain(format_args!("{href} includes itself")));
        }
        let included = match attribute("parse").as_deref() {
            Some("text") => self
                .resources
                .text_at(&target.uri, attribute("encoding").as_deref())
                .and_then(|text| Builder::leaf(Kind::Text, None, &text)),
            _ if href.is_empty() => pointed_at(reference.root(), &target.pointer),
            _ => {
                self.resources.tree_at(&target.uri).and_then(|document| pointed_at(document, &target.pointer))
            }
        };
        let fallback = reference
            .elements()
            .find(|child| child.name().is_some_and(|name| name.is(NAMESPACE, "fallback")));
        let inclusion = Inclusion { base: target.uri.clone(), outer_language: language_of(reference) };
        self.open.push(target);
        match (included, fallback) {
            (Ok(node), _) => self.copy(&node, Some(&inclusion).filter(|_| !href.is_empty())),
            (Err(error), Some(fallback)) if error.code().is_some() => {
                fallback.children().try_for_each(|child| self.copy(&child, None))
            }
            (Err(error), _) => Err(error),
        }?;
        self.open.pop();
        Ok(())
    }
}

/// A pointer is an ID, or `element(id/2/1)` with the positions of children.
fn pointed_at(document: Node, pointer: &str) -> Result<Node> {
    let path = match pointer.strip_prefix("element(").and_then(|rest| rest.strip_suffix(')')) {
        None if pointer.contains('(') => {
            return Err(Error::unsupported(format_args!("the xpointer {pointer}")));
        }
        path => path.unwrap_or(pointer),
    };
    let mut steps = path.split('/');
    let start = match steps.next().unwrap_or_default() {
        "" => Some(document),
        id => document.element_with_id(id),
    };
    match steps.fold(start, |node, step| node?.elements().nth(step.parse::<usize>().ok()?.checked_sub(1)?)) {
        Some(node) => Ok(node),
        None => fail!("FODC0002", "the xpointer {pointer} leads to no element"),
    }
}
