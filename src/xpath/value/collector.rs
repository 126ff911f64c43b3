//! Gathers a sequence from parts, and copies no long one.

use super::{Item, Lazy, Sequence};
use crate::xpath::{Result, limits};

#[derive(Default)]
pub struct Collector {
    /// The first part, as long as it is the only one or is long.
    front: Sequence,
    /// What follows it.
    items: Vec<Item>,
}

impl Collector {
    #[inline]
    pub fn add(&mut self, part: Sequence) -> Result<()> {
        match part {
            Sequence::Empty => {}
            _ if self.items.is_empty() && self.front.is_empty() => self.front = part,
            Sequence::One(item) => self.room_for(1)?.push(item),
            many => self.add_many(many)?,
        }
        Ok(())
    }

    fn add_many(&mut self, part: Sequence) -> Result<()> {
        let length = self.front.len() + self.items.len();
        if part.len() >= Sequence::LONG && part.len() > length {
            limits::allocate(length * size_of::<Item>())?;
            self.front = Lazy::join(std::mem::take(self).finish(), part);
        } else {
            self.room_for(part.len())?.extend_from_slice(&part);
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
        let short =
            if self.front.len() < Sequence::LONG { std::mem::take(&mut self.front) } else { Sequence::Empty };
        let more = more.max(self.items.len()) + short.len() + SPARE;
        limits::allocate(more * size_of::<Item>())?;
        self.items.reserve_exact(more);
        self.items.extend_from_slice(&short);
        Ok(())
    }

    #[inline]
    pub fn finish(self) -> Sequence {
        match self.front {
            front if self.items.is_empty() => front,
            Sequence::Empty => self.items.into(),
            front => Lazy::join(front, self.items.into()),
        }
    }
}

/// Joins some parts, or fails with the first that does.
#[inline]
pub fn concatenated(parts: impl IntoIterator<Item = Result<Sequence>>) -> Result<Sequence> {
    let mut all = Collector::default();
    parts.into_iter().try_for_each(|part| all.add(part?))?;
    Ok(all.finish())
}
