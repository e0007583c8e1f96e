//! Reduces full-colour pictures to one palette. Flat colours stay exact.

use std::cmp::Reverse;

use rayon::slice::ParallelSliceMut;

use crate::export::raster::bands::Raster;
use crate::export::raster::canvas::Direct;
use crate::parallel::map_in_parallel;
use crate::scene::tree::Scene;

/// A colour and the number of pixels that have it.
type Count = ([u8; 3], u64);

fn get_squared_distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

pub fn find_nearest_color(palette: &[[u8; 3]], rgb: [u8; 3]) -> u8 {
    (0..palette.len()).min_by_key(|&index| get_squared_distance(palette[index], rgb)).unwrap_or(0) as u8
}

/// Colours that one palette entry stands for.
struct Cluster {
    counts: Vec<Count>,
    mean: [f64; 3],
    /// The sum of squared errors in each channel.
    errors: [f64; 3],
}

impl Cluster {
    fn new(counts: Vec<Count>) -> Self {
        let sum = |get_value: &dyn Fn([u8; 3]) -> f64| {
            counts.iter().map(|&(rgb, count)| get_value(rgb) * count as f64).sum::<f64>()
        };
        let mean = [0, 1, 2].map(|channel| sum(&|rgb| rgb[channel].into()) / sum(&|_| 1.0));
        let errors = [0, 1, 2].map(|channel| sum(&|rgb| (f64::from(rgb[channel]) - mean[channel]).powi(2)));
        Self { counts, mean, errors }
    }

    fn get_color(&self) -> [u8; 3] {
        let total: u64 = self.counts.iter().map(|count| count.1).sum();
        let dominant = self.counts.iter().find(|count| 2 * count.1 > total);
        dominant.map_or(self.mean.map(|amount| amount.round() as u8), |count| count.0)
    }
}

/// A picture as runs of one colour: the colour's 24 bits, and a length.
pub type PixelRuns = Vec<(u32, u32)>;

fn pack_color([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// Only one band is held as pixels at a time.
pub fn render_runs(scene: &Scene, dpi: f64) -> PixelRuns {
    let (raster, paper) = (Raster::new(scene, dpi), scene.background.as_ref().map_or([255; 3], |ink| ink.rgb));
    let mut runs = Vec::new();
    for band in 0..raster.bands() {
        let mut canvas = Direct::<3>::new(raster.width, raster.rows(band).len(), paper);
        raster.paint(band, &mut canvas);
        runs.extend(canvas.pixels.chunk_by(|a, b| a == b).map(|run| (pack_color(run[0]), run.len() as u32)));
    }
    runs
}

/// Up to `max_count` colours, and each picture as indices into them. The cluster with the largest error is split each time.
pub fn quantize_pictures(runs: &[PixelRuns], max_count: usize) -> (Vec<[u8; 3]>, Vec<Vec<u8>>) {
    let mut sorted = runs.concat();
    sorted.par_sort_unstable_by_key(|run| run.0);
    let get_count = |runs: &[(u32, u32)]| {
        let [_, rgb @ ..] = runs[0].0.to_be_bytes();
        (rgb, runs.iter().map(|run| u64::from(run.1)).sum())
    };
    let mut clusters = vec![Cluster::new(sorted.chunk_by(|a, b| a.0 == b.0).map(get_count).collect())];
    while clusters.len() < max_count {
        let errors = clusters
            .iter()
            .enumerate()
            .flat_map(|(index, cluster)| [0, 1, 2].map(|channel| (cluster.errors[channel], index, channel)));
        let Some((_, index, channel)) = errors.filter(|error| error.0 > 0.1).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let Cluster { counts, mean, .. } = clusters.swap_remove(index);
        let (lower, upper) = counts.into_iter().partition(|count| f64::from(count.0[channel]) < mean[channel]);
        clusters.extend([lower, upper].map(Cluster::new));
    }
    // A frame's codes are as wide as its highest index, so the commonest colours come first.
    clusters.sort_by_cached_key(|cluster| Reverse(cluster.counts.iter().map(|count| count.1).sum::<u64>()));
    // Pages of this table that no colour touches are never allocated.
    let mut indices = vec![0u8; 1 << 24];
    for (index, cluster) in clusters.iter().enumerate() {
        cluster.counts.iter().for_each(|count| indices[pack_color(count.0) as usize] = index as u8);
    }
    let expand = |runs: &PixelRuns| {
        let mut picture = Vec::with_capacity(runs.iter().map(|run| run.1 as usize).sum());
        runs.iter().for_each(|&(rgb, length)| picture.resize(picture.len() + length as usize, indices[rgb as usize]));
        picture
    };
    (clusters.iter().map(Cluster::get_color).collect(), map_in_parallel(runs, expand))
}
