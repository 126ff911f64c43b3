//! The `json` and `adaptive` methods, which write items that need not be a tree.

use foldhash::{HashMap, HashSet};

use super::settings::{ItemMethod, Method, Serialization};
use crate::xpath::functions::json::escape;
use crate::xpath::{AtomicType, Item, Kind, Node, Result, Sequence, Text, fail, limits, uris};
use crate::xslt::sink::Sink;

/// With indentation, an array or a map of atomic values stays on one line if they take fewer bytes than this.
const ONE_LINE_LIMIT: usize = 40;

struct Writer<'a> {
    settings: &'a Serialization,
    replacements: &'a HashMap<char, Text>,
    out: String,
}

impl Serialization {
    pub(super) fn text_of_items(
        &self,
        items: &Sequence,
        replacements: &HashMap<char, Text>,
    ) -> Result<String> {
        let mut writer = Writer { settings: self, replacements, out: String::new() };
        if self.item_method == Some(ItemMethod::Json) {
            writer.json(items, 0)?;
        } else {
            writer.list(items.iter(), self.item_separator.as_deref().unwrap_or("\n"), Writer::adaptive)?;
        }
        Ok(writer.out)
    }
}

/// For a message: what a tree cannot hold becomes text.
pub fn printable(items: &Sequence) -> Result<Sequence> {
    let printable = |item: &Item| match item.as_node().map(Node::kind) {
        kind if item.arity().is_some() || matches!(kind, Some(Kind::Attribute | Kind::Namespace)) => {
            Serialization::for_function()
                .text_of_items(&item.clone().into(), &HashMap::default())
                .map(Item::from)
        }
        _ => Ok(item.clone()),
    };
    items.iter().map(printable).collect()
}

