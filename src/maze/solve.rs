//! Breadth-first search through the passages.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::grid::cell_flags::CellFlags;
use crate::grid::topology::{Cell, Side, Topology};

const UNREACHED: u8 = 0;

/// The way back to a search's origin from each cell that it reached, in a byte a slot.
pub struct Search {
    origin: Cell,
    ways_back: Vec<u8>,
}

impl Search {
    /// Calls `visit` with each reachable cell and the one before it, nearest first.
    pub fn run(
        grid: &impl Topology,
        flags: &CellFlags,
        origin: Cell,
        mut visit: impl FnMut(Cell, Cell) -> ControlFlow<()>,
    ) -> Self {
        let mut ways_back = vec![UNREACHED; grid.slots()];
        ways_back[origin.index()] = u8::MAX;
        let mut queue = VecDeque::from([(origin, origin)]);
        while let Some((cell, before)) = queue.pop_front() {
            if visit(cell, before).is_break() {
                break;
            }
            for (side, next) in flags.links(grid, cell) {
                if ways_back[next.index()] == UNREACHED {
                    ways_back[next.index()] = grid.back(cell, side).0 + 1;
                    queue.push_back((next, cell));
                }
            }
        }
        Self { origin, ways_back }
    }

    /// The cells from the origin to `target`, or none if the search did not reach it.
    pub fn route_to(&self, grid: &impl Topology, flags: &CellFlags, target: Cell) -> Vec<Cell> {
        if self.ways_back[target.index()] == UNREACHED {
            return Vec::new();
        }
        let back = |&cell: &Cell| {
            (cell != self.origin).then(|| flags.through(grid, cell, Side(self.ways_back[cell.index()] - 1)))
        };
        let mut route: Vec<Cell> = std::iter::successors(Some(target), back).collect();
        route.reverse();
        route
    }
}

pub fn find_shortest_route(grid: &impl Topology, flags: &CellFlags, from: Cell, to: Cell) -> Vec<Cell> {
    let stop = |cell, _| if cell == to { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    Search::run(grid, flags, from, stop).route_to(grid, flags, to)
}

/// Of the cells that pass a test, the one with the longest way from `origin`.
pub fn find_farthest(grid: &impl Topology, flags: &CellFlags, origin: Cell, eligible: impl Fn(Cell) -> bool) -> Cell {
    let mut last = origin;
    Search::run(grid, flags, origin, |cell, _| {
        if eligible(cell) {
            last = cell;
        }
        ControlFlow::Continue(())
    });
    last
}
