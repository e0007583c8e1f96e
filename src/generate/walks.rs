//! The random walks, which draw every spanning tree with equal probability.

use crate::generate::generator::Generator;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::grid::cell_flags::CellFlags;
use crate::grid::topology::{Cell, Side, Topology};

/// A walk along a thin shape takes the square of its length. Past this many steps a cell,
/// several times what an open grid needs, the remaining cells are joined directly.
const STEPS_PER_CELL: usize = 1_000;
const SPARE_STEPS: usize = 20_000_000;
/// In an animation, a step that carves lasts this many that only wander.
const CARVING_WEIGHT: u64 = 24;

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn aldous_broder(&mut self) {
        let mut left = self.flags.count() - 1;
        let mut cell = self.choose_random_cell();
        for _ in 0..left * STEPS_PER_CELL + SPARE_STEPS {
            if left == 0 {
                return;
            }
            let side = self.choose_random_side(cell);
            let next = self.grid.step(cell, side);
            if self.flags.is_unvisited(next) {
                self.observer.tick(2 * CARVING_WEIGHT);
                self.open_passage(cell, side);
                left -= 1;
            }
            cell = next;
            self.observer.head(cell);
            self.observer.tick(1);
        }
        self.join_forest();
    }

    pub fn wilson(&mut self) {
        let mut budget = self.flags.count() * STEPS_PER_CELL + SPARE_STEPS;
        let root = self.choose_random_cell();
        let mut exits = vec![Side(0); self.grid.slots()];
        let mut shown = VisibleWalk::new(if W::IS_ACTIVE { self.grid.slots() } else { 0 });
        for first in (0..self.grid.slots() as u32).map(Cell) {
            let outside = |flags: &CellFlags, cell| cell != root && flags.is_unvisited(cell);
            let mut cell = first;
            while outside(&self.flags, cell) {
                if budget == 0 {
                    shown.erase_back_to(first, self.observer);
                    return self.join_forest();
                }
                budget -= 1;
                // Keeping only the last way out of each cell erases the loops.
                let side = self.choose_random_side(cell);
                exits[cell.index()] = side;
                let next = self.grid.step(cell, side);
                if W::IS_ACTIVE {
                    shown.advance(cell, side, next, self.observer);
                }
                cell = next;
            }
            let (end, mut cell) = (cell, first);
            while cell != end {
                shown.commit(cell, self.observer);
                cell = self.open_passage(cell, exits[cell.index()]);
            }
        }
    }

    #[inline]
    fn choose_random_side(&mut self, cell: Cell) -> Side {
        self.pick_step(cell, self.flags.sides_to(self.grid, cell, CellFlags::has))
    }
}

/// Wilson's walk as an observer sees it, with each loop erased as it closes.
struct VisibleWalk {
    steps: Vec<(Cell, Side)>,
    on_walk: Vec<bool>,
}

impl VisibleWalk {
    fn new(slots: usize) -> Self {
        Self { steps: Vec::new(), on_walk: vec![false; slots] }
    }

    fn advance(&mut self, cell: Cell, side: Side, next: Cell, observer: &mut impl GenerationObserver) {
        self.steps.push((cell, side));
        self.on_walk[cell.index()] = true;
        observer.set_state(cell, CellState::Trail);
        observer.open(cell, side);
        self.erase_back_to(next, observer);
        observer.head(next);
        observer.tick(1);
    }

    fn erase_back_to(&mut self, target: Cell, observer: &mut impl GenerationObserver) {
        while self.on_walk.get(target.index()) == Some(&true)
            && let Some((cell, side)) = self.steps.pop()
        {
            self.on_walk[cell.index()] = false;
            observer.close(cell, side);
            observer.set_state(cell, CellState::Solid);
        }
    }

    fn commit<W: GenerationObserver>(&mut self, cell: Cell, observer: &mut W) {
        if W::IS_ACTIVE {
            self.steps.clear();
            self.on_walk[cell.index()] = false;
            observer.set_state(cell, CellState::Floor);
            observer.tick(CARVING_WEIGHT / 4);
        }
    }
}
