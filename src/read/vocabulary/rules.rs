//! The names of rules and variants.

use super::{has_word, stem, words_in};
use crate::model::{Arrangement, Constraint, Text};

const CLASSIC: &str = "classic standard normal regular plain default none basic traditional vanilla";
/// Words that say nothing in a list of rules. The last are those of a table's `rules` attribute.
const NEUTRAL: &str = "sudoku puzzle rule rules apply and row rows column columns box boxes block blocks unique all groups cols";
const DIAGONAL: &str = "x diagonal diagonals xsudoku sudokux";
const HYPER: &str = "hyper hypersudoku windoku nrc";
const JIGSAW: &str = "jigsaw irregular squiggly nonomino geometric aztec";
/// The variants whose rules a puzzle must list, each with the words for it.
const WITH_LISTS: [(&str, &str); 4] = [
    ("killer", "killer killersudoku sumdoku sumoku addoku samunamupure cage cages killercage killercages"),
    ("odd-even", "oddeven evenodd odd even parity"),
    ("extra-houses", "extrahouses extraregion extraregions extra"),
    ("overlapping", "overlapping twodoku gattai"),
];
const UNSUPPORTED: &str = "tinysamurai roxdoku mathdoku kenken calcudoku kakuro futoshiki \
    thermo kropki consecutive nonconsecutive sandwich arrow antiknight knight antiking percent asterisk centerdot \
    disjoint argyle girandola greaterthan \
    renban xv whisper whispers palindrome skyscraper skyscrapers littlekiller quadruple sukaku";
/// Words that only the rules of such a variant have.
const IN_UNSUPPORTED_RULES: &str =
    "knight king thermometer thermometers arrows adjacent product multiply difference";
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
    /// One diagonal alone.
    pub falling: bool,
    pub rising: bool,
    pub jigsaw: bool,
    pub arrangement: Option<Arrangement>,
    /// The variants that it is said to be, whose cages or cells must then be found.
    pub claims: Vec<&'static str>,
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
            let follows = |earlier: &str| index > 0 && has_word(earlier, words[index - 1]);
            match word {
                _ if has_word("falling", word) => variants.falling = true,
                _ if has_word("rising", word) => variants.rising = true,
                _ if follows("falling rising") && has_word("diagonal", word) => {}
                _ if follows("extra") && has_word("house houses region regions", word) => {}
                _ if follows("little tiny") => variants.unsupported = Some(stem(value).into()),
                _ if has_word("little tiny", word) && index + 1 < words.len() => {}
                _ if variants.claim(word) => {}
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

    /// Takes a word for a killer, a samurai or the like, and returns whether it is one.
    fn claim(&mut self, word: &str) -> bool {
        let arrangement =
            Arrangement::ALL.into_iter().find(|named| named.as_str().eq_ignore_ascii_case(word));
        let claim = WITH_LISTS.into_iter().find(|(_, words)| has_word(words, word)).map(|(name, _)| name);
        self.arrangement = arrangement.or(self.arrangement);
        self.claims.extend(claim.filter(|claim| !self.claims.contains(claim)));
        arrangement.is_some() || claim.is_some()
    }

    /// The variant that it names, if that is more than a switch for diagonals or hyper boxes.
    pub fn name(&self) -> Option<Text> {
        let supported = self.claims.first().copied().or(self.arrangement.map(Arrangement::as_str));
        self.unsupported.clone().or(supported.map(Text::from))
    }

    pub fn unsupported(name: &str) -> Self {
        Self { unsupported: Some(name.into()), ..Self::default() }
    }

    /// The variants that some sentences speak of, such as killer for "cage". Diagonals, hyper and jigsaw do not count.
    pub fn in_prose(prose: &str) -> Option<Self> {
        let words = || prose.split(|symbol: char| !symbol.is_alphanumeric());
        let mut variants = Self::default();
        // "Even" and "extra" are everyday words.
        words().filter(|word| !has_word("even extra", word)).for_each(|word| _ = variants.claim(word));
        let is_other = |word: &&str| {
            has_word(UNSUPPORTED, word)
                || has_word(IN_UNSUPPORTED_RULES, word)
                || (has_word("sum sums", word) && !variants.claims.contains(&"killer"))
        };
        let allows_repeats = |clause: &str| {
            let before = ["may repeat", "can repeat"].iter().find_map(|words| clause.split_once(words));
            before.is_some_and(|(before, _)| !words_in(before).any(|word| has_word("no none", word)))
        };
        let repeats = prose.to_lowercase().split(['.', ',', ';']).any(allows_repeats);
        let other = words().find(is_other).map(Self::implied_by).and_then(|other| other.unsupported);
        variants.unsupported =
            other.or((repeats && variants.has_effect()).then(|| "repeats in cages".into()));
        variants.has_effect().then_some(variants)
    }

    /// The variants that an element such as `<cages>` or `<samuraiSudoku>` belongs to.
    pub fn implied_by(name: &str) -> Self {
        let (stem, mut variants) = (stem(name), Self::default());
        let other = UNSUPPORTED.split_ascii_whitespace().filter(|variant| stem.contains(variant));
        if let Some(other) =
            other.min_by_key(|variant| (stem.find(variant), std::cmp::Reverse(variant.len())))
        {
            return Self::unsupported(other);
        }
        let parts = ["killer", "cage", "samurai", "evenodd", "extraregion"];
        parts.into_iter().filter(|part| stem.contains(part)).for_each(|part| _ = variants.claim(part));
        if variants.has_effect() { variants } else { Self::unsupported(&stem) }
    }

    pub fn mentioning(variant: &'static str) -> Self {
        Self { mentioned: Some(variant), ..Self::default() }
    }

    /// Whether it would change or refuse a classic puzzle.
    pub fn has_effect(&self) -> bool {
        self.switched_on().next().is_some() || self.jigsaw || self.name().is_some()
    }

    /// The diagonals and hyper boxes that it asks for.
    pub fn switched_on(&self) -> impl Iterator<Item = Constraint> + use<> {
        let has_both = self.diagonals == Some(true);
        let switches = [
            (has_both || self.falling, Constraint::FallingDiagonal),
            (has_both || self.rising, Constraint::RisingDiagonal),
            (self.hyper == Some(true), Constraint::Hyper),
        ];
        switches.into_iter().filter_map(|(is_on, constraint)| is_on.then_some(constraint))
    }

    /// Adds what is said later, or further in.
    pub fn add(&mut self, other: &Self) {
        self.is_complete |= other.is_complete;
        self.diagonals = other.diagonals.or(self.diagonals);
        self.hyper = other.hyper.or(self.hyper);
        self.jigsaw |= other.jigsaw;
        (self.falling, self.rising) = (self.falling || other.falling, self.rising || other.rising);
        self.arrangement = other.arrangement.or(self.arrangement);
        self.claims
            .extend(other.claims.iter().filter(|claim| !self.claims.contains(claim)).collect::<Vec<_>>());
        self.unsupported = other.unsupported.clone().or(self.unsupported.take());
        self.mentioned = other.mentioned.or(self.mentioned);
    }
}

