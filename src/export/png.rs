//! PNG. Bands are painted, packed and compressed side by side, and never all held at once.

use std::io::Write;
use std::ops::Range;

use png::{BitDepth, ColorType};
use zlib_rs::Strategy;

use crate::error::{Fault, Result};
use crate::export::deflate;
use crate::export::deflate::{Checksum, DeflateChunk};
use crate::export::raster::bands::{Raster, dimensions};
use crate::export::raster::canvas::{Direct, Indexed, Palette};
use crate::limits;
use crate::parallel::map_in_order;
use crate::scene::drawing::Drawing;
use crate::scene::tree::{Item, Scene};

const NO_FILTER: u8 = 0;
const UP_FILTER: u8 = 2;

/// Appends a row of indices at one bit depth.
type Packer = fn(&[u8], &mut Vec<u8>);

/// How a scene's pixels are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    /// For a few inks that do not overlap.
    Indexed,
    Full,
}

pub fn check(scene: &Scene, dpi: f64, colors: Colors) -> Result<()> {
    let [width, height] = dimensions(scene, dpi);
    let max_pixels = if colors == Colors::Indexed { limits::MAZE_PIXELS } else { limits::PAGE_PIXELS };
    if width.max(height) > limits::PNG_SIDE || width * height > max_pixels {
        return Err(Fault::ImageTooLarge { format: "PNG", width, height, max_pixels, max_side: limits::PNG_SIDE });
    }
    Ok(())
}

pub fn write(scene: &Scene, dpi: f64, colors: Colors, signature: &str, out: &mut dyn Write) -> Result<()> {
    let scene = &scene.on_sheet();
    let raster = Raster::new(scene, dpi);
    let mut header = Header::new(raster.width, raster.height, dpi);
    header.0.uncompressed_latin1_text.push(png::text_metadata::TEXtChunk::new("Software", signature));
    match (colors, &scene.background) {
        (Colors::Full, Some(paper)) => header.write(out, ColorType::Rgb, BitDepth::Eight, raster.bands(), |band| {
            encode_full_band::<3>(&raster, band, paper.rgb)
        }),
        (Colors::Full, None) => header.write(out, ColorType::Rgba, BitDepth::Eight, raster.bands(), |band| {
            encode_full_band::<4>(&raster, band, [255; 3])
        }),
        (Colors::Indexed, background) => {
            // In a huge maze of straight walls, smoothing two markers would double every pixel's bits.
            let is_sharp =
                |item: &Item| matches!(&item.drawing, Drawing::Lines { lines, .. } if lines.lattice().is_some());
            let huge =
                raster.width as u64 * raster.height as u64 > limits::GIF_PIXELS && scene.visible_items().any(is_sharp);
            let palette = Palette::new(&[scene], if huge { 1 } else { Palette::SMOOTH });
            let color =
                |index: usize| if background.is_some() { palette.color(index) } else { palette.entries[index].0 };
            header.0.palette = Some((0..palette.entries.len()).flat_map(color).collect());
            header.0.trns = background.is_none().then(|| palette.entries.iter().map(|entry| entry.1).collect());
            let (depth, pack): (_, Packer) = match palette.entries.len() {
                ..=2 => (BitDepth::One, pack::<8>),
                3..=4 => (BitDepth::Two, pack::<4>),
                5..=16 => (BitDepth::Four, pack::<2>),
                _ => (BitDepth::Eight, |row, packed| packed.extend_from_slice(row)),
            };
            header.write(out, ColorType::Indexed, depth, raster.bands(), |band| {
                let mut pixels = vec![0; raster.width * raster.rows(band).len()];
                raster.paint(band, &mut Indexed { palette: &palette, width: raster.width, pixels: &mut pixels });
                encode_indexed_band(&pixels, raster.width, depth, pack)
            })
        }
    }
}

/// Writes an RGB image whose rows `band` makes on demand.
pub fn write_rgb(
    [width, height]: [usize; 2],
    band: impl Fn(Range<usize>) -> Vec<u8> + Sync,
    out: &mut dyn Write,
) -> Result<()> {
    let rows = (200_000 / width).max(16);
    let piece = |number: usize| deflate_differences(&band(number * rows..height.min((number + 1) * rows)), 3 * width);
    Header(png::Info::with_size(width as u32, height as u32)).write(
        out,
        ColorType::Rgb,
        BitDepth::Eight,
        height.div_ceil(rows),
        piece,
    )
}

