//! The state and the steps that the algorithms share. Each algorithm is written once for every grid.

use crate::generate::observer::{CellState, GenerationObserver};
use crate::generate::random::Random;
use crate::grid::cell_flags::CellFlags;
use crate::grid::topology::{Cell, Side, Sides, Topology};

/// By a random number below sixty, which one to six divide, and a set of sides: one member of the set.
static CHOICES: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut set = 1;
    while set < 64 {
        let (mut index, mut side) = (0, 0);
        while index < 60 {
            if set >> side & 1 == 1 {
                table[index][set] = side as u8;
                index += 1;
            }
            side = (side + 1) % 6;
        }
        set += 1;
    }
    table
};

/// One of a set of sides that is not empty.
#[inline]
pub fn pick_side(random: &mut Random, sides: Sides) -> Side {
    Side(CHOICES[random.below(60) & 63][sides.0 as usize & 63])
}

/// Like [`pick_side`], but leaning towards or away from `heading`.
#[inline]
pub fn choose_side(random: &mut Random, sides: Sides, heading: Side, straightness: f64) -> Side {
    let ahead = heading.bit();
    if straightness == 0.5
        || sides.0 & ahead == 0
        || sides.0 == ahead
        || !random.chance((2.0 * straightness - 1.0).abs())
    {
        pick_side(random, sides)
    } else if straightness > 0.5 {
        heading
    } else {
        pick_side(random, Sides(sides.0 & !ahead))
    }
}

/// A cell set that is being carved.
pub struct Generator<'a, G, W> {
    pub grid: &'a G,
    pub flags: CellFlags,
    pub random: Random,
    pub observer: &'a mut W,
    pub straightness: f64,
}

impl<G: Topology, W: GenerationObserver> Generator<'_, G, W> {
    /// One of a set of sides that is not empty: by weight on a mesh, and otherwise leaning towards `heading`.
    #[inline]
    pub fn choose_step(&mut self, cell: Cell, sides: Sides, heading: Side) -> Side {
        if G::IS_WEIGHTED {
            self.pick_step(cell, sides)
        } else {
            choose_side(&mut self.random, sides, heading, self.straightness)
        }
    }

    /// As [`Self::choose_step`], with no heading.
    #[inline]
    pub fn pick_step(&mut self, cell: Cell, mut sides: Sides) -> Side {
        if !G::IS_WEIGHTED {
            return pick_side(&mut self.random, sides);
        }
        let get_weight = |side| usize::from(self.grid.get_weight(cell, side));
        let mut remaining = self.random.below(sides.map(get_weight).sum());
        sides
            .find(|&side| remaining.checked_sub(get_weight(side)).map(|rest| remaining = rest).is_none())
            .unwrap_or(Side(0))
    }

    /// The unvisited sides that stay in the cell's region.
    #[inline]
    pub fn list_inner_sides(&self, cell: Cell) -> Sides {
        let sides = self.list_unvisited_sides(cell);
        if G::IS_WEIGHTED {
            Sides(sides.filter(|&side| self.grid.get_weight(cell, side) > 1).map(Side::bit).sum())
        } else {
            sides
        }
    }

    /// Opens a side as one step of the work, and returns the neighbour.
    #[inline]
    pub fn open_passage(&mut self, cell: Cell, side: Side) -> Cell {
        let next = self.flags.open(self.grid, cell, side);
        self.observer.open(cell, side);
        self.observer.head(next);
        self.observer.tick(1);
        next
    }

    #[inline]
    pub fn list_unvisited_sides(&self, cell: Cell) -> Sides {
        self.flags.sides_to(self.grid, cell, CellFlags::is_unvisited)
    }

    /// The sides that lead to cells already in the maze.
    pub fn list_carved_sides(&self, cell: Cell) -> Sides {
        self.flags.sides_to(self.grid, cell, |flags, next| flags.has(next) && !flags.is_unvisited(next))
    }

    /// The top left cell, which an animation's eye starts on.
    pub fn first_cell(&mut self) -> Cell {
        let cell = self.flags.cells().next().unwrap_or(Cell(0));
        self.observer.set_state(cell, CellState::Trail);
        cell
    }

    pub fn choose_random_cell(&mut self) -> Cell {
        let number = self.random.below(self.flags.count());
        let cell = self.flags.cells().nth(number).unwrap_or(Cell(0));
        self.observer.set_state(cell, CellState::Floor);
        cell
    }
}
