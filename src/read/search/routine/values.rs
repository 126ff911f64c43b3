//! What differs from one child to the next: its cells and its labels.

use crate::model::{CLASSIC_CELLS, Label, Text};
use crate::read::grid::{Pattern, Symbol};
use crate::read::mapping::string;
use crate::read::relate::PackedLabels;
use crate::read::vocabulary::{Part, has_long_word, hinted_variant};

/// What a value is for. The values of an element are those of its attributes, and its text if it has no children.
pub enum Use {
    /// It must be the same as it was.
    Fixed(Text),
    Label(LabelUse),
    Cells(Pattern),
    /// A digit, or nothing for a blank.
    Cell,
}

#[derive(Clone, Copy)]
pub struct LabelUse {
    pub label: Label,
    /// Whether it is an id that serves as the missing name.
    pub is_name_too: bool,
}

pub struct Values {
    /// The bytes of the cells in document order: one grid, or the givens and the solution.
    pub cells: [u8; 2 * CLASSIC_CELLS],
    count: usize,
    pub labels: PackedLabels,
}

/// Whether the full search would find no grid in a label, nor any part of one.
#[inline]
fn is_only_words(text: &str) -> bool {
    let could_be_cell = |symbol: &char| Symbol::of_char(*symbol).fits(9);
    text.len() < string::SHORTEST
        || (text.len() < CLASSIC_CELLS && text.chars().filter(could_be_cell).count() < string::SHORTEST)
}

impl Values {
    #[inline(always)]
    pub const fn new(labels: PackedLabels) -> Self {
        Self { cells: [0; 2 * CLASSIC_CELLS], count: 0, labels }
    }

    /// `None` if the text does not fit its use.
    #[inline(always)]
    pub fn add(&mut self, usage: &Use, text: &str) -> Option<()> {
        match usage {
            Use::Cell => {
                (text.len() <= 1).then_some(())?;
                self.cells[self.count] = text.bytes().next().unwrap_or(b'0');
                self.count += 1;
                Some(())
            }
            Use::Cells(pattern) => self.add_cells(pattern, text.as_bytes()),
            Use::Fixed(fixed) => (fixed == text).then_some(()),
            &Use::Label(label) => self.add_label(label, text),
        }
    }

    #[inline(always)]
    pub fn add_cells(&mut self, pattern: &Pattern, text: &[u8]) -> Option<()> {
        let cells = &mut self.cells[self.count..][..pattern.cell_count()];
        self.count += cells.len();
        pattern.take_cells(text, cells).then_some(())
    }

    #[inline(always)]
    pub fn add_label(&mut self, LabelUse { label, is_name_too }: LabelUse, text: &str) -> Option<()> {
        // An id such as `current` says what its grid is, and a title may hint at a variant.
        let is_title = is_name_too || matches!(label, Label::Name | Label::Collection);
        let says_more = || {
            (label == Label::Id && Part::named_in(text).is_some())
                || (is_title && hinted_variant(text).is_some())
        };
        let may_say_more = (is_title || label == Label::Id) && has_long_word(text);
        (is_only_words(text) && !(may_say_more && says_more())).then_some(())?;
        let is_trim = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
        let text = if is_trim(text.as_bytes().first()) && is_trim(text.as_bytes().last()) {
            text
        } else {
            text.trim()
        };
        self.labels.push(label, text)?;
        if is_name_too { self.labels.push(Label::Name, text) } else { Some(()) }
    }
}
