//! Completes a puzzle's [`Provenance`]: which element is its record, and what else belongs to it.
//!
//! The record is the outermost element that holds no other puzzle, with two exceptions:
//!
//! ```text
//! <level><p>A</p><p>B</p></level> <level><p>C</p></level>        the record of C is <p>: a <level> is a group
//! <part><fig>A</fig><fig>B</fig></part> <end><fig>C</fig></end>  the record of C is <fig>, like that of A
//! ```

use std::collections::HashSet;

use super::facts::Fact;
use super::finds::Finds;
use super::scope::Scope;
use super::scopes::Scopes;
use super::trace::{Holder, ProvenanceBuilder, Trace};
use super::track::Side;
use crate::model::{GridRole, Key, Label, Medium, Provenance, SourceRange, Text, WrittenStatement};
use crate::read::grid::{Clue, Content};
use crate::read::infer::PathKind;
use crate::read::tree::mix;
use crate::read::vocabulary::names_level;

/// Kinds of group beyond this many are not remembered.
const MOST_GROUPS: usize = 50_000;
/// The input and its document are scopes around the root.
const OUTER_SCOPES: usize = 2;

/// What the input as a whole shows about its elements.
#[derive(Default)]
pub struct Groups {
    /// The paths of the elements that hold a list of puzzles somewhere.
    paths: HashSet<u64>,
    /// The names of elements that hold one puzzle and have a like sibling that does too, as a list's items do.
    members: HashSet<u64>,
    /// Whether the latest puzzle of a text had no title above it.
    was_untitled: bool,
}

impl Groups {
    pub fn add(&mut self, kind: PathKind) {
        self.paths.extend((self.paths.len() < MOST_GROUPS).then_some(kind.path));
    }

    pub fn add_member(&mut self, name: u64) {
        self.members.insert(name);
    }

    pub fn has_member(&self, name: u64) -> bool {
        self.members.contains(&name)
    }

    /// The holders of a puzzle up to its record.
    fn up_to_record<'a>(&self, holders: &'a [Holder]) -> &'a [Holder] {
        let alone = holders.iter().take_while(|holder| !self.paths.contains(&holder.kind.path)).count();
        let member = holders[..alone].iter().rposition(|holder| self.members.contains(&holder.kind.name));
        &holders[..member.map_or(alone, |last| last + 1)]
    }
}

fn is_untitled(SourceRange { span, medium, .. }: &SourceRange) -> bool {
    matches!(medium, Medium::Lines { body, .. } if *body == span.start)
}

impl ProvenanceBuilder {
    /// For the puzzle that is being released.
    pub fn finish(self, number: u64, groups: &mut Groups, scopes: &Scopes, finds: &Finds) -> Box<Provenance> {
        let Self { mut provenance, outer_depth, holders, .. } = self;
        provenance.statements.extend(statements_for(number, scopes).chain(cage_paths_for(number, scopes)));
        provenance.grids[0].holders = holders.iter().map(|holder| holder.range.clone()).collect();
        leave_out_heading(&mut provenance, number, groups, finds);

        let holders = groups.up_to_record(&holders);
        let is_removable =
            |holder: &&Holder| !holder.has_other_data || groups.members.contains(&holder.kind.name);
        let (range, depth) = match holders.iter().rfind(is_removable) {
            Some(holder) => {
                provenance.whole = holder.range.span.clone();
                (holder.range.clone(), holder.outer_depth)
            }
            None => {
                let obstacle =
                    "it is an attribute of an element that has other data, and is no item of a list";
                provenance.obstacle =
                    provenance.obstacle.or(provenance.grids[0].attribute.as_ref().map(|_| obstacle.into()));
                (provenance.record.clone(), outer_depth)
            }
        };
        provenance.elements.extend(holders.iter().rev().map(|holder| holder.range.span.start));
        provenance.record = holders.last().map_or(provenance.record, |record| record.range.clone());

        let others = provenance.grids[1..]
            .iter()
            .map(|grid| (grid.holders.last().unwrap_or(&grid.range).clone(), grid.is_adjacent));
        for (other, is_adjacent) in others.filter(|(other, _)| !other.span.is_empty()).collect::<Vec<_>>() {
            if is_adjacent && other.parent == range.parent {
                provenance.widen(&other.span);
            } else if !range.contains(&other.span) && !provenance.elsewhere.contains(&other) {
                provenance.elsewhere.push(other);
            }
        }
        provenance.section = mix(provenance.section, range.parent);
        // A statement among several puzzles goes with this one if it covers no other, and else starts a section.
        let beside = scopes.tracks_for(number).filter(|(scope, _)| scope.depth == depth);
        for (Scope { grids, .. }, track) in beside {
            let (statement, reach) = (track.statement(), track.reach(number));
            if statement.span.is_empty() || !finds.has_other_puzzle(number, grids.clone()) {
                continue;
            }
            if finds.has_other_puzzle(number, reach.start.max(grids.start)..reach.end.min(grids.end)) {
                provenance.section = mix(provenance.section, statement.span.start);
            } else {
                provenance.section = mix(provenance.section, statement.source);
                provenance.widen(&statement.span);
            }
        }
        for range in constraints_for(number, scopes, finds) {
            if !(provenance.whole.start <= range.span.start && range.span.end <= provenance.whole.end) {
                provenance.elsewhere.push(range.clone());
            }
            provenance.constraints.push(range);
        }
        provenance.into()
    }
}

