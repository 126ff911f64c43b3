//! `format-number()`, with pictures such as `#,##0.00;(#)`.

use crate::xpath::functions::one;
use crate::xpath::numbering::{in_script, zero_of};
use crate::xpath::{Call, Decimal, Error, Item, Result, Rounding, Sequence, Text, fail};
use crate::xslt::Run;

/// An `xsl:decimal-format`.
#[derive(Clone)]
pub struct DecimalFormat {
    point: char,
    grouping: char,
    minus: char,
    exponent: char,
    percent: char,
    per_mille: char,
    zero: char,
    optional_digit: char,
    separator: char,
    infinity: Text,
    nan: Text,
}

impl Default for DecimalFormat {
    fn default() -> Self {
        Self {
            point: '.',
            grouping: ',',
            minus: '-',
            exponent: 'e',
            percent: '%',
            per_mille: '‰',
            zero: '0',
            optional_digit: '#',
            separator: ';',
            infinity: "Infinity".into(),
            nan: "NaN".into(),
        }
    }
}

/// One half of a picture.
#[derive(Default)]
struct Picture {
    prefix: String,
    suffix: String,
    /// 100 for a percentage.
    factor: i64,
    least_whole: usize,
    least_fraction: usize,
    most_fraction: usize,
    /// How many digits lie between the point and each grouping separator, on each side.
    whole_groups: Vec<usize>,
    fraction_groups: Vec<usize>,
    /// The size of the groups before the point, if they repeat.
    group_size: Option<usize>,
    exponent: Option<Exponent>,
}

/// `00.0e000` has a width of 3 and 2 whole digits.
#[derive(Clone, Copy)]
struct Exponent {
    width: usize,
    /// How many digits the mantissa has before its point.
    whole_digits: i64,
}

