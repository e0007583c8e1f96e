//! Draws the view from inside a maze, as palette indices.

use std::collections::HashMap;

use crate::animation::quantize::find_nearest_color;
use crate::animation::tour::Pose;
use crate::draw::figure::Figure;
use crate::draw::wall_segments::WallSegment;
use crate::export::raster::canvas::mix_colors;
use crate::geometry::primitives::{Point, Rect, Transform, point};

/// Lengths are in pitches.
const SIGHT_DISTANCE: f64 = 9.0;
const NEAR_DISTANCE: f64 = 0.03;
const HALF_THICKNESS: f64 = 0.06;
const HALF_HEIGHT: f64 = 0.42;
const BUCKET_SIDE: f64 = 3.0;
const SHADE_COUNT: usize = 16;
const MAX_WALL_COLORS: usize = 7;
/// Indices of the palette. Each ramp has [`SHADE_COUNT`] entries, from lit to dark.
const MAP_PAPER: u8 = 1;
const MAP_INK: u8 = 2;
const MAP_TRAIL: u8 = 3;
const MAP_WALKER: u8 = 4;
const FLOOR_RAMP: usize = 5;
const SKY_RAMP: usize = FLOOR_RAMP + SHADE_COUNT;
const WALL_RAMPS: usize = SKY_RAMP + SHADE_COUNT;

/// A stretch of wall at most a pitch long.
struct WallPiece {
    ends: [Point; 2],
    ramp: usize,
    /// The first frame in which the map shows it.
    first_frame: usize,
}

/// What one column of pixels sees.
#[derive(Clone, Copy)]
struct ColumnHit {
    depth: f64,
    ramp: usize,
    shade: usize,
}

pub struct FirstPersonView {
    /// The first entry is the transparent one.
    pub palette: Vec<[u8; 3]>,
    size: [usize; 2],
    pieces: Vec<WallPiece>,
    buckets: HashMap<[i32; 2], Vec<usize>>,
    poses: Vec<Pose>,
    flag: Point,
    bounds: Rect,
}

fn get_bucket(at: Point) -> [i32; 2] {
    [at.x, at.y].map(|coordinate| (coordinate / BUCKET_SIDE).floor() as i32)
}

fn get_fog(depth: f64) -> f64 {
    1.0 - 1.0 / (1.0 + depth * depth * 0.1)
}

impl FirstPersonView {
    /// `poses` has the camera of each frame.
    pub fn new(figure: &Figure, size: [usize; 2], poses: Vec<Pose>, flag: Point) -> Self {
        let (mut colors, mut pieces) = (Vec::new(), Vec::new());
        for WallSegment { ends: [from, to], rgb } in figure.list_wall_segments() {
            if colors.len() < MAX_WALL_COLORS && !colors.contains(&rgb) {
                colors.push(rgb);
            }
            let (ramp, count) = (
                WALL_RAMPS + SHADE_COUNT * usize::from(find_nearest_color(&colors, rgb)),
                ((to - from).length() - 1e-6).ceil(),
            );
            let get_ends = |index: u32| [index, index + 1].map(|end| from.towards(to, f64::from(end) / count));
            pieces.extend((0..count as u32).map(|index| WallPiece {
                ends: get_ends(index),
                ramp,
                first_frame: usize::MAX,
            }));
        }
        let style = &figure.maze_style;
        let (paper, accent) = (style.paper().rgb, style.accent.rgb);
        let dark = mix_colors([14, 12, 22], accent, 28);
        let mut palette = vec![paper, paper, style.get_text_ink().rgb, mix_colors(paper, accent, 90), accent];
        for lit in [mix_colors(mix_colors(paper, [255; 3], 90), accent, 30), mix_colors(dark, paper, 62)]
            .into_iter()
            .chain(colors)
        {
            palette
                .extend((0..SHADE_COUNT).map(|shade| mix_colors(lit, dark, (shade * 255 / (SHADE_COUNT - 1)) as u8)));
        }
        let mut buckets: HashMap<_, Vec<usize>> = HashMap::new();
        pieces
            .iter()
            .enumerate()
            .for_each(|(index, piece)| buckets.entry(get_bucket(piece.ends[0])).or_default().push(index));
        let mut view = Self { palette, size, pieces, buckets, poses, flag, bounds: figure.maze.geometry.bounds };
        for frame in (0..view.poses.len()).rev() {
            let position = view.poses[frame].position;
            for index in view.list_near_pieces(position, BUCKET_SIDE) {
                let piece = &mut view.pieces[index];
                if position.get_squared_distance(piece.ends[0], piece.ends[1]) < 1.2 {
                    piece.first_frame = frame;
                }
            }
        }
        view
    }

