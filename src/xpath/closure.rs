//! Making functions, maps and arrays, and using them.

use std::rc::Rc;

use super::expr::Closure;
use super::{
    Array, Environment, Expr, Focus, Function, FunctionType, Item, Map, Result, Sequence, concatenated, fail,
};

/// The function, with the values that its variables have now.
#[inline(never)]
pub fn close(closure: &Rc<Closure>, env: &mut dyn Environment, focus: Focus<'_>) -> Result<Sequence> {
    let captured = closure.captured.iter().map(|&slot| env.evaluate(&Expr::Local(slot), focus));
    let captured = captured.collect::<Result<Vec<_>>>()?;
    // Only a named function, such as `position#0`, keeps the focus.
    let item = focus.item.filter(|_| closure.name.is_some()).cloned();
    let Focus { position, size, .. } = focus;
    let code = closure.clone();
    let body = move |env: &mut dyn Environment, arguments: Vec<Sequence>| {
        let outer = env.stack().enter(0, code.frame_size);
        let variables = code.captured.iter().zip(captured.iter().cloned());
        for (&slot, value) in variables.chain(code.parameters.iter().zip(arguments)) {
            env.stack().set(slot, value);
        }
        let result = env.evaluate(&code.body, Focus { item: item.as_ref(), position, size })?;
        env.stack().leave(outer, 0);
        Ok(result)
    };
    Ok(Function::item(closure.name.clone(), closure.signature.clone(), body).into())
}

#[inline(never)]
pub fn call(
    function: &Expr,
    arguments: &[Option<Expr>],
    env: &mut dyn Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let function = match env.evaluate(function, focus)? {
        Sequence::One(function) => function,
        other => fail!("XPTY0004", "one function is needed here, not {}", other.describe()),
    };
    function.check_arity(arguments.len())?;
    let given =
        arguments.iter().map(|argument| argument.as_ref().map(|expr| env.evaluate(expr, focus)).transpose());
    let given = given.collect::<Result<Vec<_>>>()?;
    if given.iter().all(Option::is_some) {
        return function.call(env, given.into_iter().flatten().collect());
    }
    partially_applied(function, given)
}

/// `$f(1, ?)`: a function that takes the arguments that are `None`.
fn partially_applied(function: Item, mut given: Vec<Option<Sequence>>) -> Result<Sequence> {
    // A map or an array takes one argument.
    let signature = if let Item::Function(function) = &function {
        (*function.signature).clone()
    } else {
        FunctionType::untyped(1)
    };
    let mut parameters = Vec::new();
    for (argument, wanted) in given.iter_mut().zip(signature.parameters) {
        match argument.take() {
            Some(value) => *argument = Some(wanted.convert(value)?),
            None => parameters.push(wanted),
        }
    }
    let body = move |env: &mut dyn Environment, rest: Vec<Sequence>| {
        let mut rest = rest.into_iter();
        function
            .call(env, given.iter().filter_map(|argument| argument.clone().or_else(|| rest.next())).collect())
    };
    Ok(Function::item(None, FunctionType { parameters, result: signature.result }.into(), body).into())
}

#[inline(never)]
pub fn map_of(entries: &[[Expr; 2]], env: &mut dyn Environment, focus: Focus<'_>) -> Result<Sequence> {
    let mut map = Map::default();
    for [key, value] in entries {
        let Some(key) = env.evaluate(key, focus)?.into_atomic()? else {
            fail!("XPTY0004", "a key cannot be empty")
        };
        if !map.insert(key.clone(), env.evaluate(value, focus)?) {
            fail!("XQDY0137", "the map has {} twice as a key", key.describe());
        }
    }
    Ok(map.into())
}

#[inline(never)]
pub fn array_of(members: &[Expr], env: &mut dyn Environment, focus: Focus<'_>) -> Result<Sequence> {
    let members = members.iter().map(|member| env.evaluate(member, focus));
    members.collect::<Result<Array>>().map(Sequence::from)
}

#[inline(never)]
pub fn look_up([holders, keys]: &[Expr; 2], env: &mut dyn Environment, focus: Focus<'_>) -> Result<Sequence> {
    let holders = env.evaluate(holders, focus)?;
    let keys = if holders.is_empty() { Sequence::Empty } else { env.evaluate(keys, focus)?.atomized()? };
    concatenated(holders.iter().flat_map(|holder| keys.iter().map(|key| holder.look_up(key))))
}

/// `?*`
pub fn all_values(holders: &Sequence) -> Result<Sequence> {
    concatenated(holders.iter().map(|holder| match holder {
        Item::Map(map) => concatenated(map.iter().map(|(_, value)| Ok(value.clone()))),
        Item::Array(members) => concatenated(members.iter().cloned().map(Ok)),
        _ => fail!("XPTY0004", "only a map or an array can be looked into, not {}", holder.describe()),
    }))
}
