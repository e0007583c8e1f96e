//! Job files and parts.

use crate::support::{TestDirectory, get_repository_root, ink};

#[test]
fn a_saved_job_rebuilds_the_same_bytes_elsewhere() {
    let (here, there) = (TestDirectory::new(), TestDirectory::new());
    here.write("in/dates.csv", "4 March,Open day");
    here.write("jobs/first.toml", "Week_Numbers = true\nevents = '../in/dates.csv'\n[words]\nfinish = 'Home'\n[month.march]\nmask = 'heart'\naccent = 'cmyk(0,85,50,10)'");
    let mut first = here.command("--job jobs/first.toml --pdf out.pdf --save-job jobs/saved.toml");
    assert!(first.env("LC_ALL", "fr_CA.UTF-8").output().unwrap().status.success());
    here.run("--job jobs/saved.toml --reroll 2 --save-job jobs/saved.toml");
    let saved = here.text("jobs/saved.toml");
    for key in ["format = 2", "seed = ", "year = ", "locale = \"fr-CA\"", "paper = \"letter\"", "reroll = [2]"] {
        assert!(saved.contains(key), "{key} in {saved}");
    }
    ["in/dates.csv", "jobs/saved.toml"].into_iter().for_each(|name| there.write(name, here.bytes(name)));
    there.run("--job jobs/saved.toml");
    assert!(here.bytes("out.pdf") == there.bytes("out.pdf"));
}

/// Between them, these runs give every option.
const OPTION_RUNS: [&str; 4] = [
    "--layout book --count 2 --seed 18446744073709551615 --grid square,hex --straightness 0.7 --braid 10% --difficulty easy..medium --start left --finish 2,2 \
     --mask-text O --invert-mask=false --theme poster --style rounded --markers squares --wall 1pt --margin 2cm --dpi 20 --wall-color 'spot(Ink 1,0,0,0,90)' --background none \
     --font inter --title 'A \"b\"' --week-start sun --paper 6x9in --landscape --bleed 2mm --crop-marks --color-mode cmyk --pdf-date 2027-01-02 --outline-text \
     --animate both --duration 500ms --fps 5 --hold 1s --plays 2 --trail off --poster --max-bytes 1MB --pdf a.pdf --gif a.gif",
    "--layout calendar --year 2031 --first-month 3 --months 2 --locale de-AT --week-numbers --events in/dates.csv --logo in/logo.svg --caption Hi --time-zone Asia/Tokyo --include-private --literal-shapes --accent teal \
     --solution overlay --solution-color gold --mask heart --algorithm kruskal --exit longest --seed 4 --reroll 2 --printer shop --icc in/press.icc --dpi 20 \
     --pdf a.pdf --png a.png --svg a.svg --html a.html --text a.txt --json a.json --parts .",
    "--layout book --count 3 --per-page 2 --solutions-per-page 2 --blank-backs --size 8 --cell 5mm --printer kdp --stock cream --weave 0.5 --pdf a.pdf",
    "--picture star --size 30 --png a.png",
];
const OTHER_OPTION_RUNS: &[&str] = &[
    "--art fox --art in/logo.svg --count 2 --start-picture honeybee --finish-picture in/logo.svg --svg a.svg",
    "--layout page --series plain --mask star --outline stepped --svg a.svg",
    "--picture-text Hi --size 30 --png a.png",
    "--maze in/stored.json --svg a.svg",
    "--layout spread --months 1 --holidays US --moon-phases --footer Hello --logo-dark in/logo.svg --logo-size 2cm --logo-position left --photo in/photo.png \
     --cover-photo none --cover-art fox --back-cover --qr https://example.com --editable-text --svg a.svg --canvas 800x600",
    "--list in/list.csv --mix --subtitle Two --author Ada --isbn 0-306-40615-2 --blurb Hello --cover-guides --book-cover cover.pdf --pdf a.pdf",
];

