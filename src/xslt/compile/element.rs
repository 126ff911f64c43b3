//! An element of a stylesheet, with what it inherits from those around it.

use std::rc::Rc;

use crate::xpath::{
    Error, Kind, Name, Node, Result, SequenceType, Site, Text, fail, parse_type, trim, uris, words,
};
use crate::xslt::{Extensions, NAMESPACE};

/// The attributes that any element may have. On a literal result element they are in XSLT's namespace.
pub const STANDARD_ATTRIBUTES: &[&str] = &[
    "version",
    "exclude-result-prefixes",
    "extension-element-prefixes",
    "xpath-default-namespace",
    "default-collation",
    "default-validation",
    "default-mode",
    "expand-text",
    "use-when",
];
/// Above this version, what is unknown is no error until it runs.
const LATEST_VERSION: f64 = 3.0;

#[derive(Clone)]
pub struct Element {
    pub node: Node,
    pub inherited: Rc<Inherited>,
}

#[derive(Clone, Default)]
pub struct Inherited {
    pub site: Rc<Site>,
    pub is_forwards_compatible: bool,
    pub expands_text: bool,
    preserves_space: bool,
    /// The namespaces that literal result elements do not bring along.
    pub excluded: Vec<Text>,
    /// The namespaces of extension instructions.
    pub foreign: Vec<Text>,
    pub default_mode: Option<Name>,
    pub extensions: Extensions,
}

pub enum Child {
    Element(Element),
    /// With the node at which it starts.
    Text(Text, Node),
}

impl Element {
    /// The root element of a module, unless `use-when` takes it out.
    pub fn root(node: Node, extensions: Extensions) -> Result<Option<Self>> {
        let site = Site { base_uri: node.tree_uri().clone(), ..Site::default() }.into();
        Self::inside(&Rc::new(Inherited { site, extensions, ..Inherited::default() }), node)
    }

    fn inside(outer: &Rc<Inherited>, node: Node) -> Result<Option<Self>> {
        let mut element = Self { node, inherited: outer.clone() };
        let is_inheritable = |attribute: &Node| match attribute.uri() {
            uris::XML => true,
            uri => (uri == element.standard_uri()) && STANDARD_ATTRIBUTES.contains(&attribute.local_name()),
        };
        if element.node.namespaces().is(&outer.site.namespaces)
            && !element.node.attributes().any(|attribute| is_inheritable(&attribute))
        {
            return Ok(Some(element));
        }
        element.inherited = element.own_settings().map_err(|error| error.at(&element.node))?.into();
        let is_used = element
            .standard("use-when")
            .map_or(Ok(true), |condition| super::is_true(&condition, &element.inherited))?;
        Ok(is_used.then_some(element))
    }

    fn own_settings(&self) -> Result<Inherited> {
        let mut inherited = Inherited::clone(&self.inherited);
        let mut site = Site {
            namespaces: self.node.namespaces(),
            base_uri: self.node.base_uri(),
            ..Site::clone(&inherited.site)
        };
        let stated = |name: &str| self.standard(name).map(|attribute| Text::from(trim(&attribute.value())));
        if let Some(version) = stated("version").filter(|_| !self.is("output")) {
            let Some(version) = crate::xpath::Decimal::parse(&version).map(|version| version.to_f64()) else {
                fail!("XTSE0110", "the version must be a number, not \"{version}\"")
            };
            (site.is_compatible, inherited.is_forwards_compatible) =
                (version < 2.0, version > LATEST_VERSION);
        }
        site.default_uri = stated("xpath-default-namespace").unwrap_or(site.default_uri);
        inherited.expands_text =
            self.standard("expand-text").map_or(Ok(inherited.expands_text), |flag| flag_of(&flag))?;
        inherited.preserves_space = self
            .node
            .attribute(uris::XML, "space")
            .map_or(inherited.preserves_space, |space| trim(&space.value()) == "preserve");
        if let Some(mode) = stated("default-mode") {
            inherited.default_mode =
                (mode != "#unnamed").then(|| site.namespaces.resolve(&mode, "")).transpose()?;
        }
        if stated("default-collation")
            .is_some_and(|list| words(&list).next() != Some(uris::CODEPOINT_COLLATION))
        {
            return Err(Error::unsupported("a collation"));
        }
        let uris_of = |name: &str| -> Result<Vec<Text>> {
            let list = stated(name).unwrap_or_default();
            let uri_of = |prefix: &str| {
                site.namespaces.declared(if prefix == "#default" { "" } else { prefix }).map(Text::from)
            };
            match list.as_str() {
                "#all" => Ok(site.namespaces.iter().map(|(_, uri)| uri.into()).collect()),
                _ => {
                    words(&list).map(uri_of).collect::<Result<_>>().map_err(|error| error.recoded("XTSE0808"))
                }
            }
        };
        inherited.foreign.extend(uris_of("extension-element-prefixes")?);
        inherited.excluded.extend(uris_of("exclude-result-prefixes")?);
        Ok(Inherited { site: site.into(), ..inherited })
    }

