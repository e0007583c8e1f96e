//! Calendars: their pages, ramps, dates, events and themes.

use crate::support::graph::assert_strictly_harder;
use crate::support::{THEMES, TestDirectory, get_repository_root, ink};

#[test]
fn the_plain_calendar_has_a_cover_twelve_perfect_months_and_solutions() {
    let directory = TestDirectory::new();
    let run = directory.generate("--pdf c.pdf --series plain --seed 11");
    assert!(directory.bytes("c.pdf").len() < 150_000);
    assert_eq!(directory.pdf("c.pdf").pages().len(), 15);
    assert_eq!(run.mazes.iter().map(|maze| maze.page).collect::<Vec<_>>(), (2..=13).collect::<Vec<_>>());
    assert_strictly_harder(&run.mazes);
    for maze in &run.mazes {
        maze.assert_perfect();
        let page = directory.page("c.pdf", maze.page, 110.0);
        ink::assert_perfect(&page, &format!("page {}", maze.page));
        assert!(ink::pieces(&page, true, ink::is_coloured)[0].span() < 40, "a puzzle page shows no route");
    }
    assert!(
        ink::pieces(&directory.page("c.pdf", 14, 110.0), true, ink::is_coloured)
            .iter()
            .filter(|piece| piece.span() > 150)
            .count()
            == 6
    );
}

#[test]
fn every_month_is_harder_than_the_last() {
    let directory = TestDirectory::new();
    let kinds = [
        "",
        "--paper a5",
        "--grid circle",
        "--algorithm prim --landscape",
        "--size 20",
        "--difficulty kids",
        "--mask heart",
    ];
    for (options, seed) in kinds.into_iter().cycle().zip(0..70) {
        assert_strictly_harder(&directory.generate(&format!("--layout calendar {options} --seed {seed}")).mazes);
    }
}

#[test]
fn a_level_that_is_asked_for_holds_all_year() {
    for level in ["kids", "medium", "expert"] {
        let mazes = TestDirectory::new().generate(&format!("--layout calendar --difficulty {level} --seed 1")).mazes;
        assert!(mazes.iter().all(|maze| maze.stats.level == level), "{level}");
    }
}

#[test]
fn a_reroll_changes_one_month_and_keeps_the_ramp() {
    let directory = TestDirectory::new();
    for (layout, month) in [("calendar", 1), ("calendar", 3), ("calendar", 12), ("days", 3)] {
        let runs = [0, 1, 2].map(|times| {
            directory
                .generate(&format!(
                    "--layout {layout} --year 2027 --seed 8 {}",
                    format!("--reroll {month} ").repeat(times)
                ))
                .mazes
        });
        for (before, after) in [(0, 1), (1, 2), (0, 2)] {
            assert_eq!(
                (1..=12).filter(|number| runs[before][number - 1] != runs[after][number - 1]).collect::<Vec<_>>(),
                [month]
            );
            assert_strictly_harder(&runs[after]);
        }
    }
}

#[test]
fn the_look_changes_no_maze() {
    let directory = TestDirectory::new();
    directory.write("e.csv", "4 March,A rather long event that has to go to the list at the foot of the page");
    let plain = directory.generate("--layout calendar --seed 2").mazes;
    for look in [
        "--theme planner --font Vollkorn --accent gold",
        "--printer shop --style blocks --pdf c.pdf",
        "--events e.csv --week-numbers --locale de",
    ] {
        assert!(directory.generate(&format!("--layout calendar --seed 2 {look}")).mazes == plain, "{look}");
    }
}

#[test]
fn corridors_take_a_pencil_and_no_line_is_under_three_quarters_of_a_point() {
    let directory = TestDirectory::new();
    for (theme, paper) in THEMES.into_iter().flat_map(|theme| ["a4", "letter", "a3", "a5"].map(|paper| (theme, paper)))
    {
        for (series, way) in
            ["plain", "illustrated"].into_iter().flat_map(|series| [(series, ""), (series, "--landscape")])
        {
            directory.run(&format!(
                "--layout calendar --series {series} --months 2 --theme {theme} --paper {paper} {way} --style lines --seed 1 --svg c.svg"
            ));
            for (name, is_puzzle) in [("c-01.svg", false), ("c-03.svg", true), ("c-04.svg", false)] {
                let text = directory.text(name);
                let document = roxmltree::Document::parse(&text).unwrap();
                let lines: Vec<_> = document.descendants().filter(|node| node.has_attribute("stroke-width")).collect();
                assert!(
                    lines.iter().any(|line| line.parent().unwrap().attribute("id") == Some("walls")),
                    "{name} has no walls"
                );
                for line in lines {
                    let unit: f64 =
                        line.attribute("transform").unwrap()[7..].split(' ').next().unwrap().parse().unwrap();
                    let width = unit * line.attribute("stroke-width").unwrap().parse::<f64>().unwrap();
                    assert!(width > 0.749, "{series} {theme} {paper} {way}: {width}");
                    // A mesh's unit is not its pitch; illustrated.rs measures its corridors.
                    let is_maze =
                        is_puzzle && series == "plain" && line.parent().unwrap().attribute("id") == Some("walls");
                    assert!(
                        !is_maze || (unit - width) * 25.4 / 72.0 >= 3.0,
                        "{theme} {paper} {way}: {}",
                        (unit - width) * 25.4 / 72.0
                    );
                }
            }
        }
    }
}

#[test]
fn a_size_too_fine_is_refused_and_the_largest_that_is_named_works() {
    let directory = TestDirectory::new();
    for options in [
        "",
        "--grid hex --landscape",
        "--grid circle --layout page",
        "--grid triangle --layout book --count 2 --per-page 4",
    ] {
        let message = directory.expect_failure(&format!("--pdf c.pdf --paper a5 --months 1 --size 200 {options}"), 2);
        directory.run(&format!(
            "--pdf c.pdf --paper a5 --months 1 --size {} {options}",
            message.split("--size ").last().unwrap()
        ));
    }
}

