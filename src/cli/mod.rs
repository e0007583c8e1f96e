//! The command: flags, messages, progress and files. Knows nothing of geometry.

mod arguments;
mod make;
mod ownership;
mod progress;
mod staging;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::FromArgMatches;
use mazeprint::{Error, Job, Result, SolveOptions, SolvedPicture, escape_controls};

use arguments::{Arguments, Solve, Task};
use staging::{Output, Staging};

/// Messages that cannot be shown are not worth failing for.
fn print_message(message: &str) {
    _ = writeln!(io::stderr(), "mazeprint: {}", escape_controls(message));
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            print_message(&error.to_string());
            ExitCode::from(if matches!(error, Error::Options(_) | Error::Preflight(_)) { 2 } else { 1 })
        }
    }
}

fn run() -> Result<()> {
    let to_usage_error = |error: clap::Error| Error::Options(Job::explain(&error));
    let matches = match arguments::command().try_get_matches() {
        Err(help) if !help.use_stderr() => return Ok(help.print()?),
        matches => matches.map_err(to_usage_error)?,
    };
    let arguments = Arguments::from_arg_matches(&matches).map_err(to_usage_error)?;
    let mut text = Vec::new();
    match arguments.task {
        Some(Task::Solve(options)) => return solve(options),
        Some(Task::Completions { shell }) => {
            clap_complete::generate(shell, &mut arguments::command(), "mazeprint", &mut text)
        }
        Some(Task::Shapes) => {
            for (heading, names) in mazeprint::list_shape_names() {
                writeln!(text, "{heading}:\n  {}\n", names.join("\n  "))?;
            }
        }
        Some(Task::Man) => clap_mangen::Man::new(arguments::command()).render(&mut text)?,
        None => {
            let mut job = arguments.job.as_ref().map_or_else(|| Ok(Job::default()), Job::load)?;
            job.override_with(&matches).map_err(to_usage_error)?;
            return make::make(job, arguments);
        }
    }
    Ok(io::stdout().write_all(&text)?)
}

fn solve(options: Solve) -> Result<()> {
    let Solve { image, png, gif, from, to, solution_color, quiet } = options;
    let paths: Vec<_> = [&png, &gif].into_iter().flatten().cloned().collect();
    staging::check_paths(&paths, std::slice::from_ref(&image))?;
    let solved = SolvedPicture::open(&image, &SolveOptions { from, to, color: solution_color })?;
    let still = png.map(|path| Output::new(path, true, |out| solved.write_png(out)));
    let moving = gif.map(|path| Output::new(path, true, |out| solved.write_gif(out)));
    Staging::new()
        .write_all(&still.into_iter().chain(moving).collect::<Vec<_>>(), &progress::Progress::start(quiet))?;
    if !quiet {
        let ends = [solved.route().next(), solved.route().last()]
            .map(|end| end.map_or_else(String::new, |[x, y]| format!("{},{}", x as u32, y as u32)));
        let hint = if paths.is_empty() { "; pass --png FILE to see it" } else { "" };
        print_message(&format!("found a route from {} to {}{hint}", ends[0], ends[1]));
    }
    Ok(())
}
