//! A whole puzzle on one line, among whatever else the line holds.

use crate::model::{CLASSIC_CELLS, Problem, Rules};
use crate::read::declared::region_labels;
use crate::read::grid::draft::{Draft, Flaw, FlawKind, Reading, size_for, size_near};
use crate::read::grid::split;
use crate::read::grid::symbols::{Alphabet, Symbol, could_start_a_puzzle, has_many_blanks, mostly_fit};

/// A shorter word could be a row of a large grid.
const SHORTEST_WORD: usize = 32;

pub struct Line<'a> {
    pub reading: Reading,
    /// Where the grid starts in the line.
    pub start: usize,
    pub before: &'a str,
    pub after: &'a str,
}

impl Line<'_> {
    const fn whole(reading: Reading) -> Self {
        Self { reading, start: 0, before: "", after: "" }
    }
}

/// Whether a line is a puzzle with spaces for blanks that an editor has trimmed.
fn is_trimmed(line: &str) -> bool {
    // The numbers of a wide grid's row, or of its heading, are all different.
    let repeats_digits =
        || (b'3'..=b'9').filter(|&digit| line.bytes().filter(|&byte| byte == digit).count() > 2).count() > 2;
    (64..CLASSIC_CELLS).contains(&line.len())
        && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && line.contains("  ")
        && repeats_digits()
        && split::cells(line).len() > 9
}

/// The puzzles on a line that starts at `offset`.
pub fn puzzles_in(line: &str, offset: u64) -> Vec<Line<'_>> {
    let without_padding = line
        .split_at_checked(CLASSIC_CELLS)
        .filter(|(_, rest)| rest.trim().is_empty())
        .map_or(line, |(cells, _)| cells);
    if let Some(values) = split::spaced(without_padding) {
        let has_givens = values.iter().any(|&value| value != 0);
        return has_givens.then(|| Line::whole(Ok(Draft::new(9, values.to_vec())))).into_iter().collect();
    }
    if is_trimmed(line) {
        let cause = format!(
            "it has {} characters, not {CLASSIC_CELLS}; if its blanks are spaces, keep those at both ends",
            line.len()
        );
        return vec![Line::whole(Err(Flaw::near_miss(cause, None)))];
    }
    if let Some(reading) = with_regions(line.trim(), offset) {
        return vec![Line::whole(reading)];
    }
    let mut found: Vec<Line<'_>> = Vec::new();
    let words = line.split(|symbol: char| {
        (split::is_filler(symbol) && symbol != '/' && symbol != '+') || symbol == '=' || symbol == '#'
    });
    for word in words.filter(|word| word.len() >= SHORTEST_WORD) {
        let Some(next) = part_of(line, word, offset) else { continue };
        match (found.last_mut(), next.reading) {
            (Some(Line { reading: Ok(puzzle), after, .. }), Ok(grid))
                if puzzle.solution.is_none() && puzzle.size == grid.size && !grid.values.contains(&0) =>
            {
                (puzzle.solution, *after) = (Some(grid.values), next.after);
            }
            (Some(Line { reading: Ok(first), after, .. }), Ok(grid))
                if first.size == grid.size && !first.values.contains(&0) =>
            {
                (first.solution, *after) =
                    (Some(std::mem::replace(&mut first.values, grid.values)), next.after);
            }
            (Some(Line { reading: Err(_), .. }), Ok(grid)) if !grid.values.contains(&0) => {}
            (_, reading) => found.push(Line { reading, ..next }),
        }
    }
    if found.is_empty() && line.len() >= SHORTEST_WORD {
        found.extend(enclosed(line).find_map(|part| part_of(line, part, offset)));
    }
    found
}

/// The line itself, then each part of it in quotes or brackets, then what follows a label.
fn enclosed(line: &str) -> impl Iterator<Item = &str> {
    let quoted = ['\'', '"'].into_iter().flat_map(|quote| line.split(quote).skip(1).step_by(2));
    let bracketed = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().flat_map(|(open, close)| {
        line.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
    });
    let labelled = line.split_once(['=', ':']).map(|(_, rest)| rest);
    let uncommented = line.split_once('#').map_or(line, |(cells, _)| cells);
    quoted.chain(bracketed).chain(labelled).chain([uncommented]).filter(|part| part.len() >= SHORTEST_WORD)
}

