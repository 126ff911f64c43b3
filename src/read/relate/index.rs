//! Looks up the puzzles that an answer may belong to, without trying each in turn.

use std::collections::{BTreeMap, HashMap};

use super::finds::Finds;
use crate::read::limits::LOOK_AHEAD;

/// At most this many puzzles with the same first givens are tried, so that time stays linear.
const MOST_ALIKE: usize = 4096;

/// The first few givens of a puzzle: which cells they are in, and their digits.
type Cells = [u16; 3];
type Digits = [u8; 3];

/// Puzzles by their first three givens. An answer has one set of digits in each such set of cells.
#[derive(Default)]
pub struct ByGivens {
    puzzles: BTreeMap<Cells, HashMap<Digits, Vec<u64>>>,
    /// The finds that have been looked at.
    numbers: std::ops::Range<u64>,
}

impl ByGivens {
    /// The puzzles whose first givens agree with an answer.
    pub fn candidates<'a>(
        &'a mut self,
        finds: &Finds,
        answer: &'a [u8],
    ) -> impl Iterator<Item = u64> + use<'a> {
        if self.numbers.start + (LOOK_AHEAD as u64) < finds.numbers().start {
            *self = Self { numbers: finds.numbers().start..finds.numbers().start, ..Self::default() };
        }
        for number in finds.unjoined_in(self.numbers.end..u64::MAX) {
            let Some(draft) = finds[number].draft().filter(|draft| !draft.is_complete()) else { continue };
            let mut givens =
                (0..).zip(draft.values.iter()).filter(|&(_, &digit)| digit != 0).map(|(cell, _)| cell);
            let Some(first) = givens.next() else { continue };
            let cells: Cells = [first, givens.next().unwrap_or(first), givens.next().unwrap_or(first)];
            let by_digits = self.puzzles.entry(cells).or_default();
            by_digits.entry(digits_in(&draft.values, cells)).or_default().push(number);
        }
        self.numbers.end = finds.numbers().end;
        self.puzzles
            .iter()
            .filter_map(|(&cells, by_digits)| by_digits.get(&digits_in(answer, cells)))
            .flat_map(|alike| alike.iter().copied().take(MOST_ALIKE))
    }
}

fn digits_in(grid: &[u8], cells: Cells) -> Digits {
    cells.map(|cell| grid.get(usize::from(cell)).copied().unwrap_or(0))
}

/// Puzzles by their ids, titles and dates.
pub struct ByKey {
    puzzles: HashMap<String, Vec<u64>>,
}

impl ByKey {
    /// If no puzzle has a key, each has its place from 1, or from 0 if some answer refers to that.
    pub fn of(finds: &Finds) -> Self {
        let mut puzzles: HashMap<String, Vec<u64>> = HashMap::new();
        for number in finds.puzzles_in(0..u64::MAX) {
            for (_, key) in finds[number].keys() {
                let holders = puzzles.entry(key).or_default();
                holders.extend((holders.last() != Some(&number)).then_some(number));
            }
        }
        if puzzles.is_empty() && finds.latest_puzzle.is_none() {
            let names_zero = |number: u64| finds[number].naming_keys().any(|(_, key)| key == "0");
            let base = u64::from(!finds.unjoined_in(0..u64::MAX).any(names_zero));
            for (place, number) in (base..).zip(finds.puzzles_in(0..u64::MAX)) {
                puzzles.insert(format!("#{place}"), vec![number]);
            }
        }
        Self { puzzles }
    }

    /// Only a reference can name a puzzle by its place.
    pub fn get(&self, key: &str, is_reference: bool) -> &[u64] {
        let by_place = || self.puzzles.get(&format!("#{key}")).filter(|_| is_reference);
        self.puzzles.get(key).or_else(by_place).map_or(&[], Vec::as_slice)
    }
}
