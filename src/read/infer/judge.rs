//! The one place that decides whether a candidate is a puzzle, a damaged one, or something else.
//!
//! Content comes first, and names only tip the balance. What neither settles is a [`Doubt`], which
//! waits for the rest of the input: a flawed grid among whole ones is a damaged puzzle.

use super::{Candidate, PathKind, Precedents, Shape};
use crate::model::{CLASSIC_CELLS, Hint, Rules};
use crate::read::grid::{Clue, Draft, Flaw, SAMURAI_SIZE, Symbol, Tally, clash_count, is_diagram};
use crate::read::vocabulary::{Part, Role};

/// No classic puzzle with fewer givens has a single solution.
pub const FEWEST_GIVENS: usize = 17;
/// So many cells with coordinates are enough inside something that is named as a puzzle.
const FEWEST_NEARBY: usize = 4;
/// A puzzle has at least one blank in so many cells, unlike a hash or a long number.
const CELLS_PER_BLANK: u16 = 5;
/// Slips make no more than one given in so many clash.
const GIVENS_PER_CLASH: usize = 3;
/// Fewer cells than two rows are not taken for what is left of a puzzle.
const FEWEST_REMAINS: u16 = 18;
/// One row is enough under the name of a puzzle.
const FEWEST_NAMED_REMAINS: u16 = 9;
/// A line with no more digits may be a date or a serial number.
const LONGEST_SERIAL: u16 = 14;
/// A flawed grid below this size is more often just a small table.
const SMALLEST_NEAR_MISS: u16 = 6;

/// How strongly the names around some content say that it is a puzzle.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    #[default]
    None,
    /// It is somewhere inside a puzzle or a pack.
    Nearby,
    Named,
}

/// What the judge is told about the place of a candidate.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub kind: PathKind,
    /// Of its element or attribute.
    pub role: Role,
    pub part: Part,
    pub evidence: Evidence,
    pub stated_size: Option<usize>,
}

impl Setting {
    /// Whether the names say that a puzzle stands here, so that even a short value is what is left of one.
    pub fn expects_puzzle(self) -> bool {
        self.evidence == Evidence::Named && self.role.holds_puzzle()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// A puzzle. If it is flawed, that is reported.
    Puzzle,
    Doubtful(Doubt),
    PassedOver(Reason),
}

impl Verdict {
    pub const ANSWER: Self = Reason::Answer.unless_alone();
}

/// A puzzle if whole ones stand in places like its own, and in the further cases named here.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Doubt {
    /// Why it is passed over otherwise.
    pub reason: Reason,
    /// If a puzzle has its name, or stands beside it.
    pub if_near: bool,
    /// If the input has no puzzle besides.
    pub if_alone: bool,
}

/// Why something is not taken as a puzzle, from the furthest from one to the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    NoCells,
    Fragment,
    LooseDigits,
    Mask,
    Diagram,
    FewDigits,
    MayBeNumber,
    Clashes,
    NoBoxes,
    OtherName,
    NearMiss,
    InLink,
    InScript,
    InHistory,
    Answer,
}

impl Reason {
    pub const fn description(self) -> &'static str {
        match self {
            Self::NoCells => "it holds no cells",
            Self::Fragment => "it is far from a whole grid",
            Self::LooseDigits => "its single digits make up no grid",
            Self::Mask => "it has only zeros and ones",
            Self::Diagram => "it only numbers boxes or regions",
            Self::FewDigits => "it has too few digits for a grid of its size",
            Self::MayBeNumber => "it may be a date or serial number, and no name or size says otherwise",
            Self::Clashes => "its digits clash too much for a puzzle",
            Self::NoBoxes => "a grid of its size has no boxes, and no regions are given",
            Self::OtherName => "it is named as something else",
            Self::NearMiss => "no whole puzzle stands in a place like it",
            Self::InLink => "it is part of a longer value, such as a link",
            Self::InScript => "it lies in a script",
            Self::InHistory => "it lies in a history of moves",
            Self::Answer => "it is an answer that fits no puzzle",
        }
    }

    const fn unless_alike(self) -> Verdict {
        Verdict::Doubtful(Doubt { reason: self, if_near: false, if_alone: false })
    }

    const fn unless_alone(self) -> Verdict {
        Verdict::Doubtful(Doubt { reason: self, if_near: false, if_alone: true })
    }

    const fn unless_near_or_alone(self) -> Verdict {
        Verdict::Doubtful(Doubt { reason: self, if_near: true, if_alone: true })
    }
}

