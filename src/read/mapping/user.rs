//! A mapping as a user states it.

use std::fmt;

use super::Key;
use super::path::Path;
use crate::model::{Diagnostic, Problem};
use crate::xpath::limits::on_large_stack;

/// Says in XPath where the puzzles of an XML, HTML or JSON input are, so that nothing is guessed.
///
/// A mapping that has only metadata leaves the puzzles to the guess, and replaces just those fields.
///
/// | key | from | gives |
/// |---|---|---|
/// | `puzzle` | the root | a node for each puzzle |
/// | `cells` | the puzzle | its cells in order, its rows as text, or one string with the whole grid |
/// | `row`, `column`, `value`, `given` | a cell | its place, its digit, and whether it is a given |
/// | `cage` | the puzzle | a node for each cage, or one that lists them all |
/// | `sum`, `members` | a cage | its sum, and its cells |
/// | `solution`, `rules`, `regions`, `id`, `name`, `collection`, `author`, `level`, `date` | the puzzle | those |
///
/// ```
/// use gridpress::{Mapping, ReadOptions, Reader};
///
/// let mut options = ReadOptions::default();
/// options.mapping = Some(Mapping::new().with("puzzle", "//day")?.with("cells", "translate(., 'abcd', '1234')")?);
/// let mut reader = Reader::with_options(&b"<week><day>.....ad..b.c....</day></week>"[..], options);
/// assert_eq!(reader.next().unwrap().unwrap().givens().to_string(), ".....14..2.3....");
/// # Ok::<(), gridpress::MappingError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping(Vec<(Key, String)>);

/// Why a [`Mapping`] cannot take a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MappingError {
    /// No path has this key.
    #[error("there is no key \"{0}\"; the keys are {keys}", keys = Key::ALL.map(|(_, name)| name).join(", "))]
    UnknownKey(String),
    /// This line is not of the form `KEY=XPATH`.
    #[error("expected a key, then = and an XPath, in \"{0}\"")]
    Line(String),
    /// The path is no valid XPath.
    #[error("in {key}={path}: {cause}")]
    Path {
        /// The key that it was given for.
        key: &'static str,
        /// The path, as it was given.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl Mapping {
    /// With no path yet: the root is one puzzle, and its innermost elements are the cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the path for a key, in place of any earlier one.
    pub fn with(self, key: &str, path: &str) -> Result<Self, MappingError> {
        let known = Key::ALL.into_iter().find(|&(_, name)| name == key);
        let (key, name) = known.ok_or_else(|| MappingError::UnknownKey(key.to_owned()))?;
        let parsed = on_large_stack(|| Path::parse(path).map(drop).map_err(|error| error.to_string()));
        parsed.map_err(|cause| MappingError::Path { key: name, path: path.to_owned(), cause })?;
        Ok(self.with_checked(key, path.to_owned()))
    }

    /// Sets a path for each line of the form `KEY=XPATH`. Empty lines and those that start with `#` are skipped.
    pub fn with_lines(self, text: &str) -> Result<Self, MappingError> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).try_fold(self, |mapping, line| {
            let (key, path) = line.split_once('=').ok_or_else(|| MappingError::Line(line.to_owned()))?;
            mapping.with(key.trim_end(), path.trim_start())
        })
    }

    /// The keys that have a path, each with that path, in the order of the table above.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &str)> {
        Key::ALL.into_iter().filter_map(|(key, name)| Some((name, self.get(key)?)))
    }

    pub(crate) fn with_checked(mut self, key: Key, path: String) -> Self {
        self.0.retain(|&(earlier, _)| earlier != key);
        self.0.push((key, path));
        self
    }

    /// Such a mapping amends the guess, and does not replace it.
    pub(crate) fn has_only_labels(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(key, _)| matches!(key, Key::Label(_)))
    }

    pub(crate) fn get(&self, key: Key) -> Option<&str> {
        self.0.iter().find(|&&(known, _)| known == key).map(|(_, path)| path.as_str())
    }

    /// A path that selects nothing in a whole input is a mistake.
    pub(crate) fn check_use(&self, used: &[Key]) -> Result<(), Diagnostic> {
        for (key, name) in Key::ALL.into_iter().filter(|(key, _)| !used.contains(key)) {
            let Some(path) = self.get(key) else { continue };
            let cause = format!("{name}={path} selects nothing");
            return Err(match key {
                Key::Puzzle => Diagnostic::new(Problem::NoPuzzle, format!("no puzzle found: {cause}")),
                _ => Diagnostic::new(Problem::Mapping, cause),
            });
        }
        Ok(())
    }
}

/// One line for each path, as [`with_lines`](Mapping::with_lines) takes them.
impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths().try_for_each(|(key, path)| writeln!(f, "{key}={path}"))
    }
}
