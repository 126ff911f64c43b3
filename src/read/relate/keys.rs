//! The ids, titles and references by which an answer names its puzzle.
//!
//! ```text
//! <puzzle id="p2">…     <answer for="#p2">…       both have the key `p2`
//! Puzzle No. 03         Solution to puzzle 3      both have the key `3`
//! ```

use super::finds::{Find, KeyKind};
use crate::model::{Date, Label, Text};
use crate::read::vocabulary::{Role, names_earlier_day, role_of, words_in};

impl KeyKind {
    pub const fn of(label: Label) -> Option<Self> {
        match label {
            Label::Id => Some(Self::Id),
            Label::Name => Some(Self::Title),
            Label::Date => Some(Self::Date),
            _ => None,
        }
    }

    /// The text without what differs between a puzzle and its answer. `None` if nothing is left.
    fn normalise(self, text: &str) -> Option<String> {
        let date =
            matches!(self, Self::Date | Self::Reference).then(|| Date::parse(text, None).ok()).flatten();
        if let Some(day) = date.filter(|date| date.day.is_some()) {
            return Some(day.to_string());
        }
        let is_filler = |word: &str| {
            let is_generic = matches!(role_of(word), Role::Puzzle | Role::Solution)
                || ["to", "for", "of", "no", "nr"].contains(&word);
            is_generic && !word.contains(char::is_numeric) && !names_earlier_day(word)
        };
        let text = text.to_lowercase();
        let words = words_in(&text).filter(|word| !is_filler(word));
        let words: Vec<String> =
            words.map(|word| word.parse().map_or(word.into(), |number: u64| number.to_string())).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}

impl Find {
    pub fn add_key(&mut self, kind: KeyKind, text: Text) {
        let keys = &mut self.extras_mut().keys;
        if keys.last().is_none_or(|last| (last.0, &last.1) != (kind, &text)) {
            keys.push((kind, text));
        }
    }

    /// Gives it a label that replaces that of its scopes, and by which an answer may name it.
    pub fn set_label(&mut self, label: Label, text: Option<Text>) {
        if let (Some(kind), Some(text)) = (KeyKind::of(label), &text) {
            self.add_key(kind, text.clone());
        }
        self.extras_mut().labels.push((label, text));
    }

    fn written_keys(&self) -> impl Iterator<Item = (KeyKind, &str)> {
        let labels = self.labels.iter().filter_map(|(label, text)| Some((KeyKind::of(label)?, text)));
        self.extras.iter().flat_map(|extras| &extras.keys).map(|(kind, text)| (*kind, &**text)).chain(labels)
    }

    pub fn has_keys(&self) -> bool {
        self.written_keys().next().is_some()
    }

    pub fn has_reference(&self) -> bool {
        self.written_keys().any(|(kind, _)| kind == KeyKind::Reference)
    }

    pub fn keys(&self) -> impl Iterator<Item = (KeyKind, String)> {
        self.written_keys().filter_map(|(kind, text)| Some((kind, kind.normalise(text)?)))
    }

    /// Those by which an answer names its puzzle. Beside a reference, an id is only the answer's own.
    pub fn naming_keys(&self) -> impl Iterator<Item = (KeyKind, String)> {
        let has_reference = self.has_reference();
        self.keys().filter(move |&(kind, _)| kind == KeyKind::Reference || !has_reference)
    }

    /// Whether it has a key, and none of a puzzle's.
    pub fn is_titled_unlike(&self, puzzle: &Self) -> bool {
        self.keys().next().is_some() && !self.keys().any(|(_, key)| puzzle.keys().any(|other| other.1 == key))
    }

    /// Whether an answer says that it is not that of a puzzle: by a reference, or by another number or date.
    pub fn names_other_than(&self, puzzle: &Self) -> bool {
        let is_number = |key: &str| key.parse::<u64>().is_ok();
        let contradicts = |(kind, key): (KeyKind, String)| match kind {
            // A puzzle with no key may well be the first or the second.
            KeyKind::Reference => !is_number(&key) || puzzle.has_keys(),
            KeyKind::Title => {
                is_number(&key) && puzzle.keys().any(|other| other.0 == kind && is_number(&other.1))
            }
            KeyKind::Date => puzzle.keys().any(|other| other.0 == kind),
            KeyKind::Id => false,
        };
        self.naming_keys().any(contradicts)
            && !self.naming_keys().any(|(_, key)| puzzle.keys().any(|other| other.1 == key))
    }
}
