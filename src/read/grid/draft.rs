//! A grid as it was read, before rules and labels are attached.

use super::layout::{as_listed, clash_count, reordered, resized};
use super::{Alphabet, Clue, Flaw, Symbol, Tally};
use crate::model::{
    CLASSIC_CELLS, Cell, CellSource, Grid, GridRole, Label, Message, Problem, Rules, Text, Values,
    WrittenGrid,
};
use crate::read::options::CellOrder;

pub type Reading = Result<Draft, Flaw>;

pub struct Draft {
    pub values: Values,
    /// The order in which the cells are taken to be listed. `None` if each says where it is.
    pub order: Option<CellOrder>,
    details: Option<Box<Details>>,
}

/// What most drafts lack, kept apart so that a draft is cheap to move.
#[derive(Default)]
pub struct Details {
    pub solution: Option<Values>,
    /// What a player has entered, with 0 in all other cells.
    pub entries: Option<Values>,
    /// The rules, if the shape itself states them.
    pub rules: Option<Rules>,
    /// The labels that its own format has, such as the title inside a link.
    pub labels: Vec<(Label, Text)>,
    /// The constraints that its cells state.
    pub clues: Vec<Clue>,
    /// Of overlapping grids that were written one by one: those that have constraints of their own.
    pub subgrids: Vec<Subgrid>,
    /// The region that each cell states, if there are holes between the cells.
    pub regions: Option<Text>,
    pub notes: Vec<(Problem, Message)>,
    pub questions: OpenQuestions,
    /// The number of the first row and column, if a coordinate shows it.
    pub base: Option<u8>,
    /// Where its cells are written, and then those of other grids that belong to it. They move with its values.
    pub written: Vec<WrittenGrid>,
    /// The place of each cell in a solution's string.
    pub ranks: Vec<usize>,
}

impl Details {
    /// Whether they are no more than a solution, and the question of what the cells' groups are.
    fn are_plain(&self) -> bool {
        let Self {
            solution: _,
            entries: None,
            rules: None,
            regions: None,
            base: None,
            labels,
            clues,
            subgrids,
            notes,
            written,
            ranks,
            questions,
        } = self
        else {
            return false;
        };
        let lengths = [labels.len(), clues.len(), subgrids.len(), notes.len(), written.len(), ranks.len()];
        lengths == [0; 6]
            && matches!(
                questions,
                OpenQuestions {
                    base_shift: None,
                    size: false,
                    axes: None,
                    arrangement: false,
                    are_digits_from_zero: false,
                    grouping: _,
                }
            )
    }
}

/// One of several overlapping grids, whose clues count their cells within it.
pub struct Subgrid {
    /// The number of its first row and column, if that is stated for it alone.
    pub base: Option<u8>,
    /// Its top left cell on the board.
    pub corner: Cell,
    pub draft: Draft,
}

/// What was assumed for now. An option, a statement or a sibling may yet settle it.
#[derive(Default)]
pub struct OpenQuestions {
    /// The coordinates are counted from 1. From 0, each digit would lie this many cells further on.
    pub base_shift: Option<usize>,
    /// Only the filled cells are listed, and they would fit a grid of another size too.
    pub size: bool,
    /// Which coordinate was taken as the row, in words.
    pub axes: Option<String>,
    pub grouping: Option<Grouping>,
    /// Only the places of its digits show how its grids overlap.
    pub arrangement: bool,
    /// The digits were written from 0. A sibling that happens to have no 0 is then written so too.
    pub are_digits_from_zero: bool,
}

/// Groups of cells whose name does not say whether they are rows or boxes.
pub struct Grouping {
    pub name: Text,
    /// The only one of the two in which no givens clash.
    pub fit: Option<CellOrder>,
}

impl Draft {
    pub fn new(values: &[u8]) -> Self {
        Self { values: values.into(), order: Some(CellOrder::Rows), details: None }
    }

    #[inline(always)]
    pub const fn classic(values: [u8; CLASSIC_CELLS]) -> Self {
        Self { values: Values::Nine(values), order: Some(CellOrder::Rows), details: None }
    }

    /// A grid with all its rules, from a format that leaves nothing to guess.
    pub fn whole(grid: &Grid) -> Self {
        Self { order: None, ..Self::new(grid.values()) }.with_rules(Some(grid.rules().clone()))
    }

