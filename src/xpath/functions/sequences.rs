//! Functions on sequences and booleans, and the aggregates.

use std::cmp::Ordering;

use foldhash::HashSet;

use super::{Call, Table, all, one};
use crate::xpath::path::between;
use crate::xpath::value::{Operator, calculate, deep_equal, is_same_value};
use crate::xpath::{
    AtomicType, Error, Item, Key, Name, Result, Sequence, concatenated, fail, sort_order, uris,
};

/// Up to this many values, comparing each with all before it is quicker than hashing.
const FEW_VALUES: usize = 32;

pub const FUNCTIONS: Table = &[
    ("not(item()*) as boolean", |call| one(!call.arguments[0].to_bool()?)),
    ("boolean(item()*) as boolean", |call| one(call.arguments[0].to_bool()?)),
    ("empty(item()*) as boolean", |call| one(call.arguments[0].is_empty())),
    ("exists(item()*) as boolean", |call| one(!call.arguments[0].is_empty())),
    ("count(item()*) as integer", |call| one(call.arguments[0].len())),
    ("data(item()* = .) as anyAtomicType*", |call| call.arguments[0].clone().atomized()),
    ("head(item()*) as item()?", |call| Ok(call.arguments[0].slice(0, 1))),
    ("tail(item()*) as item()*", |call| Ok(call.arguments[0].slice(1, usize::MAX))),
    ("subsequence(item()*, double, double = ()) as item()*", |call| {
        let (first, last) = call.span();
        between(&call.arguments[0], first, last).with_room()
    }),
    ("reverse(item()*) as item()*", |call| all(call.arguments[0].iter().rev().cloned())),
    ("unordered(item()*) as item()*", |call| Ok(call.arguments[0].clone())),
    ("insert-before(item()*, integer, item()*) as item()*", |call| {
        let place = call.integer(1).max(1) as usize - 1;
        spliced(&call.arguments[0], place, call.arguments[2].clone(), place)
    }),
    ("remove(item()*, integer) as item()*", |call| {
        let place = call.integer(1).max(0) as usize;
        spliced(&call.arguments[0], place.saturating_sub(1), Sequence::Empty, place)
    }),
    ("index-of(anyAtomicType*, anyAtomicType, collation) as integer*", |call| {
        let (places, collation) = ((1..).zip(call.arguments[0].iter()), call.collation(2)?);
        let wanted = collation.fold(&call.arguments[1][0]);
        all(places
            .filter(|(_, item)| is_same_value(&collation.fold(item), &wanted))
            .map(|(place, _)| Item::Integer(place)))
    }),
    ("distinct-values(anyAtomicType*, collation) as anyAtomicType*", distinct_values),
    ("deep-equal(item()*, item()*, collation) as boolean", |call| {
        one(deep_equal(&call.arguments[0], &call.arguments[1], call.collation(2)?)?)
    }),
    ("zero-or-one(item()*) as item()?", |call| counted(call, 0..=1, "FORG0003")),
    ("one-or-more(item()*) as item()+", |call| counted(call, 1..=usize::MAX, "FORG0004")),
    ("exactly-one(item()*) as item()", |call| counted(call, 1..=1, "FORG0005")),
    ("sum(anyAtomicType*, anyAtomicType? = 0) as anyAtomicType?", |call| {
        Ok(sum(&call.arguments[0])?.map_or_else(|| call.arguments[1].clone(), Sequence::One))
    }),
    ("avg(anyAtomicType*) as anyAtomicType?", |call| {
        let count = Item::from(call.arguments[0].len());
        sum(&call.arguments[0])?.iter().map(|sum| calculate(Operator::Div, sum, &count)).collect()
    }),
    ("min(anyAtomicType*, collation) as anyAtomicType?", |call| extreme(call, Ordering::Less)),
    ("max(anyAtomicType*, collation) as anyAtomicType?", |call| extreme(call, Ordering::Greater)),
    ("error(QName? = (), string = 'error() was called', item()* = ()) as item()*", |call| {
        let name = if let Some(Item::QName(name)) = call.item(0) {
            name.clone()
        } else {
            Name::new("err", uris::ERRORS, "FOER0000")
        };
        Err(raised(name, call.text(1), call.arguments[2].clone()))
    }),
];

