//! From a parser's events to a tree that XPath can walk, for a stylesheet or for a mapping.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::sink::{External, ExternalFile, ExternalId, Sink};
use crate::model::{Problem, Span};
use crate::read::fault::{Fault, Result as SinkResult};
use crate::read::limits;
use crate::xpath::{
    self, Builder, Inheritance, Kind, Name, Namespaces, Node, fail, split_qname, trim, uris, words,
};

/// Which text that is only white space a document loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strip {
    /// Only what the stylesheet says.
    None,
    /// Also where a DTD allows no text.
    #[default]
    Ignorable,
    /// All.
    All,
}

/// Gives the text of a file that a document names.
type Fetch<'a> = &'a mut dyn FnMut(&ExternalId, External) -> Option<ExternalFile>;

#[derive(Default)]
pub struct Loading<'a> {
    pub uri: &'a str,
    pub strip: Strip,
    /// Whether the stylesheet strips the white space in an element.
    pub strips: Option<&'a dyn Fn(&Name) -> bool>,
    pub external: Option<Fetch<'a>>,
    /// Gives the namespace of each prefix, in place of the document's declarations.
    pub namespace_for: Option<fn(&str) -> &str>,
    pub records_ends: bool,
    /// The bytes of the document, if that is known.
    pub length: usize,
}

pub struct Loaded {
    pub root: Node,
    /// If they were asked for: where each element ends, by its offset.
    pub ends: HashMap<u64, u64>,
}

impl<'a> Loading<'a> {
    /// `parse` gives the loader its events.
    pub fn load(self, parse: impl FnOnce(&mut Loader<'a>) -> SinkResult<()>) -> SinkResult<Loaded> {
        let mut loader = Loader {
            builder: Builder::new(self.uri.into()),
            loading: self,
            open: Vec::new(),
            tag: Tag::default(),
            text: String::new(),
            text_offset: 0,
            names: HashMap::default(),
            element_content: HashSet::default(),
            attribute_types: HashMap::default(),
            ends: HashMap::default(),
            failure: None,
        };
        loader.builder.reserve(loader.loading.length);
        loader.attempt(|loader| loader.builder.start_document());
        parse(&mut loader)?;
        loader.builder.end();
        match loader.failure {
            None => Ok(Loaded { root: loader.builder.finish(), ends: loader.ends }),
            Some((offset, error)) if error.code().is_none() => {
                Err(Fault::new(Problem::Limit, offset, error.cause()))
            }
            Some((offset, error)) => Err(Fault::malformed(offset, error.cause())),
        }
    }
}

pub struct Loader<'a> {
    loading: Loading<'a>,
    ends: HashMap<u64, u64>,
    builder: Builder,
    open: Vec<Open>,
    tag: Tag,
    /// Text comes in pieces, and can be judged only whole.
    text: String,
    text_offset: u32,
    /// The last meaning of each name as it is written.
    names: HashMap<String, Name>,
    element_content: HashSet<String>,
    /// For each element and attribute whose type is not CDATA, whether it is ID.
    attribute_types: HashMap<(String, String), bool>,
    failure: Option<(u64, xpath::Error)>,
}

#[derive(Clone, Default)]
struct Open {
    start: u64,
    namespaces: Namespaces,
    preserves_space: bool,
    drops_space: bool,
}

/// A start tag, whose names mean nothing until all its attributes are known.
#[derive(Default)]
struct Tag {
    /// Its name, then each attribute's name and value. Empty between tags.
    text: String,
    name_length: usize,
    /// Where each name and value is in that text, and the attribute's offset in its document.
    attributes: Vec<(Range<usize>, Range<usize>, u32)>,
}

