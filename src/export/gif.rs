//! Writes a GIF's frames as they come: only what changed, with delays that never drift.

use std::collections::VecDeque;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::error::{Fault, Result};
use crate::export::lzw::compress_indices;
use crate::limits;
use crate::parallel::{BackgroundTask, start_task};
use crate::simd::run_vectorized;

/// The palette index that leaves a pixel as it was.
pub const UNCHANGED: u8 = 0;
/// Browsers play a shorter delay as a tenth of a second.
const SHORTEST_DELAY: u32 = 2;
/// Frames are compressed in the background, while they hold fewer pixels than this.
const MAX_QUEUED_PIXELS: usize = 8_000_000;
const MAX_QUEUED_FRAMES: usize = 32;

/// Times are in hundredths of a second.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub duration: u32,
    pub hold: u32,
    pub fps: u32,
    /// None is for ever.
    pub plays: Option<u16>,
    pub poster: bool,
}

impl Timing {
    /// What is left for the moving frames, once the poster and the last frame can be shown.
    fn get_moving_time(self) -> u32 {
        let borrowed = SHORTEST_DELAY.saturating_sub(self.hold) + if self.poster { SHORTEST_DELAY } else { 0 };
        self.duration.saturating_sub(borrowed).max(SHORTEST_DELAY)
    }

    pub fn count_moving_frames(self) -> u32 {
        (self.get_moving_time() * self.fps / 100).clamp(1, self.get_moving_time() / SHORTEST_DELAY)
    }
}

pub fn check_gif_size([width, height]: [u64; 2]) -> Result<()> {
    if width.max(height) > u16::MAX.into() || width * height > limits::GIF_PIXELS {
        return Err(Fault::ImageTooLarge {
            format: "GIF",
            width,
            height,
            max_pixels: limits::GIF_PIXELS,
            max_side: u16::MAX.into(),
        });
    }
    Ok(())
}

