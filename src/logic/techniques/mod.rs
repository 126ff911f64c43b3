//! The techniques, each with its name and rating, and the order in which they are tried.

mod cage_candidates;
mod cage_claiming;
mod cage_combinations;
mod cage_conflict;
mod cage_pointing;
mod chain;
mod deadly_pattern;
mod direct_hidden_set;
mod direct_locked;
mod fish;
mod full_house;
mod hidden_set;
mod hidden_single;
mod innies_outies;
mod last_cell;
mod locked;
mod naked_set;
mod naked_single;
mod rule_of_45;
mod unique_rectangle;
mod xy_wing;
mod xyz_wing;

use std::sync::LazyLock;

use super::board::Board;
use super::finding::Finding;
use super::layout::Shape::{Block, Line};
use crate::model::{Rating, Rules, Technique};
use Use::{Always, WithCages};
use innies_outies::{DIFFERENCE, FEW, MANY, OF_ONE_HOUSE, OF_SEVERAL_HOUSES};

/// Looks for one use of a technique on a board that is not broken.
pub type Finder = for<'a> fn(&'a Board) -> Option<Finding<'a>>;

/// When a technique is tried. Puzzles without cages do not pay for those that need one.
enum Use {
    Always(Finder),
    WithCages(Finder),
}

const SINGLE_IN_BLOCK: Finder =
    |board| hidden_single::find(board, Block, Technique::new("hidden single", 12));
const SINGLE_IN_LINE: Finder = |board| hidden_single::find(board, Line, Technique::new("hidden single", 15));
const NAKED_SINGLE: Finder = |board| naked_single::find(board, Technique::new("naked single", 23));

/// Every technique, the easiest first. Ratings are in tenths.
const ALL: &[Use] = &[
    Always(|board| full_house::find(board, Technique::new("full house", 10))),
    WithCages(|board| last_cell::find(board, Technique::new("last cell of a cage", 10))),
    Always(SINGLE_IN_BLOCK),
    WithCages(|board| cage_combinations::find(board, Technique::new("cage combinations", 14))),
    Always(SINGLE_IN_LINE),
    WithCages(|board| rule_of_45::find(board, 1..=1, Technique::new("rule of 45", 16))),
    Always(|board| direct_locked::find(board, Block, Technique::new("direct pointing", 17))),
    Always(|board| direct_locked::find(board, Line, Technique::new("direct claiming", 19))),
    Always(|board| direct_hidden_set::find::<2>(board, Technique::new("direct hidden pair", 20))),
    WithCages(|board| rule_of_45::find(board, 2..=usize::MAX, Technique::new("rule of 45", 22))),
    Always(NAKED_SINGLE),
    WithCages(|board| cage_pointing::find_single(board, Technique::new("hidden single in a cage", 24))),
    WithCages(|board| cage_candidates::find(board, Technique::new("cage candidates", 24))),
    Always(|board| direct_hidden_set::find::<3>(board, Technique::new("direct hidden triple", 25))),
    Always(|board| locked::find(board, Block, Technique::new("pointing", 26))),
    WithCages(|board| cage_pointing::find(board, Technique::new("cage pointing", 27))),
    Always(|board| locked::find(board, Line, Technique::new("claiming", 28))),
    WithCages(|board| cage_claiming::find(board, Technique::new("cage claiming", 29))),
    Always(|board| naked_set::find::<2>(board, Technique::new("naked pair", 30))),
    WithCages(|board| innies_outies::find(board, &OF_ONE_HOUSE, 31)),
    Always(|board| fish::find::<2>(board, Technique::new("X-wing", 32))),
    Always(|board| hidden_set::find::<2>(board, Technique::new("hidden pair", 34))),
    WithCages(|board| innies_outies::find(board, &OF_SEVERAL_HOUSES, 35)),
    Always(|board| naked_set::find::<3>(board, Technique::new("naked triple", 36))),
    WithCages(|board| cage_conflict::find(board, Technique::new("cage conflict", 37))),
    Always(|board| fish::find::<3>(board, Technique::new("swordfish", 38))),
    WithCages(|board| innies_outies::find_hidden_cage(board, &FEW, Technique::new("hidden cage", 39))),
    Always(|board| hidden_set::find::<3>(board, Technique::new("hidden triple", 40))),
    Always(|board| chain::find(board, &chain::SKYSCRAPER, Technique::new("skyscraper", 40))),
    Always(|board| chain::find(board, &chain::KITE, Technique::new("two-string kite", 41))),
    Always(|board| chain::find(board, &chain::TURBOT_FISH, Technique::new("turbot fish", 41))),
    Always(|board| xy_wing::find(board, Technique::new("XY-wing", 42))),
    Always(|board| {
        chain::find(board, &chain::GROUPED_TURBOT_FISH, Technique::new("grouped turbot fish", 43))
    }),
    Always(|board| xyz_wing::find(board, Technique::new("XYZ-wing", 44))),
    WithCages(|board| innies_outies::find(board, &DIFFERENCE, 44)),
    // From 45 to 50, by the size of the pattern.
    Always(unique_rectangle::find),
    Always(|board| naked_set::find::<4>(board, Technique::new("naked quad", 50))),
    WithCages(|board| innies_outies::find(board, &MANY, 51)),
    Always(|board| fish::find::<4>(board, Technique::new("jellyfish", 52))),
    WithCages(|board| innies_outies::find_hidden_cage(board, &MANY, Technique::new("hidden cage", 53))),
    Always(|board| hidden_set::find::<4>(board, Technique::new("hidden quad", 54))),
    Always(|board| chain::find(board, &chain::LONG_SKYSCRAPER, Technique::new("three-link skyscraper", 54))),
];

/// The techniques that can find something under some rules, the easiest first.
pub fn for_rules(rules: &Rules) -> &'static [Finder] {
    fn finders(has_cages: bool) -> Vec<Finder> {
        let finder = |technique: &Use| match *technique {
            Always(find) => Some(find),
            WithCages(find) => has_cages.then_some(find),
        };
        ALL.iter().filter_map(finder).collect()
    }
    static LISTS: LazyLock<[Vec<Finder>; 2]> = LazyLock::new(|| [false, true].map(finders));
    &LISTS[usize::from(rules.cages().next().is_some())]
}

pub const SINGLES: &[Finder] = &[SINGLE_IN_BLOCK, SINGLE_IN_LINE, NAKED_SINGLE];

/// The rating of a puzzle that outlasts [`ALL`]: a tenth above the hardest of them.
pub const BEYOND: Rating = Rating { tenths: 55, lower_bound: true };
