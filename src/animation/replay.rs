//! Watches an algorithm at work, and paints what it does into the frames.

use std::io;

use crate::animation::cell_map::{PixelCellMap, Posts};
use crate::animation::colors::{FrameColors, Tint};
use crate::export::gif::GifEncoder;
use crate::generate::observer::{CellState, GenerationObserver};
use crate::grid::cell_flags::CellFlags;
use crate::grid::topology::{Cell, Side, Topology};
use crate::maze::model::Maze;
use crate::maze::solve::find_farthest;

/// The maze's states, as indices into one palette.
#[derive(Clone, Copy)]
pub struct Pictures<'a> {
    pub uncarved: &'a [u8],
    pub walls: &'a [u8],
    pub marked: &'a [u8],
    pub last: &'a [u8],
    /// A drawing in full colour, from which its maze is carved.
    pub drawing: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Solid,
    Carved(Tint),
    /// Shows its part of the solution.
    Revealed,
}

/// How far one part of the animation has got.
#[derive(Default)]
struct Clock {
    frames: u64,
    frames_done: u64,
    steps: u64,
    steps_done: u64,
}

pub struct Replay<'a, 'w> {
    pub encoder: GifEncoder<'w>,
    maze: &'a Maze,
    cell_map: &'a PixelCellMap<'a>,
    colors: &'a FrameColors,
    pictures: Pictures<'a>,
    trail: bool,
    flags: CellFlags,
    /// Kept for an algorithm that starts with no walls, and so with no posts.
    posts: Option<Posts>,
    states: Vec<State>,
    head: Option<Cell>,
    /// The moving finish, if there is one.
    goal: Option<Cell>,
    /// For each cell: its region, the next cell round that region, and the region's size.
    regions: Vec<(Cell, Cell, u32)>,
    stale: Vec<Cell>,
    is_stale: Vec<bool>,
    clock: Clock,
    /// Algorithms cannot be stopped, so a failure to write waits here.
    outcome: io::Result<()>,
}

impl<'a, 'w> Replay<'a, 'w> {
    pub fn new(
        maze: &'a Maze,
        encoder: GifEncoder<'w>,
        cell_map: &'a PixelCellMap<'a>,
        colors: &'a FrameColors,
        pictures: Pictures<'a>,
        trail: bool,
    ) -> Self {
        let slots = maze.grid().slots();
        let (states, is_stale) = (vec![State::Solid; slots], vec![false; slots]);
        let flags = maze.flags.to_closed();
        Self {
            encoder,
            maze,
            cell_map,
            colors,
            pictures,
            trail,
            flags,
            posts: None,
            states,
            head: None,
            goal: None,
            regions: Vec::new(),
            stale: Vec::new(),
            is_stale,
            clock: Clock::default(),
            outcome: Ok(()),
        }
    }

    pub fn start_carving(&mut self, finish_moves: bool, builds_walls: bool) {
        for door in [self.maze.start, self.maze.finish] {
            door.gap.map(|gap| self.flags.open(self.maze.grid(), door.cell, gap.side));
        }

        self.posts = builds_walls.then(|| Posts::of(self.maze.grid(), &self.flags));
        self.goal = finish_moves.then_some(self.maze.start.cell);
        self.repaint_all();
    }

    pub fn start_solving(&mut self, puzzle: &'a [u8]) {
        (self.flags, self.pictures.marked) = (self.maze.flags.clone(), puzzle);
        (self.head, self.goal, self.posts, self.trail) = (None, None, None, true);
        self.states.fill(State::Carved(Tint::Paper));
        self.repaint_all();
    }

    /// Spreads `steps` ticks of `work` evenly over `frames` frames.
    pub fn play(&mut self, frames: u32, steps: u64, work: impl FnOnce(&mut Self)) -> io::Result<()> {
        self.clock = Clock { frames: frames.into(), steps, ..Clock::default() };
        self.tick(0);
        work(self);
        self.tick(steps);
        std::mem::replace(&mut self.outcome, Ok(()))
    }

    pub fn set_tint(&mut self, cell: Cell, tint: Tint) {
        self.set(cell, State::Carved(tint));
    }

    pub fn reveal(&mut self, cell: Cell) {
        self.set(cell, State::Revealed);
    }

