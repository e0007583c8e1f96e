//! Reads a job's event files, and warns of what they held that is not printed.

use std::collections::BTreeSet;

use chrono::{Datelike, NaiveDate};

use crate::assets::files::read_bytes;
use crate::calendar::events::import::EventOptions;
use crate::calendar::events::index::{Event, EventIndex};
use crate::calendar::events::reader::read_event_file;
use crate::calendar::events::zones::TimeZoneName;
use crate::calendar::holidays::list_holidays;
use crate::calendar::locale::Locale;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::job::schema::Job;
use crate::pipeline::document_settings::list_months;
use crate::warning::{Omission, Warning, WarningLog};

/// Records the system's time zone in `job`, so that a saved job gives the same dates anywhere.
pub fn read_events(
    environment: &dyn Environment,
    job: &mut Job,
    stated_locale: Option<&Locale>,
    warnings: &WarningLog,
) -> Result<EventIndex> {
    let months = list_months(job);
    let (Some(first), Some(last)) = (months.first(), months.last().and_then(|month| month.dates().last())) else {
        return Ok(EventIndex::new(NaiveDate::MAX..=NaiveDate::MIN));
    };
    let mut index = EventIndex::new(first.first..=last);
    let mut holidays = BTreeSet::new();
    for region in &job.holidays {
        holidays.extend(list_holidays(region, &index.window, job.locale.as_ref().map_or("en", Locale::language))?);
    }
    let holidays: Vec<Event> =
        holidays.into_iter().map(|(date, name)| Event { date, title: name.into(), is_holiday: true }).collect();
    index.add_events(&holidays).map_err(|message| Fault::InvalidOption { option: "holidays", message })?;
    if job.events.is_empty() && job.moon_phases != Some(true) {
        return Ok(index);
    }
    let system_zone = job
        .system_time_zone
        .or_else(|| environment.get_time_zone()?.parse().ok())
        .unwrap_or(TimeZoneName(chrono_tz::UTC));
    let options = EventOptions {
        stated_locale,
        stated_zone: job.time_zone,
        system_zone: Some(system_zone),
        includes_private: job.include_private == Some(true),
    };
    let span = if (first.first.ordinal(), months.len()) == (1, 12) {
        format!("in {}", last.year())
    } else {
        format!("from {} to {last}", first.first)
    };
    let mut has_own_zone = false;
    for path in &job.events {
        let report = read_event_file(&read_bytes(environment, path)?, &mut index, options)
            .map_err(|problem| Fault::in_file(path, problem))?;
        has_own_zone |= report.has_own_zone;
        let join = |items: Vec<String>| {
            items[..items.len().min(8)].join(", ") + if items.len() > 8 { " and more" } else { "" }
        };
        let omissions = [
            (report.outside_count, Omission::OutsideCalendar { may_be_birthdays: report.has_old_rows }),
            (report.private_count, Omission::Private),
            (report.undated_count, Omission::PersonWithoutDate),
            (
                report.skipped_lines.len(),
                Omission::LinesWithoutDate(join(report.skipped_lines.iter().map(u64::to_string).collect())),
            ),
            (
                report.skipped_sheets.len(),
                Omission::SheetsWithoutDate(join(
                    report.skipped_sheets.iter().map(|name| format!("{name:?}")).collect(),
                )),
            ),
            (
                report.unused_columns.len(),
                Omission::DateColumns(join(report.unused_columns.iter().map(usize::to_string).collect())),
            ),
        ];
        if report.day_count == 0 {
            warnings.add(Warning::NoEvents { path: path.clone(), span: span.clone() });
        }
        omissions
            .into_iter()
            .filter(|omission| omission.0 > 0)
            .for_each(|(count, omission)| warnings.add(Warning::EventsOmitted { path: path.clone(), count, omission }));
    }
    // As `time-zone`, it would override a file's own zone the next time.
    if job.time_zone.is_none() {
        *if has_own_zone { &mut job.system_time_zone } else { &mut job.time_zone } = Some(system_zone);
    }
    Ok(index)
}
