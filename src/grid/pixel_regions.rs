//! Connected regions of a bitmap, found from its runs of pixels.

use crate::geometry::primitives::{Rect, point};
use crate::grid::disjoint_sets::DisjointSets;
use crate::grid::topology::Cell;

#[derive(Clone, Copy)]
pub struct PixelRun {
    pub y: u32,
    pub left: u32,
    /// One past the last pixel.
    pub right: u32,
    pub region: u32,
}

#[derive(Clone, Copy)]
pub struct Region {
    pub extent: Rect,
    pub area: usize,
    /// A measure of its outline's length.
    pub runs: usize,
    pub holes: usize,
}

pub struct Regions {
    /// In reading order.
    pub runs: Vec<PixelRun>,
    pub regions: Vec<Region>,
}

impl Regions {
    /// With `diagonal`, pixels that touch at a corner are connected.
    pub fn of<T: Copy>(pixels: &[T], width: usize, diagonal: bool, belongs: impl Fn(T) -> bool) -> Self {
        let (mut runs, mut row_starts) = (Vec::new(), vec![0]);
        for (row, y) in pixels.chunks_exact(width).zip(0..) {
            let mut x = 0;
            while let Some(left) = row[x..].iter().position(|&pixel| belongs(pixel)).map(|skipped| x + skipped) {
                x = row[left..].iter().position(|&pixel| !belongs(pixel)).map_or(width, |length| left + length);
                runs.push(PixelRun { y, left: left as u32, right: x as u32, region: 0 });
            }
            row_starts.push(runs.len());
        }
        let (mut sets, mut closings, reach) = (DisjointSets::new(runs.len()), Vec::new(), u32::from(diagonal));
        for rows in row_starts.windows(3) {
            let (mut upper, mut lower) = (rows[0], rows[1]);
            while upper < rows[1] && lower < rows[2] {
                let (above, below) = (runs[upper], runs[lower]);
                if above.left < below.right + reach
                    && below.left < above.right + reach
                    && !sets.join(Cell(upper as u32), Cell(lower as u32))
                {
                    closings.push(upper);
                }
                if above.right < below.right { upper += 1 } else { lower += 1 }
            }
        }
        let (mut regions, mut numbers) = (Vec::new(), vec![u32::MAX; runs.len()]);
        for (run, index) in runs.iter_mut().zip(0..) {
            let number = &mut numbers[sets.root(Cell(index)).index()];
            if *number == u32::MAX {
                *number = regions.len() as u32;
                regions.push(Region { extent: Rect::EMPTY, area: 0, runs: 0, holes: 0 });
            }
            run.region = *number;
            let region = &mut regions[run.region as usize];
            region.extent = region.extent.union(Rect::around([
                point(run.left.into(), run.y.into()),
                point(run.right.into(), f64::from(run.y) + 1.0),
            ]));
            region.area += (run.right - run.left) as usize;
            region.runs += 1;
        }
        closings.into_iter().for_each(|run| regions[runs[run].region as usize].holes += 1);
        Self { runs, regions }
    }
}

impl Region {
    pub fn span(&self) -> f64 {
        self.extent.width().max(self.extent.height())
    }
}
