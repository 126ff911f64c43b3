//! Gives names, authors, levels and dates to the puzzles that they stand near.

use std::sync::Arc;

use crate::model::{Metadata, Puzzle};
use crate::read::finds::Find;
use crate::read::vocabulary::Role;

const ROLES: [Role; 5] = [Role::Name, Role::Collection, Role::Author, Role::Level, Role::Date];

struct Label {
    role: Role,
    /// It applies from here up to the next label of its role.
    offset: u64,
    text: String,
    /// Whether it is a name that covers several puzzles, and so names their collection.
    is_shared: bool,
}

/// The labels of one element, or of a text, in document order.
#[derive(Default)]
pub struct Labels(Vec<Label>);

impl Labels {
    pub fn listens_to(role: Role) -> bool {
        ROLES.contains(&role)
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, role: Role) -> bool {
        self.0.iter().any(|label| label.role == role)
    }

    pub fn add(&mut self, role: Role, offset: u64, text: &str) {
        let mut words = text.split([' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return };
        let text = words.fold(first.to_owned(), |text, word| text + " " + word);
        let text = match text.parse::<u64>() {
            Ok(0) if role == Role::Date => return,
            Ok(milliseconds @ 100_000_000_000..10_000_000_000_000) if role == Role::Date => {
                calendar_date(milliseconds / 86_400_000)
            }
            _ => text,
        };
        self.0.push(Label { role, offset, text, is_shared: false });
    }

    /// Adds a label that applies from the start.
    pub fn add_first(&mut self, role: Role, text: &str) {
        self.add(role, 0, text);
        self.0.sort_by_key(|label| label.offset);
    }

    /// Moves labels that follow their puzzles to where they start to apply. Needs the whole element.
    pub fn bring_forward(&mut self, finds: &[Find]) {
        let (Some(first), Some(last)) = (finds.first(), finds.last()) else { return };
        for role in ROLES {
            let offsets = || self.0.iter().filter(|label| label.role == role).map(|label| label.offset);
            if offsets().next() > Some(first.place.offset) && offsets().next_back() > Some(last.place.offset)
            {
                let mut start = 0;
                self.0
                    .iter_mut()
                    .filter(|label| label.role == role)
                    .for_each(|label| std::mem::swap(&mut start, &mut label.offset));
            }
        }
        self.0.sort_by_key(|label| label.offset);
    }

    /// Labels the first `count` finds. The others only show how far a name reaches.
    pub fn apply(&mut self, finds: &mut [Find], count: usize) {
        let mut current: [Option<usize>; ROLES.len()] = [None; ROLES.len()];
        let (mut next, mut shared) = (0, None::<Arc<Metadata>>);
        for index in 0..count {
            let (find, later) = finds[index..].split_first_mut().expect("count is within the finds");
            let Ok(puzzle) = &mut find.body else { continue };
            while let Some(label) = self.0.get(next).filter(|label| label.offset <= find.place.offset) {
                current[ROLES.iter().take_while(|&&role| role != label.role).count()] = Some(next);
                (next, shared) = (next + 1, None);
            }
            if shared.is_none() && next > 0 {
                if let Some(name) = current[0] {
                    let end = self.0[next..]
                        .iter()
                        .find(|label| label.role == Role::Name)
                        .map_or(u64::MAX, |label| label.offset);
                    self.0[name].is_shared |=
                        later.iter().take_while(|find| find.place.offset < end).any(|find| find.body.is_ok());
                }
                let [name, collection, author, level, date] =
                    current.map(|index| Some(self.0[index?].text.clone()));
                let is_shared = current[0].is_some_and(|name| self.0[name].is_shared);
                let (name, collection) =
                    if is_shared { (None, collection.or(name)) } else { (name, collection) };
                shared = Some(Arc::new(Metadata { name, collection, author, level, date }));
            }
            if let Some(outer) = &shared {
                inherit(puzzle, outer);
            }
        }
    }

    /// Drops the labels that later ones have replaced by this offset.
    pub fn forget_before(&mut self, offset: u64) {
        let past = self.0.partition_point(|label| label.offset <= offset);
        let latest = ROLES.map(|role| self.0[..past].iter().rposition(|label| label.role == role));
        let mut indices = 0..;
        self.0.retain(|_| indices.next().is_some_and(|index| index >= past || latest.contains(&Some(index))));
    }

    pub const fn len(&self) -> usize {
        self.0.len()
    }
}

/// Fills the gaps in a puzzle's labels from those of something around it.
#[inline]
fn inherit(puzzle: &mut Puzzle, outer: &Arc<Metadata>) {
    let Some(own) = &mut puzzle.metadata else { return puzzle.metadata = Some(outer.clone()) };
    let own = Arc::make_mut(own);
    let outer_collection = if own.name.is_some() && own.name != outer.name {
        outer.collection.as_ref().or(outer.name.as_ref())
    } else {
        outer.collection.as_ref()
    };
    let pairs = [
        (&mut own.collection, outer_collection),
        (&mut own.name, outer.name.as_ref()),
        (&mut own.author, outer.author.as_ref()),
        (&mut own.level, outer.level.as_ref()),
        (&mut own.date, outer.date.as_ref()),
    ];
    pairs.into_iter().filter(|(own, _)| own.is_none()).for_each(|(own, outer)| *own = outer.cloned());
}

/// Year, month and day for a number of days since 1970.
fn calendar_date(mut days: u64) -> String {
    let (mut year, mut month) = (1970u64, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if days < length {
            return format!("{year}-{month:02}-{:02}", days + 1);
        }
        days -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}
