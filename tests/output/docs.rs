//! The manual is true.

use crate::support::{TestDirectory, get_repository_root};

fn pages() -> Vec<String> {
    let manual = get_repository_root()
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    manual.chain([get_repository_root().join("README.md")]).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each page's commands run in order, in a directory that holds a copy of `examples`.
#[test]
fn every_command_and_job_file_in_the_manual_runs() {
    let mut commands = 0;
    for page in pages() {
        let directory = TestDirectory::new();
        for file in get_repository_root().join("examples").read_dir().unwrap().map(Result::unwrap) {
            directory.write(&format!("examples/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
        }
        for job in blocks(&page, "toml") {
            directory.write("examples/job.toml", job);
            directory.run("--job examples/job.toml");
        }
        for line in blocks(&page, "sh").flat_map(str::lines) {
            let Some(arguments) = line.strip_prefix("mazeprint").or(line.strip_prefix("cargo run --release --")) else {
                continue;
            };
            directory.run(arguments.split(" > ").next().unwrap());
            commands += 1;
        }
    }
    assert!(commands > 30);
}

#[test]
fn the_manual_names_every_option() {
    let (manual, help) = (pages().concat(), String::from_utf8(TestDirectory::new().try_run("--help").stdout).unwrap());
    let list_options = |text: &str| -> std::collections::BTreeSet<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '-')
            .filter(|word| word.starts_with("--"))
            .map(String::from)
            .collect()
    };
    let (options, documented) = (list_options(&help), list_options(&manual));
    assert!(options.len() > 60);
    assert_eq!(options.difference(&documented).collect::<Vec<_>>(), ["--version"]);
}

#[test]
fn short_help_fits_a_screen_and_completions_and_the_man_page_know_the_options() {
    let printed = |arguments| String::from_utf8(TestDirectory::new().try_run(arguments).stdout).unwrap();
    assert!(printed("-h").lines().count() <= 45 && printed("-h").lines().nth(2) == Some("Examples:"));
    assert!(printed("completions bash").contains("--week-start") && printed("man").contains(r"week\-start"));
}
