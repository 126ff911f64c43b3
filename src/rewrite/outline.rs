//! The elements in a part of a source, with the exact place of each tag and attribute.

use std::sync::Arc;

use super::edit::{Edit, Refusal, edited};
use super::source::Source;
use crate::model::{Span, Syntax, Text};
use crate::read::lexicon::{Role, parse_whole, role_of};
use crate::read::{Sink, SinkResult};

pub struct Outline<'a> {
    source: Source<'a>,
    elements: Elements,
}

/// In document order. The first is not in the source, and holds the others.
pub type Elements = Arc<Vec<Element>>;

pub struct Element {
    name: Text,
    span: Span,
    content: Span,
    /// Each with its value, unless that stands between its quotes as it is. Puzzles in attributes would take twice the room.
    attributes: Vec<(Span, Option<Text>)>,
    parent: usize,
    children: Vec<usize>,
}

struct Builder<'a> {
    source: Source<'a>,
    elements: Vec<Element>,
    open: usize,
    /// What to add to the parser's offsets, with wrapping.
    shift: u64,
}

impl<'a> Builder<'a> {
    const fn new(source: Source<'a>, shift: u64) -> Self {
        Self { source, elements: Vec::new(), open: 0, shift }
    }
}

impl Sink for Builder<'_> {
    fn open(&mut self, name: &str, tag: Span) -> SinkResult<()> {
        let (index, [start, end]) =
            (self.elements.len(), [tag.start, tag.end].map(|at| at.wrapping_add(self.shift)));
        if let Some(parent) = self.elements.get_mut(self.open) {
            parent.children.push(index);
        }
        let parent = std::mem::replace(&mut self.open, index);
        self.elements.push(Element {
            name: name.into(),
            span: start..end,
            content: end..end,
            attributes: Vec::new(),
            parent,
            children: Vec::new(),
        });
        Ok(())
    }

    fn attribute(&mut self, _: &str, text: &str, span: Span) {
        let shifted = span.start.wrapping_add(self.shift)..span.end.wrapping_add(self.shift);
        let is_verbatim = self.source.text(shifted.clone()).split(['"', '\'']).skip(1).eq([text, ""]);
        let attribute = (shifted, (!is_verbatim).then(|| text.into()));
        self.elements[self.open].attributes.extend((!span.is_empty()).then_some(attribute));
    }

    fn close(&mut self, tag: Span) {
        let element = &mut self.elements[self.open];
        [element.content.end, element.span.end] = [tag.start, tag.end].map(|at| at.wrapping_add(self.shift));
        // A document may have a million elements, and most have fewer attributes than a vector makes room for.
        element.attributes.shrink_to_fit();
        self.open = element.parent;
    }
}

impl<'a> Outline<'a> {
    /// The span must be whole elements, or whole members or items of JSON.
    pub fn of(source: Source<'a>, span: &Span) -> Result<Self, Refusal> {
        if span.is_empty() {
            return Err("it comes from an entity or another file".into());
        }
        let wrappers: &[(&str, &str)] = match source.syntax {
            Syntax::Json => &[("[", "]"), ("{", "}")],
            Syntax::Html => &[("<html>", "")],
            _ => &[("<_>", "</_>")],
        };
        // The parser knows none of the document's entities here, and needs none to find the tags.
        let text = source.text(span.clone());
        let text = if source.is_json() { text.into() } else { text.replace('&', "_") };
        let parse = |(before, after): &(&str, &str)| {
            let mut builder = Builder::new(source, span.start.wrapping_sub(before.len() as u64));
            parse_whole([before, &*text, after].concat(), source.syntax, &mut builder)
                .then_some(builder.elements)
        };
        let elements =
            wrappers.iter().find_map(parse).ok_or("it is not written as whole elements of its own")?;
        Ok(Self::new(source, elements.into()))
    }

    /// Those of a whole document, all of which must be at hand.
    pub fn parse_document(source: Source<'_>) -> Option<Elements> {
        let mut builder = Builder::new(source, 0);
        builder.open("", 0..0).ok()?;
        parse_whole(source.text(0..u64::MAX).into(), source.syntax, &mut builder)
            .then(|| builder.elements.into())
    }

