//! A month as a maze: a room for each day, which the solution visits in order.

use std::sync::Arc;

use crate::error::{Fault, Result};
use crate::generate::disjoint_paths::{DisjointPaths, VertexRing, find_cheapest_route};
use crate::generate::generator::Generator;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::geometry::primitives::Rect;
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::Size;
use crate::grid::square::Square;
use crate::grid::topology::{Cell, Side, Topology};
use crate::maze::rooms::{Room, Rooms};

pub const WEEK: u32 = 7;
/// A room of three cells, with two cells to its neighbour and three to the next week.
pub const SMALLEST_BLOCK: Size = Size { columns: 5, rows: 6 };
/// The most of the cells that the solution may take.
const MAX_ROUTE_SHARE: f64 = 0.57;
/// Passes over the maze that make the legs wind.
const WINDING_PASSES: usize = 12;
const LONG_LEG_PASSES: usize = 3;
/// Passes that then bring the whole route to its length, wherever there is room.
const ADJUSTMENT_PASSES: usize = 20;

/// How a month's days fall in the week.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MonthShape {
    /// Rooms in a row: a week's days, or fewer for a poster's months.
    pub room_columns: u32,
    /// The column of the first day, from 0.
    pub first_column: u32,
    pub days: u32,
    /// The share of the whole area that the solution should take.
    pub route_share: f64,
    /// Long straight runs are bent. Mazes from job format 1 have them.
    pub bends_runs: bool,
}

pub struct Days {
    max_run: Option<usize>,
    pub rooms: Arc<Rooms>,
    route_share: f64,
    /// The weeks are so close that a leg above or below a room would wall in the way back.
    is_tight: bool,

    /// The cells outside the rooms.
    outside_rooms: CellFlags,
    /// The leg that may first be laid through each cell. Leg `n` ends in room `n`.
    zones: Vec<u8>,
    rings: Vec<VertexRing>,
}

impl Days {
    pub fn new(month: MonthShape, size: Size) -> Result<Self> {
        let room_columns = month.room_columns;
        let weeks = (month.first_column + month.days).div_ceil(room_columns);
        let (across, down) = (size.columns / room_columns, size.rows / weeks);
        if across < SMALLEST_BLOCK.columns || down < SMALLEST_BLOCK.rows {
            return Err(Fault::MonthTooSmall { columns: WEEK * SMALLEST_BLOCK.columns, rows: 6 * SMALLEST_BLOCK.rows });
        }
        let width = ((size.columns * 2 + 10) / (3 * WEEK)).clamp(3, across - 2);
        let height = (down * 5 / 9).clamp(3, (down - 3).min(width));
        let (width, height) = if room_columns == WEEK {
            (width, height)
        } else {
            ((across * 3 / 4).min(across - 2), (down * 7 / 10).min(down - 3))
        };
        // Rooms are evenly spaced, as widely as leaves a cell round the outermost.
        let starts = |count: u32, room: u32, length: u32| {
            let step = ((length - room - 2) / (count - 1)).min(length.div_ceil(count));
            move |index: u32| (length - room - step * (count - 1)) / 2 + index * step
        };
        let (left, top) = (starts(room_columns, width, size.columns), starts(weeks, height, size.rows));

        let grid = Square::new(size);
        let get_area = |index: u32| {
            Rect::new(left(index % room_columns).into(), top(index / room_columns).into(), width.into(), height.into())
        };
        let rooms = Arc::new(Rooms::new(&grid, (month.first_column..month.first_column + month.days).map(get_area)));
        let mut outside_rooms = CellFlags::full(&grid);
        rooms.list.iter().flat_map(|room| &room.cells).for_each(|&cell| outside_rooms.set_present(cell, false));
        let mut zones = vec![0; grid.slots()];
        for y in 0..size.rows {
            let weeks_above = (0..weeks).filter(|&week| top(week) + height < y).count() as u32;
            let beside_rooms = weeks_above < weeks && y + 1 >= top(weeks_above);
            for x in 0..size.columns {
                let passed =
                    (0..room_columns).filter(|&column| beside_rooms && left(column) + width / 2 <= x).count() as u32;
                zones[grid.cell(x, y).index()] =
                    (weeks_above * room_columns + passed).saturating_sub(month.first_column).min(month.days) as u8;
            }
        }
        Ok(Self {
            rings: VertexRing::all(&grid, &outside_rooms),
            rooms,
            route_share: month.route_share,
            max_run: month.bends_runs.then_some(size.columns as usize / 4),
            is_tight: top(1) - top(0) - height < 4,
            outside_rooms,
            zones,
        })
    }

