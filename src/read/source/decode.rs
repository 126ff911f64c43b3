//! From bytes to UTF-8, a chunk at a time.

use std::io::Read;

use encoding_rs::DecoderResult;

use super::encoding::{Encoding, encoding_of};
use super::window::Window;
use crate::model::{Hint, Problem};
use crate::read::fault::{Fault, Result};

/// Small enough to stay in the cache from decoding to parsing.
pub const CHUNK: usize = 64 << 10;

#[derive(Default)]
pub struct Decoder {
    /// For a file that does not declare its own.
    stated: Option<Encoding>,
    /// Made from the first chunk.
    decoder: Option<encoding_rs::Decoder>,
    /// Set at bytes that the encoding does not have. The text before them is still delivered.
    pub is_stopped: bool,
    chunk: Vec<u8>,
}

impl Decoder {
    pub fn new(stated: Option<Encoding>) -> Self {
        Self { stated, ..Self::default() }
    }

    /// Adds at least `wanted` bytes of input to the window, or all that is left.
    pub fn fill(&mut self, input: &mut dyn Read, window: &mut Window, wanted: usize) -> Result<()> {
        for _ in 0..wanted.div_ceil(CHUNK) {
            if window.is_final {
                break;
            } else if let Some(decoder) = self.decoder.as_ref().filter(|_| self.is_stopped) {
                let cause = format!("these bytes are not {}", decoder.encoding().name());
                return Err(Fault::new(Problem::Encoding, window.end(), Hint::StateEncoding.after(cause)));
            }
            self.chunk.clear();
            self.chunk.reserve(CHUNK);
            let read = input.take(CHUNK as u64).read_to_end(&mut self.chunk);
            let is_last = read.map_err(|error| Fault::unreadable(&error))? < CHUNK;
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                None => {
                    self.decoder.insert(encoding_of(&self.chunk, self.stated)?.new_decoder_with_bom_removal())
                }
            };
            let text = window.text_mut();
            text.reserve(decoder.max_utf8_buffer_length_without_replacement(CHUNK).unwrap_or(usize::MAX));
            let (result, _) = decoder.decode_to_string_without_replacement(&self.chunk, text, is_last);
            self.is_stopped = result != DecoderResult::InputEmpty;
            window.is_final = is_last && !self.is_stopped;
        }
        Ok(())
    }
}
