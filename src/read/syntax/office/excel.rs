//! A worksheet of an xlsx file, retold as the table of Excel's older XML.
//!
//! ```text
//! <row r="3"><c r="B3" t="s"><v>0</v></c></row>
//! <Row Index="3"><Cell Index="2"><Data>Monday</Data></Cell></Row>
//! ```

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cell_styles::{Style, Styles, number_text};
use super::tags::parse;
use crate::model::{Problem, Span};
use crate::read::fault::{Fault, Result};
use crate::read::limits::{SHARED_TEXT_ALLOWANCE, SHARED_TEXT_GROWTH};
use crate::read::syntax::sink::{Sink, local_name};

/// The texts that cells refer to by number.
#[derive(Default)]
pub struct SharedStrings {
    all: Vec<String>,
    reading: RichText,
    /// The bytes in them, and in all their uses so far.
    length: u64,
    used: AtomicU64,
}

impl SharedStrings {
    fn get(&self, number: &str) -> Result<&str> {
        let text = number.trim().parse().ok().and_then(|number: usize| self.all.get(number));
        let text = text.map_or(UNKNOWN, String::as_str);
        let used = self.used.fetch_add(text.len() as u64, Ordering::Relaxed);
        if used > SHARED_TEXT_ALLOWANCE + SHARED_TEXT_GROWTH * self.length {
            let mebibytes = SHARED_TEXT_ALLOWANCE >> 20;
            let limit = format!("{mebibytes} MiB plus {SHARED_TEXT_GROWTH} times their own length");
            let cause = format!("the cells repeat the workbook's texts past the limit of {limit}");
            return Err(Fault::general(Problem::Limit, cause));
        }
        Ok(text)
    }
}

/// A text without its escapes, such as `_x000D_` for a carriage return.
fn unescaped(text: &str) -> Cow<'_, str> {
    let (mut rest, mut plain) = (text, String::new());
    while let Some((before, after)) = rest.split_once("_x") {
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        plain.push_str(before);
        let symbol = code.and_then(char::from_u32);
        plain.extend(symbol.map_or(vec!['_', 'x'], |symbol| vec![symbol]));
        rest = if symbol.is_some() { &after[5..] } else { after };
    }
    if plain.is_empty() { rest.into() } else { (plain + rest).into() }
}

/// The row and column of a cell such as `B3`, both from 1.
fn place_of(cell: &str) -> (u32, u32) {
    let letters = cell.bytes().take_while(u8::is_ascii_uppercase).take("XFD".len());
    let row = cell.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0);
    (row, letters.fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1))
}

/// By the name of its first cell, how many further rows and columns each block of merged cells has.
#[derive(Default)]
struct Merges {
    blocks: HashMap<String, (u32, u32)>,
    is_in_merge: bool,
}

impl Sink for Merges {
    fn open(&mut self, name: &str, _: Span) -> Result<()> {
        self.is_in_merge = local_name(name) == "mergeCell";
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str, _: Span) {
        if let Some((first, last)) = value.split_once(':').filter(|_| self.is_in_merge && name == "ref") {
            let ((top, left), (bottom, right)) = (place_of(first), place_of(last));
            self.blocks.insert(first.to_owned(), (bottom.saturating_sub(top), right.saturating_sub(left)));
        }
    }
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
            self.length += text.len() as u64;
        }
        Ok(())
    }

    fn close(&mut self, _: Span) {
        self.reading.close();
    }
}

/// The text of a cell whose value is missing from the file. As a blank, it would make another puzzle of a grid.
const UNKNOWN: &str = "\u{fffd}";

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

    fn text<'a>(&'a self, Workbook { strings, styles }: &'a Workbook) -> Result<Cow<'a, str>> {
        let value = &*self.value;
        let shown = match &*self.kind {
            "s" => return strings.get(value).map(unescaped),
            "str" | "inlineStr" => return Ok(unescaped(value)),
            "b" => Some(if value == "0" { "false" } else { "true" }.to_owned()),
            "d" => value.split('T').next().map(String::from),
            "" | "n" if self.style.is_date => styles.day(value).map(|day| day.to_string()),
            "" | "n" if value.len() > 1 => number_text(value),
            _ => None,
        };
        Ok(shown.map_or(value.into(), Cow::Owned))
    }
}

#[derive(Default)]
pub struct Excel {
    sheet: String,
    workbook: Arc<Workbook>,
    reading: RichText,
    is_in_table: bool,
    cell: Cell,
    merges: Merges,
    has_warned: bool,
    pub warning: Option<Fault>,
}

impl Excel {
    pub fn new(sheet: String, workbook: Arc<Workbook>) -> Self {
        Self { sheet, workbook, ..Self::default() }
    }

    /// A sheet lists its merged cells at its end, so they are looked up before it is read.
    pub fn find_merges(&mut self, member: &str, sheet: &[u8]) -> Result<()> {
        memchr::memmem::find(sheet, b"mergeCell").map_or(Ok(()), |_| parse(sheet, member, &mut self.merges))
    }

    fn depth(&self) -> usize {
        if self.is_in_table { self.reading.open.len() } else { 0 }
    }

    pub fn open(&mut self, name: &str, tag: Span, sink: &mut impl Sink) -> Result<()> {
        self.reading.open(local_name(name));
        self.is_in_table |= self.reading.open.len() == TABLE && local_name(name) == "sheetData";
        self.cell.has_formula |= self.depth() > CELL && local_name(name) == "f";
        match self.depth() {
            TABLE => sink.open("Table", tag).map(|()| sink.attribute("Name", &self.sheet, 0..0)),
            ROW => sink.open("Row", tag),
            CELL => sink.open("Cell", tag),
            _ => Ok(()),
        }
    }

    pub fn attribute(&mut self, name: &str, value: &str, sink: &mut impl Sink) {
        match (self.depth(), name) {
            (ROW, "r") => sink.attribute("Index", value, 0..0),
            (CELL, "r") => {
                value.clone_into(&mut self.cell.name);
                sink.attribute("Index", &place_of(value).1.to_string(), 0..0);
                if let Some((down, across)) = self.merges.blocks.get(value) {
                    sink.attribute("MergeDown", &down.to_string(), 0..0);
                    sink.attribute("MergeAcross", &across.to_string(), 0..0);
                }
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
                    "the formula in {}!{} has no stored result, so it and any more like it cannot be read; save the file from a spreadsheet program",
                    self.sheet, cell.name
                );
                self.warning = Some(*Fault::general(Problem::Assumed, cause));
            }
            let wrappers = &["Data", "b"][..=usize::from(cell.style.is_bold)];
            wrappers.iter().try_for_each(|name| sink.open(name, place.clone()))?;
            let text = if cell.lacks_result() { UNKNOWN.into() } else { cell.text(&self.workbook)? };
            sink.text(&text, tag.start)?;
            wrappers.iter().for_each(|_| sink.close(place.clone()));
        }
        self.is_in_table &= depth != TABLE;
        if (TABLE..=CELL).contains(&depth) {
            sink.close(tag);
        }
        Ok(())
    }
}
