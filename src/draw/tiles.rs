//! A square maze as tiles: walls and posts on the even lines, cells on the odd ones.

use crate::geometry::primitives::{Point, point};
use crate::grid::cell_flags::{ABSENT, CellFlags};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::square::Square;
use crate::grid::topology::{Side, Topology};
use crate::simd::run_vectorized;

/// 1 if a wall stands between a slot and its neighbour beyond `side`.
#[inline]
fn wall(slot: u8, side: Side, neighbour: u8) -> u8 {
    u8::from(slot & neighbour & ABSENT == 0) & u8::from((slot >> side.0 | neighbour >> (side.0 ^ 2)) & 1 == 0)
}

/// The corners that no wall reaches, which only a loop of four cells has.
pub fn find_lone_posts(grid: &Square, flags: &CellFlags) -> impl Iterator<Item = Point> {
    let is_open = |cell, sides: [Side; 2]| flags.has(cell) && sides.iter().all(|&side| flags.is_open(cell, side));
    let diagonal = |cell| grid.step(grid.step(cell, Square::EAST), Square::SOUTH);
    let looped = move |&cell: &_| {
        is_open(cell, [Square::EAST, Square::SOUTH]) && is_open(diagonal(cell), [Square::NORTH, Square::WEST])
    };
    flags.cells().filter(looped).map(|cell| grid.centre(cell) + point(0.5, 0.5))
}

/// Writes 1 for each wall tile of a line and 0 for the others. There are twice as many
/// lines as rows and one more, and likewise tiles and columns.
pub fn tile_row(grid: &Square, flags: &CellFlags, line: usize, tiles: &mut Vec<u8>) {
    let slots = |row: usize| &flags.bytes()[grid.row_start(row)..grid.row_start(row + 1)];
    let (above, below) = (slots(line / 2), slots(line / 2 + 1));
    let count = above.len() - 1;
    tiles.resize(2 * count, 0);
    let pairs = tiles.as_chunks_mut::<2>().0;
    run_vectorized(
        #[inline(always)]
        move || fill_pairs(above, below, line % 2 == 1, pairs),
    );
    tiles.truncate(2 * count - 1);
}

/// A wall and a cell for each column of the row `below`, or else a post and a wall for the line above it.
#[inline(always)]
fn fill_pairs(above: &[u8], below: &[u8], is_cell_line: bool, pairs: &mut [[u8; 2]]) {
    let count = pairs.len();
    let (upper_left, upper_right, left, right) =
        (&above[..count], &above[1..=count], &below[..count], &below[1..=count]);
    for x in 0..count {
        let between = wall(left[x], Square::EAST, right[x]);
        pairs[x] = if is_cell_line {
            [between, 0]
        } else {
            let onward = wall(upper_right[x], Square::SOUTH, right[x]);
            let others =
                wall(upper_left[x], Square::SOUTH, left[x]) | wall(upper_left[x], Square::EAST, upper_right[x]);
            [between | onward | others, onward]
        };
    }
}
