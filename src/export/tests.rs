//! One scene with nested groups and two images, in each format, read back by other decoders.

use std::sync::Arc;

use image::RgbaImage;
use resvg::usvg;

use crate::assets::svg_reader::render_svg;
use crate::color::ink::{ColorMode, Ink};
use crate::export::pdf::document::write_pdf;
use crate::export::pdf::options::PdfOptions;
use crate::export::png::Colors;
use crate::export::svg;
use crate::export::svg::Measure;
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Transform, point};
use crate::scene::drawing::{Clip, Drawing, Group};
use crate::scene::tree::{Layer, Scene};

const DPI: f64 = 72.0;

fn build_scene() -> Scene {
    let fill = |left, rgb| Drawing::fill(Path::rect(Rect::new(left, 0.0, 10.0, 10.0)), &Ink::screen(rgb));
    let image = |left, rgb: [u8; 3]| Drawing::Image {
        image: Arc::new(RgbaImage::from_pixel(2, 2, image::Rgba([rgb[0], rgb[1], rgb[2], 255])).into()),
        area: Rect::new(left, 30.0, 10.0, 10.0),
    };
    let translucent =
        Group { opacity: 0.5, ..Group::new(Transform::IDENTITY, vec![fill(0.0, [255, 0, 0]), fill(5.0, [0, 0, 255])]) };
    let clip = Some(Clip { path: Arc::new(Path::rect(Rect::new(0.0, 0.0, 20.0, 5.0))), even_odd: false });
    let outer =
        Group { clip, ..Group::new(Transform { origin: point(4.0, 4.0), scale: 2.0 }, vec![translucent.into()]) };
    let mut scene = Scene::new(Rect::new(0.0, 0.0, 40.0, 40.0), Some(Ink::WHITE));
    [outer.into(), image(0.0, [0, 200, 0]), image(20.0, [90, 0, 90])]
        .into_iter()
        .for_each(|drawing| scene.add(Layer::Logo, drawing));
    scene
}

#[track_caller]
fn assert_shows_the_scene(get_pixel: impl Fn(usize) -> [u8; 3]) {
    let samples = [
        ((8, 8), [255, 127, 127]),
        ((18, 8), [127, 127, 255]),
        ((8, 18), [255; 3]),
        ((2, 2), [255; 3]),
        ((5, 35), [0, 200, 0]),
        ((25, 35), [90, 0, 90]),
    ];
    for ((x, y), expected) in samples {
        let actual = get_pixel(y * 40 + x);
        assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{actual:?} at {x},{y}");
    }
}

#[test]
fn a_png_has_transforms_clips_opacity_and_each_image() {
    let mut bytes = Vec::new();
    crate::export::png::write(&build_scene(), DPI, Colors::Full, "", &mut bytes).unwrap();
    let image = image::load_from_memory(&bytes).unwrap().into_rgb8();
    assert_shows_the_scene(|index| image.as_chunks::<3>().0[index]);
}

#[test]
fn an_svg_has_transforms_clips_opacity_and_each_image() {
    let mut bytes = Vec::new();
    svg::write(&build_scene(), "", Measure::Pixels { dpi: DPI }, false, &mut bytes).unwrap();
    let image = render_svg(&usvg::Tree::from_data(&bytes, &Default::default(), &Default::default()).unwrap(), 40.0);
    assert_shows_the_scene(|index| std::array::from_fn(|channel| image.as_raw()[4 * index + channel]));
}

#[test]
fn a_pdf_has_transforms_clips_opacity_and_each_image() {
    let options = PdfOptions {
        seed: 0,
        title: "",
        language: "en",
        layer_name: "",
        color_mode: ColorMode::Rgb,
        outline_text: false,
        plain: false,
        is_flat: false,
        profile: None,
    };
    let mut bytes = Vec::new();
    write_pdf(&[build_scene()], options, &mut bytes).unwrap();
    let pdf = hayro::hayro_syntax::Pdf::new(bytes).unwrap();
    let pixmap = hayro::render_pdf(&pdf, 1.0, Default::default(), &Default::default(), None).unwrap().remove(0);
    assert_shows_the_scene(|index| {
        let pixel = pixmap.data()[index];
        [pixel.r, pixel.g, pixel.b].map(|amount| amount.saturating_add(255 - pixel.a))
    });
}
