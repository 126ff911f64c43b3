//! The start tags of a member that is only looked up in, such as a list of sheets or of styles.

use std::collections::HashMap;

use crate::model::{Problem, Span};
use crate::read::fault::{Fault, Result};
use crate::read::source::packed::Archive;
use crate::read::syntax::markup::Markup;
use crate::read::syntax::sink::{Sink, local_name};

/// Its name and those of its attributes have no prefix.
pub struct Tag {
    pub name: String,
    /// 0 for the root.
    pub depth: usize,
    attributes: HashMap<String, String>,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }
}

#[derive(Default)]
pub struct Tags {
    pub all: Vec<Tag>,
    depth: usize,
}

impl Tags {
    pub fn of(archive: &mut Archive, member: &str) -> Result<Self> {
        let mut tags = Self::default();
        parse(&archive.unpack(member)?, member, &mut tags).map(|()| tags)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Tag> {
        self.all.iter().filter(move |tag| tag.name == name)
    }
}

pub fn parse(bytes: &[u8], member: &str, sink: &mut impl Sink) -> Result<()> {
    let parsed = Markup::decode(bytes).and_then(|markup| markup.parse(sink));
    parsed.map_err(|error| {
        Fault::general(Problem::Unreadable, format!("cannot read {member}: {}", error.message()))
    })
}

impl Sink for Tags {
    fn open(&mut self, name: &str, _: Span) -> Result<()> {
        let name = local_name(name).to_owned();
        self.all.push(Tag { name, depth: self.depth, attributes: HashMap::new() });
        self.depth += 1;
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str, _: Span) {
        if let Some(tag) = self.all.last_mut() {
            tag.attributes.insert(local_name(name).to_owned(), value.to_owned());
        }
    }

    fn close(&mut self, _: Span) {
        self.depth -= 1;
    }
}