    pub const fn new(source: Source<'a>, elements: Elements) -> Self {
        Self { source, elements }
    }

    pub const fn source(&self) -> Source<'a> {
        self.source
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (1..self.elements.len()).map(|index| Node { outline: self, index })
    }

    /// The element that starts at an offset.
    pub fn at(&self, offset: u64) -> Result<Node<'_>, Refusal> {
        let index = self.elements[1..].partition_point(|element| element.span.start <= offset);
        let is_there = index > 0 && self.elements[index].span.start == offset;
        is_there
            .then_some(Node { outline: self, index })
            .ok_or_else(|| "a cell is made by an entity, or stands apart from the others".into())
    }
}

/// An element, or a value of JSON with its key.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    outline: &'a Outline<'a>,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

/// An attribute as it is written.
#[derive(Clone)]
pub struct Attribute<'a> {
    pub name: &'a str,
    /// With the space before it.
    pub span: Span,
    /// Without its quotes. In HTML, an attribute may have none.
    pub value: Option<Span>,
    pub quote: &'a str,
    /// The value with its references resolved. Only an outline of a whole document knows those.
    pub text: &'a str,
}

impl<'a> Node<'a> {
    fn element(self) -> &'a Element {
        &self.outline.elements[self.index]
    }

    pub const fn source(self) -> Source<'a> {
        self.outline.source
    }

    pub fn name(self) -> &'a str {
        &self.element().name
    }

    pub fn role(self) -> Role {
        role_of(self.name())
    }

    pub fn span(self) -> Span {
        self.element().span.clone()
    }

    /// Between its tags, brackets or quotes.
    pub fn content(self) -> Span {
        self.element().content.clone()
    }

    pub fn text(self) -> &'a str {
        self.source().text(self.span())
    }

    /// Its text with some edits that lie in it.
    pub fn edited(self, edits: Vec<Edit>) -> String {
        edited(self.text(), self.span().start, edits)
    }

    /// `None` at the top of the outline.
    pub fn parent(self) -> Option<Self> {
        Some(Self { index: self.element().parent, ..self }).filter(|parent| parent.index > 0)
    }

    /// Itself, and the elements around it from the inside out.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The parts of its content before, between and after its children.
    pub fn gaps(self) -> impl Iterator<Item = Span> {
        let starts =
            std::iter::once(self.content().start).chain(self.children().map(|child| child.span().end));
        let ends = self.children().map(|child| child.span().start).chain([self.content().end]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.element().children.iter().map(move |&index| Self { index, ..self })
    }

    /// Those that the outline has, with itself.
    pub fn siblings(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self { index: self.element().parent, ..self }.children()
    }

    /// Its place among its siblings, from 0.
    pub fn position(self) -> usize {
        self.outline.elements[self.element().parent].children.partition_point(|&index| index < self.index)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.index + 1..self.outline.elements.len()).map(move |index| Self { index, ..self });
        later.take_while(move |node| node.element().parent >= self.index)
    }

    /// The end tag, the closing bracket or quote, or nothing.
    pub fn closer(self) -> &'a str {
        self.source().text(self.content().end..self.span().end)
    }

    /// Whether it has neither children nor, in JSON, room for any.
    pub fn is_leaf(self) -> bool {
        if self.source().is_json() { !matches!(self.closer(), "]" | "}") } else { self.children().len() == 0 }
    }

    fn start_tag(self) -> &'a str {
        if self.source().is_json() { "" } else { self.source().text(self.span().start..self.content().start) }
    }

    /// Whether it is written like `<cell/>`.
    pub fn is_empty_tag(self) -> bool {
        self.start_tag().ends_with("/>") && self.content().start == self.span().end
    }

    /// Where its name is written: once, twice, or for an item of JSON not at all.
    pub fn name_spans(self) -> Vec<Span> {
        let (span, length) = (self.span(), self.name().len() as u64);
        let starts = [span.start + 1, self.content().end + 2].into_iter().map(|start| start..start + length);
        let is_name = |written: &Span| {
            written.end < span.end && self.source().text(written.clone()).eq_ignore_ascii_case(self.name())
        };
        starts.filter(is_name).collect()
    }

    pub fn attributes(self) -> Vec<Attribute<'a>> {
        let attribute = |(span, resolved): &'a (Span, Option<Text>)| {
            let text = self.source().text(span.clone());
            let (name, value) = text
                .split_once('=')
                .map_or((text, None), |(name, value)| (name, Some(value.trim_ascii_start())));
            let quote = value.map_or("", |value| &value[..usize::from(value.starts_with(['"', '\'']))]);
            let margin = quote.len() as u64;
            Attribute {
                name: name.trim_ascii_end(),
                span: span.start - self.source().space_before(span.start).len() as u64..span.end,
                value: value.map(|value| span.end - value.len() as u64 + margin..span.end - margin),
                quote,
                text: resolved
                    .as_deref()
                    .unwrap_or_else(|| text.split(['"', '\'']).nth(1).unwrap_or_default()),
            }
        };
        self.element().attributes.iter().map(attribute).collect()
    }

    fn end_of_attributes(self) -> u64 {
        let end_of_name = self.span().start + 1 + self.name().len() as u64;
        self.attributes().last().map_or(end_of_name, |last| last.span.end)
    }

    /// Adds an attribute, quoted and spaced like the last one or that of a sibling. The value must need no escaping.
    pub fn add_attribute(self, name: &str, value: &str) -> Edit {
        let last = self.attributes().pop();
        let space = last
            .as_ref()
            .map(|last| self.source().text(last.span.clone()))
            .map(|text| &text[..text.len() - text.trim_ascii_start().len()]);
        let space = space.filter(|space| space.contains('\n')).unwrap_or(" ");
        let quotes =
            self.siblings().chain(self.descendants()).flat_map(Self::attributes).map(|other| other.quote);
        let quote = last
            .map(|last| last.quote)
            .into_iter()
            .chain(quotes)
            .find(|quote| !quote.is_empty())
            .unwrap_or("\"");
        Edit::insertion(self.end_of_attributes(), format!("{space}{name}={quote}{value}{quote}"))
    }

    /// Replaces all between its tags or brackets with some markup.
    pub fn set_content(self, markup: &str) -> Edit {
        if self.is_empty_tag() {
            Edit::new(self.end_of_attributes()..self.span().end, format!(">{markup}</{}>", self.name()))
        } else {
            Edit::new(self.content(), markup)
        }
    }

    /// What stands between two of its children, without any comments.
    pub fn gap(self) -> String {
        let (source, mut children) = (self.source(), self.children());
        let space = children
            .nth(1)
            .or(self.children().next())
            .map_or("", |child| source.space_before(child.span().start));
        // Of empty lines, only the last one's end and the indentation count.
        let line = space.rfind('\n').map_or(0, |at| at - usize::from(space[..at].ends_with('\r')));
        let is_airy = || self.children().len() == 1 && self.text().contains(": ");
        match (source.is_json(), &space[line..]) {
            (true, "") if is_airy() => ", ".to_owned(),
            (true, space) => format!(",{space}"),
            (false, space) => space.to_owned(),
        }
    }

    /// Puts new children, as markup, before the one at a position or else after the last.
    pub fn insert_children(self, position: usize, markups: &[String]) -> Edit {
        let (gap, previous) = (self.gap(), self.children().take(position).next_back());
        let markup = markups.join(&gap);
        match (previous, self.children().next()) {
            (Some(previous), _) => {
                // A comment at the end of a line stays with its element.
                let rest = self.source().text(previous.span().end..self.content().end);
                let line = rest.lines().next().filter(|line| {
                    line.trim_start().starts_with("<!--")
                        && line.ends_with("-->")
                        && line.matches('<').count() == 1
                });
                Edit::insertion(previous.span().end + line.map_or(0, str::len) as u64, gap + &markup)
            }
            (None, Some(first)) => Edit::insertion(first.span().start, markup + &gap),
            (None, None) if self.source().text(self.content()).contains('<') => {
                Edit::insertion(self.content().start, markup)
            }
            (None, None) => self.set_content(&markup),
        }
    }
}
