//! How hard a maze is: the steps that a simulated person expects to take.
//!
//! `docs/mazes.md` gives the method and its limits.

use std::ops::ControlFlow;

use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Topology};
use crate::maze::solve::Search;

/// A dead end this many cells deep is seen without being entered.
const SIGHT: u8 = 3;
/// How many times likelier a way straight towards the goal is tried than one straight away.
const PULL: f64 = 4.0;

/// How hard a maze is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Under 64 expected steps
    Kids,
    /// Under 158
    Easy,
    /// Under 388
    Medium,
    /// Under 955
    Hard,
    /// Anything more
    Expert,
}

impl Level {
    pub(crate) const ALL: [Self; 5] = [Self::Kids, Self::Easy, Self::Medium, Self::Hard, Self::Expert];
    const LOWEST: f64 = 4.7;
    const WIDTH: f64 = 1.3;

    /// The score at `share` of the way through this level.
    pub(crate) fn score_at(self, share: f64) -> f64 {
        Self::LOWEST + Self::WIDTH * (f64::from(self as u8) + share)
    }

    pub(crate) fn of(score: f64) -> Self {
        Self::ALL.into_iter().find(|level| score < level.score_at(1.0) - 1e-9).unwrap_or(Self::Expert)
    }
}

/// What was measured of one maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The base-2 logarithm of the expected steps, to two decimals.
    pub score: f64,
    /// Cells on the solution.
    pub length: usize,
}

pub fn rate_maze(grid: &impl CellGeometry, flags: &CellFlags, start: Cell, finish: Cell) -> (f64, Vec<Cell>) {
    let mut order = Vec::with_capacity(grid.slots());
    let search = Search::run(grid, flags, start, |cell, before| {
        order.push((cell, before));
        ControlFlow::Continue(())
    });
    let route = search.route_to(grid, flags, finish);

    // For each cell: how deep the branch beyond it goes, and how many of its cells get walked.
    let mut branches = vec![(1u8, 0u32, start); grid.slots()];
    for &(cell, before) in order[1..].iter().rev() {
        let (depth, walked, _) = branches[cell.index()];
        let walked = walked + u32::from(depth > SIGHT);
        branches[cell.index()] = (depth, walked, before);
        let parent = &mut branches[before.index()];
        (parent.0, parent.1) = (parent.0.max(depth.saturating_add(1)), parent.1 + walked);
    }

    let goals = [grid.centre(finish), grid.centre(start)];
    let mut wasted = [0.0; 2];
    for (index, &cell) in route.iter().enumerate() {
        let right_ways = [route.get(index + 1), index.checked_sub(1).map(|before| &route[before])];
        for (_, wrong) in flags.links(grid, cell).filter(|link| !right_ways.contains(&Some(&link.1))) {
            let (_, walked, parent) = branches[wrong.index()];
            if parent != cell || walked == 0 {
                continue;
            }
            let here = grid.centre(cell);
            for end in 0..2 {
                let Some(&right) = right_ways[end] else { continue };
                let heading = (goals[end] - here).unit();
                let appeal = |way| 1.0 + (PULL - 1.0) * (1.0 + (grid.centre(way) - here).unit().dot(heading)) / 2.0;
                wasted[end] += 2.0 * f64::from(walked) * appeal(wrong) / (appeal(wrong) + appeal(right));
            }
        }
    }
    let steps = (route.len().max(2) - 1) as f64 + wasted[0].min(wasted[1]);
    ((libm::log2(steps) * 100.0).round() / 100.0, route)
}

/// The index along `route` of each cell from which a false branch goes deeper than can be seen.
pub fn list_real_forks(grid: &impl Topology, flags: &CellFlags, route: &[Cell]) -> Vec<usize> {
    fn is_deep(grid: &impl Topology, flags: &CellFlags, from: Cell, cell: Cell, depth: u8) -> bool {
        depth > SIGHT
            || flags.links(grid, cell).any(|(_, next)| next != from && is_deep(grid, flags, cell, next, depth + 1))
    }
    let has_branch = |&index: &usize| {
        let on_route = &route[index.saturating_sub(1)..route.len().min(index + 2)];
        flags
            .links(grid, route[index])
            .any(|(_, next)| !on_route.contains(&next) && is_deep(grid, flags, route[index], next, 1))
    };
    (0..route.len()).filter(has_branch).collect()
}
