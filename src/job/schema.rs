//! A job: every option, defined once for the command line, job files and the library.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chrono::{NaiveDate, Weekday};

use crate::animation::carving::Animate;
use crate::calendar::events::zones::TimeZoneName;
use crate::calendar::locale::Locale;
use crate::color::ink::{ColorMode, Ink};
use crate::draw::style::{Markers, Solution, Style};
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::{Exit, Place};
use crate::geometry::units::Length;
use crate::grid::kind::{GridKind, Size};
use crate::job::isbn::Isbn;
use crate::job::record::RecipeRecord;
use crate::job::values::{
    Bytes, CanvasSize, MaskOutline, Seconds, Series, Switch, configure_argument, parse_share, parse_weekday,
};
use crate::layout::kind::Layout;
use crate::layout::settings::LogoPosition;
use crate::layout::theme::Theme;
use crate::print::paper::Paper;
use crate::print::printer::{Printer, Stock};
use crate::select::plan::Difficulty;

/// What to make. Each field is the long option and the job-file key of the same name, and
/// takes its default when it is `None` or empty.
///
/// The paths of the outputs are for the caller to write to: the library writes no file.
#[derive(Clone, Debug, Default, clap::Args, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[command(about = None, long_about = None, mut_args = configure_argument)]
pub struct Job {
    /// Write a PDF: a calendar, unless --layout says otherwise
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub pdf: Option<PathBuf>,
    /// Write a PNG, or a numbered one for each page
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub png: Option<PathBuf>,
    /// Write an SVG, or a numbered one for each page
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub svg: Option<PathBuf>,
    /// Write an animation of the carving
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub gif: Option<PathBuf>,
    /// Write a web page on which the maze can be played
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub html: Option<PathBuf>,
    /// Write the maze in characters; with --style blocks, as a tile map
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub text: Option<PathBuf>,
    /// Write cells, passages, solutions and events as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub json: Option<PathBuf>,
    /// Write each maze, solution and date grid by itself, with an index
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub parts: Option<PathBuf>,
    /// Write a book's wraparound cover, as PDF, PNG or SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub book_cover: Option<PathBuf>,
    /// What to make of the mazes
    #[arg(long, help_heading = "Output")]
    pub layout: Option<Layout>,
    /// Where solutions go: separate for calendars and books, otherwise none
    #[arg(long, value_name = "WHERE", help_heading = "Output")]
    pub solution: Option<Solution>,

    /// Draw the mazes of a JSON output again
    #[arg(long, value_name = "FILE", help_heading = "Maze")]
    pub maze: Option<PathBuf>,
    /// Columns and rows, such as 30x20, or 30 for both; a circle's rings
    #[arg(long, help_heading = "Maze")]
    pub size: Option<Size>,
    /// The same seed gives the same mazes; one is drawn if none is given
    #[arg(long, value_name = "N", help_heading = "Maze")]
    #[serde(serialize_with = "serialize_seed")]
    pub seed: Option<u64>,
    /// How many mazes: 1, or 24 for a book
    #[arg(long, value_name = "N", help_heading = "Maze")]
    pub count: Option<u32>,
    /// The cells' shape; several, separated by commas, take turns
    #[arg(long, value_delimiter = ',', help_heading = "Maze")]
    pub grid: Vec<GridKind>,
    /// How passages are carved
    #[arg(long, value_name = "NAME", help_heading = "Maze")]
    pub algorithm: Option<Algorithm>,
    /// From 0, twisty, to 1, long straight runs; 0.5 is unbiased
    #[arg(long, value_name = "0..1", value_parser = parse_share, help_heading = "Maze")]
    pub straightness: Option<f64>,
    /// The share of dead ends to remove, which makes loops
    #[arg(long, value_name = "0..1", value_parser = parse_share, help_heading = "Maze")]
    pub braid: Option<f64>,
    /// How often passages cross on bridges, on the square grid
    #[arg(long, value_name = "0..1", value_parser = parse_share, help_heading = "Maze")]
    pub weave: Option<f64>,
    /// kids, easy, medium, hard or expert, or a ramp such as easy..hard
    #[arg(long, value_name = "LEVEL", help_heading = "Maze")]
    pub difficulty: Option<Difficulty>,
    /// Replace the Nth maze and keep the others; repeat for another
    #[arg(long, value_name = "N", value_delimiter = ',', help_heading = "Maze")]
    pub reroll: Vec<u32>,

