//! The letters that languages add to the alphabet, in the order in which Java's collator has them.

use std::sync::OnceLock;

/// Each run starts with a letter from a to z, and goes on with those that come between it and the next.
/// A letter after `/` differs from the one before as by an accent, and one after `=` as by its case.
///
/// So in Swedish, `ü` sorts with `y`, and after `z` come `å` and `ä`.
const ALPHABETS: [(&str, &str); 20] = [
    (
        "be bg mk ru sr",
        "z а б в г/ґ/ѓ д ђ е/ё є ж з ѕ и і ї й ј к/ќ л љ м н њ о п р с т ћ у ў ф х ц ч џ ш щ ъ ы ь э ю я",
    ),
    ("uk", "z а б в г/ґ д е/ё є ж з и і ї й к л м н о п р с т у ф х ц ч ш щ ъ ы э ю я ь"),
    ("el", "z α/ά β γ δ ε/έ ζ η/ή θ ι/ί/ϊ/ΐ κ λ μ ν ξ ο/ό π ρ σ=ς τ υ/ύ/ϋ/ΰ φ χ ψ ω/ώ"),
    ("cs", "c č, h ch, r ř, s š, z ž"),
    ("da", "y/ý/ü, z æ/ä ø/ö å=aa"),
    ("es", "n ñ"),
    ("et", "s š z ž, v/w õ ä ö ü"),
    ("fi", "v/w, y/ű/ü, z å ä ö ő/ø"),
    ("hr", "c č ć, d dz đ, l lj, n nj, s š, z ž"),
    ("hu", "c cs, g gy, l ly, o ö ő, s sz, u ü ű, z zs"),
    ("is", "a á, d ð, e é, i í, o ó, u ú, y ý, z þ æ ö/ø"),
    ("lt", "c č, i/y, s š, z ž"),
    ("lv", "c č, g ģ, i y, k ķ, l ļ, n ņ, s š, z ž"),
    ("nb nn no", "d ð, y=ü, z æ ä ø ö ő å=aa"),
    ("pl", "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż"),
    ("ro", "a ă, i î, s ş, t ţ"),
    ("sk", "a ä, c č, h ch, l ł, o ô, r ř, s š, z ž"),
    ("sl", "c č ć, d đ, l ł, n nj, s š, z ž"),
    ("sv", "y=ü, z å ä æ ö ő/ø"),
    ("tr", "a ä, c ç, g ğ, h ı, o ö, s ş, u ü"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Alphabet(u8);

pub struct Letter {
    /// In lower case.
    written: &'static str,
    /// The letter from a to z that it sorts with or after, and how many places after.
    pub base: char,
    pub place: u8,
    /// Its number among the letters that differ from it as by an accent.
    pub accent: u8,
    pub is_variant: bool,
}

impl Alphabet {
    pub fn of(language: &str) -> Option<Self> {
        let index =
            ALPHABETS.iter().position(|(languages, _)| languages.split(' ').any(|known| known == language));
        index.map(|index| Self(index as u8))
    }

    /// The letter that a text starts with, if this language adds it, and the bytes that it takes there.
    pub fn letter_at(self, text: &str) -> Option<(&'static Letter, usize)> {
        let is_turkish = ALPHABETS[usize::from(self.0)].0 == "tr";
        let lower = |symbol: char| {
            if is_turkish && symbol == 'I' { 'ı' } else { symbol.to_lowercase().next().unwrap_or(symbol) }
        };
        let length = |letter: &Letter| {
            let mut symbols = text.chars();
            letter
                .written
                .chars()
                .map(|wanted| symbols.next().filter(|&symbol| lower(symbol) == wanted).map(char::len_utf8))
                .sum()
        };
        self.letters()
            .iter()
            .filter_map(|letter| Some(letter).zip(length(letter)))
            .max_by_key(|&(_, length)| length)
    }

    fn letters(self) -> &'static [Letter] {
        static PARSED: [OnceLock<Vec<Letter>>; ALPHABETS.len()] =
            [const { OnceLock::new() }; ALPHABETS.len()];
        PARSED[usize::from(self.0)].get_or_init(|| {
            let mut letters = Vec::new();
            for run in ALPHABETS[usize::from(self.0)].1.split(", ") {
                let base = char::from(run.as_bytes()[0]);
                for (place, accented) in (0..).zip(run.split(' ')) {
                    for (accent, variants) in (0..).zip(accented.split('/')) {
                        let letter =
                            |(index, written)| Letter { written, base, place, accent, is_variant: index > 0 };
                        letters.extend(variants.split('=').enumerate().map(letter));
                    }
                }
            }
            letters
        })
    }
}
