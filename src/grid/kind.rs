//! The kinds of grid, and their sizes.

use crate::geometry::primitives::Rect;
use crate::grid::{hex, triangle};

/// The shape of a maze's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GridKind {
    /// Squares
    #[default]
    Square,
    /// Hexagons
    Hex,
    /// Triangles
    Triangle,
    /// Rings round a centre
    Circle,
    /// Cells that follow the outline
    Contour,
    /// Irregular cells
    Organic,
}

/// Columns and rows. A circle's rings are the smaller of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
}

impl GridKind {
    /// The width and height that a column and a row add, in pitches.
    pub(crate) fn spacing(self) -> (f64, f64) {
        match self {
            Self::Square | Self::Contour | Self::Organic => (1.0, 1.0),
            Self::Hex => (1.0, hex::ROW_HEIGHT),
            Self::Triangle => (triangle::HALF_SIDE, triangle::HEIGHT),
            Self::Circle => (2.0, 2.0),
        }
    }

    /// True if it exists only as a mesh.
    pub(crate) fn is_irregular(self) -> bool {
        matches!(self, Self::Contour | Self::Organic)
    }

    /// The box, in pitches, that a mesh of `size` fits in.
    pub(crate) fn get_mesh_box(self, size: Size) -> Rect {
        let (across, down) = self.spacing();
        Rect::new(0.0, 0.0, f64::from(size.columns) * across, f64::from(size.rows) * down)
    }

    /// The size that best fills a box measured in pitches.
    pub(crate) fn size_for(self, width: f64, height: f64) -> Size {
        let (across, down) = self.spacing();
        let fewest_columns = if self == Self::Triangle { 2.0 } else { 1.0 };
        let columns = (width / across).round().max(fewest_columns) as u32;
        let rows = (height / down).round().max(1.0) as u32;
        match self {
            Self::Circle => Size { columns: columns.min(rows), rows: columns.min(rows) },
            _ => Size { columns, rows },
        }
    }

    /// About how many cells a size holds, without building it.
    pub(crate) fn cells_in(self, size: Size) -> u64 {
        match self {
            Self::Circle => u64::from(size.columns.min(size.rows)).pow(2) * 5 / 2,
            _ => u64::from(size.columns) * u64::from(size.rows),
        }
    }
}
