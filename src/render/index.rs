//! The page that links the results of a folder build.

use std::path::PathBuf;

use askama::Template;

use super::words::Words;
use super::{RenderOptions, text_of};
use crate::model::{Entry, Rating, Status};
use crate::uri::percent_encoded;

/// What the index says about one output file.
#[derive(Clone, Default)]
pub struct Listing {
    name: Option<String>,
    /// How many puzzles have each of [`Status::ALL`].
    counts: [u64; Status::ALL.len()],
    /// How many puzzles of its source are not in it.
    pub left_out: u64,
    /// The lowest and the highest.
    ratings: Option<(Rating, Rating)>,
}

impl Listing {
    pub fn add(&mut self, entry: &Entry<'_>) {
        if entry.ordinal == 0 {
            let metadata = entry.puzzle.metadata();
            self.name =
                metadata.name.clone().filter(|_| entry.is_only).or_else(|| metadata.collection.clone());
        }
        self.counts[entry.outcome.status() as usize] += 1;
        if let Some(rating) = entry.rating {
            self.ratings = Some(
                self.ratings.map_or((rating, rating), |(low, high)| (low.min(rating), high.max(rating))),
            );
        }
    }

    fn count(&self) -> u64 {
        self.counts.iter().sum()
    }

    fn is_sound(&self) -> bool {
        self.count() + self.left_out == self.counts[Status::Unique as usize]
    }

    fn statuses(&self) -> String {
        let present = Status::ALL.into_iter().zip(self.counts).filter(|&(_, count)| count > 0);
        let phrase = |(status, count): (Status, u64)| {
            if count == self.count() { status.to_string() } else { format!("{count} {status}") }
        };
        present
            .map(phrase)
            .chain((self.left_out > 0).then(|| format!("{} left out", self.left_out)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn rating(&self) -> String {
        let words = Words::default();
        match self.ratings {
            Some((low, high)) if low != high => format!("{} to {}", words.rating(low), words.rating(high)),
            ratings => ratings.map(|(only, _)| words.rating(only)).unwrap_or_default(),
        }
    }
}

#[derive(Template)]
#[template(path = "modern/index.html")]
struct Index<'a> {
    title: &'a str,
    lang: &'a str,
    listings: &'a [(PathBuf, Listing)],
    is_rated: bool,
}

/// The page for files at these paths, relative to it.
pub fn page(listings: &[(PathBuf, Listing)], options: &RenderOptions) -> String {
    let (title, lang) =
        (options.title.as_deref().unwrap_or("Sudoku"), options.lang.as_deref().unwrap_or("en"));
    text_of(&Index {
        title,
        lang,
        listings,
        is_rated: listings.iter().any(|(_, listing)| listing.ratings.is_some()),
    })
}
