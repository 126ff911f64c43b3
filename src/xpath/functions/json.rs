//! Reading JSON as XPath defines it. Unlike a library's parser, this keeps repeated keys, and what XML cannot hold.

use super::{Call, HigherBody, Options, Table};
use crate::xpath::{Array, Environment, Error, Item, Map, Result, Sequence, fail, is_xml_char, limits};

pub const FUNCTIONS: Table<HigherBody> = &[("parse-json(string?, map(*) = ()) as item()?", |env, call| {
    call.item(0).map_or(Ok(Sequence::Empty), |_| parse_json(call.text(0), env, call))
})];

const SHORT_ESCAPES: [(char, char); 8] = [
    ('"', '"'),
    ('\\', '\\'),
    ('/', '/'),
    ('b', '\u{8}'),
    ('f', '\u{c}'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
];

pub enum Json<'a> {
    /// A number, `true`, `false` or `null`, as it is written.
    Word(&'a str),
    String(String),
    Array(Vec<Self>),
    Object(Vec<(String, Self)>),
}

/// Appends a character to a JSON string. With `must_escape`, it is escaped even if JSON would allow it.
pub fn escape(symbol: char, must_escape: bool, out: &mut String) {
    match SHORT_ESCAPES.iter().find(|&&(_, meant)| meant == symbol) {
        Some(&(letter, _)) => out.extend(['\\', letter]),
        None if must_escape || symbol.is_control() => {
            symbol.encode_utf16(&mut [0; 2]).iter().for_each(|unit| *out += &format!("\\u{unit:04X}"))
        }
        None => out.push(symbol),
    }
}

/// The code that an escape stands for, and its length. A pair of surrogates is one.
pub fn escape_at(text: &str) -> Option<(u32, usize)> {
    let unit = |text: &str| {
        let digits = text
            .strip_prefix("\\u")?
            .get(..4)
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let Some(first) = unit(text) else {
        return SHORT_ESCAPES
            .iter()
            .find(|&&(letter, _)| text[1..].starts_with(letter))
            .map(|&(_, meant)| (meant.into(), 2));
    };
    match char::decode_utf16([first].into_iter().chain(unit(&text[6..]))).next()? {
        Ok(symbol) => Some((symbol.into(), 6 * symbol.len_utf16())),
        Err(_) => Some((first.into(), 6)),
    }
}

pub struct Parser<'a, 'e> {
    rest: &'a str,
    /// Of the whole text, to say where an error is.
    length: usize,
    /// Whether special characters stay escaped.
    pub keeps_escapes: bool,
    /// Whether it takes a comma at the end of a list, a key without quotes, and a number such as `+.5`.
    is_liberal: bool,
    /// A function that replaces a character that XML does not allow.
    fallback: Option<Sequence>,
    env: &'e mut dyn Environment,
}

impl<'a, 'e> Parser<'a, 'e> {
    pub fn new(text: &'a str, options: Options<'_>, env: &'e mut dyn Environment) -> Result<Self> {
        let keeps_escapes = options.flag("escape")?;
        let fallback = options.get("fallback", "function(string) as string")?;
        if keeps_escapes && fallback.is_some() {
            fail!("FOJS0005", "the options escape and fallback exclude each other");
        }
        Ok(Self {
            rest: text.strip_prefix('\u{feff}').unwrap_or(text),
            length: text.len(),
            keeps_escapes,
            is_liberal: options.flag("liberal")?,
            fallback,
            env,
        })
    }

    pub fn parse(&mut self) -> Result<Json<'a>> {
        let value = self.value()?;
        if self.rest.trim_ascii().is_empty() { Ok(value) } else { Err(self.expected("the end")) }
    }

    fn expected(&self, what: &str) -> Error {
        Error::new(
            "FOJS0001",
            format_args!("this is no JSON: expected {what} at byte {}", self.length - self.rest.len()),
        )
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&symbol.to_string())) }
    }

    fn list<T>(&mut self, closer: char, part: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut parts = Vec::new();
        while !self.eat(closer) {
            if !parts.is_empty() {
                self.expect(',')?;
                if self.is_liberal && self.eat(closer) {
                    break;
                }
            }
            parts.push(limits::nested(|| part(self))?);
        }
        Ok(parts)
    }

    fn value(&mut self) -> Result<Json<'a>> {
        if self.eat('[') {
            return self.list(']', Self::value).map(Json::Array);
        } else if self.eat('{') {
            let member =
                |parser: &mut Self| Ok((parser.key()?, parser.expect(':').and_then(|()| parser.value())?));
            return self.list('}', member).map(Json::Object);
        } else if self.rest.starts_with('"') {
            return self.string().map(Json::String);
        }
        let word = self.word();
        let is_number = || self.is_liberal && word.parse::<f64>().is_ok_and(f64::is_finite);
        if serde_json::from_str::<serde::de::IgnoredAny>(word).is_err() && !is_number() {
            return Err(self.expected("a value"));
        }
        self.rest = &self.rest[word.len()..];
        Ok(Json::Word(word))
    }

    /// The letters, digits and signs that come next.
    fn word(&self) -> &'a str {
        let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        &self.rest[..self.rest.bytes().take_while(is_inside).count()]
    }

    fn key(&mut self) -> Result<String> {
        self.rest = self.rest.trim_ascii_start();
        match self.word() {
            word if self.is_liberal && !word.is_empty() => {
                self.rest = &self.rest[word.len()..];
                Ok(word.to_owned())
            }
            _ => self.string(),
        }
    }

    fn string(&mut self) -> Result<String> {
        self.expect('"')?;
        let mut text = String::new();
        loop {
            let (code, length) = match self.rest.chars().next() {
                Some('"') => return self.expect('"').map(|()| text),
                Some('\\') => escape_at(self.rest).ok_or_else(|| self.expected("an escape"))?,
                Some(symbol @ ' '..) => (symbol.into(), symbol.len_utf8()),
                _ => return Err(self.expected("the end of the string")),
            };
            let (written, rest) = self.rest.split_at(length);
            self.rest = rest;
            match (char::from_u32(code), &self.fallback) {
                (Some(symbol), _)
                    if self.keeps_escapes
                        && (symbol == '\\' || symbol.is_control() || !is_xml_char(symbol)) =>
                {
                    escape(symbol, true, &mut text)
                }
                (Some(symbol), _) if is_xml_char(symbol) => text.push(symbol),
                _ if self.keeps_escapes => text += &format!("\\u{code:04X}"),
                (_, Some(fallback)) => text += &fallback[0].call(self.env, vec![written.into()])?.join("")?,
                _ => text.push(char::REPLACEMENT_CHARACTER),
            }
        }
    }
}

/// The second argument of the call has the options.
pub fn parse_json(text: &str, env: &mut dyn Environment, call: &Call<'_>) -> Result<Sequence> {
    let options = Options(call.map(1));
    let duplicates = options.choice("duplicates", &["use-first", "use-last", "reject"])?;
    value_of(Parser::new(text, options, env)?.parse()?, &duplicates)
}

fn value_of(json: Json<'_>, duplicates: &str) -> Result<Sequence> {
    let inner = |json| limits::nested(|| value_of(json, duplicates));
    Ok(match json {
        Json::Word("null") => Sequence::Empty,
        Json::Word(truth @ ("true" | "false")) => (truth == "true").into(),
        Json::Word(number) => Item::from(number).to_double().into(),
        Json::String(text) => text.into(),
        Json::Array(members) => members.into_iter().map(inner).collect::<Result<Array>>()?.into(),
        Json::Object(members) => {
            let mut map = Map::default();
            for (key, value) in members {
                match (map.named(&key), duplicates) {
                    (Some(_), "reject") => fail!("FOJS0003", "the key \"{key}\" stands twice in an object"),
                    (Some(_), "use-first") => {}
                    _ => _ = map.insert(key.into(), inner(value)?),
                }
            }
            map.into()
        }
    })
}
