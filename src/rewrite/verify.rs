//! A rewrite keeps whatever it does not know, which may be a second copy of an answer, or may change what a
//! neighbour means. So the result is read before it is released.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::io::{self, Read, Seek};

use super::edit::Refusal;
use super::kept::{Kept, Spool};
use super::secrets::{Digest, Secret, Secrets, spellings};
use crate::model::{
    Changes, Diagnostic, Finding, Grid, GridRole, Label, Located, Outcome, Position, Problem, Puzzle, Span,
};
use crate::read::lexicon::role_of;
use crate::read::{ReadOptions, Reader};

/// Of more copies of one puzzle than this, the labels are not told apart.
const MOST_COPIES: usize = 1000;
/// No grid fits between two records that are nearer than this.
const LONGEST_GAP: u64 = 16;

/// What the result must hold and must not. Hashes stand for grids and labels, so that millions fit.
#[derive(Default)]
pub struct Expectations {
    kept: Vec<Kept>,
    spool: Spool,
    /// How many of those the result has had in their order, and whether the others have been sorted for a search.
    in_order: usize,
    is_sorted: bool,
    /// The index of each that has a stored solution, and where that stands in the source.
    answers_at: Vec<(usize, u64)>,
    /// The rules of the puzzles whose blanks are filled, if they list cells. Each has its line and column.
    filled: Vec<(u64, [u32; 2])>,
    secrets: Secrets,
    shown: Vec<Digest>,
    /// The records of the dropped puzzles, each run of them as one.
    dropped: Vec<Span>,
}

/// How a puzzle of the result compares with those that were kept.
enum Match {
    Same,
    Changed(Diagnostic),
    Stranger,
}

fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

fn answer_hash(answer: Option<&Grid>) -> u32 {
    hash(answer.map(Grid::values)) as u32
}

fn label_hashes(puzzle: &Puzzle) -> [u16; 6] {
    puzzle.metadata().texts().map(|text| text.as_ref().map_or(0, |text| hash(text) as u16 | 1))
}

fn line_and_column(puzzle: &Puzzle) -> [u32; 2] {
    puzzle
        .position()
        .map_or([0; 2], |at| [at.line, at.column].map(|count| count.try_into().unwrap_or(u32::MAX)))
}

impl Kept {
    /// What another reading of the puzzle lacks. A label may have become another, as a pack's name may.
    fn loss_in(&self, puzzle: &Puzzle) -> Option<&'static str> {
        let labels = label_hashes(puzzle);
        if !self.answers.contains(&answer_hash(puzzle.stored_solution())) {
            Some("the result would give it another stored solution")
        } else {
            self.labels
                .iter()
                .any(|label| *label != 0 && !labels.contains(label))
                .then_some("the result would give it other metadata")
        }
    }

    fn refusal(&self, cause: &str) -> Diagnostic {
        refusal_at([self.line, self.column], cause)
    }
}

fn refusal_at([line, column]: [u32; 2], cause: &str) -> Diagnostic {
    Refusal::from(cause).into_diagnostic().at(Some(Position { line: line.into(), column: column.into() }))
}

impl Expectations {
    /// The result must read as this puzzle, but for the changes that were asked for. It `may_drop` others.
    pub fn keep(&mut self, puzzle: &Puzzle, solution: Option<&Grid>, changes: &Changes, may_drop: bool) {
        let (stored, [line, column]) = (puzzle.stored_solution(), line_and_column(puzzle));
        let new = solution.filter(|_| changes.fill || changes.adds(Finding::Solution)).or(stored);
        let answer_at = puzzle.located().filter(|_| may_drop).and_then(|located| {
            let answer = located.shared.grids.iter().find(|grid| grid.role == GridRole::Solution)?;
            Some(located.own_span(&answer.range.span).start)
        });
        let old = if changes.fill { stored.and(new) } else { stored };
        let mut labels = label_hashes(puzzle);
        if labels != [0; 6] && changes.add.iter().any(|addition| role_of(&addition.name).is_property()) {
            labels = [0; 6];
        }
        // These depend on the other puzzles: a heading that stays behind, and a key of JSON.
        if let Some(Located { shared, .. }) = puzzle.located() {
            let heading = (shared.whole.start > shared.record.span.start).then_some(Label::Name);
            heading.into_iter().chain(shared.key_label).for_each(|label| labels[label as usize] = 0);
        }
        self.answers_at.extend(answer_at.map(|offset| (self.kept.len(), offset)));
        self.kept.push(Kept {
            givens: hash(puzzle.givens()),
            is_found: false,
            answers: [old, new].map(answer_hash),
            labels: [Label::Name, Label::Author, Label::Level, Label::Date, Label::Id]
                .map(|label| labels[label as usize]),
            line,
            column,
        });
    }

