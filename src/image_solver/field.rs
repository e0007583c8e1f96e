//! The maze in a picture, cut out and scaled to a working size, with its outside told from
//! its corridors. The outside is wherever a disc too wide for any door can roll.

use image::RgbImage;

use crate::geometry::primitives::{Point, Rect, Transform, point};
use crate::grid::pixel_regions::{PixelRun, Region, Regions};
use crate::image_solver::tones::{MARK, Tones, WALL};
use crate::limits;
use crate::parallel::run_both;

pub const INSIDE: u8 = 0;
pub const BLOCKED: u8 = 1;
pub const OUTSIDE: u8 = 2;
/// Corridors are scaled down to between this many pixels and twice as many.
const WORKING_CORRIDOR: f64 = 8.0;
const LARGE: f64 = 6e6;
/// Distances are kept in thirds of a pixel, with a diagonal step as four.
pub const STRAIGHT: u8 = 3;
const DIAGONAL: u8 = 4;

pub struct Field {
    pub width: usize,
    pub zones: Vec<u8>,
    /// The distance to the nearest wall.
    pub clearance: Vec<u8>,
    /// From the field's pixels to the picture's.
    pub transform: Transform,
    /// The width of a corridor, in the picture's pixels.
    pub corridor: f64,
    /// The centres of the coloured marks, in the picture's pixels.
    pub marks: Vec<Point>,
    /// A frame that was left out surrounds the maze, and may be its outer wall.
    pub has_frame: bool,
}

/// The box round the maze, leaving out frames, tables and captions.
/// Returns that box, and the box of the smallest frame round it.
fn locate(regions: &[Region]) -> Option<(Rect, Option<Rect>)> {
    let is_frame = |region: &Region| region.holes == 1 && (region.runs as f64) < 2.1 * region.extent.height();
    let is_furniture = |region: &Region| {
        is_frame(region) || (region.holes >= 20 && region.area < region.runs * 40 && region.runs < region.holes * 1500)
    };
    let main = regions
        .iter()
        .filter(|region| region.span() >= 3.0)
        .max_by_key(|region| region.runs * if is_furniture(region) { 1 } else { 8 })?;
    let surrounds = |region: &Region| is_furniture(region) && region.extent.grown(-1.0).contains(main.extent);
    let partners = regions.iter().filter(|region| {
        region.span() > main.span() / 4.0 && region.extent.overlaps(main.extent.grown(1.0)) && !surrounds(region)
    });
    let extent = partners.fold(main.extent, |all, region| all.union(region.extent));
    let frames = regions.iter().filter(|region| is_frame(region) && surrounds(region));
    Some((extent, frames.min_by_key(|frame| frame.span() as u64).map(|frame| frame.extent)))
}

/// True if ink like the maze's goes on beyond two sides of `extent`, which is then only a fragment.
fn is_fragment(extent: Rect, regions: &[Region], corridor: f64) -> bool {
    let (outer, inner) = (extent.grown(2.0 * corridor), extent);
    let sides = [
        Rect { bottom: inner.top, ..outer },
        Rect { top: inner.bottom, ..outer },
        Rect { right: inner.left, ..outer },
        Rect { left: inner.right, ..outer },
    ];
    let is_neighbour = |region: &&Region| region.span() > corridor && !region.extent.contains(extent);
    sides
        .iter()
        .filter(|side| {
            regions.iter().filter(is_neighbour).filter(|region| region.extent.overlaps(side.grown(-1.0))).count() >= 3
        })
        .count()
        >= 2
}

