//! Lines down the middle of the corridors.

use std::ops::Range;

use crate::draw::fillets::trace_chain;
use crate::geometry::primitives::{Edge, Point, Segment};
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Side, Topology};
use crate::maze::door::Door;
use crate::maze::model::Maze;

/// The solution from door to door, `overshoot` pitches past each. It breaks where it passes
/// under a bridge or through a day's room.
pub fn trace_route(maze: &Maze, rounded: bool, overshoot: f64, emit: &mut dyn FnMut(Segment)) {
    let (grid, cells) = (maze.grid(), maze.route());
    let mut pen = Pen { edges: Vec::new(), at: grid.centre(maze.start.cell), rounded, emit };
    let outside =
        |door: Door| door.gap.map(|gap| (gap.middle + gap.outward * overshoot, grid.port(door.cell, gap.side)));
    if let Some((outside, port)) = outside(maze.start) {
        pen.at = outside;
        pen.add(Edge::line(outside, port));
    }
    let in_room = |cell| maze.geometry.find_room(cell).is_some();
    for pair in cells.windows(2) {
        let Some((side, next)) = maze.flags.links(grid, pair[0]).find(|link| link.1 == pair[1]) else { continue };
        let (leaving, entering) = (grid.port(pair[0], side), grid.port(next, grid.back(pair[0], side)));
        pen.add(grid.glide(pen.at, leaving));
        let hidden = match (in_room(pair[0]), in_room(next)) {
            (false, false) if grid.step(pair[0], side) == next => None,
            (false, false) => Some((0.2, 0.8)),
            (false, true) => Some((0.5, 1.0)),
            (true, false) => Some((0.0, 0.5)),
            (true, true) => Some((0.0, 1.0)),
        };
        if let Some((vanishes, appears)) = hidden {
            pen.add(Edge::line(leaving, leaving.towards(entering, vanishes)));
            pen.lift();
            pen.at = leaving.towards(entering, appears);
        }
        pen.add(Edge::line(pen.at, entering));
    }
    let (last, port) = outside(maze.finish).unwrap_or([grid.centre(maze.finish.cell); 2].into());
    pen.add(grid.glide(pen.at, port));
    pen.add(Edge::line(port, last));
    pen.lift();
}

/// Every passage of the cells in `rows`, and the way out through each door.
pub fn trace_passages(
    grid: &impl CellGeometry,
    maze: &Maze,
    rows: Range<usize>,
    overshoot: f64,
    emit: &mut dyn FnMut(Segment),
) {
    let mut pen = Pen { edges: Vec::new(), at: Point::default(), rounded: false, emit };
    // A cell's ports are joined to its first, or to its centre at a dead end.
    let anchor = |cell: Cell| match maze.flags.open_sides(cell) {
        mut sides if sides.0.count_ones() > 1 => grid.port(cell, sides.next().unwrap_or(Side(0))),
        _ => grid.centre(cell),
    };
    for cell in rows.flat_map(|row| grid.row_cells(row)).map(Cell).filter(|&cell| maze.flags.has(cell)) {
        if maze.flags.is_unvisited(cell) {
            (pen.emit)(Segment::Move(grid.centre(cell)));
            (pen.emit)(Segment::Line(grid.centre(cell)));
        }
        for side in maze.flags.open_sides(cell) {
            let next = grid.step(cell, side);
            if next < cell && maze.flags.has(next) {
                continue;
            }
            let (from, port) = (anchor(cell), grid.port(cell, side));
            if (pen.at - from).dot(pen.at - from) > 1e-12 {
                pen.lift();
            }
            pen.add(grid.glide(from, port));
            if maze.flags.has(next) {
                pen.add(Edge::line(port, grid.port(next, grid.back(cell, side))));
                pen.add(grid.glide(pen.at, anchor(next)));
            } else if let Some(middle) = grid.edge(cell, side).map(|edge| edge.at(0.5)) {
                pen.add(Edge::line(port, middle + (middle - port).unit() * overshoot));
            }
        }
    }
    pen.lift();
}

/// Gathers edges, and merges those that run on in one line or arc.
struct Pen<'a> {
    edges: Vec<(Edge, bool)>,
    at: Point,
    rounded: bool,
    emit: &'a mut dyn FnMut(Segment),
}

impl Pen<'_> {
    fn add(&mut self, edge: Edge) {
        self.at = edge.to;
        let heading = edge.to - edge.from;
        if heading.dot(heading) < 1e-12 {
            return;
        }
        let runs_on = |last: &Edge| match last.sweep * edge.sweep {
            both if both > 0.0 => (last.sweep + edge.sweep).abs() < 3.0,
            _ => last.sweep == edge.sweep && (last.to - last.from).unit().dot(heading.unit()) > 1.0 - 1e-9,
        };
        match self.edges.last_mut() {
            Some((last, _)) if runs_on(last) => (last.to, last.sweep) = (edge.to, last.sweep + edge.sweep),
            _ => self.edges.push((edge, self.rounded)),
        }
    }

    fn lift(&mut self) {
        trace_chain(&self.edges, self.emit);
        self.edges.clear();
    }
}
