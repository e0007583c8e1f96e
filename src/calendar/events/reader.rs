//! Reads an event file of any kind, which is told from its content.

use crate::calendar::events::contacts::read_contacts;
use crate::calendar::events::content_lines::unfold_lines;
use crate::calendar::events::date_parser::DateParser;
use crate::calendar::events::ics::read_icalendar;
use crate::calendar::events::import::{EventImport, EventOptions, EventReport};
use crate::calendar::events::index::EventIndex;
use crate::calendar::events::list::read_event_rows;
use crate::calendar::events::list_rows::split_event_list;
use crate::table::archive::{is_archive, unpack_archive};
use crate::table::row::Row;
use crate::table::text::decode_lines;
use crate::table::workbook::read_workbook;

pub fn read_event_file(bytes: &[u8], index: &mut EventIndex, options: EventOptions) -> Result<EventReport, String> {
    let earlier_count = index.events.len();
    let mut import = EventImport { index, options, report: EventReport::default() };
    if is_archive(bytes) {
        read_archive(bytes, &mut import)?
    } else {
        read_text_file(bytes, &mut import)?
    }
    import.index.events.sort_by_key(|event| event.date);
    Ok(EventReport { day_count: import.index.events.len() - earlier_count, ..import.report })
}

fn read_archive(bytes: &[u8], import: &mut EventImport) -> Result<(), String> {
    let mut entries = unpack_archive(bytes)?;
    if let Some(sheets) = read_workbook(bytes, &entries)? {
        for sheet in &sheets {
            if !read_event_rows(&sheet.rows, import).map_err(|problem| format!("sheet {:?}, {problem}", sheet.name))? {
                import.report.skipped_sheets.push(sheet.name.clone());
            }
        }
        let has_no_dates = !sheets.is_empty() && import.report.skipped_sheets.len() == sheets.len();
        return if has_no_dates {
            Err("no sheet has a column of dates; head one Date, with cells such as 2027-03-04".into())
        } else {
            Ok(())
        };
    }
    entries.retain(|entry| {
        !entry.name.starts_with("__MACOSX")
            && [".ics", ".vcf", ".csv"].iter().any(|extension| entry.name.to_lowercase().ends_with(extension))
    });
    if entries.is_empty() {
        return Err("the archive holds no .ics, .vcf or .csv file".into());
    }
    entries.iter().try_for_each(|entry| {
        read_text_file(&entry.bytes, import).map_err(|problem| format!("{:?}: {problem}", entry.name))
    })
}

fn read_text_file(bytes: &[u8], import: &mut EventImport) -> Result<(), String> {
    let begins_with =
        |text: &str, line: &str| text.lines().take(20).any(|other| other.trim().eq_ignore_ascii_case(line));
    let is_folded_format = |text: &String| begins_with(text, "BEGIN:VCALENDAR") || begins_with(text, "BEGIN:VCARD");
    // RFC 5545 lets a line be folded inside a character.
    let text = decode_lines(bytes)
        .or_else(|problem| decode_lines(&unfold_lines(bytes)).ok().filter(is_folded_format).ok_or(problem))?;
    if begins_with(&text, "BEGIN:VCALENDAR") {
        return read_icalendar(&text, import);
    }
    if begins_with(&text, "BEGIN:VCARD") {
        return read_contacts(&text, import);
    }
    let rows =
        split_event_list(&text, &DateParser::new(import.options.stated_locale, import.options.get_fallback_zone()))?;
    if read_event_rows(&rows, import)? {
        return Ok(());
    }
    let rows: Vec<&Row> = rows.iter().filter(|row| !row.get_cell(0).starts_with('#')).collect();
    match rows.iter().find(|row| row.cells.concat().contains(|c: char| c.is_ascii_digit())).or(rows.last()) {
        None => Ok(()),
        Some(row) => {
            Err(format!("line {}: no date found; give an iCalendar file, or rows such as `2027-03-04,Title`", row.line))
        }
    }
}
