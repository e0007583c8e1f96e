//! Numbers as SVG and PDF write them, without the cost of `format!`.

use crate::geometry::primitives::{Point, Segment, point};
use crate::limits;
use crate::scene::linework::Linework;

/// The nearest whole number. Unlike `f64::round`, this needs no library call.
#[inline]
pub fn round_to_integer(value: f64) -> i64 {
    (value + 0.5f64.copysign(value)) as i64
}

#[inline]
pub fn push_whole(out: &mut Vec<u8>, value: i64) {
    match value {
        0..=9 => out.push(b'0' + value as u8),
        -9..=-1 => out.extend([b'-', b'0' + -value as u8]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
    }
}

/// Writes `value` divided by ten to the power of `decimals`, with no trailing zeros.
#[inline]
pub fn push_fixed(out: &mut Vec<u8>, value: i64, decimals: u32) {
    if decimals == 0 {
        return push_whole(out, value);
    }
    if value < 0 {
        out.push(b'-');
    }
    let mut unit = 10i64.pow(decimals);
    let mut rest = value.abs() % unit;
    push_whole(out, value.abs() / unit);
    if rest != 0 {
        out.push(b'.');
    }
    while rest != 0 {
        unit /= 10;
        out.push(b'0' + (rest / unit) as u8);
        rest %= unit;
    }
}

pub fn format_decimal(value: f64, decimals: u32) -> String {
    let mut digits = Vec::new();
    push_fixed(&mut digits, round_to_integer(value * f64::from(10u32.pow(decimals))), decimals);
    String::from_utf8(digits).unwrap_or_default()
}

/// How a path's coordinates become whole numbers.
#[derive(Clone, Copy)]
pub struct Precision {
    steps: Point,
    pub decimals: u32,
}

impl Precision {
    /// Hundredths of the unit.
    pub const PLAIN: Self = Self { steps: point(100.0, 100.0), decimals: 2 };

    pub fn of(lines: &dyn Linework) -> Self {
        Self { steps: lines.resolution(), decimals: 0 }
    }

    #[inline]
    pub fn snap(self, at: Point) -> [i64; 2] {
        [round_to_integer(at.x * self.steps.x), round_to_integer(at.y * self.steps.y)]
    }

    /// The size of one written unit, across and down, for lines drawn at `scale`.
    pub fn unit(self, scale: f64) -> [f64; 2] {
        [self.steps.x, self.steps.y].map(|steps| scale * f64::from(10u32.pow(self.decimals)) / steps)
    }
}

/// Counts a stroked path's points, so that it can be split before any program's limit.
#[derive(Default)]
pub struct PathSplitter {
    point_count: usize,
}

impl PathSplitter {
    /// Splits between subpaths where it can, and inside one only if it must.
    #[inline]
    pub fn must_split_before(&mut self, segment: Segment) -> bool {
        let (added_count, limit) = match segment {
            Segment::Move(_) => (1, limits::PATH_POINTS - 4_000),
            Segment::Line(_) => (1, limits::PATH_POINTS),
            Segment::Cubic(..) => (3, limits::PATH_POINTS),
            Segment::Arc { .. } => (12, limits::PATH_POINTS),
            Segment::Close => return false,
        };
        self.point_count += added_count;
        let must_split = self.point_count >= limit;
        self.point_count = if must_split { added_count + 1 } else { self.point_count };
        must_split
    }
}
