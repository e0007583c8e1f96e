//! The illustrated calendar, and the spread and poster layouts.

use std::collections::HashSet;

use crate::support::graph::assert_strictly_harder;
use crate::support::{THEMES, TestDirectory, ink};

fn get_color_share(image: &image::RgbImage) -> f64 {
    let colored =
        image.pixels().filter(|pixel| pixel.0.iter().max().unwrap() - pixel.0.iter().min().unwrap() > 15).count();
    colored as f64 / f64::from(image.width() * image.height())
}

#[test]
fn the_default_is_twelve_different_drawings_in_colour() {
    let directory = TestDirectory::new();
    let mazes = directory.generate("--pdf c.pdf --seed 11").mazes;
    assert!(directory.bytes("c.pdf").len() < 400_000);
    assert_strictly_harder(&mazes);
    mazes.iter().for_each(|maze| maze.assert_perfect());
    let pages: Vec<_> = (1..=13).map(|page| directory.page("c.pdf", page, 30.0)).collect();
    assert!(pages.iter().all(|page| get_color_share(page) > 1.0 / 6.0));
    assert_eq!(
        pages.iter().map(|page| page.get_pixel(12, 100)).collect::<HashSet<_>>().len(),
        13,
        "each page has its own panel"
    );
    assert!(directory.generate("--pdf mono.pdf --theme mono --seed 11").mazes == mazes);
    assert!((1..=13).all(|page| get_color_share(&directory.page("mono.pdf", page, 30.0)) == 0.0));
}

#[test]
fn captions_follow_the_language_and_the_hemisphere_and_the_year_is_said_once() {
    let directory = TestDirectory::new();
    for (locale, expected) in [("en-GB", "A frosty morning"), ("en-AU", "Into the blue"), ("cs", "Mrazivé ráno")] {
        directory
            .run(&format!("--layout calendar --year 2027 --months 1 --locale {locale} --title Detours --svg c.svg"));
        assert!(directory.read_svg_text("c-02.svg").contains(&expected.into()), "{locale}");
        assert_eq!(directory.read_svg_text("c-01.svg"), ["Detours"]);
    }
}

#[test]
fn illustrated_corridors_are_three_millimetres_wide() {
    let directory = TestDirectory::new();
    let sheets = ["a4", "letter", "a3", "a5"].into_iter().flat_map(|paper| [(paper, false), (paper, true)]);
    for (theme, (paper, is_landscape)) in sheets.flat_map(|sheet| THEMES.map(|theme| (theme, sheet))) {
        let options = format!("--paper {paper} --landscape={is_landscape}");
        directory.run(&format!("--layout calendar --theme {theme} {options} --seed 3 --svg c.svg --json c.json"));
        let run: serde_json::Value = serde_json::from_slice(&directory.bytes("c.json")).unwrap();
        for maze in run["mazes"].as_array().unwrap() {
            let points =
                maze["mesh"]["edges"].as_array().unwrap().iter().flat_map(|edge| edge["points"].as_array().unwrap());
            let (left, right) = points
                .map(|point| point[0].as_f64().unwrap())
                .fold((f64::MAX, f64::MIN), |span, x| (span.0.min(x), span.1.max(x)));
            let tree = resvg::usvg::Tree::from_data(
                &directory.bytes(&format!("c-{:02}.svg", maze["page"].as_u64().unwrap())),
                &Default::default(),
                &Default::default(),
            )
            .unwrap();
            let walls = tree.node_by_id("walls").unwrap();
            let pitch = f64::from(walls.abs_bounding_box().unwrap().width()) * 25.4 / 96.0 / (right - left);
            assert!(
                pitch * (1.0 - if theme == "poster" { 0.155 } else { 0.115 }) >= 3.0,
                "{theme} {options}, page {}: {pitch}",
                maze["page"]
            );
        }
    }
}

#[test]
fn a_lulu_spread_has_26_pages_that_are_clear_of_the_wire_and_the_hole() {
    let directory = TestDirectory::new();
    let mazes = directory.generate("--layout spread --printer lulu --pdf c.pdf --svg c.svg --year 2027").mazes;
    assert_eq!((directory.pdf("c.pdf").pages().len(), mazes[11].page), (26, 24));
    for number in 1..=26 {
        let page = directory.page("c.pdf", number, 40.0);
        assert_eq!(page.dimensions(), (450, 350));
        assert!(
            page.enumerate_pixels().all(|(_, y, pixel)| (28..322).contains(&y) || pixel.0 == [255; 3]),
            "page {number}"
        );
    }
    assert!(
        directory.read_svg_text("c-25.svg").contains(&"December".into())
            && directory.read_svg_text("c-26.svg").contains(&"Solutions".into())
    );
}

#[test]
fn a_posters_route_passes_through_the_months_in_order() {
    let directory = TestDirectory::new();
    for options in ["", "--landscape"] {
        let mazes = directory.generate(&format!("--layout poster --pdf p.pdf --svg p.svg {options}")).mazes;
        mazes[0].assert_perfect();
        let visited: Vec<usize> =
            mazes[0].solution.iter().copied().filter(|cell| mazes[0].days.contains(cell)).collect();
        assert_eq!(
            (mazes.len(), directory.pdf("p.pdf").pages().len(), visited.len(), &visited),
            (1, 1, 12, &mazes[0].days)
        );
        assert_eq!(directory.read_svg_text("p.svg").iter().filter(|text| *text == "28").count(), 12);
    }
}

#[test]
fn every_months_parts_share_one_box() {
    let directory = TestDirectory::new();
    directory.run("--layout calendar --dpi 40 --parts parts --editable-text");
    let get_size = |kind: &str, month: u32| directory.read_image(&format!("parts/{kind}-{month:02}.png")).dimensions();
    for kinds in [&["maze", "solution"][..], &["dates"], &["heading"]] {
        assert_eq!(
            kinds.iter().flat_map(|kind| (1..=12).map(|month| get_size(kind, month))).collect::<HashSet<_>>().len(),
            1
        );
    }
    assert!(!ink::pieces(&directory.read_image("parts/cover-01.png"), true, ink::is_coloured).is_empty());
    assert!(directory.text("parts/heading-03.svg").contains(">March</text>"));
}
