//! Which cells are neighbours.
//!
//! A grid numbers its slots row by row. Unused slots surround the cells, so a step from any
//! cell lands on a valid slot.

use std::ops::Range;

/// A slot of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn shifted(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }
}

/// One of a cell's sides. The same number twice running is a straight corridor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side(pub u8);

impl Side {
    #[inline]
    pub fn bit(self) -> u32 {
        1 << self.0
    }
}

/// A set of sides, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides(pub u32);

impl Iterator for Sides {
    type Item = Side;

    #[inline]
    fn next(&mut self) -> Option<Side> {
        let side = (self.0 != 0).then(|| Side(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        side
    }
}

pub trait Topology {
    /// Set if [`Self::get_weight`] varies.
    const IS_WEIGHTED: bool = false;

    /// How likely a passage through a side is, beside the cell's other sides.
    fn get_weight(&self, _cell: Cell, _side: Side) -> u8 {
        1
    }

    /// The most sides that a cell has.
    fn side_count(&self) -> u8;
    /// Rows of slots, the unused ones included.
    fn slot_rows(&self) -> usize;
    fn row_start(&self, row: usize) -> usize;
    /// The slots of a row that hold cells.
    fn row_cells(&self, row: usize) -> Range<u32>;
    /// A slot's column and row. Columns line up from row to row.
    fn spot(&self, cell: Cell) -> (u32, u32);
    fn step(&self, cell: Cell, side: Side) -> Cell;
    /// The neighbour's number for the same side.
    fn back(&self, cell: Cell, side: Side) -> Side;

    #[inline]
    fn sides(&self) -> impl Iterator<Item = Side> + use<Self> {
        (0..self.side_count()).map(Side)
    }

    fn slots(&self) -> usize {
        self.row_start(self.slot_rows())
    }
}
