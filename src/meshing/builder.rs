//! Runs the steps from a drawing to a mesh.

use std::cmp::Reverse;

use crate::error::{Fault, Result};
use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::incidence::Incidence;
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh::Mesh;
use crate::grid::mesh_data::{BACKGROUND, Coloring, DECORATION, EdgeKind, MeshCell, MeshData, MeshEdge, is_cell_face};
use crate::grid::topology::Cell;
use crate::meshing::artwork::Artwork;
use crate::meshing::bands::{BandMap, PITCH};
use crate::meshing::cells::{RasterCell, form_cells};
use crate::meshing::components::{Component, Components};
use crate::meshing::edges::build_edges;
use crate::meshing::gates::{GateFinder, remove_extra_gates};
use crate::meshing::links::{paint_link, plan_exits, plan_links};
use crate::meshing::sites::{MARGIN, SitePlan};
use crate::meshing::tracing::trace_labels;
use crate::simd::list_changes;

/// Times that links are added before what is still apart becomes decoration.
const MAX_LINK_ROUNDS: usize = 4;

/// A traced raster, with its centres and gates. Lengths are in pixels.
struct Draft {
    edges: Vec<MeshEdge>,
    /// Each with its clearance.
    centres: Vec<(Point, f64)>,
    /// The cells that gates connect.
    sets: DisjointSets,
    /// The root of the largest set.
    main: Cell,
}

impl Draft {
    fn trace(labels: &[u32], cells: &[RasterCell], map: &BandMap, plan: &SitePlan) -> Self {
        let width = map.raster.width;
        let mut edges = build_edges(trace_labels(labels, width), cells, map, plan);
        // A hexagon's side is a little under the usual opening.
        let strictness = if plan.kind == GridKind::Hex { 0.92 } else { 1.0 };
        let finder = GateFinder { incidence: Incidence::of_cells(&edges), edges: &edges, labels, width, strictness };
        let centres: Vec<(Point, f64)> =
            cells.iter().enumerate().map(|(index, cell)| finder.find_centre(index, cell)).collect();
        let gates: Vec<Option<Point>> = (0..edges.len()).map(|index| finder.find_gate(index, &centres)).collect();
        edges.iter_mut().zip(gates).for_each(|(edge, gate)| edge.gate = gate);
        let mut sets = DisjointSets::new(cells.len());
        for edge in edges.iter().filter(|edge| edge.gate.is_some() && !edge.faces.contains(&BACKGROUND)) {
            sets.join(Cell(edge.faces[0]), Cell(edge.faces[1]));
        }
        let largest =
            (0..cells.len() as u32).map(Cell).max_by_key(|&cell| (sets.size(cell), Reverse(cell))).unwrap_or(Cell(0));
        Self { edges, centres, main: sets.root(largest), sets }
    }

    fn is_in_main(&mut self, face: u32) -> bool {
        is_cell_face(face) && self.sets.root(Cell(face)) == self.main
    }

    /// True if the main part has doors that are well apart.
    fn has_doors(&mut self) -> bool {
        let cells = self.list_main_cells();
        let gates = self
            .edges
            .iter()
            .filter(|edge| {
                edge.faces.contains(&BACKGROUND)
                    && edge.faces.iter().any(|face| cells.binary_search(&(*face as usize)).is_ok())
            })
            .filter_map(|edge| edge.gate);
        let (doors, all) = (Rect::around(gates), Rect::around(cells.iter().map(|&cell| self.centres[cell].0)));
        !doors.is_empty() && doors.width() + doors.height() > 0.4 * (all.width() + all.height())
    }

    fn list_main_cells(&mut self) -> Vec<usize> {
        (0..self.centres.len()).filter(|&cell| self.is_in_main(cell as u32)).collect()
    }

    /// The final face of each cell. One outside the main part joins a neighbour that it is open enough to, or
    /// is too small to hide a pocket in; otherwise it is decoration.
    fn assign_faces(&mut self, cells: &[RasterCell]) -> (Vec<u32>, Vec<usize>) {
        let (main_cells, mut faces) = (self.list_main_cells(), vec![DECORATION; cells.len()]);
        main_cells.iter().zip(0..).for_each(|(&cell, face)| faces[cell] = face);
        let incidence = Incidence::of_cells(&self.edges);
        let strays: Vec<usize> = (0..cells.len()).filter(|&cell| faces[cell] == DECORATION).collect();
        for &cell in strays.iter().chain(&strays) {
            let min_opening = if self.centres[cell].1 < 0.22 * PITCH { 0.0 } else { 0.56 * PITCH };
            let neighbours = incidence
                .get_ends(cell)
                .iter()
                .map(|&(index, end)| (&self.edges[index], self.edges[index].faces[1 - end] as usize));
            let usable = neighbours.filter(|&(edge, other)| {
                edge.kind != EdgeKind::Border && faces[other] != DECORATION && edge.get_chord().length() >= min_opening
            });
            if let Some((_, other)) = usable
                .max_by(|a, b| a.0.get_chord().length().total_cmp(&b.0.get_chord().length()))
                .filter(|_| faces[cell] == DECORATION)
            {
                faces[cell] = faces[other];
            }
        }
        (faces, main_cells)
    }
}

