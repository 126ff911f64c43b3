//! Holds puzzles to what a publisher needs: one solution each, and a stored solution that is it.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::assembly::Assembly;
use super::batch::{Batch, findings};
use super::feed::{Feed, Input};
use super::{Observer, Press, Summary};
use crate::error::Error;
use crate::model::{Diagnostic, Entry, Grid, Outcome, Position, Problem, Severity};
use crate::render::report::{Case, Report, Totals};
use crate::render::{Frame, Parts};

/// The cells that a message names, where two solutions differ in more.
const CELLS_NAMED: usize = 12;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    pub duplicates: bool,
    pub report: Option<Report>,
    /// Whether anyone reads the messages, so that finding a second solution is worth its time.
    pub explains: bool,
}

/// Where each distinct puzzle was first seen.
#[derive(Default)]
struct Seen(HashMap<Grid, (Option<Arc<Path>>, Option<Position>)>);

impl Seen {
    fn repeat_of(&mut self, entry: &Entry<'_>, file: Option<&Arc<Path>>) -> Option<Diagnostic> {
        let (file, position) = match self.0.entry(entry.givens().clone()) {
            Occupied(first) => first.into_mut(),
            Vacant(slot) => {
                slot.insert((file.cloned(), entry.puzzle.position()));
                return None;
            }
        };
        let (file, Position { line, column }) =
            (file.as_deref().unwrap_or(Path::new("")).display(), (*position)?);
        Some(Diagnostic::new(
            Problem::Duplicate,
            format!("the puzzle is a duplicate of the one at {file}:{line}:{column}"),
        ))
    }
}

impl Press {
    /// Checks every puzzle, and writes the report if one is wanted.
    #[doc(hidden)]
    pub fn check(
        &self,
        inputs: Vec<Input<'_>>,
        options: CheckOptions,
        output: &mut (dyn Write + Send),
        observer: &mut dyn Observer,
    ) -> Result<Summary, Error> {
        let press = Self { solver: self.solver.clone().any_solution(), ..self.clone() };
        let mut feed = Feed::new(&press, inputs, false);
        feed.restarts_numbers = true;
        let (mut summary, mut totals, mut seen) = (Summary::default(), Totals::default(), Seen::default());
        let (mut cases, mut parts) = (Assembly::headless(&mut *output), Parts::default());

        let work = |batch: &Batch| {
            batch.entries().map(|entry| press.problems_of(&entry, options.explains)).collect::<Vec<_>>()
        };
        press.each_batch(feed, work, |batch, problems| {
            let mut add_case = |case: &Case<'_>| {
                if let Some(report) = options.report {
                    report.case(case, totals.puzzles + totals.errors == 0, &mut parts.appendix);
                }
                totals.puzzles += u64::from(case.entry.is_some());
                totals.errors += u64::from(case.entry.is_none());
                totals.failed += u64::from(case.entry.is_some() && case.failures().next().is_some());
            };
            let mut problems = problems.into_iter();
            let messages = batch.messages(|entry, messages| {
                let mut own = problems.next().unwrap_or_default();
                own.extend(options.duplicates.then(|| seen.repeat_of(entry, batch.file.as_ref())).flatten());
                messages.extend(own.into_iter().map(|problem| batch.placed(problem, entry)));
                add_case(&Case {
                    file: batch.file.as_deref().unwrap_or(Path::new("")),
                    entry: Some(entry),
                    problems: messages,
                });
            });
            for (_, error) in &batch.errors {
                add_case(&Case {
                    file: error.file().unwrap_or(Path::new("")),
                    entry: None,
                    problems: std::slice::from_ref(error),
                });
            }
            summary.add_batch(batch, messages, observer);
            cases.add(None, 0, &parts, |_| Frame::default()).map_err(Error::writing)?;
            parts.clear();
            Ok(())
        })?;
        if let Some(report) = options.report {
            cases.finish(|_| report.frame(totals)).map_err(Error::writing)?;
        }
        summary.faults = totals.failed;
        Ok(summary)
    }

    fn problems_of(&self, entry: &Entry<'_>, explains: bool) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        findings(entry, &mut problems);
        let strict = |problem: Diagnostic| match (problem.problem(), entry.outcome) {
            (Problem::Multiple, Outcome::Multiple(first)) if explains => {
                let message = self.difference(entry.givens(), first).unwrap_or(problem.message().to_owned());
                problem.reworded(message).with_severity(Severity::Error)
            }
            (Problem::Multiple | Problem::WrongSolution, _) => problem.with_severity(Severity::Error),
            _ => problem,
        };
        problems.into_iter().map(strict).collect()
    }

    /// Where another solution differs from `first`, which is where a clue is missing.
    fn difference(&self, givens: &Grid, first: &Grid) -> Option<String> {
        let second = self.solver.solutions(givens).find(|other| other != first)?;
        let both = |cell| Some(format!("{cell} ({} or {})", first.get(cell)?, second.get(cell)?));
        let mut cells: Vec<String> = first.departures(&second).filter_map(both).collect();
        if cells.len() > CELLS_NAMED {
            let more = cells.drain(CELLS_NAMED..).count();
            cells.push(format!("and {more} more"));
        }
        Some(format!("the puzzle has multiple solutions; two of them differ in {}", cells.join(", ")))
    }
}
