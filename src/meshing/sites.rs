//! The points round which cells form, and the cell of each pixel.

use crate::geometry::primitives::{Point, point};
use crate::grid::any::AnyGrid;
use crate::grid::cell_flags::CellFlags;
use crate::grid::cell_geometry::CellGeometry;
use crate::grid::circle::Circle;
use crate::grid::kind::GridKind;
use crate::grid::mesh_data::is_cell_face;
use crate::grid::topology::Topology;
use crate::meshing::bands::{BandMap, PITCH};
use crate::simd::{list_set_indices, run_vectorized};

/// Distances in pixels between the sites of one lane, and between those of two lanes that face each other.
const LANE_SPACING: f64 = 1.12 * PITCH;
const FACING_SPACING: f64 = 0.7 * PITCH;
const ORGANIC_SPACING: f64 = 0.98 * PITCH;
/// How far a site's cell may reach, in pixels.
const SITE_REACH: usize = 12;
/// A whole number of vectors that covers that reach on both sides.
const WINDOW_WIDTH: usize = 32;

#[derive(Clone, Copy)]
pub struct Site {
    /// In pixels.
    pub at: Point,
    /// The direction across its lane; zero if it has none.
    pub gradient: Point,
    /// The zone that its cell keeps to; none for any.
    pub zone: Option<u32>,
}

/// The sites so far, in buckets as wide as the longest spacing.
struct SiteSet {
    sites: Vec<Site>,
    columns: usize,
    /// The newest site of each bucket, and for each site the one before it.
    heads: Vec<u32>,
    previous: Vec<u32>,
}

impl SiteSet {
    fn new(map: &BandMap) -> Self {
        let [columns, rows] = [map.raster.width, map.raster.height].map(|side| side / SITE_REACH + 3);
        Self { sites: Vec::new(), columns, heads: vec![u32::MAX; columns * rows], previous: Vec::new() }
    }

    fn add_if_clear(&mut self, site: Site, spacing: f64) {
        let bucket = (site.at.y as usize / SITE_REACH + 1) * self.columns + site.at.x as usize / SITE_REACH + 1;
        for nearby in [bucket, bucket - self.columns, bucket + self.columns]
            .into_iter()
            .flat_map(|middle| [middle, middle - 1, middle + 1])
        {
            let mut index = self.heads[nearby] as usize;
            while let Some(other) = self.sites.get(index) {
                let (offset, spacing) = (
                    other.at - site.at,
                    if other.gradient.dot(site.gradient) < -0.3 { FACING_SPACING } else { spacing },
                );
                if other.zone == site.zone && offset.dot(offset) < spacing * spacing {
                    return;
                }
                index = self.previous[index] as usize;
            }
        }
        self.previous.push(std::mem::replace(&mut self.heads[bucket], self.sites.len() as u32));
        self.sites.push(site);
    }
}

/// Sites along the middle of each band up to `max_band`. A core too thin for two lanes gets one, along its ridge.
fn place_lane_sites(map: &BandMap, zones: &[u32], max_band: u8) -> SiteSet {
    let (field, width, mut set) = (&map.field, map.raster.width, SiteSet::new(map));
    let mut middles = Vec::new();
    let get_depth = move |distance: f32, band: u8| distance - (f32::from(band.min(max_band)) - 1.0) * PITCH as f32;
    let is_candidate = move |((&zone, &band), &distance): ((&u32, &u8), &f32)| {
        is_cell_face(zone) & (band > 0) & (get_depth(distance, band) >= 3.7) & (get_depth(distance, band) < 8.4)
    };
    for pixel in list_set_indices(zones.iter().zip(&map.bands).zip(&field.distances).map(is_candidate)) {
        let distance = field.distances[pixel];
        let depth = get_depth(distance, map.bands[pixel]);
        let is_across_ridge = |other: usize| {
            let ([ax, ay], [bx, by]) = (field.get_nearest(pixel), field.get_nearest(other));
            (ax - bx).powi(2) + (ay - by).powi(2) > 3.2 * distance * distance
        };
        if is_across_ridge(pixel + 1) || is_across_ridge(pixel + width) {
            let other = if is_across_ridge(pixel + 1) { pixel + 1 } else { pixel + width };
            let at = field.get_centre(pixel).towards(field.get_centre(other), 0.5)
                + field.get_gradient(pixel) * f64::from(field.distances[other] - distance) * 0.5;
            set.add_if_clear(Site { at, gradient: Point::default(), zone: Some(zones[pixel]) }, LANE_SPACING);
        } else if (4.45..5.5).contains(&depth) {
            middles.push((pixel, f64::from(5.0 - depth)));
        }
    }
    for (pixel, shift) in middles {
        let gradient = field.get_gradient(pixel);
        set.add_if_clear(
            Site { at: field.get_centre(pixel) + gradient * shift, gradient, zone: Some(zones[pixel]) },
            LANE_SPACING,
        );
    }
    set
}