/// Cuts `artwork` into cells of `kind`, within `size`.
pub fn build_mesh(artwork: &Artwork, kind: GridKind, size: Size) -> Result<Mesh> {
    let scale = artwork.get_scale(kind, size) * PITCH;
    let to_pixels = Transform { origin: point(MARGIN, MARGIN) - artwork.bounds.corner() * scale, scale };
    let raster_size =
        [artwork.bounds.width(), artwork.bounds.height()].map(|side| (side * scale + 2.0 * MARGIN).ceil() as usize);
    let mut map = BandMap::build(artwork, to_pixels, raster_size, kind == GridKind::Contour);
    let plan = SitePlan::new(kind, &map);
    let mut labels = plan.assign_pixels(raster_size[0]);
    let mut cells = form_cells(&mut labels, raster_size[0], &plan);
    let no_room = Fault::NoRoomForMaze { columns: size.columns, rows: size.rows };
    if cells.len() < 2 {
        return Err(no_room);
    }
    let mut draft = Draft::trace(&labels, &cells, &map, &plan);
    // Every letter of a text is linked, but not every sparkle of a drawing.
    let min_part_size = if artwork.coloring == Coloring::Plain { 2 } else { (cells.len() / 25).max(6) };
    for _ in 0..MAX_LINK_ROUNDS {
        let is_connected = draft.sets.size(draft.main) == cells.len();
        let mut links = if is_connected {
            Vec::new()
        } else {
            plan_links(&draft.edges, &draft.centres, &mut draft.sets, min_part_size)
        };
        if links.is_empty() && !draft.has_doors() {
            links = plan_exits(&draft.list_main_cells(), &draft.centres, &labels, raster_size[0]);
        }
        if links.is_empty() {
            break;
        }
        links.iter().for_each(|link| paint_link(link, &mut labels, &mut cells, &mut map.raster));
        cells = split_cut_cells(&mut labels, raster_size[0], &cells);
        draft = Draft::trace(&labels, &cells, &map, &plan);
    }

    let (faces, main_cells) = draft.assign_faces(&cells);
    let to_pitches = |at: Point| point((at.x - MARGIN) * 100.0, (at.y - MARGIN) * 100.0);
    // Thousandths of a pitch, so that JSON holds a mesh exactly.
    let round = |at: Point| point(to_pitches(at).x.round() / 1e3, to_pitches(at).y.round() / 1e3);
    let mut edges = draft.edges;
    for edge in &mut edges {
        let is_stray = |&face: &u32| is_cell_face(face) && main_cells.binary_search(&(face as usize)).is_err();
        edge.gate = edge.gate.filter(|_| !edge.faces.iter().any(is_stray));
        edge.faces = edge.faces.map(|face| faces.get(face as usize).copied().unwrap_or(face));
        edge.kind = if edge.faces.contains(&DECORATION) { EdgeKind::Border } else { edge.kind };
    }
    edges.retain(|edge| edge.faces[0] != edge.faces[1]);
    remove_extra_gates(&mut edges);
    if main_cells.len() < 2
        || edges.iter().filter(|edge| edge.gate.is_some() && edge.faces.contains(&BACKGROUND)).count() < 2
    {
        return Err(no_room);
    }
    for edge in &mut edges {
        edge.points.iter_mut().chain(&mut edge.gate).for_each(|at| *at = round(*at));
        edge.points.shrink_to_fit();
    }
    // A book holds thousands of meshes.
    edges.shrink_to_fit();
    let mut is_shown = vec![false; artwork.shapes.len() + 1];
    let mut start = 0;
    for end in list_changes(&labels, 1) {
        let (label, shapes) = (labels[start], &map.raster.shapes[std::mem::replace(&mut start, end)..end]);
        if label != BACKGROUND && faces.get(label as usize).is_none_or(|&face| face == DECORATION) {
            shapes.iter().for_each(|&shape| is_shown[usize::from(shape).min(artwork.shapes.len())] = true);
        }
    }
    let in_pitches = to_pixels.then(Transform { origin: point(MARGIN, MARGIN) * (-1.0 / PITCH), scale: 1.0 / PITCH });
    Ok(Mesh::new(MeshData {
        coloring: artwork.coloring,
        colors: artwork.colors.clone(),
        cells: main_cells
            .iter()
            .map(|&cell| MeshCell { centre: round(draft.centres[cell].0), region: cells[cell].get_region() })
            .collect(),
        edges,
        decoration: artwork
            .shapes
            .iter()
            .zip(is_shown)
            .filter(|shape| shape.1)
            .map(|(shape, _)| shape.0.transformed(in_pitches))
            .collect(),
    }))
}

/// Numbers the cells again, after links have cut some in two.
fn split_cut_cells(labels: &mut [u32], width: usize, cells: &[RasterCell]) -> Vec<RasterCell> {
    let (components, mut parts) = (Components::find(labels, width), Vec::new());
    let get_label = |component: &Component| {
        let Some(cell) = cells.get(component.label as usize) else { return component.label };
        parts.push(RasterCell { centroid: component.moment * (1.0 / component.area as f64), ..*cell });
        parts.len() as u32 - 1
    };
    components.relabel(labels, &components.list.iter().map(get_label).collect::<Vec<_>>());
    parts
}
