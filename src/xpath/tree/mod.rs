//! Trees of nodes, each in one arena and in document order.
//!
//! ```text
//! <a x="1"><b>hi</b><c/></a>     index   0    1    2    3    4    5
//!                                node    /    a    @x   b    hi   c
//!                                end     6    6    3    5    5    6
//! ```
//!
//! A node's attributes follow it, then its descendants, up to its `end`. So its next sibling is at
//! its `end`, and of two nodes the one with the lower index comes first.

mod axis;
mod builder;

use std::borrow::Cow;
use std::rc::Rc;

pub use axis::{Axis, NameTest, NodeTest};
pub use builder::{Builder, Inheritance};

use super::{Error, Name, Namespaces, Text, uris};

/// A node's tree, its index, and its number among the namespaces of its element.
pub type Rank = (u64, u32, u32);

/// The parent of a root.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Document,
    Element,
    Attribute,
    Text,
    Comment,
    ProcessingInstruction,
    Namespace,
}

struct Entry {
    name: Option<Name>,
    parent: u32,
    end: u32,
    /// A leaf's value is `text[first..second]`. An element has `scopes[first]`, and its first child at `second`.
    first: u32,
    second: u32,
    /// Where it stood in the file that it was read from.
    offset: u32,
    kind: Kind,
    /// On a text: it is written without escaping. On an attribute: it is an ID.
    is_marked: bool,
}

struct Tree {
    /// Trees are ordered by their age.
    number: u64,
    entries: Vec<Entry>,
    text: String,
    scopes: Vec<Namespaces>,
    base_uri: Text,
    doctype: Option<Box<Doctype>>,
}

/// What a document's DTD says that its nodes do not show.
#[derive(Clone, Default)]
pub struct Doctype {
    /// The name, the URI and the public identifier of each unparsed entity.
    pub entities: Vec<[Text; 3]>,
    /// The element and the attribute of each `IDREF` and `IDREFS`.
    pub references: Vec<[Text; 2]>,
}

static NO_DOCTYPE: Doctype = Doctype { entities: Vec::new(), references: Vec::new() };

#[derive(Clone)]
pub struct Node {
    tree: Rc<Tree>,
    index: u32,
    /// An element's namespace nodes are not stored. This counts them from 1, and is 0 for other nodes.
    binding: u32,
}

impl Node {
    #[inline]
    fn entry(&self) -> &Entry {
        &self.tree.entries[self.index as usize]
    }

    #[inline]
    fn at(&self, index: u32) -> Self {
        Self { tree: self.tree.clone(), index, binding: 0 }
    }

    #[inline]
    fn binding(&self) -> Option<&(Name, Text)> {
        let number = self.binding.checked_sub(1)?;
        self.tree.scopes[self.entry().first as usize].bindings().get(number as usize)
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        if self.binding > 0 { Kind::Namespace } else { self.entry().kind }
    }

    #[inline]
    pub fn name(&self) -> Option<&Name> {
        match self.binding() {
            Some((prefix, _)) => Some(prefix).filter(|prefix| !prefix.local().is_empty()),
            None => self.entry().name.as_ref(),
        }
    }

    pub fn local_name(&self) -> &str {
        self.name().map_or("", Name::local)
    }

    pub fn uri(&self) -> &str {
        self.name().map_or("", Name::uri)
    }

