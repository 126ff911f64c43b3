//! A digit that some rows must place in as many columns, or the other way round.
//!
//! Only rows and columns take part: houses that overlap could share one placement.

use crate::logic::bits::{Subset, count, find_subset, ones};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::reason::Reason;
use crate::logic::words;
use crate::model::Technique;

/// Parallel lines.
#[derive(Clone, Copy)]
struct Lines {
    first_house: usize,
    name: &'static str,
}

impl Lines {
    const fn house(self, line: usize) -> usize {
        self.first_house + line
    }

    fn words(self, lines: u32) -> String {
        format!("{} {}", self.name, words::list(ones(lines).map(|line| line + 1), "and"))
    }
}

pub fn find<'a, const SIZE: usize>(board: &'a Board, technique: Technique) -> Option<Finding<'a>> {
    let layout = board.layout;
    let rows = Lines { first_house: 0, name: "rows" };
    let columns = Lines { first_house: layout.size, name: "columns" };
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
    let (base, cover) = (base.words(fish.items), cover.words(fish.options));
    let (name, names) = (words::digit(digit), words::cells(board.layout, cells.clone()));
    let words = format!("In {base}, {name} can go only in {names}, which uses it up in {cover}");
    Reason::new(cells, 1 << digit, words).within(houses)
}
