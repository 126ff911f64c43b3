//! Sets an attribute, a key or a column for each thing that is to be added to a puzzle.

use super::edit::{Edit, Refusal};
use super::fields::Field;
use super::fill;
use super::new_fields::{NewFields, is_string, text_of};
use super::outline::Outline;
use super::row::Row;
use super::source::Source;
use crate::model::{Addition, CellSource, Entry, Finding, GridRole, Medium, Provenance, Span, WrittenGrid};
use crate::read::lexicon::{Role, role_of};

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

/// Whether an old value stays when the puzzle has none now. A rating would be false, but a
/// stored solution may be the only clue to what is wrong with the givens.
const fn keeps_old_value(finding: Finding) -> bool {
    matches!(finding, Finding::Solution)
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
            let new = NewFields::of(outline, self.provenance, self.entry, missing)?;
            edits.extend(new.edits(self.source, self.provenance, self.entry));
        }
        Ok(edits)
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
