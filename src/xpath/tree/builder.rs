//! Builds a tree in document order, and sees to it that every prefix in it is declared.

use std::cell::Cell;
use std::rc::Rc;

use super::{Doctype, Entry, Kind, NONE, Node, Tree};
use crate::xpath::{Name, Namespaces, Result, Text, fail, limits, uris};

thread_local!(static TREES_BUILT: Cell<u64> = const { Cell::new(0) });

/// Which namespaces the children of an element get from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inheritance {
    All,
    Nothing,
    /// Only what it got from its own parent. A copy's children bring the rest themselves.
    Inherited,
}

struct Open {
    index: u32,
    inheritance: Inheritance,
    inherited: Namespaces,
}

pub struct Builder {
    tree: Tree,
    /// The document and elements that are not closed yet.
    open: Vec<Open>,
    /// The namespaces of an element that can still take attributes.
    pending: Option<Namespaces>,
    /// Where the next node stands in its file.
    pub offset: u32,
    /// Keeps texts that meet apart, for a tree that is only serialized: Saxon wraps each on its own.
    pub keeps_pieces: bool,
}

impl Builder {
    pub fn new(base_uri: Text) -> Self {
        let number = TREES_BUILT.replace(TREES_BUILT.get() + 1);
        let tree = Tree {
            number,
            entries: Vec::new(),
            text: String::new(),
            scopes: Vec::new(),
            base_uri,
            doctype: None,
        };
        Self { tree, open: Vec::new(), pending: None, offset: 0, keeps_pieces: false }
    }

    /// A node without a parent or children.
    pub fn leaf(kind: Kind, name: Option<Name>, value: &str) -> Result<Node> {
        let mut builder = Self::new(Text::new());
        builder.push(kind, name, value)?;
        Ok(builder.finish())
    }

    /// A text without a parent, which is written without escaping if it ends up in a result.
    pub fn raw_text(text: &str) -> Result<Node> {
        let mut builder = Self::new(Text::new());
        builder.push(Kind::Text, None, text)?.is_marked = true;
        Ok(builder.finish())
    }

    pub fn doctype(&mut self) -> &mut Doctype {
        self.tree.doctype.get_or_insert_default()
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Makes room for a document of so many bytes.
    pub fn reserve(&mut self, bytes: usize) {
        /// In ordinary documents, a node takes at least this much of the file.
        const BYTES_PER_NODE: usize = 16;
        _ = (self.tree.text.try_reserve(bytes), self.tree.entries.try_reserve(bytes / BYTES_PER_NODE));
    }

    #[inline]
    fn push(&mut self, kind: Kind, name: Option<Name>, value: &str) -> Result<&mut Entry> {
        let (index, first) = (self.tree.entries.len(), self.tree.text.len() as u32);
        let second = self.store(value)?;
        let parent = self.open.last().map_or(NONE, |open| open.index);
        let end = index as u32 + 1;
        self.tree.entries.push(Entry {
            name,
            parent,
            end,
            first,
            second,
            offset: self.offset,
            kind,
            is_marked: false,
        });
        Ok(&mut self.tree.entries[index])
    }

    /// Appends to the tree's text, and returns its new length.
    #[inline]
    fn store(&mut self, value: &str) -> Result<u32> {
        limits::allocate(size_of::<Entry>() + value.len())?;
        self.tree.text.push_str(value);
        u32::try_from(self.tree.text.len()).map_err(|_| limits::out_of_memory())
    }

    fn start(&mut self, kind: Kind, name: Option<Name>, inheritance: Inheritance) -> Result<()> {
        self.seal();
        let entry = self.push(kind, name, "")?;
        entry.second = entry.end;
        let index = entry.end - 1;
        let inherited = self.open.last().map(|parent| parent.inherited.clone()).unwrap_or_default();
        self.open.push(Open { index, inheritance, inherited });
        Ok(())
    }

    pub fn start_document(&mut self) -> Result<()> {
        self.start(Kind::Document, None, Inheritance::Nothing)
    }

    pub fn start_element(
        &mut self,
        name: Name,
        namespaces: Namespaces,
        inheritance: Inheritance,
    ) -> Result<()> {
        self.start(Kind::Element, Some(name), inheritance)?;
        self.pending = Some(namespaces);
        Ok(())
    }

    pub fn end(&mut self) {
        self.seal();
        if let Some(open) = self.open.pop() {
            self.tree.entries[open.index as usize].end = self.tree.entries.len() as u32;
        }
    }

    pub fn finish(self) -> Node {
        Node { tree: Rc::new(self.tree), index: 0, binding: 0 }
    }

    /// The index of the element that an attribute or namespace would go on.
    fn open_tag(&self, what: impl std::fmt::Display) -> Result<usize> {
        let index = self.open.last().map_or(0, |open| open.index as usize);
        match (&self.pending, self.tree.entries[index].kind) {
            (Some(_), _) => Ok(index),
            (None, Kind::Document) => fail!("XTDE0420", "{what} cannot be the child of a document"),
            (None, _) => fail!("XTDE0410", "{what} cannot be added after the children of its element"),
        }
    }

    /// An earlier attribute of that name keeps its place and gets this value.
    pub fn attribute(&mut self, name: &Name, value: &str, is_id: bool) -> Result<()> {
        let first = self.open_tag(format_args!("the attribute {name}"))? + 1;
        let earlier = self.tree.entries[first..].iter().position(|other| other.name.as_ref() == Some(name));
        self.push(Kind::Attribute, Some(name.clone()), value)?.is_marked = is_id;
        if let Some(place) = earlier.map(|place| first + place) {
            self.tree.entries.swap_remove(place);
            self.tree.entries[place].end = place as u32 + 1;
        }
        Ok(())
    }

    pub fn namespace(&mut self, prefix: &str, uri: &str) -> Result<()> {
        let element = self.open_tag(format_args!("the namespace {uri}"))?;
        let namespaces = self.pending.get_or_insert_default();
        if let Some(other) = namespaces.uri_of(prefix).filter(|&other| other != uri) {
            fail!("XTDE0430", "the prefix \"{prefix}\" cannot stand for both {other} and {uri}");
        } else if prefix.is_empty()
            && self.tree.entries[element].name.as_ref().is_some_and(|name| name.uri().is_empty())
        {
            fail!("XTDE0440", "an element in no namespace cannot have a default namespace");
        }
        *namespaces = namespaces.with(prefix, uri);
        Ok(())
    }

    /// Texts that meet become one.
    pub fn text(&mut self, text: &str, is_raw: bool) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.seal();
        let (parent, last) = (self.open.last().map_or(NONE, |open| open.index), self.tree.entries.len() - 1);
        let previous = &self.tree.entries[last];
        if previous.kind == Kind::Text && previous.parent == parent && !self.keeps_pieces {
            self.tree.entries[last].second = self.store(text)?;
        } else {
            self.push(Kind::Text, None, text)?.is_marked = is_raw;
        }
        Ok(())
    }

