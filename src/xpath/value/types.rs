//! Types, as `instance of` and `as` name them.

use std::fmt;

use super::{Item, Sequence};
use crate::xpath::{Error, Name, NodeTest, Result, Text, fail, uris};

/// The numbers are in the order of promotion: of two, arithmetic gives the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AtomicType {
    Any,
    Untyped,
    String,
    AnyUri,
    Boolean,
    QName,
    Date,
    Numeric,
    Integer,
    Decimal,
    Float,
    Double,
}

const NAMES: &[(&str, AtomicType)] = &[
    ("anyAtomicType", AtomicType::Any),
    ("untypedAtomic", AtomicType::Untyped),
    ("string", AtomicType::String),
    ("anyURI", AtomicType::AnyUri),
    ("boolean", AtomicType::Boolean),
    ("QName", AtomicType::QName),
    ("date", AtomicType::Date),
    ("numeric", AtomicType::Numeric),
    ("integer", AtomicType::Integer),
    ("decimal", AtomicType::Decimal),
    ("float", AtomicType::Float),
    ("double", AtomicType::Double),
];

/// The other atomic types of XML Schema, which Saxon has.
const OUT_OF_SCOPE: &str = "dateTime dateTimeStamp time duration dayTimeDuration yearMonthDuration gYear \
    gYearMonth gMonth gMonthDay gDay hexBinary base64Binary NOTATION long int short byte nonNegativeInteger \
    positiveInteger nonPositiveInteger negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte \
    normalizedString token language NMTOKEN NMTOKENS Name NCName ID IDREF IDREFS ENTITY ENTITIES error";

impl AtomicType {
    pub fn named(name: &Name) -> Result<Self> {
        let is_schemas = name.uri() == uris::SCHEMA;
        match NAMES.iter().find(|(known, _)| is_schemas && *known == name.local()) {
            Some(&(_, found)) => Ok(found),
            None if is_schemas && OUT_OF_SCOPE.split(' ').any(|known| known == name.local()) => {
                Err(Error::unsupported(format_args!("the type {name}")))
            }
            None => fail!("XPST0051", "there is no atomic type {name}"),
        }
    }

    /// A node gives the type of its value.
    #[inline]
    pub const fn of(item: &Item) -> Self {
        match item {
            Item::Node(_) | Item::Untyped(_) => Self::Untyped,
            Item::String(_) => Self::String,
            Item::AnyUri(_) => Self::AnyUri,
            Item::Boolean(_) => Self::Boolean,
            Item::Integer(_) | Item::BigInteger(_) => Self::Integer,
            Item::Decimal(_) => Self::Decimal,
            Item::Float(_) => Self::Float,
            Item::Double(_) => Self::Double,
            Item::QName(_) => Self::QName,
            Item::Date(_) => Self::Date,
        }
    }

    pub fn is_numeric(self) -> bool {
        self >= Self::Numeric
    }

    #[inline]
    fn accepts(self, item: &Item) -> bool {
        let actual = Self::of(item);
        item.as_node().is_none()
            && (actual == self
                || self == Self::Any
                || (self == Self::Numeric && actual.is_numeric())
                || (self, actual) == (Self::Decimal, Self::Integer))
    }

    /// Takes a node's value, casts untyped text, and promotes a narrower type.
    fn convert(self, item: &Item) -> Result<Item> {
        let item = item.atomized();
        let is_promoted = match AtomicType::of(&item) {
            _ if self.accepts(&item) => false,
            Self::Untyped => true,
            Self::AnyUri => self == Self::String,
            narrower => narrower.is_numeric() && narrower < self,
        };
        if is_promoted { item.cast(self) } else { Ok(item.into_owned()) }
    }
}

impl fmt::Display for AtomicType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "xs:{}", NAMES.iter().find(|(_, known)| known == self).map_or("", |(name, _)| name))
    }
}

#[derive(Clone, PartialEq)]
pub enum ItemType {
    Any,
    Node(NodeTest),
    Atomic(AtomicType),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occurrence {
    Zero,
    One,
    Optional,
    Any,
    AtLeastOne,
}

#[derive(Clone)]
pub struct SequenceType {
    pub item: ItemType,
    pub occurrence: Occurrence,
    /// As it was written.
    pub text: Text,
}

impl PartialEq for SequenceType {
    fn eq(&self, other: &Self) -> bool {
        (&self.item, self.occurrence) == (&other.item, other.occurrence)
    }
}

impl SequenceType {
    pub const fn takes_several(&self) -> bool {
        matches!(self.occurrence, Occurrence::Any | Occurrence::AtLeastOne)
    }

    #[inline]
    pub fn accepts(&self, items: &[Item]) -> bool {
        let has_count = match items.len() {
            0 => !matches!(self.occurrence, Occurrence::One | Occurrence::AtLeastOne),
            1 => self.occurrence != Occurrence::Zero,
            _ => self.takes_several(),
        };
        has_count
            && match &self.item {
                ItemType::Any => true,
                ItemType::Node(test) => {
                    items.iter().all(|item| item.as_node().is_some_and(|node| test.accepts(node)))
                }
                // Boards and other long lists are mostly of integers.
                ItemType::Atomic(AtomicType::Integer) => {
                    items.iter().all(|item| matches!(item, Item::Integer(_) | Item::BigInteger(_)))
                }
                ItemType::Atomic(atomic) => items.iter().all(|item| atomic.accepts(item)),
            }
    }

    /// Makes a value fit, as the argument of a function must.
    #[inline]
    pub fn convert(&self, value: Sequence) -> Result<Sequence> {
        if self.accepts(&value) { Ok(value) } else { self.convert_slowly(value) }
    }

    #[inline(never)]
    fn convert_slowly(&self, value: Sequence) -> Result<Sequence> {
        let value = match (&self.item, &value[..]) {
            (ItemType::Atomic(atomic), [only]) => atomic.convert(only)?.into(),
            (ItemType::Atomic(atomic), items) => {
                items.iter().map(|item| atomic.convert(item)).collect::<Result<_>>()?
            }
            _ => value,
        };
        if !self.accepts(&value) {
            fail!("XPTY0004", "expected {}, found {}", self.text, value.describe());
        }
        Ok(value)
    }
}
