//! Bad input gets one clear line, and loses nothing.

use crate::support::{TestDirectory, get_repository_root};

#[test]
fn wrong_options_get_one_line_that_names_the_fix() {
    let directory = TestDirectory::new();
    let cases = [
        ("--size 0", "from 1 to"),
        ("--size -5", "from 1 to"),
        ("--size 99999999999", "150000000"),
        ("--size 50000", "limit"),
        ("--size 3000 --algorithm wilson", "2000000"),
        ("--cell 4px --wall 4px", "larger than --wall"),
        ("--cell 4", "unit"),
        ("--size 9000 --cell 100px", "megapixels"),
        ("--size 9000x2 --cell 8px --gif a.gif", "65535"),
        ("--paper a44", "letter"),
        ("--accent reddish", "cmyk("),
        ("--grid hexx", "hex"),
        ("--sise 3", "--size"),
        ("--locale xx", "unknown locale"),
        ("--grid hex --weave 0.5", "--grid square"),
        ("--algorithm prim --straightness 1", "backtracker"),
        ("--layout days --grid hex", "--layout calendar"),
        ("--reroll 2 --seed 1", "1 to 1"),
        ("--reroll 1", "--seed"),
        ("--count 9999", "5000"),
        ("--count 1501 --layout book --series illustrated", "1500 drawings"),
        ("--count 300 --art owl --size 240", "1500000 cells"),
        ("--svg ./a.png", "two outputs"),
        ("--count 2 --svg -", "standard output"),
        ("--solution layer", "--pdf"),
    ];
    for (options, fix) in cases {
        let message = directory.expect_failure(&format!("--png a.png {options}"), 2);
        assert!(message.contains(fix) && message.lines().count() == 1, "{options}: {message}");
    }
}

#[test]
fn damaged_files_are_named_and_older_output_stays_whole() {
    let directory = TestDirectory::new();
    directory.run("--png whole.png");
    directory.read_image("whole.png").save(directory.path("whole.jpg")).unwrap();
    directory.write("whole.otf", std::fs::read(get_repository_root().join("fonts/Inter-Regular.otf")).unwrap());
    directory.write("whole.icc", [&[0, 0, 2, 0], &[0; 8][..], b"prtrCMYK", &[0; 16], b"acsp", &[0; 472]].concat());
    for kind in ["png", "jpg", "otf", "icc"] {
        let whole = directory.bytes(&format!("whole.{kind}"));
        directory.write(&format!("cut.{kind}"), &whole[..whole.len() / 2]);
    }
    directory.write("directory/file", "");
    directory.write("latin1.csv", b"2027-03-04,Caf\xe9");
    directory.write("old.pdf", "precious");
    std::fs::File::create(directory.path("huge.ics")).unwrap().set_len(65_000_000).unwrap();
    for options in [
        "--mask cut.png",
        "--logo cut.jpg",
        "--font cut.otf",
        "--icc cut.icc",
        "--events directory",
        "--events latin1.csv",
        "--events huge.ics",
        "--mask absent.png",
        "--svg directory",
        "--svg absent/a.svg",
    ] {
        let message = directory.expect_failure(&format!("--pdf old.pdf {options}"), 1);
        assert!(message.contains(options.split(' ').nth(1).unwrap()) && message.lines().count() == 1, "{message}");
    }
    assert!(directory.expect_failure("--mask whole.png --png ./whole.png", 2).contains("also an input"));
    assert!(directory.expect_failure("solve whole.png --png whole.png", 2).contains("also an input"));
    assert_eq!(directory.text("old.pdf"), "precious");
}

#[test]
fn a_field_set_in_code_is_checked_too() {
    use mazeprint::{Edition, Error, Job, Size};
    for job in [
        Job { size: Some(Size { columns: 0, rows: 1 }), ..Job::default() },
        Job { braid: Some(f64::NAN), ..Job::default() },
    ] {
        assert!(matches!(Edition::new(job), Err(Error::Options(_))));
    }
}

#[test]
fn a_job_past_a_limit_is_refused_with_that_limit() {
    let directory = TestDirectory::new();
    directory.write("e.csv", format!("2027-03-04,{}\n", "x".repeat(990)).repeat(2100));
    let cases = [
        ("--gif m.gif --size 12000", 2, "5000000"),
        ("--png m.png --size 2000 --count 300 --mask-text {month}", 2, "20000000"),
        ("--png m.png --algorithm wilson --size 100000x20", 2, "250000"),
        ("--png m.png --size 12000 --cell 20px", 2, "12000 megapixels"),
        ("--pdf c.pdf --year 2027 --events e.csv", 1, "2000000 characters"),
    ];
    for (options, status, limit) in cases {
        assert!(directory.expect_failure(options, status).contains(limit), "{options}");
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Read;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Stdio;

    use super::TestDirectory;

    #[test]
    fn links_pipes_and_standard_output_are_written_through() {
        let directory = TestDirectory::new();
        directory.run("--seed 1 --svg plain.svg");
        directory.write("ordinary", "");
        let mode = |name| directory.path(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode("plain.svg"), mode("ordinary"));

        symlink("target.svg", directory.path("link.svg")).unwrap();
        directory.run("--seed 1 --svg link.svg");
        assert!(
            directory.path("link.svg").is_symlink() && directory.bytes("target.svg") == directory.bytes("plain.svg")
        );
        assert!(directory.try_run("--seed 1 --svg /dev/stdout").stdout == directory.bytes("plain.svg"));

        assert!(directory.program("mkfifo", "pipe").status().unwrap().success());
        let mut writer = directory.command("-q --seed 1 --svg pipe").spawn().unwrap();
        assert!(directory.bytes("pipe") == directory.bytes("plain.svg") && writer.wait().unwrap().success());
        assert!(directory.path("pipe").metadata().unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_closed_pipe_is_quiet() {
        let directory = TestDirectory::new();
        let mut child =
            directory.command("--size 500 --text -").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_or_a_read_only_file_costs_no_older_file() {
        let directory = TestDirectory::new();
        directory.write("old.svg", "precious");
        assert!(directory.expect_failure("--svg old.svg --png /dev/full", 1).contains("the disk is full"));
        std::fs::set_permissions(directory.path("old.svg"), PermissionsExt::from_mode(0o444)).unwrap();
        assert!(directory.expect_failure("--svg old.svg", 1).contains("read-only"));
        assert_eq!(directory.text("old.svg"), "precious");
    }

    #[test]
    fn an_interrupt_leaves_no_temporary_file() {
        let directory = TestDirectory::new();
        directory.write("old.svg", "precious");
        assert!(directory.program("mkfifo", "pipe").status().unwrap().success());
        // Nobody reads the pipe, so the run waits with its SVG staged.
        let mut child = directory.command("--svg old.svg --json pipe").spawn().unwrap();
        while directory.names().len() < 3 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        assert!(directory.program("sh", &format!("-c 'kill -INT {}'", child.id())).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(
            (directory.names(), directory.text("old.svg")),
            (vec!["old.svg".into(), "pipe".into()], "precious".into())
        );
    }
}
