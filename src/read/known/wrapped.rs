//! Where a long string ends, which a mail or an editor may have broken into lines.

use crate::read::grid::split;

/// A string is looked for in no more pieces than this.
const MOST_PIECES: usize = 400;

pub fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The length of the run of such bytes at the start of a text. They must be ASCII.
pub fn run_length(text: &str, is_part: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| is_part(byte)).count()
}

/// Where each piece ends, of the string that starts a text. Pieces are runs of its alphabet with white space between them.
///
/// With digits as the alphabet, `12 34\n5x 6` has the ends 2, 5 and 7.
pub fn piece_ends(text: &str, is_part: fn(u8) -> bool) -> impl Iterator<Item = usize> {
    let next = move |&end: &usize| {
        let start = text.len() - text[end..].trim_ascii_start().len();
        let length = run_length(&text[start..], is_part);
        (length > 0).then_some(start + length)
    };
    std::iter::successors(Some(run_length(text, is_part)), next).take(MOST_PIECES)
}

/// The fewest pieces that make a whole string, or `None` if none do within `longest` bytes.
/// `is_whole` gets them without their white space.
pub fn whole(
    text: &str,
    is_part: fn(u8) -> bool,
    longest: usize,
    is_whole: impl Fn(&str) -> bool,
) -> Option<usize> {
    let (mut joined, mut start) = (String::new(), 0);
    for end in piece_ends(text, is_part) {
        joined.push_str(text[std::mem::replace(&mut start, end)..end].trim_ascii_start());
        if joined.len() > longest {
            break;
        } else if is_whole(&joined) {
            return Some(end);
        }
    }
    None
}

/// Where the line ends that a part of a text lies in.
pub fn line_end(text: &str, part: &str) -> usize {
    let start = split::start_of(part, text);
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]).map_or(text.len(), |length| start + length)
}
