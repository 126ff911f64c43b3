//! Makes one puzzle of overlapping grids that are written one by one, such as the five of a samurai.
//!
//! They come in reading order, unless the boxes that they share agree in another. Without a statement, only
//! that agreement tells them from five classic puzzles.

use std::ops::Range;

use super::finds::{Find, Finds};
use super::relation::extends;
use super::subgrids::{self, Beside};
use super::track::Track;
use crate::model::{Board, Cell, CellSource, Diagnostic, GridRole, Problem, Rules};
use crate::read::grid::{Boards, Clue, Draft};

pub const SAMURAI_GRIDS: usize = 5;
/// An element with more grids than this is a pack.
const MOST_SEARCHED: u64 = 100;
/// This many equal digits in shared boxes are taken to be no coincidence.
const FEWEST_SHARED: usize = 4;
/// Each shared cell in which the grids differ takes this many more equal digits, for them to be a samurai still.
const SHARED_PER_SLIP: usize = 4;
/// The first cell of each corner box of a 9x9. `CORNERS[3 - n]` is diagonally opposite `CORNERS[n]`.
const CORNERS: [usize; 4] = [0, 6, 54, 60];

/// How well some grids fit together in one order.
#[derive(Clone, Copy, Default)]
struct Fit {
    /// The shared cells in which they have the same digit, different ones, and a digit and a blank.
    same: usize,
    different: usize,
    one_sided: usize,
}

impl Fit {
    const fn is_exact(self) -> bool {
        self.different + self.one_sided == 0
    }

    const fn score(self) -> isize {
        self.same as isize - (self.different + self.one_sided) as isize
    }
}

/// Every permutation of some grids, the written order first. More than five would have too many, and get only that.
fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > SAMURAI_GRIDS {
        return vec![(0..count).collect()];
    }
    (0..count).fold(vec![Vec::new()], |orders, _| {
        let extended = |order: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..count)
                .filter(|next| !order.contains(next))
                .map(|next| [order, &[next][..]].concat())
                .collect()
        };
        orders.iter().flat_map(extended).collect()
    })
}

/// Which of the grids lies at each corner of the board, how well they fit so, and whether that order is sure.
fn best_order(board: &Board, grids: &[&[u8]]) -> (Vec<usize>, Fit, bool) {
    let (mut first_holders, mut shared) = (vec![None; board.area()], Vec::new());
    for (corner, indices) in board.grids().into_iter().enumerate() {
        for (cell, index) in indices.into_iter().enumerate() {
            let first = *first_holders[index].get_or_insert((corner, cell));
            shared.extend((first.0 != corner).then_some([first, (corner, cell)]));
        }
    }
    let fit = |order: &[usize]| {
        shared.iter().fold(Fit::default(), |fit, pair| {
            match pair.map(|(corner, cell)| grids[order[corner]][cell]) {
                [0, 0] => fit,
                [0, _] | [_, 0] => Fit { one_sided: fit.one_sided + 1, ..fit },
                [a, b] if a == b => Fit { same: fit.same + 1, ..fit },
                _ => Fit { different: fit.different + 1, ..fit },
            }
        })
    };
    let fits: Vec<(Fit, Vec<usize>)> =
        orders(grids.len()).into_iter().map(|order| (fit(&order), order)).collect();
    let is_better = |other: Fit, best: Fit| {
        let is_close = !best.is_exact() && other.same >= FEWEST_SHARED && other.score() > 0;
        other.score() > best.score() && (other.is_exact() || is_close)
    };
    let best = fits.iter().reduce(|best, other| if is_better(other.0, best.0) { other } else { best });
    let (fit, order) = best.cloned().unwrap_or_default();
    let is_only_one = fit.is_exact() && fits.iter().filter(|(other, _)| other.is_exact()).count() == 1;
    (order, fit, is_only_one || fit.same >= FEWEST_SHARED)
}

fn corner_box(grid: &[u8], first: usize) -> [u8; 9] {
    [0, 1, 2, 9, 10, 11, 18, 19, 20].map(|step| grid[first + step])
}

fn has_blank_corners(grid: &[u8]) -> bool {
    CORNERS.into_iter().all(|first| corner_box(grid, first) == [0; 9])
}