    /// How the doors are chosen
    #[arg(long, help_heading = "Doors")]
    pub exit: Option<Exit>,
    /// top, right, bottom, left, center, or COLUMN,ROW from 1,1
    #[arg(long, value_name = "PLACE", help_heading = "Doors")]
    pub start: Option<Place>,
    /// As --start
    #[arg(long, value_name = "PLACE", help_heading = "Doors")]
    pub finish: Option<Place>,
    /// A picture at the start: a file, a bundled name or an emoji
    #[arg(long, value_name = "FILE_OR_NAME", help_heading = "Doors")]
    pub start_picture: Option<PathBuf>,
    /// A picture at the finish
    #[arg(long, value_name = "FILE_OR_NAME", help_heading = "Doors")]
    pub finish_picture: Option<PathBuf>,

    /// Make a coloured drawing the maze: an SVG, a bitmap, a bundled name or an emoji; several take turns
    #[arg(long, value_name = "FILE_OR_NAME", help_heading = "Shape")]
    pub art: Vec<PathBuf>,
    /// A bundled drawing for each maze, as calendars have, or black rectangles
    #[arg(long, help_heading = "Shape")]
    pub series: Option<Series>,
    /// A mask's edge: smooth on pages, otherwise stepped
    #[arg(long, help_heading = "Shape")]
    pub outline: Option<MaskOutline>,
    /// Shape the maze like a picture, a text grid or a named shape such as heart; several take turns
    #[arg(long, value_name = "FILE", help_heading = "Shape")]
    pub mask: Vec<PathBuf>,
    /// Shape the maze like some text
    #[arg(long, value_name = "TEXT", conflicts_with = "mask", help_heading = "Shape")]
    pub mask_text: Option<String>,
    /// Take shapes as they are: fill no line drawing, drop no white box and wrap no text
    #[arg(long, help_heading = "Shape")]
    pub literal_shapes: Option<bool>,
    /// Use the ground of the mask or picture, not its ink
    #[arg(long, help_heading = "Shape")]
    pub invert_mask: Option<bool>,
    /// Hide a picture or named shape that the solution draws; several take turns
    #[arg(long, value_name = "FILE", help_heading = "Shape")]
    pub picture: Vec<PathBuf>,
    /// Hide some text that the solution draws; {month} is the month's number
    #[arg(long, value_name = "TEXT", conflicts_with = "picture", help_heading = "Shape")]
    pub picture_text: Option<String>,

    /// The design of the pages
    #[arg(long, value_name = "NAME", help_heading = "Look")]
    pub theme: Option<Theme>,
    /// How walls are drawn
    #[arg(long, help_heading = "Look")]
    pub style: Option<Style>,
    /// How the start and finish are marked
    #[arg(long, help_heading = "Look")]
    pub markers: Option<Markers>,
    /// The pitch: a corridor and one wall, in mm, cm, in, pt or px
    #[arg(long, value_name = "LEN", help_heading = "Look")]
    pub cell: Option<Length>,
    /// The walls' thickness
    #[arg(long, value_name = "LEN", help_heading = "Look")]
    pub wall: Option<Length>,
    /// The space round the maze or the page
    #[arg(long, value_name = "LEN", help_heading = "Look")]
    pub margin: Option<Length>,
    /// Pixels to the inch: 300 for pages and for a --cell in print units, otherwise 96
    #[arg(long, value_name = "N", help_heading = "Look")]
    pub dpi: Option<u32>,
    /// A CSS colour, cmyk(0,85,50,10) or spot(NAME,0,85,50,10)
    #[arg(long, value_name = "COLOR", help_heading = "Look")]
    pub wall_color: Option<Ink>,
    /// A colour, or none for transparent
    #[arg(long, value_name = "COLOR", help_heading = "Look")]
    pub background: Option<Ink>,
    /// The colour of markers, weekends and the year
    #[arg(long, value_name = "COLOR", help_heading = "Look")]
    pub accent: Option<Ink>,
    /// The colour of the route, if not the accent
    #[arg(long, value_name = "COLOR", help_heading = "Look")]
    pub solution_color: Option<Ink>,
    /// A TTF or OTF file, or an installed family
    #[arg(long, value_name = "FILE_OR_FAMILY", help_heading = "Look")]
    pub font: Option<PathBuf>,
    /// The title on the cover, the pages and the file
    #[arg(long, value_name = "TEXT", help_heading = "Look")]
    pub title: Option<String>,
    /// A line under the heading
    #[arg(long, value_name = "TEXT", help_heading = "Look")]
    pub caption: Option<String>,
    /// An SVG, PNG or JPEG for the cover and the footers
    #[arg(long, value_name = "FILE", help_heading = "Brand")]
    pub logo: Option<PathBuf>,

