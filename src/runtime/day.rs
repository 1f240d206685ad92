//! The calendar date that identifies a daily game.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::Date;
use oxcade_core::{Problem, Rng};
use serde::{Deserialize, Serialize};

const EPOCH: Date = Date::constant(1970, 1, 1);
const HOURS_PER_DAY: i64 = 24;

/// A calendar date, formatted and serialized as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Day(Date);

impl Day {
    /// Returns the date `epoch_days` days after 1970-01-01, saturating at the supported range.
    pub fn from_epoch_days(epoch_days: i32) -> Self {
        Self(EPOCH.saturating_add(SignedDuration::from_hours(i64::from(epoch_days) * HOURS_PER_DAY)))
    }

    /// Returns the number of days since 1970-01-01.
    pub fn epoch_days(self) -> i32 {
        (self.0.duration_since(EPOCH).as_hours() / HOURS_PER_DAY) as i32
    }

    /// Returns the date `days` days later, or earlier if `days` is negative.
    #[must_use]
    pub fn add_days(self, days: i32) -> Self {
        Self::from_epoch_days(self.epoch_days() + days)
    }

    /// Returns the seed of this date's daily game. It must be identical for all players and releases.
    pub fn seed(self) -> u64 {
        Rng::new(self.epoch_days() as u64).bits() >> 32
    }

    /// Returns the underlying [`Date`], for calendar arithmetic.
    pub fn date(self) -> Date {
        self.0
    }
}

impl FromStr for Day {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let parse_date = || {
            let [year, month, day] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
            let year = Some(year).filter(|year| year.len() == 4)?.parse().ok()?;
            Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
        };
        let invalid_date =
            || Problem::new(format!("{} is not a date", Problem::quote(text))).hint("write it as 2027-03-01");
        parse_date().map(Self).ok_or_else(invalid_date)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:04}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

impl From<Day> for String {
    fn from(day: Day) -> String {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self, Problem> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_valid_dates_and_rejects_invalid_ones() {
        let day: Day = "2028-02-28".parse().unwrap();
        assert_eq!((day.epoch_days(), day.add_days(2).to_string()), (21_242, "2028-03-01".into()));
        assert!(
            ["2027-02-29", "01-03-2027", "27-3-1", "2027-03", "today"].iter().all(|text| text.parse::<Day>().is_err())
        );
    }
}
