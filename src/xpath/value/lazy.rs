//! Long sequences whose items are not made until they are needed.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::{Item, ItemType, List, Sequence};
use crate::xpath::limits;

pub struct Lazy {
    pub(super) length: usize,
    /// `None` once it has given the sequence.
    recipe: RefCell<Option<Recipe>>,
    made: OnceCell<Sequence>,
}

enum Recipe {
    /// One sequence and then another.
    ///
    /// In the tail call `f(($all, $next))`, the variable `$all` is gone by the time that the argument
    /// is looked at. Its list then has one owner and grows in place, so the loop takes linear time.
    Join(Sequence, Sequence),
    Integers(Range<i64>),
}

impl Lazy {
    fn sequence(length: usize, recipe: Recipe) -> Sequence {
        Sequence::Lazy(Rc::new(Self { length, recipe: RefCell::new(Some(recipe)), made: OnceCell::new() }))
    }

    pub(super) fn join(front: Sequence, back: Sequence) -> Sequence {
        // The parts are made now, so that no chain of recipes builds up.
        let made = |part: Sequence| if let Sequence::Lazy(lazy) = &part { lazy.made().clone() } else { part };
        Self::sequence(front.len() + back.len(), Recipe::Join(made(front), made(back)))
    }

    /// Making the items cannot fail, so whoever may look at them must first see that there is room.
    pub fn integers(range: Range<i64>) -> Sequence {
        match range.size_hint().0 {
            ..Sequence::LONG => range.map(Item::Integer).collect(),
            length => Self::sequence(length, Recipe::Integers(range)),
        }
    }

    /// The two that it joins, unless it has done so.
    pub(super) fn parts(&self) -> Option<[Sequence; 2]> {
        if let Some(Recipe::Join(front, back)) = &*self.recipe.borrow() {
            Some([front.clone(), back.clone()])
        } else {
            None
        }
    }

    fn made(&self) -> &Sequence {
        self.made.get_or_init(|| match self.recipe.take() {
            Some(Recipe::Join(front, back)) => List::join(front, back),
            Some(Recipe::Integers(range)) => {
                limits::note(self.length * size_of::<Item>());
                range.map(Item::Integer).collect()
            }
            None => Sequence::Empty,
        })
    }

    /// Out of line, since nearly every use of a sequence has an arm for this.
    #[cold]
    #[inline(never)]
    pub(super) fn items(&self) -> &[Item] {
        self.made()
    }

    pub(super) fn slice(&self, start: usize, end: usize) -> Sequence {
        if let Some(Recipe::Integers(range)) = &*self.recipe.borrow() {
            return Self::integers(range.start + start as i64..range.start + end as i64);
        }
        self.made().slice(start, end)
    }

    pub(super) fn all_are(&self, wanted: &ItemType) -> bool {
        match &*self.recipe.borrow() {
            Some(Recipe::Join(front, back)) => front.all_are(wanted) && back.all_are(wanted),
            Some(Recipe::Integers(_)) => wanted.accepts(&Item::Integer(0)),
            None => self.made().all_are(wanted),
        }
    }
}