/// A quick test that nearly all packs of five fail: two grids have the same digits in opposite corners.
fn share_a_box(grids: &[&[u8]]) -> bool {
    grids.iter().any(|&one| {
        (0..2).any(|index| {
            let shared = corner_box(one, CORNERS[index]);
            shared != [0; 9]
                && grids.iter().any(|&other| other != one && corner_box(other, CORNERS[3 - index]) == shared)
        })
    })
}

/// The values of the board. Fails with the cause, and the corner of the grid that disagrees with an earlier one.
fn merged(board: &Board, grids: &[&[u8]]) -> Result<Vec<u8>, (String, usize)> {
    let mut values = vec![0; board.area()];
    for (corner, indices) in board.grids().into_iter().enumerate() {
        for (cell, (index, &digit)) in
            indices.into_iter().zip(grids[corner]).enumerate().filter(|(_, (_, digit))| **digit != 0)
        {
            let earlier = std::mem::replace(&mut values[index], digit);
            if earlier != 0 && earlier != digit {
                let (own, shared) = (Cell::at(cell, board.size()), board.cell(index));
                let cause = format!(
                    "damaged puzzle: this grid has {digit} in its {own}, but the grid that shares that box has {earlier} there, in {shared} of the whole board"
                );
                return Err((cause, corner));
            }
        }
    }
    Ok(values)
}

/// Joins the puzzles of an element, and its answers, if they are such grids. Returns the puzzle if they make just one.
pub fn join(
    finds: &mut Finds,
    grids: Range<u64>,
    boards: &Boards,
    tracks: &[Track],
    ignores_rules: bool,
) -> Option<u64> {
    let is_grid = |find: &Find| find.is_sure() || find.draft().is_some();
    // Each element around a pack gets here, so a long one is searched only if it starts with a samurai.
    if !boards.are_stated() && grids.end - grids.start > MOST_SEARCHED {
        let first = finds.unjoined_in(grids.clone()).filter(|&number| is_grid(&finds[number]));
        is_samurai(finds, &first.take(SAMURAI_GRIDS).collect::<Vec<_>>(), boards.all().first()?)
            .then_some(())?;
    }
    let mut sole = None;
    for are_answers in [true, false] {
        let numbers = || {
            finds
                .unjoined_in(grids.clone())
                .filter(|&number| finds[number].is_answer() == are_answers && is_grid(&finds[number]))
        };
        let Some(size) = numbers().take(SAMURAI_GRIDS).find_map(|number| {
            finds[number].draft().filter(|draft| draft.overlapping_rules().is_none()).map(Draft::size)
        }) else {
            continue;
        };
        let Some(rules) = boards.all().into_iter().find(|rules| rules.size() == size) else { continue };
        let (count, is_stated) = (rules.corners().len(), boards.are_stated());
        let first: Vec<u64> = numbers().take(count).collect();
        if first.len() < count || !(is_stated || is_samurai(finds, &first, &rules)) {
            continue;
        }
        let all: Vec<u64> = numbers()
            .filter(|&number| finds[number].draft().is_none_or(|draft| draft.values.len() == size * size))
            .collect();
        if all.len().is_multiple_of(count)
            && (is_stated || all.chunks(count).all(|five| is_samurai(finds, five, &rules)))
        {
            if !are_answers && all.len() == count {
                take_lone_answer(finds, &all, grids.clone());
            }
            let beside = Beside::new(if are_answers { &[] } else { tracks }, ignores_rules);
            for numbers in all.chunks(count) {
                join_one(finds, numbers, &rules, beside.clues_of(finds, numbers, &all));
            }
            sole = all.first().copied().filter(|_| !are_answers && all.len() == count);
        }
    }
    sole
}

/// A heading such as `Solution` names only the first of five answers. The others have joined their grids by now, and
/// that one must too, before its grid is merged.
fn take_lone_answer(finds: &mut Finds, numbers: &[u64], grids: Range<u64>) {
    let Some(answer) = finds.unjoined_in(grids).find(|&number| finds[number].is_answer()) else { return };
    let is_solved = |part: &&u64| {
        let drafts = finds[answer].draft().zip(finds[**part].draft());
        finds[**part].is_unanswered()
            && drafts.is_some_and(|(answer, part)| extends(&answer.values, &part.values))
    };
    if let Some(&part) = numbers.iter().find(is_solved) {
        finds.join_answer(part, answer);
    }
}

