//! What the names around a grid call it: the reference of an answer, and the key of a puzzle in JSON.

use super::Walk;
use crate::model::{Date, Label, Text};
use crate::read::mapping::string;
use crate::read::relate::KeyKind;
use crate::read::syntax::json;
use crate::read::tree::Element;
use crate::read::vocabulary::{Role, is_reference, names_earlier_day};

/// A link to the puzzle is among the first few elements of an answer.
const MOST_AROUND_LINK: usize = 8;

impl Walk<'_> {
    /// To be called before the innermost element ends. Its labels become keys in the queue.
    pub(super) fn note_keys(&mut self, element: Element<'_>) {
        let (first, queue) = (self.frame().first, &self.search.queue);
        let Some(number) = queue.finds.sole_in(first..queue.count()) else { return };
        let (name, is_json) = (element.name(), self.is_json());
        let find = &mut self.search.queue.finds[number];
        let is_answer = find.is_answer();
        for (name, value) in
            element.properties().filter(|(_, value)| (1..2 * string::SHORTEST + 8).contains(&value.len()))
        {
            if is_answer && (is_reference(&name.raw) || names_earlier_day(value)) {
                find.add_key(KeyKind::Reference, value.into());
            } else if matches!(name.role, Role::Number | Role::Index) {
                find.add_key(KeyKind::Id, value.into());
            }
        }
        // A link in an answer may lead to its puzzle, or just to the top of the page.
        for inner in element.descendants().take(if is_answer { MOST_AROUND_LINK } else { 0 }) {
            let target = inner.attribute("linkend").or_else(|| inner.attribute("href")?.strip_prefix('#'));
            if let Some(target) = target {
                find.add_key(KeyKind::Id, target.into());
            }
        }
        if is_answer && names_earlier_day(&name.raw) {
            find.add_key(KeyKind::Reference, name.raw.clone());
        }
        // As in `"gentle": …` and `"puzzle2": …`. The answers of such a pack are under the same keys.
        let is_name =
            name.role == Role::Other || (name.role == Role::Puzzle && name.raw.ends_with(char::is_numeric));
        if is_json && is_name && !name.is_level && ![json::ITEM, json::ROOT].contains(&&*name.raw) {
            self.note_json_key(number, name.raw.clone());
        }
    }

    /// The keys of an object name its puzzles if it has several.
    fn note_json_key(&mut self, number: u64, key: Text) {
        let outer = self.search.frames.len() - 2;
        let Some(earlier) = self.search.frames[outer].latest_json_key.replace((number, key.clone())) else {
            return;
        };
        let finds = &mut self.search.queue.finds;
        let are_alike = finds
            .get(earlier.0)
            .is_some_and(|find| find.is_answer() == finds[number].is_answer() && !find.is_joined);
        for (number, key) in [earlier, (number, key)].into_iter().filter(|_| are_alike) {
            let is_day =
                key.len() > "1.1.26".len() && Date::parse(&key, None).is_ok_and(|date| date.day.is_some());
            let (kind, label) =
                if is_day { (KeyKind::Date, Label::Date) } else { (KeyKind::Id, Label::Name) };
            finds[number].add_key(kind, key.clone());
            finds[number].extras_mut().key_as_label = Some((label, key));
            finds
                .builder_mut(number)
                .into_iter()
                .for_each(|builder| builder.provenance.key_label = Some(label));
        }
    }
}
