//! Joins edges into one path, with rounded corners.

use crate::geometry::primitives::{Edge, Segment};

/// How far from a corner its rounding starts.
const FILLET: f64 = 0.5;
/// Bézier handles of this length make a quarter circle.
const HANDLE: f64 = 0.55;

/// Draws edges that follow on from one another. Each says whether the corner at its end is rounded.
pub fn trace_chain(edges: &[(Edge, bool)], emit: &mut dyn FnMut(Segment)) {
    let mut rounded_start = false;
    for (index, &(edge, round)) in edges.iter().enumerate() {
        if index == 0 {
            emit(Segment::Move(edge.from));
        }
        let following = edges.get(index + 1).filter(|_| round);
        if !rounded_start && following.is_none() {
            emit(edge.segment());
            continue;
        }
        let trim = |edge: &Edge| (FILLET / edge.length()).min(0.5);
        let first = if rounded_start { trim(&edge) } else { 0.0 };
        let last = if following.is_some() { 1.0 - trim(&edge) } else { 1.0 };
        let kept = edge.part(first, last);
        if last - first > 1e-6 {
            emit(kept.segment());
        }
        if let Some((next, _)) = following {
            let onward = next.at(trim(next));
            emit(Segment::Cubic(kept.to.towards(edge.to, HANDLE), onward.towards(edge.to, HANDLE), onward));
        }
        rounded_start = following.is_some();
    }
}
