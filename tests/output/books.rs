//! Books, worksheets, and what printers ask of them.

use std::collections::HashSet;

use crate::support::{THEMES, TestDirectory, ink};

#[test]
fn a_book_gets_harder_repeats_nothing_and_shares_nothing_with_the_next_seed() {
    let directory = TestDirectory::new();
    let books = [5, 6].map(|seed| {
        directory.generate(&format!(
            "--layout book --count 60 --grid square,hex --mask none --mask none --mask star --seed {seed} --reroll 9"
        ))
        .mazes
    });
    assert!(books[0].is_sorted_by(|a, b| a.stats.difficulty <= b.stats.difficulty));
    assert_eq!(books[0].iter().filter(|maze| maze.grid == "hex").count(), 30);
    assert_eq!(books.iter().flatten().map(|maze| &maze.passages).collect::<HashSet<_>>().len(), 120);
    let tiny = directory.generate("--layout book --count 30 --size 3 --algorithm wilson --seed 1").mazes;
    assert_eq!(tiny.iter().map(|maze| &maze.passages).collect::<HashSet<_>>().len(), 30);
    assert!(
        directory
            .expect_failure("--layout book --count 30 --size 2 --pdf b.pdf", 2)
            .contains("too few different mazes")
    );
}

#[test]
fn a_long_book_rises_through_its_levels_and_a_reroll_changes_one_puzzle() {
    let directory = TestDirectory::new();
    let [book, rerolled] = ["", "--reroll 70"].map(|options| {
        directory.generate(&format!("--layout book --count 400 --difficulty easy..hard --seed 2 {options}")).mazes
    });
    for mazes in [&book, &rerolled] {
        assert!(mazes.is_sorted_by(|a, b| a.stats.difficulty <= b.stats.difficulty));
        assert_eq!([&mazes[0].stats.level, &mazes[399].stats.level], ["easy", "hard"]);
    }
    assert_eq!(crate::stability::list_changes(&book, &rerolled), [70]);
}

#[test]
fn puzzles_and_solutions_refer_to_each_other() {
    let directory = TestDirectory::new();
    let mazes = directory
        .generate("--layout book --count 9 --per-page 2 --solutions-per-page 4 --blank-backs --svg b.svg")
        .mazes;
    let read_svg_text = |page: usize| directory.read_svg_text(&format!("b-{page:02}.svg"));
    let after = |page, label: &str| read_svg_text(page).into_iter().skip_while(|word| word != label).nth(1).unwrap();
    for (maze, number) in mazes.iter().zip(1..) {
        assert!(
            maze.page % 2 == 1
                && read_svg_text(maze.page).contains(&maze.page.to_string())
                && read_svg_text(maze.page + 1).is_empty()
        );
        let solution =
            after(maze.page, &format!("Maze {number}")).strip_prefix("Solution: page ").unwrap().parse().unwrap();
        assert_eq!(after(solution, &format!("Maze {number}")), format!("page {}", maze.page));
    }
}

#[test]
fn worksheets_have_a_line_for_a_name() {
    let directory = TestDirectory::new();
    directory.run("--layout page --count 3 --svg w.svg");
    assert_eq!(directory.names(), ["w-01.svg", "w-02.svg", "w-03.svg"]);
    assert!(directory.read_svg_text("w-03.svg").contains(&"Name".into()));
}

#[test]
fn the_products_own_layouts_pass_every_printer() {
    let directory = TestDirectory::new();
    let layouts = [
        "calendar --months 1 --week-numbers",
        "days --months 1",
        "page --count 2 --exit longest",
        "book --count 4 --per-page 4 --grid hex",
    ];

    // In points: the margin that ink stays inside, and the room for bleed and marks round the trim.
    let printers = [("home", 14.17, 0.0), ("shop", 14.17, 28.35), ("kdp", 18.0, 0.0), ("lulu", 36.0, 9.0)];
    for ((printer, safe_margin, outside_trim), shift) in printers.into_iter().zip(0..) {
        let papers = match printer {
            "kdp" => ["a4", "6x9in", "8.25x6in", "letter"],
            "lulu" => ["a4", "6x9in", "9x7in", "a5"],
            _ => ["a4", "6x9in", "a5 --landscape", "a3"],
        };
        for (theme, layout) in THEMES.into_iter().flat_map(|theme| (0..4).map(move |layout| (theme, layout))) {
            directory.run(&format!(
                "--pdf a.pdf --printer {printer} --theme {theme} --layout {} --paper {} --title 'Åjy Ǘ' --seed 1",
                layouts[layout],
                papers[(layout + shift) % 4]
            ));
            for page in 1..=3.min(directory.pdf("a.pdf").pages().len()) {
                let image = directory.page("a.pdf", page, 72.0);
                let get_inset = |x: u32, y: u32| {
                    f64::from(x.min(y).min(image.width() - 1 - x).min(image.height() - 1 - y)) + 1.0 - outside_trim
                };
                let is_background = |x: u32, y: u32| {
                    // A band or panel may run into the bleed, where it is one flat colour along a row or a column.
                    let pixel = image.get_pixel(x, y);
                    let edge = outside_trim as u32 + 1;
                    [image.get_pixel(edge, y), image.get_pixel(x, edge), image.get_pixel(x, image.height() - 2 - edge)]
                        .contains(&pixel)
                        && outside_trim > 0.0
                };
                let is_in_margin = |x: u32, y: u32| (2.0..safe_margin - 1.0).contains(&get_inset(x, y));
                let stray = image
                    .enumerate_pixels()
                    .find(|&(x, y, pixel)| pixel.0 != [255; 3] && is_in_margin(x, y) && !is_background(x, y));
                assert_eq!(stray, None, "{printer} {theme} {} page {page}", layouts[layout]);
                assert!(image.pixels().any(|pixel| pixel[1] < 128) || page > 2, "page {page} is blank");
            }
        }
    }
}

