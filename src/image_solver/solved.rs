//! Solves a picture of a maze, whatever drew it.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use image::RgbImage;

use crate::assets::files::read_bytes;
use crate::assets::images::decode_image;
use crate::color::ink::Ink;
use crate::environment::{Environment, SystemEnvironment};
use crate::error::{Error, Fault, Result, refuse};
use crate::export::gif::{GifEncoder, PixelArea, Timing, check_gif_size};
use crate::export::png;
use crate::export::raster::canvas::{Canvas, Direct, mix_colors};
use crate::export::raster::strokes::{Patch, Pen};
use crate::export::signature::format_signature;
use crate::geometry::primitives::{Point, Rect, point};
use crate::image_solver::field::Field;
use crate::image_solver::lighting::level_lighting;
use crate::image_solver::route;
use crate::image_solver::tones::Tones;
use crate::image_solver::verify::verify_route;

const ROUTE_COLOR: [u8; 3] = [222, 38, 32];
const TIMING: Timing = Timing { duration: 500, hold: 300, fps: 25, plays: None, poster: false };
/// A GIF of a picture has this many greys, and a cube of colours this many a side.
const GREYS: usize = 32;
const CUBE: usize = 6;

/// How to solve a picture.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    /// The start, in pixels from the top left, where the picture does not show it.
    pub from: Option<[u32; 2]>,
    /// The finish, likewise.
    pub to: Option<[u32; 2]>,
    /// The route's colour, if not red.
    pub color: Option<Ink>,
}

/// A picture of a maze, and the route through it.
pub struct SolvedPicture {
    image: RgbImage,
    route: Vec<Point>,
    pen: Pen,
    color: [u8; 3],
}

impl SolvedPicture {
    /// Reads a PNG, JPEG, GIF, WebP or BMP, finds its doors, and finds the way between them.
    pub fn open(path: impl AsRef<Path>, options: &SolveOptions) -> Result<Self, Error> {
        Ok(Self::open_with_environment(path.as_ref(), options, &SystemEnvironment)?)
    }

    /// As [`Self::open`], with the file read from `environment`.
    pub fn open_with_environment(path: &Path, options: &SolveOptions, environment: &dyn Environment) -> Result<Self> {
        let decoded = decode_image(&read_bytes(environment, path)?).map_err(|problem| Fault::in_file(path, problem))?;
        let image = if decoded.color().has_alpha() { on_paper(decoded.into_rgba8()) } else { decoded.into_rgb8() };
        if let Some([x, y]) =
            [options.from, options.to].into_iter().flatten().find(|&[x, y]| x >= image.width() || y >= image.height())
        {
            refuse!("from", "{x},{y} is outside the picture, which is {}x{} pixels", image.width(), image.height());
        }
        let ends =
            [options.from, options.to].map(|end| end.map(|[x, y]| point(f64::from(x) + 0.5, f64::from(y) + 0.5)));
        let levelled = level_lighting(&image);
        let even = levelled.as_ref().unwrap_or(&image);
        let attempt = |(tones, stretch)| {
            let find_route = |keeps_all_ink| route::find(&Field::new(even, tones, stretch, keeps_all_ink)?, ends);
            let (mut route, room) = find_route(false).or_else(|problem| find_route(true).map_err(|_| problem))?;
            verify_route(&mut route, ends, room, even, tones).map(|width| (route, width))
        };
        let (likely, possible) = Tones::of(even);
        // The corridors' width is an estimate, which uneven or very few cells can throw off.
        let mut others = [(likely, 1.6), (likely, 0.6)].into_iter().chain(possible.map(|tones| (tones, 1.0)));
        let retry = |problem: String| {
            if problem.contains("scan it") {
                Err(problem)
            } else {
                others.find_map(|other| attempt(other).ok()).ok_or(problem)
            }
        };
        let (route, width) = attempt((likely, 1.0)).or_else(retry).map_err(|problem| Fault::in_file(path, problem))?;
        let pen = Pen { width, round: true };
        Ok(Self { image, route, pen, color: options.color.as_ref().map_or(ROUTE_COLOR, |ink| ink.rgb) })
    }

    /// The middle line of the route, in pixels from the top left.
    pub fn route(&self) -> impl Iterator<Item = [f64; 2]> {
        self.route.iter().map(|at| [at.x, at.y])
    }

