//! The hexagonal grid, points up, with every second row shifted right.

use std::ops::Range;

use crate::geometry::primitives::{Point, Rect, point};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId, get_lattice_rows};
use crate::grid::kind::Size;
use crate::grid::topology::{Cell, Side, Topology};

pub const SIDE_LENGTH: f64 = 0.577_350_269_189_625_8;
pub const ROW_HEIGHT: f64 = 1.5 * SIDE_LENGTH;

/// A row is a whole number of slots and a half, so each neighbour is at one fixed offset in
/// odd and even rows alike. Slot `n` owns corners `2n`, its top, and `2n + 1`, its bottom.
#[derive(Clone, Debug)]
pub struct Hex {
    size: Size,
    halves_per_row: u32,
    /// Clockwise from the upper right.
    steps: [i32; 6],
}

impl Hex {
    pub fn new(size: Size) -> Self {
        let halves_per_row = 2 * size.columns + 5;
        let down = halves_per_row as i32 / 2;
        Self { size, halves_per_row, steps: [-down, 1, down + 1, down, -1, -down - 1] }
    }
}

impl Topology for Hex {
    #[inline]
    fn side_count(&self) -> u8 {
        6
    }

    fn slot_rows(&self) -> usize {
        self.size.rows as usize + 2
    }

    fn row_start(&self, row: usize) -> usize {
        (row * self.halves_per_row as usize).div_ceil(2)
    }

    fn row_cells(&self, row: usize) -> Range<u32> {
        let first = row as u32 * self.halves_per_row / 2 + 2;
        let used = (1..=self.size.rows as usize).contains(&row);
        first..first + self.size.columns * u32::from(used)
    }

    #[inline]
    fn spot(&self, cell: Cell) -> (u32, u32) {
        ((2 * cell.0 % self.halves_per_row).div_ceil(2), 2 * cell.0 / self.halves_per_row)
    }

    #[inline]
    fn step(&self, cell: Cell, side: Side) -> Cell {
        cell.shifted(self.steps[usize::from(side.0)])
    }

    #[inline]
    fn back(&self, _: Cell, side: Side) -> Side {
        Side([3, 4, 5, 0, 1, 2][usize::from(side.0)])
    }
}

impl CellGeometry for Hex {
    #[inline]
    fn centre(&self, cell: Cell) -> Point {
        let (half, row) = (2 * cell.0 % self.halves_per_row, 2 * cell.0 / self.halves_per_row);
        point(f64::from(half) / 2.0 - 1.0, (f64::from(row) - 1.0) * ROW_HEIGHT + SIDE_LENGTH)
    }

    #[inline]
    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)> {
        let [upper_right, _, lower_right, lower_left, _, upper_left] = self.steps;
        let owners = [0, upper_right, lower_right, 0, lower_left, upper_left, 0];
        let corner = |number: u8| VertexId(2 * cell.shifted(owners[usize::from(number)]).0 + u32::from(number & 1));
        Some((corner(side.0), corner(side.0 + 1)))
    }

    #[inline]
    fn corner(&self, corner: VertexId) -> Point {
        self.centre(Cell(corner.0 / 2)) + point(0.0, [-SIDE_LENGTH, SIDE_LENGTH][corner.0 as usize & 1])
    }

    fn bounds(&self) -> Rect {
        let shift = if self.size.rows > 1 { 0.5 } else { 0.0 };
        let height = f64::from(self.size.rows) * ROW_HEIGHT + SIDE_LENGTH / 2.0;
        Rect::new(0.0, 0.0, f64::from(self.size.columns) + shift, height)
    }

    fn slot_at(&self, at: Point) -> Option<Cell> {
        let row = ((at.y - SIDE_LENGTH) / ROW_HEIGHT).round();
        let column = at.x - row.rem_euclid(2.0) / 2.0;
        if row < 0.0 || row >= self.size.rows.into() || column < 0.0 {
            return None;
        }
        self.row_cells(row as usize + 1).nth(column as usize).map(Cell)
    }

    fn resolution(&self) -> Point {
        point(14.0, 8.0 / SIDE_LENGTH)
    }

    fn corners_per_slot(&self) -> usize {
        2
    }
}

impl RowBands for Hex {
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        get_lattice_rows(top, bottom, ROW_HEIGHT, self.slot_rows())
    }
}
