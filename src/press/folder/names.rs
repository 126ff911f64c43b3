//! What the file of a single puzzle is called.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::error::Misuse;
use crate::model::{Date, DateOrder, Diagnostic, Entry, Problem, Severity};
use crate::query::date_of;

/// Characters of a label that go into a file's name.
const LONGEST_SLUG: usize = 48;
const FIELDS: [&str; 6] = ["number", "id", "name", "date", "grade", "level"];

/// Plain text and the name of a field in turn: `day-{date}` is `day-`, `date` and nothing.
pub struct Pattern(Vec<String>);

/// Only letters and digits come from the document, so that no name leaves its folder.
fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_SLUG).collect::<String>().trim_end_matches('-').to_owned()
}

/// The name without a pattern. The number keeps it apart from the others.
pub fn usual_stem(entry: &Entry<'_>) -> String {
    let name = slug(entry.puzzle.metadata().name.as_deref().unwrap_or_default());
    format!("{:03}-{name}", entry.number).trim_end_matches('-').to_owned()
}

impl Pattern {
    /// The pattern may end in the `extension`, which is added in any case.
    pub fn new(text: &str, extension: &str) -> Result<Self, Misuse> {
        let text = text.strip_suffix(&format!(".{extension}")).unwrap_or(text);
        let is_plain = |part: Component<'_>| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        if text.is_empty()
            || text.ends_with(std::path::is_separator)
            || !Path::new(text).components().all(is_plain)
        {
            return Err(Misuse::FileName(
                "must name a file inside the output folder, and no part may start with a dot".into(),
            ));
        }
        let mut parts = text.split('{');
        let mut pieces: Vec<String> = parts.next().map(String::from).into_iter().collect();
        for part in parts {
            let Some((field, plain)) = part.split_once('}').filter(|(field, _)| FIELDS.contains(field))
            else {
                let (unknown, known) =
                    (part.split_inclusive('}').next().unwrap_or_default(), FIELDS.join("}, {"));
                return Err(Misuse::FileName(format!("has \"{{{unknown}\", and takes only {{{known}}}")));
            };
            pieces.extend([field.to_owned(), plain.to_owned()]);
        }
        Ok(Self(pieces))
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.iter().skip(1).step_by(2).any(|known| known == field)
    }

    pub fn stem(&self, entry: &Entry<'_>, order: Option<DateOrder>) -> Result<PathBuf, Diagnostic> {
        let labels = entry.puzzle.metadata();
        let as_error = |fault: Diagnostic| fault.with_severity(Severity::Error);
        let date = || labels.date.as_deref().map(|text| date_of(text, order).map_err(as_error)).transpose();
        let value = |field: &str| {
            let value = match field {
                "number" => Some(format!("{:03}", entry.number)),
                "id" => labels.id.as_deref().map(slug),
                "name" => labels.name.as_deref().map(slug),
                "level" => labels.level.as_deref().map(slug),
                "date" => date()?.as_ref().map(Date::to_string),
                _ => entry.grade.map(|grade| grade.to_string()),
            };
            let cause = || format!("the name of its file needs a {field}, and this puzzle has none");
            value
                .filter(|value| !value.is_empty())
                .ok_or_else(|| Diagnostic::new(Problem::Unwritable, cause()))
        };
        let piece =
            |(index, piece): (usize, &String)| if index % 2 == 0 { Ok(piece.clone()) } else { value(piece) };
        self.0.iter().enumerate().map(piece).collect::<Result<String, _>>().map(PathBuf::from)
    }
}

/// The puzzles and site files that want each path. Case does not count: Windows and macOS ignore it, and a site may move there.
#[derive(Default)]
pub struct Contenders(HashMap<String, Vec<String>>);

fn key_of(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

fn contender(source: &Path, number: u64) -> String {
    format!("puzzle {number} of {}", source.display())
}

impl Contenders {
    pub fn new(site_files: &[&str]) -> Self {
        let taken = |&name: &&str| (name.to_owned(), vec![format!("the site's own {name}")]);
        Self(site_files.iter().map(taken).collect())
    }

    pub fn add(&mut self, path: &Path, source: &Path, number: u64) {
        self.0.entry(key_of(path)).or_default().push(contender(source, number));
    }

    pub fn is_contested(&self, path: &Path) -> bool {
        self.0.get(&key_of(path)).is_some_and(|contenders| contenders.len() > 1)
    }

    /// Another that wants the path of a puzzle, if there is one.
    pub fn rival(&self, path: &Path, source: &Path, number: u64) -> Option<&String> {
        self.0.get(&key_of(path))?.iter().find(|other| **other != contender(source, number))
    }
}
