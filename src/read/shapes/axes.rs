//! Which fields of some cells are their row and column.

use super::fields::{Cells, Field};
use super::groups::number_of;
use super::{Context, Evidence, Level};
use crate::model::{Hint, Message, Rules};
use crate::read::FEWEST_GIVENS;
use crate::read::document::tree::Element;
use crate::read::grid::draft::size_for;
use crate::read::grid::symbols::Symbol;
use crate::read::vocabulary::Role;

pub fn base_doubt() -> Message {
    Hint::CountFromZero.after("no coordinate shows whether they count from 0 or 1; 1 was taken")
}

/// Whether an element has a row and a column, as attributes or children.
pub fn are_named(element: Element<'_>) -> bool {
    let (row, column) = axes_named(element);
    row && column
}

/// Whether the first cells of the first two groups claim the same place.
pub fn are_local(levels: &[Level<'_>]) -> bool {
    let Some(level) = levels.last() else { return false };
    let place = |index: usize| {
        let axes = level
            .elements
            .get(index)?
            .properties()
            .filter(|(name, _)| matches!(name.role, Role::Row | Role::Column));
        Some(axes.map(|(_, value)| value).collect::<Vec<_>>())
    };
    place(0) == place(level.parents.partition_point(|&group| group == 0))
}

pub fn axes_named(element: Element<'_>) -> (bool, bool) {
    let attributes = |element: Element<'_>| {
        element.attributes().fold((0, 0), |counts, (name, _)| count_axis(counts, name.role))
    };
    let mut counts = attributes(element);
    for inner in element.descendants().take(12).filter(|_| element.child_count() < 12) {
        let own = if inner.role() == Role::Cell { (2, 2) } else { attributes(inner) };
        counts = (counts.0 + own.0, counts.1 + own.1);
        if inner.is_leaf() && inner.text().trim().len() <= 2 {
            counts = count_axis(counts, inner.role());
        }
    }
    (counts.0 == 1, counts.1 == 1)
}

fn count_axis((rows, columns): (usize, usize), role: Role) -> (usize, usize) {
    (rows + usize::from(role == Role::Row), columns + usize::from(role == Role::Column))
}

/// One coordinate of every cell, as written.
pub struct Axis {
    pub numbers: Vec<usize>,
    /// Letters are counted from 1, whatever the other axis does.
    pub is_lettered: bool,
}

impl Axis {
    fn of(symbols: &[Symbol]) -> Option<Self> {
        let is_lettered = matches!(symbols.first(), Some(Symbol::Letter(_)));
        let number = |symbol: &Symbol| match *symbol {
            Symbol::Number(number) => Some(usize::from(number)),
            Symbol::Letter(letter) if is_lettered => Some(usize::from(letter) + 1),
            // A slip among numbers, which lies outside every grid.
            Symbol::Letter(_) => Some(u8::MAX.into()),
            _ => None,
        };
        let numbers = symbols.iter().map(number).collect::<Option<_>>()?;
        Some(Self { numbers, is_lettered })
    }

    const fn numbered(numbers: Vec<usize>) -> Self {
        Self { numbers, is_lettered: false }
    }
}

pub struct Axes {
    pub rows: Axis,
    pub columns: Axis,
    /// The base, if the way in which the cells were located fixes it.
    pub base: Option<usize>,
    pub doubt: Option<Message>,
}

impl Axes {
    /// Finds the coordinates among the fields, and marks those as spent.
    pub fn of(cells: &mut Cells<'_>, levels: &[Level<'_>], context: Context<'_>) -> Option<Self> {
        named(cells, levels).or_else(|| combined(cells, context)).or_else(|| unnamed(cells, context))
    }
}

/// Coordinates in fields that are named so, or one of them on the group around the cell.
fn named(cells: &mut Cells<'_>, levels: &[Level<'_>]) -> Option<Axes> {
    let mut own = [Role::Row, Role::Column].map(|role| cells.with_role(role));
    // Where numbered rows list only their filled cells, a cell's number is its column.
    if own == [None; 2]
        && levels.len() == 2
        && size_for(cells.elements.len()).is_none_or(|size| size != levels[0].elements.len())
    {
        own[1] = cells.with_role(Role::Index).or(cells.with_role(Role::Id));
    }
    let of_group = |role: Role| {
        let [.., groups, level] = levels else { return None };
        let numbers = level.parents.iter().map(|&group| {
            Some(groups.elements[group]).filter(|group| group.role() == role).and_then(number_of)
        });
        numbers.collect::<Option<_>>().map(Axis::numbered)
    };
    let axis = |field: Option<usize>, role: Role| {
        field.map_or_else(|| of_group(role), |field| Axis::of(&cells.fields[field].symbols))
    };
    own[0].or(own[1])?;
    let axes = Axes {
        rows: axis(own[0], Role::Row)?,
        columns: axis(own[1], Role::Column)?,
        base: None,
        doubt: None,
    };
    own.into_iter().flatten().for_each(|field| cells.fields[field].is_spent = true);
    Some(axes)
}

