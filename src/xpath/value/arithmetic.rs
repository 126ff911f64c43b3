//! `+`, `-`, `*`, `div`, `idiv` and `mod`.

use std::borrow::Cow;
use std::rc::Rc;

use super::{AtomicType, Decimal, Duration, Item, Rounding};
use crate::xpath::{Result, fail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Div,
    Idiv,
    Mod,
}

/// Both operands are atomic. The result has the wider of their types.
#[inline]
pub fn calculate(operator: Operator, left: &Item, right: &Item) -> Result<Item> {
    let quick = match (left, right, operator) {
        (Item::Integer(a), Item::Integer(b), Operator::Plus) => a.checked_add(*b),
        (Item::Integer(a), Item::Integer(b), Operator::Minus) => a.checked_sub(*b),
        (Item::Integer(a), Item::Integer(b), Operator::Times) => a.checked_mul(*b),
        (Item::Integer(a), Item::Integer(b), Operator::Idiv) => a.checked_div(*b),
        (Item::Integer(a), Item::Integer(b), Operator::Mod) => a.checked_rem(*b),
        (Item::Double(a), Item::Double(b), _) => return of_doubles(operator, *a, *b),
        _ => None,
    };
    quick.map_or_else(|| of_any(operator, left, right), |result| Ok(Item::Integer(result)))
}

#[inline(never)]
fn of_any(operator: Operator, left: &Item, right: &Item) -> Result<Item> {
    if [left, right].iter().any(|item| matches!(item, Item::Moment(_) | Item::Duration(_))) {
        return of_moments_and_durations(operator, left, right);
    }
    let (left, right) = (left.as_operand()?, right.as_operand()?);
    match left.atomic_type().max(right.atomic_type()) {
        AtomicType::Double => of_doubles(operator, left.to_double(), right.to_double()),
        AtomicType::Float => {
            Ok(match of_doubles(operator, left.to_float().into(), right.to_float().into())? {
                Item::Double(result) => Item::Float(result as f32),
                whole => whole,
            })
        }
        widest => {
            of_decimals(operator, &*left.to_decimal()?, &*right.to_decimal()?, widest == AtomicType::Integer)
        }
    }
}

fn of_moments_and_durations(operator: Operator, left: &Item, right: &Item) -> Result<Item> {
    use Operator::*;
    let sign = if operator == Minus { -1 } else { 1 };
    let length_of = |item: &Item| if let Item::Duration(duration) = item { duration.length() } else { None };

    Ok(match (left, operator, right, length_of(left), length_of(right)) {
        (Item::Moment(a), Minus, Item::Moment(b), ..)
            if a.family() == b.family() && a.kind.is_ordered_moment() =>
        {
            Duration::of_time(a.instant() - b.instant()).into()
        }
        (Item::Moment(moment), Plus | Minus, Item::Duration(duration), _, Some(length))
            if moment.kind.has_whole_date()
                || (moment.kind, duration.kind) == (AtomicType::Time, AtomicType::DayTimeDuration) =>
        {
            moment.plus(&duration.with_length(sign * length)?)?.into()
        }
        (Item::Duration(a), Plus | Minus, Item::Duration(b), Some(x), Some(y)) if a.kind == b.kind => {
            a.with_length(x + sign * y)?.into()
        }
        (Item::Duration(a), Div, Item::Duration(b), Some(x), Some(y)) if a.kind == b.kind => {
            // Saxon gives this quotient two more digits than that of two decimals.
            let quotient = (y != 0).then(|| exact(x).divided(&exact(y), 2));
            return quotient
                .map_or_else(|| fail!("FOAR0001", "division by zero"), |quotient| Ok(quotient.into()));
        }
        (Item::Duration(duration), Times | Div, factor, Some(length), None)
            if factor.as_operand().is_ok() =>
        {
            duration.with_length(scaled(length, operator, factor.to_double())?)?.into()
        }
        (Item::Duration(_), Plus, Item::Moment(_), ..) | (_, Times, Item::Duration(_), None, Some(_)) => {
            return of_moments_and_durations(operator, right, left);
        }
        _ => fail!("XPTY0004", "there is no such arithmetic on {} and {}", left.describe(), right.describe()),
    })
}

fn exact(length: i128) -> Decimal {
    Decimal::parse(&length.to_string()).unwrap_or_else(|| 0.into())
}

