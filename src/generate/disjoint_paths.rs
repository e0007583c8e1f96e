//! Routes that are laid first and then made to wander, for mazes whose solution has a job.
//!
//! The one move is a flip: where a route follows part of the ring of cells round a corner
//! and the rest of that ring is free, it goes round the other way. That never makes a
//! crossing, and lengthens, shifts or shortens the route on any grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::generate::generator::Generator;
use crate::generate::observer::GenerationObserver;
use crate::grid::cell_flags::{CellFlags, find_side_between};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Topology};

const FREE: u8 = u8::MAX;
const END: Cell = Cell(u32::MAX);

/// The cells round one corner, in order.
#[derive(Clone, Copy)]
pub struct VertexRing {
    cells: [Cell; 6],
    count: u8,
}

impl VertexRing {
    pub fn cells(&self) -> &[Cell] {
        &self.cells[..usize::from(self.count)]
    }

    /// Every ring that lies wholly on `flags`.
    pub fn all(grid: &impl CellGeometry, flags: &CellFlags) -> Vec<Self> {
        let ring_from = |first: Cell, mut side| {
            let corner = grid.corners(first, side)?.1;
            let (mut ring, mut cell) = (Self { cells: [first; 6], count: 1 }, grid.step(first, side));
            while cell != first {
                if cell < first || !flags.has(cell) {
                    return None;
                }
                ring.cells[usize::from(ring.count)] = cell;
                ring.count += 1;
                side = grid.sides().find(|&side| grid.corners(cell, side).is_some_and(|ends| ends.1 == corner))?;
                cell = grid.step(cell, side);
            }
            Some(ring)
        };
        flags.cells().flat_map(|cell| grid.sides().filter_map(move |side| ring_from(cell, side))).collect()
    }
}

/// Numbered routes that do not meet. Their ends never move.
pub struct DisjointPaths {
    next: Vec<Cell>,
    owners: Vec<u8>,
}

impl DisjointPaths {
    pub fn new(slots: usize) -> Self {
        Self { next: vec![END; slots], owners: vec![FREE; slots] }
    }

    pub fn lay(&mut self, owner: u8, route: &[Cell]) {
        route.iter().for_each(|cell| self.owners[cell.index()] = owner);
        route.windows(2).for_each(|pair| self.next[pair[0].index()] = pair[1]);
    }

    pub fn route_from(&self, first: Cell) -> Vec<Cell> {
        std::iter::successors(Some(first), |cell| Some(self.next[cell.index()]).filter(|&next| next != END)).collect()
    }

    /// Flips the ring if it can be, and if `accept` agrees to the route's number, the cells
    /// that it would leave and those that it would take.
    #[inline]
    pub fn flip(&mut self, ring: &VertexRing, accept: impl FnOnce(u8, &[Cell], &[Cell]) -> bool) {
        let cells = ring.cells();
        let count = cells.len();
        let (mut used, mut forward, mut backward) = (0, 0u32, 0u32);
        let mut before = cells[count - 1];
        for (index, &cell) in cells.iter().enumerate() {
            used += u32::from(self.owners[cell.index()] != FREE);
            forward |= u32::from(self.next[before.index()] == cell) << index;
            backward |= u32::from(self.next[cell.index()] == before) << index;
            before = cell;
        }
        // One unbroken stretch has one link fewer than it has cells.
        let links = forward | backward;
        if used < 2 || links.count_ones() + 1 != used {
            return;
        }
        let linked = |index: usize| links >> (index % count) & 1 == 1;
        let Some(first) = (0..count).find(|&index| !linked(index) && linked(index + 1)) else { return };
        let used = used as usize;
        let mut round = [END; 7];
        for (turn, cell) in round[..=count].iter_mut().enumerate() {
            *cell = cells[if forward != 0 { first + turn } else { first + used - 1 + count - turn } % count];
        }
        let (leaving, detour) = (&round[1..used - 1], &round[used - 1..=count]);
        let owner = self.owners[round[0].index()];
        if accept(owner, leaving, &detour[1..detour.len() - 1]) {
            for cell in leaving {
                (self.owners[cell.index()], self.next[cell.index()]) = (FREE, END);
            }
            for pair in detour.windows(2) {
                (self.owners[pair[1].index()], self.next[pair[1].index()]) = (owner, pair[0]);
            }
        }
    }
}

/// The cheapest way between two cells. `cost` is for entering a cell, or none if it is barred.
pub fn find_cheapest_route(
    grid: &impl Topology,
    flags: &CellFlags,
    [from, to]: [Cell; 2],
    cost: impl Fn(Cell) -> Option<u32>,
) -> Vec<Cell> {
    let mut onward = vec![END; grid.slots()];
    let mut queue = BinaryHeap::from([Reverse((0, to))]);
    onward[to.index()] = to;
    while let Some(Reverse((spent, cell))) = queue.pop().filter(|_| onward[from.index()] == END) {
        for (_, next) in flags.neighbours(grid, cell) {
            if let Some(cost) = cost(next).filter(|_| onward[next.index()] == END) {
                onward[next.index()] = cell;
                queue.push(Reverse((spent + cost, next)));
            }
        }
    }
    std::iter::successors(Some(from), |&cell| Some(onward[cell.index()]).filter(|&next| cell != to && next != END))
        .collect()
}

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn open_route(&mut self, route: &[Cell]) {
        for pair in route.windows(2) {
            find_side_between(self.grid, pair[0], pair[1]).map(|side| self.open_passage(pair[0], side));
        }
    }

    /// Opens a way from one of `cells` into unvisited cells, and returns the cell there.
    pub fn fork_from(&mut self, cells: &[Cell]) -> Option<Cell> {
        let ways =
            |&cell: &Cell| self.flags.sides_to(self.grid, cell, CellFlags::is_unvisited).map(move |side| (cell, side));
        let ways: Vec<_> = cells.iter().flat_map(ways).collect();
        self.random.pick(&ways).map(|(cell, side)| self.open_passage(cell, side))
    }
}
