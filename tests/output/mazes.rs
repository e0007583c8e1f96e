//! Mazes as graphs, and as characters.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{ALGORITHMS, GRIDS, TestDirectory, property_config};

proptest! {
    #![proptest_config(property_config(400))]

    #[test]
    fn every_grid_algorithm_shape_and_size_gives_a_perfect_maze(
        grid in select(&GRIDS[..]),
        algorithm in select(&ALGORITHMS[..]),
        shape in select(&["", "", "--mask star", "--mask moon --invert-mask", "--mask-text 'i:B'"][..]),
        exit in select(&["corner", "longest", "farthest", "center"][..]),
        (columns, rows, seed) in (1..24u32, 1..24u32, any::<u64>()),
    ) {
        let least = if shape.is_empty() { u32::from(grid == "triangle") } else { 12 };
        let size = format!("{}x{}", columns + least, rows + least);
        let run = TestDirectory::new().generate(&format!("--grid {grid} --algorithm {algorithm} {shape} --exit {exit} --size {size} --seed {seed}"));
        let maze = &run.mazes[0];
        maze.assert_perfect();
        for &[a, b] in &maze.passages {
            let step = (maze.cells[a][0] - maze.cells[b][0]).hypot(maze.cells[a][1] - maze.cells[b][1]);
            let reach = if grid == "circle" { 2.0 } else { 1.001 };
            prop_assert!(step < reach);
        }
    }
}

#[test]
fn a_single_cell_is_a_maze_on_every_grid() {
    for grid in GRIDS {
        let run = TestDirectory::new().generate(&format!(
            "--size 1 --grid {grid} --png a.png --svg a.svg --gif a.gif --text a.txt --html a.html --solution overlay"
        ));
        assert_eq!((run.mazes[0].cells.len(), run.mazes[0].solution.len()), (1, 1));
    }
}

#[test]
fn the_seed_that_is_drawn_is_reported_and_gives_the_maze_again() {
    let directory = TestDirectory::new();
    let seed = directory.run("--png a.png").split("seed ").nth(1).unwrap().split(':').next().unwrap().to_owned();
    directory.run(&format!("--png b.png --seed {seed}"));
    assert_eq!(directory.bytes("a.png"), directory.bytes("b.png"));
    assert_ne!(directory.generate("").seed, directory.generate("").seed);
}

#[test]
fn longest_and_farthest_are_the_longest_and_the_farthest() {
    let directory = TestDirectory::new();
    for seed in 0..5 {
        let maze = directory.generate(&format!("--size 9x7 --exit longest --seed {seed}")).mazes.remove(0);
        let rim: Vec<usize> =
            (0..63).filter(|cell| [0, 8].contains(&(cell % 9)) || [0, 6].contains(&(cell / 9))).collect();
        let longest = rim.iter().flat_map(|&from| rim.iter().map(|&to| maze.distances_from(from)[to]).max()).max();
        assert_eq!(Some(maze.solution.len() - 1), longest);

        let maze = directory.generate(&format!("--size 9x7 --exit farthest --seed {seed}")).mazes.remove(0);
        assert_eq!((maze.entrance, Some(maze.solution.len() - 1)), (0, maze.distances_from(0).into_iter().max()));
    }
}

#[test]
fn doors_go_where_they_are_put() {
    let ends = |options: &str| {
        let maze = TestDirectory::new().generate(options).mazes.remove(0);
        [maze.cells[maze.entrance], maze.cells[maze.exit]]
    };
    assert_eq!(ends("--size 5 --start left"), [[0.5, 2.5], [4.5, 2.5]]);
    assert_eq!(ends("--size 5 --start 5,1 --finish 2,3"), [[4.5, 0.5], [1.5, 2.5]]);
    assert_eq!(ends("--size 5 --grid circle --exit center")[1], [5.0, 5.0]);
}

#[test]
fn woven_mazes_are_perfect_and_braided_ones_are_solved_by_a_shortest_route() {
    let directory = TestDirectory::new();
    for algorithm in ALGORITHMS {
        let woven =
            directory.generate(&format!("--size 20 --weave 0.8 --algorithm {algorithm} --seed 1")).mazes.remove(0);
        woven.assert_perfect();
        let tunnels = woven.passages.iter().filter(|[a, b]| [2, 40].contains(&(b - a))).count();
        assert!(tunnels > 5 && tunnels == woven.bridges.len(), "{algorithm}");
        let braided = directory
            .generate(&format!("--size 20 --weave 0.3 --braid 0.6 --algorithm {algorithm} --seed 1"))
            .mazes
            .remove(0);
        braided.assert_solved();
        assert!(braided.passages.len() > 405);
    }
}

#[test]
fn a_level_is_reached_by_size_or_else_by_choice() {
    let directory = TestDirectory::new();
    for (level, grid) in
        ["kids", "easy", "medium", "hard", "expert"].into_iter().flat_map(|level| GRIDS.map(|grid| (level, grid)))
    {
        assert_eq!(
            directory.generate(&format!("--difficulty {level} --grid {grid} --seed 3")).mazes[0].stats.level,
            level,
            "{grid}"
        );
    }
    let [easy, hard] = ["easy", "hard"]
        .map(|level| directory.generate(&format!("--difficulty {level} --size 24 --seed 3")).mazes.remove(0));
    assert!(easy.columns == 24 && hard.columns == 24 && easy.stats.difficulty + 0.5 < hard.stats.difficulty);
}

#[test]
fn the_tile_map_and_the_line_art_show_the_passages_of_the_json() {
    let directory = TestDirectory::new();
    for (style, across) in [("blocks", 2), ("lines", 4)] {
        let maze = directory
            .generate(&format!("--size 7x5 --braid 0.5 --style {style} --text map.txt --seed 2"))
            .mazes
            .remove(0);
        let map: Vec<Vec<char>> = directory.text("map.txt").lines().map(|line| line.chars().collect()).collect();
        assert!(map.len() == 11 && map.iter().all(|row| row.len() == 7 * across + 1));
        assert_eq!((map[0][across / 2], map[10][7 * across - across / 2]), ('S', 'E'));
        for (a, b) in (0..35)
            .flat_map(|cell| [(cell, cell + 1), (cell, cell + 7)])
            .filter(|&(a, b)| b < 35 && (b - a == 7 || b % 7 != 0))
        {
            let between = map[a / 7 + b / 7 + 1][(a % 7 + b % 7 + 1) * across / 2];
            assert_eq!(between == ' ', maze.passages.contains(&[a, b]));
        }
    }
}

#[test]
fn with_no_options_a_maze_fits_the_terminal() {
    let output = TestDirectory::new().try_run("");
    let art = String::from_utf8(output.stdout).unwrap();
    assert!((10..=23).contains(&art.lines().count()) && art.lines().all(|line| line.chars().count() <= 80));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--pdf calendar.pdf"));
}