    fn list_near_pieces(&self, position: Point, distance: f64) -> Vec<usize> {
        let [[left, top], [right, bottom]] =
            [-distance, distance].map(|offset| get_bucket(position + point(offset, offset)));
        (top..=bottom)
            .flat_map(|y| (left..=right).filter_map(move |x| self.buckets.get(&[x, y])))
            .flatten()
            .copied()
            .collect()
    }

    fn get_focal_length(&self) -> f64 {
        (self.size[0] as f64 * 0.46).max(self.size[1] as f64 * 0.42)
    }

    /// A point as its offset to the right and its depth.
    fn to_camera(pose: Pose) -> impl Fn(Point) -> Point {
        let forward = Point::bearing(pose.heading);
        move |at| point((at - pose.position).dot(forward.normal()), (at - pose.position).dot(forward))
    }

    fn cast_columns(&self, pose: Pose) -> Vec<ColumnHit> {
        let (focal, middle, to_camera) = (self.get_focal_length(), self.size[0] as f64 / 2.0, Self::to_camera(pose));
        let mut hits = vec![ColumnHit { depth: f64::MAX, ramp: 0, shade: 0 }; self.size[0]];
        for piece in self.list_near_pieces(pose.position, SIGHT_DISTANCE).into_iter().map(|index| &self.pieces[index]) {
            let along = (piece.ends[1] - piece.ends[0]).unit() * HALF_THICKNESS;
            let [from, to] = [piece.ends[0] - along * 0.98, piece.ends[1] + along * 0.98];
            let corners = [from + along.normal(), to + along.normal(), to - along.normal(), from - along.normal()];
            for side in 0..4 {
                let face = [corners[side], corners[(side + 1) % 4]];
                let [a, b] = face.map(&to_camera);
                if a.y.max(b.y) < NEAR_DISTANCE {
                    continue;
                }
                let project = |at: Point, other: Point| {
                    let at = if at.y < NEAR_DISTANCE {
                        at.towards(other, (NEAR_DISTANCE - at.y) / (other.y - at.y))
                    } else {
                        at
                    };
                    (middle + at.x / at.y * focal).round().clamp(0.0, self.size[0] as f64) as usize
                };
                let (first, last, facing) = (project(a, b), project(b, a), (face[1] - face[0]).unit().x.abs());
                for (column, hit) in hits.iter_mut().enumerate().take(first.max(last)).skip(first.min(last)) {
                    let depth = a.cross(b - a) / point((column as f64 + 0.5 - middle) / focal, 1.0).cross(b - a);
                    if depth > 0.0 && depth < hit.depth {
                        let light = (1.0 - get_fog(depth)) * (0.72 + 0.28 * facing);
                        *hit =
                            ColumnHit { depth, ramp: piece.ramp, shade: ((1.0 - light) * SHADE_COUNT as f64) as usize };
                    }
                }
            }
        }
        hits
    }

