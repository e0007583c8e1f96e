//! Reads rows of text from delimited files, workbooks and archives.

pub mod archive;
pub mod delimited;
pub mod row;
pub mod text;
pub mod workbook;
