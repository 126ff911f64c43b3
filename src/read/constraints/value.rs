//! An element, an attribute or a field of CSV, seen in one way.

use crate::model::{Rules, Text};
use crate::read::tree::{Element, Name};
use crate::read::vocabulary::{Role, Term, term_of};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub name: &'a str,
    pub role: Role,
    pub term: Term,
    /// Empty if it has children.
    pub text: &'a str,
    /// Its own, or that of the element whose attribute it is.
    pub offset: u64,
    element: Option<Element<'a>>,
}

impl<'a> Value<'a> {
    #[inline]
    pub fn of(element: Element<'a>) -> Self {
        let text = if element.is_leaf() { element.text() } else { "" };
        Self { element: Some(element), ..Self::attribute(element.name(), text, element.offset()) }
    }

    #[inline]
    pub fn attribute(name: &'a Name, text: &'a str, offset: u64) -> Self {
        Self { name: &name.raw, role: name.role, term: name.term, text, offset, element: None }
    }

    pub fn field(role: Role, name: &'a str, text: &'a str, offset: u64) -> Self {
        Self { name, role, term: term_of(name), text, offset, element: None }
    }

    /// Its text alone, as if that were an attribute for its value.
    pub const fn own_text(self) -> Self {
        Self { role: Role::Value, element: None, ..self }
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.element.into_iter().flat_map(Element::children).map(Self::of)
    }

    /// Its attributes and its children.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let attributes = self.element.into_iter().flat_map(Element::attributes);
        attributes.map(move |(name, text)| Self::attribute(name, text, self.offset)).chain(self.children())
    }

    /// Its text without its parts, if that is a whole number.
    pub fn number(self) -> Option<usize> {
        self.text.trim().parse().ok()
    }

    /// Whether it has more children than a cage has cells and fields.
    pub fn is_too_long(self) -> bool {
        self.children().count() > 2 * Rules::MAX_SIZE
    }

    /// How XPath selects it from its element or its parent.
    pub fn step(self) -> Text {
        self.element.map_or_else(|| Text::from("@") + self.name, |element| element.name().step.clone())
    }
}
