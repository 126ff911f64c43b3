//! Dates and times in pictures such as `[FNn], [D1o] [MNn,*-3] [Y]`. Like Saxon-HE, it knows only English.

use super::{Call, Table, one};
use crate::xpath::numbering::{self, DigitPattern, Style, in_script};
use crate::xpath::{AtomicType, Error, Item, Moment, Result, Sequence, fail, is_space, limits};

pub const FUNCTIONS: Table = &[
    ("format-dateTime(dateTime?, string, string? = (), string? = (), string? = ()) as string?", format),
    ("format-date(date?, string, string? = (), string? = (), string? = ()) as string?", format),
    ("format-time(time?, string, string? = (), string? = (), string? = ()) as string?", format),
];

const MONTHS: &str = "January February March April May June July August September October November December";
const DAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
const SHORT_DAYS: &str = "Mon Tues Weds Thurs Fri Sat Sun";
const SHORTEST_DAYS: &str = "M Tu W Th F Sa Su";
const CALENDARS: &str =
    "AD AH AME AM AP AS BE CB CE CL CS EE FE ISO JE KE KY ME MS NS OS RS SE SH SS TE VE VS";
/// The military letters of the zones from -12 to +12 hours.
const ZONE_LETTERS: &[u8; 25] = b"YXWVUTSRQPONZABCDEFGHIKLM";

fn format(call: &Call<'_>) -> Result<Sequence> {
    let Some(Item::Moment(moment)) = call.item(0) else { return Ok(Sequence::Empty) };
    let place = moment.at_place(call.text(4)).transpose()?;
    let moment = place.as_ref().map_or(&**moment, |(moment, _)| moment);
    let (mut text, mut rest) = (String::new(), call.text(1));
    if !call.text(3).is_empty() {
        match call.name(3, "", "FOFD1340")? {
            name if name.is("", "AD") || name.is("", "ISO") => {}
            name if name.uri().is_empty() && !CALENDARS.split(' ').any(|known| known == name.local()) => {
                fail!("FOFD1340", "there is no calendar {name}")
            }
            _ => text += "[Calendar: AD]",
        }
    }
    if !matches!(call.text(2).split('-').next(), Some("" | "en")) {
        text += "[Language: en]";
    }
    while let Some(bracket) = rest.find(['[', ']']) {
        text += &rest[..bracket];
        rest = match (&rest.as_bytes()[bracket..], rest[bracket + 1..].split_once(']')) {
            ([first, second, ..], _) if first == second => {
                text.push(char::from(*first));
                &rest[bracket + 2..]
            }
            ([b'[', ..], Some((marker, after))) => {
                text += &match (marker.replace(is_space, ""), &place) {
                    (marker, Some((_, abbreviation))) if marker.starts_with("ZN") => abbreviation.clone(),
                    (marker, _) => component(moment, &marker)?,
                };
                after
            }
            _ => fail!("FOFD1340", "in the picture \"{}\", a bracket has no partner", call.text(1)),
        };
    }
    one(text + rest)
}

/// What follows the letter of a component.
struct Marker<'a> {
    /// Such as `01`, `I` or `Nn`.
    token: &'a str,
    /// `o` for an ordinal, or `t` for a zone that may be `Z`.
    modifier: Option<char>,
    /// The width, as in `,2-4`.
    least: usize,
    most: Option<usize>,
}

