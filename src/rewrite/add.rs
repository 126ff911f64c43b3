//! Sets an attribute, a key or a column for each thing that is to be added to a puzzle.

use super::edit::{Edit, Refusal};
use super::fields::{Field, is_property_list};
use super::fill;
use super::outline::{Node, Outline};
use super::row::Row;
use super::slot::{Slot, json_value};
use super::source::Source;
use crate::model::{
    Addition, CLASSIC_CELLS, CellSource, Entry, Finding, GridRole, Medium, Provenance, Span, Syntax,
    WrittenGrid,
};
use crate::read::lexicon::{Role, role_of};
use crate::xpath::split_qname;

/// `filling` are the edits that the puzzle has already, which may have set its solution.
pub fn edits(
    source: Source<'_>,
    provenance: &Provenance,
    entry: &Entry<'_>,
    additions: &[Addition],
    filling: &[Edit],
) -> Result<Vec<Edit>, Refusal> {
    let adder = Adder { source, provenance, entry, filling };
    if additions.is_empty() {
        Ok(Vec::new())
    } else if let Some(row) = Row::of(source, &provenance.record)? {
        adder.to_row(row, additions)
    } else if provenance.elements.is_empty() {
        Err("it has no element of its own, and no row under a header of CSV, to add anything to".into())
    } else {
        adder.to_element(&Outline::of(source, &provenance.record.span)?, additions)
    }
}

struct Adder<'a> {
    source: Source<'a>,
    provenance: &'a Provenance,
    entry: &'a Entry<'a>,
    filling: &'a [Edit],
}

/// Stands for a value in the text of an edit. No name has a control character.
const GAP: char = '\0';

/// The edits that add some fields to an element, with a [`GAP`] for the value of each.
#[derive(Default)]
pub struct NewFields {
    edits: Vec<Edit>,
    findings: Vec<Finding>,
}

impl NewFields {
    /// `None` unless the puzzle has a value for each addition, and as yet no field.
    pub fn for_all(
        source: Source<'_>,
        provenance: &Provenance,
        entry: &Entry<'_>,
        additions: &[Addition],
    ) -> Option<Self> {
        if additions.is_empty() {
            return Some(Self::default());
        }
        let outline = Outline::of(source, &provenance.record.span).ok()?;
        let fields = Field::all(&outline, provenance).ok()?;
        let is_new =
            |addition: &Addition| !fields.iter().any(|field| field.is_named(&addition.name, provenance));
        let adder = Adder { source, provenance, entry, filling: &[] };
        let new = adder.new_fields(&outline, additions.iter().filter(|addition| is_new(addition))).ok()?;
        (new.findings.len() == additions.len()).then_some(new)
    }

    /// With the values of a puzzle. `None` if it lacks one, except in JSON, which has `null` for that.
    pub fn edits(&self, source: Source<'_>, provenance: &Provenance, entry: &Entry<'_>) -> Option<Vec<Edit>> {
        let mut values =
            self.findings.iter().map(|&finding| match text_of(finding, source, provenance, entry) {
                Some(text) if source.is_json() => Some(json_value(&text, is_string(finding))),
                None if source.is_json() => Some("null".to_owned()),
                text => text,
            });
        let with_values = |edit: &Edit| {
            let mut parts = edit.text.split(GAP);
            let mut text = String::with_capacity(edit.text.len() + CLASSIC_CELLS) + parts.next()?;
            for part in parts {
                text.extend([&*values.next()??, part]);
            }
            Some(Edit::new(edit.span.clone(), text))
        };
        self.edits.iter().map(with_values).collect()
    }
}

/// `None` if the puzzle has no such thing, for want of a solution or of a single one.
fn text_of(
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

const fn is_string(finding: Finding) -> bool {
    matches!(finding, Finding::Solution | Finding::Status | Finding::Grade)
}

/// Whether an old value stays when the puzzle has none now. A rating would be false, but a
/// stored solution may be the only clue to what is wrong with the givens.
const fn keeps_old_value(finding: Finding) -> bool {
    matches!(finding, Finding::Solution)
}

/// A list has no keys, in JSON or in a property list, and a history of games is no puzzle.
fn takes_fields(node: Node<'_>) -> bool {
    let wraps = |child: Node<'_>| {
        (node.name() == "array" && is_property_list(child))
            || (node.role() == Role::History && child.role() == Role::Puzzle)
    };
    if node.source().is_json() { node.closer() == "}" } else { !node.children().any(wraps) }
}

