//! Where an input keeps its puzzles, and what those settle for others in like places.

use std::collections::{HashMap, HashSet};

use crate::read::grid::Draft;
use crate::read::options::CellOrder;

/// Kinds of place beyond this many are not remembered.
const REMEMBERED: usize = 50_000;

/// A kind of place, as hashes of names. The siblings in a pack share all three.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PathKind {
    /// The names from the root to the element or attribute.
    pub path: u64,
    /// The same, up to the element around it.
    pub parent: u64,
    /// Its own name.
    pub name: u64,
}

#[derive(Default)]
struct Facts {
    puzzles: u64,
    /// A bit for each size of grid.
    sizes: u32,
    /// A bit for each base that a coordinate has shown.
    bases: u8,
    /// How many more grids are sound only as boxes than only as rows.
    lead_of_boxes: i64,
    /// Whether some grid has 0 as its first digit.
    has_digits_from_zero: bool,
}

#[derive(Default)]
pub struct Precedents {
    facts: Vec<Facts>,
    indices: HashMap<u64, usize>,
    /// The last path that was added and its index, which spares nearly all lookups.
    latest: Option<(u64, usize)>,
    parents_and_names: HashSet<u64>,
    /// Whether that is so in any place.
    pub has_digits_from_zero: bool,
}

impl Precedents {
    #[inline]
    fn index_of(&self, kind: PathKind) -> Option<usize> {
        match self.latest {
            Some((path, index)) if path == kind.path => Some(index),
            _ => self.indices.get(&kind.path).copied(),
        }
    }

    #[inline]
    fn facts_of(&self, kind: PathKind) -> Option<&Facts> {
        self.index_of(kind).map(|index| &self.facts[index]).filter(|facts| facts.puzzles > 0)
    }

    /// Notes a puzzle, or with no draft an element that holds one.
    #[inline]
    pub fn add(&mut self, kind: PathKind, draft: Option<&Draft>) {
        let Some(index) = self.index_of(kind).or_else(|| self.add_kind(kind, draft.is_some())) else {
            return;
        };
        self.latest = Some((kind.path, index));
        let facts = &mut self.facts[index];
        facts.puzzles += 1;
        facts.sizes |= draft.map_or(0, |draft| 1 << draft.size());
        if let Some(details) = draft.and_then(Draft::details) {
            facts.bases |= details.base.map_or(0, |base| 1 << base);
            facts.has_digits_from_zero |= details.questions.are_digits_from_zero;
            self.has_digits_from_zero |= facts.has_digits_from_zero;
            let fit = details.questions.grouping.as_ref().and_then(|grouping| grouping.fit);
            facts.lead_of_boxes += fit.map_or(0, |fit| if fit == CellOrder::Boxes { 1 } else { -1 });
        }
    }

    #[cold]
    fn add_kind(&mut self, kind: PathKind, is_grid: bool) -> Option<usize> {
        let index = Some(self.facts.len()).filter(|&index| index < REMEMBERED)?;
        self.facts.push(Facts::default());
        self.indices.insert(kind.path, index);
        self.parents_and_names.extend([kind.parent, kind.name].into_iter().filter(|_| is_grid));
        Some(index)
    }

    /// Takes back a grid that turned out to be part of another puzzle.
    pub fn remove(&mut self, kind: PathKind) {
        if let Some(index) = self.index_of(kind) {
            self.facts[index].puzzles = self.facts[index].puzzles.saturating_sub(1);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    /// Whether puzzles stand in places like this: any, or those of one size.
    #[inline]
    pub fn has_alike(&self, kind: PathKind, size: Option<usize>) -> bool {
        self.facts_of(kind).is_some_and(|facts| size.is_none_or(|size| facts.sizes >> size & 1 == 1))
    }

    /// Whether a puzzle has the same name, or stands in the same kind of element.
    pub fn has_near(&self, kind: PathKind) -> bool {
        self.parents_and_names.contains(&kind.parent) || self.parents_and_names.contains(&kind.name)
    }

    /// The number of the first row and column, if the puzzles in such places show just one.
    pub fn base(&self, kind: PathKind) -> Option<u8> {
        (0..=1).find(|base| self.facts_of(kind).is_some_and(|facts| facts.bases == 1 << base))
    }

    pub fn counts_digits_from_zero(&self, kind: PathKind) -> bool {
        self.facts_of(kind).is_some_and(|facts| facts.has_digits_from_zero)
    }

    /// Whether groups of unknown name are rows or boxes, if most puzzles in such places show it.
    pub fn grouping(&self, kind: PathKind) -> Option<CellOrder> {
        let lead = self.facts_of(kind)?.lead_of_boxes;
        (lead != 0).then_some(if lead > 0 { CellOrder::Boxes } else { CellOrder::Rows })
    }
}