    /// The string value: a leaf's own, or the text below an element or document.
    #[inline]
    pub fn value(&self) -> Cow<'_, str> {
        let text_of = |entry: &Entry| &self.tree.text[entry.first as usize..entry.second as usize];
        let entry = self.entry();
        match self.kind() {
            Kind::Element | Kind::Document => {
                let below = &self.tree.entries[entry.second as usize..entry.end as usize];
                let mut texts = below.iter().filter(|entry| entry.kind == Kind::Text).map(text_of);
                let first = Cow::Borrowed(texts.next().unwrap_or_default());
                texts.fold(first, |all, more| Cow::Owned(all.into_owned() + more))
            }
            _ => self.binding().map_or_else(|| text_of(entry), |(_, uri)| uri).into(),
        }
    }

    /// The namespaces that are in scope on an element.
    pub fn namespaces(&self) -> Namespaces {
        match self.kind() {
            Kind::Element => self.tree.scopes[self.entry().first as usize].clone(),
            _ => Namespaces::default(),
        }
    }

    pub fn parent(&self) -> Option<Self> {
        let parent = if self.binding > 0 { self.index } else { self.entry().parent };
        (parent != NONE).then(|| self.at(parent))
    }

    pub fn root(&self) -> Self {
        self.at(0)
    }

    /// The node that comes so many places later, which must lie below this one.
    pub fn below(&self, places: u32) -> Self {
        self.at(self.index + places)
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<> {
        self.axis(Axis::Child, &NodeTest::ANY)
    }

    pub fn elements(&self) -> impl Iterator<Item = Self> + use<> {
        self.children().filter(|child| child.kind() == Kind::Element)
    }

    pub fn attributes(&self) -> impl Iterator<Item = Self> + use<> {
        self.axis(Axis::Attribute, &NodeTest::ANY)
    }

    /// The node, its parent, and so on.
    pub fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        self.axis(Axis::AncestorOrSelf, &NodeTest::ANY)
    }

    /// The node, then its ancestors and all that precedes it, backward through the document.
    pub fn and_all_before(&self) -> impl Iterator<Item = Self> {
        let before = (0..self.index + u32::from(self.binding > 0)).rev().map(|index| self.at(index));
        std::iter::once(self.clone()).chain(before.filter(|node| node.kind() != Kind::Attribute))
    }

    pub fn attribute(&self, uri: &str, local: &str) -> Option<Self> {
        let entry = Some(self.entry()).filter(|_| self.kind() == Kind::Element)?;
        let has_name = |&index: &u32| {
            self.tree.entries[index as usize].name.as_ref().is_some_and(|name| name.is(uri, local))
        };
        (self.index + 1..entry.second).find(has_name).map(|index| self.at(index))
    }

    /// The first element below this node that has an ID.
    pub fn element_with_id(&self, id: &str) -> Option<Self> {
        let has_id = |element: &Self| {
            element.attributes().any(|attribute| attribute.is_id() && attribute.value() == id)
        };
        self.axis(Axis::Descendant, &NodeTest::ANY).find(has_id)
    }

    /// Whether a node is this one or lies below it.
    pub fn contains(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.tree, &other.tree) && (self.index..self.entry().end).contains(&other.index)
    }

    /// Whether a text is to be written without escaping.
    pub fn is_raw(&self) -> bool {
        self.kind() == Kind::Text && self.entry().is_marked
    }

    pub fn is_id(&self) -> bool {
        self.kind() == Kind::Attribute
            && (self.entry().is_marked || self.name().is_some_and(|name| name.is(uris::XML, "id")))
    }

    /// What relative URIs in the node are relative to.
    pub fn base_uri(&self) -> Text {
        let stated: Vec<Self> = self.lineage().filter_map(|node| node.attribute(uris::XML, "base")).collect();
        let resolve = |base: Text, stated: &Self| crate::uri::resolve(&stated.value(), &base).into();
        stated.iter().rev().fold(self.tree.base_uri.clone(), resolve)
    }

    /// How many nodes it is, with all that lie below it.
    #[inline]
    pub fn size(&self) -> usize {
        (self.entry().end - self.index) as usize
    }

    pub fn doctype(&self) -> &Doctype {
        self.tree.doctype.as_deref().unwrap_or(&NO_DOCTYPE)
    }

    /// The base URI of the root.
    pub fn tree_uri(&self) -> &Text {
        &self.tree.base_uri
    }

    /// Where the node starts in the file that it was read from, after decoding. An attribute gives its element's start.
    pub fn offset(&self) -> usize {
        self.entry().offset as usize
    }

    /// What tells its tree from all others.
    pub fn tree_number(&self) -> u64 {
        self.tree.number
    }

    /// Its place in its tree.
    pub const fn index(&self) -> u32 {
        self.index
    }

    /// What tells the node from all others, and sorts in document order.
    #[inline]
    pub fn rank(&self) -> Rank {
        (self.tree.number, self.index, self.binding)
    }
}

impl Error {
    /// Names the element, attribute or text of a stylesheet. The innermost place is the one that is kept.
    #[cold]
    pub fn at(self, place: &Node) -> Self {
        self.with_place(place.clone())
    }

    pub fn place(&self) -> Option<&Node> {
        self.any_place()?.downcast_ref()
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}
