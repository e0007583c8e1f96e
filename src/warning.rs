//! Typed warnings: what the user should know about a job that succeeded.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// Something that the user should know about a job that succeeded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is described by its message")]
pub enum Warning {
    #[error(
        "this job has a seed and no `format`, so it is read as format 1 and keeps its mazes; run it with --save-job to move up and keep them, or add `format = 2` for new mazes"
    )]
    InferredFormat1,
    #[error("{options}: no effect on this run; {} {reason}", if options.contains(',') { "each" } else { "it" })]
    UnusedOptions { options: String, reason: &'static str },
    #[error("{}: left out {count} {omission}", path.display())]
    EventsOmitted { path: PathBuf, count: usize, omission: Omission },
    #[error("{} cannot be seen against the page's background; give one in another colour, as --logo-dark for dark pages", .0.display())]
    InvisibleLogo(PathBuf),
    #[error("{}: left out the column {header:?}, which is not an option of a puzzle", path.display())]
    UnusedColumn { path: PathBuf, header: String },
    #[error("{} has no events {span}", path.display())]
    NoEvents { path: PathBuf, span: String },
    #[error("{} has gradients, masks, filters, blending or images, or transparency that the printer refuses, so it is placed as pixels", .0.display())]
    RasterizedLogo(PathBuf),
    #[error("left out {0} speck(s) of the shape, too small to hold a path; a larger --size may keep them")]
    SpecksDropped(usize),
    #[error(
        "mazes of this size and shape run from `{easiest}` to `{hardest}`, so the nearest to the level were chosen"
    )]
    NearestLevel { easiest: String, hardest: String },
    #[error("with these sizes, shapes and algorithms the months are not all harder than the month before")]
    ScoresNotRising,
    #[error(
        "the drawings have too few cells for this --difficulty on this paper, so the mazes are plain; larger --paper may keep them"
    )]
    SeriesDropped,
    #[error("added {added_count} ruled pages, because {printer} binds no fewer than {page_count}")]
    PagesAdded { added_count: usize, printer: String, page_count: usize },
    #[error("a photo prints at {dpi:.0} dpi, and will look soft under 150; give --photo a larger image")]
    CoarsePhoto { dpi: f64 },
    #[error("a GIF cannot erase to transparency, so its background is white")]
    OpaqueGif,
    #[error("to fit {max_bytes} bytes, chose --fps {fps} and --cell {cell_pixels:.0}px")]
    GifReduced { max_bytes: u64, fps: u32, cell_pixels: f64 },
    #[error("to fit {max_bytes} bytes, chose --fps {fps} and up to {color_count} colours")]
    GifSimplified { max_bytes: u64, fps: u32, color_count: usize },
}

/// Collects warnings from any thread, each once.
#[derive(Default)]
pub struct WarningLog(Mutex<Vec<Warning>>);

impl WarningLog {
    pub fn add(&self, warning: Warning) {
        let mut warnings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn to_vec(&self) -> Vec<Warning> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// What an event file held that is not printed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is described by its message")]
pub enum Omission {
    #[error("row(s) outside the calendar{}", if *may_be_birthdays { "; dates in a column headed Birthday repeat every year" } else { "" })]
    OutsideCalendar { may_be_birthdays: bool },
    #[error("private event(s); --include-private prints them")]
    Private,
    #[error("person(s) with no date")]
    PersonWithoutDate,
    #[error("row(s) with no date, on line {0}")]
    LinesWithoutDate(String),
    #[error("sheet(s) with no column of dates: {0}")]
    SheetsWithoutDate(String),
    #[error("column(s) of dates, number {0}; head one Date, End or Birthday to use it")]
    DateColumns(String),
}
