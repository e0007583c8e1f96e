//! `--maze`: stored mazes are drawn again.

use serde_json::{Value, json};

use crate::support::{GRIDS, TestDirectory, ink};

fn edit_json(directory: &TestDirectory, name: &str, edit: impl Fn(&mut Value)) {
    let mut file: Value = serde_json::from_slice(&directory.bytes("mazes.json")).unwrap();
    edit(&mut file);
    directory.write(name, file.to_string());
}

/// Removes the keys that 0.1.0 did not write.
fn remove_newer_keys(file: &mut Value) {
    file.as_object_mut().unwrap().remove("calendar");
    for maze in file["mazes"].as_array_mut().unwrap() {
        maze.as_object_mut().unwrap().retain(|key, _| !["gaps", "rooms", "room_doors"].contains(&key.as_str()));
    }
}

#[test]
fn a_stored_maze_gives_the_same_picture_with_or_without_the_newer_keys() {
    let directory = TestDirectory::new();
    let variants =
        ["--weave 0.7 --braid 0.3", "--mask heart --grid hex", "--picture star", "--start left", "--exit center"];
    for options in GRIDS.map(|grid| format!("--grid {grid}")).into_iter().chain(variants.map(String::from)) {
        let mazes =
            directory.generate(&format!("{options} --size 20 --seed 2 --solution overlay --svg first.svg")).mazes;
        edit_json(&directory, "new.json", |_| {});
        edit_json(&directory, "old.json", remove_newer_keys);
        for name in ["new.json", "old.json"] {
            assert!(
                directory.generate(&format!("--maze {name} --solution overlay --svg again.svg")).mazes == mazes,
                "{options}"
            );
            assert!(directory.bytes("first.svg") == directory.bytes("again.svg"), "{options} from {name}");
        }
    }
}

#[test]
fn stored_mazes_take_any_layout_style_and_format() {
    let directory = TestDirectory::new();
    directory.run("--count 3 --size 9 --seed 1 --json stored.json");
    for layout in ["maze", "page", "book", "calendar"] {
        let mazes = directory.generate(&format!("--maze stored.json --layout {layout} --style rounded --pdf a.pdf --gif a.gif --html a.html --duration 1s")).mazes;
        assert_eq!(mazes.len(), 3);
        ink::assert_perfect(&directory.page("a.pdf", mazes[2].page, 100.0), layout);
    }
}

#[test]
fn a_stored_month_keeps_its_rooms_and_events_or_says_what_it_lacks() {
    let directory = TestDirectory::new();
    directory.write("e.csv", "2031-05-04,Fair");
    directory.generate(
        "--layout days --year 2031 --first-month 5 --months 1 --week-start sun --events e.csv --svg first.svg",
    );
    edit_json(&directory, "old.json", remove_newer_keys);
    directory.run("--maze mazes.json --layout days --svg again.svg");
    assert!(directory.bytes("first-02.svg") == directory.bytes("again-02.svg"));
    assert!(directory.expect_failure("--maze mazes.json --layout days --year 2032 --svg b.svg", 2).contains("--year"));
    assert!(directory.expect_failure("--maze old.json --svg b.svg", 1).contains("`rooms`"));
}

#[test]
fn a_file_that_is_not_a_maze_has_its_fault_named() {
    let directory = TestDirectory::new();
    directory.generate("--size 3 --seed 1");
    let faults = [
        ("passages", json!([[0, 1]]), "cannot be reached"),
        ("passages", json!([[0, 8]]), "not neighbours"),
        ("passages", json!([[0, 99]]), "names cell 99"),
        ("entrance", json!(9), "`entrance`"),
        ("cells", json!([[0.5, 0.5], [0.5, 0.5]]), "repeated"),
        ("cells", json!([[7.5, -3.0]]), "not a cell"),
        ("cells", json!([]), "empty"),
        ("columns", json!(0), "`columns`"),
        ("gaps", json!([[1.5, 1.0], null]), "gap"),
        ("grid", json!("cube"), "cube"),
    ];
    for (key, value, expected) in faults {
        edit_json(&directory, "bad.json", |file| file["mazes"][0][key] = value.clone());
        let message = directory.expect_failure("--maze bad.json --svg a.svg", 1);
        assert!(message.contains("bad.json") && message.contains(expected), "{message}");
    }
}
