//! Finds the ink in a picture or a text grid.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use crate::assets::files::read_bytes;
use crate::assets::images::decode_image;
use crate::assets::shapes::shape_svg;
use crate::assets::svg_reader::{is_svg, parse_svg, render_svg};
use crate::assets::threshold::Histogram;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::geometry::primitives::Rect;
use crate::grid::pixel_regions::{Region, Regions};
use crate::grid::silhouette::Silhouette;
use crate::limits;
use crate::table::text::decode_text;

/// The longer side, in pixels, at which drawings are measured.
const DRAWING_SIDE: f32 = 1024.0;
const SHAPE_SIDE: f32 = 400.0;
/// Larger photographs are averaged down to this, which also evens out their noise.
const PHOTO_SIDE: u32 = 2400;
/// Anything this much darker than the paper is ink, however dark the other inks are.
const FAINTEST_INK: u8 = 56;

/// A line thinner than this share of the picture is an outline, not a shape.
const MAX_LINE_SHARE: f64 = 0.04;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaskReading {
    pub is_inverted: bool,
    /// No line drawing is filled, no white box is dropped and no text is wrapped.
    pub is_literal: bool,
}

/// Reads a bundled shape, a picture or a text grid.
pub fn read_silhouette(environment: &Arc<dyn Environment>, path: &Path, reading: MaskReading) -> Result<Silhouette> {
    let name = path.to_string_lossy();
    let read = match shape_svg(&name).filter(|_| !environment.is_file(path)) {
        Some(svg) => parse_svg(environment, svg.as_bytes(), None)
            .map(|tree| find_shape(&render_svg(&tree, SHAPE_SIDE), MaskReading { is_literal: true, ..reading })),
        None => from_bytes(environment, &read_bytes(&**environment, path)?, path, reading),
    };
    let empty = "the shape is empty; draw it dark on a light or transparent ground, or try --invert-mask";
    read.and_then(|shape| shape.ok_or(empty.into())).map_err(|problem| Fault::in_file(path, problem))
}

fn from_bytes(
    environment: &Arc<dyn Environment>,
    bytes: &[u8],
    path: &Path,
    reading: MaskReading,
) -> Result<Option<Silhouette>, String> {
    if is_svg(bytes) {
        return Ok(find_shape(
            &render_svg(&parse_svg(environment, bytes, Some(path).filter(|_| !reading.is_literal))?, DRAWING_SIDE),
            reading,
        ));
    }
    match decode_text(bytes).filter(|_| image::guess_format(bytes).is_err()) {
        Some(text) => text_grid(&text, reading.is_inverted),
        None => {
            let image = decode_image(bytes)?;
            let image = if image.width().max(image.height()) > PHOTO_SIDE {
                image.thumbnail(PHOTO_SIDE, PHOTO_SIDE)
            } else {
                image
            };
            Ok(find_shape(&image.into_rgba8(), reading))
        }
    }
}

/// Where a picture has a transparent ground, the ink is what is opaque. Otherwise it is
/// what is darker or more colourful than the paper.
fn find_shape(image: &RgbaImage, reading: MaskReading) -> Option<Silhouette> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels = image.as_raw().as_chunks::<4>().0;
    let clear = pixels.iter().filter(|pixel| pixel[3] < 128).count();
    let darkness = |&[red, green, blue, alpha]: &[u8; 4]| {
        ((255 - u16::from(red.min(green).min(blue))) * u16::from(alpha) / 255) as u8
    };
    let has_white_box = || {
        let opaque = Silhouette::new(width, height, false, |x, y| pixels[y * width + x][3] >= 128);
        let is_boxed = opaque.is_some_and(|opaque| {
            (pixels.len() - clear) as f64 > 0.9 * opaque.frame().width() * opaque.frame().height()
        });
        let edges = pixels
            .chunks(width)
            .filter_map(|row| row.iter().find(|pixel| pixel[3] == 255).zip(row.iter().rfind(|pixel| pixel[3] == 255)));
        let is_dark = |pixel: &[u8; 4]| darkness(pixel) > FAINTEST_INK;
        is_boxed
            && edges.clone().filter(|(left, right)| is_dark(left) || is_dark(right)).count() * 4 < edges.count()
            && pixels.iter().any(is_dark)
    };
    let threshold =
        (clear * 50 < pixels.len() || (!reading.is_literal && has_white_box())).then(|| {
            match Histogram::of(pixels.iter().map(darkness)).split() {
                split if split.high - split.low < FAINTEST_INK / 2 => {
                    FAINTEST_INK.max(if split.low > 100 { 0 } else { split.high })
                }
                split => split.level.min(split.low.saturating_add(FAINTEST_INK.max((split.high - split.low) / 3))),
            }
        });
    let inked = |pixel: &[u8; 4]| threshold.map_or(pixel[3] >= 128, |threshold| darkness(pixel) > threshold);
    let mut ink: Vec<bool> = pixels.iter().map(inked).collect();
    if !reading.is_literal {
        fill_line_drawing(&mut ink, width);
    }
    Silhouette::new(width, height, false, |x, y| ink[y * width + x] != reading.is_inverted)
}

/// Fills what the ink encloses, if the ink is thin lines.
fn fill_line_drawing(ink: &mut [bool], width: usize) {
    let height = ink.len() / width;
    let edge_count = ink.iter().zip(&ink[1..]).chain(ink.iter().zip(&ink[width..])).filter(|(a, b)| a != b).count();
    let ink_count = ink.iter().filter(|&&is_inked| is_inked).count();
    let paper = Regions::of(ink, width, false, |is_inked| !is_inked);
    let is_enclosed =
        |region: &Region| Rect::new(0.5, 0.5, width as f64 - 1.0, height as f64 - 1.0).contains(region.extent);
    let enclosed = paper.regions.iter().filter(|region| is_enclosed(region));
    let (area, extent) =
        enclosed.fold((0, Rect::EMPTY), |all, region| (all.0 + region.area, all.1.union(region.extent)));
    // Edges along rows and columns are about a quarter longer than the outline.
    let line_width = 2.5 * ink_count as f64 / edge_count.max(1) as f64;
    if area > 2 * ink_count && line_width < MAX_LINE_SHARE * extent.width().max(extent.height()) {
        for run in paper.runs.iter().filter(|run| is_enclosed(&paper.regions[run.region as usize])) {
            ink[run.y as usize * width..][run.left as usize..run.right as usize].fill(true);
        }
    }
}

/// `.` is a cell and `x` is not. Short rows end in `x`.
fn text_grid(text: &str, invert: bool) -> Result<Option<Silhouette>, String> {
    let mut rows = Vec::new();
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let marks = line
            .split('#')
            .next()
            .unwrap_or_default()
            .chars()
            .filter(|&mark| !mark.is_whitespace() && !matches!(mark, ',' | ';'));
        let cell = |mark| match mark {
            '.' => Ok(true),
            'x' | 'X' => Ok(false),
            other => Err(format!(
                "line {number} has {other:?}; a text mask holds `.` for a cell, `x` for none and `#` before a comment"
            )),
        };
        rows.extend(Some(marks.map(cell).collect::<Result<Vec<bool>, _>>()?).filter(|row| !row.is_empty()));
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if (width * rows.len()) as u64 > limits::CELLS {
        return Err(format!("the grid is past the limit of {} cells", limits::CELLS));
    }
    Ok(Silhouette::new(width, rows.len(), true, |x, y| (rows[y].get(x) == Some(&true)) != invert))
}
