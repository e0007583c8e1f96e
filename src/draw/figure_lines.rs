//! The walls and the solution of a figure.

use std::sync::Arc;

use crate::color::ink::Ink;
use crate::draw::figure::Figure;
use crate::draw::illustration::{Illustration, get_floor_ink};
use crate::draw::linework::{Lines, MazeLines, get_fine_resolution};
use crate::draw::mesh_walls::trace_mesh_route;
use crate::draw::outline::trace_outline;
use crate::draw::paths::trace_route;
use crate::draw::style::{Solution, Style};
use crate::draw::tiles::find_lone_posts;
use crate::draw::woven::{INSET, trace_bridge_rails};
use crate::geometry::path::Path;
use crate::geometry::primitives::{Rect, Segment, Transform};
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::{ABSENT, CellFlags};
use crate::grid::topology::Topology;
use crate::limits;
use crate::maze::model::Maze;
use crate::scene::drawing::{Drawing, Group, Stroke};
use crate::scene::linework::StoredLinework;
use crate::scene::tree::{Item, Layer};

impl Figure {
    /// The walls, markers and labels.
    pub fn puzzle(&self) -> Vec<Item> {
        [self.walls(), self.markers([true; 2]), self.labels.clone()].concat()
    }

    /// The puzzle, and the solution if it goes on the puzzle's own page.
    pub fn with_solution(&self, solution: Solution) -> Vec<Item> {
        let route =
            matches!(solution, Solution::Overlay | Solution::Layer).then(|| self.solution()).into_iter().flatten();
        self.puzzle()
            .into_iter()
            .chain(route.map(|item| Item { hidden: solution == Solution::Layer, ..item }))
            .collect()
    }

    /// A small solved maze: a bold route over lighter walls.
    pub fn draw_key(&self) -> Vec<Item> {
        let (mut light, mut bold) = (self.clone(), self.clone());
        let style = &self.maze_style;
        if self.maze.geometry.picture.is_none() && style.style != Style::Blocks {
            bold.route_width = self.route_width.max((self.get_narrowest_passage() * 0.6).min(2.2));
            if self.has_colored_floors() {
                bold.maze_style.route_ink.get_or_insert(Ink::BLACK);
            } else {
                light.maze_style.wall_ink = style.wall_ink.tint(0.5, style.paper());
                bold.maze_style.route_ink.get_or_insert(style.accent.clone());
            }
        }
        [light.walls(), self.markers([true; 2]), bold.solution()].concat()
    }

    pub fn walls(&self) -> Vec<Item> {
        if let Some(mesh) = self.maze.grid().as_mesh() {
            let illustration = Illustration { figure: self, mesh };
            let ground = illustration.draw_ground(get_floor_ink).into_iter().map(|node| Item::new(Layer::Art, node));
            return ground
                .chain(illustration.draw_walls().into_iter().map(|node| Item::new(Layer::Walls, node)))
                .collect();
        }
        let (maze_style, pitch) = (&self.maze_style, self.transform.scale);
        let streamed = |maze: Arc<Maze>, lines, ink: &Ink, width, round| Drawing::Lines {
            lines: Arc::new(MazeLines { maze, lines }),
            transform: self.transform,
            stroke: Stroke { ink: ink.clone(), width, round },
        };
        let walls = |lines, round| streamed(self.maze.clone(), lines, &maze_style.wall_ink, self.wall, round);
        let drawings = match (maze_style.style, self.maze.grid()) {
            (Style::Blocks, AnyGrid::Square(grid)) if self.maze.has_loops_or_bridges() => {
                let (level, half_wall) = (self.level_bridges(), self.wall / pitch / 2.0);
                let post = |corner| Path::rect(Rect::around([corner]).grown(half_wall)).0;
                let posts = Path(find_lone_posts(grid, &level.flags).flat_map(post).collect());
                let (half_path, rail) = (0.5 - half_wall, (pitch * 0.1).max(self.thinnest));
                let rails = |emit: &mut dyn FnMut(Segment)| {
                    trace_bridge_rails(grid, &self.maze.flags, half_path + rail / pitch / 2.0, half_path, emit)
                };
                vec![
                    streamed(level, Lines::Walls, &maze_style.wall_ink, self.wall, false),
                    Drawing::Fill {
                        path: Arc::new(posts),
                        transform: self.transform,
                        ink: maze_style.wall_ink.clone(),
                        even_odd: false,
                    },
                    self.stored(rails, &maze_style.wall_ink, rail, false),
                ]
            }
            // The ground between the corridors is tinted, or it would look like more corridors.
            (style, _) if self.maze.is_woven => vec![
                self.filled(&self.maze.flags, &maze_style.muted(0.22)),
                streamed(
                    self.level_bridges(),
                    Lines::Passages(0.0),
                    maze_style.paper(),
                    pitch * (1.0 - 2.0 * INSET),
                    false,
                ),
                walls(Lines::WovenWalls, style == Style::Rounded),
            ],
            (Style::Rounded, _) => vec![walls(Lines::RoundedWalls, true)],
            (_, AnyGrid::Square(_)) => vec![walls(Lines::Walls, false)],
            (Style::Lines, _) => vec![walls(Lines::Walls, true)],
            // Thick walls would pinch slanted corridors shut, so these are cut from a solid.
            (Style::Blocks, grid) => vec![
                self.filled(&self.maze.flags, &maze_style.wall_ink),
                self.stored(|emit| trace_outline(grid, &self.maze.flags, emit), &maze_style.wall_ink, self.wall, true),
                streamed(
                    self.maze.clone(),
                    Lines::Passages(self.wall / pitch * if matches!(grid, AnyGrid::Hex(_)) { 0.6 } else { 0.5 }),
                    maze_style.paper(),
                    pitch - self.wall,
                    true,
                ),
            ],
        };
        let washes = self.rooms().map(|room| {
            Item::new(
                Layer::Decoration,
                Drawing::fill(Path::rect(room.grown(self.wall / 2.0)), &maze_style.wash(0.105)),
            )
        });
        washes.chain(drawings.into_iter().map(|drawing| Item::new(Layer::Walls, drawing))).collect()
    }

