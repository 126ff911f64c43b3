//! Grids for someone else's page: alone, or in place of the mark in a shell.

use super::escape::ascii_only;
use super::view::{GridView, Guest, Table};
use super::words::Words;
use super::{Frame, Layout, Parts, Show, Writer, framed, text_of};
use crate::error::Misuse;
use crate::model::{Diagnostic, Entry};

pub struct Fragment {
    before: Vec<u8>,
    after: Vec<u8>,
    words: Words,
    show: Show,
}

impl Fragment {
    pub fn new(shell: Option<&[u8]>, words: Words, show: Show) -> Result<Self, Misuse> {
        let (before, after) = shell.map(around_mark).transpose()?.unwrap_or_default();
        Ok(Self { before: before.into(), after: after.into(), words, show })
    }
}

/// What stands before and after a shell's one mark. A mark in a comment is none.
fn around_mark(shell: &[u8]) -> Result<(&[u8], &[u8]), Misuse> {
    let is_in_comment = |at: usize| {
        memchr::memmem::rfind(&shell[..at], b"<!--") > memchr::memmem::rfind(&shell[..at], b"-->")
    };
    let mut marks =
        memchr::memmem::find_iter(shell, b"<?gridpress").filter(|&at| !is_in_comment(at)).filter_map(|at| {
            Some((&shell[..at], shell[at + "<?gridpress".len()..].trim_ascii_start().strip_prefix(b"?>")?))
        });
    match (marks.next(), marks.next()) {
        (Some(around), None) => Ok(around),
        (Some(_), Some(_)) => Err(Misuse::ShellWithSeveralMarks),
        (None, _) if shell.contains(&0) => Err(Misuse::ShellInUtf16),
        (None, _) => Err(Misuse::ShellWithoutMark),
    }
}

/// The words above a grid that stands in someone else's page.
pub fn caption(words: &Words, entry: &Entry<'_>, grid: &GridView<'_>) -> Vec<String> {
    let name = entry.puzzle.metadata().name.clone();
    if grid.is_solution {
        return [Some(words.get("solution").to_owned()), name].into_iter().flatten().collect();
    }
    name.into_iter()
        .chain(words.byline(entry))
        .chain(words.rules(grid.rules))
        .chain(words.fault(entry.outcome))
        .collect()
}

/// A table that brings its own style, in ASCII so that it suits any page's encoding.
pub fn guest_table(
    words: &Words,
    entry: &Entry<'_>,
    grid: &GridView<'_>,
    declares_namespace: bool,
    id: Option<(String, String)>,
) -> String {
    let guest = Guest { caption: caption(words, entry, grid), declares_namespace, id };
    let label = words.label(entry, grid);
    ascii_only(&text_of(&Table { guest: Some(&guest), ..Table::new(grid, &label) }))
}

impl Layout for Fragment {
    fn writer(&self) -> Box<dyn Writer + '_> {
        framed(|_| Frame { head: self.before.clone(), middle: Vec::new(), foot: self.after.clone() })
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        for grid in GridView::shown(entry, self.show) {
            body.extend(guest_table(&self.words, entry, &grid, false, None).into_bytes());
            body.push(b'\n');
        }
        Ok(())
    }
}
