//! The serialization parameters, from `xsl:output`, `xsl:result-document` or the caller.

use super::charset::Charset;
use crate::xpath::functions::Normalization;
use crate::xpath::{Error, Item, Map, Name, Namespaces, Node, Result, Sequence, Text, fail, trim, words};
use crate::xslt::compile::parse_flag;

macro_rules! attributes {
    ($more:literal) => {
        concat!(
            $more,
            " method encoding indent html-version omit-xml-declaration standalone doctype-public doctype-system",
            " media-type include-content-type escape-uri-attributes byte-order-mark cdata-section-elements",
            " suppress-indentation use-character-maps normalization-form undeclare-prefixes allow-duplicate-names",
            " json-node-output-method item-separator build-tree parameter-document"
        )
    };
}

const PARAMETERS: &str = "http://www.w3.org/2010/xslt-xquery-serialization";

pub const OUTPUT_ATTRIBUTES: &str = attributes!("name version");
pub const RESULT_DOCUMENT_ATTRIBUTES: &str = attributes!("href format output-version validation type?");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Html,
    Xhtml,
    Xml,
    Text,
}

/// The methods that write any items, and not a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemMethod {
    Json,
    Adaptive,
}

/// How a tree is written out. What is `None` depends on the method, and the method on the tree.
#[derive(Clone, Default)]
pub struct Serialization {
    pub method: Option<Method>,
    pub item_method: Option<ItemMethod>,
    pub(super) node_method: Option<Method>,
    pub(super) item_separator: Option<Text>,
    pub(super) builds_tree: Option<bool>,
    pub(super) allows_duplicates: bool,
    pub(super) undeclares_prefixes: bool,
    /// A character map that has no name.
    pub(super) replacements: Vec<(char, Text)>,
    pub media_type: Option<Text>,
    /// XSLT 1.0 never chooses XHTML by itself.
    pub is_compatible: bool,
    pub(super) encoding: Option<Text>,
    pub(super) charset: Charset,
    pub(super) indent: Option<bool>,
    pub(super) version: Option<Text>,
    pub(super) html_version: Option<Text>,
    pub(super) omits_declaration: bool,
    pub(super) omits_content_type: bool,
    pub(super) keeps_uris: bool,
    pub(super) standalone: Option<bool>,
    pub(super) public: Option<Text>,
    pub(super) system: Option<Text>,
    pub(super) byte_order_mark: Option<bool>,
    pub(super) normalization: Option<Normalization>,
    pub(super) cdata_elements: Vec<Name>,
    pub(super) unindented_elements: Vec<Name>,
    pub(super) character_maps: Vec<Name>,
}

fn tree_method(name: &str) -> Result<Method> {
    Ok(match name {
        "html" => Method::Html,
        "xhtml" => Method::Xhtml,
        "xml" => Method::Xml,
        "text" => Method::Text,
        _ if name.contains([':', '{']) => {
            return Err(Error::unsupported(format_args!("the output method {name}")));
        }
        _ => fail!("XTSE1570", "there is no output method {name}"),
    })
}

impl Serialization {
    /// What `serialize()` starts from.
    pub fn for_function() -> Self {
        Self { method: Some(Method::Xml), omits_declaration: true, ..Self::default() }
    }

    /// Takes what an `output:serialization-parameters` element says.
    pub fn set_from(&mut self, root: &Node) -> Result<()> {
        if !root.name().is_some_and(|name| name.is(PARAMETERS, "serialization-parameters")) {
            fail!("XPTY0004", "{} holds no serialization parameters", Item::from(root.clone()).describe());
        }
        let required = |element: &Node, name: &str| {
            let missing =
                || Error::new("SEPM0017", format_args!("{} needs a valid {name}", element.local_name()));
            element.attribute("", name).map(|attribute| Text::from(attribute.value())).ok_or_else(missing)
        };
        for parameter in root.elements().filter(|parameter| parameter.uri() == PARAMETERS) {
            if parameter.local_name() == "use-character-maps" {
                let entry =
                    |map: Node| Ok((required(&map, "character")?, required(&map, "map-string")?.into()));
                self.set_value(
                    "use-character-maps",
                    &parameter.elements().map(entry).collect::<Result<Map>>()?.into(),
                )
            } else {
                self.set(parameter.local_name(), &required(&parameter, "value")?, &parameter.namespaces())
            }
            .map_err(|error| Error::new("SEPM0017", error.cause()))?;
        }
        Ok(())
    }

    /// Takes an entry of the options of `serialize()`.
    pub fn set_value(&mut self, name: &str, value: &Sequence) -> Result<()> {
        let text = |item: &Item| match item {
            Item::QName(name) => name.expanded().into(),
            other => other.to_text(),
        };
        match (name, &value[..]) {
            ("use-character-maps", [Item::Map(map)]) => {
                for (key, replacement) in map.iter() {
                    let character = key
                        .to_text()
                        .parse()
                        .map_err(|_| Error::new("SEPM0016", "a character map replaces single characters"))?;
                    self.replacements.push((character, replacement.join("")?));
                }
            }
            _ if value.is_empty() || !words(OUTPUT_ATTRIBUTES).any(|known| known == name) => {}
            (_, items) => {
                let result = self.set(
                    name,
                    &items.iter().map(text).collect::<Vec<_>>().join(" "),
                    &Namespaces::default(),
                );
                result.map_err(|error| error.recoded("XPTY0004"))?
            }
        }
        Ok(())
    }