impl Adder<'_> {
    fn text(&self, finding: Finding) -> Option<String> {
        text_of(finding, self.source, self.provenance, self.entry)
    }

    /// Whether writing to this column could destroy the puzzle. A killer without givens can lose only its cages.
    fn may_hold_givens(&self, name: &str) -> bool {
        self.provenance.givens().is_some()
            || self.entry.givens().clue_count() > 0
            || role_of(name) == Role::Cages
    }

    fn is_filled(&self, span: &Span) -> bool {
        self.filling.iter().any(|edit| span.start <= edit.span.start && edit.span.end <= span.end)
    }

    fn to_row(&self, mut row: Row<'_>, additions: &[Addition]) -> Result<Vec<Edit>, Refusal> {
        let (mut of_header, mut columns) = (Vec::new(), Vec::new());
        for Addition { finding, name } in additions {
            let column = match row.column(|known, _| known.eq_ignore_ascii_case(name)) {
                Some(column) => column,
                None => row.add_column(name).map(|(column, edit)| {
                    of_header.push(edit);
                    column
                })?,
            };
            let holds = |written: &WrittenGrid, span: &Span| {
                written
                    .cells
                    .iter()
                    .any(|(_, cell)| matches!(cell, CellSource::InLines(at) if span.contains(at)))
            };
            match row.span_of(column) {
                Some(span)
                    if self.provenance.givens().is_none_or(|givens| holds(givens, &span))
                        && self.may_hold_givens(name) =>
                {
                    return Err(overwrites(name));
                }
                Some(span) if self.is_filled(&span) => {}
                _ => {
                    let kept = if keeps_old_value(*finding) { row.value(column) } else { "" };
                    columns.push((column, self.text(*finding).unwrap_or_else(|| kept.to_owned())));
                }
            }
        }
        columns.sort();
        columns.into_iter().for_each(|(column, text)| row.set(column, &text));
        Ok(of_header.into_iter().map(Edit::shared).chain(row.edits).collect())
    }

    fn to_element(&self, outline: &Outline<'_>, additions: &[Addition]) -> Result<Vec<Edit>, Refusal> {
        let (fields, mut edits, mut missing) =
            (Field::all(outline, self.provenance)?, Vec::new(), Vec::new());
        for addition @ Addition { finding, name } in additions {
            let Some(field) = fields.iter().find(|field| field.is_named(name, self.provenance)) else {
                missing.push(addition);
                continue;
            };
            match self.text(*finding) {
                Some(text) => edits.extend(self.replace(field, *finding, &text)?),
                None if keeps_old_value(*finding) => {}
                None => edits.extend(self.clear(field)?),
            }
        }
        if !missing.is_empty() {
            let new = self.new_fields(outline, missing.into_iter())?;
            edits.extend(new.edits(self.source, self.provenance, self.entry).ok_or("a value is missing")?);
        }
        Ok(edits)
    }

    /// Except in JSON, an addition for which the puzzle has no value is left out.
    fn new_fields<'a>(
        &self,
        outline: &Outline<'_>,
        missing: impl Iterator<Item = &'a Addition>,
    ) -> Result<NewFields, Refusal> {
        let mut elements = self.provenance.elements.iter().filter_map(|&offset| outline.at(offset).ok());
        let holder = elements
            .find(|&node| takes_fields(node))
            .ok_or("it is no object, so it can have no further key")?;
        let (mut new, mut children) = (NewFields::default(), Vec::new());
        let is_sheet_row =
            !self.provenance.columns.is_empty() && self.source.syntax == Syntax::Xml && holder.name() != "tr";
        for Addition { finding, name } in missing {
            if self.source.is_json() {
                children.push(format!("{}{}{GAP}", json_value(name, true), colon_in(holder)));
            } else if self.text(*finding).is_none() {
                continue;
            } else if is_sheet_row {
                return Err(format!("its table has no column {name}").into());
            } else if !self.is_name(name) {
                return Err(format!("\"{name}\" is no name for an attribute here").into());
            } else if is_property_list(holder) {
                let kind = match finding {
                    Finding::Solution | Finding::Status | Finding::Grade => "string",
                    Finding::Rating => "real",
                    Finding::Clues | Finding::Number => "integer",
                };
                let first_value = holder.children().nth(1);
                let space = first_value.map_or("", |value| self.source.space_before(value.span().start));
                children.push(format!("<key>{name}</key>{space}<{kind}>{GAP}</{kind}>"));
            } else {
                new.edits.push(holder.add_attribute(name, &GAP.to_string()));
            }
            new.findings.push(*finding);
        }
        new.edits.extend((!children.is_empty()).then(|| holder.insert_children(usize::MAX, &children)));
        Ok(new)
    }

    fn is_name(&self, name: &str) -> bool {
        let is_declared = |prefix: &str| {
            prefix.is_empty() || self.source.syntax == Syntax::Html || self.source.declares(prefix)
        };
        !name.starts_with("xmlns") && split_qname(name).is_some_and(|(prefix, _)| is_declared(prefix))
    }

    fn clear(&self, field: &Field<'_>) -> Result<Vec<Edit>, Refusal> {
        match field.value() {
            Some(old) if !old.is_empty() && self.source.is_json() => Ok(vec![field.set("null", false)?]),
            _ => self.replace(field, Finding::Grade, ""),
        }
    }

    /// Brings up to date what the puzzle has under the name.
    fn replace(&self, field: &Field<'_>, finding: Finding, text: &str) -> Result<Vec<Edit>, Refusal> {
        let old = field.value();
        if old.as_deref() == Some(text) {
            return Ok(Vec::new());
        }
        let holds = |written: &&WrittenGrid| fill::is_written_in(self.source, written, &field.span());
        match (
            self.provenance.grids_in(GridRole::Givens).find(holds),
            self.provenance.answers().find(holds),
            old,
        ) {
            (Some(_), None, _) => Err(overwrites(&field.name)),
            _ if self.is_filled(&field.span()) => Ok(Vec::new()),
            (_, Some(_), _) if finding == Finding::Solution => {
                let answers = self.provenance.answers().filter(holds);
                let edits = answers.map(|answer| fill::corrections(self.source, answer, self.entry));
                Ok(edits.collect::<Result<Vec<_>, _>>()?.concat())
            }
            (.., None) => Err(format!("its {} holds more than one value", field.name).into()),
            (.., Some(old)) => {
                let edit =
                    if is_string(finding) { field.set(text, true)? } else { field.set_number(text)? };
                let references =
                    if finding == Finding::Number { self.references(&old, text)? } else { Vec::new() };
                Ok([vec![edit], references].concat())
            }
        }
    }

    /// An answer at the back names its puzzle by the old number, and gets the new one.
    fn references(&self, old: &str, new: &str) -> Result<Vec<Edit>, Refusal> {
        let mut edits = Vec::new();
        let ranges = self.provenance.elsewhere.iter();
        for range in ranges.filter(|range| range.medium == Medium::Elements && !old.is_empty()) {
            let outline = Outline::of(self.source, &range.span)?;
            let fields: Vec<Field<'_>> = Field::all_in(outline.at(range.span.start)?).collect();
            for field in fields.iter().filter(|field| field.value().as_deref() == Some(old)) {
                // The cells of a grid are children that share a name.
                let is_cell = fields.iter().filter(|other| other.name == field.name).count() > 1;
                let role = role_of(&field.name);
                if !is_cell
                    && matches!(role, Role::Id | Role::Number | Role::Index | Role::Puzzle | Role::Other)
                {
                    edits.push(field.set_number(new)?);
                }
            }
        }
        Ok(edits)
    }
}

fn overwrites(name: &str) -> Refusal {
    format!("its givens are in {name}, which would be overwritten; choose another name").into()
}

/// The colon after the last key of an object, with its spaces.
fn colon_in(object: Node<'_>) -> &str {
    let colon = |member| {
        let key = object.source().text(Node::span(member).start..Slot::text_of(member).json_span().start);
        key.rsplit('"').next().filter(|colon| colon.trim() == ":" && !colon.contains('\n'))
    };
    object.children().next_back().and_then(colon).unwrap_or(": ")
}
