//! Rectangles of cells that count as one cell: the days of a month.

use crate::geometry::primitives::Rect;
use crate::grid::square::Square;
use crate::grid::topology::{Cell, Topology};

pub struct Room {
    /// In pitches.
    pub area: Rect,
    /// In reading order. The first stands for the room.
    pub cells: Vec<Cell>,
}

pub struct Rooms {
    /// In date order.
    pub list: Vec<Room>,
    index_by_slot: Vec<Option<u8>>,
}

impl Rooms {
    /// `areas` are whole cells inside `grid`, at most 255 of them.
    pub fn new(grid: &Square, areas: impl Iterator<Item = Rect>) -> Self {
        let mut rooms = Self { list: Vec::new(), index_by_slot: vec![None; grid.slots()] };
        for area in areas {
            let get_row = |row| (area.left as u32..area.right as u32).map(move |column| grid.cell(column, row));
            let cells: Vec<Cell> = (area.top as u32..area.bottom as u32).flat_map(get_row).collect();
            cells.iter().for_each(|cell| rooms.index_by_slot[cell.index()] = Some(rooms.list.len() as u8));
            rooms.list.push(Room { area, cells });
        }
        rooms
    }

    pub fn find_room(&self, cell: Cell) -> Option<&Room> {
        self.index_by_slot[cell.index()].map(|index| &self.list[usize::from(index)])
    }
}
