//! What a run's mazes should be, before any is generated.

use crate::error::{Fault, Result};
use crate::generate::prepared::MazeRecipe;
use crate::generate::spec::{MazeSpec, SolutionConstraint};
use crate::grid::kind::Size;
use crate::limits;
use crate::maze::difficulty::Level;
use crate::maze::model::Maze;
use crate::select::frame::Frame;

/// One level, or a range that the run's mazes climb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// The level of the first maze.
    pub from: Level,
    /// The level of the last.
    pub to: Level,
}

/// How the mazes of a run must compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each is chosen for itself.
    Any,
    /// The score never falls.
    Rising,
    /// The score rises with every maze of a year.
    Strict,
}

/// What one maze of a run should be.
#[derive(Clone)]
pub struct Request {
    pub spec: MazeSpec,
    pub size: Option<Size>,
    /// A level of its own, which takes it out of the ramp.
    pub level: Option<Level>,
}

pub struct Plan {
    pub seed: u64,
    pub requests: Vec<Request>,
    /// The distinct requests that the whole job's options give, whatever a month has of its own. They set the ramp.
    pub references: Vec<Request>,
    pub frame: Frame,
    pub difficulty: Option<Difficulty>,
    /// The user named the difficulty, so falling short of it is worth saying.
    pub is_explicit: bool,
    pub order: Order,
    /// Numbers from 1, in the order they were asked for.
    pub rerolls: Vec<u32>,
    pub allows_repeats: bool,
}

impl Request {
    /// True if the two differ at most in how a month's days fall.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_month = |request: &Self| matches!(request.spec.constraint, Some(SolutionConstraint::Month(_)));
        let has_same_spec = self.spec == other.spec
            || (is_month(self) && is_month(other) && self.spec.generation == other.spec.generation);
        has_same_spec && (self.level, self.size) == (other.level, other.size)
    }
}

impl Plan {
    /// The size of a maze whose options leave it no choice.
    pub fn get_fixed_size(&self, request: &Request) -> Option<Size> {
        request.size.or(self.frame.fixed.then(|| self.frame.size(request.spec.grid, self.frame.usual)))
    }

    /// The scores at the two ends of a run. A ramp starts and ends well inside its levels.
    pub fn get_span(&self, difficulty: Difficulty, position_count: usize) -> [f64; 2] {
        let [first, last] = match (difficulty.from == difficulty.to, self.order) {
            (true, Order::Any) => [0.5, 0.5],
            (true, _) => [0.15, 0.85],
            (false, _) if position_count < 4 => [0.5, 0.5],
            (false, _) => [0.25, 0.75],
        };
        [difficulty.from.score_at(first), difficulty.to.score_at(last)]
    }
}

/// A chosen maze, and how to generate it again.
#[derive(Clone)]
pub struct Selection {
    pub recipe: MazeRecipe,
    pub maze: Maze,
    /// Set where the score does not describe the puzzle: a month is solved a leg at a time.
    pub named_level: Option<Level>,
    /// The index of its request. Format 1 sorts a book, so there it differs from the position.
    pub request_index: usize,
}

impl Selection {
    pub fn generate(recipe: MazeRecipe, named_level: Option<Level>, request_index: usize) -> Self {
        Self { maze: recipe.generate(&mut ()), recipe, named_level, request_index }
    }

    pub fn get_score(&self) -> f64 {
        self.maze.rating().score
    }
}

/// The cells of a run's mazes so far.
#[derive(Default)]
pub struct CellBudget {
    maze_count: usize,
    cell_count: u64,
    mesh_cell_count: f64,
}

impl CellBudget {
    /// Adds a maze within `bound`. Refuses it if the run, of `total_count` mazes, passes a limit.
    pub fn add_maze(&mut self, spec: &MazeSpec, bound: Size, total_count: usize) -> Result<()> {
        let size = spec.size_within(bound);
        self.maze_count += 1;
        self.cell_count += spec.grid.cells_in(size);
        if spec.is_mesh() {
            let (area, coverage) =
                (spec.grid.get_mesh_box(size), spec.artwork.as_ref().map(|artwork| artwork.coverage));
            self.mesh_cell_count += area.width() * area.height() * coverage.unwrap_or(1.0);
        }
        if total_count > 1 && self.cell_count > limits::CELLS {
            let cell_count = self.cell_count * total_count as u64 / self.maze_count as u64;
            Err(Fault::RunTooLarge { cell_count, limit: limits::CELLS })
        } else if total_count > 1 && self.mesh_cell_count > limits::RUN_MESH_CELLS as f64 {
            Err(Fault::TooManyMeshes)
        } else {
            Ok(())
        }
    }
}

/// Refuses a run whose mazes, each a specification and its bound, together pass a limit.
pub fn check_total_cells<'a>(mut mazes: impl ExactSizeIterator<Item = (&'a MazeSpec, Size)>) -> Result<()> {
    let (mut budget, total_count) = (CellBudget::default(), mazes.len());
    mazes.try_for_each(|(spec, bound)| budget.add_maze(spec, bound, total_count))
}
