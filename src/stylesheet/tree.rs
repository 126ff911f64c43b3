//! From the XML parser's events to a tree, with its namespaces resolved.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::model::{Diagnostic, Problem, Span};
use crate::read::{External, Markup, Sink, SinkResult};
use crate::xpath::{self, Bequest, Builder, Kind, Name, Namespaces, Node, fail, trim, uris, words};
use crate::xslt::Strips;

/// Which text that is only white space a document loses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Strip {
    /// Only what the stylesheet says.
    None,
    /// Also where a DTD allows no text.
    #[default]
    Ignorable,
    /// All.
    All,
}

pub struct Loading<'a> {
    pub uri: &'a str,
    pub strip: Strip,
    pub strips: Strips<'a>,
    /// Gives the other files that the document names.
    pub external: &'a mut dyn FnMut(&str, External) -> Option<String>,
}

impl Loading<'_> {
    pub fn tree_of(self, markup: &Markup) -> Result<Node, Diagnostic> {
        let mut loader = Loader {
            builder: Builder::new(self.uri.into()),
            loading: self,
            open: Vec::new(),
            tag: Tag::default(),
            text: String::new(),
            text_offset: 0,
            names: HashMap::new(),
            element_content: HashSet::new(),
            attribute_types: HashMap::new(),
            failure: None,
        };
        loader.attempt(|loader| loader.builder.start_document());
        markup.parse(&mut loader)?;
        loader.builder.end();
        match loader.failure {
            None => Ok(loader.builder.finish()),
            Some((offset, error)) if error.code().is_none() => {
                Err(markup.diagnose(Problem::Limit, offset, error.cause()))
            }
            Some((offset, error)) => Err(markup.diagnose(
                Problem::NotWellFormed,
                offset,
                format!("not well-formed: {}", error.cause()),
            )),
        }
    }
}

struct Loader<'a> {
    loading: Loading<'a>,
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
    failure: Option<(usize, xpath::Error)>,
}

#[derive(Clone, Default)]
struct Open {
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
            self.failure = work(self).err().map(|error| (self.builder.offset as usize, error));
        }
    }

    /// Adds the start tag and the text that are waiting.
    fn flush(&mut self) {
        let mut tag = std::mem::take(&mut self.tag);
        if !tag.text.is_empty() {
            self.attempt(|loader| loader.start(&tag));
            tag.text.clear();
            tag.attributes.clear();
        }
        self.tag = tag;
        if !(self.open.last().is_some_and(|parent| parent.drops_space) && trim(&self.text).is_empty()) {
            self.builder.offset = self.text_offset;
            self.attempt(|loader| loader.builder.text(&loader.text, false));
        }
        self.text.clear();
    }

    fn name(&mut self, written: &str, namespaces: &Namespaces, default_uri: &str) -> xpath::Result<Name> {
        let still_holds = |name: &&Name| match name.prefix() {
            "" => name.uri() == default_uri,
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
        let (written, mut own) =
            (&tag.text[..tag.name_length], self.open.last().cloned().unwrap_or_default());
        let attributes = || {
            tag.attributes.iter().map(|(name, value, _)| (&tag.text[name.clone()], &tag.text[value.clone()]))
        };
        let declared_prefix =
            |name| if name == "xmlns" { Some("") } else { str::strip_prefix(name, "xmlns:") };
        for (prefix, uri) in attributes().filter_map(|(name, value)| Some((declared_prefix(name)?, value))) {
            if prefix == "xmlns" || (prefix == "xml") != (uri == uris::XML) {
                fail!("FODC0002", "the prefix \"{prefix}\" cannot stand for {uri}");
            }
            own.namespaces = own.namespaces.with(prefix, uri);
        }
        let name = self.name(written, &own.namespaces, own.namespaces.default_uri())?;
        if let Some((_, value)) = attributes().find(|&(name, _)| name == "xml:space") {
            own.preserves_space = trim(value) == "preserve";
        }
        own.drops_space = (self.loading.strip != Strip::None && self.element_content.contains(written))
            || (!own.preserves_space && (self.loading.strip == Strip::All || (self.loading.strips)(&name)));
        self.builder.start_element(name, own.namespaces.clone(), Bequest::Nothing)?;
        let placed = attributes().zip(&tag.attributes);
        for ((attribute, value), &(.., offset)) in
            placed.filter(|&((name, _), _)| declared_prefix(name).is_none())
        {
            self.builder.offset = offset;
            let name = self.name(attribute, &own.namespaces, "")?;
            let types = Some(&self.attribute_types).filter(|types| !types.is_empty());
            match types.and_then(|types| types.get(&(written.to_owned(), attribute.to_owned()))) {
                Some(&is_id) => {
                    self.builder.attribute(&name, &words(value).collect::<Vec<_>>().join(" "), is_id)?
                }
                None => self.builder.attribute(&name, value, false)?,
            }
        }
        self.open.push(own);
        Ok(())
    }
}

impl Sink for Loader<'_> {
    const NORMALIZES: bool = true;

    fn open(&mut self, name: &str, tag: Span) -> SinkResult<()> {
        self.flush();
        self.builder.offset = tag.start as u32;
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

    fn close(&mut self, _: Span) {
        self.flush();
        self.open.pop();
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
        if kind != "CDATA" {
            self.attribute_types.entry((element.to_owned(), attribute.to_owned())).or_insert(kind == "ID");
        }
    }

    fn base_uri(&self) -> &str {
        self.loading.uri
    }

    fn external(&mut self, uri: &str, kind: External) -> Option<String> {
        (self.loading.external)(uri, kind)
    }
}