    fn standard_uri(&self) -> &'static str {
        if self.is_xslt() { "" } else { NAMESPACE }
    }

    /// An attribute such as `version`, which on a literal result element is `xsl:version`.
    pub fn standard(&self, name: &str) -> Option<Node> {
        self.node.attribute(self.standard_uri(), name)
    }

    pub fn site(&self) -> &Rc<Site> {
        &self.inherited.site
    }

    pub fn is_xslt(&self) -> bool {
        self.node.uri() == NAMESPACE
    }

    /// Whether it is the XSLT element of this name.
    pub fn is(&self, local: &str) -> bool {
        self.node.local_name() == local && self.is_xslt()
    }

    pub fn error(&self, code: &str, cause: impl std::fmt::Display) -> Error {
        Error::new(code, cause).at(&self.node)
    }

    /// As in `xsl:if`.
    pub fn title(&self) -> &str {
        self.node.name().map_or("", |name| name.lexical())
    }

    /// The children that count. Comments do not, and the texts around them are one.
    pub fn children(&self) -> Result<Vec<Child>> {
        let mut children = Vec::new();
        for node in self.node.children() {
            match (node.kind(), children.last_mut()) {
                (Kind::Text, Some(Child::Text(text, _))) => text.push_str(&node.value()),
                (Kind::Text, _) => children.push(Child::Text(node.value().into(), node)),
                (Kind::Element, _) => {
                    let element = Self::inside(&self.inherited, node)?;
                    let leads = element.as_ref().is_some_and(|child| child.is("param") || child.is("sort"));
                    let is_dropped = element.is_none() && !self.inherited.preserves_space;
                    children.pop_if(|last| (leads || is_dropped) && last.is_space());
                    children.extend(element.map(Child::Element));
                }
                _ => {}
            }
        }
        children.retain(|child| !child.is_space() || self.inherited.preserves_space || self.is("text"));
        Ok(children)
    }

    /// The children of an element that may hold only XSLT elements of these names.
    pub fn parts(&self, allowed: &[&str]) -> Result<Vec<Self>> {
        let part = |child: Child| match child {
            Child::Element(element) if allowed.iter().any(|name| element.is(name)) => Ok(element),
            Child::Element(element) => Err(element
                .error("XTSE0010", format_args!("{} cannot stand in {}", element.title(), self.title()))),
            Child::Text(_, node) => {
                Err(Error::new("XTSE0010", format_args!("{} cannot hold text", self.title())).at(&node))
            }
        };
        self.children()?.into_iter().filter(|child| !child.is_space()).map(part).collect()
    }

    /// The first children, as far as they are XSLT elements of one name, and the rest.
    pub fn leading(&self, name: &str) -> Result<(Vec<Self>, Vec<Child>)> {
        let (mut leading, mut rest) = (Vec::new(), Vec::new());
        for child in self.children()? {
            match child {
                Child::Element(element) if rest.is_empty() && element.is(name) => leading.push(element),
                other => rest.push(other),
            }
        }
        Ok((leading, rest))
    }

    /// Checks the attributes against a list of names. `!` marks one that is required, and `?` one
    /// that is out of scope.
    pub fn check(&self, list: &str) -> Result<()> {
        for attribute in self.node.attributes().filter(|attribute| matches!(attribute.uri(), "" | NAMESPACE))
        {
            let name = attribute.local_name();
            let entry = words(list)
                .chain(STANDARD_ATTRIBUTES.iter().copied())
                .find(|entry| entry.trim_end_matches(['!', '?']) == name);
            let error = match entry.filter(|_| attribute.uri().is_empty()) {
                _ if name.starts_with('_') => Error::unsupported("a shadow attribute"),
                Some(entry) if entry.ends_with('?') => {
                    Error::unsupported(format_args!("the attribute {name} of {}", self.title()))
                }
                Some("validation") if trim(&attribute.value()) == "strict" => {
                    Error::unsupported("validation against a schema")
                }
                None if !self.inherited.is_forwards_compatible => {
                    Error::new("XTSE0090", format_args!("{} has no attribute {name}", self.title()))
                }
                _ => continue,
            };
            return Err(error.at(&attribute));
        }
        words(list)
            .filter_map(|entry| entry.strip_suffix('!'))
            .try_for_each(|name| self.required(name).map(drop))
    }

    pub fn attribute(&self, name: &str) -> Option<Node> {
        self.node.attribute("", name)
    }

    pub fn required(&self, name: &str) -> Result<Node> {
        self.attribute(name).ok_or_else(|| {
            self.error("XTSE0010", format_args!("{} needs the attribute {name}", self.title()))
        })
    }

    /// An attribute's value without the space around it.
    pub fn token(&self, name: &str) -> Option<Text> {
        self.attribute(name).map(|attribute| trim(&attribute.value()).into())
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        self.attribute(name).map_or(Ok(default), |attribute| flag_of(&attribute))
    }

    /// Resolves a name that stands in one of its attributes. Without a prefix it is in no namespace.
    pub fn resolve(&self, text: &str) -> Result<Name> {
        self.site().namespaces.resolve(text, "").map_err(|error| error.recoded("XTSE0280").at(&self.node))
    }

    pub fn optional_name(&self) -> Result<Option<Name>> {
        self.token("name").map(|name| self.resolve(&name)).transpose()
    }

    pub fn name(&self) -> Result<Name> {
        self.resolve(&self.required("name")?.value())
    }

    /// What its `as` says.
    pub fn declared_type(&self) -> Result<Option<SequenceType>> {
        self.attribute("as")
            .map(|attribute| {
                parse_type(&attribute.value(), self.site()).map_err(|error| error.at(&attribute))
            })
            .transpose()
    }
}

impl Child {
    fn is_space(&self) -> bool {
        matches!(self, Self::Text(text, _) if trim(text).is_empty())
    }
}

pub fn parse_flag(name: &str, value: &str) -> Result<bool> {
    match trim(value) {
        "yes" | "true" | "1" => Ok(true),
        "no" | "false" | "0" => Ok(false),
        _ => fail!("XTSE0020", "{name} takes yes or no, not \"{value}\""),
    }
}

pub fn flag_of(attribute: &Node) -> Result<bool> {
    parse_flag(attribute.local_name(), &attribute.value()).map_err(|error| error.at(attribute))
}
