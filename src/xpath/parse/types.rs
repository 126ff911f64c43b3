//! Node tests and sequence types.

use super::Parser;
use super::tokens::Class;
use crate::xpath::expr::Cast;
use crate::xpath::value::Occurrence;
use crate::xpath::{
    AtomicType, FunctionType, ItemType, Kind, Name, NameTest, NodeTest, Result, SequenceType, fail,
    is_ncname, trim, uris,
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
            let name = self.expect("(").and_then(|()| self.name(""))?;
            self.expect(")")?;
            fail!("XPST0008", "{keyword}({name}) needs a schema");
        };
        self.expect("(")?;
        let name = match (kind, self.peek()) {
            (_, token) if token.text == ")" => NameTest::Any,
            (Some(Kind::Document), _) if self.is_at_kind_test() && self.peek().text != "document-node" => {
                self.kind_test()?.name
            }
            (Some(Kind::ProcessingInstruction), token) if token.class == Class::Literal => {
                match trim(&self.take().unquoted()) {
                    name if is_ncname(name) => NameTest::Exact(Name::plain(name)),
                    name => fail!("XPTY0004", "\"{name}\" is no name for a processing instruction"),
                }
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
        let name = self.name(&self.site.default_uri)?;
        Ok(Box::new(Cast { allows_empty: self.eat(&["?"]), ..self.cast_to(&name)? }))
    }

    pub(super) fn cast_to(&self, name: &Name) -> Result<Cast> {
        let listed = AtomicType::listed_by(name);
        let target =
            listed.map_or_else(|| AtomicType::named(name).map_err(|error| error.recoded("XQST0052")), Ok);
        if name.is(uris::SCHEMA, "anySimpleType") || target.as_ref().is_ok_and(|target| !target.is_concrete())
        {
            fail!("XPST0080", "nothing can be cast to {name}");
        }
        Ok(Cast { target: target?, allows_empty: false, is_list: listed.is_some(), site: self.site.clone() })
    }

    pub(super) fn sequence_type(&mut self) -> Result<SequenceType> {
        let start = self.peek().offset;
        let (item, occurrence) = if self.eat(&["empty-sequence", "(", ")"]) {
            (ItemType::Any, Occurrence::Zero)
        } else {
            (self.item_type()?, self.occurrence())
        };
        Ok(SequenceType { item, occurrence, text: trim(&self.text[start..self.peek().offset]).into() })
    }

    fn occurrence(&mut self) -> Occurrence {
        let signs = [("?", Occurrence::Optional), ("*", Occurrence::Any), ("+", Occurrence::AtLeastOne)];
        signs
            .into_iter()
            .find(|(sign, _)| self.eat(&[sign]))
            .map_or(Occurrence::One, |(_, occurrence)| occurrence)
    }

    fn item_type(&mut self) -> Result<ItemType> {
        match (self.peek().text, self.ahead(1).text) {
            _ if self.eat(&["item", "(", ")"]) => Ok(ItemType::Any),
            _ if self.is_at_kind_test() => self.kind_test().map(ItemType::Node),
            _ if self.eat(&["function", "(", "*", ")"]) => Ok(ItemType::Function(None)),
            _ if self.eat(&["map", "(", "*", ")"]) => {
                Ok(ItemType::Map(AtomicType::Any, SequenceType::ANY.into()))
            }
            _ if self.eat(&["array", "(", "*", ")"]) => Ok(ItemType::Array(SequenceType::ANY.into())),
            (keyword @ ("function" | "map" | "array"), "(") => {
                self.eat(&[keyword, "("]);
                self.count_operator()?;
                let parts = self.list(")", Self::sequence_type)?;
                match (keyword, &parts[..]) {
                    ("function", _) => {
                        let result = self.expect("as").and_then(|()| self.sequence_type())?;
                        Ok(ItemType::Function(Some(FunctionType { parameters: parts, result }.into())))
                    }
                    (
                        "map",
                        [
                            SequenceType {
                                item: ItemType::Atomic(keys), occurrence: Occurrence::One, ..
                            },
                            values,
                        ],
                    ) => Ok(ItemType::Map(*keys, values.clone().into())),
                    ("array", [members]) => Ok(ItemType::Array(members.clone().into())),
                    _ => fail!("XPST0003", "this is no type of {keyword}"),
                }
            }

            ("(", _) if self.eat(&["("]) => {
                self.count_operator()?;
                self.item_type().and_then(|inner| self.expect(")").map(|()| inner))
            }
            (_, "(") => Err(self.expected("a type")),
            _ => self.atomic_type().map(ItemType::Atomic),
        }
    }
}
