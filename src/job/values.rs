//! How option values are read from text, and written back to a job file.

use std::fmt::{self, Display};
use std::str::FromStr;

use chrono::Weekday;
use clap::ValueEnum;
use serde::{Serialize, Serializer};

use crate::animation::carving::Animate;
use crate::calendar::events::zones::TimeZoneName;
use crate::calendar::locale::Locale;
use crate::color::ink::{ColorMode, Ink};
use crate::draw::style::{Markers, Solution, Style};
use crate::error::format_suggestion;
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::{Exit, Place};
use crate::geometry::units::{Length, parse_quantity};
use crate::grid::kind::{GridKind, Size};
use crate::job::isbn::Isbn;
use crate::layout::kind::Layout;
use crate::layout::settings::LogoPosition;
use crate::layout::theme::Theme;
use crate::limits;
use crate::maze::difficulty::Level;
use crate::print::paper::Paper;
use crate::print::printer::{Printer, Stock};
use crate::select::plan::Difficulty;

/// Names ignore letter case, a value may be negative so that its own error is given, and a
/// flag may be written `--flag=false` to turn off what a job file turns on.
pub fn configure_argument(argument: clap::Arg) -> clap::Arg {
    if argument.get_value_parser().type_id() == std::any::TypeId::of::<bool>() {
        argument
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL")
            .hide_possible_values(true)
    } else {
        let is_measure =
            ["size", "cell", "wall", "margin", "bleed", "duration", "hold"].contains(&argument.get_id().as_str());
        argument.ignore_case(true).allow_negative_numbers(true).allow_hyphen_values(is_measure)
    }
}

pub fn parse_share(text: &str) -> Result<f64, String> {
    let share = parse_quantity(&text.replace('%', "pc")).and_then(|(amount, unit)| {
        [("", 1.0), ("pc", 100.0)].into_iter().find(|form| form.0 == unit).map(|form| amount / form.1)
    });
    share.ok_or_else(|| "give a number from 0 to 1, such as 0.3".into())
}

pub fn parse_weekday(text: &str) -> Result<Weekday, String> {
    text.trim().parse().map_err(|_| "give a weekday in English, such as monday or sun".into())
}

/// On or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Switch {
    /// Shown
    #[value(alias = "true")]
    On,
    /// Not shown
    #[value(alias = "false")]
    Off,
}

/// A time, made by parsing `8s`, `1.5` or `500ms`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds {
    pub(crate) hundredths: u32,
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let units = [("", 1.0), ("s", 1.0), ("sec", 1.0), ("ms", 0.001), ("min", 60.0)];
        let seconds = parse_quantity(text)
            .and_then(|(amount, unit)| Some(amount * units.iter().find(|known| known.0 == unit)?.1));
        let time = seconds
            .filter(|&seconds| seconds <= limits::SECONDS)
            .map(|seconds| Self { hundredths: (seconds * 100.0).round() as u32 });
        time.ok_or_else(|| format!("give a time up to {}s, such as 8s or 500ms", limits::SECONDS))
    }
}

impl Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}s", f64::from(self.hundredths) / 100.0)
    }
}

/// A file size, made by parsing `5MB`, `500kB`, `2MiB` or a number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub(crate) u64);

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let units = [("", 1.0), ("k", 1e3), ("m", 1e6), ("g", 1e9), ("ki", 1024.0), ("mi", 1_048_576.0)];
        let bytes = parse_quantity(text).and_then(|(amount, unit)| {
            Some(amount * units.iter().find(|known| known.0 == unit.trim_end_matches('b'))?.1)
        });
        bytes
            .filter(|&bytes| bytes >= 1.0)
            .map(|bytes| Self(bytes as u64))
            .ok_or_else(|| "give a size such as 5MB or 500kB".into())
    }
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}B", self.0)
    }
}

/// A picture's size in pixels, made by parsing `1080x1350`, `square`, `portrait`, `story` or `banner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CanvasSize(pub(crate) [u32; 2]);