/// One lane along the outline, and sites in a scrambled order inside it.
fn place_organic_sites(map: &BandMap, zones: &[u32]) -> Vec<Site> {
    let mut set = place_lane_sites(map, zones, 1);
    set.sites.iter_mut().for_each(|site| site.gradient = Point::default());
    let mut candidates: Vec<usize> = (0..zones.len())
        .step_by(7)
        .filter(|&pixel| is_cell_face(zones[pixel]) && f64::from(map.field.distances[pixel]) > PITCH)
        .collect();
    candidates.sort_unstable_by_key(|&pixel| {
        (pixel as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
    });
    for pixel in candidates {
        set.add_if_clear(
            Site { at: map.field.get_centre(pixel), gradient: Point::default(), zone: Some(zones[pixel]) },
            ORGANIC_SPACING,
        );
    }
    set.sites
}

/// The centres of a lattice that covers the raster.
fn place_lattice_sites(kind: GridKind, map: &BandMap, middle: Point) -> Vec<Site> {
    let size = kind.size_for(map.raster.width as f64 / PITCH + 3.0, map.raster.height as f64 / PITCH + 3.0);
    let grid = AnyGrid::new(kind, size);
    let origin = match kind {
        // Aligned with the drawing's box, so that a straight side has whole cells.
        GridKind::Square => point(MARGIN - PITCH, MARGIN - PITCH),
        _ => middle - grid.bounds().centre() * PITCH,
    };
    CellFlags::full(&grid)
        .cells()
        .map(|cell| Site { at: origin + grid.centre(cell) * PITCH, gradient: Point::default(), zone: None })
        .collect()
}

/// Pixels of background round the drawing.
pub const MARGIN: f64 = 6.0;

/// The cells' sites, and what separates their zones.
pub struct SitePlan {
    pub kind: GridKind,
    pub sites: Vec<Site>,
    /// Each pixel's region, plus its band times 256. A cell keeps to one zone.
    pub zones: Vec<u32>,
    /// The field whose whole pitches bound the bands, if it is not the distance from the outline.
    pub radii: Option<Vec<f32>>,
}

impl SitePlan {
    pub fn new(kind: GridKind, map: &BandMap) -> Self {
        let middle = point(map.raster.width as f64, map.raster.height as f64) * 0.5;
        let add_band = |region: u32, band: u32| if is_cell_face(region) { region | band << 8 } else { region };
        let mut plan = Self { kind, sites: Vec::new(), zones: map.regions.clone(), radii: None };
        plan.sites = match kind {
            GridKind::Contour => {
                plan.zones
                    .iter_mut()
                    .zip(&map.bands)
                    .for_each(|(zone, &band)| *zone = add_band(*zone, band.max(1).into()));
                place_lane_sites(map, &plan.zones, u8::MAX).sites
            }
            GridKind::Organic => place_organic_sites(map, &plan.zones),
            GridKind::Circle => {
                // Near an outline a ring turns to meet it squarely, and so leaves no thin wedge.
                let get_radius = |pixel: usize| {
                    let shift = if is_cell_face(map.regions[pixel]) {
                        (0.62 * PITCH - f64::from(map.field.distances[pixel])).max(0.0)
                    } else {
                        0.0
                    };
                    (map.field.get_centre(pixel) + map.field.get_gradient(pixel) * shift - middle).length() as f32
                };
                let radii: Vec<f32> = (0..plan.zones.len()).map(get_radius).collect();
                plan.zones
                    .iter_mut()
                    .zip(&radii)
                    .for_each(|(zone, radius)| *zone = add_band(*zone, (radius / PITCH as f32) as u32));
                plan.radii = Some(radii);
                let grid = Circle::new((middle.length() / PITCH) as u32 + 1);
                let get_site = |cell| Site {
                    at: middle + (grid.centre(cell) - grid.bounds().centre()) * PITCH,
                    gradient: Point::default(),
                    zone: Some(grid.spot(cell).1 << 8),
                };
                CellFlags::full(&grid).cells().map(get_site).collect()
            }
            GridKind::Square | GridKind::Hex | GridKind::Triangle => place_lattice_sites(kind, map, middle),
        };
        plan
    }

    /// Each pixel's nearest site in its zone, times 256, plus its region. Past the last site means none.
    pub fn assign_pixels(&self, width: usize) -> Vec<u32> {
        let height = self.zones.len() / width;
        // A ring of the circle grid is one zone in every region.
        let zone_mask = if self.radii.is_some() { !0xFF } else { u32::MAX };
        // The squared distance in 16ths of a pixel is the high part of a key, and the site the low part.
        let mut keys = vec![u32::MAX; self.zones.len()];
        for (site, index) in self.sites.iter().zip(0u32..) {
            let get_span = |at: f64, length: usize| {
                (at as usize).saturating_sub(SITE_REACH).min(length)
                    ..((at + SITE_REACH as f64 + 1.0) as usize).min(length)
            };
            let (columns, (zone, mask)) =
                (get_span(site.at.x, width), site.zone.map_or((0, 0), |zone| (zone, zone_mask)));
            let get_square = |pixel: usize, at: f64| ((pixel as f64 + 0.5 - at).powi(2) * 16.0) as u32;
            // A window of one width for every site, in which the columns out of reach can win no pixel. It may
            // wrap to the next row, and is only cut short in the bottom margin.
            let left = columns.start;
            let mut across = [u32::MAX; WINDOW_WIDTH];
            columns.for_each(|x| across[x - left] = get_square(x, site.at.x) << SITE_BITS);
            let (rows, keys, zones) = (get_span(site.at.y, height), &mut keys[..], &self.zones[..]);
            run_vectorized(
                #[inline(always)]
                move || {
                    for y in rows {
                        let (down, start) = (get_square(y, site.at.y) << SITE_BITS | index, y * width + left);
                        let (Some(keys), Some(&zones)) = (
                            keys[start..].first_chunk_mut::<WINDOW_WIDTH>(),
                            zones[start..].first_chunk::<WINDOW_WIDTH>(),
                        ) else {
                            break;
                        };
                        for x in 0..WINDOW_WIDTH {
                            keys[x] = keys[x].min(if zones[x] & mask == zone {
                                across[x].saturating_add(down)
                            } else {
                                u32::MAX
                            });
                        }
                    }
                },
            );
        }
        keys.iter_mut().zip(&self.zones).for_each(|(key, &zone)| {
            *key = if is_cell_face(zone) { (*key & ((1 << SITE_BITS) - 1)) << 8 | zone & 0xFF } else { zone }
        });
        keys
    }
}

/// Enough for every site of the largest mesh, with 13 bits left for a distance.
const SITE_BITS: u32 = 19;
