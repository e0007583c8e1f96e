//! Real output, read by poppler, qpdf, Ghostscript and gifsicle. `.ci/run` installs them and
//! runs these; by hand it is `cargo test --test output readers:: -- --ignored`.

use crate::support::{ALGORITHMS, GRIDS, STYLES, TestDirectory, ink};

/// From Debian's scribus-data.
const CMYK_PROFILE: &str = "/usr/share/scribus/profiles/ISOcoated_v2_300_bas.icc";

#[track_caller]
fn run_tool(directory: &TestDirectory, program: &str, arguments: &str) -> String {
    let output = directory.program(program, arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{program} {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into()
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// Cyan, magenta, yellow and black on each page.
fn coverage(directory: &TestDirectory, name: &str) -> Vec<Vec<f64>> {
    run_tool(directory, "gs", &format!("-q -o - -sDEVICE=inkcov -r40 {name}")).lines().map(numbers).collect()
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn a_calendar_is_sound_searchable_and_bookmarked_with_its_fonts_embedded() {
    let (directory, title) = (TestDirectory::new(), r#"<R&D> "Tür" (a) [b] \c"#);
    for theme in ["studio", "gallery"] {
        directory.run(&format!("--pdf c.pdf --year 2027 --theme {theme} --title '{title}'"));
        run_tool(&directory, "qpdf", "--check c.pdf");
        let fonts = run_tool(&directory, "pdffonts", "c.pdf");
        assert!(fonts.lines().count() > 2 && fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");
        assert!(
            run_tool(&directory, "pdftotext", "-l 1 c.pdf -").contains(title)
                && run_tool(&directory, "pdfinfo", "c.pdf").contains(title)
        );
        let outlines: serde_json::Value =
            serde_json::from_str(&run_tool(&directory, "qpdf", "--json --json-key=outlines c.pdf")).unwrap();
        assert_eq!(
            (&outlines["outlines"][2]["title"], &outlines["outlines"][2]["destpageposfrom1"]),
            (&"March".into(), &4.into())
        );

        let may = run_tool(&directory, "pdftotext", "-f 6 -l 6 -layout c.pdf -");
        let weeks: Vec<_> = may
            .lines()
            .map(numbers)
            .filter(|week| week.first().is_some_and(|&day| day < 32.0))
            .map(|week| week[0])
            .collect();
        assert_eq!(weeks, [1.0, 3.0, 10.0, 17.0, 24.0, 31.0]);
        directory.run(&format!("--pdf c.pdf --year 2027 --theme {theme} --series plain"));
        run_tool(&directory, "pdftoppm", "-png -r 150 -f 13 -l 13 -singlefile c.pdf december");
        ink::assert_perfect(&directory.read_image("december.png"), theme);
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_draws_each_illustrated_month_as_two_walls_with_every_passage_open() {
    let directory = TestDirectory::new();
    directory.run("--layout calendar --year 2027 --wall-color black --markers none --seed 5 --dpi 30 --parts parts");
    for month in 1..=12 {
        run_tool(&directory, "pdftoppm", &format!("-png -r 150 -singlefile parts/maze-{month:02}.pdf month"));
        // 8 pixels are 1.35 mm.
        assert_eq!(ink::read_with_pencil(&directory.read_image("month.png"), 8.0), (2, 0), "month {month}");
    }
}

#[test]
#[ignore = "needs poppler-utils and fonts-dejavu-core"]
fn hebrew_comes_from_an_installed_font_and_runs_from_the_right() {
    let directory = TestDirectory::new();
    directory.run("--layout page --title 'אב גד' --pdf p.pdf");
    assert!(run_tool(&directory, "pdftotext", "p.pdf -").contains("אב גד"));
    let boxes = run_tool(&directory, "pdftotext", "-bbox p.pdf -");
    let left_of = |letter| {
        boxes
            .lines()
            .find(|line| line.contains("<word") && line.contains(letter))
            .unwrap()
            .split('"')
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(left_of('ג') < left_of('א'));
    directory.run("--layout page --font 'dejavu serif' --pdf p.pdf");
    assert!(run_tool(&directory, "pdffonts", "p.pdf").contains("+DejaVuSerif-Bold"));
}

#[test]
#[ignore = "needs poppler-utils, qpdf and scribus-data"]
fn a_shop_file_has_its_boxes_its_intent_and_no_rgb() {
    let directory = TestDirectory::new();
    image::RgbaImage::from_pixel(900, 900, image::Rgba([200, 30, 90, 128])).save(directory.path("logo.png")).unwrap();
    directory.run(&format!("--pdf c.pdf --months 1 --paper a3 --printer shop --logo logo.png --accent 'cmyk(0,85,50,10)' --icc {CMYK_PROFILE} --outline-text"));
    let info = run_tool(&directory, "pdfinfo", "-box -l 3 c.pdf");
    let boxes = |name: &str| {
        info.lines().filter(|line| line.contains(name)).map(|line| numbers(line)[1..].to_vec()).collect::<Vec<_>>()
    };
    assert_eq!(boxes("TrimBox"), vec![[28.35, 28.35, 870.24, 1218.9]; 3]);
    assert_eq!(boxes("BleedBox"), vec![[19.84, 19.84, 878.74, 1227.4]; 3]);
    assert!(info.contains("PDF/X-4") && info.contains("1.6"), "{info}");
    assert!(
        roxmltree::Document::parse(run_tool(&directory, "pdfinfo", "-meta c.pdf").trim())
            .unwrap()
            .descendants()
            .any(|node| node.has_tag_name("DocumentID"))
    );
    assert_eq!(run_tool(&directory, "pdffonts", "c.pdf").lines().count(), 2);
    let plain = run_tool(&directory, "qpdf", "--qdf c.pdf -");
    assert!(plain.contains("0 0.85 0.5 0.1 k") && plain.contains("0 0 0 1 K") && plain.contains("/DestOutputProfile"));
    assert!(!plain.contains("DeviceRGB") && !plain.contains(" rg\n") && !plain.contains(" RG\n"));
}

#[test]
#[ignore = "needs ghostscript"]
fn one_ink_is_black_alone_and_a_spot_colour_has_its_plate() {
    let directory = TestDirectory::new();
    for options in ["--printer kdp", "--printer shop --theme mono"] {
        directory.run(&format!("--layout book --count 20 {options} --pdf b.pdf"));
        let pages = coverage(&directory, "b.pdf");
        assert!(pages.len() >= 24 && pages.iter().all(|inks| inks[..3] == [0.0; 3]) && pages[2][3] > 0.0, "{options}");
    }
    directory.run("--layout page --printer shop --solution overlay --accent 'spot(Studio Red,0,85,50,10)' --pdf p.pdf");
    run_tool(&directory, "gs", "-q -o plate.tif -sDEVICE=tiffsep -sCompression=none -r40 p.pdf");
    let inked =
        |plate: &str| directory.bytes(&format!("plate({plate}).tif")).iter().filter(|&&byte| byte < 128).count();
    assert!(inked("Studio Red") > inked("Magenta") + 1000 && inked("Magenta") == inked("Cyan"));
    run_tool(&directory, "gs", "-q -o fine.tif -sDEVICE=tiffsep -sCompression=none -r300 p.pdf");
    directory.run("--layout page --printer shop --color-mode grey --accent 'cmyk(0,85,50,10)' --wall-color 'spot(Night,100,75,10,35)' --pdf p.pdf");
    assert_eq!(coverage(&directory, "p.pdf").len(), 1);
    run_tool(&directory, "gs", "-q -o grey.tif -sDEVICE=tiffsep -sCompression=none -r300 p.pdf");
    // The first 200 rows hold only the crop marks.
    let has_marks =
        |name: &str| directory.bytes(name)[20_000..200 * 2716].iter().filter(|&&byte| byte < 128).count() > 50;
    assert_eq!(["Cyan", "Black", "Studio Red"].map(|plate| has_marks(&format!("fine({plate}).tif"))), [true; 3]);
    assert_eq!(
        ["Cyan", "Magenta", "Black", "Night"].map(|plate| has_marks(&format!("grey({plate}).tif"))),
        [false, false, true, true]
    );
    assert!(directory.bytes("grey(Magenta).tif")[20_000..3000 * 2716].iter().all(|&byte| byte == 255));
}

#[test]
#[ignore = "needs gifsicle"]
fn gifsicle_cannot_shrink_a_gif_by_a_tenth() {
    let directory = TestDirectory::new();
    let carvings = ALGORITHMS.into_iter().zip(0..).map(|(algorithm, turn)| {
        format!("--algorithm {algorithm} --grid {} --style {}", GRIDS[turn % 4], STYLES[turn % 3])
    });
    let others = [
        "",
        "--animate both --poster",
        "--size 3",
        "--size 100 --cell 8px --wall 2px --trail off",
        "--style blocks --markers squares --exit farthest",
    ];
    for options in carvings.chain(others.map(String::from)) {
        directory.run(&format!("{options} --seed 1 --gif ours.gif"));
        run_tool(&directory, "gifsicle", "-w -O3 ours.gif -o theirs.gif");
        assert!(directory.bytes("theirs.gif").len() * 10 >= directory.bytes("ours.gif").len() * 9, "{options}");
    }
}

#[test]
#[ignore = "needs poppler-utils, qpdf, scribus-data, fonts-lato and fonts-noto-cjk"]
fn long_titles_profiles_named_weights_and_regional_faces_reach_the_pdf() {
    let directory = TestDirectory::new();
    directory.run(&format!(
        "--layout page --title '{}' --font 'Lato Light' --caption Light --pdf p.pdf",
        "word ".repeat(40)
    ));
    assert!(run_tool(&directory, "pdffonts", "p.pdf").contains("+Lato-Light "));
    for (locale, face) in [("ja", "CJKjp"), ("zh-TW", "CJKtc"), ("zh-CN", "CJKsc")] {
        directory.run(&format!("--layout page --title 直角 --locale {locale} --pdf p.pdf"));
        assert!(run_tool(&directory, "pdffonts", "p.pdf").contains(face), "{locale}");
    }
    directory.run(&format!("--layout page --printer shop --accent '#0a6b3d' --icc {CMYK_PROFILE} --pdf p.pdf"));
    let content = run_tool(&directory, "qpdf", "--qdf p.pdf -");
    let green = content
        .lines()
        .filter(|line| line.ends_with(" k"))
        .map(numbers)
        .find(|inks| inks.len() == 4 && inks[0] > 0.0)
        .unwrap();
    assert!(
        green.iter().zip([0.85, 0.25, 0.85, 0.31]).all(|(ink, expected)| (ink - expected).abs() < 0.1),
        "{green:?}"
    );
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn hebrew_columns_run_from_the_right() {
    let directory = TestDirectory::new();
    for (locale, is_mirrored) in [("en", false), ("he", true)] {
        directory
            .run(&format!("--layout calendar --year 2027 --months 1 --locale {locale} --editable-text --svg c.svg"));
        let text = directory.text("c-02.svg");
        let document = roxmltree::Document::parse(&text).unwrap();
        let [first, second] = ["12", "13"].map(|day| {
            let node =
                document.descendants().find(|node| node.has_tag_name("text") && node.text() == Some(day)).unwrap();
            node.attribute("x").unwrap().parse::<f64>().unwrap()
        });
        assert_eq!(first > second, is_mirrored);
    }
}
