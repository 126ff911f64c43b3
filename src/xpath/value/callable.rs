//! Calling an item: a function, a map with a key, or an array with a position.

use super::{AtomicType, Item, Sequence};
use crate::xpath::{Environment, Result, fail, limits};

/// The index of an array's member, from its position. `length` counts the positions that are allowed.
pub fn index_in(position: &Item, length: usize) -> Result<usize> {
    match position.primitive() {
        Item::Untyped(_) => index_in(&position.cast(AtomicType::Integer)?, length),
        Item::Integer(position) if (1..=length as i64).contains(position) => Ok(*position as usize - 1),
        Item::Integer(_) | Item::BigInteger(_) => {
            fail!("FOAY0001", "the position {} is not from 1 to {length}", position.to_text())
        }
        _ => fail!("XPTY0004", "an array takes an integer, not {}", position.describe()),
    }
}

impl Item {
    /// How many arguments it takes, if it can be called.
    pub fn arity(&self) -> Option<usize> {
        match self {
            Self::Function(function) => Some(function.signature.parameters.len()),
            Self::Map(_) | Self::Array(_) => Some(1),
            _ => None,
        }
    }

    /// What `?key` gives.
    pub fn look_up(&self, key: &Self) -> Result<Sequence> {
        match self {
            Self::Map(map) => Ok(map.get(key).cloned().unwrap_or_default()),
            Self::Array(members) => Ok(members[index_in(key, members.len())?].clone()),
            _ => fail!("XPTY0004", "only a map or an array can be looked into, not {}", self.describe()),
        }
    }

    pub fn check_arity(&self, count: usize) -> Result<()> {
        if self.arity() != Some(count) {
            fail!("XPTY0004", "{} cannot be called with {count} arguments", self.describe());
        }
        Ok(())
    }

    pub fn call(&self, env: &mut dyn Environment, mut arguments: Vec<Sequence>) -> Result<Sequence> {
        self.check_arity(arguments.len())?;
        let Self::Function(function) = self else {
            let Some(key) = arguments.remove(0).into_atomic()? else {
                fail!("XPTY0004", "a key cannot be empty")
            };
            return self.look_up(&key);
        };
        for (argument, wanted) in arguments.iter_mut().zip(&function.signature.parameters) {
            *argument = wanted.convert(std::mem::take(argument))?;
        }
        function.signature.result.convert(limits::nested(|| (function.body)(env, arguments))?)
    }
}
