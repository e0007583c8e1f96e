//! The events of a span of days, by date.

use std::ops::RangeInclusive;
use std::sync::Arc;

use chrono::NaiveDate;

use crate::limits;

/// One day of an event.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Event {
    pub date: NaiveDate,
    pub title: Arc<str>,
    #[serde(default, rename = "holiday", skip_serializing_if = "std::ops::Not::not")]
    pub is_holiday: bool,
}

/// The events of a span of days.
pub struct EventIndex {
    pub window: RangeInclusive<NaiveDate>,
    pub events: Vec<Event>,
    character_count: usize,
}

impl EventIndex {
    pub fn new(window: RangeInclusive<NaiveDate>) -> Self {
        Self { window, events: Vec::new(), character_count: 0 }
    }

    pub fn add_events(&mut self, events: &[Event]) -> Result<(), String> {
        for event in events {
            if self.add(event.date..=event.date, &event.title)? > 0 {
                self.events.last_mut().into_iter().for_each(|added| added.is_holiday = event.is_holiday);
            }
        }
        self.events.sort_by_key(|event| event.date);
        Ok(())
    }

    /// In date order, and within a day in the order of the files.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn on(&self, date: NaiveDate) -> &[Event] {
        &self.events[self.events.partition_point(|event| event.date < date)
            ..self.events.partition_point(|event| event.date <= date)]
    }

    /// Returns how many of the days are in the window.
    pub fn add(&mut self, days: RangeInclusive<NaiveDate>, title: &str) -> Result<usize, String> {
        let (first, last) = (*days.start().max(self.window.start()), *days.end().min(self.window.end()));
        if first > last {
            return Ok(0);
        }
        let title: Arc<str> = title.split_whitespace().collect::<Vec<_>>().join(" ").into();
        if title.chars().count() > limits::TEXT_CHARS {
            return Err(format!(
                "the title of the event on {first} is longer than {} characters; shorten it",
                limits::TEXT_CHARS
            ));
        }
        self.events.extend(first.iter_days().take_while(|&date| date <= last).map(|date| Event {
            date,
            title: title.clone(),
            is_holiday: false,
        }));
        let day_count = (last - first).num_days() as usize + 1;
        self.character_count += day_count * title.chars().count();
        if self.character_count > limits::EVENT_CHARS {
            return Err(format!(
                "the events' titles pass the limit of {} characters in all; export fewer, or shorten them",
                limits::EVENT_CHARS
            ));
        }
        if self.events.len() > limits::EVENTS {
            return Err(format!(
                "more than {} event days fall in the calendar, which is the limit; export fewer",
                limits::EVENTS
            ));
        }
        Ok(day_count)
    }
}
