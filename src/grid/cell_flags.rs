//! Which cells exist and which of their sides are open, in a byte for each slot.

use crate::grid::topology::{Cell, Side, Sides, Topology};

const OPEN_SIDES: u8 = 0b11_1111;
/// A corridor passes under this cell, across its own.
const BRIDGE: u8 = 1 << 6;
pub const ABSENT: u8 = 1 << 7;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellFlags {
    slots: Vec<u8>,
    /// The open sides past the sixth, for a mesh; empty for a lattice. A mesh has no bridges, so
    /// that bit of the slot says that one is open.
    further_sides: Vec<u32>,
}

impl CellFlags {
    /// Every cell of the grid, walled in.
    pub fn full(grid: &impl Topology) -> Self {
        let mut slots = vec![ABSENT; grid.slots()];
        for row in 0..grid.slot_rows() {
            let cells = grid.row_cells(row);
            slots[cells.start as usize..cells.end as usize].fill(0);
        }
        Self { slots, ..Self::empty_with(grid, 0) }
    }

    pub fn empty(grid: &impl Topology) -> Self {
        Self::empty_with(grid, grid.slots())
    }

    fn empty_with(grid: &impl Topology, slot_count: usize) -> Self {
        Self {
            slots: vec![ABSENT; slot_count],
            further_sides: vec![0; if grid.side_count() > 6 { grid.slots() } else { 0 }],
        }
    }

    /// The same cells, walled in again.
    pub fn to_closed(&self) -> Self {
        Self {
            slots: self.slots.iter().map(|slot| slot & ABSENT).collect(),
            further_sides: vec![0; self.further_sides.len()],
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.slots
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.slots
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.slots[cell.index()] & ABSENT == 0
    }

    pub fn set_present(&mut self, cell: Cell, present: bool) {
        self.slots[cell.index()] = if present { 0 } else { ABSENT };
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + '_ {
        (0..self.slots.len() as u32).map(Cell).filter(|&cell| self.has(cell))
    }

    pub fn count(&self) -> usize {
        self.slots.iter().filter(|&&slot| slot & ABSENT == 0).count()
    }

    /// True for a cell that exists and has no passage yet.
    #[inline]
    pub fn is_unvisited(&self, cell: Cell) -> bool {
        self.slots[cell.index()] == 0
    }

    #[inline]
    pub fn open_sides(&self, cell: Cell) -> Sides {
        let slot = self.slots[cell.index()];
        let further = if slot & BRIDGE == 0 { 0 } else { self.further_sides.get(cell.index()).copied().unwrap_or(0) };
        Sides(u32::from(slot & OPEN_SIDES) | further)
    }

    #[inline]
    pub fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.open_sides(cell).0 & side.bit() != 0
    }

    #[inline]
    pub fn is_bridge(&self, cell: Cell) -> bool {
        self.slots[cell.index()] & BRIDGE != 0 && self.further_sides.is_empty()
    }

    /// Opens a side from both its cells, and returns the neighbour.
    #[inline]
    pub fn open(&mut self, grid: &impl Topology, cell: Cell, side: Side) -> Cell {
        let next = grid.step(cell, side);
        self.open_side(cell, side);
        self.open_side(next, grid.back(cell, side));
        next
    }

    #[inline]
    fn open_side(&mut self, cell: Cell, side: Side) {
        if side.0 < 6 {
            self.slots[cell.index()] |= side.bit() as u8;
        } else {
            self.slots[cell.index()] |= BRIDGE;
            self.further_sides[cell.index()] |= side.bit();
        }
    }

    pub fn close(&mut self, grid: &impl Topology, cell: Cell, side: Side) {
        for (cell, side) in [(cell, side), (grid.step(cell, side), grid.back(cell, side))] {
            self.slots[cell.index()] &= !(side.bit() as u8 & OPEN_SIDES);
            if let Some(further) = self.further_sides.get_mut(cell.index()) {
                *further &= !side.bit();
                self.slots[cell.index()] &= if *further == 0 { !BRIDGE } else { u8::MAX };
            }
        }
    }

    /// Joins the neighbours beyond `side` and its opposite, passing under `bridge`.
    pub fn tunnel(&mut self, grid: &impl Topology, bridge: Cell, side: Side) {
        let opposite = grid.back(bridge, side);
        self.slots[bridge.index()] |= BRIDGE;
        self.open_side(grid.step(bridge, side), opposite);
        self.open_side(grid.step(bridge, opposite), side);
    }

    /// The sides whose neighbours pass a test.
    #[inline]
    pub fn sides_to(&self, grid: &impl Topology, cell: Cell, test: impl Fn(&Self, Cell) -> bool) -> Sides {
        Sides(grid.sides().fold(0, |sides, side| sides | u32::from(test(self, grid.step(cell, side))) << side.0))
    }

    /// The walls that `cell` answers for, so that each wall has one cell: those on the outline,
    /// and those that it shares with a later cell.
    #[inline]
    pub fn own_walls(&self, grid: &impl Topology, cell: Cell) -> Sides {
        Sides(self.sides_to(grid, cell, |flags, next| next > cell || !flags.has(next)).0 & !self.open_sides(cell).0)
    }

    /// The cells that share a side with `cell`, open or not.
    #[inline]
    pub fn neighbours<'a, G: Topology>(
        &self,
        grid: &'a G,
        cell: Cell,
    ) -> impl Iterator<Item = (Side, Cell)> + use<'a, G> {
        self.sides_to(grid, cell, Self::has).map(move |side| (side, grid.step(cell, side)))
    }

    /// Where an open side leads, passing under any bridge.
    #[inline]
    pub fn through(&self, grid: &impl Topology, cell: Cell, side: Side) -> Cell {
        let next = grid.step(cell, side);
        if self.is_bridge(next) && !self.is_open(next, side) { grid.step(next, side) } else { next }
    }

    /// The cells that one can walk to from `cell`.
    #[inline]
    pub fn links<'a>(&'a self, grid: &'a impl Topology, cell: Cell) -> impl Iterator<Item = (Side, Cell)> + 'a {
        self.open_sides(cell).map(move |side| (side, self.through(grid, cell, side))).filter(|link| self.has(link.1))
    }

    /// Every passage once, from its lower cell.
    pub fn passages<'a>(&'a self, grid: &'a impl Topology) -> impl Iterator<Item = (Cell, Side, Cell)> + 'a {
        self.cells().flat_map(move |cell| {
            self.links(grid, cell).filter(move |link| link.1 > cell).map(move |(side, next)| (cell, side, next))
        })
    }

    /// Every side between two cells once, from its lower cell.
    pub fn inner_sides<'a>(&'a self, grid: &'a impl Topology) -> impl Iterator<Item = (Cell, Side, Cell)> + 'a {
        self.cells().flat_map(move |cell| {
            self.neighbours(grid, cell).filter(move |link| link.1 > cell).map(move |(side, next)| (cell, side, next))
        })
    }
}

/// The side of `cell` that it shares with `next`.
pub fn find_side_between(grid: &impl Topology, cell: Cell, next: Cell) -> Option<Side> {
    grid.sides().find(|&side| grid.step(cell, side) == next)
}
