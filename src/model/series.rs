//! A *series* is the puzzles of one kind that follow each other day by day, such as the easy ones of a daily site.

use std::collections::{BTreeMap, BTreeSet};

use super::{Date, Text};

/// What sets the puzzles of one day apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Series {
    /// The names of those beyond the classic ones.
    pub rules: Vec<&'static str>,
    /// The stated level in lower case, or else the grade.
    pub level: Option<Text>,
}

impl Series {
    /// What goes before the word "puzzle" in a message: `hard killer `, or nothing.
    pub fn adjectives(&self) -> String {
        self.level.as_deref().iter().chain(&self.rules).map(|word| format!("{word} ")).collect()
    }
}

/// Keeps only what does set puzzles apart on most of their days. So neither a killer in place of Sunday's puzzle, nor a
/// level that rises through the week, starts a series of its own.
pub fn drop_incidental<'a>(puzzles: impl IntoIterator<Item = (Option<Date>, &'a mut Series)>) {
    let mut puzzles = Vec::from_iter(puzzles);
    let has_other_rules =
        rules_that_mostly_pass(&puzzles, |rules, day| day.iter().any(|other| other.rules != rules));
    for (_, series) in puzzles.iter_mut().filter(|(_, series)| !has_other_rules.contains(&series.rules)) {
        series.rules.clear();
    }
    let has_several = rules_that_mostly_pass(&puzzles, |rules, day| {
        day.iter().filter(|other| other.rules == rules).nth(1).is_some()
    });
    for (_, series) in puzzles.iter_mut().filter(|(_, series)| !has_several.contains(&series.rules)) {
        series.level = None;
    }
}

/// The rules on most of whose days the puzzles of that day pass a test.
fn rules_that_mostly_pass(
    puzzles: &[(Option<Date>, &mut Series)],
    passes: impl Fn(&[&str], &[&Series]) -> bool,
) -> Vec<Vec<&'static str>> {
    let mut days: BTreeMap<Date, Vec<&Series>> = BTreeMap::new();
    for (date, series) in puzzles.iter().filter_map(|(date, series)| Some(((*date)?, series))) {
        days.entry(date).or_default().push(series);
    }
    let mut surplus: BTreeMap<&[&str], isize> = BTreeMap::new();
    for day in days.values() {
        for rules in BTreeSet::from_iter(day.iter().map(|series| &series.rules[..])) {
            *surplus.entry(rules).or_default() += if passes(rules, day) { 1 } else { -1 };
        }
    }
    surplus.into_iter().filter(|&(_, surplus)| surplus > 0).map(|(rules, _)| rules.into()).collect()
}
