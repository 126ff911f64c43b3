//! Lengths of time. Months and seconds are kept apart, since a month has no fixed length.

use std::fmt;

use super::AtomicType;
use crate::xpath::{Result, fail};

/// In nanoseconds.
pub const SECOND: i128 = 1_000_000_000;
pub const MINUTE: i128 = 60 * SECOND;
pub const HOUR: i128 = 60 * MINUTE;
pub const DAY: i128 = 24 * HOUR;

/// Both parts have the same sign.
#[derive(Clone, Copy)]
pub struct Duration {
    pub kind: AtomicType,
    pub months: i128,
    pub nanoseconds: i128,
}

/// `12` or `12.5` as nanoseconds. Further digits are dropped.
pub fn parse_seconds(text: &str) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(whole) && is_digits(fraction)).then_some(())?;
    let whole = whole.parse::<u64>().map_or(u64::MAX.into(), i128::from);
    Some(whole * SECOND + format!("{fraction:0<9.9}").parse::<i128>().ok()?)
}

/// The point and the digits after it, if there are any.
pub fn fraction_text(nanoseconds: i128) -> String {
    format!(".{:09}", nanoseconds % SECOND).trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Duration {
    /// With only the parts that its kind has.
    pub fn new(kind: AtomicType, months: i128, nanoseconds: i128) -> Result<Self> {
        if months.abs() > i32::MAX.into() || nanoseconds.abs() / SECOND > i64::MAX.into() {
            fail!("FODT0002", "the duration is too long");
        }
        let months = if kind == AtomicType::DayTimeDuration { 0 } else { months };
        Ok(Self {
            kind,
            months,
            nanoseconds: if kind == AtomicType::YearMonthDuration { 0 } else { nanoseconds },
        })
    }

    pub const fn of_time(nanoseconds: i128) -> Self {
        Self { kind: AtomicType::DayTimeDuration, months: 0, nanoseconds }
    }

    /// `P1Y2M3DT4H5M6.7S`, of which any part may be left out.
    pub fn parse(text: &str, kind: AtomicType) -> Option<Result<Self>> {
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let text = text.strip_prefix('P').filter(|rest| !rest.is_empty() && !rest.ends_with('T'))?;
        let (mut date, mut time) = text.split_once('T').unwrap_or((text, ""));
        let take = |rest: &mut &str, unit: char| {
            let Some((number, after)) = rest.split_once(unit) else { return Some(None) };
            *rest = after;
            parse_seconds(number).filter(|_| unit == 'S' || !number.contains('.')).map(Some)
        };
        let [years, months, days] = [take(&mut date, 'Y')?, take(&mut date, 'M')?, take(&mut date, 'D')?];
        let [hours, minutes, seconds] = [take(&mut time, 'H')?, take(&mut time, 'M')?, take(&mut time, 'S')?];
        let is_stray = match kind {
            AtomicType::YearMonthDuration => days.or(hours).or(minutes).or(seconds).is_some(),
            AtomicType::DayTimeDuration => years.or(months).is_some(),
            _ => false,
        };
        let count = |part: Option<i128>| part.unwrap_or(0) / SECOND;
        let nanoseconds =
            count(days) * DAY + count(hours) * HOUR + count(minutes) * MINUTE + seconds.unwrap_or(0);
        (date.is_empty() && time.is_empty() && !is_stray)
            .then(|| Self::new(kind, sign * (12 * count(years) + count(months)), sign * nanoseconds))
    }

    /// Its months or its nanoseconds, if it is of a kind that has only one of them and so has an order.
    pub const fn length(&self) -> Option<i128> {
        if matches!(self.kind, AtomicType::Duration) { None } else { Some(self.months + self.nanoseconds) }
    }

    pub fn with_length(&self, length: i128) -> Result<Self> {
        match self.kind {
            AtomicType::YearMonthDuration => Self::new(self.kind, length, 0),
            _ => Self::new(self.kind, 0, length),
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (months, time) = (self.months.abs(), self.nanoseconds.abs());
        if months == 0 && time == 0 {
            return f.write_str(if self.kind == AtomicType::YearMonthDuration { "P0M" } else { "PT0S" });
        }
        let part = |count: i128, unit: char| if count > 0 { format!("{count}{unit}") } else { String::new() };
        f.write_str(if self.months < 0 || self.nanoseconds < 0 { "-P" } else { "P" })?;
        write!(f, "{}{}{}", part(months / 12, 'Y'), part(months % 12, 'M'), part(time / DAY, 'D'))?;
        if time % DAY > 0 {
            write!(f, "T{}{}", part(time % DAY / HOUR, 'H'), part(time % HOUR / MINUTE, 'M'))?;
        }
        if time % MINUTE > 0 {
            write!(f, "{}{}S", time % MINUTE / SECOND, fraction_text(time))?;
        }
        Ok(())
    }
}
