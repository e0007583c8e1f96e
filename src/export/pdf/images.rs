//! Image objects (ISO 32000, 8.9).

use image::metadata::Orientation;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use crate::color::ink::{ColorMode, Ink};
use crate::export::pdf::options::PdfOptions;
use crate::export::pdf::streams::{build_flate_stream, compress};
use crate::export::raster::canvas::mix_colors;
use crate::geometry::primitives::{Rect, point};
use crate::parallel::map_in_parallel;
use crate::scene::image::{Image, JpegSource};

/// The colour that an image is flattened on, for a printer that takes no transparency.
pub type Backdrop = Option<[u8; 3]>;

/// The JPEG data, if the colour mode lets it go into the file as it is.
fn get_usable_jpeg(image: &Image, mode: ColorMode) -> Option<&JpegSource> {
    image
        .jpeg
        .as_ref()
        .filter(|jpeg| matches!((jpeg.channel_count, mode), (1, _) | (3, ColorMode::Rgb) | (4, ColorMode::Cmyk)))
}

/// The matrix that puts an image's stored samples upright in `area`.
pub fn get_image_matrix(image: &Image, mode: ColorMode, area: Rect) -> [f64; 6] {
    // Where the stored bottom left, bottom right and top left lie, as shares of the area with y downwards.
    let corners = match get_usable_jpeg(image, mode).map_or(Orientation::NoTransforms, |jpeg| jpeg.orientation) {
        Orientation::NoTransforms => [(0, 1), (1, 1), (0, 0)],
        Orientation::FlipHorizontal => [(1, 1), (0, 1), (1, 0)],
        Orientation::Rotate180 => [(1, 0), (0, 0), (1, 1)],
        Orientation::FlipVertical => [(0, 0), (1, 0), (0, 1)],
        Orientation::Rotate90 => [(0, 0), (0, 1), (1, 0)],
        Orientation::Rotate90FlipH => [(1, 0), (1, 1), (0, 0)],
        Orientation::Rotate270 => [(1, 1), (1, 0), (0, 1)],
        Orientation::Rotate270FlipH => [(0, 1), (0, 0), (1, 1)],
    };
    let [origin, right, up] =
        corners.map(|(x, y)| area.corner() + point(area.width() * f64::from(x), area.height() * f64::from(y)));
    [right.x - origin.x, right.y - origin.y, up.x - origin.x, up.y - origin.y, origin.x, origin.y]
}

fn describe_image([width, height]: [u32; 2], channel_count: u8) -> Dictionary {
    let space = ["DeviceGray", "DeviceRGB", "DeviceCMYK"][usize::from(channel_count / 2)];
    dictionary! { "Type" => "XObject", "Subtype" => "Image", "Width" => width, "Height" => height, "ColorSpace" => space, "BitsPerComponent" => 8 }
}

pub fn add_image(document: &mut Document, image: &Image, backdrop: Backdrop, options: PdfOptions) -> ObjectId {
    if let Some(jpeg) = get_usable_jpeg(image, options.color_mode) {
        let mut entries = describe_image(jpeg.size, jpeg.channel_count);
        entries.set("Filter", "DCTDecode");
        if jpeg.is_inverted {
            entries.set("Decode", [1, 0, 1, 0, 1, 0, 1, 0].map(Object::from).to_vec());
        }
        if let Some(icc) = jpeg.icc.as_ref().filter(|_| jpeg.channel_count == 3) {
            let profile = document.add_object(build_flate_stream(dictionary! { "N" => 3 }, [compress(icc)]));
            entries.set("ColorSpace", vec!["ICCBased".into(), profile.into()]);
        }
        return document.add_object(Stream::new(entries, jpeg.bytes.clone()));
    }
    let (pixels, size) = (image.pixels.as_chunks::<4>().0, image.pixels.dimensions().into());
    let encode = |channel_count: u8, convert: &(dyn Fn([u8; 4]) -> [u8; 4] + Sync)| {
        let encode_chunk = |chunk: &[[u8; 4]]| {
            compress(
                &chunk
                    .iter()
                    .flat_map(|&pixel| convert(pixel).into_iter().take(channel_count.into()))
                    .collect::<Vec<_>>(),
            )
        };
        // qpdf warns of a valid stream whose pieces end exactly where its 64 KiB buffer does.
        build_flate_stream(describe_image(size, channel_count), map_in_parallel(pixels.chunks(250_000), encode_chunk))
    };
    let is_masked = backdrop.is_none() && pixels.iter().any(|pixel| pixel[3] < 255);
    let flatten = |[red, green, blue, alpha]: [u8; 4]| {
        mix_colors(backdrop.unwrap_or([255; 3]), [red, green, blue], if is_masked { 255 } else { alpha })
    };
    let separation = options.get_separation();
    let mut stream = match options.color_mode {
        ColorMode::Rgb => encode(3, &|pixel| {
            let [red, green, blue] = flatten(pixel);
            [red, green, blue, 0]
        }),
        // In a photograph, greys of black alone would show as blotches.
        ColorMode::Cmyk if image.jpeg.is_some() => encode(4, &|pixel| separation.separate_pixel(flatten(pixel))),
        ColorMode::Cmyk => encode(4, &|pixel| separation.separate_flat(flatten(pixel))),
        ColorMode::Grey => encode(1, &|pixel| [(Ink::screen(flatten(pixel)).lightness() * 255.0 + 0.5) as u8; 4]),
    };
    if is_masked {
        stream.dict.set("SMask", document.add_object(encode(1, &|pixel| [pixel[3]; 4])));
    }
    document.add_object(stream)
}
