//! Ways to compare strings. Saxon-HE uses Java's collator for all but the first two, and this follows its rules.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::alphabet::Alphabet;
use crate::xpath::{Error, Result, fail, uris};

const CASE_BLIND: &str = "http://www.w3.org/2005/xpath-functions/collation/html-ascii-case-insensitive";
const UCA: &str = "http://www.w3.org/2013/collation/UCA";
const SAXON: &str = "http://saxon.sf.net/collation";
/// Java has an order of its own for the scripts of these languages.
const REFUSED: &str = "ar he hi iw ja ko th vi zh";
/// In these, the last accent that differs decides.
const BACKWARDS: &str = "ca et fr is lt lv sq";
/// After a letter in a key, this and the characters above it stand for the letters that a language puts next.
const FURTHER_LETTERS: u32 = 0x10_ff00;
/// Among the accents of a key, these stand for a letter and for a space. The ranks of real accents come after them.
const LETTER: char = '\u{1}';
const SPACE: char = '\u{2}';
const FIRST_RANK: u8 = 3;
/// Among the letters of a key, this precedes the rank of a punctuation mark, and sorts it before all else.
const MARK: char = '\u{1}';
/// These come before the digits, in this order.
const PUNCTUATION: &str = "_¯,;:!¡?¿/.´`^¨~·¸'\"«»()[]{}§¶@©®¤¢$€£¥*\\&#%+±÷×<=>¬|¦°µ";
/// Accents count only between strings that have the same letters, and in this order.
const ACCENTS: &str = "\u{301}\u{300}\u{306}\u{302}\u{30c}\u{30a}\u{30d}\u{308}\u{30b}\u{303}\u{307}\u{304}\u{337}\u{327}\u{328}";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Collation {
    #[default]
    Codepoint,
    AsciiCaseBlind,
    Linguistic(Tailoring),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tailoring {
    /// 1 compares letters, 2 also accents, 3 also case, and 4 all.
    strength: u8,
    is_upper_first: bool,
    /// Whether a run of digits counts as its number.
    is_numeric: bool,
    is_backwards: bool,
    alphabet: Option<Alphabet>,
}

impl Collation {
    pub fn named(uri: &str) -> Result<Self> {
        let (base, query) = uri.split_once('?').unwrap_or((uri, ""));
        match base {
            uris::CODEPOINT_COLLATION => return Ok(Self::Codepoint),
            CASE_BLIND => return Ok(Self::AsciiCaseBlind),
            UCA | SAXON => {}
            _ => fail!("FOCH0002", "there is no collation {uri}"),
        }
        let mut tailoring = Tailoring::ROOT;
        for (name, value) in query.split([';', '&']).filter_map(|pair| pair.split_once('=')) {
            match (name, value) {
                ("lang", _) => tailoring.set_language(value)?,
                ("strength", "primary" | "1") | ("ignore-modifiers", "yes") => tailoring.strength = 1,
                ("strength", "secondary" | "2") | ("ignore-case", "yes") => {
                    tailoring.strength = tailoring.strength.min(2)
                }
                ("strength", "identical" | "quaternary" | "4" | "5") => tailoring.strength = 4,
                ("caseFirst", "upper") | ("case-order", "upper-first") => tailoring.is_upper_first = true,
                ("numeric" | "alphanumeric", "yes") => tailoring.is_numeric = true,
                ("fallback", "no") => fail!("FOCH0002", "the collation {uri} can only be approximated"),
                _ => {}
            }
        }
        Ok(Self::Linguistic(tailoring))
    }

    pub fn of_language(tag: &str, is_upper_first: bool) -> Result<Self> {
        let mut tailoring = Tailoring { is_upper_first, ..Tailoring::ROOT };
        tailoring.set_language(tag).map(|()| Self::Linguistic(tailoring))
    }

    /// A string that compares by its codepoints as the text does in this collation.
    #[inline]
    pub fn key(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Codepoint => text.into(),
            Self::AsciiCaseBlind => text.to_ascii_lowercase().into(),
            Self::Linguistic(tailoring) => tailoring.key(text).into(),
        }
    }

    /// Like Saxon, a search skips none of these, even where a comparison would.
    fn units(self, text: &str) -> Vec<Unit> {
        let mut units = Vec::new();
        for (at, symbol) in text.char_indices() {
            let parts = if matches!(self, Self::Linguistic(_)) { parts_of(symbol) } else { symbol.into() };
            let unit = |part: char| Unit {
                bytes: at..at + symbol.len_utf8(),
                key: self.key(&part.to_string()).into_owned(),
            };
            units.extend(parts.chars().map(unit));
        }
        units
    }

    /// What a search compares.
    pub fn unit_keys(self, text: &str) -> Vec<String> {
        self.units(text).into_iter().map(|unit| unit.key).collect()
    }

    /// The bytes of the first place where a text has a part.
    pub fn find(self, text: &str, part: &str) -> Option<Range<usize>> {
        let (units, wanted) = (self.units(text), self.unit_keys(part));
        if wanted.is_empty() {
            return Some(0..0);
        }
        let found = units.windows(wanted.len()).find(|run| run.iter().map(|unit| &unit.key).eq(&wanted))?;
        Some(found.first()?.bytes.start..found.last()?.bytes.end)
    }
}

