//! A mesh's walls, as long smooth curves.

use std::collections::BTreeMap;

use crate::geometry::curve_fit::simplify_polyline;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Segment};
use crate::grid::cell_flags::{CellFlags, find_side_between};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::incidence::Incidence;
use crate::grid::mesh::{MESH_FIT, Mesh};
use crate::grid::mesh_data::{Coloring, EdgeKind, MeshData, MeshEdge};
use crate::grid::topology::Topology;
use crate::maze::door::Door;
use crate::maze::model::Maze;

/// A loose end shorter than this that turns a corner would look like a hook, in pitches.
const MAX_HOOK_LENGTH: f64 = 0.5;

/// Walls of one colour and weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WallClass {
    /// The outline of a region, which is drawn last and heavier.
    pub is_border: bool,
    pub rgb: [u8; 3],
}

struct WallTracer<'a> {
    edges: &'a [MeshEdge],
    incidence: Incidence,
    /// None for an edge that is not drawn, or has been.
    classes: Vec<Option<WallClass>>,
    /// How many walls meet at each vertex.
    degrees: Vec<u8>,
    fillet: f64,
}

/// `fillet` is how far from a corner its rounding starts, in pitches.
pub fn trace_mesh_walls(mesh: &Mesh, flags: &CellFlags, fillet: f64) -> BTreeMap<WallClass, Path> {
    let MeshData { edges, cells, colors, coloring, .. } = &*mesh.data;
    let get_class = |edge: &MeshEdge| {
        let beside =
            edge.faces.iter().filter_map(|&face| cells.get(face as usize)).map(|cell| colors[usize::from(cell.region)]);
        let rgb = beside.min_by_key(|rgb| rgb.iter().map(|&amount| u32::from(amount)).sum::<u32>())?;
        Some(WallClass {
            is_border: edge.kind == EdgeKind::Border,
            rgb: if *coloring == Coloring::Own { rgb } else { [0; 3] },
        })
    };
    let mut classes: Vec<Option<WallClass>> = edges.iter().map(get_class).collect();
    for cell in flags.cells() {
        flags
            .open_sides(cell)
            .filter_map(|side| mesh.find_edge_index(cell, side))
            .for_each(|index| classes[index] = None);
    }
    let mut degrees = vec![0; mesh.slots() * mesh.corners_per_slot()];
    edges
        .iter()
        .zip(&classes)
        .filter(|edge| edge.1.is_some())
        .flat_map(|edge| edge.0.vertices)
        .for_each(|vertex| degrees[vertex as usize] += 1);
    let mut tracer = WallTracer { edges, incidence: Incidence::of_vertices(edges.iter()), classes, degrees, fillet };
    tracer.remove_hooks();
    tracer.remove_hooks();
    let mut paths: BTreeMap<WallClass, Path> = BTreeMap::new();
    // Runs start where none leads in, so that they are long. Only loops are left for the second pass.
    for starts_only in [true, false] {
        for (index, end) in (0..edges.len()).flat_map(|index| [(index, 0), (index, 1)]) {
            if let Some(class) =
                tracer.classes[index].filter(|&class| !starts_only || tracer.find_onward(index, end, class).is_none())
            {
                let (points, path) = (tracer.follow(index, end, class), paths.entry(class).or_default());
                path.0.push(Segment::Move(points[0]));
                MESH_FIT.fit_points(&points, path);
            }
        }
    }
    // A book holds thousands of these.
    paths.values_mut().for_each(|path| path.0.shrink_to_fit());
    paths
}

