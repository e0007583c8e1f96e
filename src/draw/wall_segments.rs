//! A maze's walls as straight segments, for the first-person views.

use std::sync::Arc;

use crate::draw::figure::Figure;
use crate::draw::style::{MazeStyle, Style};
use crate::geometry::path::Flattener;
use crate::geometry::primitives::Point;
use crate::grid::any::AnyGrid;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Side};
use crate::scene::drawing::Drawing;
use crate::scene::tree::Layer;

pub struct WallSegment {
    /// In pitches.
    pub ends: [Point; 2],
    /// The colour of its lit face.
    pub rgb: [u8; 3],
}

/// How far a segment may stray from a curved wall, in pitches.
const SEGMENT_TOLERANCE: f64 = 0.025;

impl Figure {
    /// A bridge becomes a crossroads, because the view has one level.
    pub fn list_wall_segments(&self) -> Vec<WallSegment> {
        let mut maze = Arc::unwrap_or_clone(self.level_bridges());
        maze.is_woven = false;
        let style = &self.maze_style;
        let figure = Self {
            maze: Arc::new(maze),
            maze_style: MazeStyle { style: Style::Lines, ..style.clone() },
            ..self.clone()
        };
        let mut segments = Vec::new();
        for item in figure.walls().iter().filter(|item| item.layer == Layer::Walls) {
            let Drawing::Lines { lines, stroke, .. } = &item.drawing else { continue };
            let ink = if self.has_colored_floors() || style.has_own_wall_ink { &stroke.ink } else { &style.accent };
            // Shading needs a colour of medium lightness to start from.
            let gain = 235.0 / f32::from(ink.rgb.into_iter().max().unwrap_or(0)).max(1.0);
            let rgb = if ink.rgb == [ink.rgb[0]; 3] {
                [190; 3]
            } else {
                ink.rgb.map(|amount| (f32::from(amount) * gain * 0.86 + 30.0) as u8)
            };
            let mut flattener = Flattener::new(SEGMENT_TOLERANCE);
            for piece in 0..lines.pieces() {
                lines.trace_piece(piece, &mut |segment| {
                    flattener.feed(segment, |from, to| segments.push(WallSegment { ends: [from, to], rgb }))
                });
            }
        }
        segments
    }
}

/// Where a path from `cell` crosses `side`.
pub fn get_crossing(grid: &AnyGrid, cell: Cell, side: Side) -> Point {
    let gate = grid.as_mesh().and_then(|mesh| mesh.get_gate(cell, side));
    gate.or_else(|| Some(grid.edge(cell, side)?.at(0.5))).unwrap_or_else(|| grid.centre(cell))
}
