//! Changes a puzzle as the one before it was changed, if the reader has found that they are written alike.
//!
//! Most of the work on a puzzle is to find out where a change goes and how it is spelled. In a pack that is the same for all.

use std::sync::Arc;

use super::add::NewFields;
use super::edit::Edit;
use super::fill::{self, Filling};
use super::source::Source;
use crate::model::{Anchors, Changes, Entry, Located, Outcome, Provenance};

pub struct Routine {
    /// The puzzle from which it was learnt. Its offsets are those of that puzzle.
    model: Located,
    /// `None` if the changes are more than a routine can make.
    steps: Option<Steps>,
}

struct Steps {
    /// The offset of each cell, if the blanks are filled.
    cells: Option<Vec<u64>>,
    fields: NewFields,
}

impl Routine {
    /// Learns from a puzzle that has had its `filling`, unless `latest` is from one that is written like it.
    pub fn learn(
        latest: &mut Option<Self>,
        source: Source<'_>,
        provenance: &Provenance,
        entry: &Entry<'_>,
        changes: &Changes,
        filling: &Filling,
    ) -> Option<()> {
        let model = entry.puzzle.located().filter(|located| located.anchors != Anchors::NONE)?;
        let is_new = !latest.as_ref().is_some_and(|latest| latest.is_for(model));
        (is_new && matches!(entry.outcome, Outcome::Unique(_))).then_some(())?;
        let steps = || {
            let offsets = || fill::offsets_of_digits(source, provenance.givens()?, filling);
            let cells = if changes.fill { Some(offsets()?) } else { None };
            Some(Steps { cells, fields: NewFields::for_all(source, provenance, entry, &changes.add)? })
        };
        *latest = Some(Self { model: model.clone(), steps: steps() });
        Some(())
    }

    fn is_for(&self, located: &Located) -> bool {
        Arc::ptr_eq(&self.model.shared, &located.shared)
    }

    /// `None` unless the puzzle is written like the model, and has one solution.
    pub fn edits(&self, source: Source<'_>, entry: &Entry<'_>) -> Option<Vec<Edit>> {
        let (located, Steps { cells, fields }) = (entry.puzzle.located()?, self.steps.as_ref()?);
        let (Outcome::Unique(solution), true) = (entry.outcome, self.is_for(located)) else { return None };
        let translate = |offset: u64| self.model.anchors.translate(offset, &located.anchors);
        let mut edits = fields.edits(source, &located.shared, entry)?;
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
