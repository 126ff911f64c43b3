//! Where instructions put what they make.

use crate::xpath::{
    Builder, Collector, Inheritance, Item, Kind, Name, Namespaces, Node, Result, Sequence, Text, fail, limits,
};

/// While an element or document is open, all goes into it. Otherwise it goes to the top level.
#[derive(Default)]
pub struct Sink {
    top: Top,
    tree: Option<Box<Builder>>,
    /// In a tree, a space parts two atomic values.
    is_after_atomic: bool,
}

enum Top {
    /// The value of a function, or of a variable with a type.
    Items(Collector),
    /// The value of an attribute, comment or text. No separator goes between two texts.
    Text { all: Text, separator: Text, previous: Option<Piece> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    TextNode,
    Other,
}

impl Default for Top {
    fn default() -> Self {
        Self::Items(Collector::default())
    }
}

impl Top {
    fn add(&mut self, items: Sequence) -> Result<()> {
        if let Self::Items(all) = self {
            return all.add(items);
        }
        items.flattened()?.iter().try_for_each(|item| {
            if item.arity().is_some() {
                fail!("FOTY0013", "{} has no text", item.describe());
            }
            let is_text = item.as_node().is_some_and(|node| node.kind() == Kind::Text);
            self.add_text(&item.to_text(), if is_text { Piece::TextNode } else { Piece::Other })
        })
    }