fn part_of<'a>(line: &'a str, part: &'a str, offset: u64) -> Option<Line<'a>> {
    let start = part.as_ptr().addr() - line.as_ptr().addr();
    let reading = match split::classic(part.as_bytes()).or_else(|| split::spaced(part)) {
        Some(values) => Ok(Draft::new(9, values.to_vec())),
        None => grid(part, offset + start as u64)?,
    };
    Some(Line { reading, start, before: &line[..start], after: &line[start + part.len()..] })
}

fn grid(text: &str, offset: u64) -> Option<Reading> {
    let mut cells = (text.len() < split::LONGEST_GRID).then(|| split::cells(text))?;
    if size_for(cells.len()).is_none() && cells.symbols.last() == Some(&Symbol::Empty) {
        cells.pop();
    }
    let (symbols, count) = (&cells.symbols, cells.len());
    let has_digits = symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(_)))
        || text.bytes().all(|byte| byte == b'.');
    let blanks = symbols.iter().filter(|symbol| symbol.is_blank()).count();
    match size_for(count)
        .filter(|&size| size >= 6 && Rules::for_size(size).is_ok() && mostly_fit(symbols, size))
    {
        Some(size) if has_digits || size > 9 && blanks > size => {
            match Draft::from_symbols(symbols, size, |index| Some(offset + u64::from(cells.offsets[index]))) {
                Ok(draft) if size != 9 && !draft.is_convincing() => could_start_a_puzzle(symbols)
                    .then(|| Err(Flaw::faint(format_args!("it has {count} cells, not {CLASSIC_CELLS}")))),
                Err(_) if size > 9 && !has_many_blanks(symbols) => None,
                reading => Some(reading),
            }
        }
        _ if !has_digits || count < SHORTEST_WORD => None,
        _ => {
            let size = size_near(count).filter(|&size| size == 9 || (size > 9 && has_many_blanks(symbols)));
            let expected = size.unwrap_or(9);
            let flaw =
                Flaw::near_miss(format_args!("it has {count} cells, not {}", expected * expected), None);
            let is_spaced = text.contains("   ") && blanks == 0;
            (mostly_fit(symbols, expected) && !is_spaced && (size.is_some() || could_start_a_puzzle(symbols)))
                .then(|| Err(if size.is_some() { flaw } else { Flaw { kind: FlawKind::Faint, ..flaw } }))
        }
    }
}

/// Andoku's `givens|regions|extra`.
fn with_regions(line: &str, offset: u64) -> Option<Reading> {
    let mut fields = line.split('|');
    let (givens, regions, extra) = (fields.next()?, fields.next()?, fields.next().unwrap_or_default());
    let size = size_for(givens.len()).filter(|&size| size >= 5 && !givens.contains(split::is_filler))?;
    if fields.next().is_some() || extra.len() > 1 || !(regions.is_empty() || regions.len() == givens.len()) {
        return None;
    }
    let symbols = split::cells(givens).symbols;
    let mut draft = match Draft::from_symbols(&symbols, size, |index| Some(offset + index as u64)) {
        Ok(draft) => draft,
        flawed => return Some(flawed),
    };
    // A solution after the bar has the shape of a map of regions, but repeats no digit in a row.
    let as_digits = Alphabet::Usual.values(&split::cells(regions).symbols, size).ok();
    if as_digits.is_some_and(|digits| {
        digits.len() == symbols.len() && digits.windows(2).filter(|pair| pair[0] == pair[1]).count() < size
    }) {
        return None;
    }
    let rules = match region_labels(regions) {
        Some(labels) => Rules::jigsaw(&labels),
        None => Rules::for_size(size),
    };
    let rules = match extra {
        "" => rules,
        "X" | "x" => rules.map(Rules::and_diagonals),
        "H" | "h" => rules.and_then(Rules::and_hyper),
        "P" | "p" => return Some(Err(Flaw::unsupported("percent"))),
        "C" | "c" => return Some(Err(Flaw::unsupported("colour"))),
        _ => {
            return Some(Err(Flaw::refused(
                Problem::Unsupported,
                format!("the extra rule {extra} is not supported"),
            )));
        }
    };
    Some(rules.map_err(Flaw::damaged).map(|rules| {
        draft.rules = Some(rules);
        draft
    }))
}
