//! A whole XML document in memory, for those who need all of it exactly as XML defines it.

use std::borrow::Cow;

use crate::model::{Diagnostic, Message, Problem};
use crate::read::fault::Fault;
use crate::read::source::decode::{CHUNK, Decoder};
use crate::read::source::encoding::{declares_latin1, encoding_of};
use crate::read::source::window::Window;
use crate::read::syntax::dom::Loading;
use crate::read::syntax::sink::Sink;
use crate::read::syntax::xml;
use crate::xpath::Node;

/// Decoded, and with every line end as a line feed.
pub struct Markup<'a>(Cow<'a, str>);

impl<'a> Markup<'a> {
    pub fn decode(mut bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        // The puzzle reader follows the web, for which that name means windows-1252.
        if declares_latin1(bytes) {
            return Ok(Self::of_text(encoding_rs::mem::decode_latin1(bytes)));
        }
        if let Ok(encoding) = encoding_of(&bytes[..bytes.len().min(CHUNK)], None)
            && let (text, _, false) = encoding.decode(bytes)
        {
            return Ok(Self::of_text(text));
        }
        // The decoder that works in steps finds the place of the fault.
        let (mut decoder, mut window) = (Decoder::default(), Window::default());
        while !window.is_final {
            // No option states the encoding of such a document, so the hint at one is dropped.
            let filled = decoder.fill(&mut bytes, &mut window, CHUNK);
            filled
                .map_err(|fault| window.diagnose(Fault { message: fault.message.cause.into(), ..*fault }))?;
        }
        Ok(Self::of_text(std::mem::take(window.text_mut())))
    }

    /// Text that is decoded already, whatever encoding it declares.
    pub fn of_text(text: impl Into<Cow<'a, str>>) -> Self {
        let mut text = text.into();
        if text.starts_with("<?xml version=\"1.1\"") || text.starts_with("<?xml version='1.1'") {
            text = text.replace("\r\u{85}", "\n").replace(['\u{85}', '\u{2028}'], "\n").into();
        }
        let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
        Self(if has_returns { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
    }

    pub fn into_owned(self) -> Markup<'static> {
        Markup(self.0.into_owned().into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn parse(&self, sink: &mut impl Sink) -> Result<(), Diagnostic> {
        xml::parse(&self.0, sink).map_err(|fault| self.located(*fault))
    }

    pub fn tree(&self, loading: Loading<'_>) -> Result<Node, Diagnostic> {
        let loaded = Loading { length: self.0.len(), ..loading }.load(|loader| xml::parse(&self.0, loader));
        loaded.map(|loaded| loaded.root).map_err(|fault| self.located(*fault))
    }

    /// A message with the line and column of an offset, and the text around it.
    pub fn diagnose(&self, problem: Problem, offset: usize, message: impl Into<Message>) -> Diagnostic {
        self.located(*Fault::new(problem, offset as u64, message))
    }

    fn located(&self, fault: Fault) -> Diagnostic {
        Window::whole(self.0.to_string()).diagnose(fault)
    }
}
