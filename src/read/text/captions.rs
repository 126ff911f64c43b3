//! The words around the puzzles of a text: titles, headers, columns and comments.

use std::sync::Arc;

use super::columns::Columns;
use crate::model::Metadata;
use crate::read::finds::Part;
use crate::read::grid::split;
use crate::read::vocabulary::{Role, has_word, role_of, words_in};

const LEVELS: &str = "easy simple medium moderate intermediate hard difficult tough unfair extreme expert evil fiendish diabolical";
/// Longer lines are prose, not titles.
const LONGEST_TITLE: usize = 120;

#[derive(Default)]
pub struct Captions {
    /// For the next puzzle.
    pending: Metadata,
    /// The `#A`, `#B`, `#D` and `#L` headers, which count only before a grid.
    headers: Metadata,
    pub part: Part,
    columns: Option<Columns>,
    /// The last comment after a puzzle, which the next line often repeats.
    last_comment: Option<(String, Arc<Metadata>)>,
}

/// Outside a CSV field, quotes around a label are no part of it.
fn set_unquoted(metadata: &mut Metadata, role: Role, text: &str) {
    set(
        metadata,
        role,
        text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | ',' | ';')),
    );
}

fn set(metadata: &mut Metadata, role: Role, text: &str) {
    let field = match role {
        Role::Name | Role::Id => &mut metadata.name,
        Role::Author => &mut metadata.author,
        Role::Level => &mut metadata.level,
        Role::Date => &mut metadata.date,
        _ => return,
    };
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';'));
    if !text.is_empty() {
        *field = Some(text.to_owned());
    }
}

impl Captions {
    /// A line that starts with `#`, without it.
    pub fn comment(&mut self, text: &str) {
        let role = match text.as_bytes().first() {
            Some(b'A') => Role::Author,
            Some(b'B') => Role::Date,
            Some(b'D') => Role::Name,
            Some(b'L') => Role::Level,
            _ => return,
        };
        set_unquoted(&mut self.headers, role, &text[1..]);
    }

    pub fn prose(&mut self, line: &str) {
        let line = line.trim().trim_start_matches('%').trim_start();
        if line.len() > LONGEST_TITLE {
            return;
        }
        if let Some(columns) = Columns::from_header(line) {
            self.columns = Some(columns);
            return;
        }
        let first_role = words_in(line).next().map_or(Role::Other, |word| role_of(&word));
        match (line.split_once([':', '=']), first_role) {
            (_, Role::Solution) => self.part = Part::Solution,
            (_, Role::Kind) if line.starts_with('[') => self.part = Part::Progress,
            _ if line.len() < 24 && words_in(line).any(|word| role_of(&word) == Role::Progress) => {
                self.part = Part::Progress
            }
            _ if line.starts_with('[') && line.ends_with(']') => self.part = Part::Unnamed,
            (Some((_, value)), Role::Name | Role::Author | Role::Level | Role::Date) => {
                set_unquoted(&mut self.pending, first_role, value)
            }
            _ if line.contains(char::is_alphanumeric) && !line.ends_with(['[', '(', '{', '=']) => {
                set_unquoted(&mut self.pending, Role::Name, line)
            }
            _ => {}
        }
    }

    /// The labels of a grid.
    pub fn for_grid(&mut self) -> Option<Arc<Metadata>> {
        let (Metadata { name, author, level, date, .. }, headers) =
            (std::mem::take(&mut self.pending), std::mem::take(&mut self.headers));
        let (name, author, level, date) = (
            name.or(headers.name),
            author.or(headers.author),
            level.or(headers.level),
            date.or(headers.date),
        );
        shared(Metadata { name, collection: None, author, level, date })
    }

    /// The labels of a puzzle on one line, given what stands before and after it there.
    #[inline]
    pub fn for_line(&mut self, line: &str, before: &str, after: &str) -> Option<Arc<Metadata>> {
        let is_bare = before.is_empty() && self.pending.fields().next().is_none();
        match &self.last_comment {
            _ if is_bare && after.is_empty() => None,
            Some((comment, metadata)) if is_bare && comment == after => Some(metadata.clone()),
            _ => {
                let metadata = self.labels_on(line, before, after);
                self.last_comment =
                    metadata.clone().filter(|_| is_bare).map(|metadata| (after.to_owned(), metadata));
                metadata
            }
        }
    }

    /// The fields of a CSV row, each with the role of its column.
    pub fn fields(&mut self, line: &str) -> Vec<(Role, String)> {
        self.columns.as_mut().map(|columns| columns.fields(line)).unwrap_or_default()
    }

    fn labels_on(&mut self, line: &str, before: &str, after: &str) -> Option<Arc<Metadata>> {
        let mut metadata = std::mem::take(&mut self.pending);
        if self.columns.is_some() {
            self.fields(line).iter().for_each(|(role, field)| set(&mut metadata, *role, field));
            return shared(metadata);
        }
        for text in [before, after] {
            let text =
                text.trim_matches(|symbol: char| split::is_filler(symbol) || symbol == '#' || symbol == '=');
            let is_level = has_word(LEVELS, &text.to_lowercase())
                || (text.contains('.') && text.parse::<f32>().is_ok() && !text.ends_with('.'));
            if text.len() <= LONGEST_TITLE
                && (is_level || text.contains(char::is_alphabetic) || text.len() > 8)
            {
                set_unquoted(&mut metadata, if is_level { Role::Level } else { Role::Name }, text);
            }
        }
        shared(metadata)
    }
}

fn shared(metadata: Metadata) -> Option<Arc<Metadata>> {
    (metadata != Metadata::default()).then(|| Arc::new(metadata))
}
