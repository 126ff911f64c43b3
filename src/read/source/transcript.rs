//! A stretch of an input both as bytes and as the text that the reader sees, for changing parts of it.

use encoding_rs::{ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use super::decode::CHUNK;
use super::encoding::{Encoding, encoding_of};
use crate::model::Span;

/// Offsets count in the decoded text, as those of the reader do.
#[derive(Default)]
pub struct Transcript {
    /// In UTF-8, only those that are not decoded yet, since the others are those of the text.
    bytes: Vec<u8>,
    /// The byte-order mark.
    preamble: Vec<u8>,
    /// How many bytes of the input have been let go.
    released: u64,
    decoded: Decoded,
    /// For a file that does not declare its own.
    stated: Option<Encoding>,
    /// Made from the first chunk.
    decoder: Option<encoding_rs::Decoder>,
}

#[derive(Default)]
struct Decoded {
    text: String,
    /// The offset of that text.
    start: u64,
    /// How far the input has been decoded.
    end: Mark,
    /// Between two of these, each byte of the text stands for `unit` bytes of the input.
    marks: Vec<Mark>,
    unit: u64,
}

/// One place, as an offset in the text and in the input.
#[derive(Clone, Copy, Default)]
struct Mark {
    text: u64,
    bytes: u64,
}

impl Decoded {
    /// Adds what so many further bytes of the input stand for, which may be nothing yet.
    fn push(&mut self, text: &str, bytes: usize) {
        self.text.push_str(text);
        self.end = Mark { text: self.end.text + text.len() as u64, bytes: self.end.bytes + bytes as u64 };
        if !text.is_empty() && self.byte_at(self.end.text) != self.end.bytes {
            self.marks.push(self.end);
        }
    }

    fn marks_up_to(&self, offset: u64) -> usize {
        self.marks.partition_point(|mark| mark.text <= offset)
    }

    fn byte_at(&self, offset: u64) -> u64 {
        let last = self.marks[..self.marks_up_to(offset)].last().copied().unwrap_or_default();
        last.bytes + (offset - last.text) * self.unit
    }
}

impl Transcript {
    pub fn new(stated: Option<Encoding>) -> Self {
        Self { stated, ..Self::default() }
    }

    /// Takes the next bytes of the input. The reader reports any that the encoding does not have.
    pub fn push(&mut self, bytes: &[u8], is_end: bool) {
        self.bytes.extend_from_slice(bytes);
        if self.decoder.is_none() && (is_end || self.bytes.len() >= CHUNK) {
            self.start();
        }
        let Some(decoder) = &mut self.decoder else { return };
        let new = &self.bytes[(self.decoded.end.bytes - self.released) as usize..];
        if decoder.encoding() == UTF_8 {
            let whole =
                std::str::from_utf8(new).or_else(|cut| std::str::from_utf8(&new[..cut.valid_up_to()]));
            whole.into_iter().for_each(|text| self.decoded.push(text, text.len()));
            return self.release_bytes_before(self.decoded.end.text);
        }
        // Only a byte at a time shows where each character ends.
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(1).unwrap_or(0).max(16));
        for byte in new {
            text.clear();
            _ = decoder.decode_to_string(&[*byte], &mut text, false);
            self.decoded.push(&text, 1);
        }
    }

    fn start(&mut self) {
        let encoding = encoding_of(&self.bytes[..self.bytes.len().min(CHUNK)], self.stated).unwrap_or(UTF_8);
        self.decoder = Some(encoding.new_decoder_without_bom_handling());
        let preamble = encoding_rs::Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length as u64);
        self.preamble = self.bytes[..preamble as usize].to_vec();
        let end = Mark { text: 0, bytes: preamble };
        let unit = if [UTF_16LE, UTF_16BE].contains(&encoding) { 2 } else { 1 };
        self.decoded = Decoded { end, marks: vec![end], unit, ..Decoded::default() };
    }

    /// The offsets of the text that is at hand.
    pub const fn span(&self) -> Span {
        self.decoded.start..self.decoded.end.text
    }

    /// As much of a span as is at hand.
    pub fn text(&self, span: Span) -> &str {
        let Decoded { text, start, .. } = &self.decoded;
        let index = |offset: u64| {
            let index = (offset.saturating_sub(*start) as usize).min(text.len());
            (0..=index).rfind(|&index| text.is_char_boundary(index)).unwrap_or(0)
        };
        &text[index(span.start)..index(span.end.max(span.start))]
    }

    fn index_of(&self, offset: u64) -> usize {
        (self.decoded.byte_at(offset) - self.released) as usize
    }

    /// The bytes of a span that is at hand. One that reaches past the text takes all that is left.
    pub fn bytes(&self, span: Span) -> &[u8] {
        if self.encoding() == UTF_8 {
            return self.text(span).as_bytes();
        }
        let end = if span.end > self.decoded.end.text { self.bytes.len() } else { self.index_of(span.end) };
        &self.bytes[self.index_of(span.start)..end]
    }

    pub fn preamble(&self) -> &[u8] {
        &self.preamble
    }

    fn encoding(&self) -> &'static encoding_rs::Encoding {
        self.decoder.as_ref().map_or(UTF_8, encoding_rs::Decoder::encoding)
    }

    /// Fails for an encoding in which no bytes can be taken out or moved.
    pub fn check_splicing(&self) -> Result<(), String> {
        self.encode(String::new()).map(drop)
    }

    /// A text in the input's encoding, or why it cannot be put among the input's bytes.
    pub fn encode(&self, text: String) -> Result<Vec<u8>, String> {
        match self.encoding() {
            encoding if encoding == UTF_8 => Ok(text.into_bytes()),
            encoding if encoding == UTF_16LE => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            encoding if encoding == UTF_16BE => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            encoding if encoding == ISO_2022_JP => Err(
                "nothing can be put into ISO-2022-JP without changing the bytes around it; save the document as UTF-8".into(),
            ),
            encoding => match encoding.encode(&text) {
                (bytes, _, false) => Ok(bytes.into_owned()),
                _ => Err(format!("the document's encoding has no way to write {}", text.trim())),
            },
        }
    }

    fn release_bytes_before(&mut self, offset: u64) {
        let count = self.decoded.byte_at(offset).saturating_sub(self.released);
        self.bytes.drain(..count as usize);
        self.released += count;
    }

    /// Lets go of what comes before an offset.
    pub fn release_before(&mut self, offset: u64) {
        let length = self.text(0..offset).len();
        let offset = self.decoded.start + length as u64;
        self.release_bytes_before(offset);
        self.decoded.text.drain(..length);
        self.decoded.start = offset;
        self.decoded.marks.drain(..self.decoded.marks_up_to(offset).saturating_sub(1));
    }
}