    /// The same, with some more parameters.
    pub fn with(mut self, parameters: &[(String, String)]) -> Result<Self> {
        for (name, value) in parameters {
            self.set(name, value, &Namespaces::default())
                .map_err(|error| error.about(format_args!("!{name}={value}")))?;
        }
        Ok(self)
    }

    /// Lists of names add up, and any other value replaces the one before.
    pub fn set(&mut self, name: &str, value: &str, namespaces: &Namespaces) -> Result<()> {
        let flag = || parse_flag(name, value);
        let text = || Some(Text::from(value)).filter(|text| !text.is_empty());
        let names = |default_uri: &str| {
            words(value).map(|name| namespaces.resolve_braced(name, default_uri)).collect::<Result<Vec<_>>>()
        };
        match name {
            "method" => match trim(value) {
                "json" => self.item_method = Some(ItemMethod::Json),
                "adaptive" => self.item_method = Some(ItemMethod::Adaptive),
                other => (self.method, self.item_method) = (Some(tree_method(other)?), None),
            },
            "encoding" => {
                self.charset = Charset::named(trim(value))
                    .ok_or_else(|| Error::unsupported(format_args!("the encoding {value}")))?;
                self.encoding = Some(trim(value).into());
            }
            "html-version" if trim(value).parse::<f32>().is_err() => {
                fail!("XTSE0020", "html-version takes a number, not \"{value}\"")
            }
            "html-version" => self.html_version = Some(trim(value).into()),
            "version" => self.version = text().map(|version| trim(&version).into()),
            "indent" => self.indent = Some(flag()?),
            "omit-xml-declaration" => self.omits_declaration = flag()?,
            "include-content-type" => self.omits_content_type = !flag()?,
            "escape-uri-attributes" => self.keeps_uris = !flag()?,
            "byte-order-mark" => self.byte_order_mark = Some(flag()?),
            "standalone" => self.standalone = (trim(value) != "omit").then(flag).transpose()?,
            "media-type" => self.media_type = Some(value.into()),
            "doctype-public" if value.contains(['"', '<', '>', '&']) || !value.is_ascii() => {
                fail!("SEPM0016", "doctype-public has a character that no public identifier may have")
            }
            "doctype-public" => self.public = text(),
            "doctype-system" if value.contains('"') && value.contains('\'') => {
                fail!("SEPM0016", "doctype-system cannot have both kinds of quote")
            }
            "doctype-system" => self.system = text(),
            "normalization-form" => {
                self.normalization =
                    (trim(value) != "none").then(|| Normalization::named(trim(value))).transpose()?
            }
            "cdata-section-elements" => self.cdata_elements.extend(names(namespaces.default_uri())?),
            "suppress-indentation" => self.unindented_elements.extend(names(namespaces.default_uri())?),
            "use-character-maps" => self.character_maps.extend(names("")?),
            "undeclare-prefixes" => self.undeclares_prefixes = flag()?,
            // Whoever can read it passes it to `set_from`.
            "parameter-document" => {}
            "allow-duplicate-names" => self.allows_duplicates = flag()?,
            "json-node-output-method" => self.node_method = Some(tree_method(trim(value))?),
            "item-separator" => self.item_separator = (value != "#absent").then(|| value.into()),
            "build-tree" => self.builds_tree = Some(flag()?),
            _ => return Err(Error::unsupported(format_args!("the serialization parameter {name}"))),
        }
        Ok(())
    }

    /// Refuses what Saxon refuses once all parameters are known.
    pub(super) fn check(&self, method: Method) -> Result<()> {
        match (method, self.html_version.as_deref().or(self.version.as_deref())) {
            (Method::Html, Some(version)) if !self.is_html5(method) && !matches!(version, "4.0" | "4.01") => {
                fail!("SESU0013", "the HTML versions are 4.0, 4.01 and 5, not {version}")
            }
            (Method::Html | Method::Text, _) => Ok(()),
            _ if !matches!(self.xml_version(), "1.0" | "1.1") => {
                fail!("SESU0013", "the XML versions are 1.0 and 1.1")
            }
            _ if self.undeclares_prefixes && self.xml_version() == "1.0" => {
                fail!("SEPM0010", "XML 1.0 cannot undeclare a prefix")
            }
            _ if self.undeclares_prefixes => Err(Error::unsupported("undeclaring prefixes in XML 1.1")),
            _ if self.omits_declaration
                && (self.standalone.is_some() || (self.xml_version() != "1.0" && self.system.is_some())) =>
            {
                fail!("SEPM0009", "omit-xml-declaration conflicts with standalone or version")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn encoding(&self) -> &str {
        self.encoding.as_deref().unwrap_or("UTF-8")
    }

    pub(super) fn xml_version(&self) -> &str {
        self.version.as_deref().unwrap_or("1.0")
    }

    pub(super) fn is_html5(&self, method: Method) -> bool {
        let is_five = |version: &Text| version.parse() == Ok(5.0);
        match method {
            Method::Html => self.html_version.as_ref().or(self.version.as_ref()).is_none_or(is_five),
            Method::Xhtml => self.html_version.as_ref().is_some_and(is_five),
            Method::Xml | Method::Text => false,
        }
    }

    pub(super) fn has_byte_order_mark(&self, method: Method) -> bool {
        let is_utf8 = self.encoding().eq_ignore_ascii_case("UTF-8");
        let is_allowed = match method {
            Method::Html => is_utf8 && self.encoding.is_some(),
            _ => is_utf8 || matches!(self.charset, Charset::Utf16Be | Charset::Utf16Le),
        };
        match self.charset {
            Charset::Utf16 => self.byte_order_mark != Some(false),
            _ => self.byte_order_mark == Some(true) && is_allowed,
        }
    }
}
