//! The modern and play themes: as whole pages, as fragments for someone else's, and as a site.

mod article;
mod booklet;
mod fragment;
mod links;
mod modern;
mod palette;
mod shell;
mod site;
mod style;
mod table;

pub use booklet::Booklet;
pub use fragment::Fragment;
pub use links::{FEED, INDEX, Navigation};
pub use modern::Modern;
pub use shell::Shell;
pub use site::{Front, Listing, Site};
pub use style::{Head, Style};
pub use table::{Dialect, GuestTable, Kept};

use super::Show;
use super::words::Words;

/// The labels that the script of the play theme says.
const SPOKEN: [&str; 12] = [
    "wrong-sum",
    "conflict",
    "conflicts",
    "mistakes",
    "correct",
    "consistent",
    "solved",
    "pencil",
    "choose",
    "filled",
    "restarted",
    "unsaved",
];

/// What decides how a puzzle looks, wherever it stands.
pub struct Look {
    pub words: Words,
    pub show: Show,
    pub is_playable: bool,
    pub style: Style,
}

impl Look {
    fn inline_script(&self) -> Option<&'static str> {
        (self.is_playable && !self.style.is_linked).then_some(style::SCRIPT)
    }
}
