//! What the cells that a source names show of how it counts them.

use crate::model::{Board, Cell};
use crate::read::grid::{Address, Clue, Content, SAMURAI_SIZE, size_for, size_near};

/// One order of the cells is taken as meant if the other steps back this many times as often.
const CLEAR_LEAD: usize = 4;

fn coordinates(address: Address) -> Option<[usize; 2]> {
    match address {
        Address::Prefixed(a, b) | Address::Axes(a, b) | Address::Pair(a, b) | Address::Lettered(a, b) => {
            Some([a, b])
        }
        Address::Index(_) | Address::InMap(_) | Address::WithDigit(_) => None,
    }
}

const fn index(address: Address) -> Option<usize> {
    if let Address::Index(index) = address { Some(index) } else { None }
}

/// The number of rows of a killer that has no grid, judged by how many cells its cages have and how far they reach.
/// `None` if they could be a small grid or just a corner of a 9x9.
pub fn side_for(clues: &[Clue]) -> Option<usize> {
    let mut cells = Vec::new();
    for clue in clues.iter().filter(|clue| clue.is_cage()) {
        match &clue.content {
            Content::Map(labels, _) => return size_for(labels.len()),
            Content::Group(_, members) => cells.push(members.clone()),
            _ => {}
        }
    }
    find_pairs(cells.iter_mut().collect(), None);
    let cells = cells.concat();
    let extent =
        |numbers: Vec<usize>| numbers.iter().max().map_or(0, |most| most + usize::from(numbers.contains(&0)));
    let by_index = extent(cells.iter().copied().filter_map(index).collect());
    let by_axes = extent(cells.iter().copied().filter_map(coordinates).flatten().collect());
    let extent = by_axes.max(by_index.saturating_sub(1).isqrt() + 1);
    let covered =
        [size_for(cells.len()), size_near(cells.len())].into_iter().flatten().find(|&side| side == extent);
    let large = [12, 16, SAMURAI_SIZE, 25]
        .into_iter()
        .find(|&side| side >= extent && extent > 10 && cells.len() > 9 * 9);
    covered.or(large).or((extent > 6).then_some(9))
}

/// Turns indices that are really a row and a column into pairs:
///
/// - `[3, 4]` is one cell if other groups are lists of pairs;
/// - `34` is row 3, column 4 if several numbers, such as `97 98 99`, are too high to be indices on the board.
pub fn find_pairs(mut groups: Vec<&mut Vec<Address>>, board: Option<&Board>) {
    let all = || groups.iter().flat_map(|members| members.iter().copied());
    let has_pairs = all().any(|address| matches!(address, Address::Pair(..)));
    let most = all().filter_map(index).max().unwrap_or(0);
    let are_digits = board.is_some_and(|board| {
        let fits = |number: usize| (number / 10).max(number % 10) <= board.size();
        let beyond = all().filter_map(index).filter(|&number| number > board.area()).count();
        board.area() < most && most < 100 && beyond > 2 && all().filter_map(index).all(fits)
    });
    for members in &mut groups {
        if let ([Address::Index(first), Address::Index(second)], true) = (&members[..], has_pairs) {
            **members = vec![Address::Pair(*first, *second)];
        }
        for member in members.iter_mut().filter(|_| are_digits) {
            *member = index(*member).map_or(*member, |number| Address::Pair(number / 10, number % 10));
        }
    }
}

/// Whether the addresses that are spelled like `sample` count from 0 or from 1.
/// On a 9x9, a 0 shows the former, and row or column 9 or index 81 the latter. `None` if neither occurs.
pub fn base_shown(addresses: &[Address], sample: Address, board: &Board) -> Option<usize> {
    let alike = addresses
        .iter()
        .copied()
        .filter(|other| std::mem::discriminant(other) == std::mem::discriminant(&sample));
    let (numbers, last): (Vec<usize>, _) = match sample {
        Address::Index(_) => (alike.filter_map(index).collect(), board.area()),
        _ => (alike.filter_map(coordinates).flatten().collect(), board.width().max(board.height())),
    };
    // Where both ends occur, the rarer one is a slip.
    let count = |wanted: usize| numbers.iter().filter(|&&number| number == wanted).count();
    (count(0) + count(last) > 0).then(|| usize::from(count(last) > count(0)))
}

/// Whether the groups, and the cells in each, are listed row by row and not column by column, if either is clear.
pub fn are_in_reading_order(groups: &[Vec<Cell>]) -> Option<bool> {
    let steps_back = |key: fn(&Cell) -> (usize, usize)| {
        let within =
            groups.iter().flat_map(|cells| cells.windows(2)).filter(|pair| key(&pair[0]) > key(&pair[1]));
        let first = |cells: &[Cell]| cells.iter().map(key).min();
        [within.count(), groups.windows(2).filter(|pair| first(&pair[0]) > first(&pair[1])).count()]
    };
    let (by_rows, by_columns) =
        (steps_back(|cell| (cell.row, cell.column)), steps_back(|cell| (cell.column, cell.row)));
    let leads =
        |ours: [usize; 2], theirs: [usize; 2]| (0..2).any(|kind| CLEAR_LEAD * ours[kind] < theirs[kind]);
    (leads(by_rows, by_columns) != leads(by_columns, by_rows)).then(|| leads(by_rows, by_columns))
}
