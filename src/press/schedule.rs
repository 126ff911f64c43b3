//! Finds the days on which a series of puzzles has none, or two.

use std::path::Path;
use std::sync::Arc;

use crate::model::series::{self, Series};
use crate::model::{Date, Diagnostic, Problem, Puzzle};

pub struct Scheduled {
    pub date: Date,
    pub series: Series,
    pub puzzle: Puzzle,
    pub file: Option<Arc<Path>>,
}

/// Each is placed at the puzzle that repeats a day, or that follows a gap.
pub fn faults(mut all: Vec<Scheduled>) -> Vec<Diagnostic> {
    if all.is_empty() {
        return vec![Diagnostic::new(Problem::Date, "no day was checked, since no puzzle has a date")];
    }
    series::drop_incidental(all.iter_mut().map(|one| (Some(one.date), &mut one.series)));
    all.sort_by(|one, other| (&one.series, one.date).cmp(&(&other.series, other.date)));
    let mut faults = Vec::new();
    for of_series in all.chunk_by(|one, other| one.series == other.series) {
        let kind = of_series[0].series.adjectives();
        let follows = |pair: &[Scheduled]| pair[0].date.plus(1) == Some(pair[1].date);
        // A weekly extra has gaps by design.
        let steps = || of_series.windows(2).filter(|pair| pair[0].date != pair[1].date);
        let is_daily = kind.is_empty() || 2 * steps().filter(|pair| follows(pair)).count() > steps().count();
        for pair in of_series.windows(2).filter(|pair| !follows(pair)) {
            let (Scheduled { date, puzzle, file, .. }, before) = (&pair[1], &pair[0]);
            let message = match before.date.plus(1).zip(date.plus(-1)) {
                _ if before.date == *date => format!("{date} has another {kind}puzzle already"),
                Some((first, last)) if is_daily && first == last => {
                    format!("there is no {kind}puzzle for {first}")
                }
                Some((first, last)) if is_daily => format!("there is no {kind}puzzle from {first} to {last}"),
                _ => continue,
            };
            faults.push(Diagnostic::new(Problem::WrongDate, message).or_at(puzzle).in_file(file.as_ref()));
        }
    }
    faults
}
