//! The named columns of a CSV file that has a puzzle on each row.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::model::Text;
use crate::read::vocabulary::{Role, role_of};

const LONGEST_HEADER: usize = 1000;

pub struct Columns {
    reader: Box<Reader>,
    names: Vec<(Role, Text)>,
}

impl Columns {
    /// A header has several names, and one of them is a puzzle's.
    pub fn from_header(line: &str) -> Option<Self> {
        let separator =
            [b',', b';', b'\t'].into_iter().find(|separator| line.as_bytes().contains(separator))?;
        let is_puzzle = |name: &str| matches!(role_of(name), Role::Puzzle | Role::Givens | Role::Grid);
        // A reader is dear to build, and most lines with a comma are prose.
        (line.len() <= LONGEST_HEADER && line.split(char::from(separator)).any(is_puzzle)).then_some(())?;
        let mut reader = Box::new(ReaderBuilder::new().delimiter(separator).build());
        let names = split(&mut reader, line);
        let has_several = names.iter().filter(|name| !name.is_empty()).count() > 1;
        has_several
            .then(|| Self { reader, names: names.into_iter().map(|name| (role_of(&name), name)).collect() })
    }

    /// The fields of a row, each after the role and name of its column.
    pub fn fields(&mut self, line: &str) -> impl Iterator<Item = (Role, Text, Text)> {
        self.names
            .iter()
            .cloned()
            .zip(split(&mut self.reader, line))
            .map(|((role, name), field)| (role, name, field))
    }
}

fn split(reader: &mut Reader, line: &str) -> Vec<Text> {
    let (mut rest, mut buffer, mut fields) = (line.as_bytes(), vec![0; line.len() + 1], Vec::new());
    reader.reset();
    loop {
        // People type a space between a comma and a quote.
        rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
        let (result, read, written) = reader.read_field(rest, &mut buffer);
        fields.push(String::from_utf8_lossy(&buffer[..written]).as_ref().into());
        rest = &rest[read..];
        if !matches!(result, ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}
