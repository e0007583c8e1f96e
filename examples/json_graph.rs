//! Loads the JSON format into plain structs: `cargo run --example json_graph`.

use mazeprint::{Edition, Format, GridKind, Job};

#[derive(serde::Deserialize)]
struct File {
    mazes: Vec<Maze>,
}

#[derive(serde::Deserialize)]
struct Maze {
    cells: Vec<[f64; 2]>,
    passages: Vec<[usize; 2]>,
    solution: Vec<usize>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut json = Vec::new();
    Edition::new(Job { grid: vec![GridKind::Hex], size: Some("4".parse()?), ..Job::default() })?
        .write(Format::Json, &mut json)?;
    for maze in serde_json::from_slice::<File>(&json)?.mazes {
        println!("{} cells and {} passages. The way through:", maze.cells.len(), maze.passages.len());
        maze.solution.iter().for_each(|&cell| println!("  {:?}", maze.cells[cell]));
    }
    Ok(())
}
