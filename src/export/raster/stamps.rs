//! Remembers the coverage of short strokes, which a lattice repeats in every cell.

use crate::export::raster::strokes::{Patch, Pen};
use crate::geometry::primitives::{Point, point};

/// The side of a stamp, in pixels.
const STAMP_SIDE: usize = 16;
/// Positions to a pixel that the ends of a stroke are rounded to.
const SUBPIXELS: f64 = 32.0;
const SLOT_BITS: u32 = 9;

/// The two ends of a stroke within its stamp, in subpixels.
type StampKey = u64;

/// For one pen. A stamp replaces any other in its slot.
pub struct StampCache {
    pen: Pen,
    slots: Vec<Option<(StampKey, Patch)>>,
}

impl StampCache {
    pub fn new(pen: Pen) -> Self {
        Self { pen, slots: std::iter::repeat_with(|| None).take(1 << SLOT_BITS).collect() }
    }

    /// As [`Patch::stroke`].
    pub fn stroke(&mut self, patch: &mut Patch, from: Point, to: Point) {
        let (pen, reach) = (self.pen, self.pen.width / 2.0 + 0.5);
        let [left, top] = [from.x.min(to.x), from.y.min(to.y)].map(|low| (low - reach) as u32);
        let ends = [from, to].map(|end| end - point(left.into(), top.into()));
        let fits = |end: &Point| end.x.min(end.y) >= 0.0 && end.x.max(end.y) + reach <= STAMP_SIDE as f64;
        if !pen.round || !ends.iter().all(fits) {
            return patch.stroke(from, to, pen);
        }
        let ends = ends.map(|end| [end.x, end.y].map(|at| (at * SUBPIXELS + 0.5) as u16));
        let key = ends.as_flattened().iter().fold(0, |key: StampKey, &at| key << 16 | u64::from(at));
        let slot = &mut self.slots[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize];
        slot.take_if(|cached| cached.0 != key);
        let (_, stamp) = slot.get_or_insert_with(|| {
            let [from, to] = ends.map(|[x, y]| point(x.into(), y.into()) * (1.0 / SUBPIXELS));
            let mut stamp = Patch::new(0..STAMP_SIDE, 0..STAMP_SIDE);
            stamp.stroke(from, to, pen);
            (key, stamp)
        });
        patch.add_stamp::<STAMP_SIDE>(stamp, [left as usize, top as usize]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamped_strokes_match_direct_ones_across_every_edge_of_a_patch() {
        let pen = Pen { width: 3.4, round: true };
        let [mut direct, mut stamped] = [(); 2].map(|()| Patch::new(10..70, 20..50));
        let mut cache = StampCache::new(pen);
        for (column, row) in (0..12).flat_map(|column| (0..9).map(move |row| (column, row))) {
            let from = point(f64::from(column) * 7.0 - 0.3, f64::from(row) * 6.062 + 1.0);
            let to = from + point(3.5, 6.062) * f64::from(1 + (column + row) % 3);
            direct.stroke(from, to, pen);
            cache.stroke(&mut stamped, from, to);
        }
        let rows = direct.lines().zip(stamped.lines());
        let errors = rows.flat_map(|(a, b)| a.1.iter().zip(b.1).map(|(a, b)| a.abs_diff(*b)));
        // Half a subpixel along each axis is 6 levels.
        assert!(errors.max() <= Some(7));
        assert!(stamped.lines().all(|(_, row)| row.contains(&255)));
    }
}
