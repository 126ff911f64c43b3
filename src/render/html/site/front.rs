//! The index and the feed of a site.

use askama::Template;
use jiff::Timestamp;

use super::{Site, SitePage, shared};
use crate::model::Date;
use crate::render::escape::ascii_only;
use crate::render::html::links::FEED;
use crate::render::html::shell::Filling;
use crate::render::html::{Head, Navigation, Shell, Style};
use crate::render::text_of;
use crate::render::words::Words;
use crate::render::writer::Contents;

/// The options that apply to the index and the feed.
pub struct Front {
    pub title: Option<String>,
    pub lang: Option<String>,
    pub words: Words,
    pub style: Style,
    pub shell: Option<Shell>,
}

#[derive(Template)]
#[template(path = "site/list.html")]
struct List<'a> {
    site: &'a Site<'a>,
}

#[derive(Template)]
#[template(path = "site/index.html")]
struct Index<'a> {
    head: Head<'a>,
    list: String,
}

#[derive(Template)]
#[template(path = "site/feed.xml")]
struct Feed<'a> {
    site: &'a Site<'a>,
    /// The site's address, with a slash at its end.
    base: &'a str,
    lang: &'a str,
    author: &'a str,
    updated: String,
}

impl SitePage {
    /// As Atom spells a time. It is the start of the page's day, or else when its source was changed.
    fn updated(&self) -> String {
        let changed = || Timestamp::try_from(self.listing.changed?).ok();
        match self.listing.date {
            Some(Date { year, month, day }) => {
                format!("{year:04}-{:02}-{:02}T00:00:00Z", month.unwrap_or(1), day.unwrap_or(1))
            }
            None => format!("{:.0}", changed().unwrap_or_default()),
        }
    }
}

impl Front {
    fn lang(&self) -> &str {
        self.lang.as_deref().unwrap_or("en")
    }

    pub fn index(&self, site: &Site<'_>, has_feed: bool) -> Vec<u8> {
        let (list, navigation) = (text_of(&List { site }), Navigation { has_feed, ..Navigation::default() });
        let Some(shell) = &self.shell else {
            let assets = self.style.tags(&Navigation { has_index: true, ..navigation }, true, false);
            let head = Head { title: site.title.clone(), lang: self.lang(), assets };
            return text_of(&Index { head, list }).into();
        };
        let (navigation, contents) = (&navigation, &Contents::default());
        let assets = &self.style.tags(navigation, false, false);
        let filling = Filling { title: &site.title, assets, contents, navigation, words: &self.words };
        shell.around(&filling).join(ascii_only(&list).as_bytes())
    }

    pub fn feed(&self, site: &Site<'_>, base: &str) -> Vec<u8> {
        let author = shared(&site.pages, |listing| &listing.labels.author).unwrap_or(&site.title);
        let latest = site.pages.iter().map(SitePage::updated).max();
        let updated = latest.unwrap_or_else(|| Timestamp::UNIX_EPOCH.to_string());
        text_of(&Feed { site, base, lang: self.lang(), author, updated }).into()
    }
}
