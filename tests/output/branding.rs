//! A client's footer, photo, logos and QR code, and the options of one month.

use image::{ImageEncoder, Rgb, RgbImage};

use crate::support::{TestDirectory, ink};

/// Red on the left and blue on the right, with EXIF data that says to turn it clockwise.
fn encode_photo() -> Vec<u8> {
    let image = RgbImage::from_fn(1600, 1600, |x, _| Rgb(if x < 800 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder
        .set_exif_metadata(b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0LOCATION".to_vec())
        .unwrap();
    encoder.encode_image(&image).unwrap();
    bytes
}

#[test]
fn a_photo_is_upright_embedded_once_unchanged_and_without_its_metadata() {
    let (directory, photo) = (TestDirectory::new(), encode_photo());
    directory.write("photo.jpg", &photo);
    directory.run("--pdf c.pdf --months 3 --photo photo.jpg");
    let pdf = directory.bytes("c.pdf");
    let count = |part: &[u8]| pdf.windows(part.len()).filter(|window| *window == part).count();
    assert_eq!((count(&photo[photo.len() - 20_000..]), count(b"LOCATION")), (1, 0));
    for page in 1..=4 {
        let image = directory.page("c.pdf", page, 40.0);
        let [red, blue] = [0, 2].map(|channel| {
            ink::pieces(&image, false, |pixel| pixel[channel] > 240 && pixel[1] < 15 && pixel[2 - channel] < 15)[0]
                .extent
        });
        assert!(red[3] < blue[1] && red[2] - red[0] > 80, "page {page}: {red:?} {blue:?}");
    }
    assert!(directory.expect_failure("--pdf shop.pdf --printer shop --paper a3 --photo photo.jpg", 2).contains("dpi"));
}

#[test]
fn a_footer_and_a_caption_wrap_on_every_month() {
    let (directory, text) =
        (TestDirectory::new(), "Harbour Lane Studio makes books and signs for shops, schools and museums. ".repeat(3));
    for option in ["--footer", "--caption", "--series plain --caption"] {
        directory.run(&format!("--layout calendar --months 2 {option} '{text}' --svg c.svg"));
        for name in ["c-02.svg", "c-03.svg"] {
            let lines = directory.read_svg_text(name);
            assert!(
                lines.join(" ").contains(text.trim()) && lines.iter().all(|line| line.len() < text.len() - 10),
                "{option}"
            );
        }
    }
}

#[test]
fn a_month_has_its_own_look_and_a_dark_one_takes_the_dark_logo() {
    let directory = TestDirectory::new();
    for (name, color) in [("light.svg", "#00ff00"), ("dark.svg", "#ff00ff")] {
        directory.write(name, format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="{color}"/></svg>"#));
    }
    directory.write("job.toml", "months = 2\nlogo = 'light.svg'\nlogo-dark = 'dark.svg'\nlogo-size = '1in'\nlogo-position = 'left'\n[month.2]\nbackground = 'navy'\nart = 'rocket'\ntheme = 'gallery'");
    directory.run("--job job.toml --pdf c.pdf");
    for (page, color, background) in [(2, [0, 255, 0], [255; 3]), (3, [255, 0, 255], [0, 0, 128])] {
        let image = directory.page("c.pdf", page, 50.0);
        let logo = &ink::pieces(&image, false, |pixel| pixel.0 == color)[0];
        assert!(
            (48..=50).contains(&logo.span()) && logo.extent[0] < 32 && image.get_pixel(2, 2).0 == background,
            "page {page}"
        );
    }
}

#[test]
fn each_months_qr_code_holds_its_address() {
    let directory = TestDirectory::new();
    directory.run("--pdf c.pdf --year 2027 --months 2 --qr 'https://example.com/{year}/{month}'");
    for month in [1, 2] {
        let page = image::DynamicImage::from(directory.page("c.pdf", month + 1, 200.0)).into_luma8();
        let mut prepared = rqrr::PreparedImage::prepare_from_greyscale(400, 400, |x, y| {
            page.get_pixel(page.width() - 400 + x as u32, page.height() - 400 + y as u32)[0]
        });
        assert_eq!(prepared.detect_grids()[0].decode().unwrap().1, format!("https://example.com/2027/0{month}"));
    }
}
