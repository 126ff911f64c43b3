//! A value that may hold others to any depth.

use std::ops::{Deref, DerefMut};

/// Room on the stack for one level of dropping, and a new segment with room for thousands.
const RED_ZONE: usize = 64 << 10;
const SEGMENT: usize = 4 << 20;

/// Dropping an array in an array, and so on a million times, would overflow the stack. This makes it grow.
#[derive(Clone)]
pub struct Nested<T>(Option<T>);

impl<T> From<T> for Nested<T> {
    fn from(content: T) -> Self {
        Self(Some(content))
    }
}

impl<T: Default> Default for Nested<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> Deref for Nested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("it is empty only once it is dropped")
    }
}

impl<T> DerefMut for Nested<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("it is empty only once it is dropped")
    }
}

impl<T> Drop for Nested<T> {
    fn drop(&mut self) {
        stacker::maybe_grow(RED_ZONE, SEGMENT, || self.0 = None);
    }
}
