//! Knows a child by its elements and attributes, however their tags and texts are spelled.

use super::values::{Use, Values};
use crate::read::tree::{Element, Name};

pub struct Elements {
    /// The [outline](outline_of) of the child and of each element in it.
    outlines: Vec<(u64, usize, usize)>,
    /// For each of their values: the hash of its name, and its use.
    pub uses: Vec<(u64, Use)>,
    /// Which of those elements the puzzle starts at.
    start: usize,
}

/// The hash of its name, and how many children and attributes it has.
#[inline(always)]
fn outline_of(element: Element<'_>) -> (u64, usize, usize) {
    (element.name().hash, element.child_count(), element.attributes().len())
}

pub fn values_of(element: Element<'_>) -> impl Iterator<Item = (&Name, &str)> {
    element.attributes().chain(element.is_leaf().then(|| (element.name(), element.text())))
}

fn has_text_between(element: Element<'_>) -> bool {
    !element.is_leaf() && element.own_texts().any(|(text, _)| !text.trim_ascii().is_empty())
}

impl Elements {
    pub fn new(child: Element<'_>, uses: Vec<(u64, Use)>, start: usize) -> Self {
        Self { outlines: child.subtree().map(outline_of).collect(), uses, start }
    }

    /// Takes the values of a child that is like the one that this was made from. Returns where its puzzle starts.
    #[inline(always)]
    pub fn read(&self, child: Element<'_>, values: &mut Values) -> Option<u64> {
        let (mut uses, mut text_of_leaves) = (self.uses.iter(), 0);
        let mut take = |name: &Name, text: &str| {
            values.add(&uses.next().filter(|(hash, _)| *hash == name.hash)?.1, text)
        };
        (child.subtree().len() == self.outlines.len()).then_some(())?;
        for (element, &recorded) in child.subtree().zip(&self.outlines) {
            (recorded == outline_of(element)).then_some(())?;
            element.attributes().try_for_each(|(name, text)| take(name, text))?;
            if element.is_leaf() {
                text_of_leaves += element.text().len();
                take(element.name(), element.text())?;
            }
        }
        (text_of_leaves == child.text().len() || !child.subtree().any(has_text_between)).then_some(())?;
        child.subtree().nth(self.start).map(Element::offset)
    }
}
