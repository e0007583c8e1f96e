//! Where edges cross the middles of rows of pixels.

use crate::geometry::primitives::Point;

/// Each crossing's row, its x, and the index of its edge, in reading order.
pub fn list_crossings(edges: impl Iterator<Item = [Point; 2]>, row_count: usize) -> Vec<(u32, f64, u32)> {
    let mut crossings = Vec::new();
    for ([from, to], index) in edges.zip(0..) {
        let get_row = |y: f64| ((y + 0.5 - 1e-9) as usize).min(row_count) as u32;
        let rows = get_row(from.y.min(to.y))..get_row(from.y.max(to.y));
        let slope = (to.x - from.x) / (to.y - from.y);
        crossings.extend(rows.map(|row| (row, from.x + (f64::from(row) + 0.5 - from.y) * slope, index)));
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    crossings
}

/// The first pixel whose centre is at or after `x`, up to `width`.
#[inline]
pub fn get_column(x: f64, width: usize) -> usize {
    ((x + 0.5 - 1e-9) as usize).min(width)
}

/// Calls `visit` with the row and the two ends of each span inside a filled shape.
pub fn visit_spans(edges: &[[Point; 2]], even_odd: bool, row_count: usize, mut visit: impl FnMut(usize, f64, f64)) {
    let (mut winding, mut left) = (0, 0.0);
    for (row, x, index) in list_crossings(edges.iter().copied(), row_count) {
        let [from, to] = edges[index as usize];
        if winding == 0 {
            left = x;
        }
        winding = if even_odd {
            winding ^ 1
        } else if to.y > from.y {
            winding + 1
        } else {
            winding - 1
        };
        if winding == 0 {
            visit(row as usize, left, x);
        }
    }
}
