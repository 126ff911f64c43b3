//! The ways in which elements make up a grid, one to a file.

mod axes;
mod cells;
mod coordinates;
mod fields;
mod groups;
mod ksudoku;
mod marks;
mod opensudoku;
pub mod result;
mod row_text;
pub mod string;
mod sudoq;
mod table;

use crate::read::declared::Declared;
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Reading};
use crate::read::options::{CellOrder, ReadOptions};
use crate::read::vocabulary::Role;

/// Bands, boxes, their rows, and cells: no layout is nested deeper.
const DEEPEST_CELLS: usize = 4;
/// More than any grid has, with room for a few strays.
const MOST_CELLS: usize = 700;

/// How strongly the names around some content say that it is a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// It is somewhere inside a puzzle or a pack.
    Nearby,
    Named,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a ReadOptions,
    pub declared: &'a Declared,
    pub evidence: Evidence,
    /// In an answer, marks only show which cells were given.
    pub is_solution: bool,
}

impl Context<'_> {
    fn stated_size(self) -> Option<usize> {
        self.declared.stated_size(self.options)
    }

    fn order(self) -> Option<CellOrder> {
        self.declared.order(self.options)
    }

    fn base(self) -> Option<usize> {
        self.declared.base(self.options)
    }

    /// Whether content and names together are enough to call a grid a puzzle.
    fn accepts(self, draft: &Draft) -> bool {
        let is_vouched_for = self.evidence == Evidence::Named || self.stated_size() == Some(draft.size);
        // Sixteen 4x4 puzzles have the shape of one 16x16.
        let is_many_small =
            draft.size == 16 && draft.values.iter().all(|&value| value <= 4) && draft.given_count() > 4 * 16;
        draft.is_convincing() || (is_vouched_for && !is_many_small)
    }

    /// Applies an order of cells that the options state.
    fn in_stated_order(self, mut draft: Draft) -> Draft {
        if let Some(order) = self.order() {
            draft.reorder(order, self.declared.layout(draft.size, self.options).as_ref());
        }
        draft
    }
}

pub struct Found {
    pub reading: Reading,
    /// Where the grid starts, if not with the element.
    pub offset: Option<u64>,
}

/// The elements at one depth below a candidate.
pub struct Level<'a> {
    elements: Vec<Element<'a>>,
    /// For each of them, the index of its parent in the level above.
    parents: Vec<usize>,
}

/// What the descendants of an element make up together.
#[derive(Default)]
pub struct Recognised {
    pub grids: Vec<Found>,
    /// The offsets of the children that are part of those grids. The others may hold more.
    pub members: Vec<u64>,
}

impl Recognised {
    fn new<'a>(grids: Vec<Found>, members: impl Iterator<Item = Element<'a>>) -> Self {
        Self { grids, members: members.map(Element::offset).collect() }
    }

    fn whole<'a>(reading: Reading, members: impl Iterator<Item = Element<'a>>) -> Self {
        Self::new(vec![Found { reading, offset: None }], members)
    }
}

pub fn recognise(element: Element<'_>, context: Context<'_>) -> Recognised {
    if let Some(reading) = result::check_version(element)
        .or_else(|| ksudoku::read(element))
        .or_else(|| sudoq::read(element, context))
    {
        return Recognised::whole(reading, element.children());
    }
    if table::is_table(element) {
        return Recognised::new(table::read(element, context), element.children());
    }
    let mut levels: Vec<Level<'_>> = Vec::new();
    let mut result = None;
    while levels.len() < DEEPEST_CELLS && !matches!(result, Some(Ok(_))) {
        let parents = levels.last().map_or(std::slice::from_ref(&element), |level| &level.elements);
        let Some(level) =
            level_below(parents).filter(|level| levels.is_empty() || level.is_spread_over(parents))
        else {
            break;
        };
        levels.push(level);
        if let Some(grids) = row_text::read(&levels, context) {
            let rows = levels[0].elements.iter().copied();
            return Recognised::new(
                grids,
                rows.filter(|&row| levels.len() > 1 || row_text::could_be_row(row)),
            );
        }
        let reading = match coordinates::read(element, &levels, context) {
            None => groups::read(&levels, context),
            // The coordinates may count within each box.
            Some(Err(flaw)) if levels.len() > 1 && axes::are_local(&levels) => {
                groups::read(&levels, context).or(Some(Err(flaw)))
            }
            reading => reading,
        };
        if result.is_none() || matches!(reading, Some(Ok(_))) {
            result = reading;
        }
    }
    result.map(|reading| Recognised::whole(reading, levels[0].elements.iter().copied())).unwrap_or_default()
}

/// The children that could be cells or groups of cells. `None` if there are none, or too many.
fn level_below<'a>(parents: &[Element<'a>]) -> Option<Level<'a>> {
    let count: usize = parents.iter().map(|parent| parent.child_count()).sum();
    if count == 0 || count > 2 * MOST_CELLS {
        return None;
    }
    let mut level = Level { elements: Vec::with_capacity(count), parents: Vec::with_capacity(count) };
    let (mut first, mut is_mixed) = (None, false);
    for (index, parent) in parents.iter().enumerate() {
        for child in parent.children().filter(|&child| is_member(child)) {
            is_mixed |= !child.has_name_of(*first.get_or_insert(child));
            level.elements.push(child);
        }
        level.parents.resize(level.elements.len(), index);
    }
    if is_mixed {
        level.keep_main_family();
    }
    (1..=MOST_CELLS).contains(&level.elements.len()).then_some(level)
}

#[inline]
fn is_member(element: Element<'_>) -> bool {
    use Role::*;
    match element.role() {
        Grid | Row | Column | Box | Cell | Blank | Value | Number | Fixed | Editable | Other | Index => true,
        Givens | Progress if element.child_count() <= 3 && element.text().trim().len() <= 2 => true,
        // H1 to H9 among A1 to I9.
        Name => {
            element.name().raw.len() == 2 && element.name().raw.starts_with('H') && element.text().len() <= 2
        }
        Givens | Progress | Puzzle => element.child_count() <= 6 && axes::are_named(element),
        _ => false,
    }
}

impl Level<'_> {
    /// Whether the parents are all groups. Where only one is, it is looked at in its own turn.
    fn is_spread_over(&self, parents: &[Element<'_>]) -> bool {
        let holds_text_instead = |parent: &Element<'_>| parent.is_leaf() && parent.text().trim().len() > 2;
        self.parents.first() != self.parents.last() && !parents.iter().any(holds_text_instead)
    }

    /// Where most elements share a name, the others are something else, unless named as cells.
    fn keep_main_family(&mut self) {
        let is_cell = |element: &Element<'_>| {
            matches!(element.role(), Role::Blank | Role::Givens | Role::Fixed | Role::Progress)
                || element.name().is("input")
        };
        let has_coordinates = self.elements.iter().any(|&element| axes::are_named(element));
        let mut families: Vec<u64> = self.elements.iter().map(|element| element.name().family).collect();
        families.sort_unstable();
        let Some(main) = families.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) else { return };
        let has_named_cells =
            self.elements.iter().filter(|element| is_cell(element)).count() * 5 > families.len();
        let keeps = |element: &Element<'_>| match has_coordinates {
            true => axes::are_named(*element),
            false => {
                2 * main.len() <= families.len()
                    || has_named_cells
                    || element.name().family == main[0]
                    || is_cell(element)
            }
        };
        let members = self.elements.iter().zip(&self.parents).filter(|(element, _)| keeps(element));
        (self.elements, self.parents) = members.map(|(&element, &parent)| (element, parent)).unzip();
    }
}