impl WallTracer<'_> {
    /// The direction in which an edge leaves the vertex at one end.
    fn get_direction(&self, index: usize, end: usize) -> Point {
        let mut points = self.edges[index].list_points_from(end);
        points.next().zip(points.next()).map_or(Point::default(), |(from, to)| (to - from).unit())
    }

    fn list_walls_at(&self, index: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
        let ends = self.incidence.get_ends(self.edges[index].vertices[end] as usize).iter().copied();
        ends.filter(move |other| other.0 != index && self.classes[other.0].is_some())
    }

    fn remove_hooks(&mut self) {
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| edge.kind != EdgeKind::Border) {
            let degrees = edge.vertices.map(|vertex| self.degrees[vertex as usize]);
            let Some(joined_end) =
                (0..2).find(|&end| self.classes[index].is_some() && degrees[1 - end] == 1 && degrees[end] > 1)
            else {
                continue;
            };
            let runs_on = |(other, end): (usize, usize)| {
                self.edges[other].kind == edge.kind
                    && self.get_direction(other, end).dot(self.get_direction(index, joined_end)) < -0.85
                    && degrees[joined_end] == 2
            };
            if edge.get_length() < MAX_HOOK_LENGTH && !self.list_walls_at(index, joined_end).any(runs_on) {
                self.classes[index] = None;
                edge.vertices.into_iter().for_each(|vertex| self.degrees[vertex as usize] -= 1);
            }
        }
    }

    /// The wall that carries on from one end of an edge: round a bend, or straight through a junction.
    fn find_onward(&self, index: usize, end: usize, class: WallClass) -> Option<(usize, usize)> {
        let is_bend = self.degrees[self.edges[index].vertices[end] as usize] == 2;
        let is_straight = |&(other, other_end): &(usize, usize)| {
            self.edges[other].kind == self.edges[index].kind
                && self.get_direction(other, other_end).dot(self.get_direction(index, end)) < -0.6
        };
        self.list_walls_at(index, end)
            .filter(|other| self.classes[other.0] == Some(class))
            .find(|other| is_bend || class.is_border || is_straight(other))
    }

    fn follow(&mut self, index: usize, end: usize, class: WallClass) -> Vec<Point> {
        let (mut points, mut next) = (Vec::new(), Some((index, end)));
        // Points up to this one must stay, because another wall may meet them.
        let mut fixed_index = 0;
        while let Some((index, end)) = next {
            self.classes[index] = None;
            let (edge, corner_index) = (&self.edges[index], points.len().saturating_sub(1));
            points.extend(edge.list_points_from(end).skip(usize::from(!points.is_empty())));
            if corner_index > 0 && !class.is_border && self.degrees[edge.vertices[end] as usize] == 2 {
                fixed_index =
                    round_corner(&mut points, [fixed_index, corner_index], self.fillet.min(edge.get_length() * 0.48));
            } else {
                fixed_index = corner_index;
            }
            next = self.find_onward(index, 1 - end, class);
        }
        points
    }
}

/// Replaces the corner at `index` by an arc that starts up to `reach` to either side, and after
/// `fixed_index`. Returns the index of the arc's end.
fn round_corner(points: &mut Vec<Point>, [fixed_index, index]: [usize; 2], reach: f64) -> usize {
    let corner = points[index];
    if (corner - points[index - 1]).unit().dot((points[index + 1] - corner).unit()) > 0.93 {
        return index;
    }
    let is_far = |other: &usize| (points[*other] - corner).length() > reach + 0.05;
    let (first, last) = (
        (fixed_index..index).rfind(is_far).unwrap_or(fixed_index),
        (index + 1..points.len()).find(is_far).unwrap_or(points.len() - 1),
    );
    let reach = reach.min((points[first] - corner).length() * 0.9).min((points[last] - corner).length() * 0.9);
    let [from, to] = [first, last].map(|other| corner + (points[other] - corner).unit() * reach);
    points.splice(
        first + 1..last,
        (0..=6)
            .map(|step| f64::from(step) / 6.0)
            .map(|share| from.towards(corner, share).towards(corner.towards(to, share), share)),
    );
    first + 7
}

/// The solution as a smooth line through the gates, `overshoot` pitches past each door.
pub fn trace_mesh_route(mesh: &Mesh, maze: &Maze, overshoot: f64) -> Path {
    let get_outside = |door: Door| {
        door.gap.map(|gap| mesh.get_gate(door.cell, gap.side).unwrap_or(gap.middle) + gap.outward * overshoot)
    };
    let mut points: Vec<Point> = get_outside(maze.start).into_iter().collect();
    for (&cell, next) in maze.route().iter().zip(maze.route().iter().skip(1).map(Some).chain([None])) {
        points.push(mesh.centre(cell));
        points.extend(next.and_then(|&next| mesh.get_gate(cell, find_side_between(mesh, cell, next)?)));
    }
    points.extend(get_outside(maze.finish));
    // A quadratic B-spline stays close to its polygon, which is clear of every wall.
    let mut path = Path(vec![Segment::Move(points[0])]);
    let smoothed = simplify_polyline(&points, 0.05);
    for triple in smoothed.windows(3) {
        let [before, after] =
            [triple[0], triple[2]].map(|other| triple[1].towards(other, (0.5 / (other - triple[1]).length()).min(0.5)));
        if path.0.last().and_then(|last| last.end()).is_some_and(|end| (end - before).length() > 1e-6) {
            path.0.push(Segment::Line(before));
        }
        path.quad_to(triple[1], after);
    }
    path.0.push(Segment::Line(points[points.len() - 1]));
    path
}
