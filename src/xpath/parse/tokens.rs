//! Cuts an expression into tokens. Whether `div` or `*` is an operator is left to the parser.

use crate::xpath::name::ncname_length;
use crate::xpath::{Error, Namespaces, Result};

const PAIRS: [&[u8; 2]; 11] = [b"::", b":=", b"//", b"..", b"!=", b"<=", b">=", b"<<", b">>", b"||", b"=>"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// With any prefix, or a wildcard for one of its parts.
    Name,
    Number,
    /// With its quotes.
    Literal,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    /// What a literal stands for: a doubled quote in it is one.
    pub fn unquoted(&self) -> String {
        let quote = &self.text[..1];
        self.text[1..self.text.len() - 1].replace(&quote.repeat(2), quote)
    }
}

/// The tokens from `start` up to the end or a `}` that closes nothing, and then [`Class::End`].
pub fn tokens(text: &str, mut start: usize) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut depth) = (Vec::new(), 0);
    loop {
        let fail = |cause: &str, offset| Error::new("XPST0003", cause).at_offset(offset);
        let rest =
            skip_space_and_comments(&text[start..]).ok_or_else(|| fail("a comment is not closed", start))?;
        let offset = text.len() - rest.len();
        depth += i32::from(rest.starts_with('{')) - i32::from(rest.starts_with('}'));
        if rest.is_empty() || depth < 0 {
            tokens.push(Token { class: Class::End, text: "", offset });
            return Ok(tokens);
        }
        let (class, length) = next(rest).map_err(|cause| fail(cause, offset))?;
        tokens.push(Token { class, text: &rest[..length], offset });
        start = offset + length;
    }
}

fn skip_space_and_comments(mut text: &str) -> Option<&str> {
    let mut depth = 0;
    loop {
        text = text.trim_ascii_start();
        match (text.strip_prefix("(:"), text.strip_prefix(":)")) {
            (Some(rest), _) => (text, depth) = (rest, depth + 1),
            _ if depth == 0 => return Some(text),
            (_, Some(rest)) => (text, depth) = (rest, depth - 1),
            _ => text = &text[text.chars().next()?.len_utf8()..],
        }
    }
}

fn next(text: &str) -> std::result::Result<(Class, usize), &'static str> {
    let local_at =
        |start: usize| if text[start..].starts_with('*') { 1 } else { ncname_length(&text[start..]) };
    match text.as_bytes() {
        [quote @ (b'"' | b'\''), ..] => {
            let mut length = 0;
            while text.as_bytes().get(length) == Some(quote) {
                length += 2 + text[length + 1..].find(char::from(*quote)).ok_or("a string is not closed")?;
            }
            Ok((Class::Literal, length))
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => match number_length(text) {
            length if ncname_length(&text[length..]) > 0 => Err("a number needs a space before a name"),
            length => Ok((Class::Number, length)),
        },
        [b',' | b'(' | b')' | b'$' | b'@' | b'[' | b']', ..] => Ok((Class::Symbol, 1)),
        [b'Q', b'{', ..] => {
            let local = 1 + text.find('}').ok_or("a name's Q{ is not closed")?;
            Ok((Class::Name, local + local_at(local)))
        }
        _ => match local_at(0) {
            first @ 1.. if text[first..].starts_with(':') && local_at(first + 1) > 0 => {
                Ok((Class::Name, first + 1 + local_at(first + 1)))
            }
            first @ 1.. if !text.starts_with('*') => Ok((Class::Name, first)),
            _ if text.as_bytes().first_chunk().is_some_and(|pair| PAIRS.contains(&pair)) => {
                Ok((Class::Symbol, 2))
            }
            _ if text.as_bytes()[0].is_ascii_punctuation() => Ok((Class::Symbol, 1)),
            _ => Err("this character has no meaning here"),
        },
    }
}

fn number_length(text: &str) -> usize {
    let after_digits = |start: usize| start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let whole = after_digits(0);
    let mantissa = if text[whole..].starts_with('.') { after_digits(whole + 1) } else { whole };
    match text.as_bytes()[mantissa..] {
        [b'e' | b'E', b'0'..=b'9', ..] => after_digits(mantissa + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => after_digits(mantissa + 2),
        _ => mantissa,
    }
}

/// Gives each token in a spelling that layout, comments, quotes and prefixes do not reach.
pub fn canonical(text: &str, namespaces: &Namespaces, mut take: impl FnMut(&str)) -> Result<()> {
    for token in tokens(text, 0)? {
        match (token.class, (token.class == Class::Name).then(|| token.text.split_once(':')).flatten()) {
            (Class::Literal, _) => take(&format!("'{}", token.unquoted())),
            (Class::Name, Some((prefix, local))) => {
                [namespaces.uri_of(prefix).unwrap_or(prefix), local].into_iter().for_each(&mut take)
            }
            (Class::End, _) => take(&text[token.offset..]),
            _ => take(token.text),
        }
    }
    Ok(())
}
