//! What the value of an attribute, or a caption, says.

use super::{Role, has_word};
use crate::read::options::CellOrder;

const LEVELS: [&str; 14] = [
    "easy",
    "simple",
    "medium",
    "moderate",
    "intermediate",
    "hard",
    "difficult",
    "tough",
    "unfair",
    "extreme",
    "expert",
    "evil",
    "fiendish",
    "diabolical",
];
/// A value with more words is prose.
const MOST_WORDS: usize = 32;

/// What the words around a grid say that it is. Its content may overrule them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Unnamed,
    Puzzle,
    Solution,
    Progress,
    History,
    /// Zeros and ones, in which a one marks a given.
    GivenMask,
    /// The same, in which a one marks a cell to fill in.
    BlankMask,
}

impl Part {
    /// The part inside something with this role.
    #[inline]
    pub const fn inside(self, role: Role) -> Self {
        match (role, self) {
            (Role::Solution, _) => Self::Solution,
            (_, Self::History) | (Role::History, _) => Self::History,
            (Role::Givens, _) | (Role::Puzzle, Self::Unnamed) => Self::Puzzle,
            (Role::Progress, _) => Self::Progress,
            (Role::Fixed, _) => Self::GivenMask,
            (Role::Editable, _) => Self::BlankMask,
            _ => self,
        }
    }

    /// The part that a value such as `type="solution"`, or a caption, names.
    pub fn named_in(value: &str) -> Option<Self> {
        const PARTS: [(Part, &str); 3] = [
            (
                Part::Solution,
                "solution solutions solved answer answers loesung lösung solucion solución soluzione",
            ),
            (Part::Progress, "progress current saved user player"),
            (Part::Puzzle, "givens clues problem question initial unsolved"),
        ];
        words_in(value)
            .filter(|word| word.len() >= "user".len() && word.starts_with(char::is_alphabetic))
            .find_map(|word| Some(PARTS.iter().find(|(_, words)| has_word(words, word))?.0))
    }
}

/// False if no word of a text, as of `No. 17`, is long enough to name a part or a variant. It is much quicker than those tests.
#[inline(always)]
pub fn has_long_word(text: &str) -> bool {
    let mut run = 0;
    text.bytes().any(|byte| {
        run = if byte >= b'A' { run + 1 } else { 0 };
        run == "user".len()
    })
}

/// The words of a value such as `class="cell given"`.
pub fn words_in(value: &str) -> impl Iterator<Item = &str> + Clone {
    value.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).take(MOST_WORDS)
}

pub fn is_level(word: &str) -> bool {
    LEVELS.iter().any(|level| level.eq_ignore_ascii_case(word))
}

pub fn names_level(title: &str) -> bool {
    words_in(title).any(is_level)
}

pub fn truth_of(value: &str) -> Option<bool> {
    match value.trim() {
        // Visual Basic writes true as -1.
        "1" | "-1" | "true" => Some(true),
        "0" | "false" => Some(false),
        other if other.len() > "false".len() || other.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
            None
        }
        other if has_word("true yes y t on oui ja si sí vrai wahr", other) => Some(true),
        other => has_word("false no n f off non nein faux", other).then_some(false),
    }
}

/// The order that a value such as `column-major` names.
pub fn order_named(value: &str) -> Option<CellOrder> {
    let value = value.to_lowercase();
    let name = value.trim_start_matches("by").trim_start_matches(['-', ' ']);
    let orders = [
        ("row", CellOrder::Rows),
        ("col", CellOrder::Columns),
        ("box", CellOrder::Boxes),
        ("block", CellOrder::Boxes),
    ];
    orders.into_iter().find_map(|(start, order)| name.starts_with(start).then_some(order))
}
