//! From a draft to a puzzle, once all is known that bears on it.

use std::sync::Arc;

use super::facts::{Stated, StatedRules};
use super::rules::RuleSources;
use super::trace::{ProvenanceBuilder, Shareable, Trace};
use crate::model::{
    Diagnostic, Grid, GridRole, Hint, Located, Location, Message, Problem, Provenance, Puzzle, Rules,
};
use crate::read::constraints::{Failure, Resolver};
use crate::read::grid::{Clue, Draft, Flaw, Grouping, OpenQuestions, Subgrid};
use crate::read::infer::{PathKind, Precedents};
use crate::read::options::{CellOrder, ReadOptions};
use crate::read::vocabulary::Variants;

/// What bears on a puzzle, in order of rank: the options, the source, and the puzzles in like places.
pub struct Finisher<'a> {
    pub options: &'a ReadOptions,
    pub stated: &'a Stated,
    pub precedents: &'a Precedents,
    pub kind: PathKind,
    pub location: Location<'a>,
}

/// Whether nothing outside a 9x9 grid bears on its rules, or on how its cells are read.
#[inline(always)]
pub fn are_rules_classic(options: &ReadOptions, stated: &Stated, precedents: &Precedents) -> bool {
    let ReadOptions { layout, order, diagonals, hyper, arrangement, corners, .. } = options;
    stated.rules.is_none()
        && stated.hint.is_none()
        && stated.exact_size.is_none()
        && !precedents.has_digits_from_zero
        && layout.is_none()
        && order.is_none()
        && !diagonals
        && !hyper
        && arrangement.is_none()
        && corners.is_empty()
}

