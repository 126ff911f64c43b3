//! Tells new digits from the givens, in the way that the source does.

use super::cell::{Cell, add_slot};
use crate::model::Syntax;
use crate::read::lexicon::{Mark, Role, local_name, truth_of};
use crate::rewrite::edit::Edit;
use crate::rewrite::slot::Slot;

const OPPOSITES: [[&str; 2]; 13] = [
    ["true", "false"],
    ["1", "0"],
    ["-1", "0"],
    ["yes", "no"],
    ["y", "n"],
    ["t", "f"],
    ["on", "off"],
    ["oui", "non"],
    ["ja", "nein"],
    ["si", "no"],
    ["sí", "no"],
    ["vrai", "faux"],
    ["wahr", "false"],
];
/// For a source that has a word for givens and shows none for other digits.
const NOT_GIVEN: &str = "solved";

pub struct Marking {
    /// The slot of the mark.
    pub key: String,
    /// What it says of a digit that is no given. `None` where only its absence says so, as of `readonly`.
    text: Option<String>,
    /// Whether a cell that lacks the slot gets it.
    is_added: bool,
}

impl Marking {
    /// `None` if the source has no marks.
    pub fn of(cells: &[Cell<'_>], digit_slots: &[String]) -> Option<Self> {
        let marked = |is_given: bool| {
            let slots =
                cells.iter().filter(move |cell| (cell.digit != 0) == is_given).flat_map(|cell| &cell.slots);
            slots.filter(move |slot| {
                !digit_slots.contains(&slot.key)
                    && slot.mark().is_some_and(|mark| (mark == Mark::Given) == is_given)
            })
        };
        let Some(given) = marked(true).next() else {
            let other = marked(false).next()?;
            return Some(Self { key: other.key.clone(), text: Some(other.value()), is_added: true });
        };
        let not_given = marked(false).find(|other| other.key == given.key);
        let text = not_given.map(Slot::value).or_else(|| opposite(&given.value()));
        // In HTML, `readonly="false"` is true.
        let is_switch = truth_of(&given.value()).is_some() && given.node.source().syntax != Syntax::Html;
        Some(Self { key: given.key.clone(), text, is_added: is_switch })
    }

    /// `sample` is some cell that has the mark.
    pub fn edit(&self, cell: &Cell<'_>, sample: Option<(&Cell<'_>, &Slot<'_>)>) -> Vec<Edit> {
        match (cell.slot(&self.key), &self.text, sample) {
            (Some(slot), ..) if slot.mark().map_or(!self.is_added, |mark| mark != Mark::Given) => Vec::new(),
            (Some(slot), Some(text), Some((_, like))) => vec![slot.set(text, like.is_string())],
            (Some(slot), None, _) => Vec::from_iter(slot.remove_attribute()),
            (None, Some(text), Some((sample, like))) if self.is_added => add_slot(cell, sample, like, text),
            _ => Vec::new(),
        }
    }
}

/// Takes back `empty="true"` or `xsi:nil="true"`, if the slot says that.
pub fn no_longer_blank(slot: &Slot<'_>) -> Option<Edit> {
    let is_true = truth_of(&slot.value()) == Some(true);
    match &slot.attribute {
        Some(attribute) if is_true && local_name(attribute.name) == "nil" => slot.remove_attribute(),
        _ if is_true && slot.role() == Role::Blank => {
            Some(slot.set(&opposite(&slot.value())?, slot.is_string()))
        }
        _ => None,
    }
}

/// From `True` to `False`, and from `cell given` to `cell solved`.
fn opposite(mark: &str) -> Option<String> {
    let like = |model: &str, word: &str| match model.chars().filter(|symbol| symbol.is_uppercase()).count() {
        0 => word.to_owned(),
        1 if model.len() > 1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    };
    let other = |[yes, no]: [&'static str; 2]| {
        [(yes, no), (no, yes)].into_iter().find(|(word, _)| word.eq_ignore_ascii_case(mark))
    };
    if let Some((_, other)) = OPPOSITES.into_iter().find_map(other) {
        return Some(like(mark, other));
    }
    let word = mark
        .split([' ', '-', '_'])
        .find(|word| Mark::of_word(word) == Some(Mark::Given) && mark != "readonly")?;
    Some(mark.replacen(word, &like(word, NOT_GIVEN), 1))
}
