//! The context item, and its place in the sequence that is being walked.

use super::{Error, Item, Node, Result, fail};

/// The item that `.` stands for, and its place among its fellows, from 1.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub item: Option<&'a Item>,
    pub position: u32,
    pub size: u32,
}

impl<'a> Focus<'a> {
    pub const ABSENT: Self = Self { item: None, position: 0, size: 0 };

    pub const fn on(item: &'a Item) -> Self {
        Self { item: Some(item), position: 1, size: 1 }
    }

    /// A focus on each item in turn.
    #[inline]
    pub fn each(items: &'a [Item]) -> impl Iterator<Item = Self> {
        (1..).zip(items).map(|(position, item)| Self { item: Some(item), position, size: items.len() as u32 })
    }

    #[inline]
    pub fn item(self) -> Result<&'a Item> {
        self.item.ok_or_else(|| Error::new("XPDY0002", "there is no context item here"))
    }

    #[inline]
    pub fn node(self) -> Result<&'a Node> {
        match self.item()? {
            Item::Node(node) => Ok(node),
            other => fail!("XPTY0020", "the context item must be a node, not {}", other.describe()),
        }
    }
}
