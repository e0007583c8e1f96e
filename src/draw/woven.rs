//! A woven square maze. Each corridor has its own two walls, so that over and under are plain.

use std::ops::Range;

use crate::geometry::primitives::{Point, Segment, point};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::square::Square;
use crate::grid::topology::{Cell, Side, Topology};

/// How far a corridor's walls stand inside its cell.
pub const INSET: f64 = 0.15;

/// The directions along a side, and from a cell's centre towards it.
fn axes(side: Side) -> (Point, Point) {
    let towards = [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)][usize::from(side.0)];
    (point(towards.y.abs(), towards.x.abs()), towards)
}

pub fn trace_woven_walls(grid: &Square, flags: &CellFlags, rows: Range<usize>, emit: &mut dyn FnMut(Segment)) {
    let rows = rows.start.max(1) as u32 - 1..(rows.end.max(1) as u32 - 1).min(grid.size.rows);
    for side in [Square::NORTH, Square::SOUTH] {
        for row in rows.clone() {
            let cells = (0..grid.size.columns).map(|column| grid.cell(column, row));
            lane(grid, flags, cells, side, [Square::WEST, Square::EAST], emit);
        }
    }
    for side in [Square::WEST, Square::EAST] {
        for column in 0..grid.size.columns {
            let cells = rows.clone().map(|row| grid.cell(column, row));
            lane(grid, flags, cells, side, [Square::NORTH, Square::SOUTH], emit);
        }
    }
}

/// Draws the walls on one `side` of a line of cells, which are entered and left through `ends`.
fn lane(
    grid: &Square,
    flags: &CellFlags,
    cells: impl Iterator<Item = Cell>,
    side: Side,
    ends: [Side; 2],
    emit: &mut dyn FnMut(Segment),
) {
    let (along, towards) = axes(side);
    let stops = [-0.5, INSET - 0.5, 0.5 - INSET, 0.5];
    let mut drawing_to = None;
    for cell in cells {
        let leads = |end| flags.is_open(cell, end) || flags.is_bridge(cell);
        let pieces = [leads(ends[0]), !flags.is_open(cell, side), leads(ends[1])];
        let at = |stop: usize| grid.centre(cell) + towards * (0.5 - INSET) + along * stops[stop];
        for (piece, walled) in pieces.into_iter().enumerate() {
            if walled && flags.has(cell) {
                if drawing_to.replace(at(piece + 1)).is_none() {
                    emit(Segment::Move(at(piece)));
                }
            } else if let Some(end) = drawing_to.take() {
                emit(Segment::Line(end));
            }
        }
    }
    drawing_to.into_iter().for_each(|end| emit(Segment::Line(end)));
}

/// The two parapets of each bridge, `offset` from its middle and `reach` to either end.
pub fn trace_bridge_rails(grid: &Square, flags: &CellFlags, offset: f64, reach: f64, emit: &mut dyn FnMut(Segment)) {
    for cell in flags.cells().filter(|&cell| flags.is_bridge(cell)) {
        for (along, towards) in grid.sides().filter(|&side| !flags.is_open(cell, side)).map(axes) {
            let middle = grid.centre(cell) + towards * offset;
            emit(Segment::Move(middle - along * reach));
            emit(Segment::Line(middle + along * reach));
        }
    }
}
