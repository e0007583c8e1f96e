//! The camera's path through a maze: the route, with a few wrong turnings.

use std::collections::{HashMap, HashSet};

use crate::draw::wall_segments::get_crossing;
use crate::geometry::primitives::{Point, point};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::Cell;
use crate::maze::door::Door;
use crate::maze::model::Maze;

const WRONG_TURN_COUNT: usize = 3;
const WRONG_TURN_DEPTH: usize = 3;
/// The distance, in pitches, that takes as long as turning by a radian.
const TURN_COST: f64 = 0.55;
const SAMPLES_PER_CELL: u32 = 8;

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Point,
    /// Clockwise from straight up, without wrapping.
    pub heading: f64,
}

pub struct Tour {
    /// Each pose, after the cost of reaching it.
    poses: Vec<(f64, Pose)>,
    /// Where the finish's flag stands.
    pub flag: Point,
}

/// The cells that are entered, in order.
fn list_tour_cells(maze: &Maze) -> Vec<Cell> {
    let (grid, route) = (maze.grid(), maze.route());
    let on_route: HashSet<Cell> = route.iter().copied().collect();
    let follow_branch = |index: usize| {
        let mut branch = vec![route[index]];
        while let Some((_, next)) = maze
            .flags
            .links(grid, branch[branch.len() - 1])
            .find(|link| !on_route.contains(&link.1) && !branch.contains(&link.1))
        {
            branch.push(next);
            if branch.len() > 2 * WRONG_TURN_DEPTH {
                break;
            }
        }
        branch
    };
    // In each part of the route, the branch that comes to a dead end nearest to the usual depth.
    let indices: Vec<usize> =
        (0..route.len() - 1).filter(|&index| maze.geometry.find_room(route[index]).is_none()).collect();
    let branches: HashMap<usize, Vec<Cell>> = indices
        .chunks(indices.len().div_ceil(WRONG_TURN_COUNT).max(1))
        .filter_map(|part| {
            part.iter()
                .map(|&index| (index, follow_branch(index)))
                .filter(|branch| branch.1.len() > 1)
                .min_by_key(|branch| (branch.1.len() - 1).abs_diff(WRONG_TURN_DEPTH))
        })
        .collect();
    let mut cells = Vec::new();
    for (index, &cell) in route.iter().enumerate() {
        match branches.get(&index) {
            Some(branch) => cells.extend(branch.iter().chain(branch.iter().rev().skip(1))),
            None => cells.push(cell),
        }
    }
    cells
}

impl Tour {
    pub fn new(maze: &Maze) -> Self {
        let (grid, cells) = (maze.grid(), list_tour_cells(maze));
        let get_end = |door: Door, distance: f64| {
            door.gap.map_or(grid.centre(door.cell), |gap| gap.middle + gap.outward * distance)
        };
        let find_crossing = |pair: &[Cell]| {
            // One point serves both directions, so that the way back from a dead end retraces the way in.
            let (low, high) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            maze.flags
                .links(grid, low)
                .find(|link| link.1 == high)
                .map_or(grid.centre(low), |link| get_crossing(grid, low, link.0))
        };
        let mut crossings = vec![get_end(maze.start, 0.0)];
        crossings.extend(cells.windows(2).map(find_crossing));
        crossings.push(get_end(maze.finish, 0.0));
        let mut positions = vec![get_end(maze.start, 1.3)];
        for (&cell, ends) in cells.iter().zip(crossings.windows(2)) {
            let centre = grid.centre(cell);
            let shares = (0..SAMPLES_PER_CELL).map(|sample| f64::from(sample) / f64::from(SAMPLES_PER_CELL));
            positions.extend(
                shares.map(|share| ends[0].towards(centre, share).towards(centre.towards(ends[1], share), share)),
            );
        }
        let flag = get_end(maze.finish, 0.7);
        while positions.len() > 1
            && (positions[positions.len() - 1] - flag).length() < if maze.finish.gap.is_some() { 0.95 } else { 0.75 }
        {
            positions.pop();
        }
        positions.push(flag);
        positions.dedup();
        let mut poses: Vec<(f64, Pose)> = Vec::new();
        for pair in positions.windows(2) {
            let (cost, last) = poses
                .last()
                .copied()
                .unwrap_or((0.0, Pose { position: pair[0], heading: point(0.0, -1.0).angle_to(pair[1] - pair[0]) }));
            let turn = Point::bearing(last.heading).angle_to(pair[1] - pair[0]);
            poses.push((
                cost + (pair[0] - last.position).length() + turn.abs() * TURN_COST,
                Pose { position: pair[0], heading: last.heading + turn },
            ));
        }
        if poses.is_empty() {
            poses.push((0.0, Pose { position: flag + point(0.0, 0.4), heading: 0.0 }));
        }
        Self { poses, flag }
    }

    /// In pitches, with turns counted as distance.
    pub fn get_length(&self) -> f64 {
        self.poses[self.poses.len() - 1].0
    }

    fn interpolate_pose(&self, cost: f64) -> Pose {
        let next = self.poses.partition_point(|pose| pose.0 < cost).min(self.poses.len() - 1);
        let [(from_cost, from), (to_cost, to)] = [self.poses[next.saturating_sub(1)], self.poses[next]];
        let share = ((cost - from_cost) / (to_cost - from_cost).max(1e-9)).clamp(0.0, 1.0);
        Pose {
            position: from.position.towards(to.position, share),
            heading: from.heading + (to.heading - from.heading) * share,
        }
    }

    /// The pose at `progress` from 0 to 1. The heading is averaged, so that turns start and end gently.
    pub fn get_pose(&self, progress: f64) -> Pose {
        let cost = progress * self.get_length();
        let reach = (self.get_length() - cost).min(0.8) / 4.0;
        let heading =
            (-2..=4).map(|step| self.interpolate_pose(cost + f64::from(step) * reach).heading).sum::<f64>() / 7.0;
        Pose { heading, ..self.interpolate_pose(cost) }
    }
}
