//! Gives the chains of a traced raster their exact, smooth geometry. Lengths are in pixels.

use crate::geometry::curve_fit::simplify_polyline;
use crate::geometry::primitives::Point;
use crate::grid::incidence::Incidence;
use crate::grid::mesh_data::{EdgeKind, MeshEdge};
use crate::meshing::bands::{BandMap, PITCH};
use crate::meshing::cells::RasterCell;
use crate::meshing::shape_raster::Crack;
use crate::meshing::sites::SitePlan;
use crate::meshing::tracing::{CrackChain, Subdivision};

/// A straight edge may pass this far from its cracks.
const STRAIGHT_TOLERANCE: f64 = 1.3;
const SMOOTHING_PASSES: usize = 4;

/// An edge, with a flag for each point that is only as exact as the raster.
struct RoughEdge {
    edge: MeshEdge,
    is_rough: Vec<bool>,
    /// The sites of its two cells, if it is their bisector.
    sites: Option<[Point; 2]>,
}

fn place_chain(chain: CrackChain, corners: &[Point], cells: &[RasterCell], map: &BandMap, levels: &[f32]) -> RoughEdge {
    let [right, left] = chain.faces.map(|face| cells.get(face as usize));
    let (kind, sites) = match right.zip(left).filter(|(right, left)| right.get_region() == left.get_region()) {
        None => (EdgeKind::Border, None),
        Some((right, left)) if right.zone != left.zone => (EdgeKind::Contour, None),
        Some((right, left)) => {
            let sites = right.site.zip(left.site);
            let is_seam = sites.is_some_and(|(a, b)| {
                a.gradient.dot(b.gradient) < -0.3 && (b.at - a.at).unit().dot(a.gradient).abs() > 0.5
            });
            (
                if is_seam { EdgeKind::Contour } else { EdgeKind::Rung },
                Some(sites.map_or([right.centroid, left.centroid], |(a, b)| [a.at, b.at])),
            )
        }
    };
    let width = map.raster.width;
    let find_offset = |crack: Crack| match kind {
        _ if sites.is_some() => None,
        EdgeKind::Border => map.raster.get_offset(crack),
        _ => {
            let [before, after] =
                [levels[crack.get_previous_pixel(width)], levels[crack.pixel]].map(|level| f64::from(level) / PITCH);
            let whole = f64::from(before.max(after) as u32);
            (before.min(after) < whole).then(|| (whole - before) / (after - before) - 0.5)
        }
    };
    let (mut points, mut is_rough) =
        (Vec::with_capacity(chain.cracks.len() + 2), Vec::with_capacity(chain.cracks.len() + 2));
    let inner = chain
        .cracks
        .iter()
        .map(|&crack| (crack, find_offset(crack)))
        .map(|(crack, offset)| (crack.get_point(width, offset.unwrap_or(0.0)), offset.is_none()));
    let [first, last] = chain.vertices.map(|vertex| (corners[vertex as usize], false));
    for (at, rough) in [first].into_iter().chain(inner).chain([last]) {
        points.push(at);
        is_rough.push(rough);
    }
    if sites.is_some() {
        points = simplify_polyline(&points, STRAIGHT_TOLERANCE);
    }
    RoughEdge {
        edge: MeshEdge { vertices: chain.vertices, faces: chain.faces, kind, points, gate: None },
        is_rough,
        sites,
    }
}

/// The point next to one end of an edge.
fn get_neighbour(edge: &MeshEdge, end: usize) -> Point {
    edge.points[if end == 0 { 1 } else { edge.points.len() - 2 }]
}

