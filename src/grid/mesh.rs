//! A mesh as a grid. Its cells are one row of slots, and one unused slot stands for all that is outside.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::geometry::curve_fit::CurveFit;
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::geometry::scanline::{get_column, list_crossings};
use crate::grid::cell_geometry::{CellGeometry, RowBands, VertexId};
use crate::grid::mesh_data::{BACKGROUND, DECORATION, EdgeKind, MeshData, MeshEdge, is_cell_face};
use crate::grid::topology::{Cell, Side, Topology};

/// The curves of a mesh's walls and floors.
pub const MESH_FIT: CurveFit = CurveFit { tolerance: 0.02, max_step: 0.5 };
/// Pixels to a pitch in the map that finds the face at a point.
const MAP_SCALE: f64 = 5.0;
/// A side is a bit of [`Sides`].
const MAX_SIDES: usize = 30;

/// An edge with a gate, as one of its cells sees it.
#[derive(Clone, Copy, Debug)]
struct MeshSide {
    neighbour: Cell,
    edge: u32,
    back: u8,
    weight: u8,
}

#[derive(Clone, Debug)]
pub struct Mesh {
    pub data: Arc<MeshData>,
    side_count: u8,
    /// `side_count` entries for each cell.
    sides: Vec<MeshSide>,
    vertices: Vec<Point>,
    bounds: Rect,
    /// Runs of pixels with one face: where each ends, and that face.
    face_map: Arc<OnceLock<Vec<(u32, u32)>>>,
}

impl Mesh {
    /// `data` must be consistent, as [`Self::check`] tests.
    pub fn new(data: MeshData) -> Self {
        let outside = MeshSide { neighbour: Cell(data.cells.len() as u32), edge: u32::MAX, back: 0, weight: 0 };
        let (mut vertices, mut bounds, mut side_counts) = (Vec::new(), Rect::EMPTY, vec![0u8; data.cells.len()]);
        let mut entries = Vec::new();
        for (edge, index) in data.edges.iter().zip(0..) {
            for (vertex, at) in edge.vertices.into_iter().zip([edge.points[0], edge.points[edge.points.len() - 1]]) {
                vertices.resize(vertices.len().max(vertex as usize + 1), at);
                vertices[vertex as usize] = at;
            }
            if !edge.faces.into_iter().all(is_cell_face) {
                bounds = bounds.union(Rect::around(edge.points.iter().copied()));
            }
            let numbers = edge.faces.map(|face| side_counts.get(face as usize).copied());
            if edge.gate.is_none() || numbers.contains(&Some(MAX_SIDES as u8)) {
                continue;
            }
            // Corridors follow the form because they seldom leave their band, and hardly ever their region.
            let weight = match edge.kind {
                EdgeKind::Rung => 240,
                EdgeKind::Contour => 36,
                EdgeKind::Border => 1,
            };
            for (end, number) in numbers.into_iter().enumerate().filter_map(|(end, number)| Some((end, number?))) {
                let neighbour = numbers[1 - end].map_or(outside.neighbour, |_| Cell(edge.faces[1 - end]));
                entries.push((
                    edge.faces[end] as usize,
                    usize::from(number),
                    MeshSide { neighbour, edge: index, back: numbers[1 - end].unwrap_or(0), weight },
                ));
                side_counts[edge.faces[end] as usize] += 1;
            }
        }
        let side_count = side_counts.into_iter().max().unwrap_or(0).max(1);
        let mut sides = vec![outside; (data.cells.len() + 1) * usize::from(side_count)];
        entries.into_iter().for_each(|(cell, number, side)| sides[cell * usize::from(side_count) + number] = side);
        Self { data: Arc::new(data), side_count, sides, vertices, bounds, face_map: Arc::default() }
    }