    /// The coverage of part of the route, and the box that it lies in.
    fn drawn(&self, points: &[Point]) -> (Patch, PixelArea) {
        let extent = Rect::around(points.iter().copied()).grown(self.pen.width + 1.0);
        let (width, height) = (self.image.width() as usize, self.image.height() as usize);
        let (left, top) = ((extent.left as usize).min(width - 1), (extent.top as usize).min(height - 1));
        let area = PixelArea {
            left,
            top,
            right: (extent.right as usize).clamp(left + 1, width),
            bottom: (extent.bottom as usize).clamp(top + 1, height),
        };
        let mut patch = Patch::new(area.left..area.right, area.top..area.bottom);
        points.windows(2).for_each(|pair| patch.stroke(pair[0], pair[1], self.pen));
        (patch, area)
    }

    /// Writes the picture with the route on it.
    pub fn write_png(&self, mut out: impl Write) -> Result<(), Error> {
        let [width, height] = [self.image.width(), self.image.height()].map(|side| side as usize);
        let band = |rows: Range<usize>| {
            let mut patch = Patch::new(0..width, rows.clone());
            let near = rows.start as f64 - self.pen.width..rows.end as f64 + self.pen.width;
            let crosses =
                |pair: &&[Point]| pair[0].y.max(pair[1].y) >= near.start && pair[0].y.min(pair[1].y) <= near.end;
            self.route.windows(2).filter(crosses).for_each(|pair| patch.stroke(pair[0], pair[1], self.pen));
            let mut canvas =
                Direct::over(width, self.image.as_chunks::<3>().0[rows.start * width..rows.end * width].to_vec());
            patch.lines().for_each(|(y, coverage)| canvas.blend(y - rows.start, 0, coverage, &Ink::screen(self.color)));
            canvas.pixels.into_flattened()
        };
        png::write_rgb([width, height], band, &mut out)?;
        Ok(out.flush()?)
    }

    /// Writes an animation of the route being drawn.
    pub fn write_gif(&self, mut out: impl Write) -> Result<(), Error> {
        let size = [self.image.width() as usize, self.image.height() as usize];
        check_gif_size(size.map(|side| side as u64))?;
        let level = |step: usize, steps: usize| (step * 255 / (steps - 1)) as u8;
        let cube = (0..CUBE.pow(3))
            .map(|index| [index / CUBE / CUBE, index / CUBE % CUBE, index % CUBE].map(|step| level(step, CUBE)));
        let palette: Vec<[u8; 3]> =
            [self.color; 2].into_iter().chain((0..GREYS).map(|step| [level(step, GREYS); 3])).chain(cube).collect();
        let pixels = self.image.as_chunks::<3>().0;
        let mut indices: Vec<u8> = pixels.iter().map(|&pixel| nearest_index(pixel)).collect();
        let mut encoder = GifEncoder::new(&mut out, size, &palette, TIMING, &format_signature(""))?;
        encoder.paint(encoder.whole(), |pixel| Some(indices[pixel]));
        let (frames, last) = (TIMING.count_moving_frames() as usize, self.route.len() - 1);
        for frame in 0..frames {
            encoder.advance()?;
            let (patch, area) = self.drawn(&self.route[frame * last / frames..=(frame + 1) * last / frames]);
            for (y, coverage) in patch.lines() {
                indices[y * size[0] + area.left..]
                    .iter_mut()
                    .zip(coverage)
                    .filter(|(_, covered)| **covered > 127)
                    .for_each(|(index, _)| *index = 1);
            }
            encoder.paint(area, |pixel| Some(indices[pixel]));
        }
        encoder.finish(|pixel| indices[pixel])?;
        Ok(out.flush()?)
    }
}

fn nearest_index(pixel: [u8; 3]) -> u8 {
    let step = |amount: u8, steps: usize| (usize::from(amount) * (steps - 1) + 127) / 255;
    let is_grey = pixel[0].abs_diff(pixel[1]).max(pixel[1].abs_diff(pixel[2])) < 28;
    2 + if is_grey {
        step(pixel[1], GREYS)
    } else {
        GREYS + pixel.iter().fold(0, |index, &amount| index * CUBE + step(amount, CUBE))
    } as u8
}

/// Lays a transparent picture on white, or on black if its own ink is light.
fn on_paper(image: image::RgbaImage) -> RgbImage {
    let sample = || image.as_chunks::<4>().0.iter().step_by(7).filter(|pixel| pixel[3] > 127);
    let has_dark_ink = sample().filter(|pixel| pixel[1] < 160).count() * 10 >= sample().count().min(image.len() / 280);
    let paper = if has_dark_ink { [255; 3] } else { [0; 3] };
    let flat = image.as_chunks::<4>().0.iter().flat_map(|&[red, green, blue, alpha]| {
        if alpha == 255 { [red, green, blue] } else { mix_colors(paper, [red, green, blue], alpha) }
    });
    RgbImage::from_raw(image.width(), image.height(), flat.collect()).unwrap_or_default()
}
