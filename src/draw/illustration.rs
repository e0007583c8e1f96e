//! A mesh maze in its drawing's colours: decoration, floors and walls.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::color::ink::Ink;
use crate::draw::figure::Figure;
use crate::draw::mesh_walls::{WallClass, trace_mesh_walls};
use crate::draw::style::{MazeStyle, Style};
use crate::geometry::path::Path;
use crate::geometry::primitives::Transform;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::mesh::{MESH_FIT, Mesh};
use crate::grid::mesh_data::{ArtShape, Coloring, is_cell_face, outline_faces};
use crate::scene::drawing::{Clip, Drawing, Group, Stroke};
use crate::scene::linework::StoredLinework;

/// The lightness of a floor, which must take a pencil line, and of a wall.
const FLOOR_LIGHTNESS: f32 = 0.8;
const WALL_LIGHTNESS: f32 = 0.25;
/// In one ink, a detail darker than this is solid.
const SOLID_LIGHTNESS: f32 = 0.3;

pub fn get_floor_ink(ink: &Ink) -> Ink {
    ink.tint(
        ((1.0 - FLOOR_LIGHTNESS) / (1.0 - ink.lightness()).max(0.01))
            .clamp(0.0, if ink.lightness() > 0.88 { 1.0 } else { 0.66 }),
        &Ink::WHITE,
    )
}

/// A darker, slightly richer colour of the same hue.
pub fn get_shade_ink(ink: &Ink, lightness: f32) -> Ink {
    if ink.lightness() <= lightness {
        return ink.clone();
    }
    let grey = f32::from(ink.rgb.into_iter().min().unwrap_or(0)) * 0.55;
    let [red, green, blue] = ink.rgb.map(|amount| f32::from(amount) - grey);
    // Dark yellow is olive, so it leans to brown.
    let richer = [red, green - (red.min(green) - blue).max(0.0) * 0.22, blue];
    let scale = lightness * 255.0 / (0.299 * richer[0] + 0.587 * richer[1] + 0.114 * richer[2]).max(1.0);
    Ink::screen(richer.map(|amount| (amount * scale.min(1.0)) as u8))
}

/// The shapes of a drawing in `get_ink`'s colours, or with `outline` as line art.
pub fn draw_shapes<'a>(
    shapes: impl Iterator<Item = &'a ArtShape>,
    transform: Transform,
    get_ink: impl Fn([u8; 3]) -> Ink,
    outline: Option<&Stroke>,
) -> Vec<Drawing> {
    let draw_shape = |shape: &ArtShape| {
        let ink = get_ink(shape.rgb);
        let stroke = outline
            .filter(|outline| outline.ink != ink)
            .map(|outline| Drawing::stroke(shape.outline.path.transformed(transform), outline.clone()));
        let fill = Drawing::Fill {
            path: Arc::new(shape.outline.path.clone()),
            transform,
            ink,
            even_odd: shape.outline.even_odd,
        };
        shape.clips.iter().fold([fill].into_iter().chain(stroke).collect(), |nodes, clip| {
            let clip = Some(Clip { path: Arc::new(clip.path.transformed(transform)), even_odd: clip.even_odd });
            vec![Group { clip, ..Group::new(Transform::IDENTITY, nodes) }.into()]
        })
    };
    shapes.flat_map(draw_shape).collect()
}

/// In one ink: solid for a dark colour, and otherwise the paper's.
pub fn get_line_art_ink(style: &MazeStyle, rgb: [u8; 3]) -> Ink {
    if Ink::screen(rgb).lightness() < SOLID_LIGHTNESS { &style.wall_ink } else { style.paper() }.clone()
}

pub struct Illustration<'a> {
    pub figure: &'a Figure,
    pub mesh: &'a Mesh,
}

