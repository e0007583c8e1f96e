//! A stored seed or job must give the same mazes in every release. If this fails, change the
//! code, not the record.

use crate::support::graph::Graph;
use crate::support::{ALGORITHMS, GRIDS, TestDirectory, get_repository_root};

/// FNV-1a, in hexadecimal.
pub fn hash_numbers(numbers: impl Iterator<Item = usize>) -> String {
    let hash =
        numbers.fold(0xcbf2_9ce4_8422_2325_u64, |hash, number| (hash ^ number as u64).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

pub fn hash_mazes(mazes: &[Graph]) -> String {
    hash_numbers(
        mazes
            .iter()
            .flat_map(|maze| {
                maze.passages.iter().flatten().chain([&maze.entrance, &maze.exit, &maze.columns, &maze.rows])
            })
            .copied(),
    )
}

#[test]
fn recorded_seeds_and_jobs_give_their_recorded_mazes() {
    let (directory, reference) = (TestDirectory::new(), get_repository_root().join("tests/output/reference"));
    for name in ["saved-calendar.toml", "saved-format2.toml"] {
        directory.write(name, std::fs::read(reference.join(name)).unwrap());
    }
    directory.write("format1.toml", "format = 1");
    let record = std::fs::read_to_string(reference.join("seeds.txt")).unwrap();
    for (grid, algorithm) in GRIDS.into_iter().flat_map(|grid| ALGORITHMS.map(|algorithm| (grid, algorithm))) {
        assert!(record.contains(&format!("--grid {grid} --algorithm {algorithm} ")));
    }
    for (recorded, options) in record.lines().filter_map(|line| line.split_once(' ')) {
        assert_eq!(hash_mazes(&directory.generate(options).mazes), recorded, "{options}");
    }
}
