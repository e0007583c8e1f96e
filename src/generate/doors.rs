//! Where a maze starts and finishes.

use crate::error::{Fault, Result};
use crate::generate::random::Random;
use crate::geometry::primitives::{Point, Rect, point};
use crate::grid::any::{AnyGrid, with_grid};
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::topology::{Cell, Topology};
use crate::maze::door::{Door, Gap, get_gap};
use crate::maze::solve::find_farthest;

/// How the two doors are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exit {
    /// At opposite ends
    #[default]
    Corner,
    /// The pair on the outline with the longest route
    Longest,
    /// From the top left to the farthest cell, even inside
    Farthest,
    /// From the top to the middle
    #[value(alias = "centre")]
    Center,
    /// At opposite ends, which differ from maze to maze
    Varied,
}
/// A place that the user chose for a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The middle of the top.
    Top,
    /// The middle of the right side.
    Right,
    /// The middle of the bottom.
    Bottom,
    /// The middle of the left side.
    Left,
    /// The cell in the middle.
    Center,
    /// A column and a row, counted from 1. On the circle, a place clockwise and a ring.
    Cell(u32, u32),
}

/// The sides of the outline where a door can go.
pub struct Boundary {
    /// In cell order. From each there is a clear, straight way out of the shape.
    openings: Vec<(Cell, Gap)>,
    pub bounds: Rect,
}

impl Boundary {
    /// The rim of a shape, or of the whole grid.
    pub fn new(grid: &AnyGrid, shape: Option<&CellFlags>) -> Self {
        let rows = grid.slot_rows();
        let near_outside = (0..rows).flat_map(|row| {
            let cells = grid.row_cells(row);
            let whole = shape.is_some() || row <= 1 || row + 2 >= rows || cells.len() < 3;
            let stride = if whole { 1 } else { cells.len() - 1 };
            cells.step_by(stride).map(Cell)
        });
        let is_buried = |cell| {
            shape.is_some_and(|flags| with_grid!(grid, grid => flags.sides_to(grid, cell, CellFlags::has).0 == (1 << grid.side_count()) - 1))
        };
        let (mut openings, mut bounds) = (Vec::new(), Rect::EMPTY);
        for cell in near_outside.filter(|&cell| has_cell(grid, shape, cell) && !is_buried(cell)) {
            for side in grid.sides().filter(|&side| !has_cell(grid, shape, grid.step(cell, side))) {
                let Some((edge, gap)) = grid.edge(cell, side).zip(get_gap(grid, cell, side)) else { continue };
                bounds = bounds.union(Rect::around([edge.from, gap.middle, edge.to]));
                openings.push((cell, gap));
            }
        }
        if grid.as_mesh().is_some() {
            bounds = grid.bounds();
        }
        let Some(flags) = shape else { return Self { openings, bounds: grid.bounds() } };
        let clear: Vec<_> = openings
            .iter()
            .copied()
            .filter(|(_, gap)| with_grid!(grid, grid => has_clear_exit(grid, flags, bounds, gap)))
            .collect();
        Self { openings: if clear.len() < 2 { openings } else { clear }, bounds }
    }

    /// The doors that can be chosen before carving. [`Self::finalize`] moves those that cannot.
    pub fn choose_doors(
        &self,
        grid: &AnyGrid,
        shape: Option<&CellFlags>,
        exit: Exit,
        chosen: [Option<Place>; 2],
    ) -> Result<[Door; 2]> {
        // A circle has no corners, so its ends are its top and bottom.
        let diagonal = if matches!(grid, AnyGrid::Circle(_)) { point(0.01, 1.0) } else { point(1.0, 1.0) };
        let start = match chosen[0] {
            Some(position) => self.find_door_at(grid, shape, position, None)?,
            None => self.find_best_opening(point(0.0, -1.0), None, |at| -at.dot(diagonal)),
        };
        let finish = match chosen[1].or((exit == Exit::Center).then_some(Place::Center)) {
            Some(position) => self.find_door_at(grid, shape, position, Some(start))?,
            None if chosen[0].is_some() => self.find_opposite(start),
            None => self.find_best_opening(point(0.0, 1.0), Some(start), |at| at.dot(diagonal)),
        };
        let start = if chosen[0].is_none() && chosen[1].is_some_and(|position| position != Place::Center) {
            self.find_opposite(finish)
        } else {
            start
        };
        if start.cell == finish.cell && chosen.iter().all(Option::is_some) && start.gap == finish.gap {
            return Err(Fault::IdenticalDoors);
        }
        Ok([self.move_apart(start, finish), finish])
    }

