//! Turns the rows of an event list into events. Every row becomes an event, an error or a count in the report.

use chrono::{Datelike, TimeDelta};

use crate::calendar::events::columns::{Columns, Role, is_contact_detail};
use crate::calendar::events::date_parser::{DateParser, WrittenRange};
use crate::calendar::events::dates::{WrittenDate, WrittenDay, WrittenYear};
use crate::calendar::events::import::EventImport;
use crate::calendar::locale::Locale;
use crate::table::row::Row;

const PRIVATE_VALUES: &str = "true yes y x 1 private confidential wahr ja ein privat vertraulich vrai oui verdadero sí si vero sì verdadeiro sim waar sand sann sant tosi kyllä prawda tak pravda ano истина да так doğru evet ναι";
/// What address books write for a date that is not set.
const UNSET_DATES: [&str; 9] = ["", "0/0/00", "0.0.00", "0-0-00", "00/00/00", "0000-00-00", "null", "-", "?"];
/// Apple and others write this year for a birthday whose year is unknown.
const UNKNOWN_BIRTH_YEAR: i32 = 1604;

#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    Event,
    /// Repeats every year, with the years since.
    Birthday,
    Anniversary,
}

pub struct ListEntry {
    pub line: u64,
    /// The date as it was written.
    pub text: String,
    pub range: WrittenRange,
    pub kind: EntryKind,
    /// The last day is the midnight at which the event is over.
    pub is_end_exclusive: bool,
    pub title: String,
}

struct RowReader<'a> {
    columns: &'a Columns,
    parser: &'a DateParser<'a>,
    title_columns: Vec<usize>,
    /// The header's cell count, or else that of the shortest event.
    usual_width: usize,
}

/// False if no column holds dates.
pub fn read_event_rows(rows: &[Row], import: &mut EventImport) -> Result<bool, String> {
    let parser = &DateParser::new(import.options.stated_locale, import.options.get_fallback_zone());
    let Some(columns) = &Columns::detect(rows, parser) else { return Ok(false) };
    let header = columns.header_index.map(|index| &rows[index]);
    // A title above a list with no header fills one cell.
    let is_title =
        |row: &&Row| row.count_filled() == 1 && !row.cells.iter().any(|cell| parser.parse_range(cell.trim()).is_some());
    let body =
        &rows[columns.header_index.map_or_else(|| rows.iter().take_while(is_title).count(), |index| index + 1)..];
    let usual_width =
        header.map_or_else(|| body.iter().map(|row| row.cells.len()).min().unwrap_or(0), |header| header.cells.len());
    let reader = RowReader { columns, parser, title_columns: columns.list_title_columns(), usual_width };
    let above = &rows[..rows.len() - body.len() - usize::from(header.is_some())];
    let is_like_event = |row: &&Row| row.count_filled() > 1 && !row.get_cell(0).starts_with('#');
    import.report.skipped_lines.extend(
        above.iter().filter(is_like_event).chain(header.filter(|_| columns.is_header_guessed)).map(|row| row.line),
    );
    import
        .report
        .unused_columns
        .extend(columns.list_unused_date_columns(body, parser).into_iter().map(|column| column + 1));

    let mut entries = Vec::new();
    for row in body.iter().filter(|row| header.is_none_or(|header| header.cells != row.cells)) {
        let is_private = columns
            .find(Role::Private)
            .is_some_and(|column| PRIVATE_VALUES.split(' ').any(|value| value == row.get_cell(column).to_lowercase()));
        if is_private && !import.options.includes_private {
            import.report.private_count += 1;
            continue;
        }
        match reader.read_row(row) {
            Ok(found) if !found.is_empty() => entries.extend(found),
            _ if row.get_cell(0).starts_with('#') => {}
            Ok(_) if columns.find(Role::Birthday).is_some() || columns.has_split_date() => {
                import.report.undated_count += 1
            }
            Ok(_) => import.report.skipped_lines.push(row.line),
            Err(problem) => return Err(format!("line {}: {problem}", row.line)),
        }
    }
    // Address books export a birthday as a name with its year, month and day.
    let is_past = |entry: &ListEntry| {
        entry.range.0.get_year(2099).is_none_or(|year| year < import.index.window.start().year() - 1)
    };
    if columns.has_split_date() && columns.find(Role::Title).is_none() && entries.iter().all(is_past) {
        entries.iter_mut().for_each(|entry| entry.kind = EntryKind::Birthday);
    }
    let is_month_first = find_date_order(&entries, import.options.stated_locale)?;
    entries.iter().try_for_each(|entry| entry.add_to(import, is_month_first))?;
    Ok(true)
}

