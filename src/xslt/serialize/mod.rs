//! From a result tree to bytes, as Saxon-HE 12.5 writes them.
//!
//! ```text
//! tree -> Walker ---------------> an indenter, or none -> Emitter -> Charset
//!         meta, URIs, CDATA,      line breaks             tags and
//!         character maps                                  escapes
//! ```
//!
//! The specification leaves much open, above all the indentation. All of that is as Saxon does it.

mod charset;
mod emitter;
mod html;
mod indent;
mod items;
mod settings;

use std::borrow::Cow;
use std::cell::Cell;

use foldhash::HashMap;

pub use charset::Charset;
pub use items::printable;
pub use settings::{ItemMethod, Method, OUTPUT_ATTRIBUTES, RESULT_DOCUMENT_ATTRIBUTES, Serialization};

use super::sink::Sink;
use crate::xpath::functions::{Normalization, escape_uri};
use crate::xpath::{Item, Kind, Name, Namespaces, Node, Result, Sequence, Text, fail, limits, trim};
use emitter::Emitter;
use indent::{HtmlIndenter, XmlIndenter};

pub const SAXON: &str = "http://saxon.sf.net/";

/// What a character map has put in stands between two of these, and is not escaped. No XML holds one.
const MAPPED: char = '\0';

/// An `xsl:character-map`.
pub struct CharacterMap {
    pub used: Vec<Name>,
    pub replacements: Vec<(char, Text)>,
}

