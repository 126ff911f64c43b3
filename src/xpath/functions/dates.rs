//! Functions on dates.

use super::{Call, Table, all};
use crate::xpath::{Item, Result, Sequence};

pub const FUNCTIONS: Table = &[
    ("year-from-date(date?) as integer?", |call| part(call, |day| day.year())),
    ("month-from-date(date?) as integer?", |call| part(call, |day| day.month().into())),
    ("day-from-date(date?) as integer?", |call| part(call, |day| day.day().into())),
];

fn part(call: &Call<'_>, of: fn(jiff::civil::Date) -> i16) -> Result<Sequence> {
    all(if let Some(Item::Date(date)) = call.item(0) {
        Some(Item::Integer(of(date.day).into()))
    } else {
        None
    })
}
