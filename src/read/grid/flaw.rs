//! Why cells make no whole grid.

use std::fmt::Display;

use super::Symbol;
use crate::model::{Hint, Message, Problem};
use crate::read::limits;

const CELLS_PER_STRAY: u16 = 10;

#[derive(Clone)]
pub struct Flaw {
    pub problem: Problem,
    pub message: Message,
    /// Where the flaw is, if that is known better than the start of the grid.
    pub offset: Option<u64>,
    /// What there is, for the judge to weigh. `None` if it is a puzzle for certain.
    pub tally: Option<Tally>,
}

/// What a set of cells holds, measured against a grid of some size.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub size: u16,
    pub cells: u16,
    pub blanks: u16,
    /// The cells that such a grid could not have.
    pub strays: u16,
    pub highest: u8,
}

impl Tally {
    pub fn of(symbols: &[Symbol], size: usize) -> Self {
        let mut tally = Self { size: size as u16, ..Self::default() };
        for symbol in symbols.iter().take(u16::MAX.into()) {
            tally.cells += 1;
            tally.blanks += u16::from(symbol.is_blank());
            tally.strays += u16::from(!symbol.fits(size));
            tally.highest = tally.highest.max(symbol.number().unwrap_or(0));
        }
        tally
    }

    /// Whether there are cells, and no more strays than slips of the hand would make.
    pub const fn are_cells(self) -> bool {
        self.cells > 0 && self.strays <= self.cells / CELLS_PER_STRAY
    }
}

impl Flaw {
    /// In something that is a puzzle for certain.
    pub fn damaged(cause: impl Display) -> Self {
        Self { problem: Problem::Damaged, ..Self::refused(format!("damaged puzzle: {cause}")) }
    }

    /// In something that may be a puzzle.
    pub fn tallied(cause: impl Display, tally: Tally) -> Self {
        Self { tally: Some(tally), ..Self::damaged(cause) }
    }

    pub fn in_cells(cause: impl Display, symbols: &[Symbol], size: usize) -> Self {
        Self::tallied(cause, Tally::of(symbols, size))
    }

    pub fn miscounted(symbols: &[Symbol], size: usize) -> Self {
        Self::in_cells(format_args!("it has {} cells, not {}", symbols.len(), size * size), symbols, size)
    }

    /// Of a puzzle that may well be sound, and is not supported.
    pub fn refused(message: impl Into<Message>) -> Self {
        Self { problem: Problem::Unsupported, message: message.into(), offset: None, tally: None }
    }

    pub fn unsupported(variant: &str) -> Self {
        let name = if variant.ends_with('s') || variant.ends_with('.') {
            format!("puzzles with \"{variant}\"")
        } else {
            format!("{variant} puzzles")
        };
        Self::refused(format!("{name} are not supported"))
    }

    pub fn too_large() -> Self {
        let (nodes, mebibytes) = (limits::RECORD_NODES, limits::RECORD_BYTES >> 20);
        Self::damaged(format_args!(
            "the grid before this passes the limit of {nodes} elements and attributes or {mebibytes} MiB"
        ))
    }

    pub fn at(self, offset: impl Into<Option<u64>>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    pub fn with_hint(self, hint: Hint) -> Self {
        Self { message: hint.after(self.message.cause), ..self }
    }
}
