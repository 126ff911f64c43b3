//! What a technique reports, and how that becomes a [`Step`].

use super::board::Board;
use super::reason::Reason;
use super::words;
use crate::model::{Step, Technique};

/// A deduction whose words are made only if someone asks for them.
pub struct Finding<'a> {
    pub technique: Technique,
    pub effect: Effect,
    reason: Box<dyn Fn() -> Reason + 'a>,
}

/// A change to the board, in pairs of a cell and a digit.
pub enum Effect {
    Place(usize, usize),
    Remove(Vec<(usize, usize)>),
}

impl<'a> Finding<'a> {
    pub fn placing(
        technique: Technique,
        cell: usize,
        digit: usize,
        reason: impl Fn() -> Reason + 'a,
    ) -> Self {
        Self { technique, effect: Effect::Place(cell, digit), reason: Box::new(reason) }
    }

    /// A finding, unless the pattern removes nothing.
    pub fn removing(
        technique: Technique,
        marks: impl IntoIterator<Item = (usize, usize)>,
        reason: impl Fn() -> Reason + 'a,
    ) -> Option<Self> {
        let mut marks = marks.into_iter();
        let mut removals = vec![marks.next()?];
        removals.extend(marks);
        removals.sort_unstable();
        removals.dedup();
        Some(Self { technique, effect: Effect::Remove(removals), reason: Box::new(reason) })
    }

    /// For the board that it was found on.
    pub fn step(&self, board: &Board) -> Step {
        let (reason, layout) = ((self.reason)(), board.layout);
        let mark = |&(cell, digit): &(usize, usize)| (layout.cell(cell), words::digit(digit));
        let (result, places, removes) = match &self.effect {
            &Effect::Place(cell, digit) => {
                let (cell, digit) = mark(&(cell, digit));
                (format!("place {digit} in {cell}"), Some((cell, digit)), Vec::new())
            }
            Effect::Remove(removals) => (
                format!("remove {}", words::removals(layout, removals)),
                None,
                removals.iter().map(mark).collect(),
            ),
        };
        Step {
            technique: self.technique,
            sentence: format!("{}, so {result}.", reason.words),
            evidence: reason.evidence(board),
            cells: reason.cells.iter().map(|&cell| layout.cell(cell)).collect(),
            places,
            removes,
        }
    }
}
