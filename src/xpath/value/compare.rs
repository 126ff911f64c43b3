//! The several ways in which XPath compares values.

use std::cmp::Ordering;

use super::{AtomicType, Item, Sequence};
use crate::xpath::{Kind, Node, Result, Text, fail, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    /// `None` is the order of NaN against anything.
    #[inline]
    pub const fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return matches!(self, Self::NotEqual) };
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }

    const fn needs_order(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }
}

/// `eq`, `lt` and the like, on atomic values. Untyped text counts as a string.
#[inline]
pub fn compare(comparison: Comparison, left: &Item, right: &Item) -> Result<bool> {
    match (left, right) {
        (Item::Integer(a), Item::Integer(b)) => Ok(comparison.holds(Some(a.cmp(b)))),
        (Item::QName(a), Item::QName(b)) if !comparison.needs_order() => {
            Ok(comparison.holds(Some(a.id().cmp(&b.id()))))
        }
        _ => order_of(left, right).map(|order| comparison.holds(order)),
    }
}

fn order_of(left: &Item, right: &Item) -> Result<Option<Ordering>> {
    if let (Some(a), Some(b)) = (left.as_text(), right.as_text()) {
        return Ok(Some(a.cmp(b)));
    }
    Ok(match (left, right) {
        _ if left.is_number() && right.is_number() => match AtomicType::of(left).max(AtomicType::of(right)) {
            AtomicType::Double => left.to_double().partial_cmp(&right.to_double()),
            AtomicType::Float => left.to_float().partial_cmp(&right.to_float()),
            _ => Some(left.to_decimal()?.cmp(&right.to_decimal()?)),
        },
        (Item::Boolean(a), Item::Boolean(b)) => Some(a.cmp(b)),
        (Item::Date(a), Item::Date(b)) => Some(a.start().cmp(&b.start())),
        _ => fail!("XPTY0004", "{} cannot be compared with {}", left.describe(), right.describe()),
    })
}

/// The order of sort keys: none comes first, then NaN, then the rest.
pub fn sort_order(left: Option<&Item>, right: Option<&Item>) -> Result<Ordering> {
    let (Some(a), Some(b)) = (left, right) else { return Ok(left.is_some().cmp(&right.is_some())) };
    Ok(order_of(a, b)?.unwrap_or_else(|| b.is_nan().cmp(&a.is_nan())))
}

/// `=`, `<` and the like: whether the comparison holds for some item of each side.
#[inline]
pub fn any_pair(
    comparison: Comparison,
    left: &Sequence,
    right: &Sequence,
    is_compatible: bool,
) -> Result<bool> {
    if is_compatible && [left, right].iter().any(|side| matches!(side, Sequence::One(Item::Boolean(_)))) {
        return Ok(comparison.holds(Some(left.to_bool()?.cmp(&right.to_bool()?))));
    }
    for a in left.iter() {
        for b in right.iter() {
            let holds = match (a, b) {
                (Item::Integer(a), Item::Integer(b)) => comparison.holds(Some(a.cmp(b))),
                _ => loosely(comparison, &a.atomized(), &b.atomized(), is_compatible)?,
            };
            if holds {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Compares after making one side fit the other.
fn loosely(comparison: Comparison, left: &Item, right: &Item, is_compatible: bool) -> Result<bool> {
    if is_compatible && (comparison.needs_order() || left.is_number() || right.is_number()) {
        return Ok(comparison.holds(left.to_double().partial_cmp(&right.to_double())));
    }
    let like = |other: &Item| if other.is_number() { AtomicType::Double } else { AtomicType::of(other) };
    match (left, right) {
        _ if left.as_text().is_some() && right.as_text().is_some() => compare(comparison, left, right),
        (Item::String(_), _) | (_, Item::String(_)) if is_compatible => {
            Ok(comparison.holds(Some(left.to_text().cmp(&right.to_text()))))
        }
        (Item::Untyped(_), _) => compare(comparison, &left.cast(like(right))?, right),
        (_, Item::Untyped(_)) => compare(comparison, left, &right.cast(like(left))?),
        _ => compare(comparison, left, right),
    }
}

/// As `eq`, but values that cannot be compared simply differ.
pub fn is_same_value(left: &Item, right: &Item) -> bool {
    compare(Comparison::Equal, left, right).unwrap_or(false)
}

pub fn deep_equal(left: &[Item], right: &[Item]) -> Result<bool> {
    let is_equal = |(a, b): (&Item, &Item)| match (a, b) {
        (Item::Node(a), Item::Node(b)) => limits::nested(|| are_alike(a, b)),
        _ => Ok(is_same_value(a, b) || (a.is_nan() && b.is_nan())),
    };
    let difference = || left.iter().zip(right).map(is_equal).find(|result| !matches!(result, Ok(true)));
    if left.len() == right.len() { difference().unwrap_or(Ok(true)) } else { Ok(false) }
}

fn are_alike(a: &Node, b: &Node) -> Result<bool> {
    if a.kind() != b.kind() || a.name() != b.name() {
        return Ok(false);
    } else if !matches!(a.kind(), Kind::Element | Kind::Document) {
        return Ok(a.value() == b.value());
    }
    let content = |node: &Node| -> Sequence {
        node.children().filter(|child| matches!(child.kind(), Kind::Element | Kind::Text)).collect()
    };
    let has_twin = |attribute: Node| {
        b.attribute(attribute.uri(), attribute.local_name())
            .is_some_and(|twin| twin.value() == attribute.value())
    };
    Ok(a.attributes().count() == b.attributes().count()
        && a.attributes().all(has_twin)
        && deep_equal(&content(a), &content(b))?)
}

/// What equal atomic values share, for looking them up. Here NaN equals itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Text(Text),
    Boolean(bool),
    Whole(i64),
    /// The bits of a double.
    Fraction(u64),
    Name(u32),
    Date(i64),
}

impl From<&Item> for Key {
    fn from(item: &Item) -> Self {
        match item {
            Item::Boolean(value) => Self::Boolean(*value),
            Item::Integer(value) => Self::Whole(*value),
            Item::QName(name) => Self::Name(name.id()),
            Item::Date(date) => Self::Date(date.start()),
            _ if item.is_nan() => Self::Fraction(f64::NAN.to_bits()),
            _ if item.is_number() => match item.to_double() {
                whole if whole as i64 as f64 == whole => Self::Whole(whole as i64),
                other => Self::Fraction(other.to_bits()),
            },
            _ => Self::Text(item.to_text()),
        }
    }
}
