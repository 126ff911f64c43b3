//! Runs an expression. Paths and predicates are in `path.rs`.

use std::ops::Range;

use super::call::{Call, MOST_ARGUMENTS};
use super::expr::{Cast, FunctionCall, Unary};
use super::stack::{Deferred, Slot};
use super::value::{Lazy, Operator, any_pair, calculate, compare};
use super::{
    Array, AtomicType, Binary, Callee, Collector, Decimal, Environment, Error, Expr, Expression, Focus, Item,
    Kind, Predicate, Result, Sequence, Text, closure, concatenated, fail, limits, path, words,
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
            Self::FixedPath(number, path) => path::once_per_tree(*number, path, env, focus),
            Self::Filter(filter) => filtered(filter, env, focus),
            Self::Unary(operator, operand) => unary(operator, operand.evaluate(env, focus)?),
            Self::If(parts) => parts[if parts[0].test(env, focus)? { 1 } else { 2 }].compute(env, focus),
            Self::List(parts) => list(parts, env, focus),
            Self::Concat(parts) => concat(parts, env, focus),
            Self::Call(call) => call.run(env, focus),
            Self::Closure(code) => closure::close(code, env, focus),
            Self::DynamicCall(function, arguments) => closure::call(function, arguments, env, focus),
            Self::MapOf(entries) => closure::map_of(entries, env, focus),
            Self::ArrayOf(members) => closure::array_of(members, env, focus),
            Self::UserCall { function, arguments, is_tail } => {
                push_all(arguments, env, focus)?;
                env.call_user(*function, *is_tail)
            }
            Self::Binary(operator, sides) => match *operator {
                Binary::Or | Binary::And | Binary::General(..) | Binary::Some(_) | Binary::Every(_) => {
                    self.test(env, focus).map(Sequence::from)
                }
                Binary::Arithmetic(operator) => arithmetic(operator, sides, env, focus),
                Binary::To => range(sides, env, focus).and_then(Sequence::with_room),
                Binary::LongRange => range(sides, env, focus),
                Binary::Value(_) | Binary::Order(_) => of_single_items(*operator, sides, env, focus),
                Binary::Set(operator) => path::combine(operator, sides, env, focus),
                Binary::Path => path::follow(sides, env, focus),
                Binary::Lookup => closure::look_up(sides, env, focus),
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
fn filtered(filter: &(Expr, Predicate), env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    match filter {
        (
            Expr::Binary(Binary::To, sides),
            Predicate::Fixed(Expr::Constant(Sequence::One(Item::Integer(position)))),
        ) => {
            let found = range_of(sides, env, focus)?.nth((*position as usize).wrapping_sub(1));
            Ok(found.map(integer).into_iter().collect())
        }
        (items, predicate) => predicate.filter(items.evaluate(env, focus)?, env),
    }
}

#[inline(never)]
fn push_all(arguments: &[Expr], env: &mut impl Environment, focus: Focus<'_>) -> Result<()> {
    arguments
        .iter()
        .try_for_each(|argument| argument.evaluate(env, focus).map(|value| env.stack().push(value)))
}

#[inline(never)]
fn list(parts: &[Expr], env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    concatenated(parts.iter().map(|part| part.evaluate(env, focus)))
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
    for item in each_item(items, env, focus)? {
        env.stack().set(slot, item);
        all.add(body.evaluate(env, focus)?)?;
    }
    Ok(all.finish())
}

/// The items of an expression. Those of a range are made one at a time.
fn each_item<E: Environment>(
    expr: &Expr,
    env: &mut E,
    focus: Focus<'_>,
) -> Result<impl Iterator<Item = Sequence> + use<E>> {
    let (range, items) = match expr {
        Expr::Binary(Binary::To, sides) => (range_of(sides, env, focus)?, Sequence::Empty),
        _ => (0..0, expr.evaluate(env, focus)?),
    };
    Ok(range
        .map(|value| integer(value).into())
        .chain((0..items.len()).map(move |index| items.slice(index, index + 1))))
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
    for item in each_item(items, env, focus)? {
        env.stack().set(slot, item);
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
        _ => Ok(Sequence::Empty),
    }
}

fn bound(item: &Item) -> Result<i128> {
    match item.primitive() {
        Item::Integer(bound) => Ok((*bound).into()),
        Item::Untyped(_) => bound(&item.cast(AtomicType::Integer)?),
        Item::BigInteger(_) => {
            item.to_text().parse().map_err(|_| Error::new("XPDY0130", "a range is too long"))
        }
        _ => fail!("XPTY0004", "a range needs integers, not {}", item.describe()),
    }
}

#[inline(never)]
fn range_of([first, last]: &[Expr; 2], env: &mut impl Environment, focus: Focus<'_>) -> Result<Range<i128>> {
    match (first.evaluate(env, focus)?.into_atomic()?, last.evaluate(env, focus)?.into_atomic()?) {
        (Some(first), Some(last)) => Ok(bound(&first)?..bound(&last)?.saturating_add(1)),
        _ => Ok(0..0),
    }
}

#[inline]
fn integer(value: i128) -> Item {
    let large = |_| Item::integer(Decimal::parse(&value.to_string()).unwrap_or_else(|| 0.into()));
    value.try_into().map_or_else(large, Item::Integer)
}

#[inline(never)]
fn range(sides: &[Expr; 2], env: &mut impl Environment, focus: Focus<'_>) -> Result<Sequence> {
    let range = range_of(sides, env, focus)?;
    if let (Ok(start), Ok(end)) = (range.start.try_into(), range.end.try_into()) {
        return Ok(Lazy::integers(start..end));
    }
    limits::allocate(range.size_hint().0.saturating_mul(size_of::<Item>()))?;
    Ok(range.map(integer).collect())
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
        Unary::Castable(cast) => Ok(cast.apply(value.atomized()?).is_ok().into()),
        Unary::ArrayOfItems => Ok(value.iter().cloned().map(Sequence::One).collect::<Array>().into()),
        Unary::AllValues => closure::all_values(&value),
        Unary::Fold(collation) => Ok(value.atomized()?.iter().map(|item| collation.fold(item)).collect()),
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
            Some(item) if self.is_list => match item.as_text().filter(|text| words(text).next().is_some()) {
                Some(text) => words(text).map(|word| Item::from(word).cast(self.target)).collect(),
                None => fail!("FORG0001", "{} is no list of {}", item.describe(), self.target),
            },
            Some(Item::String(text) | Item::Untyped(text)) if self.target == AtomicType::QName => {
                let name = self.site.namespaces.resolve(&text, &self.site.default_uri);
                let invalid = |error: Error| {
                    if error.code() == Some("FOCA0002") { error.recoded("FORG0001") } else { error }
                };
                Ok(Item::QName(name.map_err(invalid)?).into())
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
        let call = Call { arguments: &values, site: &self.site, focus };
        match self.callee {
            Callee::Higher(body) => body(env, &call),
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
            let mark = env.stack().mark();
            // The error may be caught, and the variable read again.
            expression
                .evaluate(env, Focus { item: item.as_ref(), position: *position, size: *size })
                .inspect_err(|_| {
                    env.stack().unwind(mark);
                    env.stack().put(slot, Slot::Deferred(deferred.clone()));
                })?
        }
    };
    env.stack().set(slot, value.clone());
    Ok(value)
}