impl RowReader<'_> {
    fn get_cell<'r>(&self, row: &'r Row, role: Role) -> &'r str {
        self.columns
            .find(role)
            .map(|column| row.get_cell(column))
            .filter(|cell| !UNSET_DATES.contains(&cell.to_lowercase().as_str()))
            .unwrap_or_default()
    }

    fn parse_cell(&self, text: &str) -> Result<WrittenRange, String> {
        self.parser.parse_range(text).ok_or_else(|| {
            let shown: String = text.chars().take(60).collect();
            format!(
                "{shown:?} is not a date; write it as 2027-03-04, 4.3.2027, 4 March, last Monday in May or easter+1"
            )
        })
    }

    fn read_row(&self, row: &Row) -> Result<Vec<ListEntry>, String> {
        let title = self.build_title(row)?;
        let build_entry = |text: &str, range, kind| ListEntry {
            line: row.line,
            text: text.into(),
            range,
            kind,
            is_end_exclusive: false,
            title: title.clone(),
        };
        let mut entries = Vec::new();
        for (role, kind) in [(Role::Birthday, EntryKind::Birthday), (Role::Anniversary, EntryKind::Anniversary)] {
            let text = self.get_cell(row, role);
            if !text.is_empty() {
                entries.push(build_entry(text, self.parse_with_year(row, text)?, kind));
            }
        }
        let start = match self.columns.find(Role::Start) {
            None if self.columns.has_split_date() => self.join_date_parts(row)?,
            _ => self.get_cell(row, Role::Start).into(),
        };
        let end = self.get_cell(row, Role::End);
        if !start.is_empty() {
            let (first, mut last) = self.parse_with_year(row, &start)?;
            if !end.is_empty() {
                last = self.parse_cell(end).map(|(first, last)| Some(last.unwrap_or(first)))?;
            }
            let end_time = self.get_cell(row, Role::EndTime).to_lowercase().replace([' ', ':', '.'], "");
            let is_end_exclusive = !end_time.is_empty()
                && end_time
                    .strip_suffix("am")
                    .map_or(end_time.as_str(), |time| time.trim_start_matches("12"))
                    .bytes()
                    .all(|digit| digit == b'0');
            entries.push(ListEntry { is_end_exclusive, ..build_entry(&start, (first, last), EntryKind::Event) });
        } else if !end.is_empty() {
            return Err(format!("the event ends on {end:?} and has no first day; fill it in"));
        }
        Ok(entries)
    }

    /// A date with no year takes the one in the row's year column.
    fn parse_with_year(&self, row: &Row, text: &str) -> Result<WrittenRange, String> {
        let (mut first, last) = self.parse_cell(text)?;
        let year = self.get_cell(row, Role::Year);
        if first.year.is_none() && !year.is_empty() {
            first.year = Some(match (year.parse(), year.len()) {
                (Ok(year), 4) => WrittenYear::Full(year),
                (Ok(year), 2) => WrittenYear::TwoDigit(year),
                _ => return Err(format!("{year:?} is not a year; write it as 2027")),
            });
        }
        Ok((first, last))
    }

    /// The month and day columns as one date, or an empty string if both are empty.
    fn join_date_parts(&self, row: &Row) -> Result<String, String> {
        let (month, day) = (self.get_cell(row, Role::Month), self.get_cell(row, Role::Day));
        match self.parser.parse_month(month).and_then(|number| chrono::Month::try_from(u8::try_from(number).ok()?).ok())
        {
            Some(month) => Ok(format!("{day} {}", month.name())),
            None if month.is_empty() && day.is_empty() => Ok(String::new()),
            None => Err(format!("{month:?} is not a month; write its name, or a number from 1 to 12")),
        }
    }

    fn build_title(&self, row: &Row) -> Result<String, String> {
        let parts: Vec<&str> =
            self.title_columns.iter().map(|&column| row.get_cell(column)).filter(|cell| !cell.is_empty()).collect();
        let mut title = parts.join(" ");
        // Two stray quotation marks join the rows between them into one cell.
        let starts_with_date = |line: &str| {
            line.split_once([',', ';', '\t']).is_some_and(|(first, _)| self.parser.parse_range(first).is_some())
        };
        if title.lines().skip(1).any(starts_with_date) {
            return Err("a quotation mark is not closed on its own row; close it, or remove it".into());
        }
        // An unquoted separator in the last column is part of the title.
        if let [column] = self.title_columns[..] {
            let has_header = self.columns.header_index.is_some();
            let is_spaced = |column: usize| row.cells.get(column).is_some_and(|cell| cell.starts_with(' '));
            let continues = |&next: &usize| match has_header {
                true => column + 1 == self.usual_width,
                false => is_spaced(next) && (!is_spaced(column) || next >= self.usual_width),
            };
            let rest = (column + 1..row.cells.len()).take_while(continues).map(|next| row.get_cell(next));
            rest.take_while(|cell| {
                !cell.is_empty() && !is_contact_detail(cell) && self.parser.parse_range(cell).is_none()
            })
            .for_each(|cell| title = format!("{title}, {cell}"));
        }
        Ok(title)
    }
}

