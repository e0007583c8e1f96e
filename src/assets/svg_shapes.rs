//! Converts an SVG's shapes to scene nodes.

use std::sync::Arc;

use resvg::usvg;
use tiny_skia::PathSegment;

use crate::color::ink::Ink;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Segment, Transform, point};
use crate::scene::drawing::{Clip, Drawing, Group};

/// How paint that a scene cannot hold is treated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    /// Gradients, masks, filters, blending and images fail the conversion.
    Exact,
    /// A gradient counts as its mean colour, a mask as a clip, and filters and blending are ignored.
    Flat,
}

/// The nodes of `group` in the drawing's coordinates, with strokes as outlines. None if `fidelity` cannot be met.
pub fn convert_group(group: &usvg::Group, outer: tiny_skia::Transform, fidelity: Fidelity) -> Option<Vec<Drawing>> {
    let has_effects =
        group.mask().is_some() || !group.filters().is_empty() || group.blend_mode() != usvg::BlendMode::Normal;
    if has_effects && fidelity == Fidelity::Exact {
        return None;
    }
    let matrix = outer.pre_concat(group.transform());
    let mut children = Vec::new();
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => children.extend(convert_group(group, matrix, fidelity)?),
            usvg::Node::Text(text) => children.extend(convert_group(text.flattened(), matrix, fidelity)?),
            usvg::Node::Image(_) => return None,
            usvg::Node::Path(shape) if shape.is_visible() => children.extend(convert_shape(shape, matrix, fidelity)?),
            usvg::Node::Path(_) => {}
        }
    }
    let clip_shapes =
        group.clip_path().map(|clip| (clip.root(), matrix.pre_concat(clip.transform()), clip.clip_path().is_some()));
    for (root, matrix, is_nested) in
        clip_shapes.into_iter().chain(group.mask().map(|mask| (mask.root(), matrix, false)))
    {
        let mut fills = Vec::new();
        convert_group(root, matrix, fidelity)?
            .iter()
            .for_each(|shape| shape.visit_nodes(Transform::IDENTITY, &mut |node, _| fills.push(node.clone())));
        // The union of several shapes is not one path.
        if fidelity == Fidelity::Exact && (fills.len() > 1 || is_nested) {
            return None;
        }
        let paths = fills.iter().filter_map(|fill| {
            if let Drawing::Fill { path, even_odd, .. } = fill { Some((path, *even_odd)) } else { None }
        });
        let clip = Clip {
            even_odd: paths.clone().all(|path| path.1),
            path: Arc::new(Path(paths.flat_map(|path| path.0.0.clone()).collect())),
        };
        children = clip_nodes(children, clip);
    }
    Some(apply_opacity(children, group.opacity().get()))
}

/// Drops the nodes that `clip` hides, and adds it only if it cuts into the rest.
pub fn clip_nodes(mut nodes: Vec<Drawing>, clip: Clip) -> Vec<Drawing> {
    let window = clip.path.extent();
    nodes.retain(|node| node.extent().overlaps(window));
    let corners: Vec<Point> = clip.path.0.iter().filter_map(|segment| segment.end()).collect();
    let is_box = !clip.path.0.iter().any(|segment| matches!(segment, Segment::Cubic(..)))
        && (4..=5).contains(&corners.len())
        && corners.iter().zip(corners.iter().cycle().skip(1)).all(|(a, b)| a.x == b.x || a.y == b.y);
    if nodes.is_empty()
        || (is_box && nodes.iter().all(|node| window.grown(window.width() * 1e-4).contains(node.extent())))
    {
        return nodes;
    }
    vec![Group { clip: Some(clip), ..Group::new(Transform::IDENTITY, nodes) }.into()]
}

fn apply_opacity(nodes: Vec<Drawing>, opacity: f32) -> Vec<Drawing> {
    match opacity {
        1.0.. => nodes,
        _ if opacity <= 0.0 || nodes.is_empty() => Vec::new(),
        _ => vec![Group { opacity: opacity.into(), ..Group::new(Transform::IDENTITY, nodes) }.into()],
    }
}

fn convert_shape(shape: &usvg::Path, matrix: tiny_skia::Transform, fidelity: Fidelity) -> Option<Vec<Drawing>> {
    let fill = shape
        .fill()
        .map(|fill| (Some(shape.data().clone()), fill.paint(), fill.opacity(), fill.rule() == usvg::FillRule::EvenOdd));
    let stroke = shape.stroke().map(|stroke| {
        let (style, detail) = (stroke.to_tiny_skia(), 8.0);
        let dashed = style.dash.as_ref().and_then(|dash| shape.data().dash(dash, detail));
        (dashed.as_ref().unwrap_or(shape.data()).stroke(&style, detail), stroke.paint(), stroke.opacity(), false)
    });
    let in_order = if shape.paint_order() == usvg::PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
    let mut nodes = Vec::new();
    for (outline, paint, opacity, even_odd) in in_order.into_iter().flatten() {
        let (rgb, alpha) = match paint {
            usvg::Paint::Color(color) => ([color.red, color.green, color.blue], 1.0),
            usvg::Paint::LinearGradient(gradient) if fidelity == Fidelity::Flat => get_mean_color(gradient.stops()),
            usvg::Paint::RadialGradient(gradient) if fidelity == Fidelity::Flat => get_mean_color(gradient.stops()),
            _ => return None,
        };
        let Some(outline) = outline.and_then(|outline| outline.transform(matrix)) else { continue };
        let fill = Drawing::Fill {
            path: Arc::new(convert_path(&outline)),
            transform: Transform::IDENTITY,
            ink: Ink::screen(rgb),
            even_odd,
        };
        nodes.extend(apply_opacity(vec![fill], opacity.get() * alpha));
    }
    Some(nodes)
}

/// A gradient's colour and opacity, averaged along it.
fn get_mean_color(stops: &[usvg::Stop]) -> ([u8; 3], f32) {
    let (mut sums, mut alpha) = ([0.0; 3], 0.0);
    for (index, stop) in stops.iter().enumerate() {
        let get_midpoint = |other: Option<&usvg::Stop>, end: f32| {
            other.map_or(end, |other| other.offset().get().midpoint(stop.offset().get()))
        };
        let weight = (get_midpoint(stops.get(index + 1), 1.0) - get_midpoint(stops.get(index.wrapping_sub(1)), 0.0))
            * stop.opacity().get();
        sums.iter_mut()
            .zip([stop.color().red, stop.color().green, stop.color().blue])
            .for_each(|(sum, amount)| *sum += f32::from(amount) * weight);
        alpha += weight;
    }
    (sums.map(|sum| (sum / alpha.max(1e-6)).round() as u8), if alpha > 0.999 { 1.0 } else { alpha })
}

fn convert_path(outline: &tiny_skia::Path) -> Path {
    let at = |p: tiny_skia::Point| point(p.x.into(), p.y.into());
    let mut path = Path::default();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.0.push(Segment::Move(at(to))),
            PathSegment::LineTo(to) => path.0.push(Segment::Line(at(to))),
            PathSegment::QuadTo(handle, to) => path.quad_to(at(handle), at(to)),
            PathSegment::CubicTo(a, b, to) => path.0.push(Segment::Cubic(at(a), at(b), at(to))),
            PathSegment::Close => path.0.push(Segment::Close),
        }
    }
    path
}
