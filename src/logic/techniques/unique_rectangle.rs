//! Unique rectangles and longer loops: a puzzle with one solution must avoid every deadly pattern.

use super::deadly_pattern::{self, DeadlyPattern};
use crate::logic::bits::{count, find_subset, has_one, lowest, ones};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::reason::Reason;
use crate::logic::words;
use crate::model::Technique;

/// Anything harder would come before easier techniques.
const MOST_TENTHS: u8 = 50;

/// The easiest use of any pattern.
pub fn find<'a>(board: &'a Board) -> Option<Finding<'a>> {
    if !board.unique {
        return None;
    }
    let mut easiest: Option<Finding> = None;
    deadly_pattern::for_each(board, |pattern| {
        let mut offer = |finding: Option<Finding<'a>>| {
            let tenths = |finding: &Finding| finding.technique.rating().tenths;
            let bar = easiest.as_ref().map_or(MOST_TENTHS + 1, tenths);
            if finding.as_ref().is_some_and(|finding| tenths(finding) < bar) {
                easiest = finding;
            }
        };
        let escape = Escape { board, pattern };
        offer(escape.by_one_cell().or_else(|| escape.by_one_digit()));
        if let [first, second] = pattern.roof[..] {
            let layout = board.layout;
            for house in layout.shared_groups(first, second).filter(|&group| layout.is_house(group)) {
                let roof = layout.place_in(house, first) | layout.place_in(house, second);
                offer(escape.with_locked_digit(house, roof));
                offer(escape.with_hidden_set::<2>(house, roof));
                offer(escape.with_naked_set::<2>(house, roof));
                offer(escape.with_hidden_set::<3>(house, roof));
                offer(escape.with_naked_set::<3>(house, roof));
                offer(escape.with_hidden_set::<4>(house, roof));
                offer(escape.with_naked_set::<4>(house, roof));
            }
        }
    });
    easiest
}

/// The ways to reason from a roof cell having to take an extra digit.
struct Escape<'a, 'p> {
    board: &'a Board<'a>,
    pattern: &'p DeadlyPattern,
}

impl<'a> Escape<'a, '_> {
    /// Type 1: the only roof cell loses the pair.
    fn by_one_cell(&self) -> Option<Finding<'a>> {
        let [cell] = self.pattern.roof[..] else { return None };
        self.finding(0, ones(self.pattern.pair).map(|digit| (cell, digit)), || Detail::NONE)
    }

    /// Type 2: the only extra digit is somewhere in the roof.
    fn by_one_digit(&self) -> Option<Finding<'a>> {
        let DeadlyPattern { roof, extras, .. } = self.pattern;
        if !has_one(*extras) {
            return None;
        }
        self.finding(0, self.board.marks_seeing(roof, lowest(*extras)), || Detail::NONE)
    }

    /// Type 3: the roof acts as one cell of extra digits in a naked set.
    fn with_naked_set<const SIZE: usize>(&self, house: usize, roof: u32) -> Option<Finding<'a>> {
        let (board, layout) = (self.board, self.board.layout);
        let others = board.open(house) & !roof;
        if count(self.pattern.extras) > SIZE {
            return None;
        }
        let candidates = |place| match roof >> place & 1 {
            0 => board.candidates(layout.houses[house].cells[place]),
            _ => self.pattern.extras,
        };
        find_subset::<_, SIZE>(others | 1 << lowest(roof), candidates, |set| {
            let partners = (set.items & roof != 0).then_some(set.items & others)?;
            self.finding(SIZE - 1, board.marks_in(house, others & !partners, set.options), move || {
                let cells: Vec<usize> = layout.cells(house, partners).collect();
                let (names, digits) = (words::cells(layout, cells.clone()), words::digits(set.options));
                let words = format!(", which with {names} uses up {digits} in {}", layout.houses[house]);
                Detail { cells, digits: set.options, house: Some(house), words }
            })
        })
    }

    /// Type 3 again: the roof has room for one of the pair, so it acts as one cell in a hidden set.
    fn with_hidden_set<const SIZE: usize>(&self, house: usize, roof: u32) -> Option<Finding<'a>> {
        let (board, layout) = (self.board, self.board.layout);
        let DeadlyPattern { pair, extras, .. } = *self.pattern;
        let places = |digit| board.places(house, digit) & !(1 << lowest(roof));
        find_subset::<_, SIZE>(board.missing(house) & !extras, places, |set| {
            let partners = (set.items & pair == pair).then_some(set.options & !roof)?;
            self.finding(SIZE - 2, board.marks_in(house, partners, !set.items), move || {
                let cells: Vec<usize> = layout.cells(house, partners).collect();
                let (names, digits) = (words::cells(layout, cells.clone()), words::digits(set.items));
                let words =
                    format!(", and then {} needs {names} to make room for {digits}", layout.houses[house]);
                Detail { cells, digits: set.items, house: Some(house), words }
            })
        })
    }

    /// Type 4: one of the pair must be in the roof, which leaves no room there for the other.
    fn with_locked_digit(&self, house: usize, roof: u32) -> Option<Finding<'a>> {
        let (board, pair) = (self.board, self.pattern.pair);
        let locked = ones(pair).find(|&digit| board.places(house, digit) == roof)?;
        self.finding(0, board.marks_in(house, roof, pair & !(1 << locked)), move || {
            let words =
                format!(", and {} needs the other for {}", board.layout.houses[house], words::digit(locked));
            Detail { house: Some(house), words, ..Detail::NONE }
        })
    }

    fn finding(
        &self,
        added_tenths: usize,
        marks: impl Iterator<Item = (usize, usize)>,
        detail: impl Fn() -> Detail + 'a,
    ) -> Option<Finding<'a>> {
        let (name, tenths) = match self.pattern.cells.len() {
            4 => ("unique rectangle", 45),
            6 => ("unique loop", 46),
            8 => ("unique loop", 47),
            _ => ("unique loop", 50),
        };
        let mut marks = marks.peekable();
        marks.peek()?;
        let (layout, mut pattern) = (self.board.layout, self.pattern.clone());
        pattern.cells.sort_unstable();
        pattern.roof.sort_unstable();
        Finding::removing(Technique::new(name, tenths + added_tenths as u8), marks, move || {
            let (cells, pair) = (words::cells(layout, pattern.cells.clone()), words::digits(pattern.pair));
            let (roof, extras) =
                (words::any_cell(layout, pattern.roof.clone()), words::any_digit(pattern.extras));
            let Detail { cells: further_cells, digits, house, words: further_words } = detail();
            let words = format!(
                "To stop {pair} from swapping in {cells} for a second solution, \
                 {roof} must be {extras}{further_words}"
            );
            Reason::new(pattern.cells.iter().copied().chain(further_cells), pattern.pair | digits, words)
                .within(house)
        })
    }
}

/// What a type adds to the reason that all share.
struct Detail {
    cells: Vec<usize>,
    digits: u32,
    house: Option<usize>,
    words: String,
}

impl Detail {
    const NONE: Self = Self { cells: Vec::new(), digits: 0, house: None, words: String::new() };
}
