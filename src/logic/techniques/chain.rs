//! Chains of strong links on one digit, which skyscrapers, kites and turbot fish have in common.
//!
//! ```text
//! head ══ tail ── head ══ tail      ══  one of the two holds the digit
//!                                   ──  they share a house or cage, so at most one does
//! ```
//!
//! The first head or the last tail holds the digit, so a cell that sees both does not.

use crate::logic::bits::{has_several, has_two, lowest, ones};
use crate::logic::board::Board;
use crate::logic::finding::Finding;
use crate::logic::group_set::{GroupSet, List, Mask};
use crate::logic::layout::Layout;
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
    /// Whether a link may come first, by its kind of house and whether it is grouped. A chain reads the same
    /// backwards, so one way is enough.
    starts: fn(HouseKind, bool) -> bool,
    /// Whether links in these kinds of house may follow each other.
    joins: fn(HouseKind, HouseKind) -> bool,
}

/// Links in parallel lines.
pub const SKYSCRAPER: Pattern = Pattern {
    length: 2,
    groups: false,
    uses: |kind| matches!(kind, HouseKind::Row | HouseKind::Column),
    starts: |_, _| true,
    joins: |kind, next| kind == next,
};
pub const LONG_SKYSCRAPER: Pattern = Pattern { length: 3, ..SKYSCRAPER };

/// One link in a row and one in a column.
pub const KITE: Pattern = Pattern {
    starts: |kind, _| kind == HouseKind::Row,
    joins: |_, next| next == HouseKind::Column,
    ..SKYSCRAPER
};

/// Two links that are neither a skyscraper nor a kite.
pub const TURBOT_FISH: Pattern = Pattern {
    length: 2,
    groups: false,
    uses: |_| true,
    starts: |kind, _| !matches!(kind, HouseKind::Row | HouseKind::Column),
    joins: |_, _| true,
};
/// This takes in empty rectangles and finned X-wings.
pub const GROUPED_TURBOT_FISH: Pattern =
    Pattern { groups: true, starts: |_, is_grouped| is_grouped, ..TURBOT_FISH };

/// All of a digit's places in a house, split in two.
#[derive(Clone)]
struct Link<S> {
    kind: HouseKind,
    house: usize,
    /// The set of just that house.
    own: S,
    head: End<S>,
    tail: End<S>,
    /// The houses and cages that hold any of its cells.
    touched: S,
}

#[derive(Clone)]
struct End<S> {
    places: u32,
    /// The other houses and cages that hold all of its cells.
    holders: S,
}

impl<S: GroupSet> Link<S> {
    fn new(layout: &Layout, house: usize, head: u32, tail: u32) -> Self {
        let (own, mut touched) = (S::only(house), S::default());
        let mut end = |places| {
            let mut holders = S::of_cell(layout, layout.members(house)[lowest(places)]).minus(&own);
            for groups in layout.cells(house, places).map(|cell| S::of_cell(layout, cell)) {
                holders = holders.common(&groups);
                touched = touched.union(&groups);
            }
            End { places, holders }
        };
        Self { kind: layout.houses[house].kind, house, head: end(head), tail: end(tail), own, touched }
    }

    fn reversed(self) -> Self {
        Self { head: self.tail, tail: self.head, ..self }
    }

    const fn is_grouped(&self) -> bool {
        has_several(self.head.places) || has_several(self.tail.places)
    }
}

pub fn find<'a>(board: &'a Board, pattern: &Pattern, technique: Technique) -> Option<Finding<'a>> {
    match board.layout.is_wide() {
        true => search::<List>(board, pattern, technique),
        false => search::<Mask>(board, pattern, technique),
    }
}

fn search<'a, S: GroupSet>(board: &'a Board, pattern: &Pattern, technique: Technique) -> Option<Finding<'a>> {
    let (mut links, mut chain, mut targets) =
        (Vec::<Link<S>>::with_capacity(2 * board.layout.houses.len()), Vec::new(), Vec::new());
    for digit in ones(board.layout.all_digits()) {
        collect_links(board, pattern, digit, &mut links);
        if links.len() < 2 * pattern.length {
            continue;
        }
        for first in links.iter().filter(|link| (pattern.starts)(link.kind, link.is_grouped())) {
            collect_targets(board, first, digit, &mut targets);
            chain.clear();
            chain.push(first.clone());
            if !targets.is_empty() && complete(board, &mut chain, pattern, &links, &targets) {
                let last = chain[chain.len() - 1].clone();
                let seeing_both_ends = targets.iter().filter(|target| target.sees_tail_of(&last));
                let marks = seeing_both_ends.map(|target| (target.cell, digit));
                return Finding::removing(technique, marks, move || reason(board, digit, &chain));
            }
        }
    }
    None
}

/// Replaces `links` with those of a digit, each in both directions.
fn collect_links<S: GroupSet>(board: &Board, pattern: &Pattern, digit: usize, links: &mut Vec<Link<S>>) {
    links.clear();
    for (house, kind) in board.layout.houses.iter().map(|house| house.kind).enumerate() {
        let places = board.places(house, digit);
        if !has_several(places) || !(pattern.uses)(kind) {
            continue;
        }
        let mut split = |head: u32| {
            if !S::afford(&board.budget, 64) {
                return;
            }
            let link = Link::<S>::new(board.layout, house, head, places & !head);
            // After pointing and claiming, a link that lies in two houses is a link of both.
            let is_repeat =
                || link.head.holders.common(&link.tail.holders).first().is_some_and(|other| other < house);
            if link.tail.holders.first().is_some() && !is_repeat() {
                links.extend([link.clone(), link.reversed()]);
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
struct Target<S> {
    cell: usize,
    groups: S,
}

impl<S: GroupSet> Target<S> {
    fn sees_tail_of(&self, link: &Link<S>) -> bool {
        self.groups.meets(&link.tail.holders) && !self.groups.meets(&link.own)
    }
}

fn collect_targets<S: GroupSet>(board: &Board, first: &Link<S>, digit: usize, targets: &mut Vec<Target<S>>) {
    targets.clear();
    for group in first.head.holders.members() {
        for cell in board.layout.cells(group, board.places(group, digit)) {
            let groups = S::of_cell(board.layout, cell);
            if !groups.meets(&first.own) {
                targets.push(Target { cell, groups });
            }
        }
    }
}

/// Lengthens the chain until a target sees its end, or else leaves it as it was.
fn complete<S: GroupSet>(
    board: &Board,
    chain: &mut Vec<Link<S>>,
    pattern: &Pattern,
    links: &[Link<S>],
    targets: &[Target<S>],
) -> bool {
    if !S::afford(&board.budget, links.len() + 8 * targets.len()) {
        return false;
    }
    let last = &chain[chain.len() - 1];
    let (kind, tail) = (last.kind, last.tail.holders.clone());
    let is_final = chain.len() + 1 == pattern.length;
    // A cell in two links could satisfy both sides of the join.
    let touched = chain.iter().fold(S::default(), |touched, link| touched.union(&link.touched));
    for next in links.iter().filter(|next| next.head.holders.meets(&tail)) {
        if touched.meets(&next.own)
            || is_final && !targets.iter().any(|target| target.sees_tail_of(next))
            || !(pattern.joins)(kind, next.kind)
        {
            continue;
        }
        chain.push(next.clone());
        if is_final || complete(board, chain, pattern, links, targets) {
            return true;
        }
        chain.pop();
    }
    false
}

fn reason<S>(board: &Board, digit: usize, chain: &[Link<S>]) -> Reason {
    let layout = board.layout;
    let names = |link: &Link<S>, places| words::any_cell(layout, layout.cells(link.house, places));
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
