//! Reads job files.

use std::path::Path;

use clap::Args;
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use strum::VariantNames;
use toml::{Table, Value};

use crate::assets::files::read_text;
use crate::calendar::words::Word;
use crate::environment::{Environment, SystemEnvironment};
use crate::error::{Error, Fault, Result, format_suggestion};
use crate::job::lenient::LenientValue;
use crate::job::migration::is_format1_key;
use crate::job::schema::{Job, JobFormat};

pub const CURRENT_FORMAT: i64 = 2;
const MONTH_KEYS: &str = "caption accent grid algorithm style size difficulty art mask mask-text outline picture picture-text start-picture finish-picture theme background wall-color photo";
/// Keys whose text may list several values, as on the command line.
const COMMA_SEPARATED_KEYS: [&str; 3] = ["grid", "reroll", "holidays"];

pub fn normalize_key(key: &str) -> String {
    key.trim().to_lowercase().replace(['_', ' '], "-")
}

/// From 1 to 12, for `3` or `march`.
pub fn parse_month_number(name: &str) -> Option<u32> {
    let number = name.parse().ok().filter(|number| (1..=12).contains(number));
    number.or(name.parse().ok().map(|month: chrono::Month| month.number_from_month()))
}

impl Job {
    /// Reads a TOML job file. Its paths are relative to its own directory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::load_with_environment(path.as_ref(), &SystemEnvironment)?)
    }

    /// As [`Self::load`], with the file read from `environment`.
    pub fn load_with_environment(path: &Path, environment: &dyn Environment) -> Result<Self> {
        let job = Self::parse_toml(&read_text(environment, path)?);
        let mut job = job.map_err(|problem| Fault::InvalidJobFile { path: path.into(), problem })?;
        let directory = path.parent().unwrap_or(Path::new(""));
        job.visit_paths(&|name| environment.is_file(&directory.join(name)), &mut |path| *path = directory.join(&path));
        Ok(job)
    }

    fn parse_toml(text: &str) -> Result<Self, String> {
        let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            format!("line {line}: {}", error.message().trim().replace('\n', "; "))
        })?;
        let format = detect_format(&table)?;
        table.remove("format");
        let recipes = table.remove("recipe").map(Value::try_into).transpose().map_err(|error: toml::de::Error| {
            format!(
                "a [[recipe]] table is damaged ({}); restore it, or delete it to choose that maze again",
                error.message().trim()
            )
        })?;
        let mut take_section = |name: &str| match table.remove(name) {
            None => Ok(Table::new()),
            Some(Value::Table(section)) => Ok(section),
            Some(_) => Err(format!("`{name}` heads a table, as in [month.march] or [words]")),
        };
        let (words, months) = (take_section("words")?, take_section("month")?);
        let mut job = Self { format, recipe: recipes.unwrap_or_default(), ..Self::parse_options(table, None)? };
        for (key, word) in words {
            if !Word::VARIANTS.contains(&key.as_str()) {
                let suggestion = format_suggestion(&key, Word::VARIANTS.iter().copied());
                return Err(format!("unknown word `{key}`{suggestion}; the words are {}", Word::VARIANTS.join(", ")));
            }
            let word = word.as_str().ok_or_else(|| format!("the word `{key}` must be text in quotes"))?;
            job.words.insert(key, word.into());
        }
        for (name, options) in months {
            let (Some(number), Value::Table(options)) = (parse_month_number(&name), options) else {
                return Err(format!("`{name}` is not a month; write [month.3] or [month.march]"));
            };
            let own = Self::parse_options(options, Some(MONTH_KEYS))
                .map_err(|problem| format!("[month.{name}]: {problem}"))?;
            if job.month.insert(number, own).is_some() {
                return Err(format!("month {number} has two tables; merge them"));
            }
        }
        Ok(job)
    }

    /// `allowed_keys` are separated by spaces; none allows every option.
    pub(crate) fn parse_options(table: Table, allowed_keys: Option<&str>) -> Result<Self, String> {
        let command = allowed_keys.is_none().then(|| Self::augment_args(clap::Command::new("job")));
        let option_keys = command.iter().flat_map(clap::Command::get_arguments).filter_map(clap::Arg::get_long);
        let known_keys: Vec<&str> =
            option_keys.chain(allowed_keys.into_iter().flat_map(|keys| keys.split(' '))).collect();
        let mut options = Vec::new();
        for (typed, value) in table {
            let key = normalize_key(&typed);
            if !known_keys.contains(&key.as_str()) {
                let choices =
                    allowed_keys.map_or_else(String::new, |_| format!("; the keys here are {}", known_keys.join(", ")));
                return Err(format!(
                    "unknown key `{typed}`{}{choices}",
                    format_suggestion(&key, known_keys.iter().copied())
                ));
            }
            let value =
                if COMMA_SEPARATED_KEYS.contains(&key.as_str()) { Value::Array(split_at_commas(value)) } else { value };
            options.push((key, value));
        }
        let deserialize = |options: &[(String, Value)]| {
            Self::deserialize(MapDeserializer::new(
                options.iter().map(|(key, value)| (key.as_str(), LenientValue(value.clone()))),
            ))
        };
        deserialize(&options).map_err(|error| {
            let cause =
                options.chunks(1).find_map(|option| Some(format!("`{}`: {}", option[0].0, deserialize(option).err()?)));
            cause.unwrap_or_else(|| error.to_string())
        })
    }
}

fn split_at_commas(value: Value) -> Vec<Value> {
    match value {
        Value::String(text) => text.split(',').map(Value::from).collect(),
        Value::Array(values) => values.into_iter().flat_map(split_at_commas).collect(),
        other => vec![other],
    }
}

fn detect_format(table: &Table) -> Result<JobFormat, String> {
    let month_tables =
        table.get("month").and_then(Value::as_table).into_iter().flat_map(Table::values).filter_map(Value::as_table);
    let keys: Vec<String> =
        table.keys().chain(month_tables.flat_map(Table::keys)).map(|key| normalize_key(key)).collect();
    let parse_number =
        |value: &Value| value.as_str().and_then(|text| text.trim().parse().ok()).map_or(value.clone(), Value::Integer);
    match table.get("format").map(parse_number) {
        None if keys.iter().any(|key| key == "seed") && keys.iter().all(|key| is_format1_key(key)) => {
            Ok(JobFormat::InferredFormat1)
        }
        Some(Value::Integer(1)) => Ok(JobFormat::Format1),
        None | Some(Value::Integer(CURRENT_FORMAT)) => Ok(JobFormat::Format2),
        Some(other) => {
            Err(format!("this mazeprint reads job formats 1 and {CURRENT_FORMAT}, not {other}; install a newer one"))
        }
    }
}