/// Among untitled puzzles of a text, the first title and one such as `Easy` are headings, and stay where they are.
fn leave_out_heading(provenance: &mut Provenance, number: u64, groups: &mut Groups, finds: &Finds) {
    let Medium::Lines { body, .. } = provenance.record.medium else { return };
    let follows_untitled = std::mem::replace(&mut groups.was_untitled, is_untitled(&provenance.record));
    let mut later = finds.unjoined_in(number + 1..u64::MAX);
    let next = later.find_map(|next| finds[next].builder());
    let leads_untitled = next.is_some_and(|next| is_untitled(&next.provenance.record));
    let mut titles = provenance.statements.iter().filter(|stated| stated.key == Key::Label(Label::Name));
    let is_level = titles.any(|title| names_level(&title.text));
    if (leads_untitled && finds.latest_puzzle.is_none()) || (is_level && (leads_untitled || follows_untitled))
    {
        provenance.whole.start = body;
    }
}

/// The elements that list constraints for a puzzle and no other.
fn constraints_for(puzzle: u64, scopes: &Scopes, finds: &Finds) -> Vec<SourceRange> {
    let mut ranges = Vec::new();
    for (Scope { grids, .. }, track) in scopes.tracks_for(puzzle) {
        let reach = track.reach(puzzle);
        if let Fact::Clues(clues) = &track.statement().fact
            && !finds.has_other_puzzle(puzzle, reach.start.max(grids.start)..reach.end.min(grids.end))
        {
            ranges.extend(
                clues.iter().filter_map(|clue| clue.written.clone()).filter(|range| !range.span.is_empty()),
            );
        }
    }
    ranges.dedup();
    ranges
}

/// The paths that a mapping would need for a puzzle's cages: `cage`, and from there `sum` and `members`.
fn cage_paths_for(puzzle: u64, scopes: &Scopes) -> Vec<WrittenStatement> {
    let clues = scopes.tracks_for(puzzle).flat_map(|(scope, track)| {
        let clues = if let Fact::Clues(clues) = &track.statement().fact { &clues[..] } else { &[] };
        clues.iter().map(move |clue| (scope.depth.saturating_sub(OUTER_SCOPES), clue))
    });
    let clues: Vec<(usize, &Clue)> = clues.collect();
    let Some(&(depth, cage)) = clues.iter().find(|(_, clue)| clue.is_cage()) else { return Vec::new() };
    let [path, mut sum, members] = cage.paths.clone();
    if let Some((_, sums)) = clues.iter().find(|(_, clue)| matches!(clue.content, Content::Sum { .. })) {
        sum = Text::from("../".repeat(path.split('/').count())) + &*sums.paths[0];
    }
    // A path from the cage needs no steps up, and so counts as deeper than any puzzle.
    let in_cage = usize::MAX;
    let paths = [(Key::Cage, depth, path), (Key::Sum, in_cage, sum), (Key::Members, in_cage, members)];
    let written =
        |(key, depth, path)| WrittenStatement { key, text: Text::new(), depth, path, follows: false };
    paths.into_iter().filter(|(.., path)| !path.is_empty()).map(written).collect()
}

fn statements_for(puzzle: u64, scopes: &Scopes) -> impl Iterator<Item = WrittenStatement> {
    scopes.tracks_for(puzzle).filter_map(|(scope, track)| {
        let (key, text) = match &track.statement().fact {
            Fact::Label(label, text) => (Key::Label(*label), text.clone()),
            Fact::Description(text) => (Key::Label(Label::Name), text.clone()),
            Fact::Created(text) => (Key::Label(Label::Date), text.clone()),
            Fact::Variants(variants) if variants.has_effect() || variants.is_complete => {
                (Key::Rules, Text::new())
            }
            Fact::Regions(_) | Fact::Boxes { .. } => (Key::Regions, Text::new()),
            _ => return None,
        };
        let (path, follows) = (track.statement().path.clone(), track.side == Some(Side::Following));
        Some(WrittenStatement { key, text, depth: scope.depth.saturating_sub(OUTER_SCOPES), path, follows })
    })
}

impl Finds {
    /// Gives the find a builder of its own first, if it has shared one.
    pub fn builder_mut(&mut self, number: u64) -> Option<&mut ProvenanceBuilder> {
        self.get(number)?;
        let own = Trace::Own(self[number].take_builder()?);
        let Trace::Own(builder) = self[number].extras_mut().trace.insert(own) else { return None };
        Some(builder)
    }

    /// Moves the record of where a grid is written to the puzzle that it has joined.
    pub(super) fn add_written_grids(&mut self, owner: u64, other: u64, role: Option<GridRole>) -> Option<()> {
        let ProvenanceBuilder { provenance, holders, .. } = *self[other].take_builder()?;
        self[other].extras_mut().owner = Some(owner);
        // It is adjacent if every grid between the two belongs to one of them.
        let owner_of = |number: u64| self.get(number)?.extras.as_ref()?.owner;
        let is_adjacent = (owner.min(other) + 1..owner.max(other))
            .all(|between| owner_of(between).is_some_and(|its| its == owner || its == other));
        let (mut grids, known) = (provenance.grids, &mut self.builder_mut(owner)?.provenance.grids);
        (grids[0].role, grids[0].holders) = (role?, holders.into_iter().map(|holder| holder.range).collect());
        grids.iter_mut().for_each(|grid| grid.is_adjacent = is_adjacent);
        known.append(&mut grids);
        Some(())
    }
}
