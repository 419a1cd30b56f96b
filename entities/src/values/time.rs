//! Instants, days and times of day. All are stored as integers: the databases' own types differ in range and precision.

use std::{fmt, str::FromStr};

use async_graphql::{InputValueError, InputValueResult, Scalar, ScalarType, Value};
use jiff::{ToSpan, civil, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{meal::Weekday, stored_as};

/// Milliseconds since 1970, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timestamp(pub i64);

stored_as!(Timestamp, i64, |at| at.0, |millis| Some(Timestamp(millis)));

impl Timestamp {
    pub const MAX: Self = Self(i64::MAX);

    pub fn plus_seconds(self, seconds: impl Into<i64>) -> Self {
        Self(self.0.saturating_add(seconds.into().saturating_mul(1000)))
    }

    fn instant(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or(jiff::Timestamp::MAX)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.instant())
    }
}

impl FromStr for Timestamp {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        text.parse::<jiff::Timestamp>().map(|at| Self(at.as_millisecond())).map_err(|_| Malformed)
    }
}

/// Stored as the number YYYYMMDD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Date(civil::Date);

stored_as!(Date, i32, Date::number, Date::from_number);

impl Date {
    pub fn plus_days(self, days: i32) -> Self {
        Self(self.0.saturating_add(days.days()))
    }

    pub fn year(self) -> i32 {
        self.0.year().into()
    }

    pub fn first_of_month(self) -> Self {
        Self(self.0.first_of_month())
    }

    pub fn days_until(self, later: Self) -> i32 {
        (later.0 - self.0).get_days()
    }

    pub fn last_of_month(self) -> Self {
        Self(self.0.last_of_month())
    }

    pub fn last_of_year(self) -> Self {
        Self(self.0.last_of_year())
    }

    pub fn weekday(self) -> Weekday {
        Weekday::ALL[self.0.weekday().to_monday_zero_offset() as usize]
    }

    pub(super) fn number(self) -> i32 {
        i32::from(self.0.year()) * 10_000 + i32::from(self.0.month()) * 100 + i32::from(self.0.day())
    }

    pub(super) fn from_number(number: i32) -> Option<Self> {
        let year = i16::try_from(number / 10_000).ok()?;
        civil::Date::new(year, (number / 100 % 100) as i8, (number % 100) as i8).ok().map(Self)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Date {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        // The library would also take a date with a time, and drop the time.
        text.parse().ok().filter(|_| text.len() == "YYYY-MM-DD".len()).map(Self).ok_or(Malformed)
    }
}

/// Minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Time(i32);

stored_as!(Time, i32, Time::minutes, |minutes| (0..Time::DAY).contains(&minutes).then_some(Time(minutes)));

impl Time {
    pub const MIDNIGHT: Self = Self(0);
    /// Minutes in a day.
    pub const DAY: i32 = 24 * 60;

    fn of(time: civil::Time) -> Self {
        Self(i32::from(time.hour()) * 60 + i32::from(time.minute()))
    }

    pub fn minutes(self) -> i32 {
        self.0
    }

    /// It goes round the clock.
    pub fn plus_minutes(self, minutes: i32) -> Self {
        Self((self.0 + minutes).rem_euclid(Self::DAY))
    }

    /// Minutes from this time to the next `end`, which is a whole day if they are the same.
    pub fn minutes_until(self, end: Self) -> i32 {
        (end.0 - self.0 - 1).rem_euclid(Self::DAY) + 1
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for Time {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        civil::Time::strptime("%H:%M", text).map(Self::of).map_err(|_| Malformed)
    }
}

/// An IANA time zone, stored by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone(#[serde(with = "jiff::fmt::serde::tz::required")] TimeZone);

stored_as!(Zone, String, |zone| zone.name().to_owned(), |name| Zone::named(&name));

impl Zone {
    pub fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).map(Self)
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or_default()
    }

    pub fn date_at(&self, at: Timestamp) -> Date {
        Date(self.0.to_datetime(at.instant()).date())
    }

    pub fn offset_minutes(&self, at: Timestamp) -> i32 {
        self.0.to_offset(at.instant()).seconds() / 60
    }

    pub fn time_at(&self, at: Timestamp) -> Time {
        Time::of(self.0.to_datetime(at.instant()).time())
    }

    /// When the wall clock shows `minutes` past the start of `date`. A time that daylight saving skips moves
    /// forward by the gap, and one that it repeats is the first of the two.
    pub fn instant(&self, date: Date, minutes: i32) -> Timestamp {
        let wall = date.0.at(0, 0, 0, 0).saturating_add(minutes.minutes());
        self.0.to_timestamp(wall).map_or(Timestamp::MAX, |at| Timestamp(at.as_millisecond()))
    }
}

#[derive(Debug)]
pub struct Malformed;

macro_rules! text_scalar {
    ($type:ty, $name:literal, $description:literal) => {
        #[doc = $description]
        #[Scalar(name = $name)]
        impl ScalarType for $type {
            fn parse(value: Value) -> InputValueResult<Self> {
                let parsed = if let Value::String(text) = &value { text.parse().ok() } else { None };
                parsed.ok_or_else(|| InputValueError::expected_type(value))
            }

            fn is_valid(value: &Value) -> bool {
                matches!(value, Value::String(text) if text.parse::<Self>().is_ok())
            }

            fn to_value(&self) -> Value {
                Value::String(self.to_string())
            }
        }
    };
}

text_scalar!(Timestamp, "DateTime", "An instant, in RFC 3339.");
text_scalar!(Date, "Date", "A business day of a branch: YYYY-MM-DD.");
text_scalar!(Time, "Time", "A time of day at a branch: HH:MM.");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wall_times_follow_daylight_saving() {
        let new_york = Zone::named("America/New_York").unwrap();
        let at = |date: &str, hour: i32| new_york.instant(date.parse().unwrap(), hour * 60).to_string();

        assert_eq!(at("2027-03-13", 7), "2027-03-13T12:00:00.000Z");
        assert_eq!(at("2027-03-14", 7), "2027-03-14T11:00:00.000Z");
        assert_eq!(at("2027-03-14", 2), "2027-03-14T07:00:00.000Z");
        assert_eq!(at("2027-11-07", 1), "2027-11-07T05:00:00.000Z");
    }
}
