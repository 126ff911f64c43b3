//! The cages that a user's mapping selects. Their cells are spelled in any of the ways that are otherwise detected.

use crate::read::constraints::{self, Value};
use crate::read::grid::{Clue, Content, Flaw, GroupKind};
use crate::read::limits::RECORD_NODES;
use crate::read::syntax::json;
use crate::read::tree::Tree;
use crate::xpath::{Item, Kind, Node, Sequence};

/// No list of cages is nested deeper.
const DEEPEST: usize = 8;

/// `sum` and `members` are what those paths select from the cage, if there are such paths.
pub fn clues_of(cage: &Item, offset: u64, sum: Option<&[Item]>, members: Option<&[Item]>) -> Vec<Clue> {
    let flaw = |cause: &str| vec![Clue::new(Content::Flaw(Flaw::damaged(cause)), offset)];
    let mut clues = match members {
        Some(members) => match read(members, offset, constraints::addresses_in).flatten() {
            Some(cells) => vec![Clue::new(Content::Group(GroupKind::Cage(None), cells), offset)],
            None => return flaw("what the path for members selects here is no list of cells"),
        },
        None => read(std::slice::from_ref(cage), offset, constraints::cages_in).unwrap_or_default(),
    };
    match (&mut clues[..], sum) {
        ([Clue { content: Content::Map(..), .. }], Some(sums)) => {
            match read(sums, offset, constraints::sums_in).flatten() {
                Some(sums) => clues.extend(sums),
                None => return flaw("what the path for sum selects here is no list of sums"),
            }
        }
        ([Clue { content: Content::Group(kind, _), .. }, ..], Some(sum)) => {
            match constraints::sum_in(&text_of(sum)) {
                Some(sum) => *kind = GroupKind::Cage(sum),
                None => return flaw("what the path for sum selects here is no whole number"),
            }
            clues.retain(|clue| !matches!(clue.content, Content::Assumption(_)));
        }
        _ => {}
    }
    clues
}

fn text_of(items: &[Item]) -> String {
    let texts = items.iter().map(|item| Sequence::from(item.clone()).join("").unwrap_or_default());
    texts.collect::<Vec<_>>().join(" ")
}

/// Reads one item, or several as a list, as the search would.
fn read<T>(items: &[Item], offset: u64, read: impl FnOnce(Value<'_>) -> T) -> Option<T> {
    let mut tree = Tree::default();
    if items.len() > 1 {
        tree.open(json::ROOT, offset..offset);
    }
    for item in items {
        match item.as_node().filter(|node| node.kind() == Kind::Element) {
            Some(element) => copy(element, &mut tree),
            None => {
                let attribute =
                    item.as_node().filter(|node| node.kind() == Kind::Attribute && items.len() == 1);
                tree.open(attribute.map_or(json::ITEM, Node::local_name), offset..offset);
                tree.text(&text_of(std::slice::from_ref(item)));
                tree.close(offset..offset);
            }
        }
    }
    if items.len() > 1 {
        tree.close(offset..offset);
    }
    tree.root().map(Value::of).map(read)
}

fn copy(element: &Node, tree: &mut Tree) {
    let offset = element.offset() as u64;
    tree.open(element.local_name(), offset..offset);
    element.attributes().for_each(|attribute| tree.attribute(attribute.local_name(), &attribute.value()));
    for child in element.children() {
        match child.kind() {
            Kind::Element if tree.depth() < DEEPEST && tree.len() < RECORD_NODES => copy(&child, tree),
            Kind::Text => tree.text(&child.value()),
            _ => {}
        }
    }
    tree.close(offset..offset);
}
