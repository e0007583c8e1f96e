//! Inputs that `cargo fuzz` found, reduced to their cause.

use crate::support::TestDirectory;

#[test]
fn control_characters_from_a_file_do_not_reach_the_terminal() {
    let directory = TestDirectory::new();
    let cases = [
        ("<svg a\x1b", "--art input --png m.png", 1),
        ("<svg a\0", "--mask input --png m.png", 1),
        ("1\x0c04,Title", "--events input --pdf c.pdf", 1),
        ("Title,Mask\nA,\x1b[2Jstar", "--list input --pdf b.pdf", 1),
        ("font = \"\\u001b[2J\"", "--job input --pdf c.pdf", 1),
    ];
    for (text, options, status) in cases {
        directory.write("input", text);
        let message = directory.expect_failure(options, status);
        assert!(!message.trim_end().contains(char::is_control) && message.contains('\\'), "{message:?}");
    }
    directory.write("job.toml", "svg = \"\\u001b[2J.svg\"");
    assert!(directory.run("--job job.toml").contains("\\u{1b}[2J.svg"));
}

#[test]
fn a_stored_mesh_with_a_door_of_no_width_is_refused() {
    let directory = TestDirectory::new();
    directory.run("--grid organic --size 4 --seed 1 --json whole.json");
    let whole: serde_json::Value = serde_json::from_slice(&directory.bytes("whole.json")).unwrap();
    for (is_closed, expected) in [(false, "two positions"), (true, "no width")] {
        let mut run = whole.clone();
        let edges = run["mazes"][0]["mesh"]["edges"].as_array_mut().unwrap();
        let door = edges.iter_mut().find(|edge| edge["kind"] == "border" && edge["gate"].is_array()).unwrap();
        door["vertices"][1] = door["vertices"][0].clone();
        if is_closed {
            *door["points"].as_array_mut().unwrap().last_mut().unwrap() = door["points"][0].clone();
        }
        directory.write("edited.json", run.to_string());
        assert!(directory.expect_failure("--maze edited.json --svg m.svg", 1).contains(expected));
    }
}

#[test]
fn a_shape_that_reaches_far_outside_its_view_box_is_refused() {
    let directory = TestDirectory::new();
    let shapes = r#"<circle cx="60" cy="50" r="38" fill="red"/><path d="M70 48H-1e30V51H70Z" fill="navy"/>"#;
    directory
        .write("far.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>"#));
    for options in ["--art far.svg --size 14", "--layout page --logo far.svg", "--mask far.svg"] {
        assert!(directory.expect_failure(&format!("{options} --svg m.svg"), 1).contains("reaches -1e30"), "{options}");
    }
}