/// Whether sums and cells under this name are those of another rule than a cage's.
pub fn names_other_rule(name: &str) -> bool {
    const PARTS: &str = "line diag dot little product xsum frame outside path pair repeat";
    let stem = stem(name);
    let mut words = PARTS.split(' ').chain(UNSUPPORTED.split_ascii_whitespace());
    !stem.contains("sudoku") && words.any(|word| stem.contains(word))
}

/// The variant that a title such as `Diagonal Sudoku of the week` mentions and does not deny.
pub fn hinted_variant(title: &str) -> Option<&'static str> {
    let mut previous = "";
    let mentioned = words_in(title).filter_map(|word| {
        let before = std::mem::replace(&mut previous, word);
        let is_pair = |first: &str, second: &str| {
            before.eq_ignore_ascii_case(first) && word.eq_ignore_ascii_case(second)
        };
        let named = TELLING.into_iter().find(|name| name.eq_ignore_ascii_case(word));
        let has_x =
            ["sudoku", "samurai", "killer"].iter().any(|name| is_pair(name, "x") || is_pair("x", name));
        named
            .or(has_x.then_some("diagonal"))
            .or(["knight", "king"].into_iter().any(|piece| is_pair("anti", piece)).then_some("a chess rule"))
            .filter(|_| !has_word("no non not", before))
    });
    // In `Killer X`, the other rule is the one that could be missed.
    mentioned.min_by_key(|variant| shows_by_shape(variant))
}

/// Whether a puzzle of this variant can be told from a classic one without a word about its rules.
pub fn shows_by_shape(variant: &str) -> bool {
    matches!(variant, "killer" | "samurai")
}
