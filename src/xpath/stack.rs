//! The values of local variables.

use super::{Environment, Expression, Focus, Item, Result, Sequence};

/// The frames of all calls in progress. Each variable has a slot of its own in its frame.
#[derive(Default)]
pub struct Stack {
    slots: Vec<Slot>,
    /// Where the innermost frame starts.
    base: usize,
}

enum Slot {
    Value(Sequence),
    /// Evaluated when it is first read, if ever. Stylesheets rely on that, since Saxon does so.
    Deferred(Box<Deferred>),
}

struct Deferred {
    expression: Expression,
    item: Option<Item>,
    position: u32,
    size: u32,
}

/// What is needed to return to the frame around.
#[derive(Clone, Copy)]
pub struct Outer(usize);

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

    #[inline]
    pub fn set(&mut self, slot: usize, value: Sequence) {
        self.slots[self.base + slot] = Slot::Value(value);
    }

    /// `None` if it is deferred.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&Sequence> {
        if let Slot::Value(value) = &self.slots[self.base + slot] { Some(value) } else { None }
    }

    pub fn defer(&mut self, slot: usize, expression: &Expression, Focus { item, position, size }: Focus<'_>) {
        let deferred = Deferred { expression: expression.clone(), item: item.cloned(), position, size };
        self.slots[self.base + slot] = Slot::Deferred(Box::new(deferred));
    }
}

/// Evaluates a deferred variable. It refers only to slots of this frame, which are as they were.
#[inline(never)]
pub fn force(environment: &mut impl Environment, slot: usize) -> Result<Sequence> {
    let stack = environment.stack();
    let value = match std::mem::replace(&mut stack.slots[stack.base + slot], Slot::Value(Sequence::Empty)) {
        Slot::Value(value) => value,
        Slot::Deferred(deferred) => {
            let Deferred { expression, item, position, size } = &*deferred;
            expression
                .evaluate(environment, Focus { item: item.as_ref(), position: *position, size: *size })?
        }
    };
    environment.stack().set(slot, value.clone());
    Ok(value)
}
