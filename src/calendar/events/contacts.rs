//! Birthdays and anniversaries from vCard files (RFC 2426 and 6350).

use icalendar::parser::{self, Component};

use crate::calendar::events::content_lines::{
    check_nesting, get_value, is_one_of, join_lines, list_properties, unfold_text,
};
use crate::calendar::events::date_parser::DateParser;
use crate::calendar::events::import::EventImport;
use crate::calendar::events::list::{EntryKind, ListEntry};
use crate::calendar::events::zones::Zone;
use crate::table::text::decode_text;

const PROPERTIES: [&str; 9] =
    ["BEGIN", "END", "FN", "N", "ORG", "BDAY", "ANNIVERSARY", "X-ANNIVERSARY", "X-MS-ANNIVERSARY"];

pub fn read_contacts(text: &str, import: &mut EventImport) -> Result<(), String> {
    let dates = DateParser::new(None, Zone::Named(chrono_tz::UTC));
    // Phones write vCard 2.1, whose quoted-printable lines continue after an equals sign.
    let unfolded = unfold_text(&text.replace("=\n=", "="));
    let lines: Vec<&str> =
        unfolded.lines().map(str::trim).map(remove_group).filter(|line| is_one_of(line, &PROPERTIES)).collect();
    check_nesting(&lines)?;
    let text = join_lines(&lines);
    let cards = parser::read_components(&text).map_err(|_| "not a whole vCard file; export it again")?;
    for card in cards.iter().flat_map(|file| &file.components) {
        let title = get_name(card);
        let kinds = [
            ("BDAY", EntryKind::Birthday),
            ("ANNIVERSARY", EntryKind::Anniversary),
            ("X-ANNIVERSARY", EntryKind::Anniversary),
            ("X-MS-ANNIVERSARY", EntryKind::Anniversary),
        ];
        let written: Vec<(&str, EntryKind)> = kinds
            .into_iter()
            .filter_map(|(name, kind)| Some((get_value(card, name).filter(|text| !text.is_empty())?, kind)))
            .collect();
        import.report.undated_count += usize::from(written.is_empty());
        for (text, kind) in written {
            let describe =
                || format!("the date {text:?} of {title:?} is not a day of the calendar; correct the contact");
            let range = dates.parse_range(text.split('T').next().unwrap_or(text)).ok_or_else(describe)?;
            let entry =
                ListEntry { line: 0, text: text.into(), range, kind, is_end_exclusive: false, title: title.clone() };
            entry
                .add_to(import, true)
                .map_err(|problem| if problem.starts_with("line 0") { describe() } else { problem })?;
        }
    }
    Ok(())
}

/// Drops the `item1.` of `item1.BDAY`.
fn remove_group(line: &str) -> &str {
    line.split_once('.').filter(|(group, _)| !group.contains([':', ';'])).map_or(line, |(_, rest)| rest)
}

fn get_name(card: &Component) -> String {
    let read = |name: &'static str| {
        let property = list_properties(card, name).next()?;
        let is_encoded = property.params.iter().any(|parameter| {
            [Some(&parameter.key), parameter.val.as_ref()]
                .into_iter()
                .flatten()
                .any(|word| word.as_str().eq_ignore_ascii_case("QUOTED-PRINTABLE"))
        });
        let decoded = is_encoded.then(|| {
            decode_text(&quoted_printable::decode(property.val.as_str(), quoted_printable::ParseMode::Robust).ok()?)
        });
        Some(decoded.flatten().unwrap_or_else(|| property.val.as_str().replace("\\,", ",")))
            .filter(|text| !text.trim_matches([';', ' ']).is_empty())
    };
    let reorder = |name: String| {
        let parts: Vec<&str> = name.split(';').collect();
        [1, 2, 0].into_iter().filter_map(|index| parts.get(index).copied()).collect::<Vec<_>>().join(" ")
    };
    read("FN")
        .or_else(|| read("N").map(reorder))
        .or_else(|| read("ORG").map(|name| name.replace(';', " ")))
        .unwrap_or_default()
}
