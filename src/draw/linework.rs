//! A maze's walls and passages, as lines that a scene can stream.

use std::ops::Range;
use std::sync::Arc;

use crate::draw::paths::trace_passages;
use crate::draw::tiles::tile_row;
use crate::draw::walls::trace_walls;
use crate::draw::woven::trace_woven_walls;
use crate::geometry::primitives::{Point, Rect, Segment, point};
use crate::grid::any::{AnyGrid, with_grid};
use crate::grid::cell_geometry::{CellGeometry, RowBands};
use crate::grid::topology::Topology;
use crate::maze::model::Maze;
use crate::scene::linework::{Linework, TileLattice};

/// Slots in a piece: enough that only huge mazes have seams, and few enough to stay in the cache.
const PIECE_SLOTS: usize = 40_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    Walls,
    RoundedWalls,
    WovenWalls,
    /// With the pitches that they run on past a door.
    Passages(f64),
}

pub struct MazeLines {
    pub maze: Arc<Maze>,
    pub lines: Lines,
}

/// A resolution for lines that do not keep to the grid's corners.
pub fn get_fine_resolution(grid: &AnyGrid) -> Point {
    let coarse = grid.resolution();
    coarse
        * match grid {
            AnyGrid::Square(_) => 20.0,
            AnyGrid::Circle(_) | AnyGrid::Mesh(_) => 1.0,
            _ => 4.0,
        }
}

impl MazeLines {
    fn rows_per_piece(&self) -> usize {
        (PIECE_SLOTS / self.maze.grid().row_start(1)).max(16)
    }

    fn trace(&self, rows: Range<usize>, emit: &mut dyn FnMut(Segment)) {
        let flags = &self.maze.flags;
        match (self.lines, self.maze.grid()) {
            (Lines::Passages(overshoot), any) => {
                with_grid!(any, grid => trace_passages(grid, &self.maze, rows, overshoot, emit))
            }
            (Lines::WovenWalls, AnyGrid::Square(grid)) => trace_woven_walls(grid, flags, rows, emit),
            (lines, any) => with_grid!(any, grid => trace_walls(grid, flags, rows, lines == Lines::RoundedWalls, emit)),
        }
    }
}

impl Linework for MazeLines {
    fn extent(&self) -> Rect {
        self.maze.geometry.bounds.grown(if let Lines::Passages(overshoot) = self.lines { overshoot } else { 0.0 })
    }

    fn resolution(&self) -> Point {
        if self.lines == Lines::Walls { self.maze.grid().resolution() } else { get_fine_resolution(self.maze.grid()) }
    }

    fn trace_between(&self, heights: Range<f64>, emit: &mut dyn FnMut(Segment)) {
        self.trace(self.maze.grid().rows_between(heights.start, heights.end), emit);
    }

    fn runs_in_rows(&self) -> bool {
        !matches!(self.maze.grid(), AnyGrid::Circle(_))
    }

    fn pieces(&self) -> usize {
        self.maze.grid().slot_rows().div_ceil(self.rows_per_piece())
    }

    fn trace_piece(&self, piece: usize, emit: &mut dyn FnMut(Segment)) {
        let first = piece * self.rows_per_piece();
        self.trace(first..(first + self.rows_per_piece()).min(self.maze.grid().slot_rows()), emit);
    }

    fn lattice(&self) -> Option<&dyn TileLattice> {
        (self.lines == Lines::Walls && self.resolution() == point(1.0, 1.0)).then_some(self)
    }
}

impl TileLattice for MazeLines {
    fn size(&self) -> (usize, usize) {
        (self.maze.geometry.size.columns as usize, self.maze.geometry.size.rows as usize)
    }

    fn tile_row(&self, row: usize, tiles: &mut Vec<u8>) {
        if let AnyGrid::Square(grid) = self.maze.grid() {
            tile_row(grid, &self.maze.flags, row, tiles);
        }
    }
}
