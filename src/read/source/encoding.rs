//! Which encoding a file has, judged by its first chunk.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::model::Problem;
use crate::read::fault::{Fault, Result};

/// The bytes in which to look for the zeros of UTF-16.
const SAMPLE: usize = 200;

/// The encoding that a file shows or states. `None` if it does neither.
pub fn encoding_of(start: &[u8]) -> Result<Option<&'static Encoding>> {
    let refuse = |what: &str| Err(Fault::general(Problem::NoPuzzle, format!("no puzzle found: {what}")));
    let unknown = |name: &str| {
        Err(Fault::new(
            Problem::Encoding,
            0,
            format!("the encoding {name} is not supported; save the file as UTF-8"),
        ))
    };
    let zeros_at =
        |parity: usize| start.iter().take(SAMPLE).skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = start.len().min(SAMPLE) * 3 / 8;
    let is_markup = start.trim_ascii_start().starts_with(b"<");
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [b'<', 0, 0, 0, ..] | [0, 0, 0, b'<', ..] => {
            unknown("UTF-32")
        }
        [0x4c, 0x6f, 0xa7, 0x94, ..] => unknown("EBCDIC"),
        _ if marked.is_some() => Ok(marked),
        _ if zeros_at(0) == 0 && zeros_at(1) > mostly => Ok(Some(UTF_16LE)),
        _ if zeros_at(1) == 0 && zeros_at(0) > mostly => Ok(Some(UTF_16BE)),
        _ if !is_markup && start.contains(&0) => refuse("this is a binary file"),
        _ => match xml_label(start) {
            Some(label) => for_label(label)
                .map_or_else(|| unknown(&String::from_utf8_lossy(label)), |known| Ok(Some(known))),
            None => Ok((is_markup && !start.starts_with(b"<?xml")).then(|| html_encoding(start)).flatten()),
        },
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
fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label_no_replacement(label)?;
    Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { encoding.output_encoding() })
}

fn xml_label(start: &[u8]) -> Option<&[u8]> {
    let rest = start.strip_prefix(b"<?xml")?;
    value_after(&rest[..memchr::memmem::find(rest, b"?>")?], b"encoding")
}

/// What the first `meta` element with a known encoding states, in a document that starts like HTML.
fn html_encoding(start: &[u8]) -> Option<&'static Encoding> {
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
