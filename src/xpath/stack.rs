//! The values of local variables.

use super::{Expression, Focus, Item, Sequence};

/// The frames of all calls in progress. Each variable has a slot of its own in its frame.
#[derive(Default)]
pub struct Stack {
    slots: Vec<Slot>,
    /// Where the innermost frame starts.
    base: usize,
}

#[derive(Clone)]
pub enum Slot {
    Value(Sequence),
    /// Evaluated when it is first read, if ever. Stylesheets rely on that, since Saxon does so.
    Deferred(Box<Deferred>),
}

#[derive(Clone)]
pub struct Deferred {
    pub expression: Expression,
    pub item: Option<Item>,
    pub position: u32,
    pub size: u32,
}

/// What is needed to return to the frame around.
#[derive(Clone, Copy)]
pub struct Outer(usize);

/// Where the stack has stood, to go back to after an error that is caught.
#[derive(Clone, Copy)]
pub struct Mark {
    base: usize,
    length: usize,
}

impl Stack {
    /// Adds an argument for the next frame.
    #[inline]
    pub fn push(&mut self, argument: Sequence) {
        self.slots.push(Slot::Value(argument));
    }

    /// The latest arguments.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = &Sequence> {
        self.slots[self.slots.len() - count..]
            .iter()
            .filter_map(|slot| if let Slot::Value(value) = slot { Some(value) } else { None })
    }

    /// Starts a frame whose first slots are the latest `arguments`.
    #[inline]
    pub fn enter(&mut self, arguments: usize, size: usize) -> Outer {
        let outer = Outer(std::mem::replace(&mut self.base, self.slots.len() - arguments));
        self.slots.resize_with(self.base + size, || Slot::Value(Sequence::Empty));
        outer
    }

    /// Ends the innermost frame. The latest `arguments` stay, for a tail call.
    #[inline]
    pub fn leave(&mut self, outer: Outer, arguments: usize) {
        self.slots.drain(self.base..self.slots.len() - arguments);
        self.base = outer.0;
    }

    pub const fn mark(&self) -> Mark {
        Mark { base: self.base, length: self.slots.len() }
    }

    pub fn unwind(&mut self, Mark { base, length }: Mark) {
        self.base = base;
        self.slots.truncate(length);
    }

    #[inline]
    pub fn set(&mut self, slot: usize, value: Sequence) {
        self.slots[self.base + slot] = Slot::Value(value);
    }

    /// `None` if it is deferred.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&Sequence> {
        if let Slot::Value(value) = &self.slots[self.base + slot] { Some(value) } else { None }
    }

    pub fn take(&mut self, slot: usize) -> Slot {
        std::mem::replace(&mut self.slots[self.base + slot], Slot::Value(Sequence::Empty))
    }

    pub fn put(&mut self, slot: usize, content: Slot) {
        self.slots[self.base + slot] = content;
    }

    pub fn defer(&mut self, slot: usize, expression: &Expression, Focus { item, position, size }: Focus<'_>) {
        let deferred = Deferred { expression: expression.clone(), item: item.cloned(), position, size };
        self.slots[self.base + slot] = Slot::Deferred(Box::new(deferred));
    }
}
