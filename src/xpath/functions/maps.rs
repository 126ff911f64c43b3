//! The functions of the `map:` namespace.

use super::{Call, HigherBody, Options, Table, all, one};
use crate::xpath::{Array, Item, Map, Result, Sequence, concatenated, fail, limits};

pub const FUNCTIONS: Table = &[
    ("size(map(*)) as integer", |call| one(call.map(0).map_or(0, Map::len))),
    ("keys(map(*)) as anyAtomicType*", |call| all(entries(call).map(|(key, _)| key.clone()))),
    ("contains(map(*), anyAtomicType) as boolean", |call| {
        one(call.map(0).is_some_and(|map| map.get(key(call)).is_some()))
    }),
    ("get(map(*), anyAtomicType) as item()*", |call| call.arguments[0][0].look_up(key(call))),
    ("entry(anyAtomicType, item()*) as map(*)", |call| {
        one(Map::from_iter([(call.arguments[0][0].clone(), call.arguments[1].clone())]))
    }),
    ("put(map(*), anyAtomicType, item()*) as map(*)", |call| {
        changed(call, |map| _ = map.insert(key(call).clone(), call.arguments[2].clone()))
    }),
    ("remove(map(*), anyAtomicType*) as map(*)", |call| {
        changed(call, |map| call.arguments[1].iter().for_each(|key| map.remove(key)))
    }),
    ("merge(map(*)*, map(*) = ()) as map(*)", merge),
    ("find(item()*, anyAtomicType) as array(*)", |call| {
        let mut found = Array::default();
        find(&call.arguments[0], key(call), &mut found).and_then(|()| one(found))
    }),
];

pub const HIGHER: Table<HigherBody> =
    &[("for-each(map(*), function(anyAtomicType,item()*) as item()*) as item()*", |env, call| {
        concatenated(
            entries(call).map(|(key, value)| call.apply(1, env, [key.clone().into(), value.clone()])),
        )
    })];

fn key<'a>(call: &'a Call<'_>) -> &'a Item {
    &call.arguments[1][0]
}

fn entries<'a>(call: &'a Call<'_>) -> impl Iterator<Item = (&'a Item, &'a Sequence)> {
    call.map(0).into_iter().flat_map(Map::iter)
}

/// A changed copy of the first map.
fn changed(call: &Call<'_>, change: impl FnOnce(&mut Map)) -> Result<Sequence> {
    let mut map = call.map(0).cloned().unwrap_or_default();
    change(&mut map);
    one(map)
}

fn merge(call: &Call<'_>) -> Result<Sequence> {
    let duplicates = Options(call.map(1))
        .choice("duplicates", &["use-first", "use-last", "use-any", "combine", "reject"])?;
    let mut merged = call.map(0).cloned().unwrap_or_default();
    let others = call.arguments[0]
        .iter()
        .skip(1)
        .filter_map(|item| if let Item::Map(map) = item { Some(map) } else { None });
    for (key, value) in others.flat_map(|map| map.iter()) {
        let value = match (merged.get(key), &*duplicates) {
            (None, _) | (_, "use-last") => value.clone(),
            (Some(earlier), "combine") => concatenated([Ok(earlier.clone()), Ok(value.clone())])?,
            (_, "reject") => fail!("FOJS0003", "two maps have {} as a key", key.describe()),
            _ => continue,
        };
        merged.insert(key.clone(), value);
    }
    one(merged)
}

fn find(items: &Sequence, key: &Item, found: &mut Array) -> Result<()> {
    items.iter().try_for_each(|item| match item {
        Item::Array(members) => {
            members.iter().try_for_each(|member| limits::nested(|| find(member, key, found)))
        }
        Item::Map(map) => {
            found.extend(map.get(key).cloned());
            map.iter().try_for_each(|(_, value)| limits::nested(|| find(value, key, found)))
        }
        _ => Ok(()),
    })
}
