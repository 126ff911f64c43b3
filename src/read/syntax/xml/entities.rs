//! Character and entity references, and the bound on how much text they may add.

use std::collections::HashMap;
use std::sync::Arc;

use super::syntax::{is_allowed, split_name};
use crate::model::Problem;
use crate::read::fault::{Fault, Result};
use crate::read::limits;
use crate::read::syntax::html;
use crate::read::syntax::sink::{External, ExternalId, Sink};

/// What each expansion counts as at least, so that empty entities cannot be nested for free.
const LEAST_COST: u64 = 16;

#[derive(Default)]
pub struct Entities {
    /// Parameter entities keep their `%`.
    declared: HashMap<String, Entity>,
    /// Whether declarations may exist in a file that is never opened.
    pub has_external_declarations: bool,
    /// XML 1.1 lets references name control characters.
    pub allows_controls: bool,
    /// The entities being expanded, outermost first.
    expanding: Vec<String>,
    growth: u64,
}

#[derive(Clone)]
pub enum Entity {
    Internal(Arc<str>),
    External(ExternalId),
}

pub enum Replacement {
    Character(char),
    Text(String),
    /// The text of an entity, to be parsed in turn. [`Entities::leave`] must follow.
    Markup(Arc<str>),
}

impl Entities {
    /// The first declaration of a name is the one that counts.
    pub fn declare(&mut self, name: String, entity: Entity) {
        self.declared.entry(name).or_insert(entity);
    }

    pub fn get(&self, name: &str) -> Option<&Entity> {
        self.declared.get(name)
    }

    /// Gives an external entity the text of its file, if the sink has that.
    pub fn fetch(&mut self, name: &str, sink: &mut impl Sink) {
        if let Some(entity) = self.declared.get_mut(name)
            && let Entity::External(id) = entity
            && let Some(file) = sink.external(id, External::Content)
        {
            *entity = Entity::Internal(file.text.into());
        }
    }

    /// What `&name;` stands for.
    pub fn resolve(&mut self, name: &str, offset: u64) -> Result<Replacement> {
        if let Some(number) = name.strip_prefix('#') {
            return self.character(number, offset).map(Replacement::Character);
        }
        if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
            return Ok(Replacement::Character(char::from(text.as_bytes()[0])));
        }
        if name.is_empty() || !split_name(name).1.is_empty() {
            return Err(Fault::malformed(offset, STRAY_AMPERSAND));
        }
        let external = |cause: &str| {
            let message = format!("the entity &{name}; {cause}, and gridpress opens no external entity");
            Err(Fault::new(Problem::ExternalEntity, offset, message))
        };
        match self.declared.get(name).cloned() {
            Some(Entity::Internal(text)) => {
                self.enter(name, &text, offset).map(|()| Replacement::Markup(text))
            }
            Some(Entity::External(_)) => external("stands for another file"),
            None => match html::named_entity(name) {
                Some(text) => Ok(Replacement::Text(text)),
                None if self.has_external_declarations => external("is not declared in this file"),
                None => Err(Fault::malformed(offset, format!("the entity &{name}; is not declared"))),
            },
        }
    }

    /// Starts to expand an entity.
    pub fn enter(&mut self, name: &str, text: &str, offset: u64) -> Result<()> {
        if self.expanding.iter().any(|outer| outer == name) {
            return Err(Fault::malformed(offset, format!("the entity {name} refers to itself")));
        }
        if self.expanding.len() == limits::ENTITY_NESTING {
            let message = format!("entities are nested deeper than the limit of {}", limits::ENTITY_NESTING);
            return Err(Fault::new(Problem::Limit, offset, message));
        }
        self.grow(text.len(), offset)?;
        self.expanding.push(name.to_owned());
        Ok(())
    }

    pub fn leave(&mut self) {
        self.expanding.pop();
    }

    /// Accounts for text that the document does not spell out.
    pub fn grow(&mut self, bytes: usize, offset: u64) -> Result<()> {
        self.growth += LEAST_COST.max(bytes as u64);
        if self.growth > limits::ENTITY_ALLOWANCE + limits::ENTITY_GROWTH * offset {
            let (allowance, factor) = (limits::ENTITY_ALLOWANCE >> 20, limits::ENTITY_GROWTH);
            let message =
                format!("entities expand past the limit of {allowance} MiB plus {factor} times the input");
            return Err(Fault::new(Problem::Limit, offset, message));
        }
        Ok(())
    }

    /// The character for what follows `&#`.
    pub fn character(&self, number: &str, offset: u64) -> Result<char> {
        let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |hex| (hex, 16));
        let code = u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'));
        let allowed =
            |&symbol: &char| is_allowed(symbol) || (self.allows_controls && matches!(symbol, '\u{1}'..' '));
        let character = code.and_then(char::from_u32).filter(allowed);
        character
            .ok_or_else(|| Fault::malformed(offset, format!("&#{number}; is no character that XML allows")))
    }

    /// Appends an attribute's value with its references expanded, and if it `normalizes` with spaces
    /// for its tabs and line ends.
    pub fn expand_into(
        &mut self,
        out: &mut String,
        value: &str,
        normalizes: bool,
        offset: u64,
    ) -> Result<()> {
        let spaced = normalizes.then(|| value.replace(['\t', '\n', '\r'], " "));
        let mut value = spaced.as_deref().unwrap_or(value);
        while let Some((plain, reference)) = value.split_once('&') {
            let (name, rest) =
                reference.split_once(';').ok_or_else(|| Fault::malformed(offset, STRAY_AMPERSAND))?;
            out.push_str(plain);
            match self.resolve(name, offset)? {
                Replacement::Character(symbol) => out.push(symbol),
                Replacement::Text(text) => out.push_str(&text),
                Replacement::Markup(text) if text.contains('<') => {
                    return Err(Fault::malformed(
                        offset,
                        format!("&{name}; puts `<` in an attribute's value"),
                    ));
                }
                Replacement::Markup(text) => {
                    self.expand_into(out, &text, normalizes, offset)?;
                    self.leave();
                }
            }
            if out.len() > limits::TOKEN {
                return Err(Fault::too_long(offset, "an attribute's value"));
            }
            value = rest;
        }
        out.push_str(value);
        Ok(())
    }
}

pub const STRAY_AMPERSAND: &str = "an `&` that starts no reference must be written `&amp;`";
