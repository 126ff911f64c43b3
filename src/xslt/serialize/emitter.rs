//! Tags, declarations and escapes, for all four methods.

use std::fmt::Write;

use super::{Escaping, Events, MAPPED, Method, Serialization, Tag, html};
use crate::xpath::{Kind, Name, Node, Result, fail, limits, trim};

pub struct Emitter<'a> {
    pub settings: &'a Serialization,
    pub method: Method,
    pub is_html5: bool,
    out: String,
    /// Whether the last start tag still lacks its `>`, since its element may be empty.
    is_in_tag: bool,
    has_element: bool,
    depth: usize,
    /// How many elements are open from an HTML `script` or `style` inward.
    raw_depth: usize,
    /// Set for one start tag: each attribute but the first starts a line with this many spaces.
    pub attribute_indent: Option<usize>,
}

impl<'a> Emitter<'a> {
    pub fn new(settings: &'a Serialization, method: Method) -> Self {
        let mut out = String::new();
        if matches!(method, Method::Xml | Method::Xhtml) && !settings.omits_declaration {
            let standalone = settings
                .standalone
                .map_or("", |yes| if yes { " standalone=\"yes\"" } else { " standalone=\"no\"" });
            out = format!(
                "<?xml version=\"{}\" encoding=\"{}\"{standalone}?>",
                settings.xml_version(),
                settings.encoding()
            );
        }
        let is_html5 = settings.is_html5(method);
        Self {
            settings,
            method,
            is_html5,
            out,
            is_in_tag: false,
            has_element: false,
            depth: 0,
            raw_depth: 0,
            attribute_indent: None,
        }
    }

    pub fn into_text(self) -> String {
        self.out
    }

    pub fn is_html(&self, name: &Name) -> bool {
        html::is_html(name, self.method, self.is_html5)
    }

    /// Starts a new line.
    pub fn indent(&mut self, spaces: usize) -> Result<()> {
        limits::allocate(spaces)?;
        self.close_tag();
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(' ', spaces));
        Ok(())
    }

    fn close_tag(&mut self) {
        self.out.extend(std::mem::take(&mut self.is_in_tag).then_some('>'));
    }

    /// With a DOCTYPE or `standalone`, XML must be one element.
    fn check_top_level(&self, is_extra: bool) -> Result<()> {
        let is_document = self.settings.standalone.is_some() || self.settings.system.is_some();
        if is_extra && self.depth == 0 && is_document && matches!(self.method, Method::Xml | Method::Xhtml) {
            fail!(
                "SEPM0004",
                "with standalone or doctype-system, the result must have one root element and no text around it"
            );
        }
        Ok(())
    }

    fn doctype(&mut self, root: &Name) {
        let Serialization { public, system, indent, .. } = self.settings;
        let quoted = |id: &str| if id.contains('"') { format!("'{id}'") } else { format!("\"{id}\"") };
        let id = match (public, system.as_deref().map(quoted)) {
            (Some(public), Some(system)) => format!("PUBLIC \"{public}\" {system}"),
            (Some(public), None) if self.method == Method::Html => format!("PUBLIC \"{public}\""),
            (_, Some(system)) => format!("SYSTEM {system}"),
            _ if !self.is_html5 || !self.is_html(root) || !root.local().eq_ignore_ascii_case("html") => {
                return;
            }
            _ if self.method == Method::Xhtml => return self.out += &format!("<!DOCTYPE {}>", root.local()),
            _ => {
                return self.out +=
                    if *indent == Some(false) { "<!DOCTYPE HTML>" } else { "<!DOCTYPE HTML>\n" };
            }
        };
        let breaks_before = self.method != Method::Html && *indent != Some(true)
            || (self.method == Method::Xml && self.settings.omits_declaration);
        let name = if self.method == Method::Html { "html" } else { root.lexical() };
        _ = write!(self.out, "{}<!DOCTYPE {name}\n  {id}>\n", if breaks_before { "\n" } else { "" });
    }

    /// Text that no reference can stand in for.
    fn verbatim(&mut self, text: &str) -> Result<()> {
        if let Some(symbol) = Some(text)
            .filter(|text| !text.is_ascii())
            .and_then(|text| text.chars().find(|&symbol| !self.settings.charset.has(symbol)))
        {
            fail!("SERE0008", "{} has no character U+{:04X}", self.settings.encoding(), u32::from(symbol));
        }
        self.out += text;
        Ok(())
    }

    fn reference(&mut self, symbol: char) {
        _ = write!(self.out, "&#x{:x};", u32::from(symbol));
    }

    fn unescaped(&mut self, text: &str) {
        for symbol in text.chars().filter(|&symbol| symbol != MAPPED) {
            if self.settings.charset.has(symbol) { self.out.push(symbol) } else { self.reference(symbol) }
        }
    }

    fn escaped(&mut self, text: &str, in_attribute: bool) -> Result<()> {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'<' | b'>' | b'&' | b'"');
        let (plain, rest) = text.split_at(text.bytes().take_while(|&byte| is_plain(byte)).count());
        self.out += plain;
        let (is_html, mut is_mapped) = (self.method == Method::Html, false);
        for (at, symbol) in rest.char_indices() {
            match symbol {
                MAPPED => is_mapped = !is_mapped,
                _ if is_mapped => self.unescaped(symbol.encode_utf8(&mut [0; 4])),
                '<' if is_html && in_attribute => self.out.push('<'),
                '&' if is_html && in_attribute && rest[at + 1..].starts_with('{') => self.out.push('&'),
                '<' => self.out += "&lt;",
                '>' => self.out += "&gt;",
                '&' => self.out += "&amp;",
                '"' if in_attribute => self.out += "&#34;",
                '\t' | '\n' if !in_attribute => self.out.push(symbol),
                '\t' | '\n' | '\r' => _ = write!(self.out, "&#x{:X};", u32::from(symbol)),
                '\u{a0}' if is_html => self.out += "&nbsp;",
                '\u{7f}'..'\u{a0}' if is_html && !self.is_html5 => {
                    fail!("SERE0014", "HTML 4 has no character U+{:04X}", u32::from(symbol))
                }
                // Saxon drops it.
                '\u{7f}' if is_html => {}
                _ if symbol.is_control()
                    || (symbol == '\u{2028}' && !is_html)
                    || !self.settings.charset.has(symbol) =>
                {
                    self.reference(symbol)
                }
                _ => self.out.push(symbol),
            }
        }
        Ok(())
    }

    /// A character that the encoding lacks goes between two sections, and so does the `>` of a `]]>`.
    fn cdata(&mut self, text: &str) {
        let charset = self.settings.charset;
        for part in text.split_inclusive(|symbol| !charset.has(symbol)) {
            let kept = part.trim_end_matches(|symbol| !charset.has(symbol));
            if !kept.is_empty() {
                _ = write!(self.out, "<![CDATA[{}]]>", kept.replace("]]>", "]]]]><![CDATA[>"));
            }
            self.unescaped(&part[kept.len()..]);
        }
    }

    fn attribute(&mut self, name: &str, value: Option<&str>, is_first: bool) -> Result<()> {
        match self.attribute_indent.filter(|_| !is_first) {
            Some(spaces) => self.indent(spaces)?,
            None => self.out.push(' '),
        }
        self.verbatim(name)?;
        let Some(value) = value else { return Ok(()) };
        limits::allocate(value.len())?;
        let quote =
            if value.contains(MAPPED) && value.contains('"') && !value.contains('\'') { '\'' } else { '"' };
        self.out.extend(['=', quote]);
        if self.raw_depth > 0 {
            self.unescaped(value)
        } else {
            self.escaped(value, true)?
        }
        self.out.push(quote);
        Ok(())
    }
}

