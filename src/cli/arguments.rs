//! The command line.

use std::path::PathBuf;

use clap::{Command, CommandFactory};
use mazeprint::{Ink, Job};

const EXAMPLES: &str = "\
Examples:
  mazeprint --pdf calendar.pdf
  mazeprint --pdf days.pdf --layout days --locale de
  mazeprint --pdf book.pdf --layout book --count 100 --printer kdp
  mazeprint --png maze.png --size 30x20 --seed 7 --solution separate
  mazeprint --gif carving.gif --grid hex --duration 8s
  mazeprint solve maze.png --png solved.png";

/// The options that `-h` shows. `--help` has them all.
const COMMON_OPTIONS: [&str; 11] =
    ["pdf", "png", "svg", "gif", "layout", "size", "seed", "art", "difficulty", "paper", "job"];

/// Mazes for print: calendars, puzzle books, solutions and carving GIFs
#[derive(clap::Parser)]
#[command(
    name = "mazeprint",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    max_term_width = 100
)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub options: Job,
    /// Read options from a TOML file; the command line wins
    #[arg(long, value_name = "FILE", help_heading = "Job")]
    pub job: Option<PathBuf>,
    /// Write a job file that makes the same files again
    #[arg(long, value_name = "FILE", help_heading = "Job")]
    pub save_job: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
pub enum Task {
    /// Draw the route on a picture of a maze
    Solve(Solve),
    /// Print a shell's completion script
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// List the bundled drawings, outlines and emoji
    Shapes,
    /// Print the manual page
    Man,
}

#[derive(clap::Args)]
pub struct Solve {
    /// A PNG, JPEG, GIF, WebP or BMP
    pub image: PathBuf,
    /// Write a copy with the route on it
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Write an animation of the route being drawn
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// The start, in pixels from the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pub from: Option<[u32; 2]>,
    /// The finish, in pixels from the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pub to: Option<[u32; 2]>,
    /// The route's colour
    #[arg(long, value_name = "COLOR")]
    pub solution_color: Option<Ink>,
    /// Say nothing but errors
    #[arg(long, short)]
    pub quiet: bool,
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    let pixel = text.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    pixel.ok_or("give two whole numbers, such as 120,8")
}

pub fn command() -> Command {
    let hide_rare_option = |argument: clap::Arg| {
        let rare = !COMMON_OPTIONS.contains(&argument.get_id().as_str());
        argument.hide_short_help(rare)
    };
    Arguments::command()
        .about("Mazes for print: calendars, puzzle books, solutions and carving GIFs")
        .help_template(format!("{{about}}\n\n{EXAMPLES}\n\n{{all-args}}{{after-help}}"))
        .after_help("--help lists every option, by topic.")
        .after_long_help(
            "An output of - is standard output. Exit status: 0 done, 2 wrong options, 1 any other failure.",
        )
        .mut_args(hide_rare_option)
}
