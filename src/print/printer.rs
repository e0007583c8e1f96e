//! The printers' presets. docs/printing.md gives the source of each figure.

use std::ops::RangeInclusive;

use crate::color::ink::ColorMode;
use crate::geometry::primitives::Rect;
use crate::geometry::units::{INCH, MM};

/// Who will print the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Printer {
    /// A desktop printer: no bleed
    #[default]
    Home,
    /// A print shop: CMYK, bleed and crop marks
    Shop,
    /// Amazon Kindle Direct Publishing: one ink, and a gutter
    Kdp,
    /// Lulu: bleed all round, and a gutter
    Lulu,
}

/// Lengths are in points.
pub struct Rules {
    pub bleed: f64,
    pub crop_marks: bool,
    pub color_mode: ColorMode,
    /// Ink stays this far inside the trim: without bleed, and with it.
    pub safe: [f64; 2],
    /// The top of a calendar stays clear by this much, for the wire and hanger.
    pub bound_edge: f64,
    /// The inside margin, for books of up to so many pages.
    pub gutters: &'static [(usize, f64)],
    pub thinnest_line: f64,
    pub smallest_type: f64,
    /// As a share of solid ink.
    pub lightest_tint: f32,
    pub least_dpi: f64,
    /// No layers or transparency.
    pub is_flat: bool,
    /// No bookmarks or metadata.
    pub plain: bool,
}

const HOME: Rules = Rules {
    bleed: 0.0,
    crop_marks: false,
    color_mode: ColorMode::Rgb,
    safe: [5.0 * MM; 2],
    bound_edge: 0.0,
    gutters: &[],
    thinnest_line: 0.25,
    smallest_type: 6.0,
    lightest_tint: 0.0,
    least_dpi: 0.0,
    is_flat: false,
    plain: false,
};

const SHOP: Rules = Rules {
    bleed: 3.0 * MM,
    crop_marks: true,
    color_mode: ColorMode::Cmyk,
    bound_edge: 15.0 * MM,
    least_dpi: 300.0,
    ..HOME
};

const KDP: Rules = Rules {
    color_mode: ColorMode::Grey,
    safe: [0.25 * INCH, 0.375 * INCH],
    gutters: &[(150, 0.375 * INCH), (300, 0.5 * INCH), (500, 0.625 * INCH), (700, 0.75 * INCH), (828, 0.875 * INCH)],
    thinnest_line: 0.75,
    smallest_type: 7.0,
    lightest_tint: 0.1,
    least_dpi: 300.0,
    is_flat: true,
    plain: true,
    ..HOME
};

pub const BOOK_BLEED: f64 = 0.125 * INCH;

const LULU: Rules = Rules {
    bleed: BOOK_BLEED,
    is_flat: true,
    safe: [0.5 * INCH; 2],
    gutters: &[(150, 0.625 * INCH), (400, 1.0 * INCH), (600, 1.125 * INCH), (800, 1.25 * INCH)],
    least_dpi: 300.0,
    ..HOME
};

impl Printer {
    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::Home => &HOME,
            Self::Shop => &SHOP,
            Self::Kdp => &KDP,
            Self::Lulu => &LULU,
        }
    }

    pub(crate) fn get_page_limits(self, trim: Rect, stock: Stock, is_calendar: bool) -> RangeInclusive<usize> {
        let (width, height) = (trim.width() / INCH, trim.height() / INCH);
        // White paper's limit, and cream's.
        let limits = match () {
            () if width > 8.4 => [590, 550],
            () if width > 8.2 && height > 11.5 => [780, 730],
            () if width > 8.2 => [800, 750],
            () => [828, 776],
        };
        match (self, stock) {
            (Self::Home | Self::Shop, _) => 0..=usize::MAX,
            (Self::Lulu, _) => (if is_calendar { 2 } else { 32 })..=800,
            (Self::Kdp, Stock::White | Stock::PremiumColor) => 24..=limits[0],
            (Self::Kdp, Stock::Cream) => 24..=limits[1],
            (Self::Kdp, Stock::Color) => 72..=600,
        }
    }

    /// The trims on offer, if `trim` is not among them.
    pub(crate) fn check_trim(self, trim: Rect) -> Option<String> {
        let (width, height) = (trim.width() / INCH, trim.height() / INCH);
        let offered = match self {
            Self::Kdp if !(3.995..8.505).contains(&width) || !(5.995..11.695).contains(&height) => {
                "4 to 8.5 in wide and 6 to 11.69 in high".into()
            }
            Self::Lulu
                if !LULU_TRIMS.iter().any(|trim| (trim.0 - width).abs().max((trim.1 - height).abs()) < 0.015) =>
            {
                LULU_TRIMS.map(|(width, height)| format!("{width}x{height}in")).join(", ")
            }
            _ => return None,
        };
        Some(format!("{self} has no trim of {width:.2}x{height:.2} in; choose a --paper among its trims: {offered}"))
    }

    /// True if the pages are bound as a book, in pairs.
    pub(crate) fn binds(self) -> bool {
        !self.rules().gutters.is_empty()
    }
}

/// In inches. A5 and A4 are among them.
const LULU_TRIMS: [(f64, f64); 16] = [
    (4.25, 6.875),
    (5.0, 8.0),
    (5.5, 8.5),
    (5.83, 8.27),
    (6.0, 9.0),
    (6.14, 9.21),
    (6.625, 10.25),
    (7.0, 10.0),
    (7.44, 9.68),
    (7.5, 7.5),
    (8.27, 11.69),
    (8.5, 8.5),
    (8.5, 11.0),
    (9.0, 7.0),
    (11.0, 8.5),
    (11.69, 8.27),
];

/// The paper and ink of a KDP paperback's interior.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stock {
    /// Black ink on white paper
    #[default]
    White,
    /// Black ink on cream paper
    Cream,
    /// Standard colour
    #[value(alias = "colour")]
    Color,
    /// Premium colour
    #[value(alias = "premium-colour")]
    PremiumColor,
}
