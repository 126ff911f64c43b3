//! Dates, times, and the types such as `xs:gYearMonth` that have some of their parts.

use std::cell::Cell;
use std::fmt;

use jiff::civil::Date;

use super::AtomicType as T;
use super::duration::{DAY, Duration, HOUR, MINUTE, SECOND, fraction_text, parse_seconds};
use crate::xpath::{Error, Result};

/// In minutes.
pub const FURTHEST_ZONE: i16 = 14 * 60;
/// The calendar repeats after so many years, which have so many days. jiff's years end at 9999 and Saxon's
/// go on for billions, so a date is worked out in the first cycle, and whole cycles are added.
const CYCLE_YEARS: i64 = 400;
const CYCLE_DAYS: i64 = 146_097;
const EPOCH: Date = jiff::civil::date(0, 1, 1);
/// The parts that a type lacks are those of this leap year's first day.
const USUAL_YEAR: i32 = 1972;

thread_local!(static NOW: Cell<Option<Moment>> = const { Cell::new(None) });

#[derive(Clone, Copy)]
pub struct Moment {
    pub kind: T,
    pub year: i32,
    pub month: i8,
    pub day: i8,
    /// Since midnight.
    pub nanoseconds: i64,
    /// Minutes east of Greenwich.
    pub zone: Option<i16>,
}

fn overflow() -> Error {
    Error::new("FODT0001", "the year is too far away")
}

