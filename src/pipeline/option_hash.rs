//! The hash by which a saved job notices that a maze's options have changed.

use std::path::PathBuf;

use chrono::Datelike;

use crate::calendar::month::Month;
use crate::job::record::Hexadecimal;
use crate::job::schema::Job;
use crate::job::values::Series;
use crate::layout::kind::Layout;
use crate::layout::settings::DocumentSettings;
use crate::maze::difficulty::Level;

/// Saved jobs hold this hash, so an option that is not set must add nothing to it.
pub fn hash_options(job: &Job, settings: &DocumentSettings, level: Option<Level>, month: Option<Month>) -> Hexadecimal {
    // Only a file's name counts, so that a job can be moved. The checksum covers its content.
    let list_names = |paths: &[PathBuf]| {
        paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned()).collect::<Vec<_>>()
    };
    let weekday = month
        .filter(|_| settings.layout == Layout::Days)
        .map(|month| [month.first_column(settings.calendar.week_start), month.days()]);
    let is_series = job.get_series() == Series::Illustrated;
    let options = serde_json::json!([
        ["seed", job.seed],
        ["layout", job.layout],
        ["month", month.map(|month| month.first.month())],
        ["days", weekday],
        ["grid", job.grid],
        ["size", job.size],
        ["algorithm", job.algorithm],
        ["difficulty", job.difficulty],
        ["level", level],
        ["series", is_series.then(|| month.is_some() && settings.locale.is_southern())],
        ["straightness", job.straightness],
        ["braid", job.braid],
        ["weave", job.weave],
        ["exit", job.exit],
        ["start", job.start],
        ["finish", job.finish],
        ["mask", list_names(&job.mask)],
        ["mask-text", job.mask_text],
        ["invert-mask", job.invert_mask],
        ["literal-shapes", job.literal_shapes],
        ["art", list_names(&job.art)],
        ["outline", job.outline],
        ["picture", list_names(&job.picture)],
        ["picture-text", job.picture_text],
    ]);
    let is_set = |option: &&serde_json::Value| !option[1].is_null() && !option[1].as_array().is_some_and(Vec::is_empty);
    let text: String = options.as_array().into_iter().flatten().filter(is_set).map(ToString::to_string).collect();
    Hexadecimal::hash_bytes(text.as_bytes())
}

/// Adds the number of re-rolls of the maze at `index` to the hash of its options.
pub fn hash_with_rerolls(job: &Job, index: usize, options_hash: Hexadecimal) -> Hexadecimal {
    let reroll_count = job.reroll.iter().filter(|&&number| number as usize == index + 1).count();
    Hexadecimal(options_hash.0.wrapping_add(reroll_count as u64))
}
