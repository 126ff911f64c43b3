//! The document of a docx file, retold as the paragraphs, headings and tables of HTML.
//!
//! Tracked changes count as accepted, and hidden text and placeholders are left out.

use super::tags::Tags;
use super::text_styles::{Format, TextStyles};
use crate::model::{Problem, Span, Text};
use crate::read::fault::{Fault, Result};
use crate::read::syntax::sink::{Sink, local_name};

/// A Word table has no more columns.
const WIDEST_TABLE: usize = 63;
/// Each text looks at all the elements around it, so their number is bounded.
const DEEPEST: usize = 250;

/// An open element of Word.
#[derive(Default)]
struct Element {
    name: Text,
    tag: Span,
    /// Whether its counterpart has been opened. That waits until its properties have been read.
    is_told: bool,
    /// Whether it was deleted, or is a former version of something.
    is_gone: bool,
    /// What its style says, and what is set on it directly.
    style: Format,
    direct: Format,
    /// Of a cell, the columns that it spans. Of a row, those that it skips at either end.
    columns: usize,
    skipped: [usize; 2],
    /// Of a paragraph, whether its end was deleted, so that the next one continues it.
    runs_on: bool,
}

#[derive(Default)]
pub struct Word {
    styles: TextStyles,
    open: Vec<Element>,
    /// Whether the counterpart of a paragraph that runs on is still open.
    is_in_paragraph: bool,
}

fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}

impl Format {
    /// Takes in a property of a run, a paragraph or a style.
    fn set(&mut self, property: &str, value: &str) {
        match property {
            "b" => self.bold = Some(is_on(value)),
            "vanish" => self.hidden = Some(is_on(value)),
            // Level 9 is body text.
            "outlineLvl" => self.heading = Some(value != "9"),
            // A style's id is translated, and its name is not.
            "name" if value.to_lowercase().starts_with("heading ") || value.eq_ignore_ascii_case("title") => {
                self.heading = Some(true)
            }
            _ => {}
        }
    }
}

impl Word {
    /// From the tags of its styles.
    pub fn new(tags: &Tags) -> Self {
        let mut word = Self::default();
        for style in tags.all.chunk_by(|_, next| next.depth > 1).filter(|style| style[0].name == "style") {
            let entry =
                word.styles.0.entry(style[0].get("styleId").unwrap_or_default().to_owned()).or_default();
            // Deeper ones are former versions, or apply to parts of a table.
            for tag in style.iter().filter(|tag| tag.depth <= 3) {
                match (&*tag.name, tag.get("val").unwrap_or_default()) {
                    ("basedOn", parent) => parent.clone_into(&mut entry.based_on),
                    (property, value) => entry.format.set(property, value),
                }
            }
        }
        word
    }