    fn repaint_all(&mut self) {
        let (paper, cell_map, marked) = (self.colors.on(Tint::Paper), self.cell_map, self.pictures.marked);
        self.encoder
            .paint(self.encoder.whole(), |pixel| cell_map.is_outside(pixel).then(|| paper[usize::from(marked[pixel])]));
        self.maze.flags.cells().for_each(|cell| self.touch(cell));
    }

    fn touch(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.is_stale[cell.index()], true) {
            self.stale.push(cell);
        }
    }

    fn set(&mut self, cell: Cell, state: State) {
        let previous = std::mem::replace(&mut self.states[cell.index()], state);
        if previous != state {
            self.touch(cell);
        }
        if (previous == State::Solid) != (state == State::Solid) && self.cell_map.has_smooth_walls() {
            self.maze.flags.neighbours(self.maze.grid(), cell).for_each(|(_, next)| self.touch(next));
        }
    }

    fn count_wall(&mut self, cell: Cell, side: Side, change: i8) {
        let (grid, flags) = (self.maze.grid(), &self.maze.flags);
        let Some(posts) = &mut self.posts else { return };
        posts.count(grid, cell, side, change);
        let pair = [cell, grid.step(cell, side)].into_iter().filter(|&cell| flags.has(cell));
        pair.flat_map(|cell| flags.neighbours(grid, cell)).for_each(|(_, near)| self.touch(near));
    }

    fn repaint(&mut self, cell: Cell) {
        let (cell_map, colors, Pictures { uncarved, walls, marked, last, drawing }) =
            (self.cell_map, self.colors, self.pictures);
        let state = if self.head == Some(cell) { State::Carved(Tint::Head) } else { self.states[cell.index()] };
        let [now, finally] =
            [&self.flags, &self.maze.flags].map(|flags| cell_map.pack_sides(cell, flags.open_sides(cell)).0);
        let (is_goal, paper) = (self.goal == Some(cell), colors.on(Tint::Paper));
        // Weaving closes a few passages later. Erasing their double walls meanwhile would leave scars.
        let keeps_walls = self.maze.is_woven && self.posts.is_none();
        let floor = colors.on(if let State::Carved(tint) = state { tint } else { Tint::Solid });
        let posts: Vec<(u32, u8)> = self.posts.iter().flat_map(|posts| posts.round(self.maze.grid(), cell)).collect();
        // The walls round what is not carved are drawn whole, from both sides.
        let is_exposed =
            |_: &CellFlags, next: Cell| !self.maze.flags.has(next) || self.states[next.index()] != State::Solid;
        let exposed = if state == State::Solid && cell_map.has_smooth_walls() {
            self.flags.sides_to(self.maze.grid(), cell, is_exposed).0
        } else {
            0
        };
        let edge = colors.on(Tint::SolidEdge);
        self.encoder.paint(cell_map.get_cell_area(cell), |pixel| {
            let sides = cell_map.sides(pixel).0;
            // The two tints differ only where the finished maze has a wall. A door is left clear.
            let is_exposed_wall = || {
                sides & exposed != 0
                    && (now != 0 || edge[usize::from(walls[pixel])] != floor[usize::from(walls[pixel])])
            };
            let walls_at_post = posts.iter().find(|post| sides & post.0 == post.0).map(|post| post.1);
            cell_map.is_in_cell(pixel, cell).then(|| match state {
                State::Revealed => paper[usize::from(last[pixel])],
                _ if marked[pixel] != walls[pixel] => paper[usize::from(marked[pixel])],
                _ if is_goal && !cell_map.is_in_wall(pixel) => colors.on(Tint::Head)[usize::from(uncarved[pixel])],
                State::Solid if cell_map.is_beyond_corner(pixel) && is_exposed_wall() => {
                    edge[usize::from(walls[pixel])]
                }
                State::Solid if cell_map.is_beyond_corner(pixel) => floor[usize::from(uncarved[pixel])],
                _ if cell_map.is_beyond_corner(pixel) && sides & finally & !now != 0 => {
                    edge[usize::from(uncarved[pixel])]
                }
                _ if cell_map.is_beyond_corner(pixel) => floor[usize::from(walls[pixel])],
                State::Solid if sides & exposed & finally & !now != 0 && cell_map.is_in_wall(pixel) => {
                    edge[usize::from(uncarved[pixel])]
                }
                State::Solid if is_exposed_wall() => edge[usize::from(walls[pixel])],
                State::Solid => {
                    drawing.map_or(floor[usize::from(uncarved[pixel])], |drawing| paper[usize::from(drawing[pixel])])
                }
                _ if walls_at_post == Some(0) => floor[0],
                _ if walls_at_post.is_some() => floor[usize::from(walls[pixel])],
                _ if sides & finally & !now != 0 && cell_map.is_in_wall(pixel) => floor[usize::from(uncarved[pixel])],
                // A wall that has yet to be built.
                _ if sides & !now == 0 && sides & !finally != 0 && !keeps_walls => floor[0],
                _ => floor[usize::from(walls[pixel])],
            })
        });
    }

    fn end_frame(&mut self) -> io::Result<()> {
        if let Some(old) = self.goal.filter(|_| !self.stale.is_empty()) {
            let goal = find_farthest(self.maze.grid(), &self.flags, self.maze.start.cell, |_| true);
            self.goal = Some(goal);
            [old, goal].into_iter().for_each(|cell| self.touch(cell));
        }
        // In reading order, neighbours share cache lines.
        self.stale.sort_unstable();
        while let Some(cell) = self.stale.pop() {
            self.is_stale[cell.index()] = false;
            self.repaint(cell);
        }
        self.encoder.advance()
    }
}

