//! The ends of a maze.

use crate::geometry::primitives::Point;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    pub cell: Cell,
    /// None for an end that lies inside the maze.
    pub gap: Option<Gap>,
}

/// An opening in the outer wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub side: Side,
    pub middle: Point,
    pub outward: Point,
}

/// The gap that opening `side` of `cell` would make; none if the cell lacks that side.
pub fn get_gap(grid: &impl CellGeometry, cell: Cell, side: Side) -> Option<Gap> {
    grid.edge(cell, side).map(|edge| Gap { side, middle: edge.at(0.5), outward: (edge.from - edge.to).unit().normal() })
}