/// One letter, accent or space of a text that is searched.
struct Unit {
    bytes: Range<usize>,
    key: String,
}

/// The letters and accents of a Latin letter: `é` is `e` and an acute, and `ß` is `ss`.
fn parts_of(symbol: char) -> String {
    match symbol {
        'ß' => "ss".into(),
        'þ' => "th".into(),
        'Þ' => "TH".into(),
        'æ' => "ae".into(),
        'Æ' => "AE".into(),
        'œ' => "oe".into(),
        'Œ' => "OE".into(),
        ..'\u{370}' | '\u{1e00}'..'\u{1f00}' => symbol.nfd().collect(),
        _ => symbol.into(),
    }
}

impl Tailoring {
    const ROOT: Self =
        Self { strength: 3, is_upper_first: false, is_numeric: false, is_backwards: false, alphabet: None };

    fn set_language(&mut self, tag: &str) -> Result<()> {
        let language = &*tag.split('-').next().unwrap_or_default().to_ascii_lowercase();
        if REFUSED.split(' ').any(|refused| refused == language) {
            return Err(Error::unsupported(format_args!("sorting in the language \"{tag}\"")));
        }
        self.is_backwards = BACKWARDS.split(' ').any(|backwards| backwards == language);
        self.is_upper_first |= language == "da";
        self.alphabet = Alphabet::of(language);
        Ok(())
    }

    /// With `is_numeric`, words and numbers take turns, and the first that differs decides.
    fn key(self, text: &str) -> String {
        let (mut key, mut rest) = (String::new(), text);
        while let Some(start) =
            self.is_numeric.then(|| rest.find(|symbol: char| symbol.is_ascii_digit())).flatten()
        {
            let after = rest[start..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let digits = rest[start..rest.len() - after.len()].trim_start_matches('0');
            // With its length first, a longer number sorts later.
            key += &format!("{}\0{:09}{digits}", self.key_of_words(&rest[..start]), digits.len());
            rest = after;
        }
        key + &self.key_of_words(rest)
    }

    /// The letters, then the accents, then the cases, as far as they count, with a NUL between them.
    ///
    /// ```text
    /// text   letters   accents                  cases
    /// Ne     ne        LETTER LETTER            ba
    /// né     ne        LETTER LETTER acute      aa
    /// ```
    fn key_of_words(self, text: &str) -> String {
        let rank = |list: &str, symbol: char| {
            list.chars().position(|listed| listed == symbol).map(|at| at as u8 + FIRST_RANK)
        };
        let [mut letters, mut accents, mut cases] = <[String; 3]>::default();
        // A ligature or another spelling comes after its letters in either case.
        let case_of = |symbol: char, is_variant: bool| {
            let order = if is_variant { ['c', 'd'] } else { ['a', 'b'] };
            order[usize::from(symbol.is_uppercase() != self.is_upper_first)]
        };
        let mut rest = text;
        while let Some(symbol) = rest.chars().next() {
            if let Some((letter, length)) = self.alphabet.and_then(|alphabet| alphabet.letter_at(rest)) {
                letters.push(letter.base);
                if letter.place > 0 {
                    letters.extend(char::from_u32(FURTHER_LETTERS + u32::from(letter.place)));
                }
                accents.push(LETTER);
                if letter.accent > 0 {
                    accents.push(char::from(b'a' + letter.accent));
                }
                cases.extend(rest[..length].chars().map(|symbol| case_of(symbol, letter.is_variant)));
                rest = &rest[length..];
                continue;
            }
            rest = &rest[symbol.len_utf8()..];
            for part in parts_of(symbol).chars() {
                if part.is_whitespace() {
                    accents.push(SPACE);
                } else if is_combining_mark(part) || part == '-' {
                    accents.push(rank(ACCENTS, part).map_or(part, char::from));
                } else {
                    match rank(PUNCTUATION, part) {
                        Some(rank) => letters.extend([MARK, rank.into()]),
                        None => letters.push(part.to_ascii_lowercase()),
                    }
                    accents.push(LETTER);
                    cases.push(case_of(part, "ßþÞæÆœŒ".contains(symbol)));
                }
            }
        }
        if self.is_backwards {
            accents = accents.chars().rev().collect();
        }
        let levels = [&letters, &accents, &cases, text].into_iter();
        levels.take(self.strength.into()).collect::<Vec<_>>().join("\0")
    }
}
