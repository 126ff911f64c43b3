//! Reads a child in the way that was inferred for the one before it.
//!
//! In a pack, each puzzle has the elements and attributes of the last, and only their texts differ:
//!
//! ```text
//! <puzzle id="7" kind="std"><name>Tea</name><row>5,3,0,…</row><row>6,0,0,…</row>…</puzzle>
//!          label     fixed         label          cells             cells
//! ```
//!
//! After the full search has made one plain puzzle of a child, a [`Routine`] is worked out that gives the same
//! cells and labels. It knows a later child by its [`markup`], before that is parsed, or else by its
//! [`elements`]. A child that differs in anything more gets the full search.

mod elements;
mod learn;
mod markup;
mod values;

use std::sync::Arc;

use super::Walk;
use crate::model::{Anchors, CLASSIC_CELLS, Text};
use crate::read::grid::{Draft, split};
use crate::read::infer::{self, PathKind};
use crate::read::options::CellOrder;
use crate::read::relate::{Extras, Find, ProvenanceBuilder, Trace, extends};
use crate::read::tree::Element;
use crate::read::vocabulary::Part;
use elements::Elements;
use markup::Markup;
use values::Values;

struct Routine {
    elements: Elements,
    markup: Option<Markup>,
    /// The hash of the child's name.
    name: u64,
    /// Which of the child's grids has the givens, and which the solution.
    grids: (usize, Option<usize>),
    place: (PathKind, Part),
    /// The name of the cells' groups, if each puzzle must show whether those are rows or boxes.
    grouping: Option<Text>,
    /// The provenance of the puzzle from which it was learnt, if that is wanted.
    provenance: Option<Arc<ProvenanceBuilder>>,
}

#[derive(Default)]
pub struct Routines {
    latest: Option<Box<Routine>>,
    /// How many children have had the full search since one followed a routine.
    full_searches: u32,
}

impl Routines {
    pub fn forget(&mut self) {
        self.latest = None;
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn routine(&self) -> Option<&Routine> {
        let frame = self.search.frames.last()?;
        frame.routines.latest.as_deref().filter(|_| frame.run.is_none() && frame.key.is_none())
    }

    /// Takes the child that a text starts with, if it is written like the one before it. Returns its length.
    #[inline(never)]
    pub(super) fn follow_unparsed(&mut self, text: &str, offset: u64) -> Option<usize> {
        let mut values = Values::new(self.search.queue.spare_labels.take());
        let (routine, frame) = (self.routine()?, self.search.frames.last()?);
        (frame.cut_off.is_none() && !frame.list.keeps_items()).then_some(())?;
        let (name, written) = (routine.name, routine.markup.as_ref()?.read(text, offset, &mut values)?);
        self.add_values(&mut values, written.start, written.anchors)?;
        self.frame().list.count(name);
        Some(written.length)
    }

    /// Takes a child that has been parsed, if it is like the one before it.
    #[inline(always)]
    pub(super) fn follow_parsed(&mut self, child: Element<'_>) -> Option<()> {
        let mut values = Values::new(self.search.queue.spare_labels.take());
        let routine = self.routine()?;
        let (start, anchors) = if routine.provenance.is_some() {
            // Only in the same markup are all parts where the provenance has them.
            let span = child.span();
            let written =
                routine.markup.as_ref()?.read(self.window.after(span.start), span.start, &mut values)?;
            (span.start + written.length as u64 == span.end).then_some((written.start, written.anchors))?
        } else {
            (routine.elements.read(child, &mut values)?, Anchors::NONE)
        };
        self.add_values(&mut values, start, anchors)
    }

    /// Queues the puzzle that starts at an offset, unless the full search could make more of it.
    #[inline(always)]
    fn add_values(&mut self, values: &mut Values, start: u64, anchors: Anchors) -> Option<()> {
        let routine = self.routine()?;
        let (grids, (kind, _)) = (values.cells.as_chunks::<CLASSIC_CELLS>().0, routine.place);
        let givens = split::gathered(&grids[routine.grids.0])?;
        infer::is_routine(&givens, kind, self.precedents()).then_some(())?;
        let has_details = routine.grids.1.is_some() || routine.grouping.is_some();
        let draft = if has_details {
            self.draft_with_details(routine, givens, grids)?
        } else {
            Draft::classic(givens)
        };
        let labels = std::mem::take(&mut values.labels);
        let trace = routine.provenance.as_ref().map(|exemplar| Trace::Like(Arc::clone(exemplar), anchors));
        let extras = trace.map(|trace| Box::new(Extras { trace: Some(trace), ..Extras::default() }));
        let (position, depth, place) = (self.window.locate(start), self.search.queue.depth(), routine.place);
        self.frame().routines.full_searches = 0;
        self.search.queue.push_from_routine(Find {
            labels,
            extras,
            ..Find::sure(draft, position, place, depth)
        });
        Some(())
    }

    /// The givens with their solution and their grouping. `None` unless those are as plain as the first child's.
    #[inline(never)]
    fn draft_with_details(
        &self,
        routine: &Routine,
        givens: [u8; CLASSIC_CELLS],
        grids: &[[u8; CLASSIC_CELLS]],
    ) -> Option<Draft> {
        let mut draft = Draft::classic(givens);
        if let Some(index) = routine.grids.1 {
            let solution = Draft::classic(split::classic(&grids[index])?);
            let is_sound = solution.is_complete() && extends(&solution.values, &givens);
            (is_sound && self.search.queue.ends_with_solved(routine.place)).then_some(())?;
            draft.details_mut().solution = Some(solution.values);
        }
        if let Some(name) = &routine.grouping {
            draft.guess_grouping(name.clone());
        }
        (draft.order == Some(CellOrder::Rows)).then_some(draft)
    }
}
