//! Finds each cell's centre, and the edges that a pencil can pass. Lengths are in pixels.

use std::collections::HashSet;

use crate::geometry::primitives::{Point, point};
use crate::grid::incidence::Incidence;
use crate::grid::mesh_data::{BACKGROUND, DECORATION, MeshEdge, is_cell_face};
use crate::meshing::bands::PITCH;
use crate::meshing::cells::RasterCell;

/// The narrowest opening, from end to end.
const MIN_OPENING: f64 = 0.6 * PITCH;
/// The least distance from a route to the middle of a wall: half a pencil, half a wall, and some to spare.
pub const MIN_CLEARANCE: f64 = 0.29 * PITCH;

pub struct GateFinder<'a> {
    pub edges: &'a [MeshEdge],
    pub incidence: Incidence,
    pub labels: &'a [u32],
    pub width: usize,
    /// Scales the least opening and clearance.
    pub strictness: f64,
}

impl GateFinder<'_> {
    fn is_in_cell(&self, cell: usize, at: Point) -> bool {
        self.labels.get(at.y as usize * self.width + at.x as usize) == Some(&(cell as u32))
    }

    fn list_edges(&self, cell: usize, skipped: usize) -> impl Iterator<Item = &MeshEdge> {
        self.incidence.get_ends(cell).iter().filter(move |end| end.0 != skipped).map(|end| &self.edges[end.0])
    }

    fn measure_clearance(&self, cell: usize, at: Point, skipped: usize) -> f64 {
        let segments = self.list_edges(cell, skipped).flat_map(|edge| edge.points.windows(2));
        segments.map(|pair| at.get_squared_distance(pair[0], pair[1])).fold(f64::MAX, f64::min).sqrt()
    }

    /// A point well inside the cell, and its distance from the cell's edges.
    pub fn find_centre(&self, index: usize, cell: &RasterCell) -> (Point, f64) {
        let rate = |at: Point| {
            (at, if self.is_in_cell(index, at) { self.measure_clearance(index, at, usize::MAX) } else { 0.0 })
        };
        let choose = |a: (Point, f64), b: (Point, f64)| if b.1 > a.1 { b } else { a };
        let mut best = rate(cell.centroid);
        if best.1 < 0.42 * PITCH {
            best = cell.site.map(|site| rate(site.at)).into_iter().fold(best, choose);
            for step in [3.0, 1.5, 0.7] {
                let around = [(1.0, 0.0), (0.5, 0.87), (-0.5, 0.87), (-1.0, 0.0), (-0.5, -0.87), (0.5, -0.87)]
                    .map(|(x, y)| best.0 + point(x, y) * step);
                best = around.into_iter().map(rate).fold(best, choose);
            }
        }
        best
    }

    /// The middle of an edge, if a pencil can reach it from the centre of each cell beside it.
    pub fn find_gate(&self, index: usize, centres: &[(Point, f64)]) -> Option<Point> {
        let (edge, min_clearance) = (&self.edges[index], MIN_CLEARANCE * self.strictness);
        if edge.get_chord().length() < MIN_OPENING * self.strictness || edge.faces.contains(&DECORATION) {
            return None;
        }
        let mut remaining = edge.get_length() / 2.0;
        let gate = edge.points.windows(2).find_map(|pair| {
            let length = (pair[1] - pair[0]).length();
            remaining -= length;
            (remaining <= 0.0).then(|| pair[1].towards(pair[0], -remaining / length))
        })?;
        let is_reachable = |cell: usize| {
            let (centre, clearance) = centres[cell];
            clearance >= MIN_CLEARANCE
                && self.is_in_cell(cell, centre.towards(gate, 0.5))
                && self
                    .list_edges(cell, index)
                    .flat_map(|edge| &edge.points)
                    .all(|at| at.get_squared_distance(centre, gate) >= min_clearance * min_clearance)
                && self.measure_clearance(cell, gate, index) >= min_clearance
        };
        edge.faces
            .into_iter()
            .filter(|&face| is_cell_face(face))
            .all(|face| is_reachable(face as usize))
            .then_some(gate)
    }
}

/// Keeps one gate between any two cells, and as doors only the outer edges that are short and nearly straight.
pub fn remove_extra_gates(edges: &mut [MeshEdge]) {
    let is_outer = |edge: &MeshEdge| edge.faces.contains(&BACKGROUND) && edge.gate.is_some();
    let is_good_door = |edge: &MeshEdge| {
        (0.72 * PITCH..1.6 * PITCH).contains(&edge.get_chord().length())
            && edge.get_length() < 1.04 * edge.get_chord().length()
    };
    let has_good_doors = edges.iter().filter(|edge| is_outer(edge) && is_good_door(edge)).count() >= 4;
    let mut pairs = HashSet::new();
    for edge in edges.iter_mut().filter(|edge| edge.gate.is_some()) {
        let is_kept = if is_outer(edge) {
            !has_good_doors || is_good_door(edge)
        } else {
            pairs.insert((edge.faces[0].min(edge.faces[1]), edge.faces[0].max(edge.faces[1])))
        };
        edge.gate = edge.gate.filter(|_| is_kept);
    }
}
