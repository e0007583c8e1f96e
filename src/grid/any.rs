//! Any of the grids, for code that is not compiled for each.

use std::ops::Range;

use crate::geometry::primitives::{Edge, Point, Rect};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId};
use crate::grid::circle::Circle;
use crate::grid::hex::Hex;
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh::Mesh;
use crate::grid::square::Square;
use crate::grid::topology::{Cell, Side, Topology};
use crate::grid::triangle::Triangle;

/// Any of the grids. Hot loops take the grid out with [`with_grid`], to be compiled for each.
#[derive(Clone, Debug)]
pub enum AnyGrid {
    Square(Square),
    Hex(Hex),
    Triangle(Triangle),
    Circle(Circle),
    Mesh(Mesh),
}

macro_rules! with_grid {
    ($any:expr, $grid:ident => $body:expr) => {
        match $any {
            $crate::grid::any::AnyGrid::Square($grid) => $body,
            $crate::grid::any::AnyGrid::Hex($grid) => $body,
            $crate::grid::any::AnyGrid::Triangle($grid) => $body,
            $crate::grid::any::AnyGrid::Circle($grid) => $body,
            $crate::grid::any::AnyGrid::Mesh($grid) => $body,
        }
    };
}
pub(crate) use with_grid;

impl AnyGrid {
    pub fn as_mesh(&self) -> Option<&Mesh> {
        if let Self::Mesh(mesh) = self { Some(mesh) } else { None }
    }

    /// The lattice of `kind`. An irregular kind has a square one, for measuring.
    pub fn new(kind: GridKind, size: Size) -> Self {
        match kind {
            GridKind::Square | GridKind::Contour | GridKind::Organic => Self::Square(Square::new(size)),
            GridKind::Hex => Self::Hex(Hex::new(size)),
            GridKind::Triangle => Self::Triangle(Triangle::new(size)),
            GridKind::Circle => Self::Circle(Circle::new(size.columns.min(size.rows))),
        }
    }
}

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $output {
            with_grid!(self, grid => grid.$name($($argument),*))
        }
    )*};
}

impl Topology for AnyGrid {
    forward! {
    side_count() -> u8;
    slot_rows() -> usize;
    row_start(row: usize) -> usize;
    row_cells(row: usize) -> Range<u32>;
    spot(cell: Cell) -> (u32, u32);
    step(cell: Cell, side: Side) -> Cell;
    back(cell: Cell, side: Side) -> Side;
    }
}

impl RowBands for AnyGrid {
    forward! {
        rows_between(top: f64, bottom: f64) -> Range<usize>;
    }
}

impl CellGeometry for AnyGrid {
    forward! {
        centre(cell: Cell) -> Point;
        corners(cell: Cell, side: Side) -> Option<(VertexId, VertexId)>;
        corner(corner: VertexId) -> Point;
        bounds() -> Rect;
        slot_at(at: Point) -> Option<Cell>;
        resolution() -> Point;
        corners_per_slot() -> usize; is_decorated(at: Point) -> bool;
        wall(from: VertexId, next: VertexId, to: VertexId, sides: u32) -> Edge;
        port(cell: Cell, side: Side) -> Point;
        glide(from: Point, to: Point) -> Edge;
    }
}