impl DecimalFormat {
    /// Takes one attribute.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let field = match name {
            "decimal-separator" => &mut self.point,
            "grouping-separator" => &mut self.grouping,
            "minus-sign" => &mut self.minus,
            "exponent-separator" => &mut self.exponent,
            "percent" => &mut self.percent,
            "per-mille" => &mut self.per_mille,
            "zero-digit" => &mut self.zero,
            "digit" => &mut self.optional_digit,
            "pattern-separator" => &mut self.separator,
            "infinity" | "NaN" => {
                *if name == "NaN" { &mut self.nan } else { &mut self.infinity } = value.into();
                return Ok(());
            }
            _ => return Ok(()),
        };
        *field = value
            .parse()
            .map_err(|_| Error::new("XTSE0020", format_args!("{name} must be one character")))?;
        if zero_of(self.zero) != Some(self.zero) {
            fail!("XTSE1295", "{} is no zero", self.zero);
        }
        Ok(())
    }

    pub fn has_distinct_signs(&self) -> bool {
        let signs = [
            self.point,
            self.grouping,
            self.exponent,
            self.percent,
            self.per_mille,
            self.optional_digit,
            self.separator,
        ];
        signs.iter().enumerate().all(|(index, sign)| !signs[..index].contains(sign) && !self.is_digit(*sign))
    }

    fn is_digit(&self, symbol: char) -> bool {
        (u32::from(self.zero)..u32::from(self.zero) + 10).contains(&symbol.into())
    }

    fn picture(&self, text: &str) -> Result<Picture> {
        let invalid =
            |cause: &str| Err(Error::new("FODF1310", format_args!("the picture \"{text}\" {cause}")));
        let is_sign = |symbol: char| self.is_digit(symbol) || symbol == self.optional_digit;
        let is_active = |symbol: char| is_sign(symbol) || symbol == self.point || symbol == self.grouping;
        let body = text.trim_matches(|symbol| !is_active(symbol));
        let (prefix, suffix) = text.split_once(body).unwrap_or_default();
        let (body, exponent) =
            body.split_once(self.exponent).map_or((body, None), |(mantissa, rest)| (mantissa, Some(rest)));
        let (whole, fraction) = body.split_once(self.point).unwrap_or((body, ""));
        let scales: Vec<char> =
            text.chars().filter(|&symbol| symbol == self.percent || symbol == self.per_mille).collect();
        let is_in_order = |signs: &mut dyn Iterator<Item = char>| {
            signs.filter(|&symbol| is_sign(symbol)).map(|symbol| self.is_digit(symbol)).is_sorted()
        };
        if exponent
            .is_some_and(|digits| !scales.is_empty() || !digits.chars().all(|symbol| self.is_digit(symbol)))
        {
            return invalid("has more than digits in its exponent, or a percent sign too");
        } else if !body.contains(is_sign)
            || !body.chars().all(is_active)
            || fraction.contains(self.point)
            || scales.len() > 1
        {
            return invalid("needs digits in one run, and at most one point and one percent sign");
        } else if !is_in_order(&mut whole.chars()) || !is_in_order(&mut fraction.chars().rev()) {
            return invalid("has an optional digit nearer to the point than a required one");
        } else if whole.ends_with(self.grouping)
            || fraction.starts_with(self.grouping)
            || body.contains(&String::from_iter([self.grouping; 2]))
        {
            return invalid("has a grouping separator next to another or to the point");
        }
        let signs_in = |part: &str| part.chars().filter(|&symbol| is_sign(symbol)).count();
        let digits_in = |part: &str| part.chars().filter(|&symbol| self.is_digit(symbol)).count();
        let whole_groups: Vec<usize> =
            whole.rmatch_indices(self.grouping).map(|(at, _)| signs_in(&whole[at..])).collect();
        let is_regular = |&size: &usize| {
            whole_groups.iter().zip(1..).all(|(&length, nth)| length == nth * size)
                && signs_in(whole) <= (whole_groups.len() + 1) * size
        };
        // `#` and `#.#e0` show a digit before the point, though none is mandatory.
        let needs_whole_digit =
            if exponent.is_some() { signs_in(whole) > 0 } else { signs_in(fraction) == 0 };
        Ok(Picture {
            prefix: prefix.into(),
            suffix: suffix.into(),
            factor: scales.first().map_or(1, |&sign| if sign == self.percent { 100 } else { 1000 }),
            least_whole: digits_in(whole).max(usize::from(needs_whole_digit)),
            least_fraction: digits_in(fraction).max(usize::from(exponent.is_some() && signs_in(whole) == 0)),
            most_fraction: signs_in(fraction).max(usize::from(exponent.is_some() && digits_in(whole) == 0)),
            exponent: exponent
                .map(|digits| Exponent { width: digits_in(digits), whole_digits: digits_in(whole) as i64 }),
            group_size: whole_groups.first().copied().filter(is_regular),
            fraction_groups: fraction
                .match_indices(self.grouping)
                .map(|(at, _)| signs_in(&fraction[..at]))
                .collect(),
            whole_groups,
        })
    }

    fn format(&self, number: &Item, text: &str) -> Result<String> {
        let pictures =
            text.split(self.separator).map(|half| self.picture(half)).collect::<Result<Vec<_>>>()?;
        let (sign, picture) = match (&pictures[..], number.to_double().is_sign_negative()) {
            ([_, _, _, ..], _) => fail!("FODF1310", "the picture \"{text}\" has more than two parts"),
            _ if number.is_nan() => return Ok(self.nan.to_string()),
            ([_, negative], true) => (None, negative),
            (_, is_negative) => (is_negative.then_some(self.minus), &pictures[0]),
        };
        // A double counts with the digits that it is printed with.
        let exact = match number {
            Item::Double(value) => Decimal::parse(&(value * picture.factor as f64).to_string()),
            Item::Float(value) => Decimal::parse(&(value * picture.factor as f32).to_string()),
            exact => Some(exact.to_decimal()?.times(&picture.factor.into())?),
        };
        let digits = exact.map_or_else(
            || self.infinity.to_string(),
            |exact| match picture.exponent {
                None => self.digits(&exact.abs(), picture),
                Some(Exponent { width, whole_digits }) => {
                    let (mantissa, exponent) = exact.abs().scientific(whole_digits);
                    let sign = (exponent < 0).then_some(self.minus);
                    let digits = format!("{:0width$}", exponent.abs());
                    let exponent: String = sign.into_iter().chain(in_script(&digits, self.zero)).collect();
                    format!("{}{}{exponent}", self.digits(&mantissa, picture), self.exponent)
                }
            },
        );
        Ok(format!("{}{}{digits}{}", String::from_iter(sign), picture.prefix, picture.suffix))
    }

    fn digits(&self, number: &Decimal, picture: &Picture) -> String {
        let plain = number.rounded(picture.most_fraction as i64, Rounding::HalfEven).to_string();
        let (whole, fraction) =
            plain.trim_start_matches('0').split_once('.').unwrap_or((plain.trim_start_matches('0'), ""));
        let whole = "0".repeat(picture.least_whole.saturating_sub(whole.len())) + whole;
        let least_fraction = picture.least_fraction.max(usize::from(whole.is_empty()));
        let fraction = fraction.to_owned() + &"0".repeat(least_fraction.saturating_sub(fraction.len()));
        let mut text = String::new();
        for (digit, after) in in_script(&whole, self.zero).zip((0..whole.len()).rev()) {
            let ends_group = picture
                .group_size
                .map_or(picture.whole_groups.contains(&after), |size| after > 0 && after % size == 0);
            text.extend([digit].into_iter().chain(ends_group.then_some(self.grouping)));
        }
        for (before, digit) in in_script(&fraction, self.zero).enumerate() {
            let lead = if before == 0 {
                Some(self.point)
            } else {
                picture.fraction_groups.contains(&before).then_some(self.grouping)
            };
            text.extend(lead.into_iter().chain([digit]));
        }
        text
    }
}

pub fn format_number(run: &mut Run<'_>, call: &Call<'_>) -> Result<Sequence> {
    let name = (!call.text(2).is_empty()).then(|| call.name(2, "", "FODF1280")).transpose()?;
    let number = call.item(0).unwrap_or(&Item::Double(f64::NAN));
    one(match (run.stylesheet.decimal_formats.get(&name), name) {
        (Some(format), _) => format.format(number, call.text(1))?,
        (None, None) => DecimalFormat::default().format(number, call.text(1))?,
        (None, Some(name)) => fail!("FODF1280", "there is no decimal format named {name}"),
    })
}
