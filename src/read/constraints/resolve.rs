//! From clues to constraints, once the board is known.
//!
//! A wrong base or a swapped axis would make another puzzle. So where neither the options, the source nor the
//! cells themselves tell, the puzzle is refused.

use std::collections::HashMap;

use super::counting::{are_in_reading_order, base_shown, find_pairs};
use super::map;
use crate::model::{Cage, Cell, Constraint, Grid, Hint, Message, Position, Rules};
use crate::read::grid::{Address, Clue, Content, Draft, Flaw, GroupKind, reordered};
use crate::read::options::{Axes, CellOrder};

/// A flaw, and its place if that is not the start of the puzzle.
pub struct Failure(pub Box<Flaw>, pub Option<Position>);

impl From<Flaw> for Failure {
    fn from(flaw: Flaw) -> Self {
        Self(flaw.into(), None)
    }
}

struct Group {
    kind: GroupKind,
    members: Vec<Address>,
    position: Option<Position>,
}

pub struct Resolver<'a> {
    /// Without the listed constraints.
    pub rules: &'a Rules,
    pub draft: &'a Draft,
    /// As the options or the source state them.
    pub base: Option<u8>,
    pub axes: Option<Axes>,
    pub order: Option<CellOrder>,
    /// The base that the coordinates of givens have shown.
    pub base_of_givens: Option<u8>,
}

