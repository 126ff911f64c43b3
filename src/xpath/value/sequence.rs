use std::cell::LazyCell;
use std::ops::{Deref, Range};
use std::rc::Rc;

use super::Item;
use crate::xpath::{Node, Result, Text, fail, limits};

/// Items in a row. Copying one, or taking a part of it, copies no item.
#[derive(Clone, Default)]
pub enum Sequence {
    #[default]
    Empty,
    One(Item),
    /// Two or more: a range of a shared list.
    Many(Rc<Vec<Item>>, Range<u32>),
    /// What [`followed_by`](Self::followed_by) and [`preceded_by`](Self::preceded_by) give. It is joined when it is first looked at.
    Appended(Rc<Joining>),
}

type Joining = LazyCell<Sequence, Box<dyn FnOnce() -> Sequence>>;

/// Out of line, since nearly every use of a sequence has this arm.
#[cold]
#[inline(never)]
fn items_of(joining: &Joining) -> &[Item] {
    joining
}

impl Deref for Sequence {
    type Target = [Item];

    #[inline]
    fn deref(&self) -> &[Item] {
        match self {
            Self::Empty => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(items, range) => &items[range.start as usize..range.end as usize],
            Self::Appended(joining) => items_of(joining),
        }
    }
}

impl Sequence {
    /// The items from `start` and before `end`, counted from 0, as far as there are any.
    pub fn slice(&self, start: usize, end: usize) -> Self {
        let end = end.min(self.len());
        match (self.joined(), end.saturating_sub(start)) {
            (_, 0) => Self::Empty,
            (Self::Many(items, range), 2..) => {
                Self::Many(items.clone(), range.start + start as u32..range.start + end as u32)
            }
            _ => Self::One(self[start].clone()),
        }
    }

    fn joined(&self) -> &Self {
        if let Self::Appended(joining) = self { joining } else { self }
    }

    /// This sequence and then another, for when this one is long.
    ///
    /// In the tail call `f(($all, $next))`, the variable `$all` is gone by the time that the argument
    /// is looked at. Its list then has one owner and grows in place, so the loop takes linear time.
    pub fn followed_by(self, rest: Self) -> Result<Self> {
        limits::allocate(size_of_val(&rest[..]))?;
        let first = self.joined().clone();
        let join = move || {
            let mut items = first.into_vec();
            items.extend_from_slice(&rest);
            items.into()
        };
        Ok(Self::Appended(Rc::new(LazyCell::new(Box::new(join)))))
    }

    /// The same for what goes before it. The list keeps room at its front, outside its range.
    pub fn preceded_by(self, front: Self) -> Result<Self> {
        limits::allocate(size_of_val(&front[..]))?;
        let mut rest = self.joined().clone();
        let join = move || {
            if let Self::Many(items, range) = &mut rest
                && let (Some(items), Some(start)) =
                    (Rc::get_mut(items), (range.start as usize).checked_sub(front.len()))
            {
                items[start..range.start as usize].clone_from_slice(&front);
                range.start = start as u32;
                return rest;
            }
            limits::note(2 * size_of_val(&rest[..]));
            let mut items = vec![Item::Boolean(false); rest.len() / 2];
            let start = items.len() as u32;
            items.extend(front.iter().chain(rest.iter()).cloned());
            let end = items.len() as u32;
            Self::Many(items.into(), start..end)
        };
        Ok(Self::Appended(Rc::new(LazyCell::new(Box::new(join)))))
    }

    pub fn into_vec(self) -> Vec<Item> {
        match self {
            Self::Many(items, range) if range.len() == items.len() && Rc::strong_count(&items) == 1 => {
                Rc::unwrap_or_clone(items)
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

/// Joins some parts, or fails with the first that does.
pub fn concatenated(parts: impl IntoIterator<Item = Result<Sequence>>) -> Result<Sequence> {
    let mut all = Collector::default();
    parts.into_iter().try_for_each(|part| all.add(part?))?;
    Ok(all.finish())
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
            length => Self::Many(Rc::new(items), 0..length as u32),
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

/// Gathers a sequence from parts. If only one part has items, it is shared and not copied.
#[derive(Default)]
pub struct Collector {
    only: Sequence,
    items: Vec<Item>,
}

impl Collector {
    #[inline]
    pub fn add(&mut self, part: Sequence) -> Result<()> {
        match part {
            Sequence::Empty => {}
            _ if self.items.is_empty() && matches!(self.only, Sequence::Empty) => self.only = part,
            Sequence::One(item) => self.room_for(1)?.push(item),
            many => self.room_for(many.len())?.extend_from_slice(&many),
        }
        Ok(())
    }

    #[inline]
    fn room_for(&mut self, more: usize) -> Result<&mut Vec<Item>> {
        if self.items.capacity() - self.items.len() < more {
            self.grow(more)?;
        }
        Ok(&mut self.items)
    }

    fn grow(&mut self, more: usize) -> Result<()> {
        /// Sequences that are built from parts tend to get a few more.
        const SPARE: usize = 8;
        /// Above this, sizes are rounded. If each list were a little longer than the last, the
        /// allocator could never use its memory again.
        const LARGE: usize = 4096;
        let more = more.max(self.items.len()) + self.only.len() + SPARE;
        let more = if more > LARGE { more.next_multiple_of(LARGE) } else { more };
        limits::allocate(more * size_of::<Item>())?;
        self.items.reserve_exact(more);
        self.items.extend_from_slice(&std::mem::take(&mut self.only));
        Ok(())
    }

    #[inline]
    pub fn finish(self) -> Sequence {
        if self.items.is_empty() { self.only } else { self.items.into() }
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
