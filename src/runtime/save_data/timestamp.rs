//! A wall-clock time with its UTC offset.

use std::fmt;

use crate::Day;

const SECONDS_PER_DAY: i64 = 86_400;

/// A moment on a host's clock. It is displayed in RFC 3339 format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp {
    /// Milliseconds since 1970-01-01 UTC.
    pub unix_millis: i64,
    /// The local time minus UTC, in minutes.
    pub offset_minutes: i32,
}

impl Timestamp {
    /// Parses the form that `Display` writes, such as `2027-01-02T18:15:04+01:00`.
    pub fn parse(text: &str) -> Option<Self> {
        let parse_field = |start: usize| text.get(start..start + 2)?.parse::<i64>().ok();
        let day: Day = text.get(..10)?.parse().ok()?;
        let sign = if text.get(19..20)? == "-" { -1 } else { 1 };
        let offset_minutes = sign * (parse_field(20)? * 60 + parse_field(23)?);
        let minutes = parse_field(11)? * 60 + parse_field(14)? - offset_minutes;
        let seconds = i64::from(day.epoch_days()) * SECONDS_PER_DAY + minutes * 60 + parse_field(17)?;
        Some(Self { unix_millis: seconds * 1000, offset_minutes: offset_minutes as i32 })
    }

    /// Returns the local date.
    pub fn day(self) -> Day {
        Day::from_epoch_days(self.to_local_seconds().div_euclid(SECONDS_PER_DAY) as i32)
    }

    fn to_local_seconds(self) -> i64 {
        self.unix_millis.div_euclid(1000) + i64::from(self.offset_minutes) * 60
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.to_local_seconds().rem_euclid(SECONDS_PER_DAY) as i32;
        let sign = if self.offset_minutes < 0 { '-' } else { '+' };
        let offset = self.offset_minutes.abs();
        write!(formatter, "{}T{:02}:{:02}:{:02}", self.day(), seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        write!(formatter, "{sign}{:02}:{:02}", offset / 60, offset % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_and_display_agree_across_offsets() {
        let texts = ["2027-01-02T00:15:04+01:00", "2027-01-01T19:45:04-03:30", "2027-01-01T23:15:04+00:00"];
        for text in texts {
            let timestamp = Timestamp::parse(text).unwrap();
            assert_eq!((timestamp.unix_millis, timestamp.to_string()), (1_798_845_304_000, text.into()));
        }
        assert_eq!(Timestamp::parse(""), None);
    }
}