/// A duration's length, multiplied or divided by a number.
fn scaled(length: i128, operator: Operator, factor: f64) -> Result<i128> {
    // An infinite factor is no decimal.
    let scaled = match (Decimal::parse(&factor.to_string()), operator) {
        _ if factor.is_nan() => fail!("FOCA0005", "a duration cannot be scaled by NaN"),
        (Some(factor), Operator::Times) => exact(length).times(&factor)?,
        (Some(divisor), _) if !divisor.is_zero() => exact(length).divided(&divisor, 0),
        (None, Operator::Div) => 0.into(),
        _ => fail!("FODT0002", "the duration is too long"),
    };
    Ok(scaled.rounded(0, Rounding::HalfUp).to_string().parse().unwrap_or(i128::MAX))
}

#[inline]
fn of_doubles(operator: Operator, a: f64, b: f64) -> Result<Item> {
    Ok(Item::Double(match operator {
        Operator::Plus => a + b,
        Operator::Minus => a - b,
        Operator::Times => a * b,
        Operator::Div => a / b,
        // The processor's own remainder of integers is many times faster than the library's.
        Operator::Mod if a > 0.0 && b > 0.0 && f64::from(a as u32) == a && f64::from(b as u32) == b => {
            f64::from(a as u32 % b as u32)
        }
        Operator::Mod => a % b,
        Operator::Idiv if b == 0.0 => fail!("FOAR0001", "division by zero"),
        Operator::Idiv => {
            return Item::Double(a / b).cast(AtomicType::Integer).map_err(|error| error.recoded("FOAR0002"));
        }
    }))
}

fn of_decimals(operator: Operator, a: &Decimal, b: &Decimal, are_integers: bool) -> Result<Item> {
    let result = match operator {
        Operator::Plus => a.plus(b),
        Operator::Minus => a.plus(&b.negated()),
        Operator::Times => a.times(b)?,
        _ if b.is_zero() => fail!("FOAR0001", "division by zero"),
        Operator::Div if are_integers && a.to_i64().and(b.to_i64()).is_some() => {
            return Ok(a.divided(b, 0).into());
        }
        Operator::Div => return Ok(a.divided(b, a.least_scale() - b.least_scale()).into()),
        Operator::Idiv => return Ok(Item::integer(a.div_rem(b).0)),
        Operator::Mod => a.div_rem(b).1,
    };
    Ok(if are_integers { Item::integer(result) } else { result.into() })
}

impl Item {
    /// The integer with the value of a decimal that has no fraction.
    pub fn integer(whole: Decimal) -> Self {
        whole.to_i64().map_or_else(|| Self::BigInteger(Rc::new(whole)), Self::Integer)
    }

    /// A number, or untyped text as a double.
    pub fn as_operand(&self) -> Result<Cow<'_, Self>> {
        match self {
            Self::Untyped(_) => self.cast(AtomicType::Double).map(Cow::Owned),
            _ if self.is_number() => Ok(Cow::Borrowed(self.primitive())),
            _ => fail!("XPTY0004", "arithmetic needs a number, not {}", self.describe()),
        }
    }

    pub fn negated(&self) -> Result<Self> {
        match &*self.as_operand()? {
            Self::Double(value) => Ok(Self::Double(-value)),
            Self::Float(value) => Ok(Self::Float(-value)),
            exact => calculate(Operator::Minus, &Self::Integer(0), exact),
        }
    }

    /// A number of the same type with at most this many digits after the point.
    pub fn rounded(&self, places: i64, rounding: Rounding) -> Result<Self> {
        let factor = 10f64.powf(places as f64 + 1.0);
        let of_double = |value: f64| match (places, rounding) {
            (0, Rounding::Floor) => value.floor(),
            (0, Rounding::Ceiling) => value.ceil(),
            (0, Rounding::HalfUp) => {
                (value.floor() + f64::from(value - value.floor() >= 0.5)).copysign(value)
            }
            // Saxon scales the double to one digit more and looks at that, so 2.675 gives 2.68 but 1.005 gives 1.
            (-300..=300, Rounding::HalfUp) if (value * factor).is_finite() => {
                let scaled = (value * factor).abs();
                let last = scaled % 10.0;
                ((scaled + if last >= 5.0 { 10.0 - last } else { -last }) / factor).copysign(value)
            }
            // Otherwise it takes the digits that a double is printed with.
            _ => Decimal::parse(&value.to_string())
                .map_or(value, |digits| digits.rounded(places, rounding).to_f64().copysign(value)),
        };
        Ok(match self.primitive() {
            Self::Integer(whole) if places >= 0 => Self::Integer(*whole),
            Self::Double(value) => Self::Double(of_double(*value)),
            Self::Float(value) => Self::Float(of_double((*value).into()) as f32),
            Self::Decimal(value) => value.rounded(places, rounding).into(),
            integer => Self::integer(integer.to_decimal()?.rounded(places, rounding)),
        })
    }
}
