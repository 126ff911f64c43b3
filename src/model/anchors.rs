//! Where a record of a pack is written, as far as that differs from where the others are.

use super::{Label, Span};

/// The offset at which a record starts, and those at which its labels end.
///
/// If two records are written alike, each other place in one is as far from the anchor before it as in the other:
///
/// ```text
/// <game name="Tea" data="5.3…"/>    <game name="Scones" data=".1.…"/>
/// ^              ^                  ^                 ^
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchors([u64; Label::Id as usize + 2]);

/// Above every offset, so that `translate` skips it.
const UNUSED: u64 = u64::MAX;

impl Anchors {
    /// For a record that is written like no other.
    pub const NONE: Self = Self([UNUSED; _]);

    #[inline]
    pub const fn new(start: u64) -> Self {
        let mut anchors = Self::NONE;
        anchors.0[0] = start;
        anchors
    }

    #[inline]
    pub fn push(&mut self, end_of_label: u64) {
        self.0.iter_mut().filter(|anchor| **anchor == UNUSED).take(1).for_each(|free| *free = end_of_label);
    }

    /// The place in another record that corresponds to one in this. A place before this record stays as it is.
    #[inline]
    pub fn translate(&self, offset: u64, other: &Self) -> u64 {
        let before = self.0.iter().zip(other.0).take_while(|(anchor, _)| **anchor <= offset).last();
        before.map_or(offset, |(anchor, its)| its + (offset - anchor))
    }

    #[inline]
    pub fn translate_span(&self, span: &Span, other: &Self) -> Span {
        self.translate(span.start, other)..self.translate(span.end, other)
    }
}
