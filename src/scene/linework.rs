//! Stroked lines that are streamed, so that a large maze is never held as one path.

use std::ops::Range;

use crate::geometry::path::Path;
use crate::geometry::primitives::{Point, Rect, Segment};

/// Lines that are made as they are needed, so that a million of them are never held at once.
pub trait Linework: Send + Sync {
    fn extent(&self) -> Rect;
    /// Steps to the unit, across and down, at which whole numbers describe the lines well.
    fn resolution(&self) -> Point;
    /// Draws at least the lines that lie between two heights.
    fn trace_between(&self, heights: Range<f64>, emit: &mut dyn FnMut(Segment));

    /// True if [`Self::trace_between`] costs no more than the lines between its heights.
    fn runs_in_rows(&self) -> bool {
        false
    }

    /// How many pieces [`Self::trace_piece`] has. Together they hold each line once.
    fn pieces(&self) -> usize {
        1
    }

    fn trace_piece(&self, _piece: usize, emit: &mut dyn FnMut(Segment)) {
        self.trace_between(f64::MIN..f64::MAX, emit);
    }

    /// Set if every line lies on the square lattice of whole units.
    fn lattice(&self) -> Option<&dyn TileLattice> {
        None
    }
}

/// Lines of a square lattice, as tiles: lines on the even rows and columns, gaps on the odd.
pub trait TileLattice: Sync {
    /// Units across and down.
    fn size(&self) -> (usize, usize);
    /// Writes 1 for each inked tile of a row, and 0 for the others.
    fn tile_row(&self, row: usize, tiles: &mut Vec<u8>);
}

/// A path, as linework.
pub struct StoredLinework {
    pub path: Path,
    pub extent: Rect,
    pub resolution: Point,
}

impl Linework for StoredLinework {
    fn extent(&self) -> Rect {
        self.extent
    }

    fn resolution(&self) -> Point {
        self.resolution
    }

    fn trace_between(&self, _: Range<f64>, emit: &mut dyn FnMut(Segment)) {
        self.path.0.iter().copied().for_each(emit);
    }
}
