//! What is known of where a find is written, while it waits in the queue.

use std::sync::Arc;

use crate::model::{Anchors, Provenance, SourceRange};
use crate::read::grid::Draft;
use crate::read::infer::PathKind;

pub enum Trace {
    Own(Box<ProvenanceBuilder>),
    /// A routine has read it: it is written like an earlier puzzle, but at these anchors.
    Like(Arc<ProvenanceBuilder>, Anchors),
}

/// The provenance of a released puzzle that was [like](Trace::Like) an `exemplar`. Under the same statements,
/// that of the next such puzzle would differ only in its anchors and digits.
pub struct Shareable {
    pub exemplar: Arc<ProvenanceBuilder>,
    pub provenance: Arc<Provenance>,
}

/// An element around a grid.
#[derive(Clone)]
pub struct Holder {
    pub range: SourceRange,
    pub kind: PathKind,
    /// The depth of its parent's scope.
    pub outer_depth: usize,
    /// Whether it has data that is not known to be the puzzle's, and is not named or listed as a puzzle.
    pub has_other_data: bool,
}

/// What is known of a find's provenance so far.
#[derive(Clone)]
pub struct ProvenanceBuilder {
    pub provenance: Provenance,
    /// The depth of the scope around its grid.
    pub outer_depth: usize,
    /// The elements that hold no other puzzle, innermost first.
    pub holders: Vec<Holder>,
    /// Whether `holders` is complete, because no element further out can be the puzzle's record.
    pub is_enclosed: bool,
}

impl ProvenanceBuilder {
    pub fn with_anchors(&self, anchors: Anchors) -> Self {
        let mut builder = self.clone();
        builder.provenance.anchors = anchors;
        builder
    }
}

impl Trace {
    /// A builder that is the find's alone, and so may be changed. A routine's find always has a `draft`.
    pub fn into_own(self, draft: Option<&Draft>) -> Box<ProvenanceBuilder> {
        let (exemplar, anchors) = match self {
            Self::Own(builder) => return builder,
            Self::Like(exemplar, anchors) => (exemplar, anchors),
        };
        let (givens, solution) =
            (draft.map_or(&[][..], |draft| &draft.values), draft.and_then(Draft::solution));
        let mut holders = exemplar.holders.clone();
        holders.iter_mut().for_each(|holder| holder.range.translate(&exemplar.provenance.anchors, &anchors));
        let provenance = exemplar.provenance.moved_to(anchors, givens, solution);
        Box::new(ProvenanceBuilder { provenance, holders, ..*exemplar })
    }
}
