//! Walls, merged into long runs with each side drawn once.

use std::ops::Range;

use crate::draw::fillets::trace_chain;
use crate::geometry::primitives::{Edge, Segment};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::{CellGeometry, VertexId};
use crate::grid::topology::Cell;

/// The walls that meet at one corner.
#[derive(Clone, Copy, Default)]
struct Junction {
    degree: u8,
    undrawn: u8,
    /// The differences to the numbers of the corners at their other ends.
    /// A straight run repeats one difference.
    steps: [i32; 6],
}

impl Junction {
    #[inline]
    fn add(&mut self, step: i32) {
        self.steps[usize::from(self.undrawn)] = step;
        self.undrawn += 1;
        self.degree += 1;
    }

    #[inline]
    fn take(&mut self, step: i32) -> bool {
        let Some(index) = self.steps[..usize::from(self.undrawn)].iter().position(|&other| other == step) else {
            return false;
        };
        self.undrawn -= 1;
        self.steps[index] = self.steps[usize::from(self.undrawn)];
        true
    }

    #[inline]
    fn take_any(&mut self) -> Option<i32> {
        self.undrawn = self.undrawn.checked_sub(1)?;
        Some(self.steps[usize::from(self.undrawn)])
    }
}

/// Draws the walls of the cells in `rows`, except those that belong to an earlier row.
pub fn trace_walls(
    grid: &impl CellGeometry,
    flags: &CellFlags,
    rows: Range<usize>,
    rounded: bool,
    emit: &mut dyn FnMut(Segment),
) {
    let first_corner = |row: usize| grid.row_start(row) * grid.corners_per_slot();
    let base = first_corner(rows.start.saturating_sub(1));
    let mut junctions = vec![Junction::default(); first_corner(rows.end + 1) - base];
    // Corners on the edge of the range have walls beyond it, and must not be rounded off them.
    let before = rows.start.saturating_sub(1)..rows.start;
    let after = rows.end..(rows.end + 1).min(grid.slot_rows());
    for row in rows.clone().chain(before.chain(after).filter(|_| rounded)) {
        for cell in grid.row_cells(row).map(Cell).filter(|&cell| flags.has(cell)) {
            for side in flags.own_walls(grid, cell) {
                let Some((a, b)) = grid.corners(cell, side) else { continue };
                for (from, to) in [(a, b), (b, a)] {
                    match junctions.get_mut((from.0 as usize).wrapping_sub(base)) {
                        Some(junction) if rows.contains(&row) => junction.add(to.0.wrapping_sub(from.0) as i32),
                        Some(junction) => junction.degree += 1,
                        None => {}
                    }
                }
            }
        }
    }
    let mut tracer = Tracer { grid, junctions, base, rounded, edges: Vec::new(), loose_ends: Vec::new() };
    // Runs start at free ends, so that they are long. Only loops are left for the second pass.
    for ends_only in [true, false] {
        for index in 0..tracer.junctions.len() {
            while tracer.junctions[index].undrawn == 1 || (!ends_only && tracer.junctions[index].undrawn > 0) {
                tracer.loose_ends.push(index);
                while let Some(start) = tracer.loose_ends.pop() {
                    tracer.follow(start);
                    trace_chain(&tracer.edges, emit);
                }
            }
        }
    }
}

struct Tracer<'a, G> {
    grid: &'a G,
    junctions: Vec<Junction>,
    base: usize,
    rounded: bool,
    edges: Vec<(Edge, bool)>,
    loose_ends: Vec<usize>,
}

impl<G: CellGeometry> Tracer<'_, G> {
    /// Follows a wall round its bends and straight through its junctions.
    fn follow(&mut self, start: usize) {
        self.edges.clear();
        // Hexagons have no straight on, so there a run takes any turning.
        let never_straight = self.grid.corners_per_slot() > 1;
        let corner = |index: usize| VertexId((index + self.base) as u32);
        let (mut at, mut onward) = (start, self.junctions[start].take_any());
        while let Some(step) = onward {
            let (from, mut sides) = (at, 0);
            loop {
                if self.junctions[at].undrawn == 1 {
                    self.loose_ends.push(at);
                }
                at = at.wrapping_add_signed(step as isize);
                sides += 1;
                self.junctions[at].take(-step);
                if !self.junctions[at].take(step) {
                    break;
                }
            }
            let junction = &mut self.junctions[at];
            let edge = self.grid.wall(corner(from), corner(from.wrapping_add_signed(step as isize)), corner(at), sides);
            self.edges.push((edge, self.rounded && junction.degree == 2));
            onward = if junction.undrawn == 1 || never_straight { junction.take_any() } else { None };
        }
    }
}
