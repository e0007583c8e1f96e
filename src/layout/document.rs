//! What a layout takes and gives, and the trait that every layout implements.

use std::sync::Arc;

use crate::calendar::month::Month;
use crate::color::ink::Ink;
use crate::draw::figure::Figure;
use crate::draw::style::MazeStyle;
use crate::error::Result;
use crate::generate::algorithm::Algorithm;
use crate::generate::prepared::MazeRecipe;
use crate::geometry::primitives::Rect;
use crate::layout::settings::DocumentSettings;
use crate::maze::difficulty::Level;
use crate::maze::model::Maze;
use crate::scene::image::Image;
use crate::scene::tree::{Item, Scene};

/// A puzzle with what is its own on the page.
pub struct StyledPuzzle {
    pub maze: Arc<Maze>,
    /// None for a stored maze.
    pub recipe: Option<MazeRecipe>,
    pub algorithm: Algorithm,
    /// Set where the score does not describe the puzzle: a month is solved a leg at a time.
    pub named_level: Option<Level>,
    pub maze_style: MazeStyle,
    /// From its row of a list.
    pub title: Option<String>,
    pub caption: Option<String>,
    pub month: Option<Month>,
    /// The tint behind an illustrated maze.
    pub panel: Option<Ink>,
    pub photo: Option<Arc<Image>>,
    /// The run's settings with this month's own theme.
    pub own_settings: Option<Arc<DocumentSettings>>,
}

/// Where a puzzle went, and its pieces.
pub struct PlacedPuzzle {
    /// From 1.
    pub page: usize,
    pub label: String,
    pub figure: Figure,
    pub dates: Vec<Item>,
    pub heading: Vec<Item>,
}

#[derive(Default)]
pub struct Document {
    pub title: String,
    pub pages: Vec<Scene>,
    pub entries: Vec<PlacedPuzzle>,
    /// The maze on the cover.
    pub cover_art: Vec<Item>,
    /// Pages that were added only to reach the printer's page count.
    pub padding: usize,
}

impl StyledPuzzle {
    pub fn level(&self) -> Level {
        self.named_level.unwrap_or_else(|| Level::of(self.maze.rating().score))
    }
}

/// The room that a layout plans its mazes for, whatever the theme, printer or events.
pub struct NominalArea {
    /// Of the paper's width and height.
    pub shares: (f64, f64),
    /// In points: the pitch where nothing else sets the size, and the finest that takes a pencil.
    pub usual_pitch: f64,
    pub pencil_pitch: f64,
}

pub trait PageLayout {
    /// None for mazes that are not on a sheet.
    fn get_nominal_area(&self, settings: &DocumentSettings) -> Option<NominalArea>;

    /// The part of a page's `area` that its first maze takes, with its markers.
    fn get_maze_area(&self, settings: &DocumentSettings, area: Rect) -> Rect;

    /// `cover_maze` is set for a layout that has a cover.
    fn compose(
        &self,
        settings: &DocumentSettings,
        puzzles: &[StyledPuzzle],
        cover_maze: Option<&Maze>,
    ) -> Result<Document>;
}
