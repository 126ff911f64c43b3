//! Ways to compare strings. Saxon-HE uses Java's collator for all but the first two, and this follows its root rules.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::xpath::{Error, Result, fail, uris};

const CASE_BLIND: &str = "http://www.w3.org/2005/xpath-functions/collation/html-ascii-case-insensitive";
const UCA: &str = "http://www.w3.org/2013/collation/UCA";
const SAXON: &str = "http://saxon.sf.net/collation";
/// The languages for which Java changes the order of the letters.
const TAILORED: &str = "ar be bg ca cs da el es et fi he hi hr hu is iw ja ko lt lv mk nb nn no pl ro ru sk sl sq sr sv th tr uk vi zh";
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
        let mut tailoring = Tailoring { strength: 3, is_upper_first: false, is_numeric: false };
        for (name, value) in query.split([';', '&']).filter_map(|pair| pair.split_once('=')) {
            match (name, value) {
                ("lang", _) => _ = Self::of_language(value, false)?,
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
        if TAILORED.split(' ').any(|language| tag.split('-').next() == Some(language)) {
            return Err(Error::unsupported(format_args!("sorting in the language \"{tag}\"")));
        }
        Ok(Self::Linguistic(Tailoring { strength: 3, is_upper_first, is_numeric: false }))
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

    /// The bytes of each place where a text has a part, from the first.
    pub fn find<'a>(self, text: &'a str, part: &str) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let units = move |text: &str| -> Vec<(Range<usize>, String)> {
            let blank = self.key("");
            let unit = |(at, symbol): (usize, char)| {
                let place = at..at + symbol.len_utf8();
                (place.clone(), self.key(&text[place]).into_owned())
            };
            text.char_indices().map(unit).filter(|(_, key)| *key != blank).collect()
        };
        let (all, wanted) = (units(text), units(part));
        (0..(all.len() + 1).saturating_sub(wanted.len())).filter_map(move |start| {
            let found = &all[start..start + wanted.len()];
            let edge = if start == all.len() && start > 0 { text.len() } else { 0 };
            let place =
                found.first().zip(found.last()).map_or(edge..edge, |(first, last)| first.0.start..last.0.end);
            found.iter().zip(&wanted).all(|(a, b)| a.1 == b.1).then_some(place)
        })
    }
}

impl Tailoring {
    /// The letters, then the accents, then the cases, as far as they count, with a NUL between them.
    fn key(self, text: &str) -> String {
        let rank = |list: &str, symbol: char| {
            list.chars().position(|listed| listed == symbol).map(|at| at as u8 + 3)
        };
        let (mut levels, mut symbols) = (<[String; 3]>::default(), text.nfd().peekable());
        while let Some(symbol) = symbols.next() {
            let [letters, accents, cases] = &mut levels;
            if is_combining_mark(symbol) || symbol.is_whitespace() || symbol == '-' {
                accents.push(if symbol.is_whitespace() {
                    '\u{2}'
                } else {
                    rank(ACCENTS, symbol).map_or(symbol, char::from)
                });
                continue;
            } else if let Some(rank) = rank(PUNCTUATION, symbol) {
                letters.extend(['\u{1}', rank.into()]);
            } else if self.is_numeric && symbol.is_ascii_digit() {
                let rest = std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit));
                let digits: String =
                    std::iter::once(symbol).chain(rest).skip_while(|&digit| digit == '0').collect();
                *letters += &format!("0{:09}{digits}", digits.len());
            } else {
                *letters += &symbol
                    .to_lowercase()
                    .to_string()
                    .replace('ß', "ss")
                    .replace('æ', "ae")
                    .replace('œ', "oe");
            }
            accents.push('\u{1}');
            cases.push(if symbol.is_uppercase() == self.is_upper_first { 'a' } else { 'b' });
        }
        let levels = levels.iter().map(String::as_str).chain([text]);
        levels.take(self.strength.into()).collect::<Vec<_>>().join("\0")
    }
}