impl FromStr for CanvasSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace("px", "");
        let pixels = match text.trim() {
            "square" => "1080",
            "portrait" => "1080x1350",
            "story" => "1080x1920",
            "banner" => "1500x500",
            other => other,
        };
        let sides = pixels.parse().ok().map(|Size { columns, rows }| [columns, rows]);
        let sides = sides.filter(|sides| sides.iter().all(|side| limits::CANVAS_SIDES.contains(side)));
        sides.map(Self).ok_or_else(|| format!("give a width and a height from {} to {} pixels, such as 1080x1350, or square, portrait, story or banner", limits::CANVAS_SIDES.start(), limits::CANVAS_SIDES.end()))
    }
}

impl Display for CanvasSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.0[0], self.0[1])
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (columns, rows) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=limits::SIDE).contains(side));
        let size = side(columns).zip(side(rows)).map(|(columns, rows)| Self { columns, rows });
        size.ok_or_else(|| {
            format!(
                "give columns and rows from 1 to {}, such as 30x20, up to {} cells in all",
                limits::SIDE,
                limits::LEAN_CELLS
            )
        })
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        match [from, to].map(|level| Level::from_str(level.trim(), true)) {
            [Ok(from), Ok(to)] if from <= to => Ok(Self { from, to }),
            _ => Err("the levels are kids, easy, medium, hard and expert, and a ramp names the easier first, as in easy..hard".into()),
        }
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.from == self.to { self.from.fmt(f) } else { write!(f, "{}..{}", self.from, self.to) }
    }
}

const PLACES: [(&str, Place); 6] = [
    ("top", Place::Top),
    ("right", Place::Right),
    ("bottom", Place::Bottom),
    ("left", Place::Left),
    ("center", Place::Center),
    ("centre", Place::Center),
];

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named =
            PLACES.iter().find(|position| position.0.eq_ignore_ascii_case(text.trim())).map(|position| position.1);
        let cell = text
            .split_once(',')
            .and_then(|(column, row)| Some(Self::Cell(column.trim().parse().ok()?, row.trim().parse().ok()?)));
        named.or(cell).ok_or_else(|| "give top, right, bottom, left, center, or a column and row such as 1,5".into())
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(column, row) => write!(f, "{column},{row}"),
            named => f.write_str(PLACES.iter().find(|position| position.1 == *named).map_or("", |position| position.0)),
        }
    }
}

macro_rules! saved_as_typed {
    ($($value:ty),*) => {$(
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $value {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
saved_as_typed!(Bytes, CanvasSize, Difficulty, Ink, Isbn, Length, Locale, Paper, Place, Seconds, Size, TimeZoneName);

macro_rules! shown_as_typed {
    ($($choice:ty),*) => {$(
        impl Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
            }
        }

        impl<'de> serde::Deserialize<'de> for $choice {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                parse_choice(&<String as serde::Deserialize>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    )*};
}
shown_as_typed!(
    Algorithm,
    Animate,
    ColorMode,
    Exit,
    GridKind,
    Layout,
    Level,
    LogoPosition,
    Markers,
    MaskOutline,
    Printer,
    Series,
    Solution,
    Stock,
    Style,
    Switch,
    Theme
);

fn parse_choice<T: ValueEnum + Display>(text: &str) -> Result<T, String> {
    T::from_str(text.trim(), true).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(T::to_string).collect();
        format!(
            "`{text}` is not one of {}{}",
            names.join(", "),
            format_suggestion(text, names.iter().map(String::as_str))
        )
    })
}

/// How a mask's edge is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MaskOutline {
    /// The shape's true outline
    Smooth,
    /// Whole cells
    Stepped,
}

/// What the mazes of a run look like, where no option gives them a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Series {
    /// A bundled drawing for each maze
    Illustrated,
    /// Black rectangles
    Plain,
}
