//! Approved mazes stay put: editing one changes no other.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::graph::{Graph, assert_strictly_harder};
use crate::support::{TestDirectory, property_config};

/// The numbers, from 1, of the mazes whose cells or passages differ.
pub fn list_changes(before: &[Graph], after: &[Graph]) -> Vec<usize> {
    let differs = |(a, b): &(&Graph, &Graph)| {
        (&a.cells, &a.passages, a.entrance, a.exit) != (&b.cells, &b.passages, b.entrance, b.exit)
    };
    before.iter().zip(after).zip(1..).filter(|(pair, _)| differs(pair)).map(|(_, number)| number).collect()
}

const EDITS: [&str; 8] = [
    "difficulty = 'expert'",
    "art = 'rocket'",
    "mask = 'star'",
    "grid = 'hex'",
    "algorithm = 'prim'",
    "difficulty = 'kids'",
    "size = '11x9'",
    "picture = 'heart'",
];

proptest! {
    #![proptest_config(property_config(24))]

    #[test]
    fn editing_one_month_leaves_the_other_eleven(seed: u32, month in 1..=12usize, edit in select(&EDITS[..]), is_saved: bool) {
        let directory = TestDirectory::new();
        directory.write("job.toml", format!("format = 2\nlayout = 'calendar'\nseed = {seed}\n"));
        let before = directory.generate(if is_saved { "--job job.toml --save-job job.toml" } else { "--job job.toml" }).mazes;
        assert_strictly_harder(&before);
        directory.write("job.toml", format!("{}\n[month.{month}]\n{edit}\n", directory.text("job.toml")));
        prop_assert_eq!(list_changes(&before, &directory.generate("--job job.toml").mazes), [month]);
    }
}

#[test]
fn the_length_of_the_year_and_the_printer_change_no_maze() {
    let directory = TestDirectory::new();
    for layout in ["calendar", "days"] {
        let year = directory.generate(&format!("--layout {layout} --year 2027 --seed 5")).mazes;
        for options in ["--months 11", "--months 2", "--months 18", "--printer lulu", "--printer kdp --theme planner"] {
            let other = directory.generate(&format!("--layout {layout} --year 2027 --seed 5 {options}")).mazes;
            assert_eq!(list_changes(&year, &other), [0; 0], "{layout} {options}");
        }
    }
}

#[test]
fn a_books_other_puzzles_survive_a_reroll_and_a_saved_book_survives_shortening() {
    let directory = TestDirectory::new();
    let book = directory.generate("--layout book --count 20 --seed 5 --save-job book.toml").mazes;
    assert_eq!(
        list_changes(&book, &directory.generate("--layout book --count 20 --seed 5 --reroll 7 --printer kdp").mazes),
        [7]
    );
    assert_eq!(list_changes(&book, &directory.generate("--job book.toml --count 15").mazes), [0; 0]);
}

#[test]
fn a_book_of_one_size_rises_and_survives_rerolls() {
    let directory = TestDirectory::new();
    let [book, rerolled] = ["", "--reroll 1,7,8"]
        .map(|options| directory.generate(&format!("--layout book --count 40 --size 12 --seed 5 {options}")).mazes);
    assert_eq!(list_changes(&book, &rerolled), [1, 7, 8]);
    assert!([book, rerolled].iter().all(|mazes| mazes.is_sorted_by(|a, b| a.stats.difficulty <= b.stats.difficulty)));
}

#[test]
fn a_saved_job_is_rebuilt_from_its_recipes() {
    let directory = TestDirectory::new();
    let saved = directory.generate("--layout calendar --seed 5 --save-job job.toml").mazes;
    assert_eq!(directory.text("job.toml").matches("[[recipe]]").count(), 12);
    assert_ne!(list_changes(&saved, &directory.generate("--layout calendar --seed 5 --paper a3").mazes), [0; 0]);
    assert_eq!(list_changes(&saved, &directory.generate("--job job.toml --paper a3").mazes), [0; 0]);
    assert_eq!(list_changes(&saved, &directory.generate("--job job.toml --seed 6").mazes).len(), 12);
}

#[test]
fn a_recorded_maze_that_no_longer_fits_or_whose_shape_changed_is_an_error() {
    let directory = TestDirectory::new();
    directory.run("--pdf c.pdf --cell 6mm --save-job job.toml");
    assert!(directory.expect_failure("--job job.toml --theme planner", 2).contains("no longer fits"));
    directory.write("shape.txt", "....\n....\n....");
    directory.run("--mask shape.txt --png m.png --save-job job.toml");
    directory.write("shape.txt", "....\n.x..\n....");
    assert!(directory.expect_failure("--job job.toml", 2).contains("has changed"));
    directory.run("--job job.toml --reroll 1");
}

#[test]
fn saving_over_a_job_keeps_its_comments() {
    let directory = TestDirectory::new();
    directory.write("job.toml", "# Approved\nformat = 2\nLayout = 'calendar' # twelve\nseed = 3\n# gone\nmask = 'star'\n\n# Spring\n[month.march]\n# agreed\ncaption = 'Hi'\n");
    directory.run("--job job.toml --mask-text O --seed 4 --save-job job.toml");
    directory.write("job.toml", directory.text("job.toml").replacen("[[recipe]]", "# January\n[[recipe]]", 1));
    let before = directory.generate("--job job.toml --reroll 2 --save-job job.toml").mazes;
    let text = directory.text("job.toml");
    for expected in [
        "# Approved\n",
        "'calendar' # twelve",
        "# gone",
        "# Spring\n[month.march]\n# agreed\n",
        "# January\n[[recipe]]\nnumber = 1\n",
        "seed = 4",
    ] {
        assert!(text.contains(expected), "{expected:?} in {text}");
    }
    assert!(directory.generate("--job job.toml").mazes == before);
}

#[test]
fn the_seed_is_in_the_pdf_and_beside_the_solutions() {
    let directory = TestDirectory::new();
    directory.run("--layout calendar --months 1 --seed 987654 --pdf c.pdf --svg c.svg");
    assert_eq!(directory.pdf("c.pdf").metadata().keywords.as_deref(), Some(&b"seed 987654"[..]));
    assert!(directory.read_svg_text("c-03.svg").contains(&"seed 987654".into()));
}
