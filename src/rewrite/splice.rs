//! Carries plans out in order: copies the source, with each patch in its place.

use std::collections::HashSet;
use std::io::{self, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::arrange::{self, Piece};
use super::edit::{self, Patch};
use super::plan::{BYTES_AHEAD, Plan, Planner, too_far_apart};
use super::verify::Expectations;
use crate::error::Error;
use crate::model::{Diagnostic, Position, Problem, Severity, Span};
use crate::read::{ReadOptions, Transcript};

/// So much of the source before the latest puzzle is held back, for the answers that may stand there.
const LAG: u64 = 128 << 10;
/// So much of what is written stays at hand, to see what a puzzle's line starts with.
const LOOK_BACK: u64 = 4 << 10;
/// The bytes of embedded tables that may wait to be written.
const MOST_WAITING: usize = 1 << 20;
/// A longer result waits for its check in a temporary file.
const HELD_IN_MEMORY: usize = 1 << 20;

pub struct Splicer<'p, 'a> {
    planner: &'p Planner<'a>,
    /// Whether nothing is written until all puzzles are known.
    holds_all: bool,
    /// What is not yet written.
    patches: Vec<Patch>,
    pieces: Vec<Piece>,
    shared_patches: HashSet<Patch>,
    /// How far the source has been written. `None` before its byte-order mark.
    written: Option<u64>,
    result: BufWriter<SpooledTempFile>,
    /// If tables are embedded, the result without their markup, which is hundreds of times as quick to search.
    abridged: Option<BufWriter<SpooledTempFile>>,
    /// The parts of the source that were replaced, if something is withheld.
    replaced: Vec<Span>,
    is_changed: bool,
    expectations: Expectations,
    has_solution_apart: bool,
    first_filled: Option<Position>,
    /// The warning of what stays between the puzzles.
    stray: Option<Diagnostic>,
    refusals: Vec<Diagnostic>,
}

fn spool() -> BufWriter<SpooledTempFile> {
    BufWriter::with_capacity(LAG as usize, SpooledTempFile::new(HELD_IN_MEMORY))
}

fn flushed(spool: BufWriter<SpooledTempFile>) -> Result<SpooledTempFile, Error> {
    spool.into_inner().map_err(|error| Error::writing(error.into_error()))
}

impl<'p, 'a> Splicer<'p, 'a> {
    pub fn new(planner: &'p Planner<'a>, holds_all: bool) -> Self {
        Self {
            planner,
            holds_all: holds_all || planner.sorts,
            patches: Vec::new(),
            pieces: Vec::new(),
            shared_patches: HashSet::new(),
            written: None,
            result: spool(),
            abridged: planner.embeds().then(spool),
            replaced: Vec::new(),
            is_changed: false,
            expectations: Expectations::default(),
            has_solution_apart: false,
            first_filled: None,
            stray: None,
            refusals: Vec::new(),
        }
    }

    /// Takes the next plan, and writes as far as no later one can change anything.
    pub fn add(&mut self, mut plan: Plan) -> Result<(), Error> {
        plan.patches.extend(
            plan.shared_patches.into_iter().filter(|patch| self.shared_patches.insert(patch.clone())),
        );
        let moved =
            plan.pieces.iter().filter(|piece| piece.fate != arrange::Fate::Stays).map(|piece| &piece.span);
        if plan
            .patches
            .iter()
            .map(|patch| &patch.span)
            .chain(moved)
            .any(|span| Some(span.start) < self.written)
        {
            return Err(too_far_apart().into());
        }
        let latest = plan.pieces.iter().filter(|piece| !piece.is_distant).map(|piece| piece.span.start).max();
        self.patches.append(&mut plan.patches);
        self.pieces.append(&mut plan.pieces);
        self.expectations.append(plan.expectations);
        self.has_solution_apart |= plan.has_solution_apart;
        self.first_filled = self.first_filled.or(plan.first_filled);

        if self.holds_all {
            return Ok(());
        }
        if !self.planner.chooses {
            self.expectations.put_aside().map_err(Error::writing)?;
        }
        // A table is hundreds of times as long as its puzzle, so where many wait, less is held back.
        let waiting: usize = self.patches.iter().map(|patch| patch.bytes.len()).sum();
        let lag = if self.planner.embeds() && waiting > MOST_WAITING { LOOK_BACK } else { LAG };
        let frontier = latest.unwrap_or(0).saturating_sub(lag);
        if frontier > self.written.unwrap_or(0) + lag / 2 {
            self.write_before(frontier)?;
            let needed =
                if self.planner.embeds() { 0 } else { self.written.unwrap_or(0).min(plan.extent.start) };
            self.planner.original.release_before(needed.saturating_sub(LOOK_BACK));
        }
        Ok(())
    }

    /// Checks the result, and copies it out unless one of the messages is an error. `source` opens the source anew.
    pub fn finish<R: Read + Send>(
        mut self,
        options: &ReadOptions,
        source: impl FnOnce() -> Result<R, Diagnostic>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, Error> {
        self.pieces.sort_by_key(|piece| piece.span.start);
        if self.planner.sorts {
            arrange::split_sections(&*self.planner.original.through(u64::MAX)?, &mut self.pieces);
        }
        let unsorted = arrange::sections_in_the_way(&self.pieces);
        self.write_before(u64::MAX)?;
        let (mut result, mut abridged) = (flushed(self.result)?, self.abridged.map(flushed).transpose()?);
        self.refusals.extend(unsorted.clone().filter(|message| message.severity() == Severity::Error));
        if self.refusals.is_empty() && self.is_changed && !self.planner.embeds() {
            self.refusals.extend(
                self.expectations.check_puzzles(&mut result, options, self.first_filled.is_some()).err(),
            );
        }
        if self.refusals.is_empty() {
            let searched = abridged.as_mut().unwrap_or(&mut result);
            self.refusals
                .extend(self.expectations.check_secrets(searched, options, source, &self.replaced).err());
        }
        if !self.refusals.is_empty() {
            return Ok(self.refusals);
        }
        result
            .rewind()
            .and_then(|()| io::copy(&mut io::BufReader::with_capacity(LAG as usize, result), out))
            .and_then(|_| out.flush())
            .map_err(Error::writing)?;

        let uneven = self.first_filled.filter(|_| self.has_solution_apart).map(|position| {
            let message = "other puzzles keep their solutions apart, but this one has no place for one, so its blanks were filled";
            Diagnostic::new(Problem::Query, message).with_severity(Severity::Warning).at(Some(position))
        });
        Ok([unsorted, uneven, self.stray].into_iter().flatten().collect())
    }

    fn write_before(&mut self, frontier: u64) -> Result<(), Error> {
        let transcript = self.planner.original.through(frontier.saturating_add(BYTES_AHEAD))?;
        self.pieces.sort_by_key(|piece| piece.span.start);
        self.patches.sort_by_key(|patch| (patch.span.start, patch.span.end));
        let count = self.pieces.iter().take_while(|piece| piece.span.end <= frontier).count();
        self.refusals.extend(arrange::entanglements(&self.pieces, count));
        let pieces: Vec<Piece> = self.pieces.drain(..count).collect();
        match arrange::strays(&transcript, &pieces) {
            Some(refusal) if refusal.severity() == Severity::Error => self.refusals.push(refusal),
            warning => self.stray = self.stray.take().or(warning),
        }
        // The comma and the space before the next piece go with it, if it is dropped.
        let end = if frontier == u64::MAX {
            frontier
        } else {
            pieces.iter().map(|piece| piece.span.end).max().unwrap_or(0)
        };
        let end = self.pieces.first().map_or(end, |next| end.min(next.span.start));
        let patches =
            self.patches.drain(..self.patches.iter().take_while(|patch| patch.span.end <= end).count());

        let start = self.written.unwrap_or(0);
        match arrange::rearranged(&transcript, &pieces, patches.collect(), start) {
            Err(refusal) => self.refusals.push(refusal.into_diagnostic()),
            Ok(patches) => {
                let span = start..patches.last().map_or(end, |last| last.span.end.max(end)).max(start);
                self.write(&transcript, span, &patches).map_err(Error::writing)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, transcript: &Transcript, span: Span, patches: &[Patch]) -> io::Result<()> {
        let preamble = self.written.replace(span.end).is_none().then(|| transcript.preamble());
        self.is_changed |= !patches.is_empty();
        let recorded = if self.planner.may_have_secrets() { patches } else { &[] };
        for Patch { span, .. } in recorded {
            match self.replaced.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => self.replaced.push(span.clone()),
            }
        }
        let copy = |out: &mut BufWriter<SpooledTempFile>, content| {
            let text = edit::patched(transcript, span.clone(), patches, content);
            preamble.into_iter().chain(text).try_for_each(|bytes| out.write_all(bytes))
        };
        copy(&mut self.result, Patch::written)?;
        self.abridged.as_mut().map_or(Ok(()), |abridged| copy(abridged, Patch::searched))
    }
}
