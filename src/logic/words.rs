//! Lists of cells, digits and houses as they read in a sentence.

use std::fmt::Display;

use super::bits::ones;
use super::combinations::value;
use super::equation::Combination;
use super::layout::Layout;
use crate::model::{Digit, HouseKind};

/// The most combinations that a sentence spells out.
pub const MOST_LISTED: usize = 8;

/// The digit with this index.
pub fn digit(index: usize) -> Digit {
    Digit::new(index as u8 + 1).expect("no grid has more than 25 digits")
}

/// As in `1, 4 and 8`.
pub fn digits(set: u32) -> String {
    list(ones(set).map(digit), "and")
}

/// As in `1, 4 or 8`.
pub fn any_digit(set: u32) -> String {
    list(ones(set).map(digit), "or")
}

/// As in `r1c1 and r1c2`.
pub fn cells(layout: &Layout, cells: impl IntoIterator<Item = usize>) -> String {
    list(cells.into_iter().map(|cell| layout.cell(cell)), "and")
}

/// As in `r1c1 or r1c2`.
pub fn any_cell(layout: &Layout, cells: impl IntoIterator<Item = usize>) -> String {
    list(cells.into_iter().map(|cell| layout.cell(cell)), "or")
}

/// As in `1 and 2 from r1c1; 3 from r1c1 and r1c2`. Digits that leave the same cells go together.
pub fn removals(layout: &Layout, removals: &[(usize, usize)]) -> String {
    let mut groups: Vec<(u32, Vec<usize>)> = Vec::new();
    for digit in ones(removals.iter().fold(0, |set, (_, digit)| set | 1 << digit)) {
        let losers: Vec<usize> = removals.iter().filter(|mark| mark.1 == digit).map(|mark| mark.0).collect();
        match groups.iter_mut().find(|(_, cells)| *cells == losers) {
            Some((set, _)) => *set |= 1 << digit,
            None => groups.push((1 << digit, losers)),
        }
    }
    let phrase = |(set, losers)| format!("{} from {}", digits(set), cells(layout, losers));
    groups.into_iter().map(phrase).collect::<Vec<_>>().join("; ")
}

/// As in `box 1`, `rows 1 to 3` or `boxes 1, 2 and 4`. Several houses are of one kind, and lines are neighbours.
pub fn houses(layout: &Layout, houses: &[usize]) -> String {
    let (first, last) = (&layout.houses[houses[0]], &layout.houses[houses[houses.len() - 1]]);
    let all = houses.iter().map(|&house| &layout.houses[house]);
    let (link, grid) = (if houses.len() == 2 { "and" } else { "to" }, of_grid(first.grid));
    match first.kind {
        _ if houses.len() == 1 => first.to_string(),
        HouseKind::Row => format!("rows {} {link} {}{grid}", first.number, last.number),
        HouseKind::Column => format!("columns {} {link} {}{grid}", first.number, last.number),
        HouseKind::Box => format!("boxes {}", list(all.map(|house| house.number), "and")),
        HouseKind::Region => {
            format!("the regions that start at {}", list(all.map(|house| house.first), "and"))
        }
        HouseKind::Diagonal | HouseKind::Window | HouseKind::Extra => list(all, "and"),
    }
}

/// What follows the name of some lines where grids overlap.
pub fn of_grid(grid: Option<usize>) -> String {
    grid.map(|grid| format!(" of grid {grid}")).unwrap_or_default()
}

/// As in `1+2+12`: numbers, where the board has letters for those above 9.
pub fn addition(digits: u32) -> String {
    joined(ones(digits).map(value), "+")
}

/// As in `1+5 or 2+4`, unless there are none or too many to spell out.
pub fn few_combinations<'a>(combinations: impl IntoIterator<Item = &'a Combination>) -> Option<String> {
    let sets: Vec<u32> = combinations.into_iter().map(|combination| combination.digits).collect();
    (1..=MOST_LISTED).contains(&sets.len()).then(|| list(sets.into_iter().map(addition), "or"))
}

/// For the start of a sentence.
pub fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The items with commas between them, and the conjunction before the last.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
