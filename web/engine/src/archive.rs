//! Zip archives of downloads and projects.

use std::io::{Cursor, Write};

use mazeprint::Fault;

pub type NamedBytes = (String, Vec<u8>);

pub fn pack_files(files: impl Iterator<Item = Result<NamedBytes, Fault>>) -> Result<Vec<u8>, Fault> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(2));
    for file in files {
        let (name, bytes) = file?;
        archive.start_file(name, options).map_err(std::io::Error::other)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish().map_err(std::io::Error::other)?.into_inner())
}
