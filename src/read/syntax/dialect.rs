//! Stands between the XML parser and its sink, and retells what a sink could not take as it is.

use super::office::{Excel, OpenDocument, Word};
use super::sink::Sink;
use super::xinclude::{Included, Includes};
use crate::model::Span;
use crate::read::fault::{Fault, Result};
use crate::read::options::ReadOptions;

pub enum Dialect {
    Plain(Plain),
    Word(Box<Word>),
    Excel(Box<Excel>),
    OpenDocument(Box<OpenDocument>),
}

impl Dialect {
    /// The one that suits a document which starts so.
    pub fn for_start(self, start: &str) -> Self {
        match self {
            Self::Plain(_) if OpenDocument::is_flat(start) => Self::OpenDocument(Box::default()),
            other => other,
        }
    }

    /// Whether there is anything to retell from this text on. Most XML can go straight to its sink.
    pub fn is_needed_for(&mut self, text: &str) -> bool {
        let Self::Plain(plain) = self else { return true };
        plain.may_include =
            plain.may_include || memchr::memmem::find(text.as_bytes(), b"/XInclude").is_some();
        plain.may_include
    }

    /// XML as it is written, which may refer to other files.
    pub fn plain(options: &ReadOptions) -> Self {
        Self::Plain(Plain { includes: Includes::new(options), ..Plain::default() })
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::Plain(Plain::default())
    }
}

/// Any XML, which may include other files.
#[derive(Default)]
pub struct Plain {
    pub includes: Includes,
    may_include: bool,
    /// How many elements are open in a reference that was followed, whose fallback is not wanted.
    skipped: usize,
    /// While a file is included: the offset of its reference, which all in it takes as its own.
    reference: Option<u64>,
}

pub struct Retold<'a, S> {
    pub dialect: &'a mut Dialect,
    pub sink: &'a mut S,
    /// From an end tag, whose event cannot fail.
    pub fault: Option<Box<Fault>>,
}

impl<S: Sink> Retold<'_, S> {
    /// A reference has all its attributes when the next tag comes.
    fn before_tag(&mut self) -> Result<()> {
        match self.dialect {
            Dialect::Plain(plain) if plain.includes.reference.is_some() && self.fault.is_none() => {
                self.include()
            }
            _ => Ok(()),
        }
    }

    fn end(&mut self, tag: Span) -> Result<()> {
        self.before_tag()?;
        match self.dialect {
            Dialect::Plain(plain) if plain.skipped > 0 => plain.skipped -= 1,
            Dialect::Plain(plain) => self.sink.close(plain.placed(tag)),
            Dialect::Word(word) => word.close(tag, self.sink)?,
            Dialect::OpenDocument(document) => document.close(tag, self.sink)?,
            Dialect::Excel(excel) => excel.close(tag, self.sink)?,
        }
        Ok(())
    }

    /// Ends the element of a reference, and puts the file that it names after it.
    #[cold]
    fn include(&mut self) -> Result<()> {
        let Dialect::Plain(plain) = self.dialect else { return Ok(()) };
        let Some((file, offset)) = plain.includes.enter()? else { return Ok(()) };
        let outer = plain.reference.replace(offset);
        self.sink.close(offset..offset);
        let parsed = match &file {
            Included::Text(text) => Ok(self.sink.text(text.text(), offset)?),
            Included::Xml(markup) => markup.parse(self),
        };
        let Dialect::Plain(plain) = self.dialect else { return Ok(()) };
        parsed.map_err(|error| plain.includes.fault_in_file(&error, offset))?;
        plain.includes.leave();
        (plain.reference, plain.skipped) = (outer, 1);
        Ok(())
    }
}

impl Plain {
    fn placed(&self, span: Span) -> Span {
        self.reference.map_or(span, |offset| offset..offset)
    }
}

impl<S: Sink> Sink for Retold<'_, S> {
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        self.before_tag()?;
        match self.dialect {
            Dialect::Plain(plain) if plain.skipped > 0 => {
                plain.skipped += 1;
                Ok(())
            }
            Dialect::Plain(plain) => {
                let tag = plain.placed(tag);
                plain.includes.open(name, tag.start);
                self.sink.open(name, tag)
            }
            Dialect::Word(word) => word.open(name, tag, self.sink),
            Dialect::OpenDocument(document) => document.open(name, tag, self.sink),
            Dialect::Excel(excel) => excel.open(name, tag, self.sink),
        }
    }

    fn attribute(&mut self, name: &str, value: &str, span: Span) {
        match self.dialect {
            Dialect::Plain(plain) if plain.skipped > 0 => {}
            Dialect::Plain(plain) => {
                plain.includes.attribute(name, value);
                self.sink.attribute(name, value, plain.placed(span));
            }
            Dialect::Word(word) => word.attribute(name, value),
            Dialect::OpenDocument(document) => document.attribute(name, value, span, self.sink),
            Dialect::Excel(excel) => excel.attribute(name, value, self.sink),
        }
    }

    fn text(&mut self, text: &str, offset: u64) -> Result<()> {
        match self.dialect {
            Dialect::Plain(plain) if plain.skipped > 0 => Ok(()),
            Dialect::Plain(plain) => self.sink.text(text, plain.reference.unwrap_or(offset)),
            Dialect::Word(word) => word.text(text, offset, self.sink),
            Dialect::OpenDocument(document) => document.text(text, offset, self.sink),
            Dialect::Excel(excel) => {
                excel.text(text);
                Ok(())
            }
        }
    }

    fn close(&mut self, tag: Span) {
        if self.fault.is_none() {
            self.fault = self.end(tag).err().or(self.fault.take());
        }
    }
}
