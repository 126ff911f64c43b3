//! Holds a DOCTYPE and its internal subset to the grammar of XML 1.0. Each function is the
//! production of the same name there.

use super::syntax::{skip_space, split_name, split_name_token};
use crate::read::fault::{Fault, Result};

/// Brackets inside brackets in a content model.
const DEEPEST_MODEL: usize = 200;
const ATTRIBUTE_TYPES: [&str; 8] =
    ["CDATA", "IDREFS", "IDREF", "ID", "ENTITY", "ENTITIES", "NMTOKENS", "NMTOKEN"];

/// Checks a whole `<!DOCTYPE …>` that ends at the offset `end`.
pub fn check_doctype(source: &str, end: u64) -> Result<()> {
    let mut cursor = Cursor { rest: source };
    cursor.doctype().map_err(|wanted| {
        let offset = end.saturating_sub(cursor.rest.len() as u64);
        Fault::malformed(offset, format!("expected {wanted} here in the DOCTYPE"))
    })
}

/// The error is what was expected where the cursor stopped.
type Checked<T = ()> = std::result::Result<T, &'static str>;

struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    fn eat(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    fn expect(&mut self, word: &'static str) -> Checked {
        self.eat(word).then_some(()).ok_or(word)
    }

    fn eat_space(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = skip_space(self.rest);
        self.rest.len() < before
    }

    fn space(&mut self) -> Checked {
        self.eat_space().then_some(()).ok_or("a space")
    }

    fn token(&mut self, split: fn(&str) -> (&str, &str)) -> Checked<&'a str> {
        let token;
        (token, self.rest) = split(self.rest);
        Some(token).filter(|token| !token.is_empty()).ok_or("a name")
    }

    fn name(&mut self) -> Checked<&'a str> {
        self.token(split_name)
    }

    fn is_at_quote(&self) -> bool {
        self.rest.starts_with(['"', '\''])
    }

    fn quoted(&mut self, is_valid: fn(&str) -> bool, wanted: &'static str) -> Checked {
        let quote = self.rest.get(..1).filter(|_| self.is_at_quote()).ok_or("a text in quotes")?;
        let (inside, rest) = self.rest[1..].split_once(quote).ok_or("a text in quotes")?;
        is_valid(inside).then(|| self.rest = rest).ok_or(wanted)
    }

    fn close(&mut self) -> Checked {
        self.eat_space();
        self.expect(">")
    }

    fn doctype(&mut self) -> Checked {
        self.expect("<!DOCTYPE")?;
        self.space()?;
        self.name()?;
        if self.eat_space() && !self.rest.starts_with(['[', '>']) {
            self.external_id(false)?;
            self.eat_space();
        }
        if self.eat("[") {
            while !self.eat("]") {
                self.markup_declaration()?;
            }
        }
        self.close()
    }

    /// A notation may have a public identifier alone.
    fn external_id(&mut self, is_notation: bool) -> Checked {
        let is_public = self.eat("PUBLIC");
        (is_public || self.eat("SYSTEM")).then_some(()).ok_or("SYSTEM or PUBLIC")?;
        self.space()?;
        if is_public {
            self.quoted(is_public_id, "a public identifier")?;
            if is_notation && skip_space(self.rest).starts_with('>') {
                return Ok(());
            }
            self.space()?;
        }
        self.quoted(|_| true, "")
    }

    fn markup_declaration(&mut self) -> Checked {
        if self.eat_space() {
            Ok(())
        } else if self.eat("%") {
            self.name()?;
            self.expect(";")
        } else if self.eat("<!--") {
            self.rest = self.rest.split_once("--").ok_or("-->")?.1;
            self.expect(">")
        } else if self.eat("<?") {
            self.instruction()
        } else {
            let declarations = [
                ("<!ELEMENT", Self::element as fn(&mut Self) -> _),
                ("<!ATTLIST", Self::attribute_list),
                ("<!ENTITY", Self::entity),
                ("<!NOTATION", Self::notation),
            ];
            let (_, declaration) =
                declarations.into_iter().find(|(keyword, _)| self.eat(keyword)).ok_or("a declaration")?;
            self.space()?;
            declaration(self)?;
            self.close()
        }
    }

    fn instruction(&mut self) -> Checked {
        if self.name()?.eq_ignore_ascii_case("xml") {
            return Err("a name other than xml");
        }
        if !self.rest.starts_with("?>") {
            self.space()?;
        }
        self.rest = self.rest.split_once("?>").ok_or("?>")?.1;
        Ok(())
    }

    fn element(&mut self) -> Checked {
        self.name()?;
        self.space()?;
        if self.eat_any(&["EMPTY", "ANY"]) {
            return Ok(());
        }
        let inside = skip_space(self.rest.strip_prefix('(').ok_or("EMPTY, ANY or (")?);
        let Some(rest) = inside.strip_prefix("#PCDATA") else { return self.particle(0) };
        self.rest = rest;
        let has_names = self.alternatives(split_name)?;
        if self.eat("*") || !has_names { Ok(()) } else { Err("*") }
    }

    /// The rest of `(a | b | c)` after its first member. Returns whether there were more.
    fn alternatives(&mut self, split: fn(&str) -> (&str, &str)) -> Checked<bool> {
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

    fn particle(&mut self, depth: usize) -> Checked {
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

    fn attribute_list(&mut self) -> Checked {
        self.name()?;
        while self.eat_space() && !self.rest.starts_with('>') {
            self.name()?;
            self.space()?;
            self.attribute_type()?;
            self.space()?;
            if !self.eat_any(&["#REQUIRED", "#IMPLIED"]) {
                if self.eat("#FIXED") {
                    self.space()?;
                }
                self.quoted(
                    |value| !value.contains('<') && has_whole_references(value),
                    "a value without < or a stray &",
                )?;
            }
        }
        Ok(())
    }

    fn attribute_type(&mut self) -> Checked {
        if self.eat_any(&ATTRIBUTE_TYPES) {
            return Ok(());
        }
        let split = if self.eat("NOTATION") {
            self.space().map(|()| split_name as _)?
        } else {
            split_name_token as _
        };
        self.eat("(").then_some(()).ok_or("an attribute's type")?;
        self.eat_space();
        self.token(split)?;
        self.alternatives(split).map(drop)
    }

    fn entity(&mut self) -> Checked {
        let is_parameter = self.eat("%");
        if is_parameter {
            self.space()?;
        }
        self.name()?;
        self.space()?;
        if self.is_at_quote() {
            return self.quoted(
                |value| !value.contains('%') && has_whole_references(value),
                "a text without % or a stray &",
            );
        }
        self.external_id(false)?;
        if !is_parameter && self.eat_space() && self.eat("NDATA") {
            self.space()?;
            self.name()?;
        }
        Ok(())
    }

    fn notation(&mut self) -> Checked {
        self.name()?;
        self.space()?;
        self.external_id(true)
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
