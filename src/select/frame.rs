//! The nominal room that mazes are planned for.

use crate::generate::days::SMALLEST_BLOCK;
use crate::generate::spec::{MazeSpec, SolutionConstraint};
use crate::grid::kind::{GridKind, Size};
use crate::meshing::artwork::Artwork;

/// The room that a maze has. Sizes are counted in pitches across it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Height over width.
    pub proportion: f64,
    /// When nothing else sets the size.
    pub usual: f64,
    /// The most that leaves room for a pencil.
    pub comfortable: f64,
    /// The most that a level which the user asks for may take.
    pub finest: f64,
    /// The user set the pitch, so the usual size is the only one.
    pub fixed: bool,
    /// The least area, in square pitches, at which a drawing is recognised.
    pub min_art_area: f64,
}

impl Frame {
    pub fn size(&self, grid: GridKind, across: f64) -> Size {
        grid.size_for(across, across * self.proportion)
    }

    /// The pitches across at which the longer side of `artwork` is `side` pitches.
    fn get_art_width(&self, artwork: &Artwork, side: f64) -> f64 {
        let (width, height) = (artwork.bounds.width(), artwork.bounds.height());
        side / width.max(height) * width.max(height / self.proportion)
    }

    /// The pitches across at which `artwork` covers `area` square pitches.
    pub fn get_width_for_area(&self, artwork: &Artwork, area: f64) -> f64 {
        let (width, height) = (artwork.bounds.width(), artwork.bounds.height());
        self.get_art_width(artwork, (area * width.max(height) / width.min(height) / artwork.coverage).sqrt())
    }

    /// Shapes and pictures need more cells than a plain maze.
    pub fn get_usual_width(&self, spec: &MazeSpec) -> f64 {
        if let Some(artwork) = spec.artwork.as_ref().filter(|_| spec.mask.is_none()) {
            return self.get_art_width(artwork, USUAL_ART_SIDE).min(self.comfortable);
        }
        let requested = match (&spec.constraint, &spec.mask) {
            (Some(_), _) => 60.0,
            (None, Some(_)) => (self.get_coarsest_width(spec) * 1.5).max(32.0),
            (None, None) => 0.0,
        };
        requested.min(self.comfortable).max(self.usual).max(self.get_legible_width(spec))
    }

    /// The fewest pitches across at which the text of a mask or picture reads; 0 if there is none.
    pub fn get_legible_width(&self, spec: &MazeSpec) -> f64 {
        let diagonal = |(wide, tall): (f64, f64)| (wide * wide + tall * tall).sqrt();
        let extent = spec
            .get_legible_extent()
            .map(|extent| if spec.grid == GridKind::Circle { (diagonal(extent), diagonal(extent)) } else { extent });
        extent.map_or(0.0, |(wide, tall)| wide.max(tall / self.proportion))
    }

    /// The fewest pitches across at which a maze still looks like what it is meant to be.
    pub fn get_coarsest_width(&self, spec: &MazeSpec) -> f64 {
        if let Some(artwork) = spec.artwork.as_ref().filter(|_| spec.mask.is_none()) {
            return self.get_width_for_area(artwork, self.min_art_area);
        }
        let (wide, tall) = match (&spec.constraint, &spec.mask) {
            (Some(SolutionConstraint::Month(_)), _) => (42.0, f64::from(6 * SMALLEST_BLOCK.rows)),
            (Some(SolutionConstraint::Picture(_)), _) => (30.0, 24.0),
            (None, Some(mask)) => {
                let tall = if spec.grid == GridKind::Triangle { 22.0 } else { 17.0 };
                (0.8 * tall * mask.frame().width() / mask.frame().height(), tall)
            }
            (None, None) if spec.grid == GridKind::Square => (5.0, 5.0),
            (None, None) => (6.0, 6.0),
        };
        f64::max(wide, tall / self.proportion).max(self.get_legible_width(spec))
    }
}

/// Pitches along a drawing's longer side, when nothing else sets its size.
const USUAL_ART_SIDE: f64 = 32.0;