impl GenerationObserver for Replay<'_, '_> {
    fn open(&mut self, cell: Cell, side: Side) {
        if !self.flags.is_open(cell, side) {
            self.count_wall(cell, side, -1);
        }
        for cell in [cell, self.flags.open(self.maze.grid(), cell, side)] {
            self.touch(cell);
            if self.states[cell.index()] == State::Solid {
                self.set_state(cell, CellState::Floor);
            }
        }
    }

    fn close(&mut self, cell: Cell, side: Side) {
        self.count_wall(cell, side, 1);
        self.flags.close(self.maze.grid(), cell, side);
        self.touch(cell);
        self.touch(self.maze.grid().step(cell, side));
    }

    fn set_state(&mut self, cell: Cell, cell_state: CellState) {
        let state = match (cell_state, self.trail) {
            (CellState::Solid, _) | (CellState::Frontier, false) => State::Solid,
            (CellState::Floor, _) | (CellState::Trail, false) => State::Carved(Tint::Paper),
            (CellState::Trail, true) => State::Carved(Tint::Trail),
            (CellState::Frontier, true) => State::Carved(Tint::Frontier),
        };
        self.set(cell, state);
    }

    fn head(&mut self, cell: Cell) {
        // The head is part of the trail, and would be taken for a moving finish.
        if self.trail && self.goal.is_none() {
            self.head.replace(cell).into_iter().chain([cell]).for_each(|cell| self.touch(cell));
        }
    }

    fn merge(&mut self, a: Cell, b: Cell) {
        if !self.trail {
            return;
        }
        if self.regions.is_empty() {
            self.regions = (0..self.states.len() as u32).map(|cell| (Cell(cell), Cell(cell), 1)).collect();
        }
        let mut roots = [a, b].map(|cell| self.regions[cell.index()].0);
        roots.sort_by_key(|root| self.regions[root.index()].2);
        let [smaller, larger] = roots;
        let state = State::Carved(Tint::of_region(larger.0));
        self.set(larger, state);
        let mut cell = smaller;
        for _ in 0..self.regions[smaller.index()].2 {
            self.regions[cell.index()].0 = larger;
            self.set(cell, state);
            cell = self.regions[cell.index()].1;
        }
        // Swapping two links splices two rings into one.
        let (absorbed, kept) = (self.regions[smaller.index()], self.regions[larger.index()]);
        self.regions[smaller.index()].1 = kept.1;
        self.regions[larger.index()] = (larger, absorbed.1, kept.2 + absorbed.2);
    }

    fn tick(&mut self, weight: u64) {
        self.clock.steps_done += weight;
        while self.outcome.is_ok()
            && self.clock.frames_done < self.clock.frames
            && self.clock.steps_done * self.clock.frames >= self.clock.frames_done * self.clock.steps
        {
            self.clock.frames_done += 1;
            self.outcome = self.end_frame();
        }
    }
}
