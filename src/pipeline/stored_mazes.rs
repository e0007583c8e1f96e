//! Reads the mazes of a JSON output, and checks that each is a maze.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use crate::assets::files::read_text;
use crate::calendar::events::index::Event;
use crate::environment::Environment;
use crate::error::{Fault, Result};
use crate::export::json::{JsonCalendar, JsonGap};
use crate::generate::algorithm::Algorithm;
use crate::generate::doors::{Boundary, Exit, Place};
use crate::geometry::primitives::{Rect, point};
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::{CellFlags, find_side_between};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};
use crate::grid::mesh::Mesh;
use crate::grid::mesh_data::MeshData;
use crate::grid::topology::{Cell, Side, Topology};
use crate::limits;
use crate::maze::difficulty::Level;
use crate::maze::door::{Door, get_gap};
use crate::maze::model::{Maze, MazeGeometry};
use crate::maze::rooms::Rooms;
use crate::maze::solve::Search;

#[derive(serde::Deserialize)]
struct JsonFile {
    seed: Option<u64>,
    calendar: Option<JsonCalendar>,
    mazes: Vec<JsonMaze>,
    #[serde(default)]
    events: Vec<Event>,
}

#[derive(serde::Deserialize)]
struct JsonMaze {
    grid: GridKind,
    columns: u32,
    rows: u32,
    #[serde(default)]
    algorithm: Algorithm,
    cells: Vec<[f64; 2]>,
    passages: Vec<[usize; 2]>,
    entrance: usize,
    exit: usize,
    gaps: Option<[JsonGap; 2]>,
    days: Option<Vec<usize>>,
    rooms: Option<Vec<[u32; 4]>>,
    #[serde(default)]
    room_doors: Vec<[[f64; 2]; 2]>,
    picture: Option<Vec<usize>>,
    bridges: Option<Vec<usize>>,
    stats: Option<JsonStats>,
    mesh: Option<MeshData>,
}

#[derive(serde::Deserialize)]
struct JsonStats {
    level: Option<Level>,
}

pub struct StoredMaze {
    pub maze: Maze,
    pub algorithm: Algorithm,
    pub named_level: Option<Level>,
}

pub struct StoredRun {
    pub seed: Option<u64>,
    pub calendar: Option<JsonCalendar>,
    pub mazes: Vec<StoredMaze>,
    pub events: Vec<Event>,
}

pub fn read_stored_run(environment: &dyn Environment, path: &Path) -> Result<StoredRun> {
    parse_run(&read_text(environment, path)?).map_err(|problem| Fault::in_file(path, problem))
}

fn parse_run(text: &str) -> Result<StoredRun, String> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    let describe = |error: serde_json::Error| format!("not a JSON file that --json wrote ({error})");
    let Header { format } = serde_json::from_str(text).map_err(describe)?;
    if format != 1 {
        return Err(format!("this mazeprint reads JSON format 1, not {format}; install a newer one"));
    }
    let file: JsonFile = serde_json::from_str(text).map_err(describe)?;
    if !(1..=limits::MAZES as usize).contains(&file.mazes.len()) {
        return Err(format!("it has {} mazes; a run has from 1 to {}", file.mazes.len(), limits::MAZES));
    }
    if file.mazes.iter().map(|maze| maze.grid.cells_in(maze.get_size())).fold(0, u64::saturating_add) > limits::CELLS {
        return Err(format!("its `columns` and `rows` give more than the limit of {} cells", limits::CELLS));
    }
    let build = |(maze, number): (JsonMaze, usize)| maze.build().map_err(|problem| format!("maze {number}: {problem}"));
    let mazes = file.mazes.into_iter().zip(1..).map(build).collect::<Result<_, _>>()?;
    Ok(StoredRun { seed: file.seed, calendar: file.calendar, mazes, events: file.events })
}

/// The cell of a lattice whose centre is at `[x, y]`.
fn find_cell(grid: &AnyGrid, [x, y]: [f64; 2]) -> Option<Cell> {
    let is_used =
        |cell: &Cell| cell.index() < grid.slots() && grid.row_cells(grid.spot(*cell).1 as usize).contains(&cell.0);
    let centre = Some(point(x, y)).filter(|&centre| grid.bounds().contains(Rect::around([centre])))?;
    grid.slot_at(centre).filter(is_used).filter(|&cell| (grid.centre(cell) - centre).length() < 0.01)
}

impl JsonMaze {
    fn get_size(&self) -> Size {
        Size { columns: self.columns, rows: self.rows }
    }

