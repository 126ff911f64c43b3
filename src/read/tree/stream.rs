//! Turns a parser's events into records, without ever holding much of a document.
//!
//! Elements gather in a [`Tree`] until the outermost one closes, and that is a record. An element
//! that outgrows [`limits::RECORD_NODES`] is handed over as far as it has come and then forgotten,
//! so each of its further children is a record of its own:
//!
//! ```text
//! <pack> <a/> <b/> …too large… <y/>  text  <z/>  </pack>
//! |________ enter ________|   record text record leave
//! ```

use super::{Element, Tree};
use crate::model::Span;
use crate::read::fault::{Fault, Result};
use crate::read::limits::{self, MOST_CHILDREN};
use crate::read::syntax::sink::Sink;

/// No puzzle is nested this deep. Visitors recurse, so this also bounds their stack.
const RECORD_DEPTH: usize = 100;
/// The text of an element that has been entered is handed on whenever there is this much.
const TEXT_PORTION: usize = 32 << 10;

pub trait Visitor {
    /// A whole element.
    fn record(&mut self, element: Element<'_>);
    /// Takes the record that a text starts with, if that needs no parsing. Returns its length.
    fn take_unparsed(&mut self, text: &str, offset: u64) -> Option<usize>;
    /// An element that is still open, with its closed children and the text before each child.
    fn enter(&mut self, element: Element<'_>);
    /// Whole lines of text in the element that was entered last. Unless `is_end`, more follow.
    fn text(&mut self, text: &str, offset: u64, is_end: bool);
    fn leave(&mut self);
}

#[derive(Default)]
pub struct Records {
    tree: Tree,
    /// How many elements have been entered and not left.
    entered: usize,
    /// Their text that is not yet handed on, and where it starts.
    text: Option<(String, u64)>,
}

impl Records {
    /// The offset from which the input may still be looked at.
    pub fn oldest_offset(&self) -> Option<u64> {
        self.text.as_ref().map(|&(_, offset)| offset).or(self.tree.root().map(Element::offset))
    }
}

/// [`Records`] at work on one window of the input.
pub struct Stream<'a, V> {
    pub records: &'a mut Records,
    pub visitor: V,
}

impl<V: Visitor> Sink for Stream<'_, V> {
    #[inline(always)]
    fn take_unparsed(&mut self, text: &str, offset: u64) -> Option<usize> {
        let is_between_records = self.records.tree.depth() == 0 && self.records.text.is_none();
        if is_between_records { self.visitor.take_unparsed(text, offset) } else { None }
    }

    #[inline(always)]
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        let Records { tree, entered, .. } = &*self.records;
        if entered + tree.depth() == limits::NESTING {
            return Err(Fault::too_deep(tag.start));
        }
        if self.is_too_large(tag.start) {
            self.make_room(|stream| stream.is_too_large(tag.start));
        }
        self.end_text();
        self.records.tree.open(name, tag);
        Ok(())
    }

    #[inline(always)]
    fn attribute(&mut self, name: &str, value: &str, _: Span) {
        self.records.tree.attribute(name, value);
    }

    #[inline(always)]
    fn text(&mut self, text: &str, offset: u64) -> Result<()> {
        let tree = &mut self.records.tree;
        if tree.depth() == 0 {
            let is_indentation = self.records.text.is_none() && text.trim_ascii_start().is_empty();
            return if is_indentation { Ok(()) } else { self.loose_text(text, offset) };
        }
        tree.text(text);
        if tree.latest_text_length() > limits::RECORD_TEXT {
            self.make_room(|_| true);
        }
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, tag: Span) {
        let tree = &mut self.records.tree;
        if tree.depth() == 0 {
            self.end_text();
            self.records.entered -= 1;
            return self.visitor.leave();
        }
        tree.close(tag);
        if tree.depth() == 0 {
            if let Some(record) = tree.root() {
                self.visitor.record(record);
            }
            tree.clear();
        }
    }
}

impl<V: Visitor> Stream<'_, V> {
    #[inline(always)]
    fn is_too_large(&self, offset: u64) -> bool {
        let tree = &self.records.tree;
        tree.len() > limits::RECORD_NODES
            || tree.depth() >= RECORD_DEPTH
            || tree.root().is_some_and(|root| {
                root.child_count() > MOST_CHILDREN
                    || offset.saturating_sub(root.offset()) > limits::RECORD_BYTES
            })
    }

    /// Enters open elements, outermost first, for as long as that is needed.
    #[cold]
    fn make_room(&mut self, is_needed: impl Fn(&Self) -> bool) {
        while is_needed(self)
            && let Some(root) = self.records.tree.root()
        {
            self.visitor.enter(root);
            if self.records.tree.depth() == 1 {
                let (text, offset) = self.records.tree.latest_text();
                self.records.text = Some((text.to_owned(), offset));
            }
            self.records.entered += 1;
            self.records.tree.drop_root();
        }
    }

    #[inline(never)]
    fn loose_text(&mut self, text: &str, offset: u64) -> Result<()> {
        let (held, start) = self.records.text.get_or_insert_with(|| (String::new(), offset));
        held.push_str(text);
        if let Some(rest) =
            text.rsplit_once('\n').map(|(_, rest)| rest.len()).filter(|_| held.len() > TEXT_PORTION)
        {
            let lines = held.len() - rest;
            self.visitor.text(&held[..lines], *start, false);
            held.drain(..lines);
            *start = offset + (text.len() - rest) as u64;
        }
        if held.len() > limits::TOKEN { Err(Fault::too_long(*start, "this line")) } else { Ok(()) }
    }

    #[inline(always)]
    fn end_text(&mut self) {
        if self.records.text.is_some()
            && let Some((text, offset)) = self.records.text.take()
        {
            self.visitor.text(&text, offset, true);
        }
    }
}
