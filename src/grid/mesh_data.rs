//! A mesh as plain data: a planar subdivision whose edges are polylines. Lengths are in pitches.

use serde::{Deserialize, Serialize};

use crate::geometry::curve_fit::CurveFit;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Segment, Transform};

/// The faces that are not cells.
pub const BACKGROUND: u32 = u32::MAX;
pub const DECORATION: u32 = u32::MAX - 1;

pub fn is_cell_face(face: u32) -> bool {
    face < DECORATION
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeKind {
    /// Part of a region's outline.
    Border,
    /// Runs along the corridors, between two of them.
    Contour,
    /// Lies across a corridor, or between two cells of a lattice.
    Rung,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeshEdge {
    pub vertices: [u32; 2],
    /// The face on its right, then the one on its left.
    pub faces: [u32; 2],
    pub kind: EdgeKind,
    /// From its first vertex to its last.
    pub points: Vec<Point>,
    /// Where a pencil crosses it, if it is wide enough to be a passage or a door.
    pub gate: Option<Point>,
}

impl MeshEdge {
    pub fn get_chord(&self) -> Point {
        self.points[self.points.len() - 1] - self.points[0]
    }

    pub fn get_length(&self) -> f64 {
        self.points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
    }

    /// Its points, starting from `vertices[end]`.
    pub fn list_points_from(&self, end: usize) -> impl Iterator<Item = Point> + '_ {
        (0..self.points.len())
            .map(move |index| self.points[if end == 0 { index } else { self.points.len() - 1 - index }])
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MeshCell {
    pub centre: Point,
    /// An index into the mesh's colours.
    pub region: u8,
}

/// A filled path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilledPath {
    pub path: Path,
    pub even_odd: bool,
}

/// One shape of a drawing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtShape {
    pub outline: FilledPath,
    pub clips: Vec<FilledPath>,
    pub rgb: [u8; 3],
}

/// Where a mesh's colours come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coloring {
    /// The drawing's own.
    Own,
    /// The accent, for a drawing in one colour.
    Accent,
    /// None: it has walls only, as a mask does.
    Plain,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeshData {
    pub coloring: Coloring,
    pub colors: Vec<[u8; 3]>,
    pub cells: Vec<MeshCell>,
    pub edges: Vec<MeshEdge>,
    /// The shapes that show outside the cells, in painting order.
    pub decoration: Vec<ArtShape>,
}

impl ArtShape {
    pub fn transformed(&self, transform: Transform) -> Self {
        let apply = |fill: &FilledPath| FilledPath { path: fill.path.transformed(transform), even_odd: fill.even_odd };
        Self { outline: apply(&self.outline), clips: self.clips.iter().map(apply).collect(), rgb: self.rgb }
    }
}

/// Joins edges into closed loops with the faces that pass `is_inside` on their right. Each step is an
/// edge's index and the end from which it is followed.
pub fn list_loops(edges: &[MeshEdge], is_inside: impl Fn(u32) -> bool) -> Vec<Vec<(usize, usize)>> {
    let get_step = |(index, edge): (usize, &MeshEdge)| match edge.faces.map(&is_inside) {
        [true, false] => Some((edge.vertices[0], index, 0)),
        [false, true] => Some((edge.vertices[1], index, 1)),
        _ => None,
    };
    let mut steps: Vec<(u32, usize, usize)> = edges.iter().enumerate().filter_map(get_step).collect();
    steps.sort_unstable();
    let (mut is_used, mut loops) = (vec![false; steps.len()], Vec::new());
    for first in 0..steps.len() {
        let (mut next, mut steps_of_loop) = (Some(first).filter(|&first| !is_used[first]), Vec::new());
        while let Some(step) = next {
            let (_, index, end) = steps[step];
            is_used[step] = true;
            steps_of_loop.push((index, end));
            let vertex = edges[index].vertices[1 - end];
            next = (steps.partition_point(|step| step.0 < vertex)..steps.len())
                .take_while(|&step| steps[step].0 == vertex)
                .find(|&step| !is_used[step]);
        }
        loops.extend((!steps_of_loop.is_empty()).then_some(steps_of_loop));
    }
    loops
}

/// The outline of the faces that pass `is_inside`.
pub fn outline_faces(edges: &[MeshEdge], fit: CurveFit, is_inside: impl Fn(u32) -> bool) -> Path {
    let mut path = Path::default();
    for steps in list_loops(edges, is_inside) {
        let mut points: Vec<Point> =
            steps.into_iter().flat_map(|(index, end)| edges[index].list_points_from(end)).collect();
        points.dedup();
        path.0.push(Segment::Move(points[0]));
        fit.fit_points(&points, &mut path);
        path.0.push(Segment::Close);
    }
    path
}