impl ListEntry {
    pub fn add_to(&self, import: &mut EventImport, is_month_first: bool) -> Result<(), String> {
        let (first, last) =
            (self.range.0.with_order(is_month_first), self.range.1.map(|last| last.with_order(is_month_first)));
        let (first_year, last_year) = (import.index.window.start().year(), import.index.window.end().year());
        let describe = |problem: &str| format!("line {}: {:?} {problem}", self.line, self.text);
        let latest_year = last_year + if self.kind == EntryKind::Event { 30 } else { 0 };
        let end_year = last.and_then(|last| last.get_year(latest_year));
        let spans_new_year =
            |year: i32| last.and_then(|last| last.find_in_year(year, true)) < first.find_in_year(year, true);
        let own_year = first
            .get_year(latest_year)
            .or(end_year.map(|year| year - i32::from(spans_new_year(year))))
            .filter(|&year| year != UNKNOWN_BIRTH_YEAR && year > 1);
        if let Some(year) = own_year {
            let date = first.find_in_year(year, false).ok_or_else(|| describe("is not a day of the calendar"))?;
            if first.weekday.is_some_and(|weekday| weekday != date.weekday()) {
                return Err(describe(&format!("falls on a {}; correct the weekday or the date", date.format("%A"))));
            }
        }
        let is_recurring = own_year.is_none() || self.kind != EntryKind::Event;
        let years = own_year
            .filter(|_| !is_recurring)
            .map_or(own_year.unwrap_or(0).max(first_year - 1)..=last_year + 1, |year| year..=year);
        let mut day_count = 0;
        for year in years {
            let Some(from) = first.find_in_year(year, is_recurring) else {
                // Most months have no fifth Monday.
                if matches!(first.day, WrittenDay::NthWeekday { .. }) {
                    continue;
                }
                return Err(describe("is not a day of the calendar"));
            };
            let end_years = end_year.filter(|_| !is_recurring).map_or([year, year + 1], |year| [year; 2]);
            let to = last.map_or(Some(from), |last| {
                end_years.into_iter().filter_map(|year| last.find_in_year(year, is_recurring)).find(|&to| to >= from)
            });
            let to = to
                .filter(|&to| end_year.is_some() || (to - from).num_days() < 335)
                .ok_or_else(|| describe("has an end that is not a later day"))?;
            let to = (to - TimeDelta::days(self.is_end_exclusive.into())).max(from);
            day_count += import.index.add(from..=to, &self.format_title(own_year.map(|own| year - own)))?;
        }
        import.report.outside_count += usize::from(day_count == 0);
        import.report.has_old_rows |= day_count == 0 && own_year.is_some_and(|year| year < first_year - 1);
        Ok(())
    }

    fn format_title(&self, age: Option<i32>) -> String {
        let prefix = if self.kind == EntryKind::Anniversary { "💍 " } else { "" };
        match age.filter(|&age| age > 0 && self.kind != EntryKind::Event) {
            Some(age) => format!("{prefix}{} ({age})", self.title),
            None => format!("{prefix}{}", self.title),
        }
    }
}

/// True if the month comes first: as the rows show, or else as the stated locale has it.
fn find_date_order(entries: &[ListEntry], stated_locale: Option<&Locale>) -> Result<bool, String> {
    let find = |test: fn(u32, u32) -> bool| {
        let passes =
            |date: &WrittenDate| matches!(date.day, WrittenDay::Unordered { first, second } if test(first, second));
        entries.iter().find(|entry| passes(&entry.range.0) || entry.range.1.as_ref().is_some_and(passes))
    };
    let (day_first, month_first) =
        (find(|first, second| first > 12 && second <= 12), find(|first, second| second > 12 && first <= 12));
    match (day_first, month_first, find(|first, second| first.max(second) <= 12), stated_locale) {
        (Some(day), Some(month), ..) => Err(format!(
            "line {} puts the day first ({}) but line {} the month ({}); write dates as 2027-03-04",
            day.line, day.text, month.line, month.text
        )),
        (None, None, Some(_), Some(locale)) => Ok(locale.is_month_first()),
        (None, None, Some(ambiguous), None) => Err(format!(
            "line {}: {} could have the day or the month first; pass --locale (en-GB or en-US, say), or write dates as 2027-03-04",
            ambiguous.line, ambiguous.text
        )),
        (_, month, ..) => Ok(month.is_some()),
    }
}
