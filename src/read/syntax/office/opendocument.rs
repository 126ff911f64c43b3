//! The content of an OpenDocument file, with each paragraph as the plain text that its reader sees.
//!
//! ```text
//! <text:p>9<text:s text:c="2"/><text:span text:style-name="T1">3</text:span></text:p>
//! <text:p>9  3</text:p>
//! ```
//!
//! Tables keep their own elements. A cell of a sheet shows its value, whatever its format.

use super::cell_styles::number_text;
use super::text_styles::{Format, TextStyles};
use crate::model::{Span, Text};
use crate::read::fault::Result;
use crate::read::syntax::sink::Sink;

/// No grid is written with a longer run of spaces.
const MOST_SPACES: usize = 128;
/// What is not on the page, or not in the line where it is written.
const LEFT_OUT: [&str; 5] =
    ["office:annotation", "text:note", "text:tracked-changes", "text:ruby-text", "text:hidden-text"];

#[derive(Clone, Default)]
struct Element {
    name: Text,
    format: Format,
    is_told: bool,
    is_left_out: bool,
    is_in_cell: bool,
    /// Whether it is a paragraph or a part of one.
    is_inline: bool,
    /// How many columns, cells or spaces it stands for.
    count: usize,
}

#[derive(Default)]
pub struct OpenDocument {
    styles: TextStyles,
    /// The name of the style that is being read, if it is one that text can refer to.
    style: Option<String>,
    open: Vec<Element>,
    /// The default formats of a sheet's cells, each with the column before which it ends.
    columns: Vec<(usize, Format)>,
    column: usize,
    /// The value of the open cell, which becomes empty once it is written.
    value: Option<String>,
}

impl OpenDocument {
    /// Whether a document that starts so is a flat OpenDocument file.
    pub fn is_flat(start: &str) -> bool {
        start.contains("<office:document") && start.contains("urn:oasis:names:tc:opendocument")
    }

    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let parent = self.open.last().cloned().unwrap_or_default();
        let (is_cell, is_part) =
            (name.ends_with("table-cell"), parent.is_inline && name.starts_with("text:"));
        let is_left_out = parent.is_left_out || LEFT_OUT.contains(&name);
        let of_column = self.columns.get(self.columns.partition_point(|&(end, _)| end <= self.column));
        let of_column = of_column.filter(|_| is_cell).map(|&(_, format)| format).unwrap_or_default();
        let element = Element {
            name: name.into(),
            format: parent.format.or(of_column),
            is_told: !is_left_out && !is_part,
            is_left_out,
            is_in_cell: is_cell || parent.is_in_cell,
            is_inline: is_part || matches!(name, "text:p" | "text:h"),
            count: 1,
        };
        match name {
            "table:table" => self.columns.clear(),
            "table:table-row" => self.column = 0,
            _ => {}
        }
        let is_told = element.is_told;
        self.open.push(element);
        if is_told { sink.open(name, tag) } else { Ok(()) }
    }

    pub fn attribute(&mut self, name: &str, value: &str, span: Span, sink: &mut impl Sink) {
        let Some(element) = self.open.last_mut() else { return };
        if let Some(style) = self.style.clone().map(|name| self.styles.0.entry(name).or_default()) {
            let is_bold = || value == "bold" || value.parse().is_ok_and(|weight: u32| weight >= 600);
            match name {
                "style:parent-style-name" => value.clone_into(&mut style.based_on),
                "fo:font-weight" => style.format.bold = Some(is_bold()),
                "text:display" => style.format.hidden = Some(value == "none"),
                _ => {}
            }
        }
        match (&*element.name, name) {
            ("style:style", "style:name") => {
                // The automatic styles of each file have the same names.
                self.styles.0.remove(value);
                self.style = Some(value.to_owned());
            }
            ("text:section", "text:display") => element.format.hidden = Some(value == "none"),
            // A cell's own style replaces that of its column.
            ("table:table-cell", "table:style-name") => {
                element.format.bold = self.styles.format_of(value).bold
            }
            (_, "text:style-name" | "table:default-cell-style-name") => {
                element.format = self.styles.format_of(value).or(element.format)
            }
            (_, "text:c" | "table:number-columns-repeated") => element.count = value.parse().unwrap_or(1),
            ("table:table-cell", "office:date-value") => {
                self.value = value.split('T').next().map(String::from)
            }
            ("table:table-cell", "office:value") => self.value = number_text(value),
            _ => {}
        }
        if element.is_told {
            sink.attribute(name, value, span);
        }
    }

    pub fn text(&mut self, text: &str, offset: u64, sink: &mut impl Sink) -> Result<()> {
        match self.open.last() {
            Some(element) if element.is_left_out => Ok(()),
            Some(element) if element.is_inline => {
                let value = self.value.as_mut().map(std::mem::take);
                element.format.write(value.as_deref().unwrap_or(text), element.is_in_cell, offset, sink)
            }
            _ => sink.text(text, offset),
        }
    }

    pub fn close(&mut self, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let Some(Element { name, count, format, is_told, .. }) = self.open.last().cloned() else {
            return Ok(());
        };
        match &*name {
            "text:s" => self.text(&" ".repeat(count.min(MOST_SPACES)), tag.start, sink)?,
            "text:tab" => self.text("\t", tag.start, sink)?,
            "text:line-break" => self.text("\n", tag.start, sink)?,
            "style:style" => self.style = None,
            "table:table-column" => {
                let start = self.columns.last().map_or(0, |&(end, _)| end);
                self.columns.push((start.saturating_add(count), format));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                (self.column, self.value) = (self.column.saturating_add(count), None)
            }
            _ => {}
        }
        self.open.pop();
        if is_told {
            sink.close(tag);
        }
        Ok(())
    }
}

/// For the member that holds the named styles, of which nothing is told.
impl Sink for OpenDocument {
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        self.open(name, tag, &mut ())
    }

    fn attribute(&mut self, name: &str, value: &str, span: Span) {
        self.attribute(name, value, span, &mut ());
    }

    fn close(&mut self, tag: Span) {
        _ = self.close(tag, &mut ());
    }
}
