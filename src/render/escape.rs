//! The templates' escaper, named in `askama.toml`.

use std::fmt::{self, Write};

use askama::filters::Escaper;

/// Writes a text with some of its characters replaced.
fn write_replacing<W: Write>(
    mut out: W,
    text: &str,
    is_special: impl Fn(char) -> bool,
    replace: impl Fn(&mut W, char) -> fmt::Result,
) -> fmt::Result {
    let mut plain = 0;
    for (at, symbol) in text.char_indices().filter(|&(_, symbol)| is_special(symbol)) {
        out.write_str(&text[plain..at])?;
        replace(&mut out, symbol)?;
        plain = at + symbol.len_utf8();
    }
    out.write_str(&text[plain..])
}

fn write_reference(out: &mut impl Write, symbol: char) -> fmt::Result {
    write!(out, "&#{};", u32::from(symbol))
}

/// For HTML and XML. Neither can hold most control characters, so those become their pictures.
#[derive(Clone, Copy)]
pub struct Markup;

impl Escaper for Markup {
    fn write_escaped_str<W: Write>(&self, mut out: W, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| matches!(byte, b' ' | b'('..=b';' | b'?'..=b'~')) {
            return out.write_str(text);
        }
        let is_special = |symbol: char| {
            matches!(symbol, '<' | '>' | '&' | '"' | '\'' | '\u{fffe}' | '\u{ffff}') || symbol.is_control()
        };
        write_replacing(out, text, is_special, |out, symbol| match symbol {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            '\'' | '\t' | '\n' => write_reference(out, symbol),
            _ => out.write_char(picture_of(symbol)),
        })
    }
}

/// The parts of a page that each need their own escapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Text,
    /// An attribute's value in quotes.
    Quotes,
    /// Elsewhere in a tag, where a space would start another attribute.
    Tag,
    Script,
    Style,
}

impl Context {
    pub fn escaped(self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        let is_special = |symbol: char| !symbol.is_ascii_alphanumeric();
        _ = match self {
            Self::Text | Self::Quotes => Markup.write_escaped_str(&mut escaped, text),
            Self::Tag => write_replacing(&mut escaped, text, is_special, write_reference),
            Self::Style => write_replacing(&mut escaped, text, is_special, |out, symbol| {
                write!(out, "\\{:06x}", u32::from(symbol))
            }),
            Self::Script => write_replacing(&mut escaped, text, is_special, |out, symbol| {
                symbol.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            }),
        };
        escaped
    }
}

pub fn picture_of(control: char) -> char {
    let picture = match control {
        '\0'..' ' => char::from_u32(0x2400 + u32::from(control)),
        '\u{7f}' => Some('\u{2421}'),
        _ => None,
    };
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Text that cannot move a terminal's cursor or start a new line.
pub fn printable(text: &str) -> String {
    text.chars().map(|symbol| if symbol.is_control() { picture_of(symbol) } else { symbol }).collect()
}

/// Markup that reads the same in any encoding that includes ASCII.
pub fn ascii_only(markup: &str) -> String {
    let mut ascii = String::with_capacity(markup.len());
    _ = write_replacing(&mut ascii, markup, |symbol| !symbol.is_ascii(), write_reference);
    ascii
}

/// A style sheet that cannot end the element around it.
pub fn style_text(css: &str) -> String {
    css.trim_start_matches('\u{feff}').replace("</", "<\\/").replace('\0', "")
}
