//! Office files and EPUB: which members hold their content, and that content as its reader sees it.

mod cell_styles;
mod excel;
mod opendocument;
mod package;
mod tags;
mod text_styles;
mod word;

pub use excel::Excel;
pub use opendocument::OpenDocument;
pub use package::{Content, Kind, contents_of};
pub use word::Word;
