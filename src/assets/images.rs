//! Decodes PNG, JPEG, GIF, WebP and BMP, within the limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::limits;
use crate::parallel::try_map_in_parallel;
use crate::scene::image::{Image, JpegSource};

/// Turned upright by its EXIF orientation.
pub fn decode_image(bytes: &[u8]) -> Result<DynamicImage, String> {
    let unreadable = |error: image::ImageError| {
        format!("not a whole PNG, JPEG, GIF, WebP or BMP image ({})", error.to_string().trim().replace('\n', " "))
    };
    let format = image::guess_format(bytes).map_err(unreadable)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(format!(
            "{width}x{height} is past the limit of {} megapixels; scale it down",
            limits::IMAGE_PIXELS / 1_000_000
        ));
    }
    // The JPEG decoder would paint the missing part of a cut-off file grey.
    let last_marker = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    if format == image::ImageFormat::Jpeg
        && last_marker(0xD9)
            .is_none_or(|end| !bytes[..end].windows(2).any(|pair| pair == [0xFF, 0xDA]) || end < bytes.len() / 8)
    {
        return Err("this JPEG is cut off; save or download it again".into());
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// As [`decode_image`], but in sRGB, and with a JPEG's own data.
pub fn decode_color_image(bytes: &[u8]) -> Result<Image, String> {
    let mut pixels = decode_image(bytes)?.into_rgba8();
    let mut decoder =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok().and_then(|reader| reader.into_decoder().ok());
    let icc = decoder.as_mut().and_then(|decoder| decoder.icc_profile().ok()?);
    let create_transform = |icc: &Vec<u8>| {
        let profile = moxcms::ColorProfile::new_from_slice(icc)
            .ok()
            .filter(|profile| profile.color_space == moxcms::DataColorSpace::Rgb)?;
        profile
            .create_transform_8bit(
                moxcms::Layout::Rgba,
                &moxcms::ColorProfile::new_srgb(),
                moxcms::Layout::Rgba,
                Default::default(),
            )
            .ok()
    };
    if let Some(transform) = icc.as_ref().and_then(create_transform) {
        try_map_in_parallel(pixels.chunks_mut(1 << 18), |chunk| {
            let source = chunk.to_vec();
            transform.transform(&source, chunk)
        })
        .map_err(|error| format!("its colour profile cannot be applied ({error})"))?;
    }
    let orientation = decoder
        .and_then(|mut decoder| decoder.orientation().ok())
        .unwrap_or(image::metadata::Orientation::NoTransforms);
    Ok(Image { pixels, jpeg: extract_jpeg(bytes).map(|jpeg| JpegSource { orientation, icc, ..jpeg }) })
}

/// The segments that decoding needs (ITU T.81, annex B), up to the end of the first image.
fn extract_jpeg(bytes: &[u8]) -> Option<JpegSource> {
    let mut rest = bytes.strip_prefix(&[0xFF, 0xD8])?;
    let mut jpeg = JpegSource {
        bytes: vec![0xFF, 0xD8],
        size: [0; 2],
        channel_count: 0,
        is_inverted: false,
        orientation: image::metadata::Orientation::NoTransforms,
        icc: None,
    };
    let mut is_adobe = false;
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != 0xD9
    {
        let mut length = 2 + usize::from(u16::from_be_bytes([high, low]));
        if marker == 0xDA {
            length += rest
                .get(length..)?
                .windows(2)
                .position(|pair| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7))?;
        }
        let segment;
        (segment, rest) = rest.split_at_checked(length)?;
        if let (0xC0..=0xC2, &[_, _, _, _, 8, height_high, height_low, width_high, width_low, channel_count, ..]) =
            (marker, segment)
        {
            (jpeg.size, jpeg.channel_count) = (
                [[width_high, width_low], [height_high, height_low]].map(|side| u16::from_be_bytes(side).into()),
                channel_count,
            );
        }
        is_adobe |= marker == 0xEE;
        let is_profile = marker == 0xE2 && segment[4..].starts_with(b"ICC_PROFILE");
        if !matches!(marker, 0xE1..=0xED | 0xEF | 0xFE) || is_profile {
            jpeg.bytes.extend(segment);
        }
    }
    jpeg.bytes.extend([0xFF, 0xD9]);
    jpeg.is_inverted = is_adobe && jpeg.channel_count == 4;
    (matches!(jpeg.channel_count, 1 | 3 | 4) && rest.starts_with(&[0xFF, 0xD9])).then_some(jpeg)
}
