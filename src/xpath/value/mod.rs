//! The values of XPath: items, and sequences of them.

mod arithmetic;
mod cast;
mod compare;
mod date;
mod decimal;
mod sequence;
mod types;

use std::borrow::Cow;
use std::rc::Rc;

pub use arithmetic::{Operator, calculate};
pub use compare::{Comparison, Key, any_pair, compare, deep_equal, is_same_value, sort_order};
pub use date::Date;
pub use decimal::{Decimal, Rounding};
pub use sequence::{Collector, Sequence, in_document_order};
pub use types::{AtomicType, ItemType, Occurrence, SequenceType};

use super::{Kind, Name, Node, Text};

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
    Date(Date),
}

impl Item {
    #[inline]
    pub const fn as_node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// The text of a value that is compared as a string.
    #[inline]
    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Untyped(text) | Self::String(text) | Self::AnyUri(text) = self {
            Some(text)
        } else {
            None
        }
    }

    #[inline]
    pub const fn is_number(&self) -> bool {
        matches!(
            self,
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
            _ => format!("the {} \"{}\"", AtomicType::of(self), shortened()),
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
