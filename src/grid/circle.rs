//! The circular grid: rings of cells round a central one.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::geometry::primitives::{Edge, Point, Rect, point};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId};
use crate::grid::topology::{Cell, Side, Topology};

const INWARD: u8 = 0;
const CLOCKWISE: u8 = 1;
const ANTICLOCKWISE: u8 = 2;
const OUTWARD: u8 = 3;
const SECOND_OUTWARD: u8 = 4;
/// A ring doubles its cells when they would be this many pitches wide.
const WIDEST: f64 = 1.7;
/// An unused slot beside the centre, where the sides that a cell lacks lead.
const NOWHERE: Cell = Cell(1);

/// Each ring is a row of slots, clockwise from the top. A corner has the number of the slot
/// whose inner, anticlockwise corner it is. The centre's six sides all lead outward.
#[derive(Clone, Debug)]
pub struct Circle {
    /// Cells in each ring, and in the unused ring outside.
    counts: Vec<u32>,
    row_shift: u32,
    hub: Point,
}

impl Circle {
    pub fn new(rings: u32) -> Self {
        let mut counts = vec![1, 6];
        let mut count = 6;
        for ring in 2..=rings {
            if ring < rings && TAU * f64::from(ring) / f64::from(count) >= WIDEST {
                count *= 2;
            }
            counts.push(count);
        }
        let hub = point(rings.into(), rings.into());
        Self { counts, row_shift: count.next_power_of_two().trailing_zeros(), hub }
    }

    #[inline]
    fn split(&self, cell: Cell) -> (usize, u32) {
        ((cell.0 >> self.row_shift) as usize, cell.0 & ((1 << self.row_shift) - 1))
    }

    #[inline]
    fn slot(&self, ring: usize, index: u32) -> Cell {
        let index = if index == self.counts[ring] { 0 } else { index };
        Cell((ring as u32) << self.row_shift | index)
    }

    #[inline]
    fn doubles_after(&self, ring: usize) -> u32 {
        u32::from(self.counts[ring + 1] > self.counts[ring])
    }

    fn at(&self, radius: f64, ring: usize, index: f64) -> Point {
        self.hub + Point::bearing(TAU * index / f64::from(self.counts[ring])) * radius
    }
}

impl Topology for Circle {
    #[inline]
    fn side_count(&self) -> u8 {
        6
    }

    fn slot_rows(&self) -> usize {
        self.counts.len()
    }

    fn row_start(&self, row: usize) -> usize {
        row << self.row_shift
    }

    fn row_cells(&self, row: usize) -> Range<u32> {
        let first = self.row_start(row) as u32;
        first..first + if row + 1 < self.counts.len() { self.counts[row] } else { 0 }
    }

    #[inline]
    fn spot(&self, cell: Cell) -> (u32, u32) {
        let (ring, index) = self.split(cell);
        // Halved, because the inner rings are shorter than the outermost.
        (index * (self.counts[self.counts.len() - 1] / self.counts[ring]) / 2, ring as u32)
    }

    #[inline]
    fn step(&self, cell: Cell, side: Side) -> Cell {
        let (ring, index) = self.split(cell);
        match side.0 {
            _ if ring == 0 => self.slot(1, side.0.into()),
            INWARD if ring == 1 => Cell(0),
            INWARD => self.slot(ring - 1, index >> self.doubles_after(ring - 1)),
            CLOCKWISE => self.slot(ring, index + 1),
            ANTICLOCKWISE => self.slot(ring, if index == 0 { self.counts[ring] } else { index } - 1),
            OUTWARD => self.slot(ring + 1, index << self.doubles_after(ring)),
            SECOND_OUTWARD if self.doubles_after(ring) == 1 => self.slot(ring + 1, 2 * index + 1),
            _ => NOWHERE,
        }
    }

    #[inline]
    fn back(&self, cell: Cell, side: Side) -> Side {
        let (ring, index) = self.split(cell);
        Side(match side.0 {
            _ if ring == 0 => INWARD,
            INWARD if ring == 1 => index as u8,
            INWARD => OUTWARD + (index & self.doubles_after(ring - 1)) as u8,
            CLOCKWISE => ANTICLOCKWISE,
            ANTICLOCKWISE => CLOCKWISE,
            _ => INWARD,
        })
    }
}

impl CellGeometry for Circle {
    fn centre(&self, cell: Cell) -> Point {
        match self.split(cell) {
            (0, _) => self.hub,
            (ring, index) => self.at(ring as f64 + 0.5, ring, f64::from(index) + 0.5),
        }
    }

    #[inline]
    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)> {
        let (ring, index) = self.split(cell);
        let inner = |along| VertexId(self.slot(ring, index + along).0);
        let outer = |index| VertexId(self.slot(ring + 1, index).0);
        let doubles = self.doubles_after(ring);
        let first = index << doubles;
        Some(match side.0 {
            number if ring == 0 => (outer(number.into()), outer(u32::from(number) + 1)),
            INWARD => (inner(1), inner(0)),
            CLOCKWISE => (outer(first + 1 + doubles), inner(1)),
            ANTICLOCKWISE => (inner(0), outer(first)),
            OUTWARD => (outer(first), outer(first + 1)),
            SECOND_OUTWARD if doubles == 1 => (outer(first + 1), outer(first + 2)),
            _ => return None,
        })
    }

    fn corner(&self, corner: VertexId) -> Point {
        let (ring, index) = self.split(Cell(corner.0));
        self.at(ring as f64, ring, index.into())
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, 2.0 * self.hub.x, 2.0 * self.hub.y)
    }

    fn slot_at(&self, at: Point) -> Option<Cell> {
        let ring = (at - self.hub).length() as usize;
        let turns = (point(0.0, -1.0).angle_to(at - self.hub) / TAU).rem_euclid(1.0);
        self.counts.get(ring).map(|&count| self.slot(ring, (turns * f64::from(count)) as u32))
    }

    fn resolution(&self) -> Point {
        point(100.0, 100.0)
    }

    fn wall(&self, from: VertexId, next: VertexId, to: VertexId, sides: u32) -> Edge {
        let ring = self.split(Cell(from.0)).0;
        let line = Edge::line(self.corner(from), self.corner(to));
        if ring != self.split(Cell(next.0)).0 {
            return line;
        }
        let clockwise = self.slot(ring, self.split(Cell(from.0)).1 + 1).0 == next.0;
        let sweep = TAU * f64::from(sides) / f64::from(self.counts[ring]);
        Edge { hub: self.hub, sweep: if clockwise { sweep } else { -sweep }, ..line }
    }

    fn port(&self, cell: Cell, side: Side) -> Point {
        let (ring, index) = self.split(cell);
        let along = match side.0 {
            _ if ring == 0 => return self.hub,
            CLOCKWISE => 1.0,
            ANTICLOCKWISE => 0.0,
            OUTWARD if self.doubles_after(ring) == 1 => 0.25,
            SECOND_OUTWARD => 0.75,
            _ => 0.5,
        };
        self.at(ring as f64 + 0.5, ring, f64::from(index) + along)
    }

    fn glide(&self, from: Point, to: Point) -> Edge {
        Edge { from, to, hub: self.hub, sweep: (from - self.hub).angle_to(to - self.hub) }
    }
}

impl RowBands for Circle {
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        let nearest = (top - self.hub.y).max(self.hub.y - bottom).max(0.0) as usize;
        nearest.saturating_sub(2).min(self.slot_rows())..self.slot_rows()
    }
}
