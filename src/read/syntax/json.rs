//! JSON and JSON Lines, as the events of a document.
//!
//! ```text
//! {"size": 4, "rows": [[1, null], …]}
//! <json><size>4</size><rows><item><item>1</item><item/></item>…</rows></json>
//! ```
//!
//! Each value at the top is a `json` element. As people write it by hand, a list may end in a
//! comma, and there may be comments. serde_json cannot stop where a window ends, so it only
//! unescapes strings here.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::sink::Sink;
use crate::model::Span;
use crate::read::fault::{Fault, Result};
use crate::read::source::window::Window;

pub const ROOT: &str = "json";
pub const ITEM: &str = "item";
/// Old ipuz files wrap their object in a call.
const WRAPPER: &str = "ipuz(";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Object,
    Array,
}

#[derive(Default)]
pub struct Parser {
    /// Where the next member or item starts.
    offset: u64,
    open: Vec<Container>,
    /// Whether a value has just ended, so that a comma must come before the next.
    is_after_value: bool,
    /// For JSON inside a string: the offset of that string. Like all in an entity, its values have no span of their own.
    string: Option<u64>,
}

/// Why a piece of the text could not be taken.
enum Stop {
    /// The window ends in it.
    CutOff,
    /// What was expected instead of the text that is left.
    Expected(&'static str, usize),
    Fault(Box<Fault>),
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

type Taken<T> = std::result::Result<T, Stop>;

impl Parser {
    /// Parses the members and items that are whole in the window, and returns where the rest starts.
    pub fn advance(&mut self, window: &Window, sink: &mut impl Sink) -> Result<u64> {
        self.parse(window.after(self.offset), window.is_final, sink).map(|()| self.offset)
    }

    pub fn parse(&mut self, text: &str, is_final: bool, sink: &mut impl Sink) -> Result<()> {
        let mut cursor = Cursor { rest: text, end: self.offset + text.len() as u64, is_final };
        let stop = loop {
            match self.piece(&mut cursor, sink) {
                Ok(()) => self.offset = cursor.offset(),
                Err(stop) => break stop,
            }
        };
        match stop {
            Stop::CutOff if !is_final => Ok(()),
            Stop::CutOff if self.open.is_empty() && cursor.rest.is_empty() => Ok(()),
            Stop::CutOff => Err(Fault::malformed(cursor.end, "the JSON ends too early")),
            Stop::Expected(what, left) => {
                Err(Fault::malformed(cursor.end - left as u64, format!("expected {what} here in the JSON")))
            }
            Stop::Fault(fault) => Err(fault),
        }
    }

    #[inline]
    fn placed(&self, span: Span) -> Span {
        self.string.map_or(span, |offset| offset..offset)
    }

    /// Takes a comma, a closing bracket, or a value's start with its key. Nothing is sent until it is whole.
    #[inline]
    fn piece(&mut self, cursor: &mut Cursor<'_>, sink: &mut impl Sink) -> Taken<()> {
        let (next, container) = (cursor.peek()?, self.open.last().copied());
        let start = cursor.offset();
        match (next, container) {
            (b']', Some(Container::Array)) | (b'}', Some(Container::Object)) => {
                cursor.skip(1);
                self.open.pop();
                if self.string.is_none() || !self.open.is_empty() {
                    sink.close(self.placed(start..start + 1));
                }
            }
            (b',', _) | (b')' | b';', None) if self.is_after_value => cursor.skip(1),
            (_, Some(Container::Array)) if self.is_after_value => return Err(cursor.expected("a comma or ]")),
            (_, Some(Container::Object)) if self.is_after_value => {
                return Err(cursor.expected("a comma or }"));
            }
            (_, None) if cursor.rest.starts_with(WRAPPER) => cursor.skip(WRAPPER.len()),
            _ => match self.string.is_none().then(|| sink.take_unparsed(cursor.rest, start)).flatten() {
                Some(length) => cursor.skip(length),
                None if container == Some(Container::Object) => {
                    return self.value(&cursor.key()?, start, cursor, sink);
                }
                None => {
                    return self.value(if container.is_some() { ITEM } else { ROOT }, start, cursor, sink);
                }
            },
        }
        self.is_after_value = !matches!(next, b',' | b'i');
        Ok(())
    }

    #[inline]
    fn value(&mut self, name: &str, start: u64, cursor: &mut Cursor<'_>, sink: &mut impl Sink) -> Taken<()> {
        let (first, content) = (cursor.peek()?, cursor.offset() + 1);
        self.is_after_value = match first {
            b'{' | b'[' => {
                cursor.skip(1);
                self.open.push(if first == b'{' { Container::Object } else { Container::Array });
                // The string's element stands for the outermost value in it.
                if self.string.is_none() || self.open.len() > 1 {
                    sink.open(name, self.placed(start..content))?;
                }
                false
            }
            _ => {
                let (text, quote) =
                    if first == b'"' { (cursor.string()?, 1) } else { (cursor.literal()?.into(), 0) };
                sink.open(name, self.placed(start..content - 1 + quote))?;
                if is_nested_document(&text) {
                    let nested = Self { string: Some(self.string.unwrap_or(content)), ..Self::default() };
                    { nested }.parse(&text, true, sink)?;
                } else if !text.is_empty() {
                    sink.text(&text, self.string.unwrap_or(content - 1 + quote))?;
                }
                sink.close(self.placed(cursor.offset() - quote..cursor.offset()));
                true
            }
        };
        Ok(())
    }
}

/// Whether a string is JSON itself, as when a database or an app's storage is exported. A list of numbers stays text.
#[inline]
fn is_nested_document(text: &str) -> bool {
    text.starts_with(['{', '[']) && text.contains("\":") && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

struct Cursor<'a> {
    rest: &'a str,
    /// The offset at which `rest` ends, and whether the input does too.
    end: u64,
    is_final: bool,
}

impl<'a> Cursor<'a> {
    const fn offset(&self) -> u64 {
        self.end - self.rest.len() as u64
    }

    #[inline]
    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    const fn expected(&self, what: &'static str) -> Stop {
        Stop::Expected(what, self.rest.len())
    }

    /// The next byte after white space and comments.
    #[inline]
    fn peek(&mut self) -> Taken<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            self.rest = match self.rest.as_bytes() {
                [b'/', b'/', ..] if self.is_final => self.rest.split_once(['\n', '\r']).unwrap_or_default().1,
                [b'/', b'/', ..] => self.rest.split_once(['\n', '\r']).ok_or(Stop::CutOff)?.1,
                [b'/', b'*', ..] => self.rest[2..].split_once("*/").ok_or(Stop::CutOff)?.1,
                [] | [b'/'] => return Err(Stop::CutOff),
                &[next, ..] => return Ok(next),
            };
        }
    }

