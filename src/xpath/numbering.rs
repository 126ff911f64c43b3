//! Spelling whole numbers: in digits, letters, Roman numerals and English words.

use super::{Result, fail};

const ROMAN: &[(usize, &str)] = &[
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];
/// By their first letter.
const ALPHABETS: &[(&str, &[(char, char)])] = &[
    ("a", &[('a', 'z')]),
    ("A", &[('A', 'Z')]),
    ("α", &[('α', 'ω')]),
    ("Α", &[('Α', 'Ρ'), ('Σ', 'Ω')]),
    ("א", &[('א', 'י'), ('כ', 'ל'), ('מ', 'מ'), ('נ', 'ע'), ('פ', 'פ'), ('צ', 'ת')]),
    ("а", &[('а', 'и'), ('к', 'н'), ('п', 'щ'), ('ы', 'ы'), ('э', 'я')]),
    ("А", &[('А', 'И'), ('К', 'Н'), ('П', 'Щ'), ('Ы', 'Ы'), ('Э', 'Я')]),
];
/// Hiragana and katakana, in the order of their table and in that of the iroha poem.
const KANA: [&str; 4] = [
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす",
    "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス",
];
/// Runs of the signs for 0, 1, 2 and so on, by the sign for 1. A space stands for a 0 that has no sign.
const NUMBER_SIGNS: &[(&str, &[(char, char)])] = &[
    ("①", &[('⓪', '⓪'), ('①', '⑳'), ('㉑', '㉟'), ('㊱', '㊿')]),
    ("⑴", &[(' ', ' '), ('⑴', '⒇')]),
    ("⒈", &[('🄀', '🄀'), ('⒈', '⒛')]),
    ("❶", &[('⓿', '⓿'), ('❶', '❿'), ('⓫', '⓴')]),
];
const HIGHEST_ROMAN: usize = 9999;
const UNITS: &str = "Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen \
    Sixteen Seventeen Eighteen Nineteen";
const ORDINAL_UNITS: &str = "Zeroth First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth \
    Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth";
const TENS: &str = "Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety";
const POWERS: &[(usize, &str)] =
    &[(1_000_000_000, "Billion"), (1_000_000, "Million"), (1000, "Thousand"), (100, "Hundred")];

#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    pub is_ordinal: bool,
    /// What goes between groups of digits, and their size.
    pub grouping: Option<(&'a str, usize)>,
}

/// A picture of decimal digits, such as `#,##0`.
pub struct DigitPattern {
    pub zero: char,
    /// How many digit signs it has, and how many of those are mandatory.
    pub signs: usize,
    pub least: usize,
    /// Each grouping separator, after how many digits from the right.
    pub separators: Vec<(usize, char)>,
    /// The only separator, if it stands at even distances and so repeats.
    pub repeat: Option<(usize, char)>,
}

impl DigitPattern {
    /// `None` for a token without any digit.
    pub fn parse(token: &str) -> Result<Option<Self>> {
        let Some(zero) = token.chars().find_map(zero_of) else { return Ok(None) };
        let mut pattern = Self { zero, signs: 0, least: 0, separators: Vec::new(), repeat: None };
        for symbol in token.chars().rev() {
            let follows_sign = pattern.separators.last().map_or(0, |&(place, _)| place) < pattern.signs;
            match symbol {
                '#' => pattern.signs += 1,
                _ if zero_of(symbol) == Some(zero) && pattern.least == pattern.signs => {
                    (pattern.least, pattern.signs) = (pattern.least + 1, pattern.signs + 1)
                }
                _ if !symbol.is_alphanumeric() && follows_sign => {
                    pattern.separators.push((pattern.signs, symbol))
                }
                _ => fail!("FODF1310", "in the picture \"{token}\", {symbol} cannot stand where it does"),
            }
        }
        if pattern.separators.last().is_some_and(|&(place, _)| place == pattern.signs) {
            fail!("FODF1310", "the picture \"{token}\" starts with a separator");
        }
        pattern.repeat = pattern.separators.first().copied().filter(|&(size, symbol)| {
            pattern.separators.iter().zip(1..).all(|(&other, nth)| other == (nth * size, symbol))
                && pattern.signs <= (pattern.separators.len() + 1) * size
        });
        Ok(Some(pattern))
    }