    /// The logo for dark backgrounds
    #[arg(long, value_name = "FILE", help_heading = "Brand")]
    pub logo_dark: Option<PathBuf>,
    /// The length of the logo's longer side in the footers
    #[arg(long, value_name = "LEN", help_heading = "Brand")]
    pub logo_size: Option<Length>,
    /// Where the logo stands in the footers: right unless given
    #[arg(long, value_name = "WHERE", help_heading = "Brand")]
    pub logo_position: Option<LogoPosition>,
    /// Text at the foot of every month or worksheet
    #[arg(long, value_name = "TEXT", help_heading = "Brand")]
    pub footer: Option<String>,
    /// A photo beside each month's maze and on the cover; several take turns
    #[arg(long, value_name = "FILE", help_heading = "Brand")]
    pub photo: Vec<PathBuf>,
    /// The cover's own photo, or none
    #[arg(long, value_name = "FILE", help_heading = "Brand")]
    pub cover_photo: Option<PathBuf>,
    /// The drawing on the cover, as for --art
    #[arg(long, value_name = "FILE_OR_NAME", help_heading = "Brand")]
    pub cover_art: Option<PathBuf>,
    /// End a calendar with a page that shows all of its mazes
    #[arg(long, help_heading = "Brand")]
    pub back_cover: Option<bool>,
    /// A QR code on each month; {year} and {month} are replaced
    #[arg(long, value_name = "URL", help_heading = "Brand")]
    pub qr: Option<String>,

    /// The first month's year: this one, or the next from October on; a book's copyright year
    #[arg(long, value_name = "N", help_heading = "Calendar")]
    pub year: Option<i32>,
    /// The month to begin with
    #[arg(long, value_name = "1..12", help_heading = "Calendar")]
    pub first_month: Option<u32>,
    /// How many months, if not 12
    #[arg(long, value_name = "N", help_heading = "Calendar")]
    pub months: Option<u32>,
    /// The language and country, such as de or en-US, if not the system's
    #[arg(long, value_name = "TAG", help_heading = "Calendar")]
    pub locale: Option<Locale>,
    /// The first weekday, if not the locale's
    #[arg(long, value_name = "DAY", value_parser = parse_weekday, help_heading = "Calendar")]
    pub week_start: Option<Weekday>,
    /// Show ISO week numbers
    #[arg(long, help_heading = "Calendar")]
    pub week_numbers: Option<bool>,
    /// Public holidays of a country or subdivision, such as US or DE-BY; repeat for more
    #[arg(long, value_name = "REGION", value_delimiter = ',', help_heading = "Calendar")]
    pub holidays: Vec<String>,
    /// Mark the moon's four phases
    #[arg(long, help_heading = "Calendar")]
    pub moon_phases: Option<bool>,
    /// An iCalendar or vCard file, a list, a workbook or a zip of them; repeat for more
    #[arg(long, value_name = "FILE", help_heading = "Calendar")]
    pub events: Vec<PathBuf>,
    /// The IANA zone for times in UTC, if not the file's own or else the system's
    #[arg(long, value_name = "ZONE", help_heading = "Calendar")]
    pub time_zone: Option<TimeZoneName>,
    /// The zone for event files that name none. A saved job records the system's here if other files have their own.
    #[arg(long, value_name = "ZONE", hide = true)]
    pub system_time_zone: Option<TimeZoneName>,
    /// Print private and confidential events too
    #[arg(long, help_heading = "Calendar")]
    pub include_private: Option<bool>,

    /// A CSV file or a workbook with a row of options for each puzzle
    #[arg(long, value_name = "FILE", help_heading = "Book")]
    pub list: Option<PathBuf>,
    /// Give the puzzles a mix of grids and shapes
    #[arg(long, help_heading = "Book")]
    pub mix: Option<bool>,
    /// A line under the title, on the cover and the title page
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    pub subtitle: Option<String>,
    /// The name on the cover, the title page and the copyright page
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    pub author: Option<String>,
    /// The ISBN on the copyright page
    #[arg(long, help_heading = "Book")]
    pub isbn: Option<Isbn>,
    /// The text on the back of the cover
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    pub blurb: Option<String>,
    /// Mark the cover's trim, folds, safe areas and barcode, as a template
    #[arg(long, help_heading = "Book")]
    pub cover_guides: Option<bool>,
    /// Puzzles on a page: 1, 2, 4 or 6
    #[arg(long, value_name = "N", help_heading = "Book")]
    pub per_page: Option<u32>,
    /// Solutions on a page: 1, 2, 4, 6, 9 or 12; up to 6 unless given
    #[arg(long, value_name = "N", help_heading = "Book")]
    pub solutions_per_page: Option<u32>,
    /// Leave the back of each puzzle page empty
    #[arg(long, help_heading = "Book")]
    pub blank_backs: Option<bool>,

