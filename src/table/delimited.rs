//! Text with a separator between its cells.

use crate::table::row::Row;

pub const SEPARATORS: [u8; 4] = *b"\t;,|";
/// Appended to the text. An unclosed quote takes it into a cell.
const END_MARKER: &str = "\u{0}";

/// The rows that are not empty, up to `max_count`.
pub fn parse_delimited(text: &str, separator: u8, max_count: usize) -> Result<Vec<Row>, String> {
    let suffix = format!("\n{END_MARKER}");
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(std::io::Read::chain(text.as_bytes(), suffix.as_bytes()));
    let mut rows = Vec::new();
    for record in reader.into_records().flatten() {
        // A record's position is before any blank lines above it.
        let (line, offset) = record.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
        let line = line + text.bytes().skip(offset).take_while(|&byte| byte == b'\n').count() as u64;
        if rows.len() == max_count || &record[0] == END_MARKER {
            break;
        }
        if record.iter().next_back().is_some_and(|cell| cell.ends_with(&suffix)) {
            return Err(format!("line {line}: a quotation mark is never closed; close it, or remove it"));
        }
        let row = Row { line, cells: record.iter().map(String::from).collect() };
        // A table that is copied from Markdown keeps its code fence.
        let is_fence = row.count_filled() == 1 && row.get_cell(0).starts_with("```");
        rows.extend((row.count_filled() > 0 && !is_fence).then_some(row));
    }
    Ok(rows)
}
