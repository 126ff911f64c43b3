//! Maps. A changed copy shares nearly all of the original, so building one by `map:put` takes linear time.

use std::cell::RefCell;
use std::rc::Rc;

use rpds::HashTrieMap;

use super::{AtomicType, Item, Key, Nested, Sequence, SequenceType};

#[derive(Clone, Default)]
pub struct Map {
    entries: Nested<HashTrieMap<Key, Entry>>,
    insertions: u64,
    /// Types that all its keys and all its values are known to have.
    known_types: RefCell<Option<(AtomicType, Rc<SequenceType>)>>,
}

#[derive(Clone)]
struct Entry {
    /// Its place in the order of insertion.
    rank: u64,
    key: Item,
    value: Sequence,
}

impl Map {
    pub fn len(&self) -> usize {
        self.entries.size()
    }

    pub fn get(&self, key: &Item) -> Option<&Sequence> {
        self.entries.get(&Key::in_map(key)).map(|entry| &entry.value)
    }

    /// The value under a string, as in a map of options.
    pub fn named(&self, name: &str) -> Option<&Sequence> {
        self.get(&name.into())
    }

    /// A key that it has already keeps its place. Returns whether the key is new.
    pub fn insert(&mut self, key: Item, value: Sequence) -> bool {
        self.known_types
            .get_mut()
            .take_if(|(keys, values)| !key.atomic_type().is_a(*keys) || !values.accepts(&value));
        let hashed = Key::in_map(&key);
        let known = self.entries.get(&hashed).map(|entry| entry.rank);
        self.insertions += 1;
        self.entries.insert_mut(hashed, Entry { rank: known.unwrap_or(self.insertions), key, value });
        known.is_none()
    }

    pub fn remove(&mut self, key: &Item) {
        self.entries.remove_mut(&Key::in_map(key));
    }

    pub(super) fn all_are(&self, keys: AtomicType, values: &Rc<SequenceType>) -> bool {
        let wanted = Some((keys, values.clone()));
        let passes = *self.known_types.borrow() == wanted
            || self
                .entries
                .values()
                .all(|Entry { key, value, .. }| key.atomic_type().is_a(keys) && values.accepts(value));
        if passes {
            self.known_types.replace(wanted);
        }
        passes
    }

    /// In the order of insertion.
    pub fn iter(&self) -> impl Iterator<Item = (&Item, &Sequence)> {
        let mut entries: Vec<_> = self.entries.values().collect();
        entries.sort_unstable_by_key(|entry| entry.rank);
        entries.into_iter().map(|Entry { key, value, .. }| (key, value))
    }
}

impl<K: Into<Item>> FromIterator<(K, Sequence)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Sequence)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries.into_iter().for_each(|(key, value)| _ = map.insert(key.into(), value));
        map
    }
}
