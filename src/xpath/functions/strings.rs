//! Functions on strings and URIs.

use std::fmt::Write;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Call, Table, all, one};
use crate::xpath::{
    AtomicType, Collation, Error, Item, Result, Sequence, Text, fail, is_xml_char, limits, trim, uris, words,
};

pub const FUNCTIONS: Table = &[
    ("string(item()? = .) as string", |call| match call.item(0) {
        Some(item) if item.arity().is_some() => fail!("FOTY0014", "{} has no string value", item.describe()),
        item => one(item.map(Item::to_text).unwrap_or_default()),
    }),
    ("string-join(anyAtomicType*, string = '') as string", |call| one(call.arguments[0].join(call.text(1))?)),
    ("string-length(string? = string(.)) as integer", |call| one(call.text(0).chars().count())),
    ("substring(string?, double, double = ()) as string", substring),
    ("contains(string?, string?, collation) as boolean", |call| match call.collation(2)? {
        Collation::Codepoint => one(call.text(0).contains(call.text(1))),
        _ => one(first_match(call)?.is_some()),
    }),
    ("starts-with(string?, string?, collation) as boolean", |call| match call.collation(2)? {
        Collation::Codepoint => one(call.text(0).starts_with(call.text(1))),
        other => one(other.unit_keys(call.text(0)).starts_with(&other.unit_keys(call.text(1)))),
    }),
    ("ends-with(string?, string?, collation) as boolean", |call| match call.collation(2)? {
        Collation::Codepoint => one(call.text(0).ends_with(call.text(1))),
        other => one(other.unit_keys(call.text(0)).ends_with(&other.unit_keys(call.text(1)))),
    }),
    ("substring-before(string?, string?, collation) as string", |call| {
        one(first_match(call)?.map_or("", |found| &call.text(0)[..found.start]))
    }),
    ("substring-after(string?, string?, collation) as string", |call| {
        one(first_match(call)?.map_or("", |found| &call.text(0)[found.end..]))
    }),
    ("contains-token(string*, string, collation) as boolean", |call| {
        let collation = call.collation(2)?;
        one(words(&call.arguments[0].join(" ")?)
            .any(|word| collation.key(word) == collation.key(trim(call.text(1)))))
    }),
    ("collation-key(string, collation) as base64Binary", |call| {
        one(Item::Binary(AtomicType::Base64Binary, call.collation(1)?.key(call.text(0)).as_bytes().into()))
    }),
    ("default-language() as language", |_| one(Item::from("en").cast(AtomicType::Language)?)),
    ("normalize-space(string? = string(.)) as string", |call| {
        one(words(call.text(0)).flat_map(|word| [" ", word]).skip(1).collect::<Text>())
    }),
    ("normalize-unicode(string?, string = 'NFC') as string", |call| match trim(call.text(1)) {
        "" => one(call.text(0)),
        form => one(Normalization::named(&form.to_uppercase())?.apply(call.text(0))),
    }),
    ("upper-case(string?) as string", |call| one(call.text(0).to_uppercase())),
    ("lower-case(string?) as string", |call| one(call.text(0).to_lowercase())),
    ("translate(string?, string, string) as string", translate),
    ("compare(string?, string?, collation) as integer?", |call| {
        let collation = call.collation(2)?;
        let order = collation.key(call.text(0)).cmp(&collation.key(call.text(1)));
        all(call.item(0).and(call.item(1)).map(|_| Item::Integer(order as i64)))
    }),
    ("codepoint-equal(string?, string?) as boolean?", |call| {
        all(call.item(0).and(call.item(1)).map(|_| call.text(0) == call.text(1)))
    }),
    ("default-collation() as string", |call| match &*call.site.collation_uri {
        "" => one(uris::CODEPOINT_COLLATION),
        uri => one(uri),
    }),
    ("string-to-codepoints(string?) as integer*", |call| {
        limits::allocate(call.text(0).len() * size_of::<Item>())?;
        all(call.text(0).chars().map(|symbol| symbol as usize))
    }),
    ("codepoints-to-string(integer*) as string", |call| {
        one(call.arguments[0].iter().map(character).collect::<Result<Text>>()?)
    }),
    ("encode-for-uri(string?) as string", |call| {
        one(escape_uri(call.text(0), |byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte))?)
    }),
    ("iri-to-uri(string?) as string", |call| {
        one(escape_uri(call.text(0), |byte| byte.is_ascii_graphic() && !b"<>\"{}|\\^`".contains(&byte))?)
    }),
    ("escape-html-uri(string?) as string", |call| {
        one(escape_uri(call.text(0), |byte| matches!(byte, b' '..=b'~'))?)
    }),
    ("resolve-uri(string?, string? = static-base-uri()) as anyURI?", |call| {
        let resolved = call.item(0).map(|_| crate::uri::resolve(call.text(0), call.text(1)));
        if resolved.as_ref().is_some_and(|uri| !crate::uri::is_absolute(uri)) {
            fail!("FORG0002", "\"{}\" cannot be resolved against \"{}\"", call.text(0), call.text(1));
        }
        all(resolved.map(|uri| Item::AnyUri(uri.into())))
    }),
    ("static-base-uri() as anyURI?", |call| one(Item::AnyUri(call.site.base_uri.clone()))),
];