impl Illustration<'_> {
    fn get_full_ink(&self, rgb: [u8; 3]) -> Ink {
        let style = &self.figure.maze_style;
        match self.mesh.data.coloring {
            Coloring::Own => Ink::screen(rgb),
            Coloring::Accent if rgb == [0; 3] => get_shade_ink(&style.accent, WALL_LIGHTNESS),
            Coloring::Accent => style.accent.tint(1.0 - f32::from(rgb[0]) / 256.0, &Ink::WHITE),
            Coloring::Plain => style.wall_ink.clone(),
        }
    }

    /// The decoration, and each region's floor in `get_ink` of its full colour.
    pub fn draw_ground(&self, get_ink: impl Fn(&Ink) -> Ink) -> Vec<Drawing> {
        let (Figure { maze_style: style, transform, wall, maze, .. }, data) = (self.figure, &self.mesh.data);
        let outline = Stroke { ink: style.wall_ink.clone(), width: *wall, round: true };
        let mut nodes = match self.figure.has_colored_floors() {
            true => draw_shapes(data.decoration.iter(), *transform, |rgb| self.get_full_ink(rgb), None),
            false if data.coloring == Coloring::Plain => Vec::new(),
            false => {
                draw_shapes(data.decoration.iter(), *transform, |rgb| get_line_art_ink(style, rgb), Some(&outline))
            }
        };
        let fill =
            |path: Path, ink: Ink| Drawing::Fill { path: Arc::new(path), transform: *transform, ink, even_odd: false };
        if self.figure.has_colored_floors() {
            for rgb in data.cells.iter().map(|cell| data.colors[usize::from(cell.region)]).collect::<BTreeSet<_>>() {
                let is_inside = |face: u32| {
                    data.cells.get(face as usize).is_some_and(|cell| data.colors[usize::from(cell.region)] == rgb)
                };
                nodes.push(fill(outline_faces(&data.edges, MESH_FIT, is_inside), get_ink(&self.get_full_ink(rgb))));
            }
        } else if !nodes.is_empty() {
            // The shapes' outlines must not show in the corridors or across the doors.
            nodes.push(fill(outline_faces(&data.edges, MESH_FIT, is_cell_face), style.paper().clone()));
            for index in [maze.start, maze.finish]
                .into_iter()
                .filter_map(|door| self.mesh.find_edge_index(door.cell, door.gap?.side))
            {
                let mut door = Path::polygon(data.edges[index].points.iter().map(|&at| transform.apply(at)));
                door.0.pop();
                nodes.push(Drawing::stroke(
                    door,
                    Stroke { ink: style.paper().clone(), width: *wall * 1.5, round: true },
                ));
            }
        }
        nodes
    }

    pub fn draw_walls(&self) -> Vec<Drawing> {
        let Figure { maze_style: style, transform, wall, maze, .. } = self.figure;
        let is_straight = !maze.geometry.kind.is_irregular() && style.style != Style::Rounded;
        let fillet = if is_straight {
            0.0
        } else if style.style == Style::Rounded {
            0.42
        } else {
            0.2
        };
        let border_weight = match self.mesh.data.coloring {
            Coloring::Plain => 1.0,
            Coloring::Own if !style.is_line_art => 1.4,
            _ => 1.8,
        };
        let draw_class = |(class, path): (WallClass, Path)| {
            let ink = if self.figure.has_colored_floors() && !style.has_own_wall_ink {
                get_shade_ink(&self.get_full_ink(class.rgb.map(|amount| amount.max(1))), WALL_LIGHTNESS)
            } else {
                style.wall_ink.clone()
            };
            let width =
                if class.is_border { (wall * border_weight).min(wall.max(transform.scale * 0.21)) } else { *wall };
            let lines = StoredLinework { path, extent: self.mesh.bounds(), resolution: self.mesh.resolution() };
            Drawing::Lines { lines: Arc::new(lines), transform: *transform, stroke: Stroke { ink, width, round: true } }
        };
        trace_mesh_walls(self.mesh, &maze.flags, fillet).into_iter().map(draw_class).collect()
    }
}
