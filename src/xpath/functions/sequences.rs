//! Functions on sequences and booleans, and the aggregates.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::{Call, Table, all, one};
use crate::xpath::path::between;
use crate::xpath::value::{Operator, calculate, deep_equal, is_same_value};
use crate::xpath::{AtomicType, Collector, Error, Item, Key, Result, Sequence, fail, sort_order};

/// Up to this many values, comparing each with all before it is quicker than hashing.
const FEW_VALUES: usize = 32;

pub const FUNCTIONS: Table = &[
    ("not(item()*) as boolean", |call| one(!call.arguments[0].to_bool()?)),
    ("boolean(item()*) as boolean", |call| one(call.arguments[0].to_bool()?)),
    ("empty(item()*) as boolean", |call| one(call.arguments[0].is_empty())),
    ("exists(item()*) as boolean", |call| one(!call.arguments[0].is_empty())),
    ("count(item()*) as integer", |call| one(call.arguments[0].len())),
    ("data(item()* = .) as anyAtomicType*", |call| Ok(call.arguments[0].clone().atomized())),
    ("head(item()*) as item()?", |call| Ok(call.arguments[0].slice(0, 1))),
    ("tail(item()*) as item()*", |call| Ok(call.arguments[0].slice(1, usize::MAX))),
    ("subsequence(item()*, double, double? = ()) as item()*", |call| {
        let (first, last) = call.span();
        Ok(between(&call.arguments[0], first, last))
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
        let places = (1..).zip(call.arguments[0].iter());
        all(places
            .filter(|(_, item)| is_same_value(item, &call.arguments[1][0]))
            .map(|(place, _)| Item::Integer(place)))
    }),
    ("distinct-values(anyAtomicType*, collation) as anyAtomicType*", distinct_values),
    ("deep-equal(item()*, item()*, collation) as boolean", |call| {
        one(deep_equal(&call.arguments[0], &call.arguments[1])?)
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
    ("min(anyAtomicType*, collation) as anyAtomicType?", |call| extreme(&call.arguments[0], Ordering::Less)),
    ("max(anyAtomicType*, collation) as anyAtomicType?", |call| {
        extreme(&call.arguments[0], Ordering::Greater)
    }),
    ("error(QName? = (), string = 'error() was called', item()* = ()) as item()*", |call| {
        let code = call.item(0).map_or("FOER0000".into(), Item::to_text);
        Err(Error::new(code.trim_start_matches("err:"), call.text(1)))
    }),
];

/// The items before `end`, then `middle`, then the items from `start` on.
fn spliced(items: &Sequence, end: usize, middle: Sequence, start: usize) -> Result<Sequence> {
    let mut result = Collector::default();
    [items.slice(0, end), middle, items.slice(start, usize::MAX)]
        .into_iter()
        .try_for_each(|part| result.add(part))?;
    Ok(result.finish())
}

fn distinct_values(call: &Call<'_>) -> Result<Sequence> {
    let items = &call.arguments[0];
    if items.len() <= FEW_VALUES && items.iter().all(|item| matches!(item, Item::Integer(_))) {
        let is_new = |&(index, item): &(usize, &Item)| {
            !items[..index].iter().any(|earlier| is_same_value(earlier, item))
        };
        return all(items.iter().enumerate().filter(is_new).map(|(_, item)| item.clone()));
    }
    let mut seen = HashSet::new();
    all(items.iter().filter(|&item| seen.insert(Key::from(item))).cloned())
}

fn counted(call: &Call<'_>, allowed: std::ops::RangeInclusive<usize>, code: &str) -> Result<Sequence> {
    if !allowed.contains(&call.arguments[0].len()) {
        fail!(code, "{} is too many or too few", call.arguments[0].describe());
    }
    Ok(call.arguments[0].clone())
}

fn sum(items: &[Item]) -> Result<Option<Item>> {
    items.iter().try_fold(None, |sum, item| {
        if !item.is_number() && !matches!(item, Item::Untyped(_)) {
            fail!("FORG0006", "only numbers can be added up, not {}", item.describe());
        }
        let item = item.as_operand()?;
        sum.map_or_else(|| Ok(item.clone().into_owned()), |sum| calculate(Operator::Plus, &sum, &item))
            .map(Some)
    })
}

/// The least or greatest value. A double or float among them makes it one too, and NaN wins.
fn extreme(items: &[Item], wanted: Ordering) -> Result<Sequence> {
    let (mut best, mut widest) = (None::<Item>, AtomicType::Any);
    for item in items {
        let item = if let Item::Untyped(_) = item { item.cast(AtomicType::Double)? } else { item.clone() };
        widest = widest.max(AtomicType::of(&item));
        let order = sort_order(Some(&item), best.as_ref().or(Some(&item)))
            .map_err(|error| error.recoded("FORG0006"))?;
        if best.as_ref().is_none_or(|best| !best.is_nan() && (order == wanted || item.is_nan())) {
            best = Some(item);
        }
    }
    best.into_iter()
        .map(|best| if widest >= AtomicType::Float { best.cast(widest) } else { Ok(best) })
        .collect()
}
