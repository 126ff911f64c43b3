//! The document of a docx file, retold as the paragraphs, headings and tables of HTML.

use super::sink::{Sink, local_name};
use crate::model::Span;
use crate::read::fault::Result;

/// The elements of Word that matter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    /// One that has a counterpart, which has been opened.
    Told,
    Cell,
    /// Its counterpart waits for its style, and is left out if it has no text.
    Paragraph,
    Style,
    Run,
    Bold,
    Text,
    /// A second version of something, for older programs.
    Fallback,
    Other,
}

#[derive(Default)]
pub struct Word {
    open: Vec<Element>,
    /// The start tag of the latest paragraph.
    paragraph: Span,
    is_heading: bool,
    is_bold: bool,
}

impl Word {
    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let mut told = |name: &str, element: Element| sink.open(name, tag.clone()).map(|()| element);
        let element = match (local_name(name), self.open.last()) {
            ("Fallback", _) | (_, Some(Element::Fallback)) => Element::Fallback,
            ("body", _) => told("body", Element::Told)?,
            ("tbl", _) => told("table", Element::Told)?,
            ("tr", _) => told("tr", Element::Told)?,
            ("tc", _) => told("td", Element::Cell)?,
            ("p", _) => Element::Paragraph,
            ("pStyle", _) => Element::Style,
            ("r", _) => Element::Run,
            ("b", _) => Element::Bold,
            ("t", _) => Element::Text,
            (name @ ("tab" | "br" | "cr"), Some(Element::Run)) => self
                .write(if name == "tab" { "\t" } else { "\n" }, tag.start, sink)
                .map(|()| Element::Other)?,
            _ => Element::Other,
        };
        match element {
            Element::Paragraph => (self.paragraph, self.is_heading) = (tag, false),
            Element::Run | Element::Bold => self.is_bold = element == Element::Bold,
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    pub fn attribute(&mut self, name: &str, value: &str) {
        match (self.open.last(), local_name(name)) {
            (Some(Element::Style), "val") => {
                self.is_heading = value.starts_with("Heading") || value == "Title"
            }
            (Some(Element::Bold), "val") => self.is_bold = !matches!(value, "0" | "false" | "off"),
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        if self.open.last() == Some(&Element::Text) { self.write(text, offset, sink) } else { Ok(()) }
    }

    fn write(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        let innermost = self
            .open
            .iter_mut()
            .rfind(|element| matches!(element, Element::Paragraph | Element::Told | Element::Cell));
        if let Some(paragraph @ Element::Paragraph) = innermost {
            *paragraph = Element::Told;
            sink.open(if self.is_heading { "h2" } else { "p" }, self.paragraph.clone())?;
        }
        // Bold can only mark a digit in a cell. Elsewhere it would cut a puzzle's text in two.
        if self.is_bold && text.len() <= 2 && self.open.contains(&Element::Cell) {
            sink.open("b", offset..offset)?;
            return sink.text(text, offset).map(|()| sink.close(offset..offset));
        }
        sink.text(text, offset)
    }

    pub fn close(&mut self, tag: Span, sink: &mut impl Sink) {
        if matches!(self.open.pop(), Some(Element::Told | Element::Cell)) {
            sink.close(tag);
        }
    }
}
