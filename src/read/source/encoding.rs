//! Which encoding a file has: that of its byte-order mark, of its own declaration or of an option, or else UTF-8.

use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::model::{Hint, Problem};
use crate::read::fault::{Fault, Result};

type Known = &'static encoding_rs::Encoding;

/// The bytes in which to look for the zeros of UTF-16.
const SAMPLE: usize = 200;

/// The first bytes of documents that are no text.
const OTHER_FORMATS: [(&[u8], &str); 4] = [
    (b"%PDF-", "a PDF"),
    (b"\xd0\xcf\x11\xe0", "an xls or doc file"),
    (b"{\\rtf", "an RTF file"),
    (b"SQLite format 3", "an SQLite database"),
];

/// A character encoding. It is parsed from any name that browsers know, such as `windows-1251` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(Known);

/// No [`Encoding`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the encoding {0} is not supported")]
pub struct EncodingError(String);

impl FromStr for Encoding {
    type Err = EncodingError;

    fn from_str(name: &str) -> std::result::Result<Self, EncodingError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| EncodingError(name.to_owned()))
    }
}

/// The encoding of a file that starts with these bytes.
pub fn encoding_of(start: &[u8], stated: Option<Encoding>) -> Result<Known> {
    if let Some((_, name)) = OTHER_FORMATS.into_iter().find(|(signature, _)| start.starts_with(signature)) {
        return Err(Fault::no_puzzle(format_args!("this is {name}, which is not read")));
    }
    let encoding = declared_in(start)?.or(stated.map(|Encoding(known)| known)).unwrap_or(UTF_8);
    if [UTF_16LE, UTF_16BE].contains(&encoding) || !start.contains(&0) {
        return Ok(encoding);
    }
    // Text that passed for binary would be skipped in a folder, with all its puzzles.
    let is_half_zeros = |first: usize| {
        let zeros = start.iter().take(SAMPLE).skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        zeros > start.len().min(SAMPLE) * 3 / 8
    };
    if is_half_zeros(0) != is_half_zeros(1) {
        let name = if is_half_zeros(0) { UTF_16BE } else { UTF_16LE }.name();
        Err(Fault::general(Problem::Encoding, Hint::StateEncoding.after(format!("this looks like {name}"))))
    } else if start.trim_ascii_start().starts_with(b"<") {
        Ok(encoding)
    } else {
        Err(Fault::no_puzzle("this is a binary file"))
    }
}

/// By the byte-order mark, and else as appendix F of XML 1.0 or a `meta` of HTML has it.
fn declared_in(start: &[u8]) -> Result<Option<Known>> {
    let unknown = |name: &str| {
        let cause = format!("{}; save the file as UTF-8", EncodingError(name.to_owned()));
        Fault::new(Problem::Encoding, 0, cause)
    };
    match (start, encoding_rs::Encoding::for_bom(start), xml_label(start)) {
        ([0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [b'<', 0, 0, 0, ..] | [0, 0, 0, b'<', ..], ..) => {
            Err(unknown("UTF-32"))
        }
        ([0x4c, 0x6f, 0xa7, 0x94, ..], ..) => Err(unknown("EBCDIC")),
        (_, Some((marked, _)), _) => Ok(Some(marked)),
        ([b'<', 0, b'?', 0, ..], ..) => Ok(Some(UTF_16LE)),
        ([0, b'<', 0, b'?', ..], ..) => Ok(Some(UTF_16BE)),
        (.., Some(label)) => {
            for_label(label).map(Some).ok_or_else(|| unknown(&String::from_utf8_lossy(label)))
        }
        _ if start.trim_ascii_start().starts_with(b"<") && !start.starts_with(b"<?xml") => {
            Ok(html_encoding(start))
        }
        _ => Ok(None),
    }
}

/// Whether an XML declaration names the encoding that the web takes for windows-1252.
pub fn declares_latin1(start: &[u8]) -> bool {
    let label = xml_label(start).unwrap_or_default();
    ["iso-8859-1", "iso8859-1", "iso8859_1", "latin1"]
        .iter()
        .any(|known| known.as_bytes().eq_ignore_ascii_case(label))
}

/// A declaration that could be read as single bytes is not in UTF-16, whatever it says.
fn for_label(label: &[u8]) -> Option<Known> {
    let encoding = encoding_rs::Encoding::for_label_no_replacement(label)?;
    Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { encoding.output_encoding() })
}

fn xml_label(start: &[u8]) -> Option<&[u8]> {
    let rest = start.strip_prefix(b"<?xml")?;
    value_after(&rest[..memchr::memmem::find(rest, b"?>")?], b"encoding")
}

/// What the first `meta` element with a known encoding states, in a document that starts like HTML.
fn html_encoding(start: &[u8]) -> Option<Known> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut is_html = false;
    for token in Tokenizer::new_with_emitter(start, emitter).flatten() {
        match token {
            Token::Doctype(doctype) => is_html = doctype.name.as_slice() == b"html",
            Token::StartTag(tag) => {
                let value = |name: &[u8]| Some(tag.attributes.get(name)?.as_slice());
                let in_header = || {
                    value(b"http-equiv").filter(|name| name.eq_ignore_ascii_case(b"content-type"))?;
                    value_after(value(b"content")?, b"charset")
                };
                match tag.name.as_slice() {
                    b"html" => is_html = value(b"xmlns").is_none(),
                    b"meta" if is_html => {
                        if let stated @ Some(_) = value(b"charset").or_else(in_header).and_then(for_label) {
                            return stated;
                        }
                    }
                    _ => {}
                }
                is_html.then_some(())?;
            }
            _ => {}
        }
    }
    None
}

/// The value in `key="value"`, with or without its quotes.
fn value_after<'a>(text: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let at = text.windows(key.len()).position(|word| word.eq_ignore_ascii_case(key))?;
    let value = text[at + key.len()..].trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    value.split(|byte| b"\"' ;".contains(byte)).find(|label| !label.is_empty())
}
