//! A table with a row for each puzzle, for spreadsheets and databases.

use super::view::{box_shape, region_map, variant_list};
use super::{Contents, Frame, Layout, Navigation, Parts};
use crate::model::{Diagnostic, Entry, Labels, csv};

pub struct Csv;

impl Layout for Csv {
    fn frame(&self, _: &Contents, _: &Navigation) -> Frame {
        Frame { head: format!("{}\n", csv::HEADER).into(), ..Frame::default() }
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        let Labels { id, name, collection, author, level, date, .. } = entry.puzzle.labels();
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
        body.push(b'\n');
        Ok(())
    }
}

/// Where commas are decimal signs, a spreadsheet cuts fields at semicolons, so those need quotes too.
fn field(label: &str) -> String {
    let text = csv::guarded(label);
    let needs_quotes = text.contains(|symbol: char| matches!(symbol, ',' | ';' | '"') || symbol.is_control());
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
