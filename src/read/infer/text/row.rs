//! Tells the lines that are rows of a grid from borders, titles and prose.

use std::ops::Range;

use crate::model::Rules;
use crate::read::grid::Symbol;
use crate::read::grid::split;
use crate::read::infer::sheet::Row;
use crate::read::vocabulary::{Role, role_of};

/// No row is written in more bytes than this.
const LONGEST_ROW: usize = 600;
/// The letters and the digits of a short title. More digits could be a row of a 6x6 grid.
const LONGEST_PREFIX: usize = 3;
const LONGEST_COUNT: usize = 5;

/// Whether a line only draws a border.
pub fn is_border(line: &str) -> bool {
    let is_stroke = |symbol: char| {
        matches!(symbol, '-' | '*' | '=' | '_' | '~' | '—' | '–')
            || (('\u{2500}'..='\u{257f}').contains(&symbol) && !split::is_bar(symbol))
    };
    let is_drawing =
        |symbol: char| is_stroke(symbol) || split::is_filler(symbol) || matches!(symbol, '.' | '#');
    !line.bytes().any(|byte| byte.is_ascii_digit())
        && line.chars().all(is_drawing)
        && line.chars().filter(|&symbol| is_stroke(symbol)).count() >= 3
}

/// Whether a line is a title such as `P100`, `A-10` or `No. 1`, though its characters could all be cells.
pub fn is_serial(line: &str) -> bool {
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let (letters, number) = (&line[..line.len() - rest.len()], rest.trim_start_matches([' ', '.', '-', '#']));
    // `x123` has a blank, and `A 1234` is the first row of a small grid with headings.
    let could_be_row = letters.chars().all(|letter| "xXoO".contains(letter))
        || (letters.eq_ignore_ascii_case("a") && !rest.starts_with('-') && number.len() >= Rules::MIN_SIZE);
    letters.len() <= LONGEST_PREFIX && is_count(number) && !could_be_row
}

/// Whether a line is plainly a title, and no row.
pub fn is_title(line: &str) -> bool {
    is_serial(line) || (line.starts_with(char::is_alphabetic) && row_in(line, 0).is_none())
}

/// Whether a line only counts, as `12` and `12.` do.
pub fn is_count(line: &str) -> bool {
    let digits = line.strip_suffix(['.', ':', ')']).unwrap_or(line);
    (1..=LONGEST_COUNT).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_date(line: &str) -> bool {
    let parts: Vec<&str> = line.trim().split(['-', '/', '.']).collect();
    let lengths: Vec<usize> = parts.iter().map(|part| part.len()).collect();
    let is_year = |part: &str| part.starts_with("19") || part.starts_with("20");
    // A row such as 1983.5.67 has no zero and no digit twice, which is rare in a date.
    let could_be_row = !line.contains('0') && ('1'..='9').all(|digit| line.matches(digit).count() <= 1);
    !could_be_row
        && parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
        && match lengths[..] {
            [4, 1..=2, 1..=2] => is_year(parts[0]),
            [1..=2, 1..=2, 4] => is_year(parts[2]),
            _ => false,
        }
}

/// The cells of a line that starts at `offset`, unless it is words.
pub fn row_in(line: &str, offset: u64) -> Option<Row> {
    let span = without_words_around(line);
    let text = Some(&line[span.clone()]).filter(|text| text.len() <= LONGEST_ROW && !is_date(text))?;
    let cells = split::cells(text);
    let offsets = cells.offsets.iter().map(|&at| offset + span.start as u64 + u64::from(at)).collect();
    is_row(text, &cells.symbols).then_some(Row { offset, symbols: cells.symbols, offsets, ..Row::default() })
}

/// The line without a label such as `Row 1:` or `board =` before it, and a comment after it.
fn without_words_around(line: &str) -> Range<usize> {
    let comment =
        line.find(" #").or_else(|| line.find("//")).filter(|&at| line[at..].contains(char::is_alphabetic));
    let text = &line[..comment.unwrap_or(line.len())];
    let label = text.find(':').filter(|&at| text[..at].trim().len() > 2 && role_of(&text[..at]) == Role::Row);
    let assignment = text.find('=').filter(|_| text.contains(['[', '(', '{']));
    // An item of a list in YAML or Markdown: what follows is in brackets or quotes, or one run.
    let item = text.trim_start().strip_prefix("- ").filter(|rest| {
        rest.starts_with(['[', '"', '\'']) || (rest.len() > 3 && !rest.trim_end().contains(split::is_filler))
    });
    label.or(assignment).or(item.map(|rest| split::start_of(rest, text) - 1)).map_or(0, |at| at + 1)
        ..text.len()
}

fn is_row(text: &str, symbols: &[Symbol]) -> bool {
    let count = |wanted: fn(&Symbol) -> bool| symbols.iter().filter(|symbol| wanted(symbol)).count();
    if symbols.is_empty() || symbols.contains(&Symbol::Text) {
        // Fields keep their place in a sheet, even as a heading.
        return symbols.len() >= 9;
    }
    let is_word = |word: &str| {
        word.len() > 1 && word.contains(|symbol: char| symbol.is_lowercase() && !"xo".contains(symbol))
    };
    let has_words = text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word);
    let is_spaced_out = text.split(split::is_filler).all(|word| word.len() <= 2);
    let strays = count(|symbol| !symbol.fits(9) && symbol.number().is_none());

    // Letters are digits in a large grid, headings where they stand apart, and otherwise a slip at most.
    let is_one_run =
        !text.trim().contains(' ') && count(|symbol| matches!(symbol, Symbol::Letter(16..))) == 0;
    let is_large = symbols.len() >= 10
        && (is_spaced_out || is_one_run || (!has_words && count(|symbol| symbol.is_blank()) > 1));
    is_large || (!has_words && (strays == 0 || (symbols.len() >= 4 && (strays == 1 || is_spaced_out))))
}
