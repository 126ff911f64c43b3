//! Runs an expression. Paths and predicates are in `path.rs`.

use super::call::{Call, MOST_ARGUMENTS};
use super::expr::{Cast, FunctionCall, Unary};
use super::stack::{Deferred, Slot};
use super::value::{Operator, any_pair, calculate, compare};
use super::{
    AtomicType, Binary, Callee, Collector, Environment, Error, Expr, Expression, Focus, Item, Kind, Result,
    Sequence, Text, fail, limits, path,
};

impl Expression {
    #[inline]
    pub fn evaluate(&self, environment: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
        self.expr().evaluate(environment, focus).map_err(|error| self.placed(error))
    }

    #[inline]
    pub fn test(&self, environment: &mut impl Environment, focus: Focus<'_>) -> Result<bool> {
        self.expr().test(environment, focus).map_err(|error| self.placed(error))
    }

    pub fn placed(&self, error: Error) -> Error {
        if let Some(place) = &self.0.1 { error.at(place) } else { error }
    }
}

// Each kind of expression has a function of its own that is never inlined, so that the frames
// of a deep recursion stay small.
impl Expr {
    #[inline(always)]
    pub fn evaluate(&self, env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Local(slot) => match env.stack().get(*slot) {
                Some(value) => Ok(value.clone()),
                None => force(env, *slot),
            },
            _ => self.compute(env, focus),
        }
    }

    fn compute(&self, env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Local(slot) => force(env, *slot),
            Self::ContextItem => Ok(focus.item()?.clone().into()),
            Self::Position => focus.item().map(|_| Item::Integer(focus.position.into()).into()),
            Self::Last => focus.item().map(|_| Item::Integer(focus.size.into()).into()),
            Self::Failure(error) => Err(error.clone()),
            Self::Root => root(focus),
            Self::Global(variable) => env.global(*variable),
            Self::Step(step) => step.select(focus.node()?, usize::MAX, env),
            Self::Filter(filter) => filter.1.filter(filter.0.evaluate(env, focus)?, env),
            Self::Unary(operator, operand) => unary(operator, operand.evaluate(env, focus)?),
            Self::If(parts) => parts[if parts[0].test(env, focus)? { 1 } else { 2 }].compute(env, focus),
            Self::List(parts) => list(parts, env, focus),
            Self::Concat(parts) => concat(parts, env, focus),
            Self::Call(call) => call.run(env, focus),
            Self::UserCall { function, arguments, is_tail } => {
                push_all(arguments, env, focus)?;
                env.call_user(*function, *is_tail)
            }
            Self::Binary(operator, sides) => match *operator {
                Binary::Or | Binary::And | Binary::General(..) | Binary::Some(_) | Binary::Every(_) => {
                    self.test(env, focus).map(Sequence::from)
                }
                Binary::Arithmetic(operator) => arithmetic(operator, sides, env, focus),
                Binary::Value(_) | Binary::Order(_) | Binary::To => {
                    of_single_items(*operator, sides, env, focus)
                }
                Binary::Set(operator) => path::combine(operator, sides, env, focus),
                Binary::Path => path::follow(sides, env, focus),
                Binary::Map => path::map(&sides[0].evaluate(env, focus)?, &sides[1], env),
                Binary::For(slot) => for_each(slot as usize, sides, env, focus),
                Binary::Let(slot) => {
                    let value = sides[0].evaluate(env, focus)?;
                    env.stack().set(slot as usize, value);
                    sides[1].compute(env, focus)
                }
            },
        }
    }

    /// The effective boolean value, which often needs less than the whole value.
    pub fn test(&self, env: &mut impl Environment, focus: Focus<'_>) -> Result<bool> {
        match self {
            Self::Binary(Binary::Or, sides) => Ok(sides[0].test(env, focus)? || sides[1].test(env, focus)?),
            Self::Binary(Binary::And, sides) => Ok(sides[0].test(env, focus)? && sides[1].test(env, focus)?),
            Self::Binary(Binary::General(comparison, is_compatible), sides) => any_pair(
                *comparison,
                &sides[0].evaluate(env, focus)?,
                &sides[1].evaluate(env, focus)?,
                *is_compatible,
            ),
            Self::Binary(Binary::Some(slot), sides) => has_item(true, *slot as usize, sides, env, focus),
            Self::Binary(Binary::Every(slot), sides) => {
                Ok(!has_item(false, *slot as usize, sides, env, focus)?)
            }
            Self::Step(step) => Ok(!step.select(focus.node()?, 1, env)?.is_empty()),
            _ => self.evaluate(env, focus)?.to_bool(),
        }
    }
}

