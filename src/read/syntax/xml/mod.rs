//! Well-formed XML, on quick-xml's events.
//!
//! quick-xml borrows from the window, so a token that the window cuts off is parsed again after
//! the next refill. The structure of the document, which outlives a window, is checked here.

mod doctype;
mod entities;
mod grammar;
mod open;
mod plain;
mod syntax;

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::errors::{IllFormedError, SyntaxError};
use quick_xml::events::Event;

use crate::model::Span;
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::source::window::Window;
use crate::read::syntax::sink::Sink;
use doctype::{Defaults, Doctype};
use entities::{Entities, Replacement};
use open::OpenElements;
use syntax::{next_attribute, skip_space, split_name};

/// Up to this many attributes, looking for a repeated name is quicker without a hash set.
const FEW_ATTRIBUTES: usize = 8;
/// A text of more bytes is handed on in pieces.
const LONG_TEXT: usize = 32 << 10;

#[derive(Default)]
pub struct Parser {
    /// Where the next token starts.
    offset: u64,
    /// How far the characters have been checked.
    checked: u64,
    open: OpenElements,
    /// How many elements were open when the current entity started; it may not close them.
    floor: usize,
    has_root: bool,
    has_doctype: bool,
    entities: Entities,
    defaults: Defaults,
    scratch: String,
}

/// Where a text that is being parsed comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// The window from this offset on, and whether the input ends with it.
    Input(u64, bool),
    /// An entity that is referred to at this offset.
    Entity(u64),
}

impl Origin {
    #[inline]
    const fn offset(self, index: usize) -> u64 {
        match self {
            Self::Input(start, _) => start + index as u64,
            Self::Entity(reference) => reference,
        }
    }
}

/// Parses a document that is whole in memory.
pub fn parse(text: &str, sink: &mut impl Sink) -> Result<()> {
    Parser::default().advance_through(text, true, sink)
}

impl Parser {
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// Parses the tokens that are whole in the window.
    pub fn advance(&mut self, window: &Window, sink: &mut impl Sink) -> Result<()> {
        self.advance_through(window.after(self.offset), window.is_final, sink)
    }

    /// The text starts where the next token does.
    fn advance_through(&mut self, text: &str, is_final: bool, sink: &mut impl Sink) -> Result<()> {
        let forbidden = syntax::forbidden_character(&text[(self.checked - self.offset) as usize..]);
        let end = forbidden.map_or(self.offset + text.len() as u64, |(index, _)| self.checked + index as u64);
        self.checked = end;
        let text = &text[..(end - self.offset) as usize];
        let is_final = is_final && forbidden.is_none();
        self.offset += self.parse(text, Origin::Input(self.offset, is_final), sink)? as u64;

        if let Some((_, symbol)) = forbidden {
            Err(Fault::malformed(
                end,
                format!("XML does not allow the character U+{:04X}", u32::from(symbol)),
            ))
        } else if is_final && !self.open.is_empty() {
            Err(Fault::malformed(end, format!("the input ends before </{}>", self.innermost())))
        } else if is_final && !self.has_root {
            Err(Fault::malformed(end, "there is no root element"))
        } else {
            Ok(())
        }
    }

    /// Returns how much of the text was used.
    fn parse(&mut self, text: &str, origin: Origin, sink: &mut impl Sink) -> Result<usize> {
        let may_continue = matches!(origin, Origin::Input(_, false));
        // quick-xml would drop these as a byte-order mark.
        let skipped = text.len() - text.trim_start_matches('\u{feff}').len();
        if skipped > 0 {
            self.text(&text[..skipped], origin.offset(0), sink)?;
        }
        let mut reader = quick_xml::Reader::from_str(&text[skipped..]);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.check_comments) = (false, true, true);

