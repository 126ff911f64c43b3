//! The techniques, each with its name and rating, and the order in which they are tried.

mod chain;
mod deadly_pattern;
mod direct_hidden_set;
mod direct_locked;
mod fish;
mod full_house;
mod hidden_set;
mod hidden_single;
mod locked;
mod naked_set;
mod naked_single;
mod unique_rectangle;
mod xy_wing;
mod xyz_wing;

use super::board::Board;
use super::finding::Finding;
use super::layout::Shape::{Block, Line};
use crate::model::{Rating, Technique};

/// Looks for one use of a technique on a board that is not broken.
pub type Finder = for<'a> fn(&'a Board) -> Option<Finding<'a>>;

const SINGLE_IN_BLOCK: Finder =
    |board| hidden_single::find(board, Block, Technique::new("hidden single", 12));
const SINGLE_IN_LINE: Finder = |board| hidden_single::find(board, Line, Technique::new("hidden single", 15));
const NAKED_SINGLE: Finder = |board| naked_single::find(board, Technique::new("naked single", 23));

/// Every technique, the easiest first. Ratings are in tenths.
pub const ALL: &[Finder] = &[
    |board| full_house::find(board, Technique::new("full house", 10)),
    SINGLE_IN_BLOCK,
    SINGLE_IN_LINE,
    |board| direct_locked::find(board, Block, Technique::new("direct pointing", 17)),
    |board| direct_locked::find(board, Line, Technique::new("direct claiming", 19)),
    |board| direct_hidden_set::find::<2>(board, Technique::new("direct hidden pair", 20)),
    NAKED_SINGLE,
    |board| direct_hidden_set::find::<3>(board, Technique::new("direct hidden triple", 25)),
    |board| locked::find(board, Block, Technique::new("pointing", 26)),
    |board| locked::find(board, Line, Technique::new("claiming", 28)),
    |board| naked_set::find::<2>(board, Technique::new("naked pair", 30)),
    |board| fish::find::<2>(board, Technique::new("X-wing", 32)),
    |board| hidden_set::find::<2>(board, Technique::new("hidden pair", 34)),
    |board| naked_set::find::<3>(board, Technique::new("naked triple", 36)),
    |board| fish::find::<3>(board, Technique::new("swordfish", 38)),
    |board| hidden_set::find::<3>(board, Technique::new("hidden triple", 40)),
    |board| chain::find(board, &chain::SKYSCRAPER, Technique::new("skyscraper", 40)),
    |board| chain::find(board, &chain::KITE, Technique::new("two-string kite", 41)),
    |board| chain::find(board, &chain::TURBOT_FISH, Technique::new("turbot fish", 41)),
    |board| xy_wing::find(board, Technique::new("XY-wing", 42)),
    |board| chain::find(board, &chain::GROUPED_TURBOT_FISH, Technique::new("grouped turbot fish", 43)),
    |board| xyz_wing::find(board, Technique::new("XYZ-wing", 44)),
    // From 45 to 50, by the size of the pattern.
    unique_rectangle::find,
    |board| naked_set::find::<4>(board, Technique::new("naked quad", 50)),
    |board| fish::find::<4>(board, Technique::new("jellyfish", 52)),
    |board| hidden_set::find::<4>(board, Technique::new("hidden quad", 54)),
    |board| chain::find(board, &chain::LONG_SKYSCRAPER, Technique::new("three-link skyscraper", 54)),
];

pub const SINGLES: &[Finder] = &[SINGLE_IN_BLOCK, SINGLE_IN_LINE, NAKED_SINGLE];

/// The rating of a puzzle that outlasts [`ALL`]: a tenth above the hardest of them.
pub const BEYOND: Rating = Rating { tenths: 55, lower_bound: true };