    /// Adds any node that has no children.
    pub fn add_leaf(&mut self, kind: Kind, name: Option<&Name>, value: &str) -> Result<()> {
        match (kind, name) {
            (Kind::Attribute, Some(name)) => self.attribute(name, value, false),
            (Kind::Namespace, _) => self.namespace(name.map_or("", Name::local), value),
            (Kind::Text, _) => self.text(value, false),
            _ => {
                self.seal();
                self.push(kind, name.cloned(), value).map(drop)
            }
        }
    }

    /// Copies a node with all that is below it. Of a document, that is only its children.
    pub fn copy(&mut self, node: &Node, with_namespaces: bool) -> Result<()> {
        if !matches!(node.kind(), Kind::Element | Kind::Document) {
            return self.add_leaf(node.kind(), node.name(), &node.value());
        }
        let (source, mut ends) = (&node.tree, Vec::new());
        if node.kind() == Kind::Document && self.tree.entries.len() == 1 {
            self.tree.doctype.clone_from(&source.doctype);
        }
        for index in node.index..node.entry().end {
            let entry = &source.entries[index as usize];
            let value = || &source.text[entry.first as usize..entry.second as usize];
            match (entry.kind, &entry.name) {
                (Kind::Document, _) => {}
                (Kind::Element, Some(name)) if with_namespaces => self.start_element(
                    name.clone(),
                    source.scopes[entry.first as usize].clone(),
                    Inheritance::Inherited,
                )?,
                (Kind::Element, Some(name)) => {
                    self.start_element(name.clone(), Namespaces::default(), Inheritance::All)?
                }
                (Kind::Attribute, Some(name)) => self.attribute(name, value(), entry.is_marked)?,
                (kind, name) => self.add_leaf(kind, name.as_ref(), value())?,
            }
            ends.extend((entry.kind == Kind::Element).then_some(entry.end));
            while ends.pop_if(|end| *end == index + 1).is_some() {
                self.end();
            }
        }
        Ok(())
    }

    /// Ends a start tag: declares the prefixes that it uses, and adds the namespaces that it inherits.
    #[inline]
    fn seal(&mut self) {
        if self.pending.is_some() {
            self.seal_pending();
        }
    }

    fn seal_pending(&mut self) {
        let (Some(mut namespaces), Some(open)) = (self.pending.take(), self.open.last_mut()) else { return };
        let (first_child, tag) =
            (self.tree.entries.len() as u32, &mut self.tree.entries[open.index as usize..]);
        for (number, name) in tag.iter_mut().filter_map(|entry| entry.name.as_mut()).enumerate() {
            if !name.uri().is_empty() {
                declare(name, number, &mut namespaces, &open.inherited);
            }
        }
        namespaces = namespaces.inside(&open.inherited);
        if !namespaces.default_uri().is_empty()
            && tag[0].name.as_ref().is_some_and(|name| name.uri().is_empty())
        {
            namespaces = namespaces.with("", "");
            open.inherited = open.inherited.with("", "");
        }
        match open.inheritance {
            Inheritance::All => open.inherited = namespaces.clone(),
            Inheritance::Nothing | Inheritance::Inherited => {}
        }
        if !self.tree.scopes.last().is_some_and(|last| last.is(&namespaces)) {
            self.tree.scopes.push(namespaces);
        }
        (tag[0].first, tag[0].second) = (self.tree.scopes.len() as u32 - 1, first_child);
    }
}

/// Binds a name's prefix, or gives the name another if that is taken. `number` is 0 for the element.
fn declare(name: &mut Name, number: usize, namespaces: &mut Namespaces, inherited: &Namespaces) {
    if name.uri() == uris::XML || (number > 0 && name.prefix().is_empty()) {
        let known = namespaces
            .iter()
            .chain(inherited.iter())
            .find(|&(prefix, uri)| uri == name.uri() && !prefix.is_empty());
        *name = name.with_prefix(known.map_or("ns0", |(prefix, _)| prefix));
    }
    let mut suffix = number;
    let stem = name.clone();
    while namespaces.uri_of(name.prefix()).is_some_and(|uri| uri != name.uri()) {
        *name = stem.with_prefix(&format!("{}_{suffix}", stem.prefix()));
        suffix += 1;
    }
    *namespaces = namespaces.with(name.prefix(), name.uri());
}
