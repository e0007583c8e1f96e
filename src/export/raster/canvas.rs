//! What bands are painted on: palette indices for bare mazes, and full colour for pages.

use std::sync::OnceLock;

use crate::color::ink::Ink;
use crate::geometry::primitives::Transform;
use crate::scene::drawing::Drawing;
use crate::scene::tree::Scene;

/// Rows and columns count from the canvas's own corner.
pub trait Canvas {
    /// Paints the pixels that are marked 1.
    fn stamp(&mut self, y: usize, left: usize, marks: &[u8], ink: &Ink);
    fn blend(&mut self, y: usize, left: usize, coverage: &[u8], ink: &Ink);
    fn overlay(&mut self, y: usize, left: usize, pixels: impl Iterator<Item = [u8; 4]>);
}

pub fn mix_colors(under: [u8; 3], over: [u8; 3], strength: u8) -> [u8; 3] {
    [0, 1, 2].map(|n| {
        ((u32::from(over[n]) * u32::from(strength) + u32::from(under[n]) * u32::from(255 - strength) + 127) / 255) as u8
    })
}

/// The background at index 0, then each ink at a few strengths over it.
pub struct Palette {
    pub paper: [u8; 3],
    /// Each index's ink and its strength, up to 255.
    pub entries: Vec<([u8; 3], u8)>,
    /// By the index of a solid ink: the index that results from each index under it, at each coverage.
    blend_tables: Vec<OnceLock<Vec<[u8; 256]>>>,
}

impl Palette {
    /// Seven strengths are smooth to the eye, and let two inks fit in four bits.
    pub const SMOOTH: u32 = 7;

    pub fn new(scenes: &[&Scene], strengths: u32) -> Self {
        let paper = scenes[0].background.as_ref().map_or([255; 3], |ink| ink.rgb);
        let mut entries = vec![(paper, 0)];
        let mut nodes = Vec::new();
        scenes
            .iter()
            .flat_map(|scene| scene.visible_items())
            .for_each(|item| item.drawing.visit_nodes(Transform::IDENTITY, &mut |node, _| nodes.push(node)));
        for drawing in nodes {
            let sharp = matches!(drawing, Drawing::Lines { lines, .. } if lines.lattice().is_some());
            let Some(ink) =
                drawing.ink().filter(|ink| ink.rgb != paper || scenes[0].background.is_none() && *ink != &Ink::WHITE)
            else {
                continue;
            };
            for step in (if sharp { strengths } else { 1 }..=strengths).rev() {
                let entry = (ink.rgb, (255 * step / strengths) as u8);
                if !entries.contains(&entry) {
                    entries.push(entry);
                }
            }
        }
        Self { paper, blend_tables: vec![OnceLock::new(); entries.len()], entries }
    }

    /// The index that results where entry `solid` covers part of a pixel of entry `below`.
    fn blend_indices(&self, below: u8, solid: u8, coverage: u8) -> u8 {
        let ((under, strength), ink) = (self.entries[usize::from(below)], self.entries[usize::from(solid)].0);
        if solid == 0 {
            // The paper's own colour erases what is under it.
            return if coverage == 0 { below } else { self.find(under, strength.min(255 - coverage)) };
        }
        // Two inks have no mixtures. An edge on a pale tint is smoothed as if on paper.
        let is_pale =
            || self.color(below.into()).iter().zip(self.paper).all(|(amount, paper)| amount.abs_diff(paper) < 70);
        match self.find(ink, coverage) {
            0 => below,
            over if below == 0 || if under == ink { coverage > strength } else { is_pale() } => over,
            _ if under != ink && coverage >= 128 => solid,
            _ => below,
        }
    }

    fn get_blend_table(&self, ink: [u8; 3]) -> &[[u8; 256]] {
        let solid = self.find(ink, 255);
        let build_row =
            |below: usize| std::array::from_fn(|coverage| self.blend_indices(below as u8, solid, coverage as u8));
        self.blend_tables[usize::from(solid)].get_or_init(|| (0..self.entries.len()).map(build_row).collect())
    }

    pub fn color(&self, index: usize) -> [u8; 3] {
        mix_colors(self.paper, self.entries[index].0, self.entries[index].1)
    }

    /// The index nearest to an ink at a strength.
    fn find(&self, ink: [u8; 3], strength: u8) -> u8 {
        let of_ink = self.entries.iter().zip(0..).filter(|(entry, index)| entry.0 == ink || *index == 0);
        of_ink.min_by_key(|(entry, _)| entry.1.abs_diff(strength)).map_or(0, |found| found.1)
    }
}

