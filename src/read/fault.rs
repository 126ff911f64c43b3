use crate::model::{Message, Problem};
use crate::read::limits;

/// A problem at an offset in the decoded input. Its line and column are worked out only if it is shown.
#[derive(Debug)]
pub struct Fault {
    pub problem: Problem,
    pub offset: u64,
    pub message: Message,
}

impl Fault {
    /// The offset of a fault that has no place.
    pub const NOWHERE: u64 = u64::MAX;

    #[cold]
    pub fn new(problem: Problem, offset: u64, message: impl Into<Message>) -> Box<Self> {
        Box::new(Self { problem, offset, message: message.into() })
    }

    /// About the input as a whole.
    #[cold]
    pub fn general(problem: Problem, message: impl Into<Message>) -> Box<Self> {
        Self::new(problem, Self::NOWHERE, message)
    }

    #[cold]
    pub fn no_puzzle(cause: impl std::fmt::Display) -> Box<Self> {
        Self::general(Problem::NoPuzzle, format!("no puzzle found: {cause}"))
    }

    #[cold]
    pub fn malformed(offset: u64, cause: impl std::fmt::Display) -> Box<Self> {
        Self::new(Problem::NotWellFormed, offset, format!("not well-formed: {cause}"))
    }

    #[cold]
    pub fn unreadable(error: &std::io::Error) -> Box<Self> {
        match error.kind() {
            std::io::ErrorKind::QuotaExceeded => Self::general(Problem::Limit, error.to_string()),
            _ => Self::general(Problem::Unreadable, format!("cannot read: {error}")),
        }
    }

    #[cold]
    pub fn too_deep(offset: u64) -> Box<Self> {
        let message = format!("elements are nested deeper than the limit of {}", limits::NESTING);
        Self::new(Problem::Limit, offset, message)
    }

    #[cold]
    pub fn too_many_attributes(offset: u64) -> Box<Self> {
        let message = format!("an element has more attributes than the limit of {}", limits::ATTRIBUTES);
        Self::new(Problem::Limit, offset, message)
    }

    #[cold]
    pub fn too_long(offset: u64, what: &str) -> Box<Self> {
        let message = format!("{what} is longer than the limit of {} MiB", limits::TOKEN >> 20);
        Self::new(Problem::Limit, offset, message)
    }
}

pub type Result<T> = std::result::Result<T, Box<Fault>>;