    /// `plain` is a number in ASCII digits.
    pub fn format(&self, plain: &str, is_ordinal: bool) -> String {
        let (padded, mut text) = ("0".repeat(self.least.saturating_sub(plain.len())) + plain, String::new());
        for (digit, after) in in_script(&padded, self.zero).zip((0..padded.len()).rev()) {
            let listed = || self.separators.iter().find(|&&(place, _)| place == after).copied();
            let separator = self.repeat.filter(|(size, _)| after > 0 && after % size == 0).or_else(listed);
            text.extend([digit].into_iter().chain(separator.map(|(_, symbol)| symbol)));
        }
        text + if is_ordinal { ordinal_suffix(plain) } else { "" }
    }
}

fn ordinal_suffix(digits: &str) -> &'static str {
    match digits.as_bytes() {
        [.., b'1', _] => "th",
        [.., b'1'] => "st",
        [.., b'2'] => "nd",
        [.., b'3'] => "rd",
        _ => "th",
    }
}

/// Numbers in a format such as `(1.a)`: its tokens spell the numbers, and the rest goes around and between.
pub fn format_list(numbers: &[usize], format: &str, style: Style<'_>) -> Result<String> {
    let symbols: Vec<char> = format.chars().collect();
    let mut parts: Vec<String> =
        symbols.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()).map(String::from_iter).collect();
    let is_punctuation = |part: &mut String| !part.starts_with(char::is_alphanumeric);
    let mut text =
        parts.first().filter(|first| !first.starts_with(char::is_alphanumeric)).cloned().unwrap_or_default();
    let suffix = parts.pop_if(is_punctuation).unwrap_or_default();
    // From here on, tokens and separators alternate.
    let parts = parts.get(usize::from(!text.is_empty())..).unwrap_or_default();
    for (index, &number) in numbers.iter().enumerate() {
        let token = (2 * index).min(parts.len().saturating_sub(1));
        text += if index == 0 {
            ""
        } else if token == 0 {
            "."
        } else {
            &parts[token - 1]
        };
        text += &spell(number, parts.get(token).map_or("1", |token| token), style)?;
    }
    Ok(text + &suffix)
}

/// The zero of the digits that a character is one of. Unicode has each script's ten in a row.
pub fn zero_of(digit: char) -> Option<char> {
    const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦๐໐༠၀႐០᠐᥆᧐᪀᪐᭐᮰᱀᱐꘠꣐꤀꧐꩐꯰０𐒠𑁦𝟎𝟘𝟢𝟬𝟶";
    ZEROS.chars().find(|&zero| (u32::from(zero)..u32::from(zero) + 10).contains(&digit.into()))
}

/// ASCII digits as those of another script.
pub fn in_script(digits: &str, zero: char) -> impl DoubleEndedIterator<Item = char> {
    digits.chars().map(move |digit| {
        digit.to_digit(10).and_then(|value| char::from_u32(u32::from(zero) + value)).unwrap_or(digit)
    })
}

