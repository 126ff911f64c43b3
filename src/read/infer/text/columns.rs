//! The named columns of a CSV file that has a puzzle on each row.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::model::Text;
use crate::read::infer::rows::CELL_TEXT;
use crate::read::vocabulary::{Role, role_of};

const LONGEST_HEADER: usize = 1000;
/// A quote that is still open after so many bytes was never meant to be closed.
const LONGEST_FIELD: usize = 1000;

pub struct Columns {
    reader: Box<Reader>,
    separator: char,
    names: Vec<(Role, Text)>,
}

const fn holds_puzzles(role: Role) -> bool {
    matches!(role, Role::Puzzle | Role::Givens | Role::Grid)
}

impl Columns {
    /// A header has several names, and one of them is a puzzle's.
    pub fn from_header(line: &str) -> Option<Self> {
        let separator =
            [b',', b';', b'\t'].into_iter().find(|separator| line.as_bytes().contains(separator))?;
        let is_puzzle = |name: &str| holds_puzzles(role_of(name));
        // A reader is dear to build, and most lines with a comma are prose.
        (line.len() <= LONGEST_HEADER && line.split(char::from(separator)).any(is_puzzle)).then_some(())?;
        let mut reader = Box::new(ReaderBuilder::new().delimiter(separator).build());
        let names = split(&mut reader, line);
        let has_several = names.iter().filter(|name| !name.is_empty()).count() > 1;
        let names = names.into_iter().map(|name| (role_of(&name), name)).collect();
        has_several.then(|| Self { reader, separator: separator.into(), names })
    }

    /// What a row with all its fields has in the last column of puzzles, unless that is empty.
    pub fn puzzle_field(&mut self, line: &str) -> Option<Text> {
        let column = self.names.iter().rposition(|&(role, _)| holds_puzzles(role))?;
        let mut fields = split(&mut self.reader, line);
        let is_grid_row = fields.iter().filter(|field| field.trim().len() <= CELL_TEXT).count() >= 9;
        (fields.len() == self.names.len() && !is_grid_row && Self::from_header(line).is_none())
            .then(|| fields.swap_remove(column))
            .filter(|field| !field.trim().is_empty())
    }

    pub fn is_in_field(&self, line: &str) -> bool {
        let last_opened = || line.rsplit(self.separator).find(|part| part.matches('"').count() % 2 == 1);
        line.len() < LONGEST_FIELD
            && line.matches('"').count() % 2 == 1
            && last_opened().is_some_and(|part| part.trim_start().starts_with('"'))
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
