//! Cuts a row, or a whole grid written as a list, into its cells.

use super::symbols::{Symbol, is_invisible, narrow};
use crate::model::CLASSIC_CELLS;

/// Cells, each with its byte offset in the text.
#[derive(Default)]
pub struct Cells {
    pub symbols: Vec<Symbol>,
    pub offsets: Vec<u32>,
}

impl Cells {
    pub const fn len(&self) -> usize {
        self.symbols.len()
    }

    fn push(&mut self, symbol: Symbol, part: &str, whole: &str) {
        self.symbols.push(symbol);
        self.offsets.push(start_of(part, whole) as u32);
    }
}

/// No grid is written in more bytes than this.
pub const LONGEST_GRID: usize = 16 << 10;

/// The commonest form by far: 81 digits or dots.
#[inline(always)]
pub fn classic(text: &[u8]) -> Option<[u8; CLASSIC_CELLS]> {
    as_classic(text).map(classic_values)
}

/// The same in two steps, which spares a hot path from moving the values about.
#[inline(always)]
pub fn as_classic(text: &[u8]) -> Option<&[u8; CLASSIC_CELLS]> {
    let is_stray = |byte: u8| (byte.wrapping_sub(b'0') > 9) & (byte != b'.');
    text.try_into().ok().filter(|text: &&[u8; CLASSIC_CELLS]| {
        text.iter().fold(0, |any, &byte| any | u8::from(is_stray(byte))) == 0
    })
}

#[inline(always)]
pub fn classic_values(text: &[u8; CLASSIC_CELLS]) -> [u8; CLASSIC_CELLS] {
    let mut values = [0; CLASSIC_CELLS];
    // A dot is just below the digits.
    values.iter_mut().zip(text).for_each(|(value, byte)| *value = byte.saturating_sub(b'0'));
    values
}

/// The values of cells that were gathered from several rows. Blanks of two kinds could be dates, as in `2026.1.15`.
#[inline(always)]
pub fn gathered(cells: &[u8; CLASSIC_CELLS]) -> Option<[u8; CLASSIC_CELLS]> {
    let has = |blank: u8| cells.iter().fold(0, |any, &byte| any | u8::from(byte == blank)) != 0;
    if has(b'.') & has(b'0') { None } else { classic(cells) }
}

/// 81 digits and spaces, where a space is a blank.
pub fn spaced(text: &str) -> Option<[u8; CLASSIC_CELLS]> {
    let is_spaced = text.contains(' ') && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    let is_row_of_candidates = || !text.contains("  ") && pencilled(text).is_some();
    (text.len() == CLASSIC_CELLS && is_spaced && !is_row_of_candidates())
        .then(|| classic(text.replace(' ', ".").as_bytes()))?
}

pub const fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '｜' | '│' | '┃' | '║')
}

fn is_delimiter(symbol: char) -> bool {
    matches!(narrow(symbol), ',' | ';' | '、')
}

/// What may stand between cells without being one.
#[inline]
pub fn is_filler(symbol: char) -> bool {
    !symbol.is_ascii_digit() && symbol != '.' && is_other_filler(symbol)
}

fn is_other_filler(symbol: char) -> bool {
    let is_punctuation = matches!(
        narrow(symbol),
        '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '/' | ':' | '+' | '“' | '”' | '‘' | '’'
    );
    is_punctuation || symbol.is_whitespace() || is_bar(symbol) || is_delimiter(symbol) || is_invisible(symbol)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_filler).filter(|word| !word.is_empty())
}

/// Whether a word is one cell, and not several run together.
fn is_one_cell(word: &str) -> bool {
    match Symbol::of_text(word) {
        Symbol::Number(number) => {
            number <= 25 && (word.chars().count() <= 2 || word.len() == 3 && word.ends_with(".0"))
        }
        symbol => symbol != Symbol::Text,
    }
}

pub fn cells(text: &str) -> Cells {
    with_entries(text)
        .or_else(|| fields(text))
        .or_else(|| boxed(text))
        .or_else(|| pencilled(text))
        .unwrap_or_else(|| plain(text))
}

/// A cell in each word, or else in each character.
fn plain(text: &str) -> Cells {
    // Two characters can be one cell only where there are enough words for a grid above 9x9.
    let are_padded = || words(text).all(|word| word.len() == 2 && word.starts_with('0'));
    let as_words = words(text).all(is_one_cell)
        && (words(text).count() > 9
            || (words(text).count() >= 4 && are_padded())
            || words(text).all(|word| word == "-1" || word.chars().count() == 1));
    let mut cells = Cells::default();
    for word in words(text) {
        if as_words {
            cells.push(Symbol::of_text(word), word, text);
            continue;
        }
        for (at, symbol) in word.char_indices() {
            // Word processors turn three dots into an ellipsis.
            let (symbol, count) = if symbol == '…' { ('.', 3) } else { (symbol, 1) };
            (0..count).for_each(|_| cells.push(Symbol::of_char(symbol), &word[at..], text));
        }
    }
    cells
}

