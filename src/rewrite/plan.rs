//! Works out what is to change for some puzzles. Any number of threads may do so at once.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::add;
use super::arrange::{self, Fate, Piece};
use super::edit::{Edit, Patch, Refusal};
use super::embed::{Embedding, Host, no_table};
use super::fill::{self, Filling};
use super::original::Original;
use super::outline::{Elements, Outline};
use super::routine::Routine;
use super::source::{Cache, Source};
use super::verify::Expectations;
use crate::model::{
    Addition, Changes, Diagnostic, Entry, Finding, Hint, Outcome, Position, Problem, Provenance, Puzzle,
    Span, Syntax,
};
use crate::read::Transcript;
use crate::render::Show;
use crate::render::embed::Embed;

/// So much text after a puzzle is at hand, for the rest of its line.
pub const BYTES_AHEAD: u64 = 64 << 10;

/// Why a puzzle has no provenance.
const PACKED: &str = "it is in a container; unpack that first";

/// What happens to each puzzle that is kept.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    InPlace(&'a Changes),
    Embed(&'a Embed),
}

impl Change<'_> {
    pub fn hides_answers(self) -> bool {
        matches!(self, Self::Embed(embed) if embed.show == Show::Puzzle)
    }
}

pub struct Planner<'a> {
    change: Change<'a>,
    /// Whether the puzzles get a new order, and whether some may be dropped.
    pub(super) sorts: bool,
    pub(super) chooses: bool,
    pub(super) original: Original<'a>,
    cache: Cache,
    /// For embedding: the whole document.
    host: OnceLock<Option<(Elements, Host)>>,
}

#[derive(Default)]
pub struct Plan {
    pub(super) patches: Vec<Patch>,
    pub(super) shared_patches: Vec<Patch>,
    pub(super) pieces: Vec<Piece>,
    /// The text that its puzzles needed.
    pub(super) extent: Span,
    pub(super) expectations: Expectations,
    /// Whether some solution went beside its givens, and the first puzzle whose blanks were filled.
    pub(super) has_solution_apart: bool,
    pub(super) first_filled: Option<Position>,
    /// The puzzles that got their table, or were changed in place.
    pub done: u64,
    /// About the puzzles that stay as they are written.
    pub left: Vec<Diagnostic>,
    /// Each of these keeps the whole result from being written.
    pub refusals: Vec<Diagnostic>,
}

pub fn too_far_apart() -> Diagnostic {
    Diagnostic::new(
        Problem::TooFarApart,
        Hint::ReadWhole.after("part of a puzzle stands far before the rest"),
    )
}

/// The edits of a filling, and then those for what is added.
fn with_additions(
    Filling { mut edits, lacks_field, .. }: Filling,
    source: Source<'_>,
    provenance: &Provenance,
    entry: &Entry<'_>,
    changes: &Changes,
) -> Result<Vec<Edit>, Refusal> {
    let mut additions = Cow::Borrowed(&changes.add[..]);
    if lacks_field && !changes.adds(Finding::Solution) {
        additions.to_mut().push(Addition { finding: Finding::Solution, name: "solution".to_owned() });
    }
    edits.extend(add::edits(source, provenance, entry, &additions, &edits)?);
    Ok(edits)
}

impl<'a> Planner<'a> {
    pub fn new(change: Change<'a>, sorts: bool, chooses: bool, original: Original<'a>) -> Self {
        Self { change, sorts, chooses, original, cache: Cache::default(), host: OnceLock::new() }
    }

    /// Whether the result may have to be searched for what it must not hold.
    pub(super) const fn may_have_secrets(&self) -> bool {
        self.chooses || self.embeds()
    }

    pub const fn embeds(&self) -> bool {
        matches!(self.change, Change::Embed(_))
    }

