//! An element of a stylesheet, with what it inherits from those around it.

use std::cell::RefCell;
use std::rc::Rc;

use super::dynamic::{NoFiles, evaluate_alone};
use crate::xpath::{
    self, Builder, Collation, Decimal, Error, Kind, Name, Node, Result, Sequence, SequenceType, Site, Text,
    fail, parse_type, trim, uris, words,
};
use crate::xslt::{Extensions, Host, NAMESPACE};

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
/// White space before these elements is dropped, even under `xml:space="preserve"`.
const AFTER_NO_SPACE: [&str; 5] = ["param", "sort", "context-item", "on-completion", "catch"];
/// Above this version, what is unknown is no error until it runs.
const LATEST_VERSION: f64 = 3.0;

#[derive(Clone)]
pub struct Element {
    pub node: Node,
    pub inherited: Rc<Inherited>,
    /// The attributes that its shadow attributes stand for: `select="2"` for `_select="{1 + 1}"`.
    shadowed: Vec<Node>,
}

/// What an expression may use while the stylesheet is compiled.
#[derive(Default)]
pub struct Statics {
    pub extensions: Extensions,
    /// The static variables and parameters so far.
    pub values: RefCell<Vec<(Name, Sequence)>>,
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
    pub extension_uris: Vec<Text>,
    pub default_mode: Option<Name>,
    pub statics: Rc<Statics>,
}

pub enum Child {
    Element(Element),
    /// With the node at which it starts.
    Text(Text, Node),
}

impl Element {
    /// The root element of a module, unless `use-when` takes it out.
    pub fn root(node: Node, statics: &Rc<Statics>) -> Result<Option<Self>> {
        let site = Site { base_uri: node.tree_uri().clone(), ..Site::default() }.into();
        Self::inside(&Rc::new(Inherited { site, statics: statics.clone(), ..Inherited::default() }), node)
    }

    /// `None` if `use-when` takes it out.
    pub fn inside(outer: &Rc<Inherited>, node: Node) -> Result<Option<Self>> {
        let mut element = Self { node, inherited: outer.clone(), shadowed: Vec::new() };
        let is_inheritable = |attribute: &Node| match attribute.uri() {
            uris::XML => true,
            "" if attribute.local_name().starts_with('_') => element.is_xslt(),
            uri => (uri == element.standard_uri()) && STANDARD_ATTRIBUTES.contains(&attribute.local_name()),
        };
        // Most elements change nothing, and share what their parent has.
        if element.node.namespaces().is(&outer.site.namespaces)
            && !element.node.attributes().any(|attribute| is_inheritable(&attribute))
        {
            return Ok(Some(element));
        }
        element.inherited = element.own_settings().map_err(|error| error.at(&element.node))?.into();
        // The other shadow attributes of an element that is taken out must not be evaluated.
        element.resolve_shadows(|name| name == "use-when")?;
        if let Some(condition) = element.standard("use-when") {
            let value = element.evaluate(&condition.value(), &mut NoFiles).and_then(|value| value.to_bool());
            if !value.map_err(|error| error.at(&condition))? {
                return Ok(None);
            }
        }
        element.resolve_shadows(|name| name != "use-when")?;
        if !element.shadowed.is_empty() {
            element.inherited = element.own_settings().map_err(|error| error.at(&element.node))?.into();
        }
        Ok(Some(element))
    }

    /// The value of a static expression in one of its attributes.
    pub fn evaluate(&self, text: &str, host: &mut dyn Host) -> Result<Sequence> {
        let Statics { extensions, values } = &*self.inherited.statics;
        evaluate_alone(text, self.site(), values.borrow().clone(), extensions, host)
    }

    fn resolve_shadows(&mut self, is_wanted: fn(&str) -> bool) -> Result<()> {
        let is_xslt = self.is_xslt();
        for attribute in self.node.attributes().filter(|attribute| is_xslt && attribute.uri().is_empty()) {
            if let Some(name) = attribute.local_name().strip_prefix('_').filter(|name| is_wanted(name)) {
                let value = self.expand(&attribute.value()).map_err(|error| error.at(&attribute))?;
                self.shadowed.push(Builder::leaf(Kind::Attribute, Some(Name::plain(name)), &value)?);
            }
        }
        Ok(())
    }

