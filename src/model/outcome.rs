use std::fmt;

use super::{Clash, Grid};

/// What solving a grid found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is exactly one solution.
    Unique(Grid),
    /// There are several. For a classic puzzle this is the one that the stylesheet gives.
    Multiple(Grid),
    /// No two givens clash, yet there is no solution.
    Unsolvable,
    /// Two givens clash.
    Invalid(Clash),
    /// The search passed its budget.
    Undecided,
}

impl Outcome {
    /// The outcome without its details.
    pub const fn status(&self) -> Status {
        match self {
            Self::Unique(_) => Status::Unique,
            Self::Multiple(_) => Status::Multiple,
            Self::Unsolvable => Status::Unsolvable,
            Self::Invalid(_) => Status::Invalid,
            Self::Undecided => Status::Undecided,
        }
    }

    /// The solution, if one was found.
    pub const fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid) => Some(grid),
            _ => None,
        }
    }
}

/// The kinds of [`Outcome`]. Each prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// Several solutions.
    Multiple,
    /// No solution, though no two givens clash.
    Unsolvable,
    /// Two givens clash.
    Invalid,
    /// The search passed its budget.
    Undecided,
}

impl Status {
    pub(crate) const ALL: [Self; 5] =
        [Self::Unique, Self::Multiple, Self::Unsolvable, Self::Invalid, Self::Undecided];

    /// The name in lower case.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
