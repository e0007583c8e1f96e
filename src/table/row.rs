//! One row of a table.

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The line of a text file, or the row of a sheet, from 1.
    pub line: u64,
    /// Not trimmed: a leading space shows that a separator was part of the text.
    pub cells: Vec<String>,
}

impl Row {
    /// Trimmed, and empty past the last cell.
    pub fn get_cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn count_filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }
}