    /// Two gaps in one notch of the outline would look like one door, so `door` takes its cell's farthest.
    fn move_apart(&self, door: Door, other: Door) -> Door {
        let Some((gap, other)) =
            door.gap.zip(other.gap).filter(|(gap, other)| (gap.middle - other.middle).length() < 0.6)
        else {
            return door;
        };
        let farthest = self
            .list_gaps(door.cell)
            .iter()
            .map(|opening| opening.1)
            .max_by_key(|gap| ((gap.middle - other.middle).length() * 1e3) as u64);
        Door { gap: farthest.or(Some(gap)), ..door }
    }

    /// A start near the top and a finish opposite it, in a random direction. Doors at the sides would
    /// take width from the page for their labels.
    pub fn vary_doors(&self, random: &mut Random) -> Option<[Door; 2]> {
        let lean = (0.25 + random.below(100) as f64 / 110.0) * if random.chance(0.5) { 1.0 } else { -1.0 };
        let mut choose = |direction: Point, taken: Option<Door>| {
            let facing = |opening: &&(Cell, Gap)| {
                opening.1.outward.y * direction.y > 0.45 && taken.is_none_or(|door| door.cell != opening.0)
            };
            let mut openings: Vec<&(Cell, Gap)> = self.openings.iter().filter(facing).collect();
            openings.sort_by(|a, b| b.1.middle.dot(direction).total_cmp(&a.1.middle.dot(direction)));
            random.pick(&openings[..openings.len().div_ceil(3)]).map(|&(cell, gap)| Door { cell, gap: Some(gap) })
        };
        let start = choose(point(-lean, -1.0), None)?;
        Some([start, choose(point(lean, 1.0), Some(start))?])
    }

    /// Moves the doors that depend on the passages, unless the user chose them.
    pub fn finalize(
        &self,
        grid: &impl CellGeometry,
        flags: &CellFlags,
        exit: Exit,
        chosen: [Option<Place>; 2],
        planned: [Door; 2],
    ) -> [Door; 2] {
        let [mut start, mut finish] = planned;
        let across = |from: Door| {
            let cell = find_farthest(grid, flags, from.cell, |cell| !self.list_gaps(cell).is_empty());
            self.get_door(cell, Some(from))
        };
        if exit == Exit::Longest {
            // In a tree, the farthest from anywhere is one end of the longest pair.
            if chosen[0].is_none() {
                start = across(finish);
            }
            if chosen[1].is_none() {
                finish = across(start);
            }
            if chosen == [None, None] && finish.cell < start.cell {
                return [finish, start];
            }
        } else if exit == Exit::Farthest && chosen[1].is_none() {
            finish = Door { cell: find_farthest(grid, flags, start.cell, |_| true), gap: None };
        }
        [start, finish]
    }

    /// The opening that faces `facing` and ranks highest, other than one that is `taken`.
    fn find_best_opening(&self, facing: Point, taken: Option<Door>, rank: impl Fn(Point) -> f64) -> Door {
        let key = |&(cell, gap): &(Cell, Gap)| {
            let free = taken.is_none_or(|door| door != Door { cell, gap: Some(gap) });
            (
                free,
                gap.outward.dot(facing) > 0.4,
                ((rank(gap.middle) + 3.0 * gap.outward.dot(facing)) * 1e4).round() as i64,
            )
        };
        let (cell, gap) = self.openings.iter().copied().max_by_key(key).unzip();
        Door { cell: cell.unwrap_or(Cell(0)), gap }
    }

    fn find_opposite(&self, door: Door) -> Door {
        let (from, facing) =
            door.gap.map_or((self.bounds.corner(), point(0.0, 1.0)), |gap| (gap.middle, gap.outward * -1.0));
        let mirrored = self.bounds.centre() * 2.0 - from;
        self.find_best_opening(facing, Some(door), |at| -(at - mirrored).length())
    }

