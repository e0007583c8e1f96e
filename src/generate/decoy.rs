//! The decoy algorithm: a route of a set length, then false branches that grow in turn.

use std::collections::VecDeque;

use crate::generate::generator::Generator;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::grid::cell_flags::CellFlags;
use crate::grid::topology::{Cell, Side, Sides, Topology};

/// The share of the cells that the route aims to take.
const ROUTE_SHARE: f64 = 0.17;
/// How often the route takes the side that brings it back to its schedule, when it is off it.
const CORRECTION_CHANCE: f64 = 0.6;
/// Route cells from one false branch to the next.
const BRANCH_SPACING: usize = 4;
/// Steps that the branches nearest the two ends take before the others start.
const END_BRANCH_LENGTH: usize = 7;

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    pub fn decoy(&mut self, ends: [Cell; 2]) {
        let route = self.find_route(ends);
        route.iter().for_each(|&cell| self.observer.set_state(cell, CellState::Trail));
        self.open_route(&route);
        route.iter().for_each(|&cell| self.observer.set_state(cell, CellState::Floor));
        let mut roots = Vec::new();
        let end_count = route.len().min(6);
        for cells in [&route[..end_count], &route[route.len() - end_count..]] {
            let Some(mut cell) = self.fork_from(cells) else { continue };
            for _ in 0..END_BRANCH_LENGTH {
                let sides = self.list_inner_sides(cell);
                if sides.0 != 0 {
                    let side = self.choose_step(cell, sides, Side(0));
                    cell = self.open_passage(cell, side);
                }
            }
            roots.push(cell);
        }
        for cells in route.chunks(BRANCH_SPACING) {
            // A root in a pocket would give a branch that is seen at a glance.
            let first = self.random.below(cells.len());
            let mut forks = cells[first..]
                .iter()
                .chain(&cells[..first])
                .flat_map(|&cell| self.list_inner_sides(cell).map(move |side| (cell, side)));
            if let Some((cell, side)) =
                forks.find(|&(cell, side)| self.list_inner_sides(self.grid.step(cell, side)).count() > 1)
            {
                roots.push(self.open_passage(cell, side));
            }
        }
        self.random.shuffle(&mut roots);
        self.branch_from(roots);
        self.fill_pockets(route);
    }

    /// Each cell's number of steps from `target`.
    fn measure_distances(&self, target: Cell) -> Vec<u32> {
        let (mut distances, mut queue) = (vec![u32::MAX; self.grid.slots()], VecDeque::from([target]));
        distances[target.index()] = 0;
        while let Some(cell) = queue.pop_front() {
            for (_, next) in self.flags.neighbours(self.grid, cell) {
                if distances[next.index()] == u32::MAX {
                    distances[next.index()] = distances[cell.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// A backtracker's path between the ends, which is steered to near the finish at an even pace.
    fn find_route(&mut self, [start, finish]: [Cell; 2]) -> Vec<Cell> {
        let distances = self.measure_distances(finish);
        let direct_length = f64::from(distances[start.index()]);
        let target_length = (self.flags.count() as f64 * ROUTE_SHARE).max(direct_length * 1.3);
        let slack = (direct_length / 12.0).max(1.0);
        let mut visited = self.flags.clone();
        visited.set_present(start, false);
        let mut stack = vec![(start, Side(0))];
        while let Some(&(cell, heading)) = stack.last().filter(|last| last.0 != finish) {
            let mut sides = visited.sides_to(self.grid, cell, CellFlags::has);
            if sides.0 == 0 {
                stack.pop();
                continue;
            }
            let distance = distances[cell.index()];
            let lag = f64::from(distance) - direct_length * (1.0 - stack.len() as f64 / target_length).max(0.0);
            if lag.abs() > slack && self.random.chance(CORRECTION_CHANCE) || distance <= 2 && lag > -slack {
                let is_correcting = |&side: &Side| {
                    distances[self.grid.step(cell, side).index()].cmp(&distance)
                        == if lag > -slack { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater }
                };
                sides = Some(Sides(sides.filter(is_correcting).map(Side::bit).sum()))
                    .filter(|sides| sides.0 != 0)
                    .unwrap_or(sides);
            }
            let side = self.choose_step(cell, sides, heading);
            visited.set_present(self.grid.step(cell, side), false);
            stack.push((self.grid.step(cell, side), side));
        }
        stack.into_iter().map(|step| step.0).collect()
    }
}
