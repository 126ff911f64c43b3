//! Exact decimal numbers of any size, with Saxon's precision for division.

use std::fmt;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, Signed, ToPrimitive, Zero};

use crate::xpath::{Error, Result};

/// The digits after the point that a quotient gets at least.
const DIVISION_DIGITS: i64 = 18;
/// Repeated squaring would otherwise take hours long before it runs out of memory.
const MOST_DIGITS: u64 = 1_000_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(BigDecimal);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Floor,
    Ceiling,
    TowardZero,
    /// To the nearest. A half goes toward plus infinity, as `round` has it.
    HalfUp,
    HalfEven,
}

impl Decimal {
    /// Digits with an optional sign and point, and no exponent.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).replacen('.', "", 1);
        let is_valid = digits.len() as u64 <= MOST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_valid.then(|| text.parse().ok().map(Self))?
    }

    /// Every digit of a double, so that 0.1e0 is 0.1000000000000000055…. NaN and infinity have none.
    pub fn exactly(value: f64) -> Option<Self> {
        BigDecimal::try_from(value).ok().map(Self)
    }

    pub fn to_i64(&self) -> Option<i64> {
        self.0.is_integer().then(|| self.0.to_i64())?
    }

    pub fn to_f64(&self) -> f64 {
        self.to_i64().map_or_else(|| self.to_string().parse().unwrap_or(f64::NAN), |whole| whole as f64)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn negated(&self) -> Self {
        Self(-&self.0)
    }

    pub fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let length =
            |Self(number): &Self| number.digits().max(number.fractional_digit_count().unsigned_abs());
        if length(self) + length(other) > MOST_DIGITS {
            return Err(Error::new(
                "FOAR0002",
                format_args!("a number grows past the limit of {MOST_DIGITS} digits"),
            ));
        }
        let product = &self.0 * &other.0;
        Ok(Self(if product.fractional_digit_count() > DIVISION_DIGITS {
            product.normalized()
        } else {
            product
        }))
    }

    /// Java's idea of the scale, by which 300 is 3 with a scale of -2. Saxon's precision depends on it.
    pub fn least_scale(&self) -> isize {
        self.0.normalized().fractional_digit_count() as isize
    }

    /// A mantissa with so many digits before its point, and the power of ten that it is to be multiplied by.
    pub fn scientific(&self, whole_digits: i64) -> (Self, i64) {
        let (digits, scale) = self.0.as_bigint_and_exponent();
        let exponent = if self.is_zero() { 0 } else { self.0.digits() as i64 - scale - whole_digits };
        (Self(BigDecimal::new(digits, scale + exponent)), exponent)
    }

    /// Both as whole numbers in the same unit.
    fn aligned(&self, other: &Self) -> [BigInt; 2] {
        let scale = self.0.fractional_digit_count().max(other.0.fractional_digit_count());
        [self, other].map(|Self(number)| number.with_scale(scale).into_bigint_and_scale().0)
    }

    /// The divisor must not be zero. `more_digits` adds to the usual precision. A half is rounded toward zero.
    pub fn divided(&self, other: &Self, more_digits: isize) -> Self {
        let [dividend, divisor] = self.aligned(other);
        let scale = DIVISION_DIGITS + more_digits.max(0) as i64;
        let dividend = dividend * BigInt::from(10).pow(scale as u32);
        let goes_outward = (&dividend % &divisor).abs() * 2 > divisor.abs();
        let step = dividend.signum() * divisor.signum() * u8::from(goes_outward);
        Self(BigDecimal::new(dividend / divisor + step, scale).normalized())
    }

    /// The whole quotient and the remainder. The divisor must not be zero.
    pub fn div_rem(&self, other: &Self) -> (Self, Self) {
        let [dividend, divisor] = self.aligned(other);
        (Self((dividend / divisor).into()), Self(&self.0 % &other.0))
    }

    /// With at most this many digits after the point. A negative number of them rounds to tens and so on.
    pub fn rounded(&self, places: i64, rounding: Rounding) -> Self {
        let mode = match rounding {
            Rounding::Floor => RoundingMode::Floor,
            Rounding::Ceiling => RoundingMode::Ceiling,
            Rounding::TowardZero => RoundingMode::Down,
            Rounding::HalfUp if self.0.is_negative() => RoundingMode::HalfDown,
            Rounding::HalfUp => RoundingMode::HalfUp,
            Rounding::HalfEven => RoundingMode::HalfEven,
        };
        let scale = self.0.fractional_digit_count();
        Self(self.0.with_scale_round(places.clamp(scale.min(0) - 1 - self.0.digits() as i64, scale), mode))
    }
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalized().write_plain_string(f)
    }
}
