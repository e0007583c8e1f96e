//! The outline of a set of cells, for filling.

use crate::geometry::primitives::Segment;
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::{CellGeometry, VertexId};

/// Closed loops round the cells of `flags`: clockwise outside, anticlockwise round holes.
pub fn trace_outline(grid: &impl CellGeometry, flags: &CellFlags, emit: &mut dyn FnMut(Segment)) {
    let mut sides: Vec<(VertexId, VertexId)> = flags
        .cells()
        .flat_map(|cell| {
            flags.sides_to(grid, cell, |flags, next| !flags.has(next)).filter_map(move |side| grid.corners(cell, side))
        })
        .collect();
    sides.sort_unstable();
    let mut drawn = vec![false; sides.len()];
    for first in 0..sides.len() {
        if drawn[first] {
            continue;
        }
        emit(Segment::Move(grid.corner(sides[first].0)));
        let mut next = Some(first);
        while let Some(index) = next {
            drawn[index] = true;
            let (from, to) = sides[index];
            emit(grid.wall(from, to, to, 1).segment());
            let leaving = sides.partition_point(|side| side.0 < to);
            next = (leaving..sides.len()).take_while(|&index| sides[index].0 == to).find(|&index| !drawn[index]);
        }
        emit(Segment::Close);
    }
}
