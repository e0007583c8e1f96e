//! iCalendar files (RFC 5545): which revision of each event holds, and what replaces its instances.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::{NaiveDate, NaiveTime, TimeDelta};
use icalendar::parser::{self, Component};

use crate::calendar::events::content_lines::{check_nesting, get_value, is_one_of, join_lines, unfold_text};
use crate::calendar::events::import::EventImport;
use crate::calendar::events::instances::{CalendarContext, list_instances, read_single_instance};
use crate::calendar::events::recurrence::StepBudget;
use crate::calendar::events::zones::Zones;

/// Other properties are dropped before parsing: they are most of a file, and never printed.
const PROPERTIES: [&str; 22] = [
    "BEGIN",
    "END",
    "METHOD",
    "X-WR-TIMEZONE",
    "TZID",
    "TZOFFSETFROM",
    "TZOFFSETTO",
    "UID",
    "SEQUENCE",
    "DTSTAMP",
    "LAST-MODIFIED",
    "STATUS",
    "CLASS",
    "SUMMARY",
    "DTSTART",
    "DTEND",
    "DURATION",
    "RRULE",
    "RDATE",
    "EXDATE",
    "RECURRENCE-ID",
    "VERSION",
];

pub fn read_icalendar(text: &str, import: &mut EventImport) -> Result<(), String> {
    let unfolded = unfold_text(text);
    let mut lines: Vec<&str> = unfolded
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .skip_while(|line| !line.eq_ignore_ascii_case("BEGIN:VCALENDAR"))
        .collect();
    check_nesting(&lines)?;
    lines.retain(|line| is_one_of(line, &PROPERTIES));
    let text = join_lines(&lines);
    let calendars = parser::read_components(&text).map_err(|_| "not a whole iCalendar file; export it again")?;
    let (first, last) =
        (import.index.window.start().and_time(NaiveTime::MIN), import.index.window.end().and_time(NaiveTime::MIN));
    let window = first - TimeDelta::days(2)..=last + TimeDelta::days(3);
    let mut budget = StepBudget::default();
    for calendar in
        calendars.iter().flat_map(|file| &file.components).filter(|calendar| !has_value(calendar, "METHOD", "CANCEL"))
    {
        let zones = Zones::collect(calendar, *window.end(), &mut budget);
        import.report.has_own_zone |= zones.home.is_some();
        let home = zones
            .home
            .clone()
            .filter(|_| import.options.stated_zone.is_none())
            .unwrap_or(import.options.get_fallback_zone());
        let context = CalendarContext { zones, home, window: window.clone() };
        for group in group_by_uid(calendar) {
            read_series(&group, &context, &mut budget, import)?;
        }
    }
    Ok(())
}

/// The events that share a UID, in the file's order.
fn group_by_uid<'a>(calendar: &'a Component<'a>) -> Vec<Vec<&'a Component<'a>>> {
    let (mut groups, mut index_by_uid) = (Vec::<Vec<_>>::new(), HashMap::new());
    for event in calendar.components.iter().filter(|part| part.name.as_str().eq_ignore_ascii_case("VEVENT")) {
        let index = get_value(event, "UID")
            .filter(|uid| !uid.is_empty())
            .map_or(groups.len(), |uid| *index_by_uid.entry(uid).or_insert(groups.len()));
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(event);
    }
    groups
}

fn has_value(component: &Component, name: &'static str, expected: &str) -> bool {
    get_value(component, name).is_some_and(|value| value.eq_ignore_ascii_case(expected))
}

fn get_sequence(event: &Component) -> i64 {
    get_value(event, "SEQUENCE").and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// Greater for a later revision.
fn get_revision<'a>(event: &'a Component<'a>) -> (i64, Option<&'a str>) {
    (get_sequence(event), get_value(event, "LAST-MODIFIED").or(get_value(event, "DTSTAMP")))
}