#[inline(never)]
fn root(focus: Focus<'_>) -> Result<Sequence> {
    let root = focus.node()?.root();
    if root.kind() != Kind::Document {
        fail!("XPDY0050", "a path starts with /, but the context node is in no document");
    }
    Ok(root.into())
}

#[inline(never)]
fn push_all(arguments: &[Expr], env: &mut impl Environment, focus: Focus<'_>) -> Result<()> {
    arguments
        .iter()
        .try_for_each(|argument| argument.evaluate(env, focus).map(|value| env.stack().push(value)))
}

#[inline(never)]
fn list(parts: &[Expr], env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    /// From this many items on, a copy costs more than waiting for a chance to append in place.
    const LONG: usize = 128;
    let Some((first, rest)) = parts.split_first() else { return Ok(Sequence::Empty) };
    let (mut first, mut all) = (first.evaluate(env, focus)?, Collector::default());
    let is_long = first.len() >= LONG;
    if !is_long {
        all.add(std::mem::take(&mut first))?;
    }
    rest.iter().try_for_each(|part| all.add(part.evaluate(env, focus)?))?;
    if is_long { first.followed_by(all.finish()) } else { Ok(all.finish()) }
}

#[inline(never)]
fn concat(parts: &[Expr], env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    let mut all = Text::new();
    for part in parts {
        let text = part.evaluate(env, focus)?.into_atomic()?.map(|item| item.to_text()).unwrap_or_default();
        limits::allocate(all.len() + text.len())?;
        all.push_str(&text);
    }
    Ok(all.into())
}

#[inline(never)]
fn for_each(
    slot: usize,
    [items, body]: &[Expr; 2],
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let mut all = Collector::default();
    for item in items.evaluate(env, focus)?.iter() {
        env.stack().set(slot, item.clone().into());
        all.add(body.evaluate(env, focus)?)?;
    }
    Ok(all.finish())
}

