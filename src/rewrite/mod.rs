//! Writes a source again with its puzzles changed, dropped or moved, and every other byte kept.
//!
//! The reader gives each puzzle a [`Footprint`]. That part of the source is looked at again, this
//! time for its exact bytes, and each change becomes an [`Edit`] of them. Before a grid is touched,
//! what stands there is compared with what was read.

mod add;
mod arrange;
mod edit;
mod fields;
mod fill;
mod flat;
mod margins;
mod outline;
mod row;
mod slot;
mod source;

use std::io::{BufWriter, Write};

use crate::error::Error;
use crate::model::{Changes, Diagnostic, Entry, Footprint, Position, Problem, Puzzle, Severity, Span};
use crate::read::Transcript;
use arrange::{Fate, Piece};
use edit::{Patch, Refusal};
use fill::Filling;
use source::{Cache, Source};

/// So much of the source before the latest puzzle is held back, for the answers that may stand there.
const LAG: u64 = 1 << 20;
/// So much of what is written stays at hand, to see what a puzzle's line starts with.
const LOOK_BACK: u64 = 4 << 10;

pub struct Rewriter<'a> {
    changes: &'a Changes,
    /// Then nothing is written until all puzzles are known.
    sorts: bool,
    transcript: Transcript,
    cache: Cache,
    /// What is not yet written.
    patches: Vec<Patch>,
    pieces: Vec<Piece>,
    /// How far the source has been written. `None` before its byte-order mark.
    written: Option<u64>,
    /// Whether some solution went beside its givens, and the first puzzle whose blanks were filled.
    has_solution_apart: bool,
    first_filled: Option<Position>,
    /// The warning of what stays between the puzzles.
    stray: Option<Diagnostic>,
}

impl<'a> Rewriter<'a> {
    pub fn new(changes: &'a Changes, sorts: bool, encoding: Option<crate::read::Encoding>) -> Self {
        Self {
            changes,
            sorts,
            transcript: Transcript::new(encoding),
            cache: Cache::default(),
            patches: Vec::new(),
            pieces: Vec::new(),
            written: None,
            has_solution_apart: false,
            first_filled: None,
            stray: None,
        }
    }

    /// A puzzle's bytes must be given before the puzzle is.
    pub fn take_input(&mut self, bytes: &[u8], is_end: bool) {
        self.transcript.push(bytes, is_end);
    }

    /// Puzzles come in the order that they are to have.
    pub fn keep(&mut self, entry: &Entry<'_>) -> Result<(), Diagnostic> {
        let fate = if self.sorts { Fate::Ranked(entry.ordinal) } else { Fate::Stays };
        let (changes, mut is_apart, mut fills_blanks) = (self.changes, false, false);
        self.add(entry.puzzle, fate, |source, footprint| {
            let Filling { mut edits, is_apart: has_own_place } =
                if changes.fill { fill::filling(source, footprint, entry)? } else { Filling::default() };
            (is_apart, fills_blanks) = (has_own_place, !has_own_place && !edits.is_empty());
            edits.extend(add::edits(source, footprint, entry, &changes.add, &edits)?);
            Ok(edits)
        })?;
        self.has_solution_apart |= is_apart;
        self.first_filled = self.first_filled.or(entry.puzzle.position().filter(|_| fills_blanks));
        Ok(())
    }

    pub fn drop(&mut self, puzzle: &Puzzle) -> Result<(), Diagnostic> {
        self.add(puzzle, Fate::Dropped, |_, _| Ok(Vec::new()))
    }