    fn is_gone(&self) -> bool {
        self.open.iter().any(|element| element.is_gone)
    }

    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let (name, offset) = (local_name(name), tag.start);
        if self.open.len() == DEEPEST {
            let cause = format!("elements are nested deeper than the limit of {DEEPEST}");
            return Err(Fault::new(Problem::Limit, offset, cause));
        }
        let is_in_run = self.open.last().is_some_and(|parent| parent.name == "r");
        // A fallback repeats something for older programs, and `rt` is a hint on how to pronounce it.
        let is_gone = matches!(name, "del" | "moveFrom" | "Fallback" | "rt") || name.ends_with("Change");
        self.open.push(Element { name: name.into(), tag, ..Element::default() });
        // `<b/>` means `<b val="1"/>`.
        self.attribute("val", "1");
        self.open.last_mut().into_iter().for_each(|element| element.is_gone = is_gone);
        match name {
            "tab" | "ptab" if is_in_run => self.write("\t", offset, sink),
            "br" | "cr" if is_in_run => self.write("\n", offset, sink),
            "noBreakHyphen" => self.write("-", offset, sink),
            _ => Ok(()),
        }
    }

    /// A property stands two levels below what it describes, as in `<r><rPr><b/>`.
    pub fn attribute(&mut self, name: &str, value: &str) {
        if local_name(name) != "val" || self.is_gone() {
            return;
        }
        let [.., outer, owner, _, property] = &mut self.open[..] else { return };
        let count = || value.parse().unwrap_or(0).min(WIDEST_TABLE);
        match (&*owner.name, &*property.name) {
            ("tr", "del") | ("tc", "cellDel") => owner.is_gone = true,
            ("pPr", "del" | "moveFrom") => outer.runs_on = true,
            ("sdt", "showingPlcHdr") => owner.direct.hidden = Some(is_on(value)),
            ("tc", "gridSpan") => owner.columns = count(),
            ("tr", "gridBefore") => owner.skipped[0] = count(),
            ("tr", "gridAfter") => owner.skipped[1] = count(),
            ("p", "pStyle") | ("r", "rStyle") => owner.style = self.styles.format_of(value),
            ("p" | "r", property) => owner.direct.set(property, value),
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        let is_content = self.open.last().is_some_and(|element| element.name == "t");
        if is_content { self.write(text, offset, sink) } else { Ok(()) }
    }

    fn write(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        let innermost = |name: &str| self.open.iter().rfind(|element| element.name == name);
        let (Some(run), Some(paragraph)) = (innermost("r"), innermost("p")) else { return Ok(()) };
        // Bold in a run's style undoes bold in its paragraph's.
        let bold = run.style.bold.unwrap_or(false) != paragraph.style.bold.unwrap_or(false);
        let placeholder = innermost("sdt").map(|control| control.direct).unwrap_or_default();
        let format =
            placeholder.or(run.direct).or(Format { bold: Some(bold), ..run.style.or(paragraph.style) });
        let is_in_cell = innermost("tc").is_some();
        if self.is_gone() || format.hidden == Some(true) {
            return Ok(());
        }
        self.tell_open_elements(sink)?;
        format.write(text, is_in_cell, offset, sink)
    }

    fn tell_open_elements(&mut self, sink: &mut impl Sink) -> Result<()> {
        for element in self.open.iter_mut().filter(|element| !element.is_told) {
            let counterpart = match &*element.name {
                "body" => "body",
                "tbl" => "table",
                "tr" => "tr",
                "tc" => "td",
                "p" if element.direct.or(element.style).heading == Some(true) => "h2",
                "p" => "p",
                _ => continue,
            };
            element.is_told = true;
            match std::mem::take(&mut self.is_in_paragraph) {
                true if element.name == "p" => continue,
                true => sink.close(element.tag.start..element.tag.start),
                false => {}
            }
            sink.open(counterpart, element.tag.clone())?;
            if element.columns > 1 {
                sink.attribute("colspan", &element.columns.to_string(), 0..0);
            }
            empty_cells(element.skipped[0], element.tag.end, sink)?;
        }
        Ok(())
    }

    pub fn close(&mut self, tag: Span, sink: &mut impl Sink) -> Result<()> {
        // An empty paragraph is left out, but an empty cell is a blank.
        let is_due =
            |element: &Element| element.name == "tc" || (element.name == "p" && self.is_in_paragraph);
        if self.open.last().is_some_and(is_due) && !self.is_gone() {
            self.tell_open_elements(sink)?;
        }
        let Some(element) = self.open.pop().filter(|element| element.is_told) else { return Ok(()) };
        if std::mem::replace(&mut self.is_in_paragraph, element.runs_on) {
            sink.close(tag.start..tag.start);
        }
        if !element.runs_on {
            empty_cells(element.skipped[1], tag.start, sink)?;
            sink.close(tag);
        }
        Ok(())
    }
}

fn empty_cells(count: usize, offset: u64, sink: &mut impl Sink) -> Result<()> {
    (0..count).try_for_each(|_| sink.open("td", offset..offset).map(|()| sink.close(offset..offset)))
}
