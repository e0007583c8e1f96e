//! The options' definitions as data, for front ends that build their own controls.

use clap::Args;

use crate::assets::drawings::DRAWINGS;
use crate::job::schema::Job;
use crate::job::validation::INTEGER_RANGES;
use crate::maze::difficulty::Level;

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OptionKind {
    /// On or off.
    Flag,
    /// The path of a file that is read.
    File,
    /// A file that is read, or a bundled name.
    FileOrName,
    /// A path that is written.
    Output,
    /// Text as the command line takes it.
    Text,
}

/// One option of a [`Job`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its key in a job file.
    pub key: String,
    /// Its help.
    pub help: String,
    /// The topic that it is listed under.
    pub topic: String,
    /// What it takes.
    pub kind: OptionKind,
    /// It takes several values.
    pub is_list: bool,
    /// The values that it is limited to or that are usual, each with its help.
    pub choices: Vec<[String; 2]>,
    /// The least and the greatest value of an integer.
    pub range: Option<[i64; 2]>,
}

fn list_choices(argument: &clap::Arg, key: &str) -> Vec<[String; 2]> {
    let describe = |value: clap::builder::PossibleValue| {
        [value.get_name().into(), value.get_help().map(ToString::to_string).unwrap_or_default()]
    };
    match key {
        "difficulty" => Level::ALL.iter().filter_map(clap::ValueEnum::to_possible_value).map(describe).collect(),
        _ => argument.get_possible_values().into_iter().map(describe).collect(),
    }
}

/// Every option, in the order of `--help`.
pub fn list_job_options() -> Vec<OptionInfo> {
    let describe = |argument: &clap::Arg| {
        let (key, topic) = (argument.get_long()?, argument.get_help_heading()?);
        let kind = match argument.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str()) {
            "BOOL" => OptionKind::Flag,
            "FILE" | "DIR" if topic == "Output" => OptionKind::Output,
            _ if ["mask", "picture"].contains(&key) => OptionKind::FileOrName,
            "FILE" => OptionKind::File,
            name if name.starts_with("FILE") => OptionKind::FileOrName,
            _ => OptionKind::Text,
        };
        Some(OptionInfo {
            key: key.into(),
            help: argument.get_help()?.to_string(),
            topic: topic.into(),
            kind,
            is_list: matches!(argument.get_action(), clap::ArgAction::Append),
            choices: if kind == OptionKind::Flag { Vec::new() } else { list_choices(argument, key) },
            range: INTEGER_RANGES.iter().find(|range| range.0 == key).map(|range| [range.1, range.2]),
        })
    };
    Job::augment_args(clap::Command::new("job")).get_arguments().filter_map(describe).collect()
}

/// The name and the SVG source of each bundled drawing.
pub fn list_bundled_drawings() -> impl Iterator<Item = (&'static str, &'static str)> {
    DRAWINGS.iter().map(|drawing| (drawing.name, drawing.svg))
}