/// Both coordinates in one field.
fn combined(cells: &mut Cells<'_>, context: Context<'_>) -> Option<Axes> {
    let may_locate = |field: &&mut Field<'_>| {
        matches!(field.role, Role::Index | Role::Id | Role::Name | Role::Cell | Role::Other)
            && !field.is_text()
    };
    cells.fields.iter_mut().filter(may_locate).find_map(|field| {
        let axes = paired(field).or_else(|| counted(field, context))?;
        field.is_spent = true;
        Some(axes)
    })
}

/// `r2c7`, `2,7`, or a spreadsheet's `G2`.
fn paired(field: &Field<'_>) -> Option<Axes> {
    let texts = || field.texts.iter().map(|text| text.unwrap_or_default().trim());
    let axes = |split: fn(&str) -> Option<(&str, &str)>, doubt: Option<&str>| {
        let pairs = texts()
            .map(|text| split(text).map(|(row, column)| (Symbol::of_text(row), Symbol::of_text(column))));
        let (rows, columns): (Vec<Symbol>, Vec<Symbol>) = pairs.collect::<Option<_>>()?;
        let doubt = doubt.map(|doubt| Hint::ConfirmAxes.after(format!("in {}, {doubt}", field.name)));
        columns.iter().any(|&column| column != columns[0]).then_some(())?;
        Some(Axes { rows: Axis::of(&rows)?, columns: Axis::of(&columns)?, base: None, doubt })
    };
    axes(|text| text.strip_prefix(['r', 'R'])?.split_once(['c', 'C']), None)
        .or_else(|| {
            axes(
                |text| text.split_once(','),
                Some("the first number was taken as the row and the second as the column"),
            )
        })
        .or_else(|| {
            let split: fn(&str) -> Option<(&str, &str)> = |text| {
                text.split_at_checked(1)
                    .filter(|_| text.starts_with(char::is_alphabetic))
                    .map(|(letter, number)| (number, letter))
            };
            axes(split, Some("the letter was taken as the column and the number as the row"))
        })
}

/// The cell's number, row by row.
fn counted(field: &Field<'_>, context: Context<'_>) -> Option<Axes> {
    let numbers = matches!(field.role, Role::Index | Role::Id).then(|| field.numbers())??;
    let (count, least, most) = (numbers.len(), *numbers.iter().min()?, *numbers.iter().max()?);
    let is_full = size_for(count).is_some() && least <= 1 && most - least == count - 1;
    let size = if is_full { count.isqrt() } else { context.stated_size().unwrap_or(9) };
    let is_sparse = field.role == Role::Index
        && (context.evidence > Evidence::None || count >= FEWEST_GIVENS)
        && most > size
        && most <= size * size;
    // Cells that are merely numbered in order may still be grouped as boxes.
    (if is_full { !numbers.is_sorted() } else { is_sparse }).then_some(())?;
    let base = context.base().unwrap_or(least.min(1));
    let is_open = !is_full && context.base().is_none() && least > 0 && most < size * size;
    let (rows, columns) = numbers
        .iter()
        .map(|number| number.wrapping_sub(base))
        .map(|index| (index / size, index % size))
        .unzip();
    Some(Axes {
        rows: Axis::numbered(rows),
        columns: Axis::numbered(columns),
        base: Some(0),
        doubt: is_open.then(base_doubt),
    })
}

/// The first two fields of unknown name that tell all the cells apart.
fn unnamed(cells: &mut Cells<'_>, context: Context<'_>) -> Option<Axes> {
    let count = cells.elements.len();
    let is_full = size_for(count).is_some();
    if !is_full && (context.evidence == Evidence::None || count < FEWEST_GIVENS) {
        return None;
    }
    let is_candidate = |field: &&Field<'_>| {
        matches!(field.role, Role::Other | Role::Index | Role::Row | Role::Column)
            && !field.is_spent
            && !field.is_text()
    };
    let mut candidates = cells
        .fields
        .iter()
        .enumerate()
        .filter(|(_, field)| is_candidate(field))
        .filter_map(|(index, field)| Some((index, Axis::of(&field.symbols)?)));
    let (mut rows, mut columns) = (candidates.next()?, candidates.next()?);
    if cells.fields[rows.0].role == Role::Column || cells.fields[columns.0].role == Role::Row {
        std::mem::swap(&mut rows, &mut columns);
    }
    let mut pairs: Vec<(usize, usize)> =
        rows.1.numbers.iter().copied().zip(columns.1.numbers.iter().copied()).collect();
    pairs.sort_unstable();
    if pairs.windows(2).any(|pair| pair[0] == pair[1])
        || pairs.iter().any(|&(row, column)| row.max(column) > Rules::MAX_SIZE)
    {
        return None;
    }
    let (row, column) = (cells.fields[rows.0].name, cells.fields[columns.0].name);
    let doubt = Hint::ConfirmAxes.after(format!("{row} was taken as the row and {column} as the column"));
    (cells.fields[rows.0].is_spent, cells.fields[columns.0].is_spent) = (true, true);
    Some(Axes { rows: rows.1, columns: columns.1, base: None, doubt: Some(doubt) })
}
