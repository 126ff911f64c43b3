//! New elements for the cells that a source leaves out, patterned on their siblings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cell::Cell;
use super::cells::Cells;
use super::pattern::{Axis, Pattern, Sample, Sequence};
use crate::model::Rules;
use crate::rewrite::edit::{Edit, Refusal};
use crate::rewrite::outline::Node;
use crate::rewrite::slot::Slot;

const TOO_FEW: &str = "its cells do not show how the missing ones would be written";

/// A cell to copy, and how its copies differ.
struct Model<'a, 'b> {
    cells: &'b Cells<'a>,
    cell: &'b Cell<'a>,
    pattern: Pattern<'a>,
}

impl<'a, 'b> Model<'a, 'b> {
    fn of(cells: &'b Cells<'a>) -> Result<Self, Refusal> {
        let has_digit = |cell: &&Cell<'_>| {
            cells.targets.iter().all(|key| cell.slot(key).is_some_and(|slot| !slot.value().is_empty()))
        };
        let sample = |cell: &Cell<'a>| -> Sample<'a> {
            let slots =
                cell.slots.iter().filter(|slot| !cells.targets.contains(&slot.key) && slot.mark().is_none());
            (cell.index, cell.node, slots.cloned().collect())
        };
        let filled: Vec<&Cell<'a>> =
            cells.all.iter().filter(has_digit).filter(|_| !cells.targets.is_empty()).collect();
        let samples: Vec<Sample<'a>> = filled.iter().map(|cell| sample(cell)).collect();
        // Of the cells that have the same slots, one will do.
        let mut kinds = BTreeMap::new();
        for (&cell, sample) in filled.iter().zip(&samples) {
            let keys: Vec<&str> = cell.slots.iter().map(|slot| &*slot.key).collect();
            kinds.entry((keys, cell.digit == 0)).or_insert((cell, sample));
        }
        let models = kinds.into_values().map(|(cell, sample)| Self {
            cells,
            cell,
            pattern: Pattern::of(sample, &samples, cells.rules),
        });
        // The best says most of its place, is no given, and has nothing of its own besides.
        let score = |model: &Self| {
            (model.pattern.axes().count(), model.cell.digit == 0, Reverse(model.cell.slots.len()))
        };
        models.max_by_key(score).ok_or_else(|| TOO_FEW.into())
    }

    fn copy(&self, index: usize, digit: u8, count: usize) -> Result<String, Refusal> {
        let edits = [self.pattern.edits(index, count), self.cells.fill(self.cell, digit)?];
        Ok(self.cell.node.edited(edits.concat()))
    }
}

/// Puts a whole new element in place of one that only stands for a blank.
pub fn replacement<'a>(cells: &Cells<'a>, cell: &Cell<'a>, digit: u8) -> Result<Edit, Refusal> {
    let model = Model::of(cells)?;
    let copy = model.copy(cell.index, digit, cell.index)?;
    // In JSON, the key stays.
    let value =
        |node: Node<'_>| if node.source().is_json() { Slot::text_of(node).json_span() } else { node.span() };
    let key_length = value(model.cell.node).start - model.cell.node.span().start;
    let (is_keyed, start) = (key_length > 0, copy.find(['{', '[']).unwrap_or(0));
    Ok(Edit::new(value(cell.node), &copy[if is_keyed { start } else { 0 }..]))
}

/// The elements around the cells: one for all, or one for each row, column or box.
struct Groups<'a> {
    axis: Option<Axis>,
    rules: &'a Rules,
    /// Each with a cell that is in it.
    known: Vec<Sample<'a>>,
}

impl<'a> Groups<'a> {
    fn of(cells: &Cells<'a>) -> Option<Self> {
        let parents: Vec<(usize, Node<'a>)> =
            cells.all.iter().map(|cell| Some((cell.index, cell.node.parent()?))).collect::<Option<_>>()?;
        let mut known: Vec<Sample<'a>> = Vec::new();
        for &(cell, parent) in &parents {
            if known.iter().all(|(_, node, _)| *node != parent) {
                known.push((cell, parent, Slot::attributes_of(parent).collect()));
            }
        }
        let separates_groups = |axis: &Axis| {
            let line = |cell: usize| axis.of(cell, cells.rules);
            parents.iter().all(|&(cell, parent)| {
                known.iter().all(|(other, node, _)| (line(cell) == line(*other)) == (parent == *node))
            })
        };
        let axis = if known.len() > 1 {
            Some([Axis::Row, Axis::Column, Axis::Box].into_iter().find(separates_groups)?)
        } else {
            None
        };
        Some(Self { axis, rules: cells.rules, known })
    }

    fn line_of(&self, cell: usize) -> i64 {
        self.axis.map_or(0, |axis| axis.of(cell, self.rules))
    }

    /// The group for a cell, which may be there and empty.
    fn find(&self, cell: usize) -> Option<Node<'a>> {
        let found = self.known.iter().find(|(other, ..)| self.line_of(*other) == self.line_of(cell));
        found.map(|&(_, node, _)| node).or_else(|| {
            let positions: Vec<_> =
                self.known.iter().map(|(cell, node, _)| (*cell, node.position() as i64)).collect();
            let sequence =
                Sequence::of(&positions, self.rules).filter(|sequence| sequence.axis() == self.axis)?;
            let first = self.known[0].1;
            let node = first.siblings().nth(sequence.number(cell, 0, self.rules).try_into().ok()?)?;
            (node.name() == first.name() && node.children().len() == 0).then_some(node)
        })
    }

