//! Exact decimal numbers of any size, with Saxon's precision for division.

use std::cmp::Ordering;
use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivRem, UnsignedAbs};

use crate::xpath::{Error, Result};

/// The digits after the point that a quotient gets at least.
const DIVISION_DIGITS: isize = 18;
/// Repeated squaring would otherwise take hours long before it runs out of memory.
const MOST_DIGITS: usize = 1_000_000;
const BITS_PER_DIGIT: f64 = std::f64::consts::LOG2_10;

/// `digits` divided by ten to the power of `scale`. A fraction never ends in a zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Decimal {
    digits: IBig,
    scale: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Floor,
    Ceiling,
    TowardZero,
    /// To the nearest. A half goes up, as `round` has it.
    HalfUp,
    HalfEven,
    HalfTowardZero,
}

fn shifted(digits: &IBig, places: usize) -> IBig {
    match 10u64.checked_pow(places.try_into().unwrap_or(u32::MAX)) {
        Some(factor) => digits * factor,
        None => digits * IBig::from(10u8).pow(places),
    }
}

fn quotient(dividend: &IBig, divisor: &IBig, rounding: Rounding) -> IBig {
    let (whole, rest) = dividend.div_rem(divisor);
    let is_negative = dividend.sign() != divisor.sign();
    let against_half = || ((&rest).unsigned_abs() * 2u8).cmp(&divisor.unsigned_abs());
    let goes_outward = !rest.is_zero()
        && match rounding {
            Rounding::Floor => is_negative,
            Rounding::Ceiling => !is_negative,
            Rounding::TowardZero => false,
            Rounding::HalfUp => against_half().is_gt() || (against_half().is_eq() && !is_negative),
            Rounding::HalfEven => against_half().is_gt() || (against_half().is_eq() && whole.bit(0)),
            Rounding::HalfTowardZero => against_half().is_gt(),
        };
    whole
        + if !goes_outward {
            0
        } else if is_negative {
            -1
        } else {
            1
        }
}

impl Decimal {
    fn new(mut digits: IBig, mut scale: usize) -> Self {
        while scale > 0 && !digits.bit(0) && &digits % 10i8 == 0 {
            (digits, scale) = (digits / 10u8, scale - 1);
        }
        Self { digits, scale }
    }

    /// Digits with an optional sign and point, and no exponent.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        (digits.len() <= MOST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(())?;
        let digits: IBig = digits.parse().ok()?;
        Some(Self::new(if text.starts_with('-') { -digits } else { digits }, fraction.len()))
    }

    /// Every digit of a double, so that 0.1e0 is 0.1000000000000000055…. NaN and infinity have none.
    pub fn exactly(value: f64) -> Option<Self> {
        /// A double's least bit is 2^-1074.
        const ALL_PLACES: usize = 1074;
        Self::parse(
            format!("{value:.*}", if value.fract() == 0.0 { 1 } else { ALL_PLACES }).trim_end_matches('0'),
        )
    }

    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.digits).ok().filter(|_| self.scale == 0)
    }

    pub fn to_f64(&self) -> f64 {
        self.to_i64().map_or_else(|| self.to_string().parse().unwrap_or(f64::NAN), |whole| whole as f64)
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    /// The digits of both at the same scale, and that scale.
    fn aligned(&self, other: &Self) -> (IBig, IBig, usize) {
        let scale = self.scale.max(other.scale);
        (shifted(&self.digits, scale - self.scale), shifted(&other.digits, scale - other.scale), scale)
    }

    pub fn negated(&self) -> Self {
        Self { digits: -&self.digits, ..*self }
    }

    pub fn abs(&self) -> Self {
        Self { digits: (&self.digits).abs(), ..*self }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (a, b, scale) = self.aligned(other);
        Self::new(a + b, scale)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let length = (self.digits.bit_len() + other.digits.bit_len()) as f64 / BITS_PER_DIGIT;
        if (length as usize).max(self.scale + other.scale) > MOST_DIGITS {
            return Err(Error::new(
                "FOAR0002",
                format_args!("a number grows past the limit of {MOST_DIGITS} digits"),
            ));
        }
        Ok(Self::new(&self.digits * &other.digits, self.scale + other.scale))
    }

    /// Java's idea of the scale, by which 300 is 3 with a scale of -2. Saxon's precision depends on it.
    pub fn least_scale(&self) -> isize {
        let zeros = if self.scale == 0 {
            self.digits.to_string().bytes().rev().take_while(|&digit| digit == b'0').count()
        } else {
            0
        };
        self.scale as isize - if self.is_zero() { 0 } else { zeros as isize }
    }

    /// The divisor must not be zero. `more_digits` adds to the usual precision.
    pub fn divided(&self, other: &Self, more_digits: isize) -> Self {
        let ((a, b, _), scale) = (self.aligned(other), (DIVISION_DIGITS + more_digits.max(0)) as usize);
        Self::new(quotient(&shifted(&a, scale), &b, Rounding::HalfTowardZero), scale)
    }

    /// The whole quotient and the remainder. The divisor must not be zero.
    pub fn div_rem(&self, other: &Self) -> (Self, Self) {
        let (a, b, scale) = self.aligned(other);
        let (whole, rest) = a.div_rem(b);
        (Self::new(whole, 0), Self::new(rest, scale))
    }

    /// With at most this many digits after the point. A negative number of them rounds to tens and so on.
    pub fn rounded(&self, places: i64, rounding: Rounding) -> Self {
        let places = places.max(-1 - self.digits.bit_len() as i64);
        let Ok(dropped @ 1..) = usize::try_from((self.scale as i64).saturating_sub(places)) else {
            return self.clone();
        };
        let kept = quotient(&self.digits, &shifted(&IBig::ONE, dropped), rounding);
        Self::new(shifted(&kept, dropped.saturating_sub(self.scale)), self.scale.saturating_sub(dropped))
    }
}

impl From<i64> for Decimal {
    fn from(value: i64) -> Self {
        Self { digits: value.into(), scale: 0 }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (&self.digits).abs().to_string();
        let digits = "0".repeat((self.scale + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - self.scale);
        let (sign, point) =
            (if self.digits < IBig::ZERO { "-" } else { "" }, if self.scale > 0 { "." } else { "" });
        write!(f, "{sign}{whole}{point}{fraction}")
    }
}