    /// A text with the values of the static expressions in its braces.
    fn expand(&self, mut rest: &str) -> Result<String> {
        let mut text = String::new();
        while let Some(brace) = rest.find(['{', '}']) {
            text += &rest[..brace];
            rest = match rest.as_bytes()[brace..] {
                [first, second, ..] if first == second => {
                    text.push(first.into());
                    &rest[brace + 2..]
                }
                [b'}', ..] => fail!("XTSE0370", "a }} must be written }}}}"),
                _ => {
                    let end = xpath::end_of_enclosed(rest, brace)?;
                    // In brackets, since `{}` is the empty sequence.
                    let value = self.evaluate(&format!("({})", &rest[brace + 1..end]), &mut NoFiles)?;
                    text += &value.atomized()?.join(" ")?;
                    &rest[end + 1..]
                }
            };
        }
        Ok(text + rest)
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
            let Some(version) = Decimal::parse(&version).map(|version| version.to_f64()) else {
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
        if let Some(list) = stated("default-collation") {
            let known = |uri: &str| {
                let uri = crate::uri::resolve(uri, &site.base_uri);
                Some((Collation::named(&uri).ok()?, uri.into()))
            };
            let Some(first) = words(&list).find_map(known) else {
                fail!("XTSE0125", "none of these collations is known")
            };
            (site.collation, site.collation_uri) = first;
        }
        let uris_of = |name: &str| -> Result<Vec<Text>> {
            let list = stated(name).unwrap_or_default();
            let uri_of = |prefix: &str| {
                let code = match (name, prefix) {
                    ("extension-element-prefixes", _) => "XTSE1430",
                    (_, "#default") => "XTSE0809",
                    _ => "XTSE0808",
                };
                site.namespaces
                    .declared(if prefix == "#default" { "" } else { prefix })
                    .map(Text::from)
                    .map_err(|error| error.recoded(code))
            };
            match list.as_str() {
                "#all" => Ok(site.namespaces.iter().map(|(_, uri)| uri.into()).collect()),
                _ => words(&list).map(uri_of).collect(),
            }
        };
        inherited.extension_uris.extend(uris_of("extension-element-prefixes")?);
        inherited.excluded.extend(uris_of("exclude-result-prefixes")?);
        Ok(Inherited { site: site.into(), ..inherited })
    }

    fn standard_uri(&self) -> &'static str {
        if self.is_xslt() { "" } else { NAMESPACE }
    }

    /// An attribute such as `version`, which on a literal result element is `xsl:version`.
    pub fn standard(&self, name: &str) -> Option<Node> {
        if self.is_xslt() { self.attribute(name) } else { self.node.attribute(NAMESPACE, name) }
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
                    let follows_no_space = element
                        .as_ref()
                        .is_some_and(|child| AFTER_NO_SPACE.iter().any(|name| child.is(name)));
                    let is_dropped = element.is_none() && !self.inherited.preserves_space;
                    children.pop_if(|last| (follows_no_space || is_dropped) && last.is_space());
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
        for (index, child) in self.children()?.into_iter().enumerate() {
            match child {
                // It comes before the parameters, and is read on its own.
                Child::Element(element)
                    if index == 0 && self.is("template") && element.is("context-item") => {}
                Child::Element(element) if rest.is_empty() && element.is(name) => leading.push(element),
                other => rest.push(other),
            }
        }
        Ok((leading, rest))
    }