/// On the curve that passes through the vertex, where the bisector that ends there meets it.
fn place_vertex(corner: Point, ends: &[(usize, usize)], edges: &[RoughEdge]) -> Point {
    let mut bisectors = ends.iter().filter_map(|end| edges[end.0].sites).map(|[a, b]| (a.towards(b, 0.5), b - a));
    for kind in [EdgeKind::Border, EdgeKind::Contour] {
        let curve = ends.iter().filter(|end| edges[end.0].edge.kind == kind && edges[end.0].sites.is_none());
        let (count, sum) = curve.clone().fold((0, Point::default()), |(count, sum), &(index, end)| {
            (count + 1, sum + get_neighbour(&edges[index].edge, end))
        });
        let mut neighbours = curve.map(|&(index, end)| get_neighbour(&edges[index].edge, end));
        match (count, neighbours.next().zip(neighbours.next()), bisectors.clone().next()) {
            (2, Some((from, to)), Some((middle, normal))) if (to - from).dot(normal).abs() > 1e-6 => {
                return from.towards(to, ((middle - from).dot(normal) / (to - from).dot(normal)).clamp(0.05, 0.95));
            }
            (2.., ..) => return sum * (1.0 / f64::from(count)),
            _ => {}
        }
    }
    let Some((middle, normal)) = bisectors.next() else { return corner };
    let mut crossings = bisectors
        .filter(|other| normal.cross(other.1).abs() > 1.0)
        .map(|other| middle + normal.normal() * ((other.0 - middle).dot(other.1) / normal.normal().dot(other.1)));
    crossings.find(|&at| (at - corner).length() < 1.6).unwrap_or(corner)
}

/// Every third point, and those at corners.
fn thin_points(points: &[Point]) -> Vec<Point> {
    let mut kept = vec![points[0]];
    let last = points[points.len() - 1];
    for (index, triple) in points.windows(3).enumerate() {
        let (before, after) = (triple[1] - triple[0], triple[2] - triple[1]);
        let is_corner =
            before.dot(after) < 0.8 * before.length() * after.length() && index > 0 && index + 3 < points.len();
        let get_gap = |other: Point| (triple[1] - other).length();
        if get_gap(kept[kept.len() - 1]).min(get_gap(last) + 0.8) > if is_corner { 0.7 } else { 2.4 } {
            kept.push(triple[1]);
        }
    }
    kept.push(last);
    kept
}

pub fn build_edges(subdivision: Subdivision, cells: &[RasterCell], map: &BandMap, plan: &SitePlan) -> Vec<MeshEdge> {
    let Subdivision { chains, vertices: corners } = subdivision;
    let levels = plan.radii.as_ref().unwrap_or(&map.field.distances);
    let mut edges: Vec<RoughEdge> =
        chains.into_iter().map(|chain| place_chain(chain, &corners, cells, map, levels)).collect();
    let incidence = Incidence::of_vertices(edges.iter().map(|rough| &rough.edge));
    for pass in 0..SMOOTHING_PASSES {
        for (vertex, &corner) in corners.iter().enumerate() {
            let ends = incidence.get_ends(vertex);
            let mut seams = ends
                .iter()
                .filter(|end| edges[end.0].sites.is_some() && edges[end.0].edge.kind == EdgeKind::Contour)
                .map(|&(index, end)| get_neighbour(&edges[index].edge, end));
            let at = match (seams.next().zip(seams.next()), seams.next()) {
                // Where two lanes meet, their staggered sites would make the wall zigzag.
                (Some((from, to)), None) if pass > 0 && ends.iter().all(|end| edges[end.0].sites.is_some()) => {
                    let (current, along) = (
                        edges[ends[0].0].edge.list_points_from(ends[0].1).next().unwrap_or(corner),
                        (to - from).unit().normal(),
                    );
                    current + along * ((from - current).dot(along) * 0.5).clamp(-0.8, 0.8)
                }
                _ if pass > 0 && ends.iter().all(|end| edges[end.0].sites.is_some()) => continue,
                _ => place_vertex(corner, ends, &edges),
            };
            for &(index, end) in ends {
                let points = &mut edges[index].edge.points;
                let point_index = end * (points.len() - 1);
                points[point_index] = at;
            }
        }
        for RoughEdge { edge, is_rough, .. } in
            edges.iter_mut().filter(|rough| rough.sites.is_none() && pass + 1 < SMOOTHING_PASSES)
        {
            for index in
                (1..edge.points.len() - 1).chain((1..edge.points.len() - 1).rev()).filter(|&index| is_rough[index])
            {
                edge.points[index] =
                    edge.points[index].towards(edge.points[index - 1].towards(edge.points[index + 1], 0.5), 0.8);
            }
        }
    }
    edges
        .into_iter()
        .map(|rough| {
            if rough.sites.is_some() {
                rough.edge
            } else {
                MeshEdge { points: thin_points(&rough.edge.points), ..rough.edge }
            }
        })
        .collect()
}
