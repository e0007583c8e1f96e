//! Reads a bitmap as a drawing of flat colours.

use std::cmp::Reverse;

use image::RgbaImage;

use crate::assets::svg_art::EMPTY_DRAWING;
use crate::grid::mesh_data::{BACKGROUND, Coloring};
use crate::meshing::artwork::{Artwork, get_color_distance};
use crate::meshing::vectorize::vectorize_labels;
use crate::scene::image::resize_image;

/// Bitmaps are scaled to this range along their longer side.
const WORKING_SIDES: [u32; 2] = [300, 720];
const MAX_COLORS: usize = 20;
/// Colours nearer than this are one.
const CLUSTER_DISTANCE: u32 = 54;
/// Neighbours nearer than this are the same flat colour.
const FLAT_DISTANCE: u32 = 14;
const UNLABELLED: u8 = u8::MAX;
const TRANSPARENT: u8 = u8::MAX - 1;

fn get_rgb(pixel: [u8; 4]) -> [u8; 3] {
    [pixel[0], pixel[1], pixel[2]]
}

/// The commonest colours of `pixels`, commonest first.
fn find_palette(pixels: impl Iterator<Item = [u8; 3]>) -> Vec<[u8; 3]> {
    let mut bins = vec![(0usize, [0usize; 3]); 1 << 12];
    for rgb in pixels {
        let bin = &mut bins[rgb.iter().fold(0, |index, &amount| index << 4 | usize::from(amount >> 4))];
        *bin = (bin.0 + 1, [0, 1, 2].map(|channel| bin.1[channel] + usize::from(rgb[channel])));
    }
    let total: usize = bins.iter().map(|bin| bin.0).sum();
    bins.sort_by_key(|bin| Reverse(bin.0));
    let mut palette = Vec::new();
    for rgb in
        bins.iter().take_while(|bin| bin.0 * 2000 > total).map(|(count, sums)| sums.map(|sum| (sum / count) as u8))
    {
        if palette.len() < MAX_COLORS && palette.iter().all(|&other| get_color_distance(other, rgb) > CLUSTER_DISTANCE)
        {
            palette.push(rgb);
        }
    }
    palette
}

pub fn convert_bitmap_art(image: RgbaImage) -> Result<Artwork, String> {
    let resize = |image: RgbaImage, longest: u32| {
        let [width, height] = [image.width(), image.height()].map(|side| {
            (u64::from(side) * u64::from(longest)).div_ceil(image.width().max(image.height()).into()) as u32
        });
        resize_image(&image, width, height)
    };
    let image =
        if image.width().max(image.height()) > WORKING_SIDES[1] { resize(image, WORKING_SIDES[1]) } else { image };
    let flat_pixels = list_flat_pixels(&image);
    let palette = find_palette(
        image
            .as_chunks::<4>()
            .0
            .iter()
            .zip(&flat_pixels)
            .filter(|(pixel, is_flat)| **is_flat && pixel[3] >= 128)
            .map(|(pixel, _)| get_rgb(*pixel)),
    );
    let flat_count = flat_pixels.iter().filter(|&&is_flat| is_flat).count();
    let is_noisy = flat_count * 100 < flat_pixels.len() * 40 && flat_pixels.len() > 5_000;
    let image =
        if image.width().max(image.height()) < WORKING_SIDES[0] { resize(image, WORKING_SIDES[0]) } else { image };
    let (width, pixels) = (image.width() as usize, image.as_chunks::<4>().0);
    let find_nearest = |rgb: [u8; 3]| {
        palette
            .iter()
            .zip(0u8..)
            .map(|(&color, index)| (get_color_distance(color, rgb), index))
            .min()
            .unwrap_or((u32::MAX, 0))
    };
    let mut error_sum = 0;
    let label_pixel = |(&pixel, is_flat): (&[u8; 4], bool)| match find_nearest(get_rgb(pixel)) {
        _ if pixel[3] < 128 => TRANSPARENT,
        (error, index) => {
            error_sum += u64::from(error.min(200));
            if is_flat || error < FLAT_DISTANCE { index } else { UNLABELLED }
        }
    };
    let mut labels: Vec<u8> = pixels.iter().zip(list_flat_pixels(&image)).map(label_pixel).collect();
    let border: Vec<u8> = labels[..width]
        .iter()
        .chain(&labels[labels.len() - width..])
        .chain(labels.iter().step_by(width))
        .chain(labels[width - 1..].iter().step_by(width))
        .copied()
        .collect();
    let is_most_of_border = |label: &u8| border.iter().filter(|other| *other == label).count() * 10 > border.len() * 6;
    let has_transparency = labels.iter().filter(|&&label| label == TRANSPARENT).count() * 50 > labels.len();
    let background =
        if has_transparency { Some(TRANSPARENT) } else { (0..palette.len() as u8).find(is_most_of_border) };
    if is_noisy || error_sum > pixels.len() as u64 * if background.is_some() { 30 } else { 12 } {
        return Err("it looks like a photograph; --art takes an SVG, or a bitmap of a few flat colours. For a photograph use --photo, or --mask for its outline".into());
    }
    // A smoothed edge is a mixture of its two sides, so it takes the nearer of the colours beside it.
    let mut pending: Vec<usize> = (0..labels.len()).filter(|&index| labels[index] == UNLABELLED).collect();
    for reach in [1, 2, 3] {
        let choose = |&index: &usize| {
            let nearby = [1, width - 1, width, width + 1].into_iter().flat_map(|step| {
                (1..=reach + 1).flat_map(move |count| [index.wrapping_sub(step * count), index + step * count])
            });
            let colors = nearby.filter_map(|other| labels.get(other)).filter_map(|&label| {
                Some((get_color_distance(*palette.get(usize::from(label))?, get_rgb(pixels[index])), label))
            });
            colors
                .min()
                .map_or(if reach == 3 { find_nearest(get_rgb(pixels[index])).1 } else { UNLABELLED }, |nearest| {
                    nearest.1
                })
        };
        let chosen: Vec<u8> = pending.iter().map(choose).collect();
        pending.iter().zip(chosen).for_each(|(&index, label)| labels[index] = label);
        pending.retain(|&index| labels[index] == UNLABELLED);
    }
    let get_label = |x: usize, y: usize| {
        Some(labels[y * width + x])
            .filter(|&label| label != TRANSPARENT && Some(label) != background)
            .map_or(BACKGROUND, u32::from)
    };
    vectorize_labels([width, labels.len() / width], get_label, palette.clone(), Coloring::Own)
        .ok_or_else(|| EMPTY_DRAWING.into())
}

/// True for each pixel that has the colour of its four neighbours.
fn list_flat_pixels(image: &RgbaImage) -> Vec<bool> {
    let (width, pixels) = (image.width() as usize, image.as_chunks::<4>().0);
    let is_like =
        |a: [u8; 4], b: [u8; 4]| a[3].max(b[3]) < 128 || get_color_distance(get_rgb(a), get_rgb(b)) < FLAT_DISTANCE;
    let is_flat = |index: usize| {
        [index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width]
            .into_iter()
            .filter_map(|other| pixels.get(other))
            .all(|&other| is_like(pixels[index], other))
    };
    (0..pixels.len()).map(is_flat).collect()
}