impl Finisher<'_> {
    /// Whether the draft is a classic puzzle just as it stands.
    #[inline(always)]
    pub fn changes_nothing(&self, draft: &Draft) -> bool {
        let may_be_boxes = |grouping: &Grouping| {
            [grouping.fit, self.precedents.grouping(self.kind)].contains(&Some(CellOrder::Boxes))
        };
        are_rules_classic(self.options, self.stated, self.precedents)
            && draft.is_plain()
            && !draft.grouping().is_some_and(may_be_boxes)
            && draft
                .solution()
                .is_none_or(|solution| solution.iter().fold(0, |most, &digit| digit.max(most)) <= 9)
    }

    #[inline(always)]
    pub fn finish(&self, draft: Draft, provenance: Option<Box<Provenance>>) -> Result<Puzzle, Diagnostic> {
        let mut puzzle = if provenance.is_none() && self.changes_nothing(&draft) {
            let solution = draft.solution().map(|solution| Grid::of_checked(Rules::CLASSIC, solution));
            let mut puzzle = Puzzle::new(Grid::of_values(Rules::CLASSIC, draft.values));
            if solution.is_some() {
                puzzle.extras().stored_solution = solution;
            }
            puzzle
        } else {
            self.puzzle(draft, provenance).map_err(|Failure(flaw, position)| {
                self.diagnose(flaw.problem, flaw.message).at(position.or(Some(self.location.1)))
            })?
        };
        let Location(member, position) = self.location;
        puzzle.set_position(position);
        if let Some(member) = member {
            puzzle.extras().member = Some(member.clone());
        }
        Ok(puzzle)
    }

    /// The same for a find whose provenance is wanted. It shares the `previous` puzzle's if it can, and else has its
    /// own made `complete`. Also returns what the next puzzle may share.
    #[inline(never)]
    pub fn finish_traced(
        &self,
        reading: Result<Draft, Diagnostic>,
        trace: Trace,
        previous: Option<Shareable>,
        complete: impl FnOnce(ProvenanceBuilder) -> Box<Provenance>,
    ) -> (Result<Puzzle, Diagnostic>, Option<Shareable>) {
        let like = match (&trace, &reading) {
            (Trace::Like(exemplar, anchors), Ok(draft)) if self.changes_nothing(draft) => {
                Some((exemplar, *anchors))
            }
            _ => None,
        };
        if let Some(((exemplar, anchors), previous)) = like.zip(previous)
            && Arc::ptr_eq(exemplar, &previous.exemplar)
        {
            let mut item = reading.and_then(|draft| self.finish(draft, None));
            if let Ok(puzzle) = &mut item {
                puzzle.extras().located = Some(Located { shared: Arc::clone(&previous.provenance), anchors });
            }
            return (item, Some(previous));
        }
        let exemplar = like.map(|(exemplar, _)| Arc::clone(exemplar));
        let provenance = complete(*trace.into_own(reading.as_ref().ok()));
        let item = reading.and_then(|draft| self.finish(draft, Some(provenance)));
        let located = item.as_ref().ok().and_then(Puzzle::located);
        let shareable = exemplar
            .zip(located)
            .map(|(exemplar, own)| Shareable { exemplar, provenance: Arc::clone(&own.shared) });
        (item, shareable)
    }

    fn diagnose(&self, problem: Problem, message: Message) -> Diagnostic {
        Diagnostic::new(problem, message).at(Some(self.location.1)).in_member(self.location.0)
    }

    #[inline(never)]
    fn puzzle(&self, mut draft: Draft, mut provenance: Option<Box<Provenance>>) -> Result<Puzzle, Failure> {
        let no_rules = StatedRules::default();
        let stated = self.stated.rules.as_deref().unwrap_or(&no_rules);
        let questions = draft.take_questions();
        // The cells' sources move with their digits.
        if let Some(provenance) = &mut provenance {
            draft.details_mut().written = std::mem::take(&mut provenance.grids);
        }
        self.settle_places(&mut draft, &questions, stated);
        if provenance.is_some() {
            draft.details_mut().ranks = (0..draft.values.len()).collect();
        }
        if !questions.are_digits_from_zero
            && stated.clues.is_empty()
            && draft
                .rules()
                .is_none_or(|rules| rules.cages().next().is_none() && !rules.board().is_overlapping())
            && self.precedents.counts_digits_from_zero(self.kind)
            && draft.highest() < draft.size()
        {
            draft.raise_digits();
        }
        let (no_variants, is_arrangement_guessed) = (Variants::default(), questions.arrangement);
        let variants = if self.options.classic { &no_variants } else { &stated.variants };
        let sources = RuleSources { options: self.options, stated: self.stated, rules: stated, variants };
        let rules = sources.without_lists(&draft)?;
        self.settle_order(&mut draft, questions, stated, &rules);
        let rules = self.with_clues(&mut draft, stated, rules)?;
        sources.check(&mut draft, &rules, is_arrangement_guessed)?;
        if rules.cages().any(|cage| cage.sum.is_some()) && draft.solution().is_none() {
            take_full_grid_as_solution(&mut draft, &rules);
        }
        let details = draft.take_details();
        let mut puzzle = Puzzle::new(Grid::of_values(rules.clone(), draft.values));
        if let Some(entries) = details.entries {
            puzzle.extras().entries = Grid::new(rules.clone(), &entries).ok();
        }
        if let Some(solution) = details.solution {
            puzzle.extras().stored_solution = Some(Grid::of_values(rules, solution));
        }
        if let Some(mut provenance) = provenance {
            (provenance.grids, provenance.cell_order) = (details.written, (0..details.ranks.len()).collect());
            provenance.cell_order.sort_by_key(|&cell| details.ranks[cell]);
            puzzle.extras().located =
                Some(Located { anchors: provenance.anchors, shared: provenance.into() });
        }
        for (problem, message) in details.notes {
            puzzle.extras().notes.push(self.diagnose(problem, message));
        }
        Ok(puzzle)
    }

    /// Answers the open questions about coordinates, and says what still has to be assumed.
    fn settle_places(&self, draft: &mut Draft, questions: &OpenQuestions, stated: &StatedRules) {
        match (questions.base_shift, stated.base.or_else(|| self.precedents.base(self.kind))) {
            (Some(shift), Some(0)) => draft.shift(shift),
            (Some(_), None) => {
                let cause = "no coordinate shows whether they count from 0 or 1; 1 was taken";
                draft.assume(Hint::CountFromZero.after(cause));
            }
            _ => {}
        }
        if questions.size && self.stated.size.and_then(|size| draft.resize(size.into())).is_none() {
            let cause = format!("the size is not stated; {0}x{0} was taken", draft.size());
            draft.assume(Hint::StateSize.after(cause));
        }
    }

    /// The same for the order of the cells.
    fn settle_order(&self, draft: &mut Draft, questions: OpenQuestions, stated: &StatedRules, rules: &Rules) {
        let mut order = self.options.order.or(stated.order);
        if let (None, Some(cause)) = (order, questions.axes) {
            draft.assume(Hint::ConfirmAxes.after(cause));
        }
        if let (None, Some(grouping)) = (order, questions.grouping) {
            // The clashes were counted in the usual boxes, so they say nothing of a grid with others.
            let has_usual_boxes =
                Rules::for_size(rules.size()).is_ok_and(|usual| usual.box_shape() == rules.box_shape());
            let fit = self.precedents.grouping(self.kind).or(grouping.fit);
            order = fit.filter(|_| has_usual_boxes).or(Some(CellOrder::Rows));
            if order == Some(CellOrder::Boxes) {
                let cause = format!("each <{}> was taken as a box, since as rows they clash", grouping.name);
                draft.assume(Hint::StateGroups.after(cause));
            }
        }
        if let Some(order) = order.or(draft.order) {
            draft.relist(order, Some(rules));
        }
    }

    /// Adds the constraints that are listed cell by cell.
    fn with_clues(
        &self,
        draft: &mut Draft,
        stated: &StatedRules,
        mut rules: Rules,
    ) -> Result<Rules, Failure> {
        if self.options.classic || (stated.clues.is_empty() && draft.details().is_none()) {
            return Ok(rules);
        }
        let mut clues = stated.clues.clone();
        for subgrid in std::mem::take(&mut draft.details_mut().subgrids) {
            // What is stated beside a grid is stated of the whole puzzle too. Its place in the source tells it apart.
            let own = subgrid.draft.details().map_or(&[][..], |details| &details.clues);
            clues.retain(|clue| own.iter().all(|own| own.offset != clue.offset));
            rules = self.with_subgrid(draft, subgrid, stated, rules)?;
        }
        self.resolved(draft, stated, rules, clues)
    }

    /// Resolves the clues of one grid on their own, and moves them to its place on the board.
    fn with_subgrid(
        &self,
        whole: &mut Draft,
        subgrid: Subgrid,
        stated: &StatedRules,
        rules: Rules,
    ) -> Result<Rules, Failure> {
        let Subgrid { corner, base, mut draft } = subgrid;
        let (width, height) = rules.box_shape().unwrap_or((rules.size().isqrt(), rules.size().isqrt()));
        let alone = draft
            .rules()
            .cloned()
            .map_or_else(|| Rules::with_boxes(width, height), Ok)
            .map_err(Flaw::damaged)?;
        let stated =
            StatedRules { base: base.or(stated.base), order: stated.order, ..StatedRules::default() };
        let alone = self.resolved(&mut draft, &stated, alone, Vec::new())?;
        whole.add_notes(&draft);
        let listed = alone.constraints().iter().filter(|constraint| constraint.lists_cells());
        Ok(rules.and(listed.map(|constraint| constraint.clone().moved_to(corner))).map_err(Flaw::damaged)?)
    }

    /// The rules with some clues, and with those that the cells of the draft state.
    fn resolved(
        &self,
        draft: &mut Draft,
        stated: &StatedRules,
        rules: Rules,
        mut clues: Vec<Clue>,
    ) -> Result<Rules, Failure> {
        clues.append(&mut draft.details_mut().clues);
        if clues.is_empty() {
            return Ok(rules);
        }
        let resolver = Resolver {
            rules: &rules,
            draft,
            base: self.options.base.or(stated.base),
            axes: self.options.axes,
            order: self.options.order.or(stated.order),
            base_of_givens: draft
                .details()
                .and_then(|details| details.base)
                .or(self.precedents.base(self.kind)),
        };
        let (rules, notes) = resolver.resolve(&clues)?;
        notes.into_iter().for_each(|note| draft.assume(note));
        Ok(rules)
    }
}

/// A killer needs no givens, so a full grid beside its cages is its answer. As givens, it would be printed.
fn take_full_grid_as_solution(draft: &mut Draft, rules: &Rules) {
    if rules.board().cells().all(|cell| draft.values[cell] != 0) {
        let blanks = vec![0; draft.values.len()][..].into();
        draft.details_mut().solution = Some(std::mem::replace(&mut draft.values, blanks));
        draft.details_mut().written.iter_mut().for_each(|grid| grid.role = GridRole::Solution);
        draft.assume("the full grid beside the cages was taken as the solution, and not as givens");
    }
}
