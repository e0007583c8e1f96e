//! Bare mazes as PNG, SVG and PDF.

use crate::support::{GRIDS, STYLES, TestDirectory, ink};

#[test]
fn every_grid_and_style_is_perfect_in_ink_and_its_route_clears_the_walls() {
    let directory = TestDirectory::new();
    for (grid, style) in GRIDS.into_iter().flat_map(|grid| STYLES.map(|style| (grid, style))) {
        let what = format!("--grid {grid} --style {style} --size 9x8 --seed 4");
        directory.run(&format!("{what} --layout maze --solution separate --png m.png --svg m.svg --pdf m.pdf"));
        let pairs = [
            [directory.read_image("m.png"), directory.read_image("m-solution.png")],
            [directory.read_image("m.svg"), directory.read_image("m-solution.svg")],
            [directory.page("m.pdf", 1, 96.0), directory.page("m.pdf", 2, 96.0)],
        ];
        for [puzzle, solved] in &pairs {
            ink::assert_perfect(puzzle, &what);
            assert_eq!(ink::pieces(puzzle, true, ink::is_coloured).len(), 2, "markers of {what}");
            assert!(ink::assert_route_is_clear(puzzle, solved, &what).span() > puzzle.height() * 2 / 3);
        }
    }
}

#[test]
fn a_maze_too_large_for_one_band_or_piece_has_no_seams() {
    let directory = TestDirectory::new();
    for options in [
        "--size 300 --cell 5px --wall 1px",
        "--size 220 --grid hex --cell 10px --wall 2px",
        "--size 220 --style rounded --cell 8px --wall 2px",
        "--size 130 --grid circle --cell 8px --wall 2px",
    ] {
        directory.run(&format!("{options} --seed 1 --png m.png --svg m.svg"));
        ["m.png", "m.svg"].into_iter().for_each(|name| ink::assert_perfect(&directory.read_image(name), options));
    }
}

#[test]
fn at_a_pixel_a_wall_the_png_is_the_tile_map() {
    let directory = TestDirectory::new();
    directory.run("--size 37x21 --cell 2px --wall 1px --margin 0px --markers none --style blocks --solution separate --png m.png --text m.txt");
    let tiles: Vec<bool> = directory.text("m.txt").lines().flat_map(str::chars).map(|tile| tile == '#').collect();
    assert_eq!(directory.read_image("m.png").pixels().map(ink::is_wall).collect::<Vec<_>>(), tiles);
    ink::assert_route_is_clear(
        &directory.read_image("m.png"),
        &directory.read_image("m-solution.png"),
        "the smallest cells",
    );
}

#[test]
fn a_png_has_its_dpi_its_colours_and_a_transparent_ground() {
    let directory = TestDirectory::new();
    directory.run("--size 10 --cell 0.1in --wall 3px --dpi 200 --margin 0 --markers none --background none --wall-color navy --png m.png");
    let reader = png::Decoder::new(std::io::Cursor::new(directory.bytes("m.png"))).read_info().unwrap();
    assert_eq!((reader.info().width, reader.info().pixel_dims.unwrap().xppu), (203, 7874));
    let image = image::open(directory.path("m.png")).unwrap().into_rgba8();
    assert_eq!((image.get_pixel(0, 0).0, image.get_pixel(10, 10)[3]), ([0, 0, 128, 255], 0));
}

#[test]
fn slanted_walls_are_smoothed() {
    let directory = TestDirectory::new();
    directory.run("--grid hex --markers none --png m.png");
    assert!(directory.read_image("m.png").pixels().collect::<std::collections::HashSet<_>>().len() > 5);
}