impl Doubt {
    /// Whether it is a puzzle after all. `size` is that of a whole grid.
    pub fn is_puzzle(self, kind: PathKind, size: Option<usize>, precedents: &Precedents) -> bool {
        // These stand in the very places of puzzles.
        let is_companion = matches!(self.reason, Reason::Answer | Reason::Diagram);
        (!is_companion && precedents.has_alike(kind, size.filter(|_| self.reason != Reason::Fragment)))
            || (self.if_near && precedents.has_near(kind))
            || (self.if_alone && precedents.is_empty())
    }
}

/// The verdict on nearly every string of a pack, for a fraction of the work: it is a puzzle if it
/// has the blanks and digits of one, and the last in such a place was one.
#[inline(always)]
pub fn is_routine(values: &[u8; CLASSIC_CELLS], kind: PathKind, precedents: &Precedents) -> bool {
    let (blanks, highest) = values
        .iter()
        .fold((0u8, 0), |(blanks, highest), &value| (blanks + u8::from(value == 0), value.max(highest)));
    blanks > 9 && highest > 1 && precedents.has_alike(kind, Some(9))
}

/// May find a flaw in a candidate that seemed whole.
#[inline]
pub fn judge(candidate: &mut Candidate, setting: Setting, precedents: &Precedents) -> Verdict {
    let is_certain = matches!(candidate.shape, Shape::Known(_) | Shape::Mapped | Shape::Cages);
    if let Ok(draft) = &candidate.reading
        && (draft.size() == 8 || draft.size() > 9)
        && !is_certain
        && let Some(flaw) = flaw_in_size(draft, setting)
    {
        candidate.reading = Err(flaw);
    }
    if let Ok(draft) = &mut candidate.reading
        && (precedents.has_digits_from_zero && setting.part == Part::Solution)
        && (draft.highest(), draft.given_count()) == (draft.size() - 1, draft.size() * (draft.size() - 1))
    {
        draft.raise_digits();
    }
    let verdict = match &candidate.reading {
        Ok(draft) if setting.part == Part::Solution && draft.is_complete() => Verdict::ANSWER,
        _ if is_certain => Verdict::Puzzle,
        Ok(draft) => whole(draft, candidate.shape, setting, precedents),
        Err(flaw) => flaw.tally.map_or(Verdict::Puzzle, |tally| flawed(tally, candidate.shape, setting)),
    };
    // Where puzzles are rare, only a whole one counts.
    let aside = match (setting.role, setting.part, candidate.shape) {
        (Role::Script, ..) => Reason::InScript.unless_alone(),
        // A list of moves looks like cells with coordinates. Any other grid there is a puzzle, unless it joins one.
        (_, Part::History, Shape::Coordinates | Shape::Run) if setting.role != Role::Puzzle => {
            Reason::InHistory.unless_alone()
        }
        (.., Shape::Link) => Reason::InLink.unless_alone(),
        (Role::Id | Role::Date | Role::Created | Role::Candidates, ..) => Reason::OtherName.unless_alone(),
        _ => return verdict,
    };
    match verdict {
        Verdict::Puzzle if candidate.reading.is_ok() => aside,
        Verdict::Puzzle => Verdict::PassedOver(Reason::NearMiss),
        Verdict::Doubtful(Doubt { reason, .. }) | Verdict::PassedOver(reason) => Verdict::PassedOver(reason),
    }
}

/// Whether a grid has only zeros and ones, and enough ones to mark the givens of another.
#[inline]
pub fn is_mask(draft: &Draft) -> bool {
    draft.highest() == 1 && draft.given_count() >= draft.size()
}