impl Resolver<'_> {
    /// The rules with the clues, and what was assumed.
    pub fn resolve(&self, clues: &[Clue]) -> Result<(Rules, Vec<Message>), Failure> {
        let (mut groups, mut notes) = (Vec::new(), Vec::new());
        for Clue { content, position, .. } in clues {
            match content {
                Content::Flaw(flaw) => return Err(Failure(flaw.clone().into(), *position)),
                Content::Assumption(cause) if notes.is_empty() => notes.push(cause.as_str().into()),
                Content::Group(kind, members) => {
                    groups.push(Group { kind: *kind, members: members.clone(), position: *position })
                }
                Content::Assumption(_) | Content::Map(..) | Content::Sum { .. } | Content::Corners(_) => {}
            }
        }
        self.add_mapped_cages(clues, &mut groups)?;
        find_pairs(groups.iter_mut().map(|group| &mut group.members).collect(), Some(self.rules.board()));
        let cells = self.cells(&groups)?;
        // `[2, 7]` and `B7` leave open which axis comes first, so the rules are built both ways and compared.
        let is_open = |address: &Address| matches!(address, Address::Pair(..) | Address::Lettered(..));
        let swap = |(group, cells): (&Group, &Vec<Cell>)| {
            let swapped = |(address, cell): (&Address, &Cell)| {
                if is_open(address) { Cell::new(cell.column, cell.row) } else { *cell }
            };
            group.members.iter().zip(cells).map(swapped).collect()
        };
        let Some(open) = groups.iter().find(|group| group.members.iter().any(is_open)) else {
            return Ok((self.with(&groups, &cells)?, notes));
        };
        let swapped: Vec<Vec<Cell>> = groups.iter().zip(&cells).map(swap).collect();
        let (row_first, column_first) = (self.with(&groups, &cells), self.with(&groups, &swapped));
        let open_cells = groups.iter().zip(&cells).filter(|(group, _)| group.members.iter().any(is_open));
        let listing = are_in_reading_order(&open_cells.map(|(_, cells)| cells.clone()).collect::<Vec<_>>());
        let first = if open.members.iter().any(|member| matches!(member, Address::Lettered(..))) {
            "letter"
        } else {
            "first number"
        };
        let Some((is_row_first, reason)) = self.settle_axes([&row_first, &column_first], listing) else {
            let cause =
                format!("nothing shows whether the {first} of each listed cell is its row or its column");
            return Err(Failure(Flaw::refused(Hint::StateAxes.after(cause)).into(), open.position));
        };
        notes.extend(reason.map(|reason| {
            let axis = if is_row_first { "row" } else { "column" };
            Hint::StateAxes
                .after(format!("the {first} of each listed cell was taken as its {axis}, since {reason}"))
        }));
        Ok((if is_row_first { row_first } else { column_first }?, notes))
    }

    /// Whether the row comes first, with the reason if that is only a guess. `None` if nothing tells.
    ///
    /// `readings` are the rules with the row first and with the column first. `listing` is whether the cells are in
    /// reading order with the row first. The options, a reading that fails and the stored solution settle it; failing
    /// those, `listing` and then the givens suggest it.
    fn settle_axes(
        &self,
        readings: [&Result<Rules, Failure>; 2],
        listing: Option<bool>,
    ) -> Option<(bool, Option<&'static str>)> {
        let suit = |values: &[u8]| {
            let suits = |rules: &Rules| {
                Grid::new(rules.clone(), values)
                    .is_ok_and(|grid| grid.clash().is_none() && grid.broken_constraint().is_none())
            };
            let [row_first, column_first] = readings.map(|reading| reading.as_ref().is_ok_and(suits));
            (row_first != column_first).then_some(row_first)
        };
        let is_certain = match readings {
            _ if self.axes.is_some() => Some(self.axes == Some(Axes::RowFirst)),
            [Ok(row_first), Ok(column_first)] if row_first == column_first => Some(true),
            [Ok(_), Ok(_)] => self.draft.solution().and_then(suit),
            [Err(_), Err(_)] => listing.or(Some(true)),
            [row_first, _] => Some(row_first.is_ok()),
        };
        let by_listing = listing.map(|is_row_first| (is_row_first, Some("they are then in reading order")));
        let by_givens = || Some((suit(&self.draft.values)?, Some("otherwise the givens break a rule")));
        is_certain.map(|is_row_first| (is_row_first, None)).or(by_listing).or_else(by_givens)
    }

    /// Matches the sums that stand apart to their cages: those of a map, or else the listed ones that lack a sum.
    fn add_mapped_cages(&self, clues: &[Clue], groups: &mut Vec<Group>) -> Result<(), Failure> {
        let (mut sums, mut sure_sum) = (Vec::new(), None);
        for clue in clues {
            if let Content::Sum { label, sum, is_sure } = &clue.content {
                sums.push((label.as_deref(), *sum));
                sure_sum = sure_sum.or(is_sure.then_some(clue));
            }
        }
        // A map may only repeat what a list of cages says.
        let is_listed =
            sums.is_empty() && groups.iter().any(|group| matches!(group.kind, GroupKind::Cage(Some(_))));
        for clue in clues.iter().filter(|_| !is_listed) {
            let Content::Map(labels, address) = &clue.content else { continue };
            let damaged = |cause: String| Failure(Flaw::damaged(cause).into(), clue.position);
            if labels.len() != self.rules.cell_count() {
                return Err(damaged(format!(
                    "its map of cages has {} cells, not {}",
                    labels.len(),
                    self.rules.cell_count()
                )));
            }
            sure_sum = None;
            for (sum, cells) in map::cages_of(labels, &sums).map_err(damaged)? {
                let members = cells.into_iter().map(address).collect();
                groups.push(Group { kind: GroupKind::Cage(sum), members, position: clue.position });
            }
        }
        // A list of cages may have its sums in a second list.
        let mut open: Vec<_> =
            groups.iter_mut().filter(|group| group.kind == GroupKind::Cage(None)).collect();
        let has_map = clues.iter().any(|clue| matches!(clue.content, Content::Map(..)));
        if !has_map && open.len() == sums.len() && sums.iter().all(|(label, _)| label.is_none()) {
            open.iter_mut().zip(sums).for_each(|(group, (_, sum))| group.kind = GroupKind::Cage(sum));
            return Ok(());
        }
        if let Some(cage) = open.first().filter(|_| !has_map && sure_sum.is_none() && !sums.is_empty()) {
            let cause = format!("it lists {} cages without a sum, and {} sums", open.len(), sums.len());
            return Err(Failure(Flaw::damaged(cause).into(), cage.position));
        }
        sure_sum.map_or(Ok(()), |clue| {
            let cause =
                "these \"sums\" come with neither their cells nor a map of cages, which is not supported";
            Err(Failure(Flaw::refused(Hint::MapCages.after(cause)).into(), clue.position))
        })
    }

    /// The cells of each group. `[2, 7]` and `B7` are taken as row first, and the caller may swap them.
    fn cells(&self, groups: &[Group]) -> Result<Vec<Vec<Cell>>, Failure> {
        let board = self.rules.board();
        let all: Vec<Address> = groups.iter().flat_map(|group| group.members.iter().copied()).collect();
        // Some sources skip I, which looks like 1, so that J is the ninth letter.
        let has_letter = |wanted: usize| {
            all.iter().any(|address| matches!(address, Address::Lettered(letter, _) if *letter == wanted))
        };
        let last_letter = if board.width() == 9 && !has_letter(9) { 10 } else { 0 };
        let (mut bases, stated) = (HashMap::new(), self.base.map(usize::from));
        let mut base_of = |address: Address| {
            *bases.entry(std::mem::discriminant(&address)).or_insert_with(|| {
                let shown = base_shown(&all, address, board);
                match address {
                    Address::Prefixed(..) | Address::Lettered(..) => shown.or(Some(1)),
                    Address::InMap(_) | Address::WithDigit(_) => Some(0),
                    _ => stated.or(shown).or(self.base_of_givens.map(usize::from)),
                }
            })
        };
        let [listed, with_digits] = [self.order, self.draft.order].map(|order| self.places(order));
        let at = |places: &[usize], place: usize| board.cell(places.get(place).copied().unwrap_or(place));
        let mut cells = |group: &Group| -> Result<Vec<Cell>, Failure> {
            let cell = |&address: &Address| {
                let Some(base) = base_of(address) else {
                    let cause = "nothing shows whether the listed cells count from 0 or from 1";
                    return Err(Failure(Flaw::refused(Hint::StateBase.after(cause)).into(), group.position));
                };
                let counted = |number: usize| (number.saturating_add(1)).saturating_sub(base);
                Ok(match address {
                    Address::Prefixed(a, b) | Address::Axes(a, b) | Address::Pair(a, b) => {
                        Cell::new(counted(a), counted(b))
                    }
                    Address::Lettered(letter, number) => {
                        Cell::new(letter - usize::from(letter == last_letter), counted(number))
                    }
                    Address::Index(index) => {
                        index.checked_sub(base).map_or(Cell::new(1, 0), |place| at(&listed, place))
                    }
                    Address::InMap(place) => at(&listed, place),
                    Address::WithDigit(place) => at(&with_digits, place),
                })
            };
            group.members.iter().map(cell).collect()
        };
        groups.iter().map(&mut cells).collect()
    }

    /// For cells that are listed by columns or by boxes, the index on the board of the first, the second and so on.
    /// Empty for reading order.
    fn places(&self, order: Option<CellOrder>) -> Vec<usize> {
        let is_square = self.rules.width() == self.rules.height();
        let Some(order) = order.filter(|&order| is_square && order != CellOrder::Rows) else {
            return Vec::new();
        };
        let mut places: Vec<usize> = (0..self.rules.cell_count()).collect();
        let ranks = reordered(&places, order, Some(self.rules));
        places.sort_by_key(|&index| ranks[index]);
        places
    }

    /// The rules with a constraint for each group. Each is tried alone first, so that an error points at its group.
    fn with(&self, groups: &[Group], cells: &[Vec<Cell>]) -> Result<Rules, Failure> {
        let (mut all, mut cages) = (Vec::new(), HashMap::new());
        for (group, cells) in groups.iter().zip(cells) {
            let damaged = |cause: String| Failure(Flaw::damaged(cause).into(), group.position);
            let mut cells = cells.clone();
            cells.sort_unstable();
            let constraints: Vec<Constraint> = match group.kind {
                GroupKind::Cage(sum) => vec![Constraint::Cage(Cage { cells: cells.clone(), sum })],
                GroupKind::House => vec![Constraint::House(cells.clone())],
                GroupKind::Odd => cells.iter().copied().map(Constraint::Odd).collect(),
                GroupKind::Even => cells.iter().copied().map(Constraint::Even).collect(),
            };
            self.rules.clone().and(constraints.clone()).map_err(|error| damaged(error.to_string()))?;
            for cell in cells.into_iter().filter(|_| matches!(group.kind, GroupKind::Cage(_))) {
                let (earlier, cage) = (&all[..], &constraints[0]);
                let other = *cages.entry(cell).or_insert(all.len());
                if let Some(other) = earlier.get(other).filter(|&other| other != cage) {
                    return Err(damaged(format!("{cell} is in two cages: {other} and {cage}")));
                }
            }
            all.extend(constraints);
        }
        self.rules.clone().and(all).map_err(|error| Flaw::damaged(error).into())
    }
}
