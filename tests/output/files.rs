//! No file is lost.

use crate::support::TestDirectory;

#[test]
fn a_file_that_was_not_typed_is_replaced_only_if_mazeprint_wrote_it() {
    for (option, extension) in [("png", "png"), ("svg", "svg"), ("gif", "gif"), ("html", "html"), ("text", "txt")] {
        let (directory, other) = (TestDirectory::new(), format!("trip-01.{extension}"));
        let command = format!("--size 4 --count 2 --{option} trip.{extension}");
        image::RgbImage::new(3, 3).save(directory.path("trip-01.png")).unwrap();
        std::fs::rename(directory.path("trip-01.png"), directory.path(&other)).unwrap();
        let before = directory.bytes(&other);
        assert!(directory.expect_failure(&command, 1).contains("--force") && directory.bytes(&other) == before);
        directory.run(&format!("{command} --force"));
        directory.run(&command);
    }
}

#[test]
fn edited_outputs_parts_and_a_jobs_outputs_are_protected() {
    let directory = TestDirectory::new();
    directory.run("--svg m.svg --solution separate");
    directory.write("m-solution.svg", directory.text("m-solution.svg").replace("#000000", "#000001"));
    directory.write("parts/maze-01.pdf", "%PDF-1.4 someone's");
    directory.write("job.toml", "pdf = 'parts/maze-01.pdf'");
    for options in ["--svg m.svg --solution separate", "--parts parts", "--job job.toml"] {
        assert!(directory.expect_failure(options, 1).contains("--force"), "{options}");
    }
    directory.run("--pdf parts/maze-01.pdf --printer kdp");
    directory.run("--job job.toml");
}

#[test]
fn an_output_on_the_command_line_replaces_the_jobs() {
    let directory = TestDirectory::new();
    directory.write("job.toml", "pdf = 'approved.pdf'\nmonths = 1\ndpi = 20");
    directory.run("--job job.toml --png preview.png");
    assert_eq!(directory.names(), ["job.toml", "preview-01.png", "preview-02.png", "preview-03.png"]);
}

#[test]
fn a_rerun_removes_its_own_stale_files_and_no_others() {
    let directory = TestDirectory::new();
    directory.run("--png m.png --count 3 --solution separate");
    directory.run("--png m-07.png");
    directory.write("m-08.png", "someone's");
    assert!(directory.run("--png m.png --count 2").contains("removed m-01-solution.png"));
    assert_eq!(directory.names(), ["m-01.png", "m-02.png", "m-07.png", "m-08.png"]);
    directory.run("--count 2 --parts parts");
    assert_eq!(directory.path("parts").read_dir().unwrap().count(), 13);
    directory.run("--solution none --parts parts");
    assert_eq!(directory.path("parts").read_dir().unwrap().count(), 4);
}

#[test]
fn an_option_with_no_effect_gets_a_notice() {
    let directory = TestDirectory::new();
    for option in [
        "--fps 10",
        "--week-numbers",
        "--color-mode grey",
        "--invert-mask",
        "--per-page 2",
        "--landscape",
        "--solution-color blue",
    ] {
        let stderr = directory.run(&format!("--png m.png {option}"));
        assert!(stderr.contains(&format!("{}: no effect", option.split(' ').next().unwrap())), "{stderr}");
    }
    assert!(!directory.run("--gif m.gif --fps 10").contains("note"));
}
