//! The fields of one row of CSV.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::model::Text;

pub struct Field {
    pub text: Text,
    /// Where it stands in its row, with its quotes.
    pub range: Range<usize>,
}

pub struct Splitter {
    reader: Box<Reader>,
    separator: char,
}

impl Splitter {
    /// The commonest outside quotes.
    pub fn separator_in(header: &str) -> Option<char> {
        let count = |separator: char| {
            header.split('"').step_by(2).map(|part| part.matches(separator).count()).sum::<usize>()
        };
        let present = [',', ';', '\t'].into_iter().filter(|&separator| header.contains(separator));
        present.max_by_key(|&separator| count(separator))
    }

    pub fn new(separator: char) -> Self {
        Self { reader: Box::new(ReaderBuilder::new().delimiter(separator as u8).build()), separator }
    }

    pub const fn separator(&self) -> char {
        self.separator
    }

    pub fn fields(&mut self, row: &str) -> Vec<Field> {
        let (mut start, mut buffer, mut fields) = (0, vec![0; row.len() + 1], Vec::new());
        self.reader.reset();
        loop {
            // People type a space between a comma and a quote.
            start += row.as_bytes()[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (result, read, written) = self.reader.read_field(&row.as_bytes()[start..], &mut buffer);
            let has_next = matches!(result, ReadFieldResult::Field { record_end: false });
            let text = String::from_utf8_lossy(&buffer[..written]).as_ref().into();
            fields.push(Field { text, range: start..start + read - usize::from(has_next) });
            start += read;
            if !has_next {
                return fields;
            }
        }
    }
}