    pub fn solution(&self) -> Vec<Item> {
        let (maze_style, pitch, ink) = (&self.maze_style, self.transform.scale, self.maze_style.route());
        let fills_cells = self.maze.geometry.picture.is_some();
        if fills_cells && maze_style.style != Style::Blocks {
            let mut cells = CellFlags::empty(self.maze.grid());
            self.maze.route().iter().for_each(|&cell| cells.set_present(cell, true));
            return vec![Item::new(Layer::Shading, self.filled(&cells, &ink))];
        }
        let width = if fills_cells { pitch - self.wall } else { self.route_width };
        let round = !(fills_cells && matches!(self.maze.grid(), AnyGrid::Square(_)));
        let overshoot = (self.wall - width) / pitch / 2.0;
        let route = self.stored(
            |emit| match self.maze.grid().as_mesh() {
                Some(mesh) => trace_mesh_route(mesh, &self.maze, overshoot).0.into_iter().for_each(emit),
                None => trace_route(&self.maze, maze_style.style == Style::Rounded, overshoot, emit),
            },
            &ink,
            width,
            round,
        );
        let visited = self.rooms().map(|room| {
            Item::new(Layer::Shading, Drawing::fill(Path::rect(room.grown(self.wall / 2.0)), &maze_style.wash(0.24)))
        });
        visited.chain([Item::new(Layer::Solution, route)]).collect()
    }

    /// The maze with each bridge made a crossroads.
    pub fn level_bridges(&self) -> Arc<Maze> {
        let (grid, mut level) = (self.maze.grid(), self.maze.flags.clone());
        for cell in self.maze.flags.cells().filter(|&cell| self.maze.flags.is_bridge(cell)) {
            grid.sides().for_each(|side| _ = level.open(grid, cell, side));
        }
        Arc::new(self.maze.with_flags(level))
    }

    /// One fill, or for a long outline several strips of rows. The strips overlap, so that no seam shows.
    pub fn filled(&self, cells: &CellFlags, ink: &Ink) -> Drawing {
        let grid = self.maze.grid();
        let (mut pending, mut fills) = (vec![(0, grid.slot_rows())], Vec::new());
        while let Some((first, end)) = pending.pop() {
            let mut strip = cells.clone();
            strip.bytes_mut()[..grid.row_start(first)].fill(ABSENT);
            strip.bytes_mut()[grid.row_start(end)..].fill(ABSENT);
            let path = Path::traced(|emit| trace_outline(grid, &strip, emit));
            if 3 * path.0.len() > limits::PATH_POINTS && end - first > 4 {
                pending.extend([(first, first.midpoint(end) + 1), (first.midpoint(end), end)]);
            } else {
                fills.push(Drawing::Fill {
                    path: Arc::new(path),
                    transform: self.transform,
                    ink: ink.clone(),
                    even_odd: false,
                });
            }
        }
        if fills.len() == 1 { fills.remove(0) } else { Group::new(Transform::IDENTITY, fills).into() }
    }

    pub fn stored(&self, trace: impl FnOnce(&mut dyn FnMut(Segment)), ink: &Ink, width: f64, round: bool) -> Drawing {
        let extent = self.maze.geometry.bounds.grown(((self.wall - width) / self.transform.scale / 2.0).min(0.0));
        let lines = StoredLinework {
            path: Path::traced(trace),
            extent,
            resolution: get_fine_resolution(self.maze.grid()) * 2.0,
        };
        Drawing::Lines {
            lines: Arc::new(lines),
            transform: self.transform,
            stroke: Stroke { ink: ink.clone(), width, round },
        }
    }
}
