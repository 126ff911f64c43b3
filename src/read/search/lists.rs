//! Lists that run beside a list of puzzles, with an item for each.
//!
//! ```json
//! {"names": ["Monday", "Tuesday"], "puzzles": ["5.3…", ".1.…"]}
//! ```
//!
//! Those of a label give each puzzle its own. Any other keeps the puzzles from being dropped or moved.

use std::ops::Range;

use super::Walk;
use crate::model::{Key, Label, Medium, SourceRange, Span, Text, WrittenStatement};
use crate::read::relate::{ProvenanceBuilder, join_lists, label_text};
use crate::read::syntax::json;
use crate::read::tree::Element;
use crate::read::vocabulary::{Role, label_of_list};

/// At most this many lists in one element are compared.
const MOST_LISTS: usize = 64;

/// The children of an element, as far as they have been read.
#[derive(Default)]
pub struct List {
    count: usize,
    /// The name of the first, and whether another has a different one.
    item_name: u64,
    is_mixed: bool,
    label: Option<Label>,
    /// Only in a list of labels.
    items: Vec<(Text, Span)>,
}

/// A child that has ended, and is a list.
pub struct ClosedList {
    list: List,
    name: Text,
    step: Text,
    start: u64,
    grids: Range<u64>,
}

impl List {
    /// With the children that an element has so far.
    pub fn of(element: Element<'_>) -> Self {
        let label = (!element.is_leaf()).then(|| label_of_list(&element.name().raw)).flatten();
        let mut list = Self { label, ..Self::default() };
        element.children().for_each(|child| list.add(child));
        list
    }

    pub const fn keeps_items(&self) -> bool {
        self.label.is_some()
    }

    /// Counts a child by the hash of its name. That is all there is to do, unless it keeps its items.
    #[inline(always)]
    pub const fn count(&mut self, name: u64) {
        self.is_mixed |= self.count > 0 && self.item_name != name;
        (self.count, self.item_name) = (self.count + 1, name);
    }

    #[inline(always)]
    pub fn add(&mut self, child: Element<'_>) {
        self.count(child.name().hash);
        if self.keeps_items() {
            self.label.take_if(|_| !child.is_leaf());
            self.items.push((child.text().into(), child.span()));
        }
    }
}

impl Walk<'_> {
    /// To be called before the innermost element ends. A large one is gone by then.
    pub(super) fn close_lists(&mut self, element: Option<Element<'_>>) {
        let (mut lists, mut is_matched) = (std::mem::take(&mut self.frame().lists), false);
        let is_json = self.is_json();
        for puzzles in lists.iter().filter(|list| !list.grids.is_empty()) {
            let of_its_length = || lists.iter().filter(|other| other.list.count == puzzles.list.count);
            for answers in of_its_length().filter(|_| is_json) {
                join_lists(&mut self.search.queue.finds, puzzles.grids.clone(), answers.grids.clone());
            }
            for other in of_its_length().filter(|other| other.grids.is_empty()) {
                self.distribute(other, puzzles.grids.clone());
                is_matched = true;
            }
        }
        let Some(outer) = self.search.frames.len().checked_sub(2).filter(|&outer| outer > 0) else { return };
        // The two may stand in objects of their own, as in `{"meta": {"names": […]}, "data": {"puzzles": […]}}`.
        if is_json && !is_matched && self.frame().name != json::ITEM {
            let outer = &mut self.search.frames[outer].lists;
            outer.extend(lists.drain(..).take(MOST_LISTS.saturating_sub(outer.len())));
        }
        let (grids, role) = (self.frame().first..self.search.queue.count(), self.ancestry().role);
        let count = element.map_or(self.frame().list.count, Element::child_count);
        // In XML, only a plural shows that one child is a list.
        let is_too_short = count < 2 - usize::from(is_json || self.frame().name.ends_with('s'));
        let has_fewer_grids_than_items = (1..count as u64).contains(&(grids.end - grids.start));
        // A size or the rules may be a list too.
        let is_setting = role.is_property() && !role.is_label();
        if is_too_short || has_fewer_grids_than_items || is_setting || role == Role::History {
            return;
        }
        let frame = self.frame();
        let list = element.map_or_else(|| std::mem::take(&mut frame.list), List::of);
        let (name, step, start) = (frame.name.clone(), frame.step.clone(), frame.span.start);
        let lists = &mut self.search.frames[outer].lists;
        if !list.is_mixed && lists.len() < MOST_LISTS {
            lists.push(ClosedList { list, name, step, start, grids });
        }
    }

    /// Gives each puzzle its item of a list of labels. Any other list marks the puzzles as immovable.
    fn distribute(&mut self, ClosedList { list, name, step, start, .. }: &ClosedList, grids: Range<u64>) {
        let (depth, queue) = (self.search.frames.len() - 1, &mut self.search.queue);
        if list.label.is_none() && !(self.options.locates && list.count > 1) {
            return;
        } else if grids.start < queue.finds.numbers().start {
            return queue.too_late(&format!("an item of {name}"));
        }
        let puzzles: Vec<u64> = queue.finds.puzzles_in(grids).collect();
        if puzzles.len() != list.count {
            return;
        }
        for (index, number) in puzzles.into_iter().enumerate() {
            let Some((label, (text, span))) = list.label.zip(list.items.get(index)) else {
                let obstacle = format!(
                    "\"{name}\" has an item for each puzzle, and would fall out of step; put its items in the puzzles' records, or take it out"
                );
                if let Some(builder) = queue.finds.builder_mut(number) {
                    builder.provenance.obstacle = Some(obstacle.into());
                }
                continue;
            };
            let text = label_text(label, text.trim());
            queue.finds[number].set_label(label, text.clone());
            if let Some(ProvenanceBuilder { provenance, .. }) = queue.finds.builder_mut(number) {
                let (key, text, path) = (Key::Label(label), text.unwrap_or_default(), step.clone() + "/*");
                provenance.statements.push(WrittenStatement { key, text, depth, path, follows: false });
                let range = SourceRange { span: span.clone(), medium: Medium::Elements, parent: *start };
                provenance.elsewhere.push(range);
            }
        }
    }
}