impl Events for Emitter<'_> {
    fn start(&mut self, Tag { name, declarations, attributes }: &Tag<'_>) -> Result<()> {
        self.check_top_level(self.has_element)?;
        self.depth += 1;
        if self.method == Method::Text {
            return Ok(());
        } else if !std::mem::replace(&mut self.has_element, true) {
            self.doctype(name);
        }
        self.close_tag();
        self.out.push('<');
        self.verbatim(name.lexical())?;
        for (index, (prefix, uri)) in declarations.iter().enumerate() {
            self.attribute(
                &format!("xmlns{}{prefix}", if prefix.is_empty() { "" } else { ":" }),
                Some(uri),
                index == 0,
            )?;
        }
        let is_html = self.method == Method::Html && self.is_html(name);
        for (index, (attribute, value)) in attributes.iter().enumerate() {
            let value = Some(&**value).filter(|value| !(is_html && html::is_boolean(name, attribute, value)));
            self.attribute(attribute.lexical(), value, index + declarations.len() == 0)?;
        }
        self.raw_depth += usize::from(self.raw_depth > 0 || (is_html && html::is_among(name, html::RAW)));
        (self.is_in_tag, self.attribute_indent) = (true, None);
        Ok(())
    }

    fn end(&mut self, name: &Name) -> Result<()> {
        (self.depth, self.raw_depth) = (self.depth - 1, self.raw_depth.saturating_sub(1));
        let (is_html, is_empty) = (self.is_html(name), std::mem::take(&mut self.is_in_tag));
        let is_void = is_html && html::is_void(name, self.method, self.is_html5);
        match (self.method, is_empty) {
            (Method::Text, _) => {}
            (Method::Html, _) if is_void => self.out.extend(is_empty.then_some('>')),
            (Method::Xhtml, true) if is_void => self.out += if self.is_html5 { "/>" } else { " />" },
            (Method::Xml | Method::Html, true) if !is_html => self.out += "/>",
            _ => self.out.extend([if is_empty { "></" } else { "</" }, name.lexical(), ">"]),
        }
        Ok(())
    }

    fn text(&mut self, text: &str, escaping: Escaping) -> Result<()> {
        limits::allocate(text.len())?;
        self.check_top_level(!trim(text).is_empty())?;
        self.close_tag();
        match escaping {
            _ if self.method == Method::Xhtml
                && self.is_html5
                && !self.has_element
                && trim(text).is_empty() => {}
            _ if self.method == Method::Text => {
                text.split(MAPPED).try_for_each(|part| self.verbatim(part))?
            }
            Escaping::Usual if self.raw_depth == 0 => self.escaped(text, false)?,
            Escaping::Usual | Escaping::None => self.unescaped(text),
            Escaping::Cdata => self.cdata(text),
        }
        Ok(())
    }

    fn remark(&mut self, node: &Node) -> Result<()> {
        self.close_tag();
        let (target, text) = (node.local_name(), node.value());
        let gap = if text.is_empty() { "" } else { " " };
        self.verbatim(&match (self.method, node.kind()) {
            (Method::Text, _) => String::new(),
            (_, Kind::Comment) => format!("<!--{text}-->"),
            (Method::Html, _) if text.contains('>') => {
                fail!("SERE0015", "in HTML, a processing instruction cannot hold a >")
            }
            (Method::Html, _) => format!("<?{target} {text}>"),
            _ => format!("<?{target}{gap}{text}?>"),
        })
    }
}
