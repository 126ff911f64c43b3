//! The content of office files as its reader sees it.

mod cell_styles;
mod excel;
mod opendocument;
pub mod tags;
mod text_styles;
mod word;

pub use excel::{Excel, Workbook};
pub use opendocument::OpenDocument;
pub use word::Word;
