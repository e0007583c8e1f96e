//! Where cells and their sides lie.

use std::ops::Range;

use crate::geometry::primitives::{Edge, Point, Rect};
use crate::grid::topology::{Cell, Side, Topology};

/// A point where sides meet. Those of a row's cells are numbered within one row of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexId(pub u32);

/// The rows of a lattice, whose first row of cells is row 1, near a span of heights.
pub fn get_lattice_rows(top: f64, bottom: f64, row_height: f64, slot_rows: usize) -> Range<usize> {
    let row = |height: f64| (height / row_height).clamp(0.0, slot_rows as f64) as usize;
    row(top).saturating_sub(1)..(row(bottom) + 4).min(slot_rows)
}

pub trait CellGeometry: Topology {
    fn centre(&self, cell: Cell) -> Point;
    /// The ends of a side, clockwise round its cell; none if this cell lacks the side.
    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)>;
    fn corner(&self, vertex: VertexId) -> Point;
    fn bounds(&self) -> Rect;
    /// The slot at a point; near a slanted side it may be the neighbour.
    fn slot_at(&self, at: Point) -> Option<Cell>;
    /// Steps per pitch, across and down, that put every vertex on a whole number.
    fn resolution(&self) -> Point;

    /// True where a drawing has a detail and no cell.
    fn is_decorated(&self, _at: Point) -> bool {
        false
    }

    fn corners_per_slot(&self) -> usize {
        1
    }

    /// The wall from one vertex to another, `side_count` sides along a run.
    fn wall(&self, from: VertexId, _next: VertexId, to: VertexId, _side_count: u32) -> Edge {
        Edge::line(self.corner(from), self.corner(to))
    }

    /// Where a path through `side` meets the cell's middle line.
    fn port(&self, cell: Cell, _side: Side) -> Point {
        self.centre(cell)
    }

    /// The path along a cell's middle line between two of its ports.
    fn glide(&self, from: Point, to: Point) -> Edge {
        Edge::line(from, to)
    }

    fn edge(&self, cell: Cell, side: Side) -> Option<Edge> {
        self.corners(cell, side).map(|(from, to)| self.wall(from, to, to, 1))
    }
}

/// Lets a raster band visit only the rows that it shows.
pub trait RowBands {
    /// The rows that may have ink between two heights.
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize>;
}
