//! Reads the user's files, within the size limit.

use std::io::Read;
use std::path::Path;

use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::text::decode_lines;

pub fn read_bytes(environment: &dyn Environment, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match environment.open_file(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(Fault::in_file(path, format!("cannot be read: {error}"))),
        Ok(byte_count) if byte_count as u64 > limits::FILE_BYTES => Err(Fault::in_file(
            path,
            format!("larger than the limit of {} MB; use a smaller file", limits::FILE_BYTES / 1_000_000),
        )),
        Ok(_) => Ok(bytes),
    }
}

/// The file's text, with every line ended by a line feed.
pub fn read_text(environment: &dyn Environment, path: &Path) -> Result<String> {
    decode_lines(&read_bytes(environment, path)?).map_err(|problem| Fault::in_file(path, problem))
}
