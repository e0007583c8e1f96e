//! Writes job files, and keeps the comments of a file that is replaced.

use std::path::Path;

use toml_edit::{DocumentMut, Item as TomlItem, Table, TableLike};

use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::job::file::{CURRENT_FORMAT, normalize_key, parse_month_number};
use crate::job::schema::Job;

impl Job {
    /// The job as a file in `directory`. `previous` is the text of the file that it replaces.
    pub(crate) fn to_toml(&self, environment: &dyn Environment, directory: &Path, previous: &str) -> Result<String> {
        let (mut job, directory) = (self.clone(), environment.resolve_path(directory)?);
        for output in job.get_outputs_mut() {
            output.take_if(|path| path == Path::new("-"));
        }
        job.visit_paths(&|name| environment.is_file(name), &mut |path| {
            let parent = path.parent().and_then(|parent| environment.resolve_path(parent).ok());
            let absolute =
                parent.zip(path.file_name()).map_or_else(|| path.clone(), |(parent, name)| parent.join(name));
            let relative = pathdiff::diff_paths(&absolute, &directory).unwrap_or(absolute);
            *path = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into();
        });
        let to_fault = |reason: String| Fault::Encoding { format: "job file", reason };
        let options = toml::to_string(&job).map_err(|error| to_fault(error.to_string()))?;
        let mut document: DocumentMut = format!("format = {CURRENT_FORMAT}\n\n{options}")
            .parse()
            .map_err(|error: toml_edit::TomlError| to_fault(error.to_string()))?;
        remove_empty(document.as_table_mut());
        let Some(mut merged) = previous.parse::<DocumentMut>().ok().filter(|_| previous.contains('#')) else {
            return Ok(document.to_string());
        };
        let mut orphans = String::new();
        merge_tables(merged.as_table_mut(), document.as_table(), &mut orphans);
        Ok(merged.to_string() + &orphans)
    }
}

fn remove_empty(table: &mut Table) {
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(remove_empty);
    table.retain(|_, item| {
        !item.as_array().is_some_and(toml_edit::Array::is_empty) && !item.as_table().is_some_and(Table::is_empty)
    });
}

/// Gives `target` the values of `source`. The comments of keys that go are appended to `orphans`.
fn merge_tables(target: &mut dyn TableLike, source: &Table, orphans: &mut String) {
    let normalize = |key: &str| parse_month_number(key).map_or_else(|| normalize_key(key), |number| number.to_string());
    let typed_keys: Vec<String> = target.iter().map(|(key, _)| key.to_owned()).collect();
    for key in typed_keys.iter().filter(|key| !source.contains_key(&normalize(key))) {
        let key_decor = target.key(key).map(|key| key.leaf_decor().clone());
        let item = target.remove(key).unwrap_or_default();
        let decors = key_decor
            .iter()
            .chain(item.as_value().map(toml_edit::Value::decor))
            .chain(item.as_table().map(Table::decor));
        let texts = decors.flat_map(|decor| [decor.prefix(), decor.suffix()]).filter_map(|text| text?.as_str());
        orphans.extend(
            texts.flat_map(str::lines).filter(|line| line.contains('#')).map(|line| format!("{}\n", line.trim())),
        );
    }
    for (key, new) in source {
        let old = typed_keys.iter().find(|typed| normalize(typed) == key).and_then(|typed| target.get_mut(typed));
        match (old, new) {
            (Some(old), TomlItem::Table(table)) if old.is_table_like() => {
                old.as_table_like_mut().into_iter().for_each(|old| merge_tables(old, table, orphans))
            }
            (Some(TomlItem::Value(old)), TomlItem::Value(value)) if parse_value(old) != parse_value(value) => {
                let decor = old.decor().clone();
                *old = value.clone();
                *old.decor_mut() = decor;
            }
            (Some(TomlItem::Value(_)), TomlItem::Value(_)) => {}
            (Some(TomlItem::ArrayOfTables(old)), TomlItem::ArrayOfTables(tables)) => {
                let mut remaining = tables.iter();
                old.iter_mut().zip(&mut remaining).for_each(|(old, table)| merge_tables(old, table, orphans));
                remaining.for_each(|table| old.push(move_to_end(table.clone())));
                (tables.len()..old.len()).rev().for_each(|index| _ = old.remove(index));
            }
            (_, TomlItem::ArrayOfTables(tables)) => {
                _ = target.insert(key, TomlItem::ArrayOfTables(tables.iter().cloned().map(move_to_end).collect()))
            }
            _ => _ = target.insert(key, new.clone()),
        }
    }
}

/// Tables are written in the order of their positions, which here come from another document.
fn move_to_end(mut table: Table) -> Table {
    table.set_position(Some(isize::MAX));
    table
}

/// A value without its quoting and comments.
fn parse_value(value: &toml_edit::Value) -> Option<toml::Table> {
    format!("value = {}", value.clone().decorated("", "")).parse().ok()
}
