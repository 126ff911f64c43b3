//! Chains of strong links on one digit, which skyscrapers, kites and turbot fish have in common.
//!
//! ```text
//! head ══ tail ── head ══ tail      ══  one of the two holds the digit
//!                                   ──  they share a house, so at most one does
//! ```
//!
//! The first head or the last tail holds the digit, so a cell that sees both does not.

use crate::logic::bits::{has_several, has_two, lowest, ones};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::layout::{HouseSet, Layout, each_house};
use crate::logic::reason::Reason;
use crate::logic::words;
use crate::model::{HouseKind, Technique};

/// What sets one kind of chain apart.
pub struct Pattern {
    length: usize,
    /// Whether an end of a link may be several cells.
    groups: bool,
    /// The kinds of house that may hold a link.
    uses: fn(HouseKind) -> bool,
    /// Whether a link may come first. A chain reads the same backwards, so one way is enough.
    starts: fn(&Link) -> bool,
    /// Whether links in these kinds of house may follow each other.
    joins: fn(HouseKind, HouseKind) -> bool,
}

/// Links in parallel lines.
pub const SKYSCRAPER: Pattern = Pattern {
    length: 2,
    groups: false,
    uses: |kind| matches!(kind, HouseKind::Row | HouseKind::Column),
    starts: |_| true,
    joins: |kind, next| kind == next,
};
pub const LONG_SKYSCRAPER: Pattern = Pattern { length: 3, ..SKYSCRAPER };

/// One link in a row and one in a column.
pub const KITE: Pattern = Pattern {
    starts: |link| link.kind == HouseKind::Row,
    joins: |_, next| next == HouseKind::Column,
    ..SKYSCRAPER
};

/// Two links that are neither a skyscraper nor a kite.
pub const TURBOT_FISH: Pattern = Pattern {
    length: 2,
    groups: false,
    uses: |_| true,
    starts: |link| !matches!(link.kind, HouseKind::Row | HouseKind::Column),
    joins: |_, _| true,
};
/// This takes in empty rectangles and finned X-wings.
pub const GROUPED_TURBOT_FISH: Pattern = Pattern { groups: true, starts: Link::is_grouped, ..TURBOT_FISH };

/// All of a digit's places in a house, split in two.
#[derive(Clone, Copy)]
struct Link {
    kind: HouseKind,
    house: usize,
    /// The set of just that house.
    house_bit: HouseSet,
    head: End,
    tail: End,
    /// The houses that hold any of its cells.
    touched: HouseSet,
}

#[derive(Clone, Copy)]
struct End {
    places: u32,
    /// The other houses that hold all of its cells.
    houses: HouseSet,
}

impl Link {
    fn new(layout: &Layout, house: usize, head: u32, tail: u32) -> Self {
        let (house_bit, mut touched): (HouseSet, HouseSet) = (1 << house, 0);
        let mut end = |places| {
            let mut houses = !house_bit;
            for cell in layout.cells(house, places) {
                houses &= layout.houses_of(cell);
                touched |= layout.houses_of(cell);
            }
            End { places, houses }
        };
        Self { kind: layout.houses[house].kind, house, house_bit, head: end(head), tail: end(tail), touched }
    }

    const fn is_grouped(&self) -> bool {
        has_several(self.head.places) || has_several(self.tail.places)
    }
}

pub fn find<'a>(board: &'a Board, pattern: &Pattern, technique: Technique) -> Option<Finding<'a>> {
    let (mut links, mut chain, mut targets) =
        (Vec::with_capacity(2 * board.layout.houses.len()), Vec::new(), Vec::new());
    for digit in ones(board.layout.all_digits()) {
        collect_links(board, pattern, digit, &mut links);
        if links.len() < 2 * pattern.length {
            continue;
        }
        for first in links.iter().filter(|link| (pattern.starts)(link)) {
            collect_targets(board, first, digit, &mut targets);
            chain.clear();
            chain.push(*first);
            if !targets.is_empty() && complete(&mut chain, pattern, &links, &targets) {
                let last = chain[chain.len() - 1];
                let seeing_both_ends = targets.iter().filter(|target| target.sees_tail_of(&last));
                let marks = seeing_both_ends.map(|target| (target.cell, digit));
                return Finding::removing(technique, marks, move || reason(board, digit, &chain));
            }
        }
    }
    None
}

