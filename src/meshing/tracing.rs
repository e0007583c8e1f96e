//! Follows the cracks between differing labels, from junction to junction.

use crate::geometry::primitives::{Point, point};
use crate::meshing::shape_raster::Crack;
use crate::simd::{list_set_indices, run_vectorized};

/// East, south, west and north.
const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub struct CrackChain {
    pub vertices: [u32; 2],
    /// The label on its right, then the one on its left.
    pub faces: [u32; 2],
    pub cracks: Vec<Crack>,
}

pub struct Subdivision {
    pub chains: Vec<CrackChain>,
    /// The corner of pixels at which each vertex lies.
    pub vertices: Vec<Point>,
}

/// `exits` starts at the first corner that has four pixels round it.
#[inline(always)]
fn mark_exits(labels: &[u32], width: usize, exits: &mut [u8]) {
    let count = exits.len();
    let (upper_left, upper_right) = (&labels[..count], &labels[1..][..count]);
    let (lower_left, lower_right) = (&labels[width..][..count], &labels[width + 1..][..count]);
    for index in 0..count {
        exits[index] = u8::from(upper_right[index] != lower_right[index])
            | u8::from(lower_left[index] != lower_right[index]) << 1
            | u8::from(upper_left[index] != lower_left[index]) << 2
            | u8::from(upper_left[index] != upper_right[index]) << 3;
    }
}

/// The outermost pixels must all have one label. A corner is named by the pixel to its lower right.
pub fn trace_labels(labels: &[u32], width: usize) -> Subdivision {
    // For each corner, a bit for each direction in which a crack leaves it and has not been followed.
    let mut exits = vec![0u8; labels.len()];
    let target = &mut exits[width + 1..];
    run_vectorized(
        #[inline(always)]
        move || mark_exits(labels, width, target),
    );
    const IS_VERTEX: u8 = 1 << 4;
    let corners: Vec<usize> = list_set_indices(exits.iter().map(|&exits| exits != 0));
    let mut junctions: Vec<usize> = corners.iter().copied().filter(|&corner| exits[corner].count_ones() > 2).collect();
    junctions.iter().for_each(|&corner| exits[corner] |= IS_VERTEX);
    let (junction_count, mut chains) = (junctions.len(), Vec::new());
    for (index, start) in junctions.clone().into_iter().chain(corners).enumerate() {
        while exits[start] & 0xF != 0 {
            // What is left after the junctions is closed loops, each of which gets one vertex.
            let first = if index < junction_count { index } else { junctions.len() };
            junctions.extend((index >= junction_count).then_some(start));
            exits[start] |= IS_VERTEX;
            let (mut corner, mut cracks) = (start, Vec::with_capacity(16));
            let first_direction = exits[start].trailing_zeros();
            while cracks.is_empty() || exits[corner] & IS_VERTEX == 0 {
                let direction = exits[corner].trailing_zeros() as usize;
                let next = corner.wrapping_add_signed(STEPS[direction].0 + STEPS[direction].1 * width as isize);
                exits[corner] &= !(1 << direction);
                exits[next] &= !(1 << (direction ^ 2));
                cracks.push(Crack { pixel: corner.min(next), axis: 1 - direction % 2 });
                corner = next;
            }
            let last = if corner == start {
                first
            } else {
                junctions[..junction_count].partition_point(|&junction| junction < corner)
            };
            let (after, before) = (labels[cracks[0].pixel], labels[cracks[0].get_previous_pixel(width)]);
            let faces = if matches!(first_direction, 0 | 3) { [after, before] } else { [before, after] };
            chains.push(CrackChain { vertices: [first as u32, last as u32], faces, cracks });
        }
    }
    Subdivision {
        chains,
        vertices: junctions.into_iter().map(|corner| point((corner % width) as f64, (corner / width) as f64)).collect(),
    }
}