    fn add_text(&mut self, text: &str, piece: Piece) -> Result<()> {
        match self {
            Self::Items(all) => return all.add(Builder::leaf(Kind::Text, None, text)?.into()),
            Self::Text { .. } if text.is_empty() && piece == Piece::TextNode => {}
            Self::Text { all, separator, previous } => {
                limits::allocate(separator.len() + text.len())?;
                if previous
                    .replace(piece)
                    .is_some_and(|previous| previous == Piece::Other || piece == Piece::Other)
                {
                    all.push_str(separator);
                }
                all.push_str(text);
            }
        }
        Ok(())
    }
}

impl Sink {
    /// The text of whatever `fill` makes.
    pub fn text_of(separator: Text, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Text> {
        let mut sink =
            Self { top: Top::Text { all: Text::new(), separator, previous: None }, ..Self::default() };
        fill(&mut sink)?;
        Ok(if let Top::Text { all, .. } = sink.top { all } else { Text::new() })
    }

    /// The text of some items.
    #[inline]
    pub fn joined(items: Sequence, separator: &str) -> Result<Text> {
        if let [only] = &items[..]
            && only.arity().is_none()
        {
            Ok(only.to_text())
        } else {
            Self::text_of(separator.into(), |sink| sink.append(items))
        }
    }

    #[inline]
    pub fn items_of(fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Sequence> {
        let mut sink = Self::default();
        fill(&mut sink)?;
        Ok(if let Top::Items(all) = sink.top { all.finish() } else { Sequence::Empty })
    }

    /// A document around whatever `fill` makes. Only in a final one does `disable-output-escaping` count.
    pub fn document_of(
        base_uri: &Text,
        is_final: bool,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Node> {
        let mut sink = Self::default();
        sink.builder(base_uri).keeps_pieces = is_final;
        sink.builder(base_uri).start_document()?;
        fill(&mut sink)?;
        sink.builder(base_uri).end();
        Ok(sink.tree.take().map_or_else(|| Builder::new(Text::new()), |tree| *tree).finish())
    }

    fn builder(&mut self, base_uri: &Text) -> &mut Builder {
        self.is_after_atomic = false;
        self.tree.get_or_insert_with(|| Box::new(Builder::new(base_uri.clone())))
    }

    pub fn document(&mut self, base_uri: &Text, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let document = Self::document_of(base_uri, false, fill)?;
        self.append(document.into())
    }

    pub fn start_element(
        &mut self,
        name: Name,
        namespaces: Namespaces,
        inheritance: Inheritance,
        base_uri: &Text,
    ) -> Result<()> {
        self.builder(base_uri).start_element(name, namespaces, inheritance)
    }

    /// Starts an element with another's name, and perhaps its namespaces.
    pub fn start_copy(
        &mut self,
        element: &Node,
        with_namespaces: bool,
        inheritance: Inheritance,
    ) -> Result<()> {
        let namespaces = if with_namespaces { element.namespaces() } else { Namespaces::default() };
        element.name().map_or(Ok(()), |name| {
            // Only the root of a new tree has a base of its own.
            let base_uri = if self.tree.is_some() { Text::new() } else { element.base_uri() };
            self.start_element(name.clone(), namespaces, inheritance, &base_uri)
        })
    }

    pub fn end_element(&mut self) -> Result<()> {
        self.is_after_atomic = false;
        self.tree.iter_mut().for_each(|tree| tree.end());
        self.close_tree()
    }

    /// An element that was begun at the top level has no parent.
    fn close_tree(&mut self) -> Result<()> {
        self.tree.take_if(|tree| tree.depth() == 0).map_or(Ok(()), |tree| self.top.add(tree.finish().into()))
    }

    pub fn text(&mut self, text: &str, is_raw: bool) -> Result<()> {
        self.is_after_atomic = false;
        match &mut self.tree {
            Some(tree) => tree.text(text, is_raw && tree.keeps_pieces),
            None if is_raw => self.top.add(Builder::raw_text(text)?.into()),
            None => self.top.add_text(text, Piece::TextNode),
        }
    }

    /// One text from several items. Saxon wraps each on its own, so a final tree gets them one by one.
    #[inline]
    pub fn joined_text(&mut self, items: Sequence, separator: &str, is_raw: bool) -> Result<()> {
        // Texts that meet get no separator, and an array or function needs the checks of `joined`.
        let needs_joining = |item: &Item| {
            item.arity().is_some() || item.as_node().is_some_and(|node| node.kind() == Kind::Text)
        };
        match &items[..] {
            [Item::Node(node)] => self.text(&node.value(), is_raw),
            [first, rest @ ..]
                if self.tree.as_ref().is_some_and(|tree| tree.keeps_pieces)
                    && !items.iter().any(needs_joining) =>
            {
                self.text(&first.to_text(), is_raw)?;
                rest.iter().try_for_each(|item| {
                    self.text(separator, is_raw).and_then(|()| self.text(&item.to_text(), is_raw))
                })
            }
            _ => self.text(&Self::joined(items, separator)?, is_raw),
        }
    }

    /// An attribute, comment, processing instruction or namespace.
    pub fn leaf(&mut self, kind: Kind, name: Option<&Name>, value: &str) -> Result<()> {
        self.is_after_atomic = false;
        match &mut self.tree {
            Some(tree) => tree.add_leaf(kind, name, value),
            None => self.top.add(Builder::leaf(kind, name.cloned(), value)?.into()),
        }
    }

    /// Adds items as they are. Only inside a tree must a node be copied.
    #[inline]
    pub fn append(&mut self, items: Sequence) -> Result<()> {
        if self.tree.is_none() {
            return self.top.add(items);
        }
        items.iter().try_for_each(|item| self.copy(item, true))
    }

    pub fn copy(&mut self, item: &Item, with_namespaces: bool) -> Result<()> {
        match (&self.tree, item) {
            (Some(_), Item::Node(text)) if text.is_raw() => return self.text(&text.value(), true),
            (Some(_), Item::Array(_)) => return self.append(Sequence::from(item.clone()).flattened()?),
            (Some(_), Item::Map(_) | Item::Function(_)) => {
                fail!("XTDE0450", "{} cannot be added to a tree", item.describe())
            }
            _ => {}
        }
        let was_after_atomic = std::mem::replace(&mut self.is_after_atomic, item.as_node().is_none());
        match (&mut self.tree, item) {
            (Some(tree), Item::Node(node)) => tree.copy(node, with_namespaces),
            (Some(tree), atomic) => {
                tree.text(if was_after_atomic { " " } else { "" }, false)?;
                tree.text(&atomic.to_text(), false)
            }
            (None, Item::Node(node)) if node.kind() == Kind::Document => {
                let copy =
                    Self::document_of(&node.base_uri(), false, |sink| sink.copy(item, with_namespaces))?;
                self.top.add(copy.into())
            }
            (None, Item::Node(node)) if node.kind() == Kind::Element => {
                self.builder(&node.base_uri()).copy(node, with_namespaces)?;
                self.close_tree()
            }
            (None, Item::Node(leaf)) => self.leaf(leaf.kind(), leaf.name(), &leaf.value()),
            (None, atomic) => self.top.add(atomic.clone().into()),
        }
    }
}