    /// Carves the rooms and the route, and returns the cells that false branches grow from.
    pub fn lay_route(
        &self,
        generator: &mut Generator<impl CellGeometry, impl GenerationObserver>,
        ends: [Cell; 2],
    ) -> Vec<Cell> {
        let grid = generator.grid;
        let mut paths = DisjointPaths::new(grid.slots());
        let (mut room_doors, mut lengths) = (Vec::new(), Vec::new());
        for leg in 0..=self.rooms.list.len() {
            let in_zone = |cell: Cell| usize::from(self.zones[cell.index()]) == leg;
            // A room's door is a cell inside it and the one outside.
            let mut door = |room: Option<&Room>, end| {
                let cells = room.map_or(&[][..], |room| &room.cells);
                let is_usable =
                    |&(side, _): &(Side, Cell)| !self.is_tight || side == Square::EAST || side == Square::WEST;
                let doors = cells.iter().flat_map(|&cell| {
                    self.outside_rooms.neighbours(grid, cell).filter(is_usable).map(move |way| (Some(cell), way.1))
                });
                generator.random.pick(&doors.filter(|door| in_zone(door.1)).collect::<Vec<_>>()).unwrap_or((None, end))
            };
            let (from, to) =
                (door(self.rooms.list.get(leg.wrapping_sub(1)), ends[0]), door(self.rooms.list.get(leg), ends[1]));
            let route =
                find_cheapest_route(grid, &self.outside_rooms, [from.1, to.1], |cell| in_zone(cell).then_some(1));
            paths.lay(leg as u8, &route);
            room_doors.push((from.0, from.1, to.0));
            lengths.push(route.len());
        }
        self.lengthen_legs(generator, &mut paths, lengths);
        self.bend_runs(generator, &mut paths, room_doors.iter().map(|door| door.1));

        for room in &self.rooms.list {
            for &cell in &room.cells {
                generator.observer.set_state(cell, CellState::Floor);
                for (side, _) in generator.flags.neighbours(grid, cell).filter(|way| room.cells.contains(&way.1)) {
                    generator.flags.open(grid, cell, side);
                    generator.observer.open(cell, side);
                }
            }
        }
        let mut legs = Vec::new();
        for (leaving, first, entering) in room_doors {
            let leg = paths.route_from(first);
            generator.open_route(&[leaving.as_slice(), &leg, entering.as_slice()].concat());
            legs.push(leg);
        }
        let forks_then_decoys = legs.iter().chain(self.rooms.list.iter().map(|room| &room.cells));
        let mut roots: Vec<Cell> = forks_then_decoys.filter_map(|cells| generator.fork_from(cells)).collect();
        // A route can only be so short. Below that, more and shallower branches make the month easier.
        let is_month = self.rooms.list.len() > 12;
        let extra_share =
            if is_month { (ROUTE_SHARES[0] - self.route_share) / (ROUTE_SHARES[1] - ROUTE_SHARES[0]) } else { 0.12 };
        if self.max_run.is_some() && extra_share > 0.0 {
            roots.extend(legs.concat().into_iter().filter(|_| generator.random.chance(extra_share * 0.6)));
        }
        roots
    }

