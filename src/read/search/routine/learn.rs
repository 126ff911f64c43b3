//! Works a routine out from a child that has had the full search.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Routine;
use super::elements::{Elements, values_of};
use super::markup::Markup;
use super::values::{LabelUse, Use, Values};
use crate::model::{CLASSIC_CELLS, Label};
use crate::read::grid::{Draft, Pattern, split};
use crate::read::infer::FEWEST_GIVENS;
use crate::read::mapping::string;
use crate::read::relate::{Find, KeyKind, PackedLabels, StatedLabel, label_text};
use crate::read::search::Walk;
use crate::read::tree::Element;
use crate::read::vocabulary::{Part, Role};

/// Once so many children in a row have followed no routine, a new one is learnt only at this interval.
const RETRY_INTERVAL: u32 = 32;
/// So many names are tried for the cells. Coordinates also have a digit for each cell.
const MOST_NAMES: usize = 6;

fn as_cells(text: &str) -> Option<(Use, usize)> {
    if text.len() <= 1 {
        return Some((Use::Cell, 1));
    }
    Pattern::of(text)
        .map(|pattern| (pattern.cell_count(), pattern))
        .map(|(count, cells)| (Use::Cells(cells), count))
}

/// The ways in which some names, by their hashes, could have the cells of so many grids: one name, or one for each.
fn names_of_cells(child: Element<'_>, grids: usize) -> Vec<[u64; 2]> {
    let mut counts: BTreeMap<u64, usize> = BTreeMap::new();
    for (name, text) in child.subtree().flat_map(values_of) {
        *counts.entry(name.hash).or_default() += as_cells(text).map_or(0, |(_, count)| count);
    }
    let with = |grids: usize| {
        counts
            .iter()
            .filter(move |&(_, &count)| count == grids * CLASSIC_CELLS)
            .map(|(&name, _)| name)
            .take(MOST_NAMES)
    };
    let pairs = with(1).flat_map(|one| {
        with(1).filter(move |&other| grids == 2 && one < other).map(move |other| [one, other])
    });
    with(grids).map(|name| [name; 2]).chain(pairs).collect()
}

/// The use of each value, if the names `of_cells` have the cells of so many `grids`.
/// `statements` are the labels that the full search has found.
fn uses_in(
    child: Element<'_>,
    of_cells: [u64; 2],
    grids: usize,
    statements: &[StatedLabel<'_>],
    is_named_by_id: bool,
) -> Option<Vec<(u64, Use)>> {
    let (mut uses, mut count) = (Vec::new(), 0);
    for element in child.subtree() {
        let has_cells = element.index() != child.index()
            && values_of(element).any(|(name, _)| of_cells.contains(&name.hash));
        for (name, text) in values_of(element) {
            let says = |&&(source, label, stated): &&StatedLabel<'_>| {
                [name.family, name.attribute_family()].contains(&source)
                    && label_text(label, text.trim()).as_ref() == Some(stated)
            };
            let is_position =
                matches!(name.role, Role::Index | Role::Number | Role::Id | Role::Row | Role::Column);
            let (usage, cells) = match statements.iter().find(says) {
                _ if of_cells.contains(&name.hash) => as_cells(text)?,
                Some(&(_, label, _)) => {
                    (Use::Label(LabelUse { label, is_name_too: is_named_by_id && label == Label::Id }), 0)
                }
                // It could be a mask, or a mark that says whether a cell is given.
                None if text.len() >= string::SHORTEST => return None,
                None if has_cells && !text.is_empty() && !is_position => return None,
                None => (Use::Fixed(text.into()), 0),
            };
            count += cells;
            uses.push((name.hash, usage));
        }
    }
    let uses_of = |label: Label| {
        uses.iter().filter(|(_, usage)| matches!(usage, Use::Label(used) if used.label == label)).count()
    };
    (count == grids * CLASSIC_CELLS && statements.iter().all(|&(_, label, _)| uses_of(label) == 1))
        .then_some(uses)
}

