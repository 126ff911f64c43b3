//! A text as the reader sees it, with the way back to the bytes that spell it.
//!
//! ```text
//! source   5&#51;<!-- x --><![CDATA[..]]>7
//! flat     53..7
//! ```

use std::ops::Range;

use crate::model::{Span, Syntax};
use crate::read::lexicon::{local_name, named_entity};

/// Stands for an entity of the document's own, whose text is not in this place.
const ENTITY: char = '\u{fffc}';
const LONGEST_REFERENCE: usize = 40;

#[derive(Default)]
pub struct Flat {
    pub text: String,
    /// Where each part of the text starts, and its span in the source. A part as long as its span is verbatim.
    parts: Vec<(usize, Span)>,
}

impl Flat {
    pub fn verbatim(text: &str, offset: u64) -> Self {
        Self { text: text.to_owned(), parts: vec![(0, offset..offset + text.len() as u64)] }
    }

    /// Whether the content of an XML element is lines with tags for their ends.
    pub fn has_breaks(source: &str) -> bool {
        source.split('<').skip(1).any(is_break)
    }

    /// Resolves references and escapes, and drops tags and comments. If the source
    /// [has breaks](Self::has_breaks), the line ends beside them do not count.
    pub fn of(source: &str, offset: u64, syntax: Syntax, has_breaks: bool) -> Self {
        let specials: &[char] = match syntax {
            Syntax::Json => &['\\'],
            Syntax::Html => &['&', '<', '\r'],
            _ => &['&', '<'],
        };
        let mut flat = Self { text: String::new(), parts: vec![(0, offset..offset)] };
        let mut at = 0;
        while at < source.len() {
            let (rest, start) = (&source[at..], offset + at as u64);
            let plain = &rest[..rest.find(specials).unwrap_or(rest.len())];
            at += if !plain.is_empty() {
                let mut kept = plain;
                if has_breaks && (flat.text.is_empty() || flat.text.ends_with('\n')) {
                    kept = kept.trim_start_matches(['\r', '\n']);
                }
                let start = start + (plain.len() - kept.len()) as u64;
                if has_breaks && rest[plain.len()..].starts_with('<') {
                    kept = kept.trim_end_matches(['\r', '\n']);
                }
                flat.push(kept, start, kept.len());
                plain.len()
            } else if let Some(section) = rest.strip_prefix("<![CDATA[") {
                let data = section.split("]]>").next().unwrap_or(section);
                flat.push(data, start + (rest.len() - section.len()) as u64, data.len());
                data.len() + "<![CDATA[]]>".len()
            } else {
                let (text, length) = special(rest, syntax, has_breaks);
                flat.push(&text, start, length);
                length
            };
        }
        flat
    }

    fn push(&mut self, text: &str, offset: u64, length: usize) {
        if !text.is_empty() {
            self.parts.push((self.text.len(), offset..offset + length as u64));
            self.text.push_str(text);
        }
    }

    pub fn has_entity(text: &str) -> bool {
        text.contains(ENTITY)
    }

    /// The offset of the character that starts at an index.
    pub fn start_of(&self, index: usize) -> u64 {
        if index >= self.text.len() {
            return self.end_of(index);
        }
        let (start, span) = &self.parts[self.parts.partition_point(|&(start, _)| start <= index) - 1];
        (span.start + (index - start) as u64).min(span.end)
    }

    /// The offset after the character that ends at an index.
    pub fn end_of(&self, index: usize) -> u64 {
        let next = self.parts.partition_point(|&(start, _)| start < index).max(1);
        let ((start, span), end) =
            (&self.parts[next - 1], self.parts.get(next).map_or(self.text.len(), |part| part.0));
        if index == end { span.end } else { span.start + (index - start) as u64 }
    }

    pub fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.start_of(range.start);
        start..if range.is_empty() { start } else { self.end_of(range.end) }
    }
}

/// For the text after a `<`.
fn is_break(tag: &str) -> bool {
    let name = local_name(tag.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default());
    name.eq_ignore_ascii_case("br") || name == "line-break"
}

/// What the start of a text stands for, if it is a special character, and how long that is.
fn special(rest: &str, syntax: Syntax, has_breaks: bool) -> (String, usize) {
    let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
    match rest.as_bytes() {
        [b'\\', ..] => escape(rest),
        [b'&', ..] => reference(rest, syntax).unwrap_or(("&".into(), 1)),
        [b'\r', b'\n', ..] => ("\n".into(), 2),
        [b'\r', ..] => ("\n".into(), 1),
        [b'<', b'!', b'-', b'-', ..] => (String::new(), through("-->")),
        [b'<', b'?', ..] => (String::new(), through("?>")),
        [b'<', next, ..] if syntax == Syntax::Xml || next.is_ascii_alphabetic() || *next == b'/' => {
            let ends_line = (has_breaks || syntax == Syntax::Html) && is_break(&rest[1..]);
            (if ends_line { "\n" } else { "" }.into(), tag_length(rest))
        }
        _ => ("<".into(), 1),
    }
}

fn tag_length(rest: &str) -> usize {
    let mut quote = None;
    let is_end = |byte: u8| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    rest.bytes().position(is_end).map_or(rest.len(), |at| at + 1)
}

/// An escape of JSON. A character beyond 16 bits takes two.
fn escape(rest: &str) -> (String, usize) {
    let unescaped =
        |length: usize| Some((serde_json::from_str(&format!("\"{}\"", rest.get(..length)?)).ok()?, length));
    ["\\n".len(), "\\u0000".len(), 2 * "\\u0000".len()]
        .into_iter()
        .find_map(unescaped)
        .unwrap_or(("\\".into(), 1))
}

fn reference(rest: &str, syntax: Syntax) -> Option<(String, usize)> {
    let end = rest.bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';')?;
    let name = &rest[1..end];
    let text = match name.strip_prefix('#') {
        Some(code) => {
            let code = code
                .strip_prefix(['x', 'X'])
                .map_or_else(|| code.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)?.into()
        }
        None => named_entity(name).or((syntax == Syntax::Xml).then(|| ENTITY.into()))?,
    };
    Some((text, end + 1))
}
