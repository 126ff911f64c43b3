//! Arrays. A changed copy shares nearly all of the original, so building one by `array:append` takes linear time.

use std::cell::RefCell;
use std::ops::{Index, Range};
use std::rc::Rc;

use rpds::Vector;

use super::{Nested, Sequence, SequenceType};
use crate::xpath::limits;

#[derive(Clone, Default)]
pub struct Array {
    /// Its members are a range of these.
    all: Nested<Vector<Sequence>>,
    range: Range<usize>,
    /// A type that all its members are known to have.
    known_type: RefCell<Option<Rc<SequenceType>>>,
}

impl Array {
    pub fn len(&self) -> usize {
        self.range.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Sequence> + ExactSizeIterator + Clone {
        self.range.clone().map(|index| &self.all[index])
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut part = self.clone();
        part.range = self.range.start + range.start..self.range.start + range.end;
        part
    }

    /// Replaces a member, or adds one after the last.
    pub fn put(&mut self, index: usize, member: Sequence) {
        self.known_type.get_mut().take_if(|known_type| !known_type.accepts(&member));
        let index = self.range.start + index;
        self.range.end = self.range.end.max(index + 1);
        if index < self.all.len() {
            self.all.set_mut(index, member);
        } else {
            limits::note(2 * size_of::<Sequence>());
            self.all.push_back_mut(member);
        }
    }

    pub(super) fn all_are(&self, wanted: &Rc<SequenceType>) -> bool {
        let passes = self.known_type.borrow().as_ref() == Some(wanted)
            || self.iter().all(|member| wanted.accepts(member));
        if passes {
            self.known_type.replace(Some(wanted.clone()));
        }
        passes
    }
}

impl Index<usize> for Array {
    type Output = Sequence;

    fn index(&self, index: usize) -> &Sequence {
        &self.all[self.range.start + index]
    }
}

impl Extend<Sequence> for Array {
    fn extend<I: IntoIterator<Item = Sequence>>(&mut self, members: I) {
        members.into_iter().for_each(|member| self.put(self.len(), member));
    }
}

impl FromIterator<Sequence> for Array {
    fn from_iter<I: IntoIterator<Item = Sequence>>(members: I) -> Self {
        let mut array = Self::default();
        array.extend(members);
        array
    }
}
