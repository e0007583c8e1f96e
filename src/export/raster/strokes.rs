//! How much of each pixel a shape covers.
//!
//! Lines are drawn one by one from each pixel's distance to them. A general rasteriser
//! must sort every edge of the path first, which for a large maze takes far longer.

use std::ops::Range;

use crate::geometry::primitives::{Point, point};
use crate::simd::{floor_to_byte, run_vectorized};

/// Pixels of a row whose distances are computed together.
const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Pen {
    /// In pixels.
    pub width: f64,
    pub round: bool,
}

/// Coverage from 0 to 255, for a box of pixels.
pub struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
    coverage: Vec<u8>,
}

/// The pixels from one coordinate to another that lie within a range, counted from its start.
#[inline]
fn clamp_span_to(from: f64, to: f64, within: &Range<usize>) -> Range<usize> {
    let clamp = |at: f64| (at as u32 as usize).max(within.start).min(within.end) - within.start;
    clamp(from)..clamp(to).max(clamp(from))
}

impl Patch {
    pub fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self { coverage: vec![0; columns.len() * rows.len()], columns, rows }
    }

    /// Each row's number and its coverage.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.rows.clone().zip(self.coverage.chunks_exact(self.columns.len()))
    }

    pub fn filled(self, path: &tiny_skia::Path, rule: tiny_skia::FillRule) -> Self {
        let Some(mut mask) = tiny_skia::Mask::new(self.columns.len() as u32, self.rows.len() as u32) else {
            return self;
        };
        mask.fill_path(
            path,
            rule,
            true,
            tiny_skia::Transform::from_translate(-(self.columns.start as f32), -(self.rows.start as f32)),
        );
        Self { coverage: mask.take(), ..self }
    }

    /// Scales the coverage by that of a path.
    pub fn clip(&mut self, path: &tiny_skia::Path, rule: tiny_skia::FillRule) {
        let mask = Self::new(self.columns.clone(), self.rows.clone()).filled(path, rule);
        self.coverage
            .iter_mut()
            .zip(mask.coverage)
            .for_each(|(coverage, inside)| *coverage = (u16::from(*coverage) * u16::from(inside) / 255) as u8);
    }

    pub fn covered(mut self, coverage: u8) -> Self {
        self.coverage.fill(coverage);
        self
    }

    /// Adds the coverage of `stamp`, which is `WIDTH` wide, with its first pixel at `[left, top]`.
    #[inline]
    pub fn add_stamp<const WIDTH: usize>(&mut self, stamp: &Self, [left, top]: [usize; 2]) {
        let columns = left.max(self.columns.start)..(left + WIDTH).min(self.columns.end);
        let rows = stamp.coverage.as_chunks::<WIDTH>().0.iter().zip(top..);
        for (&covered, y) in rows.filter(|row| self.rows.contains(&row.1) && !columns.is_empty()) {
            let start = (y - self.rows.start) * self.columns.len() + columns.start - self.columns.start;
            let pixels = &mut self.coverage[start..][..columns.len()];
            match pixels.first_chunk_mut::<WIDTH>() {
                Some(pixels) => *pixels = std::array::from_fn(|x| pixels[x].max(covered[x])),
                None => pixels.iter_mut().zip(&covered[columns.start - left..]).for_each(|(a, b)| *a = *b.max(a)),
            }
        }
    }

    pub fn stroke(&mut self, from: Point, to: Point, pen: Pen) {
        run_vectorized(
            #[inline(always)]
            move || self.stroke_rows(from, to, pen),
        );
    }

    #[inline(always)]
    fn stroke_rows(&mut self, from: Point, to: Point, pen: Pen) {
        let (low, high) = (point(from.x.min(to.x), from.y.min(to.y)), point(from.x.max(to.x), from.y.max(to.y)));
        let stride = self.columns.len();
        if !pen.round && (high.x - low.x).min(high.y - low.y) < 1e-6 {
            // Level and upright lines keep to whole pixels, so they are sharp and all alike.
            let thickness = pen.width.round().max(1.0);
            let edge = |at: f64| (at - thickness / 2.0 + 0.501).floor();
            let columns = clamp_span_to(edge(low.x), edge(high.x) + thickness, &self.columns);
            return clamp_span_to(edge(low.y), edge(high.y) + thickness, &self.rows)
                .for_each(|y| self.coverage[y * stride..][columns.clone()].fill(255));
        }
        let (reach, along) = (pen.width / 2.0 + 0.5, to - from);
        let (run, rise) = (along.x as f32, along.y as f32);
        let inverse = 1.0 / (run * run + rise * rise).max(1e-9);
        let slope = if along.y.abs() > 1e-6 { along.x / along.y } else { 1e9 };
        let aside = reach * (1.0 + slope * slope).sqrt();
        for y in clamp_span_to(low.y - reach + 0.5, high.y + reach + 0.5, &self.rows) {
            let down = (y + self.rows.start) as f64 + 0.5 - from.y;
            let crossing = from.x + down * slope;
            let columns = clamp_span_to(
                (low.x - reach).max(crossing - aside) + 0.5,
                (high.x + reach).min(crossing + aside) + 0.5,
                &self.columns,
            );
            let (row, down) = (&mut self.coverage[y * stride..][..stride], down as f32);
            for first in columns.step_by(LANES) {
                // Pixels past the span are out of reach, and so keep their coverage.
                let first = first.min(stride.saturating_sub(LANES));
                let first_across = (f64::from((first + self.columns.start) as u32) + 0.5 - from.x) as f32;
                let mut covered = [0; LANES];
                for (covered, lane) in covered.iter_mut().zip(0u8..) {
                    let across = first_across + f32::from(lane);
                    let share = ((across * run + down * rise) * inverse).clamp(0.0, 1.0);
                    let (x, y) = (across - share * run, down - share * rise);
                    *covered = floor_to_byte((reach as f32 - (x * x + y * y).sqrt()) * 255.5);
                }
                let add_coverage = |(pixel, covered): (&mut u8, u8)| *pixel = covered.max(*pixel);
                match row[first..].first_chunk_mut::<LANES>() {
                    Some(pixels) => pixels.iter_mut().zip(covered).for_each(add_coverage),
                    None => row.iter_mut().zip(covered).for_each(add_coverage),
                }
            }
        }
    }
}
