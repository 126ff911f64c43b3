//! Cells that say where they are, in any order and perhaps only the filled ones.

use super::axes::{Axes, Axis, axes_named, base_doubt};
use super::cells::regions_from;
use super::fields::Cells;
use super::{Context, Evidence, Level};
use crate::model::{Cell, Hint, Rules};
use crate::read::FEWEST_GIVENS;
use crate::read::declared::rules_of_groups;
use crate::read::document::tree::Element;
use crate::read::grid::draft::{Draft, Flaw, Reading, size_for};
use crate::read::vocabulary::Role;

pub fn read(holder: Element<'_>, levels: &[Level<'_>], context: Context<'_>) -> Option<Reading> {
    let level = levels.last()?;
    let first = level.elements[0];
    let (has_row, has_column) = axes_named(first);
    let may_be_unnamed = first
        .attributes()
        .any(|(name, _)| matches!(name.role, Role::Index | Role::Id | Role::Name | Role::Cell | Role::Other))
        || first.child_count() >= 2 && first.child_count() < 9;
    if !(has_row || has_column || may_be_unnamed) {
        return None;
    }
    let mut cells = Cells::gather(&level.elements)?;
    let axes = Axes::of(&mut cells, levels, context)?;
    let count = level.elements.len();

    let Axes { rows, columns, .. } = &axes;
    let numbers = || {
        [rows, columns]
            .into_iter()
            .filter(|axis| !axis.is_lettered)
            .flat_map(|axis| axis.numbers.iter().copied())
    };
    let stated_base = axes.base.or(context.base());
    let least_base = stated_base.unwrap_or(usize::from(!numbers().any(|number| number == 0)));
    let from_zero = |axis: &Axis, index: usize, base: usize| {
        axis.numbers[index].wrapping_sub(if axis.is_lettered { 1 } else { base })
    };
    let extent = (0..count)
        .map(|index| {
            from_zero(rows, index, least_base).max(from_zero(columns, index, least_base)).saturating_add(1)
        })
        .max()?;
    let is_full = count == extent.saturating_mul(extent) && size_for(count).is_some();
    let size = if is_full {
        extent
    } else {
        context.stated_size().unwrap_or_else(|| usual_size(count, extent, cells.largest()))
    };

    let is_enough = is_full
        || count >= FEWEST_GIVENS
        || context.evidence == Evidence::Named
        || (context.evidence == Evidence::Nearby && count >= 4);
    let holds_digits =
        cells.have_digits(size) || (is_full && context.evidence == Evidence::Named && cells.are_blank());
    if !is_enough || !holds_digits || (levels.len() > 1 && !are_houses(level, levels, &axes)) {
        return None;
    }
    if extent == 21 && count > 81 && cells.largest() <= 9 && !is_full {
        return Some(Err(Flaw::unsupported("samurai")));
    }

    let mut places = Vec::with_capacity(count);
    let mut is_taken = vec![false; size * size];
    let outside = (0..count)
        .filter(|&index| {
            from_zero(rows, index, least_base).max(from_zero(columns, index, least_base)) >= size
        })
        .count();
    for (index, element) in level.elements.iter().enumerate() {
        let (row, column) = (from_zero(rows, index, least_base), from_zero(columns, index, least_base));
        if row >= size || column >= size {
            let cause = format!("this cell lies outside a {size}x{size} grid that counts from {least_base}");
            let flaw = Flaw::near_miss(cause, Some(element.offset())).with_hint(Hint::StateSizeAndBase);
            return (4 * outside <= count).then_some(Err(flaw));
        }
        if std::mem::replace(&mut is_taken[row * size + column], true) {
            let cause = format!("{} is listed twice", Cell::new(row + 1, column + 1));
            return (count <= size * size + size)
                .then(|| Err(Flaw::near_miss(cause, Some(element.offset()))));
        }
        places.push(row * size + column);
    }
    // A file that lists blank cells lists them all, so a missing one may have been a given.
    if let Some(missing) = is_taken
        .iter()
        .position(|taken| !taken)
        .filter(|_| count + size >= size * size && cells.list_blanks(size))
    {
        return Some(Err(Flaw::near_miss(format_args!("{} is missing", Cell::at(missing, size)), None)));
    }

    let mut draft = match cells.draft(size, &places) {
        Ok(draft) if context.accepts(&draft) => draft,
        Ok(_) => return None,
        flawed => return Some(flawed),
    };
    if stated_base.is_none()
        && least_base == 1
        && numbers().next().is_some()
        && numbers().all(|number| number < size)
    {
        draft.assume(base_doubt());
    }
    if !is_full && context.stated_size().is_none() && (size != 9 || extent.max(cells.largest()) <= 6) {
        draft.assume(Hint::StateSize.after(format!("the size is not stated; {size}x{size} was taken")));
    }
    match (axes.doubt, context.order()) {
        (Some(doubt), None) => draft.assume(doubt),
        (Some(_), Some(_)) => draft = context.in_stated_order(draft),
        (None, _) => {}
    }
    let regions = cells
        .regions(size, &places)
        .or_else(|| listed_regions(holder, &cells, size, &places))
        .or_else(|| grouped_regions(levels, size, &places));
    Some(regions.transpose().map(|rules| Draft { rules, ..draft }))
}

