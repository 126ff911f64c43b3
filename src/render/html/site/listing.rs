//! What a site needs to know of one of its files.

use std::time::SystemTime;

use crate::model::series::Series;
use crate::model::{Date, Entry, Metadata, OwnedEntry, Rating, Status};
use crate::render::words::Words;

#[derive(Clone, Default)]
pub struct Listing {
    /// The labels that all its puzzles share.
    pub labels: Metadata,
    /// The date of its newest puzzle.
    pub date: Option<Date>,
    /// That of its only puzzle, if that has a date.
    pub series: Series,
    /// Its only puzzle, for the front page.
    pub(super) only: Option<Box<OwnedEntry>>,
    /// When its source was last changed.
    pub changed: Option<SystemTime>,
    /// How many puzzles of its source are not in it.
    pub left_out: u64,
    pub(super) count: u64,
    /// The number of its first puzzle.
    pub(super) number: u64,
    /// How many puzzles are not unique, and the status of the last such.
    faults: (u64, Option<Status>),
    /// The lowest and the highest.
    pub(super) ratings: Option<(Rating, Rating)>,
}

impl Listing {
    /// `series` may have to rate the puzzle, so it is called only for the first.
    pub fn add(&mut self, entry: &Entry<'_>, date: Option<Date>, series: impl FnOnce() -> Series) {
        (self.only, self.series) =
            if self.count == 0 { (Some(OwnedEntry::of(entry).into()), series()) } else { Default::default() };
        let added = Metadata { pack: entry.puzzle.pack().map(Into::into), ..entry.puzzle.metadata().clone() };
        if self.count == 0 {
            (self.labels, self.number) = (added.clone(), entry.number);
        }
        for (shared, text) in self.labels.texts_mut().into_iter().zip(added.texts()) {
            shared.take_if(|shared| text.as_ref() != Some(shared));
        }
        self.labels.pack.take_if(|shared| added.pack.as_ref() != Some(shared));
        (self.count, self.date) = (self.count + 1, self.date.max(date));
        if entry.outcome.status() != Status::Unique {
            self.faults = (self.faults.0 + 1, Some(entry.outcome.status()));
        }
        if let Some(rating) = entry.rating {
            let (low, high) = self.ratings.unwrap_or((rating, rating));
            self.ratings = Some((low.min(rating), high.max(rating)));
        }
    }

    /// The name of its only puzzle, or of all.
    pub(super) fn name(&self) -> Option<&str> {
        let whole =
            self.labels.collection.as_deref().or(self.labels.pack.as_deref()).filter(|_| self.count > 1);
        self.labels.name.as_deref().or(whole).filter(|name| !name.trim().is_empty())
    }

    /// What is wrong with it.
    pub(super) fn fault(&self, words: &Words) -> Option<String> {
        let faults = self.faults.1.map(|status| match status {
            _ if self.count > 1 => words.filled("faulty", self.faults.0),
            Status::Invalid => words.get("unsolvable").to_owned(),
            status => words.get(status.as_str()).to_owned(),
        });
        let left_out = (self.left_out > 0).then(|| words.filled("left-out", self.left_out));
        faults.into_iter().chain(left_out).reduce(|first, second| format!("{first} · {second}"))
    }
}
