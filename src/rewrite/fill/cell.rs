//! One cell of a grid that has an element, a value or an attribute for each.

use crate::read::lexicon::{Mark, Role, Symbol, local_name};
use crate::rewrite::edit::Edit;
use crate::rewrite::outline::Node;
use crate::rewrite::slot::Slot;

/// Elements that set a given off from the other digits.
const EMPHASES: [&str; 4] = ["b", "strong", "em", "emphasis"];

pub struct Cell<'a> {
    /// Row-major.
    pub index: usize,
    /// As it was read. An entry of a player's is 0.
    pub digit: u8,
    pub node: Node<'a>,
    pub slots: Vec<Slot<'a>>,
}

impl<'a> Cell<'a> {
    pub fn slot(&self, key: &str) -> Option<&Slot<'a>> {
        self.slots.iter().find(|slot| slot.key == key)
    }

    pub fn is_blank_in(&self, key: &str) -> bool {
        self.slot(key).is_none_or(|slot| Symbol::of_text(&slot.value()).is_blank())
    }
}

/// Gives a cell the slot `like` of a sample cell, with a text in it.
///
/// ```text
/// sample   <td><span v="5"/></td>
/// cell     <td></td>                becomes <td><span v="3"/></td>
/// ```
pub fn add_slot(cell: &Cell<'_>, sample: &Cell<'_>, like: &Slot<'_>, text: &str) -> Vec<Edit> {
    let wrappers: Vec<Node<'_>> = std::iter::successors(Some(like.node), |node| node.parent())
        .take_while(|&node| node != sample.node)
        .collect();
    let marks_given = |node: &Node<'_>| {
        EMPHASES.contains(&local_name(node.name()))
            || Slot::attributes_of(*node)
                .any(|slot| slot.role() == Role::Class && slot.mark() == Some(Mark::Given))
    };
    // The element may be there, and lack only the attribute.
    let path = &like.key[..like.key.rfind('/').map_or(0, |slash| slash + 1)];
    let is_on_path = |slot: &&Slot<'_>| slot.key.strip_prefix(path).is_some_and(|rest| !rest.contains('/'));
    let existing = if wrappers.is_empty() {
        Some(cell.node)
    } else {
        cell.slots.iter().find(is_on_path).map(|slot| slot.node)
    };
    match (existing, &like.attribute, wrappers.last()) {
        (Some(node), Some(attribute), _) => {
            // A spreadsheet takes a value only with its type.
            let is_type = |slot: &Slot<'_>| {
                slot.name().ends_with("value-type")
                    && node.attributes().iter().all(|attribute| attribute.name != slot.name())
            };
            let types = Slot::attributes_of(like.node)
                .filter(is_type)
                .map(|slot| node.add_attribute(slot.name(), &slot.value()));
            types.chain([node.add_attribute(attribute.name, text)]).collect()
        }
        (_, _, Some(child)) if cell.node.source().is_json() || !wrappers.iter().any(marks_given) => {
            let copy = child.edited(vec![like.set(text, like.is_string())]);
            vec![cell.node.insert_children(child.position(), &[copy])]
        }
        _ => vec![as_plain_text(cell.node, text)],
    }
}

/// Puts a text into the innermost wrapper of a cell, or in place of its pencil marks.
pub fn as_plain_text(node: Node<'_>, text: &str) -> Edit {
    let is_pencilled = |child: Node<'_>| {
        let has_class = |slot: Slot<'_>| {
            slot.role() == Role::Class
                && ["candidate", "pencil", "notes"].iter().any(|word| slot.value().contains(word))
        };
        Slot::attributes_of(child).any(has_class)
    };
    match node.children().next() {
        _ if node.children().any(is_pencilled) => node.set_content(text),
        Some(only)
            if node.children().len() == 1
                && only.role() != Role::Ignored
                && only.name() != "br"
                && Slot::text_of(node).value().is_empty() =>
        {
            as_plain_text(only, text)
        }
        _ => Slot::text_of(node).set(text, true),
    }
}
