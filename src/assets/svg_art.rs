//! Reads an SVG as a drawing of flat colours.

use std::sync::Arc;

use resvg::usvg;

use crate::assets::svg_reader::get_view_box;
use crate::assets::svg_shapes::{Fidelity, clip_nodes, convert_group};
use crate::color::ink::Ink;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform};
use crate::grid::mesh_data::{ArtShape, Coloring, FilledPath};
use crate::limits;
use crate::meshing::artwork::{Artwork, get_color_distance};
use crate::meshing::shape_raster::NO_SHAPE;
use crate::scene::drawing::{Clip, Drawing};

/// Colours nearer than this are one region.
const SAME_REGION_DISTANCE: u32 = 30;
/// Drawings are scaled to this size, at which tolerances in units are fine enough.
const NOMINAL_SIDE: f64 = 1000.0;

/// None if it has images or patterns, and so must be read from its pixels.
pub fn convert_svg_art(tree: &usvg::Tree) -> Option<Result<Artwork, String>> {
    let scale = NOMINAL_SIDE / get_view_box(tree).width().max(get_view_box(tree).height());
    let nodes =
        convert_group(tree.root(), tiny_skia::Transform::from_scale(scale as f32, scale as f32), Fidelity::Flat)?;
    let view_box = Transform { scale, ..Transform::IDENTITY }.rect(get_view_box(tree));
    let mut shapes = Vec::new();
    for node in nodes {
        let clip = Clip { path: Arc::new(Path::rect(view_box)), even_odd: false };
        clip_nodes(vec![node], clip).iter().for_each(|node| collect_shapes(node, &[], 1.0, &mut shapes));
    }
    remove_backdrop(&mut shapes, view_box);
    Some(group_shapes(shapes))
}

/// Faint shapes are shading, and are left out.
fn collect_shapes(node: &Drawing, clips: &[FilledPath], opacity: f64, shapes: &mut Vec<ArtShape>) {
    match node {
        Drawing::Group(group) => {
            let clip =
                group.clip.iter().map(|clip| FilledPath { path: Path::clone(&clip.path), even_odd: clip.even_odd });
            let clips: Vec<FilledPath> = clips.iter().cloned().chain(clip).collect();
            group.children.iter().for_each(|child| collect_shapes(child, &clips, opacity * group.opacity, shapes));
        }
        Drawing::Fill { path, ink, even_odd, .. } if opacity > 0.5 => {
            let outline = FilledPath { path: Path::clone(path), even_odd: *even_odd };
            shapes.push(ArtShape { outline, clips: clips.to_vec(), rgb: ink.tint(opacity as f32, &Ink::WHITE).rgb });
        }
        _ => {}
    }
}

/// A white box behind everything is the paper, not part of the drawing.
fn remove_backdrop(shapes: &mut Vec<ArtShape>, view_box: Rect) {
    let is_backdrop = |shape: &ArtShape| {
        shape.rgb.iter().all(|&amount| amount > 245)
            && shape.outline.path.0.len() <= 6
            && shape.outline.path.extent().grown(view_box.width() * 0.05).contains(view_box)
    };
    if shapes.len() > 1 && is_backdrop(&shapes[0]) {
        shapes.remove(0);
    }
}

/// Gives shapes of nearly the same colour one region.
pub fn group_shapes(shapes: Vec<ArtShape>) -> Result<Artwork, String> {
    let segment_count: usize =
        shapes.iter().flat_map(|shape| shape.clips.iter().chain([&shape.outline])).map(|fill| fill.path.0.len()).sum();
    if segment_count > limits::ART_SEGMENTS || shapes.len() >= usize::from(NO_SHAPE) {
        return Err(format!(
            "it has {segment_count} path segments, and the limit is {}; simplify it",
            limits::ART_SEGMENTS
        ));
    }
    let (mut colors, mut grouped) = (Vec::new(), Vec::new());
    for shape in shapes {
        let region = colors
            .iter()
            .position(|&rgb| get_color_distance(rgb, shape.rgb) < SAME_REGION_DISTANCE)
            .unwrap_or(colors.len());
        colors.extend((region == colors.len()).then_some(shape.rgb));
        if colors.len() > limits::ART_REGIONS {
            return Err(format!(
                "it has more than the limit of {} colours; use a drawing with a few flat ones",
                limits::ART_REGIONS
            ));
        }
        grouped.push((shape, region as u8));
    }
    Artwork::new(grouped, colors, Coloring::Own).ok_or_else(|| EMPTY_DRAWING.into())
}

pub const EMPTY_DRAWING: &str = "the drawing is empty; give an SVG or a PNG with filled shapes in flat colours";