    /// a3, a4, a5, letter and others, or a size such as 6x9in
    #[arg(long, help_heading = "Print")]
    pub paper: Option<Paper>,
    /// Put the paper's long side across
    #[arg(long, help_heading = "Print")]
    pub landscape: Option<bool>,
    /// Whose rules the pages must pass
    #[arg(long, help_heading = "Print")]
    pub printer: Option<Printer>,
    /// The book's paper and ink, which set the page limits and the spine
    #[arg(long, help_heading = "Print")]
    pub stock: Option<Stock>,
    /// How far backgrounds run past the trim, if not the printer's usual
    #[arg(long, value_name = "LEN", help_heading = "Print")]
    pub bleed: Option<Length>,
    /// Draw crop marks outside the bleed
    #[arg(long, help_heading = "Print")]
    pub crop_marks: Option<bool>,
    /// How the PDF's colours are written, if not the printer's usual
    #[arg(long, value_name = "MODE", help_heading = "Print")]
    pub color_mode: Option<ColorMode>,
    /// The press's profile, embedded as a PDF/X-4 output intent
    #[arg(long, value_name = "FILE", help_heading = "Print")]
    pub icc: Option<PathBuf>,
    /// The date that a PDF/X file states, if not today
    #[arg(long, value_name = "YYYY-MM-DD", help_heading = "Print")]
    pub pdf_date: Option<NaiveDate>,
    /// Draw text as outlines, and embed no font
    #[arg(long, help_heading = "Print")]
    pub outline_text: Option<bool>,

    /// Keep an SVG's text editable; it then needs its fonts
    #[arg(long, help_heading = "Print")]
    pub editable_text: Option<bool>,

    /// Exact pixels for a GIF, PNG or SVG, as in 1080x1350, with the title, caption and logo
    #[arg(long, value_name = "WxH", help_heading = "GIF")]
    pub canvas: Option<CanvasSize>,
    /// What the GIF shows
    #[arg(long, help_heading = "GIF")]
    pub animate: Option<Animate>,
    /// How long the moving part lasts: 8s, or 11s for both
    #[arg(long, value_name = "TIME", help_heading = "GIF")]
    pub duration: Option<Seconds>,
    /// Frames a second, up to 50; 25 unless given
    #[arg(long, value_name = "N", help_heading = "GIF")]
    pub fps: Option<u32>,
    /// How long the finished maze stays: 2s unless given
    #[arg(long, value_name = "TIME", help_heading = "GIF")]
    pub hold: Option<Seconds>,
    /// How many times it plays; for ever unless given
    #[arg(long, value_name = "N", help_heading = "GIF")]
    pub plays: Option<u16>,
    /// Colour the cells that the algorithm is working on
    #[arg(long, help_heading = "GIF")]
    pub trail: Option<Switch>,
    /// Make the first frame the finished maze
    #[arg(long, help_heading = "GIF")]
    pub poster: Option<bool>,
    /// Lower the frame rate, then the cell size or the colours, until the file fits, as in 5MB
    #[arg(long, value_name = "SIZE", help_heading = "GIF")]
    pub max_bytes: Option<Bytes>,

    /// Replace files that mazeprint did not write
    #[arg(long, help_heading = "Job")]
    #[serde(skip_serializing)]
    pub force: Option<bool>,
    /// Say nothing but errors
    #[arg(long, short, help_heading = "Job")]
    #[serde(skip_serializing)]
    pub quiet: Option<bool>,
    /// The product's words that are replaced, by key. Job files only: the `words` table.
    #[arg(skip)]
    pub words: BTreeMap<String, String>,
    /// The options that a month, from 1 to 12, has for itself. Job files only: the `month` tables.
    #[arg(skip)]
    #[serde(serialize_with = "serialize_months")]
    pub month: BTreeMap<u32, Job>,
    /// The format of the job file that this job was read from. Job files only.
    #[arg(skip)]
    #[serde(skip)]
    pub format: JobFormat,
    /// The mazes that were chosen when the job was saved. Job files only: the `recipe` tables.
    #[arg(skip)]
    pub recipe: Vec<RecipeRecord>,
}

/// Which release's rules choose a job's mazes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum JobFormat {
    /// The file says `format = 1`.
    Format1,
    /// The file has a seed, no `format`, and only keys that format 1 has.
    InferredFormat1,
    /// Each maze is chosen independently.
    #[default]
    Format2,
}

/// TOML's integers are signed, so the largest seeds are written as text.
fn serialize_seed<S: serde::Serializer>(seed: &Option<u64>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    match seed {
        Some(seed) if i64::try_from(*seed).is_err() => serializer.collect_str(seed),
        seed => serde::Serialize::serialize(seed, serializer),
    }
}

fn serialize_months<S: serde::Serializer>(
    months: &BTreeMap<u32, Job>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(months.iter().map(|(month, job)| (month.to_string(), job)))
}