    /// Checks the attributes against a list of names. `!` marks one that is required, and `?` one
    /// that is out of scope.
    pub fn check(&self, list: &str) -> Result<()> {
        words(list)
            .filter_map(|entry| entry.strip_suffix('!'))
            .try_for_each(|name| self.required(name).map(drop))?;
        for attribute in self.node.attributes().filter(|attribute| matches!(attribute.uri(), "" | NAMESPACE))
        {
            let name = attribute.local_name().strip_prefix('_').unwrap_or(attribute.local_name());
            let entry = words(list)
                .chain(STANDARD_ATTRIBUTES.iter().copied())
                .find(|entry| entry.trim_end_matches(['!', '?']) == name);
            let error = match entry.filter(|_| attribute.uri().is_empty()) {
                Some("type?") => Error::new("XTSE1660", "a type needs a schema").into_refusal(),
                Some(entry) if !self.has_allowed_value(entry) => {
                    Error::new("XTSE0020", format_args!("{name} cannot be \"{}\"", attribute.value()))
                }
                Some(entry) if entry.ends_with('?') => {
                    Error::unsupported(format_args!("the attribute {name} of {}", self.title()))
                }
                Some("validation") if trim(&attribute.value()) == "strict" => {
                    Error::new("XTSE1660", "validation needs a schema").into_refusal()
                }
                None if !self.inherited.is_forwards_compatible => {
                    Error::new("XTSE0090", format_args!("{} has no attribute {name}", self.title()))
                }
                _ => continue,
            };
            return Err(error.at(&attribute));
        }
        Ok(())
    }

    /// For the attributes that take one of a few words, and have no effect without schemas, streams or packages.
    fn has_allowed_value(&self, name: &str) -> bool {
        let allowed = match name {
            "validation" => "strict lax preserve strip",
            "default-validation" => "preserve strip",
            "input-type-annotations" => "preserve strip unspecified",
            "visibility" => "public private final abstract",
            "typed" => "yes no true false 1 0 strict lax unspecified",
            "new-each-time" => "yes no true false 1 0 maybe",
            "on-multiple-match" => "use-last fail",
            "streamable"
            | "override"
            | "override-extension-function"
            | "cache"
            | "warning-on-no-match"
            | "warning-on-multiple-match"
            | "static"
            | "rollback-output"
            | "copy-accumulators" => "yes no true false 1 0",
            _ => return true,
        };
        words(allowed).any(|value| self.token(name).is_some_and(|stated| stated == value))
    }

    /// Fails for an element that has content.
    pub fn check_empty(&self) -> Result<()> {
        match self.children()?.iter().all(Child::is_space) {
            true => Ok(()),
            false => Err(self.error("XTSE0260", format_args!("{} must be empty", self.title()))),
        }
    }

    pub fn attribute(&self, name: &str) -> Option<Node> {
        self.shadowed
            .iter()
            .find(|attribute| attribute.local_name() == name)
            .cloned()
            .or_else(|| self.node.attribute("", name))
    }

    /// Its attributes in no namespace, with those that shadow attributes stand for in their place.
    pub fn attributes(&self) -> impl Iterator<Item = Node> {
        let is_in_force = |attribute: &Node| {
            let name = attribute.local_name();
            attribute.uri().is_empty()
                && !name.starts_with('_')
                && !self.shadowed.iter().any(|other| other.local_name() == name)
        };
        self.node.attributes().filter(is_in_force).chain(self.shadowed.iter().cloned())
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
        let recoded = |error: Error| match error.code() {
            Some("FOCA0002") => error.recoded("XTSE0020"),
            _ => error.recoded("XTSE0280"),
        };
        self.site().namespaces.resolve(text, "").map_err(|error| recoded(error).at(&self.node))
    }

    pub fn optional_name(&self) -> Result<Option<Name>> {
        self.attribute("name").map(|_| self.name()).transpose()
    }

    pub fn name(&self) -> Result<Name> {
        let name = self.resolve(&self.required("name")?.value())?;
        let is_reserved =
            [NAMESPACE, uris::FUNCTIONS, uris::MATH, uris::MAP, uris::ARRAY, uris::XML, uris::SCHEMA]
                .contains(&name.uri());
        if is_reserved && !name.is(NAMESPACE, "initial-template") && !self.is("with-param") {
            return Err(self.error("XTSE0080", format_args!("the namespace of {name} is reserved")));
        }
        Ok(name)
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