struct Header(png::Info<'static>);

impl Header {
    fn new(width: usize, height: usize, dpi: f64) -> Self {
        let (mut info, per_metre) = (png::Info::with_size(width as u32, height as u32), (dpi / 0.0254).round() as u32);
        info.pixel_dims = Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter });
        Self(info)
    }

    fn write(
        mut self,
        out: &mut dyn Write,
        color: ColorType,
        depth: BitDepth,
        bands: usize,
        band: impl Fn(usize) -> DeflateChunk + Sync,
    ) -> Result<()> {
        (self.0.color_type, self.0.bit_depth) = (color, depth);
        let encode = || {
            let mut writer = png::Encoder::with_info(out, self.0)?.write_header()?;
            let mut checksum = Checksum::new();
            writer.write_chunk(png::chunk::IDAT, &deflate::HEADER)?;
            map_in_order(bands, band, |piece| {
                checksum.add(&piece);
                writer.write_chunk(png::chunk::IDAT, &piece.bytes)
            })?;
            writer.write_chunk(png::chunk::IDAT, &checksum.trailer())?;
            writer.finish()
        };
        encode().map_err(|error| match error {
            png::EncodingError::IoError(error) => error.into(),
            other => std::io::Error::other(other).into(),
        })
    }
}

/// Packs `PER_BYTE` pixels into each byte, first pixel highest, with one multiplication.
fn pack<const PER_BYTE: usize>(row: &[u8], packed: &mut Vec<u8>) {
    let spread = (0..PER_BYTE)
        .fold(0u64, |all, pixel| all | 1 << (8 * (PER_BYTE - 1 - pixel) + 8 / PER_BYTE * (PER_BYTE - 1 - pixel)));
    let byte = |pixels: &[u8]| {
        let mut word = [0; 8];
        word[..pixels.len()].copy_from_slice(pixels);
        (u64::from_le_bytes(word).wrapping_mul(spread) >> (8 * (PER_BYTE - 1))) as u8
    };
    let (whole, rest) = row.as_chunks::<PER_BYTE>();
    packed.extend(whole.iter().map(|pixels| byte(pixels)));
    packed.extend((!rest.is_empty()).then(|| byte(rest)));
}

fn encode_indexed_band(pixels: &[u8], width: usize, depth: BitDepth, pack: Packer) -> DeflateChunk {
    let (row_bytes, height) = ((width * depth as usize).div_ceil(8), pixels.len() / width);
    let (mut data, mut above, mut repeats) = (Vec::with_capacity((row_bytes + 1) * height), None, 0);
    for row in pixels.chunks_exact(width) {
        if above.replace(row) == Some(row) {
            data.push(UP_FILTER);
            data.resize(data.len() + row_bytes, 0);
            repeats += 1;
        } else {
            data.push(NO_FILTER);
            pack(row, &mut data);
        }
    }
    // At a pixel a wall, the bytes are as random as the maze, and a search for matches finds none.
    let noise = depth == BitDepth::One && repeats == 0;
    DeflateChunk::new(&data, 2, if noise { Strategy::HuffmanOnly } else { Strategy::Default })
}

fn encode_full_band<const CHANNELS: usize>(raster: &Raster, band: usize, paper: [u8; 3]) -> DeflateChunk {
    let mut canvas = Direct::<CHANNELS>::new(raster.width, raster.rows(band).len(), paper);
    raster.paint(band, &mut canvas);
    deflate_differences(canvas.pixels.as_flattened(), raster.width * CHANNELS)
}

/// Stores each row but the first as its difference from the one above.
fn deflate_differences(pixels: &[u8], stride: usize) -> DeflateChunk {
    let mut data = Vec::with_capacity(pixels.len() + pixels.len() / stride);
    data.push(NO_FILTER);
    data.extend_from_slice(&pixels[..stride]);
    for (above, row) in pixels.chunks_exact(stride).zip(pixels[stride..].chunks_exact(stride)) {
        data.push(UP_FILTER);
        data.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
    }
    DeflateChunk::new(&data, 2, Strategy::Default)
}