/// A large square with only small digits, which clash, is miscounted 9x9 cells or overlapping grids.
fn flaw_in_size(draft: &Draft, setting: Setting) -> Option<Flaw> {
    let (size, highest) = (draft.size(), draft.highest());
    let is_stated = setting.stated_size == Some(size) || draft.rules().is_some();
    (highest <= 9 && (!is_stated || size == SAMURAI_SIZE) && clashes(draft) > 0).then_some(())?;
    let symbols: Vec<Symbol> = draft.values.iter().map(|&value| Symbol::Number(value)).collect();
    let flaw = match size {
        _ if draft.values.len().is_multiple_of(CLASSIC_CELLS) || highest <= 4 => {
            return Some(Flaw::miscounted(&symbols, 9));
        }
        8 => return None,
        ..12 => Flaw::miscounted(&symbols, 9),
        _ => Flaw::refused(Hint::StateOverlap.after(format!(
            "these {size}x{size} cells may be overlapping grids, but nothing says where those lie"
        ))),
    };
    Some(Flaw { tally: Some(Tally::of(&symbols, size)), ..flaw })
}

fn clashes(draft: &Draft) -> usize {
    clash_count(&draft.values, draft.rules().or(Rules::for_size(draft.size()).ok().as_ref()))
}

#[inline]
fn whole(draft: &Draft, shape: Shape, setting: Setting, precedents: &Precedents) -> Verdict {
    let (size, givens) = (draft.size(), draft.given_count());
    if draft.details().is_some_and(|details| details.clues.iter().any(Clue::is_cage)) {
        return Verdict::Puzzle;
    } else if is_mask(draft) && (draft.overlapping_rules().is_none() || setting.part != Part::Unnamed) {
        let if_alone = setting.role == Role::Puzzle;
        return Verdict::Doubtful(Doubt { reason: Reason::Mask, if_near: false, if_alone });
    }
    // One region may be numbered 0.
    if givens + size >= size * size && is_diagram(&draft.values) && Rules::jigsaw(&draft.values).is_ok() {
        return Reason::Diagram.unless_alike();
    }
    if precedents.has_alike(setting.kind, Some(size)) {
        return Verdict::Puzzle;
    }
    first_of_its_kind(draft, shape, setting)
}

/// The verdict on a whole grid when no puzzle has stood in a place like its own.
#[inline(never)]
fn first_of_its_kind(draft: &Draft, shape: Shape, setting: Setting) -> Verdict {
    let (size, givens, clashes) = (draft.size(), draft.given_count(), clashes(draft));
    let is_string = matches!(shape, Shape::String { .. } | Shape::Line | Shape::Link);
    let is_sized = setting.stated_size == Some(size) || (is_string && draft.rules().is_some());
    let is_vouched_for = setting.evidence == Evidence::Named || is_sized;
    let has_enough_digits = match size {
        _ if shape == Shape::Coordinates => has_enough_cells(givens, size, setting.evidence),
        9 => givens > 0 || is_string || shape == Shape::TextGrid,
        10.. => draft.highest() > size / 2,
        _ => givens >= size,
    };
    // A 9x9 string that was cut short may happen to fill a smaller square.
    let is_remains = || {
        size * size >= FEWEST_REMAINS.into()
            && size * size - givens >= size * size / usize::from(CELLS_PER_BLANK)
    };
    if clashes * GIVENS_PER_CLASH > givens && size >= 9 {
        return match (is_vouched_for, size, shape) {
            (.., Shape::Run) => Reason::Clashes.unless_alike(),
            (true, ..) => Reason::Clashes.unless_near_or_alone(),
            (false, 9, _) => Reason::Clashes.unless_alone(),
            (false, ..) => Reason::Clashes.unless_alike(),
        };
    }
    if !is_sized && draft.rules().is_none() && Rules::for_size(size).is_err() {
        let may_stand_alone = !is_string && setting.evidence > Evidence::None;
        if may_stand_alone { Reason::NoBoxes.unless_alone() } else { Reason::NoBoxes.unless_alike() }
    } else if is_vouched_for {
        Verdict::Puzzle
    } else if !has_enough_digits {
        let is_cut_short = size < 9 && shape == Shape::Line && givens > 0;
        if is_cut_short { Reason::Fragment } else { Reason::FewDigits }.unless_alike()
    } else if size < 9 && clashes > 0 {
        if is_string && is_remains() { Reason::Fragment } else { Reason::Clashes }.unless_alike()
    } else if size < 9 && shape == (Shape::String { has_dots: false }) {
        Reason::MayBeNumber.unless_alike()
    } else {
        Verdict::Puzzle
    }
}

