//! Takes puzzles from the front of the queue, once nothing that is still to come can bear on them.

use std::sync::Arc;

use super::Queue;
use crate::model::{Diagnostic, Grid, Hint, Location, Problem, Puzzle};
use crate::read::grid::Draft;
use crate::read::infer::Verdict;
use crate::read::limits::LOOK_AHEAD;
use crate::read::options::ReadOptions;
use crate::read::relate::finds::{Extras, Find};
use crate::read::relate::finish::{Finisher, are_rules_classic};
use crate::read::relate::packed::PendingLabels;
use crate::read::relate::trace::ProvenanceBuilder;

/// Each puzzle may bring a few grids and scopes more, such as its solution.
const MOST_HELD: usize = 4 * LOOK_AHEAD;

type Item = Result<Puzzle, Diagnostic>;

impl Queue {
    /// Whether the first find must leave the queue.
    #[inline]
    fn is_due(&self) -> bool {
        let is_full = self.finds.sure_count > LOOK_AHEAD
            || self.finds.len() > MOST_HELD
            || self.scopes.waiting() > MOST_HELD;
        self.is_over || (is_full && !self.holds_all)
    }

    /// The next item, unless more of the input must be read first.
    #[inline(always)]
    pub fn next(&mut self, options: &ReadOptions) -> Option<Item> {
        if self.answers.are_overdue(&self.finds)
            && self.is_due()
            && self.answers.settle(&mut self.finds, false).is_err()
        {
            self.too_late("an answer");
        }
        if let Some(what) = self.late.take() {
            let cause =
                format!("{what} may belong to a puzzle that stands more than {LOOK_AHEAD} puzzles away");
            self.fail(Diagnostic::new(Problem::TooFarApart, Hint::ReadWhole.after(cause)));
        }
        self.drop_what_is_settled();
        let Some((number, find)) = (if self.is_due() { self.pop() } else { None }) else {
            return self.error.take().map(Err);
        };
        let mut item = self.release(number, find, options);
        self.drop_what_is_settled();
        if let (Ok(puzzle), false) = (&mut item, self.warnings.is_empty()) {
            puzzle.extras().notes.append(&mut self.warnings);
        }
        Some(item)
    }

    /// To be called after [`next`](Self::next) has given a puzzle. Gives up to `most` more, for as long as they are just
    /// classic givens and labels under the same statements. One by one, each would be moved many times.
    pub fn next_bare(
        &mut self,
        options: &ReadOptions,
        puzzles: &mut Vec<Puzzle>,
        labels: &mut PendingLabels,
        most: usize,
    ) {
        let is_quiet =
            self.late.is_none() && self.warnings.is_empty() && !self.answers.are_overdue(&self.finds);
        if !is_quiet || !are_rules_classic(options, self.scopes.stated(), &self.finds.precedents) {
            return;
        }
        let first = self.finds.numbers().start;
        for number in first..self.scopes.next_change().min(self.count()).min(first + most as u64) {
            let is_due = self.is_due();
            let find = &mut self.finds[number];
            let Some(&givens) = find.bare_givens().filter(|_| is_due) else { break };
            self.answers.note_release(find, self.is_over);
            labels.push(puzzles.len(), &find.labels);
            self.spare_labels.give_back(std::mem::take(&mut find.labels));
            // It is completed in its place, so that it is written only once.
            puzzles.push(Puzzle::new(Grid::classic(givens)));
            if let Some(puzzle) = puzzles.last_mut() {
                puzzle.labels = self.scopes.metadata();
                puzzle.set_position(find.position);
            }
            self.finds.pop();
            self.finds.latest_puzzle = Some(number);
        }
        self.drop_what_is_settled();
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, Find)> {
        let (number, find) = self.finds.pop()?;
        if let (Verdict::Doubtful(doubt), false) = (find.verdict, find.is_joined || self.is_over) {
            let size = find.draft().map(Draft::size);
            self.early_verdicts.insert((doubt, find.kind, size, find.is_puzzle(&self.finds.precedents)));
        }
        self.scopes.move_to(number);
        Some((number, find))
    }

    #[inline(always)]
    fn release(&mut self, number: u64, mut find: Find, options: &ReadOptions) -> Item {
        self.scopes.refresh_for(number, &self.finds, |statement| {
            let cause = format!("each {} could belong to the puzzle before it or to the one after; it was taken for the one after", statement.path);
            self.warnings.push(Diagnostic::new(Problem::Assumed, cause));
        });
        self.answers.note_release(&find, self.is_over);
        find.refuse_if_cut_short(&self.finds.precedents);
        if options.locates && !self.scopes.are_unchanged() {
            self.shareable = None;
        }
        let labels = find.labels.inside(self.scopes.metadata());
        let trace = find.extras.as_mut().and_then(|extras| extras.trace.take());
        let location =
            Location(find.extras.as_ref().and_then(|extras| extras.member.as_ref()), find.position);
        let (stated, precedents) = (self.scopes.stated(), &self.finds.precedents);
        let finisher = Finisher { options, stated, precedents, kind: find.kind, location };
        let mut item = match trace {
            None => match find.reading {
                Ok(draft) => finisher.finish(draft, None),
                Err(error) => Err(error),
            },
            Some(trace) => {
                let complete = |builder: ProvenanceBuilder| {
                    builder.finish(number, &mut self.groups, &self.scopes, &self.finds)
                };
                let item;
                (item, self.shareable) =
                    finisher.finish_traced(find.reading, trace, self.shareable.take(), complete);
                item
            }
        };
        if let Ok(puzzle) = &mut item {
            puzzle.labels = labels;
            find.extras.inspect(|extras| add_labels(puzzle, extras));
        }
        self.finds.latest_puzzle = Some(number);
        item
    }

    /// Drops the finds at the front that are no puzzles, and that nothing to come can make one.
    #[inline(always)]
    pub(super) fn drop_what_is_settled(&mut self) {
        if self.finds.first().is_some_and(|front| !front.is_sure()) {
            self.drop_unsure();
        }
    }

    #[inline(never)]
    fn drop_unsure(&mut self) {
        while let Some(front) = self.finds.first()
            && !front.is_puzzle(&self.finds.precedents)
            && (front.is_joined || self.is_due())
            && let Some((_, find)) = self.pop()
        {
            if let Some(reason) = find.reason().filter(|_| !find.is_joined) {
                self.pass_over(&find, reason);
            }
        }
    }
}

/// Gives a puzzle the labels that stand apart from its scopes.
#[inline(never)]
fn add_labels(puzzle: &mut Puzzle, Extras { labels, key_as_label, .. }: &Extras) {
    if labels.is_empty() && key_as_label.is_none() {
        return;
    }
    let texts = Arc::make_mut(puzzle.labels.get_or_insert_default()).texts_mut();
    labels.iter().for_each(|(label, text)| texts[*label as usize].clone_from(text));
    if let Some((label, text)) = key_as_label {
        texts[*label as usize].get_or_insert_with(|| text.clone());
    }
}
