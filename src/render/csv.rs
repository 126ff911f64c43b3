//! A table with a row for each puzzle, for spreadsheets and databases.

use std::io::{self, Write};

use super::versioned::{Document, FIRST_VERSION, version_for, versioned};
use super::view::{box_shape, region_map, variant_list};
use super::{Layout, Navigation, Parts, Writer};
use crate::model::notation::LISTS;
use crate::model::{Diagnostic, Entry, Listing, Metadata, Problem, csv};

const SOLUTION_COLUMNS: &str = ",solution_count,solution_count_is_lower_bound,solutions";

pub struct Csv {
    pub has_solutions: bool,
}

impl Layout for Csv {
    fn writer<'a>(&'a self, _: &'a Navigation) -> Box<dyn Writer + 'a> {
        let header = [csv::HEADER, if self.has_solutions { SOLUTION_COLUMNS } else { "" }].concat();
        versioned(Table { header, ..Table::default() })
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        let Metadata { id, name, collection, author, level, date, .. } = entry.puzzle.metadata();
        let labels = [id, name, collection, author, level, date].map(|label| label.as_deref().map(field));
        let rules = entry.givens().rules();
        let results = [
            Some(rules.size().to_string()),
            box_shape(rules),
            rules.is_jigsaw().then(|| region_map(rules)),
            variant_list(rules),
            Some(entry.givens().to_string()),
            Some(entry.outcome.status().to_string()),
            entry.outcome.solution().map(ToString::to_string),
            entry.rating.map(|rating| rating.to_string()),
            entry.rating.map(|rating| rating.grade().to_string()),
        ];
        body.extend_from_slice(entry.number.to_string().as_bytes());
        for field in labels.into_iter().chain(results) {
            body.push(b',');
            body.extend_from_slice(field.unwrap_or_default().as_bytes());
        }
        if let Some(Listing { grids, is_partial }) = entry.solutions {
            let listed: Vec<String> = grids.iter().map(ToString::to_string).collect();
            body.extend(format!(",{},{is_partial},{}", grids.len(), listed.join(" ")).bytes());
        }
        if version_for(rules) > FIRST_VERSION {
            // A cage such as `17=r1c1+r1c2` does not start like a formula, and has no comma.
            body.extend(format!(",{}", rules.lists().join(",")).bytes());
        }
        body.push(b'\n');
        Ok(())
    }
}

/// A table has a column for each of the [`LISTS`] only if a puzzle needs them. The other rows are then filled up.
#[derive(Default)]
struct Table {
    /// Without those columns.
    header: String,
    has_lists: bool,
    warning: Option<Diagnostic>,
}

/// Each row without its line break, and whether it has the columns of the lists.
fn rows(mut rest: &[u8], usual_commas: usize) -> impl Iterator<Item = (&[u8], bool)> {
    std::iter::from_fn(move || {
        let (mut is_quoted, mut commas) = (false, 0);
        let length = rest.iter().position(|&byte| {
            is_quoted ^= byte == b'"';
            commas += usize::from(byte == b',' && !is_quoted);
            byte == b'\n' && !is_quoted
        })?;
        let row = &rest[..length];
        rest = &rest[length + 1..];
        Some((row, commas > usual_commas))
    })
}

impl Document for Table {
    const DECIDING: usize = 10_000;

    fn head(&mut self, version: u32, out: &mut dyn Write) -> io::Result<()> {
        self.has_lists = version > FIRST_VERSION;
        let lists = if self.has_lists { format!(",{}", LISTS.join(",")) } else { String::new() };
        out.write_all(format!("{}{lists}\n", self.header).as_bytes())
    }

    fn body(&mut self, puzzles: &[u8], version: u32, out: &mut dyn Write) -> io::Result<()> {
        if !self.has_lists && version == FIRST_VERSION {
            return out.write_all(puzzles);
        }
        let mut text = Vec::with_capacity(puzzles.len());
        for (row, has_lists) in rows(puzzles, self.header.matches(',').count()) {
            if has_lists && !self.has_lists {
                self.head(version, &mut text)?;
                let message = format!(
                    "the table has a second header, since none of its first {} puzzles needed the columns {}",
                    Self::DECIDING,
                    LISTS.join(", ")
                );
                self.warning = Some(Diagnostic::new(Problem::Assumed, message));
            }
            text.extend_from_slice(row);
            text.extend(std::iter::repeat_n(
                b',',
                if self.has_lists && !has_lists { LISTS.len() } else { 0 },
            ));
            text.push(b'\n');
        }
        out.write_all(&text)
    }

    fn foot(&mut self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn take_warning(&mut self) -> Option<Diagnostic> {
        self.warning.take()
    }
}

/// Where commas are decimal signs, a spreadsheet cuts fields at semicolons, so those need quotes too.
fn field(label: &str) -> String {
    let text = csv::guarded(label);
    let needs_quotes = text.contains(|symbol: char| matches!(symbol, ',' | ';' | '"') || symbol.is_control());
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
