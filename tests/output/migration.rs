//! Format 1 jobs give the mazes that 0.1.0 gave. `expected.txt` was recorded with that release: if a
//! test fails, change the code, not the record.

use crate::seeds::{hash_mazes, hash_numbers};
use crate::support::{TestDirectory, get_repository_root};

/// Hashes the path data of the first page's walls, which is in grid units and so ignores the layout.
fn hash_cover(directory: &TestDirectory) -> String {
    let text = directory.text("page-01.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let walls = document.descendants().find(|node| node.attribute("id") == Some("walls")).unwrap();
    hash_numbers(walls.first_element_child().unwrap().attribute("d").unwrap().bytes().map(usize::from))
}

/// The hash of a job's mazes, then the hash of its cover if the layout has one.
fn hash_job(directory: &TestDirectory, name: &str, options: &str) -> String {
    let has_cover = !name.starts_with("page") && !name.starts_with("bare");
    let mazes = hash_mazes(&directory.generate(&format!("{options} --svg page.svg")).mazes);
    if has_cover { format!("{mazes} {}", hash_cover(directory)) } else { mazes }
}

#[test]
fn format_1_jobs_give_their_mazes_and_covers_before_and_after_saving() {
    let fixtures = get_repository_root().join("tests/output/reference/format1");
    let record = std::fs::read_to_string(fixtures.join("expected.txt")).unwrap();
    assert_eq!(record.lines().count(), 20);
    for (name, expected) in record.lines().map(|line| line.split_once(' ').unwrap()) {
        let directory = TestDirectory::new();
        for file_name in [name, "line-drawing.svg"] {
            directory.write(file_name, std::fs::read(fixtures.join(file_name)).unwrap());
        }
        assert_eq!(hash_job(&directory, name, &format!("--job {name} --save-job saved.toml")), expected, "{name}");
        assert_eq!(hash_job(&directory, name, "--job saved.toml"), expected, "{name}, saved again");
    }
}

#[test]
fn a_job_with_a_seed_and_no_format_is_format_1_unless_it_has_a_newer_key() {
    let directory = TestDirectory::new();
    directory.write("job.toml", "layout = 'page'\nseed = 3");
    assert!(directory.run("--job job.toml --pdf a.pdf").contains("format 1"));
    directory.run("--json stored.json");
    for text in ["layout = 'page'", "format = 1\nseed = 3", "seed = 3\nmaze = 'stored.json'"] {
        directory.write("job.toml", text);
        assert!(!directory.run("--job job.toml --svg a.svg").contains("format 1"), "{text}");
    }
}

#[test]
fn a_migrated_job_takes_a_reroll_and_keeps_its_other_months_and_its_ramp() {
    let directory = TestDirectory::new();
    directory.write("job.toml", "format = 1\nlayout = 'calendar'\nseed = 3");
    let before = directory.generate("--job job.toml --save-job job.toml").mazes;
    assert!(directory.text("job.toml").contains("format = 2"));
    let after = directory.generate("--job job.toml --reroll 4").mazes;
    assert_eq!(crate::stability::list_changes(&before, &after), [4]);
    crate::support::graph::assert_strictly_harder(&after);
}
