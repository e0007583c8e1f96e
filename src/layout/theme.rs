//! The themes: arrangement, type and colour.

use std::sync::LazyLock;

use crate::color::ink::Ink;
use crate::draw::style::Style;
use crate::text::face::Bundled;

/// The design of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Bold sans-serif, ruled weeks, red
    #[default]
    Studio,
    /// Centred serif, rounded walls, ochre
    Gallery,
    /// Large boxes to write in, teal
    Planner,
    /// The month in a band of colour, thick walls, blue
    Poster,
    /// A single ink, with the dates above the maze
    Mono,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DateStyle {
    /// A rule above each week.
    Ruled,
    /// Centred numbers and no lines.
    Open,
    Boxed,
}

/// Where a month's dates go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    MazeFirst,
    DatesFirst,
    /// The dates take half of the page.
    LargeDates,
}

pub struct ThemeData {
    /// None where the theme has only the walls' ink.
    pub accent: Option<Ink>,
    /// Regular, bold and heading.
    pub faces: [Bundled; 3],
    pub style: Style,
    /// The walls' thickness as a share of the pitch.
    pub wall_share: f64,
    pub date_style: DateStyle,
    pub arrangement: Arrangement,
    pub is_centred: bool,
    pub has_heading_band: bool,
}

const STUDIO: ThemeData = ThemeData {
    accent: Some(Ink::matched([222, 38, 32], [0.0, 95.0, 95.0, 5.0])),
    faces: [Bundled::Sans, Bundled::SansBold, Bundled::Display],
    style: Style::Lines,
    wall_share: 0.125,
    date_style: DateStyle::Ruled,
    arrangement: Arrangement::MazeFirst,
    is_centred: false,
    has_heading_band: false,
};

/// In the order of [`Theme`]'s variants.
static THEMES: LazyLock<[ThemeData; 5]> = LazyLock::new(|| {
    [
        STUDIO,
        ThemeData {
            accent: Some(Ink::matched([176, 112, 24], [15.0, 55.0, 100.0, 20.0])),
            faces: [Bundled::Serif; 3],
            style: Style::Rounded,
            wall_share: 0.1,
            date_style: DateStyle::Open,
            is_centred: true,
            ..STUDIO
        },
        ThemeData {
            accent: Some(Ink::matched([0, 134, 133], [90.0, 15.0, 48.0, 10.0])),
            faces: [Bundled::Sans, Bundled::SansBold, Bundled::SansBold],
            wall_share: 0.1,
            date_style: DateStyle::Boxed,
            arrangement: Arrangement::LargeDates,
            ..STUDIO
        },
        ThemeData {
            accent: Some(Ink::matched([24, 78, 170], [100.0, 70.0, 0.0, 0.0])),
            wall_share: 0.22,
            date_style: DateStyle::Open,
            has_heading_band: true,
            ..STUDIO
        },
        ThemeData {
            accent: None,
            faces: [Bundled::Sans, Bundled::SansBold, Bundled::Serif],
            arrangement: Arrangement::DatesFirst,
            ..STUDIO
        },
    ]
});

impl Theme {
    pub(crate) fn data(self) -> &'static ThemeData {
        &THEMES[self as usize]
    }
}
