//! Corridors that join separate parts, and that lead out through a drawn outline. Lengths are in pixels.

use std::collections::{BTreeMap, BTreeSet};

use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Transform, point};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::mesh_data::{BACKGROUND, DECORATION, EdgeKind, MeshEdge, is_cell_face};
use crate::grid::topology::Cell;
use crate::meshing::bands::PITCH;
use crate::meshing::cells::RasterCell;
use crate::meshing::gates::MIN_CLEARANCE;
use crate::meshing::shape_raster::ShapeRaster;

const HALF_WIDTH: f64 = 0.46 * PITCH;
/// How far a door's corridor may run through decoration.
const MAX_EXIT_LENGTH: usize = 45;

/// A straight corridor from a cell's centre to another's, or to the outside.
pub struct Link {
    pub cells: [Option<usize>; 2],
    pub ends: [Point; 2],
}

/// The shortest links that join the parts of `sets` that are large enough for one.
pub fn plan_links(
    edges: &[MeshEdge],
    centres: &[(Point, f64)],
    sets: &mut DisjointSets,
    min_part_size: usize,
) -> Vec<Link> {
    let borders = edges.iter().filter(|edge| edge.kind == EdgeKind::Border || edge.gate.is_none()).flat_map(|edge| {
        let [a, b] = edge.faces.map(|face| Some(Cell(face)).filter(|_| is_cell_face(face)));
        let is_between_parts = a.zip(b).is_none_or(|(a, b)| sets.root(a) != sets.root(b));
        [a, b].into_iter().flatten().filter(move |_| is_between_parts)
    });
    let candidates: BTreeSet<Cell> = borders.filter(|cell| centres[cell.index()].1 >= MIN_CLEARANCE).collect();
    let mut candidates: Vec<(Cell, Cell, usize)> =
        candidates.into_iter().map(|cell| (cell, sets.root(cell), sets.size(cell))).collect();
    candidates.retain(|candidate| candidate.2 >= 3.min(min_part_size));
    let mut shortest: BTreeMap<(Cell, Cell), (f64, [Cell; 2])> = BTreeMap::new();
    for (index, a) in candidates.iter().enumerate() {
        for b in candidates[..index].iter().filter(|b| b.1 != a.1) {
            let length = (centres[a.0.index()].0 - centres[b.0.index()].0).length();
            // A small part is linked only across a line.
            if length < 2.6 * PITCH || a.2.min(b.2) >= min_part_size {
                let best = shortest.entry((a.1.min(b.1), a.1.max(b.1))).or_insert((f64::MAX, [a.0, b.0]));
                *best = if length < best.0 { (length, [a.0, b.0]) } else { *best };
            }
        }
    }
    let mut pairs: Vec<(f64, [Cell; 2])> = shortest.into_values().collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut joined = sets.clone();
    pairs.retain(|&(_, [a, b])| joined.join(a, b));
    pairs
        .into_iter()
        .map(|(_, cells)| Link {
            cells: cells.map(|cell| Some(cell.index())),
            ends: cells.map(|cell| centres[cell.index()].0),
        })
        .collect()
}

/// Ways out at the top and the bottom, for cells that decoration surrounds.
pub fn plan_exits(cells: &[usize], centres: &[(Point, f64)], labels: &[u32], width: usize) -> Vec<Link> {
    let find_exit = |cell: usize, direction: Point| {
        let get_label = |step: usize| {
            Some(centres[cell].0 + direction * step as f64)
                .filter(|at| at.x >= 0.0)
                .and_then(|at| labels.get(at.y as usize * width + at.x as usize).copied())
        };
        let length = (0..MAX_EXIT_LENGTH)
            .find(|&step| get_label(step).is_none_or(|label| label != cell as u32 && label != DECORATION))?;
        let is_open =
            (length..length + 3 * PITCH as usize).all(|step| get_label(step).is_none_or(|label| label == BACKGROUND));
        is_open.then(|| Link {
            cells: [Some(cell), None],
            ends: [centres[cell].0, centres[cell].0 + direction * (length as f64 + PITCH)],
        })
    };
    let choose_exit = |down: f64| {
        let exits = cells.iter().flat_map(|&cell| {
            [0.0, 0.7, -0.7].into_iter().filter_map(move |across| find_exit(cell, point(across, down).unit()))
        });
        let get_rank =
            |link: &Link| link.ends[0].dot(point(0.5, 1.0)) * down - 6.0 * (link.ends[1] - link.ends[0]).length();
        exits.max_by(|a, b| get_rank(a).total_cmp(&get_rank(b)))
    };
    [-1.0, 1.0].into_iter().filter_map(choose_exit).collect()
}

/// Paints `link` into `labels`, with new cells along a long one.
pub fn paint_link(link: &Link, labels: &mut [u32], cells: &mut Vec<RasterCell>, raster: &mut ShapeRaster) {
    let ([from, to], width) = (link.ends, raster.width);
    let (along, side) = (to - from, (to - from).unit().normal() * HALF_WIDTH);
    let own_cells: Vec<usize> = link.cells.into_iter().flatten().collect();
    let step_count = if own_cells.len() == 2 { (along.length() / (1.25 * PITCH)).round().max(1.0) as usize } else { 0 };
    let mut owners = vec![own_cells[0] as u32];
    for step in 1..step_count {
        let centroid = from.towards(to, step as f64 / step_count as f64);
        owners.push(cells.len() as u32);
        cells.push(RasterCell { zone: cells[own_cells[2 * step / step_count]].zone, site: None, centroid });
    }
    owners.extend(own_cells.get(1).map(|&cell| cell as u32));
    let outline = Path::polygon([from + side, to + side, to - side, from - side]).list_edges(Transform::IDENTITY, 1.0);
    let height = raster.height;
    raster.record_edges(&outline, false, |pixels| {
        let is_interior =
            |pixel: &usize| (1..width - 1).contains(&(pixel % width)) && (1..height - 1).contains(&(pixel / width));
        for pixel in pixels.filter(is_interior) {
            let share = (point((pixel % width) as f64 + 0.5, (pixel / width) as f64 + 0.5) - from).dot(along)
                / along.dot(along);
            if step_count > 0 || labels[pixel] != BACKGROUND {
                labels[pixel] = owners[((share * step_count as f64 + 0.5) as usize).min(step_count)];
            }
        }
    });
}
