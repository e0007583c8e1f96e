//! Keeps other people's files from being replaced, and finds the stale members of a set.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use mazeprint::{Error, Result, is_own_output, is_part_name};

use super::staging::{get_parent_directory, is_standard_output};

/// `name` is the one that the file must have been written under, if that matters.
fn is_own_file(path: &Path, name: Option<&str>) -> bool {
    fs::read(path).is_ok_and(|bytes| is_own_output(&bytes, name))
}

/// Refuses to replace a file that the user did not type and that mazeprint did not write.
pub fn check_ownership(outputs: &[PathBuf], typed_paths: &[PathBuf]) -> Result<()> {
    let is_foreign = |path: &&PathBuf| {
        !typed_paths.contains(path) && !is_standard_output(path) && path.is_file() && !is_own_file(path, None)
    };
    match outputs.iter().find(is_foreign) {
        Some(path) => Err(Error::Failed(format!(
            "{} exists, and is not a file as mazeprint wrote it; move it, choose another name, or pass --force to replace it",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// The plain files of `directory` that mazeprint wrote under the name that `get_name` gives for theirs.
fn list_own_files(directory: &Path, outputs: &HashSet<&Path>, get_name: impl Fn(&str) -> Option<&str>) -> Vec<PathBuf> {
    let entries = get_parent_directory(&directory.join("*")).read_dir().into_iter().flatten().flatten();
    let mut stale: Vec<PathBuf> = entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter_map(|entry| {
            let (file_name, path) = (entry.file_name(), directory.join(entry.file_name()));
            let name = get_name(file_name.to_str()?)?;
            (!outputs.contains(path.as_path()) && is_own_file(&path, Some(name))).then_some(path)
        })
        .collect();
    stale.sort();
    stale
}

/// The files that an earlier run numbered after `path`, and that are not among `outputs`.
pub fn list_stale_members(path: &Path, outputs: &HashSet<&Path>) -> Vec<PathBuf> {
    let Some(stem) = path.file_stem().and_then(|stem| stem.to_str()).filter(|_| !is_standard_output(path)) else {
        return Vec::new();
    };
    let extension = path.extension().map_or_else(String::new, |extension| format!(".{}", extension.display()));
    list_own_files(path.parent().unwrap_or(Path::new("")), outputs, |file_name| {
        let name = file_name.strip_prefix(stem)?.strip_suffix(extension.as_str())?;
        let number = name.strip_suffix("-solution").unwrap_or(name);
        let is_number = number
            .strip_prefix('-')
            .is_some_and(|digits| digits.len() >= 2 && digits.bytes().all(|digit| digit.is_ascii_digit()));
        (number.is_empty() || is_number).then_some(name)
    })
}

pub fn list_stale_parts(directory: &Path, outputs: &HashSet<&Path>) -> Vec<PathBuf> {
    list_own_files(directory, outputs, |file_name| is_part_name(file_name).then_some(file_name))
}
