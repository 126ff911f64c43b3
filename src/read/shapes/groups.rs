//! Cells without coordinates: a flat list, or groups that are rows, columns or boxes.

use super::fields::Cells;
use super::string::SHORTEST_REMAINS;
use super::{Context, Evidence, Level};
use crate::model::{CLASSIC_CELLS, Hint, Rules};
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Flaw, Reading, reordered, size_for, size_near};
use crate::read::options::CellOrder;
use crate::read::vocabulary::Role;

/// The number that a group gives itself.
pub fn number_of(group: Element<'_>) -> Option<usize> {
    let is_number =
        |role: Role| matches!(role, Role::Index | Role::Number | Role::Id) || role == group.role();
    group
        .attributes()
        .filter(|(name, _)| is_number(name.role))
        .find_map(|(_, value)| value.trim().parse().ok())
}

/// Where each element belongs, if their own numbers put them in another order.
pub fn stated_order(elements: &[Element<'_>]) -> Option<Vec<usize>> {
    let numbers: Vec<usize> = elements.iter().map(|&element| number_of(element)).collect::<Option<_>>()?;
    let least = *numbers.iter().min().filter(|&&least| least <= 1 && !numbers.is_sorted())?;
    let is_permutation = (least..least + numbers.len()).all(|number| numbers.contains(&number));
    is_permutation.then(|| numbers.iter().map(|number| number - least).collect())
}

/// The flaw of groups that all have their own number, but for one.
pub fn repeated_number(groups: &[Element<'_>]) -> Option<Flaw> {
    let numbers: Vec<usize> = groups.iter().map(|&group| number_of(group)).collect::<Option<_>>()?;
    let mut repeats = (0..numbers.len()).filter(|&index| numbers[..index].contains(&numbers[index]));
    let repeat = repeats.next().filter(|_| repeats.next().is_none())?;
    Some(Flaw::near_miss(
        format_args!("the number {} is used twice", numbers[repeat]),
        Some(groups[repeat].offset()),
    ))
}

pub fn read(levels: &[Level<'_>], context: Context<'_>) -> Option<Reading> {
    let level = levels.last()?;
    let count = level.elements.len();
    let Some(size) = size_for(count).or_else(|| size_near(count)) else { return remains(level) };
    read_sized(levels, size, context).or_else(|| remains(level))
}

/// What is left of a 9x9 grid that was cut short, which counts only beside whole ones.
fn remains(level: &Level<'_>) -> Option<Reading> {
    let (count, first_group) = (level.elements.len(), level.parents.partition_point(|&group| group == 0));
    let is_shaped =
        (SHORTEST_REMAINS..CLASSIC_CELLS).contains(&count) && (first_group == 9 || first_group == count);
    let is_suspect = is_shaped && Cells::gather(&level.elements)?.could_start_a_puzzle();
    is_suspect.then(|| Err(Flaw::faint(format_args!("it has {count} cells, not {CLASSIC_CELLS}"))))
}

fn read_sized(levels: &[Level<'_>], size: usize, context: Context<'_>) -> Option<Reading> {
    let (level, above) = levels.split_last()?;
    let (count, mut cells) = (level.elements.len(), Cells::gather(&level.elements)?);
    let is_vouched_for = context.evidence == Evidence::Named;
    if !(cells.have_digits(size) || (is_vouched_for && cells.are_blank() && count == size * size)) {
        return None;
    }
    let groups = above.iter().rposition(|level| level.elements.len() == size);
    if let Some(flaw) = miscount(levels, groups, size).or_else(|| repeated_number(&above[groups?].elements)) {
        return (size >= 9 || is_vouched_for).then_some(Err(flaw));
    }
    if (groups.is_none() && !above.is_empty() && !is_banded(above, size))
        || (Rules::for_size(size).is_err() && context.evidence == Evidence::None)
    {
        return None;
    }

    let mut places: Vec<usize> = (0..count).collect();
    if let Some(order) = groups.and_then(|depth| stated_order(&above[depth].elements)) {
        places.iter_mut().for_each(|place| *place = order[*place / size] * size + *place % size);
    }
    if let Some(field) = cells.with_role(Role::Index).or(cells.with_role(Role::Column)) {
        cells.fields[field].is_spent = true;
        for (group, places) in level.elements.chunks(size).zip(places.chunks_mut(size)) {
            let first = places[0];
            places
                .iter_mut()
                .zip(stated_order(group).unwrap_or_default())
                .for_each(|(place, position)| *place = first + position);
        }
    }
    let mut draft = match cells.draft(size, &places) {
        Ok(draft) => draft,
        flawed => return Some(flawed),
    };
    match groups {
        Some(depth) => arrange(&mut draft, above[depth].elements[0], depth + 1 < above.len(), context),
        None => draft = context.in_stated_order(draft),
    }
    let is_in_rows = groups.is_none_or(|depth| above[depth].elements[0].role() == Role::Row);
    let regions = cells.regions(size, &places).filter(|_| is_in_rows && context.order().is_none());
    context.accepts(&draft).then(|| regions.transpose().map(|rules| Draft { rules, ..draft }))
}

/// Whether the cells are only split into bands of whole rows.
fn is_banded(above: &[Level<'_>], size: usize) -> bool {
    matches!(above, [bands] if bands.elements.len() * bands.elements.len() == size && bands.elements[0].role() != Role::Box && size == 9)
}

/// The first group with a cell too many or too few, or the wrong count of groups or cells.
fn miscount(levels: &[Level<'_>], groups: Option<usize>, size: usize) -> Option<Flaw> {
    let count = levels.last()?.elements.len();
    let Some(depth) = groups else {
        let cause = match levels {
            [.., rows, _] if rows.elements.len() * size == count => {
                format!("it has {} rows, not {size}", rows.elements.len())
            }
            _ => format!("it has {count} cells, not {}", size * size),
        };
        return (count != size * size).then(|| Flaw::near_miss(cause, None));
    };
    let mut members = vec![0; size];
    for cell in 0..count {
        members[levels[depth + 1..].iter().rev().fold(cell, |index, level| level.parents[index])] += 1;
    }
    let group = members.iter().position(|&members| members != size)?;
    let element = levels[depth].elements[group];
    Some(Flaw::near_miss(
        format_args!("this <{}> has {} cells, not {size}", element.name().raw, members[group]),
        Some(element.offset()),
    ))
}

/// Moves the cells of groups like `group` into rows. Groups are rows unless something says otherwise.
pub fn arrange(draft: &mut Draft, group: Element<'_>, is_subdivided: bool, context: Context<'_>) {
    let boxes = context.declared.layout(draft.size, context.options);
    let name = &group.name().raw;
    let order = match (context.order(), group.role()) {
        (Some(order), _) => order,
        (_, Role::Row) => CellOrder::Rows,
        (_, Role::Box) => CellOrder::Boxes,
        (_, Role::Column) if name.len() > 1 => CellOrder::Columns,
        _ if is_subdivided => CellOrder::Boxes,
        _ if boxes.is_none()
            && draft.clashes(&draft.values)
            && !draft.clashes(&reordered(&draft.values, CellOrder::Boxes, None)) =>
        {
            let cause = format!("each <{name}> was taken as a box, since as rows they clash");
            draft.assume(Hint::StateGroups.after(cause));
            CellOrder::Boxes
        }
        _ => CellOrder::Rows,
    };
    if order != CellOrder::Rows {
        draft.reorder(order, boxes.as_ref());
    }
}
