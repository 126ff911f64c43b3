//! The functions that take or give functions. Their loops serve the members of arrays too.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Call, HigherBody, Table, all, one};
use crate::xpath::{
    Environment, Function, FunctionType, Item, Map, Moment, Result, Sequence, concatenated,
    parse_built_in_type, sort_order,
};

pub const FUNCTIONS: Table<HigherBody> = &[
    ("function-name(function(*)) as QName?", |_, call| {
        all(call.arguments[0][0].function_name().cloned().map(Item::QName))
    }),
    ("function-arity(function(*)) as integer", |_, call| all(call.arguments[0][0].arity())),
    ("apply(function(*), array(*)) as item()*", |env, call| {
        let function = &call.arguments[0][0];
        function.check_arity(call.array(1).len()).map_err(|error| error.recoded("FOAP0001"))?;
        function.call(env, call.array(1).iter().cloned().collect())
    }),
    ("for-each(item()*, function(item()) as item()*) as item()*", |env, call| {
        concatenated(items(call).map(|item| call.apply(1, env, [item])))
    }),
    ("for-each-pair(item()*, item()*, function(item(),item()) as item()*) as item()*", |env, call| {
        concatenated(
            items(call).zip(call.arguments[1].iter()).map(|(a, b)| call.apply(2, env, [a, b.clone().into()])),
        )
    }),
    ("filter(item()*, function(item()) as boolean) as item()*", |env, call| {
        concatenated(filter(items(call), env, call)?.into_iter().map(Ok))
    }),
    ("fold-left(item()*, item()*, function(item()*,item()) as item()*) as item()*", |env, call| {
        fold_left(items(call), env, call)
    }),
    ("fold-right(item()*, item()*, function(item(),item()*) as item()*) as item()*", |env, call| {
        fold_right(items(call), env, call)
    }),
    ("sort(item()*, string? = (), function(item()) as anyAtomicType* = ()) as item()*", |env, call| {
        concatenated(sorted(items(call), env, call)?.into_iter().map(Ok))
    }),
    ("random-number-generator(anyAtomicType? = ()) as map(string,item())", |_, call| {
        generator(hash_of(call.item(0).cloned().unwrap_or_else(|| Moment::now().into()).to_text()))
    }),
];

fn items<'a>(call: &'a Call<'_>) -> impl DoubleEndedIterator<Item = Sequence> + 'a {
    call.arguments[0].iter().cloned().map(Sequence::One)
}

pub fn filter(
    values: impl Iterator<Item = Sequence>,
    env: &mut dyn Environment,
    call: &Call<'_>,
) -> Result<Vec<Sequence>> {
    let test = |value: Sequence| Ok(call.apply(1, env, [value.clone()])?.to_bool()?.then_some(value));
    values.map(test).filter_map(Result::transpose).collect()
}

pub fn fold_left(
    mut values: impl Iterator<Item = Sequence>,
    env: &mut dyn Environment,
    call: &Call<'_>,
) -> Result<Sequence> {
    values.try_fold(call.arguments[1].clone(), |all, value| call.apply(2, env, [all, value]))
}

pub fn fold_right(
    mut values: impl DoubleEndedIterator<Item = Sequence>,
    env: &mut dyn Environment,
    call: &Call<'_>,
) -> Result<Sequence> {
    values.try_rfold(call.arguments[1].clone(), |all, value| call.apply(2, env, [value, all]))
}

pub fn sorted(
    values: impl Iterator<Item = Sequence>,
    env: &mut dyn Environment,
    call: &Call<'_>,
) -> Result<Vec<Sequence>> {
    let collation = call.collation(1)?;
    let mut keyed: Vec<(Sequence, Sequence)> = Vec::new();
    for value in values {
        let key = if call.item(2).is_some() {
            call.apply(2, env, [value.clone()])?
        } else {
            value.clone().atomized()?
        };
        keyed.push((key.iter().map(|item| collation.fold(item)).collect(), value));
    }
    let order = |a: &Sequence, b: &Sequence| {
        let mut orders = a.iter().zip(b.iter()).map(|(a, b)| sort_order(Some(a), Some(b)));
        orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(a.len().cmp(&b.len())))
    };
    Ok(merge_sorted(keyed, &|a, b| order(&a.0, &b.0))?.into_iter().map(|(_, value)| value).collect())
}

/// A stable sort whose comparison may fail, or contradict itself as rounded numbers can.
fn merge_sorted<T>(mut first: Vec<T>, order: &impl Fn(&T, &T) -> Result<Ordering>) -> Result<Vec<T>> {
    if first.len() < 2 {
        return Ok(first);
    }
    let mut all = Vec::with_capacity(first.len());
    let second = first.split_off(first.len() / 2);
    let mut second = merge_sorted(second, order)?.into_iter().peekable();
    for item in merge_sorted(first, order)? {
        while second.peek().map_or(Ok(false), |next| order(next, &item).map(Ordering::is_lt))? {
            all.extend(second.next());
        }
        all.push(item);
    }
    all.extend(second);
    Ok(all)
}

fn hash_of(seed: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish()
}

fn generator(state: u64) -> Result<Sequence> {
    let next = FunctionType { parameters: Vec::new(), result: parse_built_in_type("map(string, item())")? };
    let permute = move |_: &mut dyn Environment, arguments: Vec<Sequence>| {
        let mut order: Vec<usize> = (0..arguments[0].len()).collect();
        order.sort_by_cached_key(|&index| hash_of((state, index)));
        all(order.into_iter().map(|index| arguments[0][index].clone()))
    };
    // As many bits of the state as a double holds, as a number from 0 up to 1.
    let number = (state >> (u64::BITS - f64::MANTISSA_DIGITS)) as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64;
    let entries = [
        ("number", Item::Double(number)),
        ("next", Function::item(None, next.into(), move |_, _| generator(hash_of(state)))),
        ("permute", Function::item(None, FunctionType::untyped(1).into(), permute)),
    ];
    one(entries.into_iter().map(|(key, item)| (key, item.into())).collect::<Map>())
}
