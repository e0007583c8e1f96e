//! A two-colour picture, and the cells that it covers.

use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::grid::any::{AnyGrid, with_grid};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};

/// The share of a cell that must be ink. Just under half keeps thin strokes.
const INKED_SHARE: f64 = 0.45;

/// A two-colour picture, cropped to its ink.
#[derive(Debug, PartialEq)]
pub struct Silhouette {
    width: usize,
    height: usize,
    /// A bit for each pixel, row by row. A run may hold thousands of shapes.
    bits: Vec<u64>,
    /// The farthest ink from the centre, in pixels.
    radius: f64,
    /// Each pixel was typed as a cell, so none is a speck.
    pub typed: bool,
    /// The type size of text that must be legible.
    pub em_pixels: Option<f64>,
}

impl Silhouette {
    /// None if there is no ink.
    pub fn new(width: usize, height: usize, typed: bool, inked: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let row_ends = |y| Some([((0..width).find(|&x| inked(x, y))?, y), ((0..width).rfind(|&x| inked(x, y))?, y)]);
        let ends: Vec<Point> =
            (0..height).filter_map(row_ends).flatten().map(|(x, y)| point(x as f64, y as f64)).collect();
        let ink = Some(Rect::around(ends.iter().copied())).filter(|ink| !ink.is_empty())?;
        let radius = ends.iter().map(|&end| (end - ink.centre()).length()).fold(0.0, f64::max) + 0.7;
        let (left, top) = (ink.left as usize, ink.top as usize);
        let (width, height) = (ink.width() as usize + 1, ink.height() as usize + 1);
        let mut bits = vec![0; (width * height).div_ceil(64) + 1];
        for y in 0..height {
            for x in (0..width).step_by(64) {
                let (pixel, count) = (y * width + x, (width - x).min(64));
                let word = (0..count).fold(0, |word, bit| word | u64::from(inked(left + x + bit, top + y)) << bit);
                let shifted = u128::from(word) << (pixel % 64);
                bits[pixel / 64] |= shifted as u64;
                bits[pixel / 64 + 1] |= (shifted >> 64) as u64;
            }
        }
        Some(Self { width, height, bits, radius, typed, em_pixels: None })
    }

    #[inline]
    pub fn is_inked(&self, x: usize, y: usize) -> bool {
        let pixel = y * self.width + x;
        self.bits[pixel / 64] >> (pixel % 64) & 1 == 1
    }

    /// Inked pixels above and to the left of each pixel corner.
    fn sum_ink(&self) -> Vec<u32> {
        let stride = self.width + 1;
        let mut sums = vec![0; stride * (self.height + 1)];
        for y in 0..self.height {
            let ((above, row), mut in_row) = (sums[y * stride + 1..].split_at_mut(stride), 0);
            for (x, (sum, above)) in row[..self.width].iter_mut().zip(above).enumerate() {
                in_row += u32::from(self.is_inked(x, y));
                *sum = *above + in_row;
            }
        }
        sums
    }

    /// One cell for each pixel.
    pub fn size(&self) -> Size {
        Size { columns: self.width as u32, rows: self.height as u32 }
    }

    pub fn frame(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    /// The largest size within `bound` that has this shape's proportions.
    pub fn size_within(&self, kind: GridKind, bound: Size) -> Size {
        if kind == GridKind::Circle {
            return bound;
        }
        let fitted = Transform::fitting(self.frame(), AnyGrid::new(kind, bound).bounds()).rect(self.frame());
        let size = kind.size_for(fitted.width(), fitted.height());
        Size { columns: size.columns.min(bound.columns), rows: size.rows.min(bound.rows) }
    }

    /// The cells of `flags` that the ink covers, when it fills the grid but for `margin` pitches.
    pub fn cover(&self, grid: &AnyGrid, flags: &CellFlags, margin: f64) -> CellFlags {
        let area = grid.bounds().grown(-margin);
        let transform = match grid {
            AnyGrid::Circle(_) => Transform::fitting(Rect::around([self.frame().centre()]).grown(self.radius), area),
            _ => Transform::fitting(self.frame(), area),
        };
        let (mut covered, sums) = (CellFlags::empty(grid), self.sum_ink());
        let (half, stride, inverse) = (0.5 / transform.scale, self.width + 1, 1.0 / transform.scale);
        let is_inked = |centre: Point| {
            let window = Rect::new(centre.x - half, centre.y - half, 2.0 * half, 2.0 * half);
            // Most windows touch only ink or only ground, which whole pixels can tell.
            let [left, right] = [window.left, window.right + 1.0].map(|x| (x as u32 as usize).min(self.width));
            let [top, bottom] =
                [window.top, window.bottom + 1.0].map(|y| (y as u32 as usize).min(self.height) * stride);
            let touched = (sums[bottom + right] + sums[top + left] - sums[top + right] - sums[bottom + left]) as usize;
            let is_within =
                window.left >= 0.0 && window.top >= 0.0 && right < self.width && bottom < self.height * stride;
            if touched == 0 || (is_within && touched * stride == (right - left) * (bottom - top)) {
                return touched > 0;
            }
            let ink = self.measure_ink_before(&sums, window.right, window.bottom)
                + self.measure_ink_before(&sums, window.left, window.top)
                - self.measure_ink_before(&sums, window.left, window.bottom)
                - self.measure_ink_before(&sums, window.right, window.top);
            ink >= INKED_SHARE * window.width() * window.height()
        };
        with_grid!(grid, grid => for cell in flags.cells() {
            covered.set_present(cell, is_inked((grid.centre(cell) - transform.origin) * inverse));
        });
        covered
    }

    /// The area of ink above and to the left of a point.
    fn measure_ink_before(&self, sums: &[u32], x: f64, y: f64) -> f64 {
        let (x, y) = (x.clamp(0.0, self.width as f64), y.clamp(0.0, self.height as f64));
        let (column, row) = ((x as usize).min(self.width - 1), (y as usize).min(self.height - 1));
        let along = |row: usize| {
            let sums = &sums[row * (self.width + 1) + column..];
            f64::from(sums[0]) + f64::from(sums[1] - sums[0]) * (x - column as f64)
        };
        along(row) + (along(row + 1) - along(row)) * (y - row as f64)
    }
}
