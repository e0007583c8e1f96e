//! Each pixel's distance from the nearest outline of a region.

use crate::geometry::primitives::{Point, point};
use crate::grid::mesh_data::BACKGROUND;
use crate::meshing::shape_raster::{Crack, ShapeRaster};
use crate::simd::{list_changes, run_vectorized};

pub struct DistanceField {
    pub width: usize,
    /// The x and the y of the nearest point of an outline.
    nearest: [Vec<f32>; 2],
    /// In pixels; 0 in the background.
    pub distances: Vec<f32>,
}

impl DistanceField {
    /// Outlines are seeded at their exact points, so that the offsets of a curve are smooth. The
    /// outermost pixels must be background.
    pub fn measure(regions: &[u32], raster: &ShapeRaster) -> Self {
        let width = raster.width;
        let (mut nearest, mut squares) =
            ([(); 2].map(|()| vec![-1e6f32; regions.len()]), vec![f32::MAX; regions.len()]);
        for (axis, stride) in [1, width].into_iter().enumerate() {
            for pixel in list_changes(regions, stride) {
                let crack = Crack { pixel, axis };
                let offset = raster.get_offset(crack).unwrap_or(0.0);
                let at = crack.get_point(width, offset);
                for (pixel, distance) in [(pixel, 0.5 - offset), (pixel - stride, 0.5 + offset)] {
                    if ((distance * distance) as f32) < squares[pixel] {
                        (squares[pixel], nearest[0][pixel], nearest[1][pixel]) =
                            ((distance * distance) as f32, at.x as f32, at.y as f32);
                    }
                }
            }
        }
        let [mut xs, mut ys] = nearest;
        // The columns are swept as the rows of the transposed raster, where the processor takes several at once.
        for (row_length, is_transposed) in [(width, false), (raster.height, true)] {
            let (along, across) = if is_transposed { (&mut ys, &mut xs) } else { (&mut xs, &mut ys) };
            let (along_slice, across_slice) = (&mut along[..], &mut across[..]);
            run_vectorized(
                #[inline(always)]
                move || sweep_rows(along_slice, across_slice, row_length),
            );
            for values in [along, across] {
                transpose_raster(values, &mut squares, row_length);
                std::mem::swap(values, &mut squares);
            }
        }
        for (y, distances) in squares.chunks_exact_mut(width).enumerate() {
            let row = xs[y * width..].iter().zip(&ys[y * width..]).zip(&regions[y * width..]);
            for ((distance, ((near_x, near_y), &region)), x) in distances.iter_mut().zip(row).zip(0i32..) {
                let square = (near_x - (x as f32 + 0.5)).powi(2) + (near_y - (y as f32 + 0.5)).powi(2);
                *distance = if region == BACKGROUND { 0.0 } else { square.sqrt() };
            }
        }
        Self { width, nearest: [xs, ys], distances: squares }
    }

    #[inline]
    pub fn get_nearest(&self, pixel: usize) -> [f32; 2] {
        [self.nearest[0][pixel], self.nearest[1][pixel]]
    }

    #[inline]
    pub fn get_centre(&self, pixel: usize) -> Point {
        point(f64::from(pixel as u32 % self.width as u32) + 0.5, f64::from(pixel as u32 / self.width as u32) + 0.5)
    }

    /// The direction away from the nearest outline.
    pub fn get_gradient(&self, pixel: usize) -> Point {
        (self.get_centre(pixel) - Point::from(self.get_nearest(pixel).map(f64::from))).unit()
    }
}

/// A strip of rows at a time, so that each cache line is read once.
fn transpose_raster(source: &[f32], target: &mut [f32], width: usize) {
    const STRIP_HEIGHT: usize = 8;
    let height = source.len() / width;
    // The last strip overlaps the one before it. A raster's margins alone are taller than a strip.
    for top in (0..height).step_by(STRIP_HEIGHT).map(|top| top.min(height - STRIP_HEIGHT)) {
        let rows: [&[f32]; STRIP_HEIGHT] = std::array::from_fn(|row| &source[(top + row) * width..][..width]);
        for (x, column) in (0..width).zip(target.chunks_exact_mut(height)) {
            column[top..top + STRIP_HEIGHT].iter_mut().zip(rows).for_each(|(value, row)| *value = row[x]);
        }
    }
}

/// Down and then up, each pixel takes the nearest of its own point and those of the three pixels before it.
#[inline(always)]
fn sweep_rows(xs: &mut [f32], ys: &mut [f32], width: usize) {
    let height = xs.len() / width;
    let centres: Vec<f32> = (1..width - 1).map(|x| x as f32 + 0.5).collect();
    for (row, source) in (1..height).map(|y| (y, y - 1)).chain((0..height - 1).rev().map(|y| (y, y + 1))) {
        let get_ranges = || [row * width + 1..(row + 1) * width - 1, source * width..(source + 1) * width];
        let (Ok([xs, source_xs]), Ok([ys, source_ys])) =
            (xs.get_disjoint_mut(get_ranges()), ys.get_disjoint_mut(get_ranges()))
        else {
            continue;
        };
        let (count, centre_y) = (centres.len(), row as f32 + 0.5);
        let (xs, ys) = (&mut xs[..count], &mut ys[..count]);
        let candidates = [1, 0, 2].map(|shift| (&source_xs[shift..][..count], &source_ys[shift..][..count]));
        for index in 0..count {
            let get_square =
                |x: f32, y: f32| (x - centres[index]) * (x - centres[index]) + (y - centre_y) * (y - centre_y);
            let (mut x, mut y) = (xs[index], ys[index]);
            let mut best = get_square(x, y);
            for (other_x, other_y) in candidates.map(|(xs, ys)| (xs[index], ys[index])) {
                let square = get_square(other_x, other_y);
                (x, y, best) = if square < best { (other_x, other_y, square) } else { (x, y, best) };
            }
            (xs[index], ys[index]) = (x, y);
        }
    }
}
