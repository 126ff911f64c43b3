//! The ways to walk from a node, and the tests that choose among the nodes met.

use super::{Entry, Kind, NONE, Node};
use crate::xpath::{Name, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Child,
    Descendant,
    DescendantOrSelf,
    Attribute,
    Namespace,
    Itself,
    FollowingSibling,
    Following,
    Parent,
    Ancestor,
    AncestorOrSelf,
    PrecedingSibling,
    Preceding,
}

impl Axis {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "child" => Self::Child,
            "descendant" => Self::Descendant,
            "descendant-or-self" => Self::DescendantOrSelf,
            "attribute" => Self::Attribute,
            "namespace" => Self::Namespace,
            "self" => Self::Itself,
            "following-sibling" => Self::FollowingSibling,
            "following" => Self::Following,
            "parent" => Self::Parent,
            "ancestor" => Self::Ancestor,
            "ancestor-or-self" => Self::AncestorOrSelf,
            "preceding-sibling" => Self::PrecedingSibling,
            "preceding" => Self::Preceding,
            _ => return None,
        })
    }

    /// Whether it runs against document order.
    pub const fn is_reverse(self) -> bool {
        matches!(self, Self::Ancestor | Self::AncestorOrSelf | Self::PrecedingSibling | Self::Preceding)
    }

    /// The kind of node that a bare name or `*` means on it.
    pub const fn principal_kind(self) -> Kind {
        match self {
            Self::Attribute => Kind::Attribute,
            Self::Namespace => Kind::Namespace,
            _ => Kind::Element,
        }
    }
}

impl Kind {
    /// The way from its parent to such a node.
    pub const fn axis(self) -> Axis {
        match self {
            Self::Attribute => Axis::Attribute,
            Self::Namespace => Axis::Namespace,
            _ => Axis::Child,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum NameTest {
    Any,
    Exact(Name),
    /// `prefix:*`
    InNamespace(Text),
    /// `*:local`
    Local(Text),
    /// No node passes, as when a type is asked for that only a schema could give.
    Never,
}

impl NameTest {
    #[inline(always)]
    pub fn accepts(&self, name: Option<&Name>) -> bool {
        match (self, name) {
            (Self::Any, _) => true,
            (Self::Exact(wanted), Some(name)) => wanted == name,
            (Self::InNamespace(uri), Some(name)) => uri == name.uri(),
            (Self::Local(local), Some(name)) => local == name.local(),
            _ => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct NodeTest {
    pub kind: Option<Kind>,
    /// For a document, this applies to its only element.
    pub name: NameTest,
}

impl NodeTest {
    pub const ANY: Self = Self { kind: None, name: NameTest::Any };

    pub const fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), name: NameTest::Any }
    }

    #[inline(always)]
    pub fn accepts(&self, node: &Node) -> bool {
        match self.kind {
            None => true,
            Some(kind) if kind != node.kind() => false,
            Some(Kind::Document) => self.accepts_document(node),
            Some(_) => self.name.accepts(node.name()),
        }
    }

    fn accepts_document(&self, document: &Node) -> bool {
        let mut content =
            document.children().filter(|child| matches!(child.kind(), Kind::Element | Kind::Text));
        self.name == NameTest::Any
            || (content.next().is_some_and(|only| self.name.accepts(only.name())) && content.next().is_none())
    }
}

/// Moves one node along an axis, so that only the nodes that pass the test are ever copied.
struct Walk<'t> {
    axis: Axis,
    test: &'t NodeTest,
    origin: u32,
    cursor: Node,
    has_moved: bool,
}

impl Node {
    /// The nodes on an axis that pass a test, nearest first.
    #[inline]
    pub fn axis<'t>(&self, axis: Axis, test: &'t NodeTest) -> impl Iterator<Item = Self> + use<'t> {
        Walk { axis, test, origin: self.index, cursor: self.clone(), has_moved: false }
    }

