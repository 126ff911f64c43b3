//! A row of CSV, with the header that names its columns.

use std::ops::Range;

use super::edit::{Edit, Refusal};
use super::source::Source;
use crate::model::{Medium, SourceRange, Span, Text};
use crate::read::lexicon::Splitter;

pub struct Row<'a> {
    text: &'a str,
    start: u64,
    separator: char,
    names: Vec<Text>,
    fields: Vec<(Text, Range<usize>)>,
    header: Span,
    /// Whether the header has quotes around each name.
    quotes_all: bool,
    pub edits: Vec<Edit>,
}

impl<'a> Row<'a> {
    /// `None` if the place is no such row.
    pub fn of(source: Source<'a>, range: &SourceRange) -> Result<Option<Self>, Refusal> {
        let Medium::Lines { header: Some(span), run: None, .. } = &range.medium else { return Ok(None) };
        let header = source.header(span.clone())?;
        let mut splitter = Splitter::new(Splitter::separator_in(&header).unwrap_or(','));
        let (text, names) = (source.text(range.span.clone()), splitter.fields(&header));
        Ok(Some(Self {
            text,
            start: range.span.start,
            separator: splitter.separator(),
            quotes_all: names.iter().all(|name| header[name.range.clone()].starts_with('"')),
            names: names.into_iter().map(|name| name.text).collect(),
            fields: splitter.fields(text).into_iter().map(|field| (field.text, field.range)).collect(),
            header: span.clone(),
            edits: Vec::new(),
        }))
    }

    /// The first whose name and value pass a test.
    pub fn column(&self, is_wanted: impl Fn(&str, &str) -> bool) -> Option<usize> {
        (0..self.names.len()).find(|&column| is_wanted(self.names[column].trim(), self.value(column)))
    }

    pub fn value(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |(text, _)| text.trim())
    }

    pub fn span_of(&self, column: usize) -> Option<Span> {
        self.fields
            .get(column)
            .map(|(_, range)| self.start + range.start as u64..self.start + range.end as u64)
    }

    fn written(&self, text: &str, has_quotes: bool) -> String {
        if has_quotes || text.contains([self.separator, '"']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        }
    }

    /// Adds a column after the last, and returns it with the edit for the header.
    pub fn add_column(&mut self, name: &str) -> Result<(usize, Edit), Refusal> {
        if self.fields.len() > self.names.len() {
            return Err("its row has more fields than the header".into());
        }
        self.names.push(name.into());
        let heading = format!("{}{}", self.separator, self.written(name, self.quotes_all));
        Ok((self.names.len() - 1, Edit::insertion(self.header.end, heading)))
    }

    /// Columns that the row lacks must be set from left to right.
    pub fn set(&mut self, column: usize, text: &str) {
        match self.span_of(column) {
            Some(_) if self.value(column) == text => {}
            Some(span) => {
                let has_quotes = self.text[self.fields[column].1.clone()].starts_with('"');
                self.edits.push(Edit::new(span, self.written(text, has_quotes)));
            }
            None => {
                let separators = self.separator.to_string().repeat(column + 1 - self.fields.len());
                self.fields.resize(column + 1, (text.into(), self.text.len()..self.text.len()));
                let field = separators + &self.written(text, self.quotes_all);
                self.edits.push(Edit::insertion(self.start + self.text.len() as u64, field));
            }
        }
    }
}
