//! Which cell each pixel lies in, and which of that cell's sides decide its colour.

use crate::export::gif::PixelArea;
use crate::geometry::primitives::{Edge, Point, Rect, Transform, point};
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::{CellFlags, find_side_between};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::mesh::Mesh;
use crate::grid::mesh_data::is_cell_face;
use crate::grid::topology::{Cell, Side, Sides, Topology};
use crate::maze::model::Maze;

const NO_OWNER: u16 = 0;
/// The pixel lies where a wall stands or could stand.
const IN_WALL: u8 = 1 << 7;
/// The pixel lies beyond a rounded corner, and is corridor only once its side is open.
const BEYOND_CORNER: u8 = 1 << 6;
/// How far, in pitches, a rounded corner lets a corridor reach into the next cell.
const BULGE: f64 = 0.3;

/// Tells a cell from those near it, in half the memory of its index. A GIF is too narrow for a row this long.
#[inline]
fn get_tag(cell: Cell) -> u16 {
    (cell.0 % u32::from(u16::MAX)) as u16 + 1
}

pub struct PixelCellMap<'a> {
    maze: &'a Maze,
    /// From pitches to pixels.
    transform: Transform,
    size: [usize; 2],
    bulge: f64,
    /// For each pixel, [`get_tag`] of its cell.
    owners: Vec<u16>,
    /// The box round each cell of a mesh, in pitches.
    mesh_areas: Vec<Rect>,
    /// For each pixel: its sides, as [`Self::pack_sides`] numbers them, and the two flags.
    side_bits: Vec<u8>,
}

