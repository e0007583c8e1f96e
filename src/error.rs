//! Typed errors. Core modules state what went wrong; the messages here name the option that fixes it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::limits;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Why a job could not be done, as a class and a message. [`Fault`] has the details.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are wrong, or contradict one another.
    #[error("{0}")]
    Options(String),
    /// The pages break the printer's rules. Holds every fault found.
    #[error("the printer would refuse this job:\n  - {}", .0.join("\n  - "))]
    Preflight(Vec<String>),
    /// A file could not be read or used, or the work could not be finished.
    #[error("{0}")]
    Failed(String),
    /// The writer refused the output.
    #[error(transparent)]
    Write(#[from] std::io::Error),
}

/// Why a job could not be done, with the values that caused it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is described by its message")]
pub enum Fault {
    #[error("{}", escape_controls(message))]
    InvalidOption { option: &'static str, message: String },
    #[error("{}", escape_controls(&format!("{}: {problem}", path.display())))]
    InvalidJobFile { path: PathBuf, problem: String },
    #[error("{}", escape_controls(&format!("{}: {problem}", path.display())))]
    InvalidFile { path: PathBuf, problem: String },
    #[error("that is {cell_count} cells, and the limit for {scope} is {limit}; choose a smaller --size")]
    TooManyCells { cell_count: u64, limit: u64, scope: &'static str },
    #[error("these mazes have {cell_count} cells together, and the limit is {limit}; lower --count or --size")]
    RunTooLarge { cell_count: u64, limit: u64 },
    #[error(
        "a run can have {} drawings, smooth outlines or irregular grids, with {} cells together; lower --count or --size, or give a mask --outline stepped",
        limits::MESHES,
        limits::RUN_MESH_CELLS
    )]
    TooManyMeshes,
    #[error("one column of triangles is not connected; give --size two columns or more")]
    SingleTriangleColumn,
    #[error("a month needs --size {columns}x{rows} or more for its rooms")]
    MonthTooSmall { columns: u32, rows: u32 },
    #[error("the shape is too thin to cover a cell at {columns}x{rows}; choose a larger --size")]
    ShapeTooThin { columns: u32, rows: u32 },
    #[error(
        "the drawing has no room for a maze at {columns}x{rows}; choose a larger --size, or a drawing with broad areas of flat colour"
    )]
    NoRoomForMaze { columns: u32, rows: u32 },
    #[error("--start and --finish name the same position; move one of them")]
    IdenticalDoors,
    #[error(
        "the maze has no cell at column {column}, row {row}; set --size, and give the door a cell inside it or a side such as `left`"
    )]
    NoSuchCell { column: u32, row: u32 },
    #[error(
        "`{requested}` mazes do not fit this paper legibly, and `{hardest}` is the hardest level that does; choose that, larger --paper, or fewer mazes a page"
    )]
    LevelUnreachable { requested: String, hardest: String },
    #[error("no other maze fits position {number}; choose a larger --size or another --seed")]
    NoAlternativeMaze { number: usize },
    #[error("this size has too few different mazes for {count} puzzles; choose a larger --size or a lower --count")]
    TooFewMazes { count: usize },
    #[error(
        "no font file or installed family is called `{}`{suggestion}; give --font the path of a TTF or OTF file",
        escape_controls(name)
    )]
    UnknownFont { name: String, suggestion: String },
    #[error("no font has the character {character:?} (U+{:04X}) in {text:?}; remove it, or give --font a font that has it", u32::from(*character))]
    MissingGlyph { character: char, text: String },
    #[error("the font {name} cannot be embedded ({reason}); pass --outline-text, or choose another")]
    FontNotEmbeddable { name: String, reason: String },
    #[error("a {format} of {width}x{height} pixels is past the limit of {} megapixels and {max_side} a side; lower --cell, --dpi or --size", max_pixels / 1_000_000)]
    ImageTooLarge { format: &'static str, width: u64, height: u64, max_pixels: u64, max_side: u64 },
    #[error(
        "the GIF does not fit in {max_bytes} bytes even at {fps} frames a second and the least detail; raise --max-bytes, or lower --duration, --size or --canvas"
    )]
    GifTooLarge { max_bytes: u64, fps: u32 },
    #[error("no random seed could be drawn ({0}); pass --seed")]
    NoEntropy(std::io::Error),
    #[error("the {format} could not be encoded: {reason}")]
    Encoding { format: &'static str, reason: String },
    #[error("the printer would refuse this job:\n  - {}", .0.join("\n  - "))]
    Preflight(Vec<String>),
    #[error(transparent)]
    Write(#[from] std::io::Error),
}

/// `text` with its control characters escaped, other than line feeds, so that a terminal shows them and obeys none.
pub fn escape_controls(text: &str) -> String {
    let escape = |character: char| match character {
        '\n' => character.into(),
        _ if character.is_control() => character.escape_debug().to_string(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

impl Fault {
    pub(crate) fn in_file(path: &Path, problem: impl Display) -> Self {
        Self::InvalidFile { path: path.into(), problem: problem.to_string() }
    }

    /// The key of the option to change, where one option is the likely cause.
    pub fn get_option(&self) -> Option<&'static str> {
        Some(match self {
            Self::InvalidOption { option, .. } => option,
            Self::TooManyCells { .. }
            | Self::SingleTriangleColumn
            | Self::MonthTooSmall { .. }
            | Self::ShapeTooThin { .. }
            | Self::NoRoomForMaze { .. }
            | Self::ImageTooLarge { .. } => "size",
            Self::RunTooLarge { .. } | Self::TooManyMeshes | Self::TooFewMazes { .. } => "count",
            Self::IdenticalDoors | Self::NoSuchCell { .. } => "finish",
            Self::LevelUnreachable { .. } => "difficulty",
            Self::NoAlternativeMaze { .. } => "reroll",
            Self::UnknownFont { .. } | Self::MissingGlyph { .. } | Self::FontNotEmbeddable { .. } => "font",
            Self::GifTooLarge { .. } => "max-bytes",
            Self::NoEntropy(_) => "seed",
            Self::Preflight(_) => "printer",
            Self::InvalidJobFile { .. } | Self::InvalidFile { .. } | Self::Encoding { .. } | Self::Write(_) => {
                return None;
            }
        })
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Preflight(faults) => Self::Preflight(faults),
            Fault::Write(error) => Self::Write(error),
            Fault::InvalidFile { .. }
            | Fault::ShapeTooThin { .. }
            | Fault::NoRoomForMaze { .. }
            | Fault::UnknownFont { .. }
            | Fault::MissingGlyph { .. }
            | Fault::FontNotEmbeddable { .. }
            | Fault::GifTooLarge { .. }
            | Fault::NoEntropy(_)
            | Fault::Encoding { .. } => Self::Failed(fault.to_string()),
            _ => Self::Options(fault.to_string()),
        }
    }
}

/// Returns a [`Fault::InvalidOption`] with an option's key and a formatted message.
macro_rules! refuse {
    ($option:expr, $($message:tt)*) => {
        return Err($crate::error::Fault::InvalidOption { option: $option, message: format!($($message)*) }.into())
    };
}
pub(crate) use refuse;

/// A "did you mean" clause for a misspelt name, or an empty string.
pub(crate) fn format_suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed.to_lowercase(), &name.to_lowercase()), name))
        .filter(|(similarity, _)| *similarity > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!(" (did you mean `{name}`?)"))
}
