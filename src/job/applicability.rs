//! Which runs each option affects. An option that is not in the table affects every run.

use std::path::PathBuf;

use crate::animation::carving::Animate;
use crate::draw::style::Solution;
use crate::generate::algorithm::Algorithm;
use crate::job::schema::Job;
use crate::job::values::Series;
use crate::layout::kind::{Layout, LayoutTraits};
use crate::maze::difficulty::Level;
use crate::print::printer::Printer;
use crate::select::plan::Difficulty;
use crate::warning::Warning;

/// What a run makes.
struct RunShape<'a> {
    job: &'a Job,
    traits: LayoutTraits,
    /// A library's caller names no outputs, and may ask for any format.
    has_outputs: bool,
}

impl RunShape<'_> {
    fn writes_any(&self, outputs: &[&Option<PathBuf>]) -> bool {
        !self.has_outputs || outputs.iter().any(|output| output.is_some())
    }

    fn has_text_areas(&self) -> bool {
        self.traits.is_paged || self.job.canvas.is_some()
    }

    fn has_shape(&self) -> bool {
        self.job.month.values().chain([self.job]).any(Job::has_shape)
    }
}

/// Keys, the test of a run that they affect, and the end of the warning if it fails.
type Rule = (&'static str, fn(&RunShape) -> bool, &'static str);

const RULES: &[Rule] = &[
    (
        "first-month months week-start week-numbers events holidays month",
        |run| run.traits.has_months,
        "applies to calendars; choose a --layout with months",
    ),
    ("year", |run| run.traits.has_months || run.traits.is_bound, "applies to calendars and books"),
    ("include-private", |run| !run.job.events.is_empty(), "applies to --events"),
    (
        "time-zone",
        |run| !run.job.events.is_empty() || run.job.moon_phases == Some(true),
        "applies to --events and --moon-phases",
    ),
    ("photo", |run| run.traits.has_months && !run.traits.has_rooms, "applies to --layout calendar and spread"),
    (
        "cover-photo back-cover moon-phases",
        |run| run.traits.has_months && !run.traits.is_one_maze,
        "applies to --layout calendar, spread and days",
    ),
    ("cover-art", |run| run.job.get_layout().has_cover(), "applies to a calendar's or a book's cover"),
    ("footer qr", |run| run.traits.is_paged && !run.traits.is_bound, "applies to calendars and worksheets"),
    ("logo-size logo-position", |run| run.job.logo.is_some() || run.job.logo_dark.is_some(), "applies to --logo"),
    ("editable-text", |run| run.writes_any(&[&run.job.svg, &run.job.parts]), "applies to --svg and --parts"),
    ("per-page", |run| run.traits.is_paged && !run.traits.has_months, "applies to --layout book and page"),
    ("blurb cover-guides", |run| run.writes_any(&[&run.job.book_cover]), "applies to --book-cover"),
    (
        "mix",
        |run| !run.job.has_own_form() && !run.traits.has_rooms,
        "applies to mazes with no --grid, --mask, --picture or --art",
    ),
    ("blank-backs subtitle author isbn", |run| run.traits.is_bound, "applies to --layout book"),
    (
        "solutions-per-page",
        |run| run.traits.is_paged && run.job.solution.unwrap_or(run.traits.default_solution) == Solution::Separate,
        "applies to pages with --solution separate",
    ),
    ("paper landscape", |run| run.traits.is_paged, "applies to pages; choose another --layout"),
    ("logo logo-dark caption", |run| run.has_text_areas(), "applies to pages and to --canvas"),
    ("canvas", |run| run.writes_any(&[&run.job.gif, &run.job.png, &run.job.svg]), "applies to --gif, --png and --svg"),
    (
        "printer bleed crop-marks",
        |run| run.traits.is_paged || run.writes_any(&[&run.job.pdf]),
        "applies to pages and to --pdf",
    ),
    (
        "stock",
        |run| {
            run.job.printer == Some(Printer::Kdp)
                || run.job.book_cover.is_some() && run.job.printer != Some(Printer::Lulu)
        },
        "applies to --printer kdp",
    ),
    (
        "color-mode icc outline-text",
        |run| run.writes_any(&[&run.job.pdf, &run.job.parts, &run.job.book_cover]),
        "applies to --pdf, --parts and --book-cover",
    ),
    ("pdf-date", |run| run.job.icc.is_some(), "applies to a PDF with --icc"),
    (
        "animate duration fps hold plays trail poster max-bytes",
        |run| run.writes_any(&[&run.job.gif]),
        "applies to --gif",
    ),
    (
        "title",
        |run| run.has_text_areas() || run.writes_any(&[&run.job.pdf, &run.job.svg, &run.job.html]),
        "applies to pages, --canvas, --pdf, --svg and --html",
    ),
    (
        "font",
        |run| run.has_text_areas() || run.job.mask_text.is_some() || run.job.picture_text.is_some(),
        "applies to pages and to text shapes",
    ),
    ("invert-mask literal-shapes outline", |run| run.has_shape(), "applies to --mask and --picture"),
    (
        "solution-color",
        |run| {
            run.job.solution.unwrap_or(run.traits.default_solution) != Solution::None
                || run.job.animate.is_some_and(|animate| !matches!(animate, Animate::Carve | Animate::Walk))
        },
        "applies to a run with a --solution",
    ),
    (
        "theme markers wall margin dpi wall-color background accent",
        |run| {
            run.writes_any(&[
                &run.job.pdf,
                &run.job.png,
                &run.job.svg,
                &run.job.gif,
                &run.job.html,
                &run.job.parts,
                &run.job.book_cover,
            ])
        },
        "applies to pictures and pages, not to --text or --json",
    ),
    (
        "size grid algorithm straightness braid weave difficulty reroll exit start finish art series mask mask-text picture picture-text",
        |run| run.job.maze.is_none(),
        "applies to new mazes, not to those of --maze",
    ),
];

