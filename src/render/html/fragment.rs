//! Grids for someone else's page: alone, or in a shell.

use askama::Template;

use super::article::Article;
use super::links::Navigation;
use super::shell::{Filling, Shell};
use super::{GuestTable, Look, SPOKEN};
use crate::model::{Diagnostic, Entry, Problem};
use crate::render::escape::ascii_only;
use crate::render::stencil::as_text;
use crate::render::view::GridView;
use crate::render::{Contents, Frame, Layout, Parts, SLOT, text_of};

pub struct Fragment {
    pub look: Look,
    pub shell: Option<Shell>,
    pub title: Option<String>,
}

#[derive(Template)]
#[template(path = "modern/guest.html")]
struct Playable<'a> {
    look: &'a Look,
}

impl Layout for Fragment {
    fn frame(&self, contents: &Contents, navigation: &Navigation) -> Frame {
        let look @ Look { words, style, .. } = &self.look;
        let title = match &navigation.titles {
            Some((title, _)) => title,
            None => contents.title(self.title.as_deref()).unwrap_or(words.get("title")),
        };
        // Nobody knows into which page a fragment goes, so that page must link the files itself.
        let assets = match &self.shell {
            Some(_) => style.tags(navigation, false, look.is_playable),
            None if style.is_linked => String::new(),
            None => style.tags(&Navigation::default(), false, look.is_playable),
        };
        let of_pack =
            self.title.as_deref().or(contents.first.collection.as_deref()).unwrap_or(words.get("title"));
        let site = navigation.titles.as_ref().map_or(of_pack, |(_, site)| site);
        let filling = Filling { title, site, assets: &assets, contents, navigation, words };
        let [mut head, after] = self.shell.as_ref().unwrap_or(&Shell::bare()).around(&filling);
        let wrapper = if look.is_playable { ascii_only(&text_of(&Playable { look })) } else { String::new() };
        let (opening, closing) = wrapper.split_once(SLOT).unwrap_or_default();
        head.extend(opening.bytes());
        Frame { head, middle: closing.into(), foot: after }
    }

    fn entry(&self, entry: &Entry<'_>, Parts { body, .. }: &mut Parts) -> Result<(), Diagnostic> {
        let look = &self.look;
        if look.is_playable {
            let mut article = Article::new(look, entry);
            let has_title = self.shell.as_ref().is_some_and(Shell::has_title) && self.title.is_none();
            article.is_named_above = entry.is_only && (has_title || entry.puzzle.metadata().name.is_none());
            let mut markup = Vec::new();
            article.append(&mut markup);
            body.extend(ascii_only(as_text(&markup)).bytes());
        } else {
            for grid in GridView::shown(entry, look.show_for(entry)) {
                let table = GuestTable::new(&look.words, entry, &grid, &look.style);
                body.extend(table.text().into_bytes());
                body.push(b'\n');
            }
        }
        Ok(())
    }

    fn warning(&self, entry: &Entry<'_>) -> Option<Diagnostic> {
        let unknown =
            self.shell.as_ref().filter(|_| entry.ordinal == 0).and_then(|shell| shell.unknown.first());
        let message = unknown
            .map(|name| format!("the shell's mark <?gridpress {name}?> means nothing, and stays as it is"));
        message
            .map(|message| Diagnostic::warning(Problem::Assumed, message))
            .or_else(|| self.look.warning(entry))
    }

    fn site_look(&self) -> Option<&Look> {
        self.shell.as_ref().map(|_| &self.look)
    }

    fn needs_grades(&self) -> bool {
        self.look.words.difficulty.is_some() || self.shell.as_ref().is_some_and(Shell::has_grade)
    }

    fn assets(&self, has_own_index: bool) -> Option<Vec<(&'static str, String)>> {
        Some(self.look.style.files(has_own_index, self.look.is_playable))
    }
}
