use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Hint, Location, Member, Message, Position};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// The result may not be what was meant.
    Warning,
    /// Something could not be done, or a puzzle is wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What a [`Diagnostic`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The input could not be opened or read.
    Unreadable,
    /// The input is not text, or not in the encoding that it claims.
    Encoding,
    /// The XML or JSON is not well-formed.
    NotWellFormed,
    /// The input passes a limit on nesting, entity growth or token length.
    Limit,
    /// The XML needs an entity from another file.
    ExternalEntity,
    /// The input holds no puzzle.
    NoPuzzle,
    /// A puzzle has a cell too many or too few, or a stray symbol.
    Damaged,
    /// A variant or container that gridpress does not handle, or an output cannot show.
    Unsupported,
    /// The input can be read in two ways, and one was taken.
    Assumed,
    /// A player's entries were left out.
    EntriesLeftOut,
    /// The stored solution does not solve the puzzle.
    WrongSolution,
    /// The puzzle has several solutions.
    Multiple,
    /// The puzzle has no solution.
    Unsolvable,
    /// Two givens clash.
    Invalid,
    /// The search passed its budget.
    Undecided,
    /// The puzzle repeats an earlier one.
    Duplicate,
    /// An output could not be written.
    Unwritable,
    /// A stylesheet has an error, or something to say.
    Stylesheet,
    /// The input names a further file that was not read, and may hold puzzles.
    NotIncluded,
    /// A path of a [`Mapping`](crate::Mapping) selects nothing, or cannot be evaluated.
    Mapping,
    /// A puzzle's date is needed, and is ambiguous or no date.
    Date,
    /// A [`Query`](crate::Query) left puzzles out, or could not give them their place.
    Query,
    /// A puzzle's stated level is a grade, and not its own.
    WrongLevel,
    /// Something is printed smaller than is of use, or than a print shop takes.
    TooSmall,
    /// The font has no glyph for a character.
    MissingGlyph,
    /// A puzzle's date is no day of the calendar, or its series has that day twice or lacks the one before.
    WrongDate,
    /// An answer, a rule or metadata stands too far from its puzzle for an input that is read as a stream.
    TooFarApart,
    /// No seed was stated for new puzzles, and this one was taken.
    Seed,
    /// Puzzles are chosen by today's date, and the last of them is less than two weeks away.
    RunningOut,
}

impl Problem {
    /// The name in lower case, as in `not-well-formed`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Encoding => "encoding",
            Self::NotWellFormed => "not-well-formed",
            Self::Limit => "limit",
            Self::ExternalEntity => "external-entity",
            Self::NoPuzzle => "no-puzzle",
            Self::Damaged => "damaged",
            Self::Unsupported => "unsupported",
            Self::Assumed => "assumed",
            Self::EntriesLeftOut => "entries-left-out",
            Self::WrongSolution => "wrong-solution",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Undecided => "undecided",
            Self::Duplicate => "duplicate",
            Self::Unwritable => "unwritable",
            Self::Stylesheet => "stylesheet",
            Self::NotIncluded => "not-included",
            Self::Mapping => "mapping",
            Self::Date => "date",
            Self::Query => "query",
            Self::WrongLevel => "wrong-level",
            Self::WrongDate => "wrong-date",
            Self::TooFarApart => "too-far-apart",
            Self::Seed => "seed",
            Self::RunningOut => "running-out",
            Self::TooSmall => "too-small",
            Self::MissingGlyph => "missing-glyph",
        }
    }

    const fn usual_severity(self) -> Severity {
        match self {
            Self::EntriesLeftOut | Self::Query | Self::Seed => Severity::Note,
            Self::Assumed | Self::WrongSolution | Self::Multiple => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// Whether the problem is a finding about a puzzle that was read, and not a failure of the run.
    pub(crate) const fn is_finding(self) -> bool {
        use Problem::*;
        matches!(
            self,
            Assumed
                | EntriesLeftOut
                | WrongSolution
                | Multiple
                | Unsolvable
                | Invalid
                | Undecided
                | Duplicate
                | WrongLevel
                | WrongDate
        )
    }
}

/// A message about a place in an input. It prints as `file:line:column: severity: message; hint`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    problem: Problem,
    severity: Severity,
    message: Message,
    file: Option<Arc<Path>>,
    member: Option<Member>,
    position: Option<Position>,
    excerpt: Option<(String, usize)>,
}

impl Diagnostic {
    pub(crate) fn new(problem: Problem, message: impl Into<Message>) -> Self {
        let (severity, message) = (problem.usual_severity(), message.into());
        Self(Box::new(Details {
            problem,
            severity,
            message,
            file: None,
            member: None,
            position: None,
            excerpt: None,
        }))
    }

    pub(crate) fn warning(problem: Problem, message: impl Into<Message>) -> Self {
        Self::new(problem, message).with_severity(Severity::Warning)
    }

    pub(crate) fn unreadable(cause: impl fmt::Display) -> Self {
        Self::new(Problem::Unreadable, format!("cannot read: {cause}"))
    }

    pub(crate) fn at(mut self, position: Option<Position>) -> Self {
        self.0.position = position;
        self
    }

    pub(crate) fn in_member(mut self, member: Option<&Member>) -> Self {
        self.0.member = member.cloned();
        self
    }

    pub(crate) fn location(&self) -> Option<Location<'_>> {
        Some(Location(self.0.member.as_ref(), self.0.position?))
    }

    pub(crate) fn in_file(mut self, file: Option<&Arc<Path>>) -> Self {
        self.0.file = file.cloned();
        self
    }

    pub(crate) fn or_in_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn with_excerpt(mut self, line: String, characters_before: usize) -> Self {
        self.0.excerpt = Some((line, characters_before));
        self
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// What it is about.
    pub fn problem(&self) -> Problem {
        self.0.problem
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The cause in words, without the place and the hint.
    pub fn message(&self) -> &str {
        &self.0.message.cause
    }

    /// What would settle it.
    pub fn hint(&self) -> Option<&Hint> {
        self.0.message.hint.as_ref()
    }

    /// The same diagnostic, with these words in place of its message and its hint.
    pub fn reworded(mut self, message: impl Into<String>) -> Self {
        self.0.message = message.into().into();
        self
    }

    /// The file, if the input has a name.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The file inside a container, or the sheet of a workbook.
    pub fn member(&self) -> Option<&str> {
        self.0.member.as_ref().map(Member::name)
    }

    /// The line and column.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The source line, shortened if long, and how many of its characters precede the fault.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0.excerpt.as_ref().map(|(line, before)| (line.as_str(), *before))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}:", file.display())?;
        }
        if let Some(location) = self.location() {
            write!(f, "{location}:")?;
        }
        let gap = if self.file().is_some() || self.position().is_some() { " " } else { "" };
        write!(f, "{gap}{}: {}", self.severity(), self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Diagnostic {}
