//! The square lattice, snapped to whole pixels and painted a row at a time.

use std::ops::Range;

use crate::geometry::primitives::Transform;
use crate::scene::linework::TileLattice;

/// Tiles up to this wide are written with one fixed store, which the next tile trims.
const STORE: usize = 16;

pub struct Tiles<'a> {
    lattice: &'a dyn TileLattice,
    /// The pixel at which each tile starts, and the one after the last.
    lefts: Vec<isize>,
    tops: Vec<isize>,
}

impl<'a> Tiles<'a> {
    pub fn new(lattice: &'a dyn TileLattice, transform: Transform, width: f64) -> Self {
        let thickness = width.round().max(1.0);
        let starts = |origin: f64, units: usize| {
            let line =
                |unit: usize| (origin + unit as f64 * transform.scale - thickness / 2.0 + 0.501).floor() as isize;
            (0..=units).flat_map(|unit| [line(unit), (line(unit) + thickness as isize).min(line(unit + 1))]).collect()
        };
        let (columns, rows) = lattice.size();
        Self { lattice, lefts: starts(transform.origin.x, columns), tops: starts(transform.origin.y, rows) }
    }

    /// Calls `stamp` with each row's number, its first pixel, and 1 or 0 for each pixel from there.
    pub fn paint(&self, rows: Range<usize>, width: usize, mut stamp: impl FnMut(usize, usize, &[u8])) {
        let (left, right) = (self.lefts[0], self.lefts[self.lefts.len() - 1]);
        let visible = (-left).max(0) as usize..(right.min(width as isize) - left).max(0) as usize;
        let one_to_one = self.lefts.windows(2).all(|pair| pair[1] - pair[0] == 1);
        let (mut tiles, mut pixels) = (Vec::new(), vec![0; (right - left) as usize + STORE]);
        let first = self.tops.partition_point(|&top| top <= rows.start as isize).saturating_sub(1);
        for (pair, row) in
            self.tops[first..].windows(2).zip(first..).take_while(|(pair, _)| pair[0] < rows.end as isize)
        {
            self.lattice.tile_row(row, &mut tiles);
            for (&tile, ends) in tiles.iter().zip(self.lefts.windows(2)).take(if one_to_one { 0 } else { usize::MAX }) {
                let (from, to) = ((ends[0] - left) as usize, (ends[1] - left) as usize);
                if to - from <= STORE { pixels[from..from + STORE].fill(tile) } else { pixels[from..to].fill(tile) }
            }
            let line = &if one_to_one { &tiles } else { &pixels }[visible.clone()];
            (pair[0].max(rows.start as isize)..pair[1].min(rows.end as isize))
                .for_each(|y| stamp(y as usize, left.max(0) as usize, line));
        }
    }
}
