//! A date as it was written, before it is checked against the calendar.

use chrono::{Datelike, NaiveDate, TimeDelta, Weekday};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WrittenYear {
    Full(i32),
    TwoDigit(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WrittenDay {
    Plain {
        month: u32,
        day: u32,
    },
    /// Day and month in an order that the date alone does not give, such as 03/04.
    Unordered {
        first: u32,
        second: u32,
    },
    /// `ordinal` is from 1, or none for the last.
    NthWeekday {
        month: u32,
        weekday: Weekday,
        ordinal: Option<u8>,
    },
    Easter {
        days_after: i16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenDate {
    pub day: WrittenDay,
    /// With no year, it recurs.
    pub year: Option<WrittenYear>,
    /// The weekday that was written beside it.
    pub weekday: Option<Weekday>,
}

impl WrittenDate {
    pub fn from_date(date: NaiveDate) -> Self {
        Self {
            day: WrittenDay::Plain { month: date.month(), day: date.day() },
            year: Some(WrittenYear::Full(date.year())),
            weekday: None,
        }
    }

    pub fn with_order(self, is_month_first: bool) -> Self {
        let WrittenDay::Unordered { first, second } = self.day else { return self };
        let (month, day) = if is_month_first { (first, second) } else { (second, first) };
        Self { day: WrittenDay::Plain { month, day }, ..self }
    }

    /// A year of two digits is the latest with those digits up to `latest_year`.
    pub fn get_year(self, latest_year: i32) -> Option<i32> {
        self.year.map(|year| match year {
            WrittenYear::Full(year) => year,
            WrittenYear::TwoDigit(digits) => latest_year - (latest_year - digits).rem_euclid(100),
        })
    }

    /// The date in `year`; none if there is no such day. A recurring 29 February falls back to the 28th.
    pub fn find_in_year(self, year: i32, is_recurring: bool) -> Option<NaiveDate> {
        match self.day {
            WrittenDay::Plain { month: 2, day: 29 } if is_recurring => NaiveDate::from_ymd_opt(year, 3, 1)?.pred_opt(),
            WrittenDay::Plain { month, day } => NaiveDate::from_ymd_opt(year, month, day),
            WrittenDay::NthWeekday { month, weekday, ordinal } => {
                let find = |ordinal| NaiveDate::from_weekday_of_month_opt(year, month, weekday, ordinal);
                ordinal.map_or_else(|| find(5).or(find(4)), find)
            }
            WrittenDay::Easter { days_after } => Some(find_easter(year)? + TimeDelta::days(days_after.into())),
            WrittenDay::Unordered { .. } => None,
        }
    }
}

/// Western Easter, by Gauss's method as Lichtenberg completed it.
fn find_easter(year: i32) -> Option<NaiveDate> {
    let (century, golden) = (year / 100, year % 19);
    let skipped_leap_days = (3 * century + 3) / 4;
    let moon_age = (19 * golden + 15 + skipped_leap_days - (8 * century + 13) / 25) % 30;
    let full_moon = 21 + moon_age - (moon_age + golden / 11) / 29;
    let first_sunday = 7 - (year + year / 4 + 2 - skipped_leap_days) % 7;
    let day_of_march = full_moon + 7 - (full_moon - first_sunday) % 7;
    Some(NaiveDate::from_ymd_opt(year, 3, 1)? + TimeDelta::days((day_of_march - 1).into()))
}
