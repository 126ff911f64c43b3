//! A digit that some rows must place in as many columns, or the other way round.
//!
//! Only the rows and columns of one grid take part: houses that overlap could share one placement.

use crate::logic::bits::{Subset, count, find_subset, ones};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::layout::Layout;
use crate::logic::reason::Reason;
use crate::logic::words;
use crate::model::{HouseKind, Technique};

/// The rows or the columns of one grid.
#[derive(Clone, Copy)]
struct Lines {
    first_house: usize,
    /// From one line's house to the next.
    stride: usize,
    name: &'static str,
}

impl Lines {
    const fn house(self, line: usize) -> usize {
        self.first_house + line * self.stride
    }

    fn words(self, layout: &Layout, lines: u32) -> String {
        let numbers = words::list(ones(lines).map(|line| layout.houses[self.house(line)].number), "and");
        format!("{} {numbers}{}", self.name, words::of_grid(layout.houses[self.first_house].grid))
    }
}

pub fn find<'a, const SIZE: usize>(board: &'a Board, technique: Technique) -> Option<Finding<'a>> {
    (0..board.layout.corners.len()).find_map(|grid| find_in::<SIZE>(board, grid, technique))
}

fn find_in<'a, const SIZE: usize>(
    board: &'a Board,
    grid: usize,
    technique: Technique,
) -> Option<Finding<'a>> {
    let layout = board.layout;
    let lines =
        |kind, name| Lines { first_house: layout.line(grid, kind, 0), stride: layout.corners.len(), name };
    let (rows, columns) = (lines(HouseKind::Row, "rows"), lines(HouseKind::Column, "columns"));
    ones(layout.all_digits()).find_map(|digit| {
        [(rows, columns), (columns, rows)].into_iter().find_map(|(base, cover)| {
            let places = |line| board.places(base.house(line), digit);
            let lacking = (0..layout.size).fold(0, |set, line| set | u32::from(places(line) != 0) << line);
            // With fewer lines left, the others form a smaller fish the other way round.
            if count(lacking) < 2 * SIZE {
                return None;
            }
            find_subset::<_, SIZE>(lacking, places, |fish| {
                let marks = |line| board.marks_in(cover.house(line), lacking & !fish.items, 1 << digit);
                let reason = move || reason(board, digit, base, cover, fish);
                Finding::removing(technique, ones(fish.options).flat_map(marks), reason)
            })
        })
    })
}

fn reason(board: &Board, digit: usize, base: Lines, cover: Lines, fish: Subset) -> Reason {
    let houses = ones(fish.items).map(|line| base.house(line));
    let cells = houses.clone().flat_map(|house| board.layout.cells(house, board.places(house, digit)));
    let (base, cover) = (base.words(board.layout, fish.items), cover.words(board.layout, fish.options));
    let (name, names) = (words::digit(digit), words::cells(board.layout, cells.clone()));
    let words = format!("In {base}, {name} can go only in {names}, which uses it up in {cover}");
    Reason::new(cells, 1 << digit, words).within(houses)
}
