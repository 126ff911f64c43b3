//! A whole grid in one text or attribute: run together, or as a list.

use super::{Context, Evidence, opensudoku};
use crate::model::Rules;
use crate::read::grid::draft::{Draft, Flaw, Reading, is_mask, size_for, size_near};
use crate::read::grid::split;
use crate::read::grid::symbols::{Symbol, could_start_a_puzzle, has_many_blanks, mostly_fit};
use crate::read::vocabulary::Role;

/// The length of a 4x4 grid.
pub const SHORTEST: usize = 16;

/// Fewer cells than this are not taken for what is left of a puzzle.
pub const SHORTEST_REMAINS: usize = 18;

/// Whether a text is long and mostly digits and dots.
pub fn looks_like_cells(text: &str) -> bool {
    let text = text.trim_ascii().as_bytes();
    let head = &text[..text.len().min(200)];
    text.len() >= SHORTEST
        && 10 * head.iter().filter(|byte| !byte.is_ascii_alphabetic() && byte.is_ascii()).count()
            >= 9 * head.len()
}

/// Whether a grid of digits is neither a matrix of zeros and ones, nor named as something else.
#[inline]
pub fn is_plausible(values: &[u8], role: Role) -> bool {
    matches!(role, Role::Fixed | Role::Editable)
        || !(is_mask(values) || matches!(role, Role::Regions | Role::Box | Role::Id | Role::Candidates))
}

/// `offset` is where the text starts, if known. `is_expected` tells whether its siblings are puzzles.
#[inline]
pub fn read(
    text: &str,
    offset: Option<u64>,
    role: Role,
    context: Context<'_>,
    is_expected: impl FnOnce() -> bool,
) -> Option<Reading> {
    let is_named =
        context.evidence == Evidence::Named && matches!(role, Role::Puzzle | Role::Givens | Role::Grid);
    if text.len() < SHORTEST && !is_named && !(text.is_empty() && is_expected()) {
        return None;
    }
    let is_short = text.len() < split::LONGEST_GRID;
    let reading = if text.len() >= SHORTEST && is_short { grid(text, offset, role, context) } else { None };
    reading.or_else(|| {
        let text = text.trim();
        let cells = (is_short && (looks_like_cells(text) || !text.starts_with(char::is_alphabetic)))
            .then(|| split::cells(text).symbols);
        let is_suspect = match &cells {
            _ if text.is_empty() => offset.is_none(),
            Some(cells) => is_named || (cells.len() >= SHORTEST_REMAINS && could_start_a_puzzle(cells)),
            None => is_named,
        };
        let cause = cells.map_or("this is no grid of digits".to_owned(), |cells| {
            format!("it has {} cells, which fill no grid like the others", cells.len())
        });
        is_suspect.then(|| Err(Flaw::faint(cause)))
    })
}

fn grid(whole: &str, offset: Option<u64>, role: Role, context: Context<'_>) -> Option<Reading> {
    if let Some(reading) = opensudoku::read(whole) {
        return Some(reading);
    }
    if let Some(values) =
        split::spaced(whole).filter(|_| context.evidence > Evidence::None || whole.contains("  "))
    {
        return values
            .iter()
            .any(|&value| value != 0)
            .then(|| Ok(context.in_stated_order(Draft::new(9, values.to_vec()))));
    }
    let (rules, text) = with_box_prefix(whole);
    if text.split_whitespace().take(3).any(is_word) {
        return None;
    }
    let mut cells = split::cells(text);
    if size_for(cells.len()).is_none() && cells.symbols.last() == Some(&Symbol::Empty) {
        cells.pop();
    }
    let symbols = &cells.symbols;
    let Some(size) = size_for(symbols.len()) else {
        let size = size_near(symbols.len())
            .filter(|&size| size >= 9 && mostly_fit(symbols, size) && has_blanks(symbols, role))?;
        return Some(Err(Flaw::near_miss(
            format_args!("it has {} cells, not {}", symbols.len(), size * size),
            None,
        )));
    };
    let is_stated = rules.is_some() || context.stated_size() == Some(size);
    // Short runs of digits are more often dates and serial numbers, and those have no dots.
    let has_dots = symbols.iter().filter(|&&symbol| symbol == Symbol::Blank).count() >= size;
    let is_possible = size == 9
        || is_stated
        || (Rules::for_size(size).is_ok() && (size > 9 || has_dots || context.evidence == Evidence::Named));
    if !is_possible || !mostly_fit(symbols, size) || has_uneven_lines(text, size) {
        return None;
    }
    let start = offset.map(|offset| offset + (whole.len() - text.len()) as u64);
    match Draft::from_symbols(symbols, size, |index| Some(start? + u64::from(cells.offsets[index]))) {
        Ok(draft) if !is_stated && draft.is_nine_in_disguise() => {
            Some(Err(Flaw::near_miss(format_args!("it has {} cells, not 81", symbols.len()), None)))
        }
        Ok(draft) => {
            let is_accepted = rules.is_some()
                || context.accepts(&draft)
                || (size == 9
                    && draft.given_count() == 0
                    && !symbols.contains(&Symbol::Empty)
                    && text.contains(['.', '0']));
            let is_puzzle = is_accepted
                && (matches!(role, Role::Puzzle | Role::Givens) || is_plausible(&draft.values, role));
            is_puzzle.then(|| Ok(context.in_stated_order(Draft { rules, ..draft })))
        }
        Err(flaw) => has_blanks(symbols, role).then_some(Err(flaw)),
    }
}

/// Whether it is a word of prose, which cells with letters are not.
fn is_word(text: &str) -> bool {
    (3..SHORTEST).contains(&text.len())
        && text.chars().all(char::is_alphabetic)
        && text.contains(|symbol: char| symbol.is_lowercase() && symbol != 'x' && symbol != 'o')
}

/// Whether its name or its blanks make a flawed text a near miss.
fn has_blanks(symbols: &[Symbol], role: Role) -> bool {
    matches!(role, Role::Solution | Role::Puzzle | Role::Givens) || has_many_blanks(symbols)
}

/// Whether the text is in rows of which one is long and another short, which the count would hide.
fn has_uneven_lines(text: &str, size: usize) -> bool {
    let lines = || text.lines().filter(|line| line.contains(|symbol| !split::is_filler(symbol)));
    let length =
        |line: &str| split::cells(line).symbols.iter().filter(|&&symbol| symbol != Symbol::Empty).count();
    !text.contains(",,") && lines().count() == size && lines().any(|line| length(line) != size)
}

/// Takes off a box shape such as `3-2:`.
fn with_box_prefix(text: &str) -> (Option<Rules>, &str) {
    let trimmed = text.trim_start();
    match trimmed.as_bytes() {
        &[width @ b'2'..=b'9', b'-' | b'x', height @ b'2'..=b'9', b':', ..] => {
            (Rules::with_boxes(usize::from(width - b'0'), usize::from(height - b'0')).ok(), &trimmed[4..])
        }
        _ => (None, text),
    }
}
