//! Where Saxon breaks lines.

use super::emitter::Emitter;
use super::{Escaping, Events, MAPPED, Tag, html};
use crate::xpath::{Name, Node, Result, trim, uris};

const SPACES_PER_LEVEL: usize = 3;
const LINE_LENGTH: usize = 80;

/// Java's idea of a length.
fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Breaks between two tags, in place of any white space, and never next to other text.
pub struct XmlIndenter<'a, 'b> {
    out: &'a mut Emitter<'b>,
    level: usize,
    /// The level of an element in which nothing is indented.
    kept_from: Option<usize>,
    previous: Previous,
    /// White space that a line break may yet replace.
    held: String,
    /// Whether no line has ended since the last start tag.
    is_same_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Declaration,
    Start,
    End,
    Other,
}

impl<'a, 'b> XmlIndenter<'a, 'b> {
    pub const fn new(out: &'a mut Emitter<'b>) -> Self {
        let previous = if out.settings.omits_declaration { Previous::Other } else { Previous::Declaration };
        Self { out, level: 0, kept_from: None, previous, held: String::new(), is_same_line: false }
    }

    fn release(&mut self) -> Result<()> {
        if self.held.is_empty() {
            Ok(())
        } else {
            self.out.text(&std::mem::take(&mut self.held), Escaping::Usual)
        }
    }

    fn break_if(&mut self, is_wanted: bool) -> Result<()> {
        if !is_wanted || self.kept_from.is_some() {
            return self.release();
        }
        self.held.clear();
        self.is_same_line = false;
        self.out.indent(SPACES_PER_LEVEL * self.level)
    }
}

impl Events for XmlIndenter<'_, '_> {
    fn start(&mut self, tag: &Tag<'_>) -> Result<()> {
        self.break_if(self.previous != Previous::Other)?;
        let keeps_space = tag
            .attributes
            .iter()
            .any(|(name, value)| name.is(uris::XML, "space") && trim(value) == "preserve");
        if keeps_space || self.out.settings.unindented_elements.contains(&tag.name) {
            self.kept_from.get_or_insert(self.level);
        }
        let declarations = tag
            .declarations
            .iter()
            .map(|(prefix, uri)| length(prefix) + length(uri) + if prefix.is_empty() { 9 } else { 10 });
        let attributes =
            tag.attributes.iter().map(|(name, value)| length(name.lexical()) + length(value) + 8);
        if self.kept_from.is_none() && declarations.chain(attributes).sum::<usize>() > LINE_LENGTH {
            self.out.attribute_indent =
                Some(SPACES_PER_LEVEL * self.level + "< ".len() + length(tag.name.lexical()));
        }
        (self.level, self.previous, self.is_same_line) = (self.level + 1, Previous::Start, true);
        self.out.start(tag)
    }

    fn end(&mut self, name: &Name) -> Result<()> {
        self.level -= 1;
        self.break_if(self.previous == Previous::End && !self.is_same_line)?;
        self.kept_from.take_if(|level| *level == self.level);
        (self.previous, self.is_same_line) = (Previous::End, false);
        self.out.end(name)
    }

    fn text(&mut self, text: &str, escaping: Escaping) -> Result<()> {
        if self.kept_from.is_none() && trim(text).is_empty() && escaping != Escaping::Cdata {
            // Of several pieces of white space in a row, Saxon keeps only the last.
            text.clone_into(&mut self.held);
            return Ok(());
        }
        self.release()?;
        self.is_same_line &= !text.contains('\n');
        self.previous = if trim(text).is_empty() { self.previous } else { Previous::Other };
        self.out.text(text, escaping)
    }

    fn remark(&mut self, node: &Node) -> Result<()> {
        self.break_if(matches!(self.previous, Previous::End | Previous::Declaration))?;
        self.out.remark(node)
    }

    fn finish(&mut self) -> Result<()> {
        if matches!(self.previous, Previous::End | Previous::Declaration) {
            self.out.indent(0)
        } else {
            Ok(())
        }
    }
}

/// Breaks around block elements, and wraps text.
pub struct HtmlIndenter<'a, 'b> {
    out: &'a mut Emitter<'b>,
    open: Vec<Class>,
    is_in_preformatted: bool,
    is_after_inline: bool,
    is_after_end: bool,
    /// Whether no line has ended since the last start tag.
    is_same_line: bool,
}

#[derive(Clone, Copy, Default)]
struct Class {
    is_inline: bool,
    is_preformatted: bool,
    /// Whether `suppress-indentation` names it or an element around it.
    is_kept: bool,
}

impl<'a, 'b> HtmlIndenter<'a, 'b> {
    pub fn new(out: &'a mut Emitter<'b>) -> Self {
        Self {
            out,
            open: Vec::new(),
            is_in_preformatted: false,
            is_after_inline: false,
            is_after_end: false,
            is_same_line: false,
        }
    }

    fn class_of(&self, name: &Name) -> Class {
        let is_kept = self
            .out
            .settings
            .unindented_elements
            .iter()
            .any(|listed| listed.local().eq_ignore_ascii_case(name.local()));
        Class {
            is_inline: html::is_among(name, html::INLINE),
            is_preformatted: html::is_among(name, html::PREFORMATTED),
            is_kept: is_kept || self.is_kept(),
        }
    }

    fn is_kept(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.is_kept)
    }

    fn indent(&mut self) -> Result<()> {
        self.is_same_line = false;
        self.out.indent(SPACES_PER_LEVEL * self.open.len())
    }
}

impl Events for HtmlIndenter<'_, '_> {
    fn start(&mut self, tag: &Tag<'_>) -> Result<()> {
        let class = self.class_of(&tag.name);
        if !class.is_inline
            && !self.is_in_preformatted
            && !self.is_after_inline
            && !self.open.is_empty()
            && !self.is_kept()
        {
            self.indent()?;
        }
        self.open.push(class);
        self.is_in_preformatted |= class.is_preformatted;
        (self.is_after_inline, self.is_after_end, self.is_same_line) = (false, false, true);
        self.out.start(tag)
    }

    fn end(&mut self, name: &Name) -> Result<()> {
        let class = self.open.pop().unwrap_or_default();
        let is_tight = class.is_inline || class.is_kept || self.is_after_inline || self.is_in_preformatted;
        if self.is_after_end && !is_tight && !self.is_same_line {
            self.indent()?;
        }
        self.is_in_preformatted &= !class.is_preformatted;
        (self.is_after_inline, self.is_after_end, self.is_same_line) = (class.is_inline, true, false);
        self.out.end(name)
    }

    fn text(&mut self, text: &str, escaping: Escaping) -> Result<()> {
        (self.is_after_inline, self.is_after_end) = (false, false);
        if self.is_in_preformatted || self.is_kept() || escaping != Escaping::Usual || text.contains(MAPPED) {
            return self.out.text(text, escaping);
        }
        let (mut start, mut count) = (0, 0);
        for (at, symbol) in text.char_indices() {
            if at < start {
                continue;
            } else if symbol == '\n' || (symbol == ' ' && count > LINE_LENGTH) {
                self.out.text(&text[start..at], escaping)?;
                self.indent()?;
                (start, count) = (text.len() - text[at + 1..].trim_start_matches(' ').len(), 0);
            } else {
                count += 1;
            }
        }
        self.out.text(&text[start..], escaping)
    }

    fn remark(&mut self, node: &Node) -> Result<()> {
        if self.is_after_end && self.open.last().is_some_and(|parent| !parent.is_inline) {
            self.indent()?;
        }
        self.is_after_end = false;
        self.out.remark(node)
    }
}
