//! A whole XML document in memory, for those who need all of it exactly as XML defines it.

use crate::model::{Diagnostic, Message, Problem};
use crate::read::fault::Fault;
use crate::read::source::decode::{CHUNK, Decoder};
use crate::read::source::encoding::declares_latin1;
use crate::read::source::window::Window;
use crate::read::syntax::dom::Loading;
use crate::read::syntax::sink::Sink;
use crate::read::syntax::xml;
use crate::xpath::Node;

/// Decoded, and with every line end as a line feed.
pub struct Markup(Window);

impl Markup {
    pub fn decode(mut bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (mut decoder, mut window) = (Decoder::default(), Window::default());
        // The puzzle reader follows the web, for which that name means windows-1252.
        if declares_latin1(bytes) {
            window.text_mut().extend(bytes.iter().map(|&byte| char::from(byte)));
            window.is_final = true;
        }
        while !window.is_final {
            // No option states the encoding of such a document, so the hint at one is dropped.
            let filled = decoder.fill(&mut bytes, &mut window, CHUNK);
            filled
                .map_err(|fault| window.diagnose(Fault { message: fault.message.cause.into(), ..*fault }))?;
        }
        let text = window.text_mut();
        if text.contains('\r') {
            *text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(Self(window))
    }

    /// Text that is decoded already, whatever encoding it declares.
    pub fn of_text(text: &str) -> Self {
        let mut window = Window::default();
        window.text_mut().push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
        window.is_final = true;
        Self(window)
    }

    pub fn text(&self) -> &str {
        self.0.after(0)
    }

    pub fn parse(&self, sink: &mut impl Sink) -> Result<(), Diagnostic> {
        xml::Parser::default().advance(&self.0, sink).map_err(|fault| self.0.diagnose(*fault))
    }

    pub fn tree(&self, loading: Loading<'_>) -> Result<Node, Diagnostic> {
        let loaded = loading.load(|loader| xml::Parser::default().advance(&self.0, loader));
        loaded.map(|loaded| loaded.root).map_err(|fault| self.0.diagnose(*fault))
    }

    /// A message with the line and column of an offset, and the text around it.
    pub fn diagnose(&self, problem: Problem, offset: usize, message: impl Into<Message>) -> Diagnostic {
        self.0.diagnose(*Fault::new(problem, offset as u64, message))
    }
}
