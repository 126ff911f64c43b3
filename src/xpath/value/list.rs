//! The items that the parts of a long sequence share.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::{Item, ItemType, Sequence};
use crate::xpath::limits;

#[derive(Clone)]
pub struct List {
    pub(super) items: Vec<Item>,
    /// The types that some of them are known to have. Else a recursion would check a typed parameter anew in each call.
    known_types: RefCell<Vec<(ItemType, Range<usize>)>>,
}

impl List {
    #[inline]
    pub(super) const fn new(items: Vec<Item>) -> Self {
        Self { items, known_types: RefCell::new(Vec::new()) }
    }

    /// Checks only the items that are not known yet. The known range grows if `range` touches it, and else is replaced.
    ///
    /// ```text
    /// known     . # # # . . .
    /// range     . . . # # # .
    /// checked   . . . . # # .
    /// ```
    pub(super) fn all_are(&self, range: Range<usize>, wanted: &ItemType) -> bool {
        let touches = |known: &Range<usize>| known.start <= range.end && range.start <= known.end;
        let known = self
            .known_types
            .borrow()
            .iter()
            .find(|(item_type, _)| item_type == wanted)
            .map(|(_, known)| known.clone());
        let known = known.filter(touches).unwrap_or(range.start..range.start);
        let both = known.start.min(range.start)..known.end.max(range.end);
        let passes = wanted.accepts_all(&self.items[both.start..known.start])
            && wanted.accepts_all(&self.items[known.end..both.end]);
        if passes {
            let mut known_types = self.known_types.borrow_mut();
            known_types.retain(|(other, _)| other != wanted);
            known_types.push((wanted.clone(), both));
        }
        passes
    }

    /// One sequence and then another. The list of the longer one grows in place, unless it is shared.
    pub(super) fn join(front: Sequence, back: Sequence) -> Sequence {
        let (list, start) = if front.len() >= back.len() {
            let (mut list, start) = Self::owning(front, 0);
            list.items.extend_from_slice(&back);
            (list, start)
        } else {
            let (mut list, end) = Self::owning(back, front.len());
            list.items[end - front.len()..end].clone_from_slice(&front);
            (list, end - front.len())
        };
        let range = start as u32..list.items.len() as u32;
        Sequence::Many(Rc::new(list), range)
    }

    /// A list that ends with a sequence and has some `room` before it, and the index at which the sequence starts.
    fn owning(sequence: Sequence, room: usize) -> (Self, usize) {
        let Sequence::Many(shared, range) = sequence else {
            return Self::new(sequence.to_vec()).copy(0..sequence.len(), room);
        };
        let range = range.start as usize..range.end as usize;
        // A queue leaves items behind at its front, and they must not pile up.
        let fits = (room..=room + range.len()).contains(&range.start);
        match Rc::try_unwrap(shared) {
            Ok(mut list) if fits => {
                list.items.truncate(range.end);
                list.known_types = list.known_types_in(&range, range.start);
                (list, range.start)
            }
            Ok(list) => list.copy(range, room),
            Err(shared) => shared.copy(range, room),
        }
    }

    /// With `room` wanted, half the length is left free too, so that adding to the front again and again takes linear time.
    fn copy(&self, range: Range<usize>, room: usize) -> (Self, usize) {
        let start = if room > 0 { room + range.len() / 2 } else { 0 };
        // Were each copy a little longer than the last, the allocator could never use their memory again.
        let mut items = Vec::with_capacity((start + range.len() + 1).next_power_of_two());
        limits::note((start + range.len()) * size_of::<Item>());
        // Fillers, which lie outside every sequence's range.
        items.resize(start, Item::Boolean(false));
        items.extend_from_slice(&self.items[range.clone()]);
        (Self { items, known_types: self.known_types_in(&range, start) }, start)
    }

    /// What is known of the items in a range, once they have moved to another `start`.
    fn known_types_in(&self, range: &Range<usize>, start: usize) -> RefCell<Vec<(ItemType, Range<usize>)>> {
        let moved = |index: usize| index.clamp(range.start, range.end) - range.start + start;
        let known_types = self.known_types.borrow();
        RefCell::new(
            known_types
                .iter()
                .map(|(item_type, known)| (item_type.clone(), moved(known.start)..moved(known.end)))
                .collect(),
        )
    }
}
