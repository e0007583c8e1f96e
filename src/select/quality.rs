//! What a maze on a page must offer, beyond its score.

use crate::generate::algorithm::Algorithm;
use crate::geometry::primitives::Point;
use crate::grid::any::with_grid;
use crate::maze::difficulty::list_real_forks;
use crate::maze::model::Maze;
use crate::select::plan::Selection;

/// 0 for a good puzzle, 1 for a decoy maze with few choices, and far more for a month with a straight
/// run over a third of its columns.
pub fn get_quality_penalty(selection: &Selection) -> i64 {
    let maze = &selection.maze;
    if maze.geometry.rooms.is_some() {
        return if 3 * measure_longest_run(maze) <= maze.geometry.size.columns as usize { 0 } else { 1_000 };
    }
    let is_decoy = selection.recipe.prepared.spec.generation.algorithm == Algorithm::Decoy && !maze.has_loops;
    let cell_count = if is_decoy { maze.flags.count() } else { 0 };
    if !(60..=5_000).contains(&cell_count) {
        return 0;
    }
    let forks = with_grid!(maze.grid(), grid => list_real_forks(grid, &maze.flags, maze.route()));
    let required_count = (cell_count / 18).min(5).max(cell_count.div_ceil(60));
    i64::from(forks.len() < required_count || forks[0] >= 7)
}

/// The most cells of the route in one row or column. A room counts as one cell.
fn measure_longest_run(maze: &Maze) -> usize {
    let mut centres: Vec<Point> = maze.route().iter().map(|&cell| maze.geometry.get_room_centre(cell)).collect();
    centres.dedup();
    let runs = centres.chunk_by(|a, b| a.y == b.y).chain(centres.chunk_by(|a, b| a.x == b.x));
    runs.map(<[_]>::len).max().unwrap_or(0)
}