impl<'a> PixelCellMap<'a> {
    /// `wall` is in pitches.
    pub fn new(maze: &'a Maze, transform: Transform, size: [usize; 2], wall: f64, rounded: bool) -> Self {
        let mut cell_map = Self {
            maze,
            transform,
            size,
            bulge: if rounded { BULGE } else { 0.0 },
            owners: vec![NO_OWNER; size[0] * size[1]],
            mesh_areas: Vec::new(),
            side_bits: vec![0; size[0] * size[1]],
        };
        let band = wall / 2.0 + 0.45 / transform.scale;
        if let Some(mesh) = maze.grid().as_mesh() {
            cell_map.map_mesh(mesh, band + wall * 0.45);
            return cell_map;
        }
        let posts = rounded.then(|| Posts::of(maze.grid(), &maze.flags));
        // Square cells of whole pixels are all alike.
        let is_uniform = !cell_map.has_smooth_walls() && (transform.scale - transform.scale.round()).abs() < 1e-9;
        let mut template: Option<PixelArea> = None;
        for cell in maze.flags.cells() {
            let (area, centre) = (cell_map.get_cell_area(cell), maze.grid().centre(cell));
            let get_size = |area: PixelArea| (area.right - area.left, area.bottom - area.top);
            if let Some(template) = template.filter(|&template| is_uniform && get_size(template) == get_size(area)) {
                for (from, to) in
                    (template.top..).zip(area.top..area.bottom).map(|(from, to)| (from * size[0], to * size[0]))
                {
                    cell_map.side_bits.copy_within(from + template.left..from + template.right, to + area.left);
                    cell_map.owners[to + area.left..to + area.right].fill(get_tag(cell));
                }
                continue;
            }
            template = Some(area);
            let sides: Vec<(Side, Edge, Point)> =
                cell_map.edges(cell).map(|(side, edge)| (side, edge, (edge.to - edge.from).unit())).collect();
            let bends: Vec<u32> = posts
                .iter()
                .flat_map(|posts| posts.round(maze.grid(), cell))
                .filter(|&(sides, walls)| walls == 2 && sides & maze.flags.open_sides(cell).0 == 0)
                .map(|post| post.0)
                .collect();
            for (y, x) in (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (y, x))) {
                let at = transform.invert(point(x as f64 + 0.5, y as f64 + 0.5));
                let (mut side_bits, mut nearest, mut second) = (0, (f64::MAX, Side(0)), (f64::MAX, Side(0)));
                for &(side, edge, along) in &sides {
                    let is_arc = edge.sweep != 0.0;
                    let depth = if is_arc { edge.offset(at) } else { along.cross(at - edge.from) };
                    // Two arcs of one cell may lie on the same circle.
                    let facing = |end: Point| (end - edge.hub).cross(at - edge.hub) * edge.sweep;
                    if is_arc && depth >= 0.0 && (facing(edge.from) < 0.0 || facing(edge.to) > 0.0) {
                        continue;
                    }
                    side_bits |= if depth < band { side.bit() as u8 | IN_WALL } else { 0 };
                    if depth < nearest.0 {
                        second = std::mem::replace(&mut nearest, (depth, side));
                    } else if depth < second.0 {
                        second = (depth, side);
                    }
                }
                if nearest.0 >= -1e-9 && nearest.0 < f64::MAX {
                    // Beyond a rounded corner, a pixel is part of the corridor next door.
                    let cut_off = bends.contains(&(nearest.1.bit() | second.1.bit()))
                        && (at - centre).length() > 0.5
                        && nearest.0 + second.0 < BULGE;
                    (cell_map.owners[y * size[0] + x], cell_map.side_bits[y * size[0] + x]) = if cut_off {
                        let grid = maze.grid();
                        let owner = Some(grid.step(cell, nearest.1)).filter(|&next| maze.flags.has(next));
                        let onward = match owner.filter(|_| !matches!(grid, AnyGrid::Square(_))) {
                            Some(owner) => find_side_between(grid, owner, grid.step(cell, second.1)),
                            None => Some(second.1),
                        };
                        let back = grid.back(cell, nearest.1);
                        let side_bits = onward.map_or(0, |side| (side.bit() | back.bit()) as u8 | BEYOND_CORNER);
                        (owner.map_or(NO_OWNER, get_tag), side_bits)
                    } else {
                        (get_tag(cell), side_bits | nearest.1.bit() as u8)
                    };
                }
            }
        }
        cell_map
    }

    /// `band` is how far a wall reaches into a cell, in pitches.
    fn map_mesh(&mut self, mesh: &Mesh, band: f64) {
        mesh.visit_face_spans(self.transform, self.size, |pixels, face| {
            self.owners[pixels].fill(if is_cell_face(face) { get_tag(Cell(face)) } else { NO_OWNER })
        });
        self.mesh_areas = vec![Rect::EMPTY; mesh.data.cells.len()];
        for edge in &mesh.data.edges {
            for face in edge.faces.into_iter().filter(|&face| is_cell_face(face)) {
                self.mesh_areas[face as usize] =
                    self.mesh_areas[face as usize].union(Rect::around(edge.points.iter().copied()));
            }
        }
        for (cell, side) in
            self.maze.flags.cells().flat_map(|cell| self.maze.flags.open_sides(cell).map(move |side| (cell, side)))
        {
            let points = mesh.find_edge_index(cell, side).map_or(&[][..], |index| &mesh.data.edges[index].points);
            let side_bits = self.pack_sides(cell, Sides(side.bit())).0 as u8 | IN_WALL;
            for pair in points.windows(2) {
                let area = self.to_pixel_area(Rect::around([pair[0], pair[1]]).grown(band));
                for (y, x) in (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (y, x))) {
                    let at = self.transform.invert(point(x as f64 + 0.5, y as f64 + 0.5));
                    if self.is_in_cell(y * self.size[0] + x, cell)
                        && at.get_squared_distance(pair[0], pair[1]) < band * band
                    {
                        self.side_bits[y * self.size[0] + x] |= side_bits;
                    }
                }
            }
        }
    }

    fn edges(&self, cell: Cell) -> impl Iterator<Item = (Side, Edge)> {
        let grid = self.maze.grid();
        grid.sides().filter_map(move |side| Some((side, grid.edge(cell, side)?)))
    }

    /// A box that holds all of a cell's pixels.
    pub fn get_cell_area(&self, cell: Cell) -> PixelArea {
        if let AnyGrid::Square(grid) = self.maze.grid() {
            return self.to_pixel_area(Rect::around([grid.centre(cell)]).grown(0.5 + self.bulge));
        }
        let around = |(_, edge): (Side, Edge)| {
            Rect::around([edge.from, edge.to]).grown(self.bulge + edge.length() * edge.sweep.abs() / 7.0)
        };
        self.to_pixel_area(
            self.mesh_areas
                .get(cell.index())
                .copied()
                .unwrap_or_else(|| self.edges(cell).map(around).fold(Rect::EMPTY, Rect::union)),
        )
    }

    fn to_pixel_area(&self, area: Rect) -> PixelArea {
        let area = self.transform.rect(area);
        let pixel = |at: f64, axis: usize| ((at + 0.5) as usize).min(self.size[axis]);
        PixelArea {
            left: pixel(area.left - 1e-6, 0),
            top: pixel(area.top - 1e-6, 1),
            right: pixel(area.right + 1e-6, 0),
            bottom: pixel(area.bottom + 1e-6, 1),
        }
    }

    /// `pixel` must lie in the cell's area.
    #[inline]
    pub fn is_in_cell(&self, pixel: usize, cell: Cell) -> bool {
        self.owners[pixel] == get_tag(cell)
    }

    #[inline]
    pub fn is_outside(&self, pixel: usize) -> bool {
        self.owners[pixel] == NO_OWNER
    }

    /// `sides` in six bits. A mesh's cell may have more, but only its passages are redrawn, so those are numbered.
    pub fn pack_sides(&self, cell: Cell, sides: Sides) -> Sides {
        if self.mesh_areas.is_empty() {
            return sides;
        }
        let passages = self.maze.flags.open_sides(cell).enumerate().filter(|(_, side)| sides.0 & side.bit() != 0);
        Sides(passages.fold(0, |packed, (index, _)| packed | 1 << index.min(5)))
    }

    #[inline]
    pub fn sides(&self, pixel: usize) -> Sides {
        Sides((self.side_bits[pixel] & !(IN_WALL | BEYOND_CORNER)).into())
    }

    #[inline]
    pub fn is_beyond_corner(&self, pixel: usize) -> bool {
        self.side_bits[pixel] & BEYOND_CORNER != 0
    }

    /// True if walls are slanted or curved, so that half of one would look ragged.
    pub fn has_smooth_walls(&self) -> bool {
        self.mesh_areas.is_empty() && (self.bulge > 0.0 || !matches!(self.maze.grid(), AnyGrid::Square(_)))
    }

    #[inline]
    pub fn is_in_wall(&self, pixel: usize) -> bool {
        self.side_bits[pixel] & IN_WALL != 0
    }
}

/// How many walls meet at each corner.
pub struct Posts(Vec<u8>);

impl Posts {
    pub fn of(grid: &AnyGrid, flags: &CellFlags) -> Self {
        let mut posts = Self(vec![0; grid.slots() * grid.corners_per_slot()]);
        for cell in flags.cells() {
            flags.own_walls(grid, cell).for_each(|side| posts.count(grid, cell, side, 1));
        }
        posts
    }

    pub fn count(&mut self, grid: &AnyGrid, cell: Cell, side: Side, change: i8) {
        for corner in grid.corners(cell, side).into_iter().flat_map(<[_; 2]>::from) {
            self.0[corner.0 as usize] = self.0[corner.0 as usize].saturating_add_signed(change);
        }
    }

    /// For each corner of a cell: the two sides that meet there, and the number of its walls.
    pub fn round(&self, grid: &AnyGrid, cell: Cell) -> impl Iterator<Item = (u32, u8)> {
        grid.sides().filter_map(move |side| {
            let corner = grid.corners(cell, side)?.1;
            let next = grid.sides().find(|&next| grid.corners(cell, next).is_some_and(|ends| ends.0 == corner))?;
            Some((side.bit() | next.bit(), self.0[corner.0 as usize]))
        })
    }
}
