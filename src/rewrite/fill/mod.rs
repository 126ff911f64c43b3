//! Writes a solution into its source.
//!
//! It goes to the first of these that the source has: its stored solutions, an empty field that is named
//! for one, a player's grid, and the blanks among the givens.

mod cell;
mod cells;
mod empty_field;
mod marks;
mod pattern;
mod repeats;
mod sparse;
mod spelling;
mod strings;

use super::edit::{Edit, Refusal};
use super::outline::Outline;
use super::source::Source;
use crate::model::{CellSource, Entry, Grid, GridRole, Outcome, Provenance, Span, WrittenGrid};
use cells::Cells;
use empty_field::FieldFiller;
use spelling::Spelling;
pub use strings::{extent_of, start_of};

/// The grid that a solution is written into.
#[derive(Clone, Copy)]
struct Task<'a> {
    written: &'a WrittenGrid,
    givens: &'a Grid,
    solution: &'a Grid,
    /// Whether it holds the givens, so that new digits must be told from those.
    is_puzzle: bool,
}

impl Task<'_> {
    /// The cells that lack their digit or have a wrong one, each with the right one.
    fn changes(&self) -> Vec<(usize, u8)> {
        let (cells, givens) = (&self.written.cells, self.givens.values());
        // A player's grid may hold only the entries, and is then left without the givens.
        let lacks_givens = cells.iter().any(|&(digit, _)| digit != 0)
            && cells.iter().zip(givens).all(|(&(digit, _), &given)| digit == 0 || given == 0);
        let right = self.solution.values().iter().copied().enumerate();
        right
            .filter(|&(cell, _)| cells[cell].1 != CellSource::Outside)
            .filter(|&(cell, digit)| cells[cell].0 != digit && !(lacks_givens && givens[cell] != 0))
            .collect()
    }

    fn edits(self, source: Source<'_>) -> Result<Vec<Edit>, Refusal> {
        if self.changes().is_empty() {
            Ok(Vec::new())
        } else if is_of_strings(self.written) {
            strings::edits(source, self)
        } else {
            cell_edits(&Outline::of(source, &self.written.range.span)?, self)
        }
    }
}

fn is_of_strings(written: &WrittenGrid) -> bool {
    written.cells.iter().any(|(_, cell)| matches!(cell, CellSource::InElement(..) | CellSource::InLines(_)))
}

/// The offset of each cell, if each is one byte and a `filling` of the blanks has done no more than put digits there.
pub fn offsets_of_digits(source: Source<'_>, written: &WrittenGrid, filling: &Filling) -> Option<Vec<u64>> {
    filling.fills_blanks().then_some(())?;
    if is_of_strings(written) {
        return strings::offsets_of_digits(source, written);
    }
    let outline = Outline::of(source, &written.range.span).ok()?;
    let offset = |&(_, cell): &(u8, CellSource)| {
        let CellSource::Element(start) = cell else { return None };
        let node = outline.at(start).ok().filter(|node| node.attributes().is_empty())?;
        (source.text(node.content()).len() == 1).then_some(node.content().start)
    };
    let blanks = written.cells.iter().filter(|&&(digit, _)| digit == 0).count();
    (filling.edits.len() == blanks).then(|| written.cells.iter().map(offset).collect())?
}

/// Whether a span holds the start of a grid.
pub fn is_written_in(source: Source<'_>, written: &WrittenGrid, span: &Span) -> bool {
    let element = || {
        written.cells.iter().find_map(|&(_, cell)| match cell {
            CellSource::Element(at) | CellSource::Attribute(at, _) => Some(at),
            _ => None,
        })
    };
    let start = if is_of_strings(written) { strings::start_of(source, written) } else { element() };
    start.is_some_and(|start| span.contains(&start))
}

/// Of several solutions, one that the source has stored will do.
pub fn solution_of<'a>(entry: &Entry<'a>) -> Option<&'a Grid> {
    let is_one = |stored: &&Grid| {
        matches!(entry.outcome, Outcome::Multiple(_))
            && stored.is_complete()
            && stored.clash().is_none()
            && entry.givens().departures(stored).next().is_none()
    };
    entry.puzzle.stored_solution().filter(is_one).or(entry.outcome.solution())
}

/// A solution as one string, which reads back as that if it stands beside the puzzle.
pub fn as_string(source: Source<'_>, solution: &Grid, provenance: &Provenance) -> String {
    if let Some(values) = solution.as_classic() {
        let digits = provenance.cell_order.iter().map(|&cell| b'0' + values[cell]);
        return String::from_utf8(digits.collect()).unwrap_or_default();
    }
    // Only a large grid has several alphabets.
    let givens = provenance.givens().filter(|givens| solution.size() > 9 && is_of_strings(givens));
    let spelling = givens.and_then(|givens| strings::alphabet_of(source, givens)).unwrap_or(Spelling::USUAL);
    let mut text = String::with_capacity(provenance.cell_order.len());
    for &cell in provenance.cell_order.iter() {
        if solution.rules().board().is_hole(cell) {
            text.push('-');
        } else {
            text.push_str(&spelling.spell(solution.values()[cell]));
        }
    }
    text
}