/// Where the first argument has the second.
#[inline]
fn first_match(call: &Call<'_>) -> Result<Option<Range<usize>>> {
    let (text, part) = (call.text(0), call.text(1));
    Ok(match call.collation(2)? {
        Collation::Codepoint => text.find(part).map(|start| start..start + part.len()),
        other => other.find(text, part),
    })
}

fn substring(call: &Call<'_>) -> Result<Sequence> {
    let text = call.text(0);
    let (first, last) = call.span();
    if first.is_nan() {
        return one("");
    }
    // `as` takes NaN and whatever is negative to 0.
    let end = (last as usize).min(text.len());
    let start = ((first - 1.0) as usize).min(end);
    if text.as_bytes()[..end].is_ascii() {
        return one(&text[start..end]);
    }
    one(text.chars().take(end).skip(start).collect::<Text>())
}

fn translate(call: &Call<'_>) -> Result<Sequence> {
    let (from, to) = (call.text(1), call.text(2));
    // A bit for each ASCII character in `from`, so that most characters need no search.
    let ascii = from.bytes().filter(u8::is_ascii).fold(0u128, |listed, byte| listed | 1 << byte);
    let replacement = |symbol: char| {
        let may_be_listed = !symbol.is_ascii() || ascii >> symbol as u32 & 1 == 1;
        match may_be_listed.then(|| from.chars().position(|listed| listed == symbol)).flatten() {
            Some(place) => to.chars().nth(place),
            None => Some(symbol),
        }
    };
    one(call.text(0).chars().filter_map(replacement).collect::<String>())
}

fn character(code: &Item) -> Result<char> {
    match char::from_u32(code.to_double() as u32) {
        Some(symbol) if is_xml_char(symbol) => Ok(symbol),
        _ => fail!("FOCH0001", "{} is no character that XML allows", code.to_text()),
    }
}

/// Gives each byte that is not kept a percent code.
pub fn escape_uri(text: &str, is_kept: impl Fn(u8) -> bool) -> Result<Text> {
    limits::allocate("%FF".len() * text.len())?;
    Ok(text.bytes().fold(Text::new(), |mut escaped, byte| {
        _ = if is_kept(byte) { escaped.write_char(byte.into()) } else { write!(escaped, "%{byte:02X}") };
        escaped
    }))
}

#[derive(Clone, Copy)]
pub enum Normalization {
    Nfc,
    Nfd,
    Nfkc,
    Nfkd,
}

impl Normalization {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "NFC" => Ok(Self::Nfc),
            "NFD" => Ok(Self::Nfd),
            "NFKC" => Ok(Self::Nfkc),
            "NFKD" => Ok(Self::Nfkd),
            _ => Err(Error::new("FOCH0003", format_args!("there is no normalization form {name}"))),
        }
    }

    pub fn apply(self, text: &str) -> String {
        match self {
            Self::Nfc => text.nfc().collect(),
            Self::Nfd => text.nfd().collect(),
            Self::Nfkc => text.nfkc().collect(),
            Self::Nfkd => text.nfkd().collect(),
        }
    }
}