    pub fn render_frame(&self, frame: usize) -> Vec<u8> {
        let ([width, height], focal, pose) = (self.size, self.get_focal_length(), self.poses[frame]);
        let hits = self.cast_columns(pose);
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            let slope = (row as f64 + 0.5 - height as f64 / 2.0) / focal;
            let ground_shade =
                (get_fog(HALF_HEIGHT / slope.abs().max(1e-3)) * (SHADE_COUNT - 1) as f64).round() as usize;
            let ground = if slope > 0.0 { FLOOR_RAMP } else { SKY_RAMP } + ground_shade;
            pixels.extend(hits.iter().map(|hit| {
                // From -1 at the top of a wall to 1 at its foot. A cornice and a skirting show its depth.
                let offset = match slope * hit.depth / HALF_HEIGHT {
                    -1.0..-0.9 => 0,
                    -0.9..0.8 => 2,
                    0.8..1.0 => 5,
                    _ => return ground as u8,
                };
                (hit.ramp + (hit.shade + offset).min(SHADE_COUNT - 1)) as u8
            }));
        }
        self.draw_flag(pose, &hits, &mut pixels);
        self.draw_map(frame, &mut pixels);
        pixels
    }

    /// A chequered flag that always faces the camera.
    fn draw_flag(&self, pose: Pose, hits: &[ColumnHit], pixels: &mut [u8]) {
        let ([width, height], flag) = (self.size, Self::to_camera(pose)(self.flag));
        let scale = flag.y / self.get_focal_length();
        for column in (0..width).filter(|&column| flag.y > NEAR_DISTANCE && flag.y < hits[column].depth) {
            let x = (column as f64 - width as f64 / 2.0) * scale - flag.x + 0.2;
            for row in (0..height).filter(|_| (-0.03..0.45).contains(&x)) {
                let y = (row as f64 - height as f64 / 2.0) * scale + 0.4;
                let cloth_y = y - 0.03 - 0.02 * libm::sin(x * 14.0);
                if x < 0.0 && (0.0..0.4 + HALF_HEIGHT).contains(&y) {
                    pixels[row * width + column] = MAP_TRAIL;
                } else if x >= 0.0 && (0.0..0.36).contains(&cloth_y) {
                    pixels[row * width + column] =
                        [MAP_PAPER, MAP_INK][((x / 0.09) as usize + (cloth_y / 0.09) as usize) % 2];
                }
            }
        }
    }

    /// The walls that have been passed, in the top right corner. A large maze scrolls.
    fn draw_map(&self, frame: usize, pixels: &mut [u8]) {
        let ([width, height], pose) = (self.size, self.poses[frame]);
        let side = (width.min(height) as f64 * 0.3).floor();
        let area = Rect::new(width as f64 - side * 1.1, side * 0.1, side, side);
        let mut transform = Transform::fitting(self.bounds.grown(1.0), area);
        if transform.scale < 4.0 {
            let centre = point((pose.position.x / 8.0).round(), (pose.position.y / 8.0).round()) * 8.0;
            transform = Transform { origin: area.centre() - centre * 5.0, scale: 5.0 };
        }
        let mut fill = |square: Rect, color: u8| {
            let square = square.intersection(area);
            for row in square.top.round() as usize..square.bottom.round() as usize {
                pixels[row * width..][square.left.round() as usize..square.right.round() as usize].fill(color);
            }
        };
        fill(area, MAP_PAPER);
        let mut draw_line = |ends: [Point; 2], radius: f64, color: u8| {
            let [from, to] = ends.map(|end| transform.apply(end));
            let count = (to - from).length().ceil().max(1.0);
            (0..=count as u32)
                .for_each(|step| fill(Rect::around([from.towards(to, f64::from(step) / count)]).grown(radius), color));
        };
        let radius = (transform.scale * 0.08).max(0.5);
        self.poses[..=frame]
            .windows(2)
            .for_each(|pair| draw_line([pair[0].position, pair[1].position], radius * 1.5, MAP_TRAIL));
        let seen = self
            .list_near_pieces(transform.invert(area.centre()), side / transform.scale)
            .into_iter()
            .map(|index| &self.pieces[index]);
        seen.filter(|piece| piece.first_frame <= frame).for_each(|piece| draw_line(piece.ends, radius, MAP_INK));
        draw_line([self.flag; 2], radius * 3.0, MAP_INK);
        draw_line([pose.position; 2], radius * 3.0, MAP_WALKER);
    }
}