    fn build(mut self) -> Result<StoredMaze, String> {
        if [self.columns, self.rows].iter().any(|side| !(1..=limits::SIDE).contains(side)) {
            return Err(format!("`columns` and `rows` must be from 1 to {}", limits::SIDE));
        }
        let grid = match self.mesh.take() {
            Some(data)
                if self.grid.cells_in(self.get_size()) <= limits::MESH_CELLS
                    && data.cells.len() == self.cells.len()
                    && self.picture.is_none() =>
            {
                Mesh::check(&data, self.grid.get_mesh_box(self.get_size()).grown(2.0))?;
                AnyGrid::Mesh(Mesh::new(data))
            }
            Some(_) => return Err("`mesh` is too large, or does not have one entry for each of `cells`".into()),
            None if self.grid.is_irregular() => return Err(format!("the {} grid needs the key `mesh`", self.grid)),
            None => AnyGrid::new(self.grid, self.get_size()),
        };
        let rooms = self.build_rooms(&grid)?;
        let (cells, mut flags) = self.place_cells(&grid, rooms.as_ref())?;
        let get_cell = |key: &str, index: usize| {
            cells
                .get(index)
                .copied()
                .ok_or_else(|| format!("`{key}` names cell {index}, and there are {} cells", cells.len()))
        };
        let is_shaped = flags != CellFlags::full(&grid) || grid.as_mesh().is_some();
        let boundary = Boundary::new(&grid, is_shaped.then_some(&flags));
        let ends = [get_cell("entrance", self.entrance)?, get_cell("exit", self.exit)?];
        let doors = self.find_doors(&grid, &flags, &boundary, ends)?;
        let mut picture = self.picture.as_ref().map(|_| CellFlags::empty(&grid));
        if let Some(picture) = &mut picture {
            self.picture
                .iter()
                .flatten()
                .try_for_each(|&index| get_cell("picture", index).map(|cell| picture.set_present(cell, true)))?;
        }
        let is_room = |cell: Cell| rooms.as_ref().is_some_and(|rooms| rooms.find_room(cell).is_some());
        let mut tunnels = Vec::new();
        for &[a, b] in &self.passages {
            let (from, to) = (get_cell("passages", a)?, get_cell("passages", b)?);
            match find_side_between(&grid, from, to) {
                _ if is_room(from) || is_room(to) => {}
                Some(side) => _ = flags.open(&grid, from, side),
                None => tunnels.push(([a, b], from, to)),
            }
        }
        for ([a, b], from, to) in tunnels {
            let is_square = matches!(grid, AnyGrid::Square(_)) && self.bridges.is_some();
            let passes_under = |&side: &Side| {
                let bridge = grid.step(from, side);
                is_square
                    && flags.has(bridge)
                    && grid.step(bridge, side) == to
                    && flags.open_sides(bridge).0 == if side.0 % 2 == 0 { 0b1010 } else { 0b0101 }
            };
            let side = grid
                .sides()
                .find(passes_under)
                .ok_or_else(|| format!("the passage [{a}, {b}] joins cells that are not neighbours"))?;
            flags.tunnel(&grid, grid.step(from, side), side);
        }
        self.open_rooms(&grid, rooms.as_ref(), &mut flags)?;
        let mut reached_count = 0;
        Search::run(&grid, &flags, ends[0], |_, _| {
            reached_count += 1;
            ControlFlow::Continue(())
        });
        if reached_count < flags.count() {
            return Err(format!("{} of its cells cannot be reached from the entrance", flags.count() - reached_count));
        }
        let named_level = self.stats.as_ref().and_then(|stats| stats.level).filter(|_| rooms.is_some());
        let geometry = MazeGeometry {
            kind: self.grid,
            size: self.get_size(),
            grid,
            bounds: boundary.bounds,
            is_shaped,
            rooms: rooms.map(Arc::new),
            picture,
        };
        let mut maze = Maze::new(Arc::new(geometry), flags, doors);
        (maze.is_woven, maze.has_loops) =
            (self.bridges.is_some() && self.grid == GridKind::Square, self.passages.len() >= cells.len());
        Ok(StoredMaze { maze, algorithm: self.algorithm, named_level })
    }