/// Whether the condition comes out as `wanted` for some item.
#[inline(never)]
fn has_item(
    wanted: bool,
    slot: usize,
    [items, condition]: &[Expr; 2],
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<bool> {
    for item in items.evaluate(env, focus)?.iter() {
        env.stack().set(slot, item.clone().into());
        if condition.test(env, focus)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline(never)]
fn arithmetic(
    operator: Operator,
    [left, right]: &[Expr; 2],
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let Some(left) = left.evaluate(env, focus)?.into_atomic()? else { return Ok(Sequence::Empty) };
    let Some(right) = right.evaluate(env, focus)?.into_atomic()? else { return Ok(Sequence::Empty) };
    calculate(operator, &left, &right).map(Sequence::One)
}

/// The other operators that take one item on each side, and give nothing if a side has none.
#[inline(never)]
fn of_single_items(
    operator: Binary,
    [left, right]: &[Expr; 2],
    env: &mut impl Environment,
    focus: Focus<'_>,
) -> Result<Sequence> {
    let (left, right) = (left.evaluate(env, focus)?, right.evaluate(env, focus)?);
    if let Binary::Order(order) = operator {
        return match (&left[..], &right[..]) {
            ([], _) | (_, []) => Ok(Sequence::Empty),
            ([Item::Node(a)], [Item::Node(b)]) => Ok((a.rank().cmp(&b.rank()) == order).into()),
            _ => fail!("XPTY0004", "is, << and >> need one node on each side"),
        };
    }
    match (operator, left.into_atomic()?, right.into_atomic()?) {
        (Binary::Value(comparison), Some(a), Some(b)) => compare(comparison, &a, &b).map(Sequence::from),
        (_, Some(first), Some(last)) => range(bound(first)?, bound(last)?),
        _ => Ok(Sequence::Empty),
    }
}

fn bound(item: Item) -> Result<i64> {
    match item {
        Item::Integer(bound) => Ok(bound),
        Item::Untyped(_) => bound(item.cast(AtomicType::Integer)?),
        Item::BigInteger(_) => Err(Error::unsupported("a range beyond 64 bits")),
        _ => fail!("XPTY0004", "a range needs integers, not {}", item.describe()),
    }
}

fn range(first: i64, last: i64) -> Result<Sequence> {
    limits::allocate((last.saturating_sub(first).max(0) as usize).saturating_mul(size_of::<Item>()))?;
    Ok((first..=last).map(Item::Integer).collect())
}

#[inline(never)]
fn unary(operator: &Unary, value: Sequence) -> Result<Sequence> {
    match operator {
        Unary::Minus => value.into_atomic()?.iter().map(Item::negated).collect(),
        Unary::Plus => value.into_atomic()?.iter().map(|item| Ok(item.as_operand()?.into_owned())).collect(),
        Unary::InstanceOf(wanted) => Ok(wanted.accepts(&value).into()),
        Unary::TreatAs(wanted) if wanted.accepts(&value) => Ok(value),
        Unary::TreatAs(wanted) => {
            fail!("XPDY0050", "{} cannot be treated as {}", value.describe(), wanted.text)
        }
        Unary::Convert(wanted, code) => wanted.convert(value).map_err(|error| error.recoded(code)),
        Unary::Cast(cast) => cast.apply(value),
        Unary::Castable(cast) => Ok(cast.apply(value).is_ok().into()),
        Unary::First => Ok(value.slice(0, 1)),
        Unary::FirstAsString if matches!(value, Sequence::One(Item::String(_))) => Ok(value),
        Unary::FirstAsString => Ok(value.first().map(Item::to_text).unwrap_or_default().into()),
        Unary::FirstAsNumber => Ok(value.first().map_or(f64::NAN, Item::to_double).into()),
    }
}

impl Cast {
    fn apply(&self, value: Sequence) -> Result<Sequence> {
        match value.into_atomic()? {
            None if self.allows_empty => Ok(Sequence::Empty),
            None => fail!("XPTY0004", "an empty sequence cannot be cast to {}", self.target),
            Some(Item::String(text) | Item::Untyped(text)) if self.target == AtomicType::QName => {
                Ok(Item::QName(self.site.namespaces.resolve(&text, &self.site.default_uri)?).into())
            }
            Some(item) => item.cast(self.target).map(Sequence::One),
        }
    }
}

impl FunctionCall {
    #[inline(never)]
    fn run(&self, env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
        let mut values = [const { Sequence::Empty }; MOST_ARGUMENTS];
        for (index, (argument, parameter)) in
            self.arguments.iter().zip(&self.signature.parameters).enumerate()
        {
            let about = |error: Error| {
                error.about(format_args!("argument {} of {}()", index + 1, self.signature.name))
            };
            values[index] = parameter.wanted.convert(argument.evaluate(env, focus)?).map_err(about)?;
        }
        let call = Call { arguments: &values, site: &self.site };
        match self.callee {
            Callee::Pure(body) => body(&call),
            Callee::Hosted(function) => env.call_hosted(function, &call),
        }
    }
}

/// Evaluates a deferred variable. It refers only to slots of this frame, which are as they were.
#[inline(never)]
fn force(env: &mut impl Environment, slot: usize) -> Result<Sequence> {
    let value = match env.stack().take(slot) {
        Slot::Value(value) => value,
        Slot::Deferred(deferred) => {
            let Deferred { expression, item, position, size } = &*deferred;
            expression.evaluate(env, Focus { item: item.as_ref(), position: *position, size: *size })?
        }
    };
    env.stack().set(slot, value.clone());
    Ok(value)
}
