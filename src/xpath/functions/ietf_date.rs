//! `parse-ietf-date()`, for the dates of mail and HTTP, such as `Wed, 06 Jun 1994 07:29:35 GMT`.

use super::{Call, Table};
use crate::xpath::{AtomicType, Error, Item, Regex, Result, Sequence, Text, trim};

pub const FUNCTIONS: Table = &[("parse-ietf-date(string?) as dateTime?", parse_ietf_date)];

const WEEKDAY: &str =
    r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday),?\s+)?";
const MONTHS: &str = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
const ZONES: [(&str, i8); 11] = [
    ("UTC", 0),
    ("UT", 0),
    ("GMT", 0),
    ("EST", -5),
    ("EDT", -4),
    ("CST", -6),
    ("CDT", -5),
    ("MST", -7),
    ("MDT", -6),
    ("PST", -8),
    ("PDT", -7),
];

fn parse_ietf_date(call: &Call<'_>) -> Result<Sequence> {
    let invalid =
        || Error::new("FORG0010", format_args!("\"{}\" is no date in the IETF's form", call.text(0)));
    let parsed = |_| {
        as_date_time(trim(call.text(0))).and_then(|text| Item::from(text).cast(AtomicType::DateTime).ok())
    };
    call.item(0).into_iter().map(|text| parsed(text).ok_or_else(invalid)).collect()
}

/// The same moment as XML Schema writes it.
fn as_date_time(text: &str) -> Option<String> {
    let zones = ZONES.map(|(name, _)| name).join("|");
    let (day, dash, year) = ("([0-9]{1,2})", r"(?:\s+|\s*-\s*)", "([0-9]{4}|[0-9]{2})");
    let offset = format!(r"([+\-])([0-9]{{1,2}}?)(?::?([0-9]{{2}})|:)?(?:\s*\(\s*(?:{zones})\s*\))?");
    let time =
        format!(r"([0-9]{{1,2}}):([0-9]{{2}})(:[0-9]{{2}}(?:\.[0-9]+)?)?(?:\s*(?:({zones})|{offset}))?");
    let groups = |form: String| {
        let mut all: Vec<Text> = Vec::new();
        let regex = Regex::get(&format!("^{WEEKDAY}{form}$"), "i").ok()?;
        let keep = |_, groups: &[Text]| {
            all = groups.to_vec();
            Ok(())
        };
        regex.each_match(text, true, keep).ok()?;
        <[Text; 11]>::try_from(all).ok()
    };
    // The second form is that of C's `asctime`, `Jun 6 07:29:35 1994`: its month comes first, and its year last.
    let in_usual_order = |mut groups: [Text; 11]| {
        groups.swap(1, 2);
        groups[3..].rotate_right(1);
        groups
    };
    let [_, day, month, year, hour, minute, second, zone, sign, zone_hours, zone_minutes] =
        groups(format!(r"{day}{dash}({MONTHS}){dash}{year}\s+{time}"))
            .or_else(|| groups(format!(r"({MONTHS}){dash}{day}\s+{time}\s+{year}")).map(in_usual_order))?;
    let month = 1 + MONTHS.split('|').position(|name| name.eq_ignore_ascii_case(&month))?;
    let zone = match ZONES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&zone)) {
        Some((_, hours)) => format!("{hours:+03}:00"),
        None if sign.is_empty() => "Z".to_owned(),
        None => format!("{sign}{:0>2}:{:0>2}", &*zone_hours, &*zone_minutes),
    };
    let century = if year.len() == 2 { "19" } else { "" };
    let second = if second.is_empty() { ":00" } else { &second };
    Some(format!("{century}{year}-{month:02}-{:0>2}T{:0>2}:{minute}{second}{zone}", &*day, &*hour))
}
