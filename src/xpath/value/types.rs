//! Types, as `instance of` and `as` name them.

use std::rc::Rc;

use super::{AtomicType, Function, Item, Sequence};
use crate::xpath::{Kind, NameTest, NodeTest, Result, Text, fail};

#[derive(Clone, PartialEq)]
pub enum ItemType {
    Any,
    Node(NodeTest),
    Atomic(AtomicType),
    /// `None` is `function(*)`.
    Function(Option<Rc<FunctionType>>),
    Map(AtomicType, Rc<SequenceType>),
    Array(Rc<SequenceType>),
}

#[derive(Clone, PartialEq)]
pub struct FunctionType {
    pub parameters: Vec<SequenceType>,
    pub result: SequenceType,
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

impl FunctionType {
    /// Of a function that declares no types.
    pub fn untyped(arity: usize) -> Self {
        Self { parameters: vec![SequenceType::ANY; arity], result: SequenceType::ANY }
    }

    /// Whether such a function can stand wherever one of the other type can.
    fn is_a(&self, other: &Self) -> bool {
        self.parameters.len() == other.parameters.len()
            && self.parameters.iter().zip(&other.parameters).all(|(taken, given)| given.is_a(taken))
            && self.result.is_a(&other.result)
    }

    fn takes_one(&self, key: AtomicType) -> bool {
        let key =
            SequenceType { item: ItemType::Atomic(key), occurrence: Occurrence::One, text: Text::new() };
        matches!(&self.parameters[..], [only] if only.is_a(&key))
    }
}

impl ItemType {
    #[inline]
    pub fn accepts(&self, item: &Item) -> bool {
        match (self, item) {
            (Self::Any, _) => true,
            (Self::Node(test), Item::Node(node)) => test.accepts(node),
            (Self::Atomic(atomic), _) => item.is_atomic() && item.atomic_type().is_a(*atomic),
            _ => self.accepts_callable(item),
        }
    }

    #[inline]
    pub(super) fn accepts_all(&self, items: &[Item]) -> bool {
        // Boards and other long lists are mostly of integers.
        let takes_integers = matches!(self, Self::Atomic(AtomicType::Integer | AtomicType::Any));
        items.iter().all(|item| (takes_integers && matches!(item, Item::Integer(_))) || self.accepts(item))
    }

    fn accepts_callable(&self, item: &Item) -> bool {
        match (self, item) {
            (Self::Function(None), _) => item.arity().is_some(),
            (Self::Function(Some(wanted)), Item::Function(function)) => function.signature.is_a(wanted),
            (Self::Function(Some(wanted)), Item::Map(map)) => {
                wanted.takes_one(AtomicType::Any)
                    && wanted.result.takes(0)
                    && map.iter().all(|(_, value)| wanted.result.accepts(value))
            }
            (Self::Function(Some(wanted)), Item::Array(members)) => {
                wanted.takes_one(AtomicType::Integer)
                    && members.iter().all(|member| wanted.result.accepts(member))
            }
            (Self::Map(keys, values), Item::Map(map)) => {
                (*keys == AtomicType::Any && **values == SequenceType::ANY) || map.all_are(*keys, values)
            }
            (Self::Array(wanted), Item::Array(members)) => {
                **wanted == SequenceType::ANY || members.all_are(wanted)
            }
            _ => false,
        }
    }

    fn is_a(&self, other: &Self) -> bool {
        match (self, other) {
            (_, Self::Any) | (Self::Function(_) | Self::Map(..) | Self::Array(_), Self::Function(None)) => {
                true
            }
            (Self::Atomic(a), Self::Atomic(b)) => a.is_a(*b),
            (Self::Node(a), Self::Node(b)) => {
                b.kind.is_none() || (a.kind == b.kind && (b.name == NameTest::Any || a.name == b.name))
            }
            (Self::Function(Some(a)), Self::Function(Some(b))) => a.is_a(b),
            (Self::Map(a, x), Self::Map(b, y)) => a.is_a(*b) && x.is_a(y),
            (Self::Array(a), Self::Array(b)) => a.is_a(b),
            (Self::Map(_, values), Self::Function(Some(b))) => {
                b.takes_one(AtomicType::Any) && b.result.takes(0) && values.is_a(&b.result)
            }
            (Self::Array(members), Self::Function(Some(b))) => {
                b.takes_one(AtomicType::Integer) && members.is_a(&b.result)
            }
            _ => false,
        }
    }

