//! Scenes to pixels, a band of rows at a time.

use std::ops::Range;
use std::sync::Arc;

use image::RgbaImage;

use crate::color::ink::Ink;
use crate::export::raster::canvas::{Canvas, Direct, Indexed, Palette};
use crate::export::raster::stamps::StampCache;
use crate::export::raster::strokes::{Patch, Pen};
use crate::export::raster::tiles::Tiles;
use crate::geometry::path::Flattener;
use crate::geometry::primitives::{Point, Rect, Transform};
use crate::geometry::units::INCH;
use crate::scene::drawing::Drawing;
use crate::scene::image::resize_image;
use crate::scene::linework::Linework;
use crate::scene::tree::Scene;

/// How far a curve's straight pieces may stray from it, in pixels.
const TOLERANCE: f64 = 0.06;

enum Shape<'a> {
    Tiles(Tiles<'a>),
    /// Traced anew for each band.
    Streamed {
        lines: &'a dyn Linework,
        transform: Transform,
        pen: Pen,
    },
    /// Traced once, and sorted into the bands that each line touches.
    Binned {
        bands: Vec<Vec<[Point; 2]>>,
        pen: Pen,
    },
    Fill(tiny_skia::Path, tiny_skia::FillRule),
    /// With the pixel at which its top left lies.
    Image(RgbaImage, [isize; 2]),
    /// Items that are composited together, and their opacity.
    Translucent(Vec<RasterItem<'a>>, u8),
}

type ClipPath = Arc<(tiny_skia::Path, tiny_skia::FillRule)>;

fn get_fill_rule(even_odd: bool) -> tiny_skia::FillRule {
    if even_odd { tiny_skia::FillRule::EvenOdd } else { tiny_skia::FillRule::Winding }
}

struct RasterItem<'a> {
    shape: Shape<'a>,
    ink: &'a Ink,
    /// In pixels.
    extent: Rect,
    clips: Vec<ClipPath>,
}

/// A scene that is ready to be painted.
pub struct Raster<'a> {
    pub width: usize,
    pub height: usize,
    band_height: usize,
    items: Vec<RasterItem<'a>>,
}

/// A scene's width and height in pixels.
pub fn dimensions(scene: &Scene, dpi: f64) -> [u64; 2] {
    [scene.media.width(), scene.media.height()].map(|side| (side * dpi / INCH).round().max(1.0) as u64)
}

/// From a scene's points to its pixels.
pub fn to_pixels(scene: &Scene, dpi: f64) -> Transform {
    Transform { origin: scene.media.corner() * (-dpi / INCH), scale: dpi / INCH }
}

impl<'a> Raster<'a> {
    pub fn new(scene: &'a Scene, dpi: f64) -> Self {
        let [width, height] = dimensions(scene, dpi).map(|side| side as usize);
        // Tiles are quickest in bands that fit the cache; traced lines repeat less work in tall ones.
        let is_traced = |drawing: &Drawing| matches!(drawing, Drawing::Lines { lines, .. } if lines.runs_in_rows() && lines.lattice().is_none());
        let band_pixels = if scene.visible_items().any(|item| is_traced(&item.drawing)) && width > 3000 {
            3_000_000
        } else {
            500_000
        };
        let mut raster = Self { width, height, band_height: (band_pixels / width).max(16), items: Vec::new() };
        let mut items = Vec::new();
        scene.visible_items().for_each(|item| raster.add_items(&item.drawing, to_pixels(scene, dpi), &[], &mut items));
        raster.items = items;
        raster
    }

    /// Flattens a node, whose coordinates `pixels` maps to pixels, into `items`.
    fn add_items(&self, drawing: &'a Drawing, pixels: Transform, clips: &[ClipPath], items: &mut Vec<RasterItem<'a>>) {
        let Some(extent) = Some(drawing.extent()).filter(|extent| !extent.is_empty()).map(|extent| pixels.rect(extent))
        else {
            return;
        };
        let mut clips = clips.to_vec();
        let shape = if let Drawing::Group(group) = drawing {
            let pixels = group.transform.then(pixels);
            clips.extend(
                group
                    .clip
                    .iter()
                    .filter_map(|clip| Some(Arc::new((clip.path.to_skia(pixels)?, get_fill_rule(clip.even_odd))))),
            );
            if group.opacity >= 1.0 {
                return group.children.iter().for_each(|child| self.add_items(child, pixels, &clips, items));
            }
            let mut children = Vec::new();
            group.children.iter().for_each(|child| self.add_items(child, pixels, &[], &mut children));
            Some(Shape::Translucent(children, (group.opacity * 255.0).round() as u8))
        } else {
            self.build_shape(drawing, pixels, extent, clips.is_empty())
        };
        let ink = drawing.ink().unwrap_or(const { &Ink::BLACK });
        items.extend(shape.map(|shape| RasterItem { shape, ink, extent: extent.grown(2.0), clips }));
    }

