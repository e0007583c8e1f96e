//! Carries out a job, and says what was made.

use std::io::Write;
use std::path::{Path, PathBuf};

use mazeprint::{Edition, Error, File, Format, Job, Layout, Result, Size, Solution};

use super::arguments::Arguments;
use super::ownership::{check_ownership, list_stale_members, list_stale_parts};
use super::print_message;
use super::progress::Progress;
use super::staging::{self, Output, Staging, is_standard_output};

/// Fits a terminal of 80 by 24.
const TERMINAL_SIZE: Size = Size { columns: 19, rows: 10 };

/// `job` is the job file's options with those of `arguments` applied.
pub fn make(mut job: Job, arguments: Arguments) -> Result<()> {
    let Arguments { job: job_file, save_job, options: typed, .. } = arguments;
    let typed_paths: Vec<PathBuf> = typed
        .list_outputs()
        .into_iter()
        .map(|format| format.0)
        .chain(save_job.clone())
        .chain(typed.book_cover)
        .collect();
    let (mut formats, is_forced) = (job.list_outputs(), job.force == Some(true));
    let (parts, book_cover, quiet) = (job.parts.clone(), job.book_cover.clone(), job.quiet == Some(true));
    let previewing = formats.is_empty() && parts.is_none() && book_cover.is_none() && save_job.is_none();
    if previewing {
        formats.push(("-".into(), Format::Terminal));
        if job.size.is_none()
            && job.maze.is_none()
            && job.art.is_empty()
            && job.difficulty.is_none()
            && job.mask.is_empty()
            && job.mask_text.is_none()
            && job.layout.is_none_or(|layout| layout == Layout::Maze)
        {
            job.size = Some(TERMINAL_SIZE);
        }
    }
    if job.solution == Some(Solution::Layer) && job.pdf.is_none() && job.html.is_none() {
        return Err(Error::Options("only a PDF has layers; add --pdf, or use --solution overlay or separate".into()));
    }
    // A job file may be saved over itself, which is how a re-roll is kept.
    let resaved = job_file
        .as_ref()
        .zip(save_job.as_ref())
        .is_some_and(|(read, saved)| same_file::is_same_file(read, saved).unwrap_or(false));
    let inputs: Vec<PathBuf> = job.inputs().into_iter().chain(job_file.filter(|_| !resaved)).collect();
    let named: Vec<PathBuf> =
        formats.iter().map(|format| format.0.clone()).chain(book_cover.clone()).chain(save_job.clone()).collect();
    staging::check_paths(&named, &inputs)?;

    let progress = Progress::start(quiet);
    let edition = Edition::new(job)?;
    let mut staging = Staging::new();
    let mut outputs = Vec::new();
    for (path, format) in &formats {
        outputs.extend(name_files(path, *format, edition.files(*format)?)?);
    }
    if let Some(path) = &book_cover {
        let has_extension = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let format = [("png", Format::Png), ("svg", Format::Svg)]
            .into_iter()
            .find(|format| has_extension(format.0))
            .map_or(Format::Pdf, |format| format.1);
        outputs.extend(name_files(path, format, vec![edition.build_book_cover(format)?])?);
    }
    if let Some(directory) = &parts {
        let files = edition.parts()?;
        staging.create_directory(directory)?;
        outputs.extend(files.into_iter().map(|file| Output::from_file(directory.join(file.name()), true, file)));
    }
    if let Some(path) = &save_job {
        let previous = if path.is_file() { std::fs::read_to_string(path).unwrap_or_default() } else { String::new() };
        let text = edition.update_job_file(path.parent().unwrap_or(Path::new("")), &previous)?;
        outputs.push(Output::new(path.clone(), false, move |out| Ok(out.write_all(text.as_bytes())?)));
    }
    let paths: Vec<PathBuf> = outputs.iter().map(|output| output.path.clone()).collect();
    if paths != named {
        staging::check_paths(&paths, &inputs)?;
    }
    if !is_forced {
        check_ownership(&paths, &typed_paths)?;
    }
    let kept = paths.iter().map(PathBuf::as_path).collect();
    let sets = formats.iter().filter(|format| !matches!(format.1, Format::Pdf | Format::Json));
    let mut stale: Vec<PathBuf> = sets
        .flat_map(|format| list_stale_members(&format.0, &kept))
        .chain(parts.iter().flat_map(|directory| list_stale_parts(directory, &kept)))
        .collect();
    stale.retain(|path| !inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)));
    staging.write_all(&outputs, &progress)?;
    stale.retain(|path| std::fs::remove_file(path).is_ok());
    drop(progress);
    if !quiet {
        edition.notices().iter().for_each(|notice| print_message(&format!("note: {notice}")));
        if !stale.is_empty() {
            print_message(&format!("note: removed {} from an earlier run", format_paths(&stale)));
        }
        print_message(&format_summary(&edition, &outputs, previewing, book_cover.is_some()));
    }
    Ok(())
}

/// Numbers the files of one format after the path that was given for it.
fn name_files<'a>(path: &Path, format: Format, files: Vec<File<'a>>) -> Result<Vec<Output<'a>>> {
    let binary = matches!(format, Format::Pdf | Format::Png | Format::Gif);
    if files.len() > 1 && is_standard_output(path) {
        if !matches!(format, Format::Text | Format::Terminal) {
            return Err(Error::Options(format!(
                "this job makes {} files of one format, and standard output holds one; give a file name",
                files.len()
            )));
        }
        let one_after_another = move |out: &mut dyn Write| {
            files.iter().zip(0..).try_for_each(|(file, number)| {
                out.write_all(if number > 0 { b"\n" } else { b"" })?;
                file.write_to(&mut *out)
            })
        };
        return Ok(vec![Output::new(path.into(), false, one_after_another)]);
    }
    let output = |file: File<'a>| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(file.name());
        name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        Output::from_file(path.with_file_name(name), binary, file)
    };
    Ok(files.into_iter().map(output).collect())
}

fn format_summary(edition: &Edition, outputs: &[Output], previewing: bool, has_cover: bool) -> String {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let pages = edition.page_count().map_or_else(String::new, |pages| format!(" on {}", counted(pages, "page")));
    let spine = edition
        .get_spine_inches()
        .filter(|_| has_cover)
        .map(|inches| format!(", spine {inches:.3} in ({:.1} mm)", inches * 25.4))
        .unwrap_or_default();
    let made = format!("{}{pages}{spine}, seed {}", counted(edition.maze_count(), "maze"), edition.seed());
    if previewing {
        return format!("{made}. Try `mazeprint --pdf calendar.pdf`, or -h for more.");
    }
    format!("{made}: wrote {}", format_paths(&outputs.iter().map(|output| output.path.clone()).collect::<Vec<_>>()))
}

fn format_paths(paths: &[PathBuf]) -> String {
    let get_name =
        |path: &PathBuf| if is_standard_output(path) { "standard output".into() } else { path.display().to_string() };
    let more = if paths.len() > 3 { format!(" and {} more", paths.len() - 3) } else { String::new() };
    paths.iter().take(3).map(get_name).collect::<Vec<_>>().join(", ") + &more
}
