//! The days that the instances of one iCalendar event cover. Each event is worked out on its own clock.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use icalendar::parser::Component;

use crate::calendar::events::content_lines::{
    Moment, get_parameter, get_value, list_properties, parse_duration, parse_moment,
};
use crate::calendar::events::recurrence::{Expansion, StepBudget};
use crate::calendar::events::zones::{Zone, Zones};

pub struct CalendarContext {
    pub zones: Zones,
    /// The zone in which UTC times are shown.
    pub home: Zone,
    /// The calendar's days, with room for any zone's offset.
    pub window: RangeInclusive<NaiveDateTime>,
}

pub struct Instance<'a> {
    /// The event or override that gives its title and status.
    pub event: &'a Component<'a>,
    pub days: RangeInclusive<NaiveDate>,
}

/// One value of a date property.
struct DateValue {
    moment: Moment,
    zone: Option<Zone>,
    /// Set for a PERIOD.
    length: Option<TimeDelta>,
}

fn list_date_values(event: &Component, name: &'static str, zones: &Zones) -> Result<Vec<DateValue>, String> {
    let mut values = Vec::new();
    for property in list_properties(event, name) {
        let zone = get_parameter(property, "TZID").and_then(|name| zones.find(name));
        for text in property.val.as_str().split(',').filter(|text| !text.is_empty()) {
            let (start, end) = text.split_once('/').unwrap_or((text, ""));
            let moment = parse_moment(start).ok_or_else(|| format!("its {name} {text:?} is not a date"))?;
            let length = parse_duration(end).or_else(|| Some(parse_moment(end)?.time - moment.time));
            values.push(DateValue { moment, zone: zone.clone(), length });
        }
    }
    Ok(values)
}

/// An event's start and length, and the clock that its rules run on.
struct Schedule<'a> {
    event: &'a Component<'a>,
    context: &'a CalendarContext,
    start: DateValue,
    length: TimeDelta,
}

impl<'a> Schedule<'a> {
    fn read(event: &'a Component<'a>, context: &'a CalendarContext) -> Result<Self, String> {
        let start =
            list_date_values(event, "DTSTART", &context.zones)?.into_iter().next().ok_or("it has no DTSTART")?;
        let mut schedule = Self { event, context, start, length: TimeDelta::zero() };
        let end = list_date_values(event, "DTEND", &context.zones)?.first().map(|end| schedule.to_own_clock(end));
        schedule.length = end
            .map(|end| end - schedule.start.moment.time)
            .or_else(|| parse_duration(get_value(event, "DURATION")?))
            .unwrap_or_default();
        Ok(schedule)
    }

    fn convert_utc(&self, utc: NaiveDateTime) -> NaiveDateTime {
        if self.start.moment.utc { utc } else { self.start.zone.as_ref().unwrap_or(&self.context.home).to_local(utc) }
    }

    fn to_own_clock(&self, value: &DateValue) -> NaiveDateTime {
        let time = value.moment.time;
        // Google names a whole day by its midnight in UTC, whatever the calendar's zone.
        let names_day = value.moment.whole_day || (self.start.moment.whole_day && time.time() == NaiveTime::MIN);
        match &value.zone {
            _ if names_day => time,
            _ if value.moment.utc => self.convert_utc(time),
            Some(zone) if self.start.moment.utc || self.start.zone.is_some() => self.convert_utc(zone.to_utc(time)),
            _ => time,
        }
    }

    fn to_shown_clock(&self, time: NaiveDateTime) -> NaiveDateTime {
        if self.start.moment.utc { self.context.home.to_local(time) } else { time }
    }

    /// An end is exclusive, so an event that ends at midnight is not on the next day.
    fn build_instance(&self, start: NaiveDateTime, length: Option<TimeDelta>) -> Instance<'a> {
        let last = start + (length.unwrap_or(self.length) - TimeDelta::seconds(1)).max(TimeDelta::zero());
        Instance { event: self.event, days: self.to_shown_clock(start).date()..=self.to_shown_clock(last).date() }
    }

    /// The start that `value` names: at that time, or else the only one on that day.
    fn find_named(&self, starts: &BTreeMap<NaiveDateTime, Option<TimeDelta>>, value: &DateValue) -> Vec<NaiveDateTime> {
        let time = self.to_own_clock(value);
        if !value.moment.whole_day && starts.contains_key(&time) {
            return vec![time];
        }
        let date = if value.moment.whole_day { time.date() } else { self.to_shown_clock(time).date() };
        let nearby = starts.range(time - TimeDelta::days(2)..time + TimeDelta::days(2)).map(|(&start, _)| start);
        let on_day: Vec<NaiveDateTime> = nearby.filter(|&start| self.to_shown_clock(start).date() == date).collect();
        if value.moment.whole_day || on_day.len() == 1 { on_day } else { Vec::new() }
    }
}

