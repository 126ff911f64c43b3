//! SudokuWiki's link to a killer: `killersudoku.htm?bd=COLOURS,SUMS`.
//!
//! Each of the 81 cells has a digit for its colour, and neighbours of one colour form a cage.
//! Each then has two digits for a sum, which are `00` in all of a cage's cells but one.

use super::clues::{Passage, areas, cages_of_areas, draft_of, empty_grid};
use super::wrapped;
use crate::model::{CLASSIC_CELLS, Grid};
use crate::read::grid::Flaw;

pub const FORMAT: &str = "a link to SudokuWiki's killer solver";
const PAGE: &str = "killersudoku.";
const PARAMETER: &str = "bd=";
const DIGITS: usize = 3 * CLASSIC_CELLS;

fn is_part(byte: u8) -> bool {
    byte.is_ascii_digit() || b",%Cc".contains(&byte)
}

fn unescaped(data: &str) -> String {
    wrapped::without_spaces(data).replace("%2C", ",").replace("%2c", ",")
}

/// `link` is the first word of the text, if that is an address.
pub fn in_link(text: &str, link: &str) -> Option<Passage> {
    let link = link.to_ascii_lowercase();
    let page = link.find(PAGE)?;
    let start = page + link[page..].find(PARAMETER)? + PARAMETER.len();
    let rest = &text[start..];
    // A comma may end it, as in CSV.
    let in_one_piece = [DIGITS + 1, DIGITS + "%2C".len()].into_iter().find(|&length| {
        let is_whole = |data: &str| data.bytes().all(is_part) && unescaped(data).len() == DIGITS + 1;
        rest.get(..length).is_some_and(is_whole)
            && !rest[length..].starts_with(|next: char| next.is_ascii_digit())
    });
    let length = in_one_piece
        .or_else(|| wrapped::whole(rest, is_part, 2 * DIGITS, |data| unescaped(data).len() == DIGITS + 1))
        .unwrap_or(link.len() - start);
    Some((start + length, decode(&unescaped(&rest[..length])).map(draft_of)))
}

fn decode(data: &str) -> Result<Grid, Flaw> {
    let are_digits =
        |text: &str, count| text.len() == count && text.bytes().all(|byte| byte.is_ascii_digit());
    let (colours, sums) = data
        .split_once(',')
        .filter(|(colours, sums)| are_digits(colours, CLASSIC_CELLS) && are_digits(sums, 2 * CLASSIC_CELLS))
        .ok_or_else(|| Flaw::damaged("the link needs 81 digits for colours, a comma, and 162 for sums"))?;
    let (colours, pairs) = (colours.as_bytes(), sums.as_bytes().as_chunks::<2>().0);
    let sums: Vec<u32> =
        pairs.iter().map(|[tens, ones]| u32::from(10 * (tens - b'0') + (ones - b'0'))).collect();
    empty_grid(cages_of_areas(areas(9, |first, second| colours[first] == colours[second]), &sums)?)
}
