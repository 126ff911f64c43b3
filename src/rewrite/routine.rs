//! Changes a puzzle as the one before it was changed, if the reader has found that they are written alike.
//!
//! Most of the work on a puzzle is to find out where a change goes and how it is spelled. In a pack that is the same for all.

use std::sync::Arc;

use super::edit::Edit;
use super::fields::Field;
use super::fill::{self, Filling};
use super::new_fields::NewFields;
use super::outline::Outline;
use super::source::Source;
use crate::model::{Addition, Anchors, Changes, Entry, Located, Outcome, Provenance};

pub struct Routine {
    /// The puzzle from which it was learnt. The offsets in its steps are those of that puzzle.
    exemplar: Located,
    /// `None` if the changes are more than a routine can make.
    steps: Option<Steps>,
}

struct Steps {
    /// The offset of each cell, if the blanks are filled.
    cells: Option<Vec<u64>>,
    fields: NewFields,
}

/// `None` unless the puzzle has a value for each addition, and as yet no field.
fn fields_for(
    source: Source<'_>,
    provenance: &Provenance,
    entry: &Entry<'_>,
    additions: &[Addition],
) -> Option<NewFields> {
    if additions.is_empty() {
        return Some(NewFields::default());
    }
    let outline = Outline::of(source, &provenance.record.span).ok()?;
    let old = Field::all(&outline, provenance).ok()?;
    let is_new = |addition: &&Addition| !old.iter().any(|field| field.is_named(&addition.name, provenance));
    let new = NewFields::of(&outline, provenance, entry, additions.iter().filter(is_new)).ok()?;
    (new.findings.len() == additions.len()).then_some(new)
}

impl Routine {
    /// From a puzzle that has had its `filling`. `None` if it is written like no other, or has no single solution.
    pub fn of(
        source: Source<'_>,
        provenance: &Provenance,
        entry: &Entry<'_>,
        changes: &Changes,
        filling: &Filling,
    ) -> Option<Self> {
        let exemplar = entry.puzzle.located().filter(|located| located.anchors != Anchors::NONE)?;
        let steps = || {
            let offsets = || fill::offsets_of_digits(source, provenance.givens()?, filling);
            let cells = if changes.fill { Some(offsets()?) } else { None };
            Some(Steps { cells, fields: fields_for(source, provenance, entry, &changes.add)? })
        };
        matches!(entry.outcome, Outcome::Unique(_))
            .then(|| Self { exemplar: exemplar.clone(), steps: steps() })
    }

    /// Whether a puzzle is written like the exemplar.
    pub fn is_for(&self, entry: &Entry<'_>) -> bool {
        entry.puzzle.located().is_some_and(|located| Arc::ptr_eq(&self.exemplar.shared, &located.shared))
    }

    /// For a puzzle that it [is for](Self::is_for). `None` unless that has one solution, and so a value for each field.
    pub fn edits(&self, source: Source<'_>, entry: &Entry<'_>) -> Option<Vec<Edit>> {
        let (located, Steps { cells, fields }) = (entry.puzzle.located()?, self.steps.as_ref()?);
        let Outcome::Unique(solution) = entry.outcome else { return None };
        let translate = |offset: u64| self.exemplar.anchors.translate(offset, &located.anchors);
        let mut edits = fields.edits(source, &located.shared, entry);
        for edit in &mut edits {
            edit.span = translate(edit.span.start)..translate(edit.span.end);
        }
        if let Some(cells) = cells {
            let span = translate(*cells.first()?)..translate(*cells.last()?) + 1;
            let mut text =
                Some(source.text(span.clone())).filter(|text| text.is_ascii())?.as_bytes().to_vec();
            let mut is_as_read = true;
            for ((&cell, &given), &digit) in cells.iter().zip(entry.givens().values()).zip(solution.values())
            {
                let byte = text.get_mut(translate(cell).wrapping_sub(span.start) as usize)?;
                is_as_read &= (*byte == b'0' + given) | ((*byte == b'.') & (given == 0));
                *byte = b'0' + digit;
            }
            edits.push(Edit::new(span, String::from_utf8(text).ok().filter(|_| is_as_read)?));
        }
        Some(edits)
    }
}
