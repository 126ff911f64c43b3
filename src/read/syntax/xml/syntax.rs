//! The lexical rules of XML 1.0 that quick-xml leaves unchecked.

use crate::read::fault::{Fault, Result};

#[inline]
pub const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

#[inline]
pub fn skip_space(text: &str) -> &str {
    &text[text.bytes().take_while(|&byte| is_space(byte)).count()..]
}

const fn starts_name(symbol: char) -> bool {
    matches!(symbol, ':' | 'A'..='Z' | '_' | 'a'..='z' | '\u{c0}'..='\u{d6}' | '\u{d8}'..='\u{f6}'
        | '\u{f8}'..='\u{2ff}' | '\u{370}'..='\u{37d}' | '\u{37f}'..='\u{1fff}' | '\u{200c}'..='\u{200d}'
        | '\u{2070}'..='\u{218f}' | '\u{2c00}'..='\u{2fef}' | '\u{3001}'..='\u{d7ff}' | '\u{f900}'..='\u{fdcf}'
        | '\u{fdf0}'..='\u{fffd}' | '\u{10000}'..='\u{effff}')
}

const fn continues_name(symbol: char) -> bool {
    starts_name(symbol)
        || matches!(symbol, '-' | '.' | '0'..='9' | '\u{b7}' | '\u{300}'..='\u{36f}' | '\u{203f}'..='\u{2040}')
}

const LONGEST_PLAIN_NAME: usize = 256;
const ASCII_IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = continues_name(byte as char);
        byte += 1;
    }
    table
};

/// Splits a name off the start of a text. It is empty if there is none.
#[inline]
pub fn split_name(text: &str) -> (&str, &str) {
    let bytes = text.as_bytes();
    let ascii = bytes.iter().take_while(|&&byte| ASCII_IN_NAME[usize::from(byte)]).count();
    let length = match bytes.get(ascii) {
        Some(0x80..) => non_ascii_name_length(text),
        _ if ascii > 0 && bytes[0] < b':' => 0,
        _ => ascii,
    };
    text.split_at(length)
}

/// The length of the name that some bytes start with, as far as it is in ASCII.
#[inline(always)]
pub fn ascii_name_length(bytes: &[u8]) -> Option<usize> {
    let length =
        bytes.iter().take(LONGEST_PLAIN_NAME).take_while(|&&byte| ASCII_IN_NAME[usize::from(byte)]).count();
    (length > 0 && bytes[0] >= b':').then_some(length)
}

/// The same as [`split_name`] for a token, which may start with a digit.
pub fn split_name_token(text: &str) -> (&str, &str) {
    text.split_at(text.find(|symbol| !continues_name(symbol)).unwrap_or(text.len()))
}

#[cold]
fn non_ascii_name_length(text: &str) -> usize {
    if text.starts_with(starts_name) { split_name_token(text).0.len() } else { 0 }
}

/// The first character that no XML document may hold.
pub fn forbidden_character(text: &str) -> Option<(usize, char)> {
    // U+FFFE and U+FFFF start with 0xEF. This loop has no exit, so that it is vectorised.
    let suspicious =
        |byte: u8| (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r') | (byte == 0xef);
    if text.bytes().fold(0, |any, byte| any | u8::from(suspicious(byte))) == 0 {
        return None;
    }
    text.char_indices().find(|&(_, symbol)| !is_allowed(symbol))
}

pub const fn is_allowed(symbol: char) -> bool {
    !matches!(symbol, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

/// An attribute as written.
pub struct RawAttribute<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub has_references: bool,
    /// From the start of its name to the end of its closing quote.
    pub length: usize,
}

/// Takes the next attribute off the rest of a tag, which ends at offset `end`.
#[inline]
pub fn next_attribute<'a>(rest: &mut &'a str, end: u64) -> Result<Option<RawAttribute<'a>>> {
    let fail = |at: &str, cause: &str| Err(Fault::malformed(end.saturating_sub(at.len() as u64), cause));
    let start = skip_space(rest);
    if start.is_empty() {
        return Ok(None);
    }
    let (name, after_name) = split_name(start);
    if name.is_empty() {
        return fail(start, "expected an attribute's name or the end of the tag");
    }
    if start.len() == rest.len() {
        return fail(start, "attributes need a space between them");
    }
    let Some(quoted) = skip_space(after_name).strip_prefix('=').map(skip_space) else {
        return fail(after_name, "expected `=` after the attribute's name");
    };
    let Some(&quote @ (b'"' | b'\'')) = quoted.as_bytes().first() else {
        return fail(quoted, "an attribute's value needs quotes");
    };
    let inside = &quoted[1..];
    let (mut length, mut has_references) = (0, false);
    loop {
        let bytes = &inside.as_bytes()[length..];
        // Most values are a character or two, for which a vector search does not pay.
        let near = bytes.iter().take(4).position(|&byte| byte == quote || byte == b'<' || byte == b'&');
        let Some(found) = near.or_else(|| memchr::memchr3(quote, b'<', b'&', bytes)) else {
            return fail(quoted, "the attribute's value has no closing quote");
        };
        length += found;
        match bytes[found] {
            b'<' => return fail(&inside[length..], "`<` in an attribute's value must be written `&lt;`"),
            b'&' => (length, has_references) = (length + 1, true),
            _ => break,
        }
    }
    *rest = &inside[length + 1..];
    Ok(Some(RawAttribute {
        name,
        value: &inside[..length],
        has_references,
        length: start.len() - rest.len(),
    }))
}

/// Checks what follows `<?xml`, and returns the version.
pub fn declared_version(mut rest: &str, offset: u64, end: u64) -> Result<&str> {
    let mut expected = ["version", "encoding", "standalone"].into_iter();
    let mut version = None;
    while let Some(RawAttribute { name, value, .. }) = next_attribute(&mut rest, end)? {
        let valid = match expected.find(|&known| known == name) {
            Some("version") => {
                version = Some(value);
                value
                    .strip_prefix("1.")
                    .is_some_and(|minor| !minor.is_empty() && minor.bytes().all(|byte| byte.is_ascii_digit()))
            }
            Some("encoding") => value.starts_with(char::is_alphabetic) && split_name(value).1.is_empty(),
            Some(_) => matches!(value, "yes" | "no"),
            None => false,
        };
        if !valid {
            return Err(Fault::malformed(
                offset,
                format!("the XML declaration cannot have {name}=\"{value}\" here"),
            ));
        }
    }
    version.ok_or_else(|| Fault::malformed(offset, "the XML declaration has no version"))
}
