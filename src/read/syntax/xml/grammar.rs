//! The grammar of a DOCTYPE in XML 1.0. Each function is the production of the same name there.

use super::syntax::{skip_space, split_name, split_name_token};

/// Brackets inside brackets in a content model.
const DEEPEST_MODEL: usize = 200;
const ATTRIBUTE_TYPES: [&str; 8] =
    ["CDATA", "IDREFS", "IDREF", "ID", "ENTITY", "ENTITIES", "NMTOKENS", "NMTOKEN"];

/// The error is what was expected where the cursor stopped.
pub type Parsed<T = ()> = Result<T, &'static str>;

/// As far as it changes what a document says.
pub enum Declaration<'a> {
    /// An element that may hold only elements.
    ElementContent(&'a str),
    /// An element, and each attribute's name, type and default.
    Attributes(&'a str, Vec<(&'a str, &'a str, Option<&'a str>)>),
    /// A parameter entity has its `%`.
    InternalEntity(String, &'a str),
    /// Both with the public and the system identifier.
    ExternalEntity(String, [&'a str; 2]),
    UnparsedEntity(String, [&'a str; 2]),
    /// Of a parameter entity.
    Reference(&'a str),
    Other,
}

pub struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn eat(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn eat_any<'w>(&mut self, words: &[&'w str]) -> Option<&'w str> {
        words.iter().copied().find(|word| self.eat(word))
    }

    fn expect(&mut self, word: &'static str) -> Parsed {
        self.eat(word).then_some(()).ok_or(word)
    }

    pub fn eat_space(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = skip_space(self.rest);
        self.rest.len() < before
    }

    fn space(&mut self) -> Parsed {
        self.eat_space().then_some(()).ok_or("a space")
    }

    fn token(&mut self, split: fn(&str) -> (&str, &str)) -> Parsed<&'a str> {
        let token;
        (token, self.rest) = split(self.rest);
        Some(token).filter(|token| !token.is_empty()).ok_or("a name")
    }

    fn name(&mut self) -> Parsed<&'a str> {
        self.token(split_name)
    }

    fn name_and_space(&mut self) -> Parsed<&'a str> {
        self.name().and_then(|name| self.space().map(|()| name))
    }

    fn quoted(&mut self, is_valid: impl Fn(&str) -> bool, wanted: &'static str) -> Parsed<&'a str> {
        let quote =
            self.rest.get(..1).filter(|quote| matches!(*quote, "\"" | "'")).ok_or("a text in quotes")?;
        let (inside, rest) = self.rest[1..].split_once(quote).ok_or("a text in quotes")?;
        is_valid(inside).then(|| self.rest = rest).map(|()| inside).ok_or(wanted)
    }

    pub fn close(&mut self) -> Parsed {
        self.eat_space();
        self.expect(">")
    }

    /// As far as its internal subset. Returns the system identifier of its DTD.
    pub fn doctype(&mut self) -> Parsed<Option<[&'a str; 2]>> {
        self.expect("<!DOCTYPE").and_then(|()| self.space()).and_then(|()| self.name())?;
        let id = (self.eat_space() && !self.rest.starts_with(['[', '>']))
            .then(|| self.external_id(false))
            .transpose()?;
        self.eat_space();
        Ok(id)
    }

    /// A notation may have a public identifier alone.
    fn external_id(&mut self, is_notation: bool) -> Parsed<[&'a str; 2]> {
        let (keyword, mut public) = (self.eat_any(&["PUBLIC", "SYSTEM"]).ok_or("SYSTEM or PUBLIC")?, "");
        self.space()?;
        if keyword == "PUBLIC" {
            public = self.quoted(is_public_id, "a public identifier")?;
            if is_notation && skip_space(self.rest).starts_with('>') {
                return Ok([public, ""]);
            }
            self.space()?;
        }
        Ok([public, self.quoted(|_| true, "")?])
    }

    /// Only outside the internal subset may an entity's text refer to parameter entities.
    pub fn markup_declaration(&mut self, is_internal: bool) -> Parsed<Declaration<'a>> {
        let keyword = self
            .eat_any(&["%", "<!--", "<?", "<!ELEMENT", "<!ATTLIST", "<!ENTITY", "<!NOTATION"])
            .ok_or("a declaration")?;
        let declaration = match keyword {
            "%" => {
                return self.name().and_then(|name| self.expect(";").map(|()| Declaration::Reference(name)));
            }
            "<?" => return self.instruction().map(|()| Declaration::Other),
            "<!--" => {
                self.rest = self.rest.split_once("--").ok_or("-->")?.1;
                return self.expect(">").map(|()| Declaration::Other);
            }
            _ if !self.eat_space() => return Err("a space"),
            "<!ELEMENT" => self.element()?,
            "<!ATTLIST" => self.attribute_list()?,
            "<!ENTITY" => self.entity(is_internal)?,
            _ => self.name_and_space().and_then(|_| self.external_id(true)).map(|_| Declaration::Other)?,
        };
        self.close().map(|()| declaration)
    }

    fn instruction(&mut self) -> Parsed {
        if self.name()?.eq_ignore_ascii_case("xml") {
            return Err("a name other than xml");
        } else if !self.rest.starts_with("?>") {
            self.space()?;
        }
        self.rest = self.rest.split_once("?>").ok_or("?>")?.1;
        Ok(())
    }

    fn element(&mut self) -> Parsed<Declaration<'a>> {
        let without_text = Declaration::ElementContent(self.name_and_space()?);
        if let Some(keyword) = self.eat_any(&["EMPTY", "ANY"]) {
            return Ok(if keyword == "ANY" { Declaration::Other } else { without_text });
        }
        let inside = skip_space(self.rest.strip_prefix('(').ok_or("EMPTY, ANY or (")?);
        let Some(rest) = inside.strip_prefix("#PCDATA") else {
            return self.particle(0).map(|()| without_text);
        };
        self.rest = rest;
        let has_names = self.alternatives(split_name)?;
        if self.eat("*") || !has_names { Ok(Declaration::Other) } else { Err("*") }
    }

    /// The rest of `(a | b | c)` after its first member. Returns whether there were more.
    fn alternatives(&mut self, split: fn(&str) -> (&str, &str)) -> Parsed<bool> {
        let mut has_more = false;
        loop {
            self.eat_space();
            if !self.eat("|") {
                return self.expect(")").map(|()| has_more);
            }
            self.eat_space();
            self.token(split)?;
            has_more = true;
        }
    }

    fn particle(&mut self, depth: usize) -> Parsed {
        if depth < DEEPEST_MODEL && self.eat("(") {
            // One bracket holds a choice or a sequence, never both.
            let mut separator = None;
            loop {
                self.eat_space();
                self.particle(depth + 1)?;
                self.eat_space();
                if self.eat(")") {
                    break;
                }
                let first = if self.rest.starts_with('|') { "|" } else { "," };
                self.expect(separator.get_or_insert(first))?;
            }
        } else {
            self.name()?;
        }
        self.eat_any(&["?", "*", "+"]);
        Ok(())
    }

    fn attribute_list(&mut self) -> Parsed<Declaration<'a>> {
        let (element, mut attributes) = (self.name()?, Vec::new());
        while self.eat_space() && !self.rest.starts_with('>') {
            let (name, kind) = (self.name_and_space()?, self.attribute_type()?);
            self.space()?;
            let keyword = self.eat_any(&["#REQUIRED", "#IMPLIED", "#FIXED"]);
            if keyword == Some("#FIXED") {
                self.space()?;
            }
            let is_valid = |value: &str| !value.contains('<') && has_whole_references(value);
            let default = matches!(keyword, None | Some("#FIXED"))
                .then(|| self.quoted(is_valid, "a value without < or a stray &"));
            attributes.push((name, kind, default.transpose()?));
        }
        Ok(Declaration::Attributes(element, attributes))
    }

    fn attribute_type(&mut self) -> Parsed<&'static str> {
        if let Some(kind) = self.eat_any(&ATTRIBUTE_TYPES) {
            return Ok(kind);
        }
        let split = if self.eat("NOTATION") {
            self.space().map(|()| split_name as _)?
        } else {
            split_name_token as _
        };
        self.eat("(").then_some(()).ok_or("an attribute's type")?;
        self.eat_space();
        self.token(split)?;
        self.alternatives(split).map(|_| "NMTOKEN")
    }

    fn entity(&mut self, is_internal: bool) -> Parsed<Declaration<'a>> {
        let mark = if self.eat("%") { self.space().map(|()| "%")? } else { "" };
        let name = format!("{mark}{}", self.name_and_space()?);
        if self.rest.starts_with(['"', '\'']) {
            let is_valid = |value: &str| !(is_internal && value.contains('%')) && has_whole_references(value);
            return Ok(Declaration::InternalEntity(
                name,
                self.quoted(is_valid, "a text without % or a stray &")?,
            ));
        }
        let id = self.external_id(false)?;
        if mark.is_empty() && self.eat_space() && self.eat("NDATA") {
            return self.space().and_then(|()| self.name()).map(|_| Declaration::UnparsedEntity(name, id));
        }
        Ok(Declaration::ExternalEntity(name, id))
    }
}

/// Whether each `&` starts a reference. A number in one is checked when it is expanded.
fn has_whole_references(text: &str) -> bool {
    text.split('&').skip(1).all(|reference| {
        let (name, rest) =
            reference.strip_prefix('#').map_or_else(|| split_name(reference), split_name_token);
        !name.is_empty() && rest.starts_with(';')
    })
}

fn is_public_id(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" \r\n-'()+,./:=?;!*#@$_%".contains(&byte))
}