    /// A member's key, with its colon.
    #[inline]
    fn key(&mut self) -> Taken<Cow<'a, str>> {
        if !self.rest.starts_with('"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        (self.peek()? == b':').then(|| self.skip(1)).ok_or(self.expected("a colon"))?;
        Ok(key)
    }

    #[inline]
    fn string(&mut self) -> Taken<Cow<'a, str>> {
        let (bytes, mut end, mut has_escapes) = (self.rest.as_bytes(), 1, false);
        loop {
            let rest = bytes.get(end..).ok_or(Stop::CutOff)?;
            end += memchr::memchr3(b'"', b'\\', b'\n', rest).ok_or(Stop::CutOff)?;
            match bytes[end] {
                b'"' => break,
                b'\\' => (end, has_escapes) = (end + 2, true),
                _ => return Err(self.expected("a string that ends on its line")),
            }
        }
        let text = if has_escapes {
            serde_json::from_str::<String>(&self.rest[..=end])
                .map_err(|_| self.expected("a string with valid escapes"))?
                .into()
        } else {
            self.rest[1..end].into()
        };
        self.skip(end + 1);
        Ok(text)
    }

    /// A number, `true` or `false` as it is written, or nothing for `null`.
    #[inline]
    fn literal(&mut self) -> Taken<&'a str> {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let length = self.rest.bytes().take_while(is_in_word).count();
        let word = &self.rest[..length];
        if length == self.rest.len() && !self.is_final {
            return Err(Stop::CutOff);
        }
        let is_number = || matches!(word.as_bytes(), [b'0'..=b'9']) || word.parse::<f64>().is_ok();
        (is_number() || matches!(word, "true" | "false" | "null"))
            .then(|| self.skip(length))
            .ok_or(self.expected("a value"))?;
        Ok(if word == "null" { "" } else { word })
    }
}
