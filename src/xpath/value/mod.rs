//! The values of XPath: items, and sequences of them.

mod alphabet;
mod arithmetic;
mod array;
mod atomic_type;
mod callable;
mod cast;
mod collation;
mod collector;
mod compare;
mod decimal;
pub mod duration;
mod key;
mod lazy;
mod list;
mod map;
mod moment;
mod nested;
mod sequence;
mod types;

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

pub use arithmetic::{Operator, calculate};
pub use array::Array;
pub use atomic_type::AtomicType;
pub use callable::index_in;
pub use collation::Collation;
pub use collector::{Collector, concatenated};
pub use compare::{Comparison, any_pair, compare, deep_equal, is_same_value, sort_order};
pub use decimal::{Decimal, Rounding};
pub use duration::Duration;
pub use key::Key;
pub use lazy::Lazy;
use list::List;
pub use map::Map;
pub use moment::{FURTHEST_ZONE, Moment};
use nested::Nested;
pub use sequence::in_document_order;
pub use types::{FunctionType, ItemType, Occurrence, SequenceType};

use super::{Environment, Kind, Name, Node, Result, Text};

#[derive(Clone)]
pub enum Item {
    Node(Node),
    /// The value of a node: text that becomes a number or a string as it is needed.
    Untyped(Text),
    String(Text),
    AnyUri(Text),
    Boolean(bool),
    Integer(i64),
    /// An integer that does not fit in 64 bits.
    BigInteger(Rc<Decimal>),
    Decimal(Rc<Decimal>),
    Float(f32),
    Double(f64),
    QName(Name),
    Moment(Rc<Moment>),
    Duration(Rc<Duration>),
    Binary(AtomicType, Rc<[u8]>),
    /// An integer or a string of a narrower type, such as `xs:byte`.
    Restricted(AtomicType, Rc<Item>),
    Function(Rc<Function>),
    Map(Rc<Map>),
    Array(Rc<Array>),
}

/// Items in a row. Copying one, or taking a part of it, copies no item.
#[derive(Clone, Default)]
pub enum Sequence {
    #[default]
    Empty,
    One(Item),
    /// Two or more: a range of a shared list.
    Many(Rc<List>, Range<u32>),
    /// A long one, whose list is made when an item is first looked at.
    Lazy(Rc<Lazy>),
}

type FunctionBody = dyn Fn(&mut dyn Environment, Vec<Sequence>) -> Result<Sequence>;

/// A function as a value. Its body gets arguments that have the types of its signature.
pub struct Function {
    pub name: Option<Name>,
    pub signature: Rc<FunctionType>,
    body: Nested<Box<FunctionBody>>,
}

impl Function {
    pub fn item(
        name: Option<Name>,
        signature: Rc<FunctionType>,
        body: impl Fn(&mut dyn Environment, Vec<Sequence>) -> Result<Sequence> + 'static,
    ) -> Item {
        Item::Function(Rc::new(Self { name, signature, body: (Box::new(body) as Box<FunctionBody>).into() }))
    }
}

impl Item {
    /// The value without the restriction of its type.
    #[inline]
    pub fn primitive(&self) -> &Self {
        if let Self::Restricted(_, value) = self { value } else { self }
    }

    #[inline]
    pub const fn is_atomic(&self) -> bool {
        !matches!(self, Self::Node(_) | Self::Function(_) | Self::Map(_) | Self::Array(_))
    }

    /// A node gives the type of its value.
    #[inline]
    pub fn atomic_type(&self) -> AtomicType {
        match self {
            Self::Node(_) | Self::Untyped(_) => AtomicType::Untyped,
            Self::String(_) => AtomicType::String,
            Self::AnyUri(_) => AtomicType::AnyUri,
            Self::Boolean(_) => AtomicType::Boolean,
            Self::Integer(_) | Self::BigInteger(_) => AtomicType::Integer,
            Self::Decimal(_) => AtomicType::Decimal,
            Self::Float(_) => AtomicType::Float,
            Self::Double(_) => AtomicType::Double,
            Self::QName(_) => AtomicType::QName,
            Self::Moment(moment) => moment.kind,
            Self::Duration(duration) => duration.kind,
            Self::Binary(kind, _) | Self::Restricted(kind, _) => *kind,
            Self::Function(_) | Self::Map(_) | Self::Array(_) => AtomicType::Error,
        }
    }

    pub fn function_name(&self) -> Option<&Name> {
        if let Self::Function(function) = self { function.name.as_ref() } else { None }
    }

    #[inline]
    pub const fn as_node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// The text of a value that is compared as a string.
    #[inline]
    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Untyped(text) | Self::String(text) | Self::AnyUri(text) = self.primitive() {
            Some(text)
        } else {
            None
        }
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        matches!(
            self.primitive(),
            Self::Integer(_) | Self::BigInteger(_) | Self::Decimal(_) | Self::Float(_) | Self::Double(_)
        )
    }

    pub const fn is_nan(&self) -> bool {
        matches!(self, Self::Double(value) if value.is_nan())
            || matches!(self, Self::Float(value) if value.is_nan())
    }

    /// The item itself, or a node's value.
    #[inline]
    pub fn atomized(&self) -> Cow<'_, Self> {
        match self {
            Self::Node(node) => Cow::Owned(match node.kind() {
                Kind::Comment | Kind::ProcessingInstruction | Kind::Namespace => {
                    Self::String(node.value().into())
                }
                _ => Self::Untyped(node.value().into()),
            }),
            atomic => Cow::Borrowed(atomic),
        }
    }

    /// A few words for a message.
    pub fn describe(&self) -> String {
        /// Characters of a value that a message quotes.
        const QUOTED: usize = 40;
        let shortened = || self.to_text().chars().take(QUOTED).collect::<String>();
        match self {
            Self::Node(node) if node.kind() == Kind::Document => "a document".to_owned(),
            Self::Node(node) => {
                format!("the {:?} node {}", node.kind(), node.local_name()).to_lowercase().trim().to_owned()
            }
            Self::Function(_) => "a function".to_owned(),
            Self::Map(_) => "a map".to_owned(),
            Self::Array(_) => "an array".to_owned(),
            _ => format!("the {} \"{}\"", self.atomic_type(), shortened()),
        }
    }
}

impl From<Node> for Item {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<bool> for Item {
    fn from(value: bool) -> Self {
        Self::Boolean(value)
    }
}

impl From<usize> for Item {
    fn from(value: usize) -> Self {
        Self::Integer(value as i64)
    }
}

impl From<f64> for Item {
    fn from(value: f64) -> Self {
        Self::Double(value)
    }
}

impl From<Decimal> for Item {
    fn from(value: Decimal) -> Self {
        Self::Decimal(Rc::new(value))
    }
}

impl From<Text> for Item {
    fn from(text: Text) -> Self {
        Self::String(text)
    }
}

impl From<&str> for Item {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<Moment> for Item {
    fn from(moment: Moment) -> Self {
        Self::Moment(moment.into())
    }
}

impl From<Duration> for Item {
    fn from(duration: Duration) -> Self {
        Self::Duration(duration.into())
    }
}

impl From<Array> for Item {
    fn from(array: Array) -> Self {
        Self::Array(array.into())
    }
}

impl From<Map> for Item {
    fn from(map: Map) -> Self {
        Self::Map(map.into())
    }
}