#[test]
fn a_school_year_runs_across_new_year_in_its_own_language() {
    let directory = TestDirectory::new();
    directory.run(
        "--layout calendar --series plain --year 2027 --first-month 9 --months 10 --locale de_AT.UTF-8 --week-numbers --svg c.svg",
    );
    assert_eq!(directory.read_svg_text("c-01.svg"), ["Labyrinth-Kalender", "2027–2028"]);
    let february = directory.read_svg_text("c-07.svg");
    for word in ["Februar", "2028", "Ziel", "KW", "29"] {
        assert!(february.contains(&word.into()), "{word}");
    }
    assert!(!february.contains(&"30".into()));
}

#[test]
fn the_weekend_is_coloured_wherever_its_columns_are() {
    let directory = TestDirectory::new();
    for start in ["monday", "sunday", "wed"] {
        directory.run(&format!(
            "--layout calendar --year 2027 --months 1 --week-start {start} --accent '#123456' --svg c.svg"
        ));
        let text = directory.text("c-02.svg");
        let document = roxmltree::Document::parse(&text).unwrap();
        let coloured = document
            .descendants()
            .filter(|node| node.attribute("fill") == Some("#123456"))
            .filter_map(|node| node.first_element_child()?.text()?.parse().ok());
        assert_eq!(coloured.filter(|&day: &u32| day < 32).collect::<Vec<_>>(), [2, 3, 9, 10, 16, 17, 23, 24, 30, 31]);
    }
}

#[test]
fn no_event_is_dropped_however_many_there_are() {
    let directory = TestDirectory::new();
    for (count, layout) in [(3, "calendar"), (60, "days"), (60, "calendar"), (900, "calendar")] {
        directory.write(
            "e.csv",
            (0..count)
                .map(|number| format!("2027-01-{:02},Meet E{number}x today\n", number * 7 % 31 + 1))
                .collect::<String>(),
        );
        let subdirectory = format!("{layout}{count}");
        directory.write(&format!("{subdirectory}/keep"), "");
        let run = directory.generate(&format!(
            "--layout {layout} --year 2027 --months 1 --solution none --events e.csv --svg {subdirectory}/c.svg"
        ));
        assert_eq!((run.events.len(), run.events[0].date.as_str()), (count, "2027-01-01"));
        let pages = directory.path(&subdirectory).read_dir().unwrap().count() - 1;
        assert_eq!(pages > 2, count == 900, "only a list that is too long for the page runs on");
        let printed: String =
            (2..=pages).flat_map(|page| directory.read_svg_text(&format!("{subdirectory}/c-{page:02}.svg"))).collect();
        assert!((0..count).all(|number| printed.matches(&format!("E{number}x")).count() == 1));
    }
    assert!(
        directory
            .run("--layout calendar --year 2030 --events e.csv --json c.json")
            .contains("e.csv has no events in 2030")
    );
}

#[test]
fn a_title_stays_text_and_a_missing_character_is_named() {
    let (directory, title) = (TestDirectory::new(), r#"<b>R&D "(x)" [y] \z"#);
    directory.run(&format!("--layout page --title '{title}' --svg p.svg --html p.html"));
    assert!(directory.read_svg_text("p.svg").contains(&title.into()));
    assert!(!directory.text("p.html").contains("<b>"));
    assert!(directory.expect_failure("--layout page --title 'a\u{10FFF0}' --svg p.svg", 1).contains("U+10FFF0"));
}

#[test]
fn a_long_title_shrinks_and_wraps() {
    let (directory, title) = (
        TestDirectory::new(),
        "The winding ways of the long northern winter, and other puzzles for the whole family to share",
    );
    directory.run(&format!("--layout book --count 1 --title '{title}' --svg b.svg"));
    let lines = directory.read_svg_text("b-01.svg");
    assert!(lines.len() > 2 && lines.join(" ").starts_with(title));
}

/// Set `UPDATE_REFERENCES=1` to accept a change of design.
#[test]
fn each_theme_looks_like_its_reference_picture() {
    let directory = TestDirectory::new();
    directory.write(
        "e.csv",
        "3 May,Bank holiday\n20 May,The annual general meeting of the allotment society, with tea and cake",
    );
    let sheets = ["a4", "letter", "a3"].into_iter().flat_map(|paper| ["portrait", "landscape"].map(|way| (paper, way)));
    let sheets = sheets
        .map(|(paper, way)| (format!("{paper}-{way}"), format!("--paper {paper} --landscape={}", way == "landscape")));
    let themes = THEMES.into_iter().flat_map(|theme| {
        [
            (theme.into(), format!("--theme {theme}")),
            (format!("{theme}-plain"), format!("--theme {theme} --series plain --caption Spring")),
        ]
    });
    for (theme, options) in themes.chain(sheets) {
        directory.run(&format!(
            "--pdf c.pdf {options} --year 2027 --first-month 5 --months 1 --events e.csv --title Almanac --seed 1"
        ));
        let (actual, path) = (
            directory.page("c.pdf", 2, 60.0),
            get_repository_root().join(format!("tests/output/reference/{theme}.png")),
        );
        if std::env::var_os("UPDATE_REFERENCES").is_some() {
            actual.save(&path).unwrap();
        }
        let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{theme}.png"));
        actual.save(&kept).unwrap();
        assert!(
            ink::difference(&actual, &image::open(&path).unwrap().into_rgb8()) < 0.0001,
            "compare {} with {}",
            kept.display(),
            path.display()
        );
    }
}