impl<'a> Marker<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (token, widths) = text.rsplit_once(',').unwrap_or((text, "*"));
        let (least, most) = widths.split_once('-').unwrap_or((widths, "*"));
        let width = |text: &str| {
            if text == "*" { Some(None) } else { text.parse().ok().filter(|&width| width > 0).map(Some) }
        };
        let plain = token.strip_suffix(['o', 't', 'c']).unwrap_or(token);
        let (least, most) = (width(least)?.unwrap_or(0), width(most)?);
        (least <= most.unwrap_or(least)).then_some(Self {
            token: plain,
            modifier: token[plain.len()..].chars().next(),
            least,
            most,
        })
    }

    fn wants_name(&self) -> bool {
        self.token.starts_with(['N', 'n'])
    }

    /// `None` for a token that is not of digits. Where there is no token, or no name to give, the `usual` one counts.
    fn pattern(&self, usual: &str) -> Result<Option<DigitPattern>> {
        let token = if self.token.is_empty() || self.wants_name() { usual } else { self.token };
        DigitPattern::parse(token).map_err(|error| error.recoded("FOFD1340"))
    }

    /// A name that is too long gives way to its short form, which is cut to the width, but not below `shortest`.
    fn name(&self, full: &str, short: &str, shortest: usize) -> String {
        let most = self.most.unwrap_or(usize::MAX).max(shortest);
        let name = if full.len() <= most { full } else { &short[..short.len().min(most)] };
        let cased = match self.token {
            "N" => name.to_uppercase(),
            "n" => name.to_lowercase(),
            _ => name.to_owned(),
        };
        cased + &" ".repeat(self.least.saturating_sub(name.len()))
    }

    fn number(&self, number: i64, usual: &str) -> Result<String> {
        let is_ordinal = self.modifier == Some('o');
        if let Some(mut pattern) = self.pattern(usual)? {
            pattern.least = pattern.least.max(self.least);
            return Ok(pattern.format(&number.to_string(), is_ordinal));
        }
        let text = numbering::spell(number as usize, self.token, Style { is_ordinal, grouping: None })?;
        let padding = " ".repeat(self.least.saturating_sub(text.chars().count()));
        Ok(text + &padding)
    }

    /// `[Y01]` and `[Y,2-2]` keep the last two digits.
    fn year(&self, year: i32) -> Result<String> {
        let signs = self.pattern("1")?.map(|pattern| pattern.signs).filter(|&signs| signs > 1);
        let modulus = self.most.or(signs).and_then(|digits| 10i64.checked_pow(digits.try_into().ok()?));
        self.number(i64::from(year).abs() % modulus.unwrap_or(i64::MAX), "1")
    }

    /// The picture and the digits are both read from the point outward.
    fn fraction(&self, nanoseconds: i64) -> Result<String> {
        let reversed: String = self.token.chars().rev().collect();
        let Some(mut pattern) = Marker { token: &reversed, ..*self }.pattern("1")? else {
            return self.number(nanoseconds, "1");
        };
        pattern.least = pattern.least.max(self.least);
        let signs = Some(pattern.signs).filter(|&signs| signs > 1);
        let most =
            self.most.map(|most| most.max(pattern.signs)).or(signs.filter(|_| self.least == 0)).unwrap_or(9);
        pattern.repeat = None;
        let digits: String =
            format!("{nanoseconds:09}")[..most.min(9)].trim_end_matches('0').chars().rev().collect();
        Ok(pattern.format(&digits, false).chars().rev().collect())
    }

    fn zone(&self, zone: Option<i16>) -> Result<String> {
        let Some(zone) = zone else { return Ok(if self.token == "Z" { "J" } else { "" }.to_owned()) };
        let (sign, hours, minutes) = (if zone < 0 { '-' } else { '+' }, zone.abs() / 60, zone.abs() % 60);
        let names_utc = self.modifier == Some('t') || self.token == "N";
        if (self.token == "Z" && minutes == 0 && hours <= 12) || (zone == 0 && names_utc) {
            return Ok(char::from(ZONE_LETTERS[(zone / 60 + 12) as usize]).into());
        }
        let pattern = match self.pattern("01:01")? {
            None => DigitPattern::parse("01:01")?,
            stated => stated,
        };
        let Some(mut pattern) = pattern else { return Ok(String::new()) };
        // `[Z01]` has room only for the hours, and gets minutes only if there are any.
        if pattern.signs <= 2 && pattern.separators.is_empty() {
            let minutes = if minutes > 0 { format!(":{minutes:02}") } else { String::new() };
            return Ok(in_script(
                &format!("{sign}{hours:0width$}{minutes}", width = pattern.least),
                pattern.zero,
            )
            .collect());
        }
        // `[Z01:01]` spells 5:30 as the number 530, with a grouping separator.
        (pattern.least, pattern.repeat) = (pattern.least.max(3), None);
        Ok(format!("{sign}{}", pattern.format(&(100 * hours + minutes).to_string(), false)))
    }
}