    fn build_shape(
        &self,
        drawing: &'a Drawing,
        pixels: Transform,
        extent: Rect,
        is_unclipped: bool,
    ) -> Option<Shape<'a>> {
        Some(match drawing {
            Drawing::Fill { path, transform, even_odd, .. } => {
                Shape::Fill(path.to_skia(transform.then(pixels))?, get_fill_rule(*even_odd))
            }
            Drawing::Group(_) => return None,
            Drawing::Text(text) => Shape::Fill(text.outline().to_skia(pixels)?, tiny_skia::FillRule::Winding),
            Drawing::Image { image, .. } => {
                let [left, top, right, bottom] =
                    [extent.left, extent.top, extent.right, extent.bottom].map(|edge| edge.round() as isize);
                Shape::Image(
                    resize_image(&image.pixels, (right - left).max(1) as u32, (bottom - top).max(1) as u32),
                    [left, top],
                )
            }
            Drawing::Lines { lines, transform, stroke } => {
                let (transform, pen) =
                    (transform.then(pixels), Pen { width: stroke.width * pixels.scale, round: stroke.round });
                match lines.lattice().filter(|_| is_unclipped) {
                    Some(lattice) => Shape::Tiles(Tiles::new(lattice, transform, pen.width)),
                    None if lines.runs_in_rows() => Shape::Streamed { lines: &**lines, transform, pen },
                    None => Shape::Binned { bands: self.bin(&**lines, transform, pen.width), pen },
                }
            }
        })
    }

    fn bin(&self, lines: &dyn Linework, transform: Transform, width: f64) -> Vec<Vec<[Point; 2]>> {
        let (mut bands, mut flattener) = (vec![Vec::new(); self.bands()], Flattener::new(TOLERANCE));
        let band = |y: f64| (y.max(0.0) as usize / self.band_height).min(self.bands() - 1);
        for piece in 0..lines.pieces() {
            lines.trace_piece(piece, &mut |segment| {
                flattener.feed(segment.transformed(transform), |from, to| {
                    let touched = band(from.y.min(to.y) - width - 1.0)..=band(from.y.max(to.y) + width + 1.0);
                    bands[touched].iter_mut().for_each(|band| band.push([from, to]));
                });
            });
        }
        bands
    }

    pub fn bands(&self) -> usize {
        self.height.div_ceil(self.band_height)
    }

    pub fn rows(&self, band: usize) -> Range<usize> {
        band * self.band_height..((band + 1) * self.band_height).min(self.height)
    }

    /// Paints one band on a canvas of its size.
    pub fn paint(&self, band: usize, canvas: &mut impl Canvas) {
        self.paint_items(&self.items, band, canvas);
    }

    fn paint_items(&self, items: &[RasterItem], band: usize, canvas: &mut impl Canvas) {
        let rows = self.rows(band);
        for RasterItem { shape, ink, extent, clips } in items {
            let clipped = |from: f64, to: f64, within: &Range<usize>| {
                (from.max(0.0) as usize).max(within.start)..(to.ceil().max(0.0) as usize).min(within.end)
            };
            let (columns, touched) =
                (clipped(extent.left, extent.right, &(0..self.width)), clipped(extent.top, extent.bottom, &rows));
            if columns.is_empty() || touched.is_empty() {
                continue;
            }
            let patch = || Patch::new(columns.clone(), touched.clone());
            let clip = |mut patch: Patch| {
                clips.iter().for_each(|clip| patch.clip(&clip.0, clip.1));
                patch
            };
            let mut overlay = |opacity: u8, get_pixel: &dyn Fn(usize, usize) -> [u8; 4]| {
                for (y, coverage) in clip(patch().covered(opacity)).lines() {
                    let pixels = columns.clone().zip(coverage).map(|(x, &coverage)| {
                        let [red, green, blue, alpha] = get_pixel(x, y);
                        [red, green, blue, (u16::from(alpha) * u16::from(coverage) / 255) as u8]
                    });
                    canvas.overlay(y - rows.start, columns.start, pixels);
                }
            };
            let patch = match shape {
                Shape::Tiles(tiles) => {
                    tiles.paint(touched, self.width, |y, left, row| canvas.stamp(y - rows.start, left, row, ink));
                    continue;
                }
                Shape::Image(image, [left, top]) => {
                    overlay(255, &|x, y| {
                        image
                            .get_pixel_checked((x as isize - left) as u32, (y as isize - top) as u32)
                            .map_or([0; 4], |pixel| pixel.0)
                    });
                    continue;
                }
                Shape::Translucent(children, opacity) => {
                    let mut layer = Direct::<4>::new(self.width, rows.len(), [255; 3]);
                    self.paint_items(children, band, &mut layer);
                    overlay(*opacity, &|x, y| layer.pixels[(y - rows.start) * self.width + x]);
                    continue;
                }
                Shape::Streamed { lines, transform, pen } => {
                    let (mut patch, mut flattener) = (patch(), Flattener::new(TOLERANCE));
                    let mut stamps = StampCache::new(*pen);
                    let height = |row: usize| (row as f64 - transform.origin.y) / transform.scale;
                    lines.trace_between(height(touched.start)..height(touched.end), &mut |segment| {
                        flattener.feed(segment.transformed(*transform), |from, to| stamps.stroke(&mut patch, from, to));
                    });
                    patch
                }
                Shape::Binned { bands, .. } if bands[band].is_empty() => continue,
                Shape::Binned { bands, pen } => {
                    let mut patch = patch();
                    bands[band].iter().for_each(|&[from, to]| patch.stroke(from, to, *pen));
                    patch
                }
                Shape::Fill(path, rule) => patch().filled(path, *rule),
            };
            clip(patch).lines().for_each(|(y, coverage)| canvas.blend(y - rows.start, columns.start, coverage, ink));
        }
    }

    /// The whole picture, as indices into `palette`.
    pub fn paint_indices(&self, palette: &Palette) -> Vec<u8> {
        let mut pixels = vec![0; self.width * self.height];
        for (band, pixels) in pixels.chunks_mut(self.width * self.band_height).enumerate() {
            self.paint(band, &mut Indexed { palette, width: self.width, pixels });
        }
        pixels
    }
}
