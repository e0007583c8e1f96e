//! Disjoint sets of cells.

use crate::grid::topology::Cell;

/// Each slot holds its parent, or at a root the negated size of the set.
#[derive(Clone)]
pub struct DisjointSets(Vec<i32>);

impl DisjointSets {
    pub fn new(slots: usize) -> Self {
        Self(vec![-1; slots])
    }

    #[inline]
    pub fn root(&mut self, cell: Cell) -> Cell {
        let mut at = cell.index();
        while let Ok(parent) = usize::try_from(self.0[at]) {
            if self.0[parent] >= 0 {
                self.0[at] = self.0[parent];
            }
            at = parent;
        }
        Cell(at as u32)
    }

    pub fn size(&mut self, cell: Cell) -> usize {
        let root = self.root(cell);
        self.0[root.index()].unsigned_abs() as usize
    }

    /// Merges two sets. False if they were one already.
    #[inline]
    pub fn join(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.root(a).index(), self.root(b).index());
        if a == b {
            return false;
        }
        let (larger, smaller) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
        self.0[larger] += self.0[smaller];
        self.0[smaller] = larger as i32;
        true
    }
}
