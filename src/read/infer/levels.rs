//! The elements at each depth below one that may hold a grid.

use crate::model::Rules;
use crate::read::constraints;
use crate::read::limits::MOST_CHILDREN;
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Role, Term};

/// Bands, boxes, their rows, and cells: no layout is nested deeper.
const DEEPEST_CELLS: usize = 4;
/// More than any grid has, with room for a few strays.
const MOST_CELLS: usize = 700;
/// A cell has fewer descendants than this.
const CELL_PARTS: usize = 12;
/// The longest text of a cell.
pub const CELL_TEXT: usize = 2;

#[derive(Default)]
pub struct Level<'a> {
    pub elements: Vec<Element<'a>>,
    /// For each of them, the index of its parent in the level above.
    pub parents: Vec<usize>,
}

pub struct Levels<'a> {
    pub holder: Element<'a>,
    /// From the holder's children down to the level above the last.
    pub groups: Vec<Level<'a>>,
    pub last: Level<'a>,
}

impl<'a> Levels<'a> {
    pub fn below(holder: Element<'a>) -> Self {
        Self { holder, groups: Vec::new(), last: Level::default() }
    }

    /// Goes one level down, if there is one that could be cells or groups of cells.
    pub fn descend(&mut self) -> bool {
        if self.last.elements.is_empty() {
            return Level::below(&[self.holder]).map(|level| self.last = level).is_some();
        }
        let parents = &self.last.elements;
        let holds_text = |parent: &Element<'_>| parent.is_leaf() && parent.text().trim().len() > CELL_TEXT;
        let may_descend = self.groups.len() + 1 < DEEPEST_CELLS && !parents.iter().any(holds_text);
        // Where only one parent has members, it is looked at in its own turn.
        if may_descend
            && let Some(level) = Level::below(parents)
            && level.parents.first() != level.parents.last()
        {
            self.groups.push(std::mem::replace(&mut self.last, level));
            return true;
        }
        false
    }

    pub fn children(&self) -> &[Element<'a>] {
        &self.groups.first().unwrap_or(&self.last).elements
    }

    pub fn into_children(self) -> Vec<Element<'a>> {
        self.groups.into_iter().next().unwrap_or(self.last).elements
    }

    /// For each element of the last level, the index of its ancestor in one of the groups.
    pub fn ancestors_in(&self, depth: usize) -> impl Iterator<Item = usize> {
        let between = &self.groups[depth + 1..];
        let ancestor =
            |&parent: &usize| between.iter().rev().fold(parent, |index, level| level.parents[index]);
        self.last.parents.iter().map(ancestor)
    }

    /// The XPath from the holder to the last level.
    pub fn path(&self) -> String {
        let levels = self.groups.iter().chain([&self.last]);
        levels.map(|level| step_for(&level.elements)).collect::<Vec<_>>().join("/")
    }
}

/// The XPath step that selects some siblings.
fn step_for(elements: &[Element<'_>]) -> String {
    let mut steps: Vec<&str> = elements.iter().map(|element| &*element.name().step).collect();
    steps.sort_unstable();
    steps.dedup();
    match steps[..] {
        [only] => only.to_owned(),
        [_, _] | [_, _, _] => format!("({})", steps.join("|")),
        _ => "*".to_owned(),
    }
}

impl<'a> Level<'a> {
    /// The children that could be cells or groups of cells. `None` if there are none, or too many.
    fn below(parents: &[Element<'a>]) -> Option<Self> {
        let count: usize = parents.iter().map(|parent| parent.child_count()).sum();
        if count == 0 || count > MOST_CHILDREN {
            return None;
        }
        let mut level = Self { elements: Vec::with_capacity(count), parents: Vec::with_capacity(count) };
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

    /// Where most elements share a name, the others are something else, unless they are named as cells.
    fn keep_main_family(&mut self) {
        let is_named_cell = |element: &Element<'_>| {
            matches!(element.role(), Role::Blank | Role::Givens | Role::Fixed | Role::Progress)
                || element.name().is("input")
        };
        let has_coordinates = self.elements.iter().any(|&element| names_axes(element));
        let mut families: Vec<u64> = self.elements.iter().map(|element| element.name().family).collect();
        families.sort_unstable();
        let Some(main) = families.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) else { return };
        let has_many_named =
            self.elements.iter().filter(|element| is_named_cell(element)).count() * 5 > families.len();
        let keeps_all = 2 * main.len() <= families.len() || has_many_named;
        let keeps = |element: &Element<'_>| {
            if has_coordinates {
                names_axes(*element)
            } else {
                keeps_all || element.name().family == main[0] || is_named_cell(element)
            }
        };
        let members = self.elements.iter().zip(&self.parents).filter(|(element, _)| keeps(element));
        (self.elements, self.parents) = members.map(|(&element, &parent)| (element, parent)).unzip();
    }
}

