//! Times whole processes beside the peers, and prints each ratio against its target.
//!
//! `cargo bench` installs the peers outside the repository, in `$MAZEPRINT_PEERS` or a
//! temporary directory. It needs a Unix shell, GNU time, Python and gifsicle.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TINY: &str = "--cell 2px --wall 1px --margin 0px --markers none";
const GRIDS: [(&str, [u32; 2]); 4] =
    [("square", [300, 1000]), ("hex", [300, 1000]), ("triangle", [300, 1000]), ("circle", [190, 633])];
const ALGORITHMS: &str = "backtracker hunt-and-kill growing-tree kruskal prim eller sidewinder binary-tree division";
/// The maze_generator crate has no command of its own.
const DRIVER: &str = r#"use maze_generator::{prelude::*, recursive_backtracking::RbGenerator};
fn main() {
    let maze = RbGenerator::new(Some([1; 32])).generate(1000, 1000).unwrap();
    std::fs::write("peer.svg", maze.to_svg(SvgOptions::new()).unwrap()).unwrap();
}"#;

struct Bench {
    peers: PathBuf,
    work: tempfile::TempDir,
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
    bytes: u64,
}

enum Target {
    /// At least this many times as fast.
    Faster(f64),
    /// At most this many times as slow.
    Within(f64),
}

impl Bench {
    fn command(&self, line: &str) -> Result<Command> {
        let ours = Path::new(env!("CARGO_BIN_EXE_mazeprint")).with_file_name("");
        let system = std::env::var_os("PATH").unwrap_or_default();
        let directories =
            [ours, self.peers.join("bin"), self.peers.join("py/bin")].into_iter().chain(std::env::split_paths(&system));
        let words = shlex::split(line).ok_or("unbalanced quotes")?;
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .env("PATH", std::env::join_paths(directories)?)
            .current_dir(&self.work)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(command)
    }

    fn run(&self, line: &str) -> Result<()> {
        if self.command(line)?.status()?.success() { Ok(()) } else { Err(format!("failed: {line}").into()) }
    }

    fn install(&self) -> Result<()> {
        let root = self.peers.display();
        std::fs::create_dir_all(self.peers.join("driver/src"))?;
        std::fs::write(self.peers.join("driver/src/main.rs"), DRIVER)?;
        std::fs::write(
            self.peers.join("driver/Cargo.toml"),
            "[package]\nname = 'maze-generator-svg'\nedition = '2021'\n[dependencies]\nmaze_generator = '=2.0.0'",
        )?;
        let recipes = [
            ("bin/mazeir-cli", format!("cargo install --root '{root}' Mazeir@0.2.0")),
            ("bin/knossos", format!("cargo install --root '{root}' knossos@1.2.0")),
            ("bin/maze-generator-svg", format!("cargo install --root '{root}' --path '{root}/driver'")),
            ("py/bin/pip", format!("python3 -m venv '{root}/py'")),
            ("py/bin/ctrlgrid", "pip install ctrlgrid==0.12.0".into()),
        ];
        recipes.iter().filter(|recipe| !self.peers.join(recipe.0).exists()).try_for_each(|recipe| self.run(&recipe.1))
    }

    /// The median of at least three runs, and of as many as fit in a second.
    fn measure(&self, line: &str, output: &str) -> Result<Cost> {
        self.run(&format!("time -f %M -o memory {line}"))?;
        let mut times = Vec::new();
        while times.len() < 3 || times.iter().sum::<f64>() < 1.0 {
            let start = Instant::now();
            self.run(line)?;
            times.push(start.elapsed().as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        let kibibytes: f64 = std::fs::read_to_string(self.work.path().join("memory"))?.trim().parse()?;
        Ok(Cost {
            seconds: times[times.len() / 2],
            megabytes: kibibytes * 1.024e-3,
            bytes: self.get_output_size(output)?,
        })
    }

    /// The size of `output`, and of the files that are numbered after it.
    fn get_output_size(&self, output: &str) -> Result<u64> {
        let (stem, extension) = output.split_once('.').ok_or("an output has an extension")?;
        let entries = self.work.path().read_dir()?.flatten();
        let is_output = |name: &str| name.starts_with(stem) && name.ends_with(extension);
        Ok(entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_output))
            .filter_map(|entry| entry.metadata().ok())
            .map(|metadata| metadata.len())
            .sum())
    }

    /// With a new seed each run, so that no one maze is being timed.
    fn ours(&self, options: &str, format: &str) -> Result<Cost> {
        self.measure(&format!("mazeprint {options} --{format} ours.{format}"), &format!("ours.{format}"))
    }

