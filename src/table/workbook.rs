//! The sheets of .xlsx and .ods workbooks, as text.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};
use chrono::NaiveTime;

use crate::table::archive::ArchiveEntry;
use crate::table::row::Row;

/// Columns past this are not read, so that a stray cell far to the right costs nothing.
const MAX_COLUMNS: u32 = 256;

pub struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// Cells must come in reading order. Their coordinates count from 0.
    fn add_cell(&mut self, (row, column): (u32, u32), value: &Data) {
        let text = match value {
            Data::DateTime(time) => match time.as_datetime() {
                Some(moment) if time.as_f64() < 1.0 => moment.time().to_string(),
                Some(moment) if moment.time() == NaiveTime::MIN => moment.date().to_string(),
                moment => moment.unwrap_or_default().to_string(),
            },
            other => other.to_string(),
        };
        if text.trim().is_empty() || column >= MAX_COLUMNS {
            return;
        }
        let line = u64::from(row) + 1;
        self.rows
            .extend(self.rows.last().is_none_or(|last| last.line != line).then(|| Row { line, cells: Vec::new() }));
        if let Some(row) = self.rows.last_mut() {
            row.cells.resize(column as usize, String::new());
            row.cells.push(text.trim().into());
        }
    }
}

/// The visible sheets that are not empty; none if the archive, whose files are `entries`, is not a workbook.
pub fn read_workbook(bytes: &[u8], entries: &[ArchiveEntry]) -> Result<Option<Vec<Sheet>>, String> {
    fn describe(error: impl std::fmt::Display) -> String {
        format!("not a whole workbook ({error}); save it again")
    }
    let list_visible = |sheets: &[calamine::Sheet]| -> Vec<Sheet> {
        let visible = sheets.iter().filter(|sheet| {
            sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
        });
        visible.map(|sheet| Sheet { name: sheet.name.clone(), rows: Vec::new() }).collect()
    };
    let has_entry = |name: &str| entries.iter().any(|entry| entry.name == name);
    let mut sheets;
    if has_entry("xl/workbook.xml") {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(describe)?;
        sheets = list_visible(workbook.sheets_metadata());
        for sheet in &mut sheets {
            let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(describe)?;
            while let Some(cell) = cells.next_cell().map_err(describe)? {
                sheet.add_cell(cell.get_position(), &cell.get_value().clone().into());
            }
        }
    } else if has_entry("content.xml") {
        let mut workbook = Ods::new(Cursor::new(bytes)).map_err(describe)?;
        sheets = list_visible(workbook.sheets_metadata());
        for sheet in &mut sheets {
            let range = workbook.worksheet_range(&sheet.name).map_err(describe)?;
            let (top, left) = range.start().unwrap_or_default();
            range
                .used_cells()
                .for_each(|(row, column, value)| sheet.add_cell((top + row as u32, left + column as u32), value));
        }
    } else {
        return Ok(None);
    }
    sheets.retain(|sheet| !sheet.rows.is_empty());
    Ok(Some(sheets))
}
