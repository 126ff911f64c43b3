//! What a query makes of each puzzle on its own.

use crate::logic::rate;
use crate::model::Diagnostic;
use crate::press::batch::Batch;
use crate::query::{Field, Fingerprint, Knowledge, Query, SortValues, Subject};
use crate::solve::Solver;

pub struct Appraisal {
    pub subject: Subject,
    pub fate: Fate,
    pub messages: Vec<Diagnostic>,
}

pub enum Fate {
    /// Unless it turns out to be a repeat, or beyond the limit.
    Kept(SortValues, Option<Fingerprint>),
    Failed,
    Lacking(Field),
    Repeated,
}

/// Takes the puzzles out of a batch. None is solved or rated once a cheaper condition has failed.
pub fn appraise(batch: &mut Batch, query: &Query, solver: &Solver) -> Vec<Appraisal> {
    let start = |(number, puzzle)| Appraisal {
        subject: Subject { puzzle, number, outcome: None, rating: None },
        fate: Fate::Kept(SortValues::default(), None),
        messages: Vec::new(),
    };
    let mut all: Vec<Appraisal> = batch.take_puzzles().map(start).collect();
    kept(&mut all).for_each(|appraisal| appraisal.test(query, Knowledge::Read));
    if query.needs() >= Knowledge::Solved {
        let givens: Vec<_> = kept(&mut all).map(|appraisal| &appraisal.subject.puzzle).collect();
        let outcomes = solver.solve_all(&givens);
        for (appraisal, outcome) in kept(&mut all).zip(outcomes) {
            appraisal.subject.outcome = Some(outcome);
            appraisal.test(query, Knowledge::Solved);
        }
    }
    for appraisal in kept(&mut all).filter(|_| query.needs() == Knowledge::Rated) {
        let Subject { puzzle, outcome, rating, .. } = &mut appraisal.subject;
        *rating = outcome.as_ref().and_then(|outcome| rate(puzzle.givens(), outcome));
        appraisal.test(query, Knowledge::Rated);
    }
    kept(&mut all).for_each(|appraisal| appraisal.measure(query));
    for Appraisal { subject, messages, .. } in
        all.iter_mut().filter(|appraisal| !appraisal.messages.is_empty())
    {
        *messages = messages
            .drain(..)
            .map(|message| message.or_at(&subject.puzzle).in_file(batch.file.as_ref()))
            .collect();
    }
    all
}

fn kept(all: &mut [Appraisal]) -> impl Iterator<Item = &mut Appraisal> {
    all.iter_mut().filter(|appraisal| matches!(appraisal.fate, Fate::Kept(..)))
}

impl Appraisal {
    /// Tries the conditions that need just so much to be known, until one does not hold.
    fn test(&mut self, query: &Query, knowledge: Knowledge) {
        for condition in query.conditions.iter().filter(|condition| condition.field().needs() == knowledge) {
            self.fate = match condition.holds_for(&self.subject, query.date_order) {
                Ok(Some(true)) => continue,
                Ok(Some(false)) => Fate::Failed,
                Ok(None) => Fate::Lacking(condition.field()),
                Err(message) => {
                    self.messages.push(message);
                    Fate::Lacking(condition.field())
                }
            };
            return;
        }
    }

    fn measure(&mut self, query: &Query) {
        let fingerprint = query.distinct.then(|| Fingerprint::of(self.subject.puzzle.givens()));
        let fingerprint =
            fingerprint.and_then(|found| found.map_err(|warning| self.messages.push(warning)).ok());
        let values = SortValues::of(&self.subject, &query.sort, query.date_order, &mut self.messages);
        self.fate = Fate::Kept(values, fingerprint);
    }
}
