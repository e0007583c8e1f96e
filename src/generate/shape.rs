//! Joins the separate parts of a shape into one connected set of cells.

use std::collections::VecDeque;

use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::CellFlags;
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::topology::{Cell, Topology};

/// A part is a speck if it has fewer cells than this, and is tiny beside the largest part.
const SPECK_CELLS: usize = 3;

/// The separate pieces of a shape.
pub struct ShapeParts {
    sets: DisjointSets,
    count: usize,
}

impl ShapeParts {
    pub fn of(grid: &impl Topology, flags: &CellFlags) -> Self {
        let (mut sets, mut count) = (DisjointSets::new(grid.slots()), flags.count());
        for cell in flags.cells() {
            for side in flags.sides_to(grid, cell, |flags, next| next < cell && flags.has(next)) {
                count -= usize::from(sets.join(grid.step(cell, side), cell));
            }
        }
        Self { sets, count }
    }

    /// Removes the specks from the cell flags, and says how many there were.
    pub fn drop_specks(&mut self, flags: &mut CellFlags) -> usize {
        if self.count == 1 {
            return 0;
        }
        let largest = flags.cells().map(|cell| self.sets.size(cell)).max().unwrap_or(0);
        let is_speck = |size: usize| size < SPECK_CELLS && size * 50 < largest;
        let specks: Vec<Cell> = flags.cells().filter(|&cell| is_speck(self.sets.size(cell))).collect();
        specks.iter().for_each(|&cell| flags.set_present(cell, false));
        let dropped = specks.into_iter().filter(|&cell| self.sets.root(cell) == cell).count();
        self.count -= dropped;
        dropped
    }
}

/// The cells of the shortest corridors through `room` that make `flags` one piece.
pub fn find_corridors(
    grid: &AnyGrid,
    flags: &CellFlags,
    ShapeParts { sets: mut parts, count }: ShapeParts,
    room: &CellFlags,
) -> Vec<Cell> {
    if count == 1 {
        return Vec::new();
    }
    // Every part spreads at once; where two meet is the shortest way between them.
    let mut reached: Vec<Option<Reach>> = vec![None; grid.slots()];
    let mut queue: VecDeque<Cell> = flags.cells().collect();
    queue.iter().for_each(|&cell| reached[cell.index()] = Some(Reach { source: cell, before: cell, steps: 0 }));
    let mut meetings = Vec::new();
    while let Some(cell) = queue.pop_front() {
        let Some(here) = reached[cell.index()] else { continue };
        for (_, next) in room.neighbours(grid, cell) {
            match reached[next.index()] {
                None => {
                    reached[next.index()] = Some(Reach { source: here.source, before: cell, steps: here.steps + 1 });
                    queue.push_back(next);
                }
                Some(there) if parts.root(there.source) != parts.root(here.source) => {
                    meetings.push((here.steps + there.steps, [cell, next], here.source, there.source));
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort_unstable();
    let way_back = |cell: &Cell| reached[cell.index()].filter(|reach| reach.steps > 1).map(|reach| reach.before);
    meetings
        .into_iter()
        .filter(|&(_, _, a, b)| parts.join(a, b))
        .flat_map(|meeting| meeting.1)
        .flat_map(|end| std::iter::successors(Some(end), way_back))
        .collect()
}

#[derive(Clone, Copy)]
struct Reach {
    source: Cell,
    before: Cell,
    steps: u32,
}
