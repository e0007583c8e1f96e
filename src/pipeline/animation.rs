//! A maze's GIF, within a size if one is set.

use std::io::{self, Write};

use crate::animation::carving::{Animate, AnimationScenes, write_carving_gif};
use crate::animation::colors::PICTURE_COLORS;
use crate::animation::walk::{get_walk_duration, write_walk_gif};
use crate::color::ink::Ink;
use crate::error::{Fault, Result, refuse};
use crate::export::gif::{Timing, check_gif_size};
use crate::export::raster::bands::dimensions;
use crate::export::signature::format_signature;
use crate::generate::doors::Exit;
use crate::geometry::units::INCH;
use crate::job::schema::Job;
use crate::job::values::{Bytes, Switch};
use crate::layout::canvas::{compose_canvas, fit_page_to_canvas};
use crate::layout::framed_figure::{FigureState, FramedFigure};
use crate::maze::model::Maze;
use crate::pipeline::edition::Edition;
use crate::pipeline::output_file::File;
use crate::warning::Warning;

/// The rates that are tried, below the one asked for, to make a file fit.
const SLOWER_RATES: [u32; 4] = [20, 15, 10, 6];
const SHRINK: f64 = 0.8;
/// The rates and numbers of colours that are tried next where the size is fixed.
const SIMPLER_QUALITIES: [(u32, usize); 5] = [(6, 64), (4, 32), (3, 20), (2, 12), (1, 8)];
/// The longer side of a page's GIF, in pixels, unless `--dpi` sets it.
const PAGE_GIF_SIDE: f64 = 1400.0;

/// A GIF takes about nine bytes a pixel to render.
const LARGE_GIF_PIXELS: u64 = 5_000_000;

/// What is lowered to make a file fit.
#[derive(Clone, Copy, PartialEq)]
struct GifQuality {
    fps: u32,
    zoom: f64,
    color_count: usize,
}

/// The job's timing, or else the usual.
fn build_timing(job: &Job, maze: &Maze) -> Result<Timing> {
    let (usual_duration, usual_fps) = match job.animate {
        Some(Animate::Both) => (1100, 25),
        Some(Animate::Walk) => (get_walk_duration(maze), 20),
        _ => (800, 25),
    };
    let duration = job.duration.map_or(usual_duration, |time| time.hundredths);
    if duration < 2 {
        refuse!("duration", "a frame lasts at least 20ms; give a longer --duration");
    }
    let (hold, fps) = (job.hold.map_or(200, |time| time.hundredths), job.fps.unwrap_or(usual_fps));
    Ok(Timing { duration, hold, fps, plays: job.plays, poster: job.poster == Some(true) })
}

/// Fails as soon as it is given too much, so a hopeless attempt is short.
struct LimitedBuffer {
    bytes: Vec<u8>,
    max_bytes: u64,
}

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.max_bytes {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One GIF of an edition.
struct GifTask<'a> {
    edition: &'a Edition,
    index: usize,
    signature: String,
    is_solved: bool,
    timing: Timing,
}

impl Edition {
    pub(crate) fn build_gif_file(&self, name: String, index: usize, is_solved: bool) -> Result<File<'_>> {
        let puzzle = &self.selected.puzzles[index];

        let task = GifTask {
            edition: self,
            index,
            signature: format_signature(&name),
            is_solved,
            timing: build_timing(&self.job, &puzzle.maze)?,
        };
        let framed = task.frame_figure(1.0)?;
        let [width, height] = dimensions(&framed.backdrop, framed.dpi);
        check_gif_size([width, height])?;
        if puzzle.maze_style.background.is_none() {
            self.warnings.add(Warning::OpaqueGif);
        }
        let full = GifQuality { fps: task.timing.fps, zoom: 1.0, color_count: PICTURE_COLORS };
        let mut file = File::new(name, move |out| match self.job.max_bytes {
            None => task.write_gif(&framed, full, out),
            Some(max_bytes) => Ok(out.write_all(&task.encode_within(max_bytes, full, framed.is_bare)?)?),
        });
        file.is_large = width * height > LARGE_GIF_PIXELS;
        Ok(file)
    }
}

