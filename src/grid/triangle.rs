//! The triangular grid. The first cell points up.

use std::ops::Range;

use crate::geometry::primitives::{Point, Rect, point};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId, get_lattice_rows};
use crate::grid::kind::Size;
use crate::grid::topology::{Cell, Side, Topology};

// Sized so that the circle inside a cell is one pitch wide, as on the other grids.
pub const HALF_SIDE: f64 = 0.866_025_403_784_438_6;
pub const HEIGHT: f64 = 1.5;

/// The stride is odd, so even slots point up. A corner has the number of the slot whose apex
/// it is. Sides are right, left, and level.
#[derive(Clone, Debug)]
pub struct Triangle {
    size: Size,
    stride: u32,
}

impl Triangle {
    pub fn new(size: Size) -> Self {
        Self { size, stride: (size.columns + 2) | 1 }
    }
}

fn points_up(cell: Cell) -> bool {
    cell.0 & 1 == 0
}

impl Topology for Triangle {
    #[inline]
    fn side_count(&self) -> u8 {
        3
    }

    fn slot_rows(&self) -> usize {
        self.size.rows as usize + 2
    }

    fn row_start(&self, row: usize) -> usize {
        row * self.stride as usize
    }

    fn row_cells(&self, row: usize) -> Range<u32> {
        let first = row as u32 * self.stride + 1;
        let count = if row == 0 || row > self.size.rows as usize { 0 } else { self.size.columns };
        first..first + count
    }

    #[inline]
    fn spot(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.stride, cell.0 / self.stride)
    }

    #[inline]
    fn step(&self, cell: Cell, side: Side) -> Cell {
        let level = if points_up(cell) { self.stride as i32 } else { -(self.stride as i32) };
        cell.shifted([1, -1, level][usize::from(side.0)])
    }

    #[inline]
    fn back(&self, _: Cell, side: Side) -> Side {
        Side([1, 0, 2][usize::from(side.0)])
    }
}

impl CellGeometry for Triangle {
    fn centre(&self, cell: Cell) -> Point {
        self.corner(VertexId(cell.0)) + point(0.0, if points_up(cell) { 1.0 } else { 0.5 })
    }

    #[inline]
    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)> {
        let (here, below) = (cell.0, cell.0 + self.stride);
        let sides = if points_up(cell) {
            [(here, below + 1), (below - 1, here), (below + 1, below - 1)]
        } else {
            [(here + 1, below), (below, here - 1), (here - 1, here + 1)]
        };
        let (from, to) = sides[usize::from(side.0)];
        Some((VertexId(from), VertexId(to)))
    }

    #[inline]
    fn corner(&self, corner: VertexId) -> Point {
        let (column, row) = self.spot(Cell(corner.0));
        point(f64::from(column) * HALF_SIDE, (f64::from(row) - 1.0) * HEIGHT)
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, f64::from(self.size.columns + 1) * HALF_SIDE, f64::from(self.size.rows) * HEIGHT)
    }

    fn slot_at(&self, at: Point) -> Option<Cell> {
        if !self.bounds().grown(-1e-9).contains(Rect::around([at])) {
            return None;
        }
        let (across, down) = (at.x / HALF_SIDE, at.y / HEIGHT);
        let left = Cell((down as u32 + 1) * self.stride + across as u32);
        let divide = if points_up(left) { down.fract() } else { 1.0 - down.fract() };
        Some(left.shifted(i32::from(across.fract() > divide)))
    }

    fn resolution(&self) -> Point {
        point(7.0 / HALF_SIDE, 12.0 / HEIGHT)
    }
}

impl RowBands for Triangle {
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        get_lattice_rows(top, bottom, HEIGHT, self.slot_rows())
    }
}
