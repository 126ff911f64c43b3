//! The declarations of a DOCTYPE that change what a document says: entities, default attributes and
//! types. Other files are read only if the sink supplies them.

use std::collections::HashMap;

use super::entities::{Entities, Entity};
use super::syntax::{skip_space, split_name};
use crate::read::fault::Result;
use crate::read::limits;
use crate::read::syntax::sink::{External, Sink};

/// For an element's name, its default attributes with their unexpanded values.
pub type Defaults = HashMap<String, Vec<(String, String)>>;

pub struct Doctype<'a, S> {
    pub entities: &'a mut Entities,
    pub defaults: &'a mut Defaults,
    pub sink: &'a mut S,
    pub offset: u64,
}

impl<S: Sink> Doctype<'_, S> {
    /// Reads what stands between `<!DOCTYPE` and its `>`.
    pub fn read(&mut self, doctype: &str) -> Result<()> {
        let ((head, subset), base) = (words_until(doctype, '['), self.sink.base_uri().to_owned());
        self.declarations(subset, &base)?;
        // The DTD comes last, as if a parameter entity named it.
        let Some(id) = head.get(1..).and_then(<[_]>::last).and_then(|id| unquoted(id)) else { return Ok(()) };
        self.entities.declare("%".to_owned(), Entity::External(crate::uri::resolve(id, &base)));
        self.parameter_entity("%", &base)
    }

    fn declarations(&mut self, mut rest: &str, base: &str) -> Result<()> {
        while let Some(start) = rest.find(['<', '%']) {
            rest = &rest[start..];
            let skip_to = |end: &str| rest.split_once(end).map_or("", |(_, after)| after);
            rest = if rest.starts_with("<!--") {
                skip_to("-->")
            } else if rest.starts_with("<?") {
                skip_to("?>")
            } else if let Some((keyword, inside)) =
                rest.strip_prefix("<![").and_then(|section| section.split_once('['))
            {
                if self.expanded(keyword)?.trim() == "IGNORE" { after_section(inside) } else { inside }
            } else if let Some(reference) = rest.strip_prefix('%') {
                let (name, after) = split_name(reference);
                self.parameter_entity(&format!("%{name}"), base)?;
                after
            } else {
                let (words, after) = words_until(rest, '>');
                let expand = |word: &&str| {
                    if unquoted(word).is_some() { Ok((*word).to_owned()) } else { self.expanded(word) }
                };
                let text = words.iter().map(expand).collect::<Result<Vec<_>>>()?.join(" ");
                self.declaration(&words_until(&text, '>').0, base)?;
                after
            };
        }
        Ok(())
    }

    fn parameter_entity(&mut self, name: &str, base: &str) -> Result<()> {
        let (text, base) = match self.entities.get(name).cloned() {
            Some(Entity::Internal(text)) => (Some(text), base.to_owned()),
            Some(Entity::External(uri)) => {
                (self.sink.external(&uri, External::Declarations).map(Into::into), uri)
            }
            None => (None, String::new()),
        };
        self.entities.has_external_declarations |= text.is_none();
        let Some(text) = text else { return Ok(()) };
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

    fn declaration(&mut self, words: &[&str], base: &str) -> Result<()> {
        match words {
            ["<!ENTITY", "%", name, definition @ ..] => self.entity(format!("%{name}"), definition, base)?,
            ["<!ENTITY", name, definition @ ..] => self.entity((*name).to_owned(), definition, base)?,
            ["<!ELEMENT", name, model @ ..]
                if model != ["ANY"] && !model.iter().any(|word| word.contains("#PCDATA")) =>
            {
                self.sink.declare_element_content(name)
            }
            ["<!ATTLIST", element, definitions @ ..] => {
                let ends_definition =
                    |word: &&str| unquoted(word).is_some() || matches!(*word, "#REQUIRED" | "#IMPLIED");
                for definition in definitions.split_inclusive(ends_definition) {
                    if let [name, kind, .., value] = definition {
                        self.sink.declare_attribute(element, name, kind);
                        self.default(element, name, unquoted(value))?;
                    }
                }
            }
            _ => {}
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
    fn entity(&mut self, name: String, definition: &[&str], base: &str) -> Result<()> {
        let Some(value) = definition.first().and_then(|value| unquoted(value)) else {
            let id = definition.iter().rev().find_map(|word| unquoted(word)).unwrap_or_default();
            self.entities.declare(name, Entity::External(crate::uri::resolve(id, base)));
            return Ok(());
        };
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

fn unquoted(word: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote))
}

/// The words and quoted strings before the first unquoted `end`, and the text after it.
fn words_until(mut text: &str, end: char) -> (Vec<&str>, &str) {
    let mut words = Vec::new();
    loop {
        text = skip_space(text);
        let length = match text.chars().next() {
            None => return (words, text),
            Some(symbol) if symbol == end => return (words, &text[1..]),
            Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|inside| inside + 2),
            Some(_) => text.find([end, ' ', '\t', '\r', '\n', '"', '\'']),
        };
        let (word, rest) = text.split_at(length.unwrap_or(text.len()));
        words.push(word);
        text = rest;
    }
}