fn component(moment: &Moment, text: &str) -> Result<String> {
    let invalid = || Error::new("FOFD1340", format_args!("[{text}] is no component of a date or time"));
    let (letter, rest) = text.split_at_checked(1).ok_or_else(invalid)?;
    let marker = Marker::parse(rest).ok_or_else(invalid)?;
    limits::allocate(marker.least.saturating_mul(size_of::<char>()))?;
    let day = moment.date_in_first_cycle();
    let weekday = day.weekday().to_monday_one_offset();
    let [hour, minute, second, nanoseconds] = moment.clock();
    let wants_name = marker.wants_name();
    let nth = |names: &'static str, number: i8| names.split(' ').nth(number as usize - 1).unwrap_or_default();
    let lacking = match moment.kind {
        AtomicType::Date => "HhPmsf",
        AtomicType::Time => "YMDdFWwE",
        _ => "",
    };
    match letter {
        _ if lacking.contains(letter) => fail!("FOFD1350", "an {} has no [{letter}]", moment.kind),
        "M" if wants_name => Ok(marker.name(nth(MONTHS, day.month()), nth(MONTHS, day.month()), 3)),
        "F" if wants_name || marker.token.is_empty() => {
            let is_tiny = marker.least < 2 && marker.most.is_some_and(|most| most <= 2);
            Ok(marker.name(
                nth(DAYS, weekday),
                nth(if is_tiny { SHORTEST_DAYS } else { SHORT_DAYS }, weekday),
                2,
            ))
        }
        "Y" => marker.year(moment.year),
        "M" => marker.number(day.month().into(), "1"),
        "D" => marker.number(day.day().into(), "1"),
        "d" => marker.number(day.day_of_year().into(), "1"),
        "F" => marker.number(weekday.into(), "1"),
        "W" => marker.number(day.iso_week_date().week().into(), "1"),
        // A week counts by its Thursday. If that lies in the next month, Saxon counts on in this one.
        "w" => {
            let thursday = day.saturating_add(jiff::Span::new().days(4 - weekday)).day();
            marker.number(i64::from(thursday.max(day.day() + 4 - weekday) + 6) / 7, "1")
        }
        "H" => marker.number(hour, "1"),
        "h" => marker.number((hour + 11) % 12 + 1, "1"),
        "m" => marker.number(minute, "01"),
        "s" => marker.number(second, "01"),
        "f" => marker.fraction(nanoseconds),
        "P" => {
            let [long, short] = if hour < 12 { ["A.M.", "Am"] } else { ["P.M.", "Pm"] };
            let marker = Marker { token: if wants_name { marker.token } else { "n" }, ..marker };
            Ok(marker.name(long, short, 1))
        }
        "E" => Ok(if moment.year > 0 { "AD" } else { "BC" }.to_owned()),
        "C" => Ok("Gregorian".to_owned()),
        "Z" => marker.zone(moment.zone),
        // With room for no more, whole hours have no minutes.
        "z" if marker.token.is_empty() && marker.most.is_some() => {
            component(moment, if marker.least > 2 { "z01:01" } else { "z01" })
        }
        "z" => marker.zone(moment.zone).map(|zone| if zone.is_empty() { zone } else { format!("GMT{zone}") }),
        _ => Err(invalid()),
    }
}