#[test]
fn an_svg_has_real_units_named_groups_and_no_style_sheet() {
    let directory = TestDirectory::new();
    directory.run("--layout page --paper a5 --grid circle --solution overlay --svg m.svg");
    let text = directory.text("m.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let root = document.root_element();
    assert_eq!((root.attribute("width"), root.attribute("height")), (Some("148mm"), Some("210mm")));
    let group = |id| root.children().find(|node| node.attribute("id") == Some(id)).unwrap();
    assert!(["walls", "markers", "solution", "text"].into_iter().all(|id| group(id).first_element_child().is_some()));
    assert!(
        group("walls").first_element_child().unwrap().attribute("d").unwrap().contains('a'),
        "a circle has true arcs"
    );
    assert!(!text.contains("style") && !text.contains("class"));
}

#[test]
fn no_wall_is_drawn_twice() {
    use resvg::usvg::{Node, Tree};
    let directory = TestDirectory::new();
    directory.run("--size 30x20 --svg m.svg");
    let tree = Tree::from_data(&directory.bytes("m.svg"), &Default::default(), &Default::default()).unwrap();
    let mut node = tree.node_by_id("walls").unwrap();
    while let Node::Group(group) = node {
        node = &group.children()[0];
    }
    let Node::Path(path) = node else { panic!("the walls are a path") };
    let (mut at, mut lengths) = (tiny_skia::Point::zero(), Vec::new());
    for segment in path.data().segments() {
        match segment {
            tiny_skia::PathSegment::MoveTo(to) => at = to,
            tiny_skia::PathSegment::LineTo(to) => lengths.push(std::mem::replace(&mut at, to).distance(to)),
            other => panic!("{other:?}"),
        }
    }
    let sides = 30 * 21 + 31 * 20 - (600 - 1) - 2;
    assert_eq!(lengths.iter().sum::<f32>(), sides as f32);
    assert!(lengths.len() < sides * 2 / 3, "walls are merged into runs");
}

#[test]
fn the_farthest_ends_in_blocks_are_two_red_squares() {
    let directory = TestDirectory::new();
    directory.run("--size 12 --style blocks --markers squares --exit farthest --cell 20px --png m.png");
    let squares = ink::pieces(&directory.read_image("m.png"), true, |pixel| pixel[0] > 200 && pixel[1] < 60);
    assert_eq!(squares.iter().map(|square| (square.pixels.len(), square.span())).collect::<Vec<_>>(), [(100, 9); 2]);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let directory = TestDirectory::new();
    for options in ["--size 400 --layout maze --duration 1s", "--layout book --count 3 --dpi 40 --duration 1s"] {
        let run = |threads| {
            let mut command = directory
                .command(&format!("{options} --seed 5 --pdf a.pdf --png a.png --svg a.svg --gif a.gif --json a.json"));
            assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
            directory.names().iter().map(|name| directory.bytes(name)).collect::<Vec<_>>()
        };
        assert!(run("1") == run("5"), "{options}");
    }
}

#[test]
fn walls_are_refused_before_they_close_a_passage() {
    let directory = TestDirectory::new();
    for (grid, style) in GRIDS.into_iter().flat_map(|grid| STYLES.map(|style| (grid, style))) {
        let get_options = |wall: u32| {
            format!(
                "--grid {grid} --style {style} --size 6 --cell 40px --wall {wall}px --markers none --seed 1 --png m.png"
            )
        };
        let thickest = (1..40).rev().find(|&wall| directory.try_run(&get_options(wall)).status.success()).unwrap();
        assert!(thickest >= 18);
        ink::assert_perfect(&directory.read_image("m.png"), &get_options(thickest));
    }
    assert!(
        directory.expect_failure("--layout page --grid hex --cell 8mm --wall 5mm --pdf m.pdf", 2).contains("--wall")
    );
}

#[test]
fn no_path_has_more_than_32000_points() {
    let directory = TestDirectory::new();
    directory.run("--size 500 --style rounded --solution overlay --seed 1 --svg m.svg");
    let mut pending = vec![
        resvg::usvg::Tree::from_data(&directory.bytes("m.svg"), &Default::default(), &Default::default())
            .unwrap()
            .root()
            .clone(),
    ];
    let mut counts = Vec::new();
    while let Some(group) = pending.pop() {
        for node in group.children() {
            match node {
                resvg::usvg::Node::Group(group) => pending.push(*group.clone()),
                resvg::usvg::Node::Path(path) => counts.push(path.data().points().len()),
                _ => {}
            }
        }
    }
    assert!((27_000..=32_000).contains(counts.iter().max().unwrap()), "{counts:?}");
}