#[test]
fn every_option_survives_saving() {
    let runs = [&OPTION_RUNS[..], OTHER_OPTION_RUNS].concat();
    let help = String::from_utf8(TestDirectory::new().try_run("--help").stdout).unwrap();
    let split_words =
        |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '-').map(String::from).collect::<Vec<_>>();
    let given = split_words(&(runs.join(" ") + " --job --save-job --quiet --force --help --version"));
    assert_eq!(split_words(&help).into_iter().find(|word| word.starts_with("--") && !given.contains(word)), None);
    for options in runs {
        let directory = TestDirectory::new();
        directory.write("in/dates.csv", "4 March,Open day");
        directory.write("in/logo.svg", std::fs::read(get_repository_root().join("examples/logo.svg")).unwrap());
        directory
            .write("in/press.icc", [&[0, 0, 2, 0], &[0; 8][..], b"prtrCMYK", &[0; 16], b"acsp", &[0; 472]].concat());
        directory.write("in/list.csv", "Title\nOne\nTwo");
        directory.run("--json in/stored.json --png in/photo.png");
        directory.run(&format!("{options} --save-job a.toml"));
        let read_outputs = || {
            directory
                .names()
                .into_iter()
                .filter(|name| name != "in")
                .map(|name| (directory.bytes(&name), name))
                .collect::<Vec<_>>()
        };
        let first = read_outputs();
        assert!(first.len() >= 2);
        first
            .iter()
            .filter(|file| file.1 != "a.toml")
            .for_each(|file| std::fs::remove_file(directory.path(&file.1)).unwrap());
        directory.run("--job a.toml --save-job a.toml");
        assert!(read_outputs() == first, "{options}");
    }
}

#[test]
fn a_spot_colours_name_is_saved_without_its_quotes() {
    assert_eq!(
        "spot(\" Ink, blue\",0,85,50,10)".parse::<mazeprint::Ink>().unwrap().to_string(),
        "spot(Ink, blue,0,85,50,10)"
    );
}

#[test]
fn the_command_line_wins_and_rerolls_add_up() {
    let directory = TestDirectory::new();
    directory.write(
        "job.toml",
        "format = 2\nlayout = 'calendar'\nseed = 4\ngrid = 'hex'\nreroll = [2]\nlandscape = true\nmask = 'star'",
    );
    let overridden = directory.generate("--job job.toml --grid square --reroll 5 --landscape=false --mask none").mazes;
    assert!(overridden == directory.generate("--layout calendar --series plain --seed 4 --reroll 2 --reroll 5").mazes);
}

#[test]
fn a_month_has_options_of_its_own() {
    let directory = TestDirectory::new();
    directory.write("job.toml", "layout = 'calendar'\n[month.2]\ngrid = 'circle'\ncaption = 'Round'\ndifficulty = 'kids'\n[month.3]\npicture-text = '{month}'");
    let mazes = directory.generate("--job job.toml --svg c.svg").mazes;
    assert_eq!(
        (mazes[0].grid.as_str(), mazes[1].grid.as_str(), mazes[1].stats.level.as_str()),
        ("contour", "circle", "kids")
    );
    assert!(!mazes[2].picture.is_empty() && directory.read_svg_text("c-03.svg").contains(&"Round".into()));
}

#[test]
fn a_mistake_in_a_job_file_is_named_with_its_fix() {
    let directory = TestDirectory::new();
    let mistakes = [
        ("titel = 'x'", "`title`"),
        ("[month.3]\nacent = 'red'", "`accent`"),
        ("[words]\nfinnish = 'x'", "`finish`"),
        ("\n\nsize = ", "line 3"),
        ("format = 3", "newer"),
        ("grid = 'hexx'", "`hex`"),
        ("count = 0", "from 1 to"),
        ("[[recipe]]\nnumber = 1", "[[recipe]]"),
        ("year = 'soon'", "year"),
    ];
    for (text, fix) in mistakes {
        directory.write("job.toml", text);
        assert!(directory.expect_failure("--job job.toml --pdf c.pdf", 2).contains(fix), "{text}");
    }
}