impl GifTask<'_> {
    fn frame_figure(&self, zoom: f64) -> Result<FramedFigure> {
        let Edition { job, settings, selected, document, .. } = self.edition;
        let puzzle = &selected.puzzles[self.index];
        let mut framed = match (document, job.canvas) {
            (None, None) => FramedFigure::new_bare(settings, puzzle, true, zoom)?,
            (None, Some(canvas)) => compose_canvas(settings, puzzle, canvas.0)?,
            (Some(document), canvas) => {
                let entry = &document.entries[self.index];
                let mut page = document.pages[entry.page - 1].clone();
                let dpi = job.dpi.map_or(PAGE_GIF_SIDE * INCH / page.trim.width().max(page.trim.height()), f64::from);
                let even = [page.trim.width(), page.trim.height()]
                    .map(|side| ((side * dpi / INCH).round() as u32).max(1).next_multiple_of(2));
                let dpi = fit_page_to_canvas(&mut page, canvas.map_or(even, |canvas| canvas.0));
                FramedFigure::from_page(&page, &entry.figure, dpi)
            }
        };
        framed.backdrop.background.get_or_insert(Ink::WHITE);
        Ok(framed)
    }

    fn encode_within(&self, Bytes(max_bytes): Bytes, full: GifQuality, is_scalable: bool) -> Result<Vec<u8>> {
        let mut qualities = vec![full];
        qualities.extend(SLOWER_RATES.into_iter().filter(|&fps| fps < full.fps).map(|fps| GifQuality { fps, ..full }));
        let slow = qualities[qualities.len() - 1];
        if is_scalable {
            let zooms = std::iter::successors(Some(SHRINK), |zoom| Some(zoom * SHRINK));
            qualities.extend(
                zooms
                    .take(if self.edition.job.animate == Some(Animate::Walk) { 7 } else { 40 })
                    .map(|zoom| GifQuality { zoom, ..slow }),
            );
        } else {
            qualities.extend(SIMPLER_QUALITIES.map(|(fps, color_count)| GifQuality {
                fps: fps.min(slow.fps),
                color_count,
                ..slow
            }));
        }
        for &quality in &qualities {
            // Cells end by being too small for a wall and a corridor.
            let Ok(framed) = self.frame_figure(quality.zoom) else { break };
            let mut file = LimitedBuffer { bytes: Vec::new(), max_bytes };
            match self.write_gif(&framed, quality, &mut file) {
                Err(Fault::Write(_)) => continue,
                outcome => outcome?,
            }
            let (GifQuality { fps, color_count, .. }, cell_pixels) =
                (quality, framed.figure.transform.scale * framed.dpi / INCH);
            if quality != full {
                self.edition.warnings.add(if is_scalable {
                    Warning::GifReduced { max_bytes, fps, cell_pixels }
                } else {
                    Warning::GifSimplified { max_bytes, fps, color_count }
                });
            }
            return Ok(file.bytes);
        }
        Err(Fault::GifTooLarge { max_bytes, fps: qualities[qualities.len() - 1].fps })
    }

    fn write_gif(&self, framed: &FramedFigure, quality: GifQuality, out: &mut dyn Write) -> Result<()> {
        let (job, figure, timing) = (&self.edition.job, &framed.figure, Timing { fps: quality.fps, ..self.timing });
        let animate = job.animate.unwrap_or_default();
        if animate == Animate::Walk {
            return write_walk_gif(framed, quality.zoom, timing, &self.signature, out);
        }
        let finish_moves = job.exit == Some(Exit::Farthest) && job.finish.is_none();
        let stage = AnimationScenes {
            maze: &figure.maze,
            recipe: self.edition.selected.puzzles[self.index].recipe.as_ref(),
            drawing: figure.has_colored_floors().then(|| framed.build_scene(FigureState::Drawing)),
            is_flat: framed.is_flat(),
            color_count: quality.color_count,
            uncarved: framed.build_scene(FigureState::Uncarved),
            walls: framed.build_scene(FigureState::Walls),
            puzzle: framed.build_scene(FigureState::Puzzle),
            marked: finish_moves.then(|| framed.build_scene(FigureState::Start)),
            last: (self.is_solved || animate != Animate::Carve).then(|| framed.build_scene(FigureState::Solved)),
            transform: figure.transform,
            dpi: framed.dpi,
            wall_width: figure.wall,
            style: &figure.maze_style,
            finish_moves,
            signature: &self.signature,
        };
        write_carving_gif(&stage, animate, job.trail != Some(Switch::Off) && quality.color_count > 32, timing, out)
    }
}