    /// Makes the groups that are missing, each from a cell of it and its new children.
    fn add(&self, missing: Vec<(usize, Vec<String>)>) -> Result<Vec<Edit>, Refusal> {
        let pattern = Pattern::of(&self.known[0], &self.known, self.rules);
        let model = pattern.model;
        let edit = |(count, (cell, children)): (usize, (usize, Vec<String>))| {
            let outer = model.parent().filter(|_| pattern.axes().any(|axis| Some(axis) == self.axis))?;
            let old = model.children().next()?.span().start..model.children().next_back()?.span().end;
            let copy = model.edited(
                [pattern.edits(cell, count), vec![Edit::new(old, children.join(&model.gap()))]].concat(),
            );
            let earlier = self.known.iter().filter(|(other, ..)| self.line_of(*other) < self.line_of(cell));
            let position = earlier.map(|(_, node, _)| node.position() + 1).max().unwrap_or(model.position());
            Some(outer.insert_children(position, &[copy]))
        };
        missing.into_iter().enumerate().map(edit).collect::<Option<_>>().ok_or_else(|| TOO_FEW.into())
    }
}

/// Adds the cells that are absent, each an index and a digit, where the order of their siblings puts them.
pub fn edits(cells: &Cells<'_>, absent: &[(usize, u8)]) -> Result<Vec<Edit>, Refusal> {
    if absent.is_empty() {
        return Ok(Vec::new());
    }
    let (model, groups) = (Model::of(cells)?, Groups::of(cells).ok_or(TOO_FEW)?);
    let says = |axis: Axis| groups.axis == Some(axis) || model.pattern.axes().any(|other| other == axis);
    // A row that leaves out only its last cells needs no column on them.
    let ends_row = |&(index, _): &(usize, u8)| {
        cells.all.iter().all(|cell| cell.index < index || groups.line_of(cell.index) != groups.line_of(index))
    };
    let states_place =
        (says(Axis::Row) && says(Axis::Column)) || says(Axis::Index) || says(Axis::IndexByColumns);
    if !(states_place || groups.axis == Some(Axis::Row) && absent.iter().all(ends_row)) {
        return Err(TOO_FEW.into());
    }
    let is_in_order = |axis: &Axis| {
        let mut written: Vec<&Cell<'_>> = cells.all.iter().collect();
        written.sort_by_key(|cell| cell.node.span().start);
        written.is_sorted_by_key(|cell| axis.of(cell.index, cells.rules))
    };
    let order = [Axis::Index, Axis::IndexByColumns].into_iter().find(is_in_order).unwrap_or(Axis::Index);
    let rank = |cell: usize| order.of(cell, cells.rules);
    let mut absent = absent.to_vec();
    absent.sort_by_key(|&(index, _)| rank(index));

    // By group and position: a cell, the group if it is there, and the new children.
    let mut insertions = BTreeMap::new();
    for (count, (index, digit)) in absent.into_iter().enumerate() {
        let group = groups.find(index);
        let siblings = || cells.all.iter().filter(|cell| cell.node.parent() == group);
        let previous =
            siblings().filter(|cell| rank(cell.index) < rank(index)).max_by_key(|cell| rank(cell.index));
        let position = previous
            .map(|cell| cell.node.position() + 1)
            .or_else(|| siblings().map(|cell| cell.node.position()).min());
        let (.., children) = insertions.entry((groups.line_of(index), position.unwrap_or(0))).or_insert((
            index,
            group,
            Vec::new(),
        ));
        children.push(model.copy(index, digit, count)?);
    }
    let (mut edits, mut missing) = (Vec::new(), Vec::new());
    for ((_, position), (index, group, children)) in insertions {
        match group {
            Some(group) => edits.push(group.insert_children(position, &children)),
            None => missing.push((index, children)),
        }
    }
    Ok([edits, groups.add(missing)?].concat())
}
