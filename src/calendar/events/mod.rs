//! Reads event files.

pub mod columns;
pub mod contacts;
pub mod content_lines;
pub mod date_parser;
pub mod dates;
pub mod ics;
pub mod import;
pub mod index;
pub mod instances;
pub mod list;
pub mod list_rows;
pub mod reader;
pub mod recurrence;
#[cfg(test)]
mod tests;
pub mod zones;
