use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::mapping::Mapping;
use super::source::encoding::Encoding;
use crate::model::Rules;
pub use crate::model::Syntax;

/// A list that all copies of some options share.
pub type IncludedFiles = Arc<Mutex<Vec<PathBuf>>>;

/// The order in which a source lists cells that have no coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellOrder {
    /// Row by row.
    Rows,
    /// Column by column.
    Columns,
    /// Box by box.
    Boxes,
}

/// What to tell the reader that it cannot work out itself. The default detects everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The reader to use, whatever the input looks like.
    pub syntax: Option<Syntax>,
    /// The encoding of a file that has neither a byte-order mark nor a declaration, if that is not UTF-8.
    pub encoding: Option<Encoding>,
    /// The local name of the element that holds one puzzle. Nothing outside such elements is read.
    pub element: Option<String>,
    /// Where the puzzles are, in place of all guessing. The document is then held in memory.
    pub mapping: Option<Mapping>,
    /// The order of cells that have no coordinates.
    pub order: Option<CellOrder>,
    /// The number of the first row and column: 0 or 1.
    pub base: Option<u8>,
    /// The size and the boxes or regions of every puzzle, in place of what the input says.
    pub layout: Option<Rules>,
    /// Adds the diagonal rule to every puzzle.
    pub diagonals: bool,
    /// Adds the hyper rule to every puzzle.
    pub hyper: bool,
    /// Sets aside the rules that the input states or hints at, apart from the shape of its boxes.
    pub classic: bool,
    /// Follows XInclude's references to local files, which are relative to the [name](Self::named).
    pub xinclude: bool,
    /// Reads all of the input before it gives a puzzle, and so holds all puzzles in memory. Without this, an answer,
    /// label or rule thousands of puzzles after its own is [an error](crate::Problem::TooFarApart).
    /// A [`Press`](crate::Press) needs no such option, since it then reads the input again.
    pub whole: bool,
    /// The name of the input in messages.
    pub(crate) file: Option<Arc<Path>>,
    /// Gives each puzzle its provenance, and records what was passed over.
    pub(crate) locates: bool,
    /// Gets each further file that an input includes.
    pub(crate) included: IncludedFiles,
    /// Takes an XSLT stylesheet to hold no puzzle.
    pub(crate) skip_stylesheets: bool,
}

impl ReadOptions {
    /// The same options, with a name for the input in messages.
    pub fn named(&self, file: impl AsRef<Path>) -> Self {
        Self { file: Some(file.as_ref().into()), ..self.clone() }
    }
}
