use std::fmt;

const MINUTES_PER_DAY: i64 = 24 * 60;
const FURTHEST_ZONE: i16 = 14 * 60;

/// An `xs:date`.
#[derive(Clone, Copy)]
pub struct Date {
    pub day: jiff::civil::Date,
    /// Minutes east of Greenwich.
    pub zone: Option<i16>,
}

impl Date {
    /// `2026-03-03`, perhaps followed by `Z` or `+01:00`.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str| {
            digits.parse::<i16>().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (day, zone) = text.split_at_checked("2026-03-03".len())?;
        let (year, month, day) = match day.split('-').collect::<Vec<_>>()[..] {
            [year, month, day] if year.len() == 4 && month.len() == 2 => {
                (number(year)?, number(month)?, number(day)?)
            }
            _ => return None,
        };
        let zone = match zone.as_bytes() {
            [] => None,
            [b'Z'] => Some(0),
            [sign @ (b'+' | b'-'), _, _, b':', b'0'..=b'5', _] => {
                let minutes = Some(60 * number(&zone[1..3])? + number(&zone[4..])?)
                    .filter(|&all| all <= FURTHEST_ZONE)?;
                Some(if *sign == b'-' { -minutes } else { minutes })
            }
            _ => return None,
        };
        Some(Self { day: jiff::civil::Date::new(sign * year, month as i8, day as i8).ok()?, zone })
    }

    /// When the day starts, in minutes since some fixed moment. Without a zone it is taken as UTC.
    pub fn start(self) -> i64 {
        let days = self.day.duration_since(jiff::civil::Date::ZERO).as_hours() / 24;
        days * MINUTES_PER_DAY - i64::from(self.zone.unwrap_or(0))
    }

    /// As in `+01:00`.
    pub fn zone_text(self) -> Option<String> {
        self.zone.map(|zone| {
            format!("{}{:02}:{:02}", if zone < 0 { '-' } else { '+' }, zone.abs() / 60, zone.abs() % 60)
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, zone) = (self.day.year(), self.zone_text().unwrap_or_default().replace("+00:00", "Z"));
        let sign = if year < 0 { "-" } else { "" };
        write!(f, "{sign}{:04}-{:02}-{:02}{zone}", year.abs(), self.day.month(), self.day.day())
    }
}
