//! Holds puzzles to what a publisher needs: one solution each, and a stored solution that is it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::batch::{Batch, Unread, findings};
use super::batches::Batches;
use super::calendar;
use super::destination::Destination;
use super::input::Input;
use super::inputs::Inputs;
use super::options::Press;
use super::pipeline::{Rendered, each_batch};
use super::repeats::{Ids, RepeatKey, Repeats};
use super::run::Run;
use super::schedule::{self, Scheduled};
use super::summary::Summary;
use crate::error::Error;
use crate::logic::{QUICK_CEILING, rate_up_to};
use crate::model::{
    Date, DateError, Diagnostic, Entry, Grade, Grid, Level, Observer, Outcome, Problem, Severity,
};
use crate::render::report::{Case, Report, ReportWriter};

/// The cells that a message names, where two solutions differ in more.
const CELLS_NAMED: usize = 12;

/// What a check holds puzzles to, and how it speaks of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Also fails a puzzle with the same givens and rules as an earlier one.
    pub duplicates: bool,
    /// Also fails such a puzzle in disguise, as [`Query::distinct`](crate::Query::distinct) would drop it.
    pub equivalents: bool,
    /// Also fails a day on which a daily series has no puzzle, or two. It is an error if no puzzle has a date.
    pub days: bool,
    /// Also fails a puzzle whose stated level is the name of a [`Grade`] in a built-in language, and not of its own.
    /// It is an error if no puzzle has such a level.
    pub levels: bool,
    /// Names the cells in which two solutions differ, which takes a further search. On by default.
    pub names_cells: bool,
    /// Words a problem for a report. The default gives its message and its hint.
    pub wording: fn(&Diagnostic) -> String,
}

impl Default for CheckOptions {
    fn default() -> Self {
        let wording = |problem: &Diagnostic| match problem.hint() {
            Some(hint) => format!("{}; {hint}", problem.message()),
            None => problem.message().to_owned(),
        };
        Self { duplicates: false, equivalents: false, days: false, levels: false, names_cells: true, wording }
    }
}

impl Press {
    /// Checks that every puzzle has one solution, and that stored solutions are right.
    ///
    /// Each problem goes to the observer, and [`Summary::faults`] counts the puzzles that fail.
    ///
    /// ```
    /// use gridpress::{CheckOptions, Inputs, Press, Problem};
    ///
    /// let (inputs, mut problems) = (Inputs::new().reader("daily", &b"1234341........."[..]), Vec::new());
    /// let summary = Press::default().check(inputs, &CheckOptions::default(), &mut problems)?;
    /// assert_eq!((summary.faults, problems[0].problem()), (1, Problem::Multiple));
    /// # Ok::<(), gridpress::Error>(())
    /// ```
    pub fn check(
        &self,
        inputs: Inputs<'_>,
        options: &CheckOptions,
        observer: &mut dyn Observer,
    ) -> Result<Summary, Error> {
        self.run_check(inputs, options, None, Destination::Writer(&mut std::io::sink()), observer)
    }

