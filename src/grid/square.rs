//! The square grid.

use std::ops::Range;

use crate::geometry::primitives::{Point, Rect, point};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId, get_lattice_rows};
use crate::grid::kind::Size;
use crate::grid::topology::{Cell, Side, Topology};

/// A corner has the number of the slot below and to the right of it.
#[derive(Clone, Debug)]
pub struct Square {
    pub size: Size,
    stride: u32,
    steps: [i32; 4],
}

impl Square {
    pub const NORTH: Side = Side(0);
    pub const EAST: Side = Side(1);
    pub const SOUTH: Side = Side(2);
    pub const WEST: Side = Side(3);

    pub fn new(size: Size) -> Self {
        let stride = size.columns + 2;
        Self { size, stride, steps: [-(stride as i32), 1, stride as i32, -1] }
    }

    /// The cell in a column and row, both counted from 0.
    pub fn cell(&self, column: u32, row: u32) -> Cell {
        Cell((row + 1) * self.stride + column + 1)
    }
}

impl Topology for Square {
    #[inline]
    fn side_count(&self) -> u8 {
        4
    }

    fn slot_rows(&self) -> usize {
        self.size.rows as usize + 2
    }

    fn row_start(&self, row: usize) -> usize {
        row * self.stride as usize
    }

    fn row_cells(&self, row: usize) -> Range<u32> {
        let first = self.row_start(row) as u32 + 1;
        let used = (1..=self.size.rows as usize).contains(&row);
        first..first + self.size.columns * u32::from(used)
    }

    #[inline]
    fn spot(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.stride, cell.0 / self.stride)
    }

    #[inline]
    fn step(&self, cell: Cell, side: Side) -> Cell {
        cell.shifted(self.steps[usize::from(side.0 & 3)])
    }

    #[inline]
    fn back(&self, _: Cell, side: Side) -> Side {
        Side(side.0 ^ 2)
    }
}

impl CellGeometry for Square {
    fn centre(&self, cell: Cell) -> Point {
        self.corner(VertexId(cell.0)) + point(0.5, 0.5)
    }

    #[inline]
    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)> {
        let clockwise = [0, 1, self.stride + 1, self.stride];
        let corner = |number: u8| VertexId(cell.0 + clockwise[usize::from(number & 3)]);
        Some((corner(side.0), corner(side.0 + 1)))
    }

    #[inline]
    fn corner(&self, corner: VertexId) -> Point {
        let (column, row) = self.spot(Cell(corner.0));
        point(f64::from(column) - 1.0, f64::from(row) - 1.0)
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.columns.into(), self.size.rows.into())
    }

    fn slot_at(&self, at: Point) -> Option<Cell> {
        let inside = at.x >= 0.0 && at.y >= 0.0 && at.x < self.size.columns.into() && at.y < self.size.rows.into();
        inside.then(|| self.cell(at.x as u32, at.y as u32))
    }

    fn resolution(&self) -> Point {
        point(1.0, 1.0)
    }
}

impl RowBands for Square {
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        get_lattice_rows(top, bottom, 1.0, self.slot_rows())
    }
}
