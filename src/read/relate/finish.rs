//! From a draft to a puzzle, once all is known that bears on it.

use super::facts::{Stated, StatedRules};
use crate::model::{Diagnostic, Grid, Hint, Location, Message, Problem, Provenance, Puzzle, Rules};
use crate::read::grid::{Draft, Flaw, OpenQuestions};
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

impl Finisher<'_> {
    #[inline(always)]
    pub fn finish(&self, draft: Draft, provenance: Option<Box<Provenance>>) -> Result<Puzzle, Diagnostic> {
        let ReadOptions { layout, order, diagonals, hyper, .. } = self.options;
        let is_plain = self.stated.rules.is_none()
            && self.stated.hint.is_none()
            && self.stated.exact_size.is_none()
            && provenance.is_none()
            && !self.precedents.has_digits_from_zero
            && layout.is_none()
            && order.is_none()
            && !diagonals
            && !hyper;
        let mut puzzle = if is_plain && draft.details().is_none() && draft.size() == 9 {
            Puzzle::new(Grid::of_values(Rules::CLASSIC, draft.values))
        } else {
            self.puzzle(draft, provenance).map_err(|flaw| self.diagnose(flaw.problem, flaw.message))?
        };
        let Location(member, position) = self.location;
        puzzle.set_position(position);
        if let Some(member) = member {
            puzzle.extras().member = Some(member.clone());
        }
        Ok(puzzle)
    }

    fn diagnose(&self, problem: Problem, message: Message) -> Diagnostic {
        Diagnostic::new(problem, message).at(Some(self.location.1)).in_member(self.location.0)
    }

    #[inline(never)]
    fn puzzle(&self, mut draft: Draft, mut provenance: Option<Box<Provenance>>) -> Result<Puzzle, Flaw> {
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
            && draft.rules().is_none_or(|rules| rules.cages().next().is_none())
            && self.precedents.counts_digits_from_zero(self.kind)
            && draft.highest() < draft.size()
        {
            draft.raise_digits();
        }
        let rules = self.rules(&mut draft, stated)?;
        self.settle_order(&mut draft, questions, stated, &rules);
        let details = draft.take_details();
        let mut puzzle = Puzzle::new(Grid::of_values(rules.clone(), draft.values));
        if let Some(solution) = details.solution {
            puzzle.extras().stored_solution = Some(Grid::of_values(rules, solution));
        }
        if let Some(mut provenance) = provenance {
            (provenance.grids, provenance.cell_order) = (details.written, (0..details.ranks.len()).collect());
            provenance.cell_order.sort_by_key(|&cell| details.ranks[cell]);
            puzzle.extras().provenance = Some(provenance);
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

    fn rules(&self, draft: &mut Draft, stated: &StatedRules) -> Result<Rules, Flaw> {
        let (options, size, no_variants) = (self.options, draft.size(), Variants::default());
        let variants = if options.classic { &no_variants } else { &stated.variants };
        let is_given =
            |variant: &str| draft.rules().is_some_and(|rules| rules.variants().any(|given| given == variant));
        if let Some(variant) = variants.unsupported.as_ref().filter(|variant| !is_given(variant)) {
            return Err(Flaw::unsupported(variant).with_hint(Hint::IgnoreRules));
        }
        // The size of a 16x16 may be stated as that of its boxes, and that of a 4x4 as its number of cells.
        let fits = |stated: usize| [stated, stated * stated].contains(&size) || stated == size * size;
        let is_overruled = options.classic || options.layout.is_some();
        if let Some(stated) = self.stated.exact_size.filter(|&stated| !fits(stated.into()) && !is_overruled) {
            let cause = format!("it is {size}x{size}, but its stated size is {stated}");
            return Err(Flaw::damaged(cause).with_hint(Hint::StateSize));
        }
        let is_kept = |of_grid: &&Rules| {
            !options.classic || of_grid.variants().next().is_none() || of_grid.board().is_overlapping()
        };
        let of_grid = draft.rules().filter(is_kept);
        let regions = stated.regions.as_ref().filter(|_| !options.classic);
        let mut rules = match (draft.overlapping_rules().or(options.layout.as_ref()).or(of_grid), regions) {
            (Some(rules), _) => rules.clone(),
            (None, Some(regions)) => regions.clone()?,
            (None, None) if variants.jigsaw => {
                let cause = "this jigsaw puzzle does not give its regions";
                return Err(Flaw::refused(Hint::StateRegions.after(cause)));
            }
            (None, None) => stated.boxes(size)?,
        };
        if rules.size() != size {
            let cause = format!("it is {size}x{size}, but the stated boxes or regions are for {rules}");
            return Err(Flaw::damaged(cause));
        }
        if let Some(of_grid) = of_grid {
            rules = rules.and(of_grid.constraints().to_vec()).map_err(Flaw::damaged)?;
        }
        if variants.diagonals == Some(true) || options.diagonals {
            rules = rules.and_diagonals();
        }
        if variants.hyper == Some(true) || options.hyper {
            rules = rules.and_hyper().map_err(Flaw::damaged)?;
        }
        // Whoever states a rule has settled what the words around the puzzle meant.
        let is_settled = options.classic
            || rules.variants().next().is_some()
            || variants.diagonals.or(variants.hyper).is_some();
        if let Some(variant) = variants.mentioned.or(self.stated.hint.filter(|_| !is_settled)) {
            let cause = format!(
                "words near the puzzle mention {variant}, but state no such rule, so it was not applied"
            );
            draft.assume(Hint::StateRules.after(cause));
        }
        Ok(rules)
    }
}

impl StatedRules {
    fn boxes(&self, size: usize) -> Result<Rules, Flaw> {
        let other_side = |side: Option<usize>| size.checked_div(side?);
        let width = self.box_width.or(other_side(self.box_height));
        let height = self.box_height.or(other_side(self.box_width));
        let Some((width, height)) = width.zip(height) else {
            return Rules::for_size(size).map_err(|error| Flaw::damaged(error).with_hint(Hint::StateRegions));
        };
        let boxes = Rules::with_boxes(width, height).ok().filter(|boxes| boxes.size() == size);
        boxes.ok_or_else(|| Flaw::damaged(format!("a {size}x{size} grid has no boxes of {width}x{height}")))
    }
}
