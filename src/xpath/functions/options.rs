//! The map of options that some functions take.

use crate::xpath::{Item, Map, Result, Sequence, Text, fail, parse_built_in_type};

#[derive(Clone, Copy)]
pub struct Options<'a>(pub Option<&'a Map>);

impl Options<'_> {
    /// An option's value as a type, which needs no `xs:`.
    pub fn get(self, name: &str, wanted: &str) -> Result<Option<Sequence>> {
        let Some(value) = self.0.and_then(|map| map.named(name)) else { return Ok(None) };
        parse_built_in_type(wanted)?
            .convert(value.clone())
            .map(Some)
            .map_err(|error| error.about(format_args!("the option {name}")))
    }

    pub fn flag(self, name: &str) -> Result<bool> {
        Ok(matches!(self.get(name, "boolean")?, Some(Sequence::One(Item::Boolean(true)))))
    }

    /// One of some words, by default the first.
    pub fn choice(self, name: &str, allowed: &[&str]) -> Result<Text> {
        let word = self.get(name, "string")?.map_or(allowed[0].into(), |value| value[0].to_text());
        if !allowed.contains(&&*word) {
            fail!("FOJS0005", "the option {name} takes one of {}", allowed.join(", "));
        }
        Ok(word)
    }
}