pub struct Indexed<'a> {
    pub palette: &'a Palette,
    pub width: usize,
    pub pixels: &'a mut [u8],
}

impl Canvas for Indexed<'_> {
    fn stamp(&mut self, y: usize, left: usize, marks: &[u8], ink: &Ink) {
        let solid = self.palette.find(ink.rgb, 255);
        let pixels = self.pixels[y * self.width + left..].iter_mut().zip(marks);
        // Masks, because a conditional store is not vectorised.
        pixels.for_each(|(pixel, &mark)| *pixel ^= (*pixel ^ solid) & mark.wrapping_neg());
    }

    fn blend(&mut self, y: usize, left: usize, coverage: &[u8], ink: &Ink) {
        let table = self.palette.get_blend_table(ink.rgb);
        let chunks = self.pixels[y * self.width + left..].chunks_mut(32).zip(coverage.chunks(32));
        for (pixels, coverage) in chunks.filter(|chunk| *chunk.1 != [0; 32]) {
            if *coverage == [255; 32] && *pixels == [0; 32] {
                pixels.fill(table[0][255]);
                continue;
            }
            pixels
                .iter_mut()
                .zip(coverage)
                .for_each(|(pixel, &covered)| *pixel = table[usize::from(*pixel)][usize::from(covered)]);
        }
    }

    fn overlay(&mut self, y: usize, left: usize, pixels: impl Iterator<Item = [u8; 4]>) {
        for (pixel, [red, green, blue, alpha]) in self.pixels[y * self.width + left..].iter_mut().zip(pixels) {
            let color = mix_colors(self.palette.color(usize::from(*pixel)), [red, green, blue], alpha);
            let get_error = |&index: &usize| {
                self.palette.color(index).iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
            };
            *pixel = (0..self.palette.entries.len()).min_by_key(get_error).unwrap_or(0) as u8;
        }
    }
}

/// Red, green and blue, and alpha if there are four channels. Not premultiplied.
pub struct Direct<const CHANNELS: usize> {
    width: usize,
    pub pixels: Vec<[u8; CHANNELS]>,
}

impl<const CHANNELS: usize> Direct<CHANNELS> {
    pub fn new(width: usize, height: usize, [red, green, blue]: [u8; 3]) -> Self {
        Self { width, pixels: vec![std::array::from_fn(|channel| [red, green, blue, 0][channel]); width * height] }
    }

    pub fn over(width: usize, pixels: Vec<[u8; CHANNELS]>) -> Self {
        Self { width, pixels }
    }

    #[inline]
    fn put(pixel: &mut [u8; CHANNELS], ink: [u8; 3], mut strength: u8) {
        if let Some(alpha) = pixel.get_mut(3) {
            *alpha = strength + (u32::from(*alpha) * u32::from(255 - strength) / 255) as u8;
            strength = (u32::from(strength) * 255 / u32::from(*alpha).max(1)) as u8;
        }
        let mixed = if strength == 255 { ink } else { mix_colors([pixel[0], pixel[1], pixel[2]], ink, strength) };
        pixel[..3].copy_from_slice(&mixed);
    }

    /// Skips the blank stretches that make up most of a row.
    fn paint(&mut self, y: usize, left: usize, values: &[u8], gain: u8, ink: &Ink) {
        for (pixels, values) in self.pixels[y * self.width + left..]
            .chunks_mut(16)
            .zip(values.chunks(16))
            .filter(|(_, values)| *values != [0; 16])
        {
            pixels
                .iter_mut()
                .zip(values)
                .filter(|(_, value)| **value > 0)
                .for_each(|(pixel, value)| Self::put(pixel, ink.rgb, value * gain));
        }
    }
}

impl<const CHANNELS: usize> Canvas for Direct<CHANNELS> {
    fn stamp(&mut self, y: usize, left: usize, marks: &[u8], ink: &Ink) {
        self.paint(y, left, marks, 255, ink);
    }

    fn blend(&mut self, y: usize, left: usize, coverage: &[u8], ink: &Ink) {
        self.paint(y, left, coverage, 1, ink);
    }

    fn overlay(&mut self, y: usize, left: usize, pixels: impl Iterator<Item = [u8; 4]>) {
        self.pixels[y * self.width + left..]
            .iter_mut()
            .zip(pixels)
            .for_each(|(pixel, [red, green, blue, alpha])| Self::put(pixel, [red, green, blue], alpha));
    }
}
