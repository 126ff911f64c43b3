//! What the styles of an xlsx file say about its cells: which are bold, and which numbers are dates.

use std::collections::HashSet;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::sink::{Sink, local_name};
use crate::model::Span;
use crate::read::fault::Result;

/// The number formats that show a day and that a file need not define.
const BUILT_IN_DATES: [&str; 5] = ["14", "15", "16", "17", "22"];
/// The day that a date's number counts from, unless the workbook counts from 1904.
const EPOCH: Date = date(1899, 12, 30);
const EPOCH_1904: Date = date(1904, 1, 1);

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub is_bold: bool,
    pub is_date: bool,
}

#[derive(Default)]
pub struct Styles {
    pub counts_from_1904: bool,
    of_cells: Vec<Style>,
    bold_fonts: Vec<bool>,
    date_formats: HashSet<String>,
    /// The open elements below the root, and the id of the number format that is being read.
    path: Vec<String>,
    format: String,
}

impl Styles {
    pub fn get(&self, number: &str) -> Style {
        number.parse().ok().and_then(|number: usize| self.of_cells.get(number).copied()).unwrap_or_default()
    }

    /// The day that a cell's number stands for.
    pub fn day(&self, number: &str) -> Option<Date> {
        let days: u16 = number.split('.').next()?.parse().ok()?;
        let epoch = if self.counts_from_1904 { EPOCH_1904 } else { EPOCH };
        epoch.checked_add(i32::from(days).days()).ok()
    }

    fn is_at(&self, path: &[&str]) -> bool {
        self.path.get(1..).is_some_and(|own| own == path)
    }
}

impl Sink for Styles {
    fn open(&mut self, name: &str, _: Span) -> Result<()> {
        self.path.push(local_name(name).to_owned());
        if self.is_at(&["fonts", "font"]) {
            self.bold_fonts.push(false);
        } else if self.is_at(&["cellXfs", "xf"]) {
            self.of_cells.push(Style::default());
        }
        // `<b/>` means `<b val="1"/>`.
        self.attribute("val", "1");
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str) {
        let (is_in_bold, is_in_style) = (self.is_at(&["fonts", "font", "b"]), self.is_at(&["cellXfs", "xf"]));
        match (name, self.of_cells.last_mut().filter(|_| is_in_style)) {
            ("val", _) if is_in_bold => {
                self.bold_fonts.pop();
                self.bold_fonts.push(matches!(value, "1" | "true"));
            }
            ("fontId", Some(style)) => {
                style.is_bold =
                    value.parse().is_ok_and(|font: usize| self.bold_fonts.get(font) == Some(&true));
            }
            ("numFmtId", Some(style)) => {
                style.is_date = BUILT_IN_DATES.contains(&value) || self.date_formats.contains(value);
            }
            ("numFmtId", None) => value.clone_into(&mut self.format),
            ("formatCode", _) if value.to_lowercase().contains("yy") => {
                self.date_formats.insert(self.format.clone());
            }
            _ => {}
        }
    }

    fn close(&mut self, _: Span) {
        self.path.pop();
    }
}
