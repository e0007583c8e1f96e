//! The properties and values of iCalendar and vCard files.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use icalendar::parser::{Component, Property};

#[derive(Clone, Copy)]
pub struct Moment {
    pub time: NaiveDateTime,
    pub whole_day: bool,
    pub utc: bool,
}

pub fn parse_moment(text: &str) -> Option<Moment> {
    let text = text.trim().to_uppercase().replace(['-', ':'], "");
    let (date, time) = text
        .trim_end_matches('Z')
        .split_once('T')
        .map_or((text.trim_end_matches('Z'), None), |(date, time)| (date, Some(time)));
    let clock =
        time.map_or(Some(NaiveTime::MIN), |time| NaiveTime::parse_from_str(&format!("{time:0<6}"), "%H%M%S").ok())?;
    let date = NaiveDate::parse_from_str(date, "%Y%m%d").ok().filter(|_| date.len() == 8)?;
    Some(Moment { time: date.and_time(clock), whole_day: time.is_none(), utc: time.is_some() && text.ends_with('Z') })
}

pub fn parse_duration(text: &str) -> Option<TimeDelta> {
    let text = text.to_uppercase().replace('T', "");
    let seconds = |part: &str| {
        let unit = [('W', 604_800), ('D', 86_400), ('H', 3_600), ('M', 60), ('S', 1)]
            .into_iter()
            .find(|unit| part.ends_with(unit.0))?;
        Some(i64::from(part[..part.len() - 1].parse::<u32>().ok()?) * unit.1)
    };
    let total: Option<i64> =
        text.trim_start_matches('+').strip_prefix('P')?.split_inclusive(char::is_alphabetic).take(8).map(seconds).sum();
    Some(TimeDelta::seconds(total?.min(10_000 * 365 * 86_400)))
}

pub fn list_properties<'a>(part: &'a Component<'a>, name: &'a str) -> impl Iterator<Item = &'a Property<'a>> {
    part.properties.iter().filter(move |property| property.name.as_str().eq_ignore_ascii_case(name))
}

pub fn get_value<'a>(part: &'a Component<'a>, name: &'a str) -> Option<&'a str> {
    list_properties(part, name).next().map(|property| property.val.as_str().trim())
}

pub fn get_parameter<'a>(property: &'a Property, name: &str) -> Option<&'a str> {
    let parameter = property.params.iter().find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?;
    Some(parameter.val.as_ref()?.as_str().trim_matches('"'))
}

/// Joins each line that starts with a space or a tab to the one before.
pub fn unfold_lines(bytes: &[u8]) -> Vec<u8> {
    let mut unfolded = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let is_continuation = matches!(line[0], b' ' | b'\t') && !unfolded.is_empty();
        while is_continuation && unfolded.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}
        unfolded.extend(&line[usize::from(is_continuation)..]);
    }
    unfolded
}

pub fn unfold_text(text: &str) -> String {
    String::from_utf8(unfold_lines(text.as_bytes())).unwrap_or_default()
}

/// True if the line's property is one of `names`.
pub fn is_one_of(line: &str, names: &[&str]) -> bool {
    line.split([':', ';']).next().is_some_and(|name| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// The lines as one component, which is all that the parser takes. It searches for CRLF before LF,
/// so with LF alone its time would be quadratic.
pub fn join_lines(lines: &[&str]) -> String {
    format!("BEGIN:FILE\r\n{}\r\nEND:FILE\r\n", lines.join("\r\n"))
}

/// The parser recurses, and stops quietly at the first line that it cannot read.
pub fn check_nesting(lines: &[&str]) -> Result<(), String> {
    let mut depth = 0;
    for line in lines {
        let starts = |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        depth += i32::from(starts("BEGIN:")) - i32::from(starts("END:"));
        if !(0..10).contains(&depth) || !line.contains(':') {
            return Err(format!(
                "the line {:?} is not iCalendar; export the file again",
                line.chars().take(60).collect::<String>()
            ));
        }
    }
    if depth == 0 { Ok(()) } else { Err("the file is cut off before its last END line; export it again".into()) }
}