/// Whether five grids that nothing calls a samurai agree well enough in their shared boxes to be one.
fn is_samurai(finds: &Finds, numbers: &[u64], rules: &Rules) -> bool {
    let drafts =
        numbers.iter().filter_map(|&number| finds[number].draft()).filter(|draft| draft.values.len() == 81);
    let grids: Vec<&[u8]> = drafts.map(|draft| &draft.values[..]).collect();
    // If all four shared boxes are blank, only the middle grid has four blank corners. In a pack of classic puzzles
    // with one pattern of givens, every grid would.
    let blank = grids.iter().filter(|grid| has_blank_corners(grid)).count();
    grids.len() == SAMURAI_GRIDS && (blank == 1 || share_a_box(&grids)) && {
        let (_, fit, _) = best_order(rules.board(), &grids);
        fit.is_exact() || fit.same >= FEWEST_SHARED + SHARED_PER_SLIP * (fit.different + fit.one_sided)
    }
}

/// The first of the finds becomes the whole puzzle. `clues` are those of each.
fn join_one(finds: &mut Finds, numbers: &[u64], rules: &Rules, clues: Result<Vec<Vec<Clue>>, Diagnostic>) {
    let (board, owner) = (rules.board(), numbers[0]);
    let drafts: Result<Vec<&Draft>, _> =
        numbers.iter().map(|&number| finds[number].reading.as_ref()).collect();
    let mut order = Vec::new();
    let reading = drafts.map_err(Clone::clone).and_then(|drafts| {
        let mut clues = clues?;
        let is_sure;
        (order, _, is_sure) =
            best_order(board, &drafts.iter().map(|draft| &draft.values[..]).collect::<Vec<_>>());
        let givens: Vec<&[u8]> = order.iter().map(|&grid| &drafts[grid].values[..]).collect();
        let values = merged(board, &givens)
            .map_err(|(cause, corner)| finds[numbers[order[corner]]].diagnose(Problem::Damaged, cause))?;
        let rules = rules.clone().and(subgrids::switches(&finds[owner]));
        let mut draft = Draft::new(&values).with_rules(Some(
            rules.map_err(|error| finds[owner].diagnose(Problem::Damaged, error.to_string()))?,
        ));
        draft.order = None;
        for (&grid, &corner) in order.iter().zip(board.corners()) {
            let own = subgrids::subgrid(&finds[numbers[grid]], std::mem::take(&mut clues[grid]), corner);
            draft.details_mut().subgrids.extend(own);
        }
        let entries = order.iter().map(|&grid| {
            drafts[grid].details().and_then(|details| details.entries.as_deref()).unwrap_or(&[])
        });
        draft.details_mut().entries = merged(board, &entries.collect::<Vec<_>>())
            .ok()
            .filter(|all| all.iter().any(|&entry| entry != 0))
            .map(|all| all[..].into());
        let solutions: Vec<&[u8]> = order.iter().filter_map(|&grid| drafts[grid].solution()).collect();
        match (solutions.len() == order.len()).then(|| merged(board, &solutions)) {
            Some(Ok(solution)) => draft.store_solution(&solution),
            _ if solutions.is_empty() => {}
            _ => draft.note_damaged_solution(),
        }
        drafts.iter().for_each(|one| draft.add_notes(one));
        if !is_sure {
            draft.assume(
                "its grids share too few digits to show where each lies; they were taken in reading order",
            );
        }
        Ok(draft)
    });
    for (&grid, indices) in order.iter().zip(board.grids()) {
        let written =
            finds.builder_mut(numbers[grid]).into_iter().flat_map(|builder| &mut builder.provenance.grids);
        for written in written.filter(|written| written.cells.len() == indices.len()) {
            let cells = std::mem::replace(&mut written.cells, vec![(0, CellSource::Outside); board.area()]);
            indices.iter().zip(cells).for_each(|(&index, cell)| written.cells[index] = cell);
        }
    }
    let role = if finds[owner].is_answer() { GridRole::Solution } else { GridRole::Givens };
    for &other in &numbers[1..] {
        finds.mark_joined(other);
        finds.add_written_grids(owner, other, Some(role));
    }
    finds[owner].reading = reading;
    if role == GridRole::Givens {
        finds.confirm(owner);
    }
}
