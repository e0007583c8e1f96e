//! A raster image in a scene.

use image::RgbaImage;
use image::metadata::Orientation;

use crate::geometry::primitives::Rect;

/// A JPEG's own data, which a PDF can hold without recompression.
pub struct JpegSource {
    /// Without EXIF, XMP or comments, and so without a location.
    pub bytes: Vec<u8>,
    pub size: [u32; 2],
    pub channel_count: u8,
    /// Adobe's programs store CMYK inverted.
    pub is_inverted: bool,
    pub orientation: Orientation,
    pub icc: Option<Vec<u8>>,
}

pub struct Image {
    /// Upright, in sRGB.
    pub pixels: RgbaImage,
    pub jpeg: Option<JpegSource>,
}

impl From<RgbaImage> for Image {
    fn from(pixels: RgbaImage) -> Self {
        Self { pixels, jpeg: None }
    }
}

impl Image {
    pub fn get_frame(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixels.width().into(), self.pixels.height().into())
    }
}

/// Scales with premultiplied alpha, so that the colour of transparent pixels does not bleed.
pub fn resize_image(image: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let mut premultiplied = image.clone();
    for pixel in premultiplied.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let color = tiny_skia::ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
    }
    let mut resized = image::imageops::resize(&premultiplied, width, height, image::imageops::FilterType::Triangle);
    for pixel in resized.pixels_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
        let alpha = u32::from(pixel[3]);
        pixel.0[..3]
            .iter_mut()
            .for_each(|amount| *amount = ((u32::from(*amount) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
    resized
}
