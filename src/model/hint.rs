use std::fmt;

/// What would settle a [`Diagnostic`](super::Diagnostic).
///
/// It prints in the library's terms. A program with options of its own can match it and name those.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// A larger budget may decide the puzzle.
    RaiseBudget,
    /// The coordinates may count from 0.
    CountFromZero,
    /// The grid may have another size.
    StateSize,
    /// The grid may have another size, or its coordinates another base.
    StateSizeAndBase,
    /// Rows and columns may be the other way round.
    ConfirmAxes,
    /// The groups of cells may be rows or boxes.
    StateGroups,
    /// The regions must be given.
    StateRegions,
    /// The diagonal or hyper rule may be meant.
    StateRules,
    /// The grids may overlap in another way.
    StateOverlap,
    /// The cells that a cage lists may count from 0 or from 1.
    StateBase,
    /// They may have their row first, or their column.
    StateAxes,
    /// A mapping can say where the cages are.
    MapCages,
    /// An inspection shows what was read and passed over.
    Inspect,
    /// The files that the input includes can be read too.
    FollowIncludes,
    /// The input may be HTML.
    ReadAsHtml,
    /// A stylesheet for the XML result can take any puzzles.
    ApplyToResult,
    /// A choice of a selection matched no puzzle.
    ChooseAnother {
        /// The number, range or name, as it was given.
        choice: String,
        /// How many puzzles there are to choose from.
        puzzles: u64,
    },
    /// The order of day and month can be stated.
    StateDateOrder,
    /// The new numbers can be added to the source.
    AddNumber,
    /// Fewer grids on a page, or a larger page, would have larger cells.
    EnlargeGrids,
    /// A wider figure would have larger cells.
    WidenFigure,
    /// Another font may have the character.
    ChooseFont,
    /// The file may be in another encoding.
    StateEncoding,
    /// The rules that the input states can be set aside.
    IgnoreRules,
    /// A file that gridpress did not write can be replaced all the same.
    Force,
    /// The input can be read whole before any puzzle is handed on.
    ReadWhole,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RaiseBudget => "Solver::budget raises it",
            Self::CountFromZero => "ReadOptions::base states otherwise",
            Self::StateSize => "ReadOptions::layout states otherwise",
            Self::StateSizeAndBase => "ReadOptions::layout and ReadOptions::base state otherwise",
            Self::ConfirmAxes => "CellOrder::Columns swaps them, and CellOrder::Rows confirms them",
            Self::StateGroups => "CellOrder::Rows or CellOrder::Boxes states which",
            Self::StateRegions => "state them in ReadOptions::layout",
            Self::StateRules => "ReadOptions::diagonals, hyper and classic state the rules",
            Self::StateOverlap => "ReadOptions::arrangement and corners state how grids overlap",
            Self::StateBase => "ReadOptions::base states which",
            Self::StateAxes => "ReadOptions::axes states which",
            Self::MapCages => "a Mapping with cage, sum and members says where they are",
            Self::Inspect => "gridpress::inspect shows what was passed over",
            Self::FollowIncludes => "ReadOptions::xinclude follows it",
            Self::ReadAsHtml => "Syntax::Html reads it as a browser would",
            Self::ApplyToResult => "Press::xslt applies a stylesheet to any puzzles",
            Self::StateDateOrder => "Query::date_order states how to read it",
            Self::AddNumber => "RenderOptions::add writes them into it",
            Self::EnlargeGrids => "RenderOptions sets how many a page has, and how large it is",
            Self::WidenFigure => "RenderOptions::width sets how large a figure is",
            Self::ChooseFont => "RenderOptions::fonts sets another",
            Self::StateEncoding => "ReadOptions::encoding states the encoding of a file that declares none",
            Self::IgnoreRules => "ReadOptions::classic solves it by the classic rules",
            Self::ReadWhole => "ReadOptions::whole reads all of it first",
            Self::Force => "move or remove it, or set Press::force",
            Self::ChooseAnother { choice, puzzles } => {
                return write!(f, "the choice {choice} matches none of the {puzzles} puzzles");
            }
        })
    }
}

/// The words of a diagnostic: a cause, and perhaps a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub cause: String,
    pub hint: Option<Hint>,
}

impl Hint {
    pub(crate) fn after(self, cause: impl Into<String>) -> Message {
        Message { cause: cause.into(), hint: Some(self) }
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), hint: None }
    }
}
