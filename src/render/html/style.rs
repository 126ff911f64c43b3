//! The style sheets and the script: inside each page, or as files that all pages link.

use askama::Template;

use super::booklet::Booklet;
use super::links::{FEED, Navigation};
use super::palette::Palette;
use crate::model::Rules;
use crate::render::escape::style_text;
use crate::render::text_of;

pub const SCRIPT: &str = include_str!("../../../templates/modern/play.js");
/// The rules for grids, which are safe in any page, and those for a page of our own.
const GRID_FILE: &str = "gridpress.css";
const PAGE_FILE: &str = "gridpress-page.css";
const SCRIPT_FILE: &str = "gridpress.js";
/// In cells, of any board.
const LONGEST_SIDE: usize = 64;

#[derive(Clone, Default)]
pub struct Style {
    /// The user's own rules.
    pub css: Option<String>,
    pub is_linked: bool,
    /// Only for a page of puzzles.
    pub booklet: Option<Booklet>,
}

#[derive(Template)]
#[template(path = "style/grids.css", escape = "none")]
struct GridRules {
    has_puzzles: bool,
    has_play: bool,
    has_site: bool,
}

#[derive(Template)]
#[template(path = "style/frame.css", escape = "none")]
struct PageRules<'a> {
    palette: Palette<'a>,
    booklet: Option<Booklet>,
}

#[derive(Template, Default)]
#[template(path = "style/assets.html")]
struct Tags {
    sheets: Vec<String>,
    script: Option<String>,
    feed: Option<String>,
    rules: String,
}

/// What `base.html` needs.
pub struct Head<'a> {
    pub title: String,
    pub lang: &'a str,
    pub assets: String,
}

impl GridRules {
    fn other_sizes(&self) -> impl Iterator<Item = usize> {
        (Rules::MIN_SIZE..=Rules::MAX_SIZE).filter(|&size| size != 9)
    }

    /// A strict Content-Security-Policy allows no `style` attribute, so each length of a board's side has a class.
    fn spans(&self) -> impl Iterator<Item = usize> {
        Rules::MIN_SIZE + 1..=LONGEST_SIDE
    }
}

impl Style {
    fn own_rules(&self) -> String {
        self.css.as_deref().map(style_text).unwrap_or_default()
    }

    fn page_rules(&self) -> String {
        let rules = self.own_rules();
        text_of(&PageRules { palette: Palette(&rules), booklet: self.booklet }) + &rules
    }

    /// The tags that bring the style and the script. Those of a page of our own have the rules for its frame too.
    pub fn tags(&self, navigation: &Navigation, is_own_page: bool, has_play: bool) -> String {
        let address = |name: &str| format!("{}{name}", navigation.root);
        let mut tags = Tags { feed: navigation.has_feed.then(|| address(FEED)), ..Tags::default() };
        if self.is_linked {
            tags.sheets.push(address(GRID_FILE));
            tags.sheets.extend(is_own_page.then(|| address(PAGE_FILE)));
            tags.script = has_play.then(|| address(SCRIPT_FILE));
        } else if is_own_page || has_play {
            let rules = GridRules {
                has_puzzles: has_play || self.booklet.is_some(),
                has_play,
                has_site: navigation.has_index,
            };
            tags.rules = text_of(&rules) + &if is_own_page { self.page_rules() } else { self.own_rules() };
        }
        text_of(&tags).trim_start().to_owned()
    }

    /// The files that those tags link, each after its name.
    pub fn files(&self, has_own_page: bool, has_play: bool) -> Vec<(&'static str, String)> {
        if !self.is_linked {
            return Vec::new();
        }
        let mut grids = text_of(&GridRules { has_puzzles: true, has_play: true, has_site: true });
        if self.booklet.is_none() {
            grids += &self.own_rules();
        }
        let mut files = vec![(GRID_FILE, grids)];
        files.extend(has_own_page.then(|| (PAGE_FILE, self.page_rules())));
        files.extend(has_play.then(|| (SCRIPT_FILE, SCRIPT.to_owned())));
        files
    }
}
