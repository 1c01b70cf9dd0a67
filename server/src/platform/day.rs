//! A day of the calendar, in UTC.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveTime};

const MILLIS: i64 = 24 * 60 * 60 * 1000;
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Displays and parses as `YYYY-MM-DD`, and in no other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(NaiveDate);

#[derive(Debug, thiserror::Error)]
#[error("a day is written YYYY-MM-DD")]
pub struct NotADay;

impl Day {
    /// The day of a time in milliseconds since 1970.
    pub fn at(time: i64) -> Self {
        Self(DateTime::from_timestamp_millis(time).unwrap_or_default().date_naive())
    }

    /// The first millisecond of the next day.
    pub fn end(self) -> i64 {
        self.0.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + MILLIS
    }

    pub fn next(self) -> Self {
        Self::at(self.end())
    }

    pub fn previous(self) -> Self {
        Self::at(self.end() - MILLIS - 1)
    }

    pub fn first_of_month(self) -> Self {
        Self(self.0.with_day(1).unwrap_or(self.0))
    }

    /// One more than the day before.
    pub fn number(self) -> u32 {
        self.0.num_days_from_ce().unsigned_abs()
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> usize {
        self.0.weekday().num_days_from_monday() as usize
    }

    /// `25 December`
    pub fn short_name(self) -> String {
        format!("{} {}", self.0.day(), self.month())
    }

    /// `December 2026`
    pub fn month_name(self) -> String {
        format!("{} {}", self.month(), self.0.year())
    }

    fn month(self) -> &'static str {
        Month::try_from(self.0.month() as u8).map_or("", |month| month.name())
    }

    /// `Friday 25 December 2026`
    pub fn name(self) -> String {
        format!("{} {} {}", WEEKDAYS[self.weekday()], self.short_name(), self.0.year())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Day {
    type Err = NotADay;

    fn from_str(text: &str) -> Result<Self, NotADay> {
        text.parse().map(Self).ok().filter(|day| day.to_string() == text).ok_or(NotADay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_ends_at_midnight_utc() {
        let day: Day = "2028-02-28".parse().unwrap();
        assert_eq!(day.end(), 1_835_395_200_000);
        assert_eq!((Day::at(day.end() - 1), Day::at(day.end())), (day, day.next()));
        assert_eq!(day.next().name(), "Tuesday 29 February 2028");
    }

    #[test]
    fn a_day_has_one_spelling() {
        for text in ["2028-2-28", " 2028-02-28", "+2028-02-28", "2027-02-29", "today", ""] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