/// One number, as a token such as `001`, `a`, `I` or `Ww` says.
pub fn spell(number: usize, token: &str, style: Style<'_>) -> Result<String> {
    let in_case = |text: String| {
        if token.starts_with(char::is_uppercase) { text.to_uppercase() } else { text.to_lowercase() }
    };
    let listed_in = |table: &[(&str, &[(char, char)])]| {
        let (_, runs) = table.iter().find(|(first, _)| *first == token)?;
        Some(runs.iter().flat_map(|&(first, last)| first..=last).collect::<Vec<_>>())
    };
    let kana = || {
        let first = token.parse::<char>().ok()?;
        KANA.iter().find(|order| order.starts_with(first)).map(|order| order.chars().collect())
    };
    // Any other letter before Hangul starts an alphabet of the letters that follow it in Unicode.
    let unlisted = || {
        let first = token.parse().ok().filter(|&first: &char| first.is_alphabetic() && first < '\u{1100}')?;
        Some((first..=char::MAX).take_while(|next| next.is_alphanumeric()).collect())
    };
    Ok(match (token, token.chars().next().and_then(zero_of)) {
        ("一", _) if number < 10_000 => kanji(number),
        ("一", _) => digits(number, 1, '0', style),
        (_, Some(zero)) => digits(number, token.chars().count(), zero, style),
        ("i" | "I", _) if (1..=HIGHEST_ROMAN).contains(&number) => in_case(roman(number)),
        ("i" | "I", _) => digits(number, 1, '0', style),
        ("w" | "W", _) => in_case(words(number, style.is_ordinal)),
        ("Ww", _) => words(number, style.is_ordinal),
        _ => {
            let alphabet = listed_in(ALPHABETS).or_else(kana).or_else(unlisted);
            let sign = listed_in(NUMBER_SIGNS).and_then(|signs| signs.get(number).copied());
            match (alphabet, sign) {
                (Some(alphabet), _) if number > 0 => letters(number, &alphabet),
                (_, Some(sign)) if sign != ' ' => sign.into(),
                _ => digits(number, 1, '0', style),
            }
        }
    })
}

fn digits(number: usize, width: usize, zero: char, style: Style<'_>) -> String {
    let plain = number.to_string();
    let digits: Vec<char> =
        in_script(&("0".repeat(width.saturating_sub(plain.len())) + &plain), zero).collect();
    let (separator, size) = style.grouping.unwrap_or(("", digits.len()));
    let suffix = if style.is_ordinal { ordinal_suffix(&plain) } else { "" };
    digits.rchunks(size).rev().map(String::from_iter).collect::<Vec<_>>().join(separator) + suffix
}

/// a to z, then aa, ab and so on.
fn letters(number: usize, alphabet: &[char]) -> String {
    let Some(before) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(before / alphabet.len(), alphabet), alphabet[before % alphabet.len()])
}

/// Below 10,000: 1,204 is 千二百四.
fn kanji(number: usize) -> String {
    let digit = |value: usize| "〇一二三四五六七八九".chars().nth(value);
    let place = |(power, name): (usize, Option<char>)| match number / power % 10 {
        0 if number > 0 || power > 1 => [None, None],
        1 if power > 1 => [None, name],
        value => [digit(value), name],
    };
    [(1000, Some('千')), (100, Some('百')), (10, Some('十')), (1, None)]
        .into_iter()
        .flat_map(place)
        .flatten()
        .collect()
}

fn roman(number: usize) -> String {
    ROMAN
        .iter()
        .find(|&&(value, _)| value <= number)
        .map_or(String::new(), |(value, numeral)| format!("{numeral}{}", roman(number - value)))
}

/// With capitals, as in `One Hundred and Twenty-First`.
fn words(number: usize, is_ordinal: bool) -> String {
    let word = |list: &'static str, index: usize| list.split(' ').nth(index).unwrap_or_default();
    if let Some(&(power, name)) = POWERS.iter().find(|&&(power, _)| power <= number) {
        let rest = match number % power {
            0 => if is_ordinal { "th" } else { "" }.to_owned(),
            rest => format!("{}{}", if rest < 100 { " and " } else { " " }, words(rest, is_ordinal)),
        };
        return format!("{} {name}{rest}", words(number / power, false));
    }
    match (number / 10, number % 10) {
        (0 | 1, _) => word(if is_ordinal { ORDINAL_UNITS } else { UNITS }, number).to_owned(),
        (tens, 0) if is_ordinal => word(TENS, tens - 2).replace("ty", "tieth"),
        (tens, 0) => word(TENS, tens - 2).to_owned(),
        (tens, units) => format!(
            "{}{}{}",
            word(TENS, tens - 2),
            if is_ordinal { '-' } else { ' ' },
            words(units, is_ordinal)
        ),
    }
}
