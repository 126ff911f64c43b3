use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::mapping::Mapping;
use super::source::encoding::Encoding;
pub use crate::model::Syntax;
use crate::model::setting::{settings, value};
use crate::model::{Arrangement, Cell, Rules};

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

/// Which comes first in a cell that a cage lists as `[2, 7]` or `B7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// The row.
    RowFirst,
    /// The column.
    ColumnFirst,
}

value!(Axes { "row-first" => RowFirst, "column-first" => ColumnFirst });
value!(CellOrder { "rows" => Rows, "columns" => Columns, "boxes" => Boxes });
value!(Encoding);

settings! {
    /// What to tell the reader that it cannot work out itself. The default detects everything.
    #[derive(Clone, Debug, Default)]
    #[non_exhaustive]
    pub struct ReadOptions in "Reading" {
        /// Use this reader, whatever the input looks like.
        pub syntax: Option<Syntax> => "from", value: "SYNTAX";
        /// The encoding of files that declare none, such as `windows-1252` or `shift_jis`.
        pub encoding: Option<Encoding> => "encoding", value: "NAME", default: "UTF-8";
        /// Read only inside elements of this local name, each of which holds one puzzle.
        pub element: Option<String> => "element", value: "NAME";
        /// The order of cells that have no coordinates.
        pub order: Option<CellOrder> => "order";
        /// The number of the first row and column.
        pub base: Option<u8> => "base", choices: &["0", "1"];
        /// Which comes first in a cell that a cage lists as `[2,7]` or `B7`.
        pub axes: Option<Axes> => "axes";
        /// Follow XInclude's references to local files.
        pub xinclude: bool => "xinclude";
        ..
        /// Where the puzzles are, in place of all guessing. The document is then held in memory.
        pub mapping: Option<Mapping>,
        /// The size and the boxes or regions of every puzzle, in place of what the input says.
        pub layout: Option<Rules>,
        /// Adds the diagonal rule to every puzzle.
        pub diagonals: bool,
        /// Adds the hyper rule to every puzzle.
        pub hyper: bool,
        /// Takes every puzzle for grids that overlap in this way.
        pub arrangement: Option<Arrangement>,
        /// The same for any other way, by the top left cell of each grid. It outranks `arrangement`.
        pub corners: Vec<Cell>,
        /// Sets aside the rules that the input states or hints at, apart from the shape of its boxes.
        pub classic: bool,
        /// Reads all of the input before it gives a puzzle, and so holds all puzzles in memory. Without this, an
        /// answer, name or rule thousands of puzzles after its own is [an error](crate::Problem::TooFarApart).
        /// A [`Press`](crate::Press) needs no such option, since it then reads the input again.
        pub whole: bool,
        /// The name of the input in messages.
        pub(crate) file: Option<Arc<Path>>,
        /// Gives each puzzle its provenance, and records what was passed over.
        pub(crate) locates: bool,
        /// Lets a provenance lack the statements in the puzzle's own element, which a routine does not record.
        pub(crate) skips_statements: bool,
        /// Gets each further file that an input includes.
        pub(crate) included: IncludedFiles,
        /// Takes an XSLT stylesheet to hold no puzzle.
        pub(crate) skip_stylesheets: bool,
    }
}

impl ReadOptions {
    /// The same options, with a name for the input in messages. An XInclude is relative to it.
    pub fn named(&self, file: impl AsRef<Path>) -> Self {
        Self { file: Some(file.as_ref().into()), ..self.clone() }
    }
}
