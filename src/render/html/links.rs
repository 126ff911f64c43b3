//! Where a page stands among the others of its site.

use askama::Template;

use crate::render::words::Words;

/// The default is that of a page on its own.
#[derive(Default)]
pub struct Navigation {
    /// The way up to the top of the site: nothing, or some `../`.
    pub root: String,
    /// What sets the page apart from the others, and what the site is called.
    pub titles: Option<(String, String)>,
    /// Each is an address and a title.
    pub previous: Option<(String, String)>,
    pub next: Option<(String, String)>,
    pub has_index: bool,
    pub has_feed: bool,
}

#[derive(Template)]
#[template(path = "site/link.html")]
pub struct Link<'a> {
    pub address: String,
    relation: Option<&'static str>,
    title: Option<&'a str>,
    text: &'a str,
}

#[derive(Template)]
#[template(path = "site/links.html")]
pub struct Links<'a> {
    pub navigation: &'a Navigation,
    pub words: &'a Words,
}

impl Navigation {
    /// For the label `previous`, `next` or `index`, if there is such a page.
    pub fn link<'a>(&'a self, key: &'a str, words: &'a Words) -> Option<Link<'a>> {
        let text = words.get(key);
        let (relation, neighbour) = match key {
            "previous" => ("prev", &self.previous),
            "next" => ("next", &self.next),
            _ => {
                let address = format!("{}{INDEX}", self.root);
                return self.has_index.then_some(Link { address, relation: None, title: None, text });
            }
        };
        let (address, title) = neighbour.as_ref()?;
        Some(Link { address: address.clone(), relation: Some(relation), title: Some(title), text })
    }
}

pub const INDEX: &str = "index.html";

pub const FEED: &str = "feed.xml";