/// 81 cells run together, in which a player's entries are written `+5` or `5*`.
fn with_entries(text: &str) -> Option<Cells> {
    let run = text.trim();
    let mark = ['+', '*'].into_iter().find(|&mark| run.len() > CLASSIC_CELLS && run.contains(mark))?;
    classic(run.replace(mark, "").as_bytes())?;
    let mut cells = Cells::default();
    for (at, symbol) in run.char_indices().filter(|&(_, symbol)| symbol != mark) {
        let is_entry = if mark == '+' { run[..at].ends_with(mark) } else { run[at + 1..].starts_with(mark) };
        // Only a digit can be marked. Elsewhere these signs part rows, or are blanks.
        (!is_entry || matches!(symbol, '1'..='9')).then_some(())?;
        cells.push(
            if is_entry { Symbol::of_char(symbol).as_entry() } else { Symbol::of_char(symbol) },
            &run[at..],
            text,
        );
    }
    Some(cells)
}

/// The runs of exactly 81 digits and dots in a text such as a link, each with its start.
pub fn classic_runs(text: &str) -> impl Iterator<Item = (usize, [u8; CLASSIC_CELLS])> {
    let runs = text.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '.');
    runs.filter_map(|run| Some((start_of(run, text), classic(run.as_bytes())?)))
}

/// Where a part of a text starts in it.
pub fn start_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A cell between each two commas, tabs or bars, where an empty field is a blank.
fn fields(text: &str) -> Option<Cells> {
    let framed = text.trim();
    let (inside, is_separator): (&str, fn(char) -> bool) = if text.contains(is_delimiter) {
        (framed, is_delimiter)
    } else if text.contains('\t') && !text.contains('\n') {
        (text.trim_matches([' ', '\r']), |symbol| symbol == '\t')
    } else if text.contains(is_bar) {
        (framed.strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar)).unwrap_or(framed), is_bar)
    } else {
        return None;
    };
    let mut cells = Cells::default();
    for field in inside.split(is_separator) {
        let mut words = words(field);
        let word = words.next().unwrap_or(&field[..0]);
        let symbol = Symbol::of_text(word);
        // A word or a large number is one stray cell; a run of cells means another layout.
        let is_run = !is_one_cell(word) && word.chars().count() > 2 && !word.contains(char::is_alphabetic);
        if words.next().is_some() || is_run {
            return None;
        }
        cells.push(symbol, word, text);
    }
    (cells.len() >= 4).then_some(cells)
}

/// Three boxes between bars, with spaces for blanks: a cell's distance from its bar says which it is.
fn boxed(text: &str) -> Option<Cells> {
    text.bytes().all(|byte| matches!(byte, b' ' | b'|' | b'1'..=b'9')).then_some(())?;
    let bars: Vec<usize> = text.match_indices('|').map(|(at, _)| at).collect();
    let ([first, second] | [_, first, second, _]) = bars[..] else { return None };
    let steps: [usize; 3] = match second - first {
        4 => [1, 2, 3],
        8 => [2, 4, 6],
        _ => return None,
    };
    let mut cells = Cells::default();
    for cell in 0..9 {
        let place = (first + cell / 3 * (second - first) + steps[cell % 3]).checked_sub(second - first);
        let part = place.and_then(|at| text.get(at..=at)).unwrap_or(&text[..0]);
        cells.push(if part.trim().is_empty() { Symbol::Blank } else { Symbol::of_text(part) }, part, text);
    }
    let digits = cells.symbols.iter().filter(|symbol| symbol.number().is_some()).count();
    (digits == text.bytes().filter(u8::is_ascii_digit).count()).then_some(cells)
}

/// Nine words, each a digit, a player's `u7`, or the candidates of a blank cell.
fn pencilled(text: &str) -> Option<Cells> {
    if words(text).count() != 9 || words(text).all(|word| word.len() == 1) {
        return None;
    }
    let mut cells = Cells::default();
    for word in words(text) {
        let symbol = match word.as_bytes() {
            &[digit @ b'1'..=b'9'] => Symbol::Number(digit - b'0'),
            &[b'u', digit @ b'1'..=b'9'] => Symbol::Entry(digit - b'0'),
            marks @ [b'1'..=b'9', .., b'1'..=b'9'] if marks.is_sorted_by(|a, b| a < b) => Symbol::Candidates,
            _ => return None,
        };
        cells.push(symbol, word, text);
    }
    Some(cells)
}