impl Writer<'_> {
    fn list<T>(
        &mut self,
        parts: impl Iterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        parts.enumerate().try_for_each(|(index, part)| {
            self.out += if index > 0 { separator } else { "" };
            limits::nested(|| write(self, part))
        })
    }

    fn markup(&self, node: &Node, settings: Serialization, method: Method) -> Result<String> {
        let document = Sink::document_of(&Text::new(), false, |out| out.append(node.clone().into()));
        settings.text_of(&document.map_err(|error| error.recoded("SENR0001"))?, method, &HashMap::default())
    }

    fn string(&mut self, text: &str) {
        self.out.push('"');
        for symbol in text.chars() {
            match self.replacements.get(&symbol) {
                Some(replacement) => self.out += replacement,
                None => escape(symbol, !self.settings.charset.has(symbol), &mut self.out),
            }
        }
        self.out.push('"');
    }

    /// What follows the opening bracket, stands between two members, and precedes the closing bracket.
    /// Each member comes with the length of its key.
    fn layout<'v>(
        &self,
        mut members: impl Iterator<Item = (usize, &'v Sequence)>,
        depth: usize,
    ) -> [String; 3] {
        let length = |sum: usize, (key, value): (usize, &Sequence)| match &value[..] {
            [only] if only.is_atomic() => {
                Some(sum + key + only.to_text().len() + 1).filter(|&sum| sum < ONE_LINE_LIMIT)
            }
            _ => None,
        };
        let line = |depth: usize| format!("\n{}", "  ".repeat(depth));
        match members.try_fold(0, length) {
            _ if self.settings.indent != Some(true) => ["", ",", ""].map(String::from),
            Some(_) => [" ", ", ", " "].map(String::from),
            None => [line(depth + 1), format!(",{}", line(depth + 1)), line(depth)],
        }
    }

    fn json(&mut self, value: &Sequence, depth: usize) -> Result<()> {
        match &value[..] {
            [] => self.out += "null",
            [Item::Map(map)] => {
                let [start, between, end] = self.layout(
                    map.iter().map(|(key, value)| (key.to_text().len() + "\"\": ".len(), value)),
                    depth,
                );
                let mut keys = HashSet::default();
                self.out += &format!("{{{start}");
                self.list(map.iter(), &between, |writer, (key, value)| {
                    if !keys.insert(key.to_text()) && !writer.settings.allows_duplicates {
                        fail!("SERE0022", "two keys of a map are both written \"{}\"", key.to_text());
                    }
                    writer.string(&key.to_text());
                    writer.out += if start.starts_with('\n') { ": " } else { ":" };
                    writer.json(value, depth + 1)
                })?;
                self.out += &format!("{end}}}");
            }
            [Item::Array(members)] => {
                let [start, between, end] = self.layout(members.iter().map(|member| (0, member)), depth);
                self.out += &format!("[{start}");
                self.list(members.iter(), &between, |writer, member| writer.json(member, depth + 1))?;
                self.out += &format!("{end}]");
            }
            [Item::Node(node)] => self.string(&self.markup(
                node,
                Serialization::for_function(),
                self.settings.node_method.unwrap_or(Method::Xml),
            )?),
            [Item::Function(_)] => fail!("SERE0021", "a function cannot be written as JSON"),
            [number @ (Item::Double(_) | Item::Float(_))] if !number.to_double().is_finite() => {
                fail!("SERE0020", "{} cannot be written as JSON", number.describe())
            }
            // In this range Saxon writes no exponent, so that an id such as 12345678 stays as it was read.
            [number @ (Item::Double(_) | Item::Float(_))]
                if (1e-18..1e18).contains(&number.to_double().abs()) =>
            {
                self.out += &number.to_double().to_string()
            }
            [plain] if plain.is_number() || matches!(plain, Item::Boolean(_)) => self.out += &plain.to_text(),
            [other] => self.string(&other.to_text()),
            _ => fail!("SERE0023", "JSON has no form for {}", value.describe()),
        }
        Ok(())
    }

    fn adaptive_value(&mut self, value: &Sequence) -> Result<()> {
        let [open, close] = if value.len() == 1 { [""; 2] } else { ["(", ")"] };
        self.out += open;
        self.list(value.iter(), ",", Self::adaptive).map(|()| self.out += close)
    }

    fn adaptive(&mut self, item: &Item) -> Result<()> {
        let text = match item.primitive() {
            Item::Map(map) => {
                self.out += "map{";
                let entry = |writer: &mut Self, (key, value)| {
                    writer
                        .adaptive(key)
                        .map(|()| writer.out.push(':'))
                        .and_then(|()| writer.adaptive_value(value))
                };
                self.list(map.iter(), ",", entry).map(|()| "}".to_owned())?
            }
            Item::Array(members) => {
                self.out.push('[');
                self.list(members.iter(), ",", Self::adaptive_value).map(|()| "]".to_owned())?
            }
            Item::Function(function) => {
                let name = match &function.name {
                    None => "(anonymous-function)".to_owned(),
                    Some(name) if name.uri() == uris::FUNCTIONS => format!("fn:{}", name.local()),
                    Some(name) => name.expanded(),
                };
                format!("{name}#{}", function.signature.parameters.len())
            }
            Item::Node(node) => match (node.kind(), node.name()) {
                (Kind::Attribute, Some(name)) => format!("{name}=\"{}\"", node.value()),
                (Kind::Namespace, name) => format!(
                    "xmlns{}=\"{}\"",
                    name.map(|name| format!(":{name}")).unwrap_or_default(),
                    node.value()
                ),
                _ => self.markup(node, self.settings.clone(), Method::Xml)?,
            },
            Item::Boolean(truth) => format!("{truth}()"),
            Item::QName(name) => name.expanded(),
            Item::Double(number) if number.is_finite() => {
                let text = format!("{number:e}");
                if text.contains('.') { text } else { text.replace('e', ".0e") }
            }
            Item::String(text) | Item::Untyped(text) | Item::AnyUri(text) => {
                format!("\"{}\"", text.replace("\"", "\"\""))
            }
            Item::Duration(duration) => format!("{}(\"{duration}\")", AtomicType::Duration),
            number if number.is_number() && !matches!(number, Item::Float(_)) => number.to_text().into(),
            other => format!("{}(\"{}\")", other.atomic_type(), other.to_text()),
        };
        self.out += &text;
        Ok(())
    }
}
