use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use super::{Diagnostic, Grid, Located, Location, Member, Metadata, Position, Problem, Provenance};

/// A grid of givens, with what its source says about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) givens: Grid,
    /// The line and column, if they fit. That keeps a puzzle within the 128 bytes that are moved without a call.
    position: Option<(NonZeroU32, u32)>,
    /// The puzzles of a pack share one.
    pub(crate) labels: Option<Arc<Metadata>>,
    extras: Option<Box<Extras>>,
}

/// What most puzzles lack, kept apart so that a puzzle is cheap to move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub stored_solution: Option<Grid>,
    pub entries: Option<Grid>,
    pub notes: Vec<Diagnostic>,
    pub located: Option<Located>,
    pub member: Option<Member>,
    far_position: Option<Position>,
}

impl Puzzle {
    /// A puzzle with no source and no metadata.
    #[inline]
    pub const fn new(givens: Grid) -> Self {
        Self { givens, position: None, labels: None, extras: None }
    }

    /// The same puzzle with this metadata.
    pub fn with_metadata(self, metadata: Metadata) -> Self {
        Self { labels: Some(metadata.into()), ..self }
    }

    /// The givens, without a player's entries.
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Its id, name, author, level and date.
    pub fn metadata(&self) -> &Metadata {
        static NONE: LazyLock<Metadata> = LazyLock::new(Metadata::default);
        self.labels.as_deref().unwrap_or_else(|| &NONE)
    }

    /// The name of the whole pack, of which its collection may be only a part.
    pub(crate) fn pack(&self) -> Option<&str> {
        self.labels.as_ref()?.pack.as_deref().or(self.metadata().collection.as_deref())
    }

    /// Where it starts in its source.
    pub const fn position(&self) -> Option<Position> {
        match (self.position, &self.extras) {
            (Some((line, column)), _) => Some(Position { line: line.get() as u64, column: column as u64 }),
            (None, Some(extras)) => extras.far_position,
            (None, None) => None,
        }
    }

    #[inline]
    pub(crate) fn set_position(&mut self, position: Position) {
        let line = u32::try_from(position.line).ok().and_then(NonZeroU32::new);
        self.position = line.zip(u32::try_from(position.column).ok());
        if self.position.is_none() {
            self.extras().far_position = Some(position);
        }
    }

    /// The file inside a container, or the sheet of a workbook, that its position counts in.
    pub fn member(&self) -> Option<&str> {
        self.container_member().map(Member::name)
    }

    pub(crate) fn container_member(&self) -> Option<&Member> {
        self.extras.as_ref()?.member.as_ref()
    }

    pub(crate) fn location(&self) -> Option<Location<'_>> {
        Some(Location(self.container_member(), self.position()?))
    }

    /// The solution that the source keeps beside it, which may be wrong.
    pub fn stored_solution(&self) -> Option<&Grid> {
        self.extras.as_ref()?.stored_solution.as_ref()
    }

    /// `None` if it has no date, or none that is clear in that order.
    pub(crate) fn date(&self, order: Option<super::DateOrder>) -> Option<super::Date> {
        super::Date::parse(self.metadata().date.as_deref()?, order).ok()
    }

    /// What a player has entered, if the source is a game in progress. The cells of the givens are blank.
    pub fn entries(&self) -> Option<&Grid> {
        self.extras.as_ref()?.entries.as_ref()
    }

    /// Whether the source has something under the name of its solution that is no grid.
    pub(crate) fn has_damaged_solution(&self) -> bool {
        self.notes()
            .iter()
            .any(|note| note.problem() == Problem::WrongSolution && note.position() == self.position())
    }

    /// What the reader assumed or left out.
    pub fn notes(&self) -> &[Diagnostic] {
        self.extras.as_ref().map_or(&[], |extras| &extras.notes)
    }

    pub(crate) fn located(&self) -> Option<&Located> {
        self.extras.as_ref()?.located.as_ref()
    }

    /// With its own places and digits, even if it shares one.
    pub(crate) fn provenance(&self) -> Option<Cow<'_, Provenance>> {
        let Located { shared, anchors } = self.located()?;
        Some(if shared.anchors == *anchors {
            Cow::Borrowed(shared)
        } else {
            Cow::Owned(shared.moved_to(
                *anchors,
                self.givens.values(),
                self.stored_solution().map(Grid::values),
            ))
        })
    }

    pub(crate) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

impl Diagnostic {
    /// Puts it where a puzzle starts, unless it has a place of its own.
    pub(crate) fn or_at(self, puzzle: &Puzzle) -> Self {
        if self.position().is_some() {
            self
        } else {
            self.at(puzzle.position()).in_member(puzzle.container_member())
        }
    }
}

impl AsRef<Grid> for Puzzle {
    fn as_ref(&self) -> &Grid {
        &self.givens
    }
}

impl AsRef<Grid> for Grid {
    fn as_ref(&self) -> &Grid {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_past_four_gigabytes_is_kept() {
        for (line, column) in [(3, 7), (1, 5 << 30), (5 << 30, 1)] {
            let mut puzzle = Puzzle::new(Grid::classic([0; 81]));
            puzzle.set_position(Position { line, column });
            assert_eq!(puzzle.position(), Some(Position { line, column }));
        }
    }
}
