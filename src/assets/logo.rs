//! A logo: vectors where they give exactly what a browser shows, and otherwise pixels.

use std::collections::HashSet;
use std::sync::Arc;

use resvg::usvg;

use crate::assets::files::read_bytes;
use crate::assets::images::decode_color_image;
use crate::assets::svg_reader::{get_view_box, is_svg, parse_svg, render_svg, render_svg_area};
use crate::assets::svg_shapes::{Fidelity, clip_nodes, convert_group};
use crate::color::ink::Ink;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform};
use crate::scene::drawing::{Clip, Drawing, Group};
use crate::scene::image::{Image, resize_image};
use crate::warning::{Warning, WarningLog};

/// Enough for 300 dpi at 20 cm.
const LONGEST_SIDE: u32 = 2400;
/// The longer side of the rendering that finds an SVG's ink.
const PROBE_SIDE: f32 = 600.0;

pub struct Logo {
    nodes: Vec<Drawing>,
    /// The box round its ink.
    pub frame: Rect,
    /// Each colour that it shows, or a sample of them.
    colors: Vec<[u8; 3]>,
}

impl Logo {
    pub fn from_nodes(nodes: Vec<Drawing>) -> Self {
        Self { frame: nodes.iter().fold(Rect::EMPTY, |all, node| all.union(node.extent())), nodes, colors: Vec::new() }
    }

    fn from_image(image: Image) -> Self {
        let visible = image.pixels.pixels().step_by(7).filter(|pixel| pixel[3] > 64);
        let colors = visible.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect::<HashSet<_>>().into_iter().collect();
        let frame = image.get_frame();
        Self { nodes: vec![Drawing::Image { image: Arc::new(image), area: frame }], frame, colors }
    }

    pub fn draw(&self, transform: Transform) -> Drawing {
        Group::new(transform, self.nodes.clone()).into()
    }

    pub fn is_lost_on(&self, background: &Ink) -> bool {
        self.colors.iter().all(|&rgb| Ink::screen(rgb).is_lost_on(background))
    }
}

/// `is_flat` is set for a printer that takes no transparency.
pub fn read_logo(
    environment: &Arc<dyn Environment>,
    path: &std::path::Path,
    is_flat: bool,
    warnings: &WarningLog,
) -> Result<Logo> {
    let bytes = read_bytes(&**environment, path)?;
    let in_file = |problem| Fault::in_file(path, problem);
    if !is_svg(&bytes) {
        let mut image = decode_color_image(&bytes).map_err(in_file)?;
        let scale = f64::from(LONGEST_SIDE) / f64::from(image.pixels.width().max(image.pixels.height()));
        if scale < 1.0 {
            let [width, height] =
                <[u32; 2]>::from(image.pixels.dimensions()).map(|side| (f64::from(side) * scale).ceil() as u32);
            image.pixels = resize_image(&image.pixels, width, height);
        }
        return Ok(Logo::from_image(image));
    }
    let tree = parse_svg(environment, &bytes, Some(path)).map_err(in_file)?;
    let view_box = Clip { path: Arc::new(Path::rect(get_view_box(&tree))), even_odd: false };
    let nodes = convert_group(tree.root(), tiny_skia::Transform::identity(), Fidelity::Exact)
        .map(|nodes| clip_nodes(nodes, view_box));
    let (mut colors, mut is_clipped, mut is_translucent) = (Vec::new(), false, false);
    for node in nodes.iter().flatten() {
        node.visit_nodes(Transform::IDENTITY, &mut |node, _| match node {
            Drawing::Group(group) => {
                (is_clipped, is_translucent) =
                    (is_clipped || group.clip.is_some(), is_translucent || group.opacity < 1.0)
            }
            other => colors.extend(other.ink().map(|ink| ink.rgb)),
        });
    }
    let nodes = nodes.filter(|_| !(is_flat && is_translucent));
    let extent = nodes.as_ref().map(|nodes| nodes.iter().fold(Rect::EMPTY, |all, node| all.union(node.extent())));
    let frame = extent
        .filter(|_| !is_clipped)
        .unwrap_or_else(|| find_ink(&tree).intersection(extent.unwrap_or(get_view_box(&tree))));
    if frame.is_empty() || frame.width().min(frame.height()) < 1e-3 {
        return Err(in_file("the drawing is empty".into()));
    }
    let Some(mut nodes) = nodes else {
        warnings.add(Warning::RasterizedLogo(path.into()));
        return Ok(Logo::from_image(render_svg_area(&tree, frame, LONGEST_SIDE as f32).into()));
    };
    if is_clipped {
        nodes = clip_nodes(nodes, Clip { path: Arc::new(Path::rect(frame)), even_odd: false });
    }
    // Coordinates are written to two decimals, which a small view box would make coarse.
    let scale = Transform { scale: 1000.0 / frame.width().max(frame.height()), ..Transform::IDENTITY };
    Ok(Logo { nodes: nodes.iter().map(|node| scale_node(node, scale)).collect(), frame: scale.rect(frame), colors })
}

fn scale_node(node: &Drawing, scale: Transform) -> Drawing {
    match node {
        Drawing::Fill { path, ink, even_odd, .. } => {
            Drawing::Fill { path: path.clone(), transform: scale, ink: ink.clone(), even_odd: *even_odd }
        }
        Drawing::Group(group) => {
            let clip = group.clip.as_ref().map(|clip| Clip { path: Arc::new(clip.path.transformed(scale)), ..*clip });
            Group { clip, children: group.children.iter().map(|child| scale_node(child, scale)).collect(), ..**group }
                .into()
        }
        other => other.clone(),
    }
}

/// The box round the pixels that the drawing paints.
fn find_ink(tree: &usvg::Tree) -> Rect {
    let (view_box, image) = (get_view_box(tree), render_svg(tree, PROBE_SIDE));
    let painted = image
        .enumerate_pixels()
        .filter(|pixel| pixel.2[3] > 0)
        .map(|(x, y, _)| Rect::new(x.into(), y.into(), 1.0, 1.0));
    let scale =
        Transform { scale: view_box.width().max(view_box.height()) / f64::from(PROBE_SIDE), ..Transform::IDENTITY };
    Some(painted.fold(Rect::EMPTY, Rect::union))
        .filter(|ink| !ink.is_empty())
        .map_or(Rect::EMPTY, |ink| scale.rect(ink))
}
