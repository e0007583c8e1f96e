//! The GIF of a walk through a maze, in first person.

use std::io::Write;

use crate::animation::first_person::FirstPersonView;
use crate::animation::quantize::{quantize_pictures, render_runs};
use crate::animation::tour::Tour;
use crate::error::Result;
use crate::export::gif::{GifEncoder, PixelArea, Timing};
use crate::export::raster::bands::{dimensions, to_pixels};
use crate::geometry::primitives::Rect;
use crate::layout::framed_figure::FramedFigure;
use crate::maze::model::Maze;
use crate::parallel::map_in_order;

/// The size of a walk that has no canvas and no page.
const WALK_PIXELS: [f64; 2] = [600.0, 400.0];

/// The usual duration in hundredths of a second.
pub fn get_walk_duration(maze: &Maze) -> u32 {
    // A long tour is walked faster, which keeps its file small.
    let length = Tour::new(maze).get_length();
    (length * 20.0).min(700.0 + length * 6.0).clamp(300.0, 4000.0) as u32
}

/// `zoom` scales a walk that has no backdrop.
pub fn write_walk_gif(
    framed: &FramedFigure,
    zoom: f64,
    timing: Timing,
    signature: &str,
    out: &mut dyn Write,
) -> Result<()> {
    let (size, viewport) = if framed.is_bare {
        let size = WALK_PIXELS.map(|side| (side * zoom / 2.0).round() as usize * 2);
        (size, Rect::new(0.0, 0.0, size[0] as f64, size[1] as f64))
    } else {
        (
            dimensions(&framed.backdrop, framed.dpi).map(|side| side as usize),
            to_pixels(&framed.backdrop, framed.dpi).rect(framed.viewport),
        )
    };
    let [left, top] = [viewport.left, viewport.top].map(|edge| edge as usize);
    let area = PixelArea {
        left,
        top,
        right: (viewport.right as usize).clamp(left + 1, size[0]),
        bottom: (viewport.bottom as usize).clamp(top + 1, size[1]),
    };
    let (tour, frame_count) = (Tour::new(&framed.figure.maze), timing.count_moving_frames() as usize);
    let poses = (0..=frame_count).map(|frame| tour.get_pose(frame as f64 / frame_count as f64)).collect();
    let view = FirstPersonView::new(&framed.figure, [area.right - left, area.bottom - top], poses, tour.flag);
    let (mut palette, mut backdrop) = (view.palette.clone(), Vec::new());
    if !framed.is_bare {
        let (colors, pictures) = quantize_pictures(&[render_runs(&framed.backdrop, framed.dpi)], 256 - palette.len());
        backdrop = pictures[0].iter().map(|&index| index + palette.len() as u8).collect();
        palette.extend(colors);
    }
    let mut encoder = GifEncoder::new(out, size, &palette, timing, signature)?;
    encoder.paint(encoder.whole(), |pixel| backdrop.get(pixel).copied());
    let last = view.render_frame(frame_count);
    let get_last = |pixel: usize| {
        let (x, y) = (pixel % size[0], pixel / size[0]);
        if (left..area.right).contains(&x) && (top..area.bottom).contains(&y) {
            last[(y - top) * (area.right - left) + x - left]
        } else {
            backdrop[pixel]
        }
    };
    encoder.poster(get_last)?;
    map_in_order(
        frame_count,
        |frame| view.render_frame(frame),
        |pixels| {
            encoder.copy_area(area, &pixels);
            encoder.advance()
        },
    )?;
    Ok(encoder.finish(get_last)?)
}
