//! Where the nodes that a mapping selects are written.

use std::collections::HashMap;

use super::string;
use crate::model::{CellSource, Medium, Provenance, SourceRange, Syntax, Text, WrittenGrid};
use crate::read::grid::{Draft, split};
use crate::read::syntax::dom::Loaded;
use crate::read::tree::mix;
use crate::xpath::{Item, Kind, Node};

/// The element that an item is, or is part of. A computed value has none.
fn element_of(item: &Item) -> Option<Node> {
    item.as_node()?.lineage().find(|node| node.kind() == Kind::Element)
}

fn place_of(element: &Node, document: &Loaded) -> Option<SourceRange> {
    let span = element.offset() as u64..*document.ends.get(&(element.offset() as u64))?;
    let parent = element.lineage().nth(1).map_or(0, |parent| parent.offset() as u64);
    Some(SourceRange { span, medium: Medium::Elements, parent })
}

/// The source of each cell in some items: one with the whole grid, one for each row, or one for each cell.
/// A computed text is looked for in the puzzle's element.
pub fn cell_sources_of(items: &[Item], texts: &[Text], are_cells: bool, puzzle: u64) -> Vec<CellSource> {
    let hosts: Vec<u64> =
        items.iter().map(|item| element_of(item).map_or(puzzle, |element| element.offset() as u64)).collect();
    let shares_elements = hosts.windows(2).any(|pair| pair[0] == pair[1]);
    let rank =
        |item: &Item| element_of(item)?.attributes().position(|attribute| Some(&attribute) == item.as_node());
    let mut sources = Vec::new();
    for ((item, text), &host) in items.iter().zip(texts).zip(&hosts) {
        let within = |at: usize| CellSource::InElement(host, at as u32);
        match rank(item).filter(|_| shares_elements) {
            Some(rank) if are_cells => sources.push(CellSource::Attribute(host, rank as u32)),
            _ if are_cells => sources.push(CellSource::Element(host)),
            _ if items.len() == 1 => sources.extend(string::cell_starts(text).into_iter().map(within)),
            _ => sources.extend(split::cells(text).offsets.into_iter().map(|at| within(at as usize))),
        }
    }
    sources
}

/// A puzzle's provenance, and the elements outside it that give its labels and its solution.
pub struct MappedProvenance {
    pub provenance: Provenance,
    outside: Vec<SourceRange>,
}

fn attribute_name(item: &Item) -> Option<String> {
    let attribute = item.as_node().filter(|node| node.kind() == Kind::Attribute)?;
    Some(attribute.name()?.lexical().to_string())
}

impl MappedProvenance {
    pub fn new(puzzle: &Item, syntax: Syntax, document: &Loaded) -> Option<Self> {
        let mut provenance = Provenance::new(syntax, place_of(&element_of(puzzle)?, document)?, Vec::new());
        provenance
            .elements
            .extend((puzzle.as_node()?.kind() != Kind::Attribute).then_some(provenance.record.span.start));
        Some(Self { provenance, outside: Vec::new() })
    }

    /// The least element around some items, or the puzzle's if that holds them.
    fn around(&self, items: &[Item], document: &Loaded) -> SourceRange {
        let record = &self.provenance.record;
        let places = || items.iter().filter_map(|item| place_of(&element_of(item)?, document));
        let holds_all = |outer: &SourceRange| places().all(|place| outer.contains(&place.span));
        let first = items.iter().find_map(element_of).filter(|_| !holds_all(record));
        let outer = first
            .and_then(|first| first.lineage().filter_map(|node| place_of(&node, document)).find(holds_all));
        outer.unwrap_or_else(|| record.clone())
    }

    /// Notes items that say something of the puzzle.
    pub fn add(&mut self, items: &[Item], document: &Loaded) {
        let (place, record) = (self.around(items, document), &self.provenance.record);
        self.outside.extend((!place.contains(&record.span)).then_some(place));
    }

    /// Notes its cages, each on its own, since those of other puzzles may stand among them.
    pub fn add_constraints(&mut self, cages: &[Item], document: &Loaded) {
        cages.chunks(1).for_each(|cage| self.add(cage, document));
    }

    pub fn add_grids(&mut self, draft: &mut Draft, cells: &[Item], solution: &[Item], document: &Loaded) {
        self.add(solution, document);
        let mut grids = draft.take_written();
        grids.resize_with(grids.len().max(1), WrittenGrid::default);
        for (grid, items) in grids.iter_mut().zip([cells, solution]) {
            grid.range = self.around(items, document);
            (grid.shape, grid.element) = ("as the mapping says", Some(grid.range.span.start));
            if let [only @ Item::Node(_)] = items {
                grid.attribute = attribute_name(only).map(Text::from);
            }
        }
        // The table of an embedding takes the place of the puzzle's element.
        grids[0].element = self.provenance.elements.first().copied().or(grids[0].element);
        grids[0].attribute.take_if(|_| !self.provenance.elements.is_empty());
        let lacks_answer = grids.len() == 1;
        self.provenance.grids = grids;
        if let ([field], true) = (solution, lacks_answer) {
            self.provenance.answer_field =
                element_of(field).map(|element| (element.offset() as u64, attribute_name(field)));
        }
    }

    /// What only one puzzle draws on is its own. What several do makes them a section.
    pub fn distribute<'a>(all: impl Iterator<Item = &'a mut Self>) {
        let (mut all, mut uses): (Vec<_>, HashMap<u64, usize>) = (all.collect(), HashMap::new());
        for Self { outside, .. } in &mut all {
            outside.sort_by_key(|place| place.span.start);
            outside.dedup();
            outside.iter().for_each(|place| *uses.entry(place.span.start).or_default() += 1);
        }
        for Self { provenance, outside } in all {
            for place in outside.drain(..) {
                match (uses[&place.span.start], place.parent == provenance.record.parent) {
                    (1, true) => provenance.widen(&place.span),
                    (1, false) => provenance.elsewhere.push(place),
                    _ => provenance.section = mix(provenance.section, place.span.start),
                }
            }
        }
    }
}
