//! Looking at sequences, and making them from items.

use std::ops::Deref;
use std::rc::Rc;

use super::{Collector, Item, ItemType, List, Sequence, concatenated};
use crate::xpath::{Node, Result, Text, fail, limits};

impl Deref for Sequence {
    type Target = [Item];

    #[inline]
    fn deref(&self) -> &[Item] {
        match self {
            Self::Empty => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(list, range) => &list.items[range.start as usize..range.end as usize],
            Self::Lazy(lazy) => lazy.items(),
        }
    }
}

impl Sequence {
    /// From this many items on, it pays to avoid a copy or a second check of their types.
    pub const LONG: usize = 128;

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::One(_) => 1,
            Self::Many(_, range) => (range.end - range.start) as usize,
            Self::Lazy(lazy) => lazy.length,
        }
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The items from `start` and before `end`, counted from 0, as far as there are any.
    #[inline]
    pub fn slice(&self, start: usize, end: usize) -> Self {
        let end = end.min(self.len());
        match (self, end.saturating_sub(start)) {
            (_, 0) => Self::Empty,
            (Self::Lazy(lazy), _) => lazy.slice(start, end),
            (Self::Many(list, range), 2..) => {
                Self::Many(list.clone(), range.start + start as u32..range.start + end as u32)
            }
            _ => Self::One(self[start].clone()),
        }
    }

    #[inline]
    pub(super) fn all_are(&self, wanted: &ItemType) -> bool {
        match self {
            Self::One(item) => wanted.accepts(item),
            Self::Many(list, range) if self.len() >= Self::LONG => {
                list.all_are(range.start as usize..range.end as usize, wanted)
            }
            Self::Lazy(lazy) => lazy.all_are(wanted),
            _ => wanted.accepts_all(self),
        }
    }

    /// The two that it is joined from, if that has been put off.
    pub(super) fn parts(&self) -> Option<[Self; 2]> {
        if let Self::Lazy(lazy) = self { lazy.parts() } else { None }
    }

    pub(super) fn followed_by(self, rest: Self) -> Result<Self> {
        concatenated([Ok(self), Ok(rest)])
    }

    /// Fails if its items, which may not be made yet, would take too much memory.
    pub fn with_room(self) -> Result<Self> {
        let unmade = if matches!(self, Self::Lazy(_)) { self.len() } else { 0 };
        limits::allocate(unmade.saturating_mul(size_of::<Item>())).map(|()| self)
    }

    pub fn into_vec(self) -> Vec<Item> {
        match self {
            Self::Many(list, range) if range.len() == list.items.len() && Rc::strong_count(&list) == 1 => {
                Rc::unwrap_or_clone(list).items
            }
            other => {
                limits::note(size_of_val(&other[..]));
                other.to_vec()
            }
        }
    }

    /// With the members of each array in its place.
    pub fn flattened(self) -> Result<Self> {
        if !self.iter().any(|item| matches!(item, Item::Array(_))) {
            return Ok(self);
        }
        let mut all = Collector::default();
        for item in self.iter() {
            match item {
                Item::Array(members) => members
                    .iter()
                    .try_for_each(|member| all.add(limits::nested(|| member.clone().flattened())?))?,
                other => all.add(other.clone().into())?,
            }
        }
        Ok(all.finish())
    }

    pub fn atomized(self) -> Result<Self> {
        if self.iter().all(Item::is_atomic) {
            return Ok(self);
        }
        let value_of = |item: &Item| match item.arity() {
            Some(_) => fail!("FOTY0013", "{} has no atomic value", item.describe()),
            None => Ok(item.atomized().into_owned()),
        };
        self.flattened()?.iter().map(value_of).collect()
    }

    /// The atomic value of a sequence that may have one item at most.
    #[inline]
    pub fn into_atomic(self) -> Result<Option<Item>> {
        match self {
            Self::Empty => Ok(None),
            Self::One(node @ Item::Node(_)) => Ok(Some(node.atomized().into_owned())),
            Self::One(atomic) if atomic.is_atomic() => Ok(Some(atomic)),
            other => match &other.atomized()?[..] {
                [_, _, ..] => fail!("XPTY0004", "one item is allowed here, not several"),
                values => Ok(values.first().cloned()),
            },
        }
    }

    /// The effective boolean value: what `if` makes of it.
    #[inline]
    pub fn to_bool(&self) -> Result<bool> {
        Ok(match &self[..] {
            [] => false,
            [Item::Boolean(value)] => *value,
            [Item::Node(_), ..] => true,
            [Item::Untyped(text) | Item::String(text) | Item::AnyUri(text)] => !text.is_empty(),
            [Item::Restricted(_, value)] => Self::One((**value).clone()).to_bool()?,
            [number] if number.is_number() => !number.is_nan() && number.to_double() != 0.0,
            _ => fail!("FORG0006", "{} is neither true nor false", self.describe()),
        })
    }

    /// The items as strings, with a separator between them.
    pub fn join(&self, separator: &str) -> Result<Text> {
        if let [only] = &self[..] {
            return Ok(only.to_text());
        }
        let mut all = Text::new();
        for (index, text) in self.iter().map(Item::to_text).enumerate() {
            limits::allocate(separator.len() + text.len())?;
            all.push_str(if index > 0 { separator } else { "" });
            all.push_str(&text);
        }
        Ok(all)
    }

    /// A few words for a message.
    pub fn describe(&self) -> String {
        match &self[..] {
            [] => "an empty sequence".to_owned(),
            [only] => only.describe(),
            [first, ..] => format!("{} items, starting with {}", self.len(), first.describe()),
        }
    }
}

impl<T: Into<Item>> From<T> for Sequence {
    #[inline]
    fn from(item: T) -> Self {
        Self::One(item.into())
    }
}

impl From<Vec<Item>> for Sequence {
    fn from(mut items: Vec<Item>) -> Self {
        match items.len() {
            0 | 1 => items.pop().map_or(Self::Empty, Self::One),
            length => Self::Many(Rc::new(List::new(items)), 0..length as u32),
        }
    }
}

impl<T: Into<Item>> FromIterator<T> for Sequence {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().map(Into::into);
        let Some(first) = items.next() else { return Self::Empty };
        let Some(second) = items.next() else { return Self::One(first) };
        let mut all = Vec::with_capacity(items.size_hint().0.max(6) + 2);
        all.extend([first, second]);
        all.extend(items);
        all.into()
    }
}

/// Sorts nodes and drops repeats. Most often they are in order already.
pub fn in_document_order(nodes: Sequence) -> Sequence {
    let rank = |item: &Item| item.as_node().map(Node::rank);
    if nodes.windows(2).all(|pair| rank(&pair[0]) < rank(&pair[1])) {
        return nodes;
    }
    let mut nodes = nodes.into_vec();
    nodes.sort_by_key(rank);
    nodes.dedup_by_key(|item| rank(item));
    nodes.into()
}
