//! Masks.

use image::{DynamicImage, ImageEncoder, Rgba, RgbaImage};

use crate::support::{GRIDS, TestDirectory, ink};

/// An L, which looks different under every turn and flip.
fn letter(ink: [u8; 4], paper: [u8; 4]) -> DynamicImage {
    let inked =
        |x, y| (20..60).contains(&x) && (10..170).contains(&y) || (20..140).contains(&x) && (130..170).contains(&y);
    RgbaImage::from_fn(150, 190, |x, y| Rgba(if inked(x, y) { ink } else { paper })).into()
}

#[test]
fn a_shape_is_the_same_however_its_file_was_saved() {
    let directory = TestDirectory::new();
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    letter(black, white).save(directory.path("plain.png")).unwrap();
    letter(black, [0; 4]).save(directory.path("clear.png")).unwrap();
    letter(white, [0; 4]).save(directory.path("white.png")).unwrap();
    letter([255, 220, 0, 255], white).save(directory.path("yellow.gif")).unwrap();
    letter(black, white).save(directory.path("lossless.webp")).unwrap();
    letter(black, white).into_luma16().save(directory.path("deep.png")).unwrap();
    let mut photo = letter([50, 45, 60, 255], [228, 222, 205, 255]).rotate270().into_rgb8();
    photo.iter_mut().zip(0u32..).for_each(|(amount, index)| *amount += (index.wrapping_mul(2_654_435_761) >> 28) as u8);
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(
        std::fs::File::create(directory.path("turned.jpg")).unwrap(),
        60,
    );
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&photo).unwrap();
    directory.write(
        "drawn.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 5"><path fill="teal" d="M1 .5h1v3h2v1H1z"/></svg>"#,
    );
    directory.write("typed.txt", "\u{feff}# an L\r\n.xx\r\n.XX\r\n\r\n.\r\n... # its foot");

    let cells = |name: &str| directory.generate(&format!("--mask {name} --size 16 --seed 1")).mazes.remove(0).cells;
    let (names, expected) = (directory.names(), cells("plain.png"));
    assert_eq!(expected.len(), 6 * 16);
    names.iter().for_each(|name| assert_eq!(cells(name), expected, "{name}"));
}

#[test]
fn a_typed_mask_is_cell_for_cell_and_its_islands_are_joined() {
    let directory = TestDirectory::new();
    directory.write("islands.txt", "...xx.\n...xxx\n");
    let maze = directory.generate("--mask islands.txt --algorithm wilson").mazes.remove(0);
    maze.assert_perfect();
    assert_eq!((maze.columns, maze.rows, maze.cells.len()), (6, 2, 9));
}

#[test]
fn a_speck_is_dropped_with_a_notice() {
    let directory = TestDirectory::new();
    let mut image = letter([0, 0, 0, 255], [255; 4]).into_rgba8();
    (100..108).for_each(|x| (42..50).for_each(|y| image.put_pixel(x, y, Rgba([0, 0, 0, 255]))));
    image.save(directory.path("dusty.png")).unwrap();
    assert!(directory.run("--mask dusty.png --size 20 --png m.png").contains("1 speck"));
}

#[test]
fn doors_open_outward_and_markers_clear_the_walls() {
    let directory = TestDirectory::new();
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..3).map(move |seed| (grid, seed))) {
        directory
            .run(&format!("--mask-text O --size 30 --exit longest --grid {grid} --seed {seed} --wall 3px --png m.png"));
        let image = directory.read_image("m.png");
        let around = &ink::pieces(&image, false, |pixel| !ink::is_wall(pixel))[0].pixels;
        assert!(!around.contains(&(image.width() / 2, image.height() / 2)), "the hole stays shut");
        let markers = ink::pieces(&image, true, ink::is_coloured);
        assert_eq!(markers.len(), 2, "{grid}");
        for (x, y) in markers.into_iter().flat_map(|marker| marker.pixels) {
            assert!(
                [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
                    .iter()
                    .all(|&(x, y)| !ink::is_wall(image.get_pixel(x, y))),
                "{grid}"
            );
        }
    }
}

#[test]
fn an_svg_reads_no_file_outside_its_directory() {
    let directory = TestDirectory::new();
    letter([0, 0, 0, 255], [255; 4]).save(directory.path("other.png")).unwrap();
    let link = directory.path("other.png").display().to_string();
    directory.write("art/linked.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="{link}" width="9" height="9"/></svg>"#));
    assert!(directory.expect_failure("--mask art/linked.svg --png m.png", 1).contains("own directory"));
}

#[test]
fn a_line_drawing_is_filled_a_ring_is_not_and_a_white_box_is_dropped() {
    let directory = TestDirectory::new();
    let count_cells = |content: &str| {
        directory.write(
            "shape.svg",
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 100">{content}</svg>"#),
        );
        directory.generate("--mask shape.svg --size 30").mazes[0].cells.len()
    };
    let disc = r#"<circle cx="50" cy="50" r="40" fill="navy"/>"#;
    let outline =
        |width| format!(r#"<circle cx="50" cy="50" r="40" fill="none" stroke="black" stroke-width="{width}"/>"#);
    assert!(count_cells(&outline(2)).abs_diff(count_cells(disc)) < 10 && count_cells(&outline(12)) < 400);
    assert!(
        count_cells(&format!(r#"<rect x="4" y="4" width="110" height="92" rx="6" fill="white"/>{disc}"#))
            .abs_diff(count_cells(disc))
            < 10
    );
}

#[test]
fn text_on_a_page_is_wrapped_to_a_size_that_reads_or_is_refused() {
    let directory = TestDirectory::new();
    let maze = directory.generate("--layout page --picture-text 'Happy Birthday'").mazes.remove(0);
    let heights = maze.picture.iter().map(|&cell| maze.cells[cell][1] as usize);
    assert!(heights.clone().max().unwrap() - heights.min().unwrap() > 22);
    for options in ["--mask-text 'Congratulations on your retirement'", "--picture-text Happy --size 20"] {
        assert!(directory.expect_failure(&format!("--layout page --pdf p.pdf {options}"), 2).contains("legible"));
    }
}

#[test]
fn a_huge_image_is_refused_from_its_header() {
    let (directory, mut header) = (TestDirectory::new(), Vec::new());
    png::Encoder::new(&mut header, 20_000, 20_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 8])
        .unwrap();
    directory.write("huge.png", header);
    assert!(directory.expect_failure("--mask huge.png --png m.png", 1).contains("50 megapixels"));
}
