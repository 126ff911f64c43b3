//! The sizes of grids, the orders in which their cells are listed, and their regions.

use super::Flaw;
use crate::model::{Board, Grid, GridError, HouseKind, Rules};
use crate::read::options::CellOrder;

/// The size of a grid with this many cells.
pub fn size_for(cells: usize) -> Option<usize> {
    let size = cells.isqrt();
    (size * size == cells && (Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size)).then_some(size)
}

/// The common size whose number of cells this is close to: within two rows, or two cells of a 6x6.
pub fn size_near(cells: usize) -> Option<usize> {
    [9, 16, 25, 12, 6]
        .into_iter()
        .find(|&size| cells.abs_diff(size * size) <= if size == 6 { 2 } else { 2 * size })
}

/// The row-major index of each cell of a list. `boxes` is their layout, if not the usual one.
fn places(size: usize, order: CellOrder, boxes: Option<&Rules>) -> Vec<usize> {
    let mut places: Vec<usize> = (0..size * size).collect();
    match (order, boxes.filter(|boxes| boxes.size() == size).cloned().or_else(|| Rules::for_size(size).ok()))
    {
        // Without the sort: a cell's band, its row in the box, its stack, and its column in the box.
        (CellOrder::Boxes, Some(rules)) if rules.is_classic() => places
            .iter_mut()
            .for_each(|nth| *nth = *nth / 27 * 27 + *nth % 9 / 3 * 9 + *nth / 9 % 3 * 3 + *nth % 3),
        (CellOrder::Columns, _) => places.sort_by_key(|place| place % size),
        (CellOrder::Boxes, Some(rules)) => places.sort_by_cached_key(|&place| rules.board().region_of(place)),
        _ => {}
    }
    places
}

/// Moves cells that are listed in some order into rows.
pub fn reordered<T: Copy>(listed: &[T], order: CellOrder, boxes: Option<&Rules>) -> Vec<T> {
    let mut rows = listed.to_vec();
    for (place, &value) in places(listed.len().isqrt(), order, boxes).into_iter().zip(listed) {
        rows[place] = value;
    }
    rows
}

/// The reverse, with the usual boxes.
pub fn as_listed<T: Copy>(rows: &[T], order: CellOrder) -> Vec<T> {
    places(rows.len().isqrt(), order, None).into_iter().map(|place| rows[place]).collect()
}

/// The top left corner of a square, or the square with further rows and columns.
pub fn resized<T: Copy + Default>(cells: &[T], size: usize) -> Vec<T> {
    let cell = |index: usize| cells.chunks(cells.len().isqrt()).nth(index / size)?.get(index % size).copied();
    (0..size * size).map(|index| cell(index).unwrap_or_default()).collect()
}

/// How many digits repeat one before them in their row, column or, if there are any, box.
pub fn clash_count(values: &[u8], rules: Option<&Rules>) -> usize {
    if let Some(rules) = rules.filter(|rules| rules.board().is_overlapping()) {
        return Grid::new(rules.clone(), values).map_or(values.len(), |grid| grid.clashes().count());
    }
    let (size, is_classic) = (values.len().isqrt().max(1), rules.is_some_and(Rules::is_classic));
    let ([mut columns, mut regions], mut count) = ([[0u32; Rules::MAX_SIZE]; 2], 0);
    for (row, cells) in values.chunks(size).enumerate() {
        let mut in_row = 0;
        for (column, &value) in cells.iter().enumerate() {
            let region = match rules {
                _ if is_classic => row / 3 * 3 + column / 3,
                Some(rules) => rules.board().region_of(row * size + column),
                None => row,
            };
            // A blank has no bit. Skipping it would be a branch that no processor can predict.
            let digit = 1 << value & !1;
            count += usize::from((in_row | columns[column] | regions[region]) & digit != 0);
            in_row |= digit;
            columns[column] |= digit;
            regions[region] |= digit;
        }
    }
    count
}

/// Whether most cells are like the next, as in a map of regions and in no solution.
pub fn is_diagram<T: PartialEq>(labels: &[T]) -> bool {
    3 * labels.windows(2).filter(|pair| pair[0] == pair[1]).count() >= labels.len()
}

/// The rules for a label on each cell. `None` if the labels only name rows or columns.
pub fn regions_from<T: PartialEq>(labels: &[T]) -> Option<Result<Rules, Flaw>> {
    let size = labels.len().isqrt().max(1);
    let repeats = |first_of: &dyn Fn(usize) -> usize| {
        labels.iter().enumerate().all(|(index, label)| *label == labels[first_of(index)])
    };
    (!repeats(&|index| index - index % size) && !repeats(&|index| index % size)).then(|| jigsaw_of(labels))
}

/// The rules in which cells with equal labels form a region.
pub fn jigsaw_of<T: PartialEq>(labels: &[T]) -> Result<Rules, Flaw> {
    rules_of_regions(Board::jigsaw(&labels.iter().collect::<Vec<_>>()))
}

pub(super) fn rules_of_regions(board: Result<Board, GridError>) -> Result<Rules, Flaw> {
    board.map(Rules::plain).map_err(|error| Flaw::damaged(format_args!("in its regions, {error}")))
}

/// The rules that a list of groups spells out, each as its cells' row-major indices.
pub fn rules_of_groups(size: usize, mut groups: Vec<Vec<usize>>) -> Result<Rules, Flaw> {
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort();
    groups.dedup();
    let is_line = |group: &Vec<usize>| {
        group.iter().all(|cell| cell / size == group[0] / size)
            || group.iter().all(|cell| cell % size == group[0] % size)
    };
    groups.retain(|group| !is_line(group));
    let mut take = |wanted: Vec<Vec<usize>>| {
        let present = !wanted.is_empty()
            && groups.len() >= size + wanted.len()
            && wanted.iter().all(|group| groups.contains(group));
        groups.retain(|group| !(present && wanted.contains(group)));
        present
    };
    let diagonals =
        take(vec![(0..size).map(|i| i * size + i).collect(), (1..=size).map(|i| i * size - i).collect()]);
    let houses =
        Rules::for_size(size).and_then(Rules::and_hyper).map(|rules| rules.houses()).unwrap_or_default();
    let windows = houses.into_iter().filter(|house| house.kind == HouseKind::Window);
    let hyper = take(windows.map(|house| house.cells).collect());

    let label =
        |cell: usize| groups.iter().position(|group| group.contains(&cell)).map(|number| number as u8);
    let labels: Option<Vec<u8>> =
        (groups.len() == size).then(|| (0..size * size).map(label).collect()).flatten();
    let other = || {
        Flaw::refused(
            "groups of cells other than boxes, regions, diagonals and hyper boxes are not supported",
        )
    };
    let mut rules = Rules::jigsaw(&labels.ok_or_else(other)?).map_err(Flaw::damaged)?;
    if diagonals {
        rules = rules.and_diagonals();
    }
    if hyper { rules.and_hyper().map_err(Flaw::damaged) } else { Ok(rules) }
}
