//! Traces a raster of colour indices into a drawing.

use crate::geometry::curve_fit::CurveFit;
use crate::geometry::primitives::{Point, point};
use crate::grid::mesh_data::{
    ArtShape, BACKGROUND, Coloring, EdgeKind, FilledPath, MeshEdge, is_cell_face, outline_faces,
};
use crate::meshing::artwork::Artwork;
use crate::meshing::tracing::{CrackChain, Subdivision, trace_labels};

/// In pixels. The tolerance irons out what smoothing leaves of the staircase.
const PIXEL_FIT: CurveFit = CurveFit { tolerance: 0.45, max_step: 4.0 };
const SMOOTHING_PASSES: usize = 10;

/// `get_label` gives an index into `colors`, or [`BACKGROUND`]. None if every pixel is background.
pub fn vectorize_labels(
    [width, height]: [usize; 2],
    get_label: impl Fn(usize, usize) -> u32,
    colors: Vec<[u8; 3]>,
    coloring: Coloring,
) -> Option<Artwork> {
    let stride = width + 2;
    let mut labels = vec![BACKGROUND; stride * (height + 2)];
    for y in 0..height {
        labels[(y + 1) * stride + 1..][..width].iter_mut().enumerate().for_each(|(x, label)| *label = get_label(x, y));
    }
    let Subdivision { chains, vertices } = trace_labels(&labels, stride);
    let smooth_chain = |chain: CrackChain| {
        let [first, last] = chain.vertices.map(|vertex| vertices[vertex as usize]);
        let cracks: Vec<Point> = [first]
            .into_iter()
            .chain(chain.cracks.iter().map(|crack| crack.get_point(stride, 0.0)))
            .chain([last])
            .collect();
        let mut points = cracks.clone();
        for index in
            std::iter::repeat_n((1..cracks.len() - 1).chain((1..cracks.len() - 1).rev()), SMOOTHING_PASSES).flatten()
        {
            // A point stays between the centres of its two pixels, which keeps corners sharp.
            let shift = points[index - 1].towards(points[index + 1], 0.5) - cracks[index];
            let limits = if chain.cracks[index - 1].axis == 0 { [0.5, 0.3] } else { [0.3, 0.5] };
            points[index] =
                cracks[index] + point(shift.x.clamp(-limits[0], limits[0]), shift.y.clamp(-limits[1], limits[1]));
        }
        MeshEdge { vertices: chain.vertices, faces: chain.faces, kind: EdgeKind::Border, points, gate: None }
    };
    let edges: Vec<MeshEdge> = chains.into_iter().map(smooth_chain).collect();
    // Each shape also covers those that follow it, so that no seam can open between two.
    let build_shape = |region: u32| {
        let path = outline_faces(&edges, PIXEL_FIT, |face| is_cell_face(face) && face >= region);
        (
            ArtShape { outline: FilledPath { path, even_odd: false }, clips: Vec::new(), rgb: colors[region as usize] },
            region as u8,
        )
    };
    Artwork::new((0..colors.len() as u32).map(build_shape).collect(), colors, coloring)
}
