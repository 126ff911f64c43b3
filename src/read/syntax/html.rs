//! HTML that is not XML, on html5gum's tokens.
//!
//! A full tree builder would hold the whole page, so the end tags that HTML leaves out are supplied
//! here, for the elements that matter to tables and lists.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Token, Tokenizer};

use crate::model::Span;
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::source::window::Window;
use crate::read::syntax::sink::Sink;

const VOID: &[&str] = &[
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track",
    "wbr",
];
const ENDS_PARAGRAPH: &[&str] = &[
    "article",
    "aside",
    "blockquote",
    "div",
    "dl",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "main",
    "nav",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "ul",
];
/// Inline elements that old pages open and never close.
const FORMATTING: &[&str] = &["a", "b", "font", "i", "span"];

/// The text of one of HTML's named character references.
pub fn named_entity(name: &str) -> Option<String> {
    let reference = format!("&{name};");
    let mut tokens = Tokenizer::new(reference.as_str()).flatten();
    let text = tokens.find_map(|token| if let Token::String(text) = token { Some(text) } else { None })?;
    // HTML also matches a prefix, as in `&notable;`, which leaves the rest of the name behind.
    String::from_utf8(text.to_vec()).ok().filter(|text| name == "semi" || !text.ends_with(';'))
}

#[derive(Default)]
pub struct Parser {
    /// The end of the last whole tag.
    offset: u64,
    open: Vec<String>,
}

enum Piece {
    Start { name: String, attributes: Vec<(String, String)>, is_empty: bool },
    End(String),
    Text(String),
    Comment(String),
}

impl Parser {
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// Parses the window up to its last whole tag that starts no raw text.
    pub fn advance(&mut self, window: &Window, sink: &mut impl Sink) -> Result<()> {
        let mut waiting = Vec::new();
        for (piece, span) in pieces(window.after(self.offset), self.offset) {
            if span.end - span.start > limits::TOKEN as u64 {
                return Err(Fault::too_long(span.start, "this tag, comment or text"));
            }
            let is_resting_point = match &piece {
                Piece::Start { name, .. } => html5gum::naive_next_state(name.as_bytes()).is_none(),
                Piece::End(_) => true,
                Piece::Comment(_) => span.end < window.end(),
                Piece::Text(_) => false,
            };
            let end = span.end;
            waiting.push((piece, span));
            if is_resting_point {
                waiting.drain(..).try_for_each(|(piece, span)| self.build(piece, span, sink))?;
                self.offset = end;
            }
        }
        if window.is_final {
            waiting.into_iter().try_for_each(|(piece, span)| self.build(piece, span, sink))?;
            self.offset = window.end();
            self.close_to(0, self.offset, sink);
        }
        Ok(())
    }

    fn build(&mut self, piece: Piece, span: Span, sink: &mut impl Sink) -> Result<()> {
        let is_root = matches!(&piece, Piece::Start { name, .. } if name == "html");
        let is_content = matches!(&piece, Piece::Start { .. })
            || matches!(&piece, Piece::Text(text) if !text.trim().is_empty());
        if self.open.is_empty() && is_content && !is_root {
            self.open.push("html".to_owned());
            sink.open("html", span.start..span.start)?;
        }
        match piece {
            Piece::Start { name, attributes, is_empty } => {
                self.close_implied_by(&name, span.start, sink);
                if name == "br" {
                    return sink.text("\n", span.start);
                }
                sink.open(&name, span.clone())?;
                attributes
                    .iter()
                    .take(limits::ATTRIBUTES)
                    .for_each(|(name, value)| sink.attribute(name, value));
                if is_empty || VOID.contains(&name.as_str()) {
                    sink.close(span.end..span.end)
                } else {
                    self.open.push(name)
                }
            }
            // What follows these still belongs to the page.
            Piece::End(name) if name == "html" || name == "body" => {}
            Piece::End(name) => {
                if let Some(depth) = self.innermost(&[&name], &["table"]) {
                    self.close_to(depth + 1, span.start, sink);
                    self.open.pop();
                    sink.close(span);
                }
            }
            _ if self.open.is_empty() => {}
            Piece::Text(text) => sink.text(&text, span.start)?,
            Piece::Comment(text) => {
                if let Some(data) = text.strip_prefix("[CDATA[").and_then(|data| data.strip_suffix("]]")) {
                    sink.text(data, span.start)?;
                }
            }
        }
        Ok(())
    }

    fn close_implied_by(&mut self, name: &str, offset: u64, sink: &mut impl Sink) {
        let ended: &[&[&str]] = match name {
            "td" | "th" => &[&["td", "th", "caption", "colgroup"]],
            "tr" => &[&["tr", "caption", "colgroup"]],
            "tbody" | "thead" | "tfoot" => &[&["tr"], &["tbody", "thead", "tfoot", "caption", "colgroup"]],
            "li" => &[&["li"]],
            "dt" | "dd" => &[&["dt", "dd"]],
            "option" => &[&["option"]],
            "body" => &[&["head"]],
            _ if ENDS_PARAGRAPH.contains(&name) => &[&["head"], &["p"]],
            _ if FORMATTING.contains(&name) && self.open.len() > limits::NESTING / 2 => &[FORMATTING],
            _ => &[],
        };
        for names in ended {
            if let Some(depth) = self.innermost(names, &["table", "ul", "ol", "dl"]) {
                self.close_to(depth, offset, sink);
            }
        }
    }

    /// The depth of the innermost open element with one of these names, unless a barrier comes first.
    fn innermost(&self, names: &[&str], barriers: &[&str]) -> Option<usize> {
        let depth = self
            .open
            .iter()
            .rposition(|open| names.contains(&open.as_str()) || barriers.contains(&open.as_str()))?;
        names.contains(&self.open[depth].as_str()).then_some(depth)
    }

    fn close_to(&mut self, depth: usize, offset: u64, sink: &mut impl Sink) {
        self.open.drain(depth..).for_each(|_| sink.close(offset..offset));
    }
}

fn pieces(text: &str, offset: u64) -> impl Iterator<Item = (Piece, Span)> {
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut tag_name, mut tag_start, mut attributes) = (String::new(), 0, Vec::<(String, String)>::new());
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, span: html5gum::Span<usize>| {
        let mut start = span.start;
        let piece = match event {
            CallbackEvent::OpenStartTag { name } => {
                (tag_name, tag_start) = (string(name), start);
                attributes.clear();
                return None;
            }
            CallbackEvent::AttributeName { name } if attributes.len() <= limits::ATTRIBUTES => {
                attributes.push((string(name), String::new()));
                return None;
            }
            CallbackEvent::AttributeValue { value } => {
                attributes.last_mut()?.1 = string(value);
                return None;
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                start = tag_start;
                Piece::Start {
                    name: std::mem::take(&mut tag_name),
                    attributes: std::mem::take(&mut attributes),
                    is_empty: self_closing,
                }
            }
            CallbackEvent::EndTag { name } => Piece::End(string(name)),
            CallbackEvent::String { value } => Piece::Text(string(value)),
            CallbackEvent::Comment { value } => Piece::Comment(string(value)),
            _ => return None,
        };
        Some((piece, offset + start.min(span.end) as u64..offset + span.end as u64))
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}
