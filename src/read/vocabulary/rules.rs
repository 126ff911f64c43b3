//! The names of rules and variants.

use super::{has_word, stem, words_in};
use crate::model::Text;

const CLASSIC: &str = "classic standard normal regular plain default none basic traditional vanilla";
/// Words that say nothing in a list of rules. The last are those of a table's `rules` attribute.
const NEUTRAL: &str = "sudoku puzzle rule rules apply and row rows column columns box boxes block blocks unique all groups cols";
const DIAGONAL: &str = "x diagonal diagonals xsudoku sudokux";
const HYPER: &str = "hyper hypersudoku windoku nrc";
const JIGSAW: &str = "jigsaw irregular squiggly nonomino geometric aztec";
const UNSUPPORTED: &str = "samurai tinysamurai killer killersudoku roxdoku mathdoku kenken calcudoku kakuro futoshiki \
    thermo kropki consecutive nonconsecutive sandwich arrow antiknight knight antiking percent asterisk centerdot \
    disjoint butterfly sohei twodoku gattai overlapping argyle girandola evenodd oddeven greaterthan \
    renban xv whisper whispers palindrome skyscraper skyscrapers littlekiller quadruple windmill sukaku";
/// Words that only the rules of such a variant have.
const IN_UNSUPPORTED_RULES: &str =
    "cage cages sum sums knight king thermometer thermometers arrows adjacent parity odd";
/// The names that suggest a variant even in a title.
const TELLING: [&str; 12] = [
    "antiknight",
    "antiking",
    "diagonal",
    "xsudoku",
    "sudokux",
    "hyper",
    "windoku",
    "jigsaw",
    "killer",
    "samurai",
    "thermo",
    "kropki",
];

/// What is said about the rules beyond rows, columns and boxes. `None` if nothing is said.
#[derive(Clone, Default)]
pub struct Variants {
    /// Whether this sets aside what is said further out, as `rules="classic"` does.
    pub is_complete: bool,
    pub diagonals: Option<bool>,
    pub hyper: Option<bool>,
    pub jigsaw: bool,
    /// A variant that is known and not supported.
    pub unsupported: Option<Text>,
    /// A variant that is only mentioned, and so is reported and not applied.
    pub mentioned: Option<&'static str>,
}

impl Variants {
    /// What a value says, if it is wholly a list of rule names such as `diagonal, hyper`.
    pub fn listed(value: &str) -> Option<Self> {
        // As in `even-odd` and `Killer Sudoku`.
        if has_word(UNSUPPORTED, &stem(value)) {
            return Some(Self::unsupported(value));
        }
        let words: Vec<&str> = words_in(value).collect();
        let is_size = |word: &str| word.split(['x', 'X']).all(|number| number.parse::<u8>().is_ok());
        let mut variants = Self::default();
        for (index, &word) in words.iter().enumerate() {
            let is_times =
                word.len() == 1 && index > 0 && words.get(index + 1).is_some_and(|next| is_size(next));
            match word {
                _ if has_word(NEUTRAL, word) || is_size(word) || (is_times && is_size(words[index - 1])) => {}
                _ if has_word(CLASSIC, word) => variants.is_complete = true,
                _ if has_word(DIAGONAL, word) => variants.diagonals = Some(true),
                _ if has_word(HYPER, word) => variants.hyper = Some(true),
                _ if has_word(JIGSAW, word) => variants.jigsaw = true,
                _ if has_word(UNSUPPORTED, word) => variants.unsupported = Some(word.to_lowercase().into()),
                _ => return None,
            }
        }
        Some(variants)
    }

    pub fn unsupported(name: &str) -> Self {
        Self { unsupported: Some(name.into()), ..Self::default() }
    }

    /// The first word of some sentences that belongs to no rule which is supported.
    pub fn unsupported_in_prose(prose: &str) -> Option<Self> {
        let mut words = prose.split(|symbol: char| !symbol.is_alphanumeric());
        words
            .find(|word| has_word(UNSUPPORTED, word) || has_word(IN_UNSUPPORTED_RULES, word))
            .map(Self::implied_by)
    }

    /// The variant that an element such as `<cages>` or `<samuraiSudoku>` belongs to.
    pub fn implied_by(name: &str) -> Self {
        let stem = stem(name);
        let known = UNSUPPORTED.split_ascii_whitespace().filter(|variant| stem.contains(variant));
        let known = known.min_by_key(|variant| (stem.find(variant), std::cmp::Reverse(variant.len())));
        Self::unsupported(known.unwrap_or(if stem.contains("cage") { "killer" } else { &stem }))
    }

    pub fn mentioning(variant: &'static str) -> Self {
        Self { mentioned: Some(variant), ..Self::default() }
    }

    /// Whether it would change or refuse a classic puzzle.
    pub fn has_effect(&self) -> bool {
        self.diagonals == Some(true) || self.hyper == Some(true) || self.jigsaw || self.unsupported.is_some()
    }

    /// Adds what is said later, or further in.
    pub fn add(&mut self, other: &Self) {
        self.is_complete |= other.is_complete;
        self.diagonals = other.diagonals.or(self.diagonals);
        self.hyper = other.hyper.or(self.hyper);
        self.jigsaw |= other.jigsaw;
        self.unsupported = other.unsupported.clone().or(self.unsupported.take());
        self.mentioned = other.mentioned.or(self.mentioned);
    }
}

/// The variant that a title such as `Diagonal Sudoku of the week` mentions and does not deny.
pub fn hinted_variant(title: &str) -> Option<&'static str> {
    let mut previous = "";
    words_in(title).find_map(|word| {
        let before = std::mem::replace(&mut previous, word);
        let is_pair = |first: &str, second: &str| {
            before.eq_ignore_ascii_case(first) && word.eq_ignore_ascii_case(second)
        };
        let named = TELLING.into_iter().find(|name| name.eq_ignore_ascii_case(word));
        named
            .or((is_pair("sudoku", "x") || is_pair("x", "sudoku")).then_some("diagonal"))
            .or(["knight", "king"].into_iter().any(|piece| is_pair("anti", piece)).then_some("a chess rule"))
            .filter(|_| !has_word("no non not", before))
    })
}
