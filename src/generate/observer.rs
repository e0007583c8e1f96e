//! How carving reports its steps to an animation.

use crate::grid::topology::{Cell, Side};

/// What an algorithm is doing with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// Not reached yet, or given up again.
    Solid,
    /// Part of the maze, and finished with.
    Floor,
    /// On the path that is being worked on.
    Trail,
    /// Waiting at the edge of the maze.
    Frontier,
}

/// An observer. Every method does nothing unless overridden, so `()` costs nothing.
pub trait GenerationObserver {
    const IS_ACTIVE: bool = true;

    fn open(&mut self, _cell: Cell, _side: Side) {}
    fn close(&mut self, _cell: Cell, _side: Side) {}
    fn set_state(&mut self, _cell: Cell, _state: CellState) {}
    /// The cell where the work now is.
    fn head(&mut self, _cell: Cell) {}
    /// The regions of two cells became one.
    fn merge(&mut self, _a: Cell, _b: Cell) {}
    /// One step is complete. Its share of the running time is in proportion to `weight`.
    fn tick(&mut self, _weight: u64) {}
}

impl GenerationObserver for () {
    const IS_ACTIVE: bool = false;
}
