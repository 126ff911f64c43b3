//! The attributes or keys that an element lacks, and the values that go into them.

use super::edit::{Edit, Refusal};
use super::fields::is_property_list;
use super::fill;
use super::outline::{Node, Outline};
use super::slot::{Slot, json_value};
use super::source::Source;
use crate::model::{Addition, CLASSIC_CELLS, Entry, Finding, Provenance, Syntax};
use crate::read::lexicon::Role;
use crate::xpath::split_qname;

/// Stands for a value in the text of an edit. No name has a control character.
const GAP: char = '\0';

/// The edits that add some fields to an element, with a [`GAP`] for each value, so that they serve the next puzzle too.
#[derive(Default)]
pub struct NewFields {
    edits: Vec<Edit>,
    /// What goes into each gap.
    pub findings: Vec<Finding>,
}

/// `None` if the puzzle has no such thing, for want of a solution or of a single one.
pub fn text_of(
    finding: Finding,
    source: Source<'_>,
    provenance: &Provenance,
    entry: &Entry<'_>,
) -> Option<String> {
    match finding {
        Finding::Solution => {
            fill::solution_of(entry).map(|solution| fill::as_string(source, solution, provenance))
        }
        Finding::Status => Some(entry.outcome.status().to_string()),
        Finding::Rating => entry.rating.map(|rating| rating.to_string()),
        Finding::Grade => entry.rating.map(|rating| rating.grade().to_string()),
        Finding::Clues => Some(entry.givens().clue_count().to_string()),
        Finding::Number => Some(entry.number.to_string()),
    }
}

pub const fn is_string(finding: Finding) -> bool {
    matches!(finding, Finding::Solution | Finding::Status | Finding::Grade)
}

/// A list has no keys, in JSON or in a property list, and a history of games is no puzzle.
fn takes_fields(node: Node<'_>) -> bool {
    let wraps = |child: Node<'_>| {
        (node.name() == "array" && is_property_list(child))
            || (node.role() == Role::History && child.role() == Role::Puzzle)
    };
    if node.source().is_json() { node.closer() == "}" } else { !node.children().any(wraps) }
}

fn is_name(name: &str, source: Source<'_>) -> bool {
    let is_declared =
        |prefix: &str| prefix.is_empty() || source.syntax == Syntax::Html || source.declares(prefix);
    !name.starts_with("xmlns") && split_qname(name).is_some_and(|(prefix, _)| is_declared(prefix))
}

/// The colon after the last key of an object, with its spaces.
fn colon_in(object: Node<'_>) -> &str {
    let colon = |member| {
        let key = object.source().text(Node::span(member).start..Slot::text_of(member).json_span().start);
        key.rsplit('"').next().filter(|colon| colon.trim() == ":" && !colon.contains('\n'))
    };
    object.children().next_back().and_then(colon).unwrap_or(": ")
}

impl NewFields {
    /// An addition for which the puzzle has no value is left out, except in JSON, which has `null` for that.
    pub fn of<'a>(
        outline: &Outline<'_>,
        provenance: &Provenance,
        entry: &Entry<'_>,
        additions: impl IntoIterator<Item = &'a Addition>,
    ) -> Result<Self, Refusal> {
        let mut elements = provenance.elements.iter().filter_map(|&offset| outline.at(offset).ok());
        let holder = elements
            .find(|&node| takes_fields(node))
            .ok_or("it is no object, so it can have no further key")?;
        let (source, mut new, mut children) = (outline.source(), Self::default(), Vec::new());
        let is_sheet_row =
            !provenance.columns.is_empty() && source.syntax == Syntax::Xml && holder.name() != "tr";
        for Addition { finding, name } in additions {
            if source.is_json() {
                children.push(format!("{}{}{GAP}", json_value(name, true), colon_in(holder)));
            } else if text_of(*finding, source, provenance, entry).is_none() {
                continue;
            } else if is_sheet_row {
                return Err(format!("its table has no column {name}").into());
            } else if !is_name(name, source) {
                return Err(format!("\"{name}\" is no name for an attribute here").into());
            } else if is_property_list(holder) {
                let kind = match finding {
                    Finding::Solution | Finding::Status | Finding::Grade => "string",
                    Finding::Rating => "real",
                    Finding::Clues | Finding::Number => "integer",
                };
                let first_value = holder.children().nth(1);
                let space = first_value.map_or("", |value| source.space_before(value.span().start));
                children.push(format!("<key>{name}</key>{space}<{kind}>{GAP}</{kind}>"));
            } else {
                new.edits.push(holder.add_attribute(name, &GAP.to_string()));
            }
            new.findings.push(*finding);
        }
        new.edits.extend((!children.is_empty()).then(|| holder.insert_children(usize::MAX, &children)));
        Ok(new)
    }

    /// The edits with a puzzle's values in their gaps. Outside JSON, the puzzle must have each value.
    pub fn edits(&self, source: Source<'_>, provenance: &Provenance, entry: &Entry<'_>) -> Vec<Edit> {
        let mut values =
            self.findings.iter().map(|&finding| match text_of(finding, source, provenance, entry) {
                Some(text) if source.is_json() => json_value(&text, is_string(finding)),
                text => text.unwrap_or_else(|| "null".to_owned()),
            });
        let with_values = |edit: &Edit| {
            let mut parts = edit.text.split(GAP);
            let mut text =
                String::with_capacity(edit.text.len() + CLASSIC_CELLS) + parts.next().unwrap_or_default();
            parts.zip(&mut values).for_each(|(part, value)| text.extend([&*value, part]));
            Edit::new(edit.span.clone(), text)
        };
        self.edits.iter().map(with_values).collect()
    }
}
