//! What a puzzle's element has under a name: an attribute, a child, or a cell under a heading.

use super::edit::{Edit, Refusal};
use super::outline::{Node, Outline};
use super::slot::Slot;
use crate::model::{Provenance, Span, Syntax};
use crate::read::lexicon::local_name;

pub struct Field<'a> {
    pub name: String,
    /// `None` for a column in which the row has no cell of its own.
    slot: Option<Slot<'a>>,
}

/// Whether an element's children are keys and their values in turn.
pub fn is_property_list(node: Node<'_>) -> bool {
    node.name() == "dict" && node.children().next().is_some_and(|first| first.name() == "key")
}

/// The one element at the bottom of some wrappers, such as the paragraph of a cell.
fn innermost(node: Node<'_>) -> Node<'_> {
    match node.children().next() {
        Some(only) if node.children().len() == 1 && Slot::text_of(node).value().is_empty() => innermost(only),
        _ => node,
    }
}

impl<'a> Field<'a> {
    pub fn of(slot: Slot<'a>) -> Self {
        Self { name: slot.name().to_owned(), slot: Some(slot) }
    }

    /// The fields of the elements that hold this puzzle and no other, from the outside in.
    pub fn all(outline: &'a Outline<'a>, provenance: &Provenance) -> Result<Vec<Self>, Refusal> {
        let mut fields = Vec::new();
        for (heading, cell) in &provenance.columns {
            let cell = cell.map(|offset| outline.at(offset)).transpose()?;
            let slot = cell.map(|cell| Slot::text_of(innermost(cell)));
            fields.push(Self { name: heading.to_string(), slot });
        }
        for &offset in &provenance.elements {
            fields.extend(Self::all_in(outline.at(offset)?));
        }
        Ok(fields)
    }

    pub fn all_in(node: Node<'a>) -> impl Iterator<Item = Self> {
        let previous = std::iter::once(None).chain(node.children().map(Some));
        let child = move |(child, previous): (Node<'a>, Option<Node<'a>>)| {
            let key = previous.filter(|key| is_property_list(node) && key.name() == "key").map(Slot::text_of);
            // As in `<field name="solution">`.
            let stated = Slot::attributes_of(child).find(|slot| slot.name() == "name" && child.is_leaf());
            let name = key.or(stated).map_or(child.name().to_owned(), |name| name.value());
            Self { name, slot: Some(Slot::text_of(child)) }
        };
        Slot::attributes_of(node).map(Self::of).chain(node.children().zip(previous).map(child))
    }

    pub fn slot(&self) -> Result<&Slot<'a>, Refusal> {
        self.slot.as_ref().ok_or_else(|| format!("its row has no cell of its own under {}", self.name).into())
    }

    /// The whole field, with its tags or its name.
    pub fn span(&self) -> Span {
        self.slot.as_ref().map_or(0..0, |slot| {
            slot.attribute.as_ref().map_or(slot.node.span(), |attribute| attribute.span.clone())
        })
    }

    /// `None` if it holds more than one value.
    pub fn value(&self) -> Option<String> {
        self.slot.as_ref().map_or(Some(String::new()), |slot| {
            (slot.attribute.is_some() || slot.node.children().len() == 0).then(|| slot.value())
        })
    }

    /// Keys differ by their case, and headings and the names of HTML do not.
    pub fn is_named(&self, name: &str, provenance: &Provenance) -> bool {
        self.name == name
            || (self.name.eq_ignore_ascii_case(name)
                && (provenance.syntax == Syntax::Html || !provenance.columns.is_empty()))
    }

    /// A number that JSON keeps as a string stays one.
    pub fn set_number(&self, text: &str) -> Result<Edit, Refusal> {
        let slot = self.slot()?;
        self.set(text, slot.node.source().is_json() && slot.is_string())
    }

    /// Replaces all that it holds. `is_string` matters only in JSON.
    pub fn set(&self, text: &str, is_string: bool) -> Result<Edit, Refusal> {
        let slot = self.slot()?;
        let (node, name) = (slot.node, local_name(slot.node.name()));
        let is_typed = |attribute: Slot<'_>| {
            attribute.name() == "office:value"
                || (attribute.name() == "ss:Type" && attribute.value() != "String" && is_string)
        };
        if slot.attribute.is_some() || node.source().is_json() {
            Ok(slot.set(text, is_string))
        } else if name == "Cell"
            || node.parent().into_iter().chain([node]).flat_map(Slot::attributes_of).any(is_typed)
        {
            Err(format!("the sheet's cell under {} is not one for text", self.name).into())
        } else if name == "table-cell" {
            Ok(node.set_content(&format!("<text:p>{text}</text:p>")))
        } else {
            Ok(if node.is_leaf() { slot.set(text, true) } else { node.set_content(text) })
        }
    }
}