impl Job {
    pub(crate) fn get_layout(&self) -> Layout {
        self.layout.unwrap_or(match &self.pdf {
            _ if self.book_cover.is_some() => Layout::Book,
            Some(_) if self.list.is_some() => Layout::Book,
            Some(_) => Layout::Calendar,
            None => Layout::Maze,
        })
    }

    /// True if an option sets the maze's form, or needs a lattice of whole cells.
    pub(crate) fn needs_plain_series(&self) -> bool {
        let needs_lattice = self.weave.is_some_and(|weave| weave > 0.0)
            || self.straightness.is_some()
            || self.algorithm.is_some_and(Algorithm::needs_rows);
        let has_form = !self.grid.is_empty() || self.size.is_some() || self.has_shape() || self.mix == Some(true);
        self.art.is_empty() && (has_form || needs_lattice)
    }

    pub(crate) fn has_own_form(&self) -> bool {
        !self.grid.is_empty() || !self.art.is_empty() || self.has_shape()
    }

    pub(crate) fn get_series(&self) -> Series {
        let is_illustrated = self.get_layout().traits().has_seasons && !self.needs_plain_series();
        self.series.unwrap_or(if is_illustrated { Series::Illustrated } else { Series::Plain })
    }

    /// True if a book or a worksheet takes the design for children.
    pub(crate) fn is_for_children(&self) -> bool {
        let (traits, is_young) =
            (self.get_layout().traits(), |levels: Difficulty| levels.from == Level::Kids && levels.to <= Level::Easy);
        traits.is_paged && !traits.has_months && !self.is_format1() && self.difficulty.is_some_and(is_young)
    }

    /// True if a calendar's pages take the illustrated design.
    pub(crate) fn is_illustrated(&self) -> bool {
        self.get_layout().traits().has_seasons && self.get_series() == Series::Illustrated
    }

    pub(crate) fn has_shape(&self) -> bool {
        !self.mask.is_empty() || !self.picture.is_empty() || self.mask_text.is_some() || self.picture_text.is_some()
    }
}

pub fn list_unused_options(job: &Job) -> Vec<Warning> {
    let mut options = Job { recipe: Vec::new(), ..job.clone() };
    let run = RunShape {
        job,
        traits: job.get_layout().traits(),
        has_outputs: options.get_outputs_mut().iter().any(|output| output.is_some()),
    };
    let Ok(serde_json::Value::Object(values)) = serde_json::to_value(options) else { return Vec::new() };
    let is_set = |key: &&str| {
        values.get(*key).is_some_and(|value| !["null", "[]", "{}", "false"].contains(&value.to_string().as_str()))
    };
    let build_warning = |&(keys, _, reason): &Rule| {
        let names: Vec<String> = keys
            .split(' ')
            .filter(is_set)
            .map(|key| if key == "month" { "[month]".into() } else { format!("--{key}") })
            .collect();
        (!names.is_empty()).then(|| Warning::UnusedOptions { options: names.join(", "), reason })
    };
    RULES.iter().filter(|rule| !rule.1(&run)).filter_map(build_warning).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_in_the_table_is_an_option() {
        let options = serde_json::to_value(Job::default()).unwrap();
        assert_eq!(RULES.iter().flat_map(|rule| rule.0.split(' ')).find(|key| options.get(key).is_none()), None);
    }
}
