//! The order and the numbers of a book's puzzles.

use std::collections::HashMap;

use crate::model::phrases::capitalised;
use crate::model::{Metadata, OwnedEntry};
use crate::render::Sections;
use crate::render::words::Words;

/// `None` for a puzzle that lacks the field.
pub fn heading_of(item: &OwnedEntry, sections: Sections, words: &Words) -> Option<String> {
    let labels = item.puzzle.metadata();
    match sections {
        Sections::Grade => Some(capitalised(words.get(item.grade?.as_str()))),
        Sections::Level => {
            Some(capitalised(words.level(labels.level.as_deref()?))).filter(|level| !level.is_empty())
        }
        Sections::Collection => labels.collection.as_deref().map(String::from),
    }
}

/// Brings the items of each section together, and returns each section's heading and length.
pub fn group(
    items: &mut [OwnedEntry],
    sections: Sections,
    starts_hardest: bool,
    words: &Words,
) -> Vec<(Option<String>, usize)> {
    // Beside the parts of a pack, a puzzle that is only in the pack is in none.
    let has_parts =
        items.iter().any(|item| item.puzzle.pack() != item.puzzle.metadata().collection.as_deref());
    let heading = |item: &OwnedEntry| {
        let is_loose = |heading: &String| {
            sections == Sections::Collection && has_parts && item.puzzle.pack() == Some(heading)
        };
        heading_of(item, sections, words).filter(|heading| !is_loose(heading))
    };
    let key = |item: &OwnedEntry| heading(item).map(|heading| heading.to_lowercase());
    let mut firsts = HashMap::new();
    items.iter().enumerate().for_each(|(index, item)| _ = firsts.entry(key(item)).or_insert(index));
    let grade = |item: &OwnedEntry| item.grade.filter(|_| sections == Sections::Grade && !starts_hardest);
    items.sort_by_cached_key(|item| (key(item).is_none(), grade(item), firsts[&key(item)]));
    let runs = items.chunk_by(|a, b| key(a) == key(b));
    runs.map(|run| (heading(&run[0]).or_else(|| Some(words.get("others").to_owned())), run.len())).collect()
}

/// Readers look for a puzzle by its number, so the numbers must rise. A name that is only the old one goes with it.
pub fn renumber(items: &mut [OwnedEntry], words: &Words) {
    if items.is_sorted_by_key(|item| item.number) {
        return;
    }
    for (number, item) in (1..).zip(items) {
        if words.is_named_by_number(&item.entry()) {
            let labels = Metadata { name: None, ..item.puzzle.metadata().clone() };
            item.puzzle.labels = Some(labels.into());
        }
        item.number = number;
    }
}