#[inline]
fn is_member(element: Element<'_>) -> bool {
    use Role::*;
    let is_small = || element.child_count() <= 3 && element.text().trim().len() <= CELL_TEXT;
    match element.role() {
        Other | Box if is_constraint(element) => false,
        Grid | Row | Column | Box | Cell | Blank | Value | Number | Fixed | Editable | Other | Index => true,
        Givens | Progress => is_small() || names_axes(element),
        Puzzle => names_axes(element),
        _ => element.name().is_address && element.is_leaf() && is_small(),
    }
}

/// A cage's cells are no part of a grid.
#[inline]
fn is_constraint(element: Element<'_>) -> bool {
    let term = element.name().term;
    (term.is_list() && !matches!(term, Term::Houses | Term::Grids))
        || (!element.is_bare() && constraints::is_cage(constraints::Value::of(element)))
}

/// The number that a group or cell gives itself, and the attribute that holds it.
pub fn number_of<'a>(element: Element<'a>) -> Option<(usize, &'a Name, &'a str)> {
    let is_number =
        |role: Role| matches!(role, Role::Index | Role::Number | Role::Id) || role == element.role();
    let mut attributes = element.attributes().filter(|(name, _)| is_number(name.role));
    attributes.find_map(|(name, value)| Some((value.trim().parse().ok()?, name, value)))
}

/// The child that holds the number of a row, as in `<row><digits>…</digits><rowNumber>1</rowNumber></row>`.
pub fn numbering_child(row: Element<'_>) -> Option<Element<'_>> {
    let is_number = |child: &Element<'_>| {
        matches!(child.role(), Role::Index | Role::Number | Role::Id | Role::Row)
            && child.text().trim().len() <= CELL_TEXT
    };
    let is_row = row.child_count() == 2
        && row.children().any(|child| child.is_leaf() && child.text().len() >= Rules::MIN_SIZE);
    row.children().find(is_number).filter(|_| is_row)
}

fn numbers_of(elements: &[Element<'_>]) -> Option<Vec<usize>> {
    let in_child = |element| numbering_child(element)?.text().trim().parse().ok();
    let number = |element| number_of(element).map(|(number, ..)| number).or_else(|| in_child(element));
    elements.iter().copied().map(number).collect()
}

/// Where each element belongs, if their own numbers put them in another order.
pub fn stated_order(elements: &[Element<'_>]) -> Option<Vec<usize>> {
    let numbers = numbers_of(elements)?;
    let least = *numbers.iter().min().filter(|&&least| least <= 1 && !numbers.is_sorted())?;
    let is_permutation = (least..least + numbers.len()).all(|number| numbers.contains(&number));
    is_permutation.then(|| numbers.iter().map(|number| number - least).collect())
}

/// The cause and the place, where groups all have a number of their own but for one.
pub fn repeated_number(groups: &[Element<'_>]) -> Option<(String, Option<u64>)> {
    let numbers = numbers_of(groups)?;
    let mut repeats = (0..numbers.len()).filter(|&index| numbers[..index].contains(&numbers[index]));
    let repeat = repeats.next().filter(|_| repeats.next().is_none())?;
    Some((format!("the number {} is used twice", numbers[repeat]), Some(groups[repeat].offset())))
}

/// Whether an element has one row and one column, as attributes or below it.
pub fn names_axes(element: Element<'_>) -> bool {
    let parts = || element.descendants().take(CELL_PARTS);
    let count = |axis: Role| {
        let attributes = std::iter::once(element).chain(parts()).flat_map(Element::attributes);
        let leaves = parts().filter(|part| {
            part.role() == axis
                && part.descendants().nth(1).is_none()
                && part.text().trim().len() <= CELL_TEXT
        });
        attributes.filter(|(name, _)| name.role == axis).count() + leaves.count()
    };
    element.child_count() < CELL_PARTS
        && count(Role::Row) == 1
        && count(Role::Column) == 1
        && parts().all(|part| part.role() != Role::Cell)
}
