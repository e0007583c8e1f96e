//! Evens out the lighting of a photograph, so that one threshold serves all of it.

use image::RgbImage;

use crate::parallel::map_in_parallel;

use crate::image_solver::tones::get_brightness;

/// Blocks along the longer side.
const BLOCK_COUNT: usize = 24;
/// Paper that varies by less than this is evenly lit.
const MIN_VARIATION: f32 = 28.0;

/// A copy with the paper equally light everywhere; none if the lighting is even, or the paper is dark.
pub fn level_lighting(image: &RgbImage) -> Option<RgbImage> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let side = width.max(height).div_ceil(BLOCK_COUNT).max(8);
    let (columns, rows) = (width.div_ceil(side), height.div_ceil(side));
    let pixels = image.as_chunks::<3>().0;
    let measure_block = |index: usize| {
        let span =
            |block: usize, length: usize| (block * side..length.min((block + 1) * side)).step_by((side / 16) | 1);
        let mut levels: Vec<u8> = span(index / columns, height)
            .flat_map(|y| span(index % columns, width).map(move |x| get_brightness(pixels[y * width + x])))
            .collect();
        levels.sort_unstable();
        [1, 10, 18].map(|twentieth| f32::from(levels[levels.len() * twentieth / 20]))
    };
    let blocks: Vec<[f32; 3]> = (0..columns * rows).map(measure_block).collect();
    let contrasting = blocks.iter().filter(|[low, _, high]| high - low > 30.0);
    if contrasting.clone().filter(|[low, median, high]| median - low > high - median).count() * 3
        < contrasting.count() * 2
    {
        return None;
    }
    // A closing, so that a block that lies wholly in a wall takes its neighbours' level.
    let filter = |levels: &[f32], combine: fn(f32, f32) -> f32| -> Vec<f32> {
        let near = |centre: usize, count: usize| centre.saturating_sub(1)..count.min(centre + 2);
        let combine_block = |index: usize| {
            near(index / columns, rows)
                .flat_map(|y| near(index % columns, columns).map(move |x| levels[y * columns + x]))
                .fold(levels[index], combine)
        };
        (0..levels.len()).map(combine_block).collect()
    };
    let paper = filter(&filter(&blocks.iter().map(|block| block[2]).collect::<Vec<_>>(), f32::max), f32::min);
    let lightest = paper.iter().copied().fold(0.0, f32::max);
    if paper.iter().filter(|&&level| level < lightest - MIN_VARIATION).count() * 10 < paper.len() {
        return None;
    }
    let locate = |at: usize, count: usize| {
        let position = ((at as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, (count - 1) as f32);
        (position as usize, (position as usize + 1).min(count - 1), position.fract())
    };
    let mut levelled = image.clone();
    map_in_parallel(levelled.chunks_mut(3 * width).enumerate(), |(y, row)| {
        let (upper, lower, down) = locate(y, rows);
        let levels: Vec<f32> = (0..columns)
            .map(|x| paper[upper * columns + x] * (1.0 - down) + paper[lower * columns + x] * down)
            .collect();
        for (x, pixel) in row.chunks_mut(3).enumerate() {
            let (left, right, across) = locate(x, columns);
            let gain = 240.0 / (levels[left] * (1.0 - across) + levels[right] * across).max(lightest / 5.0);
            pixel.iter_mut().for_each(|amount| *amount = (f32::from(*amount) * gain) as u8);
        }
    });
    Some(levelled)
}
