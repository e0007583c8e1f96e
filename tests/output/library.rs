//! The library's public API.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mazeprint::{Edition, Environment, Fault, Format, Job, Layout, NaiveDate, Warning, fontdb};

use crate::support::get_repository_root;

/// The README's snippet, as 0.1.0 had it.
#[rustfmt::skip]
#[expect(dead_code, reason = "it only has to compile; running it would write to the working directory")]
fn run_readme_snippet() -> Result<(), Box<dyn std::error::Error>> {
    use mazeprint::{Edition, Format, Job, Layout};

    let job = Job { layout: Some(Layout::Calendar), locale: Some("fr".parse()?), ..Job::default() };
    Edition::new(job)?.write(Format::Pdf, std::fs::File::create("calendrier.pdf")?)?;
    Ok(())
}

#[test]
fn the_readme_shows_the_snippet_that_is_compiled_here() {
    let readme = std::fs::read_to_string(get_repository_root().join("README.md")).unwrap();
    let snippet = readme.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(snippet.lines().count() >= 3 && snippet.lines().all(|line| include_str!("library.rs").contains(line)));
}

struct FixedEnvironment;

impl Environment for FixedEnvironment {
    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if self.is_file(path) { Ok(Box::new(&b"1999-03-04,Past"[..])) } else { Err(io::ErrorKind::NotFound.into()) }
    }
    fn is_file(&self, path: &Path) -> bool {
        path == Path::new("memory.csv")
    }
    fn resolve_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(Path::new("/").join(path))
    }
    fn get_fonts(&self) -> Arc<fontdb::Database> {
        Arc::default()
    }
    fn get_today(&self) -> NaiveDate {
        NaiveDate::from_ymd_opt(2040, 10, 1).unwrap()
    }
    fn get_time_zone(&self) -> Option<String> {
        Some("Asia/Tokyo".into())
    }
    fn get_locale(&self) -> Option<String> {
        Some("de_AT.UTF-8".into())
    }
    fn generate_seed(&self) -> io::Result<u32> {
        Ok(77)
    }
}

#[test]
fn the_host_is_reached_only_through_the_environment() {
    let job =
        Job { layout: Some(Layout::Calendar), months: Some(1), events: vec!["memory.csv".into()], ..Job::default() };
    let edition = Edition::with_environment(job.clone(), Arc::new(FixedEnvironment)).unwrap();
    let saved = edition.job_file(Path::new("")).unwrap();
    assert!(
        ["seed = 77", "year = 2041", "de-AT", "memory.csv"].iter().all(|expected| saved.contains(expected)),
        "{saved}"
    );
    assert!(matches!(edition.warnings()[0], Warning::NoEvents { .. }));
    assert_eq!(edition.files(Format::Svg).unwrap().len(), 3);

    let get_fault = |job| Edition::with_environment(job, Arc::new(FixedEnvironment)).err().unwrap();
    assert!(matches!(
        get_fault(Job { logo: Some(get_repository_root().join("examples/logo.svg")), ..job.clone() }),
        Fault::InvalidFile { .. }
    ));
    assert!(matches!(get_fault(Job { title: Some("אב".into()), ..job.clone() }), Fault::MissingGlyph { .. }));
    assert_eq!(get_fault(Job { months: Some(99), ..job }).get_option(), Some("months"));
}