/// An error with a code of the stylesheet's choice, and a value for whoever catches it.
pub fn raised(name: Name, description: &str, value: Sequence) -> Error {
    let code = if name.uri() == uris::ERRORS { name.local() } else { name.lexical() };
    Error::new(code, description).raised_with((name.clone(), value))
}

/// The items before `end`, then `middle`, then the items from `start` on.
fn spliced(items: &Sequence, end: usize, middle: Sequence, start: usize) -> Result<Sequence> {
    concatenated([items.slice(0, end), middle, items.slice(start, usize::MAX)].map(Ok))
}

fn distinct_values(call: &Call<'_>) -> Result<Sequence> {
    let items = &call.arguments[0];
    if items.len() <= FEW_VALUES && items.iter().all(|item| matches!(item, Item::Integer(_))) {
        let is_new = |&(index, item): &(usize, &Item)| {
            !items[..index].iter().any(|earlier| is_same_value(earlier, item))
        };
        return all(items.iter().enumerate().filter(is_new).map(|(_, item)| item.clone()));
    }
    let (mut seen, collation) = (HashSet::default(), call.collation(1)?);
    // A decimal equals the float that it rounds to.
    let has_floats = items.iter().any(|item| matches!(item, Item::Float(_)));
    let key = |item: &Item| match item {
        Item::Decimal(_) if has_floats => Key::from(&Item::Float(item.to_float())),
        _ => Key::from(&collation.fold(item)),
    };
    all(items.iter().filter(|&item| seen.insert(key(item))).cloned())
}

fn counted(call: &Call<'_>, allowed: std::ops::RangeInclusive<usize>, code: &str) -> Result<Sequence> {
    if !allowed.contains(&call.arguments[0].len()) {
        fail!(code, "{} is too many or too few", call.arguments[0].describe());
    }
    Ok(call.arguments[0].clone())
}

fn sum(items: &[Item]) -> Result<Option<Item>> {
    let of_integers = items.iter().try_fold(0i64, |sum, item| match item {
        Item::Integer(value) => sum.checked_add(*value),
        _ => None,
    });
    if let Some(sum) = of_integers.filter(|_| !items.is_empty()) {
        return Ok(Some(Item::Integer(sum)));
    }
    items.iter().try_fold(None, |sum, item| {
        let item = match item {
            Item::Untyped(_) => item.cast(AtomicType::Double)?,
            Item::Duration(duration) if duration.length().is_some() => item.clone(),
            _ if item.is_number() => item.clone(),
            _ => fail!("FORG0006", "only numbers and durations can be added up, not {}", item.describe()),
        };
        let mismatch =
            |error: Error| if error.code() == Some("XPTY0004") { error.recoded("FORG0006") } else { error };
        sum.map_or_else(|| Ok(item.clone()), |sum| calculate(Operator::Plus, &sum, &item).map_err(mismatch))
            .map(Some)
    })
}

/// The least or greatest value. A double or float among them makes it one too, and NaN wins.
fn extreme(call: &Call<'_>, wanted: Ordering) -> Result<Sequence> {
    let (items, collation) = (&call.arguments[0][..], call.collation(1)?);
    let (mut best, mut widest) = (None::<Item>, AtomicType::Any);
    for item in items {
        let item = if let Item::Untyped(_) = item { item.cast(AtomicType::Double)? } else { item.clone() };
        widest = widest.max(item.atomic_type());
        let order =
            sort_order(Some(&collation.fold(&item)), Some(&collation.fold(best.as_ref().unwrap_or(&item))))
                .map_err(|error| error.recoded("FORG0006"))?;
        if best.as_ref().is_none_or(|best| !best.is_nan() && (order == wanted || item.is_nan())) {
            best = Some(item);
        }
    }
    best.into_iter()
        .map(|best| match best {
            _ if widest >= AtomicType::Float => best.cast(widest),
            Item::AnyUri(text) if items.iter().any(|item| item.atomic_type().is_a(AtomicType::String)) => {
                Ok(text.into())
            }
            _ => Ok(best),
        })
        .collect()
}
