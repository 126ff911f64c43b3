//! What the styles of an xlsx file say about its cells: which are bold, and which numbers are dates.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::model::Span;
use crate::read::fault::Result;
use crate::read::syntax::sink::{Sink, local_name};

/// The number formats that show a date and that a file need not define. Those from 27 on are East Asian.
const BUILT_IN_DATES: [RangeInclusive<u32>; 6] = [14..=17, 22..=22, 27..=31, 36..=36, 50..=54, 57..=58];
/// A spreadsheet keeps and shows no more digits of a number.
const PRECISION: usize = 15;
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
    /// For each number format that the file defines, whether it shows a date.
    formats: HashMap<String, bool>,
    /// The open elements below the root, and the entry of `formats` that is being read.
    path: Vec<String>,
    format: (String, bool),
}

/// A stored number as a spreadsheet shows it: `9E0` is `9`, and `2.2999999999999998` is `2.3`.
pub fn number_text(stored: &str) -> Option<String> {
    let scientific = format!("{:.*E}", PRECISION - 1, stored.trim().parse::<f64>().ok()?);
    let rounded: f64 = scientific.parse().ok()?;
    Some(if rounded.abs() < 10f64.powi(PRECISION as i32) { rounded.to_string() } else { scientific })
}

/// Whether a format such as `d mmmm` or `[$-407]"Tag "0` has a day, a month or a year in it.
fn shows_date(format: &str) -> bool {
    let (mut letters, mut rest) = (String::new(), format.chars());
    while let Some(symbol) = rest.next() {
        match symbol {
            '"' => _ = rest.find(|&end| end == '"'),
            '[' => _ = rest.find(|&end| end == ']'),
            '\\' | '_' | '*' => _ = rest.next(),
            _ => letters.push(symbol.to_ascii_lowercase()),
        }
    }
    // Beside hours or seconds, `m` is minutes.
    letters.contains(['d', 'y']) || letters.contains("mmm")
}

impl Styles {
    pub fn get(&self, number: &str) -> Style {
        number.parse().ok().and_then(|number: usize| self.of_cells.get(number).copied()).unwrap_or_default()
    }

    /// The day that a cell's number stands for.
    pub fn day(&self, number: &str) -> Option<Date> {
        let days = number.trim().parse::<f64>().ok().filter(|days| (0.0..1e6).contains(days))? as i32;
        let epoch = if self.counts_from_1904 { EPOCH_1904 } else { EPOCH };
        epoch.checked_add(days.days()).ok()
    }

    fn is_at(&self, path: &[&str]) -> bool {
        self.path.get(1..).is_some_and(|inner| inner == path)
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
        self.attribute("val", "1", 0..0);
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str, _: Span) {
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
                let is_built_in =
                    value.parse().is_ok_and(|id| BUILT_IN_DATES.iter().any(|ids| ids.contains(&id)));
                style.is_date = self.formats.get(value).copied().unwrap_or(is_built_in);
            }
            ("numFmtId", None) => value.clone_into(&mut self.format.0),
            ("formatCode", _) => self.format.1 = shows_date(value),
            _ => {}
        }
    }

    fn close(&mut self, _: Span) {
        if self.is_at(&["numFmts", "numFmt"]) {
            self.formats.extend([std::mem::take(&mut self.format)]);
        }
        self.path.pop();
    }
}
