//! New puzzles, made to order.
//!
//! The work is cut into numbered searches, each with random choices of its own that follow from the seed. Their
//! results are taken in the order of those numbers, so the puzzles do not depend on the threads that ran them.

mod chance;
mod draft;
mod jigsaw;
mod options;
mod orbits;
mod request;
mod search;
mod solutions;

use std::collections::HashSet;

pub use options::{Bounds, Day, GenerateOptions, Symmetry, Variant};

use crate::error::{Error, Misuse};
use crate::logic::{NO_CEILING, rate_unique};
use crate::model::{Date, Grade, Grid, Metadata, Puzzle};
use crate::query::Fingerprint;
use chance::Chance;
use orbits::Orbits;
use request::Request;
use search::SearchResult;

/// They are all held in memory.
const MOST_PUZZLES: u64 = 10_000_000;
/// A request is given up after so much work without a new puzzle: some seconds of one core.
const MOST_WORK_IN_VAIN: u64 = 300_000;

/// The puzzles of one entry in the list of grades.
pub struct Series {
    request: Request,
    orbits: Orbits,
    grade: Option<Grade>,
    /// Its random choices follow from this and the seed, so that with one seed another request gets other puzzles.
    name: String,
    pub count: usize,
}

pub struct Found {
    result: SearchResult,
    /// Of each puzzle, unless it is too regular to have one.
    fingerprints: Vec<Option<Fingerprint>>,
}

impl GenerateOptions {
    /// Fails if no puzzle can meet the options.
    pub(crate) fn series(&self) -> Result<Vec<Series>, Misuse> {
        let grades: Vec<Option<Grade>> =
            if self.grades.is_empty() { vec![None] } else { self.grades.iter().copied().map(Some).collect() };
        let count = self.count.unwrap_or(grades.len() as u64);
        if count > MOST_PUZZLES {
            return Err(Misuse::Request(format!("no more than {MOST_PUZZLES} puzzles are made at once")));
        } else if self.day_of(count.saturating_sub(1) / grades.len() as u64).is_none() && self.dates.is_some()
        {
            return Err(Misuse::Request("the dates would pass the year 9999".into()));
        }
        let series = |(number, &grade): (u64, &Option<Grade>)| {
            let request = Request::new(self, grade)?;
            let orbits = Orbits::of(request.rules.board(), request.symmetry)
                .ok_or("the board itself lacks that symmetry")?;
            let count = count.saturating_sub(number).div_ceil(grades.len() as u64) as usize;
            let first_day = self.dates.map(|day| day.0.to_string()).unwrap_or_default();
            let name = format!("{} {:?} {first_day} {number}", request.words, request.symmetry);
            Ok(Series { request, orbits, grade, name, count })
        };
        (0..).zip(&grades).map(series).collect::<Result<_, String>>().map_err(Misuse::Request)
    }

    fn day_of(&self, nth: u64) -> Option<Date> {
        self.dates?.0.plus(nth as i64)
    }

    /// The first puzzle of each series, then the second of each, and so on, with their levels and dates.
    pub(crate) fn in_turn(&self, made: Vec<(&Series, Vec<Grid>)>) -> Vec<Puzzle> {
        let mut made: Vec<_> =
            made.into_iter().map(|(series, grids)| (series.grade, grids.into_iter())).collect();
        let mut puzzles = Vec::new();
        for nth in 0..made.first().map_or(0, |(_, grids)| grids.len() as u64) {
            for (grade, grid) in made.iter_mut().filter_map(|(grade, grids)| Some((*grade, grids.next()?))) {
                let (level, date) = (
                    grade.map(|grade| grade.as_str().into()),
                    self.day_of(nth).map(|day| day.to_string().into()),
                );
                let (labels, puzzle) = (Metadata { level, date, ..Metadata::default() }, Puzzle::new(grid));
                puzzles.push(if labels == Metadata::default() {
                    puzzle
                } else {
                    puzzle.with_metadata(labels)
                });
            }
        }
        puzzles
    }
}

impl Series {
    /// Runs the search with this number.
    pub fn search(&self, seed: u32, number: u64) -> Found {
        let chance = Chance::new(seed, &format!("{} {number}", self.name));
        let result = search::search(&self.request, &self.orbits, chance);
        let fingerprints = result.puzzles.iter().map(|puzzle| Fingerprint::of(puzzle).ok()).collect();
        Found { result, fingerprints }
    }
}

/// Takes the results of a series' searches, in order.
pub struct Collector<'a> {
    series: &'a Series,
    /// The puzzles that must not come again.
    seen: &'a mut HashSet<Fingerprint>,
    pub puzzles: Vec<Grid>,
    /// Since the last new puzzle: the work, the nearest miss as its distance and its grid, and whether any puzzle was a repeat.
    work: u64,
    nearest: Option<(usize, Grid)>,
    has_repeat: bool,
}

impl<'a> Collector<'a> {
    pub const fn new(series: &'a Series, seen: &'a mut HashSet<Fingerprint>) -> Self {
        Self { series, seen, puzzles: Vec::new(), work: 0, nearest: None, has_repeat: false }
    }

    pub const fn is_full(&self) -> bool {
        self.puzzles.len() >= self.series.count
    }

    /// Fails once the searches have been in vain for too long.
    pub fn add(&mut self, Found { result, fingerprints }: Found) -> Result<(), Error> {
        self.work += result.work;
        self.nearest =
            self.nearest.take().into_iter().chain(result.nearest).min_by_key(|(distance, _)| *distance);
        for (puzzle, fingerprint) in result.puzzles.into_iter().zip(fingerprints) {
            if self.is_full() {
                break;
            } else if fingerprint.is_some_and(|fingerprint| self.seen.insert(fingerprint)) {
                self.puzzles.push(puzzle);
                (self.work, self.nearest, self.has_repeat) = (0, None, false);
            } else {
                self.has_repeat = true;
            }
        }
        if self.work > MOST_WORK_IN_VAIN && !self.is_full() { Err(self.unmet()) } else { Ok(()) }
    }

    fn unmet(&self) -> Error {
        let Series { request, count, .. } = self.series;
        let nearest = match &self.nearest {
            _ if self.has_repeat => "all further ones were repeats, or too regular to tell".to_owned(),
            Some((_, puzzle)) => {
                let rating = rate_unique(NO_CEILING, puzzle, |_, _| {});
                let bound = if rating.lower_bound { "at least " } else { "" };
                let clues = puzzle.clue_count();
                let fault = match request.symmetry {
                    _ if request.measure(puzzle).lacks_technique => ", and did not turn on that technique",
                    Symmetry::None => "",
                    _ if request.clues.contains(&clues) => "",
                    _ => "; without a symmetry there is more choice",
                };
                format!("the nearest had a rating of {bound}{rating} and {clues} givens{fault}")
            }
            None => "no full grid was found for these rules".to_owned(),
        };
        let with = if request.words.is_empty() { String::new() } else { format!(" with {}", request.words) };
        let asked = format!("{count} {}{with}", if *count == 1 { "puzzle" } else { "puzzles" });
        Error::Unmet { asked, found: self.puzzles.len(), nearest }
    }
}
