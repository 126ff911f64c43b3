//! Which fields of some cells give their places.

use super::levels::{Levels, number_of};
use super::{Context, Evidence, FEWEST_GIVENS};
use crate::model::Rules;
use crate::read::grid::{Symbol, size_for};
use crate::read::mapping::{Field, Fields, Notation, Places, is_coordinate};
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::Role;

/// Whether an element has anything that could be a coordinate, and is no row of cells.
pub fn are_possible(element: Element<'_>) -> bool {
    (!element.is_bare() || element.name().is_address) && !element.is_list(Rules::MIN_SIZE)
}

/// The places, and in words what had to be assumed about them.
pub type Guess = (Places, Option<String>);

/// May add a field for what locates a cell from outside it.
pub fn guess<'a>(fields: &mut Fields<'a>, levels: &Levels<'a>, context: Context<'_>) -> Option<Guess> {
    let has_only_digits = fields.all.iter().all(Field::is_own_text);
    let cells = &levels.last.elements;
    // Cells that are named after their places are in order if all are there.
    let is_full = |size: usize| {
        cells.chunks(size).all(|row| row.iter().all(|cell| cell.name().family == row[0].name().family))
    };
    if cells.iter().all(|cell| cell.name().is_address) && !size_for(cells.len()).is_some_and(is_full) {
        let names = cells.iter().map(|cell| Some(&*cell.name().raw)).collect();
        fields.push(Field::new("name()", Role::Id, names));
    } else if has_only_digits {
        return None;
    }
    let named = named(fields, levels).map(|places| (places, None));
    named.or_else(|| combined(fields, context)).or_else(|| unnamed(fields, levels, context))
}

fn is_axis(field: &Field<'_>) -> bool {
    !field.is_own_text() && field.symbols.iter().all(|&symbol| is_coordinate(symbol))
}

/// Coordinates in fields that are named so, or one of them on the group around the cell.
fn named<'a>(fields: &mut Fields<'a>, levels: &Levels<'a>) -> Option<Places> {
    let with_role = |role: Role| fields.those(|field| field.role == role && is_axis(field)).next();
    let (row, mut column) = (with_role(Role::Row), with_role(Role::Column));
    // Where numbered rows list only their filled cells, a cell's number is its column.
    if let (None, None, [rows] | [rows, _]) = (row, column, &levels.groups[..])
        && size_for(fields.cell_count()) != Some(rows.elements.len())
    {
        column = with_role(Role::Index).or(with_role(Role::Id));
    }
    row.or(column)?;
    let mut of_group = |role: Role| {
        // A list of the cells may stand between them and their row.
        let (depth, numbers) = (0..levels.groups.len()).rev().take(2).find_map(|depth| {
            let number = |group: usize| {
                let group = levels.groups[depth].elements[group];
                let is_index = |&(_, name, _): &(usize, &Name, &str)| {
                    group.role() == Role::Other && name.role == Role::Index
                };
                number_of(group)
                    .filter(|number| group.role() == role || (role == Role::Row && is_index(number)))
            };
            Some((depth, levels.ancestors_in(depth).map(number).collect::<Option<Vec<_>>>()?))
        })?;
        let path = format!("{}{}", "../".repeat(levels.groups.len() - depth), numbers[0].1.attribute_step());
        Some(fields.push(Field::new(path, role, numbers.iter().map(|&(.., text)| Some(text)).collect())))
    };
    Some(Places::Axes {
        row: row.or_else(|| of_group(Role::Row))?,
        column: column.or_else(|| of_group(Role::Column))?,
    })
}

/// Both coordinates in one field.
fn combined(fields: &Fields<'_>, context: Context<'_>) -> Option<Guess> {
    let may_locate = |field: &Field<'_>| {
        matches!(field.role, Role::Index | Role::Id | Role::Name | Role::Cell | Role::Other)
            && !field.is_own_text()
    };
    fields.those(may_locate).find_map(|index| {
        let field = &fields[index];
        let Some(notation) = notation_of(field) else {
            return is_index(field, context).then_some((Places::Index(index), None));
        };
        let doubt = match notation {
            Notation::Prefixed => None,
            Notation::Numbers => Some("the first number was taken as the row and the second as the column"),
            Notation::Address => Some("the letter was taken as the column and the number as the row"),
        };
        Some((Places::Pair(index, notation), doubt.map(|doubt| format!("in {}, {doubt}", field.name()))))
    })
}

fn notation_of(field: &Field<'_>) -> Option<Notation> {
    [Notation::Prefixed, Notation::Numbers, Notation::Address].into_iter().find(|notation| {
        let columns: Option<Vec<Symbol>> =
            field.texts.iter().map(|text| Some(notation.split((*text)?)?.1)).collect();
        columns.is_some_and(|columns| columns.iter().any(|&column| column != columns[0]))
    })
}

/// Whether a field numbers the cells of a grid row by row.
fn is_index(field: &Field<'_>, context: Context<'_>) -> bool {
    let Some(numbers) = matches!(field.role, Role::Index | Role::Id).then(|| field.numbers()).flatten()
    else {
        return false;
    };
    let (least, most) =
        numbers.iter().fold((usize::MAX, 0), |(least, most), &number| (least.min(number), most.max(number)));
    let size = context.layout.size.unwrap_or(9);
    if size_for(numbers.len()).is_some() && least <= 1 && most - least == numbers.len() - 1 {
        // Cells that are merely numbered in order may still be grouped as boxes.
        !numbers.is_sorted()
    } else {
        let is_expected = context.evidence > Evidence::None || numbers.len() >= FEWEST_GIVENS;
        field.role == Role::Index && is_expected && (size + 1..=size * size).contains(&most)
    }
}

/// The first two fields of unknown name, if they tell all the cells apart.
fn unnamed(fields: &Fields<'_>, levels: &Levels<'_>, context: Context<'_>) -> Option<Guess> {
    let count = fields.cell_count();
    let is_expected = size_for(count).is_some()
        || (count >= FEWEST_GIVENS && (context.evidence > Evidence::None || fields.has_tuples));
    // Below groups, three cells in a row are no row, column and digit.
    (is_expected && (levels.groups.is_empty() || !fields.has_tuples)).then_some(())?;
    let mut axes = fields.those(|field| {
        matches!(field.role, Role::Other | Role::Index | Role::Row | Role::Column) && is_axis(field)
    });
    let (mut row, mut column) = (axes.next()?, axes.next()?);
    if fields[row].role == Role::Column || fields[column].role == Role::Row {
        (row, column) = (column, row);
    }
    let pairs: Vec<_> = fields[row].symbols.iter().zip(&fields[column].symbols).collect();
    let is_usable = |index: usize| {
        let (row, column) = pairs[index];
        usize::from(row.number().max(column.number()).unwrap_or(0)) <= Rules::MAX_SIZE
            && !pairs[..index].contains(&pairs[index])
    };
    let doubt =
        format!("{} was taken as the row and {} as the column", fields[row].name(), fields[column].name());
    (0..count).all(is_usable).then_some((Places::Axes { row, column }, Some(doubt)))
}