/// The revisions that hold. Some feeds give one UID to unrelated events, which all stay.
fn list_current<'a>(mut revisions: Vec<&'a Component<'a>>) -> Vec<&'a Component<'a>> {
    let highest_sequence = revisions.iter().map(|event| get_sequence(event)).max();
    revisions.retain(|event| Some(get_sequence(event)) == highest_sequence);
    if revisions.len() > 1 {
        let mut latest_by_title = HashMap::new();
        for event in &revisions {
            let latest = latest_by_title.entry(get_value(event, "SUMMARY")).or_insert(get_revision(event));
            *latest = get_revision(event).max(*latest);
        }
        revisions.retain(|event| latest_by_title[&get_value(event, "SUMMARY")] == get_revision(event));
        revisions.sort_by_key(|event| Reverse(get_revision(event)));
        let mut starts = HashSet::new();
        revisions.retain(|event| starts.insert((get_value(event, "DTSTART"), get_value(event, "SUMMARY"))));
    }
    revisions
}

fn read_series<'a>(
    group: &[&'a Component<'a>],
    context: &CalendarContext,
    budget: &mut StepBudget,
    import: &mut EventImport,
) -> Result<(), String> {
    let (overrides, parents): (Vec<&Component>, Vec<_>) =
        group.iter().partition(|event| get_value(event, "RECURRENCE-ID").is_some());
    let mut latest_overrides: BTreeMap<Option<&str>, &Component> = BTreeMap::new();
    for event in overrides {
        let latest = latest_overrides.entry(get_value(event, "RECURRENCE-ID")).or_insert(event);
        *latest = if get_revision(event) >= get_revision(latest) { event } else { latest };
    }
    let (parents, overrides): (_, Vec<&Component>) = (list_current(parents), latest_overrides.into_values().collect());
    let is_private =
        |event: &Component| has_value(event, "CLASS", "PRIVATE") || has_value(event, "CLASS", "CONFIDENTIAL");
    let is_cancelled = |event: &Component| has_value(event, "STATUS", "CANCELLED");
    let is_hidden = |event: &Component| {
        !import.options.includes_private
            && (is_private(event)
                || (get_value(event, "CLASS").is_none() && parents.iter().any(|parent| is_private(parent))))
    };
    let describe = |event: &Component, problem: String| match is_hidden(event) {
        true => format!("a private event cannot be read: {problem}"),
        false => format!("the event {:?} cannot be read: {problem}", get_value(event, "SUMMARY").unwrap_or_default()),
    };
    let mut instances = Vec::new();
    for (&parent, index) in parents.iter().zip(0..).filter(|(parent, _)| !is_cancelled(parent)) {
        let is_stale = |event: &Component| get_sequence(event) < get_sequence(parent);
        instances.extend(
            list_instances(parent, if index == 0 { &overrides } else { &[] }, &is_stale, context, budget)
                .map_err(|problem| describe(parent, problem))?,
        );
    }
    for &orphan in overrides.iter().filter(|orphan| parents.is_empty() && !is_cancelled(orphan)) {
        instances.push(read_single_instance(orphan, context).map_err(|problem| describe(orphan, problem))?);
    }
    let window = import.index.window.clone();
    instances.retain(|instance| {
        !is_cancelled(instance.event) && instance.days.end() >= window.start() && instance.days.start() <= window.end()
    });
    let hidden_count = instances.extract_if(.., |instance| is_hidden(instance.event)).count();
    import.report.private_count += usize::from(hidden_count > 0);
    instances.sort_by_key(|instance| *instance.days.start());
    // An event that repeats before it has ended is still on each day once.
    let mut first_free_days: HashMap<&str, NaiveDate> = HashMap::new();
    for instance in instances {
        let title = get_value(instance.event, "SUMMARY").unwrap_or_default();
        let first_free = first_free_days.entry(title).or_insert(NaiveDate::MIN);
        import.index.add(*instance.days.start().max(first_free)..=*instance.days.end(), title)?;
        *first_free = (*instance.days.end() + TimeDelta::days(1)).max(*first_free);
    }
    Ok(())
}
