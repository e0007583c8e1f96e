//! Algorithms that work along rows. On the circle a row is a ring, and up is inward.

use crate::generate::generator::{Generator, pick_side};
use crate::generate::observer::{CellState, GenerationObserver};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::topology::{Cell, Side, Sides, Topology};

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn binary_tree(&mut self) {
        for row in 0..self.grid.slot_rows() {
            for cell in self.cells_of(row) {
                let choices = Sides(self.sides_along(cell).0 | self.sides_up(cell, row).0);
                if choices.0 != 0 {
                    let side = pick_side(&mut self.random, choices);
                    self.open_passage(cell, side);
                }
            }
        }
        self.join_forest();
    }

    pub fn sidewinder(&mut self) {
        let (mut run, mut ways_up) = (Vec::new(), Vec::new());
        for row in 0..self.grid.slot_rows() {
            for cell in self.cells_of(row) {
                run.push(cell);
                self.observer.set_state(cell, CellState::Trail);
                ways_up.extend(self.sides_up(cell, row).map(|side| (cell, side)));
                if let Some(along) = self.sides_along(cell).next()
                    && (ways_up.is_empty() || self.random.chance(0.5))
                {
                    self.open_passage(cell, along);
                    continue;
                }
                if let Some((cell, side)) = self.random.pick(&ways_up) {
                    self.open_passage(cell, side);
                }
                ways_up.clear();
                run.drain(..).for_each(|cell| self.observer.set_state(cell, CellState::Floor));
            }
        }
        self.join_forest();
    }

    pub fn eller(&mut self) {
        let mut sets = DisjointSets::new(self.grid.slots());
        let mut ways_down: Vec<(Cell, Cell, Side)> = Vec::new();
        for row in 0..self.grid.slot_rows() - 1 {
            let (cells, below) = (self.cells_of(row), self.grid.row_start(row + 1));
            let last_row = self.grid.row_cells(row + 1).is_empty();
            for &cell in &cells {
                self.observer.set_state(cell, CellState::Trail);
                if let Some(along) = self.sides_along(cell).next()
                    && (last_row || self.random.chance(0.5))
                {
                    self.dig_unless_looping(&mut sets, cell, along);
                }
            }
            ways_down.clear();
            for &cell in &cells {
                let down = self.flags.sides_to(self.grid, cell, |flags, next| flags.has(next) && next.index() >= below);
                ways_down.extend(down.map(|side| (sets.root(cell), cell, side)));
            }
            ways_down.sort_unstable();
            for set in ways_down.chunk_by(|a, b| a.0 == b.0) {
                let certain = self.random.below(set.len());
                for (number, &(_, cell, side)) in set.iter().enumerate() {
                    if number == certain || self.random.chance(0.3) {
                        self.dig_unless_looping(&mut sets, cell, side);
                    }
                }
            }
            cells.into_iter().for_each(|cell| self.observer.set_state(cell, CellState::Floor));
        }
        self.join_forest();
    }

    fn dig_unless_looping(&mut self, sets: &mut DisjointSets, cell: Cell, side: Side) {
        if sets.join(cell, self.grid.step(cell, side)) {
            self.open_passage(cell, side);
        }
    }

    fn cells_of(&self, row: usize) -> Vec<Cell> {
        self.grid.row_cells(row).map(Cell).filter(|&cell| self.flags.has(cell)).collect()
    }

    fn sides_along(&self, cell: Cell) -> Sides {
        self.flags.sides_to(self.grid, cell, |flags, next| next.0 == cell.0 + 1 && flags.has(next))
    }

    fn sides_up(&self, cell: Cell, row: usize) -> Sides {
        let start = self.grid.row_start(row);
        self.flags.sides_to(self.grid, cell, |flags, next| next.index() < start && flags.has(next))
    }
}