    fn add(
        &mut self,
        puzzle: &Puzzle,
        fate: Fate,
        edits: impl FnOnce(Source<'_>, &Footprint) -> Result<Vec<edit::Edit>, Refusal>,
    ) -> Result<(), Diagnostic> {
        let work = || -> Result<(), Refusal> {
            let footprint = puzzle.footprint().ok_or("it is in a container; unpack that first")?;
            let source = Source::new(&self.transcript, footprint.syntax, &self.cache);
            let (edits, pieces) =
                (edits(source, footprint)?, arrange::pieces_of(source, puzzle, footprint, fate)?);
            let moved = pieces.iter().filter(|piece| piece.fate != Fate::Stays).map(|piece| &piece.span);
            if edits.iter().map(|edit| &edit.span).chain(moved).any(|span| Some(span.start) < self.written) {
                return Err(format!("part of it stands more than {} MiB before the rest", LAG >> 20).into());
            }
            for edit in edits {
                self.patches.push(Patch { bytes: self.transcript.encode(&edit.text)?, span: edit.span });
            }
            self.pieces.extend(pieces);
            Ok(())
        };
        work().map_err(|refusal| refusal.into_diagnostic().or_at(puzzle))
    }

    /// Writes as far as no later puzzle can change anything. Returns the refusals, after which it writes nothing.
    pub fn write_settled(&mut self, out: &mut dyn Write) -> Result<Vec<Diagnostic>, Error> {
        let latest = self.pieces.iter().filter(|piece| !piece.is_distant).map(|piece| piece.span.start).max();
        match latest.unwrap_or(0).checked_sub(LAG) {
            // Larger steps move less memory about.
            Some(frontier) if !self.sorts && frontier > self.written.unwrap_or(0) + LAG => {
                self.write_before(frontier, out)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Writes the rest, unless it returns an error.
    pub fn finish(mut self, out: &mut dyn Write) -> Result<Vec<Diagnostic>, Error> {
        self.transcript.push(&[], true);
        let warning =
            |message: String| Diagnostic::new(Problem::Query, message).with_severity(Severity::Warning);
        let unsorted = arrange::sections_in_the_way(&mut self.pieces).map(|count| {
            warning(format!("the puzzles stand in {count} groups or sections that say things of them, so they were sorted only within each"))
        });
        let uneven = self.first_filled.filter(|_| self.has_solution_apart).map(|position| {
            warning("other puzzles keep their solutions apart, but this one has no place for one, so its blanks were filled".into()).at(Some(position))
        });
        let refusals = self.write_before(u64::MAX, out)?;
        Ok(if refusals.is_empty() {
            [unsorted, uneven, self.stray].into_iter().flatten().collect()
        } else {
            refusals
        })
    }

    fn write_before(&mut self, frontier: u64, out: &mut dyn Write) -> Result<Vec<Diagnostic>, Error> {
        self.pieces.sort_by_key(|piece| piece.span.start);
        self.patches.sort_by_key(|patch| (patch.span.start, patch.span.end));
        let count = self.pieces.iter().take_while(|piece| piece.span.end <= frontier).count();
        let mut refusals = arrange::entanglements(&self.pieces, count);
        let pieces: Vec<Piece> = self.pieces.drain(..count).collect();
        match arrange::strays(&self.transcript, &pieces) {
            Some(refusal) if refusal.severity() == Severity::Error => refusals.push(refusal),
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
        let patches = arrange::rearranged(&self.transcript, &pieces, patches.collect(), start)
            .map_err(|own| refusals.push(own.into_diagnostic()));
        let (Ok(patches), true) = (patches, refusals.is_empty()) else { return Ok(refusals) };
        let span = start..patches.last().map_or(end, |last| last.span.end.max(end)).max(start);
        self.write(span, &patches, out).map_err(Error::writing)?;
        Ok(refusals)
    }

    fn write(&mut self, span: Span, patches: &[Patch], out: &mut dyn Write) -> std::io::Result<()> {
        let mut out = BufWriter::with_capacity(LAG as usize / 16, out);
        if self.written.replace(span.end).is_none() {
            out.write_all(self.transcript.preamble())?;
        }
        edit::patched(&self.transcript, span.clone(), patches).try_for_each(|bytes| out.write_all(bytes))?;
        self.transcript.release_before(span.end.saturating_sub(LOOK_BACK));
        out.flush()
    }
}
