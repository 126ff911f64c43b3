//! Functions on numbers.

use super::{Call, Table, all, one};
use crate::xpath::numbering::{self, DigitPattern, Style};
use crate::xpath::{Item, Regex, Result, Rounding, Sequence, fail};

pub const FUNCTIONS: Table = &[
    ("number(anyAtomicType? = .) as double", |call| one(call.double(0))),
    ("floor(numeric?) as numeric?", |call| rounded(call, Rounding::Floor)),
    ("ceiling(numeric?) as numeric?", |call| rounded(call, Rounding::Ceiling)),
    ("round(numeric?, integer = 0) as numeric?", |call| rounded(call, Rounding::HalfUp)),
    ("round-half-to-even(numeric?, integer = 0) as numeric?", |call| rounded(call, Rounding::HalfEven)),
    ("format-integer(integer?, string, string? = ()) as string", format_integer),
    ("abs(numeric?) as numeric?", |call| {
        let abs = |number: &Item| {
            if number.to_double().is_sign_negative() {
                number.negated()
            } else {
                Ok(number.primitive().clone())
            }
        };
        call.item(0).into_iter().map(abs).collect()
    }),
];

/// The libm crate gives the same digits on every machine, and spares loading the system's library.
pub const MATH: Table = &[
    ("pi() as double", |_| one(std::f64::consts::PI)),
    ("sqrt(double?) as double?", |call| of_double(call, f64::sqrt)),
    ("pow(double?, numeric) as double?", |call| of_double(call, |base| libm::pow(base, call.double(1)))),
    ("exp(double?) as double?", |call| of_double(call, libm::exp)),
    ("exp10(double?) as double?", |call| of_double(call, |exponent| libm::pow(10.0, exponent))),
    ("log(double?) as double?", |call| of_double(call, libm::log)),
    ("log10(double?) as double?", |call| of_double(call, libm::log10)),
    ("sin(double?) as double?", |call| of_double(call, libm::sin)),
    ("cos(double?) as double?", |call| of_double(call, libm::cos)),
    ("tan(double?) as double?", |call| of_double(call, libm::tan)),
    ("asin(double?) as double?", |call| of_double(call, libm::asin)),
    ("acos(double?) as double?", |call| of_double(call, libm::acos)),
    ("atan(double?) as double?", |call| of_double(call, libm::atan)),
    ("atan2(double, double) as double", |call| of_double(call, |y| libm::atan2(y, call.double(1)))),
];

/// In any language, the words are English, as in Saxon-HE.
fn format_integer(call: &Call<'_>) -> Result<Sequence> {
    let Some(number) = call.item(0).map(Item::to_text) else { return one("") };
    let (token, modifier) = call.text(1).rsplit_once(';').unwrap_or((call.text(1), ""));
    if token.is_empty()
        || !(matches!(modifier, "" | "o")
            || Regex::get(r"^([co](\(.+\))?)?[at]?$", "")?.is_match(modifier)?)
    {
        fail!("FODF1310", "\"{}\" is no picture of an integer", call.text(1));
    }
    let (digits, is_ordinal) = (number.trim_start_matches('-'), modifier.starts_with('o'));
    let text = match (DigitPattern::parse(token)?, digits.parse()) {
        (Some(pattern), _) => pattern.format(digits, is_ordinal),
        (None, Ok(number)) => numbering::spell(number, token, Style { is_ordinal, grouping: None })?,
        (None, Err(_)) => digits.to_owned(),
    };
    one(format!("{}{text}", &number[..number.len() - digits.len()]))
}

fn rounded(call: &Call<'_>, rounding: Rounding) -> Result<Sequence> {
    call.item(0).map_or(Ok(Sequence::Empty), |number| one(number.rounded(call.integer(1), rounding)?))
}

fn of_double(call: &Call<'_>, function: impl Fn(f64) -> f64) -> Result<Sequence> {
    all(call.item(0).map(|number| function(number.to_double())))
}
