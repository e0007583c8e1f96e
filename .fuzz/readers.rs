//! Gives arbitrary bytes to the reader that `READER` names: dates, events, list, job, maze, mask or art.
//! A run must end in an error with no control characters, or in a well-formed SVG.

#![no_main]

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use mazeprint::{Edition, Environment, Fault, Job, Layout, NaiveDate, Size, Solution, fontdb};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

/// A host whose only file is `input.dat`.
struct FuzzHost(Vec<u8>);

impl Environment for FuzzHost {
    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if self.is_file(path) { Ok(Box::new(&self.0[..])) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn is_file(&self, path: &Path) -> bool {
        path == Path::new("input.dat")
    }

    fn resolve_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    fn get_fonts(&self) -> Arc<fontdb::Database> {
        Arc::default()
    }

    fn get_today(&self) -> NaiveDate {
        NaiveDate::default()
    }

    fn get_time_zone(&self) -> Option<String> {
        None
    }

    fn get_locale(&self) -> Option<String> {
        None
    }

    fn generate_seed(&self) -> io::Result<u32> {
        Ok(1)
    }
}

/// A date reader's input is the first column of a list.
fn build_host(bytes: &[u8]) -> FuzzHost {
    let to_row = |line: &[u8]| [b"\"", line, b"\",Title\n"].concat();
    FuzzHost(if *READER == "dates" {
        bytes.split(|&byte| byte == b'\n').flat_map(to_row).collect()
    } else {
        bytes.into()
    })
}

fn render_preview(host: FuzzHost) -> Result<Vec<u8>, Fault> {
    let (path, small) = (PathBuf::from("input.dat"), Job { size: "9".parse().ok(), ..Job::default() });
    let job = match READER.as_str() {
        "dates" | "events" => Job {
            layout: Some(Layout::Calendar),
            year: Some(2027),
            months: Some(1),
            solution: Some(Solution::None),
            events: vec![path],
            ..small
        },
        "list" => Job { list: Some(path), layout: Some(Layout::Page), ..small },
        "job" => {
            // A job within the limits may take seconds, so only short ones are carried out.
            let job = Job::load_with_environment(&path, &host)?;
            let size = job.size.map(|size| Size { columns: size.columns.min(40), rows: size.rows.min(40) });
            Job {
                size,
                count: job.count.map(|count| count.min(3)),
                months: job.months.map(|count| count.min(2)),
                ..job
            }
        }
        "maze" => Job { maze: Some(path), ..Job::default() },
        "mask" => Job { mask: vec![path], ..Job::default() },
        "art" => Job { art: vec![path], size: "14".parse().ok(), ..small },
        other => panic!("READER={other} names no reader"),
    };
    let (edition, mut svg) = (Edition::with_environment(job, Arc::new(host))?, Vec::new());
    edition.build_preview(edition.list_puzzles()[0].page - 1, true)?.render(&mut svg)?;
    Ok(svg)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match render_preview(build_host(bytes)) {
    Ok(svg) => drop(roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).unwrap()),
    Err(fault) => {
        let message = fault.to_string();
        assert!(!message.replace('\n', "").contains(char::is_control), "{message:?}");
    }
});
