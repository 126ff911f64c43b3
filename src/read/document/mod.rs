//! Searches an XML or HTML document for puzzles without holding all of it.
//!
//! Elements gather in a [`Tree`] until the outermost one closes. That is a record, and [`search`]
//! looks through it. An element that grows too large to be one puzzle becomes a container instead:
//! only what it says about its content is kept, and each of its children is a record of its own.

pub mod names;
mod properties;
mod search;
mod sites;
pub mod tree;

use crate::model::{Problem, Span};
use crate::read::XSLT_NAMESPACE;
use crate::read::declared::Declared;
use crate::read::fault::{Fault, Result};
use crate::read::finds::{Find, Finisher, Place, Results};
use crate::read::grid::split;
use crate::read::labels::Labels;
use crate::read::limits;
use crate::read::options::ReadOptions;
use crate::read::pairing;
use crate::read::source::window::Window;
use crate::read::syntax::sink::Sink;
use crate::read::vocabulary::Role;
use search::{Scope, Search};
use tree::{Element, Tree};

/// No puzzle has this many children: 625 cells, and some labels and groups.
const CONTAINER_CHILDREN: usize = 800;
/// No puzzle is nested this deep. The search recurses, so this also bounds its stack.
const RECORD_DEPTH: usize = 100;
const LOOK_EVERY: usize = 64;
/// Finds wait for their neighbours until there are this many.
const FINDS_HELD: usize = 64;

struct Container {
    scope: Scope,
    declared: Declared,
    labels: Labels,
    /// Its first find that is still held.
    first_find: usize,
    /// The names of its last record and where that put its puzzle, if it was only a classic string.
    routine: Option<((u32, Option<u32>), Place)>,
    /// Text of its own that waits for the next tag, and where it starts.
    text: (String, u64),
}

impl Container {
    /// In a pack, nearly every record is like the last but for its digits, and needs no search.
    #[inline]
    fn search(&mut self, record: Element<'_>, search: &mut Search<'_>, keeps_names: bool) {
        let string =
            record.sole_string().and_then(|(names, text)| Some((names, split::as_classic(text.as_bytes())?)));
        // Zeros and ones alone could be a mask.
        let string = string.filter(|(_, text)| text.iter().fold(0, |most, &byte| byte.max(most)) > b'1');
        if let (Some((names, text)), Some((known, place))) = (string, self.routine)
            && names == known
        {
            let finisher =
                Finisher { window: search.window, options: search.options, declared: &self.declared };
            return search.finds.push(
                finisher.classic(split::classic_values(text), Place { offset: record.offset(), ..place }),
            );
        }
        self.routine = None;
        if !search.element(record, self.scope, &self.declared) {
            properties::declare_child(&mut self.declared, record);
            properties::add_child_labels(&mut self.labels, record);
        } else if let (Some((names, _)), Some(Find { place, body: Ok(puzzle) })) =
            (string, search.finds.last())
        {
            let is_plain = puzzle.metadata.is_none()
                && puzzle.givens.rules().is_classic()
                && self.declared.leaves_classic(search.options);
            self.routine = (is_plain && keeps_names && !search.options.sites).then_some((names, *place));
        }
    }

    /// Returns how much text waits.
    fn hold_text(&mut self, text: &str, offset: u64) -> usize {
        if self.text.0.is_empty() {
            self.text.1 = offset;
        }
        if !(self.text.0.is_empty() && text.trim_ascii_start().is_empty()) {
            self.text.0.push_str(text);
        }
        self.text.0.len()
    }
}

#[derive(Default)]
pub struct Document {
    tree: Tree,
    containers: Vec<Container>,
    /// The names of the containers, and of the elements being searched if sites are wanted.
    path: Vec<String>,
    finds: Vec<Find>,
    /// The size of the tree at which to look again whether it has grown too large.
    next_look: usize,
    is_stylesheet: bool,
    pub digits: usize,
}

impl Document {
    /// The offset from which the input may still be looked at.
    pub fn oldest_offset(&self) -> Option<u64> {
        let waiting_text = self.containers.last().filter(|container| !container.text.0.is_empty());
        waiting_text.map(|container| container.text.1).or(self.tree.root().map(Element::offset))
    }

    pub const fn is_stylesheet(&self) -> bool {
        self.is_stylesheet
    }
}

/// A [`Document`] at work on one window.
pub struct Builder<'a> {
    pub document: &'a mut Document,
    pub window: &'a Window,
    pub options: &'a ReadOptions,
    pub results: &'a mut Results,
}

