//! The labels that a routine has read, side by side in one text.
//!
//! Making [`Metadata`] of them takes as long as reading the puzzle. Only one thread can read, so that is left to another.

use std::sync::Arc;

use super::facts::{add_outer_labels, tidy_label};
use crate::model::{Label, LabelTexts, Metadata, Puzzle};

/// Each entry is a byte for its [`Label`], a byte for its length, and its text.
#[derive(Default)]
pub struct PackedLabels(String);

fn entries(mut packed: &str) -> impl Iterator<Item = (Label, &str)> {
    std::iter::from_fn(move || {
        let (&[label, length], text) = (packed.as_bytes().first_chunk()?, packed.get(2..)?);
        let (text, rest) = text.split_at_checked(length.into())?;
        packed = rest;
        Some((*Label::ALL.get(usize::from(label))?, text))
    })
}

/// A field that is not among the packed labels comes from `outer`.
fn unpacked(packed: &str, outer: Option<&Metadata>) -> Arc<Metadata> {
    let mut texts = LabelTexts::default();
    entries(packed).for_each(|(label, text)| texts[label as usize] = Some(text.into()));
    outer.inspect(|outer| add_outer_labels(&mut texts, outer.texts()));
    Arc::new(Metadata::new(texts, outer.and_then(|outer| outer.pack.clone())))
}

impl PackedLabels {
    pub const NONE: Self = Self(String::new());

    /// `None` if the value says nothing, or is too long.
    #[inline(always)]
    pub fn push(&mut self, label: Label, value: &str) -> Option<()> {
        let text = tidy_label(label, value)?;
        let length = u8::try_from(text.len()).ok().filter(u8::is_ascii)?;
        self.0.push(char::from(label as u8));
        self.0.push(char::from(length));
        self.0.push_str(&text);
        Some(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Label, &str)> {
        entries(&self.0)
    }

    /// A puzzle's metadata, from these labels and from what the puzzles of its pack share.
    #[inline(always)]
    pub fn inside(&self, outer: Option<Arc<Metadata>>) -> Option<Arc<Metadata>> {
        if self.0.is_empty() { outer } else { Some(unpacked(&self.0, outer.as_deref())) }
    }
}

/// A pool of buffers, which saves an allocation for each puzzle.
#[derive(Default)]
pub struct SpareLabels(Vec<PackedLabels>);

impl SpareLabels {
    #[inline(always)]
    pub fn take(&mut self) -> PackedLabels {
        self.0.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub fn give_back(&mut self, mut labels: PackedLabels) {
        if labels.0.capacity() > 0 {
            labels.0.clear();
            self.0.push(labels);
        }
    }
}

/// The labels of a batch, not yet unpacked. Its puzzles have only their pack's metadata so far.
#[derive(Default)]
pub struct PendingLabels {
    packed: String,
    /// The index of each puzzle, and where its labels end.
    ends: Vec<(usize, usize)>,
}

impl PendingLabels {
    #[inline(always)]
    pub(super) fn push(&mut self, index: usize, PackedLabels(packed): &PackedLabels) {
        if !packed.is_empty() {
            self.packed.push_str(packed);
            self.ends.push((index, self.packed.len()));
        }
    }

    pub fn give_to(self, puzzles: &mut [Puzzle]) {
        let mut start = 0;
        for (index, end) in self.ends {
            let labels = &mut puzzles[index].labels;
            *labels =
                Some(unpacked(&self.packed[std::mem::replace(&mut start, end)..end], labels.as_deref()));
        }
    }
}
