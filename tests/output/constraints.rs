//! Solutions with a job to do: visiting a month's days, and drawing a picture.

use std::collections::HashSet;

use chrono::{Datelike, NaiveDate};

use crate::support::graph::{Graph, assert_strictly_harder};
use crate::support::{GRIDS, TestDirectory, ink};

fn assert_is_a_month(maze: &Graph, first: NaiveDate, first_column: u32) {
    maze.assert_perfect();
    let links = maze.links();
    assert_eq!(maze.days.len(), usize::from(first.num_days_in_month()));
    let stops: Vec<usize> =
        maze.days.iter().map(|day| maze.solution.iter().position(|cell| cell == day).unwrap()).collect();
    assert!(stops.is_sorted());
    assert!(maze.solution.len() * 100 < maze.cells.len() * 60);
    let forked = stops
        .windows(2)
        .filter(|leg| maze.solution[leg[0] + 1..leg[1]].iter().any(|&cell| links[cell].len() > 2))
        .count();
    assert!(forked * 10 >= (stops.len() - 1) * 9, "{forked} legs fork");
    assert!(
        maze.days.iter().filter(|&&room| links[room].len() > 2).count() * 10 >= maze.days.len() * 8,
        "rooms have decoy doors"
    );

    for (day, index) in maze.days.iter().zip(first_column..) {
        assert_eq!((maze.cells[*day][0] * 7.0 / maze.columns as f64) as u32, index % 7);
    }
    for (pair, index) in maze.days.windows(2).zip(first_column..) {
        assert_eq!(maze.cells[pair[0]][1] < maze.cells[pair[1]][1], index % 7 == 6);
    }
    let straightest =
        maze.solution.chunk_by(|a, b| maze.cells[*a][1] == maze.cells[*b][1]).map(<[_]>::len).max().unwrap();
    assert!(straightest * 3 <= maze.columns, "a straight run of {straightest}");
}

#[test]
fn the_route_visits_every_day_of_two_years_in_order() {
    let directory = TestDirectory::new();
    let kinds = ["", "--landscape", "--paper a5", "--algorithm kruskal", "--difficulty kids"];
    for (seed, options) in (0..10).zip(kinds.into_iter().cycle()) {
        let (year, start) = (2027 + seed % 2, if seed % 4 < 2 { chrono::Weekday::Mon } else { chrono::Weekday::Sun });
        let mazes = directory
            .generate(&format!("--layout days --year {year} --week-start {start} --seed {seed} {options}"))
            .mazes;
        assert_strictly_harder(&mazes);
        for (maze, month) in mazes.iter().zip(1..) {
            let first = NaiveDate::from_ymd_opt(year, month, 1).unwrap();
            assert_is_a_month(maze, first, first.weekday().days_since(start));
        }
    }
}

#[test]
fn the_printed_walls_of_a_month_are_a_perfect_maze() {
    let directory = TestDirectory::new();
    for options in ["--first-month 2", "--first-month 5 --landscape --style rounded"] {
        directory.run(&format!("--layout days --year 2027 --months 1 --seed 1 --pdf d.pdf {options}"));
        // A numeral is shorter than a room, and every wall is joined to a longer one.
        assert_eq!(ink::read(&directory.page("d.pdf", 2, 200.0), 60), (2, 0), "{options}");
    }
}

#[test]
fn the_route_fills_the_picture_and_little_else() {
    let directory = TestDirectory::new();
    let pictures = GRIDS
        .map(|grid| format!("--picture heart --grid {grid}"))
        .into_iter()
        .chain(["--picture-text 2027".into(), "--picture-text 'Hi!'".into()]);
    for (picture, seed) in pictures.flat_map(|picture| (0..4).map(move |seed| (picture.clone(), seed))) {
        let maze = directory.generate(&format!("{picture} --size 60x40 --seed {seed}")).mazes.remove(0);
        maze.assert_perfect();
        let (drawn, links): (HashSet<_>, _) = (maze.picture.iter().collect(), maze.links());
        let shared = maze.solution.iter().filter(|cell| drawn.contains(cell)).count();
        assert!(
            shared * 100 >= 85 * drawn.len() && shared * 100 >= 85 * maze.solution.len(),
            "{picture}: {shared} of {} and {}",
            drawn.len(),
            maze.solution.len()
        );
        let [start, finish] = [maze.entrance, maze.exit].map(|cell| maze.cells[cell]);
        assert!((start[0] - finish[0]).hypot(start[1] - finish[1]) > 30.0);
        assert!(
            maze.solution
                .chunks_exact(maze.solution.len() / 6)
                .all(|stretch| stretch.iter().any(|&cell| links[cell].len() > 2)),
            "{picture}"
        );
    }
}

#[test]
fn the_texture_is_alike_inside_and_outside_the_picture() {
    let maze = TestDirectory::new().generate("--picture heart --size 100 --seed 1").mazes.remove(0);
    let (drawn, links): (HashSet<_>, _) = (maze.picture.iter().copied().collect(), maze.links());
    // Dead ends, upright corridors and level ones.
    let texture = |inside: bool| {
        let cells: Vec<_> =
            (0..links.len()).filter(|cell| drawn.contains(cell) == inside).map(|cell| &links[cell]).collect();
        let share = |test: &dyn Fn(&[usize]) -> bool| {
            cells.iter().filter(|links| test(links)).count() as f64 / cells.len() as f64
        };
        let runs_along =
            |axis: usize| share(&|links| links.len() == 2 && maze.cells[links[0]][axis] == maze.cells[links[1]][axis]);
        [share(&|links| links.len() == 1), runs_along(0), runs_along(1)]
    };
    let (inside, outside) = (texture(true), texture(false));
    assert!(
        inside.iter().zip(outside).all(|(inside, outside)| (inside - outside).abs() < 0.04),
        "{inside:?} {outside:?}"
    );
}

#[test]
fn the_solution_shades_the_picture() {
    let directory = TestDirectory::new();
    directory.run("--picture disc --size 40 --solution separate --png m.png");
    let shaded = |name| {
        directory.read_image(name).pixels().filter(|pixel| ink::is_coloured(pixel)).count() as f64
            / directory.read_image(name).pixels().len() as f64
    };
    assert!(shaded("m.png") < 0.01 && shaded("m-solution.png") > 0.4);
    ink::assert_perfect(&directory.read_image("m.png"), "a picture maze");
}