pub fn read_single_instance<'a>(
    event: &'a Component<'a>,
    context: &'a CalendarContext,
) -> Result<Instance<'a>, String> {
    Schedule::read(event, context).map(|schedule| schedule.build_instance(schedule.start.moment.time, None))
}

/// The instances of `parent`, with `overrides` applied. A stale override needs its instance to exist still.
pub fn list_instances<'a>(
    parent: &'a Component<'a>,
    overrides: &[&'a Component<'a>],
    is_stale: &dyn Fn(&Component) -> bool,
    context: &'a CalendarContext,
    budget: &mut StepBudget,
) -> Result<Vec<Instance<'a>>, String> {
    let schedule = Schedule::read(parent, context)?;
    let exceptions = list_date_values(parent, "EXDATE", &context.zones)?;
    let mut replacements = Vec::new();
    for &event in overrides {
        let Some(id) = list_date_values(event, "RECURRENCE-ID", &context.zones)?.into_iter().next() else { continue };
        // A cancellation may have no start of its own.
        let own = if get_value(event, "DTSTART").is_some() {
            Schedule::read(event, context)?
        } else {
            Schedule { event, ..Schedule::read(parent, context)? }
        };
        let is_range = list_properties(event, "RECURRENCE-ID").any(|property| {
            get_parameter(property, "RANGE").is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE"))
        });
        replacements.push((schedule.to_own_clock(&id), id, own, is_range));
    }
    replacements.sort_by_key(|replacement| replacement.0);
    // An instance can be moved into the window from anywhere.
    let shifts = replacements.iter().map(|(id, _, own, _)| (own.start.moment.time - *id).abs() + own.length);
    let reach = shifts.max().unwrap_or_default().max(schedule.length).min(TimeDelta::days(36_500));
    let window = *context.window.start() - reach
        ..=*context.window.end() + if replacements.is_empty() { TimeDelta::zero() } else { reach };
    let expansion = Expansion {
        start: schedule.start.moment.time,
        window,
        needs_times: !exceptions.is_empty() || !replacements.is_empty(),
    };
    let mut starts = BTreeMap::from([(expansion.start, None)]);
    for rule in list_properties(parent, "RRULE").filter(|rule| !rule.val.as_str().is_empty()) {
        starts.extend(
            expansion
                .expand_rule(rule.val.as_str(), |utc| schedule.convert_utc(utc), budget)?
                .into_iter()
                .map(|start| (start, None)),
        );
    }
    starts.extend(
        list_date_values(parent, "RDATE", &context.zones)?
            .iter()
            .map(|value| (schedule.to_own_clock(value), value.length)),
    );
    let excepted: HashSet<NaiveDateTime> =
        exceptions.iter().flat_map(|value| schedule.find_named(&starts, value)).collect();

    let (mut instances, mut replaced) = (Vec::new(), HashSet::new());
    for (_, id, own, _) in &replacements {
        let named = schedule.find_named(&starts, id);
        if !is_stale(own.event) || named.iter().any(|start| !excepted.contains(start)) {
            instances.push(own.build_instance(own.start.moment.time, None));
        }
        replaced.extend(named);
    }
    let ranges: Vec<_> = replacements.iter().filter(|replacement| replacement.3).collect();
    for (&start, &length) in starts.iter().filter(|(start, _)| !excepted.contains(start) && !replaced.contains(start)) {
        instances.push(match ranges[..ranges.partition_point(|range| range.0 <= start)].last() {
            Some((id, _, own, _)) => own.build_instance(own.start.moment.time + (start - *id), length),
            None => schedule.build_instance(start, length),
        });
    }
    Ok(instances)
}
