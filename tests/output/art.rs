//! Drawings as mazes.

use image::{Rgb, RgbImage};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::support::{ALGORITHMS, TestDirectory, get_repository_root, ink, property_config};

const MESH_GRIDS: [&str; 6] = ["contour", "organic", "square", "hex", "triangle", "circle"];
const RING: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><linearGradient id="g"><stop stop-color="#f00"/><stop offset="1" stop-color="#00f"/></linearGradient><circle cx="50" cy="50" r="32" fill="none" stroke="url(#g)" stroke-width="30"/></svg>"##;

fn list_drawings() -> Vec<String> {
    let names = mazeprint::list_shape_names()[0].1.clone();
    assert!(names.len() >= 24);
    names
}

#[test]
fn every_drawing_is_perfect_in_ink_on_every_grid() {
    let cases =
        list_drawings().into_iter().flat_map(|name| MESH_GRIDS.map(|grid| (name.clone(), grid))).collect::<Vec<_>>();
    cases.par_iter().enumerate().for_each(|(seed, (name, grid))| {
        let (directory, size) = (TestDirectory::new(), if *grid == "circle" { 15 } else { 26 + seed % 7 });
        let options = format!(
            "--art {name} --grid {grid} --size {size} --seed {seed} --algorithm {}",
            ["decoy", "backtracker"][seed % 5 % 2]
        );
        directory.generate(&format!("{options} --count 8")).mazes.iter().for_each(|maze| maze.assert_perfect());
        directory.run(&format!("{options} --cell 20px --wall-color black --markers none --png m.png"));
        assert_eq!(ink::read_with_pencil(&directory.read_image("m.png"), 0.37 * 20.0), (2, 0), "{options}");
    });
}

#[test]
fn the_pencil_check_finds_a_narrow_passage() {
    let directory = TestDirectory::new();
    directory.run("--size 5 --cell 20px --wall 2px --markers none --grid hex --png m.png");
    let image = directory.read_image("m.png");
    assert!(ink::read_with_pencil(&image, 5.0).1 == 0 && ink::read_with_pencil(&image, 11.0).1 > 0);
}

#[test]
fn a_route_touches_no_wall() {
    let directory = TestDirectory::new();
    for (seed, (name, grid)) in list_drawings().iter().zip(MESH_GRIDS.iter().cycle()).enumerate() {
        let options = format!("--art {name} --grid {grid} --size 22 --seed {seed}");
        directory
            .run(&format!("{options} --theme mono --cell 20px --solution-color red --solution separate --png m.png"));
        ink::assert_route_is_clear(&directory.read_image("m.png"), &directory.read_image("m-solution.png"), &options);
    }
}

/// What is not background, cropped and scaled to a fixed size.
fn get_silhouette(image: &RgbImage) -> Vec<bool> {
    let is_inked = |pixel: &Rgb<u8>| pixel.0.iter().any(|&amount| amount < 245);
    let [left, top, right, bottom] = ink::pieces(image, true, is_inked)[0].extent;
    let get_pixel = |index: u32| {
        image.get_pixel(left + index % 200 * (right - left) / 199, top + index / 200 * (bottom - top) / 199)
    };
    (0..40_000).map(|index| is_inked(get_pixel(index))).collect()
}