fn two_digits(text: &str) -> Option<i8> {
    text.parse().ok().filter(|_| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Takes `Z` or `+01:00` off the end of a text.
fn split_zone(text: &str) -> Option<(&str, Option<i16>)> {
    match text.as_bytes() {
        [.., b'Z'] => Some((&text[..text.len() - 1], Some(0))),
        [.., sign @ (b'+' | b'-'), _, _, b':', b'0'..=b'5', _] => {
            let (rest, zone) = text.split_at(text.len() - "+01:00".len());
            let minutes = 60 * i16::from(two_digits(zone.get(1..3)?)?) + i16::from(two_digits(&zone[4..])?);
            (minutes <= FURTHEST_ZONE).then_some((rest, Some(if *sign == b'-' { -minutes } else { minutes })))
        }
        _ => Some((text, None)),
    }
}

/// Nanoseconds since midnight. `24:00:00` is a whole day.
fn parse_time(text: &str) -> Option<i128> {
    let [hour, minute, second] = text.split(':').collect::<Vec<_>>()[..] else { return None };
    two_digits(second.split('.').next()?).filter(|&second| second < 60)?;
    let minute = two_digits(minute).filter(|&minute| minute < 60)?;
    Some(i128::from(two_digits(hour)?) * HOUR + i128::from(minute) * MINUTE + parse_seconds(second)?)
        .filter(|&time| time <= DAY)
}

impl Moment {
    /// The moment that stands for the present on this thread. The clock is read when it is first needed.
    pub fn now() -> Self {
        NOW.get().unwrap_or_else(|| {
            let now = jiff::ZonedDateTime::now();
            let nanoseconds = now.time().duration_since(jiff::civil::Time::midnight()).as_nanos() as i64;
            let (kind, zone) = (T::DateTimeStamp, Some((now.offset().seconds() / 60) as i16));
            NOW.set(Some(Self {
                kind,
                year: now.year().into(),
                month: now.month(),
                day: now.day(),
                nanoseconds,
                zone,
            }));
            Self::now()
        })
    }

    /// With `None`, the clock is read anew.
    pub fn set_now(now: Option<Self>) {
        NOW.set(now);
    }

    /// `None` if it is not written as such a value. One that is may still be too far away.
    pub fn parse(text: &str, kind: T) -> Option<Result<Self>> {
        let (text, zone) = split_zone(text)?;
        let (date, time) = match kind {
            T::DateTime | T::DateTimeStamp => {
                text.split_once('T').map(|(date, time)| (date.to_owned(), time))?
            }
            T::Time => (format!("{USUAL_YEAR}-01-01"), text),
            T::YearMonth => (format!("{text}-01"), "00:00:00"),
            T::Year => (format!("{text}-01-01"), "00:00:00"),
            T::MonthDay => (format!("{USUAL_YEAR}-{}", text.strip_prefix("--")?), "00:00:00"),
            T::Month => (format!("{USUAL_YEAR}-{}-01", text.strip_prefix("--")?), "00:00:00"),
            T::Day => (format!("{USUAL_YEAR}-01-{}", text.strip_prefix("---")?), "00:00:00"),
            _ => (text.to_owned(), "00:00:00"),
        };
        let [day, month, year] = date.rsplitn(3, '-').collect::<Vec<_>>()[..] else { return None };
        let digits = year.strip_prefix('-').unwrap_or(year);
        let is_year = digits.bytes().all(|byte| byte.is_ascii_digit())
            && (digits.len() == 4 || (digits.len() > 4 && !digits.starts_with('0')));
        (is_year && (zone.is_some() || kind != T::DateTimeStamp)).then_some(())?;
        let (month, day, time) = (two_digits(month)?, two_digits(day)?, parse_time(time)?);
        let Ok(year) = year.parse::<i32>() else { return Some(Err(overflow())) };
        Date::new(i64::from(year).rem_euclid(CYCLE_YEARS) as i16, month, day).ok()?;
        Some(Self { kind, year, month, day, nanoseconds: 0, zone }.later_by(time))
    }

    /// The same date in a year from 0 to 399, which has the same weekdays and leap day.
    pub fn date_in_first_cycle(&self) -> Date {
        Date::new(i64::from(self.year).rem_euclid(CYCLE_YEARS) as i16, self.month, self.day).unwrap_or(EPOCH)
    }

    /// Nanoseconds since the year 0 began, in its own zone.
    fn local_nanoseconds(&self) -> i128 {
        let days = self.date_in_first_cycle().duration_since(EPOCH).as_hours() / 24;
        i128::from(days + i64::from(self.year).div_euclid(CYCLE_YEARS) * CYCLE_DAYS) * DAY
            + i128::from(self.nanoseconds)
    }

    /// The same in Greenwich. Without a zone of its own, it has that of the present.
    pub fn instant(&self) -> i128 {
        self.local_nanoseconds() - i128::from(self.zone.or_else(|| Self::now().zone).unwrap_or(0)) * MINUTE
    }

    pub fn later_by(&self, nanoseconds: i128) -> Result<Self> {
        let total =
            self.local_nanoseconds() + if self.kind == T::Time { nanoseconds % DAY } else { nanoseconds };
        let days = i64::try_from(total.div_euclid(DAY)).map_err(|_| overflow())?;
        let date = EPOCH.saturating_add(jiff::SignedDuration::from_hours(24 * days.rem_euclid(CYCLE_DAYS)));
        let year = (days.div_euclid(CYCLE_DAYS) * CYCLE_YEARS + i64::from(date.year()))
            .try_into()
            .map_err(|_| overflow())?;
        let nanoseconds = total.rem_euclid(DAY) as i64;
        Ok(Self { year, month: date.month(), day: date.day(), nanoseconds, ..*self }.as_kind(self.kind))
    }

    /// A day that the new month lacks becomes its last.
    pub fn plus(&self, duration: &Duration) -> Result<Self> {
        let months = 12 * i128::from(self.year) + i128::from(self.month - 1) + duration.months;
        let year = months.div_euclid(12).try_into().map_err(|_| overflow())?;
        let first = Self { year, month: months.rem_euclid(12) as i8 + 1, day: 1, ..*self };
        Self { day: self.day.min(first.date_in_first_cycle().days_in_month()), ..first }
            .later_by(duration.nanoseconds)
    }

    /// The same instant in another zone. If either is absent, the clock shows what it did.
    pub fn in_zone(&self, zone: Option<i16>) -> Result<Self> {
        let shift = zone.zip(self.zone).map_or(0, |(new, old)| i128::from(new - old) * MINUTE);
        let kind = if self.kind == T::DateTimeStamp { T::DateTime } else { self.kind };
        Self { zone, kind, ..*self }.later_by(shift)
    }

    /// The same instant in a place such as `Europe/Paris`, and the abbreviation of its zone there.
    pub fn at_place(&self, place: &str) -> Option<Result<(Self, String)>> {
        self.zone.filter(|_| place.contains('/'))?;
        let since_1970 = Self { year: 1970, month: 1, day: 1, nanoseconds: 0, zone: Some(0), ..*self };
        let instant = jiff::Timestamp::from_nanosecond(self.instant() - since_1970.instant()).ok()?;
        let zone = jiff::tz::TimeZone::get(place).ok()?;
        let rule = zone.to_offset_info(instant);
        let moment = self.in_zone(Some((rule.offset().seconds() / 60) as i16));
        Some(moment.map(|moment| (moment, rule.abbreviation().to_owned())))
    }

    /// Without the parts that a type lacks.
    pub fn as_kind(self, kind: T) -> Self {
        Self {
            kind,
            year: if matches!(kind, T::Time | T::MonthDay | T::Month | T::Day) {
                USUAL_YEAR
            } else {
                self.year
            },
            month: if matches!(kind, T::Time | T::Year | T::Day) { 1 } else { self.month },
            day: if matches!(kind, T::Time | T::YearMonth | T::Year | T::Month) { 1 } else { self.day },
            nanoseconds: if kind == T::Time || kind.is_a(T::DateTime) { self.nanoseconds } else { 0 },
            zone: self.zone,
        }
    }

    /// The type whose values it can be compared with.
    pub fn family(&self) -> T {
        if self.kind == T::DateTimeStamp { T::DateTime } else { self.kind }
    }

    /// The hour, the minute, the second and the nanoseconds after that.
    pub fn clock(&self) -> [i64; 4] {
        let time = i128::from(self.nanoseconds);
        [time / HOUR, time % HOUR / MINUTE, time % MINUTE / SECOND, time % SECOND].map(|part| part as i64)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { month, day, .. } = self;
        let [hour, minute, second, rest] = self.clock();
        let year = format!("{}{:04}", if self.year < 0 { "-" } else { "" }, self.year.unsigned_abs());
        let time = || format!("{hour:02}:{minute:02}:{second:02}{}", fraction_text(rest.into()));
        match self.kind {
            T::Date => write!(f, "{year}-{month:02}-{day:02}"),
            T::Time => f.write_str(&time()),
            T::YearMonth => write!(f, "{year}-{month:02}"),
            T::Year => f.write_str(&year),
            T::MonthDay => write!(f, "--{month:02}-{day:02}"),
            T::Month => write!(f, "--{month:02}"),
            T::Day => write!(f, "---{day:02}"),
            _ => write!(f, "{year}-{month:02}-{day:02}T{}", time()),
        }?;
        match self.zone {
            None => Ok(()),
            Some(0) => f.write_str("Z"),
            Some(zone) => {
                write!(f, "{}{:02}:{:02}", if zone < 0 { '-' } else { '+' }, zone.abs() / 60, zone.abs() % 60)
            }
        }
    }
}