    /// The solution has a value for each cell and hole, row by row. Any other is reported as damaged.
    pub fn with_solution(mut self, solution: &[u8]) -> Self {
        let fits = |rules: &Rules| Grid::new(rules.clone(), solution).is_ok();
        if solution.len() == self.values.len() && self.rules().is_none_or(fits) {
            self.store_solution(solution);
        } else {
            self.note_damaged_solution();
        }
        self
    }

    pub fn with_label(mut self, label: Label, text: &str) -> Self {
        self.details_mut().labels.push((label, text.into()));
        self
    }

    /// The symbols must fill a square. `offset_of` gives the place of each in the input.
    pub fn from_symbols(symbols: &[Symbol], offset_of: impl Fn(usize) -> Option<u64>) -> Reading {
        let size = symbols.len().isqrt();
        let alphabet = Alphabet::of(symbols, size);
        let values = alphabet.values(symbols, size).map_err(|index| {
            let cause = format!("{} holds no digit from 1 to {size} and no blank", Cell::at(index, size));
            match Tally::of(symbols, size) {
                // Part of a 9x9 may happen to fill a smaller square.
                tally if size < 9 && !tally.are_cells() => Flaw::miscounted(symbols, 9),
                tally => Flaw::tallied(cause, tally).at(offset_of(index)),
            }
        })?;
        let mut draft = Self::new(&values);
        if alphabet == Alphabet::FromZero {
            draft.note_digits_from_zero();
        }
        let count = |wanted: Symbol| symbols.iter().filter(|&&symbol| symbol == wanted).count();
        draft.leave_out(symbols.iter().map(|symbol| symbol.entry()));
        if let cells @ 1.. = count(Symbol::Candidates) {
            let cause = format!("{cells} cells with several candidates were taken as blank");
            draft.note(Problem::EntriesLeftOut, cause);
        }
        Ok(draft)
    }

    fn note_digits_from_zero(&mut self) {
        self.details_mut().questions.are_digits_from_zero = true;
        let last = self.size() - 1;
        self.assume(format!("its digits are taken to run from 0 to {last}, so each is shown one higher"));
    }

    /// Takes it that 0 is the first digit, and that no blank is written so.
    pub fn raise_digits(&mut self) {
        let is_full = self.values.iter().filter(|&&value| value == 0).count() == self.size();
        let raised = |value: u8| value + u8::from(value != 0 || is_full);
        self.values = self.values.iter().map(|&value| raised(value)).collect::<Vec<_>>()[..].into();
        self.written_cells().take(1).flatten().for_each(|(value, _)| *value = raised(*value));
        self.change_entries(|entries| entries.iter().map(|&entry| entry + u8::from(entry != 0)).collect());
        self.note_digits_from_zero();
    }

    /// The number of its digits, if its rules are those of overlapping grids, and else of its rows.
    #[inline]
    pub fn size(&self) -> usize {
        match (&self.values, self.overlapping_rules()) {
            (_, Some(rules)) => rules.size(),
            (Values::Other(values), None) => values.len().isqrt(),
            (Values::Nine(_), None) => 9,
        }
    }

    #[inline]
    pub fn overlapping_rules(&self) -> Option<&Rules> {
        self.rules().filter(|rules| rules.board().is_overlapping())
    }

    #[inline]
    pub fn given_count(&self) -> usize {
        self.values.iter().map(|&value| u16::from(value != 0)).sum::<u16>().into()
    }

