//! Turns closely spaced points into lines and Bézier curves.

use std::ops::Range;

use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Segment};

/// A turn whose cosine is below this is a corner.
const CORNER_COSINE: f64 = 0.78;

#[derive(Clone, Copy)]
pub struct CurveFit {
    /// How far a curve may stray from the points.
    pub tolerance: f64,
    /// Points farther apart than this are the ends of a straight line.
    pub max_step: f64,
}

impl CurveFit {
    /// Appends the segments that follow a move to the first point.
    pub fn fit_points(self, points: &[Point], path: &mut Path) {
        let directions: Vec<(Point, bool)> = points
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .map(|step| (step.unit(), step.length() > self.max_step))
            .collect();
        let mut first = 0;
        for index in 1..points.len() {
            let (before, after) = (directions[index - 1], directions.get(index));
            let is_break = after.is_none_or(|after| {
                before.0.dot(after.0) < if before.1 || after.1 { 0.9998 } else { CORNER_COSINE } || before.1 != after.1
            });
            if is_break {
                self.fit_smooth(&points[first..=index], 0..index - first + 1, path);
                first = index;
            }
        }
    }

    fn fit_smooth(self, points: &[Point], range: Range<usize>, path: &mut Path) {
        let (first, last) = (range.start, range.end - 1);
        let (from, to, inner) = (points[first], points[last], &points[first + 1..last]);
        if inner.iter().all(|at| at.get_squared_distance(from, to) < self.tolerance * self.tolerance / 4.0) {
            return path.0.push(Segment::Line(to));
        }
        let get_tangent = |index: usize| {
            let reach = 2.min(index).min(points.len() - 1 - index);
            match (reach, index) {
                // At an end, the next two steps are extrapolated.
                (0, 0) => (points[1] - points[0]).unit() * 2.0 - (points[2] - points[0]).unit(),
                (0, _) => (points[index] - points[index - 1]).unit() * 2.0 - (points[index] - points[index - 2]).unit(),
                _ => (points[index + reach] - points[index]).unit() + (points[index] - points[index - reach]).unit(),
            }
            .unit()
        };
        let (leaving, arriving) = (get_tangent(first), get_tangent(last));
        let length: f64 = points[range].windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
        let handle = length / 3.0 * (1.0 + 0.055 * (1.0 - leaving.dot(arriving)));
        let (a, b) = (from + leaving * handle, to - arriving * handle);
        let mut travelled = 0.0;
        let is_near = inner.iter().zip(&points[first..]).all(|(&at, &previous)| {
            travelled += (at - previous).length();
            let (share, middle) = (travelled / length, a.towards(b, travelled / length));
            let (near, far) =
                (from.towards(a, share).towards(middle, share), middle.towards(b.towards(to, share), share));
            let error = at - near.towards(far, share);
            error.cross((far - near).unit()).abs() < 0.8 * self.tolerance && error.length() < 8.0 * self.tolerance
        });
        if is_near {
            path.0.push(Segment::Cubic(a, b, to));
        } else {
            self.fit_smooth(points, first..first.midpoint(last) + 1, path);
            self.fit_smooth(points, first.midpoint(last)..last + 1, path);
        }
    }
}

/// The points that keep a polyline within `tolerance`, by Douglas and Peucker's method.
pub fn simplify_polyline(points: &[Point], tolerance: f64) -> Vec<Point> {
    let (mut kept, mut pending) = (vec![points[0]], vec![(0, points.len() - 1)]);
    while let Some((first, last)) = pending.pop() {
        let distances =
            (first + 1..last).map(|index| (points[index].get_squared_distance(points[first], points[last]), index));
        match distances.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|farthest| farthest.0 > tolerance * tolerance) {
            Some((_, index)) => pending.extend([(index, last), (first, index)]),
            None => kept.push(points[last]),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::PI;

    use crate::geometry::primitives::Transform;

    #[test]
    fn a_semicircle_takes_few_curves_and_keeps_its_corner() {
        let mut points: Vec<Point> = (0..=60).map(|step| Point::bearing(f64::from(step) * PI / 60.0) * 5.0).collect();
        points.push(points[0]);
        let mut path = Path(vec![Segment::Move(points[0])]);
        CurveFit { tolerance: 0.02, max_step: 0.5 }.fit_points(&points, &mut path);
        assert!(path.0.len() <= 6 && path.0[path.0.len() - 1] == Segment::Line(points[0]), "{path:?}");
        assert!(path.list_edges(Transform::IDENTITY, 0.001).iter().all(|edge| (edge[1].length() - 5.0).abs() < 0.02));
    }
}