#[test]
fn a_kdp_book_is_even_plain_and_clear_of_its_gutter() {
    let directory = TestDirectory::new();
    for (count, gutter) in [(3, 0.375), (280, 0.625)] {
        directory.run(&format!(
            "--layout book --count {count} --size 10 --printer kdp --paper 6x9in --margin 0.3in --pdf b.pdf"
        ));
        let pages = directory.pdf("b.pdf").pages().len();
        assert!(pages >= 24 && pages.is_multiple_of(2));
        let file = String::from_utf8_lossy(&directory.bytes("b.pdf")).into_owned();
        for key in ["/Outlines", "/Info", "/Metadata", "/Annots", "/OCProperties", "/SMask", "/ExtGState"] {
            assert!(!file.contains(key), "{key}");
        }
        for page in [3, 4] {
            let image = directory.page("b.pdf", page, 100.0);
            let inked: Vec<u32> = image
                .enumerate_pixels()
                .filter(|pixel| pixel.2[0] < 200)
                .map(|pixel| if page == 3 { pixel.0 } else { 599 - pixel.0 })
                .collect();
            assert!(f64::from(*inked.iter().min().unwrap()) >= gutter * 100.0 && *inked.iter().max().unwrap() < 575);
        }
    }
}

#[test]
fn preflight_lists_every_fault_at_once() {
    let directory = TestDirectory::new();
    image::RgbImage::new(40, 20).save(directory.path("logo.png")).unwrap();
    let message = directory.expect_failure("--layout book --count 2 --printer kdp --pdf b.pdf --margin 2mm --wall 0.3pt --crop-marks --solution layer --logo logo.png --background '#f5f5f5'", 2);
    for fix in ["--margin", "--wall", "--crop-marks", "--solution separate", "--logo", "4% grey"] {
        assert!(message.contains(fix), "{fix} in {message}");
    }
    assert!(
        directory
            .expect_failure("--layout book --count 600 --size 8 --printer kdp --pdf b.pdf", 2)
            .contains("at most 590")
    );
}

#[test]
fn a_background_reaches_the_bleed_and_the_marks_lie_outside_it() {
    let directory = TestDirectory::new();
    directory.run("--layout page --printer shop --background gold --pdf p.pdf --png p.png --svg p.svg --dpi 254");
    for (image, millimetre) in [
        (directory.page("p.pdf", 1, 254.0), 10.0),
        (directory.read_image("p.png"), 10.0),
        (directory.read_image("p.svg"), 96.0 / 25.4),
    ] {
        let at = |x: f64, y: f64| image.get_pixel((x * millimetre) as u32, (y * millimetre) as u32);
        assert!(ink::is_coloured(at(7.4, 7.4)) && at(6.6, 100.0).0 == [255; 3]);
        assert!([9.95, 10.0].iter().any(|&x| at(x, 3.0)[0] < 240), "a crop mark");
    }
}

#[test]
fn a_solution_layer_is_off_at_first_and_absent_from_other_formats() {
    let directory = TestDirectory::new();
    directory.run("--layout page --seed 1 --pdf plain.pdf --svg plain.svg");
    directory.run("--layout page --seed 1 --pdf layer.pdf --svg layer.svg --solution layer");
    assert!(
        directory.page("plain.pdf", 1, 50.0) == directory.page("layer.pdf", 1, 50.0)
            && directory.bytes("plain.svg") == directory.bytes("layer.svg")
    );
    let switched_on = directory
        .bytes("layer.pdf")
        .windows(4)
        .position(|bytes| bytes == b"/OFF")
        .map(|at| [&directory.bytes("layer.pdf")[..at], b"/ON ", &directory.bytes("layer.pdf")[at + 4..]].concat());
    directory.write("on.pdf", switched_on.unwrap());
    ink::assert_route_is_clear(
        &directory.page("plain.pdf", 1, 100.0),
        &directory.page("on.pdf", 1, 100.0),
        "the layer",
    );
}

#[test]
fn trims_and_page_counts_are_the_printers() {
    let directory = TestDirectory::new();
    let refusals = [
        ("--printer kdp --paper a3", "4 to 8.5"),
        ("--printer lulu --paper 8x10in", "6x9in"),
        ("--printer lulu --solution layer", "layers"),
        ("--printer kdp --stock cream --count 560 --solution none", "at most 550"),
        ("--printer kdp --paper a4 --count 790 --solution none", "at most 780"),
        ("--background navy --accent navy", "cannot be seen"),
    ];
    for (options, expected) in refusals {
        assert!(
            directory.expect_failure(&format!("--layout book --size 6 --pdf b.pdf {options}"), 2).contains(expected),
            "{options}"
        );
    }
    for (options, page_count) in [("--printer lulu --weave 0.5", 32), ("--printer kdp --stock color", 72)] {
        directory.run(&format!("--layout book --count 2 --pdf b.pdf {options}"));
        assert_eq!(directory.pdf("b.pdf").pages().len(), page_count);
    }
    directory.run("--layout book --count 2 --printer kdp --background wheat --pdf b.pdf");
    assert_eq!(directory.page("b.pdf", 1, 72.0).dimensions(), (621, 810));
}

#[test]
fn no_worksheet_repeats() {
    let mazes = TestDirectory::new().generate("--layout page --count 30 --size 3 --algorithm wilson --seed 1").mazes;
    assert_eq!(mazes.iter().map(|maze| &maze.passages).collect::<HashSet<_>>().len(), 30);
}