/// Corrects a grid that stands beside the givens.
pub fn corrections(
    source: Source<'_>,
    written: &WrittenGrid,
    entry: &Entry<'_>,
) -> Result<Vec<Edit>, Refusal> {
    let Some(solution) = solution_of(entry) else { return Ok(Vec::new()) };
    Task { written, givens: entry.givens(), solution, is_puzzle: false }.edits(source)
}

/// What `fill` does to one puzzle. The default is nothing.
#[derive(Default)]
pub struct Filling {
    pub edits: Vec<Edit>,
    /// Whether the solution stands apart from the givens, and not in their blanks.
    pub is_apart: bool,
    /// Whether the source has no place for it yet.
    pub lacks_field: bool,
}

impl Filling {
    pub const fn fills_blanks(&self) -> bool {
        !self.is_apart && !self.edits.is_empty()
    }
}

/// A puzzle without a solution is left as it is.
pub fn filling(source: Source<'_>, provenance: &Provenance, entry: &Entry<'_>) -> Result<Filling, Refusal> {
    let Some(solution) = solution_of(entry) else { return Ok(Filling::default()) };
    let is_damaged = entry.puzzle.has_damaged_solution();
    let givens = entry.givens();
    // Overlapping grids may be written one by one.
    let task = |written| Task { written, givens, solution, is_puzzle: true };
    let tasks: Vec<Task<'_>> = provenance.grids_in(GridRole::Givens).map(task).collect();
    let task = tasks.first().copied().filter(|_| tasks.len() == 1);
    let has_answer = provenance.answers().next().is_some();
    if entry.puzzle.stored_solution().is_none() || !has_answer {
        let filler = FieldFiller {
            source,
            provenance,
            task,
            text: as_string(source, solution, provenance),
            is_damaged,
        };
        let by_grid = if tasks.len() > 1 { filler.edits_by_grid(&tasks)? } else { None };
        let edits = match by_grid {
            Some(edits) => edits,
            None => Vec::from_iter(filler.edit()?),
        };
        if !edits.is_empty() {
            return Ok(Filling { edits, is_apart: true, lacks_field: false });
        }
    }
    let edits = match tasks[..] {
        _ if is_damaged => return Err("its stored solution is damaged, and is not a field of its own".into()),
        _ if has_answer => {
            let all = provenance.answers().map(|answer| corrections(source, answer, entry));
            all.collect::<Result<Vec<_>, _>>()?.concat()
        }
        // A killer gets a field for its solution if it has no grid, or has givens: a full grid would not show which those were.
        _ if givens.rules().cages().any(|cage| cage.sum.is_some()) && givens.clue_count() > 0
            || tasks.is_empty() && givens.clue_count() == 0 =>
        {
            return Ok(Filling { edits: Vec::new(), is_apart: true, lacks_field: true });
        }
        [] => return Err("its cells are not written one by one".into()),
        _ => tasks.iter().map(|task| task.edits(source)).collect::<Result<Vec<_>, _>>()?.concat(),
    };
    Ok(Filling { edits, is_apart: has_answer, lacks_field: false })
}

/// For a grid with an element, a value or an attribute for each cell.
fn cell_edits<'a>(outline: &'a Outline<'a>, mut task: Task<'a>) -> Result<Vec<Edit>, Refusal> {
    let cells = Cells::of(outline, &mut task)?;
    let (mut edits, mut absent, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
    let is_apart = !task.is_puzzle
        && task.written.cells.iter().zip(task.givens.values()).all(|(written, &given)| written.0 == given);
    let changes = if is_apart && cells.holds_solution() {
        task.solution.values().iter().copied().enumerate().collect()
    } else {
        task.changes()
    };
    for (index, digit) in changes {
        match cells.at(index) {
            None => absent.push((index, digit)),
            Some(cell) if repeats::count_of(cell.node) > 1 => repeated.push((cell, digit)),
            Some(cell) if cells.is_placeholder(cell) => edits.push(sparse::replacement(&cells, cell, digit)?),
            Some(cell) => edits.extend(cells.fill(cell, digit)?),
        }
    }
    edits.extend(repeats::edits(&cells, &repeated)?);
    edits.extend(sparse::edits(&cells, &absent)?);
    Ok(edits)
}
