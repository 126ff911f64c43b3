//! The functions of the `array:` namespace.

use super::higher::{filter, fold_left, fold_right, sorted};
use super::{Call, HigherBody, Table, one};
use crate::xpath::value::index_in;
use crate::xpath::{Array, Item, Result, Sequence, fail, limits};

pub const FUNCTIONS: Table = &[
    ("size(array(*)) as integer", |call| one(call.array(0).len())),
    ("get(array(*), integer) as item()*", |call| call.arguments[0][0].look_up(&call.arguments[1][0])),
    ("head(array(*)) as item()*", |call| call.arguments[0][0].look_up(&Item::Integer(1))),
    ("tail(array(*)) as array(*)", |call| {
        let length = call.array(0).len();
        index_in(&Item::Integer(1), length).and_then(|_| one(call.array(0).slice(1..length)))
    }),
    ("put(array(*), integer, item()*) as array(*)", |call| {
        put(call, member_index(call)?, &call.arguments[2])
    }),
    ("append(array(*), item()*) as array(*)", |call| put(call, call.array(0).len(), &call.arguments[1])),
    ("insert-before(array(*), integer, item()*) as array(*)", |call| {
        let index = gap_index(call)?;
        array(members(call).take(index).chain([call.arguments[2].clone()]).chain(members(call).skip(index)))
    }),
    ("remove(array(*), integer*) as array(*)", |call| {
        let mut members: Vec<_> = members(call).map(Some).collect();
        for position in call.arguments[1].iter() {
            members[index_in(position, call.array(0).len())?] = None;
        }
        array(members.into_iter().flatten())
    }),
    ("subarray(array(*), integer, integer = ()) as array(*)", |call| {
        let start = gap_index(call)?;
        let left = call.array(0).len() - start;
        match call.item(2).map_or(left as i64, |_| call.integer(2)) {
            ..0 => fail!("FOAY0002", "a length cannot be negative"),
            length if length as usize > left => fail!("FOAY0001", "only {left} members are left"),
            length => one(call.array(0).slice(start..start + length as usize)),
        }
    }),
    ("reverse(array(*)) as array(*)", |call| array(members(call).rev())),
    ("join(array(*)*) as array(*)", |call| {
        let mut arrays = call.arguments[0]
            .iter()
            .filter_map(|item| if let Item::Array(array) = item { Some(&**array) } else { None });
        let mut joined = arrays.next().cloned().unwrap_or_default();
        for other in arrays {
            limits::allocate(other.len() * size_of::<Sequence>())?;
            joined.extend(other.iter().cloned());
        }
        one(joined)
    }),
    ("flatten(item()*) as item()*", |call| call.arguments[0].clone().flattened()),
];

pub const HIGHER: Table<HigherBody> = &[
    ("for-each(array(*), function(item()*) as item()*) as array(*)", |env, call| {
        one(members(call).map(|member| call.apply(1, env, [member])).collect::<Result<Array>>()?)
    }),
    ("for-each-pair(array(*), array(*), function(item()*,item()*) as item()*) as array(*)", |env, call| {
        let pairs = members(call).zip(call.array(1).iter());
        one(pairs.map(|(a, b)| call.apply(2, env, [a, b.clone()])).collect::<Result<Array>>()?)
    }),
    ("filter(array(*), function(item()*) as boolean) as array(*)", |env, call| {
        array(filter(members(call), env, call)?)
    }),
    ("fold-left(array(*), item()*, function(item()*,item()*) as item()*) as item()*", |env, call| {
        fold_left(members(call), env, call)
    }),
    ("fold-right(array(*), item()*, function(item()*,item()*) as item()*) as item()*", |env, call| {
        fold_right(members(call), env, call)
    }),
    ("sort(array(*), string? = (), function(item()*) as anyAtomicType* = ()) as array(*)", |env, call| {
        array(sorted(members(call), env, call)?)
    }),
];

fn members<'a>(call: &'a Call<'_>) -> impl DoubleEndedIterator<Item = Sequence> + 'a {
    call.array(0).iter().cloned()
}

fn array(members: impl IntoIterator<Item = Sequence>) -> Result<Sequence> {
    one(Array::from_iter(members))
}

/// The index of the member that the second argument names.
fn member_index(call: &Call<'_>) -> Result<usize> {
    index_in(&call.arguments[1][0], call.array(0).len())
}

/// The same where the position may also be just after the last member.
fn gap_index(call: &Call<'_>) -> Result<usize> {
    index_in(&call.arguments[1][0], call.array(0).len() + 1)
}

fn put(call: &Call<'_>, index: usize, member: &Sequence) -> Result<Sequence> {
    let mut changed = call.array(0).clone();
    changed.put(index, member.clone());
    one(changed)
}
