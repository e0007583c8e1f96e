//! The algorithms against what is known of them. `tests/` checks the files that they end up in.

use std::collections::HashMap;
use std::sync::Arc;

use crate::generate::algorithm::Algorithm;
use crate::generate::prepared::PreparedGrid;
use crate::generate::random::Seed;
use crate::generate::spec::{GenerationOptions, MazeSpec};
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};
use crate::maze::difficulty::Rating;

fn prepare_grid(side: u32, generation: GenerationOptions) -> Arc<PreparedGrid> {
    PreparedGrid::new(&MazeSpec { generation, ..MazeSpec::default() }, Size { columns: side, rows: side }).unwrap()
}

fn carved_by(algorithm: Algorithm) -> GenerationOptions {
    GenerationOptions { algorithm, ..GenerationOptions::default() }
}

/// The percentage of cells that pass a test of their links' sides, over four 100x100 mazes.
fn percentage(generation: GenerationOptions, test: impl Fn(&[u8]) -> bool) -> f64 {
    let count = |seed| {
        let maze = prepare_grid(100, generation).generate(Seed::new(seed), &mut ());
        let sides = |cell| maze.flags.links(maze.grid(), cell).map(|link| link.0.0).collect::<Vec<_>>();
        maze.flags.cells().filter(|&cell| test(&sides(cell))).count()
    };
    (0..4).map(count).sum::<usize>() as f64 / 400.0
}

fn dead_ends(generation: GenerationOptions) -> f64 {
    percentage(generation, |sides| sides.len() == 1)
}

#[test]
fn dead_ends_match_the_known_figures() {
    use Algorithm::*;
    let known = [
        (Backtracker, 10.0),
        (BinaryTree, 25.0),
        (Sidewinder, 27.7),
        (Wilson, 29.33),
        (AldousBroder, 29.33),
        (Kruskal, 30.55),
    ];
    for (algorithm, expected) in known {
        let measured = dead_ends(carved_by(algorithm));
        assert!((measured - expected).abs() < 0.5, "{algorithm}: {measured}");
    }
}

#[test]
fn the_random_walks_draw_all_192_trees_of_the_3x3_grid_alike() {
    const EACH: f64 = 100.0;
    for algorithm in [Algorithm::Wilson, Algorithm::AldousBroder] {
        let (prepared, mut counts) = (prepare_grid(3, carved_by(algorithm)), HashMap::new());
        for seed in 0..192 * EACH as u64 {
            *counts.entry(prepared.generate(Seed::new(seed), &mut ()).flags).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 = counts.values().map(|count| (count - EACH) * (count - EACH) / EACH).sum();
        assert_eq!(counts.len(), 192);
        // The 99.9th percentile for 191 degrees of freedom.
        assert!(chi_square < 257.0, "{algorithm}: {chi_square}");
    }
}

#[test]
fn straightness_moves_from_twisty_to_straight() {
    for algorithm in [Algorithm::Backtracker, Algorithm::HuntAndKill, Algorithm::GrowingTree] {
        let straight = |straightness| {
            percentage(GenerationOptions { straightness, ..carved_by(algorithm) }, |sides| {
                sides == [0, 2] || sides == [1, 3]
            })
        };
        let [twisty, unbiased, runs] = [0.0, 0.5, 0.9].map(straight);
        assert!(twisty + 5.0 < unbiased && unbiased + 15.0 < runs, "{algorithm}: {twisty} {unbiased} {runs}");
    }
}

#[test]
fn braiding_removes_its_share_of_the_dead_ends() {
    let [all, half, none] =
        [0.0, 0.5, 1.0].map(|braid| dead_ends(GenerationOptions { braid, ..GenerationOptions::default() }));
    assert!((half - all / 2.0).abs() < 0.05, "{half} of {all}");
    assert_eq!(none, 0.0);
}

#[test]
fn a_random_walk_ends_on_a_long_thin_shape() {
    let spec = MazeSpec { generation: carved_by(Algorithm::AldousBroder), ..MazeSpec::default() };
    let maze = PreparedGrid::new(&spec, Size { columns: 20_000, rows: 1 }).unwrap().generate(Seed::new(1), &mut ());
    assert_eq!(maze.route().len(), 20_000);
}

#[test]
fn a_corridor_scores_its_steps_and_false_branches_add_to_them() {
    let corridor =
        PreparedGrid::new(&MazeSpec::default(), Size { columns: 65, rows: 1 }).unwrap().generate(Seed::new(0), &mut ());
    assert_eq!(corridor.rating(), Rating { score: 6.0, length: 65 });
    let rating = prepare_grid(30, carved_by(Algorithm::Kruskal)).generate(Seed::new(0), &mut ()).rating();
    assert!(rating.score > (rating.length as f64).log2() + 0.5);
}

#[test]
fn every_grid_finds_its_cells_by_their_centres() {
    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle, GridKind::Circle] {
        let grid = AnyGrid::new(kind, Size { columns: 9, rows: 8 });
        for cell in CellFlags::full(&grid).cells() {
            assert_eq!(grid.slot_at(grid.centre(cell)), Some(cell), "{kind}");
        }
    }
}