    fn build_rooms(&self, grid: &AnyGrid) -> Result<Option<Rooms>, String> {
        let Some(days) = &self.days else { return Ok(None) };
        let Some(rooms) = &self.rooms else {
            return Err("it is a month of the days layout, and the file lacks the `rooms` and `room_doors` that give each room's size and doors; run its job again with --json".into());
        };
        let areas = rooms
            .iter()
            .map(|room| room.map(f64::from))
            .map(|[left, top, width, height]| Rect::new(left, top, width, height));
        let is_valid = |area: Rect| grid.bounds().contains(area) && area.width() * area.height() >= 1.0;
        match grid {
            AnyGrid::Square(square)
                if rooms.len() == days.len() && matches!(days.len(), 12 | 28..=31) && areas.clone().all(is_valid) =>
            {
                Ok(Some(Rooms::new(square, areas)))
            }
            _ => Err("`rooms` must hold one box inside a square grid for each of 12, or 28 to 31, `days`".into()),
        }
    }

    /// The slot of each cell of the file, and the set of them.
    fn place_cells(&self, grid: &AnyGrid, rooms: Option<&Rooms>) -> Result<(Vec<Cell>, CellFlags), String> {
        let (mut cells, mut flags) = (Vec::new(), CellFlags::empty(grid));
        for (index, &centre) in self.cells.iter().enumerate() {
            let room = self.days.iter().flatten().position(|&day| day == index).and_then(|day| rooms?.list.get(day));
            let single = if grid.as_mesh().is_some() { Some(Cell(index as u32)) } else { find_cell(grid, centre) };
            let slots = room.map_or(single.as_slice(), |room| &room.cells);
            if slots.is_empty() || slots.iter().any(|&slot| flags.has(slot)) {
                return Err(format!(
                    "cell {index} at {centre:?} is repeated, or is not a cell of a {} {} grid",
                    self.get_size(),
                    self.grid
                ));
            }
            slots.iter().for_each(|&slot| flags.set_present(slot, true));
            cells.push(slots[0]);
        }
        if cells.is_empty() { Err("`cells` is empty".into()) } else { Ok((cells, flags)) }
    }

    fn open_rooms(&self, grid: &AnyGrid, rooms: Option<&Rooms>, flags: &mut CellFlags) -> Result<(), String> {
        for room in rooms.iter().flat_map(|rooms| &rooms.list) {
            for &cell in &room.cells {
                flags
                    .neighbours(grid, cell)
                    .filter(|link| room.area.contains(Rect::around([grid.centre(link.1)])))
                    .for_each(|(side, _)| _ = flags.open(grid, cell, side));
            }
        }
        for &ends in &self.room_doors {
            let [from, to] = ends.map(|end| find_cell(grid, end).filter(|&cell| flags.has(cell)));
            let side = from.zip(to).and_then(|(from, to)| Some((from, find_side_between(grid, from, to)?)));
            let (cell, side) =
                side.ok_or_else(|| format!("the room door {ends:?} does not join two neighbouring cells"))?;
            flags.open(grid, cell, side);
        }
        Ok(())
    }

    fn find_doors(
        &self,
        grid: &AnyGrid,
        flags: &CellFlags,
        boundary: &Boundary,
        ends: [Cell; 2],
    ) -> Result<[Door; 2], String> {
        if let Some(gaps) = self.gaps {
            let find_door = |cell: Cell, middle: JsonGap| {
                let Some([x, y]) = middle else { return Ok(Door { cell, gap: None }) };
                let mut gaps = flags
                    .sides_to(grid, cell, |flags, next| !flags.has(next))
                    .filter_map(|side| get_gap(grid, cell, side));
                let gap = gaps.find(|gap| (gap.middle - point(x, y)).length() < 0.01);
                gap.map(|gap| Door { cell, gap: Some(gap) })
                    .ok_or_else(|| format!("the gap at [{x}, {y}] is not in the outer wall of its end's cell"))
            };
            return Ok([find_door(ends[0], gaps[0])?, find_door(ends[1], gaps[1])?]);
        }
        // A file with no `gaps` gets the doors of the first options that give its ends.
        let places = [None, Some(Place::Left), Some(Place::Top), Some(Place::Right), Some(Place::Bottom)];
        let pairs = places
            .into_iter()
            .flat_map(|start| places.into_iter().chain([Some(Place::Center)]).map(move |finish| [start, finish]));
        let planned: Vec<[Door; 2]> =
            pairs.filter_map(|places| boundary.choose_doors(grid, Some(flags), Exit::Corner, places).ok()).collect();
        let find_end = |end: usize, taken| {
            planned
                .iter()
                .map(|doors| doors[end])
                .find(|door| door.cell == ends[end])
                .unwrap_or_else(|| boundary.get_door(ends[end], taken))
        };
        let start = find_end(0, None);
        Ok(planned
            .iter()
            .copied()
            .find(|doors| doors.map(|door| door.cell) == ends)
            .unwrap_or([start, find_end(1, Some(start))]))
    }
}
