//! A solution that fills a picture.

use crate::generate::disjoint_paths::{DisjointPaths, VertexRing, find_cheapest_route};
use crate::generate::generator::Generator;
use crate::generate::observer::GenerationObserver;
use crate::generate::random::Random;
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::Cell;

/// The share of the picture that the route takes. The rest becomes dead ends, about as many
/// as the backtracker leaves elsewhere.
const COVERAGE: f64 = 0.89;

/// Times that the route is grown, and shifted to let it grow again.
const GROWTH_ROUNDS: usize = 6;
/// Passes that mix the grown route, which would otherwise show the way it grew.
const MIXING_PASSES: usize = 30;
/// Route cells for each false branch that is grown outside the picture.
const CELLS_PER_BRANCH: usize = 60;

pub struct Picture {
    pub cells: CellFlags,
    /// The picture, and the links between its parts.
    allowed: CellFlags,
    rings: Vec<VertexRing>,
    /// Each cell with the number of each ring that it is in, sorted.
    rings_by_cell: Vec<(Cell, usize)>,
}

impl Picture {
    pub fn new(grid: &AnyGrid, flags: &CellFlags, cells: CellFlags, links: &[Cell]) -> Self {
        let mut rings = VertexRing::all(grid, flags);
        let (mut allowed, mut linked) = (cells.clone(), CellFlags::empty(grid));
        links.iter().for_each(|&cell| linked.set_present(cell, true));
        // A link is widened, so that the route can go out along it and come back.
        for ring in rings.iter().filter(|ring| ring.cells().iter().any(|&cell| linked.has(cell))) {
            ring.cells().iter().for_each(|&cell| allowed.set_present(cell, true));
        }
        links.iter().for_each(|&cell| allowed.set_present(cell, true));
        rings.retain(|ring| ring.cells().iter().filter(|&&cell| allowed.has(cell)).count() >= 2);
        let mut rings_by_cell: Vec<_> = rings
            .iter()
            .zip(0..)
            .flat_map(|(ring, number)| ring.cells().iter().map(move |&cell| (cell, number)))
            .collect();
        rings_by_cell.sort_unstable();
        Self { cells, allowed, rings, rings_by_cell }
    }

    fn rings_round(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let first = self.rings_by_cell.partition_point(|entry| entry.0 < cell);
        self.rings_by_cell[first..].iter().take_while(move |entry| entry.0 == cell).map(|entry| entry.1)
    }

    /// Lengthens the route until the picture is full.
    /// It grows from its newest cells, as the backtracker does: growing everywhere at once
    /// would comb the route away from its first line, and the grain would show.
    fn grow(&self, paths: &mut DisjointPaths, first: &[Cell], random: &mut Random) {
        let mut pending: Vec<usize> = first.iter().flat_map(|&cell| self.rings_round(cell)).collect();
        for _ in 0..GROWTH_ROUNDS {
            random.shuffle(&mut pending);
            let mut shifted = Vec::new();
            while let Some(ring) = pending.pop() {
                paths.flip(&self.rings[ring], |_, leaving, taking| {
                    if taking.len() <= leaving.len() || !taking.iter().all(|&cell| self.allowed.has(cell)) {
                        return false;
                    }

                    let older = pending.len();
                    pending.extend(taking.iter().flat_map(|&cell| self.rings_round(cell)));
                    random.shuffle(&mut pending[older..]);
                    true
                });
            }
            // Shifting the route sideways opens the corners where it had no room to grow.
            for ring in &self.rings {
                paths.flip(ring, |_, leaving, taking| {
                    let accepted = taking.len() == leaving.len()
                        && taking.iter().all(|&cell| self.allowed.has(cell))
                        && random.chance(0.5);
                    shifted.extend(leaving.iter().chain(taking).filter(|_| accepted));
                    accepted
                });
            }
            pending.extend(shifted.into_iter().flat_map(|cell: Cell| self.rings_round(cell)));
        }
    }

    /// Carves the route, and returns the cells that false branches grow from.
    pub fn lay_route(
        &self,
        generator: &mut Generator<impl CellGeometry, impl GenerationObserver>,
        ends: [Cell; 2],
    ) -> Vec<Cell> {
        let (grid, random) = (generator.grid, &mut generator.random);
        // Uneven costs keep the first line from being straight, which would show.
        let cost_noise: Vec<u8> = (0..grid.slots()).map(|_| random.below(8) as u8).collect();
        let base_cost = |cell| {
            if self.cells.has(cell) {
                1
            } else if self.allowed.has(cell) {
                24
            } else {
                48
            }
        };
        let cost = |cell: Cell| Some(base_cost(cell) + u32::from(cost_noise[cell.index()]));
        let inked = |cells: &[Cell]| cells.iter().filter(|&&cell| self.cells.has(cell)).count();
        // The route goes by way of the picture even where the doors are nearer each other.
        let mut first = find_cheapest_route(grid, &generator.flags, ends, cost);
        if inked(&first) < 2
            && let Some(via) = self.cells.cells().nth(self.cells.count() / 2)
        {
            let out = find_cheapest_route(grid, &generator.flags, [ends[0], via], |cell| {
                cost(cell).filter(|_| cell != ends[1])
            });
            let back = find_cheapest_route(grid, &generator.flags, [via, ends[1]], |cell| {
                cost(cell).filter(|_| cell == via || !out.contains(&cell))
            });
            if out.last() == Some(&via) && back.last() == Some(&ends[1]) {
                first = [&out, &back[1..]].concat();
            }
        }
        let mut paths = DisjointPaths::new(grid.slots());
        paths.lay(0, &first);
        let mut rings = self.rings.clone();
        random.shuffle(&mut rings);

        self.grow(&mut paths, &first, random);
        let mut covered = inked(&paths.route_from(ends[0]));
        let goal = (self.cells.count() as f64 * COVERAGE).ceil() as usize;
        for ring in rings.iter().cycle().take(MIXING_PASSES * rings.len()) {
            paths.flip(ring, |_, leaving, taking| {
                let (lost, won) = (inked(leaving), inked(taking));
                let (strays_lost, strays_won) = (leaving.len() - lost, taking.len() - won);
                let accepted = match () {
                    () if strays_won != strays_lost => strays_won < strays_lost && won >= lost,
                    () if won < lost => covered >= goal && random.chance(0.2),
                    () if won > lost => covered < goal + goal / 100,
                    () => random.chance(0.7),
                };
                if accepted {
                    covered = covered + won - lost;
                }
                accepted
            });
        }

        let route = paths.route_from(ends[0]);
        generator.open_route(&route);
        // Most cells that the route left out become dead ends of their own.
        for &cell in &route {
            for (side, next) in generator.flags.neighbours(grid, cell) {
                let enclosed = || generator.flags.neighbours(grid, next).all(|way| self.cells.has(way.1));
                if generator.flags.is_unvisited(next)
                    && self.cells.has(next)
                    && enclosed()
                    && generator.random.chance(0.7)
                {
                    generator.open_passage(cell, side);
                }
            }
        }
        let borders_background =
            |&&cell: &&Cell| generator.flags.neighbours(grid, cell).any(|(_, next)| !self.cells.has(next));
        let mut roots: Vec<Cell> = route.iter().filter(borders_background).copied().collect();
        generator.random.shuffle(&mut roots);
        roots.truncate(route.len().div_ceil(CELLS_PER_BRANCH));
        roots.push(ends[0]);
        roots
    }
}
