//! Time zones, for times that are not on an event's own clock.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use chrono::{Datelike, NaiveDateTime, TimeDelta, TimeZone};
use icalendar::parser::Component;

use crate::calendar::events::content_lines::{get_value, list_properties, parse_moment};
use crate::calendar::events::recurrence::{Expansion, StepBudget};
use crate::error::format_suggestion;

/// An IANA time zone, made by parsing a name such as `Europe/Vienna`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeZoneName(pub(crate) chrono_tz::Tz);

impl FromStr for TimeZoneName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().replace(' ', "_");
        let zone = chrono_tz::TZ_VARIANTS.iter().find(|zone| zone.name().eq_ignore_ascii_case(&name));
        zone.map(|&zone| Self(zone)).ok_or_else(|| {
            let suggestion = format_suggestion(&name, chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()));
            format!("unknown time zone{suggestion}; give an IANA name such as Europe/Vienna or UTC")
        })
    }
}

impl std::fmt::Display for TimeZoneName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0.name())
    }
}

#[derive(Clone)]
pub enum Zone {
    Named(chrono_tz::Tz),
    /// From the file's own definition: when each offset starts, in UTC.
    Defined(Arc<[(NaiveDateTime, TimeDelta)]>),
}

impl Zone {
    pub fn to_local(&self, utc: NaiveDateTime) -> NaiveDateTime {
        match self {
            Self::Named(zone) => zone.from_utc_datetime(&utc).naive_local(),
            Self::Defined(changes) => {
                let current = changes.get(changes.partition_point(|change| change.0 <= utc).saturating_sub(1));
                utc + current.map_or(TimeDelta::zero(), |change| change.1)
            }
        }
    }

    pub fn to_utc(&self, local: NaiveDateTime) -> NaiveDateTime {
        let estimate = local - (self.to_local(local) - local);
        local - (self.to_local(estimate) - estimate)
    }
}

/// The zones of one calendar.
pub struct Zones {
    by_name: HashMap<String, Zone>,
    /// The calendar's own zone.
    pub home: Option<Zone>,
}

impl Zones {
    pub fn collect(calendar: &Component, until: NaiveDateTime, budget: &mut StepBudget) -> Self {
        let mut zones = Self { by_name: HashMap::new(), home: None };
        for definition in calendar.components.iter().filter(|part| part.name.as_str().eq_ignore_ascii_case("VTIMEZONE"))
        {
            // Outlook's names, such as "GMT Standard Time", mean only what the file says.
            let name = get_value(definition, "TZID").unwrap_or_default();
            zones.by_name.insert(
                name.to_owned(),
                name.parse().map_or_else(|_| build_defined_zone(definition, until, budget), Zone::Named),
            );
        }
        let only = zones.by_name.values().next().filter(|_| zones.by_name.len() == 1).cloned();
        zones.home = get_value(calendar, "X-WR-TIMEZONE").and_then(|name| zones.find(name)).or(only);
        zones
    }

    pub fn find(&self, name: &str) -> Option<Zone> {
        self.by_name.get(name).cloned().or_else(|| name.parse().ok().map(Zone::Named))
    }
}

fn build_defined_zone(definition: &Component, until: NaiveDateTime, budget: &mut StepBudget) -> Zone {
    let mut changes = Vec::new();
    for season in &definition.components {
        let offset = |name| get_value(season, name).and_then(parse_offset);
        let start = get_value(season, "DTSTART").and_then(parse_moment).map(|moment| moment.time);
        let (Some(start), Some(before), Some(after)) = (start, offset("TZOFFSETFROM"), offset("TZOFFSETTO")) else {
            continue;
        };
        // Windows starts its rules in 1601.
        let recent = start.with_year(start.year().max(1970)).unwrap_or(start);
        let repeats = list_properties(season, "RRULE").flat_map(|rule| {
            let expansion = Expansion { start: recent, window: NaiveDateTime::MIN..=until, needs_times: true };
            expansion.expand_rule(rule.val.as_str(), |utc| utc + before, budget).unwrap_or_default()
        });
        changes.extend([start].into_iter().chain(repeats).map(|local| (local - before, after)));
    }
    changes.sort_unstable();
    Zone::Defined(changes.into())
}

fn parse_offset(text: &str) -> Option<TimeDelta> {
    let hundreds: i64 = text.get(..5)?.parse().ok()?;
    Some(TimeDelta::minutes(hundreds / 100 * 60 + hundreds % 100))
}
