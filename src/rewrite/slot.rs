//! The places in an element that hold one value: its attributes, its text, and those of its children.

use std::fmt::Write;

use super::edit::Edit;
use super::flat::Flat;
use super::outline::{Attribute, Node};
use crate::model::{Span, Syntax};
use crate::read::lexicon::{Mark, Role, role_of, start_of};

/// No cell keeps its digit further down than this.
const DEEPEST: usize = 3;
pub const OWN_TEXT: &str = ".";

#[derive(Clone)]
pub struct Slot<'a> {
    /// Equal for the same slot of a like element, as in `position[0]/@x`.
    pub key: String,
    pub node: Node<'a>,
    pub attribute: Option<Attribute<'a>>,
}

impl<'a> Slot<'a> {
    pub fn text_of(node: Node<'a>) -> Self {
        Self { key: OWN_TEXT.to_owned(), node, attribute: None }
    }

    pub fn attributes_of(node: Node<'a>) -> impl Iterator<Item = Self> {
        let slot = move |attribute: Attribute<'a>| Self {
            key: format!("@{}", attribute.name),
            node,
            attribute: Some(attribute),
        };
        node.attributes().into_iter().map(slot)
    }

    pub fn all_in(node: Node<'a>) -> Vec<Self> {
        Self::down_to(node, DEEPEST)
    }

    fn down_to(node: Node<'a>, depth: usize) -> Vec<Self> {
        let mut slots: Vec<Self> = Self::attributes_of(node).collect();
        let text = Self::text_of(node);
        slots.extend(
            (node.is_leaf() || (!node.source().is_json() && !text.value().is_empty())).then_some(text),
        );
        for (position, child) in node.children().enumerate().filter(|_| depth > 0) {
            let rank = node.children().take(position).filter(|other| other.name() == child.name()).count();
            let below = |slot: Self| Self { key: format!("{}[{rank}]/{}", child.name(), slot.key), ..slot };
            slots.extend(Self::down_to(child, depth - 1).into_iter().map(below));
        }
        slots
    }

    pub fn name(&self) -> &'a str {
        self.attribute.as_ref().map_or(self.node.name(), |attribute| attribute.name)
    }

    /// What its name suggests. The name of a cell says nothing of the cell's own text.
    pub fn role(&self) -> Role {
        if self.key == OWN_TEXT { Role::Other } else { role_of(self.name()) }
    }

    pub fn mark(&self) -> Option<Mark> {
        Mark::of(self.role(), &self.value()).filter(|_| self.attribute.is_some() || !self.value().is_empty())
    }

    /// The value of an attribute, or the text before the first child.
    pub fn span(&self) -> Span {
        match &self.attribute {
            Some(Attribute { value, span, .. }) => value.clone().unwrap_or(span.end..span.end),
            None => {
                let content = self.node.content();
                content.start..self.node.children().next().map_or(content.end, |child| child.span().start)
            }
        }
    }

    fn flat_of(&self, span: Span, has_breaks: bool) -> Flat {
        let source = self.node.source();
        Flat::of(source.text(span.clone()), span.start, source.syntax, has_breaks)
    }

    /// The value of an attribute, or all the text in the element.
    pub fn flat(&self) -> Flat {
        let span = if self.attribute.is_some() { self.span() } else { self.node.content() };
        let source = self.node.source();
        self.flat_of(span.clone(), source.syntax == Syntax::Xml && Flat::has_breaks(source.text(span)))
    }

    /// Without the space around it. JSON's `null` is empty.
    pub fn value(&self) -> String {
        let text = self.flat_of(self.span(), false).text;
        if self.node.source().is_json() && !self.is_string() && text == "null" {
            String::new()
        } else {
            text.trim().to_owned()
        }
    }

    /// Whether it is no number or other bare word of JSON.
    pub fn is_string(&self) -> bool {
        !self.node.source().is_json() || self.node.closer() == "\""
    }

    /// The whole of a value of JSON, without its key.
    pub fn json_span(&self) -> Span {
        self.node.content().start - self.node.closer().len() as u64..self.node.span().end
    }

    pub fn remove_attribute(&self) -> Option<Edit> {
        Some(Edit::new(self.attribute.as_ref()?.span.clone(), ""))
    }

    /// `is_string` matters only in JSON.
    pub fn set(&self, text: &str, is_string: bool) -> Edit {
        let (source, span) = (self.node.source(), self.span());
        if source.is_json() {
            return Edit::new(self.json_span(), json_value(text, is_string));
        }
        let (flat, text) = (self.flat_of(span.clone(), false), escaped(text, self.attribute.is_some()));
        let old = flat.text.trim_ascii();
        match &self.attribute {
            Some(Attribute { value: None, .. }) => Edit::new(span, format!("=\"{text}\"")),
            Some(Attribute { quote: "", .. }) if text.is_empty() || text.contains(' ') => {
                Edit::new(span, format!("\"{text}\""))
            }
            Some(_) => Edit::new(span, text),
            None if !old.is_empty() => {
                let start = start_of(old, &flat.text);
                Edit::new(flat.span_of(start..start + old.len()), text)
            }
            None if !self.node.is_leaf() || source.text(span.clone()).contains(['<', '\n']) => {
                Edit::insertion(span.start, text)
            }
            None => self.node.set_content(&text),
        }
    }
}

/// A text that could not stand bare is a string in any case.
pub fn json_value(text: &str, is_string: bool) -> String {
    let is_bare = || serde_json::from_str::<serde_json::Value>(text).is_ok_and(|value| !value.is_string());
    if !is_string && is_bare() { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

fn escaped(text: &str, is_attribute: bool) -> String {
    let mut result = String::with_capacity(text.len());
    for symbol in text.chars() {
        if matches!(symbol, '&' | '<' | '>') || (is_attribute && matches!(symbol, '"' | '\'')) {
            _ = write!(result, "&#{};", u32::from(symbol));
        } else {
            result.push(symbol);
        }
    }
    result
}