/// From the gaps between walls along the rows. The short ones cross a corridor; and since about
/// half of the corridors are followed instead, the mean gap is about two corridors.
/// Returns the likely width, and the widest that a door may be.
fn corridor_width(runs: &[PixelRun]) -> Option<[f64; 2]> {
    let pairs = runs.windows(2).step_by((runs.len() / 100_000) | 1);
    let mut gaps: Vec<u32> =
        pairs.filter(|pair| pair[0].y == pair[1].y).map(|pair| pair[1].left - pair[0].right).collect();
    gaps.sort_unstable();
    let short = *gaps.get(gaps.len() * 2 / 5)?;
    // Longer ones span a hole in the shape.
    gaps.retain(|&gap| gap <= 8 * short);
    let mean = gaps.iter().copied().map(f64::from).sum::<f64>() / gaps.len() as f64;
    let [crossed, followed] = [f64::from(short), (0.6 * mean).max(1.0)];
    Some([crossed.min(followed), crossed.min(followed * 2.5)])
}

/// Each pixel's distance from the nearest one that `is_source`.
fn distances(pixels: &[u8], width: usize, is_source: impl Fn(u8) -> bool) -> Vec<u8> {
    let mut distances: Vec<u8> = pixels.iter().map(|&pixel| if is_source(pixel) { 0 } else { u8::MAX }).collect();
    let spread = |done: &[u8], row: &mut [u8]| {
        for (distance, near) in row[1..].iter_mut().zip(done.windows(3)) {
            *distance =
                (*distance).min(near[1].saturating_add(STRAIGHT)).min(near[0].min(near[2]).saturating_add(DIAGONAL));
        }
    };
    let sweep = |before: u8, distance: &mut u8| {
        *distance = (*distance).min(before.saturating_add(STRAIGHT));
        *distance
    };
    let mut rows: Vec<&mut [u8]> = distances.chunks_exact_mut(width).collect();
    for downward in [true, false] {
        for row in 1..rows.len() {
            let (done, rest) = rows.split_at_mut(row);
            spread(done[row - 1], rest[0]);
            if downward {
                rest[0].iter_mut().fold(u8::MAX, sweep)
            } else {
                rest[0].iter_mut().rfold(u8::MAX, sweep)
            };
        }
        rows.reverse();
    }
    distances
}

impl Field {
    /// `stretch` scales the estimate of the corridors' width.
    /// With `keeps_all_ink`, a frame and small pieces on the outline count as walls.
    pub fn new(image: &RgbImage, tones: Tones, stretch: f64, keeps_all_ink: bool) -> Result<Self, String> {
        let none = || "no maze was found; it needs walls that stand out from the paper".to_owned();
        let classes = tones.classify(image);
        if classes.iter().zip(&classes[1..]).filter(|(left, right)| left != right).count() > limits::SCAN_EDGES {
            return Err(format!(
                "more than {} million edges between ink and paper, which is the limit; crop it to the maze, or scan it more cleanly",
                limits::SCAN_EDGES / 1_000_000
            ));
        }
        let (walls, marks) = run_both(
            || Regions::of(&classes, image.width() as usize, true, |class| class == WALL),
            || Regions::of(&classes, image.width() as usize, true, |class| class == MARK).regions,
        );
        drop(classes);
        let Regions { mut runs, regions } = walls;
        let (inner, frame) = locate(&regions).ok_or_else(none)?;
        let extent = frame.filter(|_| keeps_all_ink).unwrap_or(inner);
        runs.retain(|run| extent.contains(regions[run.region as usize].extent));
        let [corridor, door] = corridor_width(&runs).ok_or_else(none)?.map(|width| (width * stretch).max(1.0));

        if frame.is_none() && is_fragment(extent, &regions, corridor) {
            return Err("the walls are broken into pieces, so no route can be trusted; scan it again, darker or at a higher resolution".into());
        }
        // A large picture is first tried coarsely. If that closes a gap, the retries are finer.
        let coarse = stretch == 1.0 && extent.width() * extent.height() > LARGE;
        let shrink = (corridor / WORKING_CORRIDOR * if coarse { 2.0 } else { 1.0 }).floor().max(1.0);
        let radius = door / shrink + 1.5;
        let padding = radius.ceil() + 3.0;
        let transform = Transform { origin: extent.corner() - point(padding, padding) * shrink, scale: shrink };
        let [width, height] =
            [extent.width(), extent.height()].map(|side| ((side / shrink).ceil() + 2.0 * padding) as usize);
        let span = |run: &PixelRun| {
            let [first, last] =
                [run.left, run.right - 1].map(|x| transform.invert(point(f64::from(x) + 0.5, f64::from(run.y) + 0.5)));
            first.y as usize * width + first.x as usize..=first.y as usize * width + last.x as usize
        };
        // A small blot is an arrow or a letter if it reaches the outside, and otherwise an island of wall.
        let (small, large): (Vec<PixelRun>, Vec<PixelRun>) = runs.into_iter().partition(|run| {
            regions[run.region as usize].span() < (3.0 * corridor).min(extent.width().max(extent.height()) / 2.0)
                && !keeps_all_ink
        });
        let mut zones = vec![INSIDE; width * height];
        large.iter().for_each(|run| zones[span(run)].fill(BLOCKED));
        drop(large);
        let mut clearance = distances(&zones, width, |zone| zone == BLOCKED);
        mark_outside(&mut zones, &clearance, width, (radius * f64::from(STRAIGHT)) as u8);
        let mut loose = vec![false; regions.len()];
        small
            .iter()
            .filter(|run| zones[span(run)].contains(&OUTSIDE))
            .for_each(|run| loose[run.region as usize] = true);
        if small.iter().filter(|run| !loose[run.region as usize]).map(|run| zones[span(run)].fill(BLOCKED)).count() > 0
        {
            clearance = distances(&zones, width, |zone| zone == BLOCKED);
        }
        let is_mark = |mark: &&Region| {
            mark.area as f64 >= (corridor * corridor / 40.0).max(1.0) && mark.span() < 5.0 * corridor + 20.0
        };
        Ok(Self {
            width,
            zones,
            clearance,
            transform,
            corridor,
            has_frame: frame.is_some() && !keeps_all_ink,
            marks: marks.iter().filter(is_mark).map(|mark| mark.extent.centre()).collect(),
        })
    }

