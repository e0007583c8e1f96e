//! Reads `--list`: a table with a row for each puzzle and a column for each option.

use std::collections::HashSet;
use std::path::Path;

use crate::assets::files::read_bytes;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::job::file::normalize_key;
use crate::job::schema::Job;
use crate::limits;
use crate::table::archive::{is_archive, unpack_archive};
use crate::table::delimited::{SEPARATORS, parse_delimited};
use crate::table::row::Row;
use crate::table::text::decode_lines;
use crate::table::workbook::read_workbook;
use crate::warning::{Warning, WarningLog};

const LIST_KEYS: &str = "title caption art mask mask-text grid difficulty start-picture finish-picture size algorithm style accent outline picture picture-text";
/// A title and a few notes may stand above the header.
const HEADER_SEARCH_ROWS: usize = 10;

pub struct PuzzleRow {
    pub options: Job,
    line: u64,
    /// The header and the text of each cell that is not empty.
    cells: Vec<(String, String)>,
}

impl PuzzleRow {
    /// Adds this row, and the column at fault where it is known, to an error of its puzzle.
    pub fn locate_fault(&self, list_path: &Path, fault: Fault) -> Fault {
        let is_at_fault = |(header, text): &&(String, String)| match &fault {
            Fault::InvalidFile { path, .. } => path.ends_with(text),
            other => other.get_option() == Some(&normalize_key(header)),
        };
        let column =
            self.cells.iter().find(is_at_fault).map_or_else(String::new, |cell| format!(", column `{}`", cell.0));
        let problem = format!("row {}{column}: {fault}", self.line);
        match fault {
            Fault::InvalidFile { .. } => Fault::in_file(list_path, problem),
            _ => Fault::InvalidJobFile { path: list_path.into(), problem },
        }
    }
}

fn is_list_key(header: &str) -> bool {
    LIST_KEYS.split(' ').any(|key| key == normalize_key(header))
}

/// How many options the best header of `rows` names, and its index.
fn find_list_header(rows: &[Row]) -> (usize, usize) {
    let counts =
        rows.iter().take(HEADER_SEARCH_ROWS).map(|row| row.cells.iter().filter(|cell| is_list_key(cell)).count());
    counts.zip(0..HEADER_SEARCH_ROWS).rev().max_by_key(|header| header.0).unwrap_or_default()
}

/// The sheet, or the reading of the text, whose header names the most options.
fn read_list_rows(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let tables: Vec<Vec<Row>> = if is_archive(bytes) {
        let sheets =
            read_workbook(bytes, &unpack_archive(bytes)?)?.ok_or("not a workbook; give a CSV, .xlsx or .ods file")?;
        sheets.into_iter().map(|sheet| sheet.rows).collect()
    } else {
        let text = decode_lines(bytes)?;
        let count_options = |&separator: &u8| {
            parse_delimited(&text, separator, HEADER_SEARCH_ROWS).map_or(0, |rows| find_list_header(&rows).0)
        };
        let separator = SEPARATORS.into_iter().rev().max_by_key(count_options).unwrap_or(b',');
        vec![parse_delimited(&text, separator, limits::MAZES as usize + HEADER_SEARCH_ROWS + 1)?]
    };
    Ok(tables.into_iter().rev().max_by_key(|rows| find_list_header(rows).0).unwrap_or_default())
}

fn parse_puzzle_row(header: &Row, row: &Row) -> Result<PuzzleRow, String> {
    let (mut table, mut cells) = (toml::Table::new(), Vec::new());
    for column in (0..row.cells.len()).filter(|&column| !row.get_cell(column).is_empty()) {
        let (name, text) = (header.get_cell(column), row.get_cell(column));
        if column >= header.cells.len() {
            return Err(format!(
                "row {}, column {}: `{text}` has no header; add one, or put quotation marks round a cell that holds the separator",
                row.line,
                column + 1
            ));
        }
        if is_list_key(name) {
            let option = toml::Table::from_iter([(normalize_key(name), text.into())]);
            let checked = Job::parse_options(option.clone(), Some(LIST_KEYS))
                .and_then(|job| job.validate().map_err(|fault| fault.to_string()));
            checked.map_err(|problem| format!("row {}, column `{name}`: {problem}", row.line))?;
            table.extend(option);
            cells.push((name.into(), text.into()));
        }
    }
    let options = Job::parse_options(table, Some(LIST_KEYS))?;
    options.validate().map_err(|fault| format!("row {}: {fault}", row.line))?;
    Ok(PuzzleRow { options, line: row.line, cells })
}

fn parse_puzzle_rows(rows: &[Row], report_unused: &mut dyn FnMut(&str)) -> Result<Vec<PuzzleRow>, String> {
    let (option_count, header_index) = find_list_header(rows);
    let columns = LIST_KEYS.replace(' ', ", ");
    if option_count == 0 {
        return Err(format!("no header row; head each column with one of {columns}"));
    }
    let (header, rows) = (&rows[header_index], &rows[header_index + 1..]);
    let mut keys = HashSet::new();
    for name in header.cells.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
        let is_misspelling =
            |key: &&str| strsim::damerau_levenshtein(key, &normalize_key(name)) <= key.len().div_ceil(6);
        match LIST_KEYS.split(' ').find(is_misspelling) {
            _ if is_list_key(name) && keys.insert(normalize_key(name)) => {}
            _ if is_list_key(name) => {
                return Err(format!("row {}: two columns are headed `{name}`; keep one", header.line));
            }
            Some(key) => {
                return Err(format!("row {}, column `{name}`: not an option (did you mean `{key}`?)", header.line));
            }
            None => report_unused(name),
        }
    }
    if !(1..=limits::MAZES as usize).contains(&rows.len()) {
        return Err(format!("a list has from 1 to {} rows under its header, one for each puzzle", limits::MAZES));
    }
    rows.iter().map(|row| parse_puzzle_row(header, row)).collect()
}

/// The paths in the rows are relative to the list's directory.
pub fn read_puzzle_list(environment: &dyn Environment, path: &Path, warnings: &WarningLog) -> Result<Vec<PuzzleRow>> {
    let rows = read_list_rows(&read_bytes(environment, path)?).map_err(|problem| Fault::in_file(path, problem))?;
    let mut report_unused =
        |header: &str| warnings.add(Warning::UnusedColumn { path: path.into(), header: header.into() });
    let mut rows = parse_puzzle_rows(&rows, &mut report_unused).map_err(|problem| Fault::InvalidJobFile {
        path: path.into(),
        problem: problem.replace(char::is_control, " "),
    })?;
    let directory = path.parent().unwrap_or(Path::new(""));
    for row in &mut rows {
        row.options
            .visit_paths(&|name| environment.is_file(&directory.join(name)), &mut |path| *path = directory.join(&path));
    }
    Ok(rows)
}