    /// With its blanks filled it is another grid, which must still have the same cages and the same board.
    pub fn keep_rules(&mut self, puzzle: &Puzzle) {
        let rules = puzzle.givens().rules();
        if !rules.is_classic() && rules.lists().iter().any(|list| !list.is_empty()) {
            self.filled.push((hash(rules), line_and_column(puzzle)));
        }
    }

    /// The result must not hold the answer of a puzzle, nor its givens if it `is_dropped`.
    pub fn withhold(&mut self, puzzle: &Puzzle, outcome: &Outcome, is_dropped: bool) {
        let [line, _] = line_and_column(puzzle);
        if is_dropped {
            // A killer's blank grid is like any other.
            if puzzle.givens().clue_count() > 0 {
                self.secrets.add(puzzle.givens(), true, line);
            }
            let record =
                puzzle.located().map(|located| located.own_span(&located.shared.whole)).unwrap_or_default();
            let run = self.dropped.pop_if(|last| (last.end..last.end + LONGEST_GAP).contains(&record.start));
            self.dropped.push(run.unwrap_or(record.clone()).start..record.end);
        }
        let stored = puzzle.stored_solution().filter(|&stored| Some(stored) != outcome.solution());
        outcome.solution().into_iter().chain(stored).for_each(|answer| self.secrets.add(answer, false, line));
    }

    /// These are no secrets, though they may also be those of a dropped puzzle.
    pub fn show(&mut self, grids: [Option<&Grid>; 3]) {
        self.shown.extend(grids.into_iter().flatten().flat_map(spellings).map(|(digest, ..)| digest));
    }

    pub fn append(&mut self, mut other: Self) {
        self.answers_at
            .extend(other.answers_at.iter().map(|&(index, offset)| (self.kept.len() + index, offset)));
        self.kept.append(&mut other.kept);
        self.filled.append(&mut other.filled);
        self.secrets.append(other.secrets);
        self.shown.append(&mut other.shown);
        self.dropped.append(&mut other.dropped);
    }

    /// Keeps memory small. It must not be called if puzzles may be dropped, since that changes what is expected of others.
    pub fn put_aside(&mut self) -> io::Result<()> {
        self.spool.relieve(&mut self.kept)
    }

    /// If some puzzles' blanks `were_filled`, those are not known again, and may be any grids.
    pub fn check_puzzles(
        &mut self,
        result: &mut (impl Read + Seek),
        options: &ReadOptions,
        were_filled: bool,
    ) -> Result<(), Diagnostic> {
        if self.kept.is_empty() && !self.spool.is_used() && self.filled.is_empty() {
            return Ok(());
        }
        // Tomorrow's record may have today's answer, and take it along when it is dropped.
        self.dropped.sort_by_key(|record| record.start);
        for (index, offset) in std::mem::take(&mut self.answers_at) {
            let next = self.dropped.get(self.dropped.partition_point(|record| record.end <= offset));
            if next.is_some_and(|record| record.contains(&offset)) {
                self.kept[index].answers[0] = answer_hash(None);
            }
        }
        let mut options = ReadOptions { locates: false, ..options.clone() };
        loop {
            result.rewind().map_err(Diagnostic::unreadable)?;
            match self.compare(Reader::with_options(&mut *result, options.clone()), were_filled) {
                Err(error) if error.problem() == Problem::TooFarApart && !options.whole => {
                    options.whole = true
                }
                verdict => return verdict,
            }
        }
    }

