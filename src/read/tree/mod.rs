//! The elements of one record, in flat arrays that are reused for the next.

mod names;
mod stream;

use std::ops::Range;

use crate::model::Span;
use crate::read::vocabulary::Role;
use names::Names;
pub use names::{Name, mix};
pub use stream::{Records, Stream, Visitor};

/// The `next` of an element that is still open.
const OPEN: u32 = u32::MAX;
/// With more names than this, they are forgotten between records.
const NAMES_KEPT: usize = 10_000;

struct Node {
    name: u32,
    role: Role,
    children: u32,
    /// The index after its last descendant.
    next: u32,
    attributes: Range<u32>,
    /// Its text and that of its descendants.
    text: Range<u32>,
    span: Span,
    content: Span,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    attributes: Vec<(u32, Range<u32>)>,
    text: String,
    values: String,
    names: Names,
    open: Vec<u32>,
    /// The length of `text` at the end of the last tag, and the offset there.
    latest_tag: (u32, u64),
}

impl Tree {
    #[inline(always)]
    pub fn open(&mut self, name: &str, tag: Span) {
        if let Some(&parent) = self.open.last() {
            self.nodes[parent as usize].children += 1;
        }
        let name = self.names.intern(name);
        let (attributes, text) = (self.attributes.len() as u32, self.text.len() as u32);
        self.open.push(self.nodes.len() as u32);
        self.latest_tag = (text, tag.end);
        self.nodes.push(Node {
            name,
            role: self.names.get(name).role,
            children: 0,
            next: OPEN,
            attributes: attributes..attributes,
            text: text..text,
            content: tag.end..tag.end,
            span: tag,
        });
    }

    #[inline(always)]
    pub fn attribute(&mut self, name: &str, value: &str) {
        let start = self.values.len() as u32;
        append(&mut self.values, value);
        self.attributes.push((self.names.intern(name), start..self.values.len() as u32));
        if let Some(node) = self.nodes.last_mut() {
            node.attributes.end += 1;
        }
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        append(&mut self.text, text);
    }

    #[inline(always)]
    pub fn close(&mut self, tag: Span) {
        let next = self.nodes.len() as u32;
        self.latest_tag = (self.text.len() as u32, tag.end);
        if let Some(index) = self.open.pop() {
            let node = &mut self.nodes[index as usize];
            (node.next, node.text.end, node.content.end, node.span.end) =
                (next, self.text.len() as u32, tag.start, tag.end);
        }
    }

    /// The number of open elements.
    #[inline]
    pub const fn depth(&self) -> usize {
        self.open.len()
    }

    /// The number of elements and attributes.
    #[inline]
    pub const fn len(&self) -> usize {
        self.nodes.len() + self.attributes.len()
    }

    /// The text since the last tag, and where it starts.
    pub fn latest_text(&self) -> (&str, u64) {
        (&self.text[self.latest_tag.0 as usize..], self.latest_tag.1)
    }

    #[inline]
    pub const fn latest_text_length(&self) -> usize {
        self.text.len() - self.latest_tag.0 as usize
    }

    #[inline]
    pub fn root(&self) -> Option<Element<'_>> {
        (!self.nodes.is_empty()).then(|| self.element(0))
    }

    #[inline]
    fn element(&self, index: u32) -> Element<'_> {
        Element { tree: self, node: &self.nodes[index as usize], index }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.attributes.clear();
        self.text.clear();
        self.values.clear();
        self.open.clear();
        self.latest_tag.0 = 0;
        if self.names.len() > NAMES_KEPT {
            self.names = Names::default();
        }
    }

    /// Drops the open root and its closed children. Its open child, if any, becomes the root.
    pub fn drop_root(&mut self) {
        let Some(&first) = self.open.get(1) else { return self.clear() };
        let (attributes, text) =
            (self.nodes[first as usize].attributes.start, self.nodes[first as usize].text.start);
        let values = self
            .attributes
            .get(attributes as usize)
            .map_or(self.values.len() as u32, |(_, value)| value.start);
        let shift = |range: &mut Range<u32>, by: u32| *range = range.start - by..range.end - by;
        self.nodes.drain(..first as usize);
        self.attributes.drain(..attributes as usize);
        self.text.drain(..text as usize);
        self.values.drain(..values as usize);
        self.open.remove(0);
        self.latest_tag.0 -= text;
        self.open.iter_mut().for_each(|index| *index -= first);
        self.attributes.iter_mut().for_each(|(_, value)| shift(value, values));
        for node in &mut self.nodes {
            shift(&mut node.attributes, attributes);
            shift(&mut node.text, text);
            if node.next != OPEN {
                node.next -= first;
            }
        }
    }
}

