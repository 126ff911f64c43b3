//! From one atomic type to another, text included.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use ecow::eco_format;

use super::{AtomicType, Decimal, Duration, Item, Moment, Rounding};
use crate::xpath::{Error, Result, Text, fail, is_ncname, is_space, normalize_space, trim};

/// Outside this range, a double or float is written with an exponent.
const WITHOUT_EXPONENT: std::ops::Range<f64> = 1e-6..1e6;

fn parse_double(text: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = text.as_bytes() {
        return Some((digit - b'0').into());
    }
    match trim(text) {
        "INF" | "+INF" => Some(f64::INFINITY),
        "-INF" => Some(f64::NEG_INFINITY),
        "NaN" => Some(f64::NAN),
        // Rust would take "inf" and "nan" too.
        text => text.parse().ok().filter(|_| !text.contains(['n', 'N'])),
    }
}

/// `shortest` is the same number as a double or as a float, whose digits are fewer.
fn floating_text(value: f64, shortest: impl std::fmt::Display + std::fmt::UpperExp) -> Text {
    if value.is_nan() {
        "NaN".into()
    } else if value.is_infinite() {
        if value > 0.0 { "INF" } else { "-INF" }.into()
    } else if value.fract() == 0.0 && WITHOUT_EXPONENT.contains(&value.abs()) {
        integer_text(value as i64)
    } else if value == 0.0 || WITHOUT_EXPONENT.contains(&value.abs()) {
        eco_format!("{shortest}")
    } else {
        let text = eco_format!("{shortest:E}");
        if text.contains('.') { text } else { text.replace("E", ".0E") }
    }
}

fn integer_text(value: i64) -> Text {
    if let Ok(digit @ 0..=9) = u8::try_from(value) {
        char::from(b'0' + digit).into()
    } else {
        eco_format!("{value}")
    }
}

impl Item {
    /// What `string()` gives.
    pub fn to_text(&self) -> Text {
        match self {
            Self::Node(node) => node.value().into(),
            Self::Untyped(text) | Self::String(text) | Self::AnyUri(text) => text.clone(),
            Self::Boolean(value) => if *value { "true" } else { "false" }.into(),
            Self::Integer(value) => integer_text(*value),
            Self::BigInteger(value) | Self::Decimal(value) => eco_format!("{value}"),
            Self::Float(value) => floating_text((*value).into(), value),
            Self::Double(value) => floating_text(*value, value),
            Self::QName(name) => name.lexical().clone(),
            Self::Moment(moment) => eco_format!("{moment}"),
            Self::Duration(duration) => eco_format!("{duration}"),
            Self::Binary(AtomicType::HexBinary, bytes) => {
                bytes.iter().map(|byte| eco_format!("{byte:02X}")).collect()
            }
            Self::Binary(_, bytes) => BASE64_STANDARD.encode(bytes).into(),
            Self::Restricted(_, value) => value.to_text(),
            Self::Function(_) | Self::Map(_) | Self::Array(_) => self.describe().into(),
        }
    }

    /// What `number()` gives: NaN for whatever is no number.
    #[inline]
    pub fn to_double(&self) -> f64 {
        match self {
            Self::Double(value) => *value,
            Self::Integer(value) => *value as f64,
            Self::Float(value) => (*value).into(),
            Self::BigInteger(value) | Self::Decimal(value) => value.to_f64(),
            Self::Boolean(value) => (*value).into(),
            Self::Node(node) => parse_double(&node.value()).unwrap_or(f64::NAN),
            Self::Untyped(text) | Self::String(text) => parse_double(text).unwrap_or(f64::NAN),
            Self::Restricted(_, value) => value.to_double(),
            _ => f64::NAN,
        }
    }

    pub fn to_float(&self) -> f32 {
        self.to_double() as f32
    }