/// The digits say more than the coordinates, of which one may be a slip.
fn usual_size(count: usize, extent: usize, largest: usize) -> usize {
    let is_nearly_full = |size: &usize| *size >= extent.max(largest) && count + 2 >= size * size;
    let large = || [12, 16, 25].into_iter().find(|&size| size >= extent.max(largest) && largest > 9);
    [4, 6].into_iter().find(is_nearly_full).or_else(large).unwrap_or(9)
}

/// Whether the groups around the cells are rows, columns or boxes of one grid, not grids themselves.
fn are_houses(level: &Level<'_>, levels: &[Level<'_>], axes: &Axes) -> bool {
    let groups = &levels[levels.len() - 2].elements;
    let mut start = 0;
    level.parents.chunk_by(|a, b| a == b).all(|members| {
        let range = start..start + members.len();
        start = range.end;
        let spread = |axis: &Axis| {
            let numbers = &axis.numbers[range.clone()];
            numbers.iter().max().zip(numbers.iter().min()).map_or(0, |(most, least)| most - least + 1)
        };
        let (height, width) = (spread(&axes.rows), spread(&axes.columns));
        let is_named = matches!(groups[members[0]].role(), Role::Row | Role::Column | Role::Box);
        is_named || height == 1 || width == 1 || (height <= 3 && width <= 3) || members.len() == groups.len()
    })
}

/// Regions that are the groups around the cells.
fn grouped_regions(levels: &[Level<'_>], size: usize, places: &[usize]) -> Option<Result<Rules, Flaw>> {
    let [groups, cells] = levels else { return None };
    let mut labels = vec![0; size * size];
    places.iter().zip(&cells.parents).for_each(|(&place, &group)| labels[place] = group);
    (places.len() == labels.len() && groups.elements.len() == size).then(|| regions_from(&labels))?
}

/// Groups that are listed beside the cells, by the cells' ids.
fn listed_regions(
    holder: Element<'_>,
    cells: &Cells<'_>,
    size: usize,
    places: &[usize],
) -> Option<Result<Rules, Flaw>> {
    let ids = &cells.fields[cells.with_role(Role::Id)?].texts;
    let place_of = |member: Element<'_>| {
        let id = member.attributes().next().map_or(member.text().trim(), |(_, value)| value);
        Some(places[ids.iter().position(|&other| other == Some(id))?])
    };
    let lists = holder
        .children()
        .flat_map(|child| std::iter::once(child).chain(child.children()))
        .filter(|list| list.role() == Role::Box && list.child_count() == size);
    let groups: Vec<Vec<usize>> =
        lists.map(|list| list.children().map(place_of).collect()).collect::<Option<_>>()?;
    (groups.len() >= size).then(|| rules_of_groups(size, groups))
}
