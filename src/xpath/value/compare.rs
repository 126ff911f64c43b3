//! The several ways in which XPath compares values.

use std::cmp::Ordering;

use super::{AtomicType, Collation, Item, Sequence};
use crate::xpath::{Kind, Node, Result, fail, limits};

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
        (Item::Duration(a), Item::Duration(b)) if !comparison.needs_order() => {
            Ok(comparison.holds(Some((a.months, a.nanoseconds).cmp(&(b.months, b.nanoseconds)))))
        }
        (Item::Moment(a), Item::Moment(b)) if a.kind == b.kind && !comparison.needs_order() => {
            Ok(comparison.holds(Some(a.instant().cmp(&b.instant()))))
        }
        _ => order_of(left.primitive(), right.primitive()).map(|order| comparison.holds(order)),
    }
}

fn order_of(left: &Item, right: &Item) -> Result<Option<Ordering>> {
    if let (Some(a), Some(b)) = (left.as_text(), right.as_text()) {
        return Ok(Some(a.cmp(b)));
    }
    Ok(match (left, right) {
        _ if left.is_number() && right.is_number() => match left.atomic_type().max(right.atomic_type()) {
            AtomicType::Double => left.to_double().partial_cmp(&right.to_double()),
            AtomicType::Float => left.to_float().partial_cmp(&right.to_float()),
            _ => Some(left.to_decimal()?.cmp(&right.to_decimal()?)),
        },
        (Item::Boolean(a), Item::Boolean(b)) => Some(a.cmp(b)),
        (Item::Moment(a), Item::Moment(b)) if a.family() == b.family() && a.kind.is_ordered_moment() => {
            Some(a.instant().cmp(&b.instant()))
        }
        (Item::Duration(a), Item::Duration(b)) if a.kind == b.kind && a.length().is_some() => {
            Some(a.length().cmp(&b.length()))
        }
        (Item::Binary(kind, a), Item::Binary(other, b)) if kind == other => Some(a.cmp(b)),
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
                _ if a.arity().or(b.arity()).is_some() => {
                    return any_pair(
                        comparison,
                        &left.clone().atomized()?,
                        &right.clone().atomized()?,
                        is_compatible,
                    );
                }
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
    let like = |other: &Item| if other.is_number() { AtomicType::Double } else { other.atomic_type() };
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

impl Collation {
    /// A value that compares by its codepoints as an item does in this collation.
    #[inline]
    pub fn fold(self, item: &Item) -> Item {
        match item.as_text() {
            Some(text) if self != Self::Codepoint => (*self.key(text)).into(),
            _ => item.clone(),
        }
    }
}

fn all_hold(mut results: impl Iterator<Item = Result<bool>>) -> Result<bool> {
    results.find(|result| !matches!(result, Ok(true))).unwrap_or(Ok(true))
}

pub fn deep_equal(left: &[Item], right: &[Item], collation: Collation) -> Result<bool> {
    let inner = |a: &Sequence, b: &Sequence| limits::nested(|| deep_equal(a, b, collation));
    let is_equal = |(a, b): (&Item, &Item)| match (a, b) {
        (Item::Function(_), _) | (_, Item::Function(_)) => fail!("FOTY0015", "functions cannot be compared"),
        (Item::Node(a), Item::Node(b)) => limits::nested(|| deep_equal_nodes(a, b, collation)),
        (Item::Array(a), Item::Array(b)) if a.len() == b.len() => {
            all_hold(a.iter().zip(b.iter()).map(|(a, b)| inner(a, b)))
        }
        (Item::Map(a), Item::Map(b)) if a.len() == b.len() => {
            all_hold(a.iter().map(|(key, value)| b.get(key).map_or(Ok(false), |other| inner(value, other))))
        }
        _ => Ok(is_same_value(&collation.fold(a), &collation.fold(b)) || (a.is_nan() && b.is_nan())),
    };
    if left.len() == right.len() { all_hold(left.iter().zip(right).map(is_equal)) } else { Ok(false) }
}

fn deep_equal_nodes(a: &Node, b: &Node, collation: Collation) -> Result<bool> {
    let have_one_value = |a: &Node, b: &Node| collation.key(&a.value()) == collation.key(&b.value());
    if a.kind() != b.kind() || a.name() != b.name() {
        return Ok(false);
    } else if !matches!(a.kind(), Kind::Element | Kind::Document) {
        return Ok(have_one_value(a, b));
    }
    let content = |node: &Node| -> Sequence {
        node.children().filter(|child| matches!(child.kind(), Kind::Element | Kind::Text)).collect()
    };
    let has_twin = |attribute: Node| {
        b.attribute(attribute.uri(), attribute.local_name())
            .is_some_and(|twin| have_one_value(&twin, &attribute))
    };
    Ok(a.attributes().count() == b.attributes().count()
        && a.attributes().all(has_twin)
        && deep_equal(&content(a), &content(b), collation)?)
}
