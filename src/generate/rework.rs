//! The stages of generation: the spanning tree, then bridges, loops, and passages that must be kept.

use crate::generate::algorithm::Algorithm;
use crate::generate::generator::Generator;
use crate::generate::merging::PackedSide;
use crate::generate::observer::GenerationObserver;
use crate::grid::cell_flags::CellFlags;
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::square::Square;
use crate::grid::topology::{Cell, Side, Sides, Topology};

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    /// Turns connected cells with no passages into a spanning tree.
    pub fn carve(&mut self, algorithm: Algorithm, ends: [Cell; 2]) {
        match algorithm {
            Algorithm::Backtracker => self.backtracker(),
            Algorithm::HuntAndKill => self.hunt_and_kill(),
            Algorithm::GrowingTree => self.growing_tree(),
            Algorithm::Kruskal => self.kruskal(),
            Algorithm::Prim => self.prim(),
            Algorithm::Wilson => self.wilson(),
            Algorithm::AldousBroder => self.aldous_broder(),
            Algorithm::Eller => self.eller(),
            Algorithm::Sidewinder => self.sidewinder(),
            Algorithm::BinaryTree => self.binary_tree(),
            Algorithm::Division => self.division(),
            Algorithm::Decoy => self.decoy(ends),
        }
    }

    /// Tunnels under `share` of the straight cells that allow it, on the square grid, and
    /// closes one passage of each loop that this makes.
    pub fn weave(&mut self, share: f64) {
        let grid = self.grid;
        let (mut woven, mut sets) = (self.flags.to_closed(), DisjointSets::new(grid.slots()));
        let mut cells: Vec<Cell> = self.flags.cells().collect();
        self.random.shuffle(&mut cells);
        for cell in cells {
            let (over, under) = match self.flags.open_sides(cell).0 {
                0b0101 => (Square::NORTH, Square::EAST),
                0b1010 => (Square::EAST, Square::NORTH),
                _ => continue,
            };
            let ends = [over, grid.back(cell, over), under, grid.back(cell, under)].map(|side| grid.step(cell, side));
            if !woven.is_unvisited(cell) || !ends.iter().all(|&end| woven.has(end)) || !self.random.chance(share) {
                continue;
            }
            let roots = ends.map(|end| sets.root(end));
            if (1..4).any(|end| roots[..end].contains(&roots[end])) {
                continue;
            }
            woven.open(grid, cell, over);
            woven.open(grid, cell, grid.back(cell, over));
            woven.tunnel(grid, cell, under);
            for (a, b) in [(ends[0], cell), (cell, ends[1]), (ends[2], ends[3])] {
                sets.join(a, b);
            }
        }
        let passages = self.flags.passages(grid).map(PackedSide::new).collect();
        let mut unobserved =
            Generator { grid, flags: woven, random: self.random.clone(), observer: &mut (), straightness: 0.5 };
        unobserved.open_without_loops(passages, &mut sets, false);
        self.random = unobserved.random;
        self.replace_flags(unobserved.flags);
    }

    fn replace_flags(&mut self, flags: CellFlags) {
        for cell in flags.cells().filter(|_| W::IS_ACTIVE) {
            let changed = Sides(self.flags.open_sides(cell).0 ^ flags.open_sides(cell).0);
            for side in changed {
                if flags.is_open(cell, side) {
                    self.observer.open(cell, side)
                } else {
                    self.observer.close(cell, side)
                }
                self.observer.tick(1);
            }
        }
        self.flags = flags;
    }

    /// Opens walls until `share` of the dead ends are gone.
    pub fn braid(&mut self, share: f64) {
        let is_dead_end = |flags: &CellFlags, cell| flags.open_sides(cell).count() == 1;
        let mut dead_ends: Vec<Cell> = self.flags.cells().filter(|&cell| is_dead_end(&self.flags, cell)).collect();
        self.random.shuffle(&mut dead_ends);
        let mut left = (dead_ends.len() as f64 * share).round() as usize;
        for cell in dead_ends {
            if left == 0 || !is_dead_end(&self.flags, cell) {
                continue;
            }
            let walled = |&(side, next): &(Side, Cell)| !self.flags.is_open(cell, side) && !self.flags.is_bridge(next);
            let mut ways: Vec<_> = self.flags.neighbours(self.grid, cell).filter(walled).collect();
            if ways.iter().any(|way| is_dead_end(&self.flags, way.1)) {
                ways.retain(|way| is_dead_end(&self.flags, way.1));
            }
            if let Some((side, next)) = self.random.pick(&ways) {
                left = left.saturating_sub(1 + usize::from(is_dead_end(&self.flags, next)));
                self.open_passage(cell, side);
            }
        }
    }

    /// Completes a maze round the passages that are on the cell flags, which stay as they are.
    /// False branches start at `roots`.
    pub fn fill_around(&mut self, roots: Vec<Cell>, algorithm: Algorithm) {
        if matches!(algorithm, Algorithm::Backtracker | Algorithm::Decoy) {
            self.branch_from(roots);
            // Pockets that no root could reach each get a branch of their own.
            let mut carved: Vec<Cell> = self.flags.cells().filter(|&cell| !self.flags.is_unvisited(cell)).collect();
            self.random.shuffle(&mut carved);
            return carved.into_iter().for_each(|cell| self.branch_from([cell]));
        }
        let (flags, random) = (self.flags.to_closed(), self.random.clone());
        let mut model =
            Generator { grid: self.grid, flags, random, observer: &mut (), straightness: self.straightness };
        model.carve(algorithm, [roots[0]; 2]);
        self.random = model.random;
        let passages = model.flags.passages(self.grid).map(PackedSide::new).collect();
        let mut sets = self.connected_sets();
        self.open_without_loops(passages, &mut sets, false);
    }
}
