//! `+`, `-`, `*`, `div`, `idiv` and `mod`.

use std::borrow::Cow;
use std::rc::Rc;

use super::{AtomicType, Decimal, Item, Rounding};
use crate::xpath::{Error, Result, fail};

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
    if let (Item::Date(_), Item::Date(_), Operator::Minus) = (left, right, operator) {
        return Err(Error::unsupported("the duration between two dates"));
    }
    let (left, right) = (left.as_operand()?, right.as_operand()?);
    match AtomicType::of(&left).max(AtomicType::of(&right)) {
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
            _ if self.is_number() => Ok(Cow::Borrowed(self)),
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
        let of_double = |value: f64| match (places, rounding) {
            (0, Rounding::Floor) => value.floor(),
            (0, Rounding::Ceiling) => value.ceil(),
            (0, Rounding::HalfUp) => {
                (value.floor() + f64::from(value - value.floor() >= 0.5)).copysign(value)
            }
            // Saxon takes the digits that a double is printed with.
            _ => Decimal::parse(&value.to_string())
                .map_or(value, |digits| digits.rounded(places, rounding).to_f64().copysign(value)),
        };
        Ok(match self {
            Self::Integer(_) if places >= 0 => self.clone(),
            Self::Double(value) => Self::Double(of_double(*value)),
            Self::Float(value) => Self::Float(of_double((*value).into()) as f32),
            Self::Decimal(value) => value.rounded(places, rounding).into(),
            integer => Self::integer(integer.to_decimal()?.rounded(places, rounding)),
        })
    }
}
