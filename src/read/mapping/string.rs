//! A whole grid in one text: run together, as a list, or in lines.

use crate::model::{CLASSIC_CELLS, Rules};
use crate::read::grid::{Boards, Draft, Flaw, Reading, Symbol, Tally, size_for, size_near, split};

/// The length of a 4x4 grid.
pub const SHORTEST: usize = 16;

/// `offset` is where the text starts, if that is known.
pub fn extract(whole: &str, offset: Option<u64>, boards: &Boards) -> Reading {
    if let Some(values) =
        split::classic(whole.as_bytes()).or_else(|| split::spaced(whole).filter(|_| whole.contains("  ")))
    {
        return Ok(Draft::classic(values));
    }
    if is_rounded(whole) {
        let cause = "a spreadsheet has taken it for a number and rounded it; format its cell as text, and enter it again";
        let cells = CLASSIC_CELLS as u16;
        return Err(Flaw::tallied(cause, Tally { size: 9, cells, blanks: cells / 2, strays: 0, highest: 9 }));
    }
    let (boxes, text) = with_box_prefix(whole);
    if text.len() >= split::LONGEST_GRID || is_prose(text) {
        return Err(Flaw::tallied("this is no grid of digits", Tally::default()));
    }
    let mut cells = split::cells(text);
    let start = offset.map(|offset| offset + (whole.len() - text.len()) as u64);
    if let Some(reading) =
        boards.read_list(&cells.symbols, |index| Some(start? + u64::from(cells.offsets[index])))
    {
        return reading;
    }
    if size_for(cells.len()).is_none() && cells.symbols.last() == Some(&Symbol::Empty) {
        cells.symbols.pop();
    }
    let symbols = &mut cells.symbols;
    let Some(size) = size_for(symbols.len()) else {
        return Err(match size_near(symbols.len()) {
            _ if symbols.len().is_multiple_of(CLASSIC_CELLS) => Flaw::miscounted(symbols, 9),
            Some(size) => Flaw::miscounted(symbols, size),
            None => {
                Flaw::in_cells(format_args!("it has {} cells, which fill no grid", symbols.len()), symbols, 9)
            }
        });
    };
    if let Some(length) = odd_line(text, size) {
        let cause = format!("a row of it has {length} cells, not {size}");
        return Err(Flaw::in_cells(cause, symbols, size));
    }
    if symbols.len() == CLASSIC_CELLS {
        Symbol::read_as_flags(symbols);
    }
    let draft = Draft::from_symbols(symbols, |index| Some(start? + u64::from(cells.offsets[index])))?;
    Ok(draft.with_rules(boxes))
}

/// The byte at which each cell of a text starts, if [`extract`] has made a grid of it.
pub fn cell_starts(whole: &str) -> Vec<usize> {
    let (cells, padding) = whole.split_at_checked(CLASSIC_CELLS).unwrap_or_default();
    if padding.trim().is_empty()
        && (split::as_classic(cells.as_bytes()).is_some() || split::spaced(cells).is_some())
    {
        return (0..CLASSIC_CELLS).collect();
    }
    let (_, text) = with_box_prefix(whole);
    split::cells(text).offsets.into_iter().map(|at| split::start_of(text, whole) + at as usize).collect()
}

/// Whether it is a number such as `9.3E+80`, which is what becomes of 81 digits less their leading zeros.
fn is_rounded(text: &str) -> bool {
    text.contains(['E', 'e'])
        && text.trim().replace(',', ".").parse().is_ok_and(|number: f64| (1e55..1e81).contains(&number))
}

/// Whether it starts with words, which cells with letters are not.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| {
        (3..SHORTEST).contains(&word.len())
            && word.chars().all(char::is_alphabetic)
            && word.contains(|symbol: char| symbol.is_lowercase() && symbol != 'x' && symbol != 'o')
    };
    text.split_whitespace().take(3).any(is_word)
}

/// The length of a line that is too long or short, where another makes up for it in the count.
fn odd_line(text: &str, size: usize) -> Option<usize> {
    let lines = || text.lines().filter(|line| line.contains(|symbol| !split::is_filler(symbol)));
    let length =
        |line: &str| split::cells(line).symbols.iter().filter(|&&symbol| symbol != Symbol::Empty).count();
    (!text.contains(",,") && lines().count() == size)
        .then(|| lines().map(length).find(|&length| length != size))?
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