    /// For peers that recurse once a cell.
    fn deep(&self, line: &str, output: &str) -> Result<Cost> {
        self.measure(&format!("sh -c 'ulimit -s unlimited; exec {line}'"), output)
    }
}

fn report(work: &str, ours: Cost, other: Cost, target: Target) {
    let (ratio, met) = match target {
        Target::Faster(least) => {
            (format!("{:.1}x as fast ({least}x)", other.seconds / ours.seconds), other.seconds >= least * ours.seconds)
        }
        Target::Within(most) => {
            (format!("{:.1}x the time ({most}x)", ours.seconds / other.seconds), ours.seconds <= most * other.seconds)
        }
    };
    let [ours_ms, other_ms, ours_kb, other_kb] =
        [ours.seconds * 1e3, other.seconds * 1e3, ours.bytes as f64 / 1e3, other.bytes as f64 / 1e3];
    println!(
        "| {work} | {ours_ms:.0} / {other_ms:.0} | {ratio}{} | {ours_kb:.0} / {other_kb:.0} | {:.0} |",
        if met { "" } else { " MISSED" },
        ours.megabytes
    );
}

fn beside_peers(bench: &Bench) -> Result<()> {
    for (side, least) in [(1000, 3.0), (4000, 3.5)] {
        let peer = bench.measure(&format!("mazeir-cli orthogonal {side} {side} -s 1 -d peer.png"), "peer.png")?;
        report(
            &format!("{side}x{side} PNG, 2 px cells / Mazeir"),
            bench.ours(&format!("--size {side} {TINY}"), "png")?,
            peer,
            Target::Faster(least),
        );
    }
    let peer =
        bench.deep("knossos generate -W 1000 -H 1000 image -O peer.png --wall-size 2 --passage-size 8", "peer.png")?;
    report(
        "1000x1000 PNG, 10 px cells / knossos",
        bench.ours("--size 1000 --cell 10px --wall 2px", "png")?,
        peer,
        Target::Faster(8.0),
    );
    report(
        "1000x1000 SVG / maze_generator",
        bench.ours("--size 1000", "svg")?,
        bench.deep("maze-generator-svg", "peer.svg")?,
        Target::Faster(10.0),
    );
    let ctrlgrid = |pages| {
        bench.measure(&format!("ctrlgrid maze-medium --pages {pages} --seed 4711 -o peer.pdf --force"), "peer.pdf")
    };
    let book = ctrlgrid(100)?;
    for (kind, options, least) in [("plain", "--size 20x28", 100.0), ("illustrated", "--series illustrated", 10.0)] {
        report(
            &format!("100 {kind} puzzles / ctrlgrid"),
            bench.ours(&format!("--layout book --count 100 {options}"), "pdf")?,
            book,
            Target::Faster(least),
        );
    }
    report("Default calendar / ctrlgrid, one maze", bench.ours("", "pdf")?, ctrlgrid(1)?, Target::Faster(5.0));
    let gif = bench.ours("--size 100 --cell 8px --wall 2px --trail off --fps 50 --duration 13.4s", "gif")?;
    report(
        "100x100 GIF / gifsicle -O3 rewriting it",
        gif,
        bench.measure("gifsicle -O3 ours.gif -o peer.gif", "peer.gif")?,
        Target::Within(1.0),
    );

    bench.run("mazeprint --size 398 --cell 10px --wall 2px --margin 9px --markers none --png large.png")?;
    let copy =
        bench.measure(&format!("'{}' copy large.png peer.png", std::env::current_exe()?.display()), "peer.png")?;
    report(
        "Solving 4000x4000 px / decoding and encoding it",
        bench.ours("solve large.png", "png")?,
        copy,
        Target::Within(5.0),
    );
    Ok(())
}