    fn compare(&mut self, mut reader: Reader<impl Read>, were_filled: bool) -> Result<(), Diagnostic> {
        self.spool.rewind(&mut self.kept).map_err(Diagnostic::unreadable)?;
        self.kept.iter_mut().for_each(|kept| kept.is_found = false);
        (self.in_order, self.is_sorted) = (0, false);
        // A fault counts only at the end, since the reader may yet find that it must read the whole.
        let (mut fault, mut has_stranger) = (None, false);
        let mut rules_of_strangers = HashSet::new();
        while let Some(item) = reader.next() {
            match item {
                Ok(puzzle) => match self.tick_off(&puzzle).map_err(Diagnostic::unreadable)? {
                    Match::Same => {}
                    Match::Changed(refusal) => fault = fault.or(Some(refusal)),
                    Match::Stranger => {
                        has_stranger = true;
                        rules_of_strangers
                            .extend((!self.filled.is_empty()).then(|| hash(puzzle.givens().rules())));
                    }
                },
                Err(error) if error.problem() == Problem::TooFarApart => return Err(error),
                Err(error) if reader.has_failed() => {
                    return Err(Refusal::from(format!("the result would not be read: {}", error.message()))
                        .into_diagnostic());
                }
                Err(_) => {}
            }
        }
        while self.spool.give_back(&mut self.kept).map_err(Diagnostic::unreadable)? {}
        let lost = self.kept.iter().filter(|kept| !kept.is_found).min_by_key(|kept| kept.line);
        let lost = lost.map(|kept| kept.refusal("the result would not read as the same puzzle"));
        let stranger = (has_stranger && !were_filled).then(|| {
            Refusal::from("the result would hold a puzzle that the source does not").into_diagnostic()
        });
        let changed = self.filled.iter().find(|(rules, _)| !rules_of_strangers.contains(rules));
        let changed = changed.map(|&(_, place)| refusal_at(place, "the result would give it other rules"));
        fault.or(lost).or(changed).or(stranger).map_or(Ok(()), Err)
    }

    fn tick_off(&mut self, puzzle: &Puzzle) -> io::Result<Match> {
        let givens = hash(puzzle.givens());
        if !self.is_sorted {
            if self.in_order == self.kept.len() && self.spool.is_used() {
                (self.kept, self.in_order) = (Vec::new(), 0);
                self.spool.give_back(&mut self.kept)?;
            }
            let next = self.kept.get_mut(self.in_order);
            if let Some(next) = next.filter(|next| next.givens == givens && next.loss_in(puzzle).is_none()) {
                (next.is_found, self.in_order) = (true, self.in_order + 1);
                return Ok(Match::Same);
            }
            while self.spool.give_back(&mut self.kept)? {}
            self.kept[self.in_order..].sort_unstable_by_key(|kept| (kept.givens, kept.line, kept.column));
            self.is_sorted = true;
        }
        Ok(self.search_for(puzzle, givens))
    }

    /// Ticks a puzzle off among those that are sorted. `givens` is their hash.
    fn search_for(&mut self, puzzle: &Puzzle, givens: u64) -> Match {
        let rest = &self.kept[self.in_order..];
        // Among the copies of a puzzle, those that were found come first.
        let first =
            self.in_order + rest.partition_point(|kept| (kept.givens, !kept.is_found) < (givens, true));
        let copies = self.kept[first..].iter().take(MOST_COPIES).take_while(|kept| kept.givens == givens);
        let (index, result) = match copies
            .clone()
            .position(|kept| kept.loss_in(puzzle).is_none())
            .ok_or_else(|| copies.count())
        {
            Ok(index) => (index, Match::Same),
            Err(0) => return Match::Stranger,
            Err(MOST_COPIES) => (0, Match::Same),
            Err(_) => (
                0,
                Match::Changed(
                    self.kept[first].refusal(self.kept[first].loss_in(puzzle).unwrap_or_default()),
                ),
            ),
        };
        self.kept.swap(first, first + index);
        self.kept[first].is_found = true;
        result
    }

    /// A refusal names the place in the `source`, outside the spans that were `replaced`.
    pub fn check_secrets<R: Read + Send>(
        &mut self,
        result: &mut (impl Read + Seek + Send),
        options: &ReadOptions,
        source: impl FnOnce() -> Result<R, Diagnostic>,
        replaced: &[Span],
    ) -> Result<(), Diagnostic> {
        if !self.secrets.prepare(&self.shown) {
            return Ok(());
        }
        result.rewind().map_err(Diagnostic::unreadable)?;
        let Some(found) = self.secrets.find(result, options.encoding, |_, _| true)? else { return Ok(()) };
        let stays = |offset: u64, secret: &Secret| {
            let next = replaced.get(replaced.partition_point(|span| span.end <= offset));
            secret.digest == found.secret.digest && !next.is_some_and(|span| span.contains(&offset))
        };
        let place = self.secrets.find(source()?, options.encoding, stays)?.map(|found| found.position);
        let (what, line) = (if found.secret.is_givens { "givens" } else { "solution" }, found.secret.line);
        let message = format!(
            "nothing was written, since the withheld {what} of the puzzle in line {line} would stay here; take this copy out of the source"
        );
        Err(Diagnostic::new(Problem::Unsupported, message).at(place))
    }
}
