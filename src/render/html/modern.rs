//! A whole page in the modern or the play theme.

use askama::Template;

use super::article::Article;
use super::links::{Links, Navigation};
use super::{Head, Look, SPOKEN, table};
use crate::model::{Diagnostic, Entry, Hint};
use crate::render::drawing::{Scale, too_small};
use crate::render::{Contents, Frame, Layout, Parts, SLOT, Show, Writer, framed, text_of};

pub struct Modern {
    pub look: Look,
    pub title: Option<String>,
    /// Whether the options show that it is meant for print.
    pub is_for_print: bool,
}

#[derive(Template)]
#[template(path = "modern/page.html")]
struct ModernPage<'a> {
    theme: &'a Modern,
    look: &'a Look,
    head: Head<'a>,
    heading: &'a str,
    links: String,
    is_single: bool,
}

impl Modern {
    fn per_page(&self) -> u64 {
        self.look.style.booklet.map_or(1, |booklet| booklet.per_page as u64)
    }
}

impl Layout for Modern {
    fn frame(&self, contents: &Contents, navigation: &Navigation) -> Frame {
        let look = &self.look;
        let alone = contents.title(self.title.as_deref()).unwrap_or(look.words.get("title"));
        let (heading, title) = match &navigation.titles {
            Some((page, site)) if page != site => (page.as_str(), format!("{page} – {site}")),
            Some((page, _)) => (page.as_str(), page.clone()),
            None => (alone, alone.to_owned()),
        };
        let assets = look.style.tags(navigation, true, look.is_playable);
        let links = text_of(&Links { navigation, words: &look.words });
        let head = Head { title, words: &look.words, assets };
        Frame::of(&ModernPage { theme: self, look, head, heading, links, is_single: contents.is_single })
    }

    fn writer<'a>(&'a self, navigation: &'a Navigation) -> Box<dyn Writer + 'a> {
        framed(|contents| self.frame(contents, navigation), table::appendix())
    }

    fn entry(&self, entry: &Entry<'_>, parts: &mut Parts) -> Result<(), Diagnostic> {
        let mut article = Article::new(&self.look, entry);
        let has_other_title =
            |name: &crate::model::Text| self.title.as_ref().is_some_and(|title| title != name);
        article.is_named_above =
            entry.is_only && !entry.puzzle.metadata().name.as_ref().is_some_and(has_other_title);
        article.starts_sheet = entry.ordinal > 0 && entry.ordinal.is_multiple_of(self.per_page());
        article.has_id = true;
        article.append(&mut parts.body);
        if self.look.show_for(entry) == Show::Both {
            article.append_answer(&mut parts.appendix);
        }
        Ok(())
    }

    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let rules = entry.givens().rules();
        let booklet =
            self.look.style.booklet.filter(|_| self.is_for_print && self.look.show != Show::Solution);
        let side = booklet.map(|booklet| booklet.side(entry.is_only || rules.board().is_overlapping()));
        self.look
            .warning(entry)
            .or_else(|| too_small(rules, Scale::in_millimetres(side?), Hint::EnlargeGrids))
    }

    fn needs_grades(&self) -> bool {
        self.look.words.difficulty.is_some()
    }

    fn site_look(&self) -> Option<&Look> {
        Some(&self.look)
    }

    fn assets(&self, _: bool) -> Option<Vec<(&'static str, String)>> {
        Some(self.look.style.files(true, self.look.is_playable))
    }
}