    /// The `kept` puzzles come in the order that they are to have.
    pub fn plan(&self, kept: &[Entry<'_>], dropped: &[(&Puzzle, Outcome)]) -> Result<Plan, Diagnostic> {
        let puzzles = kept.iter().map(|entry| entry.puzzle).chain(dropped.iter().map(|&(puzzle, _)| puzzle));
        let extents = puzzles
            .filter_map(Puzzle::located)
            .map(|located| located.own_span(&located.shared.extent()))
            .filter(|extent| !extent.is_empty());
        let extent =
            extents.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end)).unwrap_or_default();
        let transcript =
            self.original.through(if self.embeds() { u64::MAX } else { extent.end + BYTES_AHEAD })?;
        if !extent.is_empty() && extent.start < transcript.span().start {
            return Err(too_far_apart());
        }
        let mut plan = Plan { extent, ..Plan::default() };
        for (puzzle, outcome) in dropped {
            plan.expectations.withhold(puzzle, outcome, true);
            self.add(&mut plan, &transcript, puzzle, Fate::Dropped, |_, _| Ok(Vec::new()));
        }
        let mut routine = None;
        for entry in kept {
            let fate = if self.sorts { Fate::Ranked(entry.ordinal) } else { Fate::Stays };
            self.add(&mut plan, &transcript, entry.puzzle, fate, |plan, source| match self.change {
                Change::InPlace(changes) => self.change_in_place(plan, source, entry, changes, &mut routine),
                Change::Embed(embed) => {
                    Ok(self.embed(plan, source, &*entry.puzzle.provenance().ok_or(PACKED)?, entry, embed))
                }
            });
        }
        Ok(plan)
    }

    fn add(
        &self,
        plan: &mut Plan,
        transcript: &Transcript,
        puzzle: &Puzzle,
        fate: Fate,
        edits: impl FnOnce(&mut Plan, Source<'_>) -> Result<Vec<Edit>, Refusal>,
    ) {
        let work = || -> Result<(), Refusal> {
            let located = puzzle.located().ok_or(PACKED)?;
            let source = Source::new(transcript, located.shared.syntax, &self.cache);
            arrange::add_pieces(&mut plan.pieces, source, puzzle, located, fate)?;
            for Edit { span, text, is_shared, quoted } in edits(plan, source)? {
                let patches = if is_shared { &mut plan.shared_patches } else { &mut plan.patches };
                // Words that the encoding lacks are written as references, so then the whole table is searched.
                let quoted = quoted.and_then(|words| transcript.encode(words).ok());
                patches.push(Patch { span, bytes: transcript.encode(text)?, quoted });
            }
            Ok(())
        };
        if let Err(refusal) = work() {
            plan.refusals.push(refusal.into_diagnostic().or_at(puzzle));
        }
    }

    fn change_in_place(
        &self,
        plan: &mut Plan,
        source: Source<'_>,
        entry: &Entry<'_>,
        changes: &Changes,
        routine: &mut Option<Routine>,
    ) -> Result<Vec<Edit>, Refusal> {
        routine.take_if(|routine| !routine.is_for(entry));
        let (edits, fills_blanks) = match routine.as_ref().and_then(|routine| routine.edits(source, entry)) {
            Some(edits) => (edits, changes.fill),
            None => {
                let provenance = &*entry.puzzle.provenance().ok_or(PACKED)?;
                let filling =
                    if changes.fill { fill::filling(source, provenance, entry)? } else { Filling::default() };
                if routine.is_none() {
                    *routine = Routine::of(source, provenance, entry, changes, &filling);
                }
                plan.has_solution_apart |= filling.is_apart;
                let fills_blanks = filling.fills_blanks();
                (with_additions(filling, source, provenance, entry, changes)?, fills_blanks)
            }
        };
        if fills_blanks {
            plan.expectations.keep_rules(entry.puzzle);
            plan.first_filled = plan.first_filled.or(entry.puzzle.position());
        } else {
            plan.expectations.keep(entry.puzzle, fill::solution_of(entry), changes, self.chooses);
        }
        if self.chooses {
            plan.expectations.show([
                Some(entry.givens()),
                entry.outcome.solution(),
                entry.puzzle.stored_solution(),
            ]);
        }
        plan.done += 1;
        Ok(edits)
    }

    fn embed(
        &self,
        plan: &mut Plan,
        source: Source<'_>,
        provenance: &Provenance,
        entry: &Entry<'_>,
        embed: &Embed,
    ) -> Vec<Edit> {
        let hides_solution = self.change.hides_answers();
        if hides_solution {
            plan.expectations.withhold(entry.puzzle, entry.outcome, false);
        }
        let answers = [entry.outcome.solution(), entry.puzzle.stored_solution()];
        let [solution, stored] = answers.map(|answer| answer.filter(|_| !hides_solution));
        plan.expectations.show([Some(entry.givens()), solution, stored]);

        let host = self.host.get_or_init(|| {
            let elements = matches!(source.syntax, Syntax::Xml | Syntax::Html)
                .then(|| Outline::parse_document(source))??;
            let host = Host::new(&Outline::new(source, elements.clone()));
            Some((elements, host))
        });
        let (edits, refusal) = match host {
            Some((elements, host)) => {
                Embedding { embed, outline: &Outline::new(source, elements.clone()), host, entry, provenance }
                    .edits()
            }
            None => (Vec::new(), Some(no_table("the input is no XML or HTML document"))),
        };
        plan.done += u64::from(refusal.is_none());
        plan.left.extend(refusal.map(|refusal| refusal.or_at(entry.puzzle)));
        edits
    }
}
