//! The tables that take the puzzles' places in their author's own document.

mod grammar;
mod tables;

pub use grammar::{Vocabulary, is_among};
pub use tables::{Blank, Embed, Surroundings};