        let (mut start, mut is_after_tag) = (skipped, false);
        loop {
            if is_after_tag && let Origin::Input(offset, _) = origin {
                let length = self.plain(&text[start..], offset + start as u64, sink)?;
                reader.stream().consume(length);
                start += length;
            }
            let event = reader.read_event();
            is_after_tag = matches!(event, Ok(Event::Start(_) | Event::End(_) | Event::Empty(_)));
            let end = skipped + reader.buffer_position() as usize;
            let span = origin.offset(start)..origin.offset(end);
            if end - start > limits::TOKEN {
                return Err(Fault::too_long(span.start, "this tag, comment or text"));
            }
            match event {
                Ok(Event::Start(tag)) => self.open(&tag, span, 1, sink)?,
                Ok(Event::End(tag)) => self.close(tag.as_bytes(), span, sink)?,
                Ok(Event::Empty(tag)) => {
                    self.open(&tag, span.clone(), 2, sink)?;
                    self.pop(span.end..span.end, sink);
                }
                Ok(Event::Text(content)) if may_continue && end == text.len() => {
                    let lines = whole_lines_of_long(&content);
                    self.checked_text(lines, origin, start, sink)?;
                    return Ok(start + lines.len());
                }
                Ok(Event::Text(content)) => self.checked_text(&content, origin, start, sink)?,
                Ok(Event::Eof) => return Ok(text.len()),
                Ok(event) => self.rare_event(event, &text[start..end], span, sink)?,
                Err(error) if may_continue && is_cut_off(&error, end == text.len(), text.len() - start) => {
                    return Ok(start);
                }
                Err(error) => return Err(Fault::malformed(span.start, cause_of(&error))),
            }
            start = end;
        }
    }

    #[inline(never)]
    fn rare_event(&mut self, event: Event<'_>, source: &str, span: Span, sink: &mut impl Sink) -> Result<()> {
        let fail = |cause: &str| Err(Fault::malformed(span.start, cause));
        match event {
            Event::CData(_) | Event::GeneralRef(_) if self.open.is_empty() => {
                fail("text outside the root element")
            }
            Event::CData(content) => sink.text(&content, span.start),
            Event::GeneralRef(name) => self.reference(&name, span.start, sink),
            Event::Decl(_) if span.start > 0 => {
                fail("the XML declaration must be the very first thing in the file")
            }
            Event::Decl(_) => {
                let version =
                    syntax::declared_version(&source[5..source.len() - 2], span.start, span.end - 2)?;
                self.entities.allows_controls = version == "1.1";
                Ok(())
            }
            Event::PI(instruction) => {
                let (target, data) = split_name(&instruction);
                let is_separated = data.is_empty() || skip_space(data).len() < data.len();
                if target.is_empty() || target.eq_ignore_ascii_case("xml") || !is_separated {
                    return fail("this is no name for a processing instruction");
                }
                sink.instruction(target, skip_space(data));
                Ok(())
            }
            Event::DocType(_) if self.has_root || self.has_doctype => {
                fail("a DOCTYPE must come once, before the root element")
            }
            Event::DocType(_) if !source.starts_with("<!DOCTYPE") => fail("DOCTYPE must be in capitals"),
            Event::DocType(_) => {
                self.has_doctype = true;
                Doctype {
                    entities: &mut self.entities,
                    defaults: &mut self.defaults,
                    sink,
                    offset: span.start,
                }
                .read(source, span.end)
            }
            Event::Comment(text) => {
                sink.comment(&text);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `closer` is the length of the `>` or `/>` that ends the tag.
    #[inline]
    fn open(&mut self, tag: &str, span: Span, closer: u64, sink: &mut impl Sink) -> Result<()> {
        let (name, attributes) = split_name(tag);
        if name.is_empty() {
            return Err(Fault::malformed(span.start, "a `<` that starts no element must be written `&lt;`"));
        }
        if self.open.is_empty() && std::mem::replace(&mut self.has_root, true) {
            return Err(Fault::malformed(span.start, format!("<{name}> is a second root element")));
        }
        self.open.push(name);
        sink.open(name, span.clone())?;
        if attributes.is_empty() && self.defaults.is_empty() {
            return Ok(());
        }
        let result = self.attributes(name, attributes, span.start, span.end.saturating_sub(closer), sink);
        // Offsets within an entity's text mean nothing in the input.
        result.map_err(|fault| Box::new(Fault { offset: fault.offset.max(span.start), ..*fault }))
    }

    fn attributes<S: Sink>(
        &mut self,
        element: &str,
        mut rest: &str,
        start: u64,
        end: u64,
        sink: &mut S,
    ) -> Result<()> {
        let (mut few, mut many) = ([""; FEW_ATTRIBUTES], None::<HashSet<&str>>);
        let mut count = 0;
        while let Some(attribute) = next_attribute(&mut rest, end)? {
            let (name, attribute_end) = (attribute.name, end.saturating_sub(rest.len() as u64));
            // All in an entity has the place of its reference.
            let span = if end > start {
                attribute_end - attribute.length as u64..attribute_end
            } else {
                start..start
            };
            let is_repeated = few[..count.min(FEW_ATTRIBUTES)].contains(&name)
                || (count >= FEW_ATTRIBUTES && !many.get_or_insert_default().insert(name));
            if is_repeated {
                return Err(Fault::malformed(start, format!("<{element}> has the attribute {name} twice")));
            }
            if count < FEW_ATTRIBUTES {
                few[count] = name;
            } else if count == limits::ATTRIBUTES {
                return Err(Fault::too_many_attributes(start));
            }
            count += 1;
            if attribute.has_references || (S::NORMALIZES && attribute.value.contains(['\t', '\n'])) {
                self.scratch.clear();
                self.entities.expand_into(&mut self.scratch, attribute.value, S::NORMALIZES, start)?;
                sink.attribute(name, &self.scratch, span);
            } else {
                sink.attribute(name, attribute.value, span);
            }
        }
        for (name, value) in self.defaults.get(element).into_iter().flatten() {
            if !few.contains(&name.as_str())
                && !many.as_ref().is_some_and(|many| many.contains(name.as_str()))
            {
                self.scratch.clear();
                self.entities.grow(value.len(), start)?;
                self.entities.expand_into(&mut self.scratch, value, S::NORMALIZES, start)?;
                sink.attribute(name, &self.scratch, start..start);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, name: &[u8], span: Span, sink: &mut impl Sink) -> Result<()> {
        if self.open.len() <= self.floor || !self.open.innermost().iter().eq(name) {
            return Err(self.mismatch(name, span.start));
        }
        self.pop(span, sink);
        Ok(())
    }

    #[cold]
    fn mismatch(&self, name: &[u8], offset: u64) -> Box<Fault> {
        let name = String::from_utf8_lossy(name);
        if self.open.len() > self.floor {
            Fault::malformed(offset, format!("expected </{}>, found </{name}>", self.innermost()))
        } else {
            Fault::malformed(offset, format!("</{name}> closes no element"))
        }
    }

    #[inline]
    fn pop(&mut self, span: Span, sink: &mut impl Sink) {
        self.open.pop();
        sink.close(span);
    }

    fn innermost(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.open.innermost())
    }

    #[inline]
    fn checked_text(&mut self, text: &str, origin: Origin, start: usize, sink: &mut impl Sink) -> Result<()> {
        match (text.len() >= 3).then(|| section_end_in(text)).flatten() {
            Some(index) => {
                Err(Fault::malformed(origin.offset(start + index), "`]]>` in text must be written `]]&gt;`"))
            }
            None => self.text(text, origin.offset(start), sink),
        }
    }

    #[inline]
    fn text(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        if !self.open.is_empty() {
            return sink.text(text, offset);
        }
        match skip_space(text).len() {
            0 => Ok(()),
            rest => {
                Err(Fault::malformed(offset + (text.len() - rest) as u64, "text outside the root element"))
            }
        }
    }

    fn reference(&mut self, name: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        self.entities.fetch(name, sink);
        let text = match self.entities.resolve(name, offset)? {
            Replacement::Character(symbol) => return sink.text(symbol.encode_utf8(&mut [0; 4]), offset),
            Replacement::Text(text) => return sink.text(&text, offset),
            Replacement::Markup(text) => text,
        };
        let floor = std::mem::replace(&mut self.floor, self.open.len());
        self.parse(&text, Origin::Entity(offset), sink)?;
        if self.open.len() > self.floor {
            return Err(Fault::malformed(offset, format!("&{name}; leaves <{}> open", self.innermost())));
        }
        self.floor = floor;
        self.entities.leave();
        Ok(())
    }
}

/// What can be handed on of a text that the window cuts off, so that a long one need not be held.
fn whole_lines_of_long(text: &str) -> &str {
    &text[..text.rfind('\n').filter(|&end| end > LONG_TEXT).map_or(0, |end| end + 1)]
}

#[inline]
fn section_end_in(text: &str) -> Option<usize> {
    let has_bracket = text.bytes().fold(false, |any, byte| any | (byte == b']'));
    has_bracket.then(|| text.find("]]>"))?
}

/// Whether more input could mend the error, given where quick-xml stopped and how much it had.
fn is_cut_off(error: &quick_xml::Error, at_end: bool, available: usize) -> bool {
    matches!(
        error,
        quick_xml::Error::Syntax(_) | quick_xml::Error::IllFormed(IllFormedError::UnclosedReference)
    ) && (at_end || available < "<![CDATA[".len())
}

fn cause_of(error: &quick_xml::Error) -> String {
    match error {
        quick_xml::Error::IllFormed(IllFormedError::UnclosedReference) => {
            entities::STRAY_AMPERSAND.to_owned()
        }
        quick_xml::Error::IllFormed(cause) => cause.to_string(),
        quick_xml::Error::Syntax(SyntaxError::InvalidBangMarkup) => {
            "`<!` starts no comment, CDATA or DOCTYPE".to_owned()
        }
        quick_xml::Error::Syntax(cause) => cause.to_string(),
        other => other.to_string(),
    }
}