/// A start tag.
struct Tag<'a> {
    name: Name,
    /// Each prefix that it declares, with its URI.
    declarations: Vec<(&'a str, &'a str)>,
    attributes: Vec<(&'a Name, Cow<'a, str>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Escaping {
    Usual,
    None,
    Cdata,
}

/// A stage that takes a document piece by piece.
trait Events {
    fn start(&mut self, tag: &Tag<'_>) -> Result<()>;
    fn end(&mut self, name: &Name) -> Result<()>;
    fn text(&mut self, text: &str, escaping: Escaping) -> Result<()>;
    /// A comment or processing instruction.
    fn remark(&mut self, node: &Node) -> Result<()>;
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Serialization {
    /// The result that some instructions make: one document, or for some methods the items themselves.
    pub fn result_of(&self, uri: &str, fill: impl FnOnce(&mut Sink) -> Result<()>) -> Result<Sequence> {
        match (self.item_method, &self.item_separator) {
            (Some(_), _) if self.builds_tree != Some(true) => Sink::items_of(fill),
            (None, Some(separator)) => {
                let items = Sink::items_of(fill)?.flattened()?;
                let mut separated = items.iter().enumerate();
                let add = |out: &mut Sink| {
                    separated.try_for_each(|(index, item)| {
                        out.text(if index > 0 { separator } else { "" }, false)
                            .and_then(|()| out.copy(item, true))
                    })
                };
                Sink::document_of(&uri.into(), true, add).map(Sequence::from)
            }
            _ => Sink::document_of(&uri.into(), true, fill).map(Sequence::from),
        }
    }

    pub fn replacements(&self, maps: &HashMap<Name, CharacterMap>) -> Result<HashMap<char, Text>> {
        let mut replacements = self.replacements.iter().cloned().collect();
        self.character_maps
            .iter()
            .try_for_each(|name| gather(name, maps, &mut Vec::new(), &mut replacements))?;
        Ok(replacements)
    }

    fn method_of(&self, result: &Sequence) -> Method {
        let document = result.first().and_then(Item::as_node).filter(|_| self.item_method.is_none());
        document.map_or(Method::Text, |document| {
            self.method.unwrap_or_else(|| method_for(document, self.is_compatible))
        })
    }

    /// For what [`result_of`](Self::result_of) has given.
    pub fn text(&self, result: &Sequence, maps: &HashMap<Name, CharacterMap>) -> Result<String> {
        let (method, replacements) = (self.method_of(result), self.replacements(maps)?);
        self.check(method)?;
        match (self.item_method, &result[..]) {
            (None, [Item::Node(document)]) => self.text_of(document, method, &replacements),
            _ => self.text_of_items(result, &replacements),
        }
    }

    pub fn write(&self, result: &Sequence, maps: &HashMap<Name, CharacterMap>) -> Result<Vec<u8>> {
        let mut text = self.text(result, maps)?;
        if self.has_byte_order_mark(self.method_of(result)) && !text.is_empty() {
            text.insert(0, '\u{feff}');
        }
        Ok(self.charset.encode(text))
    }

    fn text_of(&self, document: &Node, method: Method, replacements: &HashMap<char, Text>) -> Result<String> {
        let mut emitter = Emitter::new(self, method);
        let walker = Walker { settings: self, method, replacements, has_head: false.into() };
        match method {
            _ if method == Method::Text || !self.indent.unwrap_or(method != Method::Xml) => {
                walker.document(document, &mut emitter)
            }
            Method::Xml => walker.document(document, &mut XmlIndenter::new(&mut emitter)),
            _ => walker.document(document, &mut HtmlIndenter::new(&mut emitter)),
        }?;
        Ok(emitter.into_text())
    }
}

/// A document as `xsl:message` shows it.
pub fn message(document: &Node) -> Result<String> {
    let settings = Serialization { omits_declaration: true, indent: Some(true), ..Serialization::default() };
    settings.text_of(document, Method::Xml, &HashMap::default())
}

/// Without a stated method, a root element `html` chooses one.
fn method_for(document: &Node, is_compatible: bool) -> Method {
    let is_content = |node: &Node| {
        node.kind() == Kind::Element || (node.kind() == Kind::Text && !trim(&node.value()).is_empty())
    };
    match document.children().find(is_content).as_ref().map(|first| (first.uri(), first.local_name())) {
        Some(("", local)) if local.eq_ignore_ascii_case("html") => Method::Html,
        Some((html::XHTML, "html")) if !is_compatible => Method::Xhtml,
        _ => Method::Xml,
    }
}

/// Adds a map's replacements, after those of the maps that it uses.
fn gather(
    name: &Name,
    maps: &HashMap<Name, CharacterMap>,
    open: &mut Vec<Name>,
    all: &mut HashMap<char, Text>,
) -> Result<()> {
    let Some(map) = maps.get(name) else { fail!("XTSE1590", "there is no character map named {name}") };
    if open.contains(name) {
        fail!("XTSE1600", "the character map {name} uses itself");
    }
    open.push(name.clone());
    map.used.iter().try_for_each(|used| gather(used, maps, open, all))?;
    open.pop();
    all.extend(map.replacements.iter().cloned());
    Ok(())
}

struct Walker<'a> {
    settings: &'a Serialization,
    method: Method,
    replacements: &'a HashMap<char, Text>,
    /// Only the first `head` gets a `meta`.
    has_head: Cell<bool>,
}

impl Walker<'_> {
    fn document(&self, document: &Node, out: &mut impl Events) -> Result<()> {
        self.children(document, &Namespaces::default(), false, out)?;
        out.finish()
    }

    fn children(
        &self,
        parent: &Node,
        declared: &Namespaces,
        has_own_meta: bool,
        out: &mut impl Events,
    ) -> Result<()> {
        let is_cdata = parent.name().is_some_and(|name| {
            self.settings.cdata_elements.contains(name)
                && self.method != Method::Text
                && !(self.method == Method::Html && self.is_html(name))
        });
        let mut children = parent.children().peekable();
        while let Some(child) = children.next() {
            match (child.kind(), child.name()) {
                (Kind::Element, Some(name))
                    if has_own_meta
                        && self.is_named(name, "meta")
                        && html::states_encoding(&child, self.method) =>
                {
                    self.children(&child, declared, false, out)?
                }
                (Kind::Element, Some(name)) => limits::nested(|| self.element(&child, name, declared, out))?,
                (Kind::Text, _) if child.is_raw() => {
                    out.text(&self.mapped(child.value())?, Escaping::None)?
                }
                (Kind::Text, _) => {
                    // As soon as any element has CDATA, Saxon joins the pieces of every text.
                    let joins = |next: &Node| {
                        !self.settings.cdata_elements.is_empty()
                            && next.kind() == Kind::Text
                            && !next.is_raw()
                    };
                    let more = std::iter::from_fn(|| children.next_if(joins));
                    let text = more
                        .fold(child.value(), |text, piece| Cow::Owned(text.into_owned() + &*piece.value()));
                    if is_cdata {
                        out.text(&self.normalized(text), Escaping::Cdata)?
                    } else {
                        out.text(&self.mapped(text)?, Escaping::Usual)?
                    }
                }
                _ => out.remark(&child)?,
            }
        }
        Ok(())
    }

    fn element(
        &self,
        element: &Node,
        name: &Name,
        declared: &Namespaces,
        out: &mut impl Events,
    ) -> Result<()> {
        let (name, namespaces) = match self.settings.is_html5(self.method) {
            true => html::without_prefixes(element, name),
            false => (name.clone(), element.namespaces()),
        };
        let mut tag = Tag { name, declarations: Vec::new(), attributes: Vec::new() };
        if !namespaces.is(declared) {
            tag.declarations.extend(
                (namespaces.default_uri().is_empty() && !declared.default_uri().is_empty())
                    .then_some(("", "")),
            );
            tag.declarations
                .extend(namespaces.iter().filter(|&(prefix, uri)| declared.uri_of(prefix) != Some(uri)));
        }
        let attributes: Vec<Node> = element.attributes().collect();
        for (attribute, name) in attributes.iter().filter_map(|node| Some((node, node.name()?))) {
            let is_uri =
                self.method != Method::Xml && !self.settings.keeps_uris && html::is_uri(&tag.name, name);
            let escaped = || {
                escape_uri(&Normalization::Nfc.apply(&attribute.value()), |byte| matches!(byte, b' '..=b'~'))
            };
            tag.attributes.push((
                name,
                if is_uri { escaped()?.to_string().into() } else { self.mapped(attribute.value())? },
            ));
        }
        out.start(&tag)?;
        let has_own_meta = !self.settings.omits_content_type
            && self.is_named(&tag.name, "head")
            && !self.has_head.replace(true);
        if has_own_meta {
            self.content_type(&tag.name, out)?;
        }
        self.children(element, &namespaces, has_own_meta, out)?;
        out.end(&tag.name)
    }

    fn is_html(&self, name: &Name) -> bool {
        html::is_html(name, self.method, self.settings.is_html5(self.method))
    }

    fn is_named(&self, name: &Name, local: &str) -> bool {
        match self.method {
            Method::Html => name.local().eq_ignore_ascii_case(local),
            _ => name.local() == local && self.is_html(name),
        }
    }

    /// The `meta` element that a `head` starts with.
    fn content_type(&self, head: &Name, out: &mut impl Events) -> Result<()> {
        let [equivalent, content] = ["http-equiv", "content"].map(Name::plain);
        let value = format!(
            "{}; charset={}",
            self.settings.media_type.as_deref().unwrap_or("text/html"),
            self.settings.encoding()
        );
        let attributes =
            vec![(&equivalent, self.mapped("Content-Type".into())?), (&content, self.mapped(value.into())?)];
        let tag =
            Tag { name: Name::new(head.prefix(), head.uri(), "meta"), declarations: Vec::new(), attributes };
        out.start(&tag)?;
        out.end(&tag.name)
    }

    fn normalized<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        self.settings.normalization.map_or(text.clone(), |form| form.apply(&text).into())
    }

    fn mapped<'t>(&self, text: Cow<'t, str>) -> Result<Cow<'t, str>> {
        if self.replacements.is_empty() || !text.contains(|symbol| self.replacements.contains_key(&symbol)) {
            return Ok(self.normalized(text));
        }
        let mut mapped = String::new();
        for part in text.split_inclusive(|symbol| self.replacements.contains_key(&symbol)) {
            let last = part.chars().next_back().and_then(|last| Some((last, self.replacements.get(&last)?)));
            mapped +=
                &self.normalized(part[..part.len() - last.map_or(0, |(last, _)| last.len_utf8())].into());
            if let Some((_, replacement)) = last {
                limits::allocate(replacement.len())?;
                mapped += &format!("{MAPPED}{replacement}{MAPPED}");
            }
        }
        Ok(mapped.into())
    }
}
