//! One maze at one size and place: its walls, its markers and its solution.

use std::sync::Arc;

use crate::draw::style::{MazeStyle, Style};
use crate::draw::woven::INSET;
use crate::geometry::primitives::{Rect, Transform};
use crate::grid::any::AnyGrid;
use crate::grid::hex;
use crate::grid::mesh_data::Coloring;
use crate::maze::model::Maze;
use crate::scene::tree::Item;

/// No line of the product's own is thinner, in points.
pub const HAIRLINE: f64 = 0.75;

/// Lengths are in the scene's points.
#[derive(Clone)]
pub struct Figure {
    pub maze: Arc<Maze>,
    pub maze_style: MazeStyle,
    /// From pitches to points, so its scale is the pitch.
    pub transform: Transform,
    pub wall: f64,
    pub route_width: f64,
    pub marker_size: f64,
    pub thinnest: f64,
    pub labels: Vec<Item>,
}

impl Figure {
    /// The box round the walls.
    pub fn body(&self) -> Rect {
        self.transform
            .rect(self.maze.geometry.bounds)
            .grown(self.wall * if self.maze.grid().as_mesh().is_some() { 0.9 } else { 0.5 })
    }
    pub fn has_colored_floors(&self) -> bool {
        !self.maze_style.is_line_art
            && self.maze.grid().as_mesh().is_some_and(|mesh| mesh.data.coloring != Coloring::Plain)
    }

    /// The inside of each day's room.
    pub fn rooms(&self) -> impl Iterator<Item = Rect> {
        self.maze
            .geometry
            .rooms
            .iter()
            .flat_map(|rooms| &rooms.list)
            .map(|room| self.transform.rect(room.area).grown(-self.wall / 2.0))
    }

    /// The width between the walls at the narrowest open side, in points.
    pub fn get_narrowest_passage(&self) -> f64 {
        let side = match (self.maze.grid(), self.maze_style.style) {
            (AnyGrid::Square(_), Style::Lines | Style::Rounded) if self.maze.is_woven => 1.0 - 2.0 * INSET,
            (AnyGrid::Mesh(_), _) => 0.56,
            (AnyGrid::Square(_) | AnyGrid::Triangle(_), _) | (_, Style::Blocks) => 1.0,
            (AnyGrid::Hex(_), _) => hex::SIDE_LENGTH,
            (AnyGrid::Circle(_), _) => 0.85,
        };
        side * self.transform.scale - self.wall
    }
}

/// A mesh's passages are narrower than its corridors, so its default walls are thinner.
pub fn limit_mesh_wall(wall: f64, pitch: f64, style: &MazeStyle) -> f64 {
    wall.min(
        pitch
            * if style.style == Style::Blocks {
                0.28
            } else if wall > pitch * 0.15 {
                0.155
            } else {
                0.115
            },
    )
}