    /// The exact value of a number or a boolean.
    pub fn to_decimal(&self) -> Result<Cow<'_, Decimal>> {
        match self.primitive() {
            Self::BigInteger(value) | Self::Decimal(value) => Ok(Cow::Borrowed(value)),
            Self::Integer(value) => Ok(Cow::Owned((*value).into())),
            _ => match Decimal::exactly(self.to_double()) {
                Some(value) => Ok(Cow::Owned(value)),
                None => fail!("FOCA0002", "{} has no exact value", self.describe()),
            },
        }
    }

    /// `cast as`, for an atomic value. Text becomes a QName only where there are namespaces to ask.
    pub fn cast(&self, target: AtomicType) -> Result<Self> {
        use AtomicType as T;
        let is_number_or_boolean = self.is_number() || matches!(self, Self::Boolean(_));
        Ok(match (self, target) {
            _ if self.atomic_type() == target || (target == T::Numeric && self.is_number()) => self.clone(),
            (Self::Restricted(_, value), _) => value.cast(target)?,
            (_, T::String) => Self::String(self.to_text()),
            (_, T::Untyped) => Self::Untyped(self.to_text()),
            _ if target.is_a(T::String) => {
                let text =
                    restricted_string(&self.to_text(), target).ok_or_else(|| self.invalid_as(target))?;
                Self::Restricted(target, Self::from(text).into())
            }
            _ if target.is_a(T::Integer) && target != T::Integer => {
                let whole = self.cast(T::Integer)?;
                let (least, greatest) = target.bounds();
                let beyond = if whole.to_double() < 0.0 { i128::MIN } else { i128::MAX };
                let value = whole.to_text().parse().unwrap_or(beyond);
                let fits = least.is_none_or(|least| least <= value)
                    && greatest.is_none_or(|greatest| value <= greatest);
                fits.then(|| Self::Restricted(target, whole.into())).ok_or_else(|| self.invalid_as(target))?
            }
            (Self::Untyped(text) | Self::String(text), _) if target != T::QName => {
                parse(text, target).ok_or_else(|| self.invalid_as(target))??
            }
            (Self::Moment(moment), T::DateTimeStamp)
                if moment.zone.is_none() && moment.kind.has_whole_date() =>
            {
                return Err(self.invalid_as(target));
            }
            (Self::Moment(moment), _)
                if target.is_moment()
                    && moment.kind.has_whole_date()
                    && (moment.kind, target) != (T::Date, T::Time) =>
            {
                moment.as_kind(target).into()
            }
            (Self::Duration(duration), _) if target.is_a(T::Duration) => {
                Duration::new(target, duration.months, duration.nanoseconds)?.into()
            }
            (Self::Binary(_, bytes), T::HexBinary | T::Base64Binary) => Self::Binary(target, bytes.clone()),
            (_, T::Error) => return Err(self.invalid_as(target)),
            (_, T::Boolean) if is_number_or_boolean => {
                Self::Boolean(!self.is_nan() && self.to_double() != 0.0)
            }
            (_, T::Double | T::Numeric) if is_number_or_boolean => Self::Double(self.to_double()),
            (_, T::Float) if is_number_or_boolean => Self::Float(self.to_float()),
            (_, T::Decimal) if is_number_or_boolean => self.to_decimal()?.into_owned().into(),
            (Self::Double(value), T::Integer) if value.abs() < i64::MAX as f64 => {
                Self::Integer(*value as i64)
            }
            (_, T::Integer) if is_number_or_boolean => {
                Self::integer(self.to_decimal()?.rounded(0, Rounding::TowardZero))
            }
            _ => fail!("XPTY0004", "{} cannot be cast to {target}", self.describe()),
        })
    }

    fn invalid_as(&self, target: AtomicType) -> Error {
        Error::new("FORG0001", format_args!("{} is no {target}", self.describe()))
    }
}

fn restricted_string(text: &str, target: AtomicType) -> Option<String> {
    if target == AtomicType::NormalizedString {
        return Some(text.replace(is_space, " "));
    }
    let text = normalize_space(text);
    let is_subtag = |(index, part): (usize, &str)| {
        (1..=8).contains(&part.len())
            && part.bytes().all(|byte| byte.is_ascii_alphabetic() || (index > 0 && byte.is_ascii_digit()))
    };
    let is_valid = match target {
        AtomicType::Token => true,
        AtomicType::Language => text.split('-').enumerate().all(is_subtag),
        AtomicType::NameToken => !text.is_empty() && is_ncname(&format!("_{}", text.replace(':', "_"))),
        AtomicType::Name => is_ncname(&text.replace(':', "_")),
        _ => is_ncname(&text),
    };
    is_valid.then_some(text)
}

fn parse_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    text.as_bytes().chunks(2).map(|pair| Some((digit(&pair[0])? * 16 + digit(pair.get(1)?)?) as u8)).collect()
}

/// `None` if it is not written as such a value. One that is may still be too large.
fn parse(text: &str, target: AtomicType) -> Option<Result<Item>> {
    if target.is_moment() {
        return Moment::parse(trim(text), target).map(|moment| moment.map(Item::from));
    } else if target.is_a(AtomicType::Duration) {
        return Duration::parse(trim(text), target).map(|duration| duration.map(Item::from));
    }
    let item = match (target, trim(text)) {
        (AtomicType::Boolean, "true" | "1") => Some(Item::Boolean(true)),
        (AtomicType::Boolean, "false" | "0") => Some(Item::Boolean(false)),
        (AtomicType::Double | AtomicType::Numeric, text) => parse_double(text).map(Item::Double),
        (AtomicType::Float, text) => {
            parse_double(text).map(|value| Item::Float(text.parse().unwrap_or(value as f32)))
        }
        (AtomicType::Decimal, text) => Decimal::parse(text).map(Item::from),
        (AtomicType::Integer, text) if !text.contains('.') => {
            text.parse().ok().map(Item::Integer).or_else(|| Decimal::parse(text).map(Item::integer))
        }
        (AtomicType::AnyUri, text) => Some(Item::AnyUri(normalize_space(text).into())),
        (AtomicType::HexBinary, text) => parse_hex(text).map(|bytes| Item::Binary(target, bytes.into())),
        (AtomicType::Base64Binary, text) => BASE64_STANDARD
            .decode(text.replace(is_space, ""))
            .ok()
            .map(|bytes| Item::Binary(target, bytes.into())),
        _ => None,
    };
    item.map(Ok)
}
