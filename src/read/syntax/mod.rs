//! From text to events. Nothing here knows Sudoku.

pub mod html;
pub mod json;
pub mod markup;
pub mod sink;
pub mod sniff;
pub mod xml;
