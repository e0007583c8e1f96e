//! Kruskal's algorithm, which also completes whatever forest another algorithm leaves.

use crate::generate::generator::Generator;
use crate::generate::observer::GenerationObserver;
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::topology::{Cell, Side, Topology};

/// A cell and a side in four bytes, because there are millions to shuffle.
#[derive(Clone, Copy)]
pub struct PackedSide(u32);

impl PackedSide {
    pub fn new((cell, side, _): (Cell, Side, Cell)) -> Self {
        Self(cell.0 << 5 | u32::from(side.0))
    }

    fn parts(self) -> (Cell, Side) {
        (Cell(self.0 >> 5), Side(self.0 as u8 & 31))
    }
}

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn kruskal(&mut self) {
        let candidates = self.flags.inner_sides(self.grid).map(PackedSide::new).collect();
        self.open_without_loops(candidates, &mut DisjointSets::new(self.grid.slots()), true);
    }

    /// Joins the separate trees that an outline or a grid's corners left.
    pub fn join_forest(&mut self) {
        if self.flags.passages(self.grid).count() + 1 == self.flags.count() {
            return;
        }
        let mut sets = self.connected_sets();
        let apart = self.flags.inner_sides(self.grid).filter(|&(a, _, b)| sets.root(a) != sets.root(b));
        let candidates = apart.map(PackedSide::new).collect();
        self.open_without_loops(candidates, &mut sets, false);
    }

    pub fn connected_sets(&self) -> DisjointSets {
        let mut sets = DisjointSets::new(self.grid.slots());
        for (cell, _, next) in self.flags.passages(self.grid) {
            sets.join(cell, next);
        }
        sets
    }

    pub fn open_without_loops(&mut self, mut candidates: Vec<PackedSide>, sets: &mut DisjointSets, show_regions: bool) {
        self.random.shuffle(&mut candidates);
        if G::IS_WEIGHTED {
            candidates.sort_by_cached_key(|candidate| {
                self.random.below(1 << 20) / usize::from(self.grid.get_weight(candidate.parts().0, candidate.parts().1))
            });
        }
        for (cell, side) in candidates.into_iter().map(PackedSide::parts) {
            let next = self.grid.step(cell, side);
            if sets.join(cell, next) {
                if show_regions {
                    self.observer.merge(cell, next);
                }
                self.open_passage(cell, side);
            }
        }
    }
}