/// Most texts are one digit, for which a call to copy memory does not pay.
#[inline]
fn append(buffer: &mut String, text: &str) {
    match text.as_bytes() {
        &[byte @ ..0x80] => buffer.push(char::from(byte)),
        _ => buffer.push_str(text),
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    tree: &'a Tree,
    node: &'a Node,
    index: u32,
}

impl<'a> Element<'a> {
    #[inline]
    pub fn name(self) -> &'a Name {
        self.tree.names.get(self.node.name)
    }

    #[inline]
    pub const fn role(self) -> Role {
        self.node.role
    }

    #[inline]
    pub const fn offset(self) -> u64 {
        self.node.span.start
    }

    pub fn span(self) -> Span {
        self.node.span.clone()
    }

    /// The span between its tags.
    pub fn content(self) -> Span {
        self.node.content.clone()
    }

    #[inline]
    pub const fn child_count(self) -> usize {
        self.node.children as usize
    }

    #[inline]
    pub const fn is_leaf(self) -> bool {
        self.node.children == 0
    }

    /// Its one character of text, or 0 for none, if it has nothing else at all.
    #[inline(always)]
    pub fn sole_byte(self) -> Option<u8> {
        let Range { start, end } = self.node.text;
        let first = self.tree.text.as_bytes().get(start as usize).copied().unwrap_or(0);
        (self.is_bare() && end - start <= 1).then_some(if end > start { first } else { 0 })
    }

    /// Itself and its descendants.
    #[inline]
    pub fn subtree(self) -> impl ExactSizeIterator<Item = Self> {
        (self.index..self.node.next.min(self.tree.nodes.len() as u32))
            .map(move |index| self.tree.element(index))
    }

    /// What tells it from the other elements of its record, in document order.
    pub const fn index(self) -> u32 {
        self.index
    }

    pub const fn is_open(self) -> bool {
        self.node.next == OPEN
    }

    #[inline]
    pub const fn has_name_of(self, other: Self) -> bool {
        self.node.name == other.node.name
    }

    /// Whether it has at least so many children, all of one name.
    #[inline]
    pub fn is_list(self, fewest: usize) -> bool {
        let first = || self.tree.element(self.index + 1);
        self.child_count() >= fewest && self.children().all(|child| child.has_name_of(first()))
    }

    /// Whether it has neither children nor attributes.
    #[inline]
    pub const fn is_bare(self) -> bool {
        self.is_leaf() && self.node.attributes.start == self.node.attributes.end
    }

    /// Its text and that of its descendants.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.tree.text[self.node.text.start as usize..self.node.text.end as usize]
    }

    /// The run of text before each child, with its offset, and the one after them if it is closed.
    pub fn own_texts(self) -> impl Iterator<Item = (&'a str, u64)> {
        let mut from = (self.node.text.start, self.node.content.start);
        let ends = self
            .all_children()
            .map(|child| (child.node.text.start, (child.node.text.end, child.node.span.end)));
        let last = (!self.is_open()).then_some((self.node.text.end, (0, 0)));
        ends.chain(last).map(move |(end, next)| {
            let (start, offset) = std::mem::replace(&mut from, next);
            (&self.tree.text[start as usize..end as usize], offset)
        })
    }

    #[inline]
    pub fn attributes(self) -> impl ExactSizeIterator<Item = (&'a Name, &'a str)> + Clone {
        let Self { tree, node, .. } = self;
        let attributes = &tree.attributes[node.attributes.start as usize..node.attributes.end as usize];
        attributes.iter().map(|(name, value)| {
            (tree.names.get(*name), &tree.values[value.start as usize..value.end as usize])
        })
    }

    /// The value of the attribute with this local name.
    pub fn attribute(self, local: &str) -> Option<&'a str> {
        self.attributes().find(|(name, _)| name.is(local)).map(|(_, value)| value)
    }

    /// The children that are closed.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.all_children().filter(|child| !child.is_open())
    }

    #[inline]
    fn all_children(self) -> impl Iterator<Item = Self> + Clone {
        let (tree, mut index) = (self.tree, self.index + 1);
        (0..self.node.children).map(move |_| {
            let child = tree.element(index);
            index = child.node.next;
            child
        })
    }

    /// `None` for the root of its record. It takes time for each earlier sibling.
    pub fn parent(self) -> Option<Self> {
        let holds_it = |outer: &Self| outer.index < self.index && self.index < outer.node.next;
        let root = self.tree.root().filter(holds_it);
        std::iter::successors(root, |outer| outer.all_children().find(holds_it)).last()
    }

    /// The first child with this local name.
    pub fn child(self, local: &str) -> Option<Self> {
        self.children().find(|child| child.name().is(local))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.subtree().skip(1)
    }

    /// Its attributes, and its children that hold only text, as names and values.
    pub fn properties(self) -> impl Iterator<Item = (&'a Name, &'a str)> {
        let leaves = self.children().filter(|child| child.is_leaf());
        self.attributes().chain(leaves.map(|child| (child.name(), child.text())))
    }
}
