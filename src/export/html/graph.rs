//! A maze as the data that its web page plays.

use std::collections::HashMap;

use crate::draw::figure::Figure;
use crate::draw::wall_segments::get_crossing;
use crate::export::number::round_to_integer;
use crate::geometry::primitives::Point;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Topology};

/// A maze with more wall segments than this has no first-person view, which keeps its page small.
const MAX_WALL_SEGMENTS: usize = 8_000;

/// What `play.js` reads. Most cells differ from the one before in one of a few ways, so each
/// is a number in a table of those.
#[derive(serde::Serialize)]
pub struct Graph {
    /// Steps across and down from the cell before, then how many cells later each linked cell is.
    kinds: Vec<Vec<i64>>,
    cells: Vec<usize>,
    origin: [f64; 2],
    unit: [f64; 2],
    pitch: f64,
    start: i64,
    finish: i64,
    /// For a mesh, where each link crosses from cell to cell, in the order of `cells` and their links.
    gates: Vec<[i64; 2]>,
    /// For each colour, its segments: the steps from the last one's end to a start, and from there to an end.
    walls: Vec<([u8; 3], Vec<i64>)>,
}

impl Graph {
    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    pub fn new(figure: &Figure) -> Self {
        let Figure { maze, transform, .. } = figure;
        let grid = maze.grid();
        let steps = grid.resolution() * 2.0;
        let to_steps = |at: Point| [at.x * steps.x, at.y * steps.y].map(round_to_integer);
        let mut numbers = vec![0; grid.slots()];
        maze.flags.cells().zip(0..).for_each(|(cell, number)| numbers[cell.index()] = number);
        let get_number = |cell: Cell| numbers[cell.index()];
        let mut before = [0; 2];
        let mut get_offset = |at: Point| {
            let (at, last) = (to_steps(at), before);
            before = at;
            [at[0] - last[0], at[1] - last[1]]
        };
        let list_later_links = |cell: Cell| maze.flags.links(grid, cell).filter(move |link| link.1 > cell);
        let (mut kinds, mut known) = (Vec::new(), HashMap::new());
        let intern_kind = |cell| {
            let links = list_later_links(cell).map(|link| get_number(link.1) - get_number(cell));
            let kind: Vec<i64> = get_offset(grid.centre(cell)).into_iter().chain(links).collect();
            *known.entry(kind).or_insert_with_key(|kind| {
                kinds.push(kind.clone());
                kinds.len() - 1
            })
        };
        let cells: Vec<usize> = maze.flags.cells().map(intern_kind).collect();
        let segments = if cells.len() < 2 * MAX_WALL_SEGMENTS { figure.list_wall_segments() } else { Vec::new() };
        let walls = segments
            .chunk_by(|a, b| a.rgb == b.rgb)
            .filter(|_| segments.len() <= MAX_WALL_SEGMENTS)
            .map(|run| (run[0].rgb, run.iter().flat_map(|segment| segment.ends).flat_map(&mut get_offset).collect()));
        let list_gates = |cell| list_later_links(cell).map(move |link| to_steps(get_crossing(grid, cell, link.0)));
        Self {
            walls: walls.collect(),
            gates: maze.flags.cells().filter(|_| grid.as_mesh().is_some()).flat_map(list_gates).collect(),
            kinds,
            cells,
            origin: transform.origin.into(),
            unit: [transform.scale / steps.x, transform.scale / steps.y],
            pitch: transform.scale,
            start: get_number(maze.start.cell),
            finish: get_number(maze.finish.cell),
        }
    }
}
