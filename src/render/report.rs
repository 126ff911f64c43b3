//! The result of a check, for CI servers.

use std::io::Write;
use std::path::Path;

use askama::Template;
use serde::Serialize;

use super::json::{self, Shown};
use super::writer::{Appendix, Frame};
use super::{SLOT, append_line};
use crate::error::Error;
use crate::model::{Diagnostic, Entry, Position, Severity};

const JSON_VERSION: u32 = 1;

/// The kinds of report that a check can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// JUnit XML, with a test case for each puzzle.
    Junit,
    /// One JSON document.
    Json,
}

/// A puzzle with its problems, or something that could not be read.
pub struct Case<'a> {
    pub file: &'a Path,
    /// How many earlier inputs have the same name.
    pub namesakes: u64,
    /// Of the puzzle, even a damaged one.
    pub number: Option<u64>,
    pub entry: Option<&'a Entry<'a>>,
    pub problems: &'a [Diagnostic],
}

impl Case<'_> {
    /// Servers show only one of several cases with the same file and name, so no two have them.
    fn name(&self) -> String {
        let own_name = self.entry.and_then(|entry| entry.puzzle.metadata().name.as_deref());
        let name = match (self.number, own_name) {
            (Some(number), Some(name)) => format!("puzzle {number}: {name}"),
            (Some(number), None) => format!("puzzle {number}"),
            (None, _) => {
                format!("input: {}", self.problems.first().map_or("", |first| first.problem().as_str()))
            }
        };
        if self.namesakes == 0 { name } else { format!("{name} ({})", self.namesakes + 1) }
    }

    fn position(&self) -> Option<Position> {
        self.entry.map_or_else(|| self.problems.first()?.position(), |entry| entry.puzzle.position())
    }

    /// JUnit tells a test that failed from one that could not run.
    const fn element(&self) -> &'static str {
        if self.entry.is_some() { "failure" } else { "error" }
    }

    fn failures(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().filter(|problem| problem.severity() == Severity::Error)
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Totals {
    puzzles: u64,
    pub failed: u64,
    errors: u64,
}

/// Counts the cases of a check, and writes its report if one is wanted.
pub struct ReportWriter {
    report: Option<Report>,
    wording: fn(&Diagnostic) -> String,
    totals: Totals,
    /// The totals come first in a report, so its cases wait.
    cases: Appendix<'static>,
}

impl ReportWriter {
    pub fn new(report: Option<Report>, wording: fn(&Diagnostic) -> String) -> Self {
        Self { report, wording, totals: Totals::default(), cases: Appendix::new(None) }
    }

    pub fn add(&mut self, case: &Case<'_>) -> Result<(), Error> {
        let is_first = self.totals.puzzles + self.totals.errors == 0;
        // A missing day is a finding, though it is no puzzle.
        let is_error = case.entry.is_none() && case.failures().all(|fault| !fault.problem().is_finding());
        self.totals.puzzles += u64::from(!is_error);
        self.totals.errors += u64::from(is_error);
        self.totals.failed += u64::from(!is_error && case.failures().next().is_some());

        let Some(report) = self.report else { return Ok(()) };
        let reword = |problem: &Diagnostic| problem.clone().reworded((self.wording)(problem));
        let case = &Case { problems: &case.problems.iter().map(reword).collect::<Vec<_>>(), ..*case };
        let mut text = Vec::new();
        match report {
            Report::Junit => append_line(&mut text, &JunitCase { case }),
            Report::Json => json::append_item(&mut text, &JsonCase::from(case), is_first),
        }
        self.cases.add(&text)
    }

    pub fn finish(mut self, out: &mut dyn Write) -> Result<Totals, Error> {
        match self.report {
            Some(Report::Junit) => self.cases.close(Frame::of(&Junit(self.totals)), out)?,
            Some(Report::Json) => self.cases.close(json_frame(self.totals), out)?,
            None => {}
        }
        Ok(self.totals)
    }
}

/// Whether a file starts as our reports do.
pub fn is_report(start: &[u8]) -> bool {
    let has = |words: &str| memchr::memmem::find(start, words.as_bytes()).is_some();
    has("\">\n  <testsuite name=\"gridpress check\" ")
        || (start.starts_with(b"{\"version\":1,\"ok\":") && has(",\"results\":[\n"))
}

#[derive(Template)]
#[template(path = "report/junit.xml")]
struct Junit(Totals);

#[derive(Template)]
#[template(path = "report/junit-case.xml")]
struct JunitCase<'a> {
    case: &'a Case<'a>,
}

/// A report without results, cut open inside their empty list.
fn json_frame(totals: Totals) -> Frame {
    #[derive(Serialize)]
    struct Empty {
        version: u32,
        ok: bool,
        #[serde(flatten)]
        totals: Totals,
        results: [(); 0],
    }

    let (ok, mut middle) = (totals.puzzles > 0 && totals.failed + totals.errors == 0, Vec::new());
    json::append_line(&mut middle, &Empty { version: JSON_VERSION, ok, totals, results: [] });
    let closing = middle.split_off(middle.len() - "]}\n".len());
    Frame { head: Vec::new(), middle, foot: [&b"\n"[..], &closing].concat() }
}

#[derive(Serialize)]
struct JsonCase<'a> {
    file: Shown<std::path::Display<'a>>,
    #[serde(flatten)]
    puzzle: Option<JsonPuzzle<'a>>,
    ok: bool,
    problems: Vec<JsonProblem<'a>>,
}

#[derive(Serialize)]
struct JsonPuzzle<'a> {
    number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    member: Option<&'a str>,
    #[serde(flatten)]
    position: Option<JsonPosition>,
    status: &'static str,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    problem: &'static str,
    severity: Shown<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    member: Option<&'a str>,
    #[serde(flatten)]
    position: Option<JsonPosition>,
    message: &'a str,
}

#[derive(Serialize)]
struct JsonPosition {
    line: u64,
    column: u64,
}

impl<'a> From<&Case<'a>> for JsonCase<'a> {
    fn from(case: &Case<'a>) -> Self {
        let position = |Position { line, column }| JsonPosition { line, column };
        let puzzle = |entry: &'a Entry<'a>| JsonPuzzle {
            number: entry.number,
            name: entry.puzzle.metadata().name.as_deref(),
            member: entry.puzzle.member(),
            position: entry.puzzle.position().map(position),
            status: entry.outcome.status().as_str(),
        };
        let problem = |problem: &'a Diagnostic| JsonProblem {
            problem: problem.problem().as_str(),
            severity: Shown(problem.severity()),
            member: problem.member(),
            position: problem.position().map(position),
            message: problem.message(),
        };
        Self {
            file: Shown(case.file.display()),
            puzzle: case.entry.map(puzzle),
            ok: case.failures().next().is_none(),
            problems: case.problems.iter().map(problem).collect(),
        }
    }
}
