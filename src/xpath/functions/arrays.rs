//! The functions of the `array:` namespace.

use super::higher::{fold_left, fold_right, kept, sorted};
use super::{Call, HigherBody, Table, one};
use crate::xpath::value::index_in;
use crate::xpath::{Item, Result, Sequence, fail, limits};

pub const FUNCTIONS: Table = &[
    ("size(array(*)) as integer", |call| one(call.members(0).len())),
    ("get(array(*), integer) as item()*", |call| call.arguments[0][0].look_up(&call.arguments[1][0])),
    ("head(array(*)) as item()*", |call| call.arguments[0][0].look_up(&Item::Integer(1))),
    ("tail(array(*)) as array(*)", |call| {
        index_in(&Item::Integer(1), call.members(0).len()).and_then(|_| array(call.members(0)[1..].to_vec()))
    }),
    ("put(array(*), integer, item()*) as array(*)", |call| {
        let index = place(call, 0)?;
        changed(call, |members| members[index] = call.arguments[2].clone())
    }),
    ("append(array(*), item()*) as array(*)", |call| {
        changed(call, |members| members.push(call.arguments[1].clone()))
    }),
    ("insert-before(array(*), integer, item()*) as array(*)", |call| {
        let index = place(call, 1)?;
        changed(call, |members| members.insert(index, call.arguments[2].clone()))
    }),
    ("remove(array(*), integer*) as array(*)", |call| {
        let mut members: Vec<_> = members(call).map(Some).collect();
        for position in call.arguments[1].iter() {
            members[index_in(position, call.members(0).len())?] = None;
        }
        array(members.into_iter().flatten().collect())
    }),
    ("subarray(array(*), integer, integer = ()) as array(*)", |call| {
        let rest = &call.members(0)[place(call, 1)?..];
        match call.item(2).map_or(rest.len() as i64, |_| call.integer(2)) {
            ..0 => fail!("FOAY0002", "a length cannot be negative"),
            length if length as usize > rest.len() => {
                fail!("FOAY0001", "only {} members are left", rest.len())
            }
            length => array(rest[..length as usize].to_vec()),
        }
    }),
    ("reverse(array(*)) as array(*)", |call| changed(call, |members| members.reverse())),
    ("join(array(*)*) as array(*)", |call| {
        let members_of =
            |item: &Item| if let Item::Array(members) = item { members.to_vec() } else { Vec::new() };
        array(call.arguments[0].iter().flat_map(members_of).collect())
    }),
    ("flatten(item()*) as item()*", |call| call.arguments[0].clone().flattened()),
];

pub const HIGHER: Table<HigherBody> = &[
    ("for-each(array(*), function(item()*) as item()*) as array(*)", |env, call| {
        array(members(call).map(|member| call.apply(1, env, [member])).collect::<Result<_>>()?)
    }),
    ("for-each-pair(array(*), array(*), function(item()*,item()*) as item()*) as array(*)", |env, call| {
        array(
            members(call)
                .zip(call.members(1))
                .map(|(a, b)| call.apply(2, env, [a, b.clone()]))
                .collect::<Result<_>>()?,
        )
    }),
    ("filter(array(*), function(item()*) as boolean) as array(*)", |env, call| {
        array(kept(members(call), env, call)?)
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
    call.members(0).iter().cloned()
}

fn array(members: Vec<Sequence>) -> Result<Sequence> {
    limits::allocate(size_of_val(&members[..]))?;
    one(Item::Array(members.into()))
}

/// The index that the second argument gives. It may lie so far past the last member.
fn place(call: &Call<'_>, past: usize) -> Result<usize> {
    index_in(&call.arguments[1][0], call.members(0).len() + past)
}

fn changed(call: &Call<'_>, change: impl FnOnce(&mut Vec<Sequence>)) -> Result<Sequence> {
    let mut members = call.members(0).to_vec();
    change(&mut members);
    array(members)
}