    pub fn list_gaps(&self, cell: Cell) -> &[(Cell, Gap)] {
        let first = self.openings.partition_point(|opening| opening.0 < cell);
        let count = self.openings[first..].iter().take_while(|opening| opening.0 == cell).count();
        &self.openings[first..first + count]
    }

    pub fn get_door(&self, cell: Cell, taken: Option<Door>) -> Door {
        let doors = self.list_gaps(cell).iter().map(|&(_, gap)| Door { cell, gap: Some(gap) });
        doors.into_iter().find(|&door| Some(door) != taken).unwrap_or(Door { cell, gap: None })
    }

    fn find_door_at(
        &self,
        grid: &AnyGrid,
        shape: Option<&CellFlags>,
        position: Place,
        taken: Option<Door>,
    ) -> Result<Door> {
        let middle = self.bounds.centre();
        let facing = match position {
            Place::Top => point(0.0, -1.0),
            Place::Right => point(1.0, 0.0),
            Place::Bottom => point(0.0, 1.0),
            Place::Left => point(-1.0, 0.0),
            Place::Center => {
                let nearest =
                    || shape?.cells().min_by_key(|&cell| ((grid.centre(cell) - middle).length() * 1e3) as u64);
                let cell = grid.slot_at(middle).filter(|&cell| has_cell(grid, shape, cell)).or_else(nearest);
                return Ok(Door { cell: cell.unwrap_or(self.openings[0].0), gap: None });
            }
            Place::Cell(column, row) if grid.as_mesh().is_some() => {
                let cell = shape
                    .filter(|_| self.bounds.grown(1.0).contains(Rect::new(column.into(), row.into(), 0.0, 0.0)))
                    .and_then(|flags| {
                        flags.cells().min_by_key(|&cell| {
                            ((grid.centre(cell) - point(f64::from(column) - 0.5, f64::from(row) - 0.5)).length() * 1e3)
                                as u64
                        })
                    });
                return Ok(self.get_door(cell.ok_or(Fault::NoSuchCell { column, row })?, taken));
            }
            Place::Cell(column, row) => {
                let rows = (0..grid.slot_rows()).map(|row| grid.row_cells(row)).filter(|cells| !cells.is_empty());
                let cell = rows
                    .into_iter()
                    .nth(row.wrapping_sub(1) as usize)
                    .and_then(|mut cells| cells.nth(column.wrapping_sub(1) as usize));
                // A cell that the shape leaves out stands for the nearest one that it has.
                let Some(cell) = cell.map(Cell).and_then(|cell| find_nearest_cell(grid, shape, cell)) else {
                    return Err(Fault::NoSuchCell { column, row });
                };
                return Ok(self.get_door(cell, taken));
            }
        };
        Ok(self
            .find_best_opening(facing, taken, |at| (at - middle).dot(facing) - 0.5 * (at - middle).cross(facing).abs()))
    }
}

fn has_cell(grid: &AnyGrid, shape: Option<&CellFlags>, cell: Cell) -> bool {
    shape.map_or_else(|| grid.row_cells(grid.spot(cell).1 as usize).contains(&cell.0), |flags| flags.has(cell))
}

/// True if there is a straight way from the gap to beyond the shape, which rules out holes,
/// and its first stretch is wide enough for a marker.
fn has_clear_exit(grid: &impl CellGeometry, flags: &CellFlags, bounds: Rect, gap: &Gap) -> bool {
    let is_free = |at| !grid.slot_at(at).is_some_and(|cell| flags.has(cell)) && !grid.is_decorated(at);
    let ray = (1..).map(|step| (step, gap.middle + gap.outward * (0.6 * f64::from(step))));
    let (reach, aside) = (bounds.grown(0.5), gap.outward.normal() * 0.4);
    ray.take_while(|(_, at)| (reach.left..reach.right).contains(&at.x) && (reach.top..reach.bottom).contains(&at.y))
        .all(|(step, at)| is_free(at) && (step > 12 || (is_free(at + aside) && is_free(at - aside))))
}

fn find_nearest_cell(grid: &AnyGrid, shape: Option<&CellFlags>, cell: Cell) -> Option<Cell> {
    let Some(flags) = shape.filter(|flags| !flags.has(cell)) else { return Some(cell) };
    flags.cells().min_by_key(|&other| ((grid.centre(other) - grid.centre(cell)).length() * 1e3) as u64)
}