    /// Checks data that came from a file, for a mesh within `area`.
    pub fn check(data: &MeshData, area: Rect) -> Result<(), &'static str> {
        let is_inside = |at: &Point| area.contains(Rect::around([*at]));
        let is_valid = |edge: &MeshEdge| {
            edge.points.len() >= 2
                && edge.points.iter().chain(&edge.gate).all(is_inside)
                && edge.faces[0] != edge.faces[1]
                && edge.faces.iter().all(|&face| !is_cell_face(face) || (face as usize) < data.cells.len())
                && edge.vertices.iter().all(|&vertex| (vertex as usize) < 4 * data.edges.len() + 64)
        };
        let mut positions = HashMap::new();
        let mut meets_others = |edge: &MeshEdge| {
            let mut ends = edge.vertices.into_iter().zip([edge.points[0], edge.points[edge.points.len() - 1]]);
            ends.all(|(vertex, at)| (*positions.entry(vertex).or_insert(at) - at).length() < 0.01)
        };
        match () {
            () if !data.edges.iter().all(is_valid) => {
                Err("an edge of `mesh` names a missing cell or vertex, or lies outside the maze")
            }
            () if !data.edges.iter().all(&mut meets_others) => Err("edges of `mesh` give one vertex two positions"),
            () if data.edges.iter().any(|edge| edge.gate.is_some() && edge.get_chord().length() < 0.1) => {
                Err("an edge of `mesh` has a `gate` and no width")
            }
            () if !data
                .cells
                .iter()
                .all(|cell| usize::from(cell.region) < data.colors.len() && is_inside(&cell.centre)) =>
            {
                Err("a cell of `mesh` names a missing colour, or lies outside the maze")
            }
            () if !data.edges.iter().any(|edge| edge.faces.contains(&BACKGROUND) && edge.gate.is_some()) => {
                Err("`mesh` has no outer edge that can be a door")
            }
            () => Ok(()),
        }
    }

    #[inline]
    fn get_side(&self, cell: Cell, side: Side) -> MeshSide {
        self.sides[cell.index() * usize::from(self.side_count) + usize::from(side.0)]
    }

    /// The index of a side's edge; none if the cell lacks the side.
    pub fn find_edge_index(&self, cell: Cell, side: Side) -> Option<usize> {
        Some(self.get_side(cell, side).edge as usize).filter(|&index| index < self.data.edges.len())
    }

    pub fn get_gate(&self, cell: Cell, side: Side) -> Option<Point> {
        self.data.edges[self.find_edge_index(cell, side)?].gate
    }

    /// Visits each run of pixels between two edges, in reading order, with its face. `to_pixels` maps pitches to the picture.
    pub fn visit_face_spans(
        &self,
        to_pixels: Transform,
        [width, height]: [usize; 2],
        mut visit: impl FnMut(Range<usize>, u32),
    ) {
        let list_segments = || {
            self.data.edges.iter().flat_map(|edge| edge.points.windows(2).map(move |pair| (edge, [pair[0], pair[1]])))
        };
        // Going down, an edge has its right face towards lower x.
        let faces_after: Vec<u32> =
            list_segments().map(|(edge, [from, to])| edge.faces[usize::from(to.y > from.y)]).collect();
        for pair in list_crossings(list_segments().map(|segment| segment.1.map(|at| to_pixels.apply(at))), height)
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0)
        {
            let [start, end] = [pair[0], pair[1]].map(|(row, x, _)| row as usize * width + get_column(x, width));
            if start < end {
                visit(start..end, faces_after[pair[0].2 as usize]);
            }
        }
    }

    fn find_face(&self, at: Point) -> u32 {
        let to_pixels = Transform { origin: self.bounds.corner() * -MAP_SCALE, scale: MAP_SCALE };
        let [width, height] = [self.bounds.width(), self.bounds.height()].map(|side| (side * MAP_SCALE) as usize + 1);
        if !self.bounds.contains(Rect::around([at])) {
            return BACKGROUND;
        }
        let list_runs = || {
            let mut runs: Vec<(u32, u32)> = Vec::new();
            self.visit_face_spans(to_pixels, [width, height], |pixels, face| {
                if runs.last().map_or(0, |run| run.0 as usize) < pixels.start {
                    runs.push((pixels.start as u32, BACKGROUND));
                }
                runs.push((pixels.end as u32, face));
            });
            runs.push((u32::MAX, BACKGROUND));
            runs.shrink_to_fit();
            runs
        };
        let (runs, pixel) = (self.face_map.get_or_init(list_runs), to_pixels.apply(at));
        let index = (pixel.y as usize).min(height - 1) * width + (pixel.x as usize).min(width - 1);
        runs[runs.partition_point(|run| run.0 as usize <= index)].1
    }
}

impl Topology for Mesh {
    const IS_WEIGHTED: bool = true;

    #[inline]
    fn get_weight(&self, cell: Cell, side: Side) -> u8 {
        self.get_side(cell, side).weight
    }

    #[inline]
    fn side_count(&self) -> u8 {
        self.side_count
    }

    fn slot_rows(&self) -> usize {
        2
    }

    fn row_start(&self, row: usize) -> usize {
        if row == 0 { 0 } else { self.data.cells.len() + row - 1 }
    }

    fn row_cells(&self, row: usize) -> Range<u32> {
        0..if row == 0 { self.data.cells.len() as u32 } else { 0 }
    }

    fn spot(&self, cell: Cell) -> (u32, u32) {
        (cell.0, 0)
    }

    #[inline]
    fn step(&self, cell: Cell, side: Side) -> Cell {
        self.get_side(cell, side).neighbour
    }

    #[inline]
    fn back(&self, cell: Cell, side: Side) -> Side {
        Side(self.get_side(cell, side).back)
    }
}

impl CellGeometry for Mesh {
    fn centre(&self, cell: Cell) -> Point {
        self.data.cells[cell.index()].centre
    }

    fn corners(&self, cell: Cell, side: Side) -> Option<(VertexId, VertexId)> {
        let edge = &self.data.edges[self.find_edge_index(cell, side)?];
        let first = usize::from(edge.faces[0] != cell.0);
        Some((VertexId(edge.vertices[first]), VertexId(edge.vertices[1 - first])))
    }

    fn corner(&self, vertex: VertexId) -> Point {
        self.vertices[vertex.0 as usize]
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn slot_at(&self, at: Point) -> Option<Cell> {
        Some(self.find_face(at)).filter(|&face| is_cell_face(face)).map(Cell)
    }

    fn is_decorated(&self, at: Point) -> bool {
        self.find_face(at) == DECORATION
    }

    fn resolution(&self) -> Point {
        point(100.0, 100.0)
    }

    fn corners_per_slot(&self) -> usize {
        self.vertices.len().div_ceil(self.slots())
    }
}

impl RowBands for Mesh {
    fn rows_between(&self, _: f64, _: f64) -> Range<usize> {
        0..2
    }
}