    #[inline]
    pub fn highest(&self) -> usize {
        self.values.iter().fold(0, |most, &value| value.max(most)).into()
    }

    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        if let Some(rules) = self.overlapping_rules() {
            return rules.board().cells().all(|index| self.values[index] != 0);
        }
        let has_blank = |values: &[u8]| values.iter().fold(false, |any, &value| any | (value == 0));
        // A fixed length lets this be a few vector instructions.
        !if let Values::Nine(values) = &self.values { has_blank(values) } else { has_blank(&self.values) }
    }

    #[inline]
    pub fn details(&self) -> Option<&Details> {
        self.details.as_deref()
    }

    /// Whether it is a 9x9 that has nothing but its givens, and perhaps a solution and a [`Grouping`].
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self.values, Values::Nine(_)) && self.details().is_none_or(Details::are_plain)
    }

    #[inline]
    pub fn grouping(&self) -> Option<&Grouping> {
        self.details()?.questions.grouping.as_ref()
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub fn take_details(&mut self) -> Details {
        self.details.take().map(|details| *details).unwrap_or_default()
    }

    pub fn take_questions(&mut self) -> OpenQuestions {
        self.details.as_mut().map(|details| std::mem::take(&mut details.questions)).unwrap_or_default()
    }

    /// Says where its cells are written, row by row. Any that are left over are absent.
    pub fn locate(&mut self, sources: impl IntoIterator<Item = CellSource>) -> &mut WrittenGrid {
        let grid = self.written_grid(GridRole::Givens, &self.values, sources);
        let written = &mut self.details_mut().written;
        *written = vec![grid];
        &mut written[0]
    }

    /// The same for the cells of its solution.
    pub fn locate_solution(&mut self, solution: &[u8], sources: impl IntoIterator<Item = CellSource>) {
        let grid = self.written_grid(GridRole::Solution, solution, sources);
        self.details_mut().written.push(grid);
    }

    /// Pairs each value with where it is written. `sources` may have an entry for each hole, or for none.
    fn written_grid(
        &self,
        role: GridRole,
        values: &[u8],
        sources: impl IntoIterator<Item = CellSource>,
    ) -> WrittenGrid {
        let sources: Vec<CellSource> = sources.into_iter().take(values.len()).collect();
        let board = self.overlapping_rules().map(Rules::board);
        let lists_holes = board.is_none_or(|board| sources.len() != board.cells().count());
        let mut sources = sources.into_iter();
        let cell = |(index, &value): (usize, &u8)| {
            let is_hole = board.is_some_and(|board| board.is_hole(index));
            let source = if lists_holes || !is_hole { sources.next() } else { None };
            (value, if is_hole { CellSource::Outside } else { source.unwrap_or_default() })
        };
        WrittenGrid { role, cells: values.iter().enumerate().map(cell).collect(), ..WrittenGrid::default() }
    }

    /// Takes the board and the values of `laid`, which is this large square read again as overlapping grids.
    pub(super) fn take_board_of(&mut self, mut laid: Self) {
        let (Details { rules, questions, .. }, details) = (laid.take_details(), self.details_mut());
        let Some(rules) = rules else { return };
        for (index, cell) in details.written.iter_mut().flat_map(|grid| grid.cells.iter_mut().enumerate()) {
            if rules.board().is_hole(index) {
                *cell = (0, CellSource::Outside);
            }
        }
        (details.questions.grouping, details.questions.size) = (None, false);
        (details.rules, details.questions.arrangement) = (Some(rules), questions.arrangement);
        self.values = laid.values;
    }

    pub fn written(&self) -> Option<&WrittenGrid> {
        self.details()?.written.first()
    }

    /// Without leaving details on a draft that had none.
    pub fn take_written(&mut self) -> Vec<WrittenGrid> {
        self.details.as_mut().map(|details| std::mem::take(&mut details.written)).unwrap_or_default()
    }

    pub fn take_labels(&mut self) -> Vec<(Label, Text)> {
        self.details.as_mut().map(|details| std::mem::take(&mut details.labels)).unwrap_or_default()
    }

    fn written_cells(&mut self) -> impl Iterator<Item = &mut Vec<(u8, CellSource)>> {
        let (count, grids) =
            (self.values.len(), self.details.iter_mut().flat_map(|details| &mut details.written));
        grids.map(|grid| &mut grid.cells).filter(move |cells| cells.len() == count)
    }

    /// Moves each digit so many cells on.
    pub fn shift(&mut self, cells: usize) {
        let shifted =
            |values: &[u8]| [&values[values.len() - cells..], &values[..values.len() - cells]].concat();
        self.values = shifted(&self.values)[..].into();
        self.change_entries(shifted);
        self.written_cells().for_each(|written| written.rotate_right(cells));
    }

    pub fn solution(&self) -> Option<&[u8]> {
        self.details()?.solution.as_deref()
    }

    /// The solution may leave out all the givens.
    pub fn store_solution(&mut self, solution: &[u8]) {
        let cells = || solution.iter().zip(self.values.iter());
        let lacks_givens = cells().all(|(&solved, &given)| solved == 0 || given == 0);
        let whole: Vec<u8> =
            cells().map(|(&solved, &given)| if lacks_givens { solved.max(given) } else { solved }).collect();
        self.details_mut().solution = Some(whole[..].into());
    }

    pub fn note_damaged_solution(&mut self) {
        self.note(Problem::WrongSolution, "the stored solution is damaged");
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.details()?.rules.as_ref()
    }

    pub fn with_rules(mut self, rules: Option<Rules>) -> Self {
        if rules.is_some() {
            self.details_mut().rules = rules;
        }
        self
    }

    fn note(&mut self, problem: Problem, message: impl Into<Message>) {
        self.details_mut().notes.push((problem, message.into()));
    }

    /// Takes over those of another draft that it does not have yet.
    pub fn add_notes(&mut self, other: &Self) {
        for note in other.details().into_iter().flat_map(|details| &details.notes) {
            let notes = &mut self.details_mut().notes;
            notes.extend((!notes.contains(note)).then(|| note.clone()));
        }
    }

    pub fn assume(&mut self, message: impl Into<Message>) {
        self.note(Problem::Assumed, message);
    }

    /// Keeps a player's entries apart from the givens. There is one for each cell, or 0.
    pub fn leave_out(&mut self, entries: impl Iterator<Item = u8> + Clone) {
        let cause = match entries.clone().filter(|&entry| entry != 0).count() {
            0 => return,
            1 => "1 entry that is not a given was left out".to_owned(),
            count => format!("{count} entries that are not givens were left out"),
        };
        self.details_mut().entries = Some(entries.collect::<Vec<_>>()[..].into());
        self.note(Problem::EntriesLeftOut, cause);
    }

    /// For a change to the values that the entries must follow.
    fn change_entries(&mut self, change: impl FnOnce(&[u8]) -> Vec<u8>) {
        if let Some(entries) = self.details.as_mut().and_then(|details| details.entries.as_mut()) {
            *entries = change(entries)[..].into();
        }
    }

    /// Gives it fewer or more rows and columns, if no digit is lost by that.
    pub fn resize(&mut self, size: usize) -> Option<()> {
        let values = Self::new(&resized(&self.values, size));
        (values.given_count() == self.given_count() && self.highest() <= size && self.solution().is_none())
            .then(|| {
                self.written_cells().for_each(|cells| *cells = resized(cells, size));
                self.change_entries(|entries| resized(entries, size));
                self.values = values.values;
            })
    }

    /// Takes the cells to be listed in another order. `boxes` is their layout, if not the usual one.
    pub fn relist(&mut self, order: CellOrder, boxes: Option<&Rules>) {
        let Some(former) = self.order.filter(|&former| former != order || order == CellOrder::Boxes) else {
            return;
        };
        let moved = |values: &Values| Values::from(&reordered(&as_listed(values, former), order, boxes)[..]);
        self.written_cells().for_each(|cells| *cells = reordered(&as_listed(cells, former), order, boxes));
        (self.values, self.order) = (moved(&self.values), Some(order));
        if let Some(details) = &mut self.details {
            details.solution = details.solution.as_ref().map(moved);
            details.entries = details.entries.as_ref().map(moved);
            if !details.ranks.is_empty() {
                details.ranks = reordered(&as_listed(&details.ranks, former), order, boxes);
            }
        }
    }

    /// For cells in groups whose `name` does not say what they are. They are rows, unless only boxes are free of clashes.
    pub fn guess_grouping(&mut self, name: Text) {
        let rules = Rules::for_size(self.size()).ok();
        let fits = |values: &[u8]| clash_count(values, rules.as_ref()) == 0;
        let fit = match (fits(&self.values), fits(&reordered(&self.values, CellOrder::Boxes, None))) {
            (true, false) => Some(CellOrder::Rows),
            (false, true) => Some(CellOrder::Boxes),
            _ => None,
        };
        self.details_mut().questions.grouping = Some(Grouping { name, fit });
        self.relist(fit.unwrap_or(CellOrder::Rows), None);
    }

    /// Takes the cells to be listed in an order where the format leaves no doubt, so that no option changes it again.
    pub fn fixed_in(mut self, order: CellOrder, boxes: Option<&Rules>) -> Self {
        self.relist(order, boxes);
        Self { order: None, ..self }
    }
}