    /// In the field's pixels.
    pub fn corridor_pixels(&self) -> f64 {
        self.corridor / self.transform.scale
    }

    pub fn centre_of(&self, pixel: usize) -> Point {
        point((pixel % self.width) as f64 + 0.5, (pixel / self.width) as f64 + 0.5)
    }

    /// The pixels in a box, leaving out the field's own border.
    pub fn pixels_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = (self.width, self.zones.len() / self.width);
        let range = |from: f64, to: f64, length: usize| (from as usize).max(1)..(to.ceil() as usize).min(length - 1);
        range(area.top, area.bottom, height)
            .flat_map(move |y| range(area.left, area.right, width).map(move |x| y * width + x))
    }
}

fn mark_outside(zones: &mut [u8], clearance: &[u8], width: usize, radius: u8) {
    // The padding is clear, so the first region is the one round the maze.
    let mut centres = vec![0; zones.len()];
    for run in
        Regions::of(clearance, width, false, |distance| distance >= radius).runs.iter().filter(|run| run.region == 0)
    {
        centres[run.y as usize * width..][run.left as usize..run.right as usize].fill(1);
    }
    let reach = distances(&centres, width, |centre| centre == 1);
    let mut fringe = Vec::new();
    for (pixel, (zone, reach)) in zones.iter_mut().zip(reach).enumerate().filter(|(_, (zone, _))| **zone == INSIDE) {
        if reach < radius {
            *zone = OUTSIDE;
        } else if reach <= radius + STRAIGHT {
            fringe.push(pixel);
        }
    }
    // One pixel more leaves no sliver along the outer wall. It spreads by steps, so it cannot jump a thin wall.
    for _ in 0..2 {
        let is_beside = |pixel: &usize| {
            [1, -1, width as isize, -(width as isize)]
                .iter()
                .any(|&step| zones.get(pixel.wrapping_add_signed(step)) == Some(&OUTSIDE))
        };
        let reached: Vec<usize> = fringe.iter().copied().filter(is_beside).collect();
        reached.into_iter().for_each(|pixel| zones[pixel] = OUTSIDE);
    }
}
