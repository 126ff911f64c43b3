//! `format-date()` in English, with pictures such as `[FNn], [D1o] [MNn,*-3] [Y]`.

use crate::xpath::functions::one;
use crate::xpath::{Call, Date, Error, Item, Result, Sequence, fail, is_space, limits};
use crate::xslt::numbering::{self, Style};

const MONTHS: &str = "January February March April May June July August September October November December";
const DAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
/// The short forms that are no mere start of the name are all of this length.
const LONGER_ABBREVIATIONS: &[&str] = &["Tues", "Weds", "Thurs"];

pub fn format_date(call: &Call<'_>) -> Result<Sequence> {
    let Some(Item::Date(date)) = call.item(0) else { return Ok(Sequence::Empty) };
    numbering::check_language(call.text(2))?;
    if !matches!(call.text(3), "" | "AD" | "ISO") {
        return Err(Error::unsupported(format_args!("the calendar \"{}\"", call.text(3))));
    }
    let (mut text, mut rest) = (String::new(), call.text(1));
    while let Some(bracket) = rest.find(['[', ']']) {
        text += &rest[..bracket];
        rest = match (&rest.as_bytes()[bracket..], rest[bracket + 1..].split_once(']')) {
            ([first, second, ..], _) if first == second => {
                text.push(char::from(*first));
                &rest[bracket + 2..]
            }
            ([b'[', ..], Some((marker, after))) => {
                text += &component(*date, &marker.replace(is_space, ""))?;
                after
            }
            _ => fail!("FOFD1340", "in the picture \"{}\", a bracket has no partner", call.text(1)),
        };
    }
    one(text + rest)
}

/// What follows the letter of a component.
struct Marker<'a> {
    token: &'a str,
    is_ordinal: bool,
    least: usize,
    most: Option<usize>,
}

impl<'a> Marker<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (token, widths) = text.rsplit_once(',').unwrap_or((text, "*"));
        let (least, most) = widths.split_once('-').unwrap_or((widths, "*"));
        let width = |text: &str| if text == "*" { Some(None) } else { text.parse().ok().map(Some) };
        let plain = token.strip_suffix(['o', 't', 'c']).filter(|plain| !plain.is_empty());
        Some(Self {
            token: plain.unwrap_or(token),
            is_ordinal: token.ends_with('o'),
            least: width(least)?.unwrap_or(0),
            most: width(most)?,
        })
    }

    fn name(&self, name: &str) -> String {
        let most = self.most.unwrap_or(usize::MAX);
        let short =
            LONGER_ABBREVIATIONS.iter().find(|short| name.starts_with(&short[..3]) && short.len() <= most);
        let name = match short {
            _ if name.len() <= most => name,
            Some(short) => short,
            None => &name[..most.min(3)],
        };
        let cased = match self.token {
            "N" => name.to_uppercase(),
            "n" => name.to_lowercase(),
            _ => name.to_owned(),
        };
        cased + &" ".repeat(self.least.saturating_sub(name.len()))
    }

    fn number(&self, number: usize) -> Result<String> {
        let (token, style) =
            (self.token.trim_start_matches('#'), Style { is_ordinal: self.is_ordinal, grouping: None });
        if token.contains(|symbol: char| !symbol.is_alphanumeric()) {
            return Err(Error::unsupported(format_args!("the format {} in a date", self.token)));
        } else if token.is_empty() || token.bytes().all(|byte| byte.is_ascii_digit()) {
            return numbering::spell(number, &"0".repeat(token.len().max(self.least).max(1)), style);
        }
        let text = numbering::spell(number, token, style)?;
        let padding = " ".repeat(self.least.saturating_sub(text.len()));
        Ok(text + &padding)
    }
}

fn component(date: Date, text: &str) -> Result<String> {
    let (day, invalid) =
        (date.day, || Error::new("FOFD1340", format_args!("[{text}] is no component of a date")));
    let (letter, rest) = text.split_at_checked(1).ok_or_else(invalid)?;
    let marker = Marker::parse(rest).ok_or_else(invalid)?;
    limits::allocate(marker.least.saturating_mul(size_of::<char>()))?;
    let (weekday, wants_name) =
        (day.weekday().to_monday_one_offset() as usize, marker.token.starts_with(['N', 'n']));
    let nth = |names: &'static str, number: usize| names.split(' ').nth(number - 1).unwrap_or_default();
    match letter {
        "M" if wants_name => Ok(marker.name(nth(MONTHS, day.month() as usize))),
        "F" if wants_name || marker.token.is_empty() => Ok(marker.name(nth(DAYS, weekday))),
        "Y" => {
            // `[Y01]` and `[Y,2-2]` keep the last two digits.
            let signs = Some(marker.token.chars().count())
                .filter(|&signs| signs > 1 && marker.token.ends_with(char::is_numeric));
            let modulus =
                marker.most.or(signs).and_then(|digits| 10usize.checked_pow(digits.try_into().ok()?));
            marker.number(day.year().unsigned_abs() as usize % modulus.unwrap_or(usize::MAX))
        }
        "M" => marker.number(day.month() as usize),
        "D" => marker.number(day.day() as usize),
        "d" => marker.number(day.day_of_year() as usize),
        "F" => marker.number(weekday),
        "W" => marker.number(day.iso_week_date().week() as usize),
        // A week belongs to the month of its Thursday.
        "w" => marker.number(
            (day.saturating_add(jiff::Span::new().days(4 - weekday as i64)).day() as usize).div_ceil(7),
        ),
        "E" => Ok(if day.year() > 0 { "AD" } else { "BC" }.to_owned()),
        "C" => Ok("Gregorian".to_owned()),
        "Z" | "z" if !rest.is_empty() && date.zone.is_some() => {
            Err(Error::unsupported("a format for a time zone"))
        }
        "Z" => Ok(date.zone_text().unwrap_or_default()),
        "z" => Ok(date.zone_text().map(|zone| format!("GMT{zone}")).unwrap_or_default()),
        "H" | "h" | "P" | "m" | "s" | "f" => fail!("FOFD1350", "a date has no [{letter}]"),
        _ => Err(invalid()),
    }
}