fn beside_ourselves(bench: &Bench) -> Result<()> {
    let kinds = [
        ("Hex", "--size 1000 --grid hex"),
        ("Triangle", "--size 1000 --grid triangle"),
        ("Circle", "--size 633 --grid circle"),
        ("Mask", "--size 1250 --mask heart"),
        ("Rounded", "--size 1000 --style rounded"),
    ];
    for format in ["pdf", "svg"] {
        let square = bench.ours("--layout maze --size 1000", format)?;
        for (name, options) in kinds {
            report(
                &format!("{name} {}, a million cells / square", format.to_uppercase()),
                bench.ours(&format!("--layout maze {options}"), format)?,
                square,
                Target::Within(4.0),
            );
        }
    }
    for count in [1000, 10000] {
        let rows = (0..count)
            .map(|number| format!("2027-{}-{},Meeting number {number}\n", number % 12 + 1, number * 5 % 28 + 1));
        std::fs::write(bench.work.path().join(format!("{count}.csv")), rows.collect::<String>())?;
    }
    let compare = |first: &str, second: &str| [first.to_owned(), second.to_owned()];
    let pairs = [
        ("1,000-cell contour maze / square", compare("--art apple --size 40", "--size 32"), "png", 4.0),
        ("10,000-cell contour maze / 1,000", compare("--art apple --size 126", "--art apple --size 40"), "png", 15.0),
        ("Kruskal GIF, 120x120 / backtracker", compare("--size 120 --algorithm kruskal", "--size 120"), "gif", 2.0),
        ("Prim GIF, 120x120 / backtracker", compare("--size 120 --algorithm prim", "--size 120"), "gif", 2.0),
        (
            "A year of days GIFs / plain months",
            compare("--layout days", "--layout calendar --series plain"),
            "gif",
            2.5,
        ),
        (
            "Hex blocks PNG, 475x475 / square",
            compare("--size 475 --style blocks --grid hex", "--size 475 --style blocks"),
            "png",
            4.0,
        ),
        (
            "Calendar of pictures, hard / no level",
            compare("--picture star --difficulty hard", "--picture star"),
            "pdf",
            5.0,
        ),
        ("Walk GIF, 30x30 / 10x10", compare("--animate walk --size 30", "--animate walk --size 10"), "gif", 9.0),
        ("10000x10000 PNG / 1000x1000", [10000, 1000].map(|side| format!("--size {side} {TINY}")), "png", 130.0),
        (
            "1,000 puzzles / 100",
            [1000, 100].map(|count| format!("--layout book --count {count} --size 20x28")),
            "pdf",
            12.0,
        ),
        ("1,000 graded puzzles / 100", [1000, 100].map(|count| format!("--layout book --count {count}")), "pdf", 12.0),
        (
            "1,000 illustrated puzzles / 100",
            [1000, 100].map(|count| format!("--layout book --count {count} --series illustrated")),
            "pdf",
            12.0,
        ),
        ("10,000 events / 1,000", [10000, 1000].map(|count| format!("--year 2027 --events {count}.csv")), "pdf", 10.0),
        (
            "100x100 picture maze / plain",
            ["--picture heart", ""].map(|picture| format!("--size 100 {picture}")),
            "png",
            20.0,
        ),
    ];
    for (work, [large, small], format, most) in pairs {
        report(work, bench.ours(&large, format)?, bench.ours(&small, format)?, Target::Within(most));
    }
    Ok(())
}

/// Through the library, so that starting a process does not flatter the small size.
fn time_per_cell() -> Result<()> {
    use clap::ValueEnum;
    use mazeprint::{Algorithm, Edition, GridKind, Job, Size};
    println!(
        "\n| Nanoseconds a cell to carve, 90,000 cells / a million | {} |\n|---|---|---|---|---|",
        GRIDS.map(|grid| grid.0).join(" | ")
    );
    for algorithm in ALGORITHMS.split(' ') {
        print!("| {algorithm} |");
        for (grid, sides) in GRIDS {
            let job = Job {
                grid: vec![GridKind::from_str(grid, false)?],
                algorithm: Some(Algorithm::from_str(algorithm, false)?),
                ..Job::default()
            };
            let time = |side, cells: f64| {
                let once = |_| {
                    let start = Instant::now();
                    Edition::new(Job { size: Some(Size { columns: side, rows: side }), ..job.clone() })
                        .map(|_| start.elapsed().as_secs_f64() * 1e9 / cells)
                };
                (0..3).map(once).try_fold(f64::MAX, |best, time| time.map(|time| best.min(time)))
            };
            let (small, large) = (time(sides[0], 9e4)?, time(sides[1], 1e6)?);
            print!(" {small:.0} / {large:.0}{} |", if large > 3.0 * small { " MISSED" } else { "" });
        }
        println!();
    }
    Ok(())
}

fn main() -> Result<()> {
    if let [_, task, from, to] = &std::env::args().collect::<Vec<_>>()[..]
        && task == "copy"
    {
        return Ok(image::open(from)?.save(to)?);
    }
    let peers =
        std::env::var_os("MAZEPRINT_PEERS").map_or_else(|| std::env::temp_dir().join("mazeprint-peers"), PathBuf::from);
    let bench = Bench { peers, work: tempfile::tempdir()? };
    bench.install()?;
    println!("| Work / beside | ms | Ratio (target) | kB | Our peak MB |\n|---|---|---|---|---|");
    beside_peers(&bench)?;
    beside_ourselves(&bench)?;
    time_per_cell()
}
