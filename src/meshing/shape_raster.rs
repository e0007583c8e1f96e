//! Which shape is on top at each pixel, and exactly where its edge passes between pixels.

use std::ops::Range;

use crate::geometry::primitives::{Point, Transform, point};
use crate::geometry::scanline::{get_column, visit_spans};
use crate::grid::mesh_data::ArtShape;

pub const NO_SHAPE: u16 = u16::MAX;
const NO_OFFSET: i8 = i8::MIN;
/// Stored offsets to a pixel.
const OFFSET_SCALE: f64 = 200.0;
/// In pixels.
const FLATTENING_TOLERANCE: f64 = 0.03;

/// The boundary between a pixel and the one before it along an axis: 0 for left, 1 for above.
#[derive(Clone, Copy)]
pub struct Crack {
    pub pixel: usize,
    pub axis: usize,
}

pub struct ShapeRaster {
    pub width: usize,
    pub height: usize,
    pub shapes: Vec<u16>,
    /// For each pixel and axis, how far from the crack the topmost edge crosses the line between the centres.
    offsets: Vec<[i8; 2]>,
}

impl ShapeRaster {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { width, height, shapes: vec![NO_SHAPE; width * height], offsets: vec![[NO_OFFSET; 2]; width * height] }
    }

    pub fn paint_shape(&mut self, shape: &ArtShape, to_pixels: Transform, index: u16) {
        let (width, height) = (self.width, self.height);
        // Counts the clips that each pixel is inside.
        let mut clip_counts = vec![0u8; if shape.clips.is_empty() { 0 } else { width * height }];
        for clip in &shape.clips {
            let edges = clip.path.list_edges(to_pixels, FLATTENING_TOLERANCE);
            self.record_edges(&edges, clip.even_odd, |pixels| {
                clip_counts[pixels].iter_mut().for_each(|count| *count += 1)
            });
        }
        let mut shapes = std::mem::take(&mut self.shapes);
        self.record_edges(
            &shape.outline.path.list_edges(to_pixels, FLATTENING_TOLERANCE),
            shape.outline.even_odd,
            |pixels| match shape.clips.len() {
                0 => shapes[pixels].fill(index),
                clip_count => pixels
                    .filter(|&pixel| usize::from(clip_counts[pixel]) == clip_count)
                    .for_each(|pixel| shapes[pixel] = index),
            },
        );
        self.shapes = shapes;
    }

    /// Notes where a shape's outline crosses the cracks, and calls `fill` with each span of pixels inside it.
    pub fn record_edges(&mut self, edges: &[[Point; 2]], even_odd: bool, mut fill: impl FnMut(Range<usize>)) {
        let (size, strides) = ([self.width, self.height], [1, self.width]);
        let transposed: Vec<[Point; 2]> = edges.iter().map(|edge| edge.map(|at| point(at.y, at.x))).collect();
        for (axis, edges) in [edges, &transposed].into_iter().enumerate() {
            visit_spans(edges, even_odd, size[1 - axis], |line, from, to| {
                let [first, end] = [from, to].map(|at| get_column(at, size[axis]));
                for (index, at) in
                    [(first, from), (end, to)].into_iter().filter(|&(index, _)| first < end && index < size[axis])
                {
                    self.offsets[line * strides[1 - axis] + index * strides[axis]][axis] =
                        ((at - index as f64) * OFFSET_SCALE).clamp(-100.0, 100.0) as i8;
                }
                if axis == 0 {
                    fill(line * size[0] + first..line * size[0] + end);
                }
            });
        }
    }

    /// Where an outline crosses `crack`, as a distance along its axis; none if no outline does.
    #[inline]
    pub fn get_offset(&self, crack: Crack) -> Option<f64> {
        Some(self.offsets[crack.pixel][crack.axis])
            .filter(|&offset| offset != NO_OFFSET)
            .map(|offset| f64::from(offset) / OFFSET_SCALE)
    }
}

impl Crack {
    #[inline]
    pub fn get_point(self, width: usize, offset: f64) -> Point {
        let (x, y) = (f64::from(self.pixel as u32 % width as u32), f64::from(self.pixel as u32 / width as u32));
        if self.axis == 0 { point(x + offset, y + 0.5) } else { point(x + 0.5, y + offset) }
    }

    #[inline]
    pub fn get_previous_pixel(self, width: usize) -> usize {
        self.pixel - if self.axis == 0 { 1 } else { width }
    }
}
