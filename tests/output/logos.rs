//! Logos look as they do in a browser.

use image::RgbImage;

use crate::support::{TestDirectory, ink, read_fixture};

fn build_svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{content}</svg>"#)
}

/// Counts the pixels near `rgb` in the page's footer.
fn count_near(image: &RgbImage, rgb: [u8; 3]) -> usize {
    let footer =
        image.enumerate_pixels().filter(|pixel| pixel.1 > image.height() * 9 / 10 && pixel.0 > image.width() / 2);
    footer.filter(|pixel| pixel.2.0.iter().zip(rgb).all(|(a, b)| a.abs_diff(b) <= 3)).count()
}

#[test]
fn opacity_clips_blending_links_and_the_view_box_are_honoured_in_every_format() {
    let directory = TestDirectory::new();
    RgbImage::from_pixel(8, 8, image::Rgb([200, 0, 200])).save(directory.path("badge.png")).unwrap();
    let blue = r##"<rect width="40" height="20" fill="#0000c8"/>"##;
    // The content, a colour that must show, one that must not, and whether it stays vectors.
    let cases = [
        (format!(r##"{blue}<circle cx="20" cy="10" r="9" fill="#fff" opacity=".5"/>"##), [128, 128, 228], [0, 200, 0], true),
        (format!(r##"{blue}<rect x="50" width="20" height="20" fill="#00c800"/>"##), [0, 0, 200], [0, 200, 0], true),
        (format!(r##"<clipPath id="c"><path d="M0 0H40V20Z"/></clipPath><g clip-path="url(#c)">{blue}<path d="M0 6V20H25Z" fill="#00c800"/></g>"##), [0, 0, 200], [0, 200, 0], true),
        (r##"<rect width="40" height="20" fill="#0ff"/><rect width="20" height="20" fill="#ff0" style="mix-blend-mode:multiply"/>"##.into(), [0, 255, 0], [255, 255, 0], false),
        (r#"<image href="badge.png" width="20" height="20"/>"#.into(), [200, 0, 200], [0, 200, 0], false),
    ];
    for (content, shown, hidden, is_vector) in cases {
        directory.write("logo.svg", build_svg(&content));
        directory.run("--layout page --logo logo.svg --dpi 96 --pdf p.pdf --png p.png --svg p.svg");
        directory.run("--layout page --logo logo.svg --printer lulu --pdf flat.pdf");
        for image in [
            directory.page("p.pdf", 1, 96.0),
            directory.read_image("p.png"),
            directory.read_image("p.svg"),
            directory.page("flat.pdf", 1, 96.0),
        ] {
            assert!(count_near(&image, shown) > 100 && count_near(&image, hidden) == 0, "{content}");
        }
        assert_eq!(directory.text("p.svg").contains("<image"), !is_vector, "{content}");
        assert!(
            !["/SMask", "/ExtGState"]
                .iter()
                .any(|key| String::from_utf8_lossy(&directory.bytes("flat.pdf")).contains(key))
        );
    }
}

#[test]
fn a_compressed_gradient_logo_is_cropped_to_its_ink() {
    let directory = TestDirectory::new();
    let svg = build_svg(
        r##"<linearGradient id="g"><stop stop-color="#00f"/><stop offset="1" stop-color="#0a0"/></linearGradient><rect x="15" y="8" width="8" height="4" fill="url(#g)"/>"##,
    );
    let mut compressed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut compressed, svg.as_bytes()).unwrap();
    directory.write("logo.svgz", compressed.finish().unwrap());
    directory.run("--layout page --logo logo.svgz --accent black --dpi 100 --png p.png");
    assert!(
        ink::pieces(&directory.read_image("p.png"), true, |pixel| pixel[0] < 20 && pixel[1].max(pixel[2]) > 90)[0]
            .span()
            > 50
    );
}

#[test]
fn a_missing_font_or_a_link_outside_the_directory_is_an_error_and_an_invisible_logo_a_notice() {
    let directory = TestDirectory::new();
    RgbImage::new(8, 8).save(directory.path("outside.png")).unwrap();
    for (content, expected) in [
        (r#"<text y="9" font-family="No Such Face">A</text>"#, "\"No Such Face\""),
        (r#"<image href="../outside.png" width="9" height="9"/>"#, "own directory"),
    ] {
        directory.write("art/logo.svg", build_svg(content));
        assert!(directory.expect_failure("--pdf p.pdf --logo art/logo.svg", 1).contains(expected));
    }
    directory.write("white.svg", build_svg(r#"<circle r="9" fill="white"/>"#));
    assert!(directory.run("--layout page --pdf p.pdf --logo white.svg").contains("cannot be seen"));
    assert!(!directory.run("--layout page --pdf p.pdf --logo white.svg --background navy").contains("cannot be seen"));
}

#[test]
fn an_images_profile_is_applied_and_a_cmyk_jpeg_is_embedded_as_it_is() {
    use image::ImageEncoder;
    let directory = TestDirectory::new();
    let mut encoder = image::codecs::png::PngEncoder::new(std::fs::File::create(directory.path("wide.png")).unwrap());
    encoder.set_icc_profile(moxcms::ColorProfile::new_adobe_rgb().encode().unwrap()).unwrap();
    encoder.write_image(&[100, 150, 100].repeat(64), 8, 8, image::ExtendedColorType::Rgb8).unwrap();
    directory.run("--layout page --logo wide.png --dpi 96 --png p.png");
    assert!(count_near(&directory.read_image("p.png"), [66, 151, 97]) > 100);

    let jpeg = read_fixture("cmyk.jpg");
    directory.write("cmyk.jpg", &jpeg);
    directory.run("--layout page --logo cmyk.jpg --printer shop --pdf p.pdf");
    assert!(directory.bytes("p.pdf").windows(jpeg.len()).any(|bytes| bytes == jpeg));
}
