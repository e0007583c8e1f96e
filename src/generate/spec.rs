//! What a maze should be, apart from its size and its seed.

use std::sync::Arc;

use crate::error::{Fault, Result};
use crate::generate::algorithm::Algorithm;
use crate::generate::days::MonthShape;
use crate::generate::doors::{Exit, Place};
use crate::geometry::primitives::{Rect, Transform};
use crate::grid::any::AnyGrid;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::kind::{GridKind, Size};
use crate::grid::silhouette::Silhouette;
use crate::limits;
use crate::meshing::artwork::Artwork;

/// How the passages and doors are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GenerationOptions {
    pub algorithm: Algorithm,
    pub straightness: f64,
    pub braid: f64,
    pub weave: f64,
    pub exit: Exit,
    /// The start and the finish, where the user chose them.
    pub doors: [Option<Place>; 2],
}

impl Default for GenerationOptions {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            straightness: 0.5,
            braid: 0.0,
            weave: 0.0,
            exit: Exit::default(),
            doors: [None; 2],
        }
    }
}

/// What the solution is made to do.
#[derive(Clone, Debug, PartialEq)]
pub enum SolutionConstraint {
    Picture(Arc<Silhouette>),
    Month(MonthShape),
}

/// Everything about a maze but its size and its random stream.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MazeSpec {
    pub grid: GridKind,
    pub mask: Option<Arc<Silhouette>>,
    /// Set for a mesh, as the drawing or the mask's true outline.
    pub artwork: Option<Arc<Artwork>>,
    pub constraint: Option<SolutionConstraint>,
    pub generation: GenerationOptions,
}

impl MazeSpec {
    /// The size that is built when `bound` is asked for.
    pub fn size_within(&self, bound: Size) -> Size {
        match (&self.artwork, &self.mask) {
            (Some(artwork), _) => artwork.get_size_within(self.grid, bound),
            (None, Some(mask)) => mask.size_within(self.grid, bound),
            (None, None) => bound,
        }
    }

    pub fn is_mesh(&self) -> bool {
        self.artwork.is_some() || self.grid.is_irregular()
    }

    /// The box round a maze within `bound`, in pitches, without building it.
    pub fn estimate_bounds(&self, bound: Size) -> Rect {
        match &self.artwork {
            Some(artwork) => {
                Transform { scale: artwork.get_scale(self.grid, bound), ..Transform::IDENTITY }.rect(artwork.bounds)
            }
            None => AnyGrid::new(self.grid, self.size_within(bound)).bounds(),
        }
    }

    /// The width and height, in pitches, below which its text would not read.
    pub fn get_legible_extent(&self) -> Option<(f64, f64)> {
        // A bold stem is a fifth of an em, and a picture's needs room for the route to go out and back.
        let (shape, pitches_per_em, margin) = match (&self.constraint, &self.mask) {
            (Some(SolutionConstraint::Picture(picture)), _) => (picture, 12.5, 4.0),
            (_, mask) => (mask.as_ref()?, 11.0, 0.0),
        };
        let scale = pitches_per_em / shape.em_pixels? * if self.grid == GridKind::Triangle { 1.3 } else { 1.0 };
        Some((shape.frame().width() * scale + margin, shape.frame().height() * scale + margin))
    }

    pub fn check(&self, size: Size) -> Result<()> {
        let GenerationOptions { algorithm, braid, weave, exit, .. } = self.generation;
        let plain = self.grid == GridKind::Square && algorithm == Algorithm::Backtracker && self.mask.is_none();
        let (limit, scope) = match () {
            () if self.is_mesh() => (limits::MESH_CELLS, "a drawing, a smooth outline or an irregular grid"),
            () if self.constraint.is_some() => (limits::ROUTED_CELLS, "a picture or a month"),
            () if algorithm.is_random_walk() && size.columns.max(size.rows) > limits::WALK_STRIP_SIDE => {
                (limits::WALK_STRIP_CELLS, "wilson and aldous-broder on so long a grid")
            }
            () if algorithm.is_random_walk() => (limits::WALK_CELLS, "wilson and aldous-broder"),
            () if self.grid == GridKind::Circle => (limits::LISTED_CELLS, "a circle"),
            () if plain && braid + weave == 0.0 && exit != Exit::Longest => (limits::LEAN_CELLS, "any maze"),
            () => (limits::CELLS, "all but the plain square backtracker"),
        };
        let cell_count = self.grid.cells_in(size);
        if cell_count > limit {
            return Err(Fault::TooManyCells { cell_count, limit, scope });
        }
        if self.grid == GridKind::Triangle && size.columns == 1 && size.rows > 2 {
            return Err(Fault::SingleTriangleColumn);
        }
        Ok(())
    }
}
