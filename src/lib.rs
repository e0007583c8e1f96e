//! Perfect mazes as print-ready calendars, puzzle books, solution overlays and carving GIFs.
//!
//! Describe what you want in a [`Job`], whose fields are the command's options. An [`Edition`]
//! carves and lays out the job, and writes any [`Format`] to any writer. The library never
//! prints, and creates no file.
//!
//! ```
//! use mazeprint::{Edition, Format, Job, Layout};
//!
//! let job = Job {
//!     layout: Some(Layout::Calendar),
//!     year: Some(2027),
//!     locale: Some("de".parse()?),
//!     ..Job::default()
//! };
//! let mut pdf = Vec::new();
//! Edition::new(job)?.write(Format::Pdf, &mut pdf)?;
//! assert!(pdf.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`SolvedPicture`] solves a picture of a maze that any program drew.

mod animation;
mod assets;
mod bundled_data;
mod calendar;
mod color;
mod draw;
mod environment;
mod error;
mod export;
mod generate;
mod geometry;
mod grid;
mod image_solver;
mod job;
mod layout;
mod limits;
mod maze;
mod meshing;
mod parallel;
mod pipeline;
mod print;
mod scene;
mod select;
mod simd;
mod table;
mod text;
mod warning;

pub use animation::carving::Animate;
#[cfg(all(target_family = "wasm", feature = "deferred-data"))]
pub use bundled_data::DATA_LOADER;
pub use calendar::events::zones::TimeZoneName;
pub use calendar::locale::Locale;
pub use chrono::{NaiveDate, Weekday};
pub use color::ink::{ColorMode, Ink};
pub use draw::style::{Markers, Solution, Style};
pub use environment::{Environment, SystemEnvironment};
pub use error::{Error, Fault, escape_controls};
pub use export::format::Format;
pub use export::signature::is_own_output;
pub use fontdb;
pub use generate::algorithm::Algorithm;
pub use generate::doors::{Exit, Place};
pub use geometry::units::Length;
pub use grid::kind::{GridKind, Size};
pub use image_solver::solved::{SolveOptions, SolvedPicture};
pub use job::catalog::{OptionInfo, OptionKind, list_bundled_drawings, list_job_options};
pub use job::isbn::Isbn;
pub use job::record::RecipeRecord;
pub use job::schema::{Job, JobFormat};
pub use job::values::{Bytes, CanvasSize, MaskOutline, Seconds, Series, Switch};
pub use layout::kind::Layout;
pub use layout::settings::LogoPosition;
pub use layout::theme::Theme;
pub use maze::difficulty::Level;
pub use pipeline::edition::Edition;
pub use pipeline::output_file::File;
pub use pipeline::parts::is_part_name;
pub use pipeline::preview::PuzzleInfo;
pub use pipeline::shapes::list_shape_names;
pub use print::paper::Paper;
pub use print::printer::{Printer, Stock};
pub use select::plan::Difficulty;
pub use table::archive::{ArchiveEntry, unpack_archive};
pub use warning::{Omission, Warning};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;