impl Sink for Builder<'_> {
    #[inline(always)]
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        let Document { tree, containers, next_look, .. } = &*self.document;
        if containers.len() + tree.depth() == limits::NESTING {
            let message = format!("elements are nested deeper than the limit of {}", limits::NESTING);
            return Err(Fault::new(Problem::Limit, tag.start, message));
        }
        if tree.depth() == 0 {
            self.search_container_text();
        } else if tree.len() >= *next_look || tree.depth() >= RECORD_DEPTH {
            self.make_room(tag.start)?;
        }
        self.document.tree.open(name, tag);
        Ok(())
    }

    #[inline(always)]
    fn attribute(&mut self, name: &str, value: &str) {
        let document = &mut *self.document;
        document.tree.attribute(name, value);
        if value == XSLT_NAMESPACE && document.containers.is_empty() && document.tree.depth() == 1 {
            document.is_stylesheet = true;
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str, offset: u64) -> Result<()> {
        let tree = &mut self.document.tree;
        let held = if tree.depth() > 0 {
            tree.text(text);
            tree.text_len()
        } else {
            self.document.containers.last_mut().map_or(0, |container| container.hold_text(text, offset))
        };
        if held > limits::TOKEN + limits::RECORD_BYTES as usize {
            Err(Fault::too_long(offset, "this text"))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn close(&mut self, tag: Span) {
        match self.document.tree.depth() {
            0 => self.close_container(),
            depth => {
                self.document.tree.close(tag);
                if depth == 1 {
                    self.search_record();
                }
            }
        }
    }
}

impl Builder<'_> {
    /// Turns open elements into containers until the rest could be one puzzle.
    #[inline(never)]
    pub fn make_room(&mut self, offset: u64) -> Result<()> {
        while let Some(root) = self.document.tree.root() {
            let tree = &self.document.tree;
            let is_over_limit = tree.len() > limits::RECORD_NODES
                || tree.depth() >= RECORD_DEPTH
                || offset.saturating_sub(root.offset()) > limits::RECORD_BYTES;
            // A long list inside a puzzle, such as a history of moves, must not break the puzzle up.
            let is_pack = || {
                let first_list = tree.open_elements().find(|element| element.child_count() > 4);
                first_list
                    .is_some_and(|list| list.child_count() > CONTAINER_CHILDREN && list.role() != Role::Table)
            };
            if !is_pack() && (!is_over_limit || root.is_leaf()) {
                break;
            }
            self.promote_root()?;
        }
        self.document.next_look = CONTAINER_CHILDREN.max(self.document.tree.len() + LOOK_EVERY);
        match self.document.oldest_offset() {
            Some(oldest) if offset.saturating_sub(oldest) > 2 * limits::TOKEN as u64 => {
                Err(Fault::too_long(oldest, "the text of this element"))
            }
            _ => Ok(()),
        }
    }

    fn search(&mut self) -> (Search<'_>, &Tree, Option<&mut Container>) {
        let Document { tree, containers, path, finds, is_stylesheet, digits, .. } = &mut *self.document;
        let is_blind = *is_stylesheet && self.options.skip_stylesheets;
        let search = Search {
            window: self.window,
            options: self.options,
            results: self.results,
            finds,
            path,
            digits,
            is_blind,
        };
        (search, tree, containers.last_mut())
    }

    #[cold]
    fn promote_root(&mut self) -> Result<()> {
        let (mut search, tree, outer) = self.search();
        let Some(root) = tree.root() else { return Ok(()) };
        let (outer_scope, mut declared) =
            outer.map(|outer| (outer.scope, outer.declared.clone())).unwrap_or_default();
        properties::declare(&mut declared, root);
        let (scope, first_find) = (outer_scope.enter(root, search.options), search.finds.len());
        if search.starts_like_a_grid(root, scope, &declared) {
            let (nodes, mebibytes) = (limits::RECORD_NODES, limits::RECORD_BYTES >> 20);
            let message = format!(
                "this puzzle or table passes the limit of {nodes} elements and attributes or {mebibytes} MiB"
            );
            return Err(Fault::new(Problem::Limit, root.offset(), message));
        }
        search.path.push(root.name().raw.to_string());
        search.inside(root, scope, &declared);
        let container = Container {
            scope,
            declared,
            labels: properties::labels_of(root),
            first_find,
            routine: None,
            text: Default::default(),
        };
        self.document.containers.push(container);
        self.document.tree.drop_root();
        Ok(())
    }

    #[inline(never)]
    fn search_record(&mut self) {
        let (mut search, tree, container) = self.search();
        let Some(record) = tree.root() else { return };
        match container {
            Some(container) => {
                container.search(record, &mut search, tree.keeps_names());
                if search.finds.len() >= FINDS_HELD || container.labels.len() >= CONTAINER_CHILDREN {
                    // The last two may still be joined by what follows.
                    self.release(2, record_offset(&self.document.tree));
                }
            }
            None => {
                search.element(record, Scope::default(), &Declared::default());
                self.release(0, u64::MAX);
            }
        }
        self.document.tree.clear();
        self.document.next_look = CONTAINER_CHILDREN;
    }

    #[inline]
    fn search_container_text(&mut self) {
        if self.document.containers.last().is_some_and(|container| !container.text.0.is_empty())
            && let (mut search, _, Some(container)) = self.search()
        {
            let (text, offset) = std::mem::take(&mut container.text);
            search.loose_text(&text, offset, container.scope, &container.declared);
        }
    }

    #[cold]
    fn close_container(&mut self) {
        self.search_container_text();
        let Document { containers, path, finds, .. } = &mut *self.document;
        let Some(mut container) = containers.pop() else { return };
        path.pop();
        // The ids of names may have changed meanwhile.
        containers.last_mut().into_iter().for_each(|outer| outer.routine = None);
        pairing::pair(finds, container.first_find);
        let own = &mut finds[container.first_find..];
        container.labels.apply(own, own.len());
        if containers.is_empty() {
            self.release(0, u64::MAX);
        }
    }

    /// Labels and hands on all but the last `held` finds. The next find will not precede `offset`.
    fn release(&mut self, held: usize, offset: u64) {
        let Document { containers, finds, .. } = &mut *self.document;
        pairing::pair(finds, containers.last().map_or(0, |container| container.first_find));
        let count = finds.len().saturating_sub(held);
        let next_offset = finds.get(count).map_or(offset, |find| find.place.offset);
        for container in containers.iter_mut().rev() {
            if !container.labels.is_empty() {
                container
                    .labels
                    .apply(&mut finds[container.first_find..], count.saturating_sub(container.first_find));
                container.labels.forget_before(next_offset);
            }
            container.first_find = container.first_find.saturating_sub(count);
        }
        finds.drain(..count).for_each(|find| self.results.accept(find));
    }
}

fn record_offset(tree: &Tree) -> u64 {
    tree.root().map_or(u64::MAX, Element::offset)
}