#[test]
fn the_outline_is_the_drawings_from_an_svg_and_from_its_png() {
    let directory = TestDirectory::new();
    for name in ["fox", "teapot", "whale", "tulip"] {
        let svg = std::fs::read_to_string(get_repository_root().join(format!("art/{name}.svg"))).unwrap();
        directory.write("a.svg", svg.replace("<svg ", r#"<svg width="600" height="600" "#));
        let drawing = directory.read_image("a.svg");
        drawing.save(directory.path("a.png")).unwrap();
        for file in ["a.svg", "a.png"] {
            directory.run(&format!("--art {file} --size 32 --markers none --png m.png"));
            let pairs = || get_silhouette(&drawing).into_iter().zip(get_silhouette(&directory.read_image("m.png")));
            let overlap = pairs().filter(|pair| pair.0 && pair.1).count() as f64
                / pairs().filter(|pair| pair.0 || pair.1).count() as f64;
            assert!(overlap >= 0.96, "{name} from {file}: {overlap}");
        }
    }
}

#[test]
fn a_hole_stays_a_gradient_is_its_mean_and_the_wall_colour_leaves_the_floor() {
    let directory = TestDirectory::new();
    directory.write("ring.svg", RING);
    directory.run("--art ring.svg --wall-color black --markers none --png m.png");
    let image = directory.read_image("m.png");
    assert_eq!(image.get_pixel(image.width() / 2, image.height() / 2).0, [255; 3]);
    let floor = &ink::pieces(&image, false, |pixel| pixel[1] > 150 && pixel[1] < 235 && pixel[0] > pixel[1] + 10)[0];
    let (x, y) = floor.pixels[floor.pixels.len() / 2];
    assert!(floor.span() > image.width() * 8 / 10 && image.get_pixel(x, y)[0].abs_diff(image.get_pixel(x, y)[2]) < 4);
    assert_eq!(ink::read(&image, 0), (2, 1));
}

#[test]
fn each_algorithm_carves_a_mesh_or_says_why_not() {
    let directory = TestDirectory::new();
    for algorithm in ALGORITHMS {
        let options = format!("--art owl --algorithm {algorithm} --exit longest");
        if ["eller", "sidewinder", "binary-tree", "division"].contains(&algorithm) {
            assert!(directory.expect_failure(&format!("{options} --png m.png"), 2).contains("rows and columns"));
        } else {
            directory.generate(&options).mazes[0].assert_perfect();
        }
    }
    for options in [
        "--grid contour",
        "--grid organic",
        "--mask heart --outline smooth",
        "--mask-text Hi --outline smooth --size 40",
        "--art 🐝",
        "--art 'cheese wedge'",
    ] {
        let maze = directory.generate(options).mazes.remove(0);
        maze.assert_perfect();
        assert!(maze.cells.len() > 100, "{options}");
    }
}

#[test]
fn every_format_and_a_stored_maze_show_the_same_picture() {
    let directory = TestDirectory::new();
    directory.run(
        "--art fish --seed 2 --layout maze --duration 1s --png m.png --svg m.svg --pdf m.pdf --gif m.gif --json m.json",
    );
    directory.run("--maze m.json --png again.png");
    let png = directory.read_image("m.png");
    assert!(
        directory.read_image("again.png") == png && ink::get_mean_error(&directory.read_image("m.gif"), &png) < 1.5
    );
    for other in [directory.read_image("m.svg"), directory.page("m.pdf", 1, 96.0)] {
        let [a, b] = [&other, &png].map(|image| image::imageops::thumbnail(image, 30, 30));
        assert!(ink::get_mean_error(&a, &b) < 4.0);
    }
}

#[test]
fn a_saved_job_notices_a_changed_drawing_and_threads_change_nothing() {
    let directory = TestDirectory::new();
    directory.write("ring.svg", RING);
    directory.run("--art ring.svg --count 3 --json m.json --save-job job.toml");
    let before = directory.bytes("m.json");
    assert!(directory.command("--job job.toml").env("RAYON_NUM_THREADS", "7").status().unwrap().success());
    assert!(directory.bytes("m.json") == before);
    directory.write("ring.svg", RING.replace("\"30\"", "\"26\""));
    assert!(directory.expect_failure("--job job.toml", 2).contains("has changed"));
}

#[test]
fn what_cannot_be_a_maze_is_told_what_would_work() {
    let directory = TestDirectory::new();
    let get_noise = |x: u32, y: u32| ((x * 300 + y).wrapping_mul(2_654_435_761) >> 26) as u8;
    RgbImage::from_fn(300, 200, |x, y| Rgb([(x / 2) as u8 + get_noise(x, y), (y / 2) as u8 + get_noise(y, x), 90]))
        .save(directory.path("photo.jpg"))
        .unwrap();
    directory.write("empty.svg", "");
    directory.write(
        "thin.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><path d="M0 0L99 99" stroke="red"/></svg>"#,
    );
    for (art, expected) in [
        ("photo.jpg", "flat colours"),
        ("empty.svg", "filled shapes"),
        ("thin.svg", "broad areas"),
        ("butterfli", "`butterfly`"),
    ] {
        assert!(directory.expect_failure(&format!("--art {art} --png m.png"), 1).contains(expected), "{art}");
    }
    assert!(directory.expect_failure("--art fox --size 400 --png m.png", 2).contains("62500"));
    let listing = String::from_utf8(directory.try_run("shapes").stdout).unwrap();
    assert!(["fox", "pumpkin", "cheese wedge"].iter().all(|name| listing.contains(name)));
}

#[test]
fn end_pictures_stand_clear_of_the_walls() {
    let directory = TestDirectory::new();
    directory.write(
        "dot.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="#0f0"/></svg>"##,
    );
    for options in ["--size 9", "--art turtle --theme mono", "--layout page --dpi 80 --grid circle --size 6"] {
        directory.run(&format!("{options} --start-picture dot.svg --finish-picture dot.svg --png m.png"));
        let image = directory.read_image("m.png");
        let pictures = ink::pieces(&image, true, |pixel| pixel.0 == [0, 255, 0]);
        assert_eq!(pictures.len(), 2, "{options}");
        for [left, top, right, bottom] in pictures.iter().map(|picture| picture.extent) {
            assert!(
                (left - 1..=right + 1).all(|x| (top - 1..=bottom + 1).all(|y| !ink::is_wall(image.get_pixel(x, y)))),
                "{options}"
            );
        }
    }
}

fn generate_shape() -> impl Strategy<Value = String> {
    (0..4usize, [10..90u32, 10..90, 4..45, 0..180], 0..0x100_0000u32).prop_map(|(kind, [x, y, size, angle], color)| {
        let common = format!(r##"transform="rotate({angle} {x} {y}) skewX({})" fill="#{color:06x}""##, angle % 25);
        [
            format!(r#"<ellipse cx="{x}" cy="{y}" rx="{size}" ry="{}" {common}/>"#, size / 2 + 9),
            format!(
                r#"<rect x="{x}" y="{y}" width="{size}" height="30" stroke="black" stroke-width="{}" {common}/>"#,
                size % 5
            ),
            format!(r#"<path d="M{x} {y}h50v50h-50zm9 9h{size}v12h-{size}z" fill-rule="evenodd" {common}/>"#),
            format!(r#"<path d="M{x} {y}q{size} -40 50 9" stroke="teal" stroke-width="{size}" {common}/>"#),
        ][kind]
            .clone()
    })
}

proptest! {
    #![proptest_config(property_config(80))]

    #[test]
    fn random_shapes_give_a_perfect_maze_or_a_clear_error(shapes in prop::collection::vec(generate_shape(), 1..9), grid in prop::sample::select(&MESH_GRIDS[..]), size in 6..30u32) {
        let directory = TestDirectory::new();
        directory.write("a.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 160 160">{}</svg>"#, shapes.concat()));
        let options = format!("--art a.svg --grid {grid} --size {size} --algorithm decoy --exit varied --seed 1 --solution overlay --svg m.svg");
        let output = directory.try_run(&options);
        if output.status.success() {
            directory.generate(&options).mazes[0].assert_perfect();
        } else {
            prop_assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("drawing"));
        }
    }
}