/// Replaces `links` with those of a digit, each in both directions.
fn collect_links(board: &Board, pattern: &Pattern, digit: usize, links: &mut Vec<Link>) {
    links.clear();
    for (house, kind) in board.layout.houses.iter().map(|house| house.kind).enumerate() {
        let places = board.places(house, digit);
        if !has_several(places) || !(pattern.uses)(kind) {
            continue;
        }
        let mut split = |head: u32| {
            let link = Link::new(board.layout, house, head, places & !head);
            // After pointing and claiming, a link that lies in two houses is a link of both.
            let is_repeat = link.head.houses & link.tail.houses & (link.house_bit - 1) != 0;
            if link.tail.houses != 0 && !is_repeat {
                links.extend([link, Link { head: link.tail, tail: link.head, ..link }]);
            }
        };
        if has_two(places) {
            split(1 << lowest(places));
        } else if pattern.groups {
            let heads = board.layout.overlaps(house).iter().map(|overlap| overlap.here & places);
            heads.filter(|&head| has_several(head) && head != places).for_each(split);
        }
    }
}

/// A candidate that sees the start of the chain.
struct Target {
    cell: usize,
    houses: HouseSet,
}

impl Target {
    const fn sees_tail_of(&self, link: &Link) -> bool {
        self.houses & link.tail.houses != 0 && self.houses & link.house_bit == 0
    }
}

fn collect_targets(board: &Board, first: &Link, digit: usize, targets: &mut Vec<Target>) {
    targets.clear();
    for house in each_house(first.head.houses) {
        for cell in board.layout.cells(house, board.places(house, digit)) {
            let houses = board.layout.houses_of(cell);
            if houses & first.house_bit == 0 {
                targets.push(Target { cell, houses });
            }
        }
    }
}

/// Lengthens the chain until a target sees its end, or else leaves it as it was.
fn complete(chain: &mut Vec<Link>, pattern: &Pattern, links: &[Link], targets: &[Target]) -> bool {
    let Link { kind, tail, .. } = chain[chain.len() - 1];
    let is_final = chain.len() + 1 == pattern.length;
    // A cell in two links could satisfy both sides of the join.
    let touched = chain.iter().fold(0, |touched, link| touched | link.touched);
    for next in links.iter().filter(|next| next.head.houses & tail.houses != 0) {
        if touched & next.house_bit != 0
            || is_final && !targets.iter().any(|target| target.sees_tail_of(next))
            || !(pattern.joins)(kind, next.kind)
        {
            continue;
        }
        chain.push(*next);
        if is_final || complete(chain, pattern, links, targets) {
            return true;
        }
        chain.pop();
    }
    false
}

fn reason(board: &Board, digit: usize, chain: &[Link]) -> Reason {
    let layout = board.layout;
    let names = |link: &Link, places| words::any_cell(layout, layout.cells(link.house, places));
    let (first, digits, digit) = (&chain[0], 1 << digit, words::digit(digit));
    let (start, house, next) =
        (names(first, first.head.places), &layout.houses[first.house], names(first, first.tail.places));
    let mut words = format!("Either {digit} is in {start}, or {house} has it in {next}");
    for link in &chain[1..] {
        let (barred, forced) = (names(link, link.head.places), names(link, link.tail.places));
        let house = &layout.houses[link.house];
        words += &format!(", which bars it from {barred} and makes {house} have it in {forced}");
    }
    let cells = chain.iter().flat_map(|link| layout.cells(link.house, link.head.places | link.tail.places));
    Reason::new(cells, digits, words).within(chain.iter().map(|link| link.house))
}
