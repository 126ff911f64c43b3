//! Node tests and sequence types.

use super::Parser;
use super::tokens::Class;
use crate::xpath::expr::Cast;
use crate::xpath::value::Occurrence;
use crate::xpath::{
    AtomicType, Error, ItemType, Kind, Name, NameTest, NodeTest, Result, SequenceType, fail, trim, uris,
};

const KINDS: &[(&str, Option<Kind>)] = &[
    ("node", None),
    ("text", Some(Kind::Text)),
    ("comment", Some(Kind::Comment)),
    ("element", Some(Kind::Element)),
    ("attribute", Some(Kind::Attribute)),
    ("document-node", Some(Kind::Document)),
    ("namespace-node", Some(Kind::Namespace)),
    ("processing-instruction", Some(Kind::ProcessingInstruction)),
];

impl Parser<'_> {
    pub(super) fn is_at_kind_test(&self) -> bool {
        let name = self.peek().text;
        self.ahead(1).text == "("
            && (KINDS.iter().any(|&(known, _)| known == name) || name.starts_with("schema-"))
    }

    pub(super) fn kind_test(&mut self) -> Result<NodeTest> {
        let keyword = self.take().text;
        let Some(&(_, kind)) = KINDS.iter().find(|&&(known, _)| known == keyword) else {
            return Err(Error::unsupported(format_args!("{keyword}(), which needs a schema,")));
        };
        self.expect("(")?;
        let name = match (kind, self.peek()) {
            (_, token) if token.text == ")" => NameTest::Any,
            (Some(Kind::Document), _) if self.is_at_kind_test() && self.peek().text != "document-node" => {
                self.kind_test()?.name
            }
            (Some(Kind::ProcessingInstruction), token) if token.class == Class::Literal => {
                NameTest::Exact(Name::plain(trim(&self.take().unquoted())))
            }
            (Some(Kind::ProcessingInstruction), _) => NameTest::Exact(self.name("")?),
            (Some(kind @ (Kind::Element | Kind::Attribute)), _) => {
                let name = self.name_test(kind == Kind::Element)?;
                if !self.eat(&[","]) || self.is_type_of_untyped(kind)? { name } else { NameTest::Never }
            }
            _ => return Err(self.expected(")")),
        };
        self.expect(")").map(|()| NodeTest { kind, name })
    }

    /// Reads a type's name, and says whether nodes that no schema has seen are of that type.
    fn is_type_of_untyped(&mut self, kind: Kind) -> Result<bool> {
        let name = self.name(&self.site.default_uri)?;
        self.eat(&["?"]);
        match name.local() {
            _ if name.uri() != uris::SCHEMA => fail!("XPST0008", "there is no type {name}"),
            "anyType" => Ok(true),
            "untyped" => Ok(kind == Kind::Element),
            "anySimpleType" | "anyAtomicType" | "untypedAtomic" => Ok(kind == Kind::Attribute),
            _ => Ok(false),
        }
    }

    pub(super) fn name_test(&mut self, is_for_element: bool) -> Result<NameTest> {
        let text = self.peek().text;
        let test = if text == "*" {
            NameTest::Any
        } else if let Some(local) = text.strip_prefix("*:") {
            NameTest::Local(local.into())
        } else if let Some(uri) = text.strip_prefix("Q{").and_then(|rest| rest.strip_suffix("}*")) {
            NameTest::InNamespace(uri.into())
        } else if let Some(prefix) = text.strip_suffix(":*") {
            NameTest::InNamespace(
                self.site.namespaces.declared(prefix).map_err(|error| error.recoded("XPST0081"))?.into(),
            )
        } else {
            return self.name(if is_for_element { &self.site.default_uri } else { "" }).map(NameTest::Exact);
        };
        self.take();
        Ok(test)
    }

    fn atomic_type(&mut self) -> Result<AtomicType> {
        AtomicType::named(&self.name(&self.site.default_uri)?)
    }

    /// What follows `cast as`.
    pub(super) fn cast(&mut self) -> Result<Box<Cast>> {
        match self.atomic_type()? {
            AtomicType::Any => fail!("XPST0080", "nothing can be cast to xs:anyAtomicType"),
            target => Ok(Box::new(Cast { target, allows_empty: self.eat(&["?"]), site: self.site.clone() })),
        }
    }

    pub(super) fn sequence_type(&mut self) -> Result<SequenceType> {
        let start = self.peek().offset;
        let (item, occurrence) = if self.eat(&["empty-sequence", "(", ")"]) {
            (ItemType::Any, Occurrence::Zero)
        } else {
            let signs = [("?", Occurrence::Optional), ("*", Occurrence::Any), ("+", Occurrence::AtLeastOne)];
            (
                self.item_type()?,
                signs
                    .into_iter()
                    .find(|(sign, _)| self.eat(&[sign]))
                    .map_or(Occurrence::One, |(_, occurrence)| occurrence),
            )
        };
        Ok(SequenceType { item, occurrence, text: trim(&self.text[start..self.peek().offset]).into() })
    }

    fn item_type(&mut self) -> Result<ItemType> {
        match (self.peek().text, self.ahead(1).text) {
            _ if self.eat(&["item", "(", ")"]) => Ok(ItemType::Any),
            _ if self.is_at_kind_test() => self.kind_test().map(ItemType::Node),
            (name @ ("map" | "array" | "function"), "(") => {
                Err(Error::unsupported(format_args!("the type {name}()")))
            }
            ("(", _) if self.eat(&["("]) => {
                self.count_operator()?;
                self.item_type().and_then(|inner| self.expect(")").map(|()| inner))
            }
            _ => self.atomic_type().map(ItemType::Atomic),
        }
    }
}
