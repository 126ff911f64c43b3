//! From bytes to UTF-8, a chunk at a time.

use std::io::Read;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::Problem;
use crate::read::fault::{Fault, Result};
use crate::read::source::window::Window;

/// Small enough to stay in the cache from decoding to parsing.
pub const CHUNK: usize = 64 << 10;

#[derive(Default)]
pub struct Decoder {
    decoder: Option<encoding_rs::Decoder>,
    bytes: Vec<u8>,
    /// Set at a byte sequence that the encoding does not have; the text before it is still delivered.
    stopped: bool,
    /// Whether such a sequence becomes U+FFFD instead, as suits text and HTML.
    pub forgiving: bool,
}

impl Decoder {
    pub const fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Adds at least `wanted` bytes of input to the window, or all that is left.
    pub fn fill(&mut self, input: &mut dyn Read, window: &mut Window, wanted: usize) -> Result<()> {
        for _ in 0..wanted.div_ceil(CHUNK) {
            if window.is_final {
                break;
            }
            if !self.stopped {
                self.bytes.clear();
                self.bytes.reserve(CHUNK);
                let read = input.take(CHUNK as u64).read_to_end(&mut self.bytes);
                read.map_err(|error| {
                    Fault::new(Problem::Unreadable, window.end(), format!("cannot read: {error}"))
                })?;
            }
            self.decode(window)?;
        }
        Ok(())
    }

    fn decode(&mut self, window: &mut Window) -> Result<()> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => self.decoder.insert(encoding_of(&self.bytes)?.new_decoder_with_bom_removal()),
        };
        if self.stopped && !self.forgiving {
            let name = decoder.encoding().name();
            let cause =
                format!("these bytes are not {name}; declare the file's encoding or save it as UTF-8");
            return Err(Fault::new(Problem::Encoding, window.end(), format!("not well-formed: {cause}")));
        }
        let last = !self.stopped && self.bytes.len() < CHUNK;
        let text = window.text_mut();
        if std::mem::take(&mut self.stopped) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text.reserve(decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(usize::MAX));
        if self.forgiving {
            _ = decoder.decode_to_string(&self.bytes, text, last);
        } else if let (DecoderResult::Malformed(..), read) =
            decoder.decode_to_string_without_replacement(&self.bytes, text, last)
        {
            self.bytes.drain(..read);
            self.stopped = true;
        }
        window.is_final = last && !self.stopped;
        Ok(())
    }
}

/// Turns ascending offsets in the decoded text into offsets in the source, and returns its encoding.
pub fn source_offsets<'a>(source: &[u8], offsets: impl Iterator<Item = &'a mut u64>) -> &'static Encoding {
    let encoding = encoding_of(&source[..source.len().min(CHUNK)]).unwrap_or(UTF_8);
    let mut read = Encoding::for_bom(source).map_or(0, |(_, length)| length);
    if encoding == UTF_8 && std::str::from_utf8(source).is_ok() {
        offsets.for_each(|offset| *offset += read as u64);
        return encoding;
    }
    let (mut decoder, mut decoded) = (encoding.new_decoder_without_bom_handling(), 0);
    for offset in offsets {
        while decoded < *offset && read < source.len() {
            decoded += decoder.decode_to_utf8(&source[read..=read], &mut [0; 32], false).2 as u64;
            read += 1;
        }
        *offset = read as u64;
    }
    encoding
}

/// The encoding of a file that starts with these bytes.
fn encoding_of(start: &[u8]) -> Result<&'static Encoding> {
    let refuse = |what: &str| Err(Fault::new(Problem::NoPuzzle, 0, format!("no puzzle found: {what}")));
    let unknown = |name: &str| {
        Err(Fault::new(
            Problem::Encoding,
            0,
            format!("the encoding {name} is not supported; save the file as UTF-8"),
        ))
    };
    let zeros_at =
        |parity: usize| start.iter().take(200).skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = start.len().min(200) * 3 / 8;
    let is_markup = start.trim_ascii_start().starts_with(b"<");
    let (marked, label) = (Encoding::for_bom(start).map(|(encoding, _)| encoding), declared_label(start));
    match start {
        [b'P', b'K', 3 | 5, 4 | 6, ..] => {
            refuse("this is a zip container; unzip it, or save a spreadsheet as .fods or .csv")
        }
        [0x1f, 0x8b, ..] => refuse("this is a gzip container; unpack it first"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [b'<', 0, 0, 0, ..] | [0, 0, 0, b'<', ..] => {
            unknown("UTF-32")
        }
        [0x4c, 0x6f, 0xa7, 0x94, ..] => unknown("EBCDIC"),
        _ if marked.is_some() => Ok(marked.unwrap_or(UTF_8)),
        _ if zeros_at(0) == 0 && zeros_at(1) > mostly => Ok(UTF_16LE),
        _ if zeros_at(1) == 0 && zeros_at(0) > mostly => Ok(UTF_16BE),
        _ if !is_markup && start.contains(&0) => refuse("this is a binary file"),
        _ if label.is_some() => match label.and_then(Encoding::for_label_no_replacement) {
            // A declaration that could be read as single bytes is not in UTF-16, whatever it says.
            Some(encoding) => Ok(encoding.output_encoding()),
            None if start.starts_with(b"<?xml") => {
                unknown(&String::from_utf8_lossy(label.unwrap_or_default()))
            }
            None => Ok(UTF_8),
        },
        // XML without a declaration must be UTF-8. Other files that are not come from Windows.
        _ if (!is_markup || is_html(start))
            && std::str::from_utf8(start).is_err_and(|error| error.error_len().is_some()) =>
        {
            Ok(WINDOWS_1252)
        }
        _ => Ok(UTF_8),
    }
}

pub fn declares_latin1(start: &[u8]) -> bool {
    let label = declared_label(start).filter(|_| start.starts_with(b"<?xml")).unwrap_or_default();
    ["iso-8859-1", "iso8859-1", "iso8859_1", "latin1"]
        .iter()
        .any(|known| known.as_bytes().eq_ignore_ascii_case(label))
}

fn is_html(start: &[u8]) -> bool {
    crate::read::syntax::sniff::is_html(&String::from_utf8_lossy(start))
}

/// The encoding that an XML declaration or an HTML `meta` element names.
fn declared_label(start: &[u8]) -> Option<&[u8]> {
    let (head, key): (&[u8], &[u8]) = if start.starts_with(b"<?xml") {
        (&start[..memchr::memmem::find(start, b"?>")?], b"encoding")
    } else {
        let head = &start[..start.len().min(2048)];
        (is_html(head).then_some(head)?, b"charset")
    };
    let at = head.windows(key.len()).position(|word| word.eq_ignore_ascii_case(key))?;
    let value = head[at + key.len()..].trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    value.split(|byte| b"\"' ;>".contains(byte)).find(|label| !label.is_empty())
}
