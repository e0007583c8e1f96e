//! JSON, format 1. `docs/formats.md` describes it.

use std::io::{self, Write};

use chrono::Weekday;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::generate::algorithm::Algorithm;
use crate::geometry::primitives::Point;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Topology};
use crate::maze::difficulty::Level;
use crate::maze::model::Maze;

const FORMAT: u32 = 1;

pub struct Entry<'a> {
    pub maze: &'a Maze,
    pub algorithm: Algorithm,
    pub level: Level,
    pub page: usize,
}

/// The dates that a calendar's mazes belong to.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct JsonCalendar {
    pub year: i32,
    pub first_month: u32,
    pub week_start: Weekday,
}

/// The middle of a door's gap; none for an end inside the maze.
pub type JsonGap = Option<[f64; 2]>;

fn round_point(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|coordinate| (coordinate * 1e4).round() / 1e4)
}

pub fn write_json(
    seed: u64,
    calendar: Option<JsonCalendar>,
    mazes: &[Entry],
    events: &[impl Serialize],
    out: &mut dyn Write,
) -> io::Result<()> {
    // The buffer spares the many small writes a dynamic call each.
    let mut out = io::BufWriter::new(out);
    let mut serializer = serde_json::Serializer::new(&mut out);
    let mut file = serializer.serialize_map(None)?;
    file.serialize_entry("format", &FORMAT)?;
    file.serialize_entry("seed", &seed)?;
    if let Some(calendar) = calendar {
        file.serialize_entry("calendar", &calendar)?;
    }
    file.serialize_entry("mazes", mazes)?;
    file.serialize_entry("events", events)?;
    file.end()?;
    out.write_all(b"\n")?;
    out.flush()
}

/// An array that is written as it is made.
struct Listed<F>(F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(serde::Serialize)]
struct Stats {
    dead_ends: usize,
    solution_length: usize,
    difficulty: f64,
    level: Level,
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (maze, geometry, grid) = (self.maze, &*self.maze.geometry, self.maze.grid());
        let cells = || maze.flags.cells().filter(|&cell| geometry.get_room_cell(cell) == cell);
        let mut numbers = vec![0u32; grid.slots()];
        cells().zip(0..).for_each(|(cell, number)| numbers[cell.index()] = number);
        let number = |cell: Cell| numbers[geometry.get_room_cell(cell).index()];
        let centre = |cell| round_point(geometry.get_room_centre(cell));
        let passages = || {
            maze.flags
                .passages(grid)
                .map(|(a, _, b)| [number(a).min(number(b)), number(a).max(number(b))])
                .filter(|ends| ends[0] != ends[1])
        };
        let mut degrees = vec![0u8; grid.slots()];
        passages().flatten().for_each(|end| degrees[end as usize] += 1);
        let rating = maze.rating();
        let stats = Stats {
            dead_ends: degrees.iter().filter(|&&degree| degree == 1).count(),
            solution_length: rating.length,
            difficulty: rating.score,
            level: self.level,
        };

        let mut entry = serializer.serialize_map(None)?;
        entry.serialize_entry("grid", &geometry.kind)?;
        entry.serialize_entry("columns", &geometry.size.columns)?;
        entry.serialize_entry("rows", &geometry.size.rows)?;
        entry.serialize_entry("algorithm", &self.algorithm)?;
        entry.serialize_entry("cells", &Listed(|| cells().map(centre)))?;
        entry.serialize_entry("passages", &Listed(passages))?;
        entry.serialize_entry("entrance", &number(maze.start.cell))?;
        entry.serialize_entry("exit", &number(maze.finish.cell))?;
        entry.serialize_entry(
            "solution",
            &Listed(|| maze.route().chunk_by(|&a, &b| number(a) == number(b)).map(|stay| number(stay[0]))),
        )?;
        entry.serialize_entry(
            "gaps",
            &[maze.start, maze.finish].map(|door| door.gap.map(|gap| round_point(gap.middle))),
        )?;
        if let Some(rooms) = &geometry.rooms {
            entry.serialize_entry("days", &Listed(|| rooms.list.iter().map(|room| number(room.cells[0]))))?;
            entry.serialize_entry(
                "rooms",
                &Listed(|| {
                    rooms.list.iter().map(|room| {
                        [room.area.left, room.area.top, room.area.width(), room.area.height()]
                            .map(|length| length as u32)
                    })
                }),
            )?;
            let room_doors = || {
                maze.flags.passages(grid).filter(|&(a, _, b)| {
                    number(a) != number(b) && geometry.find_room(a).or(geometry.find_room(b)).is_some()
                })
            };
            entry.serialize_entry(
                "room_doors",
                &Listed(|| room_doors().map(|(a, _, b)| [a, b].map(|cell| round_point(grid.centre(cell))))),
            )?;
        }
        if let Some(picture) = &geometry.picture {
            entry.serialize_entry("picture", &Listed(|| picture.cells().map(number)))?;
        }
        if maze.is_woven {
            entry.serialize_entry(
                "bridges",
                &Listed(|| cells().filter(|&cell| maze.flags.is_bridge(cell)).map(number)),
            )?;
        }
        if let Some(mesh) = grid.as_mesh() {
            entry.serialize_entry("mesh", &mesh.data)?;
        }
        entry.serialize_entry("stats", &stats)?;
        entry.serialize_entry("page", &self.page)?;
        entry.end()
    }
}
