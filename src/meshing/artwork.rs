//! A drawing of flat colours, ready to be meshed at any size.

use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform};
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh_data::{ArtShape, Coloring, FilledPath};
use crate::meshing::shape_raster::{NO_SHAPE, ShapeRaster};

/// The longer side of the raster that measures a drawing.
const PROBE_SIDE: f64 = 128.0;

#[derive(Debug)]
pub struct Artwork {
    /// In painting order, each with its region. Shapes of one region merge where they touch.
    pub shapes: Vec<(ArtShape, u8)>,
    /// Each region's colour.
    pub colors: Vec<[u8; 3]>,
    pub coloring: Coloring,
    /// The box round what is visible.
    pub bounds: Rect,
    /// The share of `bounds` that it covers.
    pub coverage: f64,
}

/// Drawings are read once and shared, so identity is equality.
impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Artwork {
    /// None if nothing is visible.
    pub fn new(shapes: Vec<(ArtShape, u8)>, colors: Vec<[u8; 3]>, coloring: Coloring) -> Option<Self> {
        let get_extent = |shape: &ArtShape| {
            shape.clips.iter().fold(shape.outline.path.extent(), |all, clip| all.intersection(clip.path.extent()))
        };
        let bounds = shapes.iter().fold(Rect::EMPTY, |all, shape| all.union(get_extent(&shape.0)));
        if bounds.is_empty() || bounds.width().min(bounds.height()) < 1e-6 {
            return None;
        }
        let to_pixels = Transform::fitting(bounds, Rect::new(0.0, 0.0, PROBE_SIDE, PROBE_SIDE));
        let mut raster = ShapeRaster::new([PROBE_SIDE as usize; 2]);
        shapes.iter().for_each(|shape| raster.paint_shape(&shape.0, to_pixels, 0));
        let covered_count = raster.shapes.iter().filter(|&&shape| shape != NO_SHAPE).count();
        let coverage = covered_count as f64 / (bounds.width() * bounds.height() * to_pixels.scale * to_pixels.scale);
        (covered_count > 0).then_some(Self { shapes, colors, coloring, bounds, coverage })
    }

    /// One shape in one colour.
    pub fn from_path(path: Path, coloring: Coloring) -> Option<Self> {
        let shape = ArtShape { outline: FilledPath { path, even_odd: false }, clips: Vec::new(), rgb: [0; 3] };
        Self::new(vec![(shape, 0)], vec![[0; 3]], coloring)
    }

    /// Pitches to a unit of the drawing, where it fits a mesh of `size`.
    pub fn get_scale(&self, kind: GridKind, size: Size) -> f64 {
        Transform::fitting(self.bounds, kind.get_mesh_box(size)).scale
    }

    /// The smallest size that gives the same mesh as `bound`.
    pub fn get_size_within(&self, kind: GridKind, bound: Size) -> Size {
        let (scale, (across, down)) = (self.get_scale(kind, bound), kind.spacing());
        let count = |length: f64, spacing: f64| (length * scale / spacing - 1e-6).ceil().max(1.0) as u32;
        Size { columns: count(self.bounds.width(), across), rows: count(self.bounds.height(), down) }
    }
}

/// The sum of the differences of the three channels.
pub fn get_color_distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}
