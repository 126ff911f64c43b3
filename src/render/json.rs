//! JSON, through serde_json, and the fields that its outputs share.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CharEscape, Formatter};

use crate::model::{Metadata, Rating};

/// Spells every control character and line separator as `\uXXXX`, so that an object is safe to show
/// on a terminal and is one line to every tool.
struct OneLine;

fn write_code(out: &mut (impl Write + ?Sized), symbol: char) -> io::Result<()> {
    write!(out, "\\u{:04x}", u32::from(symbol))
}

impl Formatter for OneLine {
    fn write_char_escape<W: Write + ?Sized>(&mut self, out: &mut W, escape: CharEscape) -> io::Result<()> {
        match escape {
            CharEscape::Quote => out.write_all(b"\\\""),
            CharEscape::ReverseSolidus => out.write_all(b"\\\\"),
            CharEscape::Solidus => out.write_all(b"/"),
            CharEscape::Backspace => write_code(out, '\u{8}'),
            CharEscape::FormFeed => write_code(out, '\u{c}'),
            CharEscape::LineFeed => write_code(out, '\n'),
            CharEscape::CarriageReturn => write_code(out, '\r'),
            CharEscape::Tab => write_code(out, '\t'),
            CharEscape::AsciiControl(byte) => write_code(out, byte.into()),
        }
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().max() < Some(0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|symbol| match symbol {
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => write_code(out, symbol),
            _ => write!(out, "{symbol}"),
        })
    }
}

/// Appends a value. That cannot fail: the target is memory, and every key is a string.
fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(&mut serde_json::Serializer::with_formatter(out, OneLine)).expect("the value is JSON");
}

pub fn append_line(out: &mut Vec<u8>, value: &impl Serialize) {
    append(out, value);
    out.push(b'\n');
}

/// Appends an item of an array, on a line of its own.
pub fn append_item(out: &mut Vec<u8>, value: &impl Serialize, is_first: bool) {
    out.extend_from_slice(if is_first { b"\n" } else { b",\n" });
    append(out, value);
}

/// A string, from how a value prints.
pub struct Shown<T>(pub T);

impl<T: Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A field for each label that a puzzle has.
pub struct LabelFields<'a>(pub &'a Metadata);

impl Serialize for LabelFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.fields())
    }
}

#[derive(Serialize)]
pub struct Rated {
    rating: f64,
    grade: &'static str,
    rating_is_lower_bound: bool,
}

impl From<Rating> for Rated {
    fn from(rating: Rating) -> Self {
        Self {
            rating: rating.value(),
            grade: rating.grade().as_str(),
            rating_is_lower_bound: rating.lower_bound,
        }
    }
}
