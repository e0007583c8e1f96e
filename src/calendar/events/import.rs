//! The state of reading one event file.

use crate::calendar::events::index::EventIndex;
use crate::calendar::events::zones::{TimeZoneName, Zone};
use crate::calendar::locale::Locale;

#[derive(Clone, Copy, Default)]
pub struct EventOptions<'a> {
    /// A locale that the user gave, which may settle the order of day and month.
    pub stated_locale: Option<&'a Locale>,
    /// The zone that the user gave, which takes precedence over a file's own.
    pub stated_zone: Option<TimeZoneName>,
    pub system_zone: Option<TimeZoneName>,
    pub includes_private: bool,
}

impl EventOptions<'_> {
    /// The zone for a file that names none.
    pub fn get_fallback_zone(self) -> Zone {
        Zone::Named(self.stated_zone.or(self.system_zone).map_or(chrono_tz::UTC, |zone| zone.0))
    }
}

/// What a file held beside the events that were added.
#[derive(Debug, Default)]
pub struct EventReport {
    pub day_count: usize,
    /// Rows of a list that fall outside the calendar, and whether any is years earlier.
    pub outside_count: usize,
    pub has_old_rows: bool,
    pub private_count: usize,
    /// People with no date.
    pub undated_count: usize,
    /// Lines of a list that have text and no date.
    pub skipped_lines: Vec<u64>,
    pub skipped_sheets: Vec<String>,
    /// Columns, from 1, that hold dates and have no known header.
    pub unused_columns: Vec<usize>,
    pub has_own_zone: bool,
}

pub struct EventImport<'a> {
    pub index: &'a mut EventIndex,
    pub options: EventOptions<'a>,
    pub report: EventReport,
}
