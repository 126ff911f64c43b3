//! Functions on dates, times and durations.

use super::{Call, Table, all, one};
use crate::xpath::value::FURTHEST_ZONE;
use crate::xpath::value::duration::{DAY, HOUR, MINUTE, SECOND, fraction_text};
use crate::xpath::{AtomicType, Decimal, Duration, Item, Moment, Result, Sequence, fail};

pub const FUNCTIONS: Table = &[
    ("current-dateTime() as dateTimeStamp", |_| one(Moment::now())),
    ("current-date() as date", |_| one(Moment::now().as_kind(AtomicType::Date))),
    ("current-time() as time", |_| one(Moment::now().as_kind(AtomicType::Time))),
    ("implicit-timezone() as dayTimeDuration", |_| all(zone_of(&Moment::now()))),
    ("dateTime(date?, time?) as dateTime?", date_with_time),
    ("year-from-dateTime(dateTime?) as integer?", |call| of_moment(call, |moment| moment.year.into())),
    ("year-from-date(date?) as integer?", |call| of_moment(call, |moment| moment.year.into())),
    ("month-from-dateTime(dateTime?) as integer?", |call| of_moment(call, |moment| moment.month.into())),
    ("month-from-date(date?) as integer?", |call| of_moment(call, |moment| moment.month.into())),
    ("day-from-dateTime(dateTime?) as integer?", |call| of_moment(call, |moment| moment.day.into())),
    ("day-from-date(date?) as integer?", |call| of_moment(call, |moment| moment.day.into())),
    ("hours-from-dateTime(dateTime?) as integer?", |call| of_moment(call, |moment| moment.clock()[0])),
    ("hours-from-time(time?) as integer?", |call| of_moment(call, |moment| moment.clock()[0])),
    ("minutes-from-dateTime(dateTime?) as integer?", |call| of_moment(call, |moment| moment.clock()[1])),
    ("minutes-from-time(time?) as integer?", |call| of_moment(call, |moment| moment.clock()[1])),
    ("seconds-from-dateTime(dateTime?) as decimal?", seconds_of_moment),
    ("seconds-from-time(time?) as decimal?", seconds_of_moment),
    ("timezone-from-dateTime(dateTime?) as dayTimeDuration?", |call| all(moment(call, 0).and_then(zone_of))),
    ("timezone-from-date(date?) as dayTimeDuration?", |call| all(moment(call, 0).and_then(zone_of))),
    ("timezone-from-time(time?) as dayTimeDuration?", |call| all(moment(call, 0).and_then(zone_of))),
    ("adjust-dateTime-to-timezone(dateTime?, dayTimeDuration? = implicit-timezone()) as dateTime?", adjusted),
    ("adjust-date-to-timezone(date?, dayTimeDuration? = implicit-timezone()) as date?", adjusted),
    ("adjust-time-to-timezone(time?, dayTimeDuration? = implicit-timezone()) as time?", adjusted),
    ("years-from-duration(duration?) as integer?", |call| of_duration(call, |length| length.months / 12)),
    ("months-from-duration(duration?) as integer?", |call| of_duration(call, |length| length.months % 12)),
    ("days-from-duration(duration?) as integer?", |call| {
        of_duration(call, |length| length.nanoseconds / DAY)
    }),
    ("hours-from-duration(duration?) as integer?", |call| {
        of_duration(call, |length| length.nanoseconds % DAY / HOUR)
    }),
    ("minutes-from-duration(duration?) as integer?", |call| {
        of_duration(call, |length| length.nanoseconds % HOUR / MINUTE)
    }),
    ("seconds-from-duration(duration?) as decimal?", |call| {
        all(duration(call, 0).and_then(|length| seconds(length.nanoseconds)))
    }),
];

fn moment<'a>(call: &'a Call<'_>, index: usize) -> Option<&'a Moment> {
    if let Some(Item::Moment(moment)) = call.item(index) { Some(moment) } else { None }
}

fn duration<'a>(call: &'a Call<'_>, index: usize) -> Option<&'a Duration> {
    if let Some(Item::Duration(duration)) = call.item(index) { Some(duration) } else { None }
}

fn of_moment(call: &Call<'_>, of: fn(&Moment) -> i64) -> Result<Sequence> {
    all(moment(call, 0).map(of).map(Item::Integer))
}

fn of_duration(call: &Call<'_>, of: fn(&Duration) -> i128) -> Result<Sequence> {
    all(duration(call, 0).map(|duration| Item::Integer(of(duration) as i64)))
}

/// The seconds after the last whole minute.
fn seconds(nanoseconds: i128) -> Option<Decimal> {
    let (sign, rest) = (if nanoseconds < 0 { "-" } else { "" }, nanoseconds.abs() % MINUTE);
    Decimal::parse(&format!("{sign}{}{}", rest / SECOND, fraction_text(rest)))
}

fn seconds_of_moment(call: &Call<'_>) -> Result<Sequence> {
    all(moment(call, 0).and_then(|moment| seconds(moment.nanoseconds.into())))
}

fn zone_of(moment: &Moment) -> Option<Duration> {
    moment.zone.map(|minutes| Duration::of_time(i128::from(minutes) * MINUTE))
}

fn date_with_time(call: &Call<'_>) -> Result<Sequence> {
    let Some((date, time)) = moment(call, 0).zip(moment(call, 1)) else { return Ok(Sequence::Empty) };
    if date.zone.zip(time.zone).is_some_and(|(a, b)| a != b) {
        fail!("FORG0008", "the date and the time are in different zones");
    }
    one(Moment {
        kind: AtomicType::DateTime,
        nanoseconds: time.nanoseconds,
        zone: date.zone.or(time.zone),
        ..*date
    })
}

fn adjusted(call: &Call<'_>) -> Result<Sequence> {
    let offset = duration(call, 1).map(|offset| offset.nanoseconds);
    if offset.is_some_and(|offset| offset % MINUTE != 0 || offset.abs() / MINUTE > FURTHEST_ZONE.into()) {
        fail!("FODT0003", "a time zone is whole minutes, and at most 14 hours");
    }
    moment(call, 0)
        .into_iter()
        .map(|moment| moment.in_zone(offset.map(|offset| (offset / MINUTE) as i16)))
        .collect()
}
