//! A short cut through the plainest XML, which is nearly all of a file of puzzles.
//!
//! It takes text without references, and tags such as `<cell row="1">` whose parts are one space apart.
//! At anything else, and at any fault, it stops and leaves that to quick-xml and the full checks.

use super::syntax::ascii_name_length;
use super::{FEW_ATTRIBUTES, LONG_TEXT, Parser};
use crate::read::fault::Result;
use crate::read::syntax::sink::Sink;

/// The index of the first of three bytes, within a reach that no limit on a token's length is below.
#[inline(always)]
fn find(bytes: &[u8], wanted: [u8; 3]) -> Option<usize> {
    let mut start = 0;
    // Most texts and values are too short to repay a call of memchr.
    while start < 32
        && let Some(&chunk) = bytes[start..].first_chunk::<16>()
    {
        let [first, second, third] =
            wanted.map(|byte| wide::u8x16::from_array(chunk).simd_eq(wide::u8x16::splat(byte)));
        match (first | second | third).to_bitmask() {
            0 => start += chunk.len(),
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
    Some(start + memchr::memchr3(wanted[0], wanted[1], wanted[2], &bytes[start..bytes.len().min(LONG_TEXT)])?)
}

/// The name, the value and the length of ` name="value"`.
#[inline(always)]
fn attribute_at<S: Sink>(text: &str) -> Option<(&str, &str, usize)> {
    let (name, rest) = text[1..].split_at(ascii_name_length(&text.as_bytes()[1..])?);
    let &[b'=', quote @ (b'"' | b'\''), ref inside @ ..] = rest.as_bytes() else { return None };
    let length = find(inside, [quote, b'<', b'&']).filter(|&length| inside[length] == quote)?;
    let value = &rest[2..2 + length];
    (!S::NORMALIZES || !value.contains(['\t', '\n'])).then_some((name, value, name.len() + length + 4))
}

/// The length of an end tag for a name, if that is what the bytes start with.
#[inline(always)]
fn end_tag(bytes: &[u8], name: &[u8]) -> Option<usize> {
    let [b'<', b'/', written @ .., b'>'] = bytes.get(..name.len() + 3)? else { return None };
    written.iter().zip(name).all(|(a, b)| a == b).then_some(name.len() + 3)
}

impl Parser {
    /// Parses as far as the text is plain, and returns how far that is.
    #[inline(never)]
    pub(super) fn plain<S: Sink>(&mut self, text: &str, offset: u64, sink: &mut S) -> Result<usize> {
        let (bytes, mut at, mut attributes) = (text.as_bytes(), 0, [("", ""); FEW_ATTRIBUTES]);
        let span = |start: usize, end: usize| offset + start as u64..offset + end as u64;
        // An element without children is closed before anything needs to know that it is open.
        let mut leaf: Option<&str> = None;
        while !self.open.is_empty() && self.defaults.is_empty() {
            if bytes.get(at) != Some(&b'<') {
                let Some(length) = find(&bytes[at..], *b"<&]").filter(|length| bytes[at + length] == b'<')
                else {
                    break;
                };
                sink.text(&text[at..at + length], offset + at as u64)?;
                at += length;
            }
            if bytes.get(at + 1) == Some(&b'/') {
                let Some(length) = end_tag(&bytes[at..], leaf.map_or(self.open.innermost(), str::as_bytes))
                else {
                    break;
                };
                if leaf.take().is_none() {
                    self.open.pop();
                }
                sink.close(span(at, at + length));
                at += length;
                continue;
            }
            if let Some(length) = sink.take_unparsed(&text[at..], offset + at as u64) {
                at += length;
                continue;
            }
            let Some(length) = ascii_name_length(&bytes[at + 1..]) else { break };
            let (name, mut end, mut count) = (&text[at + 1..at + 1 + length], at + 1 + length, 0);
            while bytes.get(end) == Some(&b' ')
                && count < FEW_ATTRIBUTES
                && let Some((name, value, length)) = attribute_at::<S>(&text[end..])
                && attributes[..count].iter().all(|&(earlier, _)| earlier != name)
            {
                attributes[count] = (name, value);
                (end, count) = (end + length, count + 1);
            }
            let (end, is_empty) = match bytes[end..] {
                [b'>', ..] => (end + 1, false),
                [b'/', b'>', ..] => (end + 2, true),
                [b' ', b'/', b'>', ..] => (end + 3, true),
                _ => break,
            };
            if let Some(parent) = std::mem::replace(&mut leaf, (!is_empty).then_some(name)) {
                self.open.push(parent);
            }
            sink.open(name, span(at, end))?;
            let mut start = at + 1 + length;
            for (name, value) in &attributes[..count] {
                let end = start + " =''".len() + name.len() + value.len();
                sink.attribute(name, value, span(start + 1, end));
                start = end;
            }
            if is_empty {
                sink.close(span(end, end));
            }
            at = end;
        }
        leaf.inspect(|name| self.open.push(name));
        Ok(at)
    }
}