/// Which of the grids among some values has the givens of a draft, and which its solution.
fn grids_in(values: &Values, draft: &Draft) -> Option<(usize, Option<usize>)> {
    let index_of = |wanted: &[u8]| {
        values
            .cells
            .as_chunks()
            .0
            .iter()
            .position(|grid| split::gathered(grid).is_some_and(|grid| grid == wanted))
    };
    let solution = draft.solution().map_or(Some(None), |solution| index_of(solution).map(Some))?;
    Some((index_of(&draft.values)?, solution))
}

impl Walk<'_> {
    /// To be called after the full search of a child, with the number that its first grid would have.
    pub(in crate::read::search) fn learn_routine(&mut self, child: Element<'_>, first: u64) {
        let may_learn = (1..=2).contains(&(self.search.queue.count() - first))
            && (!self.options.locates || self.options.skips_statements)
            && self.options.element.is_none()
            && self.search.member.is_none();
        if may_learn && self.frame().table_frame.is_none() {
            let routines = &mut self.frame().routines;
            routines.full_searches += 1;
            // Learning starts at the second child, since it would be wasted on a lone puzzle.
            if (2..RETRY_INTERVAL).contains(&routines.full_searches)
                || routines.full_searches.is_multiple_of(RETRY_INTERVAL)
            {
                self.frame().routines.latest = self.routine_for(child, first).map(Box::new);
            }
        }
    }

    /// The one puzzle since a number, if any other grid there is named as its solution and has become that.
    fn plain_puzzle_since(&self, first: u64) -> Option<&Find> {
        let mut finds: Vec<&Find> = self.finds_since(first).collect();
        let puzzle = finds.remove(finds.iter().position(|find| find.is_sure())?);
        let is_solution = |find: &&Find| find.is_joined && find.part == Part::Solution;
        let solutions = usize::from(puzzle.draft()?.solution().is_some());
        (finds.len() == solutions && finds.iter().all(is_solution)).then_some(puzzle)
    }

    #[inline(never)]
    fn routine_for(&self, child: Element<'_>, first: u64) -> Option<Routine> {
        let (queue, find) = (&self.search.queue, self.plain_puzzle_since(first)?);
        let draft = find.draft().filter(|draft| draft.given_count() >= FEWEST_GIVENS && draft.is_plain())?;
        let (statements, has_fallback_name) = queue.labels_of_latest(first)?;
        // A routine reads only labels, so it would lose any other key, and the meaning of `id="solution"`.
        let names_part =
            statements.iter().any(|&(_, label, text)| label == Label::Id && Part::named_in(text).is_some());
        let has_other_keys = find.keys().any(|(kind, _)| kind == KeyKind::Id)
            && statements.iter().all(|&(_, label, _)| label != Label::Id);
        (!names_part && !has_other_keys).then_some(())?;

        let is_named_by_id =
            has_fallback_name && statements.iter().all(|&(_, label, _)| label != Label::Name);
        let count = (queue.count() - first) as usize;
        let start =
            child.subtree().position(|element| self.window.locate(element.offset()) == find.position)?;
        let try_names = |names| {
            let (uses, mut values) =
                (uses_in(child, names, count, &statements, is_named_by_id)?, Values::new(PackedLabels::NONE));
            let elements = Elements::new(child, uses, start);
            let start = elements.read(child, &mut values)?;
            Some((elements, start, grids_in(&values, draft)?))
        };
        let (elements, start, grids) = names_of_cells(child, count).into_iter().find_map(try_names)?;
        let markup =
            Markup::of(child, self.window.after(child.offset()), self.syntax(), &elements.uses, start);
        let provenance = match find.builder() {
            // The routine does not note that its children are the items of a list, so that must be known by now.
            Some(_) if !queue.groups.has_member(child.name().family) => return None,
            // A grid outside the child has joined the puzzle.
            Some(builder) if builder.provenance.grids.len() != count => return None,
            Some(builder) => Some(Arc::new(builder.with_anchors(markup.as_ref()?.anchors))),
            None => None,
        };
        Some(Routine {
            grids,
            elements,
            markup,
            name: child.name().hash,
            place: (find.kind, find.part),
            grouping: draft.grouping().map(|grouping| grouping.name.clone()),
            provenance,
        })
    }
}
