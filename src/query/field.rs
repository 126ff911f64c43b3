//! What can be asked about a puzzle.

use std::str::FromStr;

use super::QueryError;
use super::value::Value;
use crate::model::{Date, DateError, DateOrder, Diagnostic, Hint, Outcome, Problem, Puzzle, Rating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Grade,
    Rating,
    Status,
    Size,
    Clues,
    Rules,
    Number,
    Id,
    Name,
    Collection,
    Author,
    Level,
    Date,
}

/// How far the work on a puzzle has come. Each step costs far more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Read,
    Solved,
    Graded,
    Rated,
}

/// A puzzle, with as much as is known of it.
pub struct Subject {
    pub puzzle: Puzzle,
    pub number: u64,
    pub outcome: Option<Outcome>,
    pub rating: Option<Rating>,
    /// The work of all its steps, which orders puzzles of one rating.
    pub effort: u32,
}

impl Field {
    pub const ALL: [(Self, &'static str); 13] = [
        (Self::Grade, "grade"),
        (Self::Rating, "rating"),
        (Self::Status, "status"),
        (Self::Size, "size"),
        (Self::Clues, "clues"),
        (Self::Rules, "rules"),
        (Self::Number, "number"),
        (Self::Id, "id"),
        (Self::Name, "name"),
        (Self::Collection, "collection"),
        (Self::Author, "author"),
        (Self::Level, "level"),
        (Self::Date, "date"),
    ];

    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub const fn needs(self) -> Stage {
        match self {
            Self::Grade => Stage::Graded,
            Self::Rating => Stage::Rated,
            Self::Status => Stage::Solved,
            _ => Stage::Read,
        }
    }

    /// `None` if the puzzle lacks the field. Only a date can fail.
    pub(super) fn of(self, subject: &Subject, order: Option<DateOrder>) -> Result<Option<Value>, Diagnostic> {
        let (givens, labels) = (subject.puzzle.givens(), || subject.puzzle.metadata());
        Ok(match self {
            Self::Grade => subject.rating.map(|rating| Value::Grade(rating.grade())),
            Self::Rating => subject.rating.map(|rating| Value::number(rating.value())),
            Self::Status => subject.outcome.as_ref().map(|outcome| Value::Status(outcome.status())),
            Self::Size => Some(Value::number(givens.size() as f64)),
            Self::Clues => Some(Value::number(givens.clue_count() as f64)),
            Self::Rules => {
                let mut names: Vec<&str> = givens.rules().variants().collect();
                // A samurai is overlapping too.
                names.extend(givens.rules().board().arrangement().map(|_| "overlapping"));
                Some(Value::Rules(names))
            }
            Self::Number => Some(Value::number(subject.number as f64)),
            Self::Id => labels().id.as_deref().map(Value::text),
            Self::Name => labels().name.as_deref().map(Value::text),
            Self::Collection => labels().collection.as_deref().map(Value::text),
            Self::Author => labels().author.as_deref().map(Value::text),
            Self::Level => labels().level.as_deref().map(Value::level),
            Self::Date => {
                labels().date.as_deref().map(|text| date_of(text, order).map(Value::Date)).transpose()?
            }
        })
    }
}

/// Fails with a warning for what is no date at all, and with an error for one that is impossible or ambiguous.
pub fn date_of(text: &str, order: Option<DateOrder>) -> Result<Date, Diagnostic> {
    Date::parse(text, order).map_err(|error| match error {
        DateError::NoDate => Diagnostic::warning(Problem::Date, format!("\"{text}\" {error}")),
        DateError::Impossible => Diagnostic::new(Problem::Date, format!("the date \"{text}\" {error}")),
        _ => {
            Diagnostic::new(Problem::Date, Hint::StateDateOrder.after(format!("the date \"{text}\" {error}")))
        }
    })
}

impl FromStr for Field {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let found = Self::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|(field, _)| field).ok_or_else(|| QueryError::UnknownField(text.trim().to_owned()))
    }
}
