//! Months and weeks.

use chrono::{Datelike, Days, Months, NaiveDate, Weekday};

/// The seven weekdays, from `first`.
pub fn list_weekdays(first: Weekday) -> impl Iterator<Item = Weekday> {
    std::iter::successors(Some(first), |day| Some(day.succ())).take(7)
}

/// One month of one year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Month {
    pub first: NaiveDate,
}

impl Month {
    pub fn sequence(year: i32, first: u32, count: u32) -> Vec<Self> {
        let nth = |later| NaiveDate::from_ymd_opt(year, first, 1)?.checked_add_months(Months::new(later));
        (0..count).filter_map(nth).map(|first| Self { first }).collect()
    }

    pub fn days(self) -> u32 {
        self.first.num_days_in_month().into()
    }

    pub fn dates(self) -> impl Iterator<Item = NaiveDate> {
        self.first.iter_days().take(self.days() as usize)
    }

    /// The column of the first day, from 0.
    pub fn first_column(self, week_start: Weekday) -> u32 {
        self.first.weekday().days_since(week_start)
    }

    pub fn weeks(self, week_start: Weekday) -> u32 {
        (self.first_column(week_start) + self.days()).div_ceil(7)
    }

    /// The ISO week of a row's Thursday.
    pub fn week_number(self, week_start: Weekday, row: u32) -> u32 {
        let thursday = 7 * row + Weekday::Thu.days_since(week_start);
        (self.first + Days::new(thursday.into()) - Days::new(self.first_column(week_start).into())).iso_week().week()
    }
}

/// The year that a calendar made on `today` is for.
pub fn get_default_year(today: NaiveDate) -> i32 {
    today.year() + i32::from(today.month() >= 10)
}

/// The first year of `months`, and the last if it differs.
pub fn list_years(months: &[Month]) -> Vec<String> {
    let mut years: Vec<String> =
        [months.first(), months.last()].into_iter().flatten().map(|month| month.first.year().to_string()).collect();
    years.dedup();
    years
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn months_of_2027_have_their_rows_and_iso_weeks() {
        let months = Month::sequence(2027, 1, 12);
        let rows: Vec<u32> = months.iter().map(|month| month.weeks(Weekday::Mon)).collect();
        assert_eq!(rows, [5, 4, 5, 5, 6, 5, 5, 6, 5, 5, 5, 5]);
        assert_eq!(months[0].week_number(Weekday::Mon, 0), 53);
        assert_eq!(months[0].week_number(Weekday::Sun, 1), 1);
    }

    #[test]
    fn from_october_the_calendar_is_for_next_year() {
        let year = |month, day| NaiveDate::from_ymd_opt(2027, month, day).map(get_default_year);
        assert_eq!((year(9, 30), year(10, 1)), (Some(2027), Some(2028)));
    }
}
