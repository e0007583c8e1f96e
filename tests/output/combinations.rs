//! Random combinations of options end in correct output or in a clear error.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{TestDirectory, property_config};

/// An option whose value is a file of the repository.
macro_rules! file_option {
    ($flag:literal, $path:literal) => {
        concat!($flag, " '", env!("CARGO_MANIFEST_DIR"), "/", $path, "'")
    };
}

/// Options that read files, and those for meshes, brands and covers.
const FURTHER_OPTIONS: [&str; 30] = [
    "--grid contour",
    "--grid organic",
    "--outline smooth",
    "--series plain",
    "--exit varied",
    "--animate flood",
    "--animate walk",
    file_option!("--art", "examples/logo.svg"),
    file_option!("--logo", "examples/logo.svg"),
    file_option!("--logo-dark", "examples/logo.svg"),
    file_option!("--photo", "tests/output/reference/studio.png"),
    file_option!("--cover-photo", "tests/output/reference/mono.png"),
    file_option!("--events", "examples/holidays.csv"),
    file_option!("--list", "examples/puzzles.csv"),
    "--logo-position center",
    "--logo-size 40mm",
    "--time-zone Pacific/Auckland",
    "--include-private",
    "--book-cover cover.pdf",
    "--cover-guides",
    "--stock cream",
    "--isbn 978-0-306-40615-7",
    "--blurb 'A blurb'",
    "--subtitle 'A subtitle'",
    "--blank-backs",
    "--solutions-per-page 9",
    "--literal-shapes",
    "--picture-text 7",
    "--color-mode cmyk",
    "--max-bytes 200kB",
];

const OPTIONS: [&str; 62] = [
    "--art rocket",
    "--art turtle --outline stepped",
    "--series illustrated",
    "--algorithm decoy",
    "--start-picture cat",
    "--finish-picture rocket",
    "--canvas 300x200",
    "--holidays JP",
    "--moon-phases",
    "--footer 'A footer'",
    "--qr https://example.com",
    "--back-cover",
    "--mix",
    "--author Ada",
    "--locale ar",
    "--editable-text",
    "--cover-art whale",
    "--trail off",
    "--size 1",
    "--size 2x31",
    "--size 45",
    "--grid hex",
    "--grid triangle",
    "--grid circle",
    "--algorithm division",
    "--algorithm eller",
    "--braid 1",
    "--weave 1",
    "--straightness 1",
    "--difficulty kids",
    "--difficulty easy..hard",
    "--reroll 1",
    "--exit longest",
    "--exit farthest",
    "--exit center",
    "--start left",
    "--finish 1,1",
    "--mask tree",
    "--mask-text 'i j'",
    "--invert-mask",
    "--picture moon",
    "--style blocks",
    "--style rounded",
    "--markers squares",
    "--cell 3px",
    "--cell 30mm",
    "--wall 2mm",
    "--margin 0",
    "--margin 24mm",
    "--theme planner",
    "--theme poster",
    "--background none",
    "--background black",
    "--title ''",
    "--paper a6",
    "--paper 100x300mm",
    "--landscape",
    "--printer lulu",
    "--per-page 6",
    "--solution overlay",
    "--animate both",
    "--week-numbers",
];

/// Runs some options together. Of two with the same flag, the first is kept. Returns true if the run succeeded.
pub fn assert_done_or_refused(layout: &str, mut options: Vec<&str>, seed: u8) -> bool {
    let mut flags = std::collections::HashSet::new();
    options.retain(|option| flags.insert(option.split(' ').next()));
    let directory = TestDirectory::new();
    let arguments = format!(
        "--layout {layout} {} --seed {seed} --dpi 30 --duration 0.3s --pdf a.pdf --svg a.svg --gif a.gif --html a.html --json a.json --parts parts",
        options.join(" ")
    );
    let output = directory.try_run(&arguments);
    let stderr = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        let run: crate::support::graph::Run = serde_json::from_slice(&directory.bytes("a.json")).unwrap();
        run.mazes.iter().for_each(|maze| maze.assert_solved());
        assert!(
            directory.page("a.pdf", run.mazes[0].page, 40.0).pixels().collect::<std::collections::HashSet<_>>().len()
                > 1,
            "{arguments}"
        );
    } else {
        assert!(
            matches!(output.status.code(), Some(1 | 2))
                && stderr.starts_with("mazeprint: ")
                && directory.names().is_empty(),
            "{arguments}: {stderr}"
        );
    }
    output.status.success()
}

/// A layout, options and a seed.
type OptionSet = (&'static str, Vec<&'static str>, u8);

pub fn option_sets() -> impl Strategy<Value = OptionSet> {
    let layouts = select(
        &[
            "maze",
            "maze --count 2",
            "page",
            "calendar --months 2",
            "days --months 1",
            "book --count 3",
            "spread --months 1",
            "poster",
        ][..],
    );
    (layouts, subsequence(&OPTIONS[..], 0..7), any::<u8>())
}

/// As [`option_sets`], with some of [`FURTHER_OPTIONS`] in place of every second option.
pub fn further_option_sets() -> impl Strategy<Value = OptionSet> {
    (option_sets(), subsequence(&FURTHER_OPTIONS[..], 1..5)).prop_map(|((layout, options, seed), further)| {
        (layout, further.into_iter().chain(options.into_iter().step_by(2)).collect(), seed)
    })
}

fn count_successes(option_sets: impl Strategy<Value = OptionSet>, case_count: u32) -> usize {
    let success_count = std::cell::Cell::new(0);
    let outcome = proptest::test_runner::TestRunner::new(property_config(case_count)).run(
        &option_sets,
        |(layout, options, seed)| {
            success_count.set(success_count.get() + usize::from(assert_done_or_refused(layout, options, seed)));
            Ok(())
        },
    );
    outcome.unwrap();
    success_count.get()
}

#[test]
fn any_options_end_in_right_output_or_a_clear_error() {
    let success_count = count_successes(option_sets(), 150);
    assert!(success_count >= 90, "only {success_count} of 150 option sets were accepted");
}

#[test]
fn options_for_files_meshes_and_covers_combine_with_any_others() {
    let success_count = count_successes(further_option_sets(), 100);
    assert!(success_count >= 50, "only {success_count} of 100 option sets were accepted");
}
