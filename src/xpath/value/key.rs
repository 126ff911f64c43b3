//! What equal atomic values share, so that they can be looked up.

use std::rc::Rc;

use super::{AtomicType, Decimal, Item};
use crate::xpath::Text;

/// Here NaN equals itself.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Text(Text),
    Boolean(bool),
    Whole(i64),
    /// The bits of a double.
    Double(u64),
    /// A number that no double has the digits of.
    Exact(Rc<Decimal>),
    Name(u32),
    Moment(Box<(AtomicType, i128)>),
    Duration(Box<(i128, i128)>),
    Binary(AtomicType, Rc<[u8]>),
    /// Several values that count as one, or a value with something that tells it from its equals.
    Composite(Vec<Key>),
}

impl From<&Item> for Key {
    fn from(item: &Item) -> Self {
        match item.primitive() {
            Item::Boolean(value) => Self::Boolean(*value),
            Item::Integer(value) => Self::Whole(*value),
            Item::QName(name) => Self::Name(name.id()),
            Item::Moment(moment) => Self::Moment((moment.family(), moment.instant()).into()),
            Item::Duration(duration) => Self::Duration((duration.months, duration.nanoseconds).into()),
            Item::Binary(kind, bytes) => Self::Binary(*kind, bytes.clone()),
            Item::BigInteger(exact) | Item::Decimal(exact) => match (exact.to_i64(), exact.to_f64()) {
                (Some(whole), _) => Self::Whole(whole),
                (_, near) if Decimal::parse(&near.to_string()).as_ref() == Some(exact) => {
                    Self::Double(near.to_bits())
                }
                _ => Self::Exact(exact.clone()),
            },
            _ if item.is_nan() => Self::Double(f64::NAN.to_bits()),
            _ if item.is_number() => match item.to_double() {
                whole if whole as i64 as f64 == whole => Self::Whole(whole as i64),
                other => Self::Double(other.to_bits()),
            },
            _ => Self::Text(item.to_text()),
        }
    }
}

impl Key {
    /// A map is stricter than `eq`: it neither rounds a decimal nor assumes a time zone.
    pub fn in_map(item: &Item) -> Self {
        match (item, Self::from(item)) {
            (Item::Moment(moment), key) if moment.zone.is_none() => Self::Composite(vec![key]),
            (_, key @ (Self::Double(_) | Self::Exact(_))) => {
                item.to_decimal().map_or(key, |exact| Self::Exact(exact.into_owned().into()))
            }
            (_, key) => key,
        }
    }
}
