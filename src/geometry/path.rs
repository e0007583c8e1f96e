//! Paths, and their flattening into straight lines.

use std::f64::consts::TAU;

use crate::geometry::primitives::{Edge, Point, Rect, Segment, Transform, point};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Path(pub Vec<Segment>);

impl Path {
    pub fn traced(trace: impl FnOnce(&mut dyn FnMut(Segment))) -> Self {
        let mut segments = Vec::new();
        trace(&mut |segment| segments.push(segment));
        Self(segments)
    }

    pub fn line(&mut self, from: Point, to: Point) {
        self.0.extend([Segment::Move(from), Segment::Line(to)]);
    }

    pub fn quad_to(&mut self, handle: Point, to: Point) {
        let from = self.0.last().and_then(|last| last.end()).unwrap_or(handle);
        self.0.push(Segment::Cubic(from.towards(handle, 2.0 / 3.0), to.towards(handle, 2.0 / 3.0), to));
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let segment = |(number, corner)| if number == 0 { Segment::Move(corner) } else { Segment::Line(corner) };
        Self(corners.into_iter().enumerate().map(segment).chain([Segment::Close]).collect())
    }

    pub fn rect(rect: Rect) -> Self {
        Self::polygon([
            rect.corner(),
            point(rect.right, rect.top),
            point(rect.right, rect.bottom),
            point(rect.left, rect.bottom),
        ])
    }

    pub fn rounded_rect(rect: Rect, radius: f64) -> Self {
        let inner = rect.grown(-radius);
        let hubs = [
            point(inner.right, inner.top),
            point(inner.right, inner.bottom),
            point(inner.left, inner.bottom),
            inner.corner(),
        ];
        let (mut path, mut outward) =
            (Self(vec![Segment::Move(inner.corner() + point(0.0, -radius))]), point(0.0, -radius));
        for hub in hubs {
            path.0.extend([
                Segment::Line(hub + outward),
                Segment::Arc { hub, sweep: TAU / 4.0, to: hub + outward.normal() },
            ]);
            outward = outward.normal();
        }
        path.0.push(Segment::Close);
        path
    }

    pub fn disc(hub: Point, radius: f64) -> Self {
        let to = hub + point(radius, 0.0);
        Self(vec![Segment::Move(to), Segment::Arc { hub, sweep: TAU, to }, Segment::Close])
    }

    /// Five points, the first straight up.
    pub fn star(centre: Point, outer_radius: f64, inner_radius: f64) -> Self {
        let get_radius = |index: u32| if index.is_multiple_of(2) { outer_radius } else { inner_radius };
        Self::polygon((0..10).map(|index| centre + Point::bearing(f64::from(index) * TAU / 10.0) * get_radius(index)))
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        Self(self.0.iter().map(|segment| segment.transformed(transform)).collect())
    }

    /// None if the path is empty.
    pub fn to_skia(&self, transform: Transform) -> Option<tiny_skia::Path> {
        let (mut builder, mut flattener) = (tiny_skia::PathBuilder::new(), Flattener::new(0.05));
        for segment in self.0.iter().map(|segment| segment.transformed(transform)) {
            if let Segment::Move(to) = segment {
                builder.move_to(to.x as f32, to.y as f32);
            }
            flattener.feed(segment, |_, to| builder.line_to(to.x as f32, to.y as f32));
        }
        builder.finish()
    }

    /// The edges of the filled shape: every subpath is closed.
    pub fn list_edges(&self, transform: Transform, tolerance: f64) -> Vec<[Point; 2]> {
        let (mut edges, mut flattener) = (Vec::new(), Flattener::new(tolerance));
        for segment in self.0.iter().map(|segment| segment.transformed(transform)).chain([Segment::Close]) {
            if matches!(segment, Segment::Move(_)) && !edges.is_empty() {
                flattener.feed(Segment::Close, |from, to| edges.push([from, to]));
            }
            flattener.feed(segment, |from, to| edges.push([from, to]));
        }
        edges
    }

    pub fn extent(&self) -> Rect {
        let mut extent = Rect::EMPTY;
        let mut flattener = Flattener::new(0.05);
        for &segment in &self.0 {
            flattener.feed(segment, |from, to| extent = extent.union(Rect::around([from, to])));
        }
        extent
    }
}

/// Turns segments into short straight lines.
pub struct Flattener {
    tolerance: f64,
    at: Point,
    start: Point,
}

impl Flattener {
    pub fn new(tolerance: f64) -> Self {
        Self { tolerance, at: Point::default(), start: Point::default() }
    }

    pub fn feed(&mut self, segment: Segment, mut line: impl FnMut(Point, Point)) {
        let from = self.at;
        self.at = segment.end().unwrap_or(self.start);
        let mut curve = |bulge: f64, at: &dyn Fn(f64) -> Point| {
            let pieces = (bulge / self.tolerance).sqrt().ceil().clamp(1.0, 10_000.0);
            (1..=pieces as u32).fold(from, |last, piece| {
                let next = at(f64::from(piece) / pieces);
                line(last, next);
                next
            });
        };
        match segment {
            Segment::Move(to) => self.start = to,
            Segment::Line(_) | Segment::Close => line(from, self.at),
            Segment::Arc { hub, sweep, to } => {
                curve((from - hub).length() * sweep * sweep / 8.0, &|share| Edge { from, to, hub, sweep }.at(share))
            }
            Segment::Cubic(a, b, to) => {
                curve(0.75 * (from - a * 2.0 + b).length().max((a - b * 2.0 + to).length()), &|share| {
                    let middle = a.towards(b, share);
                    from.towards(a, share)
                        .towards(middle, share)
                        .towards(middle.towards(b.towards(to, share), share), share)
                })
            }
        }
    }
}
