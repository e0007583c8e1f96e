//! Recurrence rules (RFC 5545, section 3.3.10).

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDateTime, TimeDelta, TimeZone};
use rrule::{RRule, Tz, Unvalidated};

use crate::calendar::events::content_lines::{Moment, parse_moment};

/// What it costs to find that a rule has no more dates.
const EXHAUSTED_SEARCH_COST: usize = 100_000;
/// Each frequency, with the most seconds that one of its periods lasts.
const PERIODS: [(&str, i64); 7] = [
    ("SECONDLY", 1),
    ("MINUTELY", 60),
    ("HOURLY", 3_600),
    ("DAILY", 86_400),
    ("WEEKLY", 604_800),
    ("MONTHLY", 2_678_400),
    ("YEARLY", 31_622_400),
];

/// The occurrences that one file's rules may still be stepped through.
pub struct StepBudget(usize);

impl Default for StepBudget {
    fn default() -> Self {
        Self(5_000_000)
    }
}

/// What is asked of an event's rules. Times are on the rule's clock.
pub struct Expansion {
    pub start: NaiveDateTime,
    /// The starts that matter.
    pub window: RangeInclusive<NaiveDateTime>,
    /// Single occurrences are excepted or moved, so those within a day must be told apart.
    pub needs_times: bool,
}

impl Expansion {
    /// The starts that a rule gives in the window, and perhaps earlier ones. `to_local` reads a UTC time on the rule's clock.
    pub fn expand_rule(
        &self,
        rule: &str,
        to_local: impl Fn(NaiveDateTime) -> NaiveDateTime,
        budget: &mut StepBudget,
    ) -> Result<Vec<NaiveDateTime>, String> {
        let rule = rule.trim().to_uppercase();
        let mut parts: Vec<(&str, &str)> =
            rule.split(';').filter_map(|part| part.split_once('=')).filter(|part| !part.0.starts_with("X-")).collect();
        // Some programs write COUNT=-1 for no count.
        parts.retain(|part| part.0 != "COUNT" || !(part.1.starts_with('-') || part.1 == "0"));
        let get_part = |key| parts.iter().find(|part| part.0 == key).map(|part| part.1);
        let (frequency, count) = (get_part("FREQ").unwrap_or_default(), get_part("COUNT"));
        let interval =
            get_part("INTERVAL").map_or(Some(1), |text| text.parse::<u16>().ok().filter(|&interval| interval > 0));
        let last = get_part("UNTIL").map(|text| parse_moment(text).ok_or("its UNTIL is not a date")).transpose()?.map(
            |moment| match moment {
                Moment { whole_day: true, time, .. } => time + TimeDelta::seconds(86_399),
                Moment { utc: true, time, .. } => to_local(time),
                Moment { time, .. } => time,
            },
        );
        // Decided before the rule is checked, so that a broken one in another year stops nothing.
        let until = last.map_or(*self.window.end(), |last| last.min(*self.window.end()));
        if until < *self.window.start().max(&self.start) {
            return Ok(Vec::new());
        }
        let period = PERIODS
            .iter()
            .find(|period| period.0 == frequency)
            .zip(interval)
            .map(|(period, interval)| period.1 * i64::from(interval));
        let is_over = period.zip(count.and_then(|count| count.parse::<i64>().ok())).is_some_and(|(period, count)| {
            period.saturating_mul(count.saturating_add(1)) < (*self.window.start() - self.start).num_seconds()
        });
        parts.retain(|part| part.0 != "UNTIL" && (part.0 != "COUNT" || count.is_some()));
        let start = if count.is_some() { self.start } else { self.simplify_rule(&mut parts, frequency, period) };
        self.adjust_leap_day(&mut parts, frequency);
        let text = parts.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(";");
        // The rule parser slices by bytes, and would panic inside a wider character.
        let checked = Some(text)
            .filter(|text| text.is_ascii() && interval.is_some())
            .ok_or_else(|| "its RRULE has a character or an INTERVAL that no rule has".to_owned());
        let set = match checked.and_then(|text| {
            text.parse::<RRule<Unvalidated>>()
                .and_then(|rule| rule.build(Tz::UTC.from_utc_datetime(&start)))
                .map_err(|error| error.to_string())
        }) {
            Err(_) if is_over => return Ok(Vec::new()),
            set => set?.limit(),
        };
        let (mut starts, mut times) = (Vec::new(), set.into_iter().map(|time| time.naive_utc()));
        loop {
            let next = times.next();
            let cost =
                if next.is_some() || (count.is_some() && !starts.is_empty()) { 1 } else { EXHAUSTED_SEARCH_COST };
            budget.0 = budget
                .0
                .checked_sub(cost)
                .ok_or("it repeats too often to work out; give it an end or a later start")?;
            match next.filter(|&time| time <= until) {
                Some(time) => starts.push(time),
                None => return Ok(starts),
            }
        }
    }

    /// Makes a rule with no count cheaper, and returns a start that is a whole number of periods later.
    fn simplify_rule(&self, parts: &mut Vec<(&str, &str)>, frequency: &str, period: Option<i64>) -> NaiveDateTime {
        let Some(period) = period else { return self.start };
        // Only the days matter, so whatever repeats within each day is daily.
        let is_within_day = period <= 86_400 && frequency != "DAILY" && (period < 3_600 || !self.needs_times);
        if is_within_day || (frequency == "DAILY" && !self.needs_times) {
            parts.retain(|part| {
                !["FREQ", "BYHOUR", "BYMINUTE", "BYSECOND"].contains(&part.0)
                    && (!is_within_day || part.0 != "INTERVAL")
            });
            parts.push(("FREQ", "DAILY"));
        }
        let period = if is_within_day { 86_400 } else { period };
        let skipped_count = ((*self.window.start() - self.start).num_seconds() / period - 1).max(0);
        match frequency {
            "MONTHLY" => self.start,
            "YEARLY" => self
                .start
                .with_year(self.start.year() + (skipped_count * period / 31_622_400) as i32)
                .unwrap_or(self.start),
            _ => self.start + TimeDelta::seconds(skipped_count * period),
        }
    }

    /// A yearly 29 February falls on the last day of February.
    fn adjust_leap_day(&self, parts: &mut Vec<(&str, &str)>, frequency: &str) {
        let is_plain = parts
            .iter()
            .all(|&part| !part.0.starts_with("BY") || [("BYMONTH", "2"), ("BYMONTHDAY", "29")].contains(&part));
        if frequency == "YEARLY" && (self.start.month(), self.start.day()) == (2, 29) && is_plain {
            parts.retain(|part| !part.0.starts_with("BY"));
            parts.extend([("BYMONTH", "2"), ("BYMONTHDAY", "-1")]);
        }
    }
}
