//! The files of a folder build as visitors see them: in order, each with a title of its own.

mod front;
mod listing;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use front::Front;
pub use listing::Listing;

use super::links::Navigation;
use crate::model::{Date, Rating, Text};
use crate::render::words::Words;
use crate::uri::percent_encoded;

pub struct SitePage {
    /// From the top of the site.
    path: PathBuf,
    listing: Listing,
    title: String,
}

pub struct Site<'a> {
    /// From the first to the last.
    pages: Vec<SitePage>,
    places: HashMap<PathBuf, usize>,
    title: String,
    words: &'a Words,
    /// Whether the pages are in order of their dates.
    is_calendar: bool,
}

impl SitePage {
    fn address(&self) -> String {
        percent_encoded(&self.path)
    }
}

impl<'a> Site<'a> {
    /// Files that have dates go by those, unless the user has chosen their order.
    pub fn new(mut files: Vec<(PathBuf, Listing)>, front: &'a Front, keeps_order: bool) -> Self {
        let is_calendar = !keeps_order && files.iter().any(|(_, listing)| listing.date.is_some());
        if is_calendar {
            files.sort_by_key(|(_, listing)| (listing.date.is_none(), listing.date));
        }
        let pages: Vec<SitePage> = files
            .into_iter()
            .map(|(path, listing)| SitePage { path, listing, title: String::new() })
            .collect();
        let pack = shared(&pages, |listing| &listing.labels.collection)
            .or_else(|| shared(&pages, |listing| &listing.labels.pack));
        let mut site = Self {
            title: front.title.as_deref().or(pack).unwrap_or(front.words.get("title")).to_owned(),
            places: pages.iter().enumerate().map(|(place, page)| (page.path.clone(), place)).collect(),
            pages,
            words: &front.words,
            is_calendar,
        };
        site.give_titles();
        site
    }

    /// A page is called by its name, or else its date, or else its number. Pages that are then
    /// called alike get their date too, and at last their place.
    fn give_titles(&mut self) {
        let words = self.words;
        let have_own_numbers =
            self.pages.iter().map(|page| page.listing.number).collect::<HashSet<_>>().len()
                == self.pages.len();
        for (place, SitePage { listing, title, .. }) in (1..).zip(&mut self.pages) {
            let number = if have_own_numbers { listing.number } else { place };
            *title = match (listing.name(), listing.date) {
                (Some(name), _) => name.to_owned(),
                (None, Some(date)) => words.date(date),
                _ if listing.count == 1 => format!("{} {number}", words.get("puzzle")),
                _ => words.filled("set", place),
            };
        }
        self.tell_apart(|_, page| {
            Some(format!(", {}", words.date(page.listing.date.filter(|_| page.listing.name().is_some())?)))
        });
        self.tell_apart(|place, _| Some(format!(" ({place})")));
    }

    fn tell_apart(&mut self, ending: impl Fn(usize, &SitePage) -> Option<String>) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        self.pages.iter().for_each(|page| *uses.entry(page.title.clone()).or_default() += 1);
        for (place, page) in (1..).zip(&mut self.pages).filter(|(_, page)| uses[&page.title] > 1) {
            page.title += &ending(place, page).unwrap_or_default();
        }
    }

    /// Adds the titles and the neighbours of the page at a path.
    pub fn place(&self, path: &Path, navigation: &mut Navigation) {
        let Some(&place) = self.places.get(path) else { return };
        let neighbour = |place: Option<usize>| {
            let page = self.pages.get(place?)?;
            let beside = page.path.strip_prefix(path.parent()?).map(percent_encoded);
            let address = beside.unwrap_or_else(|_| format!("{}{}", navigation.root, page.address()));
            Some((address, page.title.clone()))
        };
        (navigation.previous, navigation.next) =
            (neighbour(place.checked_sub(1)), neighbour(Some(place + 1)));
        navigation.titles = Some((self.pages[place].title.clone(), self.title.clone()));
    }

    fn newest_first(&self) -> Vec<&SitePage> {
        let mut pages: Vec<&SitePage> = self.pages.iter().collect();
        if self.is_calendar {
            pages.sort_by_key(|page| Reverse(page.listing.date));
        }
        pages
    }

    /// The pages under their headings: months, or else collections if there are several.
    fn groups(&self) -> Vec<(Option<String>, Vec<&SitePage>)> {
        let heading = |SitePage { listing, title, .. }: &SitePage| {
            if self.is_calendar {
                return listing.date.map(|date| self.words.date(Date { day: None, ..date }));
            }
            let collection = listing.labels.collection.as_deref()?;
            (collection != title && collection != self.title).then(|| collection.to_owned())
        };
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for page in self.newest_first() {
            let place = *places.entry(heading(page)).or_insert_with_key(|heading| {
                groups.push((heading.clone(), Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(page);
        }
        groups.sort_by_key(|(heading, _)| heading.is_none());
        if let [_, .., (last @ None, _)] = &mut groups[..] {
            *last = Some(self.words.get("others").to_owned());
        }
        groups
    }

    /// What a title leaves unsaid.
    fn byline(&self, SitePage { listing, title, .. }: &SitePage) -> String {
        let (words, level) = (self.words, listing.labels.level.as_deref());
        let date =
            listing.date.map(|date| words.date(date)).or(listing.labels.date.as_deref().map(String::from));
        let rating = listing.ratings.map(|(low, high): (Rating, Rating)| match low == high {
            true => words.rating(low),
            false => format!("{} – {}", words.rating(low), words.rating(high)),
        });
        let parts = [
            date.filter(|date| !title.contains(date)),
            (listing.count > 1).then(|| words.filled("count", listing.count)),
            level
                .filter(|level| !listing.ratings.is_some_and(|(low, _)| words.is_grade(level, low)))
                .map(String::from),
            rating,
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

/// A label that all pages have alike.
fn shared(pages: &[SitePage], label: fn(&Listing) -> &Option<Text>) -> Option<&str> {
    let first = label(&pages.first()?.listing);
    first.as_deref().filter(|_| pages.iter().all(|page| label(&page.listing) == first))
}