impl Loader<'_> {
    /// The parser cannot be stopped at every event, so the first failure is kept for the end.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> xpath::Result<()>) {
        if self.failure.is_none() {
            self.failure = work(self).err().map(|error| (self.builder.offset.into(), error));
        }
    }

    /// Adds the start tag and the text that are waiting.
    fn flush(&mut self) {
        if !self.tag.text.is_empty() {
            let mut tag = std::mem::take(&mut self.tag);
            self.attempt(|loader| loader.start(&tag));
            tag.text.clear();
            tag.attributes.clear();
            self.tag = tag;
        }
        let drops_space = self.open.last().is_some_and(|parent| parent.drops_space);
        let content = if drops_space { trim(&self.text) } else { &self.text };
        if !content.is_empty() {
            self.builder.offset = self.text_offset;
            self.attempt(|loader| loader.builder.text(&loader.text, false));
        }
        self.text.clear();
    }

    fn name(&mut self, written: &str, namespaces: &Namespaces, default_uri: &str) -> xpath::Result<Name> {
        if let Some(namespace_for) = self.loading.namespace_for {
            return Ok(split_qname(written).map_or_else(
                || Name::plain(written),
                |(prefix, local)| Name::new(prefix, namespace_for(prefix), local),
            ));
        }
        let still_holds = |name: &&Name| match name.prefix() {
            "" => name.is_in(default_uri),
            prefix => namespaces.uri_of(prefix) == Some(name.uri()),
        };
        if let Some(known) = self.names.get(written).filter(still_holds) {
            return Ok(known.clone());
        }
        let name = namespaces.resolve(written, default_uri)?;
        self.names.insert(written.to_owned(), name.clone());
        Ok(name)
    }

    fn start(&mut self, tag: &Tag) -> xpath::Result<()> {
        let (written, mut open) =
            (&tag.text[..tag.name_length], self.open.last().cloned().unwrap_or_default());
        let attributes = || {
            tag.attributes.iter().map(|(name, value, _)| (&tag.text[name.clone()], &tag.text[value.clone()]))
        };
        let declared_prefix =
            |name| if name == "xmlns" { Some("") } else { str::strip_prefix(name, "xmlns:") };
        open.start = self.builder.offset.into();
        let declarations = attributes().filter_map(|(name, value)| Some((declared_prefix(name)?, value)));
        for (prefix, uri) in declarations.filter(|_| self.loading.namespace_for.is_none()) {
            if prefix == "xmlns" || (prefix == "xml") != (uri == uris::XML) {
                fail!("FODC0002", "the prefix \"{prefix}\" cannot stand for {uri}");
            }
            open.namespaces = open.namespaces.with(prefix, uri);
        }
        let name = self.name(written, &open.namespaces, open.namespaces.default_uri())?;
        if let Some((_, value)) = attributes().find(|&(name, _)| name == "xml:space") {
            open.preserves_space = trim(value) == "preserve";
        }
        open.drops_space = (self.loading.strip != Strip::None && self.element_content.contains(written))
            || (!open.preserves_space
                && (self.loading.strip == Strip::All
                    || self.loading.strips.is_some_and(|strips| strips(&name))));
        self.builder.start_element(name, open.namespaces.clone(), Inheritance::Nothing)?;
        let placed = attributes().zip(&tag.attributes);
        for ((attribute, value), &(.., offset)) in
            placed.filter(|&((name, _), _)| declared_prefix(name).is_none())
        {
            self.builder.offset = offset;
            let name = self.name(attribute, &open.namespaces, "")?;
            let types = Some(&self.attribute_types).filter(|types| !types.is_empty());
            match types.and_then(|types| types.get(&(written.to_owned(), attribute.to_owned()))) {
                Some(&is_id) => {
                    self.builder.attribute(&name, &words(value).collect::<Vec<_>>().join(" "), is_id)?
                }
                None => self.builder.attribute(&name, value, false)?,
            }
        }
        self.open.push(open);
        Ok(())
    }
}

impl Sink for Loader<'_> {
    const NORMALIZES: bool = true;

    fn open(&mut self, name: &str, tag: Span) -> SinkResult<()> {
        self.flush();
        if self.open.len() == limits::NESTING && self.loading.namespace_for.is_some() {
            return Err(Fault::too_deep(tag.start));
        }
        self.builder.offset = u32::try_from(tag.start)
            .map_err(|_| Fault::general(Problem::Limit, xpath::limits::out_of_memory().cause()))?;
        self.tag.text.push_str(name);
        self.tag.name_length = name.len();
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: &str, span: Span) {
        let start = self.tag.text.len();
        self.tag.text.extend([name, value]);
        self.tag.attributes.push((
            start..start + name.len(),
            start + name.len()..self.tag.text.len(),
            span.start as u32,
        ));
    }

    fn text(&mut self, text: &str, offset: u64) -> SinkResult<()> {
        self.text_offset = if self.text.is_empty() { offset as u32 } else { self.text_offset };
        self.text.push_str(text);
        Ok(())
    }

    fn close(&mut self, tag: Span) {
        self.flush();
        if let Some(open) = self.open.pop().filter(|_| self.loading.records_ends) {
            self.ends.entry(open.start).or_insert(tag.end);
        }
        self.builder.end();
    }

    fn instruction(&mut self, target: &str, data: &str) {
        self.flush();
        self.attempt(|loader| {
            loader.builder.add_leaf(Kind::ProcessingInstruction, Some(&Name::plain(target)), data)
        });
    }

    fn comment(&mut self, text: &str) {
        self.flush();
        self.attempt(|loader| loader.builder.add_leaf(Kind::Comment, None, text));
    }

    fn declare_element_content(&mut self, element: &str) {
        self.element_content.insert(element.to_owned());
    }

    fn declare_attribute(&mut self, element: &str, attribute: &str, kind: &str) {
        if kind.starts_with("IDREF") {
            self.builder.doctype().references.push([element.into(), attribute.into()]);
        }
        if kind != "CDATA" {
            self.attribute_types.entry((element.to_owned(), attribute.to_owned())).or_insert(kind == "ID");
        }
    }

    fn declare_unparsed_entity(&mut self, name: &str, uri: &str, public_id: &str) {
        self.builder.doctype().entities.push([name, uri, public_id].map(Into::into));
    }

    fn base_uri(&self) -> &str {
        self.loading.uri
    }

    fn external(&mut self, id: &ExternalId, kind: External) -> Option<ExternalFile> {
        self.loading.external.as_mut()?(id, kind)
    }
}