/// A box of pixels, with its right and bottom edges left out.
#[derive(Clone, Copy)]
pub struct PixelArea {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

/// Below this percentage of changed pixels, a frame is shortest with all the others left out.
const SPARSE_PERCENTAGE: usize = 12;

/// A frame before compression: its pixels unless it is sparse, and the same with the unchanged ones left out.
struct Pending {
    frame: Frame<'static>,
    change_count: usize,
    changes: Vec<u8>,
}

/// A frame that is not written yet. Its delay grows while nothing changes.
struct QueuedFrame {
    frame: BackgroundTask<Frame<'static>>,
    delay: u16,
    pixel_count: usize,
}

pub struct GifEncoder<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    timing: Timing,
    width: usize,
    /// The picture as it is now, and as the frames so far leave it.
    canvas: Vec<u8>,
    shown: Vec<u8>,
    changed: Option<PixelArea>,
    queue: VecDeque<QueuedFrame>,
    moving_frames_done: u32,
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

impl<'a> GifEncoder<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        [width, height]: [usize; 2],
        palette: &[[u8; 3]],
        timing: Timing,
        signature: &str,
    ) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, width as u16, height as u16, palette.as_flattened()).map_err(to_io_error)?;
        // The count in the file is of repeats after the first play.
        match timing.plays {
            Some(1) => Ok(()),
            plays => encoder.set_repeat(plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays - 1))),
        }
        .map_err(to_io_error)?;
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[signature.as_bytes()]).map_err(to_io_error)?;
        let blank = vec![UNCHANGED; width * height];
        Ok(Self {
            encoder,
            timing,
            width,
            canvas: blank.clone(),
            shown: blank,
            changed: None,
            queue: VecDeque::new(),
            moving_frames_done: 0,
        })
    }

    pub fn whole(&self) -> PixelArea {
        PixelArea { left: 0, top: 0, right: self.width, bottom: self.canvas.len() / self.width }
    }

    /// Repaints the pixels of an area for which `color`, given a pixel's number, has one.
    #[inline]
    pub fn paint(&mut self, area: PixelArea, color: impl Fn(usize) -> Option<u8>) {
        let mut changed = self.changed.unwrap_or(PixelArea { left: usize::MAX, top: usize::MAX, right: 0, bottom: 0 });
        for y in area.top..area.bottom {
            let row = y * self.width;
            for (pixel, x) in self.canvas[row + area.left..row + area.right].iter_mut().zip(area.left..) {
                if let Some(color) = color(row + x).filter(|color| color != pixel) {
                    *pixel = color;
                    (changed.left, changed.right) = (changed.left.min(x), changed.right.max(x + 1));
                    (changed.top, changed.bottom) = (changed.top.min(y), changed.bottom.max(y + 1));
                }
            }
        }
        self.changed = Some(changed).filter(|changed| changed.right > 0);
    }

    /// Replaces an area with `pixels`, which are its rows.
    pub fn copy_area(&mut self, area: PixelArea, pixels: &[u8]) {
        for (y, row) in (area.top..).zip(pixels.chunks_exact(area.right - area.left)) {
            self.canvas[y * self.width..][area.left..area.right].copy_from_slice(row);
        }
        self.changed = Some(if self.changed.is_some() { self.whole() } else { area });
    }

    /// Shows the finished picture first, if a poster is requested.
    pub fn poster(&mut self, color: impl Fn(usize) -> u8) -> io::Result<()> {
        if !self.timing.poster {
            return Ok(());
        }
        self.paint(self.whole(), |pixel| Some(color(pixel)));
        self.queue_frame(SHORTEST_DELAY)
    }

    /// Ends one of the moving frames.
    pub fn advance(&mut self) -> io::Result<()> {
        let end_of = |frames: u32| {
            (u64::from(self.timing.get_moving_time()) * u64::from(frames)
                / u64::from(self.timing.count_moving_frames())) as u32
        };
        let delay = end_of(self.moving_frames_done + 1) - end_of(self.moving_frames_done);
        self.moving_frames_done += 1;
        match self.queue.back_mut().filter(|_| self.changed.is_none()) {
            Some(last) => last.delay += delay as u16,
            None => self.queue_frame(delay)?,
        }
        Ok(())
    }

    /// Holds on the finished picture.
    pub fn finish(mut self, color: impl Fn(usize) -> u8) -> io::Result<()> {
        self.paint(self.whole(), |pixel| Some(color(pixel)));
        self.queue_frame(self.timing.hold.max(SHORTEST_DELAY))?;
        self.write_frames(0, 0)?;
        self.encoder.into_inner().map(drop).map_err(to_io_error)
    }

    fn queue_frame(&mut self, delay: u32) -> io::Result<()> {
        self.write_frames(MAX_QUEUED_FRAMES, MAX_QUEUED_PIXELS)?;
        let area = self.changed.take().unwrap_or(PixelArea { left: 0, top: 0, right: 1, bottom: 1 });
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        let (mut pixels, mut changes, mut change_count) = (Vec::new(), vec![UNCHANGED; width * height], 0);
        let rows = (area.top..area.bottom).map(|y| y * self.width + area.left..y * self.width + area.right);
        for (row, changes) in rows.clone().zip(changes.chunks_exact_mut(width)) {
            let (now, before) = (&self.canvas[row.clone()], &mut self.shown[row]);
            change_count += run_vectorized(
                #[inline(always)]
                move || diff_row(now, before, changes),
            );
        }
        if change_count as u64 * 100 >= (SPARSE_PERCENTAGE * changes.len()) as u64 {
            pixels.reserve_exact(changes.len());
            rows.for_each(|row| pixels.extend_from_slice(&self.canvas[row]));
        }
        let [left, top, width, height] = [area.left, area.top, width, height].map(|length| length as u16);
        let frame = Frame {
            dispose: DisposalMethod::Keep,
            left,
            top,
            width,
            height,
            buffer: pixels.into(),
            ..Frame::default()
        };
        let pixel_count = changes.len();
        let frame = start_task(move || encode_smallest(Pending { frame, change_count, changes }));
        self.queue.push_back(QueuedFrame { frame, delay: delay as u16, pixel_count });
        Ok(())
    }

    /// Writes the oldest frames, until those that are left are within both limits.
    fn write_frames(&mut self, max_frames: usize, max_pixels: usize) -> io::Result<()> {
        while (self.queue.len() > max_frames
            || self.queue.iter().map(|queued| queued.pixel_count).sum::<usize>() > max_pixels)
            && let Some(QueuedFrame { frame, delay, .. }) = self.queue.pop_front()
        {
            let frame = Frame { delay, buffer: frame.buffer[..].into(), palette: None, ..**frame };
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_io_error)?;
        }
        Ok(())
    }
}

/// Writes the pixels of `now` that differ from `before` to `changes`, updates `before`, and counts them.
#[inline(always)]
fn diff_row(now: &[u8], before: &mut [u8], changes: &mut [u8]) -> usize {
    let mut change_count = 0u16;
    for index in 0..now.len().min(before.len()).min(changes.len()) {
        changes[index] = if now[index] == before[index] { UNCHANGED } else { now[index] };
        change_count += u16::from(now[index] != before[index]);
        before[index] = now[index];
    }
    change_count.into()
}

/// Tries the ways of leaving out unchanged pixels that could pay, and keeps the shortest.
fn encode_smallest(Pending { frame, change_count, changes }: Pending) -> Frame<'static> {
    let encode = |mut frame: Frame<'static>| {
        frame.buffer = compress_indices(&frame.buffer).into();
        frame
    };
    let sparse =
        |pixels: Vec<u8>| encode(Frame { buffer: pixels.into(), transparent: Some(UNCHANGED), palette: None, ..frame });
    if frame.buffer.is_empty() {
        return sparse(changes);
    }
    if change_count == changes.len() {
        return encode(frame);
    }
    // An unchanged pixel may also carry on a run of its own colour.
    let mut last = UNCHANGED;
    let running = changes.iter().zip(frame.buffer.iter()).map(|(&change, &pixel)| {
        last = if pixel == last { pixel } else { change };
        last
    });
    let (first, second) = if 2 * change_count < changes.len() {
        (sparse(running.collect()), sparse(changes))
    } else {
        (sparse(running.collect()), encode(frame))
    };
    if first.buffer.len() < second.buffer.len() { first } else { second }
}
