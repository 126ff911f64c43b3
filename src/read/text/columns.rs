//! The named columns of a CSV file that has a puzzle on each row.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::vocabulary::{Role, role_of};

pub struct Columns {
    reader: Box<Reader>,
    roles: Vec<Role>,
}

impl Columns {
    /// A header has several names, and one of them is a puzzle's.
    pub fn from_header(line: &str) -> Option<Self> {
        let separator =
            [b',', b';', b'\t'].into_iter().find(|separator| line.as_bytes().contains(separator))?;
        let is_puzzle = |name: &str| matches!(role_of(name), Role::Puzzle | Role::Givens | Role::Grid);
        // A reader is dear to build, and most lines with a comma are prose.
        line.split(char::from(separator)).any(is_puzzle).then_some(())?;
        let mut reader = Box::new(ReaderBuilder::new().delimiter(separator).build());
        let names = split(&mut reader, line);
        let has_several = names.iter().filter(|name| !name.is_empty()).count() > 1;
        has_several.then(|| Self { reader, roles: names.iter().map(|name| role_of(name)).collect() })
    }

    /// The fields of a row, each with the role of its column.
    pub fn fields(&mut self, line: &str) -> Vec<(Role, String)> {
        self.roles.iter().copied().zip(split(&mut self.reader, line)).collect()
    }
}

fn split(reader: &mut Reader, line: &str) -> Vec<String> {
    let (mut rest, mut buffer, mut fields) = (line.as_bytes(), vec![0; line.len() + 1], Vec::new());
    reader.reset();
    loop {
        // People type a space between a comma and a quote.
        rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
        let (result, read, written) = reader.read_field(rest, &mut buffer);
        fields.push(String::from_utf8_lossy(&buffer[..written]).into_owned());
        rest = &rest[read..];
        if !matches!(result, ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}
