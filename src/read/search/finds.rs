//! Has each candidate judged, and puts it into the queue as a find.

use super::Walk;
use crate::model::{CLASSIC_CELLS, Diagnostic, Location, Position, Text};
use crate::read::fault::Fault;
use crate::read::grid::{Draft, Flaw};
use crate::read::infer::{self, Candidate, Reason, Setting, Shape, Verdict, judge};
use crate::read::relate::{Extras, Find, PassedOver, Trace, label_text};
use crate::read::vocabulary::Part;

fn path_of(steps: impl Iterator<Item = Text>) -> String {
    steps.map(|step| format!("/{step}")).collect()
}

impl Walk<'_> {
    /// Adds a candidate that belongs to the innermost element.
    pub(super) fn add(&mut self, candidate: Candidate) {
        self.add_in(candidate, self.ancestry().setting(self.options));
    }

    #[inline(never)]
    pub(super) fn add_in(&mut self, mut candidate: Candidate, setting: Setting) {
        let verdict = judge(&mut candidate, setting, self.precedents());
        self.push(candidate, verdict, setting);
    }

    /// Adds a classic grid that says nothing else of itself.
    #[inline(always)]
    pub(super) fn add_classic(
        &mut self,
        values: [u8; CLASSIC_CELLS],
        shape: Shape,
        offset: u64,
        setting: &Setting,
    ) {
        let (draft, needs_record) =
            (Draft::classic(values), self.options.locates || self.search.member.is_some());
        if !needs_record && infer::is_routine(&values, setting.kind, self.precedents()) {
            let (position, depth) = (self.window.locate(offset), self.search.queue.depth());
            self.search.queue.push(Find::sure(draft, position, (setting.kind, setting.part), depth));
        } else {
            self.add_in(Candidate::new(Ok(draft), shape, offset), *setting)
        }
    }

    /// Until there is a puzzle, the nearest miss may be asked for.
    #[inline]
    fn wants_misses(&self) -> bool {
        self.options.locates || self.precedents().is_empty()
    }

    #[inline]
    pub(super) fn push(&mut self, mut candidate: Candidate, verdict: Verdict, setting: Setting) {
        let Setting { kind, mut part, .. } = setting;
        if matches!(verdict, Verdict::PassedOver(reason) if reason == Reason::NoCells || !self.wants_misses())
        {
            return;
        }
        // An element that is named as a puzzle may hold its solution too.
        let follows_puzzle =
            self.ancestry().part == Part::Puzzle && self.search.queue.count() > self.ancestry().part_since;
        if part == Part::Puzzle && follows_puzzle && candidate.reading.as_ref().is_ok_and(Draft::is_complete)
        {
            part = Part::Unnamed;
        }
        let (position, depth, member) =
            (self.locate(candidate.offset), self.search.queue.depth(), self.search.current_member().cloned());
        let trace = self.options.locates.then(|| Trace::Own(self.start_provenance(&mut candidate)));
        let path = (verdict != Verdict::Puzzle && self.wants_misses()).then(|| path_of(self.steps()));
        let labels = candidate.reading.as_mut().map(Draft::take_labels).unwrap_or_default().into_iter();
        let labels: Vec<_> =
            labels.filter_map(|(label, text)| Some((label, Some(label_text(label, text.trim())?)))).collect();
        let reading = candidate.reading.map_err(|flaw| self.diagnose(flaw, candidate.offset));
        let extras = (trace.is_some() || path.is_some() || member.is_some() || !labels.is_empty())
            .then(|| Box::new(Extras { trace, path, member, labels, ..Extras::default() }));
        let find = Find { extras, ..Find::new(reading, verdict, position, (kind, part), depth) };
        match verdict {
            Verdict::PassedOver(reason) => self.search.queue.pass_over(&find, reason),
            _ => self.search.queue.push(find),
        }
    }

    #[inline]
    pub(super) fn locate(&self, offset: u64) -> Position {
        self.search.sheet.as_ref().map_or_else(|| self.window.locate(offset), |sheet| sheet.locate(offset))
    }

    #[cold]
    fn diagnose(&self, Flaw { problem, message, offset, .. }: Flaw, start: u64) -> Diagnostic {
        let offset = offset.unwrap_or(start);
        match &self.search.sheet {
            Some(sheet) => Diagnostic::new(problem, message).at(Some(sheet.locate(offset))),
            None => self.window.diagnose(Fault { problem, offset, message }),
        }
        .in_member(self.search.current_member())
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Text> {
        self.search.frames[1..].iter().map(|frame| frame.step.clone())
    }

    /// Counts digits that no shape has taken, in the innermost element or at one step below it.
    pub(super) fn count_loose_digits(
        &mut self,
        count: usize,
        kind: u64,
        step: impl FnOnce() -> Option<Text>,
        offset: u64,
    ) {
        if count > 0 && self.wants_misses() && !self.ancestry().is_in_near_miss {
            let mut misses = std::mem::take(&mut self.search.queue.misses);
            misses.add(kind, Reason::LooseDigits, count as u64, || PassedOver {
                count: count as u64,
                place: Location(self.search.current_member(), self.locate(offset)).to_string(),
                path: path_of(self.steps().chain(step())),
                reason: Reason::LooseDigits.description().to_owned(),
            });
            self.search.queue.misses = misses;
        }
    }

    pub(super) fn finds_since(&self, first: u64) -> impl Iterator<Item = &Find> {
        let finds = &self.search.queue.finds;
        (first..finds.numbers().end).rev().map_while(|number| finds.get(number))
    }

    /// Whether there was a whole puzzle, even if it has since joined another.
    pub(super) fn has_puzzle_since(&self, first: u64) -> bool {
        self.finds_since(first).any(|find| find.verdict == Verdict::Puzzle && find.reading.is_ok())
    }

    /// Whether there was more than a fragment.
    pub(super) fn has_substantial_grid_since(&self, first: u64) -> bool {
        self.finds_since(first).any(|find| find.reason().is_none_or(|reason| reason >= Reason::NearMiss))
    }

    /// Drops the flawed grids that were found inside what turns out to be one.
    pub(super) fn discard_flawed_since(&mut self, first: u64) {
        let finds = &mut self.search.queue.finds;
        for number in first.max(finds.numbers().start)..finds.numbers().end {
            finds[number].is_joined |= finds[number].reading.is_err() && !finds[number].is_sure();
        }
    }
}