    /// Puts a detour into each straight run over the limit, where there is room beside it.
    fn bend_runs(
        &self,
        generator: &mut Generator<impl CellGeometry, impl GenerationObserver>,
        paths: &mut DisjointPaths,
        leg_starts: impl Iterator<Item = Cell>,
    ) {
        let (Some(max_run), grid) = (self.max_run, generator.grid) else { return };
        let mut pending: Vec<Vec<Cell>> = Vec::new();
        for leg in leg_starts.map(|first| paths.route_from(first)) {
            pending.extend(leg.chunk_by(|&a, &b| grid.spot(a).1 == grid.spot(b).1).map(<[_]>::to_vec));
        }
        while let Some(run) = pending.pop() {
            if run.len() <= max_run {
                continue;
            }
            let mut indices: Vec<usize> = (2..run.len() - 3).collect();
            generator.random.shuffle(&mut indices);
            let is_bent = |&index: &usize| {
                let first =
                    self.rings.partition_point(|ring| ring.cells()[0].0 + grid.row_start(1) as u32 + 1 < run[index].0);
                let nearby = self.rings[first..].iter().take_while(|ring| ring.cells()[0] <= run[index]);
                let mut is_flipped = false;
                for ring in nearby.filter(|ring| run[index..index + 2].iter().all(|cell| ring.cells().contains(cell))) {
                    paths.flip(ring, |_, leaving, _| leaving.is_empty() && !std::mem::replace(&mut is_flipped, true));
                }
                is_flipped
            };
            if let Some(index) = indices.into_iter().find(is_bent) {
                pending.extend([run[..=index].to_vec(), run[index + 1..].to_vec()]);
            }
        }
    }

    /// Lengthens the legs to the route's share. The long ways back gain the most.
    fn lengthen_legs(
        &self,
        generator: &mut Generator<impl CellGeometry, impl GenerationObserver>,
        paths: &mut DisjointPaths,
        mut lengths: Vec<usize>,
    ) {
        let requested = (self.route_share * generator.flags.count() as f64)
            .min(MAX_ROUTE_SHARE * self.outside_rooms.count() as f64);
        let laid: usize = lengths.iter().sum();
        let usual = laid / lengths.len();
        let weight = |length: usize| length.max(usual) as f64;
        let spare = (requested - laid as f64).max(0.0) / lengths.iter().map(|&length| weight(length)).sum::<f64>();
        let goals: Vec<usize> =
            lengths.iter().map(|&length| length + (spare * weight(length)).round() as usize).collect();
        let is_long: Vec<bool> = lengths.iter().map(|&length| length > 2 * usual).collect();
        let (mut rings, mut total) = (self.rings.clone(), laid);
        generator.random.shuffle(&mut rings);
        for pass in 0..WINDING_PASSES + ADJUSTMENT_PASSES {
            let is_adjusting = pass >= WINDING_PASSES;
            if is_adjusting && (total as f64 - requested).abs() < 2.0 {
                break;
            }
            for ring in &rings {
                paths.flip(ring, |leg, leaving, taking| {
                    let (length, goal) = (&mut lengths[usize::from(leg)], goals[usize::from(leg)]);
                    let (after, total_after) =
                        (*length + taking.len() - leaving.len(), total + taking.len() - leaving.len());
                    let allowed = match is_long[usize::from(leg)] {
                        _ if is_adjusting => (total_after as f64 - requested).abs() <= (total as f64 - requested).abs(),
                        // The ways back bend first and stay bent, or the short legs would hem them into a gutter.
                        true => after >= *length && after <= goal,
                        false => pass >= LONG_LEG_PASSES && after <= goal && (after >= *length || after + 3 >= goal),
                    };
                    let accepted = allowed && generator.random.chance(if pass == 0 { 0.2 } else { 0.6 });
                    if accepted {
                        (*length, total) = (after, total_after);
                    }
                    accepted
                });
            }
        }
    }
}

/// The shares of a month's area that its solution takes, at the easiest and the hardest.
pub const ROUTE_SHARES: [f64; 2] = [0.34, 0.41];