    /// As [`check`](Self::check), and writes a report.
    pub fn check_with_report(
        &self,
        inputs: Inputs<'_>,
        options: &CheckOptions,
        report: Report,
        destination: Destination<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Summary, Error> {
        self.run_check(inputs, options, Some(report), destination, observer)
    }

    fn run_check(
        &self,
        inputs: Inputs<'_>,
        options: &CheckOptions,
        report: Option<Report>,
        destination: Destination<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Summary, Error> {
        let run = Run { solver: self.solver.clone().any_solution(), ..Run::new(self) };
        destination.fill(self, &run, inputs, observer, |run, inputs, out, observer| {
            let mut writer = ReportWriter::new(report, options.wording);
            let mut summary = check_all(run, inputs, options, &mut writer, observer)?;
            summary.faults = writer.finish(out)?.failed;
            Ok(Rendered { summary, is_whole: true })
        })
    }
}

fn check_all(
    run: &Run<'_>,
    inputs: Vec<&Input<'_>>,
    options: &CheckOptions,
    writer: &mut ReportWriter,
    observer: &mut dyn Observer,
) -> Result<Summary, Error> {
    let mut unsolved = Batches::new(run, inputs, false);
    unsolved.restarts_numbers = true;
    let (mut summary, mut repeats) = (Summary::default(), Repeats::default());
    let (mut lacks_levels, mut ids, mut schedule) = (options.levels, Ids::default(), Vec::new());
    let mut inputs_named = HashMap::<Option<Arc<Path>>, u64>::new();

    let examine = |entry: Entry<'_>| {
        let mut problems = problems_of(run, &entry, options);
        let key = RepeatKey::of(entry.givens(), options.duplicates, options.equivalents, &mut problems);
        let date = options.days.then(|| entry.puzzle.date(run.query.date_order)).flatten();
        (key, date.map(|date| Box::new((date, calendar::series_of(&entry)))), problems)
    };
    let work = |batch: &Batch| batch.entries().map(examine).collect::<Vec<_>>();
    each_batch(unsolved, work, |batch, problems| {
        let inputs = inputs_named.entry(batch.file.clone()).or_default();
        *inputs += u64::from(batch.starts_input);
        if batch.starts_input {
            ids = Ids::default();
        }
        let (namesakes, mut result) = (inputs.saturating_sub(1), Ok(()));
        let mut add_case =
            |file: Option<&Path>, number, entry: Option<&Entry<'_>>, problems: &[Diagnostic]| {
                let case = Case { file: file.unwrap_or(Path::new("")), namesakes, number, entry, problems };
                if result.is_ok() {
                    result = writer.add(&case);
                }
            };
        let mut problems = problems.into_iter();
        let messages = batch.messages(|entry, messages| {
            lacks_levels = lacks_levels && stated_grade(entry).is_none();
            let (key, day, mut of_entry) = problems.next().unwrap_or_default();
            if let Some((date, series)) = day.map(|day| *day) {
                schedule.push(Scheduled {
                    date,
                    series,
                    puzzle: entry.puzzle.clone(),
                    file: batch.file.clone(),
                });
            }
            of_entry.extend(ids.add(entry.puzzle));
            of_entry.extend(key.and_then(|key| repeats.add(key, entry, batch.file.as_ref())));
            messages.extend(of_entry.into_iter().map(|problem| batch.placed(problem, entry)));
            add_case(batch.file.as_deref(), Some(entry.number), Some(entry), messages);
        });
        for Unread { number, error, .. } in
            batch.errors.iter().filter(|unread| unread.error.severity() == Severity::Error)
        {
            add_case(error.file(), *number, None, std::slice::from_ref(error));
        }
        summary.add_batch(batch, messages, observer);
        result
    })?;
    let mut of_all = if options.days { schedule::faults(schedule) } else { Vec::new() };
    if lacks_levels {
        let cause = "no level was checked, since no puzzle has the level easy, medium, hard or diabolical";
        of_all.push(Diagnostic::new(Problem::Query, cause).with_severity(Severity::Error));
    }
    of_all.retain(|_| summary.puzzles() > 0);
    for problem in of_all {
        let (file, problems) = (problem.file().unwrap_or(Path::new("")), std::slice::from_ref(&problem));
        writer.add(&Case { file, namesakes: 0, number: None, entry: None, problems })?;
        summary.report(problem, observer);
    }
    Ok(summary)
}

fn problems_of(run: &Run<'_>, entry: &Entry<'_>, options: &CheckOptions) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    findings(entry, &mut problems);
    problems.extend(wrong_date(run, entry, options));
    problems.extend(options.levels.then(|| wrong_level(entry)).flatten());
    let strict = |problem: Diagnostic| match (problem.problem(), entry.outcome) {
        (Problem::Multiple, Outcome::Multiple(first)) if options.names_cells => {
            let message = difference(run, entry.givens(), first).unwrap_or(problem.message().to_owned());
            problem.reworded(message).with_severity(Severity::Error)
        }
        (Problem::Multiple | Problem::WrongSolution, _) => problem.with_severity(Severity::Error),
        _ => problem,
    };
    problems.into_iter().map(strict).collect()
}

/// A check of the days needs each puzzle's.
fn wrong_date(run: &Run<'_>, entry: &Entry<'_>, options: &CheckOptions) -> Option<Diagnostic> {
    let date = entry.puzzle.metadata().date.as_deref()?;
    let error = Date::parse(date, run.query.date_order)
        .err()
        .filter(|&error| options.days || error == DateError::Impossible)?;
    Some(Diagnostic::new(Problem::WrongDate, format!("its date \"{date}\" {error}")))
}

/// Where another solution differs from `first`, which is where a clue is missing.
fn difference(run: &Run<'_>, givens: &Grid, first: &Grid) -> Option<String> {
    let second = run.solver.solutions(givens).find(|other| other != first)?;
    let both = |cell| Some(format!("{cell} ({} or {})", first.get(cell)?, second.get(cell)?));
    let mut cells: Vec<String> = first.departures(&second).filter_map(both).collect();
    if cells.len() > CELLS_NAMED {
        let more = cells.drain(CELLS_NAMED..).count();
        cells.push(format!("and {more} more"));
    }
    Some(format!("the puzzle has multiple solutions; two of them differ in {}", cells.join(", ")))
}

/// A puzzle's level, if that is the name of a grade, and that grade.
fn stated_grade<'a>(entry: &Entry<'a>) -> Option<(&'a str, Grade)> {
    let level = entry.puzzle.metadata().level.as_deref()?;
    Some((level, Level::named(level)?.grade()?))
}

fn wrong_level(entry: &Entry<'_>) -> Option<Diagnostic> {
    let (level, stated) = stated_grade(entry)?;
    let rating = entry.rating.or_else(|| rate_up_to(QUICK_CEILING, entry.givens(), entry.outcome))?;
    let (grade, bound) = (rating.grade(), if rating.lower_bound { "at least " } else { "" });
    let message = || format!("its level is {level}, but its grade is {grade} (rating {bound}{rating})");
    (grade != stated).then(|| Diagnostic::new(Problem::WrongLevel, message()))
}