    /// The same for the three axes that most steps take, in a third of the time.
    #[inline]
    pub fn downward<'t>(&'t self, axis: Axis, test: &'t NodeTest) -> Option<impl Iterator<Item = Self> + 't> {
        let (here, entries) = (self.entry(), &self.tree.entries[..]);
        let mut rest = match axis {
            _ if !matches!(self.kind(), Kind::Element | Kind::Document)
                || test.kind == Some(Kind::Document) =>
            {
                return None;
            }
            Axis::Attribute => self.index + 1..here.second,
            Axis::Child => here.second..here.end,
            // Only a test of the kind leaves out the attributes on the way.
            Axis::Descendant if test.kind.is_some_and(|kind| kind != Kind::Attribute) => {
                here.second..here.end
            }
            _ => return None,
        };
        Some(std::iter::from_fn(move || {
            while !rest.is_empty() {
                let (index, entry) = (rest.start, &entries[rest.start as usize]);
                rest.start = if axis == Axis::Child { entry.end } else { index + 1 };
                if test.kind.is_none_or(|kind| kind == entry.kind && test.name.accepts(entry.name.as_ref())) {
                    return Some(self.at(index));
                }
            }
            None
        }))
    }
}

impl Iterator for Walk<'_> {
    type Item = Node;

    /// Inlined, since a node that comes back through memory is slow to read.
    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        let (index, binding) = self.advance();
        (index != NONE).then(|| Node { tree: self.cursor.tree.clone(), index, binding })
    }
}

impl Walk<'_> {
    /// Moves to the next node that passes the test, and returns its index and binding. At the end, the index is `NONE`.
    fn advance(&mut self) -> (u32, u32) {
        while let Some(place) = self.step() {
            (self.cursor.index, self.cursor.binding) = place;
            self.has_moved = true;
            if self.test.accepts(&self.cursor) {
                return place;
            }
        }
        (NONE, 0)
    }
    /// The index and binding of the node after the cursor.
    #[inline(always)]
    fn step(&self) -> Option<(u32, u32)> {
        use Axis::*;
        let Node { tree, index, binding } = &self.cursor;
        let entry = |index: u32| -> &Entry { &tree.entries[index as usize] };
        let (index, here, origin) = (*index, entry(*index), entry(self.origin));
        let is_container = || matches!(self.cursor.kind(), Kind::Element | Kind::Document);
        let has_siblings = || *binding == 0 && here.kind != Kind::Attribute && here.parent != NONE;
        let is_content = |&index: &u32| entry(index).kind != Kind::Attribute;
        let next = match (self.axis, self.has_moved) {
            (Itself | DescendantOrSelf | AncestorOrSelf, false) => return Some((index, *binding)),
            (Itself | Parent, true) => None,
            (Child, false) => Some(here.second).filter(|&child| is_container() && child < here.end),
            (Child, true) | (FollowingSibling, _) => {
                Some(here.end).filter(|&sibling| has_siblings() && sibling < entry(here.parent).end)
            }
            (Attribute, false) if !is_container() => None,
            (Attribute, _) => Some(index + 1).filter(|&attribute| attribute < origin.second),
            (Namespace, _) => {
                let is_on_element = here.kind == Kind::Element && (self.has_moved || *binding == 0);
                let count = if is_on_element { tree.scopes[here.first as usize].bindings().len() } else { 0 };
                return ((*binding as usize) < count).then_some((index, binding + 1));
            }
            (Descendant | DescendantOrSelf, _) if *binding > 0 => None,
            (Descendant | DescendantOrSelf, _) => (index + 1..origin.end).find(is_content),
            (Following, false) if *binding == 0 => (here.end..tree.entries.len() as u32).find(is_content),
            (Following, _) => (index + 1..tree.entries.len() as u32).find(is_content),
            (Parent | Ancestor | AncestorOrSelf, _) if *binding > 0 => Some(index),
            (Parent | Ancestor | AncestorOrSelf, _) => Some(here.parent).filter(|&parent| parent != NONE),
            (PrecedingSibling, _) if !has_siblings() || entry(here.parent).second == index => None,
            // The node just before is the sibling, or lies somewhere below it.
            (PrecedingSibling, _) => {
                std::iter::successors(Some(index - 1), |&below| Some(entry(below).parent))
                    .find(|&node| entry(node).parent == here.parent)
            }
            (Preceding, _) => {
                (0..index).rev().find(|node| is_content(node) && entry(*node).end <= self.origin)
            }
        };
        Some((next?, 0))
    }
}
