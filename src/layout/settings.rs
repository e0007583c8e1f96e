//! The settings that the pages of one run share.

use std::sync::Arc;

use chrono::Weekday;

use crate::assets::drawings::BundledDrawing;
use crate::assets::logo::Logo;
use crate::calendar::events::index::EventIndex;
use crate::calendar::events::zones::TimeZoneName;
use crate::calendar::locale::Locale;
use crate::calendar::month::Month;
use crate::calendar::words::Words;
use crate::color::ink::Ink;
use crate::draw::style::{MazeStyle, Solution};
use crate::geometry::primitives::Rect;
use crate::geometry::units::{INCH, MM};
use crate::layout::kind::Layout;
use crate::layout::theme::Theme;
use crate::print::settings::{PageNumber, PrintSettings};
use crate::scene::image::Image;
use crate::text::typesetter::Typesetter;

/// Everything that the pages of one run share.
#[derive(Clone)]
pub struct DocumentSettings {
    pub layout: Layout,
    pub solution: Solution,
    pub theme: Theme,
    pub maze_style: MazeStyle,
    pub print: PrintSettings,
    pub margin: Option<f64>,
    /// For pages and parts.
    pub dpi: f64,
    /// For bare mazes, which are for the screen unless their cells are in print units.
    pub bare_dpi: f64,
    /// Height over width of a bare maze that has no size.
    pub canvas_proportion: f64,
    pub typesetter: Arc<Typesetter>,
    /// Months have a tinted panel, and the cover is in colour.
    pub is_illustrated: bool,
    pub title: Option<String>,
    pub brand: Brand,
    pub words: Words,
    pub locale: Locale,
    pub calendar: CalendarSettings,
    pub book: BookSettings,
    pub solutions_per_page: Option<usize>,
    pub seed: u64,
}

/// Where a logo stands in a footer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogoPosition {
    /// Before the level
    Left,
    /// In the middle
    #[value(alias = "centre")]
    Center,
    /// After the text
    #[default]
    Right,
}

/// What a client adds to the pages.
#[derive(Clone)]
pub struct Brand {
    /// For light backgrounds, and for dark ones.
    pub logos: [Option<Arc<Logo>>; 2],
    /// The logo's longer side, in points.
    pub logo_size: Option<f64>,
    pub logo_position: LogoPosition,
    pub footer: Option<String>,
    pub qr_pattern: Option<String>,
    pub cover_photo: Option<Arc<Image>>,
    pub has_cover_art: bool,
    pub has_back_cover: bool,
}

impl Brand {
    pub fn get_logo(&self, background: &Ink) -> Option<&Logo> {
        choose_logo(self.logos.each_ref().map(Option::as_deref), background)
    }
}

/// Of the versions for light backgrounds and for dark ones, the one for `background`, or else the other.
pub fn choose_logo<T>([light, dark]: [Option<T>; 2], background: &Ink) -> Option<T> {
    if background.lightness() < 0.5 { dark.or(light) } else { light.or(dark) }
}

#[derive(Clone)]
pub struct CalendarSettings {
    pub months: Vec<Month>,
    /// For a poster, the drawing of each month from January on.
    pub pictures: Vec<(&'static BundledDrawing, Arc<Logo>)>,
    pub week_start: Weekday,
    pub week_numbers: bool,
    /// The zone in which the moon's phases are dated, if they are shown.
    pub moon_zone: Option<TimeZoneName>,
    pub event_index: Arc<EventIndex>,
}

#[derive(Clone)]
pub struct BookSettings {
    pub per_page: usize,
    pub blank_backs: bool,
    /// The puzzles are in a list's order, and not in sections by level.
    pub is_listed: bool,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub isbn: Option<String>,
    pub blurb: Option<String>,
    /// Of the copyright.
    pub year: Option<i32>,
}

/// Pitches in points that leave a 3 mm corridor in every theme: for calendars, and for books.
pub const PENCIL_PITCH: f64 = 4.75 * MM;
pub const ART_PITCH: f64 = 3.9 * MM;
pub const BOOK_PITCH: f64 = 3.7 * MM;
/// The finest pitch that a requested level may take, and the finest that can be followed.
pub const FINE_PITCH: f64 = 2.6 * MM;

pub const LEGIBLE_PITCH: f64 = 2.0 * MM;

impl DocumentSettings {
    pub fn is_landscape(&self) -> bool {
        self.print.trim.width() > self.print.trim.height() * 1.05
    }

    /// The columns and rows of the puzzles on a page.
    pub fn get_arrangement(&self) -> (usize, usize) {
        let (fewer, more) = match self.book.per_page {
            4 => (2, 2),
            6 => (2, 3),
            count => (1, count),
        };
        if self.is_landscape() { (more, fewer) } else { (fewer, more) }
    }

    /// The page's size beside A4, by which type and spacing are scaled.
    pub fn unit(&self) -> f64 {
        get_paper_scale(self.print.trim)
    }

    /// A type size that is `points` on A4.
    pub fn get_type_size(&self, points: f64) -> f64 {
        (points * self.unit()).max(self.print.rules().smallest_type.max(points.min(7.0)))
    }

    /// The page inside its margins.
    pub fn area(&self, page_number: PageNumber) -> Rect {
        let slack = 1.0 * MM;
        if self.layout == Layout::Spread {
            // The wire and the hanging hole are at the top and the bottom.
            let margin = self.margin.unwrap_or(15.0 * MM * self.unit()).max(self.print.get_safe_margin() + slack);
            let area = self.print.inside(PageNumber { number: 1, of: 1 }, margin, slack);
            let (side, end) = (area.left, area.top.max(0.7 * INCH * self.unit().min(1.0)));
            return Rect {
                left: side,
                top: end,
                right: self.print.trim.right - side,
                bottom: self.print.trim.bottom - end,
            };
        }
        let margin = self.margin.unwrap_or((14.0 * MM * self.unit()).max(self.print.get_safe_margin() + slack));
        let mut area = self.print.inside(page_number, margin, slack);
        if self.layout.traits().is_bound && self.margin.is_none() {
            // A book's inside margin is the wider one, whoever prints it.
            let inside = margin + 3.0 * MM * self.unit();
            if page_number.is_recto() {
                area.left = area.left.max(inside);
            } else {
                area.right = area.right.min(self.print.trim.right - inside);
            }
        }
        area
    }
}

/// A paper's size beside A4.
pub fn get_paper_scale(paper: Rect) -> f64 {
    (paper.width() * paper.height() / (210.0 * 297.0 * MM * MM)).sqrt()
}
