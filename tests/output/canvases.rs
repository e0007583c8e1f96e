//! Branded GIFs, pages as GIFs, the walk and the flood, and linked web pages.

use std::collections::HashSet;

use crate::support::{TestDirectory, ink};

const LOGO: &str =
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="#00ff00"/></svg>"##;

#[test]
fn a_canvas_has_exact_pixels_with_the_text_and_the_logo_and_ends_on_its_png() {
    let directory = TestDirectory::new();
    directory.write("logo.svg", LOGO);
    for (size, maze) in [
        ((540, 540), "--art owl"),
        ((540, 675), "--grid hex"),
        ((361, 641), "--art fox --grid organic"),
        ((750, 250), ""),
    ] {
        directory.run(&format!("--canvas {}x{} {maze} --title Detours --caption Hello --logo logo.svg --duration 1s --gif m.gif --png m.png --svg m.svg", size.0, size.1));
        let (frames, png) = (directory.read_frames("m.gif"), directory.read_image("m.png"));
        assert_eq!([frames[0].0.dimensions(), png.dimensions(), directory.read_image("m.svg").dimensions()], [size; 3]);
        assert!(ink::get_mean_error(&frames[frames.len() - 1].0, &png) < 1.5);
        assert_eq!(frames.iter().map(|frame| frame.1).sum::<u32>(), 3000);
        assert_eq!(ink::pieces(&frames[0].0, false, |pixel| pixel.0 == [0, 255, 0]).len(), 1);
        assert_eq!(directory.read_svg_text("m.svg"), ["Detours", "Hello"]);
    }
}

#[test]
fn a_drawing_starts_in_full_colour() {
    let directory = TestDirectory::new();
    directory.write("a.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="#e02030"/><rect x="4" width="4" height="8" fill="#2050d0"/></svg>"##);
    directory.run("--art a.svg --size 12 --cell 16px --duration 1s --gif m.gif");
    let frames = directory.read_frames("m.gif");
    let count = |frame: usize| {
        frames[frame].0.pixels().filter(|pixel| [[0xe0, 0x20, 0x30], [0x20, 0x50, 0xd0]].contains(&pixel.0)).count()
    };
    assert!(count(0) > 28_000 && count(frames.len() - 1) < 500, "{}", count(0));
}

#[test]
fn sides_are_even_unless_a_margin_is_given() {
    let directory = TestDirectory::new();
    for options in
        ["--size 7 --cell 15px --wall 2px", "--grid hex --size 9", "--grid circle --size 4", "--art cat --size 21"]
    {
        directory.run(&format!("{options} --duration 100ms --gif m.gif --png m.png"));
        let (width, height) = directory.read_image("m.gif").dimensions();
        assert_eq!(
            (width % 2, height % 2, directory.read_image("m.png").dimensions()),
            (0, 0, (width, height)),
            "{options}"
        );
    }
    directory.run("--size 7 --cell 15px --wall 2px --margin 0 --markers none --gif m.gif");
    assert_eq!(directory.read_image("m.gif").dimensions(), (107, 107));
}

#[test]
fn with_a_page_layout_the_gif_is_that_page() {
    let directory = TestDirectory::new();
    for (layout, png) in [
        ("page", "p.png"),
        ("calendar --months 1", "p-02.png"),
        ("days --months 1", "p-02.png"),
        ("book --count 1", "p-03.png"),
    ] {
        directory.run(&format!(
            "--layout {layout} --paper 8x10in --dpi 60 --title Detours --duration 400ms --gif p.gif --png p.png"
        ));
        let (frames, page) = (directory.read_frames("p.gif"), directory.read_image(png));
        assert!(
            ink::get_mean_error(&frames[frames.len() - 1].0, &page) < 1.5
                && ink::get_mean_error(&frames[0].0, &page) > 3.0,
            "{layout}"
        );
    }
}

#[test]
fn a_size_limit_keeps_the_canvas() {
    let directory = TestDirectory::new();
    directory.run("--art owl --canvas 600x600 --seed 1 --gif full.gif");
    let limit = directory.bytes("full.gif").len() / 2;
    assert!(
        directory
            .run(&format!("--art owl --canvas 600x600 --seed 1 --gif m.gif --max-bytes {limit}"))
            .contains("colours")
    );
    assert!(directory.bytes("m.gif").len() <= limit && directory.read_image("m.gif").dimensions() == (600, 600));
}

#[test]
fn a_walk_moves_on_every_grid_fills_its_map_and_ends_at_the_flag() {
    let directory = TestDirectory::new();
    for grid in
        ["square", "hex", "triangle", "circle --size 5", "organic", "contour --art fox --size 14", "square --weave 1"]
    {
        let size = if grid.contains("--size") { "" } else { "--size 10" };
        directory.run(&format!("--animate walk --grid {grid} {size} --seed 2 --gif m.gif"));
        assert!(directory.bytes("m.gif").len() < 3_000_000, "{grid}");
        directory.run(&format!("--animate walk --grid {grid} {size} --seed 2 --duration 2s --fps 10 --gif m.gif"));
        let frames = directory.read_frames("m.gif");
        assert_eq!(
            (
                frames.iter().map(|frame| frame.0.as_raw()).collect::<HashSet<_>>().len(),
                frames.iter().map(|frame| frame.1).sum()
            ),
            (21, 4000)
        );
        let count_black = |frame: usize, columns: std::ops::Range<u32>| {
            frames[frame].0.enumerate_pixels().filter(|(x, _, pixel)| columns.contains(x) && pixel.0 == [0; 3]).count()
        };
        assert!(
            count_black(20, 468..600) > count_black(0, 468..600) + 200 && count_black(20, 100..460) > 2000,
            "{grid}"
        );
    }
}

#[test]
fn a_flood_spreads_from_the_start_and_leaves_the_route() {
    let directory = TestDirectory::new();
    directory.run("--size 10 --cell 20px --markers none --animate flood --solution overlay --duration 2s --seed 1 --gif m.gif --png m.png");
    let frames = directory.read_frames("m.gif");
    let first_wave = ink::pieces(&frames[1].0, true, ink::is_coloured);
    assert!(first_wave[0].extent[..2].iter().all(|&edge| edge < 20) && first_wave[0].span() < 100);
    assert!(frames[frames.len() - 1].0 == directory.read_image("m.png"));
}

#[test]
fn an_entry_page_links_to_each_month_and_each_month_to_its_neighbours() {
    let directory = TestDirectory::new();
    directory.write("e.csv", "2027-02-03,<b>Fair</b>");
    directory.run("--layout calendar --year 2027 --months 3 --events e.csv --html 'my #cal.html'");
    let list_links = |name: &str| {
        directory
            .text(name)
            .split("<a ")
            .skip(1)
            .map(|tag| tag.split("href=\"").nth(1).unwrap().split('"').next().unwrap().replace("%20%23", " #"))
            .collect::<Vec<_>>()
    };
    assert_eq!(list_links("my #cal.html"), ["my #cal-01.html", "my #cal-02.html", "my #cal-03.html"]);
    assert_eq!(list_links("my #cal-02.html"), ["my #cal-01.html", "my #cal.html", "my #cal-03.html"]);
    let february = directory.text("my #cal-02.html");
    assert!(february.contains(">28</td>") && !february.contains(">29</td>") && february.contains("&lt;b&gt;Fair"));
}
