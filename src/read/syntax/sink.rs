use crate::model::Span;
use crate::read::fault::Result;

/// A name without its prefix.
pub fn local_name(name: &str) -> &str {
    name.bytes().rposition(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

/// Receives a document from a parser, with references already expanded. It may ignore any event.
pub trait Sink {
    /// Whether tabs and line ends in an attribute's value must become spaces, as XML has it.
    const NORMALIZES: bool = false;

    /// Offers the text from the start of an element on. A sink that knows the whole element by its bytes
    /// returns its length, and gets no events for it.
    fn take_unparsed(&mut self, _text: &str, _offset: u64) -> Option<usize> {
        None
    }

    /// A start tag. Its attributes follow.
    fn open(&mut self, _name: &str, _tag: Span) -> Result<()> {
        Ok(())
    }
    /// The span has its name, value and quotes. It is empty if the attribute is not written in the tag.
    fn attribute(&mut self, _name: &str, _value: &str, _span: Span) {}
    fn text(&mut self, _text: &str, _offset: u64) -> Result<()> {
        Ok(())
    }
    /// The end of the innermost element. The span is empty if it has no end tag of its own.
    fn close(&mut self, _tag: Span) {}
    fn instruction(&mut self, _target: &str, _data: &str) {}
    fn comment(&mut self, _text: &str) {}

    /// The DOCTYPE allows this element only elements as children, so white space in it means nothing.
    fn declare_element_content(&mut self, _element: &str) {}
    /// The DOCTYPE gives an attribute a type, such as `ID`.
    fn declare_attribute(&mut self, _element: &str, _attribute: &str, _kind: &str) {}

    fn declare_unparsed_entity(&mut self, _name: &str, _uri: &str, _public_id: &str) {}

    /// What the document's system identifiers are relative to.
    fn base_uri(&self) -> &str {
        ""
    }

    /// Another file that the document names. The parser itself never opens one.
    fn external(&mut self, _id: &ExternalId, _kind: External) -> Option<ExternalFile> {
        None
    }
}

/// Both get the elements, attributes and text.
impl<A: Sink, B: Sink> Sink for (&mut A, &mut B) {
    fn open(&mut self, name: &str, tag: Span) -> Result<()> {
        self.0.open(name, tag.clone()).and_then(|()| self.1.open(name, tag))
    }

    fn attribute(&mut self, name: &str, value: &str, span: Span) {
        self.0.attribute(name, value, span.clone());
        self.1.attribute(name, value, span);
    }

    fn text(&mut self, text: &str, offset: u64) -> Result<()> {
        self.0.text(text, offset).and_then(|()| self.1.text(text, offset))
    }

    fn close(&mut self, tag: Span) {
        self.0.close(tag.clone());
        self.1.close(tag);
    }
}

/// For a parse that only checks.
impl Sink for () {}

#[derive(Clone)]
pub struct ExternalId {
    /// It may be empty.
    pub public: String,
    pub uri: String,
}

pub struct ExternalFile {
    /// Where it was found, which a catalog may have changed.
    pub uri: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum External {
    /// A DTD, or a part of one.
    Declarations,
    /// An entity that stands in the document.
    Content,
}
