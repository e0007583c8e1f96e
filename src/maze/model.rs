//! A maze as plain data. It holds nothing of the recipe that made it.

use std::sync::{Arc, OnceLock};

use crate::geometry::primitives::{Point, Rect};
use crate::grid::any::{AnyGrid, with_grid};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};
use crate::grid::topology::Cell;
use crate::maze::difficulty::{Rating, rate_maze};
use crate::maze::door::Door;
use crate::maze::rooms::{Room, Rooms};
use crate::maze::solve::find_shortest_route;

/// What mazes that differ only in their passages and doors share.
pub struct MazeGeometry {
    pub kind: GridKind,
    pub size: Size,
    pub grid: AnyGrid,
    /// The box round the cells, in pitches.
    pub bounds: Rect,
    /// Some of the grid's cells are left out.
    pub is_shaped: bool,
    pub rooms: Option<Arc<Rooms>>,
    /// The cells of the picture that the solution draws.
    pub picture: Option<CellFlags>,
}

impl MazeGeometry {
    pub fn find_room(&self, cell: Cell) -> Option<&Room> {
        self.rooms.as_ref()?.find_room(cell)
    }

    /// The cell that stands for a day's whole room. Any other cell stands for itself.
    pub fn get_room_cell(&self, cell: Cell) -> Cell {
        self.find_room(cell).map_or(cell, |room| room.cells[0])
    }

    /// The centre of a cell, or of its room.
    pub fn get_room_centre(&self, cell: Cell) -> Point {
        self.find_room(cell).map_or_else(|| self.grid.centre(cell), |room| room.area.centre())
    }

    /// Exact or a little high.
    pub fn estimate_cell_count(&self) -> u64 {
        self.kind.cells_in(self.size)
    }
}

#[derive(Clone)]
pub struct Maze {
    pub geometry: Arc<MazeGeometry>,
    pub flags: CellFlags,
    pub start: Door,
    pub finish: Door,
    /// Corridors may cross on bridges, so each is drawn with its own walls.
    pub is_woven: bool,
    pub has_loops: bool,
    route: OnceLock<Vec<Cell>>,
    rating: OnceLock<Rating>,
}

impl Maze {
    /// Opens the doors' gaps in `flags`.
    pub fn new(geometry: Arc<MazeGeometry>, mut flags: CellFlags, [start, finish]: [Door; 2]) -> Self {
        for door in [start, finish] {
            if let Some(gap) = door.gap {
                flags.open(&geometry.grid, door.cell, gap.side);
            }
        }
        Self {
            geometry,
            flags,
            start,
            finish,
            is_woven: false,
            has_loops: false,
            route: OnceLock::new(),
            rating: OnceLock::new(),
        }
    }

    pub fn grid(&self) -> &AnyGrid {
        &self.geometry.grid
    }

    /// The same geometry and doors, with other passages.
    pub fn with_flags(&self, flags: CellFlags) -> Self {
        Self { flags, geometry: self.geometry.clone(), route: OnceLock::new(), rating: OnceLock::new(), ..*self }
    }

    pub fn has_loops_or_bridges(&self) -> bool {
        self.is_woven || self.has_loops
    }

    /// A shortest path from start to finish.
    pub fn route(&self) -> &[Cell] {
        self.route.get_or_init(|| with_grid!(self.grid(), grid => find_shortest_route(grid, &self.flags, self.start.cell, self.finish.cell)))
    }

    pub fn rating(&self) -> Rating {
        *self.rating.get_or_init(|| {
            let (score, route) =
                with_grid!(self.grid(), grid => rate_maze(grid, &self.flags, self.start.cell, self.finish.cell));
            let route = self.route.get_or_init(|| route);
            let length =
                route.chunk_by(|&a, &b| self.geometry.get_room_cell(a) == self.geometry.get_room_cell(b)).count();
            Rating { score, length }
        })
    }

    /// Closes the doors' gaps, for a maze whose ends are both marked inside it.
    pub fn seal(&mut self) {
        for door in [&mut self.start, &mut self.finish] {
            if let Some(gap) = door.gap.take() {
                self.flags.close(&self.geometry.grid, door.cell, gap.side);
            }
        }
    }

    /// The open sides, without the doors.
    pub fn get_passages(&self) -> CellFlags {
        let mut sealed = self.with_flags(self.flags.clone());
        sealed.seal();
        sealed.flags
    }

    /// True if a cell or a decoration of the maze lies at a point.
    pub fn covers(&self, at: Point) -> bool {
        self.grid().slot_at(at).is_some_and(|cell| self.flags.has(cell)) || self.grid().is_decorated(at)
    }
}
