//! Splits the text of an event list into rows, however it was saved or typed.

use crate::calendar::events::columns::{Columns, SAMPLE_ROWS};
use crate::calendar::events::date_parser::DateParser;
use crate::limits;
use crate::table::delimited::{SEPARATORS, parse_delimited};
use crate::table::row::Row;

/// Between the date and the title of a typed line.
const PROSE_SEPARATORS: [&str; 6] = [": ", " - ", " – ", " — ", " = ", " "];

/// The rows by the separator that finds the most dates with something beside them.
pub fn split_event_list(text: &str, parser: &DateParser) -> Result<Vec<Row>, String> {
    let split = |separator: Option<u8>, max_count: usize| -> Result<Vec<Row>, String> {
        let Some(separator) = separator else {
            let rows = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).take(max_count);
            return Ok(rows
                .map(|(line, number)| Row { line: number, cells: split_prose(line.trim(), parser) })
                .collect());
        };
        let mut rows = parse_delimited(text, separator, max_count)?;
        rows.iter_mut().filter(|_| separator == b',').for_each(|row| join_split_dates(row, parser));
        Ok(rows)
    };
    let get_score = |separator: Option<u8>| {
        // An unclosed quote is reported once the separator is known.
        let rows = split(separator, SAMPLE_ROWS).unwrap_or_default();
        let is_dated =
            |row: &&Row| row.cells.len() > 1 && row.cells.iter().any(|cell| parser.parse_range(cell.trim()).is_some());
        let has_header = Columns::detect(&rows, parser)
            .is_some_and(|columns| columns.header_index.is_some() && !columns.is_header_guessed);
        rows.iter().filter(is_dated).count() + if has_header { SAMPLE_ROWS } else { 0 }
    };
    let has_open_quote = SEPARATORS.into_iter().find(|&separator| {
        text.contains(char::from(separator))
            && text.contains('"')
            && parse_delimited(text, separator, SAMPLE_ROWS).is_err()
    });
    let candidates =
        SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator))).map(Some).chain([None]);
    let (score, separator) = candidates
        .rev()
        .map(|separator| (get_score(separator), separator))
        .max_by_key(|candidate| candidate.0)
        .unwrap_or_default();
    let rows = split(
        if score == 0 || separator.is_none() { has_open_quote.or(separator) } else { separator },
        limits::EVENTS + 1,
    )?;
    if rows.len() > limits::EVENTS {
        return Err(format!("more than {} rows, which is the limit; export fewer", limits::EVENTS));
    }
    Ok(rows)
}

/// The longest date that begins or ends the line, and the rest.
fn split_prose(line: &str, parser: &DateParser) -> Vec<String> {
    let is_date = |text: &str| parser.parse_range(text.trim_end_matches(',')).is_some();
    let find_split = |separator: &&str| {
        let splits = || {
            line.match_indices(*separator).take(12).map(|(index, _)| (&line[..index], &line[index + separator.len()..]))
        };
        let date_last =
            || splits().find(|split| is_date(split.1) && *separator != " ").map(|(title, date)| (date, title));
        splits().filter(|split| is_date(split.0)).last().or_else(date_last)
    };
    match PROSE_SEPARATORS.iter().find_map(find_split).filter(|_| !is_date(line)) {
        Some((date, title)) => vec![date.trim_end_matches(',').into(), title.into()],
        None => vec![line.into()],
    }
}

/// Joins the cells that the unquoted commas of `Friday, March 5, 2027` made.
fn join_split_dates(row: &mut Row, parser: &DateParser) {
    let mut column = 0;
    while column + 1 < row.cells.len().min(8) {
        let (left, right) = (row.get_cell(column), row.cells[column + 1].as_str());
        let is_year = right.trim().len() == 4
            && right.trim().bytes().all(|byte| byte.is_ascii_digit())
            && left.contains(char::is_alphabetic)
            && left.contains(|c: char| c.is_ascii_digit());
        let continues = is_year || (right.starts_with(' ') && left.len() < 12 && parser.is_weekday(left));
        if continues && parser.parse_range(&format!("{left}, {right}")).is_some() {
            row.cells[column] = format!("{left}, {}", right.trim());
            row.cells.remove(column + 1);
        } else {
            column += 1;
        }
    }
}
