//! Points, boxes and path segments, with y downwards.
//!
//! Trigonometry goes through `libm`, so that every platform writes the same bytes.

use std::f64::consts::FRAC_PI_2;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at `angle`, clockwise from straight up.
    pub fn bearing(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        point(sin, -cos)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-12))
    }

    /// A quarter turn clockwise.
    pub fn normal(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        self * cos + self.normal() * sin
    }

    /// The clockwise angle from this vector to `other`, the short way round.
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// The square of the distance to the line segment between two points.
    #[inline]
    pub fn get_squared_distance(self, from: Self, to: Self) -> f64 {
        let (along, offset) = (to - from, self - from);
        let rest = offset - along * (offset.dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0);
        rest.dot(rest)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        point(x, y)
    }
}

impl From<Point> for [f64; 2] {
    fn from(Point { x, y }: Point) -> Self {
        [x, y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// Holds nothing, so its union with a box is that box.
    pub const EMPTY: Self = Self { left: f64::MAX, top: f64::MAX, right: f64::MIN, bottom: f64::MIN };

    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, p| all.union(Self::new(p.x, p.y, 0.0, 0.0)))
    }

    pub fn is_empty(self) -> bool {
        self.left > self.right
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn corner(self) -> Point {
        point(self.left, self.top)
    }

    pub fn centre(self) -> Point {
        point(self.left + self.right, self.top + self.bottom) * 0.5
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// [`Self::EMPTY`] if the boxes do not meet.
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        if left > right || top > bottom { Self::EMPTY } else { Self { left, top, right, bottom } }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// Removes a strip from the top, and returns it.
    pub fn cut_top(&mut self, height: f64) -> Self {
        self.top += height;
        Self { top: self.top - height, bottom: self.top, ..*self }
    }

    /// Removes a strip from the bottom, and returns it.
    pub fn cut_bottom(&mut self, height: f64) -> Self {
        self.bottom -= height;
        Self { top: self.bottom, bottom: self.bottom + height, ..*self }
    }

    /// Removes a strip from the left, and returns it.
    pub fn cut_left(&mut self, width: f64) -> Self {
        self.left += width;
        Self { left: self.left - width, right: self.left, ..*self }
    }

    /// Removes a strip from the right, and returns it.
    pub fn cut_right(&mut self, width: f64) -> Self {
        self.right -= width;
        Self { left: self.right, right: self.right + width, ..*self }
    }

    /// Box number `index`, in reading order, of a table with `gap` between its boxes.
    pub fn tile(self, columns: usize, rows: usize, gap: f64, index: usize) -> Self {
        let across = (self.width() + gap) / columns as f64;
        let down = (self.height() + gap) / rows as f64;
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        Self::new(self.left + column * across, self.top + row * down, across - gap, down - gap)
    }
}

/// A uniform scale followed by a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub origin: Point,
    pub scale: f64,
}

impl Transform {
    pub const IDENTITY: Self = Self { origin: point(0.0, 0.0), scale: 1.0 };

    /// The largest placement of `content` that is centred in `area`.
    pub fn fitting(content: Rect, area: Rect) -> Self {
        let scale = (area.width() / content.width()).min(area.height() / content.height());
        Self { origin: area.centre() - content.centre() * scale, scale }
    }

    pub fn apply(self, p: Point) -> Point {
        self.origin + p * self.scale
    }

    pub fn invert(self, p: Point) -> Point {
        (p - self.origin) * (1.0 / self.scale)
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::around([self.apply(rect.corner()), self.apply(point(rect.right, rect.bottom))])
    }

    pub fn then(self, outer: Self) -> Self {
        Self { origin: outer.apply(self.origin), scale: self.scale * outer.scale }
    }
}

/// One step of a path, from wherever the last step ended.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// Turns `sweep` radians clockwise about `hub`.
    Arc {
        hub: Point,
        sweep: f64,
        to: Point,
    },
    Cubic(Point, Point, Point),
    Close,
}

impl Segment {
    pub fn end(self) -> Option<Point> {
        match self {
            Self::Move(to) | Self::Line(to) | Self::Arc { to, .. } | Self::Cubic(_, _, to) => Some(to),
            Self::Close => None,
        }
    }

    pub fn transformed(self, transform: Transform) -> Self {
        self.map_points(|at| transform.apply(at))
    }

    /// `at` must keep angles and their sense.
    pub fn map_points(self, at: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(at(to)),
            Self::Line(to) => Self::Line(at(to)),
            Self::Arc { hub, sweep, to } => Self::Arc { hub: at(hub), sweep, to: at(to) },
            Self::Cubic(a, b, to) => Self::Cubic(at(a), at(b), at(to)),
            Self::Close => Self::Close,
        }
    }
}

/// A straight line or a circular arc.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Point,
    pub to: Point,
    pub hub: Point,
    /// Zero for a straight line.
    pub sweep: f64,
}

impl Edge {
    pub fn line(from: Point, to: Point) -> Self {
        Self { from, to, hub: from, sweep: 0.0 }
    }

    pub fn length(&self) -> f64 {
        if self.sweep == 0.0 {
            (self.to - self.from).length()
        } else {
            (self.from - self.hub).length() * self.sweep.abs()
        }
    }

    /// The point at `share` of the way along.
    pub fn at(&self, share: f64) -> Point {
        if self.sweep == 0.0 {
            self.from.towards(self.to, share)
        } else {
            self.hub + (self.from - self.hub).turned(self.sweep * share)
        }
    }

    pub fn part(&self, first: f64, last: f64) -> Self {
        Self { from: self.at(first), to: self.at(last), hub: self.hub, sweep: self.sweep * (last - first) }
    }

    pub fn segment(&self) -> Segment {
        if self.sweep == 0.0 {
            Segment::Line(self.to)
        } else {
            Segment::Arc { hub: self.hub, sweep: self.sweep, to: self.to }
        }
    }

    /// How far `p` lies to the right of the edge, were the edge endless.
    pub fn offset(&self, p: Point) -> f64 {
        if self.sweep == 0.0 {
            (self.to - self.from).unit().cross(p - self.from)
        } else {
            ((self.from - self.hub).length() - (p - self.hub).length()) * self.sweep.signum()
        }
    }

    /// An arc as Bézier curves of at most a quarter turn each.
    pub fn cubics(self) -> impl Iterator<Item = [Point; 3]> {
        let count = (self.sweep.abs() / FRAC_PI_2).ceil().max(1.0) as usize;
        let handle = 4.0 / 3.0 * libm::tan(self.sweep / count as f64 / 4.0);
        let mut from = self.from;
        (1..=count).map(move |piece| {
            let to = if piece == count { self.to } else { self.at(piece as f64 / count as f64) };
            let leaving = from + (from - self.hub).normal() * handle;
            from = to;
            [leaving, to - (to - self.hub).normal() * handle, to]
        })
    }
}
