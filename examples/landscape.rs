//! Draws the photo-like image of the client's calendar: `cargo run --release --example landscape`.

use image::{Rgb, RgbImage};

const SIZE: [u32; 2] = [2400, 2000];
const RIDGE_COUNT: u32 = 6;

fn mix_colors(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// The height of ridge `index` at `x`, from the top, as a sum of ever finer waves.
fn get_ridge_height(index: u32, x: f32) -> f32 {
    let get_wave = |octave: i32| {
        (x * 4.0 * 1.93f32.powi(octave) + (index * 37 + octave as u32 * 11) as f32).sin().abs() * 0.52f32.powi(octave)
    };
    0.4 + 0.075 * index as f32 + 0.075 * (0..8).map(get_wave).sum::<f32>() - 0.06
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let image = RgbImage::from_fn(SIZE[0], SIZE[1], |column, row| {
        let (x, y) = (column as f32 / SIZE[1] as f32, row as f32 / SIZE[1] as f32);
        let sun_distance = (x - 0.63).hypot(y - 0.38);
        let mut color = mix_colors([62.0, 104.0, 160.0], [250.0, 190.0, 150.0], y / 0.48);
        color = mix_colors(color, [255.0, 246.0, 214.0], (0.04 / sun_distance).powf(1.3));
        for index in 0..RIDGE_COUNT {
            let depth = y - get_ridge_height(index, x);
            let rock = mix_colors([176.0, 138.0, 152.0], [14.0, 34.0, 52.0], index as f32 / (RIDGE_COUNT - 1) as f32);
            let misty = mix_colors(
                rock,
                [226.0, 190.0, 180.0],
                (depth * 3.2).min(0.5) * (1.0 - index as f32 / RIDGE_COUNT as f32),
            );
            color = mix_colors(color, misty, depth * SIZE[1] as f32 / 2.0);
        }
        Rgb(color.map(|amount| amount as u8))
    });
    let file = std::fs::File::create(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/landscape.jpg"))?;
    Ok(image::codecs::jpeg::JpegEncoder::new_with_quality(std::io::BufWriter::new(file), 85).encode_image(&image)?)
}
