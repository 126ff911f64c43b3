//! A worksheet of an xlsx file, retold as the table of Excel's older XML.
//!
//! ```text
//! <row r="3"><c r="B3" t="s"><v>0</v></c></row>
//! <Row Index="3"><Cell Index="2"><Data>Monday</Data></Cell></Row>
//! ```

use std::sync::Arc;

use super::sink::{Sink, local_name};
use crate::model::Span;
use crate::read::fault::Result;

/// The texts that cells refer to by number.
#[derive(Default)]
pub struct SharedStrings {
    all: Vec<String>,
    reading: RichText,
}

/// Follows a text in runs, to leave out the hints on how to pronounce it.
#[derive(Default)]
struct RichText {
    /// For each open element, whether it is such a hint.
    open: Vec<bool>,
    is_in_text: bool,
}

impl RichText {
    fn open(&mut self, name: &str) {
        self.open.push(name == "rPh");
        self.is_in_text = matches!(name, "t" | "v") && !self.open.contains(&true);
    }

    fn close(&mut self) {
        self.open.pop();
        self.is_in_text = false;
    }
}

impl Sink for SharedStrings {
    fn open(&mut self, name: &str, _: Span) -> Result<()> {
        self.all.extend((local_name(name) == "si").then(String::new));
        self.reading.open(local_name(name));
        Ok(())
    }

    fn text(&mut self, text: &str, _: u64) -> Result<()> {
        if self.reading.is_in_text
            && let Some(string) = self.all.last_mut()
        {
            string.push_str(text);
        }
        Ok(())
    }

    fn close(&mut self, _: Span) {
        self.reading.close();
    }
}

/// The depths at which a worksheet has its table, its rows and their cells.
const TABLE: usize = 2;
const ROW: usize = 3;
const CELL: usize = 4;

pub struct Excel {
    sheet: String,
    strings: Arc<SharedStrings>,
    reading: RichText,
    is_in_table: bool,
    /// Whether the cell's value is the number of a shared string, and the value so far.
    is_shared: bool,
    value: String,
}

impl Excel {
    pub fn new(sheet: String, strings: Arc<SharedStrings>) -> Self {
        Self {
            sheet,
            strings,
            reading: RichText::default(),
            is_in_table: false,
            is_shared: false,
            value: String::new(),
        }
    }

    fn depth(&self) -> usize {
        if self.is_in_table { self.reading.open.len() } else { 0 }
    }

    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        self.reading.open(local_name(name));
        self.is_in_table |= self.reading.open.len() == TABLE && local_name(name) == "sheetData";
        match self.depth() {
            TABLE => sink.open("Table", tag).map(|()| sink.attribute("Name", &self.sheet)),
            ROW => sink.open("Row", tag),
            CELL => sink.open("Cell", tag),
            _ => Ok(()),
        }
    }

    pub fn attribute(&mut self, name: &str, value: &str, sink: &mut impl Sink) {
        match (self.depth(), name) {
            (ROW, "r") => sink.attribute("Index", value),
            (CELL, "r") => {
                let letters = value.bytes().take_while(u8::is_ascii_uppercase).take("XFD".len());
                sink.attribute(
                    "Index",
                    &letters.fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1).to_string(),
                );
            }
            (CELL, "t") => self.is_shared = value == "s",
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str) {
        if self.reading.is_in_text && self.depth() > CELL {
            self.value.push_str(text);
        }
    }

    pub fn close(&mut self, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let depth = self.depth();
        self.reading.close();
        if depth == CELL {
            let number =
                std::mem::take(&mut self.is_shared).then(|| self.value.parse::<usize>().ok()).flatten();
            let text = number.and_then(|number| self.strings.all.get(number)).unwrap_or(&self.value);
            sink.open("Data", tag.start..tag.start)?;
            sink.text(text, tag.start)?;
            sink.close(tag.start..tag.start);
            self.value.clear();
        }
        self.is_in_table &= depth != TABLE;
        if (TABLE..=CELL).contains(&depth) {
            sink.close(tag);
        }
        Ok(())
    }
}
