//! Wraparound covers, front matter, and books for children and for experts.

use crate::support::{TestDirectory, ink};

#[test]
fn a_cover_has_the_printers_size_its_colour_and_a_clear_barcode_area() {
    let directory = TestDirectory::new();
    let printers = [
        ("kdp", 0.002252, 0.0),
        ("kdp --stock cream", 0.0025, 0.0),
        ("kdp --stock premium-color", 0.002347, 0.0),
        ("lulu", 1.0 / 444.0, 0.06),
    ];
    for ((printer, per_page, allowance), count) in
        printers.into_iter().flat_map(|printer| [(printer, 10), (printer, 150)])
    {
        let summary = directory.run(&format!(
            "--printer {printer} --paper 6x9in --count {count} --size 8 --author Ada --pdf b.pdf --book-cover c.pdf"
        ));
        let spine = directory.pdf("b.pdf").pages().len() as f64 * per_page + allowance;
        let cover = directory.pdf("c.pdf");
        let (width, height) = cover.pages()[0].render_dimensions();
        assert!(
            (f64::from(width) / 72.0 - (12.25 + spine)).abs() < 0.003
                && (height - 666.0).abs() < 0.2
                && cover.pages().len() == 1,
            "{printer}"
        );
        assert!(summary.contains(&format!("spine {spine:.3} in")), "{summary}");
        let image = directory.page("c.pdf", 1, 100.0);
        assert!((387..588).all(|x| (767..888).all(|y| image.get_pixel(x, y).0 == [255; 3])), "{printer}");
        let ground = image.get_pixel(0, 0);
        assert!(ink::is_coloured(ground) || ground[2] > ground[1] + 50);
        let is_inked = |x: u32| (0..image.height() - 1).any(|y| image.get_pixel(x, y) != ground);
        let (left, right) = (613, 612 + (spine * 100.0) as u32);
        assert_eq!((left..right).any(is_inked), count == 150, "{printer}");
        assert!(!(left..left + 5).chain(right - 5..right).chain(0..37).any(is_inked), "{printer}");
    }
}

#[test]
fn guides_are_drawn_only_on_request_and_a_cover_needs_a_book() {
    let directory = TestDirectory::new();
    for (options, has_guides) in [("", false), ("--cover-guides", true)] {
        directory.run(&format!("--count 2 --dpi 200 --paper 5x8in --book-cover c.png {options}"));
        assert_eq!(directory.read_image("c.png").pixels().any(|pixel| pixel.0 == [230, 0, 126]), has_guides);
    }
    assert!(directory.expect_failure("--layout calendar --book-cover c.pdf", 2).contains("--layout book"));
}

#[test]
fn the_copyright_page_has_the_author_and_a_checked_isbn() {
    let directory = TestDirectory::new();
    for isbn in ["978-0-306-40615-7", "080442957X"] {
        let mazes = directory
            .generate(&format!("--layout book --count 2 --author 'Ada Example' --year 2031 --isbn {isbn} --svg b.svg"))
            .mazes;
        let text = directory.read_svg_text("b-02.svg");
        assert!(
            text.contains(&"© 2031 Ada Example".into()) && text.contains(&format!("ISBN {isbn}")) && mazes[0].page == 5
        );
    }
    for (isbn, expected) in [("978-0-306-40615-8", "give 7"), ("0306406153", "give 2"), ("12345", "13 digits")] {
        assert!(directory.expect_failure(&format!("--layout book --isbn {isbn} --pdf b.pdf"), 2).contains(expected));
    }
}

#[test]
fn a_childrens_book_tells_a_story_at_the_kids_level() {
    let directory = TestDirectory::new();
    let mazes = directory
        .generate("--layout book --count 26 --difficulty kids --series illustrated --printer kdp --svg b.svg --seed 4")
        .mazes;
    assert!(mazes.iter().all(|maze| maze.stats.level == "kids"));
    let read_text = |page: usize| directory.read_svg_text(&format!("b-{page:02}.svg"));
    let captions: Vec<String> = mazes
        .iter()
        .map(|maze| read_text(maze.page).into_iter().find(|line| line.starts_with("Help the ")).unwrap())
        .collect();
    assert!(captions.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(read_text(3).join(" "), "This book belongs to");
    assert!(read_text(36).contains(&"Certificate".into()));
    for mask in ["flower", "star", "butterfly"] {
        assert!(
            directory
                .generate(&format!("--layout book --mask {mask} --difficulty kids --seed 1"))
                .mazes
                .iter()
                .all(|maze| maze.stats.level == "kids"),
            "{mask}"
        );
    }
}

#[test]
fn an_expert_book_of_120_mixed_puzzles_is_under_170_pages() {
    let directory = TestDirectory::new();
    for paper in ["8.5x11in", "6x9in"] {
        let mazes = directory
            .generate(&format!(
                "--layout book --count 120 --difficulty expert --mix --printer kdp --paper {paper} --pdf b.pdf --seed 1"
            ))
            .mazes;
        assert!(directory.pdf("b.pdf").pages().len() < 170 && mazes.iter().all(|maze| maze.stats.level == "expert"));
        assert!(mazes.iter().map(|maze| &maze.grid).collect::<std::collections::HashSet<_>>().len() >= 4);
    }
}

#[test]
fn worksheets_share_pages_and_have_lines_for_a_name_and_a_date() {
    let directory = TestDirectory::new();
    let mazes = directory.generate("--layout page --count 7 --per-page 4 --solution separate --svg w.svg").mazes;
    assert_eq!(mazes.iter().map(|maze| maze.page).collect::<Vec<_>>(), [1, 1, 1, 1, 2, 2, 2]);
    assert!(["Name", "Date", "5", "7"].iter().all(|&text| directory.read_svg_text("w-02.svg").contains(&text.into())));
    assert!(directory.read_svg_text("w-03.svg").contains(&"Maze 7".into()));
}
