//! The declarations of a DOCTYPE that change what a document says: entities, default attributes and
//! types. Other files are read only if the sink supplies them.

use std::collections::HashMap;

use super::entities::{Entities, Entity};
use super::grammar::{Cursor, Declaration};
use super::syntax::split_name;
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::syntax::sink::{External, ExternalId, Sink};

/// For an element's name, its default attributes with their unexpanded values.
pub type Defaults = HashMap<String, Vec<(String, String)>>;

pub struct Doctype<'a, S> {
    pub entities: &'a mut Entities,
    pub defaults: &'a mut Defaults,
    pub sink: &'a mut S,
    pub offset: u64,
}

impl<S: Sink> Doctype<'_, S> {
    /// Reads a whole `<!DOCTYPE …>` that ends at the offset `end`.
    pub fn read(&mut self, source: &str, end: u64) -> Result<()> {
        let (mut cursor, base) = (Cursor { rest: source }, self.sink.base_uri().to_owned());
        let fault = |cursor: &Cursor<'_>, wanted: &str| {
            Fault::malformed(
                end.saturating_sub(cursor.rest.len() as u64),
                format!("expected {wanted} here in the DOCTYPE"),
            )
        };
        let dtd = cursor.doctype().map_err(|wanted| fault(&cursor, wanted))?;
        if cursor.eat("[") {
            while !cursor.eat("]") {
                if !cursor.eat_space() {
                    self.declare(
                        cursor.markup_declaration(true).map_err(|wanted| fault(&cursor, wanted))?,
                        &base,
                    )?;
                }
            }
        }
        cursor.close().map_err(|wanted| fault(&cursor, wanted))?;
        // The DTD comes last, as if a parameter entity named it.
        let Some(id) = dtd else { return Ok(()) };
        self.declare(Declaration::ExternalEntity("%".into(), id), &base)?;
        self.parameter_entity("%", &base)
    }

    /// The text of a DTD or a parameter entity. It may have conditional sections, and references inside its declarations.
    fn declarations(&mut self, mut rest: &str, base: &str) -> Result<()> {
        while let Some(start) = rest.find(['<', '%']) {
            rest = &rest[start..];
            if let Some((keyword, inside)) =
                rest.strip_prefix("<![").and_then(|section| section.split_once('['))
            {
                rest =
                    if self.expanded(keyword)?.trim() == "IGNORE" { after_section(inside) } else { inside };
                continue;
            }
            let mut text = String::new();
            for (index, part) in parts_of_declaration(rest).into_iter().enumerate() {
                text += &if index % 2 == 0 { self.expanded(part)? } else { part.to_owned() };
                rest = &rest[part.len()..];
            }
            // What a skipped file would have declared may be missing here, so a flaw is no error.
            Cursor { rest: &text }
                .markup_declaration(false)
                .map_or(Ok(()), |declaration| self.declare(declaration, base))?;
        }
        Ok(())
    }

    fn parameter_entity(&mut self, name: &str, base: &str) -> Result<()> {
        let found = match self.entities.get(name).cloned() {
            Some(Entity::Internal(text)) => Some((text, base.to_owned())),
            Some(Entity::External(id)) => {
                self.sink.external(&id, External::Declarations).map(|file| (file.text.into(), file.uri))
            }
            None => None,
        };
        self.entities.has_external_declarations |= found.is_none();
        let Some((text, base)) = found else { return Ok(()) };
        self.entities.enter(name, &text, self.offset)?;
        self.declarations(&text, &base)?;
        self.entities.leave();
        Ok(())
    }

    /// A text with its parameter entities replaced. Never with another file's text, which could leak.
    fn expanded(&mut self, text: &str) -> Result<String> {
        let mut pieces = text.split('%');
        let mut all = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, after) = split_name(piece);
            match (self.entities.get(&format!("%{name}")).cloned(), after.strip_prefix(';')) {
                (Some(Entity::Internal(text)), Some(after)) => {
                    self.entities.grow(text.len(), self.offset)?;
                    all.extend([&text, after]);
                }
                _ => all.extend(["%", piece]),
            }
        }
        Ok(all)
    }

    fn declare(&mut self, declaration: Declaration<'_>, base: &str) -> Result<()> {
        match declaration {
            Declaration::ElementContent(element) => self.sink.declare_element_content(element),
            Declaration::Attributes(element, attributes) => {
                for (name, kind, default) in attributes {
                    self.sink.declare_attribute(element, name, kind);
                    self.default(element, name, default)?;
                }
            }
            Declaration::InternalEntity(name, value) => self.entity(name, value)?,
            Declaration::ExternalEntity(name, [public, system]) => {
                let id = ExternalId { public: public.into(), uri: crate::uri::resolve(system, base) };
                self.entities.declare(name, Entity::External(id))
            }
            Declaration::UnparsedEntity(name, [public, system]) => {
                self.sink.declare_unparsed_entity(&name, &crate::uri::resolve(system, base), public)
            }
            Declaration::Reference(name) => self.parameter_entity(&format!("%{name}"), base)?,
            Declaration::Other => {}
        }
        Ok(())
    }

    fn default(&mut self, element: &str, name: &str, value: Option<&str>) -> Result<()> {
        let Some(value) = value else { return Ok(()) };
        // Its references must be sound even if no element takes it.
        if !self.entities.has_external_declarations {
            self.entities.expand_into(&mut String::new(), value, false, self.offset)?;
        }
        let defaults = self.defaults.entry(element.to_owned()).or_default();
        if defaults.len() < limits::ATTRIBUTES && defaults.iter().all(|(known, _)| known != name) {
            defaults.push((name.to_owned(), value.to_owned()));
        }
        Ok(())
    }

    /// Character references are replaced now, and entity references where the entity is used.
    fn entity(&mut self, name: String, value: &str) -> Result<()> {
        let (value, mut text) = (self.expanded(value)?, String::new());
        let mut rest = value.as_str();
        while let Some((plain, reference)) = rest.split_once("&#")
            && let Some((number, after)) = reference.split_once(';')
        {
            text.push_str(plain);
            text.push(self.entities.character(number, self.offset)?);
            rest = after;
        }
        self.entities.declare(name, Entity::Internal((text + rest).into()));
        Ok(())
    }
}

/// What follows the `]]>` of a conditional section, which may hold others.
fn after_section(mut text: &str) -> &str {
    let mut depth = 1;
    while depth > 0 {
        let (inside, after) = text.split_once("]]>").unwrap_or_default();
        (text, depth) = (after, depth + inside.matches("<![").count() - 1);
    }
    text
}

/// The declaration, comment or reference at the start of a text, cut so that every second part is in quotes.
fn parts_of_declaration(mut text: &str) -> Vec<&str> {
    let through = |text: &str, end: &str| text[1..].find(end).map_or(text.len(), |at| 1 + at + end.len());
    if let Some((_, end)) =
        [("<!--", "-->"), ("<?", "?>"), ("%", ";")].into_iter().find(|(start, _)| text.starts_with(start))
    {
        return vec!["", &text[..through(text, end)]];
    }
    let mut parts = Vec::new();
    while let Some(at) = text.find(['"', '\'', '>']).filter(|&at| !text[at..].starts_with('>')) {
        let end = at + through(&text[at..], &text[at..=at]);
        parts.extend([&text[..at], &text[at..end]]);
        text = &text[end..];
    }
    parts.push(text.split_inclusive('>').next().unwrap_or_default());
    parts
}