/// A few points with small coordinates are common, and rarely a puzzle.
fn has_enough_cells(filled: usize, size: usize, evidence: Evidence) -> bool {
    filled >= if size < 9 { size } else { FEWEST_GIVENS }
        || evidence == Evidence::Named
        || (evidence == Evidence::Nearby && filled >= FEWEST_NEARBY)
}

/// The verdict on cells that make no whole grid, from the likeliest damaged puzzle to the least likely.
fn flawed(tally: Tally, shape: Shape, setting: Setting) -> Verdict {
    let Tally { size, cells, blanks, highest, .. } = tally;
    let is_named = setting.expects_puzzle();
    let is_puzzle_like = tally.are_cells() && blanks >= cells / CELLS_PER_BLANK && highest > 1;
    let is_structured = !matches!(shape, Shape::String { .. } | Shape::Run | Shape::Remains);
    // Rows show a grid even if a third of them are missing.
    let slack = if is_structured && shape != Shape::Line { size * size / 3 } else { 2 * size };
    let is_near = tally.are_cells()
        && size >= SMALLEST_NEAR_MISS
        && cells.abs_diff(size * size) <= slack
        && (shape != Shape::Coordinates
            || has_enough_cells((cells - blanks).into(), size.into(), setting.evidence));
    // Rows of grids that lie one on top of the other cannot be told apart once one is missing.
    let is_pile =
        is_puzzle_like && cells > size * size && matches!(shape, Shape::TextGrid | Shape::Table | Shape::Run);
    let is_large_enough = size >= 9
        || setting.evidence == Evidence::Named
        || matches!(shape, Shape::TextGrid | Shape::Table | Shape::RowsOfText);
    // A line that is longer than a classic puzzle is more often two things than a large grid.
    let may_be_one_grid = is_near && (size <= 9 || shape != Shape::Line);
    let has_remains = tally.are_cells() && cells >= FEWEST_REMAINS;
    let is_written_as_grid = size == 9 && (setting.role == Role::Grid || shape == Shape::TextGrid);
    if (is_near || is_pile) && is_puzzle_like && size >= 9 {
        Reason::NearMiss.unless_near_or_alone()
    } else if may_be_one_grid && is_large_enough && (is_structured || setting.evidence == Evidence::Named) {
        Reason::NearMiss.unless_alone()
    } else if may_be_one_grid || (has_remains && setting.role == Role::Solution) {
        Reason::NearMiss.unless_alike()
    } else if (is_puzzle_like && is_named && cells >= FEWEST_NAMED_REMAINS)
        || (has_remains && (shape == Shape::Remains || (is_puzzle_like && is_written_as_grid)))
    {
        Reason::Fragment.unless_alone()
    } else if (has_remains && (is_puzzle_like || is_named)) || (tally.are_cells() && cells == size * size) {
        Reason::Fragment.unless_alike()
    } else if is_named
        || matches!(shape, Shape::Field | Shape::Remains)
        || (shape == Shape::Line && is_puzzle_like && cells > LONGEST_SERIAL)
    {
        Reason::NoCells.unless_alike()
    } else if has_remains && highest > 0 {
        Verdict::PassedOver(Reason::Fragment)
    } else {
        Verdict::PassedOver(Reason::NoCells)
    }
}
