//! Zip archives, within a limit on their unpacked size.

use std::io::{Cursor, Read};

use crate::limits;

/// One file of a zip archive.
pub struct ArchiveEntry {
    /// Its path in the archive.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Every file of an archive. The limit counts the bytes that are inflated, not those declared.
pub fn unpack_archive(bytes: &[u8]) -> Result<Vec<ArchiveEntry>, String> {
    let describe = |error: &dyn std::fmt::Display| {
        format!("not a whole workbook or zip archive ({error}); save or export it again")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| describe(&error))?;
    let (mut entries, mut remaining) = (Vec::new(), limits::UNPACKED_BYTES);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|error| describe(&error))?;
        let mut entry = ArchiveEntry { name: String::from_utf8_lossy(file.name_raw()).into(), bytes: Vec::new() };
        let byte_count = file.take(remaining + 1).read_to_end(&mut entry.bytes).map_err(|error| describe(&error))?;
        remaining = remaining.checked_sub(byte_count as u64).ok_or_else(|| {
            format!("it unpacks to more than the limit of {} MB; export less", limits::UNPACKED_BYTES / 1_000_000)
        })?;
        entries.push(entry);
    }
    Ok(entries)
}
