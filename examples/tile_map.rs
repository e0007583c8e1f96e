//! Loads a tile map as a game would, and walks it: `cargo run --example tile_map`.

use std::collections::{HashSet, VecDeque};

use mazeprint::{Edition, Format, Job, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let job = Job { size: Some("16x6".parse()?), style: Some(Style::Blocks), braid: Some(0.5), ..Job::default() };
    let mut file = Vec::new();
    Edition::new(job)?.write(Format::Text, &mut file)?;
    let map = String::from_utf8(file)?;

    let tiles: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
    let start = tiles
        .iter()
        .enumerate()
        .find_map(|(y, row)| Some((row.iter().position(|&tile| tile == b'S')?, y)))
        .ok_or("no start")?;
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), HashSet::new());
    while let Some(((x, y), steps)) = queue.pop_front() {
        match tiles.get(y).and_then(|row| row.get(x)) {
            Some(b'E') => {
                println!("{map}The exit is {steps} steps away.");
                return Ok(());
            }
            Some(b' ' | b'S') if seen.insert((x, y)) => {
                queue.extend(
                    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
                        .map(|next| (next, steps + 1)),
                );
            }
            _ => {}
        }
    }
    Err("no way out".into())
}