    fn convert_all(&self, value: Sequence) -> Result<Sequence> {
        match (self, &value) {
            // By far the most common: an attribute as a string.
            (Self::Atomic(AtomicType::String), Sequence::One(Item::Node(node)))
                if node.kind() == Kind::Attribute =>
            {
                Ok(Text::from(node.value()).into())
            }
            _ => match value.parts() {
                // In a loop that adds to a long sequence, only the new part needs it.
                Some(parts) => {
                    let [front, back] =
                        parts.map(|part| if part.all_are(self) { Ok(part) } else { self.convert_all(part) });
                    front?.followed_by(back?)
                }
                None if matches!(self, Self::Atomic(_)) => {
                    value.atomized()?.iter().map(|item| self.convert(item)).collect()
                }
                None => value.iter().map(|item| self.convert(item)).collect(),
            },
        }
    }

    /// Casts untyped text and promotes a narrower type. A function is wrapped in one that checks these types.
    fn convert(&self, item: &Item) -> Result<Item> {
        match (self, item.atomic_type()) {
            (Self::Function(Some(wanted)), _) if item.arity() == Some(wanted.parameters.len()) => {
                let (inner, name) = (item.clone(), item.function_name().cloned());
                Ok(Function::item(name, wanted.clone(), move |env, arguments| inner.call(env, arguments)))
            }
            _ if self.accepts(item) => Ok(item.clone()),
            (Self::Atomic(AtomicType::QName), AtomicType::Untyped) => {
                fail!("XPTY0117", "{} cannot become a QName", item.describe())
            }
            (&Self::Atomic(wanted), AtomicType::Untyped)
            | (&Self::Atomic(wanted @ AtomicType::String), AtomicType::AnyUri) => item.cast(wanted),
            (&Self::Atomic(wanted @ (AtomicType::Float | AtomicType::Double)), own)
                if item.is_number() && own < wanted =>
            {
                item.cast(wanted)
            }
            _ => Ok(item.clone()),
        }
    }
}

impl SequenceType {
    pub const ANY: Self =
        Self { item: ItemType::Any, occurrence: Occurrence::Any, text: Text::inline("item()*") };

    pub const fn takes_several(&self) -> bool {
        matches!(self.occurrence, Occurrence::Any | Occurrence::AtLeastOne)
    }

    #[inline]
    pub const fn takes(&self, count: usize) -> bool {
        match count {
            0 => !matches!(self.occurrence, Occurrence::One | Occurrence::AtLeastOne),
            1 => !matches!(self.occurrence, Occurrence::Zero),
            _ => self.takes_several(),
        }
    }

    fn is_a(&self, other: &Self) -> bool {
        (0..3).all(|count| !self.takes(count) || other.takes(count))
            && (self.occurrence == Occurrence::Zero || self.item.is_a(&other.item))
    }

    #[inline]
    pub fn accepts(&self, items: &Sequence) -> bool {
        self.takes(items.len()) && (matches!(self.item, ItemType::Any) || items.all_are(&self.item))
    }

    /// Makes a value fit, as the argument of a function must.
    #[inline]
    pub fn convert(&self, value: Sequence) -> Result<Sequence> {
        if self.accepts(&value) { Ok(value) } else { self.convert_slowly(value) }
    }

    #[inline(never)]
    fn convert_slowly(&self, value: Sequence) -> Result<Sequence> {
        let value = self.item.convert_all(value)?;
        if !self.takes(value.len()) {
            fail!("XPTY0004", "expected {}, found {}", self.text, value.describe());
        } else if !self.accepts(&value) {
            let misfit =
                value.iter().find(|item| !self.item.accepts(item)).map(Item::describe).unwrap_or_default();
            fail!("XPTY0004", "expected {}, found {misfit}", self.text);
        }
        Ok(value)
    }
}
