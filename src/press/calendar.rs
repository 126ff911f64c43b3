//! What follows from the dates of all puzzles together: which comes before which, and when they run out.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use crate::logic::{GRADE_CEILING, rate_up_to};
use crate::model::series::{self, Series};
use crate::model::{Date, DateOrder, Diagnostic, Entry, Grid, Previous, Problem, Puzzle, Rating, Text};
use crate::sync::lock;

/// In days: puzzles that end sooner get a warning.
const NOTICE: i64 = 14;
/// A kind whose last puzzle is older has been given up.
const GIVEN_UP: i64 = -7;

/// A puzzle without a date is in none.
pub fn series_of(entry: &Entry<'_>) -> Series {
    let labels = entry.puzzle.metadata();
    if labels.date.is_none() {
        return Series::default();
    }
    let grade = || {
        entry.grade.or_else(|| rate_up_to(GRADE_CEILING, entry.givens(), entry.outcome).map(Rating::grade))
    };
    let level = labels.level.as_ref().map(Text::to_lowercase).or_else(|| Some(grade()?.as_str().into()));
    Series { rules: entry.givens().rules().variants().collect(), level }
}

/// The puzzle before each in its series, by its givens and its date.
#[derive(Default)]
pub struct Predecessors(HashMap<(Grid, Option<Text>), Previous>);

impl Predecessors {
    /// From each puzzle's date, series and solution.
    pub fn new(mut all: Vec<(Option<Date>, Series, Puzzle, Option<Grid>)>) -> Self {
        series::drop_incidental(all.iter_mut().map(|(date, series, ..)| (*date, series)));
        all.sort_by(|one, other| (&one.1, one.0).cmp(&(&other.1, other.0)));

        let mut found = Self::default();
        for pair in all.windows(2) {
            // The solution of another puzzle of the same day would give that one away.
            if let [(before, series, first, Some(solution)), (date, same, second, _)] = pair
                && series == same
                && before.is_some_and(|_| before < date)
                && first.givens() != second.givens()
            {
                let is_yesterday = before.and_then(|before| before.plus(1)) == *date;
                let previous =
                    Previous { givens: first.givens().clone(), solution: solution.clone(), is_yesterday };
                found.0.insert((second.givens().clone(), second.metadata().date.clone()), previous);
            }
        }
        found
    }

    pub fn of(&self, puzzle: &Puzzle) -> Option<&Previous> {
        self.0.get(&(puzzle.givens().clone(), puzzle.metadata().date.clone()))
    }
}

/// The last day of each kind of puzzle, by its level and rules, among the puzzles that were read, chosen or not.
#[derive(Default)]
pub struct LastDays(Mutex<BTreeMap<String, Date>>);

impl LastDays {
    pub fn add(&self, puzzles: &[Puzzle], order: Option<DateOrder>) {
        let kind = |puzzle: &Puzzle| {
            let level = puzzle.metadata().level.as_ref().map(Text::to_lowercase);
            Series { rules: puzzle.givens().rules().variants().collect(), level }.adjectives()
        };
        let dated = puzzles.iter().filter_map(|puzzle| puzzle.date(order).map(|date| (kind(puzzle), date)));
        let (dated, mut days) = (Vec::from_iter(dated), lock(&self.0));
        for (level, date) in dated {
            days.entry(level).and_modify(|last| *last = date.max(*last)).or_insert(date);
        }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let (days, today) = (lock(&self.0), Date::today().ok()?);
        let is_before = |last: Date, days| today.plus(days).is_some_and(|day| last.roughly_cmp(day).is_lt());
        let (kind, &last) = match days.values().max()? {
            last if is_before(*last, NOTICE) => ("", last),
            _ => {
                let mut kinds = days.iter().map(|(kind, last)| (kind.as_str(), last));
                kinds.find(|&(_, &last)| is_before(last, NOTICE) && !is_before(last, GIVEN_UP))?
            }
        };
        let message = match is_before(last, 0) {
            true => format!("the {kind}puzzles have run out: the last was for {last}"),
            false => format!("the {kind}puzzles run out within two weeks: the last is for {last}"),
        };
        Some(Diagnostic::warning(Problem::RunningOut, message))
    }
}