#[test]
fn the_example_jobs_build_without_a_notice() {
    for name in
        ["client-calendar", "school-year", "one-ink-calendar", "hidden-pictures", "childrens-book", "expert-book"]
    {
        let directory = TestDirectory::new();
        let stderr = directory.run(&format!(
            "--job '{}' --pdf a.pdf {}",
            get_repository_root().join(format!("examples/{name}.toml")).display(),
            if name.ends_with("book") { "--book-cover c.pdf" } else { "" }
        ));
        assert!(!stderr.contains("note:") && directory.pdf("a.pdf").pages().len() > 12, "{stderr}");
    }
}

#[test]
fn parts_register_have_no_background_and_are_indexed_safely() {
    let directory = TestDirectory::new();
    directory
        .run("--layout calendar --series plain --months 2 --background gold --caption '=1+1' --dpi 100 --parts parts");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_path(directory.path("parts/index.csv")).unwrap().records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[1][2]), (2, "'=1+1"));
    assert!(rows.iter().flat_map(|row| row.iter().skip(6)).all(|name| directory.path("parts").join(name).is_file()));
    assert_eq!(directory.path("parts").read_dir().unwrap().count(), 28);

    let [maze, route] = ["maze", "solution"]
        .map(|kind| image::open(directory.path(&format!("parts/{kind}-01.png"))).unwrap().into_rgba8());
    assert_eq!(maze.dimensions(), route.dimensions());
    assert!(
        maze.pixels().zip(route.pixels()).all(|(wall, line)| wall[3] == 0 || line[3] == 0)
            && route.pixels().any(|pixel| pixel[3] == 255)
    );
    ink::assert_perfect(&directory.page("parts/maze-02.pdf", 1, 100.0), "a part");
    assert!(directory.read_svg_text("parts/dates-01.svg").contains(&"31".into()));
}

#[test]
fn parts_are_cropped_to_the_ink_of_all_the_months() {
    for (series, month_count) in [("plain", 1), ("plain", 2), ("illustrated", 1), ("illustrated", 3)] {
        let directory = TestDirectory::new();
        directory.run(&format!("--layout calendar --series {series} --months {month_count} --dpi 100 --parts parts"));
        // In vectors, because a PNG's size is rounded and its walls snap to pixels.
        let measure_gaps = |month| {
            let svg = directory.bytes(&format!("parts/maze-{month:02}.svg"));
            let tree = resvg::usvg::Tree::from_data(&svg, &Default::default(), &Default::default()).unwrap();
            let (ink, size) = (tree.root().abs_stroke_bounding_box().unwrap(), tree.size());
            [ink.left(), ink.top(), size.width() - ink.right(), size.height() - ink.bottom()]
        };
        let gaps = (1..=month_count).map(measure_gaps).reduce(|a, b| [0, 1, 2, 3].map(|side| a[side].min(b[side])));
        assert!(gaps.unwrap().iter().all(|gap| gap.abs() < 0.5), "{series}, {month_count} months: {gaps:?}");
        if month_count == 1 {
            let maze = image::open(directory.path("parts/maze-01.png")).unwrap().into_rgba8();
            assert!(maze.rows().next().unwrap().any(|pixel| pixel[3] > 0), "{series} is cropped to the ink");
        }
    }
}

#[test]
fn an_svg_logo_stays_vectors() {
    let directory = TestDirectory::new();
    directory.write("logo.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><clipPath id="c"><rect width="9" height="9"/></clipPath><g clip-path="url(#c)"><circle cx="4" cy="4" r="3" fill="#00ff00" stroke="blue"/></g></svg>"##);
    directory.run("--layout page --logo logo.svg --pdf p.pdf --svg p.svg");
    assert!(!directory.text("p.svg").contains("<image") && directory.text("p.svg").contains("#0000ff"));
    assert_eq!(ink::pieces(&directory.page("p.pdf", 1, 100.0), true, |pixel| pixel.0 == [0, 255, 0]).len(), 1);
}
