//! A worksheet of an xlsx file, retold as the table of Excel's older XML.
//!
//! ```text
//! <row r="3"><c r="B3" t="s"><v>0</v></c></row>
//! <Row Index="3"><Cell Index="2"><Data>Monday</Data></Cell></Row>
//! ```

use std::sync::Arc;

use super::sink::{Sink, local_name};
use super::styles::{Style, Styles};
use crate::model::{Problem, Span};
use crate::read::fault::{Fault, Result};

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

/// What the sheets of a workbook refer to.
#[derive(Default)]
pub struct Workbook {
    pub strings: SharedStrings,
    pub styles: Styles,
}

/// The cell that is being read.
#[derive(Default)]
struct Cell {
    /// Such as `B3`.
    name: String,
    /// The type of its value, which is a number unless this says otherwise.
    kind: String,
    style: Style,
    has_formula: bool,
    value: String,
}

impl Cell {
    /// A script can write a formula that no spreadsheet has worked out yet.
    fn lacks_result(&self) -> bool {
        self.has_formula && self.value.is_empty() && self.kind != "str"
    }

    fn text(self, Workbook { strings, styles }: &Workbook) -> String {
        let meant = match &*self.kind {
            "s" => self.value.parse().ok().and_then(|number: usize| strings.all.get(number).cloned()),
            "" | "n" if self.style.is_date => styles.day(&self.value).map(|day| day.to_string()),
            _ => None,
        };
        meant.unwrap_or(self.value)
    }
}

#[derive(Default)]
pub struct Excel {
    sheet: String,
    workbook: Arc<Workbook>,
    reading: RichText,
    is_in_table: bool,
    cell: Cell,
    has_warned: bool,
    pub warning: Option<Fault>,
}

impl Excel {
    pub fn new(sheet: String, workbook: Arc<Workbook>) -> Self {
        Self { sheet, workbook, ..Self::default() }
    }

    fn depth(&self) -> usize {
        if self.is_in_table { self.reading.open.len() } else { 0 }
    }

    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        self.reading.open(local_name(name));
        self.is_in_table |= self.reading.open.len() == TABLE && local_name(name) == "sheetData";
        self.cell.has_formula |= self.depth() > CELL && local_name(name) == "f";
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
                value.clone_into(&mut self.cell.name);
                let letters = value.bytes().take_while(u8::is_ascii_uppercase).take("XFD".len());
                sink.attribute(
                    "Index",
                    &letters.fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1).to_string(),
                );
            }
            (CELL, "t") => self.cell.kind = value.to_owned(),
            (CELL, "s") => self.cell.style = self.workbook.styles.get(value),
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str) {
        if self.reading.is_in_text && self.depth() > CELL {
            self.cell.value.push_str(text);
        }
    }

    pub fn close(&mut self, tag: Span, sink: &mut impl Sink) -> Result<()> {
        let depth = self.depth();
        self.reading.close();
        if depth == CELL {
            let (cell, place) = (std::mem::take(&mut self.cell), tag.start..tag.start);
            if cell.lacks_result() && !std::mem::replace(&mut self.has_warned, true) {
                let cause = format!(
                    "the formula in {}!{} has no stored result, so it and any more like it were taken as blank; save the file from a spreadsheet program",
                    self.sheet, cell.name
                );
                self.warning = Some(*Fault::general(Problem::Assumed, cause));
            }
            let wrappers = &["Data", "b"][..=usize::from(cell.style.is_bold)];
            wrappers.iter().try_for_each(|name| sink.open(name, place.clone()))?;
            sink.text(&cell.text(&self.workbook), tag.start)?;
            wrappers.iter().for_each(|_| sink.close(place.clone()));
        }
        self.is_in_table &= depth != TABLE;
        if (TABLE..=CELL).contains(&depth) {
            sink.close(tag);
        }
        Ok(())
    }
}
