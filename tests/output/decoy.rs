//! Puzzles that offer real choices.

use std::collections::HashSet;

use crate::support::TestDirectory;
use crate::support::graph::Graph;

/// Each false branch: the index along the route at which it leaves, and its depth in cells.
fn list_branches(maze: &Graph) -> Vec<(usize, usize)> {
    fn get_depth(links: &[Vec<usize>], from: usize, cell: usize) -> usize {
        1 + links[cell]
            .iter()
            .filter(|&&next| next != from)
            .map(|&next| get_depth(links, cell, next))
            .max()
            .unwrap_or(0)
    }
    let links = &maze.links();
    let list_at = |(index, &cell): (usize, &usize)| {
        links[cell]
            .iter()
            .filter(|next| !maze.solution.contains(next))
            .map(move |&next| (index, get_depth(links, cell, next)))
    };
    maze.solution.iter().enumerate().flat_map(list_at).collect()
}

fn count_branches(maze: &Graph, min_depth: usize) -> usize {
    list_branches(maze).iter().filter(|branch| branch.1 >= min_depth).count()
}

#[test]
fn at_32_by_32_the_medians_meet_their_targets() {
    let mazes = TestDirectory::new().generate("--size 32 --algorithm decoy --count 41 --seed 1").mazes;
    let get_median =
        |measure: &dyn Fn(&Graph) -> usize| *mazes.iter().map(measure).collect::<Vec<_>>().select_nth_unstable(20).1;
    mazes.iter().for_each(Graph::assert_perfect);
    assert!(get_median(&|maze| count_branches(maze, 4)) >= 25);
    assert!(get_median(&|maze| count_branches(maze, 15)) >= 10);
    assert!(get_median(&|maze| maze.solution.len()) >= 150);
}

#[test]
fn every_month_has_real_choices_an_early_fork_and_its_own_doors() {
    for (seed, options) in ["", "--series plain", "--paper a5", "--landscape"].into_iter().cycle().take(12).enumerate()
    {
        let mazes = TestDirectory::new().generate(&format!("--layout calendar --seed {seed} {options}")).mazes;
        for maze in &mazes {
            assert!(count_branches(maze, 4) >= 5.max(maze.cells.len() / 60), "seed {seed} {options}");
            assert!(list_branches(maze).iter().any(|&(index, depth)| index < 8 && depth >= 4), "seed {seed} {options}");
        }
        assert!(mazes.iter().map(|maze| maze.entrance).collect::<HashSet<_>>().len() > 4);
    }
}
